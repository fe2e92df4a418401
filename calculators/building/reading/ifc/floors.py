"""Finds a space's floor and clear height in its triangles, whichever way they are wound."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from calculators.building.reading.ifc.records import Floor

Mesh: TypeAlias = NDArray[np.float64]
"""Triangles × corners × (x, y, z), in millimetres."""

_GRID_MM = 0.01
_FLAT_MM = 1
_STEEPEST_FLOOR_COS = 0.7
_HEADROOM_MM = 1800
"""What lies higher than this above a space's lowest point is not its floor, and what lies lower is no ceiling."""
_CEILING_GAP_MM = 2
_CEILING_SHARE = 0.9
_NOISE_SHARE = 0.001


class Faces:
    """The triangles that have an area in plan."""

    def __init__(self, mesh: Mesh) -> None:
        normals = np.cross(mesh[:, 1] - mesh[:, 0], mesh[:, 2] - mesh[:, 0])
        seen = abs(normals[:, 2]) > 1e-6 * np.linalg.norm(normals, axis=1)
        self.mesh, self.normals = mesh[seen], normals[seen]
        self.low, self.high = self.mesh[:, :, 2].min(axis=1), self.mesh[:, :, 2].max(axis=1)
        self.shapes = shapely.polygons(self.mesh[:, :, :2])
        self.tree = shapely.STRtree(self.shapes)

    def lowest(self) -> NDArray[np.bool_]:
        """Which have no other triangle beneath their middle."""
        middles = self.mesh.mean(axis=1)
        own, other = self.tree.query(shapely.points(middles[:, :2]), predicate="intersects")
        above_mm = ((middles[own] - self.mesh[other, 0]) * self.normals[other]).sum(axis=1) / self.normals[other, 2]
        return ~np.isin(np.arange(len(middles)), own[above_mm > _FLAT_MM])


def _union(shapes: Sequence[shapely.Geometry]) -> shapely.Geometry:
    """Without the hairline cracks that rounding leaves between triangles."""
    closed = shapely.union_all(shapes).buffer(_GRID_MM * 10, join_style="mitre")
    return shapely.set_precision(closed.buffer(-_GRID_MM * 10, join_style="mitre"), _GRID_MM).simplify(_GRID_MM * 5)


def floor_of(mesh: Mesh, overhead: Faces) -> Floor | None:
    """None if there is nothing to stand on. `overhead` is the model's slabs and ceilings."""
    faces = Faces(mesh)
    if not len(faces.mesh):
        return None
    level, top = faces.low.min(), faces.high.max()
    is_gentle = abs(faces.normals[:, 2]) >= _STEEPEST_FLOOR_COS * np.linalg.norm(faces.normals, axis=1)
    underside = faces.lowest()
    walked = underside & is_gentle & (faces.low < level + _HEADROOM_MM)
    if not (shape := _union(faces.shapes[walked])).area:
        return None
    raised = faces.shapes[underside & (faces.high > level + _FLAT_MM)]
    is_uneven = shapely.area(raised).sum() > _NOISE_SHARE * shape.area
    is_prism = not is_uneven and top > level + _HEADROOM_MM and (faces.low[~underside] > top - _FLAT_MM).all()
    height = round(top - level, 1) if is_prism and _is_ceiled(shape, level, top, overhead) else None
    return Floor(wkt=shape.wkt, level_mm=level, height_mm=height, is_uneven=is_uneven)


def _is_ceiled(floor: shapely.Geometry, level: float, top: float, overhead: Faces) -> bool:
    """Exporters often extrude a room to a default height or to the next level, so its top alone proves nothing."""
    near = overhead.tree.query(floor, predicate="intersects")
    near = near[(overhead.high[near] > level + _HEADROOM_MM) & (overhead.low[near] < top + _CEILING_GAP_MM)]
    is_lower = overhead.low[near] < top - _CEILING_GAP_MM
    lower, at_top = (_union(overhead.shapes[part]).intersection(floor).area for part in (near[is_lower], near))
    return bool(lower <= _NOISE_SHARE * floor.area and at_top >= _CEILING_SHARE * floor.area)


def floor_within(edges: NDArray[np.float64]) -> Floor | None:
    """From a footprint: edges × ends × (x, y, z). None unless they close, on one level."""
    if not len(edges) or np.ptp(edges[:, :, 2]) > _FLAT_MM:
        return None
    lines = shapely.union_all(shapely.linestrings(edges[:, :, :2]), grid_size=_GRID_MM)
    shape = shapely.build_area(lines).simplify(_GRID_MM * 5)
    if not shape.area or abs(shape.length - lines.length) > _FLAT_MM:
        return None
    return Floor(wkt=shape.wkt, level_mm=edges[0, 0, 2], height_mm=None, is_uneven=False, is_footprint=True)
