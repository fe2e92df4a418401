"""Asks which layers of a drawing hold its rooms, and takes the answer."""

import json
from collections.abc import Sequence
from dataclasses import replace

from calculators.building.reading.dxf.layers import rooms_by_layer
from calculators.building.reading.dxf.sketch import FoundRooms, Sketch, short_name
from specs.errors import InvalidInput, NeedsInput
from specs.seen import Seen, SeenLayer
from specs.wording import Wording, cited, figure, joined, say

_MOST_NAMED = 15


def _named(layers: Sequence[str]) -> Wording:
    names = list(dict.fromkeys(map(short_name, layers)))
    return joined([*map(cited, names[:_MOST_NAMED]), *(["…"] if len(names) > _MOST_NAMED else [])])


def on_layers(sketch: Sketch, layers: Sequence[str]) -> Sketch:
    """If a layer with only texts is among them, the labels are taken from the named layers alone."""
    if not layers:
        return sketch
    drawn = dict.fromkeys(stroke.origin.layer for stroke in sketch.strokes)
    every, wanted = [*drawn, *{note.origin.layer for note in sketch.notes}], set[str]()
    for name in layers:
        if not (meant := {own for own in every if name.casefold() in (own.casefold(), short_name(own).casefold())}):
            raise InvalidInput(say("dxf.empty_layer", name=cited(name), layers=_named([*drawn])), "file_options.layers")
        wanted |= meant
    return replace(
        sketch,
        strokes=[stroke for stroke in sketch.strokes if stroke.origin.layer in wanted],
        notes=[note for note in sketch.notes if wanted <= drawn.keys() or note.origin.layer in wanted],
    )


def which_layers(reading: FoundRooms, sketch: Sketch, unit_mm: float, *, has_run_out: bool) -> NeedsInput:
    found = dict(rooms_by_layer(sketch, unit_mm))
    seen = [
        SeenLayer(name=name, rooms=len(own.rooms), area_m2=round(sum(room.shape.area for room in own.rooms) / 1e6, 1))
        for name, own in found.items()
        if own
    ]
    parts = [
        say("dxf.layer", name=cited(short_name(own.name)), count=own.rooms, area=figure(own.area_m2, "g"))
        for own in seen
        if own.rooms
    ]
    bare, untried = [own.name for own in seen if not own.rooms], [name for name in found if not found[name]]
    parts += [
        say(f"dxf.{key}_layers", names=_named(names)) for key, names in (("bare", bare), ("untried", untried)) if names
    ]
    layers = say("dxf.layers", layers=joined(parts, "semicolon"))
    doubt = joined(filter(None, [reading.doubt, say("doubt.too_much") if has_run_out else None]), "space")
    likeliest = [short_name(name) for name in reading.layers or list(found)[:1]]
    question = NeedsInput(
        f"{doubt} Which layers hold the rooms' outlines, or else the walls? Answer with `file_options`, such as "
        f"{json.dumps({'layers': likeliest[:3]}, ensure_ascii=False)}; add the labels' layer to leave other texts out, "
        f"and `unit` if it is in doubt. If the layers are right, mend the drawing: each room needs a "
        f"closed outline. {layers}",
        "file_options.layers",
        text=say("dxf.which_layers", doubt=doubt, layers=layers, example=likeliest[0]),
    )
    question.seen = Seen(layers=tuple(seen), options=("layers", "unit"))
    return question
