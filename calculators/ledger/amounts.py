"""Finds the amounts of points in a message, each with the sign that its words give it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from calculators.ledger.direction import direction_of
from calculators.ledger.phrases import Phrase, clause_of, phrase_of, unread
from specs.brief import Brief, Word

_CUES = ("points.give", "points.take", "points.undo")


@dataclass(frozen=True)
class Amount:
    """`sign` is None where no word gives one. Points that change hands leave `giver`, and go to `taker`.

    Code books only an amount that is sure. One that is not, and has no sign, a model may book either way.
    """

    word: Word
    size: int
    sign: int | None
    phrase: Phrase
    giver: Sequence[Word] = ()
    taker: Sequence[Word] = ()
    is_sure: bool = True


def amounts(brief: Brief) -> list[Amount]:
    """Numbers that count something else, or that are denied, undone, promised or asked about, are left out."""
    found = [amount for sentence in orders(brief) for amount in _in_sentence(brief, sentence)]
    retracted = max((word.start for word in _retractions(brief.words)), default=-1)
    return [amount for amount in found if amount.word.start > retracted]


def _retractions(words: Sequence[Word]) -> Iterator[Word]:
    """ "Never mind", and the "no" of "2 stars, no, 3"."""
    for at, word in enumerate(words):
        if word.has("points.retract") or (word.has("answer.no") and not any(clause_of(words, at))):
            yield word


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
    """The "not" of "she did not whine so give her 2" ends at "so"."""
    before = clause_of(sentence, at)[0]
    start = max((place for place, word in enumerate(before) if word.has("points.so")), default=0)
    return any(word.has("cue.not", "points.instead") for word in before[start:])


def _in_sentence(brief: Brief, sentence: Sequence[Word]) -> Iterator[Amount]:
    for at, word in enumerate(sentence):
        if word.value is None and not word.has("points.one", "points.again", "points.single"):
            continue
        before, after = clause_of(sentence, at)
        written = _written_sign(brief, word)
        size = _size(brief, word, before, after, is_signed=written is not None)
        is_loose = bool(not size and word.value and _may_count_points(before, after))
        if is_loose:
            size = _size(brief, word, before, after, is_signed=True)
        if not size or is_denied(sentence, at):
            continue
        cue = next((other for other in (*reversed(before), *after) if other.has(*_CUES)), None)
        if cue and cue.has("points.undo") and not written:
            continue
        phrase = phrase_of(brief, sentence, at)
        if word.has("points.single"):
            phrase = replace(phrase, tail=[word, *phrase.tail])
        way = direction_of(brief, phrase, sentence, written)
        # In "Tom - 3" the dash may be a minus.
        if way and (way.sign or not brief.text[: word.start].rstrip(" ").endswith(("-", "–"))):
            yield Amount(word, size, way.sign, phrase, way.giver, way.taker, way.is_sure and not is_loose)


def _may_count_points(before: Sequence[Word], after: Sequence[Word]) -> bool:
    """ "2 lovely stars" and "Tom minus 2 made a mess", but also "Tom plus 2 friends"."""
    rest = [*dropwhile(lambda word: unread([word]) or word.has("points.filler"), after[:3])]
    return any(word.has("points.sign") for word in before[-1:]) or any(word.has("points.noun") for word in rest[:1])


def _written_sign(brief: Brief, word: Word) -> int | None:
    """A hyphen that is joined to what precedes it, as in "3-5", is no minus."""
    head = brief.text[: word.start]
    if head.rstrip(" ").endswith("+"):
        return 1
    return -1 if head.endswith(("-", "–")) and not head[-2:-1].isalnum() else None


def _size(brief: Brief, word: Word, before: Sequence[Word], after: Sequence[Word], *, is_signed: bool) -> int:
    following = [other for other in after if not other.has("points.filler", "points.penal")][:1]
    is_counted = any(other.has("points.noun") for other in following)
    if word.has("points.single"):
        is_numbered = any(other.value is not None for other in (*before, *after[:2]))
        return int(not is_numbered and not any(other.has("points.again", "points.for") for other in before))
    if word.value is None:
        is_alone = word.has("points.again") and all(other.has("points.link") for other in after[:1])
        return int(is_alone or is_counted)
    is_range = any(other.value is not None for other in (*before[-1:], *after[:1]))
    if word.unit or word.is_doubtful or word.value % 1 or is_range:
        return 0
    is_bare = all(
        other.has("points.link", "points.less", "points.instead", "cue.not") or brief.quote(other).istitle()
        for other in following
    )
    is_reason = any(other.has("points.for", "points.at") for other in before[-1:])
    return abs(int(word.value)) if is_counted or is_signed or (is_bare and not is_reason) else 0
