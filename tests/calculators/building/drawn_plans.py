"""Small DXF plans of four rooms, drawn as outlines or as walls, and what is read from them."""

import io
from itertools import pairwise

import ezdxf
import pytest
import shapely
from shapely import Polygon, box

from calculators.building.reading.dxf import read_dxf
from specs.files import PlanOptions
from specs.tool import Upload
from tests.samples import ROOT

FILES = ROOT / "fixtures/files"
ROOMS = {
    "Bedroom 1, 2 persons": box(0, 0, 3000, 4500),
    "Bedroom 2, 3 persons": box(3000, 0, 7500, 4500),
    "Kitchen": box(7500, 0, 10500, 4500),
    "Corridor": box(0, 4500, 10500, 6700),
}


def saved(document, form="asc"):
    document.write(output := io.StringIO() if form == "asc" else io.BytesIO(), fmt=form)
    return document.encode(output.getvalue()) if form == "asc" else output.getvalue()


def read(drawing, **options):
    content = drawing if isinstance(drawing, bytes) else saved(drawing)
    return read_dxf(Upload("plan.dxf", content), {"lang": "en", "file_options": PlanOptions(**options)})


def areas(drawing, **options):
    return {room["name"]: Polygon(room["polygon_mm"]).area / 1e6 for room in read(drawing, **options)["rooms"]}


def net(wall=0):
    return {name: shape.buffer(-wall / 2, join_style="mitre") for name, shape in ROOMS.items()}


def expected(wall=0):
    return pytest.approx({name.split(",")[0]: shape.area / 1e6 for name, shape in net(wall).items()}, rel=1e-3)


def outline(space, shape, layer="0"):
    space.add_polyline2d(shape.exterior.coords, dxfattribs={"layer": layer})


def write(space, text, at):
    space.add_text(text, height=200, dxfattribs={"layer": "T"}).set_placement(at)


def labelled(version="R2010"):
    document = ezdxf.new(version, units=4)
    for name, shape in ROOMS.items():
        write(document.modelspace(), name, shape.centroid.coords[0])
    return document


def outlined(layer="0", version="R2010"):
    document = labelled(version)
    for shape in ROOMS.values():
        outline(document.modelspace(), shape, layer)
    return document


def walled(layer="0", wall=120, door=900, jamb=300, style="jambs"):
    document = labelled()
    space, half = document.modelspace(), wall / 2
    gaps = [box(x + half + jamb, 4499 - half, x + half + jamb + door, 4501 + half) for x in (0, 3000, 7500)]
    gaps += [box(-half - 1, 5000, half + 1, 6000), box(4000, -half - 1, 6400, half + 1)]
    solid = box(-half, -half, 10500 + half, 6700 + half) - shapely.union_all(list(net(wall).values()))
    lines = (solid - shapely.union_all(gaps)).boundary
    if style == "open ends":
        lines = solid.boundary - shapely.union_all(gaps)
    if style == "single":
        lines = shapely.union_all([shape.boundary for shape in ROOMS.values()]) - shapely.union_all(gaps)
    for line in shapely.get_parts(lines):
        for start, end in pairwise(line.coords):
            space.add_line(start, end, dxfattribs={"layer": layer})
    if style == "furnished":
        for x, y, *_ in (gap.bounds for gap in gaps[:3]):
            space.add_arc((x, y), door, 270, 360, dxfattribs={"layer": layer})
            space.add_line((x, y), (x, y - door), dxfattribs={"layer": layer})
        outline(space, box(half, half, half + 900, half + 2000), layer)
        outline(space, box(4800, 1800, 5800, 2700), layer)
        for start, end in pairwise([(8500, half), (8500, 1200), (9700, 1200), (9700, half)]):
            space.add_line(start, end, dxfattribs={"layer": layer})
    return document


def moved(document, matrix):
    for entity in document.modelspace():
        entity.transform(matrix)
    return document
