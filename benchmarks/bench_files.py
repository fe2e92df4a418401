"""How reading a drawing and auditing it grows with its rooms."""

import io
from collections.abc import Iterator
from statistics import fmean, median

import ezdxf
import shapely

from benchmarks.measure import Row, time_ms
from calculators.building.audit import audit_plan
from calculators.building.reading.dxf import read_dxf
from specs.plan import AuditRequest
from specs.tool import Upload


def drawing(bedrooms: int, *, as_walls: bool) -> Upload:
    """Bedrooms on both sides of one corridor."""
    length, doors = bedrooms // 2 * 3100 - 100, []
    rooms = [("Corridor", shapely.box(0, -900, length, 900))]
    for at in range(bedrooms):
        x, side = at // 2 * 3100, (-1) ** at
        rooms.append((f"Bedroom {at + 1}, 2 persons", shapely.box(x, side * 1000, x + 3000, side * 5500)))
        doors.append(shapely.box(x + 500, side * 800, x + 1400, side * 1100))
    shapes = [shape for _, shape in rooms]
    if as_walls:
        shapes = shapely.get_parts(shapely.box(-200, -5700, length + 200, 5700) - shapely.union_all(shapes + doors))
    document = ezdxf.new(units=ezdxf.units.MM)
    for ring in shapely.get_rings(shapes):
        document.modelspace().add_lwpolyline(ring.coords, dxfattribs={"layer": "Walls" if as_walls else "Rooms"})
    for name, shape in rooms:
        document.modelspace().add_text(name, height=150).set_placement(shape.centroid.coords[0])
    document.write(output := io.StringIO())
    return Upload("plan.dxf", output.getvalue().encode())


def audit_ms(upload: Upload) -> float:
    return time_ms(lambda: audit_plan(AuditRequest(rooms=read_dxf(upload, {"lang": "en"})["rooms"])))


def rows() -> Iterator[Row]:
    for name, as_walls in (("outlines", False), ("wall lines", True)):
        few, many = (drawing(rooms, as_walls=as_walls) for rooms in (100, 1000))
        # In rounds of equal work, so that a noisy moment or a garbage collection does not fall on one size alone.
        rounds = [(fmean(audit_ms(few) for _ in range(10)), audit_ms(many)) for _ in range(5)]
        small, large = map(median, zip(*rounds, strict=True))
        yield Row(f"DXF of {name} read and audited, 1000 rooms", large, "100 rooms", small, "ratio ≤ 15")
