"""Lays a message's claims over what was stated before, and refuses those that clash or are out of range."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from calculators.building.brief.claims import Claim
from calculators.building.brief.terms import COUNTS, MOST_IN_A_ROOM
from specs.building import MAX_PEOPLE, BuildingRequest
from specs.contract import LANGS, Lang
from specs.vocabulary import Words

_PLAIN_FIELDS = ("storeys", "corridor", "ensuite", "separate_sanitary", "panel_mm", "partition_mm")
_RESIDENTS = ("people", "change", "men", "women", "per_room", "room_mix")
_HEAD_COUNTS = ("people", "mention", "bare", "crowd", "change", "men", "women")


class _ClashError(Exception):
    """What is said about the residents has no one reading."""


class Draft:
    """`values` are always a valid part of a request, if `stated` is. `doubts` are keys of questions."""

    def __init__(self, stated: Mapping[str, Any], claims: Sequence[Claim], lang: Lang) -> None:
        self.values: dict[str, Any] = deepcopy(dict(stated))
        self.accepted: list[Claim] = []
        self.doubts: list[str] = []
        self._stated, self._lang = stated, lang
        self._claims: dict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            self._claims[self._topic(claim, claims)].append(claim)
        self._drop_conflicts()
        for field in _PLAIN_FIELDS:
            self._apply({field: self._one(field)}, self._claims[field])
        self._lay_sizes("module")
        self._apply({"plot": None}, self._claims["no_plot"])
        self._lay_sizes("plot")
        self._lay_extra_rooms()
        self._lay_residents()
        self.accepted += filter(self._is_room_count, self._claims["rooms"])
        self.accepted += filter(self._is_replaced, self._claims["was"])
        self.refused = [claim for claim in claims if claim not in self.accepted]

    def _topic(self, claim: Claim, claims: Sequence[Claim]) -> str:
        """A bare number replaces the value that is named with it; a large one by itself is the head count."""
        if claim.topic == "mention" and "people" not in self._stated:
            return "people"
        if claim.topic == "crowd":
            is_alone = not any(one.topic in _HEAD_COUNTS and one is not claim for one in claims)
            return "people" if is_alone and "people" not in self._stated else "crowd"
        if claim.topic != "bare":
            return claim.topic
        if old := [one.value for one in claims if one.topic == "was"]:
            fields = [field for field in COUNTS if self._stated.get(field) in old]
            return fields[0] if len(fields) == 1 else "bare"
        is_alone = not any(one.topic in ("people", "mention", "bare") and one is not claim for one in claims)
        return "people" if is_alone and claim.value > MOST_IN_A_ROOM else "bare"

    def _drop_conflicts(self) -> None:
        for topic, claims in self._claims.items():
            is_single = topic not in ("room_mix", "extra_rooms", "was", "rooms", "bare", "crowd")
            # "20 workers and 20 students" agree only by chance.
            nouns = {term.text for claim in claims for term in claim.terms if term.has("people")}
            may_add_up = claims[1:] and (topic == "change" or (topic == "people" and len(nouns) > 1))
            if is_single and (len({claim.value for claim in claims}) > 1 or may_add_up):
                self.doubts.append("conflict")
                claims.clear()

    def _one(self, topic: str) -> Any:
        return next((claim.value for claim in self._claims[topic]), None)

    def _apply(self, changes: Mapping[str, Any], claims: Sequence[Claim]) -> None:
        """A change to None takes the field away."""
        if not claims:
            return
        values = {field: value for field, value in (self.values | dict(changes)).items() if value is not None}
        if not values.get("separate_sanitary"):
            values.pop("women", None)
        try:
            BuildingRequest.model_validate_json(json.dumps({"people": MAX_PEOPLE} | values), strict=True)
        except ValidationError as invalid:
            is_partial = invalid.errors()[0]["type"] == "missing"
            self.doubts.append("plot" if is_partial else "crowd" if values.get("people", 0) > MAX_PEOPLE else "range")
        else:
            self.values = values
            self.accepted += claims

    def _lay_sizes(self, field: str) -> None:
        claims = [claim for topic, alike in self._claims.items() if topic.startswith(f"{field}.") for claim in alike]
        # Two sizes that share a side conflict as wholes, though only one side shows it.
        if any(not alike for topic, alike in self._claims.items() if topic.startswith(f"{field}.")):
            return
        sides = {claim.topic.partition(".")[2]: claim.value for claim in claims}
        self._apply({field: (self.values.get(field) or {}) | sides}, claims)

    def _lay_extra_rooms(self) -> None:
        """A room replaces those of its kind that were stated before, unless it is "another"."""
        seen = set()
        for claim in self._claims["extra_rooms"]:
            kind, area, count = claim.value
            names = {lang: Words("building_brief", lang)(f"extra.{kind}") for lang in LANGS}
            alike = set() if claim.is_added or kind in seen else {name.casefold() for name in names.values()}
            rooms = [room for room in self.values.get("extra_rooms", ()) if room["name"].casefold() not in alike]
            if count:
                rooms.append({"name": names[self._lang], "area_m2": area, "count": count})
            self._apply({"extra_rooms": rooms or None}, [claim])
            seen.add(kind)

    def _lay_residents(self) -> None:
        claims = [claim for topic in _RESIDENTS for claim in self._claims[topic]]
        try:
            mix = self._mix()
            people = self._people(mix)
            changes = {"people": people, "room_mix": mix or None, **self._women(people)}
        except _ClashError:
            self.doubts.append("residents")
            return
        if people and "people" not in self._stated and not claims:
            claims = self._claims["rooms"]
        if self._claims["per_room"]:
            changes["per_room"] = self._one("per_room")
        if len(mix) == 1 and _beds(mix) == people and changes.get("per_room") in (None, mix[0]["per_room"]):
            changes |= {"per_room": mix[0]["per_room"], "room_mix": None}  # rooms that are all alike are no mix
        self._apply(changes, claims)

    def _mix_is_whole(self) -> bool:
        return _beds(self._stated.get("room_mix", ())) == self._stated.get("people")

    def _mix(self) -> list[dict[str, int]]:
        old, claims = list(self._stated.get("room_mix", ())), self._claims["room_mix"]
        if not claims:
            if self._mix_is_whole() and self._claims["per_room"] and not (self._one("people") or self._one("change")):
                # Nobody is left to live per_room, so it can only be meant for the rooms that were stated.
                if len(old) > 1:
                    raise _ClashError
                return []
            return old
        counts: dict[int, int] = defaultdict(int)
        for group in old:
            counts[group["per_room"]] += group.get("count", 1)
        replaced = [claim.value[0] for claim in claims if not claim.is_added]
        if len(set(replaced)) < len(replaced):
            raise _ClashError
        if self._mix_is_whole() and not counts.keys() >= set(replaced):
            # A new size in a full house: a whole new mix if the beds are as many, and otherwise unclear.
            if sum(claim.value[0] * claim.value[1] for claim in claims) != (self._one("people") or _beds(old)):
                raise _ClashError
            counts.clear()
        for claim in claims:
            size, count = claim.value
            counts[size] = count + counts[size] * claim.is_added
        return [{"per_room": size, "count": count} for size, count in counts.items()]

    def _people(self, mix: Sequence[Mapping[str, int]]) -> int | None:
        said, change, men, women = map(self._one, ("people", "change", "men", "women"))
        stated: int | None = self._stated.get("people")
        if change is not None:
            if stated is None or said not in (None, stated):
                raise _ClashError
            return int(stated + change)
        if men is not None and women is not None:
            if said not in (None, men + women):
                raise _ClashError
            return int(men + women)
        if said is not None:
            return int(said)
        if stated is None and (men or women):
            return int(men or women)
        per_room, rooms = self._one("per_room") or self._stated.get("per_room"), self._claims["rooms"]
        if stated is None and per_room and len(rooms) == 1 and not mix and "conflict" not in self.doubts:
            return int(rooms[0].value * per_room)
        # Singles alone, or rooms beside a rule for the rest, are a part of the house.
        has_rest = self._claims["per_room"] or "per_room" in self._stated or all(one["per_room"] == 1 for one in mix)
        is_open = stated is None and not has_rest and "conflict" not in self.doubts
        return _beds(mix) if self._claims["room_mix"] and (is_open or self._mix_is_whole()) else stated

    def _women(self, people: int | None) -> dict[str, Any]:
        """The number of women matters only to separate sanitary rooms, so a mixed house gets them."""
        men, women = self._one("men"), self._one("women")
        if people is None or (men is None and women is None):
            return {}
        if women is None and not self._claims["people"] and "people" in self._stated:
            raise _ClashError
        women = people - men if women is None else women
        is_wanted = self.values.get("separate_sanitary", women not in (0, people))
        if not 0 <= women <= people:
            raise _ClashError
        return {"women": women, "separate_sanitary": True} if is_wanted else {}

    def _is_room_count(self, claim: Claim) -> bool:
        """A request has no field for it, but it may follow from the others."""
        mix, people, per_room = self.values.get("room_mix", ()), self.values.get("people"), self.values.get("per_room")
        if not people or not per_room:
            return False
        return bool(claim.value == sum(one.get("count", 1) for one in mix) - (_beds(mix) - people) // per_room)

    def _is_replaced(self, claim: Claim) -> bool:
        return any(self._stated.get(field) == claim.value != self.values.get(field) for field in COUNTS)


def _beds(mix: Sequence[Mapping[str, int]]) -> int:
    return sum(group["per_room"] * group.get("count", 1) for group in mix)
