"""From a DXF file to the fields of `audit_plan`, with an account of what was read and what was not."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from shapely.errors import GEOSException

from calculators.building.reading.dxf.curves import ring_of
from calculators.building.reading.dxf.grouping import storeys_of
from calculators.building.reading.dxf.layers import Work, best_reading
from calculators.building.reading.dxf.legend import with_legend
from calculators.building.reading.dxf.questions import on_layers, which_layers
from calculators.building.reading.dxf.shell import FIRE_WALLS, MODULES, with_shell
from calculators.building.reading.dxf.sketch import FoundRooms, Origin, Region, Sketch, Skip, short_name
from calculators.building.reading.dxf.texts import is_open_plan, label_of, sorted_out, with_own_texts
from calculators.building.reading.dxf.units import PAPER_SCALES, UNITS_MM, chosen_unit, likely_units
from calculators.building.reading.labels import notes_on, room_of
from specs.errors import InvalidInput, TooLarge, quoted
from specs.files import PlanOptions, Provenance, Trace
from specs.plan import MAX_ROOMS
from specs.tool import Upload
from specs.vocabulary import Words, capitalized
from specs.wording import say

_MOST_LISTED = 10


def read_dxf(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Gives `rooms`, `source`, and any blocks and fire walls. No room label is dropped without a question."""
    from calculators.building.reading.dxf.entities import sketch_of  # ezdxf is slow to import.

    options: PlanOptions = arguments.get("file_options") or PlanOptions()
    words = Words("dxf", arguments.get("lang", "en"))
    sketch, declared = sketch_of(upload.content)
    if not sketch.strokes:
        raise InvalidInput(
            say("dxf.no_lines"),
            "file",
        )
    try:
        sorted_out(sketch)
        kept = on_layers(sketch, options.layers)
        read = partial(best_reading, kept, work := Work(), are_chosen=bool(options.layers))
        if options.unit:
            unit, reading = UNITS_MM[options.unit], read(UNITS_MM[options.unit])
        else:
            unit, reading = chosen_unit(read, declared, likely_units(kept.notes))
        if reading.doubt or not reading.rooms:
            raise which_layers(reading, sketch, unit, has_run_out=work.ran_out)
        if len(reading.rooms) > MAX_ROOMS:
            raise TooLarge(say("dxf.rooms", most=MAX_ROOMS), "file")
        rings = [ring_of(room.shape) for room in reading.rooms]
    except GEOSException as error:
        raise InvalidInput(
            f"The drawing's geometry is broken: {quoted(str(error), 120)}.", "file", text=say("dxf.geometry")
        ) from error

    labelled = with_own_texts(reading.rooms)
    labels = with_legend(own := list(map(label_of, labelled)), kept)
    storeys = storeys_of(reading.rooms, [note.scaled(unit) for note in kept.notes])
    rooms: list[dict[str, Any]] = [
        room_of(label, capitalized(Words("building", words.lang)("room", name=f"#{number}")))
        | {"polygon_mm": ring}
        | ({"written_area_m2": label.area_m2} if label.area_m2 else {})
        | ({"height_mm": label.height_mm} if label.height_mm else {})
        | ({"storey": storeys[room]} if room in storeys else {})
        for number, (room, label, ring) in enumerate(zip(reading.rooms, labels, rings, strict=True), 1)
    ]
    plan = with_shell(rooms, [one.scaled(unit) for one in sketch.strokes if one.origin.layer in (MODULES, FIRE_WALLS)])
    how = "unit" if options.unit or unit == declared else "paper_scale" if unit in PAPER_SCALES else "unit_guessed"
    notes = [words(how, mm=unit) if how == "paper_scale" else words(how, unit=words(f"in_mm.{unit:.0f}"))]
    notes += [_naming("rebuilt", reading.layers, words)] * bool(reading.wall_layers)
    notes += [words("legend")] * (labels != own)
    names = {room: fields["name"] for room, fields in zip(reading.rooms, rooms, strict=True)}
    for key, some in reading.guessed.items():
        if found := [names[room] for room in some if room in names]:
            notes.append(words(key, rooms=_first(found)))
    if shared := [fields["name"] for room, fields in zip(labelled, rooms, strict=True) if is_open_plan(room)]:
        notes.append(words("open_plan", rooms=_first(shared)))
    if high := [fields["name"] for fields in rooms if "height_mm" in fields]:
        notes.append(words("heights", rooms=_first(high)))
    source = Provenance(
        file=upload.name,
        format="DXF",
        read=tuple(
            Trace(where=words("where", **room.origin._asdict()), what=fields["name"])
            for room, fields in zip(reading.rooms, rooms, strict=True)
        ),
        skipped=tuple(_skipped(sketch, reading, labelled, words)),
        notes=(*notes, *notes_on(labels, words.lang)),
    )
    return plan | {"source": source}


def _first(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_LISTED]) + ", …" * (len(names) > _MOST_LISTED)


def _naming(key: str, layers: Sequence[str], words: Words) -> str:
    """In prose, a layer called "0" would read as a figure, so such names are left to the traces."""
    names = ", ".join(map(short_name, layers))
    return words(f"{key}_unnamed") if any(map(str.isdigit, names)) else words(key, layers=names)


def _skipped(sketch: Sketch, reading: FoundRooms, labelled: Sequence[Region], words: Words) -> Iterator[Trace]:
    """One line for each layer and reason."""
    seen = {note.origin for room in labelled for note in room.notes}
    texts = [Skip(note.origin, "text") for note in sketch.notes if note.origin not in seen and note.role != "sheet"]
    handles: dict[tuple[str, str], list[str]] = {}
    for (layer, handle), reason in (*reading.skipped, *sketch.skipped, *texts):
        handles.setdefault((layer, reason), []).append(handle)
    for (layer, reason), found in handles.items():
        yield Trace(where=words("where", **Origin(layer, _first(found))._asdict()), what=words(f"skip.{reason}"))
    for layer in sorted({stroke.origin.layer for stroke in sketch.strokes} - {*reading.layers, MODULES, FIRE_WALLS}):
        yield Trace(where=words("layer", layer=layer), what=_naming("skip.layer", [layer], words))
