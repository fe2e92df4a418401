"""The single-line diagram: supplies, bus sections, and feeders above their table. What fails is marked in red."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count, pairwise
from math import ceil

from calculators.drafting.frame import frame_of, framed, title_block_of
from calculators.drafting.lettering import in_box
from calculators.drafting.model import A3, FAILED, NOTES, RULES, Box, Drawing, Insert, Line, Shape, Sheet, Text
from calculators.substation.narration import UNCHECKED, cable_size, cores_of, unchecked
from calculators.substation.papers import names, symbols
from calculators.substation.papers.equipment import return_bars
from calculators.substation.papers.incoming import BUS_Y, Incoming
from calculators.substation.papers.symbols import BUSES, DEVICE_MM, DEVICES, RETURN_BARS, WIRES
from specs import check_words
from specs.checks import Status, overall
from specs.substation import Feeder, SubstationDetail
from specs.vocabulary import Words, capitalized

_FRAME = frame_of(A3)
_ROW_HEIGHTS = (5, 14, 4.5, 4.5, 4.5, 4.5, 4.5, 7.5, 7.5, 11, 4.5, 4.5, 4.5, 4.5)
_TABLE = Box(_FRAME.left + 4, 62, _FRAME.right - 4, 62 + sum(_ROW_HEIGHTS))
_HEADING_WIDTH = 36
_MOST_COLUMNS, _SUPPLY_COLUMNS = 13, 5
"""On a sheet, and the least that a section's supply needs above it."""
_WIDEST_COLUMN = 34
_TIE_GAP = 40
_BAR_Y, _BAR_GAP = BUS_Y - 19, 3
_NOTE_LINES = 7


@dataclass(frozen=True)
class _Run:
    """The ways of one section that share a sheet. None stands for its capacitor bank."""

    section: int
    ways: Sequence[tuple[int, Feeder] | None]
    from_sheet: int | None
    to_sheet: int | None

    @property
    def columns(self) -> int:
        return max(len(self.ways), 3 if self.from_sheet else _SUPPLY_COLUMNS)


def diagram(detail: SubstationDetail) -> Drawing:
    words = Words("substation", detail.request.lang)
    drafter = _Drafter(detail, words)
    sheets = [
        Sheet(words("draw.continued" if runs[0].from_sheet else "draw.diagram"), shapes=list(drafter.sheet(runs)))
        for runs in _paginate(detail)
    ]
    return framed(sheets, words("draw.substation", designation=detail.design.designation), detail.request.title, words)


def _paginate(detail: SubstationDetail) -> list[list[_Run]]:
    """The fewest sheets, with the ways spread evenly over them, so that none holds a mere leftover."""
    design, feeders = detail.design, names.numbered_feeders(detail.design)
    sections: list[list[tuple[int, Feeder] | None]] = [
        [*(pair for pair in feeders if pair[1].bus_section == number), *([None] if design.bank else [])]
        for number in range(1, design.transformer.count + 1)
    ]
    most = _MOST_COLUMNS + (1 if len(sections) == 1 else 0)
    for total in count(1):
        sheets: list[list[_Run]] = [[] for _ in range(total)]
        for number, ways in enumerate(sections, 1):
            parts = total if len(ways) > _SUPPLY_COLUMNS and len(ways) >= total else 1
            for at, (start, end) in enumerate(pairwise(ceil(len(ways) * part / parts) for part in range(parts + 1))):
                sheets[at].append(_Run(number, ways[start:end], at or None, at + 2 if at + 1 < parts else None))
        if all(sum(run.columns for run in runs) <= most for runs in sheets):
            return sheets
    raise AssertionError


class _Drafter:
    def __init__(self, detail: SubstationDetail, words: Words) -> None:
        self._detail, self._design, self._words = detail, detail.design, words
        self._incoming, self._bars = Incoming(detail, words), return_bars(detail)

    def sheet(self, runs: Sequence[_Run]) -> Iterator[Shape]:
        room = _TABLE.width - _HEADING_WIDTH - _TIE_GAP * (len(runs) - 1)
        width = min(_WIDEST_COLUMN, room / sum(run.columns for run in runs))
        left = _TABLE.left + (room - width * sum(run.columns for run in runs)) / 2
        yield from self._cells(left, _HEADING_WIDTH, self._words("draw.feeder_rows").split("|"), is_heading=True)
        left += _HEADING_WIDTH
        for run in runs:
            right = left + run.columns * width
            yield from self._section(run, left, right)
            own_width = (right - left) / max(len(run.ways), 1)
            for index, way in enumerate(run.ways):
                at = left + index * own_width
                yield from self._feeder(*way, at, own_width) if way else self._bank(run.section, at, own_width)
            if run is not runs[-1] and not run.from_sheet:
                yield from self._incoming.tie(right, right + _TIE_GAP)
                yield from (Line(RETURN_BARS, ((right, y), (right + _TIE_GAP, y))) for y in self._bar_levels)
            left = right + _TIE_GAP
        yield from self._notes()

    @property
    def _bar_levels(self) -> list[float]:
        return [_BAR_Y - _BAR_GAP * at for at in range(len(self._bars))]

    def _section(self, run: _Run, left: float, right: float) -> Iterator[Shape]:
        words, x = self._words, left + (right - left) * 0.53
        yield Line(BUSES, ((left, BUS_Y), (right, BUS_Y)))
        for name, y in zip(self._bars, self._bar_levels, strict=True):
            yield Line(RETURN_BARS, ((left, y), (right, y)))
            if run.section == 1 or run.from_sheet:
                yield Text(NOTES, (left - 1, y - 1), name, 2, "right")
        lines = [
            words("draw.section", n=run.section),
            names.busbar_name(words, self._design.busbar),
            *(self._power(run.section) if not run.from_sheet else [words("draw.from_sheet", n=run.from_sheet)]),
            *([words("draw.to_sheet", n=run.to_sheet)] if run.to_sheet else []),
        ]
        for row, text in enumerate(reversed(lines)):
            box = Box(left, BUS_Y + 1 + 4 * row, right if run.from_sheet else x - 4, BUS_Y + 5 + 4 * row)
            yield from in_box(NOTES, box, text, 2.2, "left")
        if not run.from_sheet:
            yield from self._incoming.supply(run.section, x)
            yield from self._earth(left + 3)

    def _earth(self, x: float) -> Iterator[Shape]:
        """N and PE are joined at the source only."""
        levels = self._bar_levels
        yield from (Insert(DEVICES, symbols.JOINT, (x, y)) for y in levels)
        if len(levels) > 1:
            yield Line(WIRES, ((x, levels[0]), (x, levels[-1])))
        yield Insert(DEVICES, symbols.EARTH, (x, levels[-1]))

    def _power(self, section: int) -> list[str]:
        words, amperes = self._words, self._design.load.sections_a[section - 1]
        if not self._detail.powers:
            return [words("draw.current", amperes=amperes)]
        power = self._detail.powers[section - 1]
        lines = [words("draw.apparent", kva=power.apparent_kva, amperes=amperes)]
        if power.active_kw and power.reactive_kvar is not None:
            cos_phi = round(power.active_kw / abs(complex(power.active_kw, power.reactive_kvar)), 2)
            lines.insert(0, words("draw.active", kw=power.active_kw, cos=cos_phi))
        if power.installed_kw:
            lines.insert(0, words("draw.installed", kw=power.installed_kw))
        if section == 1 and self._design.bus_tie:
            load = self._design.load
            lines.append(words("draw.one_out", amperes=load.total_a if load.one_out_a is None else load.one_out_a))
        if section == 1 and self._design.load.fire_a:
            lines.append(words("draw.in_fire", amperes=self._design.load.fire_a))
        return lines

    def _way(self, x: float, mark: str, *, fails: bool = False) -> Iterator[Shape]:
        yield Insert(DEVICES, symbols.JOINT, (x, BUS_Y))
        yield Line(WIRES, ((x, BUS_Y), (x, BUS_Y - 3)))
        yield Insert(DEVICES, symbols.BREAKER, (x, BUS_Y - 3))
        yield Text(FAILED if fails else NOTES, (x + 1.5, BUS_Y - 11), mark, 2)

    def _feeder(self, number: int, feeder: Feeder, left: float, width: float) -> Iterator[Shape]:
        x, fails = left + width / 2, number in self._detail.failing_feeders
        yield from self._way(x, f"{number}QF", fails=fails)
        if feeder.cable:
            yield Line(WIRES, ((x, BUS_Y - 3 - DEVICE_MM), (x, _TABLE.top + 3)))
            yield Insert(DEVICES, symbols.ARROW, (x, _TABLE.top + 3))
            # Beside its phases, a motor's four-core cable has only PE.
            returns = sum(cores_of(feeder.cable).values()) - len(feeder.phases)
            for at, y in enumerate(self._bar_levels[-max(1, returns) :], 1):
                yield Insert(DEVICES, symbols.JOINT, (x + 2 * at + 1, y))
                yield Line(WIRES, ((x + 2 * at + 1, y), (x + 2 * at + 1, _TABLE.top + 6), (x, _TABLE.top + 4)))
        cells = names.feeder_cells(self._words, self._detail.request, number, feeder)
        yield from self._cells(left, width, [names.as_text(self._words, cell) for cell in cells], fails=fails)

    def _bank(self, section: int, left: float, width: float) -> Iterator[Shape]:
        words, bank, x = self._words, self._design.bank, left + width / 2
        assert bank
        yield from self._way(x, f"QFC{section}")
        yield Line(WIRES, ((x, BUS_Y - 3 - DEVICE_MM), (x, _TABLE.top + 5)))
        yield Insert(DEVICES, symbols.CAPACITOR, (x, _TABLE.top + 5))
        breaker, cable = bank.breaker, bank.cable
        cells = [
            f"CB{section}",
            words("draw.bank", kvar=bank.kvar),
            *[None] * 4,
            words("phase.ABC"),
            f"{breaker.rated_a}, {names.release_name(words, breaker.rated_a, breaker.settings, is_short=True)}",
            words("semicolon").join(names.settings_parts(words, breaker.settings)),
            f"{names.cable_type(words, cable)} {cable_size(words, cable)}",
            cable.ampacity_a,
            *[None] * 3,
        ]
        yield from self._cells(left, width, [names.as_text(words, cell) for cell in cells])

    def _cells(
        self, left: float, width: float, texts: Sequence[str], *, is_heading: bool = False, fails: bool = False
    ) -> Iterator[Shape]:
        for text, (above, below) in zip(texts, pairwise([0, *accumulate(_ROW_HEIGHTS)]), strict=True):
            cell = Box(left, _TABLE.top - below, left + width, _TABLE.top - above)
            yield Line(RULES, cell.corners, closed=True)
            yield from in_box(FAILED if fails else NOTES, cell, text, 2, "left" if is_heading else "center")

    def _notes(self) -> Iterator[Shape]:
        words, checks, request = self._words, self._design.checks, self._detail.request
        failures = [*check_words.failures(words, checks), *unchecked(words, self._design)]
        others, status = [own for own in checks if own.id not in UNCHECKED], overall(checks)
        if len(failures) > (room := _NOTE_LINES - 3):
            failures[room - 1 :] = [words("failure.more" if status is Status.FAIL else "draw.more_unchecked")]
        notes = [
            (FAILED if status is Status.FAIL else NOTES, words(f"paper.{status}")),
            *((FAILED, text) for text in failures),
            *((NOTES, capitalized(text)) for text in check_words.undecided_sentence(words, others)),
            (
                NOTES,
                words("draw.note", earthing=request.earthing_system, air=request.air_temp_c, soil=request.soil_temp_c),
            ),
        ]
        block, height = title_block_of(A3), 7.5
        for row, (layer, text) in enumerate(notes):
            box = Box(_TABLE.left, block.top - height * (row + 1), block.left - 4, block.top - height * row)
            yield from in_box(layer, box, text, 2.5 if row == 0 else 2, "left")
