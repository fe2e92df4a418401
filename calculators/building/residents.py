"""Works out who lives in which rooms from what a brief counts: head counts, groups, rooms and beds.

Besides the request's fields, the phrases of `reading_building.toml` fill these slots:

| Slot                   | Says                                                                  |
|------------------------|-----------------------------------------------------------------------|
| `role`                 | The people are named by their work, so there may be other groups      |
| `meant`                | They are what the building is for, whatever they are called           |
| `sex`                  | `men` or `women`                                                      |
| `part`                 | They are among those that were counted before                         |
| `rough`                | The head count is "about" so many                                     |
| `per_floor`            | It is that of one storey                                              |
| `crews`                | It is that of each of so many crews                                   |
| `more`, `fewer`        | A change of the head count                                            |
| `bedrooms`             | A count of rooms. With `per_room` it is a group of the mix            |
| `rest`                 | `per_room` holds for those who are in no group                        |
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import Any

from specs.phrases import Phrase

_MOST_PER_ROOM = 8
"""More is likelier to be a count for a storey or a building."""
_MILLIMETRES_FROM = 1_000_000
"""A block's side with no unit is read as metres. A thousand of them or more were meant as millimetres."""
_COUNTING = ("people", "per_room", "bedrooms", "more", "fewer")


def derive(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    phrases = [phrase.saying({}) if _is_stray(phrase, phrases, stated) else phrase for phrase in phrases]
    counting = _paired([phrase for phrase in phrases if any(slot in phrase for slot in _COUNTING)])
    others = [_with_true_sides(phrase) for phrase in phrases if not any(slot in phrase for slot in _COUNTING)]
    storeys = next((phrase["storeys"] for phrase in others if "storeys" in phrase), stated.get("storeys"))
    counting = [_plain(phrase, stated, storeys) for phrase in counting]

    heads = [phrase for phrase in counting if "people" in phrase]
    rooms = [phrase for phrase in counting if "bedrooms" in phrase and "people" not in phrase]
    derived = others + [phrase for phrase in counting if phrase not in heads and phrase not in rooms]
    derived += _residents(heads, stated) if heads else []
    if rooms:
        known = {**stated, **{slot: value for phrase in derived for slot, value in phrase.slots.items()}}
        derived += _rooms(rooms, known, heads)
    elif not heads and _beds(stated.get("room_mix", ())) == stated.get("people"):
        # One size for all takes the place of a mix that housed everyone.
        derived += [phrase.saying({"room_mix": None}) for phrase in counting if "per_room" in phrase]
    has_mix = any(phrase.get("room_mix") for phrase in derived)
    doubted = {phrase.start for before, phrase in pairwise(phrases) if _may_be_local(phrase, before, has_mix)}
    derived = [phrase.guessed(phrase.start in doubted) for phrase in derived]
    is_local = any(phrase.get("ensuite") and phrase.start in doubted for phrase in derived)
    return [*map(_with_bathrooms_in_the_last_group, derived)] if is_local else derived


def _with_bathrooms_in_the_last_group(phrase: Phrase) -> Phrase:
    if phrase.get("ensuite"):
        return phrase.saying({"ensuite": None})
    if mix := phrase.get("room_mix"):
        return phrase.saying({**phrase.slots, "room_mix": [*mix[:-1], mix[-1] | {"ensuite": True}]}, is_guess=True)
    return phrase


def _may_be_local(phrase: Phrase, before: Phrase, has_mix: bool) -> bool:
    """Bathrooms may be those of the rooms just named, and a storey the place of an extra room."""
    if phrase.get("ensuite"):
        return has_mix and "per_room" in before and phrase.sentence == before.sentence
    return phrase.get("storeys") == 1 and "extra_rooms.name" in before and not phrase.is_set_off


def _is_stray(phrase: Phrase, phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> bool:
    """A count of an unknown thing is taken for the people only where nothing else counts them."""
    if "people" not in phrase or not phrase.has_unread:
        return False
    others = [other for other in phrases if other is not phrase and ("people" in other or "bedrooms" in other)]
    if "meant" in phrase:
        others = [other for other in others if "meant" in other or not other.has_unread]
    return bool(others) or "people" in stated


def _with_true_sides(phrase: Phrase) -> Phrase:
    slots = dict(phrase.slots)
    for slot, size in phrase.slots.items():
        if slot.startswith("module.") and size >= _MILLIMETRES_FROM:
            slots[slot] = size // 1000
    for long, short in (("plot.length_m", "plot.width_m"), ("module.length_mm", "module.width_mm")):
        if long in slots and short in slots:
            slots[short], slots[long] = sorted((slots[short], slots[long]))
    return phrase.saying(slots)


def _paired(phrases: Sequence[Phrase]) -> list[Phrase]:
    """A room size belongs to the count right before it: "40 workers, 4 per room", "15 rooms, 3 people each"."""
    paired: list[Phrase] = []
    is_for_all = sum("per_room" in phrase for phrase in phrases) == 1 and sum("people" in each for each in phrases) > 1
    for phrase in phrases:
        is_size = phrase.slots.keys() == {"per_room"} and not (
            is_for_all and phrase.is_set_off and phrase is phrases[-1]
        )
        if is_size and paired and "per_room" not in paired[-1] and paired[-1].slots.keys() & {"people", "bedrooms"}:
            paired[-1] = paired[-1].saying({**paired[-1].slots, **phrase.slots}, is_guess=phrase.is_guess)
        else:
            paired.append(phrase)
    return paired


def _plain(phrase: Phrase, stated: Mapping[str, Any], storeys: int | None) -> Phrase:
    """With a change, or a count for each storey, turned into the whole."""
    slots = dict(phrase.slots)
    if min(slots.get(slot, 1) for slot in ("per_room", "bedrooms")) < 1:
        return phrase.saying({})
    if "people" in slots and slots.get("edit") in ("add", "remove") and "people" in stated and "sex" not in slots:
        slots["more" if slots.pop("edit") == "add" else "fewer"] = slots.pop("people")
    if "more" in slots or "fewer" in slots:
        if "people" not in stated:
            return phrase.saying({"people": slots["more"], "edit": "add"} if "more" in slots else {}, is_guess=True)
        people = stated["people"] + slots.get("more", 0) - slots.get("fewer", 0)
        if "per_room" in slots and "more" in slots:
            mix = [*stated.get("room_mix", ()), *_rooms_for(slots["more"], slots["per_room"])]
            return phrase.saying({"people": people, "room_mix": mix}, is_guess=True)
        return phrase.saying({} if "per_room" in slots else {"people": people})
    if "crews" in slots:
        return phrase.saying({**slots, "people": slots["people"] * slots["crews"]}, is_guess=True)
    if "people" in slots and slots["people"] <= min(_MOST_PER_ROOM, stated.get("people", 0) / 2):
        return phrase.guessed()  # "Make it 2 beds" may speak of a room.
    if "per_floor" in slots:
        return phrase.saying({**slots, "people": slots["people"] * storeys} if storeys else {}, is_guess=True)
    may_be_others = "people" in stated and ("role" in slots or "rough" in slots or "sex" in slots)
    return phrase.guessed(may_be_others or slots.get("per_room", 1) > _MOST_PER_ROOM)


def _residents(heads: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    corrected: list[Phrase] = []
    for head in heads:
        if corrected and (head.get("edit") == "replace" or "old" in head):
            corrected[-1] = head.saying({**corrected[-1].slots, **head.slots}, is_guess=True)
        else:
            corrected.append(head)
    first, *others = corrected
    if len(others) == 1 and others[0].slots == {"people": first["people"]}:  # "40 students, 40 beds"
        return [head.saying(_residents([first], stated)[0].slots, is_guess=True) for head in corrected]
    parts = [head for head in others if "part" in head or _is_total(first, others)]
    groups = [head for head in corrected if head not in parts]
    if "part" in first or ("sex" in first and "people" in stated and not others):
        if "people" not in stated or first.get("edit") in ("add", "remove"):
            return [head.saying({}) for head in heads]
        groups, parts = [first.saying({"people": stated["people"]})], corrected
    people = sum(head["people"] for head in groups)
    slots: dict[str, Any] = {"people": people, **({"room_mix": first["room_mix"]} if "room_mix" in first else {})}
    slots |= _sexes(groups + parts, people) | _mix(groups, parts, people)

    # Groups add up for certain only where each is told from the others: by sex, or by its work and its rooms.
    by_sex = sorted(str(head.get("sex")) for head in groups) == ["men", "women"]
    by_work = all("role" in head and "per_room" in head for head in groups)
    is_guess = any(head.is_guess for head in corrected) or (len(groups) > 1 and not by_sex and not by_work)
    is_guess |= sum(head["people"] for head in parts) > people or first.get("edit") in ("add", "remove")
    return [head.saying(slots, is_guess=is_guess) for head in corrected]


def _is_total(first: Phrase, others: Sequence[Phrase]) -> bool:
    """ "42 people: 30 men and 12 women"."""
    is_general = "role" not in first and "sex" not in first
    return is_general and len(others) > 1 and first["people"] == sum(head["people"] for head in others)


def _sexes(heads: Sequence[Phrase], people: int) -> dict[str, Any]:
    counts = {head["sex"]: head["people"] for head in heads if "sex" in head}
    women = counts.get("women", people - counts.get("men", people))
    return {"women": women, "separate_sanitary": True} if 0 < women < people else {}


def _mix(groups: Sequence[Phrase], parts: Sequence[Phrase], people: int) -> dict[str, Any]:
    """The first group lives `per_room`. Each other one with a size of its own gets rooms of its own."""
    first, *others = [*groups, *parts]
    sized = [head for head in others if "per_room" in head]
    if "per_room" not in first and sized and sum(head["people"] for head in sized) == people:
        first, *sized = sized
    if "per_room" not in first and all("sex" in head for head in sized) and len(sized) == 1:
        return {"per_room": sized[0]["per_room"]}
    mix = [group for head in sized for group in _rooms_for(head["people"], head["per_room"])]
    slots = {"per_room": first["per_room"]} if "per_room" in first else {}
    return slots | {"room_mix": mix} if mix else slots


def _rooms_for(people: int, per_room: int) -> list[dict[str, int]]:
    """
    >>> _rooms_for(5, 2)
    [{'per_room': 2, 'count': 2}, {'per_room': 1, 'count': 1}]
    """
    rooms, left_over = divmod(people, per_room)
    groups = [{"per_room": per_room, "count": rooms}, {"per_room": left_over, "count": 1}]
    return [group for group in groups if all(group.values())]


def _beds(mix: Sequence[Mapping[str, int]]) -> int:
    return sum(group["per_room"] * group.get("count", 1) for group in mix)


def _rooms(rooms: Sequence[Phrase], known: Mapping[str, Any], heads: Sequence[Phrase]) -> list[Phrase]:
    """Rooms give the head count where there is none, and must otherwise agree with it."""
    people, first, count = known.get("people"), rooms[0], rooms[0]["bedrooms"]
    if any("per_room" not in phrase for phrase in rooms) or first.get("edit") == "remove":
        size = known.get("per_room") or (people and ceil(people / count))
        if len(rooms) > 1 or not size or first.get("edit") in ("add", "remove"):
            return [phrase.saying({}) for phrase in rooms]
        if not people:
            return [first.saying({"people": count * size})]
        return [first.saying({"per_room": size} if ceil(people / size) == count else {})]

    mix = [{"per_room": phrase["per_room"], "count": phrase["bedrooms"]} for phrase in rooms]
    slots: dict[str, Any] = {"per_room": first["per_room"], "room_mix": None} if len(mix) == 1 else {"room_mix": mix}
    is_guess = any(phrase.get("edit") == "replace" or "part" in phrase for phrase in rooms[1:])
    replaces = first.get("edit") == "replace" or ("edit" not in first and _beds(mix) > (people or 0))
    if not people or (replaces and not heads):
        slots, is_guess = slots | {"people": _beds(mix)}, is_guess or bool(people)
    elif first.get("edit") == "add":
        slots, is_guess = {"people": people + _beds(mix), "room_mix": [*known.get("room_mix", ()), *mix]}, True
    elif len(mix) > 1 or ceil(people / first["per_room"]) != count:
        slots = {"room_mix": [*known.get("room_mix", ()), *mix] if heads else mix}
        # Rooms beside a group that is named by its work may be for other people.
        is_guess |= _beds(mix) < people and (not heads or any("role" in head for head in heads))
    return [phrase.saying(slots, is_guess=is_guess) for phrase in rooms]
