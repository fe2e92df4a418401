"""Reads a person's message as part of a `design_building` request."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from calculators.building.brief.amending import Draft
from calculators.building.brief.claims import Claim, claims_of
from calculators.building.brief.restating import restated
from calculators.building.brief.terms import terms_of
from calculators.building.layout.programme import SERVICES
from specs.brief import Brief, Reading, Word
from specs.vocabulary import Words

__all__ = ["read_brief"]

_REQUIREMENTS = ("wish", "extra", "ensuite", "separate", "men", "women", "sides", "buildings", "scale")


def read_brief(brief: Brief) -> Reading:
    """Every quantity of the message is either in `values` or in `unread`."""
    brief = brief.knowing("reading_brief_building")
    say, terms = Words("building_brief", brief.lang), terms_of(brief)
    claims = _without_doubtful_crowd(claims_of(terms), terms)
    draft = Draft(_stated_as_rooms(brief, claims), claims, brief.lang)
    read = {term.start for claim in draft.accepted for term in claim.terms}
    people = draft.values.get("people")
    left = [term for term in terms if term.start not in read and _needs_an_answer(term, draft.values)]
    left += [term for term in _described_sanitary(terms) if term.start not in read]
    starts = {term.start for term in left} | {term.start for claim in draft.refused for term in claim.numbers}
    unread = [word for word in brief.words if word.start in starts - read]
    asked = [*([] if people else ["people"]), *draft.doubts]
    asked += ["area" for term in left if term.has("extra") and not term.has("denied")]
    questions = [say(f"ask.{doubt}") for doubt in dict.fromkeys(asked)]
    return Reading(draft.values, unread, questions, restated(draft.values, brief.lang))


def _without_doubtful_crowd(claims: list[Claim], terms: Sequence[Word]) -> list[Claim]:
    """A count of something unknown is the head count only if every other count has its place."""
    placed = {term.start for claim in claims for term in claim.terms}
    has_rival = any(term.has("n") and term.start not in placed for term in terms)
    return [claim for claim in claims if not (has_rival and claim.topic == "crowd")]


def _stated_as_rooms(brief: Brief, claims: Sequence[Claim]) -> Mapping[str, Any]:
    """A house that was ordered as "10 rooms of 4" grows and shrinks with its rooms."""
    stated = dict(brief.stated)
    people, size = stated.get("people"), stated.get("per_room")
    if not people or not size or people % size or "room_mix" in stated or not _room_sizes(claims):
        return stated
    if any(size in _room_sizes(claims_of(terms_of(message))) for message in brief.earlier):
        stated["room_mix"] = [{"per_room": stated.pop("per_room"), "count": people // size}]
    return stated


def _room_sizes(claims: Sequence[Claim]) -> list[int]:
    return [claim.value[0] for claim in claims if claim.topic == "room_mix"]


def _described_sanitary(terms: Sequence[Word]) -> Iterator[Word]:
    """Washrooms that are called private, shared or unisex, or placed in the rooms, bear on a field."""
    for at, term in enumerate(terms[1:-1], 1):
        beside = (terms[at - 1], terms[at + 1 + terms[at + 1].has("not")])
        is_described = any(one.has("own", "shared", "unisex", "per_room", "outside") for one in beside)
        if term.has("sanitary") and is_described and (term.has("doubted") or not term.has("hedged")):
            yield term


def _needs_an_answer(term: Word, values: Mapping[str, Any]) -> bool:
    if term.value is not None:
        return True
    if term.has("denied"):
        # What is never built may be declined; what always is may not.
        is_kept = term.has("plot") and "plot" in values
        return is_kept or term.has("service", "sanitary", "module", "hedged", "sides", "floor")
    # A small building goes without some of the shared rooms, even if they are asked for.
    is_left_out = any(
        term.has(f"thing.{one.kind}") and 0 < values.get("people", 0) < one.from_people for one in SERVICES
    )
    return is_left_out or term.has(*_REQUIREMENTS)
