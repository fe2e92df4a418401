"""Chooses the layers that give the rooms: the first reading that accounts for every label."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose

from calculators.building.reading.dxf.grouping import drop_tables
from calculators.building.reading.dxf.outlines import from_outlines
from calculators.building.reading.dxf.sketch import Note, Reading, Sketch, Stroke
from calculators.building.reading.dxf.texts import label_of, unaccounted
from calculators.building.reading.dxf.walls import from_walls
from specs.plan import RoomKind
from specs.wording import Wording, cited, figure, joined, say

_MOST_TRIED = 6
_WALL_LINE_MM = (1000, 150_000)
_CURVED_WALL_MM = 3000
_DOMINANT = 3
_BED_MM2 = 3e6


def best_reading(sketch: Sketch, unit_mm: float, *, are_chosen: bool) -> Reading:
    """With no sound reading, the one that places most labels, with its doubt."""
    strokes = [
        stroke.scaled(unit_mm) for stroke in sketch.strokes if are_chosen or stroke.role not in ("sheet", "fitting")
    ]
    notes = [note.scaled(unit_mm) for note in sketch.notes]
    doubted = [Reading([], [], doubt=unaccounted([], notes) or say("doubt.no_room"))]
    for rivals in _readings(strokes, notes, are_chosen):
        for reading in rivals:
            tabled = drop_tables(reading, strokes)
            reading.doubt = reading.doubt or unaccounted(reading.rooms, [one for one in notes if one not in tabled])
            if not are_chosen:
                reading.doubt = reading.doubt or _cramped(reading)
        doubted += [reading for reading in rivals if reading.rooms]
        if sound := [reading for reading in rivals if reading.rooms and not reading.doubt]:
            return _settled(sound)
    return max(doubted, key=lambda reading: (sum(room.is_labelled for room in reading.rooms), bool(reading.rooms)))


def _cramped(reading: Reading) -> Wording | None:
    """A bedroom of the size of a bed is more likely the bed."""
    for room in reading.rooms:
        if room.shape.area < _BED_MM2 and (label := label_of(room)).kind is RoomKind.BEDROOM:
            return say("doubt.cramped", name=cited(label.name), area=figure(room.shape.area / 1e6, ".2g"))
    return None


def _settled(sound: Sequence[Reading]) -> Reading:
    best, *others = sorted(sound, key=lambda reading: -len(reading.rooms))
    for other in others:
        areas = [sum(room.shape.area for room in reading.rooms) / 1e6 for reading in (best, other)]
        if len(other.rooms) * _DOMINANT > len(best.rooms) and not isclose(areas[0], areas[1], rel_tol=0.01):
            best.doubt = say(
                "doubt.rivals",
                layers=_cited_layers(best),
                count=len(best.rooms),
                area=figure(areas[0], ".1f"),
                other_layers=_cited_layers(other),
                other_count=len(other.rooms),
                other_area=figure(areas[1], ".1f"),
            )
    return best


def _cited_layers(reading: Reading) -> Wording:
    return joined(map(cited, reading.layers))


def _readings(strokes: Sequence[Stroke], notes: Sequence[Note], are_chosen: bool) -> Iterator[list[Reading]]:
    """Readings of equal standing, the likeliest first."""
    lines = [stroke for stroke in strokes if not stroke.is_hatch]
    rooms, walls, glazing, plain = (
        [one for one in lines if one.role == role] for role in ("rooms", "walls", "glazing", "")
    )
    has_labels = any(note.is_label for note in notes)

    def outlined(some: Sequence[Stroke], is_sure: bool = False) -> list[Reading]:
        return [from_outlines(some, notes, are_chosen=is_sure)] if any(one.is_closed for one in some) else []

    def rebuilt(*choices: Sequence[Stroke]) -> list[Reading]:
        return [from_walls(some, notes) for some in choices if _could_be_walls(some)]

    if are_chosen:
        if not walls and (has_labels or 2 * sum(one.is_closed for one in lines) > len(lines)):
            yield outlined(lines, True)
        yield rebuilt(lines)
    else:
        counts = Counter(stroke.origin.layer for stroke in rooms + plain).most_common(_MOST_TRIED)
        each = [[stroke for stroke in rooms + plain if stroke.origin.layer == layer] for layer, _ in counts]
        yield outlined(rooms, True)
        if has_labels and plain:
            # Closed lines of no stated use may as well be the axes of the walls, so the walls have a say.
            unclosed = [some for some in each if not walls and not any(one.is_closed for one in some)]
            yield outlined(rooms + plain) + rebuilt(walls, *unclosed)
        elif walls:
            yield rebuilt(walls)
        if walls:
            yield rebuilt(walls + glazing) if glazing else []
            yield rebuilt(*(walls + some for some in each))
        if has_labels:
            yield rebuilt(*each)
        else:
            yield [one for some in each for one in _first_sound(outlined(some), rebuilt(some))]
        if len(each) > 1 or (each and glazing):
            yield rebuilt(walls + glazing + rooms + plain)
    yield outlined([stroke for stroke in strokes if stroke.is_hatch and stroke.role != "walls"])


def _first_sound(outlined: list[Reading], rebuilt: list[Reading]) -> list[Reading]:
    """With no labels, one outline round several rebuilt rooms is the building's."""
    return [max(outlined + rebuilt, key=lambda reading: len(reading.rooms))] if outlined or rebuilt else []


def _could_be_walls(strokes: Sequence[Stroke]) -> bool:
    """Spares the work of rebuilding in a unit that is plainly wrong."""
    lengths = sorted(abs(end - start) for stroke in strokes for start, end in pairwise(stroke.points))
    has_curved_wall = any(len(one.points) > 30 and one.line.length > _CURVED_WALL_MM for one in strokes)
    return (
        len(lengths) > 2
        and lengths[len(lengths) * 3 // 4] < _WALL_LINE_MM[1]
        and (lengths[-1 - len(lengths) // 50] > _WALL_LINE_MM[0] or has_curved_wall)
    )
