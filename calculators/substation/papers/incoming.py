"""The part of the diagram above the busbars: each supply from the grid down, and the bus tie."""

from collections.abc import Iterator, Sequence

from calculators.drafting.lettering import in_box
from calculators.drafting.model import FAILED, NOTES, Block, Box, Insert, Layer, Line, Shape, Text
from calculators.substation import norms
from calculators.substation.narration import LOADINGS
from calculators.substation.papers import names, symbols
from calculators.substation.papers.equipment import is_through
from calculators.substation.papers.symbols import DEVICE_MM, DEVICES, TRANSFORMER_MM, WIRES
from specs.checks import Status
from specs.substation import SubstationDetail
from specs.units import Unit
from specs.vocabulary import Words

BUS_Y = 179
_TOP_Y = 282
_LABEL_MM, _LINE_MM = 2.2, 3.4
_BRANCH_MM = 13
_LINE_CELL_MM, _LINE_END_MM = 15, 36
_OF_THE_TRANSFORMER = (*LOADINGS, "neutral_current", "supply_category")
_OF_THE_INCOMER = ("incomer_rating", "incomer_setting", "breaking_capacity", "making_capacity")


class Incoming:
    def __init__(self, detail: SubstationDetail, words: Words) -> None:
        self._design, self._hv_kv, self._words = detail.design, detail.request.hv_kv, words
        order = detail.request.order
        self._is_through, self._is_overhead = is_through(detail), bool(order and order.hv_entry == "overhead")
        # A check with a subject is a feeder's.
        self._failed = {check.id for check in detail.design.checks if check.status is Status.FAIL and not check.subject}

    def _ink(self, *checks: str) -> Layer:
        return FAILED if self._failed.intersection(checks) else NOTES

    def _device(
        self, block: Block, x: float, y: float, lines: Sequence[str], *checks: str, gap: float = 4
    ) -> Iterator[Shape]:
        yield Insert(DEVICES, block, (x, y))
        for row, text in enumerate(lines):
            yield Text(self._ink(*checks), (x + gap, y - 4 - _LINE_MM * row), text, _LABEL_MM)

    def _branch(self, block: Block, x: float, y: float, lines: Sequence[str]) -> Iterator[Shape]:
        """To earth, on the left."""
        yield Insert(DEVICES, symbols.JOINT, (x, y))
        yield Line(WIRES, ((x, y), (x - _BRANCH_MM, y)))
        yield Insert(DEVICES, block, (x - _BRANCH_MM, y))
        for row, text in enumerate(lines):
            yield Text(NOTES, (x - _BRANCH_MM - 4, y - 5 - _LINE_MM * row), text, _LABEL_MM, "right")

    def _entry(self, n: int, x: float) -> Iterator[Shape]:
        """A cable ends in a termination. A line that goes on passes two switches, with the transformer between."""
        words, y = self._words, _TOP_Y + 3
        name = words("draw.supply_overhead" if self._is_overhead else "draw.supply", n=n, kv=self._hv_kv)
        if not self._is_through:
            yield Text(NOTES, (x, y + 1.5), name, align="center")
            yield Line(WIRES, ((x, y), (x, _TOP_Y))) if self._is_overhead else Insert(DEVICES, symbols.ARROW, (x, y))
            return
        yield Line(WIRES, ((x, y), (x, _TOP_Y)))
        yield Insert(DEVICES, symbols.JOINT, (x, y))
        for side, mark, text in zip((-1, 1), names.line_switches(n), (name, words("draw.onward")), strict=True):
            near, far, end = (x + side * mm for mm in (_LINE_CELL_MM, _LINE_CELL_MM + DEVICE_MM, _LINE_END_MM))
            yield from (Line(WIRES, ((one, y), (other, y))) for one, other in ((x, near), (far, end)))
            yield Insert(DEVICES, symbols.SWITCH, (min(near, far), y), rotation=90)
            yield Text(NOTES, ((near + far) / 2, y + 2.5), mark, _LABEL_MM, "center")
            yield Text(NOTES, (far + 3 * side, y + 2.5), text, _LABEL_MM, "left" if side > 0 else "right")
            if not self._is_overhead:
                yield Insert(DEVICES, symbols.ARROW, (end + 3 * side, y), rotation=-90 * side)

    def supply(self, n: int, x: float) -> Iterator[Shape]:
        words, design, unit, amount = self._words, self._design, self._design.transformer, self._words.amount
        yield from self._entry(n, x)
        yield Line(WIRES, ((x, _TOP_Y), (x, y := _TOP_Y - 5)))
        arrester = [f"FV{n}", amount(norms.ARRESTER_KV[self._hv_kv], Unit.KV)]
        yield from self._branch(symbols.ARRESTER, x, y + 3, arrester)
        yield from self._device(symbols.SWITCH, x, y, [f"QW{n}"])
        yield Line(WIRES, ((x, y - DEVICE_MM), (x, y := y - DEVICE_MM - 2)))
        yield from self._branch(symbols.EARTHING_SWITCH, x, y, [f"QSG{n}"])
        if design.hv_fuse_a:
            fuse = [f"FU{n}", amount(design.hv_fuse_a, Unit.AMPERE)]
            yield from self._device(symbols.FUSE, x, y, fuse, "hv_fuse", "hv_fuse_protects")
        else:
            yield from self._device(symbols.BREAKER, x, y, [f"Q{n}", words("draw.relay")])
        y -= DEVICE_MM
        rating = [
            f"T{n}, {amount(unit.rated_kva, Unit.KVA)}",
            f"{self._hv_kv}/{amount(0.4, Unit.KV)}, {words(f'symbol.{unit.type}')}",
            f"{names.windings(words, design)}, {words('sign.uk')} {amount(unit.uk_pct, Unit.PERCENT)}",
            *([words("draw.neutral_relay", n=n)] if design.neutral_relay else []),
        ]
        yield from self._device(symbols.TRANSFORMERS[unit.vector_group], x, y, rating, *_OF_THE_TRANSFORMER, gap=12)
        yield Line(WIRES, ((x, y - TRANSFORMER_MM), (x, y := y - TRANSFORMER_MM - 4)))
        yield from self._branch(symbols.ARRESTER, x, y + 2, [f"FV{unit.count + n}", amount(0.4, Unit.KV)])
        yield from self._low_voltage(n, x, y)

    def _low_voltage(self, n: int, x: float, y: float) -> Iterator[Shape]:
        words, design, amount = self._words, self._design, self._words.amount
        rated = amount(design.incomer.rated_a, Unit.AMPERE)
        yield from self._device(symbols.ISOLATOR, x, y, [f"QS{n}, {rated}"])
        incomer = [f"QF{n}, {rated}, {amount(design.breaking_ka, Unit.KA)}"]
        incomer += names.settings_parts(words, design.incomer.settings)
        yield from self._device(symbols.BREAKER, x, y := y - DEVICE_MM, incomer, *_OF_THE_INCOMER)
        yield Line(WIRES, ((x, y - DEVICE_MM), (x, y := y - DEVICE_MM - 4)))
        ct = [f"TA{n}, PI{n}", names.ct_name(words, design)]
        yield from self._device(symbols.CURRENT_TRANSFORMER, x, y, ct, "current_transformer", "ct_floor", gap=15)
        yield Insert(DEVICES, symbols.METER, (x + 5, y - 6))
        yield Text(NOTES, (x + 9, y - 8), "Wh", 2, "center")
        yield Line(WIRES, ((x, y - DEVICE_MM), (x, BUS_Y)))
        yield Insert(DEVICES, symbols.JOINT, (x, BUS_Y))
        fault = f"{words('sign.Ik3')} = {amount(round(design.faults.ik3_max_ka, 1), Unit.KA)}"
        if withstand_ka := design.busbar.withstand_ka:
            fault += f"; Icw = {amount(withstand_ka, Unit.KA)}"
        yield Text(self._ink("busbar_withstand"), (x + 3, BUS_Y + 2), fault, _LABEL_MM)

    def tie(self, left: float, right: float) -> Iterator[Shape]:
        """A breaker between two isolators."""
        tie, words, x = self._design.bus_tie, self._words, (left + right) / 2
        assert tie
        start, end = x - 1.5 * DEVICE_MM, x + 1.5 * DEVICE_MM
        yield from (Line(WIRES, ((one, BUS_Y), (other, BUS_Y))) for one, other in ((left, start), (end, right)))
        for at, (block, mark) in enumerate(
            ((symbols.ISOLATOR, "QS3"), (symbols.BREAKER, "QF3"), (symbols.ISOLATOR, "QS4"))
        ):
            yield Insert(DEVICES, block, (start + at * DEVICE_MM, BUS_Y), rotation=90)
            yield Text(NOTES, (start + (at + 0.5) * DEVICE_MM, BUS_Y - 7.5), mark, 2, "center")
        ink = self._ink("bus_tie_rating", "transfer_automation")
        manner = words("draw.automatic" if tie.automatic_transfer else "draw.manual")
        yield from in_box(ink, Box(left + 2, BUS_Y - 16, right - 2, BUS_Y - 9), manner, 2)
        lines = [f"QF3, {words.amount(tie.rated_a, Unit.AMPERE)}", *names.settings_parts(words, tie.settings)]
        for row, text in enumerate(reversed(lines)):
            yield Text(ink, (x, BUS_Y + 4 + _LINE_MM * row), text, _LABEL_MM, "center")
