"""The schedules of rooms, blocks, doors and windows."""

from collections import Counter

from shapely import Polygon

from calculators.building.sheets.grid import bounds
from calculators.tables.workbook import Cell, Table
from specs.building import BuildingDetail
from specs.plan import OUTSIDE, RoomKind
from specs.vocabulary import Words, entries

_NAMES = {RoomKind.SANITARY: "bathroom"}


def schedules(detail: BuildingDetail) -> list[Table]:
    plan, module, words = detail.plan, detail.request.module, Words("building", detail.request.lang)
    outlines = [(room, bounds(room.polygon_mm or ())) for room in plan.rooms]
    # A free name such as "Games room" would read back as a bedroom.
    table_words = Words("tables", words.lang)
    kinds = {
        kind: words(f"name.{key}")
        for kind in RoomKind
        if f"name.{(key := _NAMES.get(kind, kind))}" in entries("building")
    }
    kinds = dict.fromkeys(RoomKind, table_words("schedule.other")) | kinds
    rooms: list[list[Cell]] = [
        [
            room.key,
            room.name,
            room.storey,
            round(Polygon(room.polygon_mm).area / 1e6, 2),
            room.occupants or None,
            kinds[room.kind],
        ]
        for room in plan.rooms
    ]
    rooms.append([None, words("draw.total"), None, detail.building.total_area_m2, detail.building.people, None])
    blocks: list[list[Cell]] = []
    for number, block in enumerate(plan.modules or (), 1):
        box = bounds(block.polygon_mm)
        inside = ", ".join(room.key for room, own in outlines if room.storey == block.storey and own.overlaps(box))
        blocks.append([number, block.storey, module.length_mm, module.width_mm, module.height_mm, inside])
    doors = Counter(
        (words("list.outer" if OUTSIDE in door.between else "list.inner"), door.width_mm) for door in plan.doors or ()
    )
    windows = Counter((window.width_mm, window.height_mm) for window in plan.windows or ())
    rows: dict[str, list[list[Cell]]] = {
        "rooms": rooms,
        "blocks": blocks,
        "doors": [[*key, count] for key, count in sorted(doors.items())],
        "windows": [[*key, count] for key, count in sorted(windows.items())],
    }
    headers = {name: words(f"list.{name}_columns").split("|") for name in rows}
    headers["rooms"].append(table_words("schedule.kind"))
    return [Table(words(f"list.{name}"), headers[name], own) for name, own in rows.items()]
