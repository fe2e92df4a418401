"""Reads CSV, TSV and text that is lined up with spaces."""

import csv
import io
import re
from collections import Counter

from calculators.tables.aligned import Phrase, aligned
from calculators.tables.grid import Grid, Row, check_size, text_cell
from calculators.tables.text import USUAL, decoded
from specs.errors import InvalidInput
from specs.wording import say

_DECLARED = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_PHRASE = re.compile(r"[^ ]+(?: [^ ]+)*")
_LONE_NUMBER = re.compile(r"\s*\d+(?:,\d+)?\s*")
_SAMPLE = 50_000


def text_grids(content: bytes) -> list[Grid]:
    text = decoded(content, (*USUAL, "koi8-r")).rstrip()
    declared = _DECLARED.match(text)
    text = "\n" + text[declared.end() :] if declared else text
    check_size(rows=text.count("\n"))
    separator = declared[1] if declared and declared[1] != '"' else _separator(text[:_SAMPLE])
    if separator == " ":
        check_size(cells=len(text) // 20)
        lines = [[Phrase(*found.span(), found[0]) for found in _PHRASE.finditer(line)] for line in text.split("\n")]
        cells = aligned(lines)
    else:
        check_size(cells=text.count(separator))
        records = _records(text, separator)
        check_size(columns=max(map(len, records), default=0))
        for number, record in enumerate(records, 1):
            if any(
                field.count(separator) > 1 and re.search(rf"\n.*{re.escape(separator)}\d", field) for field in record
            ):
                raise InvalidInput(say("table.open_quote", number=number), "file")
        cells = [list(map(text_cell, record)) for record in (_rejoined(records) if separator == "," else records)]
    return [Grid("text", separator, [Row(number, own) for number, own in enumerate(cells, 1)])]


def _records(text: str, separator: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=False, strict=True))
    except csv.Error:
        # A stray quote then spoils no line but its own.
        return [
            line.split(separator)
            if line.count('"') % 2 or len(line) > _SAMPLE
            else next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            for line in text.split("\n")
        ]


def _separator(text: str) -> str:
    """Commas also stand in numbers and headers, so they must split far more rows evenly than any other sign."""

    def evenness(separator: str) -> float:
        widths = Counter(len(record) for record in _records(text, separator) if len(record) > 1)
        return max(widths.values(), default=0) / 2.1 if separator == "," else widths.total()

    lines = [line for line in text.split("\n") if line.strip()]
    best = max("\t;|,", key=evenness)
    if best == "," and all(map(_LONE_NUMBER.fullmatch, lines[1:])) and not re.search(r",\S", "".join(lines[:1])):
        return "\t"
    spaced = sum(bool(re.search(r"[^\s,;|] {2,}[^\s,;|]", line)) for line in lines)
    is_spaced = spaced > evenness(best) * 2.1 or (spaced and not re.search(r"[^\d\s],\S|[\t;|]", text))
    return " " if is_spaced else best


def _rejoined(records: list[list[str]]) -> list[list[str]]:
    """Mends "Name,Current, A", typed with no quotes, where that gives the row the usual width."""
    usual = Counter(map(len, filter(None, records))).most_common(1)
    mended = []
    for record in records:
        joined: list[str] = []
        for field in record:
            if joined and field.startswith(" ") and not field.strip()[:1].isdigit():
                joined[-1] += "," + field
            else:
                joined.append(field)
        mended.append(joined if usual and len(joined) == usual[0][0] else record)
    return mended
