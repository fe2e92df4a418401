"""Writes tables as an xlsx workbook in which a text is always text, never a formula or a link."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeAlias

from specs.tool import Artifact


@dataclass(frozen=True)
class Formula:
    """Code's own, never a user's text. `value` is what a viewer shows that does not calculate."""

    text: str
    value: float | str

    def __str__(self) -> str:
        return f"{self.value:,.2f}" if isinstance(self.value, float) else str(self.value)


Cell: TypeAlias = str | float | Formula | None

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FIXED_DATE = datetime(2000, 1, 1)
_WIDEST_COLUMN = 70


@dataclass(frozen=True)
class Table:
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def workbook(name: str, tables: Callable[[Any], Sequence[Table]]) -> Artifact:
    """The artifact that holds a detail's tables, a worksheet each."""
    return Artifact(name, _XLSX, lambda detail: to_xlsx(tables(detail)))


def to_xlsx(tables: Sequence[Table]) -> bytes:
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": _FIXED_DATE})
        plain = {"border": 1, "valign": "top", "text_wrap": True}
        heading, number = book.add_format(plain | {"bold": True, "bg_color": "#E8E8E8"}), book.add_format(plain)
        # With the quote prefix, text that starts with "=" stays text even after the cell is edited.
        text = book.add_format(plain | {"quote_prefix": True})
        sums = book.add_format(plain | {"num_format": "#,##0.00", "align": "right"})
        for table in tables:
            sheet = book.add_worksheet(table.name)
            for column, cells in enumerate(zip(table.header, *table.rows, strict=True)):
                longest = max(len(str(cell or "")) for cell in cells)
                sheet.set_column(column, column, min(longest + 3, _WIDEST_COLUMN))
                for row, cell in enumerate(cells):
                    if cell is None:
                        sheet.write_blank(row, column, None, number)
                    elif isinstance(cell, Formula):
                        sheet.write_formula(row, column, f"={cell.text}", sums, cell.value)
                    elif isinstance(cell, str):
                        sheet.write_string(row, column, _not_markup(cell), text if row else heading)
                    else:
                        sheet.write_number(row, column, cell, number)
            sheet.freeze_panes(1, 0)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
    return output.getvalue()


def _not_markup(text: str) -> str:
    """XlsxWriter takes a string of the form `<r>…</r>` for its own rich text, and writes it unescaped."""
    return text + " " if text.startswith("<r>") and text.endswith("</r>") else text
