"""An IFC4 file in millimetres with nothing in it that depends on the clock or on chance."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from hashlib import sha256
from itertools import count
from typing import Any, TypeAlias

import ifcopenshell
import ifcopenshell.guid
from shapely import Polygon

Entity: TypeAlias = Any

_TIME_STAMP = "2000-01-01T00:00:00"
_UNITS = (("LENGTH", "MILLI", "METRE"), ("AREA", None, "SQUARE_METRE"), ("VOLUME", None, "CUBIC_METRE"))
_VALUE_TYPES = {bool: "IfcBoolean", int: "IfcCountMeasure", str: "IfcLabel"}


class Document:
    """GlobalIds derive from `content`. Points in plan are complex numbers."""

    def __init__(self, content: str, name: str, author: str) -> None:
        self._file: Any = ifcopenshell.file(schema="IFC4")
        self._seed, self._serials = sha256(content.encode()).hexdigest(), count()
        self._shared = cache(self._file.create_entity)
        header = self._file.header
        header.file_description.description = ("ViewDefinition [DesignTransferView_V1.0]",)
        header.file_name.name, header.file_name.time_stamp = "plan.ifc", _TIME_STAMP
        header.file_name.author, header.file_name.originating_system = (author,), "calcgate"
        model = self.add("IfcGeometricRepresentationContext", None, "Model", 3, 1e-5, self._axes())
        self._contexts = {
            identifier: self.add(
                "IfcGeometricRepresentationSubContext", identifier, "Model", ParentContext=model, TargetView=view
            )
            for identifier, view in (("Body", "MODEL_VIEW"), ("Axis", "GRAPH_VIEW"), ("FootPrint", "PLAN_VIEW"))
        }
        units = [self.add("IfcSIUnit", UnitType=f"{of}UNIT", Prefix=prefix, Name=unit) for of, prefix, unit in _UNITS]
        self.project = self.rooted(
            "IfcProject", Name=name, RepresentationContexts=[model], UnitsInContext=self.add("IfcUnitAssignment", units)
        )

    def add(self, kind: str, *values: object, **attributes: object) -> Entity:
        return self._file.create_entity(kind, *values, **attributes)

    def rooted(self, kind: str, **attributes: object) -> Entity:
        digest = sha256(f"{self._seed} {next(self._serials)}".encode()).hexdigest()
        return self.add(kind, GlobalId=ifcopenshell.guid.compress(digest[:32]), **attributes)

    def _point(self, *coordinates: float) -> Entity:
        return self._shared("IfcCartesianPoint", tuple(map(float, coordinates)))

    def _direction(self, *ratios: float) -> Entity:
        return self._shared("IfcDirection", tuple(ratio + 0.0 for ratio in ratios))

    def _axes(self, origin: complex = 0, z: float = 0, along: complex = 1) -> Entity:
        point, x = self._point(origin.real, origin.imag, z), self._direction(along.real, along.imag, 0)
        return self.add("IfcAxis2Placement3D", point, self._direction(0, 0, 1), x)

    def placement(self, parent: Entity, origin: complex = 0, z: float = 0, along: complex = 1) -> Entity:
        return self.add("IfcLocalPlacement", parent and parent.ObjectPlacement, self._axes(origin, z, along))

    def _line(self, points: Iterable[Sequence[float]]) -> Entity:
        return self.add("IfcPolyline", [self._point(*point) for point in points])

    def prism(self, shape: Polygon, height: float, bottom: float = 0) -> Entity:
        outer, holes = self._line(shape.exterior.coords), [self._line(ring.coords) for ring in shape.interiors]
        profile = (
            self.add("IfcArbitraryProfileDefWithVoids", "AREA", None, outer, holes)
            if holes
            else self.add("IfcArbitraryClosedProfileDef", "AREA", None, outer)
        )
        return self.add("IfcExtrudedAreaSolid", profile, self._axes(z=bottom), self._direction(0, 0, 1), float(height))

    def faceted(self, top: Sequence[Sequence[float]], thickness: float) -> Entity:
        """The shape of a sloping plate, from the corners of its upper face, counter-clockwise."""
        count = len(top)
        corners = [(float(x), float(y), float(z - down)) for down in (0, thickness) for x, y, z in top]
        upper = list(range(1, count + 1))
        sides = [(at, at + count, at % count + 1 + count, at % count + 1) for at in upper]
        faces = [
            self.add("IfcIndexedPolygonalFace", each) for each in (upper, [at + count for at in upper[::-1]], *sides)
        ]
        plate = self.add("IfcPolygonalFaceSet", self.add("IfcCartesianPointList3D", corners), True, faces)
        body = self.add("IfcShapeRepresentation", self._contexts["Body"], "Body", "Tessellation", [plate])
        return self.add("IfcProductDefinitionShape", Representations=[body])

    def outline(self, corners: Sequence[Sequence[float]]) -> Entity:
        """The shape of what has no body of its own."""
        line = self._line([*corners, corners[0]])
        footprint = self.add("IfcShapeRepresentation", self._contexts["FootPrint"], "FootPrint", "Curve2D", [line])
        return self.add("IfcProductDefinitionShape", Representations=[footprint])

    def shape(self, prisms: Sequence[Entity], axis_length: float = 0) -> Entity:
        views = [self.add("IfcShapeRepresentation", self._contexts["Body"], "Body", "SweptSolid", prisms)]
        if axis_length:
            axis = self._line([(0, 0), (axis_length, 0)])
            views.append(self.add("IfcShapeRepresentation", self._contexts["Axis"], "Axis", "Curve2D", [axis]))
        return self.add("IfcProductDefinitionShape", Representations=views)

    def aggregate(self, whole: Entity, parts: Sequence[Entity]) -> None:
        self.rooted("IfcRelAggregates", RelatingObject=whole, RelatedObjects=parts)

    def describe(self, owners: Sequence[Entity], name: str, values: Mapping[str, bool | int | str]) -> None:
        properties = [
            self.add("IfcPropertySingleValue", key, NominalValue=self.add(_VALUE_TYPES[type(value)], value))
            for key, value in values.items()
        ]
        if owners:
            self._define(owners, self.rooted("IfcPropertySet", Name=name, HasProperties=properties))

    def quantify(self, owner: Entity, name: str, values: Mapping[str, float]) -> None:
        """A quantity is an area or a volume if its name ends so, and else a length."""
        quantities = []
        for key, value in values.items():
            kind = next((kind for kind in ("Area", "Volume") if key.endswith(kind)), "Length")
            quantities.append(self.add(f"IfcQuantity{kind}", key, None, None, float(value)))
        self._define([owner], self.rooted("IfcElementQuantity", Name=name, Quantities=quantities))

    def _define(self, owners: Sequence[Entity], definition: Entity) -> None:
        self.rooted("IfcRelDefinesByProperties", RelatedObjects=owners, RelatingPropertyDefinition=definition)

    def to_bytes(self) -> bytes:
        return str(self._file.to_string()).encode()
