"""Finds the amounts of points in a message, each with the sign that its words give it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from specs.brief import Brief, Word

_SIGNS = {"points.give": 1, "points.take": -1}
_CUES = (*_SIGNS, "points.undo")
_CLAUSE_ENDS = frozenset(",;.!?\n")


@dataclass(frozen=True)
class Amount:
    """`sign` is None where no word gives one."""

    word: Word
    size: int
    sign: int | None


def amounts(brief: Brief) -> list[Amount]:
    """Numbers that count something else, or that are denied, undone, promised or asked about, are left out."""
    return [amount for sentence in orders(brief) for amount in _in_sentence(brief, sentence)]


def orders(brief: Brief) -> list[Sequence[Word]]:
    """The sentences that may book something now: no question, no condition and no promise."""
    found = []
    for sentence in brief.sentences:
        words = sentence
        if sentence[-1].text == "?" and not any(word.has("points.request") for word in sentence):
            # "Give her 5, how many has she now?" asks only in its last clause.
            last = clause_of(sentence, len(sentence) - 1)[0]
            words = sentence[: -len(last) - 1] if any(word.has("points.ask") for word in last) else ()
        if words and not any(word.has("points.if", "points.whether") for word in words):
            found.append(words)
    return found


def is_denied(sentence: Sequence[Word], at: int) -> bool:
    return any(word.has("cue.not", "points.instead") for word in clause_of(sentence, at)[0])


def signs(words: Sequence[Word]) -> set[int]:
    return {sign for word in words for tag, sign in _SIGNS.items() if word.has(tag)}


def clause_of(sentence: Sequence[Word], at: int) -> tuple[Sequence[Word], Sequence[Word]]:
    """The words of its clause before a word, and after it."""
    ends = [place for place, word in enumerate(sentence) if word.text in _CLAUSE_ENDS or word.has("points.but")]
    start = max((place + 1 for place in ends if place < at), default=0)
    return sentence[start:at], sentence[at + 1 : min((place for place in ends if place > at), default=len(sentence))]


def _in_sentence(brief: Brief, sentence: Sequence[Word]) -> Iterator[Amount]:
    for at, word in enumerate(sentence):
        if word.value is None and not word.has("points.one", "points.again"):
            continue
        before, after = clause_of(sentence, at)
        written = _written_sign(brief, word)
        size = _size(brief, word, before, after, is_signed=written is not None)
        if not size or is_denied(sentence, at):
            continue
        cue = next((other for other in (*reversed(before), *after) if other.has(*_CUES)), None)
        if cue and cue.has("points.undo") and not written:
            continue
        cued = signs([cue] if cue else sentence)
        if written or len(cued) == 1:
            yield Amount(word, size, written or cued.pop())
        elif not cued and not any(other.has("points.ask", "points.has") or other.text == "?" for other in sentence):
            yield Amount(word, size, None)


def _written_sign(brief: Brief, word: Word) -> int | None:
    """A hyphen that is joined to what precedes it, as in "3-5", is no minus."""
    head = brief.text[: word.start]
    if head.rstrip(" ").endswith("+"):
        return 1
    return -1 if head.endswith(("-", "–")) and not head[-2:-1].isalnum() else None


def _size(brief: Brief, word: Word, before: Sequence[Word], after: Sequence[Word], *, is_signed: bool) -> int:
    following = [other for other in after if not other.has("points.filler")][:1]
    is_counted = any(other.has("points.noun") for other in following)
    if word.value is None:
        is_alone = word.has("points.again") and all(other.has("points.link") for other in after[:1])
        return int(is_alone or is_counted)
    is_range = any(other.value is not None for other in (*before[-1:], *after[:1]))
    if word.unit or word.is_doubtful or word.value % 1 or is_range:
        return 0
    is_bare = all(
        other.has("points.link", "points.instead", "cue.not") or brief.quote(other).istitle() for other in following
    )
    is_reason = any(other.has("points.for", "points.at") for other in before[-1:])
    return abs(int(word.value)) if is_counted or is_signed or (is_bare and not is_reason) else 0
