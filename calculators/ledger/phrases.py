"""The words that stand round an amount, and which of them are names."""

from collections.abc import Sequence
from dataclasses import dataclass

from calculators.ledger.names import is_given_name, nominative
from specs.brief import Brief, Word

_CLAUSE_ENDS = frozenset(",;.!?\n")
_TAIL_ENDS = ("points.for", "points.since", "points.and", "points.so")


@dataclass(frozen=True)
class Phrase:
    """`head` leads up to an amount, and `tail` runs from it to the reason. `goods` are what it is the price of."""

    head: Sequence[Word]
    tail: Sequence[Word]
    goods: Sequence[Word] = ()

    @property
    def words(self) -> list[Word]:
        return [*self.head, *self.tail]

    def has(self, *tags: str) -> bool:
        return any(word.has(*tags) for word in self.words)


def clause_of(sentence: Sequence[Word], at: int) -> tuple[Sequence[Word], Sequence[Word]]:
    """The words of its clause before a word, and after it."""
    ends = [place for place, word in enumerate(sentence) if word.text in _CLAUSE_ENDS or word.has("points.but")]
    start = max((place + 1 for place in ends if place < at), default=0)
    return sentence[start:at], sentence[at + 1 : min((place for place in ends if place > at), default=len(sentence))]


def phrase_of(brief: Brief, sentence: Sequence[Word], at: int) -> Phrase:
    before, after = clause_of(sentence, at)
    head = before[max((place for place in range(len(before)) if _opens(brief, before, place)), default=0) :]
    if head and head[0].has("points.for"):  # "For the dishes Anya gets 2"
        head = head[next((place for place, word in enumerate(head) if is_name(brief, word)), 0) :]
    ends = (place for place, word in enumerate(after) if word.has(*_TAIL_ENDS) or word.value is not None)
    tail = after[: next(ends, len(after))]
    verb = next((place for place, word in enumerate(head) if word.has("points.buy")), None)
    if verb is not None and head[-1].has("points.price"):
        return Phrase(head[: verb + 1], tail, head[verb + 1 : -1])
    return Phrase(head, tail)


def _opens(brief: Brief, words: Sequence[Word], at: int) -> bool:
    """A phrase begins after "and" or another amount, and at an order that is not reported, as in "wants to give"."""
    if not at:
        return True
    last = words[at - 1]
    if words[at].has("points.order") and not last.has("points", "cue.not") and not is_name(brief, last):
        return True
    if last.has("points.and"):
        return not (at > 1 and is_name(brief, words[at - 2]) and is_name(brief, words[at]))
    return last.has("points.so") or last.text == ":" or (last.value is not None and not last.unit)


def unread(words: Sequence[Word]) -> list[Word]:
    """Names, and whatever else the ledger has no word for."""
    return [word for word in words if word.text[:1].isalpha() and not word.has("points", "answer.polite")]


def is_name(brief: Brief, word: Word) -> bool:
    written = brief.quote(word)
    return bool(unread([word])) and (written[0].isupper() or is_given_name(nominative(written)))


def people(brief: Brief, words: Sequence[Word]) -> list[list[Word]]:
    """The unread words, with those of one name ("Jean-Luc", "Anya Smith") put together.

    The first word of a sentence is capitalized anyway, so it is no first name.
    """
    starts = {sentence[0].start for sentence in brief.sentences}
    found: list[list[Word]] = []
    for word in unread(words):
        last = found[-1][-1] if found else None
        gap = brief.text[last.end : word.start] if last else ""
        is_full_name = last and last.start not in starts and brief.quote(last).istitle() and brief.quote(word).istitle()
        if gap == "-" or (gap == " " and is_full_name):
            found[-1].append(word)
        else:
            found.append([word])
    return found


def text_of(words: Sequence[Word], brief: Brief) -> str:
    return " ".join(map(brief.quote, words))
