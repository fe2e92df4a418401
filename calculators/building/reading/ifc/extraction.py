"""Takes the spaces, doors and windows out of a model with IfcOpenShell. It runs in a child process."""

import re
from collections.abc import Sequence
from math import ceil, isclose
from pathlib import Path
from typing import Any

import ifcopenshell
import ifcopenshell.geom
import ifcopenshell.util.element
import ifcopenshell.util.placement
import ifcopenshell.util.unit
import numpy as np
import shapely
from ifcopenshell.ifcopenshell_wrapper import CURVES, logger
from numpy.typing import NDArray

from calculators.building.model.extra import OWN_PROPERTIES
from calculators.building.reading.ifc.floors import Faces, Mesh, floor_of, floor_within
from calculators.building.reading.ifc.records import Contents, Filling, Skip, Space
from specs.errors import InvalidInput, NeedsInput, TooLarge, quoted
from specs.plan import MAX_ROOMS
from specs.wording import cited, joined, say

_SPACE = re.compile(rb"=\s*IFCSPACE\s*\(\s*'[\w$]+'", re.IGNORECASE)
"""With its GlobalId, whose single quotes cannot stand inside a user's text."""
_NULL_CORNER = re.compile(rb"IFCPOLY(?:LINE|LOOP)\(\([#\d,\s]*\$[#\d,\s$]*\)\);")
_TWICE = "Overwriting instance"
_FARTHEST = 1e12
_OCCUPANCY_SETS = ("Pset_SpaceOccupancyRequirements", "Pset_SpaceCommon")
_MOST_OVERHEAD = 3000
"""With more slabs and ceilings than this, heights are left out rather than waited for."""
_BODIES = ("Body", "Facetation", None)
_MOST_FILLINGS = 2 * MAX_ROOMS
_STAIR_NEAR_MM = 3000
_CHORD_MM = 0.3
_NO_MESH: Mesh = np.empty((0, 3, 3))


def extract(path: Path, unit_mm: float | None) -> Contents:
    """`unit_mm` stands in for the model's own unit of length."""
    log: Any = logger()
    log.output_format(log.FMT_INMEMORY)
    model: Any = ifcopenshell.open(path, logger=log)
    entities = sorted(model.by_type("IfcSpace"), key=lambda entity: entity.id())
    if len(entities) > MAX_ROOMS:
        raise TooLarge(say("ifc.spaces", most=MAX_ROOMS), "file")
    # IfcOpenShell reads on past a broken line, and a lost corner would change an area silently.
    faults = [one.message for one in log.log_messages() if one.severity >= log.LOG_ERROR or _TWICE in one.message]
    text = path.read_bytes()
    faults += [line.decode() for line in _NULL_CORNER.findall(text)]
    if faults or len(entities) < len(_SPACE.findall(text)):
        cause = quoted(faults[0], 150) if faults else "a space is lost"
        advice = say("ifc.export_again")
        raise InvalidInput(
            f"The IFC file is damaged: {cause}. {advice}", "file", text=say("ifc.damaged", advice=advice)
        )
    spaces = [_space(entity) for entity in entities]
    if all(space.skip for space in spaces):
        raise InvalidInput(say("ifc.no_rooms", advice=say("ifc.from_revit")), "file")

    mesher = _Mesher(model, unit_mm)
    covers = [entity for kind in ("IfcSlab", "IfcRoof", "IfcCovering") for entity in model.by_type(kind)]
    overhead = Faces(np.concatenate([_NO_MESH, *map(mesher.mesh, covers if len(covers) <= _MOST_OVERHEAD else ())]))
    for space, entity in zip(spaces, entities, strict=True):
        if not space.skip and all(map(_is_sound, model.traverse(entity.Representation or entity))):
            has_body = _view(entity, _BODIES)
            space.floor = floor_of(mesher.mesh(entity), overhead) if has_body else floor_within(mesher.edges(entity))
    if bare := [space for space in spaces if not space.skip and not space.floor]:
        names = joined(
            say("ifc.space", number=one.id, name=cited(f"{one.name} {one.long_name}".strip())) for one in bare[:5]
        )
        raise InvalidInput(
            say("ifc.no_geometry", count=len(bare), names=names, advice=say("ifc.from_revit")),
            "file",
        )
    fillings = [*model.by_type("IfcDoor"), *model.by_type("IfcWindow")]
    stairs = [entity for kind in ("IfcStair", "IfcStairFlight") for entity in model.by_type(kind)]
    steps = np.concatenate([_NO_MESH, *map(mesher.mesh, stairs if len(stairs) <= _MOST_OVERHEAD else ())]).reshape(
        -1, 3
    )
    is_few = len(fillings) <= _MOST_FILLINGS
    return Contents(
        schema_name=model.schema,
        spaces=spaces,
        fillings=[
            _filling(one, mesher, steps) if is_few else Filling(id=one.id(), is_door=one.is_a("IfcDoor"))
            for one in fillings
        ],
        has_curtain_walls=bool(model.by_type("IfcCurtainWall")),
    )


def _filling(entity: Any, mesher: "_Mesher", steps: NDArray[np.float64]) -> Filling:
    """It stands where its opening is, or else its body. Its own x axis runs along the wall."""
    filling = Filling(id=entity.id(), is_door=entity.is_a("IfcDoor"))
    shapes = (mesher.mesh(own) for own in (*(link.RelatingOpeningElement for link in entity.FillsVoids), entity))
    corners = next((mesh for mesh in shapes if len(mesh)), _NO_MESH).reshape(-1, 3)
    if not len(corners) or not entity.ObjectPlacement or not entity.OverallWidth or not entity.OverallHeight:
        return filling
    along = ifcopenshell.util.placement.get_local_placement(entity.ObjectPlacement)[:2, 0]
    center, sill = (corners.min(axis=0) + corners.max(axis=0))[:2] / 2, corners[:, 2].min()
    filling.width_mm, filling.height_mm = entity.OverallWidth * mesher.unit_mm, entity.OverallHeight * mesher.unit_mm
    filling.center_mm, filling.across, filling.sill_mm = (center[0], center[1]), (-along[1], along[0]), sill
    filling.has_stair_near = bool((np.linalg.norm(steps - (*center, sill), axis=1) < _STAIR_NEAR_MM).any())
    return filling


def _view(entity: Any, names: Sequence[str | None]) -> Any:
    views = entity.Representation.Representations if entity.Representation else ()
    return next((view for view in views if view.RepresentationIdentifier in names), None)


class _Mesher:
    def __init__(self, model: Any, unit_mm: float | None) -> None:
        if not unit_mm and not ifcopenshell.util.unit.get_project_unit(model, "LENGTHUNIT"):
            raise NeedsInput(
                "The model states no unit of length. Give it as `file_options.unit`.",
                "file_options",
                text=say("ifc.no_unit"),
            )
        # Meshes come in what IfcOpenShell takes for metres.
        self._to_mm = unit_mm / ifcopenshell.util.unit.calculate_unit_scale(model) if unit_mm else 1000
        self.unit_mm = self._to_mm * ifcopenshell.util.unit.calculate_unit_scale(model)
        self._solids, self._curves = self._settings(), self._settings()
        self._curves.set("dimensionality", CURVES)

    def _settings(self) -> Any:
        settings: Any = ifcopenshell.geom.settings()  # type: ignore[no-untyped-call]
        settings.set("use-world-coords", True)
        settings.set("mesher-linear-deflection", _CHORD_MM / self._to_mm)
        return settings

    def mesh(self, entity: Any) -> Mesh:
        """Empty unless the whole body could be built."""
        return self._built(entity, _view(entity, _BODIES), self._solids, "faces").reshape(-1, 3, 3)

    def edges(self, entity: Any) -> NDArray[np.float64]:
        """Of the footprint."""
        return self._built(entity, _view(entity, ["FootPrint"]), self._curves, "edges").reshape(-1, 2, 3)

    def _built(self, entity: Any, view: Any, settings: Any, parts: str) -> NDArray[np.float64]:
        log: Any = logger()
        log.output_format(log.FMT_INMEMORY)
        try:
            shape: Any = view and ifcopenshell.geom.create_shape(settings, entity, view, logger=log)
        except RuntimeError:
            return _NO_MESH
        if not shape or any(entry.severity >= log.LOG_ERROR for entry in log.log_messages()):
            return _NO_MESH
        corners: NDArray[np.float64] = np.array(shape.geometry.verts).reshape(-1, 3) * self._to_mm
        return corners.take(getattr(shape.geometry, parts), axis=0) if len(corners) else _NO_MESH


def _is_sound(entity: Any) -> bool:
    """IfcOpenShell makes some shape even of a ring that crosses itself or has a broken corner."""
    if entity.is_a() not in ("IfcPolyline", "IfcPolyLoop"):
        return True
    points = [getattr(point, "Coordinates", ()) for point in entity[0]]
    if set(map(len, points)) not in ({2}, {3}) or np.abs(points).max() > _FARTHEST:
        return False
    if len(points) < 4 or len(points[0]) == 3 or points[0] != points[-1]:
        return True
    ring = shapely.Polygon(points)
    return isclose(ring.area, shapely.make_valid(ring).area, rel_tol=1e-4)


def _space(entity: Any) -> Space:
    sets: Any = ifcopenshell.util.element.get_psets(entity, psets_only=True)
    occupancy = [sets.get(name, {}) for name in _OCCUPANCY_SETS]
    heads = (_count(one.get(key)) for key in ("OccupancyNumber", "OccupancyNumberPeak") for one in occupancy)
    own, wholes = sets.get(OWN_PROPERTIES, {}), _wholes(entity)
    storey = next((whole for whole in wholes if whole.is_a("IfcBuildingStorey")), None)
    return Space(
        id=entity.id(),
        guid=_text(entity.GlobalId),
        name=_text(entity.Name),
        long_name=_text(entity.LongName),
        storey_id=storey.id() if storey else None,
        storey_name=_text(storey.Name) if storey else "",
        use=next(filter(None, (_text(one.get("OccupancyType")) for one in occupancy)), ""),
        own_kind=_text(own.get("Kind")) if own.get("KindOf") == entity.LongName else "",
        occupants=next(filter(None, heads), None),
        skip=_skip(entity, wholes, is_external=sets.get("Pset_SpaceCommon", {}).get("IsExternal") is True),
    )


def _wholes(entity: Any) -> list[Any]:
    """What a space is a part of, the nearest first."""
    found = [entity]
    while (whole := ifcopenshell.util.element.get_parent(found[-1])) and whole not in found:
        found.append(whole)
    return found[1:]


def _skip(entity: Any, wholes: list[Any], *, is_external: bool) -> Skip | None:
    kind = getattr(entity, "PredefinedType", None) or getattr(entity, "InteriorOrExteriorSpace", None)
    if is_external or kind == "EXTERNAL":
        return "outdoor"
    if kind == "GFA":
        return "gross"
    if _is_group(entity):
        return "group"
    return "part" if any(whole.is_a("IfcSpace") and not _is_group(whole) for whole in wholes) else None


def _is_group(entity: Any) -> bool:
    """A flat is made of rooms, where a room is made only of partial spaces."""
    parts = [part for link in entity.IsDecomposedBy for part in link.RelatedObjects if part.is_a("IfcSpace")]
    is_whole = entity.Representation and entity.CompositionType != "COMPLEX"
    return any(part.CompositionType != "PARTIAL" or not is_whole for part in parts)


def _text(value: object) -> str:
    return " ".join("".join(filter(str.isprintable, " ".join(str(value or "")[:500].split()))).split())


def _count(value: object) -> int:
    """Zero is also what exporters write for "not stated"."""
    try:
        return max(0, ceil(float(str(value).replace(",", "."))))
    except (ValueError, OverflowError):
        return 0
