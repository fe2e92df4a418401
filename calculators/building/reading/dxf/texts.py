"""Tells rooms' labels from tables, titles and remarks, and finds the labels that a reading does not account for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise

import shapely

from calculators.building.reading.dxf.sketch import Note, Region, Sketch, Skip, line_of, pattern, point_of
from calculators.building.reading.labels import Label, read_label
from specs.plan import RoomKind
from specs.wording import Wording, cited, joined, say

MOST_IN_A_ROOM = 16

# Lengths here are in heights of the text, as the unit is not yet known.
_TALLEST_ROW = 4.2
_SHORTEST_RULE = 8
_STACKED = 2.5
_MOST_WORDS = 8
_MOST_TEXTS = 100
_CLEAR_OF_ROOMS_MM = 600
_LOWEST_STOREY_MM = 2000
_NAMED_SHARE = 0.7
_LONGEST_NAME = 100
_OPEN_PLAN_ORDER = (
    RoomKind.BEDROOM, RoomKind.STAIR, RoomKind.LOUNGE, RoomKind.DINING, RoomKind.KITCHEN, RoomKind.CORRIDOR,
    RoomKind.VESTIBULE, RoomKind.SANITARY,
)  # fmt: skip
"""An open-plan room is checked as the first of its uses."""
_WORD = re.compile(r"[^\W\d_]{3}")
_ROOM_NUMBER = re.compile(r"№? ?([0-9]{3})")
_read = lru_cache(maxsize=4096)(read_label)


def sorted_out(sketch: Sketch) -> None:
    """Leaves only texts that may label a room, once each. A table takes its cells with it."""
    once = {(note.text, note.label, note.at, note.elevation): note for note in sketch.notes}
    notes = [note for note in once.values() if note.text or note.is_label]
    rules = [
        line_of(start, end)
        for stroke in sketch.strokes
        for start, end in pairwise(stroke.points)
        if abs((end - start).imag) < 1e-6 * abs(end - start)
    ]
    trees = shapely.STRtree(rules), shapely.STRtree([point_of(note.middle) for note in notes])
    sketch.notes = []
    for note in notes:
        if note.role == "sheet" or (note.is_label and not note.is_exact and _is_in_table(note, *trees)):
            sketch.skipped.append(Skip(note.origin, "table"))
            sketch.notes.append(replace(note, label=Label(), role="sheet"))
        elif pattern("text.furniture").match(note.text) or (note.role in ("fitting", "glazing") and not note.is_label):
            sketch.skipped.append(Skip(note.origin, "text"))
        else:
            sketch.notes.append(replace(note, label=Label()) if _is_remark(note) else note)
    sketch.notes = _without_stray_words(sketch.notes)


def _without_stray_words(notes: list[Note]) -> list[Note]:
    """Where one layer has nearly all the labels, a phrase on another that mentions a room's use is a remark."""
    layers = Counter(note.origin.layer for note in notes if note.is_label)
    main = [layer for layer, count in layers.items() if count > _NAMED_SHARE * layers.total()]

    def is_stray(note: Note) -> bool:
        is_phrase = len(note.label.name.split()) > 2 and not note.label.occupants and not note.label.area_m2
        return is_phrase and note.origin.layer not in main and note.label.kind not in (None, RoomKind.BEDROOM)

    return [replace(note, label=Label()) if main and is_stray(note) and not note.is_exact else note for note in notes]


def _is_remark(note: Note) -> bool:
    """A title or a sentence may name a kind of room without labelling one."""
    if note.is_exact or (note.label.kind and 0 < (note.label.occupants or 0) <= MOST_IN_A_ROOM):
        return False
    is_titled = pattern("text.title").search(note.text.replace("open plan", "").replace("Open plan", ""))
    return bool(is_titled and not note.label.area_m2) or len(note.label.name.split()) > _MOST_WORDS


def _is_in_table(note: Note, rules: shapely.STRtree, texts: shapely.STRtree) -> bool:
    """Whether the text is in a low, long row, next to another such row with text in it."""
    x, y, row = note.at.real + (note.middle - note.at).real / 4, note.middle.imag, _TALLEST_ROW * note.height
    crossed = rules.geometries.take(rules.query(shapely.box(x, y - 2 * row, x, y + 2 * row)))
    levels = sorted({rule.bounds[1] for rule in crossed if rule.length > _SHORTEST_RULE * note.height})
    reach = _SHORTEST_RULE * note.height
    filled = [
        (low, high)
        for low, high in pairwise(levels)
        if note.height < high - low < row and len(texts.query(shapely.box(x - reach, low, x + 2 * reach, high)))
    ]
    return any(0 <= two[0] - one[1] < note.height / 100 and one[0] < y < two[1] for one, two in pairwise(filled))


def _are_stacked(one: Note, other: Note) -> bool:
    reach = _STACKED * max(one.height, other.height) * (1 + (one.text + other.text).count("\n") / 2)
    return min(abs(one.at - other.at), abs(one.middle - other.middle)) < reach


def _own_notes(notes: Sequence[Note]) -> list[Note]:
    """The room's main text, those stacked with it, and a number, head count or area anywhere in the room.

    A height that stands apart may be a door's.
    """
    notes = sorted((note for note in notes if note.label != Label()), key=lambda note: (-note.at.imag, note.at.real))
    if not notes:
        return []
    main = _main(notes)
    own = [
        note
        for note in notes
        if note is main
        or note.label.kind
        or _are_stacked(main, note)
        or note.label.occupants
        or not (note.label.name or note.label.height_mm)
        or (not main.label.number and _ROOM_NUMBER.fullmatch(note.text))
    ]
    heights = [note for note in notes if note.label.height_mm and not note.label.name][:_MOST_TEXTS]
    return [note for note in notes if note in own or (note in heights and any(_are_stacked(note, one) for one in own))]


def _main(notes: Sequence[Note]) -> Note:
    return max(notes, key=lambda note: (note.is_exact, bool(note.label.kind), bool(note.label.name), note.height))


def _uses(notes: Sequence[Note]) -> list[Note]:
    """The labels that stand apart from each other. More than one make an open plan."""
    found: list[Note] = []
    for note in notes[:_MOST_TEXTS]:
        if note.label.kind and not any(note.label == other.label or _are_stacked(note, other) for other in found):
            found.append(note)
    return found


def is_open_plan(room: Region) -> bool:
    return len(_uses(room.notes)) > 1


def _rank_in_open_plan(kind: RoomKind | None) -> int:
    return _OPEN_PLAN_ORDER.index(kind) if kind in _OPEN_PLAN_ORDER else len(_OPEN_PLAN_ORDER)


def label_of(room: Region) -> Label:
    if not (own := _own_notes(room.notes)):
        return Label()
    main = _main(own)
    own = [note for note in own if note.text != main.label.number or note is main]
    label = main.label if main.is_exact else _read(tuple(note.text for note in own))
    if len(uses := _uses(own)) > 1:
        name = " / ".join(dict.fromkeys(note.label.name for note in uses))[:_LONGEST_NAME]
        label = replace(label, name=name, kind=min((note.label.kind for note in uses), key=_rank_in_open_plan))
    heads = [note.label.occupants for note in own if note.label.occupants is not None]
    areas = [note.label.area_m2 for note in own if 0 < (note.label.area_m2 or 0) < 100_000]
    if len(uses) > 1:
        areas.append(sum(note.label.area_m2 or 0 for note in uses) or None)
    # A bare figure may also be a height or a level, so the one nearest to the truth is the area.
    area = min(areas, key=lambda area: abs((area or 0) - room.shape.area / 1e6), default=None)
    heights = [note.label.height_mm for note in own if note.label.height_mm and (note is main or not note.label.name)]
    return replace(
        label,
        occupants=max(heads, default=label.occupants),
        area_m2=area,
        height_mm=min(heights, default=None),
        is_lived_in=any(note.label.is_lived_in for note in own),
        has_bunks=any(note.label.has_bunks for note in own),
    )


def with_own_texts(rooms: Sequence[Region]) -> list[Region]:
    """Unknown words name a room only on a layer of labels. Elsewhere they are remarks, and its use stays unknown."""
    layers = {note.origin.layer for room in rooms for note in room.notes if note.is_label}
    if not layers:
        worded = Counter(
            layer for room in rooms for layer in {note.origin.layer for note in room.notes if _WORD.search(note.text)}
        )
        layers = {layer for layer, count in worded.items() if count > _NAMED_SHARE * len(rooms)}

    def is_telling(note: Note) -> bool:
        return note.origin.layer in layers or note.text[:1].isdigit() or not note.label.name

    return [replace(room, notes=_own_notes(list(filter(is_telling, room.notes)))) for room in rooms]


def _are_rivals(one: Note, other: Note) -> bool:
    """Whether two texts label different rooms."""
    first, second = one.label, other.label
    if (one.is_exact and other.is_exact) or (first.occupants and second.occupants and first.kind and second.kind):
        return True
    if _are_stacked(one, other):
        return False
    if first.kind is second.kind is RoomKind.BEDROOM:
        return True
    if first.occupants and second.occupants:
        return True
    numbers = [
        int(label.number)
        for label in (first, second)
        if _ROOM_NUMBER.fullmatch(label.number) and label.number.isdigit()
    ]
    return len(numbers) == 2 and 0 < abs(numbers[0] - numbers[1]) < 50 and any(number % 10 for number in numbers)


def _need_a_wall(one: Note, other: Note) -> bool:
    """Uses that seldom share a room. A bedroom that is read too large would pass wrongly."""
    kinds = {one.label.kind, other.label.kind}
    if None in kinds or len(kinds) == 1 or _are_stacked(one, other):
        return False
    return bool(kinds & {RoomKind.BEDROOM, RoomKind.SANITARY}) and kinds.isdisjoint(
        {RoomKind.STORAGE, RoomKind.LAUNDRY}
    )


def _clash(one: Note, other: Note, are_chosen: bool) -> Wording | None:
    if one.label.kind and other.label.kind and abs(one.elevation - other.elevation) > _LOWEST_STOREY_MM:
        return say("doubt.heights")
    if _are_rivals(one, other):
        return say("doubt.no_wall")
    if not are_chosen and _need_a_wall(one, other):
        return say("doubt.open_plan")
    heads = {note.label.occupants for note in (one, other)}
    return say("doubt.heads") if None not in heads and len(heads) > 1 else None


def named(note: Note) -> Wording:
    text = cited(" ".join(note.text.split()), 50)
    return say("dxf.label", text=text, layer=cited(note.origin.layer), handle=note.origin.handle)


def unaccounted(rooms: Sequence[Region], notes: Sequence[Note], *, are_chosen: bool = False) -> Wording | None:
    """Says which labels cannot share their room, or have none."""
    for room in rooms:
        telling = sorted(room.notes, key=lambda note: not note.is_label)[:_MOST_TEXTS]
        for one, other in combinations(telling, 2):
            if clash := _clash(one, other, are_chosen):
                return say("doubt.two_labels", one=named(one), other=named(other), clash=clash)
    placed = {note for room in rooms for note in room.notes}
    styles = {(note.origin.layer, note.height) for note in placed}
    tree = shapely.STRtree([room.shape for room in rooms])
    extent = shapely.GeometryCollection([room.shape for room in rooms]).convex_hull.oriented_envelope

    def is_lost(note: Note) -> bool:
        at = point_of(note.at)
        if note.is_label:
            # A whole building's head count belongs to its title.
            return (note.label.occupants or 0) <= MOST_IN_A_ROOM or extent.contains(at)
        looks_like_one = (note.origin.layer, note.height) in styles and not pattern("text.storey").search(note.text)
        return bool(
            looks_like_one
            and re.search(r"[^\W\d_]{3}|^[0-9]{3}$", note.label.name)
            and extent.contains(at)
            and not len(tree.query(at, "dwithin", _CLEAR_OF_ROOMS_MM))
        )

    if lost := [note for note in notes if note not in placed and is_lost(note)]:
        more = say("doubt.more", count=len(lost) - 3) if len(lost) > 3 else ""
        return say("doubt.lost", labels=joined(map(named, lost[:3])), more=more)
    return None
