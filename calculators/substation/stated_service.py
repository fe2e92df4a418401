"""Works out from a brief how its loads are used: standby units, pairs, spare ways and categories of their own."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from calculators.substation.reading.cable_marks import type_mark
from specs.phrases import Phrase

_COUNT = "loads.count"
_SIZES = ("loads.current_a", "loads.power_kw", "loads.power_kva")


def with_service(phrases: Sequence[Phrase], stated: Mapping[str, Any]) -> list[Phrase]:
    """A load's phrases run from its size to the next load's."""
    said = [_with_breaker(_with_mark(phrase)) for phrase in phrases]
    starts = [at for at, phrase in enumerate(said) if any(size in phrase for size in _SIZES)]
    loads = [said[start:end] for start, end in pairwise([*starts, len(said)])]
    has_own_categories = len({own["category"] for own in said if "category" in own}) > 1
    has_own_categories &= all(sum("category" in own for own in load) < 2 for load in loads)
    settled = [_void(phrase) for phrase in said[: starts[0] if starts else len(said)]]
    for place, load in enumerate(loads, len(stated.get("loads", ())) + 1):
        settled += _with_standby(_with_pair(_with_category(load) if has_own_categories else load, place))
    return settled


def _void(phrase: Phrase) -> Phrase:
    """With no load before it, it is unread."""
    return phrase.saying({}) if "paired" in phrase or "on_duty" in phrase else phrase


def _with_mark(phrase: Phrase) -> Phrase:
    mark = type_mark(phrase.quote) if "marked" in phrase else ""
    return phrase.saying({**phrase.slots, "loads.cable_mark": mark}) if mark else phrase


def _with_breaker(phrase: Phrase) -> Phrase:
    """A spare way's current is its breaker's rating."""
    is_spare = phrase.get("loads.role") == "spare" and "loads.current_a" in phrase
    return phrase.saying({**phrase.slots, "loads.breaker_a": phrase["loads.current_a"]}) if is_spare else phrase


def _with_category(load: Sequence[Phrase]) -> list[Phrase]:
    opener, *details = load
    own = next((phrase for phrase in details if set(phrase.slots) == {"category"}), None)
    if own is None:
        return list(load)
    rest = [phrase for phrase in details if phrase is not own]
    return [
        opener.saying({**opener.slots, "loads.category": own["category"]}),
        own.saying({"moved": True}, is_guess=True),
        *rest,
    ]


def _with_pair(load: Sequence[Phrase], place: int) -> list[Phrase]:
    opener, *details = load
    if not any("paired" in phrase for phrase in details):
        return list(load)
    if opener.get(_COUNT) != 2:
        return [opener, *(phrase.saying({}) if "paired" in phrase else phrase for phrase in details)]
    return [opener.saying({**opener.slots, "loads.pair": opener.get("loads.name") or str(place)}), *details]


def _with_standby(load: Sequence[Phrase]) -> list[Phrase]:
    """The standby units are a copy of the load with all its details, which the person confirms."""
    opener, *details = load
    split = next((phrase for phrase in details if "on_duty" in phrase), None)
    if split is None:
        return list(load)
    duty, standby = split["on_duty"], split["standing_by"]
    if opener.get(_COUNT, duty + standby) != duty + standby or min(duty, standby) < 1:
        return [opener, *map(_void, details)]
    fields = {slot: value for phrase in load for slot, value in phrase.slots.items() if slot.startswith("loads.")}
    copy = {slot: value for slot, value in fields.items() if slot != "loads.bus_section"}
    return [
        opener.saying({**opener.slots, **fields, _COUNT: duty}),
        *(phrase for phrase in details if phrase is not split),
        split.saying({**copy, _COUNT: standby, "loads.role": "standby"}, is_guess=True),
    ]
