"""The single-line diagram: supplies, bus sections, and feeders above their table. What fails is marked in red."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from calculators.drafting.frame import frame_of, framed, title_block_of
from calculators.drafting.lettering import in_box
from calculators.drafting.model import A3, FAILED, NOTES, RULES, Block, Box, Drawing, Insert, Line, Shape, Sheet, Text
from calculators.substation import norms, symbols
from calculators.substation.equipment import busbar_name, ct_name, feeder_cells, numbered_feeders
from calculators.substation.symbols import BUSES, DEVICE_MM, DEVICES, TRANSFORMER_MM, WIRES
from specs import check_words
from specs.checks import Status, overall
from specs.substation import Feeder, SubstationDetail
from specs.units import Unit
from specs.vocabulary import Words, capitalized

_FRAME = frame_of(A3)
_TABLE = Box(_FRAME.left + 4, 64, _FRAME.right - 4, 146)
_ROW_HEIGHTS = (6, 18, 6, 6, 7, 12, 6, 7, 7, 7)
_HEADING_WIDTH = 44
_COLUMNS = 12
_WIDEST_COLUMN = 48
_TIE_GAP = 20
_BUS_Y = 176
_SUPPLY_Y = 280
_NOTE_LINES = 7


@dataclass(frozen=True)
class _Run:
    """The feeders of one section that share a sheet."""

    section: int
    feeders: Sequence[tuple[int, Feeder]]
    from_sheet: int | None
    to_sheet: int | None


def diagram(detail: SubstationDetail) -> Drawing:
    words = Words("substation", detail.request.lang)
    drafter = _Drafter(detail, words)
    sheets = [
        Sheet(words("draw.continued" if runs[0].from_sheet else "draw.diagram"), shapes=list(drafter.sheet(runs)))
        for runs in _paginate(detail)
    ]
    return framed(sheets, words("draw.substation", designation=detail.design.designation), detail.request.title, words)


def _paginate(detail: SubstationDetail) -> list[list[_Run]]:
    count = detail.design.transformer.count
    first = _COLUMNS // count
    sheets: list[list[_Run]] = [[]]
    for section in range(1, count + 1):
        feeders = [pair for pair in numbered_feeders(detail.design) if pair[1].bus_section == section]
        parts = [feeders[:first], *(feeders[at : at + _COLUMNS] for at in range(first, len(feeders), _COLUMNS))]
        numbers = [None, 1, *range(len(sheets) + 1, len(sheets) + len(parts)), None]
        runs = [_Run(section, part, numbers[at], numbers[at + 2]) for at, part in enumerate(parts)]
        sheets[0].append(runs[0])
        sheets += [[run] for run in runs[1:]]
    return sheets


class _Drafter:
    def __init__(self, detail: SubstationDetail, words: Words) -> None:
        self._detail, self._design, self._words = detail, detail.design, words
        self._failed = {check.id for check in detail.design.checks if check.status is Status.FAIL}

    def sheet(self, runs: Sequence[_Run]) -> Iterator[Shape]:
        gaps = _TIE_GAP * (len(runs) - 1)
        columns = [max(len(run.feeders), 2) for run in runs]
        width = min(_WIDEST_COLUMN, (_TABLE.width - _HEADING_WIDTH - gaps) / sum(columns))
        left = _TABLE.left + (_TABLE.width - _HEADING_WIDTH - gaps - width * sum(columns)) / 2
        yield from self._cells(left, _HEADING_WIDTH, self._words("draw.feeder_rows").split("|"), is_heading=True)
        left += _HEADING_WIDTH
        for run, count in zip(runs, columns, strict=True):
            yield from self._section(run, left, left + count * width)
            own_width = count * width / max(len(run.feeders), 1)
            for index, (number, feeder) in enumerate(run.feeders):
                yield from self._feeder(number, feeder, left + index * own_width, own_width)
            left += count * width + _TIE_GAP
            if run.section == 1 and len(runs) == 2:
                yield from self._tie(left - _TIE_GAP / 2)
        yield from self._notes()

    def _section(self, run: _Run, left: float, right: float) -> Iterator[Shape]:
        words, x = self._words, (left + right) / 2
        yield Line(BUSES, ((left, _BUS_Y), (right, _BUS_Y)))
        lines = [
            words("draw.section", n=run.section, load=self._design.load.sections_a[run.section - 1]),
            busbar_name(words, self._design.busbar),
            *([words("draw.from_sheet", n=run.from_sheet)] if run.from_sheet else []),
            *([words("draw.to_sheet", n=run.to_sheet)] if run.to_sheet else []),
        ]
        for row, text in enumerate(reversed(lines)):
            yield from in_box(
                NOTES, Box(left, _BUS_Y + 1 + 4.5 * row, x - 4, _BUS_Y + 5.5 + 4.5 * row), text, align="left"
            )
        if not run.from_sheet:
            yield from self._supply(run.section, x)

    def _device(
        self, block: Block, x: float, y: float, lines: Sequence[str], *checks: str, gap: float = 7
    ) -> Iterator[Shape]:
        layer = FAILED if self._failed.intersection(checks) else NOTES
        yield Insert(DEVICES, block, (x, y))
        for row, text in enumerate(lines):
            yield Text(layer, (x + gap, y - 5 - 4 * row), text)

    def _supply(self, n: int, x: float) -> Iterator[Shape]:
        words, design, unit = self._words, self._design, self._design.transformer
        hv_kv, amount = self._detail.request.hv_kv, self._words.amount
        yield Text(NOTES, (x, _SUPPLY_Y + 5), words("draw.supply", n=n, kv=hv_kv), align="center")
        yield Insert(DEVICES, symbols.ARROW, (x, _SUPPLY_Y + 3))
        yield Line(WIRES, ((x, _SUPPLY_Y), (x, y := _SUPPLY_Y - 6)))
        yield Line(WIRES, ((x, y + 3), (x - 14, y + 3)))
        yield Insert(DEVICES, symbols.JOINT, (x, y + 3))
        yield Insert(DEVICES, symbols.ARRESTER, (x - 14, y + 3))
        for row, text in enumerate((f"FV{n}", amount(norms.ARRESTER_KV[hv_kv], Unit.KV))):
            yield Text(NOTES, (x - 18, y - 2 - 4 * row), text, align="right")
        yield from self._device(symbols.SWITCH, x, y, [f"QW{n}"])
        y -= DEVICE_MM
        if design.hv_fuse_a:
            yield from self._device(
                symbols.FUSE, x, y, [f"FU{n}", amount(design.hv_fuse_a, Unit.AMPERE)], "hv_fuse", "hv_fuse_protects"
            )
        else:
            yield from self._device(symbols.BREAKER, x, y, [f"Q{n}", words("draw.relay")])
        yield Line(WIRES, ((x, y - DEVICE_MM), (x, y := y - DEVICE_MM - 4)))
        rating = [
            f"T{n}, {amount(unit.rated_kva, Unit.KVA)}",
            f"{hv_kv}/{amount(0.4, Unit.KV)}, {words(f'symbol.{unit.type}')}",
            f"{unit.vector_group}, uk {amount(unit.uk_pct, Unit.PERCENT)}",
        ]
        loading = ("transformer_load", "transformer_load_one_out", "supply_category")
        yield from self._device(symbols.TRANSFORMERS[unit.vector_group], x, y, rating, *loading, gap=13)
        yield Line(WIRES, ((x, y - TRANSFORMER_MM), (x, y := y - TRANSFORMER_MM - 6)))
        incomer = [f"QF{n}", f"{amount(design.incomer.rated_a, Unit.AMPERE)}, {amount(design.breaking_ka, Unit.KA)}"]
        yield from self._device(
            symbols.BREAKER, x, y, incomer, "incomer_rating", "breaking_capacity", "making_capacity"
        )
        ratio = ct_name(words, design)
        yield from self._device(
            symbols.CURRENT_TRANSFORMER, x, y := y - DEVICE_MM, [f"TA{n}", ratio], "current_transformer"
        )
        yield Line(WIRES, ((x, y - DEVICE_MM), (x, _BUS_Y)))
        yield Insert(DEVICES, symbols.JOINT, (x, _BUS_Y))
        yield Text(NOTES, (x + 3, _BUS_Y + 2), f"Ik3 = {amount(round(design.faults.ik3_max_ka, 1), Unit.KA)}")

    def _tie(self, x: float) -> Iterator[Shape]:
        tie, words, half = self._design.bus_tie, self._words, DEVICE_MM / 2
        assert tie
        yield Insert(DEVICES, symbols.BREAKER, (x - half, _BUS_Y), rotation=90)
        yield from (Line(WIRES, ((x + side * half, _BUS_Y), (x + side * _TIE_GAP / 2, _BUS_Y))) for side in (-1, 1))
        layer = FAILED if self._failed & {"bus_tie_rating", "transfer_automation"} else NOTES
        for row, text in enumerate(("QF3", words.amount(tie.rated_a, Unit.AMPERE))):
            yield Text(layer, (x, _BUS_Y - 8 - 4 * row), text, align="center")
        manner = words("draw.automatic" if tie.automatic_transfer else "draw.manual")
        yield from in_box(layer, Box(x - 11, _BUS_Y - 22, x + 11, _BUS_Y - 13), manner, 2)

    def _feeder(self, number: int, feeder: Feeder, left: float, width: float) -> Iterator[Shape]:
        x, top, fails = left + width / 2, _BUS_Y - 5, number in self._detail.failing_feeders
        yield Insert(DEVICES, symbols.JOINT, (x, _BUS_Y))
        yield Line(WIRES, ((x, _BUS_Y), (x, top)))
        yield Insert(DEVICES, symbols.BREAKER, (x, top))
        yield Text(FAILED if fails else NOTES, (x + 1.5, top - 8), f"{number}QF", 2)
        yield Line(WIRES, ((x, top - DEVICE_MM), (x, _TABLE.top + 3)))
        yield Insert(DEVICES, symbols.ARROW, (x, _TABLE.top + 3))
        words = self._words
        cells = [
            "-" if cell is None else cell if isinstance(cell, str) else words.number(cell)
            for cell in feeder_cells(words, number, feeder)
        ]
        yield from self._cells(left, width, cells, fails=fails)

    def _cells(
        self, left: float, width: float, texts: Sequence[str], *, is_heading: bool = False, fails: bool = False
    ) -> Iterator[Shape]:
        for text, (above, below) in zip(texts, pairwise([0, *accumulate(_ROW_HEIGHTS)]), strict=True):
            cell = Box(left, _TABLE.top - below, left + width, _TABLE.top - above)
            yield Line(RULES, cell.corners, closed=True)
            yield from in_box(FAILED if fails else NOTES, cell, text, 2.2, "left" if is_heading else "center")

    def _notes(self) -> Iterator[Shape]:
        words, checks = self._words, self._design.checks
        failures = list(check_words.failures(words, checks))
        if len(failures) > _NOTE_LINES - 3:
            failures[_NOTE_LINES - 4 :] = [words("failure.more")]
        status = overall(checks)
        notes = [
            (FAILED if status is Status.FAIL else NOTES, words(f"verdict.{status}")),
            *((FAILED, text) for text in failures),
        ]
        open_checks = check_words.undecided_sentence(words, checks)
        notes += [(NOTES, capitalized(text)) for text in (*open_checks, words("assume.not_covered"))]
        block, height = title_block_of(A3), 7.5
        for row, (layer, text) in enumerate(notes):
            box = Box(_TABLE.left, block.top - height * (row + 1), block.left - 4, block.top - height * row)
            yield from in_box(layer, box, text, 2.5 if row == 0 else 2, "left")
