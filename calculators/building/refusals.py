"""Why a brief cannot be built, and what would fit. These messages are in the request's language."""

from functools import partial

from calculators.building import norms
from calculators.building.layout.programme import Programme
from calculators.building.layout.search import Layout, ranked
from specs.building import BuildingRequest
from specs.errors import InvalidInput
from specs.vocabulary import Words
from specs.wording import Wording, in_each_language, joined, say, say_from

_FREE = dict.fromkeys(("storeys", "corridor", "shape", "outer_stair"))
_SHOWN = 3


def scheme_in_words(layout: Layout, words: Words) -> str:
    scheme = layout.scheme
    parts = [words.count("storeys", scheme.storeys), words(f"sides.{scheme.section.sides}")]
    traits = {
        scheme.shape: scheme.shape != "straight",
        "inside": scheme.section.is_inside,
        "outer": scheme.has_outer_stair,
    }
    return ", ".join([*parts, *(words(f"form.{name}") for name, holds in traits.items() if holds)])


def check_head_counts(request: BuildingRequest) -> None:
    most = max([request.per_room, *(group.per_room for group in request.room_mix)])
    if most > norms.MOST_RESIDENTS and request.type == "dormitory":
        text = _told("per_room", most=norms.MOST_RESIDENTS, asked=most, long=norms.MOST_RESIDENTS_LONG_STAY)
        raise InvalidInput(text(request.lang), "per_room" if request.per_room == most else "room_mix", text=text)


def refusal(request: BuildingRequest) -> InvalidInput:
    free = request.model_copy(update=_FREE)
    fitting = _passing(free) if free != request else []
    if not request.plot or not (possible := fitting or _passing(free.model_copy(update={"plot": None}))):
        text = _told("form", needs=_sizes(fitting)) if fitting else _told("module")
        return InvalidInput(text(request.lang), "shape" if fitting else "module", text=text)
    plot, needs = request.plot, _sizes(possible)
    too_small = (
        partial(_told, "polygon")
        if plot.polygon_m
        else partial(_told, "plot", length=plot.length_m, width=plot.width_m)
    )
    if fitting:
        message = too_small(advice=_told("free_form", needs=needs))(request.lang)
        return InvalidInput(message, "plot", text=too_small(advice=say("building.free_form", needs=needs)))
    advice = _told("divide", needs=needs)
    if people := _most_people(free):
        advice = joined([_told("fewer", people=people), advice], "space")
    return InvalidInput(too_small(advice=advice)(request.lang), "plot", text=too_small(advice=advice))


def _passing(request: BuildingRequest, most: int = _SHOWN) -> list[Layout]:
    return [layout for layout in ranked(Programme(request), most) if not layout.failed]


def _most_people(request: BuildingRequest) -> int:
    """How many the plot takes, by halving. 0 where the brief's other counts would no longer add up."""
    if request.room_mix or request.women or request.type == "custom":
        return 0
    low, high = 0, request.people
    while high - low > max(1, low // 20):
        middle = (low + high) // 2
        low, high = (middle, high) if _passing(request.model_copy(update={"people": middle}), 1) else (low, middle)
    return low


def _told(key: str, **slots: object) -> Wording:
    return say_from("building", f"refusal.{key}", **slots)


def _sizes(layouts: list[Layout]) -> Wording:
    def size(layout: Layout) -> Wording:
        scheme = in_each_language(lambda lang: scheme_in_words(layout, Words("building", lang)))
        return _told("size", length=layout.outline.width / 1000, width=layout.outline.height / 1000, scheme=scheme)

    return joined(map(size, sorted(layouts, key=lambda layout: layout.outline.width)), "semicolon")
