"""Works out the type of building, the rooms left out and the edits of its plan from the phrases of a brief.

Besides the request's fields and those of `residents.py`, `reading_building.toml` fills these slots:

| Slot                   | Says                                                                       |
|------------------------|----------------------------------------------------------------------------|
| `generic`              | The building is named by a word that suits any type                        |
| `declined`             | A type of building that is not wanted                                      |
| `which`                | A room's number, or a kind of room                                         |
| `left_out`, `restored` | That kind is not wanted, or is wanted again                                |
| `change`, `size_m2`    | An edit of that room. The next phrase names the second room, if one is due |
| `undo`                 | The last edit is taken back                                                |
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from calculators.building import residents
from specs.phrases import Phrase

_OF_BEDROOMS = ("per_room", "ensuite", "bunks", "room_mix")
_SECOND_ROOM = {"swap": "with", "near": "to"}


def derive(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    phrases, typing = _typed(phrases, stated)
    kind = next((each["type"] for each in typing), stated.get("type", "dormitory"))
    if kind != "dormitory":
        phrases = [each.saying({}) if any(map(each.get, ("bedrooms", *_OF_BEDROOMS))) else each for each in phrases]
    return [*residents.derive(_edits(_omitted(phrases, stated), stated), stated), *typing]


def _typed(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> tuple[list[Phrase], list[Phrase]]:
    """The phrases without their types, and those that set the type.

    A canteen or an office that is named after another building, or after the people, may be a room, or a neighbour.
    """
    named = [each for each in phrases if "subject" in each and "generic" not in each]
    kinds, before = {each.get("type", "dormitory") for each in named}, stated.get("type", "dormitory")
    others, typing, is_later = [], [], "people" in stated
    first = next((each for each in phrases if "subject" in each or "people" in each), None)
    for phrase in phrases:
        kind = phrase.get("type", "dormitory")
        slots = {slot: value for slot, value in phrase.slots.items() if slot != "type"}
        if "declined" in phrase:
            slots = {} if phrase["declined"] in {*kinds, before} else {"subject": True}
        elif phrase in named and kind != before:
            is_second = phrase is not first or (is_later and phrase.get("edit") != "replace")
            if len(kinds) > 1 or (is_second and kind != "dormitory") or phrase.get("edit") in ("add", "remove"):
                slots = {}
            else:
                dropped = {field: None for field in _OF_BEDROOMS if field in stated}
                typing.append(phrase.saying({"type": kind, **dropped}, is_guess=is_later))
        others.append(phrase.saying(slots))
    return others, typing


def _omitted(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    before = stated.get("omit", ())
    left_out = [each for each in phrases if "left_out" in each]
    restored = [each for each in phrases if "restored" in each and each["which"] in before]
    kinds = dict.fromkeys([*before, *(each["which"] for each in left_out)])
    omit = [kind for kind in kinds if all(each["which"] != kind for each in restored)]
    return [each.saying({"omit": omit or None}) if each in (*left_out, *restored) else each for each in phrases]


def _edits(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    """Before there is a plan, a room's size may also be that of a further room. "Undo" may mean another change."""
    edits, own = [*stated.get("edits", ())], list[Phrase]()
    for phrase, following in zip_longest(phrases, phrases[1:]):
        if "undo" in phrase and edits:
            edits.pop()
            own.append(phrase)
        if "change" not in phrase or phrase.get("edit") in ("add", "remove"):
            continue
        edit, second = {"op": phrase["change"], "room": phrase["which"]}, _SECOND_ROOM.get(phrase["change"])
        if second and not (following and "which" in following):
            continue
        if "size_m2" in phrase:
            edits = [each for each in edits if not edit.items() <= each.items()]
            edit["area_m2"] = phrase["size_m2"]
        edits.append(edit | {second: following["which"]} if second else edit)
        own += [phrase, following] if second else [phrase]
    is_guess = "people" not in stated or any("undo" in each for each in own)
    phrases = [each.saying({"edits": edits or None}, is_guess=is_guess) if each in own else each for each in phrases]
    return [each.saying({}) if "which" in each or "undo" in each else each for each in phrases]
