"""Chooses the layers that give the rooms: the first reading that accounts for every label."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose

from calculators.building.reading.dxf.grouping import drop_tables
from calculators.building.reading.dxf.outlines import from_outlines
from calculators.building.reading.dxf.sketch import NO_WALLS, FoundRooms, Note, Sketch, Stroke, role_of
from calculators.building.reading.dxf.texts import is_open_plan, label_of, unaccounted
from calculators.building.reading.dxf.walls import from_walls
from specs.plan import RoomKind
from specs.wording import Wording, cited, figure, joined, say

MOST_SEGMENTS = 6000
"""Of wall lines, over all tries; or `_MOST_TRIES` times those of the first, if that is more."""
_MOST_TRIES = 4
_MOST_TRIED, _MOST_SURVEYED = 6, 8
_WALL_LINE_MM = (1000, 150_000)
_CURVED_WALL_MM = 3000
_DOMINANT = 3
_BED_MM2 = 3e6


class Work:
    """Bounds the rebuilding of walls, over all guesses of unit and layers. The first try is always made."""

    def __init__(self) -> None:
        self._left: int | None = None
        self.ran_out = False

    def allows(self, strokes: Sequence[Stroke]) -> bool:
        segments = sum(len(stroke.points) - 1 for stroke in strokes)
        if self._left is None:
            self._left = max(MOST_SEGMENTS, _MOST_TRIES * segments)
        if segments > self._left:
            self.ran_out = True
            return False
        self._left -= segments
        return True


def best_reading(sketch: Sketch, work: Work, unit_mm: float, *, are_chosen: bool) -> FoundRooms:
    """With no sound reading, the one that places most labels, with its doubt."""
    strokes = [stroke.scaled(unit_mm) for stroke in sketch.strokes if are_chosen or stroke.role not in NO_WALLS]
    notes = [note.scaled(unit_mm) for note in sketch.notes]
    others = [FoundRooms([], [], doubt=unaccounted([], notes) or say("doubt.no_room"))]
    for rivals in _readings(strokes, notes, work, are_chosen):
        for reading in rivals:
            tabled = drop_tables(reading, strokes)
            placeable = [one for one in notes if one not in tabled]
            reading.doubt = reading.doubt or unaccounted(reading.rooms, placeable, are_chosen=are_chosen)
            if not are_chosen:
                reading.doubt = reading.doubt or _cramped(reading)
        others += [reading for reading in rivals if reading.rooms]
        most = max(map(_labelled, others))
        sound = [one for one in rivals if one.rooms and not one.doubt and _is_divided(one, most)]
        if sound:
            return _settled(sound)
    return max(others, key=lambda reading: (_labelled(reading), bool(reading.rooms), not reading.doubt))


def _labelled(reading: FoundRooms) -> int:
    return sum(room.is_labelled for room in reading.rooms)


def _is_divided(reading: FoundRooms, most_labelled: int) -> bool:
    """The outline of a whole flat also looks like an open plan, so such a reading waits for a finer one."""
    open_plans = sum(map(is_open_plan, reading.rooms))
    return not open_plans or (2 * open_plans < _labelled(reading) == most_labelled)


def rooms_by_layer(sketch: Sketch, unit_mm: float) -> Iterator[tuple[str, FoundRooms | None]]:
    """What each layer alone gives, the likeliest first. None for one that was not tried."""
    layers: dict[str, list[Stroke]] = {}
    for stroke in sketch.strokes:
        layers.setdefault(stroke.origin.layer, []).append(stroke)
    notes, work = [note.scaled(unit_mm) for note in sketch.notes], Work()
    work.allows([])

    def rank(name: str) -> tuple[bool, bool, int]:
        return role_of(name) in NO_WALLS, role_of(name) not in ("rooms", "walls"), -len(layers[name])

    for at, name in enumerate(sorted(layers, key=rank)):
        if at >= _MOST_SURVEYED or role_of(name) in NO_WALLS or not work.allows(layers[name]):
            yield name, None
            continue
        strokes = [stroke.scaled(unit_mm) for stroke in layers[name]]
        found = [from_outlines(strokes, notes, are_chosen=True)]
        if _could_be_walls(strokes) and role_of(name) != "rooms":
            found.append(from_walls(strokes, notes))
        yield name, max(found, key=lambda reading: (_labelled(reading), len(reading.rooms)))


def _cramped(reading: FoundRooms) -> Wording | None:
    """A bedroom of the size of a bed is more likely the bed."""
    for room in reading.rooms:
        if room.shape.area < _BED_MM2 and (label := label_of(room)).kind is RoomKind.BEDROOM:
            return say("doubt.cramped", name=cited(label.name), area=figure(room.shape.area / 1e6, ".2g"))
    return None


def _settled(sound: Sequence[FoundRooms]) -> FoundRooms:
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


def _cited_layers(reading: FoundRooms) -> Wording:
    return joined(map(cited, reading.layers))


def _readings(
    strokes: Sequence[Stroke], notes: Sequence[Note], work: Work, are_chosen: bool
) -> Iterator[list[FoundRooms]]:
    """Readings of equal standing, the likeliest first."""
    lines = [stroke for stroke in strokes if not stroke.is_hatch]
    rooms, walls, glazing, plain = (
        [one for one in lines if one.role == role] for role in ("rooms", "walls", "glazing", "")
    )
    has_labels = any(note.is_label for note in notes)
    done: dict[frozenset[Stroke], list[FoundRooms]] = {}

    def outlined(some: Sequence[Stroke], is_sure: bool = False) -> list[FoundRooms]:
        return [from_outlines(some, notes, are_chosen=is_sure)] if any(one.is_closed for one in some) else []

    def rebuilt(*choices: Sequence[Stroke]) -> list[FoundRooms]:
        for some in choices:
            if (key := frozenset(some)) not in done:
                done[key] = [from_walls(some, notes)] if _could_be_walls(some) and work.allows(some) else []
        return [reading for some in choices for reading in done[frozenset(some)]]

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


def _first_sound(outlined: list[FoundRooms], rebuilt: list[FoundRooms]) -> list[FoundRooms]:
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
