"""The one rule of what a "not" governs. Its words are `not.before` and `not.after` of `reading_grammar.toml`."""

from collections.abc import Sequence

from specs.language.tokens import Token

_REACH_BACK = 7
_REACH_AHEAD = 3


def is_negated(
    tokens: Sequence[Token],
    at: int,
    *,
    back: int = _REACH_BACK,
    ahead: int = _REACH_AHEAD,
    stops: Sequence[str] = (),
    rivals: Sequence[str] = (),
) -> bool:
    """Whether a "not" before a token, or one after it ("ne progresse pas", "зевков нет"), governs it.

    One before it does not reach past a token tagged with one of `stops`. One after it that stands right before
    a token tagged with one of `rivals` belongs to that token.
    """
    for token in reversed(tokens[max(at - back, 0) : at]):
        if "not.before" in token.tags:
            return True
        if not token.tags.isdisjoint(stops):
            break
    for place in range(at + 1, min(at + 1 + ahead, len(tokens))):
        if "not.after" in tokens[place].tags:
            following = tokens[place + 1 : place + 3]
            if all(other.tags.isdisjoint(rivals) for other in following):
                return True
    return False
