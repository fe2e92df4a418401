"""Settles whether the reserve is switched in automatically, from a term, its manner and a denial on either side."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from specs.brief import Word

_DENIALS = frozenset({"cue.not", "cue.remove", "sub_lead.non"})
_TERMS = ("thing.transfer", "sub_manner")
_OPENERS = ("sub.comma", "sub.and", "sub.with", "sub_lead.instead")


def with_transfer_settled(sentence: Sequence[Word], letter_of: Callable[[Word], str]) -> list[Word]:
    """A phrase with one reading becomes one option, and its denial reaches no further. Others stay as they are."""
    is_answer = all(word.has(*_TERMS, *_OPENERS) or not letter_of(word) for word in sentence)
    return [word for part in _parts(sentence) for word in _settled(part, letter_of, is_answer=is_answer)]


def _parts(sentence: Sequence[Word]) -> Iterator[Sequence[Word]]:
    starts = [at for at, word in enumerate(sentence) if not at or word.has(*_OPENERS)]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield sentence[start:end]


def _settled(part: Sequence[Word], letter_of: Callable[[Word], str], *, is_answer: bool) -> Sequence[Word]:
    terms = [at for at, word in enumerate(part) if word.has(*_TERMS)]
    if not terms:
        return part
    letters = ["" if word.has(*_TERMS, *_OPENERS, "sub.switching") else letter_of(word) for word in part]
    start = max((at + 1 for at in range(terms[0]) if letters[at]), default=0)
    end = next((at for at in range(terms[-1], len(part)) if letters[at]), len(part))
    purpose = next((at for at in range(terms[-1], len(part)) if part[at].has("sub_lead.for")), len(part))
    # An unknown word may undo the phrase: "the ATS burnt down". In "X and ATS are absent" the denial may be of both.
    is_shared = part[0].has("sub.and") and any(word.tags & _DENIALS for word in part[terms[0] : end])
    is_named = is_answer or "U" in letters or any(word.has("thing.transfer", "sub.switching") for word in part)
    is_automatic = _is_automatic(part[start:end])
    if is_automatic is None or not is_named or is_shared or "_" in letters[:purpose]:
        return part
    option = frozenset({"sub_option", f"sub_option.automatic_transfer {str(is_automatic).lower()}"})
    words = list(part)
    for at in range(start, end):
        word = part[at]
        is_spent = word.has(*_TERMS, "sub.switching")
        tags = option if at == terms[0] else frozenset() if is_spent else word.tags - _DENIALS
        words[at] = replace(word, tags=tags or frozenset({"sub_lead"}))
    return words


def _is_automatic(phrase: Sequence[Word]) -> bool | None:
    """None for a bare "changeover", for "not manual", for two denials and for a question about it."""
    denials = sum(bool(word.tags & _DENIALS) for word in phrase)
    manners = {word.tagged("sub_manner") for word in phrase} - {None}
    if denials > 1 or (phrase[-1].text == "?" and not phrase[0].has("sub.with")):
        return None
    if "manual" in manners:
        return None if denials else False
    return False if denials else True if manners else None
