"""The time-current chart: the HV fuse, the incomer, the bus tie and the feeders that decide their settings."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from calculators.drafting.frame import framed
from calculators.drafting.lettering import in_box
from calculators.drafting.model import A4, FRAME, NOTES, Box, Drawing, Fill, Layer, Line, Point, Shape, Sheet, Text
from calculators.substation.motors import starting
from calculators.substation.papers import names
from calculators.substation.releases import Curve, Release
from calculators.substation.switchgear import fuse_curve
from specs.substation import Breaker, Feeder, SubstationDetail
from specs.units import Unit
from specs.vocabulary import Words, capitalized

_PLOT = Box(40, 122, 198, 278)
_LEAST_S, _MOST_S = 0.01, 1000
_GRID, _DECADES = Layer("E-GRID", 0.1, "#d0d0d0"), Layer("E-GRID-MAIN", 0.18, "#909090")
_FAULTS = Layer("E-FAULT", 0.25, dash_dot=True)
_COLOURS = (
    ("#1f4e9c", "#d5e0f2"), ("#1b7a3d", "#d3ebda"), ("#b45f06", "#f8e3c8"),
    ("#7b3294", "#e8d9ef"), ("#007c84", "#cfecee"),
)  # fmt: skip
_LEGEND_LINE_MM = 6


class _Device(NamedTuple):
    label: str
    release: Release


def _shown(detail: SubstationDetail) -> list[Feeder]:
    """A failing feeder, the one that is hardest to grade, the largest, and the heaviest start: three at most."""
    feeders = sorted(detail.design.feeders, key=lambda feeder: -(feeder.trip_a or 0))
    picked = [
        *[feeder for feeder in feeders if feeder.numbers[0] in detail.failing_feeders][:1],
        feeders[0],
        *sorted((feeder for feeder in feeders if feeder.start_a), key=lambda feeder: -(feeder.start_a or 0))[:1],
        max(feeders, key=lambda feeder: feeder.breaker_a),
    ]
    return list({(feeder.breaker_a, feeder.settings, feeder.start_a): feeder for feeder in picked}.values())[:3]


def _devices(detail: SubstationDetail, words: Words) -> Iterator[_Device]:
    design = detail.design
    breakers: list[tuple[str, Breaker | None]] = [
        (f"QF1, {words('device.incomer')}", design.incomer),
        (f"QF3, {words('device.tie')}", design.bus_tie),
    ]
    for feeder in _shown(detail):
        name = ", ".join(filter(None, [f"{feeder.numbers[0]}QF", (feeder.name or "")[:40]]))
        breakers.append((name, Breaker(rated_a=feeder.breaker_a, settings=feeder.settings)))
    for name, breaker in breakers:
        if breaker and breaker.settings:
            parts = [words.amount(breaker.rated_a, Unit.AMPERE), *names.settings_parts(words, breaker.settings)]
            yield _Device(f"{name}: {'; '.join(parts)}", Release.of(breaker.rated_a, breaker.settings))


class _Axes(NamedTuple):
    """Logarithmic. `first` and `last` are the powers of ten of the current, and nothing is drawn beyond `end_a`."""

    first: int
    last: int
    end_a: float

    def at(self, amperes: float, seconds: float) -> Point:
        across = (log10(amperes) - self.first) / (self.last - self.first)
        up = log10(min(max(seconds, _LEAST_S), _MOST_S) / _LEAST_S) / log10(_MOST_S / _LEAST_S)
        return _PLOT.left + across * _PLOT.width, _PLOT.bottom + up * _PLOT.height

    def points(self, curve: Curve) -> list[Point]:
        start_a = min(curve.amperes(_MOST_S), self.end_a)
        end_a = max(start_a, min(curve.amperes(_LEAST_S), self.end_a))
        points = [self.at(start_a, _MOST_S), self.at(start_a, curve.seconds(start_a))]
        for edge_a in [*(amperes for amperes in curve.pickups_a if start_a < amperes < end_a), end_a]:
            points += [self.at(edge_a, curve.seconds(edge_a * (1 - 1e-9))), self.at(edge_a, curve.seconds(edge_a))]
        return points

    def grid(self, words: Words) -> Iterator[Shape]:
        for power in range(self.first, self.last + 1):
            for step in range(1, 10 if power < self.last else 2):
                x, _ = self.at(step * 10**power, 1)
                yield Line(_GRID if step > 1 else _DECADES, ((x, _PLOT.bottom), (x, _PLOT.top)))
                if step == 1 or (step in (2, 5) and self.last - self.first < 5):
                    yield Text(NOTES, (x, _PLOT.bottom - 4), words.number(step * 10**power), 1.8, "center")
        for power in range(round(log10(_LEAST_S)), round(log10(_MOST_S)) + 1):
            for step in range(1, 10 if 10**power < _MOST_S else 2):
                _, y = self.at(10**self.first, step * 10**power)
                yield Line(_GRID if step > 1 else _DECADES, ((_PLOT.left, y), (_PLOT.right, y)))
                if step in (1, 2, 5):
                    yield Text(NOTES, (_PLOT.left - 1.5, y - 0.9), words.number(step * 10**power), 1.8, "right")
        yield Line(FRAME, _PLOT.corners, closed=True)
        yield Text(NOTES, (_PLOT.center[0], _PLOT.bottom - 9), words("chart.current"), align="center")
        yield Text(NOTES, (_PLOT.left - 12, _PLOT.center[1]), words("chart.time"), align="center", rotation=90)


def chart(detail: SubstationDetail) -> Sheet:
    words, design = Words("substation", detail.request.lang), detail.design
    devices, fault_a = list(_devices(detail, words)), 1000 * design.faults.ik3_max_ka
    starts = [start for own in _shown(detail) if (start := starting(names.load_of(detail.request, own.numbers[0])))]
    least_a = min(fault_a, *(device.release.ir_a for device in devices), *(start.amperes for start in starts))
    axes = _Axes(floor(log10(least_a)), ceil(log10(fault_a * 1.1)), fault_a)
    shapes: list[Shape] = []
    legend: list[tuple[Layer, str]] = []
    if fuse := fuse_curve(design.hv_fuse_a, detail.request.hv_kv):
        shapes.append(Line(ink := Layer("E-FUSE", 0.5, "#c00000"), axes.points(fuse)))
        legend.append((ink, words("chart.fuse", amperes=design.hv_fuse_a, hv=detail.request.hv_kv)))
    for at, (device, (colour, tint)) in enumerate(zip(devices, _COLOURS, strict=False)):
        holds, clears = axes.points(device.release.holds), axes.points(device.release.clears)
        band = [*holds, (clears[-1][0], holds[-1][1]), *clears[::-1]]
        shapes.insert(0, Fill(Layer(f"E-BAND-{at}", 0, tint, is_tint=True), [band]))
        ink = Layer(f"E-CURVE-{at}", 0.35, colour)
        shapes += [Line(ink, holds), Line(ink, clears)]
        legend.append((ink, device.label))
    for start in sorted(starts, key=lambda start: -start.amperes)[:1]:
        amperes = min(start.amperes, fault_a)
        corner = axes.at(amperes, start.seconds)
        shapes.append(
            Line(ink := Layer("E-START", 0.5), [axes.at(amperes, _LEAST_S), corner, (corner[0] - 6, corner[1])])
        )
        legend.append((ink, words("chart.start", amperes=round(start.amperes), seconds=start.seconds)))
    shapes += [*axes.grid(words), *_faults(detail, axes, words), *_legend(legend, words)]
    return Sheet(words("chart.title"), A4, shapes)


def _faults(detail: SubstationDetail, axes: _Axes, words: Words) -> Iterator[Shape]:
    faults = detail.design.faults
    for row, (sign, ka) in enumerate((("Ik1", faults.ik1_min_ka), ("Ik3", faults.ik3_max_ka))):
        if ka and 10**axes.first <= 1000 * ka <= 10**axes.last:
            x, top = axes.at(1000 * ka, _MOST_S)
            yield Line(_FAULTS, ((x, _PLOT.bottom), (x, top + 2 + 4 * row)))
            label = f"{words(f'sign.{sign}')} = {words.amount(round(ka, 1), Unit.KA)}"
            yield Text(NOTES, (x, top + 2.5 + 4 * row), label, 2, "right")


def _legend(entries: Sequence[tuple[Layer, str]], words: Words) -> Iterator[Shape]:
    y = _PLOT.bottom - 12
    for ink, label in entries:
        yield Line(ink, ((26, y - _LEGEND_LINE_MM / 2), (36, y - _LEGEND_LINE_MM / 2)))
        yield from in_box(NOTES, Box(38, y - _LEGEND_LINE_MM, 202, y), capitalized(label), 2, "left")
        y -= _LEGEND_LINE_MM
    yield from in_box(NOTES, Box(24, y - 7.5, 202, y), words("chart.note"), 2, "left")


def curves(detail: SubstationDetail) -> Drawing:
    words = Words("substation", detail.request.lang)
    subject = words("draw.substation", designation=detail.design.designation)
    return framed([chart(detail)], subject, detail.request.title, words)
