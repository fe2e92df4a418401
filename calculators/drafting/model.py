"""Shapes, sheets and drawings. Lengths are millimetres, with y pointing up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Align: TypeAlias = Literal["left", "center", "right"]

LETTERING_MM = 2.5


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def corners(self) -> tuple[Point, ...]:
        return (self.left, self.bottom), (self.right, self.bottom), (self.right, self.top), (self.left, self.top)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def overlaps(self, other: "Box") -> bool:
        """Boxes that only touch do not overlap."""
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and self.bottom <= other.bottom
            and other.right <= self.right
            and other.top <= self.top
        )


def bounds(points: Iterable[Sequence[float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def around(boxes: Iterable[Box]) -> Box:
    return bounds(corner for box in boxes for corner in box.corners[::2])


@dataclass(frozen=True)
class Layer:
    """`weight_mm` is the pen's width on paper. A layer that `is_tint` colours a printed sheet, and is not in CAD."""

    name: str
    weight_mm: float = 0.18
    color: str = "#000000"
    dash_dot: bool = False
    is_tint: bool = False


FRAME = Layer("G-FRAME", 0.5)
RULES = Layer("G-RULES")
NOTES = Layer("G-TEXT")
FAILED = Layer("G-FAIL", 0.5, "#c00000")


@dataclass(frozen=True)
class Line:
    layer: Layer
    points: Sequence[Point]
    closed: bool = False


@dataclass(frozen=True)
class Fill:
    """A solid area: its outline, counter-clockwise, and then its holes, clockwise."""

    layer: Layer
    rings: Sequence[Sequence[Point]]


@dataclass(frozen=True)
class Arc:
    """Counter-clockwise, in degrees; by default a whole circle."""

    layer: Layer
    center: Point
    radius: float
    start: float = 0
    end: float = 360


@dataclass(frozen=True)
class Text:
    """One line. `at` is on the baseline, and `height` is that of a capital."""

    layer: Layer
    at: Point
    text: str
    height: float = LETTERING_MM
    align: Align = "left"
    rotation: float = 0


@dataclass(frozen=True)
class Picture:
    """A PNG or JPEG, as large as it can be in the left of a box. Only a PDF shows it."""

    box: Box
    content: bytes


Stroke: TypeAlias = Line | Fill | Arc | Text


@dataclass(frozen=True)
class Block:
    """`guides` are for CAD alone: they lie on layers that do not plot."""

    name: str
    shapes: Sequence[Line | Arc]
    guides: Sequence[Line] = ()


@dataclass(frozen=True)
class Insert:
    """A block, mirrored in its own x if asked, turned by a multiple of 90°, and moved to `at`.

    `attributes` are tags and values that no sheet shows, for a CAD program to list and extract.
    """

    layer: Layer
    block: Block
    at: Point
    rotation: int = 0
    mirrored: bool = False
    attributes: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Dimension:
    """The horizontal or vertical distance between two points, written on a line at the coordinate `line`.

    A figure that has no room over the middle of its line has its own middle at `text_at`.
    """

    layer: Layer
    start: Point
    end: Point
    line: float
    scale: int
    text_at: Point | None = None
    text_mm: float = LETTERING_MM

    @property
    def is_vertical(self) -> bool:
        return self.start[0] == self.end[0]


Shape: TypeAlias = Stroke | Insert | Dimension


@dataclass(frozen=True)
class View:
    """A window onto shapes in model space, shown at 1:`scale` with its lower left corner `at` on the sheet."""

    shapes: Sequence[Shape]
    window: Box
    at: Point
    scale: int

    @property
    def on_paper(self) -> Box:
        left, bottom = self.at
        return Box(left, bottom, left + self.window.width / self.scale, bottom + self.window.height / self.scale)


@dataclass(frozen=True)
class Paper:
    name: str
    width: int
    height: int


A1 = Paper("A1", 841, 594)
A2 = Paper("A2", 594, 420)
A3 = Paper("A3", 420, 297)
A4 = Paper("A4", 210, 297)


@dataclass(frozen=True)
class Sheet:
    title: str
    paper: Paper = A3
    shapes: list[Shape] = field(default_factory=list)
    views: list[View] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    is_continued: bool = False
    """A further sheet of a text, which has the low title block."""


Drawing: TypeAlias = Sequence[Sheet]
