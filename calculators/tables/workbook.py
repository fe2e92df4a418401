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


@dataclass(frozen=True)
class ToFill:
    """An empty cell that is marked for the reader to fill in, from a list of choices if there are any."""

    choices: Sequence[str] = ()

    def __str__(self) -> str:
        return ""


Cell: TypeAlias = str | float | Formula | ToFill | None

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FIXED_DATE = datetime(2000, 1, 1)
_WIDEST_COLUMN, _WRAPPED_TITLE = 70, 14


@dataclass(frozen=True)
class Table:
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    is_hidden: bool = False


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
        to_fill = book.add_format(plain | {"bg_color": "#FFF2CC"})
        for table in tables:
            sheet = book.add_worksheet(table.name)
            for column, cells in enumerate(zip(table.header, *table.rows, strict=True)):
                # A title wraps between its words.
                longest = max(
                    len(str(cell or "")) for cell in (*cells[0].split(), cells[0][:_WRAPPED_TITLE], *cells[1:])
                )
                sheet.set_column(column, column, min(longest + 3, _WIDEST_COLUMN))
                for row, cell in enumerate(cells):
                    if cell is None or cell == "":
                        sheet.write_blank(row, column, None, number)
                    elif isinstance(cell, ToFill):
                        sheet.write_blank(row, column, None, to_fill)
                        if cell.choices:
                            rule = {"validate": "list", "source": list(cell.choices), "show_error": False}
                            sheet.data_validation(row, column, row, column, rule)
                    elif isinstance(cell, Formula):
                        sheet.write_formula(row, column, f"={cell.text}", sums, cell.value)
                    elif isinstance(cell, str):
                        sheet.write_string(row, column, _not_markup(cell), text if row else heading)
                    else:
                        sheet.write_number(row, column, cell, number)
            if table.is_hidden:
                sheet.hide()
            sheet.freeze_panes(1, 0)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
    return output.getvalue()


def _not_markup(text: str) -> str:
    """XlsxWriter takes a string of the form `<r>…</r>` for its own rich text, and writes it unescaped."""
    return text + " " if text.startswith("<r>") and text.endswith("</r>") else text
