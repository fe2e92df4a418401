"""What a slot of a phrase may take from the pieces of a message.

| Kind                    | Takes                                                                             |
|-------------------------|-----------------------------------------------------------------------------------|
| none, or a unit         | A number with a unit that suits the slot; with a unit as the kind, a bare one too |
| `bare`, `any`           | A number with no unit, as one in the slot's; a number whatever its unit           |
| `ordinal`, `rank`       | An ordinal; that, a bare number or a Roman numeral                                |
| `label`                 | A number as text, such as a room's                                                |
| `names`                 | A short noun phrase, such as a load's name                                        |
| `name`, `counted`       | The same. `name` doubts a plural, and `counted` a form that suits no count        |
| `noun`                  | Any one word that may be a name. It always counts as unread                       |
| `beings`                | A counted noun. It is unread unless the dictionary knows it for a living being    |
| `adverb`                | Any one word that has the form of an adverb. It always counts as unread           |
| `text`                  | A few words, such as a reason                                                     |
| `verbatim`              | The rest of the clause as it is written, such as a layer's name                   |
| `person`                | A person's name. `person_slots.py` explains its variants, and those of `text`     |
| `move`, `square`, `fen` | Chess notation                                                                    |

A free slot never takes what the book lists as `never_name`. The words in it that are not known for sure stay
unread, so they are shown to the person.
"""

from collections.abc import Callable, Iterator

from specs.units import converted
from validators.anchor import chess_slots, name_slots, person_slots
from validators.anchor.books import Slot
from validators.anchor.message import Filling, Message

_LONGEST_VERBATIM = 12
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "і": 1, "іі": 2, "ііі": 3, "ll": 2}


def fillings(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    if at < len(message.pieces):
        yield from _KINDS.get(slot.kind.partition(".")[0], _number)(slot, message, at)


def takes_only_numbers(slot: Slot) -> bool:
    return _KINDS.get(slot.kind.partition(".")[0], _number) in (_number, _bare, _label)


def _number(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    piece = message.pieces[at]
    if not (quantity := piece.quantity):
        return
    value = quantity.value if slot.kind == "any" else converted(quantity.value, quantity.unit or slot.kind, slot.unit)
    if value is not None and (value.is_integer() or not slot.is_whole):
        end = at + 2 if quantity.end > quantity.number_end else at + 1
        yield Filling(end, int(value) if value.is_integer() else value, piece.is_doubtful)


def _bare(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    if (quantity := message.pieces[at].quantity) and not quantity.unit:
        yield from _number(Slot(slot.name, slot.unit, slot.unit), message, at)


def _ordinal(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    if rank := message.pieces[at].token.tagged("ordinal"):
        yield Filling(at + 1, int(rank))


def _rank(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    if rank := _ROMAN.get(message.pieces[at].token.word):
        yield Filling(at + 1, rank)
    yield from _ordinal(slot, message, at)
    yield from _number(Slot(slot.name, is_whole=True), message, at)


def _label(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    if (quantity := message.pieces[at].quantity) and not quantity.unit and not quantity.in_words:
        yield Filling(at + 1, message.quote(at, at + 1))


def _verbatim(slot: Slot, message: Message, at: int) -> Iterator[Filling]:
    for end in range(at + 1, min(at + _LONGEST_VERBATIM, len(message.pieces)) + 1):
        if message.is_a("clause_end", end) and not message.is_a("colon", end):
            yield Filling(end, message.quote(at, end))
            return


_KINDS: dict[str, Callable[[Slot, Message, int], Iterator[Filling]]] = {
    "bare": _bare,
    "ordinal": _ordinal,
    "rank": _rank,
    "counted": name_slots.name,
    "label": _label,
    "verbatim": _verbatim,
    "name": name_slots.name,
    "names": name_slots.name,
    "noun": name_slots.noun,
    "beings": name_slots.noun,
    "adverb": name_slots.adverb,
    "text": person_slots.text,
    "person": person_slots.person,
    "move": chess_slots.notation,
    "square": chess_slots.notation,
    "fen": chess_slots.notation,
}
