"""The PDF back end. Text stays searchable text, and equal drawings give equal bytes."""

import io
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import matplotlib.style
import matplotlib.text
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from calculators.drafting.lettering import CAPITAL_PER_EM, FONT_FAMILY, extent, font_path
from calculators.drafting.model import Arc, Box, Drawing, Fill, Layer, Line, Point, Shape, Sheet, Text
from calculators.drafting.strokes import DASH_DOT_MM, strokes

_MM_PER_INCH = 25.4
_POINTS_PER_MM = 72 / _MM_PER_INCH
_SETTINGS = {
    "pdf.fonttype": 42,
    "text.parse_math": False,
    "path.simplify": False,
    "path.snap": False,
}


@contextmanager
def _own_style() -> Iterator[None]:
    """The user's matplotlibrc must not change a drawing."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def to_pdf(drawing: Drawing) -> bytes:
    output = io.BytesIO()
    with _own_style(), PdfPages(output, metadata={"Creator": "calcgate", "CreationDate": None}) as pages:
        for sheet in drawing:
            pages.savefig(_figure(sheet))
    return output.getvalue()


def _figure(sheet: Sheet) -> Figure:
    paper = sheet.paper
    figure = Figure(figsize=(paper.width / _MM_PER_INCH, paper.height / _MM_PER_INCH), dpi=72)
    _draw_sheet(figure, sheet, Affine2D().scale(_POINTS_PER_MM))
    for picture in sheet.pictures:
        box = picture.box
        axes = figure.add_axes(
            (box.left / paper.width, box.bottom / paper.height, box.width / paper.width, box.height / paper.height)
        )
        axes.imshow(Image.open(io.BytesIO(picture.content)).convert("RGBA"), interpolation="none")
        axes.set_anchor("W")
        axes.set_axis_off()
    return figure


def _draw_sheet(figure: Figure, sheet: Sheet, to_page: Affine2D) -> None:
    for view in sheet.views:
        to_paper = (
            Affine2D().translate(-view.window.left, -view.window.bottom).scale(1 / view.scale).translate(*view.at)
        )
        _draw(figure, view.shapes, Affine2D((to_paper + to_page).get_matrix()), view.window, view.scale)
    _draw(figure, sheet.shapes, to_page, Box(0, 0, sheet.paper.width, sheet.paper.height), 1)


def _draw(figure: Figure, shapes: Iterable[Shape], transform: Affine2D, window: Box, scale: int) -> None:
    """All the lines of a layer become one path, which is what makes a sheet quick to write."""
    fills: dict[Layer, list[Path]] = defaultdict(list)
    lines: dict[Layer, list[Path]] = defaultdict(list)
    for stroke in strokes(shapes):
        if isinstance(stroke, Text):
            if stroke.text and window.holds(extent(stroke)):
                _write(figure, stroke, transform, scale)
        elif isinstance(stroke, Fill):
            fills[stroke.layer] += [Path([*ring, ring[0]], closed=True) for ring in stroke.rings]
        else:
            lines[stroke.layer].append(_path(stroke))
    patches = [
        PathPatch(Path.make_compound_path(*paths), facecolor=layer.color, linewidth=0) for layer, paths in fills.items()
    ]
    for layer, paths in lines.items():
        dashes = (0, [length / layer.weight_mm for length in DASH_DOT_MM]) if layer.dash_dot else "solid"
        width = layer.weight_mm * _POINTS_PER_MM
        patches.append(
            PathPatch(
                Path.make_compound_path(*paths), fill=False, edgecolor=layer.color, linewidth=width, linestyle=dashes
            )
        )
    for patch in patches:
        patch.set(transform=transform, clip_box=Bbox.from_extents(*window).transformed(transform))
        figure.add_artist(patch)


def _path(stroke: Line | Arc) -> Path:
    if isinstance(stroke, Line):
        return Path([*stroke.points, stroke.points[0]], closed=True) if stroke.closed else Path(stroke.points)
    unit = Path.unit_circle() if stroke.end - stroke.start == 360 else Path.arc(stroke.start, stroke.end)
    return unit.transformed(Affine2D().scale(stroke.radius).translate(*stroke.center))


class _Lettering(matplotlib.text.Text):
    """One line whose start is known already, which spares matplotlib from measuring it glyph by glyph."""

    start: Point

    def draw(self, renderer: RendererBase) -> None:
        x, y = self.get_transform().transform(self.start)
        y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
        context = renderer.new_gc()
        context.set_foreground(self.get_color())
        renderer.draw_text(context, x, y, self.get_text(), self.get_fontproperties(), self.get_rotation(), mtext=self)
        context.restore()


def _write(figure: Figure, text: Text, transform: Affine2D, scale: int) -> None:
    size, box = text.height / scale / CAPITAL_PER_EM * _POINTS_PER_MM, extent(text)
    lettering = _Lettering(
        *text.at,
        text.text,
        transform=transform,
        fontproperties=FontProperties(family=[FONT_FAMILY, "sans-serif"], fname=font_path(), size=size),
        color=text.layer.color,
        horizontalalignment=text.align,
        rotation=text.rotation,
        rotation_mode="anchor",
    )
    lettering.start = (box.right if text.rotation else box.left, box.bottom)
    figure.add_artist(lettering)
