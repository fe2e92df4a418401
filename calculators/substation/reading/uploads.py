"""Tells a returned order sheet from a load list."""

from collections.abc import Mapping
from typing import Any

from calculators.substation.reading.columns import LOAD_LIST
from calculators.substation.reading.load_list import read_load_list
from calculators.substation.reading.returned_sheet import is_order_sheet, read_returned_sheet
from calculators.tables.reader import opened
from specs.tool import Upload


def read_upload(upload: Upload, arguments: Mapping[str, Any]) -> dict[str, Any]:
    book = opened(upload, LOAD_LIST)
    if is_order_sheet(book.grids):
        return read_returned_sheet(book, arguments.get("lang", "en"))
    return read_load_list(book, arguments)
