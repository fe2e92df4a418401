"""Names numbered rooms from the room schedule that is drawn on the same sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import shapely

from calculators.building.reading.dxf.sketch import Note, Sketch, line_of, point_of
from calculators.building.reading.labels import BUNK, BUNK_SLEEPS, Label, read_label
from calculators.tables.terms import term_in

# In heights of the text.
_WIDEST_COLUMN = 60
_HEADER_REACH = 2
_MOST_COLUMNS = 10
_MOST_TABLES = 50

_Span = tuple[float, float]


def with_legend(labels: Sequence[Label], sketch: Sketch) -> list[Label]:
    """A number that stands twice, on the plan or in the tables, names no room."""
    rows = list(_Tables(sketch).rows()) if any(label.number for label in labels) else []
    uses = Counter(row.number for row in rows), Counter(label.number for label in labels)
    known = {row.number: row for row in rows if uses[0][row.number] == uses[1][row.number] == 1}
    return [_joined(label, known[label.number]) if label.number in known else label for label in labels]


def _joined(own: Label, row: Label) -> Label:
    heads = [label.occupants for label in (own, row) if label.occupants is not None]
    named = own if own.kind or not row.name else replace(own, name=f"{row.name} {own.number}", kind=row.kind)
    return replace(
        named,
        occupants=max(heads, default=None),
        area_m2=own.area_m2 or row.area_m2,
        has_bunks=own.has_bunks or row.has_bunks,
    )


class _Tables:
    """Cells lie between upright rules. A table starts at a column of numbers with a column of names to its right."""

    def __init__(self, sketch: Sketch) -> None:
        self._notes = sketch.notes
        self._heads = [note for note in self._notes if _is_index(note)][:_MOST_TABLES]
        self._texts = shapely.STRtree([point_of(note.middle) for note in self._notes if self._heads])
        pieces = (piece for stroke in sketch.strokes if self._heads for piece in pairwise(stroke.points))
        self._rules = shapely.STRtree(
            [line_of(start, end) for start, end in pieces if abs((end - start).real) < 1e-6 * abs(end - start)]
        )

    def rows(self) -> Iterator[Label]:
        for head in self._heads:
            columns = self._columns(head)
            if "name" not in columns or columns.keys().isdisjoint(("area", "residents")):
                continue  # A list of equipment has numbers and names too.
            (left, right), _ = columns["index"]
            below = self._within((left, right), -1e12, head.middle.imag - head.height)
            for note in below:
                if self._span(note.middle, note.height) != (left, right):
                    break
                low, high = note.middle.imag - note.height, note.middle.imag + note.height
                cells = {role: _text(self._within(span, low, high)) for role, (span, _) in columns.items()}
                if not cells["name"].isdigit():  # A row may only number the columns.
                    yield _row(cells, columns.get("residents", (None, ""))[1])

    def _columns(self, head: Note) -> dict[str, tuple[_Span, str]]:
        """By role, with their titles."""
        columns: dict[str, tuple[_Span, str]] = {}
        at, reach = head.middle, _HEADER_REACH * head.height
        for _ in range(_MOST_COLUMNS):
            if not (span := self._span(at, head.height)):
                break
            title = _text(self._within(span, at.imag - reach, at.imag + reach), titles_only=True)
            role = "name" if (term := term_in("room", title)) == "tag" else term
            if role == "index" and columns:
                break
            columns.setdefault(role if columns else "index", (span, title))
            at = complex(span[1] + head.height / 10, at.imag)
        return columns

    def _span(self, at: complex, height: float) -> _Span | None:
        reach = _WIDEST_COLUMN * height
        xs = [
            rule.bounds[0] for rule in self._rules.geometries.take(self._rules.query(line_of(at - reach, at + reach)))
        ]
        left, right = [x for x in xs if x <= at.real], [x for x in xs if x > at.real]
        return (round(max(left), 6), round(min(right), 6)) if left and right else None

    def _within(self, span: _Span, low: float, high: float) -> list[Note]:
        """From top to bottom."""
        found = [self._notes[at] for at in self._texts.query(shapely.box(span[0], low, span[1], high))]
        return sorted(found, key=lambda note: (-note.middle.imag, note.middle.real))


def _is_index(note: Note) -> bool:
    return not any(map(str.isdigit, note.text)) and term_in("room", note.text) == "index"


def _text(notes: Sequence[Note], *, titles_only: bool = False) -> str:
    return " ".join(" ".join(note.text for note in notes if not (titles_only and note.text[:1].isdigit())).split())


def _row(cells: dict[str, str], residents_title: str) -> Label:
    label, heads = read_label([cells["name"]]), cells.get("residents", "")
    if heads.isascii() and heads.isdigit() and len(heads) < 4:
        has_bunks = bool(BUNK.search(residents_title))
        people = max(int(heads) * (BUNK_SLEEPS if has_bunks else 1), label.occupants or 0)
        label = replace(label, occupants=people, has_bunks=has_bunks or label.has_bunks)
    area_m2 = read_label([f"S={cells['area']}"]).area_m2 if "area" in cells else None
    return replace(label, number=cells["index"], area_m2=area_m2)
