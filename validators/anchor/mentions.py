"""A quantity as the person wrote it, with the words around it, and the fields that it could fill."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from os.path import commonprefix

from pydantic import BaseModel

from specs.brief import Brief, Word
from specs.contract import Contract, Owner
from specs.language.patterns import folded
from specs.units import converted, scale_of
from specs.vocabulary import entries
from validators.anchor.ownership import Rule, rules_of

_REACH = 4
_SUBJECTS = ("thing.", "aspect.", "choice.")
_SHORTEST_STEM = 4
_SMALL_TALK = ("time", "money")


class Mention(Contract):
    """`value` is None for a requirement in words.

    Attributes:
        near: The words around it, and the subjects that they stand for.
        tail: What follows the number, for units that the vocabulary lacks.
        is_owed: No call may go ahead without it.
        may_amend: The fields that were locked before it was written.
    """

    written: str
    value: float | None = None
    unit: str | None = None
    near: tuple[str, ...] = ()
    tail: str = ""
    is_doubtful: bool = False
    is_small_talk: bool = False
    is_owed: bool = True
    may_amend: tuple[str, ...] = ()

    def amount_for(self, rule: Rule) -> float | None:
        """Its value in the field's unit, if it has a unit that suits the field."""
        if self.value is None or self.is_doubtful or not rule.is_number:
            return None
        if rule.unit is None:
            return self.value
        if rule.unit and f"unit.{rule.unit}" not in entries("reading_numbers"):
            is_meant = self.tail.startswith(folded(rule.unit)) or (not self.unit and is_named(rule.called, self.near))
            return self.value if is_meant else None
        return converted(self.value, self.unit or "", rule.unit)


def mentions_of(brief: Brief, words: Iterable[Word]) -> list[Mention]:
    """The words may be those of a domain's reader, which splits the same text in its own way."""
    places = [(word.start, sentence, at) for sentence in brief.sentences for at, word in enumerate(sentence)]
    starts = [start for start, *_ in places]
    return [_mention(brief, word, *places[bisect_right(starts, word.start) - 1][1:]) for word in words]


def _mention(brief: Brief, word: Word, sentence: Sequence[Word], at: int) -> Mention:
    following = sentence[at + 1 : at + 1 + _REACH]
    sides = (reversed(sentence[max(0, at - _REACH) : at]), following)
    near = [other for side in sides for other in takewhile(_is_same_phrase, side)]
    is_counted_talk = not word.unit and any(other.has("noun.harmless") for other in following[:1])
    return Mention(
        written=brief.quote(word),
        value=word.value,
        unit=word.unit,
        near=tuple(sorted(vocabulary_of(near))),
        tail=folded(brief.text[word.start : word.end + 12]).lstrip("0123456789., "),
        is_doubtful=word.is_doubtful,
        is_small_talk=is_counted_talk or scale_of(word.unit or "")[0] in _SMALL_TALK,
    )


def _is_same_phrase(word: Word) -> bool:
    return word.value is None and word.text not in (",", ";")


def vocabulary_of(words: Iterable[Word]) -> set[str]:
    return {
        name
        for word in words
        for name in (*word.text.split(), *(tag.partition(".")[2] for tag in word.tags if tag.startswith(_SUBJECTS)))
    }


def is_named(names: Iterable[str], said: Iterable[str]) -> bool:
    """Whether one of the names was said, in any grammatical form.

    >>> is_named(["нагрузка"], ["нагрузкой"]), is_named(["rated"], ["rat"]), is_named(["top speed"], ["speed", "top"])
    (True, False, True)
    """
    said = set(said)
    return any(
        name in said or all(any(_is_form_of(part, word) for word in said) for part in folded(name).split())
        for name in names
        if name.strip()
    )


def _is_form_of(name: str, word: str) -> bool:
    shared = len(commonprefix([name, word]))  # noqa: RUF071
    return name == word or (shared >= max(_SHORTEST_STEM, len(name) - 2) and len(word) - shared <= 3)


def numeric_rules(model: type[BaseModel], owner: Owner = Owner.CUSTOMER) -> Iterator[Rule]:
    """Every field of a request that takes a number, at any depth."""
    for rule in rules_of(model, owner).values():
        if rule.model:
            yield from numeric_rules(rule.model, rule.owner)
        elif rule.is_number and rule.owner is not Owner.FREE:
            yield rule
