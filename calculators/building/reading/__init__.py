"""Reads a plan from a drawing, a model or a room schedule. Each reader is imported when its format comes."""

from collections.abc import Mapping
from typing import Any

from calculators.tables.formats import format_of
from specs.tool import Upload


def read_plan(upload: Upload, arguments: Mapping[str, Any]) -> Mapping[str, Any]:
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
