"""Reads a maker's catalogue from YAML, or from a workbook with a sheet for each of its lists."""

from collections.abc import Mapping
from typing import Any

import yaml

from calculators.tables.formats import format_of
from calculators.tables.grid import Cell, Grid
from calculators.tables.text import decoded
from calculators.tables.xlsx import xlsx_grids
from calculators.tables.yaml_text import parse_yaml
from specs.errors import InvalidInput, TooLarge
from specs.tool import Upload
from specs.wording import cited, say

_SINGLE_VALUES = "general"
_MOST_BYTES = 1_000_000


def read_catalogue(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    if len(upload.content) > _MOST_BYTES:
        raise TooLarge(say("file.too_large", megabytes=_MOST_BYTES // 10**6), "catalogue")
    document = _of_workbook(upload.content) if format_of(upload.content) == "xlsx" else _of_text(upload.content)
    if not isinstance(document, dict) or "blocks" not in document:
        raise InvalidInput(say("building.no_catalogue"), "catalogue")
    return {"catalogue": document}


def _of_text(content: bytes) -> Any:
    text = decoded(content)
    try:
        return parse_yaml(text) if "blocks" in text else None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InvalidInput(say("building.catalogue_yaml", line=mark.line + 1 if mark else 1), "catalogue") from None


def _of_workbook(content: bytes) -> dict[str, Any]:
    grids = {grid.name.strip().casefold(): grid for grid in xlsx_grids(content) if any(row.filled for row in grid.rows)}
    if "blocks" not in grids:
        return {}
    lists = {name: _records(grid) for name, grid in grids.items()}
    return {name: value for record in lists.pop(_SINGLE_VALUES, []) for name, value in record.items()} | lists


def _records(grid: Grid) -> list[dict[str, Any]]:
    """The first row names the fields."""
    header, *rows = (row for row in grid.rows if row.filled)
    names = {at: cell.text.casefold() for at, cell in header.filled.items()}
    for row in (header, *rows):
        is_unread = any(cell.fault or at not in names for at, cell in row.filled.items())
        if is_unread or len(set(names.values())) < len(names):
            raise InvalidInput(say("building.catalogue_cell", sheet=cited(grid.name), row=row.number), "catalogue")
    return [{names[at]: _value(cell) for at, cell in row.filled.items()} for row in rows]


def _value(cell: Cell) -> float | str:
    return cell.text if cell.number is None else cell.number
