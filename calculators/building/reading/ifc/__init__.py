"""Reads the rooms of an IFC model."""

from collections.abc import Mapping
from typing import Any

from calculators.building.model.extra import require_ifcopenshell
from calculators.building.reading.ifc.child import contents_of
from calculators.building.reading.ifc.fillings import Fillings
from calculators.building.reading.ifc.rooms import Rooms
from calculators.building.reading.ifc.step import step_text
from specs.files import PlanOptions, Provenance, Trace
from specs.tool import Upload
from specs.vocabulary import Words

_UNITS_MM = {"mm": 1, "cm": 10, "m": 1000, "in": 25.4, "ft": 304.8}


def read_ifc(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Fields of `audit_plan` and their `source`: every room of the model, or else an error."""
    require_ifcopenshell()
    words, unit = Words("ifc", arguments.get("lang", "en")), (arguments.get("file_options") or PlanOptions()).unit
    contents = contents_of(step_text(upload.content), _UNITS_MM[unit] if unit else None)
    rooms = Rooms(contents.spaces, words.lang)
    if not unit:
        rooms.check_scale()
    skipped = [
        Trace(where=f"#{space.id} {space.guid} {space.long_name or space.name}", what=words(f"skip.{space.skip}"))
        for space in contents.spaces
        if space.skip
    ]
    fillings = Fillings(contents, rooms.placed(), words)
    source = Provenance(
        file=upload.name,
        format=contents.schema_name,
        read=tuple(rooms.traces()),
        skipped=tuple(skipped),
        notes=(*rooms.notes(), *fillings.notes),
    )
    return {"rooms": rooms.fields, **fillings.fields, "source": source}
