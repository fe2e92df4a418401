"""Takes model space apart into strokes and texts in world coordinates, through blocks of any scale and handedness."""

import re
from cmath import rect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import radians, sqrt, tan
from typing import Any

from ezdxf import path
from ezdxf.document import Drawing
from ezdxf.math import Matrix44, Vec3
from ezdxf.tools.text import plain_mtext

from calculators.building.reading.dxf.curves import flattened
from calculators.building.reading.dxf.loading import MAX_ENTITIES, load, too_many
from calculators.building.reading.dxf.sketch import Note, Origin, Sketch, Skip, Stroke, pattern, role_of
from calculators.building.reading.labels import BUNK, BUNK_SLEEPS, read_label
from specs.errors import CalcgateError, InvalidInput, TooLarge, quoted
from specs.plan import RoomKind
from specs.wording import cited, say

MAX_NESTING = 16
MAX_POINTS = 2_000_000

_FARTHEST = 1e12
_MM_BY_INSUNITS = {1: 25.4, 2: 304.8, 4: 1.0, 5: 10.0, 6: 1000.0, 14: 100.0}
_TAGS = ("kind", "storey", "residents", "area", "number")
_UNREAD = ("ACAD_PROXY_ENTITY", "MULTILEADER", "REGION", "3DSOLID", "IMAGE", "PDFUNDERLAY", "AEC")
_LETTER_WIDTH = 0.7


def sketch_of(content: bytes) -> tuple[Sketch, float | None]:
    """Also the unit that the header declares, in millimetres."""
    try:
        document = load(content)
        _size(document, document.modelspace(), (), {})
        walker = _Walker(document)
        walker.walk(document.modelspace(), Matrix44(), None, "")
        declared = document.header.get("$INSUNITS") if b"$INSUNITS" in content else None
        return walker.sketch, _MM_BY_INSUNITS.get(declared or 0)
    except CalcgateError:
        raise
    except Exception as error:  # ezdxf meets damage with errors of every type.
        raise InvalidInput(
            f"The DXF file is damaged: {quoted(str(error), 120)}. Save it again.", "file", text=say("dxf.damaged")
        ) from error


def _size(
    document: Drawing, entities: Iterable[Any], within: tuple[str, ...], known: dict[tuple[str, int], int]
) -> int:
    """Counts entities without expanding blocks, so that an excess is refused at once."""
    if len(within) > MAX_NESTING:
        raise TooLarge(say("dxf.nesting", most=MAX_NESTING), "file")
    total = 0
    for entity in entities:
        total += 1
        if entity.dxftype() == "INSERT":
            name = entity.dxf.name.lower()
            if name in within:
                raise InvalidInput(say("dxf.block_in_itself", name=cited(entity.dxf.name)), "file")
            if (block := document.blocks.get(name)) is None:
                raise InvalidInput(say("dxf.block_missing", name=cited(entity.dxf.name)), "file")
            if (key := (name, len(within))) not in known:
                known[key] = _size(document, block, (*within, name), known)
            copies = max(1, entity.dxf.row_count) * max(1, entity.dxf.column_count)
            total += copies * (1 + known[key] + len(entity.attribs)) - 1
        if total > MAX_ENTITIES:
            raise too_many()
    return total


def _flat(point: Any) -> complex:
    return complex(point[0], point[1])


def _placed(points: Iterable[complex], matrix: Matrix44) -> list[complex]:
    origin, x, y = _flat(matrix.origin), _flat(matrix.ux), _flat(matrix.uy)
    placed = [origin + x * point.real + y * point.imag for point in points]
    if not all(abs(point) < _FARTHEST for point in placed):
        raise ValueError("a coordinate is out of range")
    return placed


def _own_plane(entity: Any, matrix: Matrix44) -> Matrix44:
    ocs = entity.ocs()
    return Matrix44.ucs(ocs.ux, ocs.uy, ocs.uz) @ matrix if ocs.transform else matrix


def _vertices(entity: Any) -> Iterator[tuple[list[tuple[complex, float]], bool]]:
    """Each run of points and bulges, and whether it lies in the entity's own plane."""
    dxf = entity.dxf
    match entity.dxftype():
        case "LINE":
            yield [(_flat(dxf.start), 0), (_flat(dxf.end), 0)], False
        case "LWPOLYLINE":
            run = [(complex(x, y), float(bulge)) for x, y, bulge in entity.get_points("xyb")]
            yield run + run[: entity.closed], True
        case "POLYLINE" if entity.is_2d_polyline or entity.is_3d_polyline:
            drawn = (
                vertex.dxf for vertex in entity.vertices if not vertex.dxf.flags & vertex.SPLINE_FRAME_CONTROL_POINT
            )
            run = [(_flat(vertex.location), vertex.bulge) for vertex in drawn]
            yield run + run[: entity.is_closed], entity.is_2d_polyline
        case "CIRCLE" | "ARC" as kind:
            start = dxf.start_angle if kind == "ARC" else 0
            sweep = (dxf.end_angle - start) % 360 if kind == "ARC" else 0
            steps = [(0, sweep), (sweep, 0)] if sweep else [(0, 180), (180, 180), (0, 0)]
            center = _flat(dxf.center)
            yield [(center + rect(dxf.radius, radians(start + at)), tan(radians(on) / 4)) for at, on in steps], True
        case "ELLIPSE" | "SPLINE" | "HATCH" as kind:
            for curve in path.from_hatch(entity) if kind == "HATCH" else [path.make_path(entity, segments=4)]:
                if (
                    len(curve)
                    and 0 < (size := max(abs(at - curve.start) for at in curve.control_vertices())) < _FARTHEST
                ):
                    run = [(_flat(point), 0) for point in curve.flattening(size / 20_000)]
                    yield run + run[: kind == "HATCH"], False
        case "MLINE":
            for part in entity.virtual_entities():
                if part.dxftype() != "HATCH":
                    yield from _vertices(part)


class _Walker:
    def __init__(self, document: Drawing) -> None:
        self.sketch, self._points = Sketch(), 0
        self._hidden = {layer.dxf.name.lower() for layer in document.layers if layer.is_off() or layer.is_frozen()}

    def walk(self, entities: Iterable[Any], matrix: Matrix44, parent: Origin | None, block_role: str) -> None:
        for entity in entities:
            kind = entity.dxftype()
            if kind.startswith(_UNREAD) or not hasattr(entity, "transparency"):
                self.sketch.skipped.append(Skip(Origin(kind, entity.dxf.handle or ""), "unread"))
                continue
            origin = Origin(entity.dxf.layer, entity.dxf.handle or "")
            if parent:  # In a block, layer 0 stands for the layer of the insert.
                origin = Origin(
                    parent.layer if origin.layer == "0" else origin.layer, f"{parent.handle}/{origin.handle}"
                )
            role = block_role or role_of(origin.layer)
            if entity.dxf.invisible:
                continue
            if kind == "INSERT":
                self._insert(entity, matrix, origin, block_role)
            elif kind in ("TEXT", "MTEXT") or (kind == "ATTDEF" and entity.is_const):
                self.sketch.notes.append(_note(entity, matrix, origin, role))
            else:
                is_hidden = origin.layer.lower() in self._hidden and role != "rooms"
                self._strokes(entity, matrix, origin, "fitting" if is_hidden else role)

    def _insert(self, entity: Any, matrix: Matrix44, origin: Origin, block_role: str) -> None:
        block = entity.block()
        if block.block_record.is_xref:
            self.sketch.skipped.append(Skip(origin, "unread"))
        # A block that holds a whole room may well be named after its beds or its door.
        if (named := role_of(entity.dxf.name)) in ("fitting", "glazing") and not any(
            role_of(part.dxf.layer) in ("rooms", "walls") for part in block if part.dxf.is_supported("layer")
        ):
            block_role = block_role or named
        for copy in entity.multi_insert() if entity.mcount > 1 else [entity]:
            self.walk(block, copy.matrix44() @ matrix, origin, block_role)
            if filled := [attribute for attribute in copy.attribs if attribute.dxf.text.strip()]:
                self.sketch.notes.append(_tag(filled, matrix, origin, block_role or role_of(origin.layer)))

    def _strokes(self, entity: Any, matrix: Matrix44, origin: Origin, role: str) -> None:
        kind, width = entity.dxftype(), 0.0
        if kind == "LWPOLYLINE" and entity.has_width:
            width = entity.dxf.const_width or min(min(pair) for pair in entity.get_points("se")[:-1] or [(0,)])
        elif kind == "POLYLINE":
            width = entity.dxf.default_start_width
        width = abs(_flat(matrix.ux)) * width if 0 < width < _FARTHEST else 0
        for vertices, is_in_own_plane in _vertices(entity):
            placing = _own_plane(entity, matrix) if is_in_own_plane else matrix
            corners, arcs = flattened(vertices)
            self._points += len(corners)
            if self._points > MAX_POINTS:
                raise TooLarge(say("dxf.points", most=MAX_POINTS), "file")
            points = _placed(corners, placing)
            if size := max((abs(point - points[0]) for point in points), default=0):
                if abs(points[-1] - points[0]) < size * 3e-4:
                    points[-1] = points[0]
                arcs = [_placed(arc, placing) for arc in arcs]
                self.sketch.strokes.append(Stroke(origin, role, points, arcs, width, kind == "HATCH"))


def _note(entity: Any, matrix: Matrix44, origin: Origin, role: str) -> Note:
    dxf = entity.dxf
    if entity.dxftype() == "MTEXT":
        # A raised 2 is a stacked fraction with nothing below.
        text = str(plain_mtext(re.sub(r"\\S2\^ ?;", "2", entity.text)))
        at, height, along = _flat(dxf.insert), dxf.char_height, _flat(Vec3(entity.get_text_direction()).normalize())
        row, column = divmod(dxf.attachment_point - 1, 3)
        right, up = (1 - column) / 2, (row - 1) / 2
    else:
        text, matrix = entity.plain_text(), _own_plane(entity, matrix)
        _, first, second = entity.get_placement()
        at = _flat(first) if second is None else (_flat(first) + _flat(second)) / 2
        height, along = dxf.height, rect(1, radians(dxf.rotation))
        right, up = {0: 0.5, 2: -0.5}.get(dxf.halign, 0), {2: 0, 3: -0.5}.get(dxf.valign, 0.5)
    lines = text.splitlines() or [""]
    offset = complex(right * max(map(len, lines)) * _LETTER_WIDTH, up * (1.6 * len(lines) - 0.6))
    at, middle = _placed((at, at + offset * along * height), matrix)
    scale = sqrt(abs(_flat(matrix.ux)) * abs(_flat(matrix.uy)))
    elevation = matrix.transform(dxf.insert).z
    return Note(origin, role, text.strip(), read_label([text]), at, middle, abs(height) * scale, elevation=elevation)


def _tag(attributes: list[Any], matrix: Matrix44, origin: Origin, role: str) -> Note:
    """An attribute's tag says what a bare value means."""
    lines, kind, storey, number, residents = list[str](), None, None, "", None
    bunks = 0
    for attribute in attributes:
        value, tag = attribute.plain_text().strip(), attribute.dxf.tag.replace("_", " ")
        meaning = next((key for key in _TAGS if pattern(f"tag.{key}").search(tag)), "")
        is_count = bool(re.fullmatch(r"[0-9]{1,3}", value))
        if meaning == "kind" and value in list(RoomKind):
            kind = RoomKind(value)
        elif meaning == "storey":
            storey = int(value) if is_count else None
        elif meaning == "residents" and is_count:
            if BUNK.search(tag):
                bunks = int(value)
            else:
                residents = int(value)
        elif meaning == "number":
            number = value
        else:
            lines.append(f"S={value}" if meaning == "area" and value[:1].isdigit() else value)
    label = read_label(lines)
    if kind:
        label = replace(label, name=" ".join(lines)[:90], kind=kind, occupants=None, area_m2=None)
    occupants = label.occupants if residents is None else residents
    if bunks:
        occupants, label = max(occupants or 0, BUNK_SLEEPS * bunks), replace(label, has_bunks=True)
    name = f"{label.name} {number[:20]}".strip()
    label = replace(label, name=name, number=number or label.number, occupants=occupants)
    note = _note(attributes[0], matrix, origin, role)
    return replace(note, text=name, label=label, storey=storey, is_exact=bool(kind))
