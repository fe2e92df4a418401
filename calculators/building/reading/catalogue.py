"""Reads a maker's catalogue from YAML, or from a workbook with a sheet for each of its lists."""

import base64
import io
import zipfile
from collections.abc import Mapping
from typing import Any

import yaml

from calculators.tables.formats import format_of, unpacked
from calculators.tables.grid import Cell, Grid
from calculators.tables.text import decoded
from calculators.tables.xlsx import xlsx_grids
from calculators.tables.yaml_text import parse_yaml
from specs.catalogue import Catalogue
from specs.errors import InvalidInput, TooLarge
from specs.tool import Upload
from specs.wording import cited, say

_SINGLE_VALUES = "general"
_LARGEST_LOGO = 4000
_MOST_BYTES = 1_000_000


def read_catalogue(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    if len(upload.content) > _MOST_BYTES:
        raise TooLarge(say("file.too_large", megabytes=_MOST_BYTES // 10**6), "catalogue")
    document = _of_workbook(upload.content) if format_of(upload.content) == "xlsx" else _of_text(upload.content)
    if not isinstance(document, dict) or "blocks" not in document:
        raise InvalidInput(say("building.no_catalogue", name=cited("blocks")), "catalogue")
    return {"catalogue": _spelled_out(document)}


def _spelled_out(document: dict[str, Any]) -> dict[str, Any]:
    """YAML may give the prices as a mapping, and the terms as plain lines."""
    prices, terms = document.get("prices"), document.get("terms")
    if isinstance(prices, dict):
        document["prices"] = [{"item": item, "price": price} for item, price in prices.items()]
    if isinstance(document.get("prices"), list):  # An item of the template that was left empty has no price.
        document["prices"] = [
            each for each in document["prices"] if not isinstance(each, dict) or each.get("price") is not None
        ]
    if isinstance(terms, list):
        document["terms"] = [{"text": each} if isinstance(each, str) else each for each in terms]
    return document


def logo_of(catalogue: Catalogue) -> bytes | None:
    from PIL import Image

    if not catalogue.logo:
        return None
    try:
        content = base64.b64decode(catalogue.logo.rpartition(",")[2])
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as picture:
            if max(picture.size) <= _LARGEST_LOGO:
                picture.load()
                return content
    except (OSError, ValueError, Image.DecompressionBombError):
        pass
    raise InvalidInput(say("building.logo", most=_LARGEST_LOGO), "catalogue.logo")


def _of_text(content: bytes) -> Any:
    text = decoded(content)
    try:
        return parse_yaml(text) if "blocks" in text else None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InvalidInput(say("building.catalogue_yaml", line=mark.line + 1 if mark else 1), "catalogue") from None


def _of_workbook(content: bytes) -> dict[str, Any]:
    """A picture anywhere in it is the logo."""
    grids = {grid.name.strip().casefold(): grid for grid in xlsx_grids(content) if any(row.filled for row in grid.rows)}
    if "blocks" not in grids:
        return {}
    lists = {name: _records(grid) for name, grid in grids.items()}
    if len(lists.get(_SINGLE_VALUES, ())) > 1:
        raise InvalidInput(say("building.catalogue_rows", sheet=cited(_SINGLE_VALUES)), "catalogue")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        pictures = [name for name in archive.namelist() if name.startswith("xl/media/") and name[-1] != "/"]
    logo = {"logo": base64.b64encode(unpacked(content, min(pictures))).decode()} if pictures else {}
    return logo | {name: value for record in lists.pop(_SINGLE_VALUES, []) for name, value in record.items()} | lists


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
