"""Matches a row of terms against a pattern of roles."""

from collections.abc import Sequence

from specs.brief import Word


def matched(pattern: str, terms: Sequence[Word], at: int) -> int | None:
    """Where the match that starts at `at` ends. The terms must end with one that no step takes.

    Steps are set apart by spaces, and alternatives by `|`. `role?` is optional. `>role` and `!role` take
    nothing, and say what the next term must be, or must not; `<role` says what the one before must be.

    >>> terms = [Word(0, 0, "", frozenset({role})) for role in ("n", "people", "stop")]
    >>> matched("n more? people >stop", terms, 0), matched("n !people", terms, 0)
    (2, None)
    """
    for step in pattern.split():
        fits = terms[at - step.startswith("<")].has(*step.strip("<>!?").split("|"))
        if fits == step.startswith("!") and not step.endswith("?"):
            return None
        at += fits and step[0] not in "<>!"
    return at
