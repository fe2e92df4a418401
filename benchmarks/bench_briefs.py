"""The time to read a brief, and how it grows with the text."""

from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Row, median_ms
from calculators.building.tools import DESIGN_BUILDING
from calculators.substation.tools import DESIGN_SUBSTATION
from specs.limits import MAX_MESSAGE_CHARS
from specs.tool import AnyTool
from validators.anchor import brief_of
from validators.anchor.reading import read_for

REPEATED = (
    (DESIGN_SUBSTATION, "pump 50 kW, cos φ 0.85, two lines of 600 A and "),
    (DESIGN_SUBSTATION, "насос 50 кВт, кабель ВВГ 4х70, "),
    (DESIGN_SUBSTATION, "1 "),
    (DESIGN_SUBSTATION, "loads 1, 1, 1, "),
    (DESIGN_BUILDING, "40 workers, 4 per room, "),
    (DESIGN_BUILDING, "modular "),
)


def _read(tool: AnyTool, unit: str, chars: int) -> None:
    read_for(tool, brief_of(unit * (chars // len(unit))))


def rows() -> Iterator[Row]:
    sizes = (MAX_MESSAGE_CHARS, MAX_MESSAGE_CHARS // 10)
    times = [[median_ms(partial(_read, tool, unit, chars), 3) for chars in sizes] for tool, unit in REPEATED]
    long, short = max(times, key=lambda pair: pair[0] / pair[1])
    yield Row("Reading a brief of 20,000 characters, the worst of six", long, "2,000 characters", short, "ratio ≤ 20")
