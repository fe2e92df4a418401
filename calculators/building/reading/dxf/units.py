"""Chooses the drawing's unit. The header is often wrong, so it holds only if it gives rooms that people fit in."""

from collections.abc import Callable, Sequence
from functools import cache
from math import isclose, log
from statistics import median

import shapely

from calculators.building.reading.dxf.sketch import FoundRooms, Note, point_of
from calculators.building.reading.dxf.texts import label_of
from specs.errors import NeedsInput
from specs.plan import RoomKind
from specs.wording import figure, joined, say

UNITS_MM = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, "ft": 304.8}
PAPER_SCALES = (50.0, 100.0, 200.0)

_IMPERIAL_MM = (UNITS_MM["in"], UNITS_MM["ft"])
_USUAL_ROOM_M2 = (3.0, 60.0)
_POSSIBLE_ROOM_M2 = (1.0, 2000.0)
_USUAL_DOOR_MM = (650, 1300)
_LABELS_APART_MM = (800, 3500, 40_000)
_FEWEST_LABELS = 4
_STACKED = 4


def _typical_m2(reading: FoundRooms) -> float:
    bedrooms = [room for room in reading.rooms if label_of(room).kind is RoomKind.BEDROOM]
    rooms = bedrooms or [room for room in reading.rooms if room.is_labelled] or reading.rooms
    return float(median(room.shape.area for room in rooms)) / 1e6 if rooms else 0


def _agrees(reading: FoundRooms) -> bool:
    """Whether the areas written in the rooms are roughly the measured ones."""
    ratios = [area * 1e6 / room.shape.area for room in reading.rooms if (area := label_of(room).area_m2)]
    return bool(ratios) and isclose(median(ratios), 1, rel_tol=0.25)


def _is_usual(reading: FoundRooms) -> bool:
    return _USUAL_ROOM_M2[0] <= _typical_m2(reading) <= _USUAL_ROOM_M2[1]


def _has_usual_doors(reading: FoundRooms) -> bool:
    return _USUAL_DOOR_MM[0] <= (reading.door_mm or 0) < _USUAL_DOOR_MM[1]


def _could_be_to_scale(reading: FoundRooms, unit: float) -> bool:
    """Millimetres at 1:50 look like inches, and at 1:200 like feet, unless a written area or a door tells."""
    sizes = (_typical_m2(reading) * (scale / unit) ** 2 for scale in PAPER_SCALES)
    is_vouched = _agrees(reading) or _has_usual_doors(reading)
    return not is_vouched and any(_USUAL_ROOM_M2[0] <= size <= _USUAL_ROOM_M2[1] for size in sizes)


def _is_beyond_doubt(reading: FoundRooms) -> bool:
    return not reading.doubt and (_agrees(reading) or (_is_usual(reading) and _has_usual_doors(reading)))


def _labelled(reading: FoundRooms) -> int:
    return sum(room.is_labelled for room in reading.rooms)


def likely_units(notes: Sequence[Note]) -> list[float]:
    """By how far apart the rooms' labels stand, the likeliest first. Empty if there are too few to tell."""
    labels = [note for note in notes if note.label.kind]
    if len(labels) < _FEWEST_LABELS:
        return []
    tree = shapely.STRtree([point_of(note.at) for note in labels])
    (own, _), gaps = tree.query_nearest(tree.geometries, exclusive=True, all_matches=False, return_distance=True)
    apart = [gap for at, gap in zip(own, gaps, strict=True) if gap > _STACKED * labels[at].height]
    if len(apart) < max(_FEWEST_LABELS, len(labels) / 2):
        return []
    least, usual, most = _LABELS_APART_MM
    units = [unit for unit in (*UNITS_MM.values(), *PAPER_SCALES) if least <= median(apart) * unit <= most]
    return sorted(units, key=lambda unit: abs(log(median(apart) * unit / usual)))


def chosen_unit(
    reader: Callable[[float], FoundRooms], declared: float | None, likely: Sequence[float]
) -> tuple[float, FoundRooms]:
    """Only the `likely` units are read, if there are any."""

    @cache
    def read(unit: float) -> FoundRooms:
        is_tried = not likely or unit in likely or (unit == declared and unit not in UNITS_MM.values())
        return reader(unit) if is_tried else FoundRooms([], [], doubt=say("doubt.no_room"))

    if declared and not read(declared).doubt and (_agrees(read(declared)) or _is_usual(read(declared))):
        return declared, read(declared)
    units = sorted(UNITS_MM.values(), key=lambda unit: likely.index(unit) if unit in likely else len(likely))
    if likely and not (declared and read(declared).rooms) and _is_beyond_doubt(read(units[0])):
        return units[0], read(units[0])
    readings = {unit: read(unit) for unit in ([declared] if declared else []) + units}
    fitting = {unit: reading for unit, reading in readings.items() if _agrees(reading) or _is_usual(reading)}
    if declared and _POSSIBLE_ROOM_M2[0] <= _typical_m2(readings[declared]) <= _POSSIBLE_ROOM_M2[1]:
        fitting[declared] = readings[declared]
        # In too small a unit, the sheet's frame passes for one room with all the labels in it.
        to_beat = _labelled(readings[declared]) if _is_usual(readings[declared]) else -1
        if not any(unit != declared and not one.doubt and _labelled(one) > to_beat for unit, one in fitting.items()):
            return declared, readings[declared]
    elif not any(
        not one.doubt and (not one.wall_layers or _has_usual_doors(one) or any(room.is_labelled for room in one.rooms))
        for one in fitting.values()
    ):
        on_paper = {unit: one for unit in PAPER_SCALES if _is_usual(one := read(unit)) and _has_usual_doors(one)}
        if len(on_paper) == 1 and not any(map(_has_usual_doors, fitting.values())):
            fitting = on_paper
    tests: list[Callable[[FoundRooms], bool]] = [lambda reading: not reading.doubt, _agrees, _has_usual_doors]
    for test in tests:
        fitting = {unit: reading for unit, reading in fitting.items() if test(reading)} or fitting
    found = {unit: reading for unit, reading in readings.items() if reading.rooms}
    is_scale_likely = declared not in _IMPERIAL_MM and any(
        unit in _IMPERIAL_MM and _could_be_to_scale(one, unit) for unit, one in fitting.items()
    )
    if (len(fitting) == 1 and not is_scale_likely) or not found:
        unit = next(iter(fitting or (units if likely else readings)))
        return unit, read(unit)
    sizes = joined(
        say("dxf.size", area=figure(_typical_m2(found[unit]), ".3g"), unit=say(f"value.unit.{name}"))
        for name, unit in UNITS_MM.items()
        if unit in found and unit in (fitting or found)
    )
    raise NeedsInput(
        f"What unit is the drawing in? A typical room would have {sizes}. Answer with `file_options`, such as "
        '{"unit": "cm"}. A plan that is drawn to a scale must be brought to full size first.',
        "file_options.unit",
        text=say("dxf.which_unit", sizes=sizes),
    )
