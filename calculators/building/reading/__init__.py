"""Reads a plan from a drawing, a model or a room schedule. Each reader is imported when its format comes."""

from collections.abc import Mapping
from typing import Any

from calculators.tables.formats import format_of
from specs.plan import RoomKind
from specs.tool import Upload
from specs.vocabulary import Words
from specs.wording import shortened


def read_plan(upload: Upload, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
    """In a dormitory, people in a room of no known use live there."""
    fields = _read(upload, arguments)
    is_unknown = (RoomKind.OTHER, RoomKind.UNKNOWN)
    lived_in = [room for room in fields["rooms"] if room.get("occupants") and room["kind"] in is_unknown]
    if not lived_in or arguments.get("type") not in (None, "dormitory"):
        return fields
    for room in lived_in:
        room["kind"] = RoomKind.BEDROOM.value
    names = shortened(", ".join(dict.fromkeys(room["name"] for room in lived_in)), 200)
    note, source = Words("tables", arguments.get("lang", "en"))("note.lived_in", names=names), fields["source"]
    return {**fields, "source": source.model_copy(update={"notes": (*source.notes, note)})}


def _read(upload: Upload, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
    match format_of(upload.content):
        case "dxf":
            from calculators.building.reading.dxf import read_dxf

            return read_dxf(upload, arguments)
        case "ifc":
            from calculators.building.reading.ifc import read_ifc

            return read_ifc(upload, arguments)
        case _:
            from calculators.building.reading.schedule import read_schedule

            return read_schedule(upload, arguments)
