"""The SVG back end, and PNG by way of it. It shares no state, so a preview need not wait for a document."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import cos, radians, sin
from xml.etree.ElementTree import Element, SubElement, tostring

from calculators.drafting.lettering import CAPITAL_PER_EM, FONT_FAMILY, extent, font_path
from calculators.drafting.model import Arc, Box, Drawing, Fill, Layer, Line, Point, Shape, Text, View
from calculators.drafting.strokes import DASH_DOT_MM, strokes

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_POINTS_PER_MM = 72 / 25.4
_PNG_WIDTH = 1600
_TALLEST = 2.5
"""Height over width: three landscape sheets."""
_VIEW_BOX = re.compile(rb'viewBox=" 0 \s 0 \s (?P<width> [\d.]+ ) \s (?P<height> [\d.]+ ) "', re.VERBOSE)


def to_svg(drawing: Drawing) -> bytes:
    """The sheets one below another."""
    width, height = max(sheet.paper.width for sheet in drawing), sum(sheet.paper.height for sheet in drawing)
    size = {"width": f"{width * _POINTS_PER_MM:.0f}", "height": f"{height * _POINTS_PER_MM:.0f}"}
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    root.set("font-family", f"{FONT_FAMILY}, Verdana, sans-serif")
    SubElement(root, "rect", width="100%", height="100%", fill="#ffffff")
    bottom = 0
    for sheet in drawing:
        bottom += sheet.paper.height
        for view in (*sheet.views, View(sheet.shapes, Box(0, 0, sheet.paper.width, sheet.paper.height), (0, 0), 1)):
            box = view.on_paper
            place = {"x": box.left, "y": bottom - box.top, "width": box.width, "height": box.height}
            _draw(SubElement(root, "svg", {name: f"{value:.2f}" for name, value in place.items()}), view.shapes, view)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def to_png(drawing: Drawing) -> bytes:
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg_string=to_svg(drawing).decode(), skip_system_fonts=True, width=_PNG_WIDTH))


def rasterised(svg: bytes) -> bytes | None:
    """Any SVG as a PNG, lettered in our own font. None if it is too tall to be read as one picture."""
    import resvg_py

    box = _VIEW_BOX.search(svg)
    if box and float(box["height"]) > _TALLEST * float(box["width"]):
        return None
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=svg.decode(),
            width=_PNG_WIDTH,
            skip_system_fonts=True,
            font_files=[str(font_path())],
            sans_serif_family=FONT_FAMILY,
        )
    )


def _draw(parent: Element, shapes: Iterable[Shape], view: View) -> None:
    """All the fills or lines of a layer become one path."""

    def at(point: Point) -> str:
        return f"{(point[0] - view.window.left) / view.scale:.2f} {(view.window.top - point[1]) / view.scale:.2f}"

    def path(points: Sequence[Point], *, is_closed: bool) -> str:
        return "M" + "L".join(map(at, points)) + ("Z" if is_closed else "")

    fills: dict[Layer, list[str]] = defaultdict(list)
    lines: dict[Layer, list[str]] = defaultdict(list)
    texts = []
    for stroke in strokes(shapes):
        match stroke:
            case Fill():
                fills[stroke.layer] += [path(ring, is_closed=True) for ring in stroke.rings]
            case Line():
                lines[stroke.layer].append(path(stroke.points, is_closed=stroke.closed))
            case Arc():
                start, *ends = (at(_on(stroke, share)) for share in (0, 0.5, 1))
                radius = stroke.radius / view.scale
                lines[stroke.layer].append(
                    f"M{start}" + "".join(f"A{radius:.2f} {radius:.2f} 0 0 0 {end}" for end in ends)
                )
            case Text() if stroke.text and view.window.holds(extent(stroke)):
                texts.append(stroke)
    for layer, parts in fills.items():
        SubElement(parent, "path", d="".join(parts), fill=layer.color)
    for layer, parts in lines.items():
        pen = {"stroke-width": str(layer.weight_mm)} | (
            {"stroke-dasharray": " ".join(map(str, DASH_DOT_MM))} if layer.dash_dot else {}
        )
        SubElement(parent, "path", pen, d="".join(parts), fill="none", stroke=layer.color)
    for text in texts:
        style = {"font-size": f"{text.height / view.scale / CAPITAL_PER_EM:.2f}", "text-anchor": _ANCHORS[text.align]}
        place = f"translate({at(text.at)})" + (f" rotate({-text.rotation:g})" if text.rotation else "")
        SubElement(parent, "text", style, transform=place, fill=text.layer.color).text = text.text


def _on(arc: Arc, share: float) -> Point:
    angle = radians(arc.start + (arc.end - arc.start) * share)
    return arc.center[0] + arc.radius * cos(angle), arc.center[1] + arc.radius * sin(angle)
