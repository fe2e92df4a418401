"""Turns a designed building into IFC products. Levels are from the ground storey's floor, as on the façade."""

from collections.abc import Iterator, Sequence

import shapely
from shapely import Polygon

from calculators.building.model import parts
from calculators.building.model.document import Document, Entity
from calculators.building.model.extra import OWN_PROPERTIES
from calculators.building.model.parts import SLAB_MM, Tread, Wall
from calculators.building.sheets.grid import bounds
from specs.building import BuildingDetail
from specs.contract import Title
from specs.plan import OUTSIDE, Door, Room, Window
from specs.vocabulary import Words, capitalized

_LEAF_MM = 40


class Model(Document):
    def __init__(self, detail: BuildingDetail) -> None:
        self._plan, self._words = detail.plan, Words("ifc", detail.request.lang)
        self._panel, self._height = detail.request.panel_mm, detail.request.module.height_mm
        self._clear = self._height - 2 * SLAB_MM
        title, name = detail.request.title or Title(), self._words("name.building")
        super().__init__(detail.model_dump_json(), title.project or name, title.author or "")
        self.project.Description = title.code
        self._blocks = {
            number: [bounds(block.polygon_mm) for block in self._plan.modules or () if block.storey == number]
            for number in range(1, detail.building.storeys + 1)
        }
        site = self._place("IfcSite", self._words("name.site"), None)
        building = self._place("IfcBuilding", name, site)
        self.aggregate(self.project, [site])
        self.aggregate(site, [building])
        self._stairs = list(self._treads())
        self.aggregate(building, [self._storey(number, building) for number in self._blocks])

    def _place(self, kind: str, name: str, parent: Entity, z: float = 0, **attributes: object) -> Entity:
        placement = self.placement(parent, z=z)
        return self.rooted(kind, Name=name, ObjectPlacement=placement, CompositionType="ELEMENT", **attributes)

    def _element(self, kind: str, name: str, placement: Entity, shape: Entity, **attributes: object) -> Entity:
        name = self._words(f"name.{name}")
        return self.rooted(kind, Name=name, ObjectPlacement=placement, Representation=shape, **attributes)

    def _storey(self, number: int, building: Entity) -> Entity:
        level, name = (
            float((number - 1) * self._height),
            capitalized(Words("building", self._plan.lang)("storey", n=number)),
        )
        storey = self._place("IfcBuildingStorey", name, building, level, Elevation=level)
        rooms = {room.key: room for room in self._plan.rooms if room.storey == number}
        self.aggregate(storey, [self._space(room, storey) for room in rooms.values()])

        walls = parts.walls(self._blocks[number], [Polygon(room.polygon_mm) for room in rooms.values()], self._panel)
        built = [self._wall(wall, storey) for wall in walls]
        tree = shapely.STRtree([shapely.box(*wall.box) for wall in walls])
        fillings: list[Door | Window] = [door for door in self._plan.doors or () if door.between[0] in rooms]
        fillings += [window for window in self._plan.windows or () if window.room in rooms]
        hosts = [min(tree.query(shapely.Point(filling.center_mm), predicate="intersects")) for filling in fillings]
        filled = [self._fill(one, walls[at], built[at], storey) for one, at in zip(fillings, hosts, strict=True)]

        outer = {entity.id() for entity, wall in zip(built, walls, strict=True) if wall.kind == "panel"}
        outer |= {
            entity.id()
            for entity, one in zip(filled, fillings, strict=True)
            if isinstance(one, Window) or OUTSIDE in one.between
        }
        for kind in ("Wall", "Door", "Window"):
            for is_outer in (True, False):
                alike = [one for one in built + filled if one.is_a(f"Ifc{kind}") and (one.id() in outer) == is_outer]
                self.describe(alike, f"Pset_{kind}Common", {"IsExternal": is_outer})
        elements = [*built, *filled, *self._slabs(number, storey)]
        elements += [self._stair(treads, storey) for treads in self._stairs if number == 1]
        self.rooted("IfcRelContainedInSpatialStructure", RelatedElements=elements, RelatingStructure=storey)
        return storey

    def _space(self, room: Room, storey: Entity) -> Entity:
        floor = shapely.orient_polygons(Polygon(room.polygon_mm))
        shape, area_m2 = self.shape([self.prism(floor, self._clear)]), floor.area / 1e6
        space = self._place(
            "IfcSpace", room.key, storey, LongName=room.name, Representation=shape, PredefinedType="INTERNAL"
        )
        self.describe([space], OWN_PROPERTIES, {"Kind": room.kind.value, "KindOf": room.name})
        occupancy: dict[str, int | str] = {"OccupancyType": room.kind.value, "OccupancyNumber": room.occupants or 0}
        self.describe([space], "Pset_SpaceOccupancyRequirements", occupancy)
        quantities = {
            "Height": self._clear,
            "FinishCeilingHeight": self._clear,
            "NetPerimeter": floor.length,
            "NetFloorArea": area_m2,
            "NetVolume": round(area_m2 * self._clear / 1000, 6),
        }
        self.quantify(space, "Qto_SpaceBaseQuantities", quantities)
        return space

    def _slice(self, length: float, thickness: float, height: float) -> list[Entity]:
        """A box along x from the origin, with its middle plane on the axis."""
        return [self.prism(shapely.box(0, -thickness / 2, length, thickness / 2), height)]

    def _wall(self, wall: Wall, storey: Entity) -> Entity:
        along, length, thickness = _run(wall)
        placement = self.placement(storey, complex(*wall.box.center) - along * length / 2, along=along)
        shape = self.shape(self._slice(length, thickness, self._clear), length)
        kind = "PARTITIONING" if wall.kind == "partition" else "STANDARD"
        return self._element("IfcWall", wall.kind, placement, shape, PredefinedType=kind)

    def _fill(self, filling: Door | Window, wall: Wall, host: Entity, storey: Entity) -> Entity:
        assert filling.center_mm
        (along, _, thickness), center, width = _run(wall), complex(*filling.center_mm), filling.width_mm
        if isinstance(filling, Door):
            assert filling.hinge_mm
            hinge = (complex(*filling.hinge_mm) - center) / along
            if hinge.imag < 0:  # In IFC a door opens toward its own y.
                along, hinge = -along, -hinge
            name, height, sill = "door", min(parts.DOOR_HEIGHT_MM, self._clear), 0.0
            own = {"OperationType": f"SINGLE_SWING_{'LEFT' if hinge.real < 0 else 'RIGHT'}"}
        else:
            height = min(filling.height_mm, self._clear)
            name, sill, own = "window", parts.sill_mm(height, self._clear), {}
        placement = self.placement(storey, center - along * width / 2, sill, along)
        # The cut stands out of both faces, so that rounding leaves no skin.
        cut = self.shape(self._slice(width, thickness + 2, height))
        opening = self._element("IfcOpeningElement", "opening", placement, cut, PredefinedType="OPENING")
        leaf = self.shape(self._slice(width, _LEAF_MM, height))
        sizes = {"OverallWidth": float(width), "OverallHeight": float(height), "PredefinedType": name.upper()}
        element = self._element(f"Ifc{name.title()}", name, self.placement(opening), leaf, **sizes, **own)
        self.rooted("IfcRelVoidsElement", RelatingBuildingElement=host, RelatedOpeningElement=opening)
        self.rooted("IfcRelFillsElement", RelatingOpeningElement=opening, RelatedBuildingElement=element)
        return element

    def _slabs(self, number: int, storey: Entity) -> Iterator[Entity]:
        """Each block has its own floor and its own top, so two slabs lie between storeys."""
        shell, above = (
            shapely.union_all([shapely.box(*block) for block in self._blocks.get(at, ())])
            for at in (number, number + 1)
        )
        wells = shapely.union_all(
            [shapely.union_all([shapely.box(*tread.box) for tread in treads]).envelope for treads in self._stairs]
        )
        for name, kind, region, bottom in (
            ("floor", "FLOOR", shell.difference(wells) if number > 1 else shell, -SLAB_MM),
            ("ceiling", "FLOOR", shell.intersection(above).difference(wells), self._clear),
            ("roof", "ROOF", shell.difference(above), self._clear),
        ):
            for piece in shapely.get_parts(shapely.orient_polygons(region.simplify(0).normalize())):
                if piece.area:
                    shape, placement = self.shape([self.prism(piece, SLAB_MM)]), self.placement(storey, z=bottom)
                    yield self._element("IfcSlab", name, placement, shape, PredefinedType=kind)

    def _treads(self) -> Iterator[list[Tread]]:
        rooms = {room.key: room for room in self._plan.rooms}
        end = max(block.right for block in self._blocks[1] if block.bottom == 0)
        for stair in self._plan.stairs or ():
            room = bounds(rooms[stair.room].polygon_mm or ())
            yield parts.treads(stair, room, self._height, is_far=room.right + self._panel == end)

    def _stair(self, treads: Sequence[Tread], storey: Entity) -> Entity:
        riser = min(tread.top_mm for tread in treads)
        shape = self.shape([self.prism(shapely.box(*box), riser, top - riser) for box, top in treads])
        return self._element("IfcStair", "stair", self.placement(storey), shape, PredefinedType="HALF_TURN_STAIR")


def _run(wall: Wall) -> tuple[complex, float, float]:
    """A wall's direction, length and thickness."""
    box = wall.box
    return (1, box.width, box.height) if box.width >= box.height else (1j, box.height, box.width)
