"""Finds places for texts on a plan: never over another text, and clear of the furniture where that can be."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from calculators.building.checker.survey import Space
from calculators.building.sheets.symbols import LABELS
from calculators.drafting.lettering import SMALLEST_MM, width_of
from calculators.drafting.model import LETTERING_MM, Box, Layer, Line, Point, Shape, Text
from specs.plan import RoomKind
from specs.vocabulary import Words

_CELL_MM = 4000
_AREA_MM, _GAP_MM, _AIR_MM = 2.0, 0.7, 0.2
"""On paper."""
_MOST_STEPS = 8


class Labels:
    def __init__(self, scale: int, words: Words) -> None:
        self._scale, self._words = scale, words
        self._taken: dict[tuple[int, int], list[tuple[Box, bool]]] = defaultdict(list)

    @staticmethod
    def _cells(box: Box) -> Iterator[tuple[int, int]]:
        left, bottom, right, top = (int(edge // _CELL_MM) for edge in box)
        return product(range(left, right + 1), range(bottom, top + 1))

    def avoid(self, box: Box, *, is_text: bool = False) -> None:
        for cell in self._cells(box):
            self._taken[cell].append((box, is_text))

    def _is_free(self, box: Box, *, of_text_only: bool = False) -> bool:
        box = box.grown(_AIR_MM * self._scale)
        near = (pair for cell in self._cells(box) for pair in self._taken.get(cell, ()))
        return not any(box.overlaps(other) for other, is_text in near if is_text or not of_text_only)

    def _take(self, places: Iterable[Box], *, of_text_only: bool = False) -> Box | None:
        if place := next((box for box in places if self._is_free(box, of_text_only=of_text_only)), None):
            self.avoid(place, is_text=True)
        return place

    def _size(self, text: str, height_mm: float) -> complex:
        return complex(width_of(text, height_mm), height_mm) * self._scale

    def beside(
        self, layer: Layer, text: str, starts: Sequence[tuple[complex, complex]], height_mm: float = SMALLEST_MM
    ) -> Iterator[Text]:
        """Along a wall. Each start is a point on the wall's face and the direction away from it."""
        size, boxes = self._size(text, height_mm), []
        for (start, out), step in product(starts, (0, 1, -1, 1.5, -1.5)):
            middle = start + out * (size.imag / 2 + _GAP_MM * self._scale) + out * 1j * step * size.real / 2
            boxes.append(_about((middle.real, middle.imag), complex(size.imag, size.real) if out.real else size))
        if box := self._take(boxes) or self._take(boxes, of_text_only=True):
            yield _written(layer, text, box, height_mm * self._scale)

    def of_room(self, space: Space) -> Iterator[Shape]:
        """Its number over its underlined area; in a narrow room both in a line; failing that the number alone."""
        assert space.shape
        number, area = space.room.key, f"{space.area_m2:.2f}".replace(".", self._words("decimal_mark"))
        room, gap = Box(*space.shape.bounds), _GAP_MM * self._scale
        if space.kind is not RoomKind.CORRIDOR and space.shape.area < room.width * room.height - 1:
            self.avoid(Box(*space.shape.envelope.difference(space.shape).bounds))
        for height_mm in (LETTERING_MM, SMALLEST_MM):
            first, second = self._size(number, height_mm), self._size(area, min(height_mm, _AREA_MM))
            stacked = complex(max(first.real, second.real), first.imag + second.imag + 2 * gap)
            if box := self._take(_places(room, stacked)):
                yield _written(LABELS, number, box._replace(bottom=box.top - first.imag), first.imag, is_upright=False)
                yield from _underlined(
                    area, box._replace(top=box.bottom + second.imag + gap), second, gap, is_upright=False
                )
                return
            if box := self._take(_places(room, complex(first.imag + gap, first.real + second.real + 2 * gap))):
                yield _written(
                    LABELS,
                    number,
                    box._replace(top=box.bottom + first.real, right=box.right - gap),
                    first.imag,
                    is_upright=True,
                )
                yield from _underlined(area, box._replace(bottom=box.top - second.real), second, gap, is_upright=True)
                return
        yield from self.in_box(LABELS, number, room)

    def in_box(self, layer: Layer, text: str, room: Box, height_mm: float = SMALLEST_MM) -> Iterator[Text]:
        size = self._size(text, height_mm)
        places = [*_places(room, size), *_places(room, complex(size.imag, size.real))]
        if box := self._take(places) or self._take(places, of_text_only=True):
            yield _written(layer, text, box, size.imag)

    def boxed(self, text: str, room: Box) -> Iterator[Shape]:
        """As the level of a floor is written."""
        size, air = self._size(text, _AREA_MM), _GAP_MM * self._scale
        if box := self._take(_places(room, size + complex(2 * air, 2 * air))):
            yield Line(LABELS, box.corners, closed=True)
            yield _written(LABELS, text, box, size.imag, is_upright=False)


def _about(center: Point, size: complex) -> Box:
    x, y = center
    return Box(x - size.real / 2, y - size.imag / 2, x + size.real / 2, y + size.imag / 2)


def _places(room: Box, size: complex) -> Iterator[Box]:
    """Within a room, from its middle outward."""
    free_x, free_y = (room.width - size.real) / 2, (room.height - size.imag) / 2
    if min(free_x, free_y) < 0:
        return
    steps = [
        [reach * at / count for at in range(-count, count + 1)]
        for reach in (free_x, free_y)
        for count in [min(_MOST_STEPS, int(reach / 100) + 1)]
    ]
    for x, y in sorted(product(*steps), key=lambda shift: abs(shift[0]) + abs(shift[1])):
        yield _about((room.center[0] + x, room.center[1] + y), size)


def _written(layer: Layer, text: str, box: Box, height: float, *, is_upright: bool | None = None) -> Text:
    """In the middle of a box, and by default along its longer side."""
    x, y = box.center
    if box.height > box.width and len(text) > 1 if is_upright is None else is_upright:
        return Text(layer, (x + height / 2, y), text, height, "center", 90)
    return Text(layer, (x, y - height / 2), text, height, "center")


def _underlined(text: str, box: Box, size: complex, gap: float, *, is_upright: bool) -> Iterator[Shape]:
    if is_upright:
        yield Text(LABELS, (box.right - gap, box.center[1]), text, size.imag, "center", 90)
        yield Line(LABELS, box.corners[1:3])
    else:
        x = box.center[0]
        yield Text(LABELS, (x, box.bottom + gap), text, size.imag, "center")
        yield Line(LABELS, ((x - size.real / 2, box.bottom), (x + size.real / 2, box.bottom)))
