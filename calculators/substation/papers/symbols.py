"""Symbols of a single-line diagram. Each hangs down from its origin, on a vertical conductor."""

from calculators.drafting.model import Arc, Block, Box, Layer, Line, Point

DEVICES = Layer("E-DEVICE", 0.35)
WIRES = Layer("E-WIRE", 0.35)
BUSES = Layer("E-BUS", 1.0)
RETURN_BARS = Layer("E-BUS-PEN", 0.5)

DEVICE_MM = 12
TRANSFORMER_MM = 20


def _line(*points: Point) -> Line:
    return Line(DEVICES, points)


def _earth(y: float) -> list[Line]:
    return [_line((-half, y - step), (half, y - step)) for step, half in enumerate((2.5, 1.6, 0.7))]


def _star(y: float) -> list[Line]:
    return [_line((0, y), (0, y - 2.4)), _line((-2, y + 1.4), (0, y), (2, y + 1.4))]


_OPEN_CONTACT = [_line((0, 0), (0, -3)), _line((-3.2, -3.2), (0, -9), (0, -DEVICE_MM))]
_WINDINGS: list[Line | Arc] = [
    Arc(DEVICES, (0, -5.5), 5.5),
    Arc(DEVICES, (0, -14.5), 5.5),
    *_star(-14.8),
    _line((0, -14.8), (9, -14.8), (9, -18)),
]
_NEUTRAL_EARTH = [Line(DEVICES, [(x + 9, y) for x, y in line.points]) for line in _earth(-18)]

BREAKER = Block("BREAKER", [*_OPEN_CONTACT, _line((-1, -2), (1, -4)), _line((-1, -4), (1, -2))])
SWITCH = Block("SWITCH_DISCONNECTOR", [*_OPEN_CONTACT, _line((-1.3, -3), (1.3, -3)), Arc(DEVICES, (0, -3.7), 0.7)])
ISOLATOR = Block("ISOLATOR", [*_OPEN_CONTACT, _line((-1.3, -3), (1.3, -3))])
EARTH = Block("EARTH", [_line((0, 0), (0, -2)), *_earth(-2)])
EARTHING_SWITCH = Block(
    "EARTHING_SWITCH",
    [_line((0, 0), (0, -2)), _line((-1.1, -2), (1.1, -2)), _line((-2.4, -2.2), (0, -6.5), (0, -8)), *_earth(-8)],
)
METER = Block("METER", [Line(DEVICES, Box(0, -4, 8, 4).corners, closed=True), _line((0, 2), (8, 2))])
CAPACITOR = Block(
    "CAPACITOR_BANK",
    [
        _line((0, 0), (0, -1.5)),
        _line((-2.5, -1.5), (2.5, -1.5)),
        _line((-2.5, -2.8), (2.5, -2.8)),
        _line((0, -2.8), (0, -4)),
    ],
)
FUSE = Block("FUSE", [_line((0, 0), (0, -DEVICE_MM)), Line(DEVICES, Box(-1.6, -10, 1.6, -2).corners, closed=True)])
CURRENT_TRANSFORMER = Block(
    "CURRENT_TRANSFORMER", [_line((0, 0), (0, -DEVICE_MM)), Arc(DEVICES, (0, -6), 2.5), _line((2.5, -6), (5, -6))]
)
ARRESTER = Block(
    "SURGE_ARRESTER",
    [
        _line((0, 0), (0, -7.5)),
        _line((-0.9, -5.5), (0, -7.5), (0.9, -5.5)),
        Line(DEVICES, Box(-1.8, -10, 1.8, -2).corners, closed=True),
        _line((0, -10), (0, -DEVICE_MM)),
        *_earth(-DEVICE_MM),
    ],
)
ARROW = Block("CABLE_END", [Line(DEVICES, [(-1.3, 0), (1.3, 0), (0, -3)], closed=True)])
JOINT = Block("JOINT", [Arc(DEVICES, (0, 0), 0.3), Arc(DEVICES, (0, 0), 0.65)])
TRANSFORMERS = {
    "D/Yn": Block(
        "TRANSFORMER_DYN",
        [*_WINDINGS, *_NEUTRAL_EARTH, Line(DEVICES, [(-2.2, -6.6), (2.2, -6.6), (0, -2.8)], closed=True)],
    ),
    "Y/Yn": Block("TRANSFORMER_YYN", [*_WINDINGS, *_NEUTRAL_EARTH, *_star(-4.8)]),
}
