"""The DXF back end: millimetres, named layers, blocks, real dimensions, and a layout for each sheet."""

import io
import re
from collections.abc import Iterable
from dataclasses import replace

import ezdxf
from ezdxf.colors import RGB
from ezdxf.enums import TextEntityAlignment
from ezdxf.layouts.base import BaseLayout

from calculators.drafting import strokes
from calculators.drafting.model import (
    LETTERING_MM,
    Arc,
    Box,
    Dimension,
    Drawing,
    Fill,
    Insert,
    Layer,
    Line,
    Shape,
    Sheet,
    Text,
    View,
)

_WORKING_SCALE = 100
_STYLE = "unicode"  # LibreCAD picks a font by the name of the style, and this one has Cyrillic.
_FONT = "arial.ttf"  # Every AutoCAD has it, and it is narrower than the font that text is measured in.
_DASH_DOT = "AXIS"
_VIEWPORTS = Layer("G-VIEWPORT")
_SHEET_GAP_MM = 20
_ATTRIBUTE_MM = 100
_ALIGNMENTS = {
    "left": TextEntityAlignment.LEFT,
    "center": TextEntityAlignment.CENTER,
    "right": TextEntityAlignment.RIGHT,
}
_BLACK_OR_WHITE = 7

CAD_CODE = re.compile(
    r"""
      % (?= [%<] )      # %%d and the like, or a field
    | (?<= % ) %
    | \\ (?= [UuMm]\+ ) # a character by its number
    | \^                # ^J and other control characters
    """,
    re.VERBOSE,
)


def literal(text: str) -> str:
    r"""Text that CAD programs show as it is. In a TEXT entity, unlike MTEXT, `\P` needs no escape.

    >>> print(literal(r"5% \P %%d \U+0041 ^J"))
    5% \P %%%%%%d \U+005CU+0041 ^ J
    """
    return CAD_CODE.sub(lambda code: {"%": "%%%", "\\": r"\U+005C", "^": "^ "}[code[0]], text)


def to_dxf(drawing: Drawing) -> bytes:
    # ezdxf has only this global switch for leaving out dates and random ids.
    before, ezdxf.options.write_fixed_meta_data_for_testing = ezdxf.options.write_fixed_meta_data_for_testing, True
    try:
        return _Writer().write(drawing)
    finally:
        ezdxf.options.write_fixed_meta_data_for_testing = before


def _into_model_space(sheet: Sheet, index: int) -> Sheet:
    """A diagram has no scale: its sheets lie side by side in model space, where every CAD program shows them."""
    paper, left = sheet.paper, index * (sheet.paper.width + _SHEET_GAP_MM)
    shapes = [strokes.shifted(shape, left, 0) for shape in sheet.shapes]
    return replace(sheet, shapes=[], views=[View(shapes, Box(left, 0, left + paper.width, paper.height), (0, 0), 1)])


class _Writer:
    def __init__(self) -> None:
        self._doc = ezdxf.new("R2013", units=ezdxf.units.MM)
        self._doc.styles.add(_STYLE, font=_FONT)
        self._doc.linetypes.add(_DASH_DOT, [11, 8, -1.2, 0.6, -1.2], description="Axis __ . __")
        self._doc.header["$LWDISPLAY"] = 1

    def write(self, drawing: Drawing) -> bytes:
        doc, model = self._doc, self._doc.modelspace()
        if not any(sheet.views for sheet in drawing):
            drawing = [_into_model_space(sheet, index) for index, sheet in enumerate(drawing)]
        views = [view for sheet in drawing for view in sheet.views]
        for shapes in {id(view.shapes): view.shapes for view in views}.values():
            self._add(model, shapes)
        for number, sheet in enumerate(drawing, 1):
            self._add_layout(number, sheet)
        doc.layouts.delete("Layout1")

        left, bottom, right, top = zip(*(view.window for view in views), strict=True)
        whole = Box(min(left), min(bottom), max(right), max(top))
        model.dxf.extmin, model.dxf.extmax = (whole.left, whole.bottom, 0), (whole.right, whole.top, 0)
        doc.set_modelspace_vport(max(whole.height, whole.width * 0.6), whole.center)
        for name in sorted(doc.entitydb.dxf_types_in_use()):  # Else they come in the order of a set.
            doc.classes.add_class(name)
        output = io.StringIO()
        doc.write(output)
        return output.getvalue().encode()

    def _add_layout(self, number: int, sheet: Sheet) -> None:
        layout = self._doc.layouts.new(f"{sheet.paper.name}-{number}")
        layout.page_setup(size=(sheet.paper.width, sheet.paper.height), margins=(0, 0, 0, 0), units="mm")
        self._add(layout, sheet.shapes)
        for view in sheet.views:
            box, layer = view.on_paper, self._layer(_VIEWPORTS)
            self._doc.layers.get(layer).dxf.plot = 0
            layout.add_viewport(
                box.center, (box.width, box.height), view.window.center, view.window.height, dxfattribs={"layer": layer}
            )

    def _layer(self, layer: Layer) -> str:
        if layer.name not in self._doc.layers:
            added = self._doc.layers.add(
                layer.name,
                color=_BLACK_OR_WHITE,
                lineweight=round(layer.weight_mm * 100),
                linetype=_DASH_DOT if layer.dash_dot else "Continuous",
            )
            if layer.color != Layer.color:
                added.rgb = RGB.from_hex(layer.color)
        return layer.name

    def _add(self, space: BaseLayout, shapes: Iterable[Shape]) -> None:
        for shape in (shape for shape in shapes if not shape.layer.is_tint):
            on_layer = {"layer": self._layer(shape.layer)}
            match shape:
                case Line():
                    space.add_lwpolyline(shape.points, "xy", close=shape.closed, dxfattribs=on_layer)
                case Arc() if shape.end - shape.start == 360:
                    space.add_circle(shape.center, shape.radius, dxfattribs=on_layer)
                case Arc():
                    space.add_arc(shape.center, shape.radius, shape.start, shape.end, dxfattribs=on_layer)
                case Fill(rings=[[first, second, third, fourth]]):
                    space.add_solid([first, second, fourth, third], dxfattribs=on_layer)
                case Fill():
                    hatch = space.add_hatch(color=ezdxf.const.BYLAYER, dxfattribs=on_layer)
                    for index, ring in enumerate(shape.rings):
                        hatch.paths.add_polyline_path(ring, flags=int(index == 0))
                case Text():
                    text = space.add_text(
                        literal(shape.text),
                        height=shape.height,
                        rotation=shape.rotation,
                        dxfattribs=on_layer | {"style": _STYLE},
                    )
                    text.set_placement(shape.at, align=_ALIGNMENTS[shape.align])
                case Insert():
                    self._insert(space, shape)
                case Dimension():
                    base = (shape.line, shape.start[1]) if shape.is_vertical else (shape.start[0], shape.line)
                    style = self._dimension_style(shape.scale)
                    dimension = space.add_linear_dim(
                        base,
                        shape.start,
                        shape.end,
                        angle=90 * shape.is_vertical,
                        dimstyle=style,
                        dxfattribs=on_layer,
                        override=None if shape.text_mm == LETTERING_MM else {"dimtxt": shape.text_mm},
                    )
                    if shape.text_at:
                        dimension.set_location(shape.text_at, leader=False)
                    dimension.render()

    def _insert(self, space: BaseLayout, insert: Insert) -> None:
        name, on_layer = insert.block.name, {"layer": self._layer(insert.layer)}
        hidden = on_layer | {"flags": ezdxf.const.ATTRIB_INVISIBLE, "style": _STYLE, "height": _ATTRIBUTE_MM}
        pitch = 1.5 * _ATTRIBUTE_MM
        if name not in self._doc.blocks:
            self._add(block := self._doc.blocks.new(name), [*insert.block.shapes, *insert.block.guides])
            for guide in insert.block.guides:
                self._doc.layers.get(guide.layer.name).dxf.plot = 0
            for row, (tag, _) in enumerate(insert.attributes):
                block.add_attdef(tag, (0, -row * pitch), dxfattribs=hidden)
        placing = {"rotation": insert.rotation, "xscale": -1 if insert.mirrored else 1}
        reference = space.add_blockref(name, insert.at, dxfattribs=on_layer | placing)
        for row, (tag, value) in enumerate(insert.attributes):
            reference.add_attrib(tag, literal(value), (insert.at[0], insert.at[1] - row * pitch), dxfattribs=hidden)

    def _dimension_style(self, scale: int) -> str:
        name = f"GOST-{scale}"
        if name not in self._doc.dimstyles:
            sizes = {
                "dimtxt": LETTERING_MM,
                "dimtsz": strokes.TICK_MM,
                "dimdle": strokes.OVERRUN_MM,
                "dimexe": strokes.OVERRUN_MM,
                "dimgap": strokes.TEXT_GAP_MM,
                "dimfxl": strokes.EXTENSION_MM,
            }
            manner = {
                "dimscale": scale,
                "dimfxlon": 1,
                "dimtad": 1,
                "dimdec": 0,
                "dimtih": 0,
                "dimtoh": 0,
                "dimtxsty": _STYLE,
            }
            style = self._doc.dimstyles.add(name, dxfattribs=sizes | manner)
            if self._doc.header["$LTSCALE"] == 1 or scale == _WORKING_SCALE:
                style.copy_to_header(self._doc)  # LibreCAD takes dimension text from the header alone.
                self._doc.header["$LTSCALE"], self._doc.header["$PSLTSCALE"] = scale, 0
        return name
