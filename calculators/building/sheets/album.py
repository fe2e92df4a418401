"""The sketch album of a building, drawn from its plan alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

import shapely

from calculators.building.sheets import block_drawings, diagrams, elevations, plan_parts, tables
from calculators.building.sheets.composer import CAPTION_MM, Composer, Figure
from calculators.building.sheets.floor_plan import floor_plan, overview
from calculators.building.sheets.grid import Grid, axes_of
from calculators.building.sheets.section import Section
from calculators.building.sheets.solids import faces_of
from calculators.building.sheets.symbols import OUTLINES, SOLID
from calculators.building.structure import Structure
from calculators.drafting.frame import framed
from calculators.drafting.lettering import in_box
from calculators.drafting.model import A1, A2, A3, NOTES, Box, Drawing, Fill, Line, Paper, Shape, Sheet, Text, View
from calculators.drafting.pages import Pages, evenly
from calculators.drafting.projection import patches
from specs.checks import Checked
from specs.plan import AuditRequest
from specs.vocabulary import Words

_PAPERS = {paper.name: paper for paper in (A3, A2, A1)}
_SCALES = (50, 75, 100, 200, 400, 500, 1000, 2000, 5000)
_WORKING_SCALE = 100
_SMALLEST_DIAGRAM_SCALE = 400
_TABLE_MM, _GAP_MM = 125, 4
_WALL_MM = 400
_SMALL_MM = 15_000
"""The diagrams of a longer building do not fit two to an A3 sheet at the working scale."""
_VIEW_PAPER = Paper("view", 400, 250)


class _Album:
    def __init__(self, plan: AuditRequest) -> None:
        self.structure = Structure(plan)
        self._words, self._axes = Words("album", plan.lang), axes_of(self.structure)
        self._composer, self._section = Composer(_PAPERS[plan.sheet or "A3"]), Section(self.structure)

    def _grid(self, scale: int) -> Grid:
        return Grid(self.structure, self._axes, scale, has_openings=scale <= _WORKING_SCALE)

    def bound(self, sheets: Sequence[Sheet]) -> Drawing:
        return framed(sheets, tables.subject_of(self.structure), self.structure.plan.title, self._words)

    def plans(self) -> list[Sheet]:
        """Each storey whole with its schedule; where that is too small to work from, also at 1:100."""
        sheets = []
        for storey in self.structure.storeys:
            title = self._words("plan", n=storey)
            scale, space, whole = self._with_schedule(title, storey)
            working = self._floor_figure(title, storey, _WORKING_SCALE) if scale > _WORKING_SCALE else None
            self._composer.put(whole[0], self._floor_figure(title, storey, scale), space)
            sheets += [*whole, *(self._in_parts(working) if working else ())]
        return sheets

    def previews(self) -> Iterator[Sheet]:
        """Each storey whole, at the working scale if one sheet holds that."""
        fits = self._composer.fits(self._grid(_WORKING_SCALE).window, _WORKING_SCALE)
        for storey in self.structure.storeys:
            title = self._words("plan", n=storey)
            scale, space, whole = self._with_schedule(title, storey)
            if fits and scale > _WORKING_SCALE:
                yield from self._in_parts(self._floor_figure(title, storey, _WORKING_SCALE))
            else:
                self._composer.put(whole[0], self._floor_figure(title, storey, scale), space)
                yield from whole

    def _floor_figure(self, title: str, storey: int, scale: int) -> Figure:
        grid, draw = self._grid(scale), floor_plan if scale <= _WORKING_SCALE else overview
        shapes = draw(self.structure, storey, grid, self._section)
        return self._composer.figure(title, shapes, grid.window, scale, is_plan=True)

    def _with_schedule(self, title: str, storey: int) -> tuple[int, Box, list[Sheet]]:
        """The largest scale that leaves room for the schedule, beside the plan or under it; and the plan's space."""
        composer, fallback = self._composer, None
        for scale in _SCALES:
            for space, columns in self._arrangements(self._grid(scale).window, scale):
                tables.room_schedule(pages := Pages(title, composer.paper, columns), self.structure, storey)
                if len(pages.sheets) == 1:
                    return scale, space, pages.sheets
                fallback = fallback or (scale, space, pages.sheets)
            if fallback and scale >= 2 * fallback[0]:
                break
        assert fallback
        return fallback

    def _arrangements(self, window: Box, scale: int) -> Iterator[tuple[Box, list[Box]]]:
        composer, frame, block = self._composer, self._composer.frame, self._composer.title_block
        beside = composer.space._replace(right=frame.right - _TABLE_MM - _GAP_MM)
        if composer.fits(window, scale, beside):
            spare = beside.height - window.height / scale - CAPTION_MM
            yield beside._replace(top=beside.top - spare / 2), [composer.space._replace(left=frame.right - _TABLE_MM)]
        if composer.fits(window, scale):
            top, count = frame.top - window.height / scale - CAPTION_MM, int(frame.width // _TABLE_MM)
            columns = [
                Box(left, frame.bottom, left + frame.width / count - _GAP_MM, top)
                for left in (frame.left + frame.width * at / count for at in range(count))
            ]
            columns = [each._replace(bottom=block.top) if each.right > block.left else each for each in columns]
            yield composer.space, [each for each in columns if each.height > 30] or columns[:1]

    def _in_parts(self, figure: Figure) -> Iterator[Sheet]:
        parts = self._parts(figure)
        for shown, part in parts:
            sheet = Sheet(part.title, self._composer.paper)
            space = self._composer.space
            self._composer.put(sheet, part, space._replace(top=space.top - (space.height - part.size[1]) / 2))
            sheet.shapes.extend(self._key_plan(shown) if parts[1:] else ())
            yield sheet

    @cached_property
    def _inside(self) -> shapely.Geometry:
        return self.structure.survey.shells[1].buffer(-_WALL_MM, join_style="mitre")

    @cached_property
    def _cut_places(self) -> list[dict[float, float]]:
        """The inner axes each way, with the length of building that a cut along each would cross: at least a wing."""
        whole, (xs, ys) = self.structure.outline, self._axes
        lines = [
            {axis.at: [(axis.at, whole.bottom), (axis.at, whole.top)] for axis in xs[1:-1]},
            {axis.at: [(whole.left, axis.at), (whole.right, axis.at)] for axis in ys[1:-1]},
        ]
        crossed = [
            {at: self._inside.intersection(shapely.LineString(line)).length for at, line in own.items()}
            for own in lines
        ]
        return [{at: round(max(length, self.structure.wing_mm), -3) for at, length in own.items()} for own in crossed]

    def _parts(self, figure: Figure) -> list[tuple[Box, Figure]]:
        """Those that show some of the building, each named by the axes that it lies between."""
        parts, named = list(self._composer.parts(figure, *self._cut_places)), []
        cut_ways = [side for side in (0, 1) if len({shown[side::2] for shown, _ in parts}) > 1]
        for shown, part in parts:
            if (seen := self._inside.intersection(shapely.box(*shown))).area:
                spans = ("–".join(self._mark_near(side, each) for each in seen.bounds[side::2]) for side in cut_ways)
                title = self._words("part", title=figure.title, axes=", ".join(spans))
                named.append((shown, replace(part, title=title) if cut_ways else part))
        return named

    def _mark_near(self, side: int, place: float) -> str:
        return min(self._axes[side], key=lambda axis: abs(axis.at - place)).mark

    def _key_plan(self, shown: Box) -> Iterator[Shape]:
        frame, block, outline = self._composer.frame, self._composer.title_block, self.structure.outline
        space = Box(frame.left + 10, frame.bottom + 4, min(block.left - 10, frame.left + 160), block.top - 14)
        factor = min(space.width / outline.width, space.height / outline.height)
        shell = self.structure.survey.shells[1]
        for region, fill in ((shell.intersection(shapely.box(*shown)), SOLID), (shell, None)):
            for shape in patches(region, fill, None if fill else OUTLINES):
                yield _on_paper(shape, factor, space)
        yield Text(NOTES, (space.left, space.top + 3), self._words("key_plan"))

    def _diagram_scale(self, window_at: Callable[[int], Box], least: int = _WORKING_SCALE) -> int:
        scales = [scale for scale in _SCALES if least <= scale <= _SMALLEST_DIAGRAM_SCALE]
        return next((scale for scale in scales if self._composer.fits(window_at(scale), scale)), scales[-1])

    def _diagrams(self, title: str, drawings: Iterable[tuple[str, Callable[[Grid], Iterable[Shape]]]]) -> list[Sheet]:
        least = 200 if self._composer.paper is A3 and self.structure.outline.width > _SMALL_MM else _WORKING_SCALE
        grid_at = partial(Grid, self.structure, self._axes)
        grid = grid_at(self._diagram_scale(lambda scale: grid_at(scale).window, least))
        figures = [self._composer.figure(name, draw(grid), grid.window, grid.scale) for name, draw in drawings]
        return self._composer.packed(title, [part for figure in figures for _, part in self._parts(figure)])

    def outside(self) -> tuple[Sheet, list[Sheet]]:
        """The cover, and the façades with the section."""
        structure, composer, faces, figures = self.structure, self._composer, faces_of(self.structure), list[Figure]()
        scale = max(self._diagram_scale(partial(elevations.window_of, structure, turn)) for turn in (0, 90))
        for turn in elevations.TURNS:
            ends, window = elevations.end_axes(self._axes, turn), elevations.window_of(structure, turn, scale)
            title = self._words("facade", first=ends[0].mark, last=ends[1].mark)
            whole = composer.figure(title, elevations.facade(structure, faces, ends, turn, scale), window, scale)
            parts = [part for _, part in composer.parts(whole, {}, {})]
            figures += [
                replace(part, title=self._words("piece", title=title, n=at)) if parts[1:] else part
                for at, part in enumerate(parts, 1)
            ]
        section, title = self._section, self._words("section")
        scale = self._diagram_scale(section.window, 50)
        axes = getattr(Grid(structure, self._axes, scale), "xs" if section.is_along_x else "ys")
        cut = composer.figure(title, section.shapes(axes, scale), section.window(scale), scale)
        return self._cover(*elevations.axonometry(structure, faces)), [
            *composer.packed(self._words("facades"), figures),
            *composer.packed(title, [cut]),
        ]

    def _cover(self, shapes: Sequence[Shape], window: Box) -> Sheet:
        composer, title = self._composer, self.structure.plan.title
        sheet, space = Sheet(self._words("cover"), composer.paper), composer.space.grown(-8)
        lines = (
            ((title and title.project) or "", 4),
            (tables.subject_of(self.structure), 7),
            (self._words("stage"), 3.5),
        )
        for at, (text, height) in enumerate(lines):
            sheet.shapes.extend(
                in_box(
                    NOTES, Box(space.left, space.top - 13 * (at + 1), space.right, space.top - 13 * at), text, height
                )
            )
        space = space._replace(top=space.top - 42)
        figure = composer.figure(
            "", shapes, window, int(max(window.width / space.width, window.height / space.height)) + 1
        )
        sheet.views.append(_centred(figure.shapes, figure.window, figure.scale, space))
        return sheet

    def diagrams(self) -> list[Sheet]:
        structure, words, storeys = self.structure, self._words, self.structure.storeys
        above_and_below = [
            (words("roof"), partial(diagrams.roof_plan, structure)),
            (words("supports", n=len(structure.supports)), partial(diagrams.support_plan, structure)),
        ]
        ways_out = [
            (words("evacuation", n=storey), partial(diagrams.evacuation_plan, structure, storey)) for storey in storeys
        ]
        blocks = [(words("blocks", n=storey), partial(diagrams.block_layout, structure, storey)) for storey in storeys]
        return [
            *self._diagrams(words("roof_and_supports"), above_and_below),
            *self._diagrams(words("evacuation_plans"), ways_out),
            *self._diagrams(words("block_layouts"), blocks),
        ]

    def block_types(self) -> list[Sheet]:
        structure, composer = self.structure, self._composer
        examples = [
            next(block for block in structure.blocks if block.mark == own.mark) for own in structure.block_types
        ]
        longest = max(max(block.box.width, block.box.height) for block in examples)
        scale = next(each for each in _SCALES if longest / each + 40 <= composer.space.height / 2 or each >= 200)
        walls, figures = {storey: plan_parts.walls(structure, storey) for storey in structure.storeys}, []
        for own, block in sorted(
            zip(structure.block_types, examples, strict=True), key=lambda pair: pair[1].box.width > pair[1].box.height
        ):
            shapes = block_drawings.block_drawing(structure, block, walls[block.storey], scale)
            figures.append(
                composer.figure(
                    self._words("type", mark=own.mark, n=own.count),
                    shapes,
                    block_drawings.window_of(block, scale),
                    scale,
                )
            )
        return composer.packed(self._words("types"), figures)

    def whole(self, result: Checked) -> Drawing:
        structure, words, paper = self.structure, self._words, self._composer.paper
        plans, (cover, outside) = self.plans(), self.outside()
        lists = evenly(words("schedules"), paper, partial(tables.schedules, structure=structure))
        checks = evenly(words("checks"), paper, partial(tables.checks, structure=structure, result=result))
        rest, data = [*plans, *outside, *self.diagrams(), *self.block_types(), *lists, *checks], [Sheet(words("data"))]
        for _ in range(2):  # The list of sheets names its own too.
            titles = [sheet.title for sheet in (cover, *data, *rest)]
            data = evenly(
                words("data"), paper, partial(tables.general_data, structure=structure, result=result, titles=titles)
            )
        return self.bound([cover, *data, *rest])


def _on_paper(shape: Shape, factor: float, space: Box) -> Shape:
    def moved(points: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
        return [(space.left + x * factor, space.bottom + y * factor) for x, y in points]

    if isinstance(shape, Line):
        return replace(shape, points=moved(shape.points))
    assert isinstance(shape, Fill)
    return replace(shape, rings=[*map(moved, shape.rings)])


def _centred(shapes: Sequence[Shape], window: Box, scale: int, space: Box) -> View:
    return View(
        shapes, window, (space.center[0] - window.width / scale / 2, space.center[1] - window.height / scale / 2), scale
    )


def album(plan: AuditRequest, result: Checked) -> Drawing:
    return _Album(plan).whole(result)


def plans(plan: AuditRequest) -> Drawing:
    """A preview: the sheets of the whole storeys."""
    book = _Album(plan)
    return book.bound([*book.previews()])


def view(plan: AuditRequest) -> Drawing:
    structure = Structure(plan)
    shapes, window = elevations.axonometry(structure, faces_of(structure))
    space = Box(0, 0, _VIEW_PAPER.width, _VIEW_PAPER.height)
    scale = int(max(window.width / space.width, window.height / space.height) * 1.04) + 1
    return [Sheet("", _VIEW_PAPER, views=[_centred(shapes, window, scale, space)])]
