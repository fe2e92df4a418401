"""Puts all that a table leaves open into one question, with the table as it was seen."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from calculators.tables.grid import Row
from calculators.tables.headers import Column, Meaning
from calculators.tables.sheet import OpenTable, Question
from specs.contract import Lang
from specs.errors import InvalidInput, NeedsInput
from specs.seen import Seen, SeenColumn, SeenRow
from specs.vocabulary import Words, capitalized
from specs.wording import Wording, in_each_language, joined, say, shortened

_MOST_QUESTIONS, _MOST_COLUMNS, _FIRST_ROWS, _MOST_LEFT_OUT = 12, 40, 12, 6
_FOR_EACH_ROW = ("file", "file_options.skip_rows", "file_options.columns")
"""One answer to any other field settles every row."""
_MAPPING = "`file_options.header_row`, `columns`, `skip_rows` and `keep_rows` correct this."


@contextmanager
def asked_at_once(sheet: OpenTable, meanings: Mapping[str, Meaning]) -> Iterator[None]:
    """Raises at the end of the block, if anything in it was refused or asked about."""
    with sheet.asking():
        yield
    if not sheet.open:
        return
    distinct: dict[str | None, InvalidInput] = {}
    for error, _ in sheet.open:
        distinct.setdefault(error.message if error.field in _FOR_EACH_ROW else error.field, error)
    errors = list(distinct.values())
    shown: list[InvalidInput] = errors[:_MOST_QUESTIONS]
    if more := len(errors) - len(shown):
        shown.append(InvalidInput(say("table.more_questions", count=more)))
    columns = [(column, _holds(column, meanings)) for column in sheet.table.columns[:_MOST_COLUMNS]]
    listed = "; ".join(f"{own.at + 1} {shortened(own.title, 30)!r} = {holds or 'unknown'}" for own, holds in columns)
    view = f"Seen: header_row {sheet.table.header[0].number}; columns {listed}.{_left_out(sheet, 'en')}"
    texts = [in_each_language(error.text) for error in shown]
    questions = [error for error in errors if isinstance(error, NeedsInput)]
    refusal = (NeedsInput if questions else InvalidInput)(
        " ".join([*(error.message for error in shown), view, _MAPPING]),
        (questions or errors)[0].field,
        text=joined([*texts, _view(sheet, columns)], "line"),
    )
    refusal.seen = Seen(
        header_row=sheet.table.header[0].number,
        columns=tuple(
            SeenColumn(column=own.at + 1, title=own.title, holds=holds, label=_label(holds, sheet.words))
            for own, holds in columns
        ),
        rows=tuple(_rows(sheet, [column for column, _ in columns], sheet.open[:_MOST_QUESTIONS])),
        options=tuple(
            dict.fromkeys(str(error.field).rpartition(".")[2] for error in questions if error.field != "file")
        ),
    )
    raise refusal


def _holds(column: Column, meanings: Mapping[str, Meaning]) -> str:
    """The nearest word of `file_options.columns`, or "other" for a title that is understood and has none."""
    own = column.meaning
    fitting = [word for word, one in meanings.items() if one.role == own.role and one.unit in ("", own.unit)]
    fitting = [word for word in fitting if own.role != "other" or meanings[word].tags <= own.tags]
    return column.stated or max(
        fitting, key=lambda word: bool(meanings[word].unit), default="other" if own.role else ""
    )


def _label(holds: str, words: Words) -> str:
    return words(f"holds.{holds or 'unknown'}")


def _left_out(sheet: OpenTable, lang: Lang) -> str:
    """Reasons are in the call's language."""
    words, rows = Words("tables", lang), list(sheet.left_out.items())
    items = [words("seen.row", n=number, why=why) for number, why in rows[:_MOST_LEFT_OUT]]
    if len(rows) > _MOST_LEFT_OUT:
        items.append("…")
    return " " + words("seen.left_out", items=words("semicolon").join(items)) if items else ""


def _view(sheet: OpenTable, columns: Sequence[tuple[Column, str]]) -> Wording:
    def write(lang: Lang) -> str:
        words, header = Words("tables", lang), sheet.table.header[0].number
        items = words("semicolon").join(
            words("seen.column", n=own.at + 1, title=shortened(own.title, 30), holds=_label(holds, words))
            for own, holds in columns
        )
        opening = words("seen.header", n=header, items=items) if header else words("seen.no_header", items=items)
        return capitalized(f"{opening}{_left_out(sheet, lang)} {words('seen.correct')}")

    return in_each_language(write)


def _rows(sheet: OpenTable, columns: Sequence[Column], questions: Sequence[Question]) -> Iterator[SeenRow]:
    asked = {row.number for _, row in questions if row}
    rows: list[Row] = [row for at, row in enumerate(sheet.table.rows) if at < _FIRST_ROWS or row.number in asked]
    for row in rows:
        yield SeenRow(
            row=row.number,
            cells=tuple(shortened(row[column.at].text, 60) for column in columns),
            left_out=sheet.left_out.get(row.number, ""),
            is_in_question=row.number in asked,
        )
