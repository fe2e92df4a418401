"""Turns a designed building into IFC products. Levels are from the ground storey's floor, as on the façade."""

from collections.abc import Iterator

import shapely
from shapely import Polygon

from calculators.building.model.document import Document, Entity
from calculators.building.model.extra import OWN_PROPERTIES
from calculators.building.quantities import size_of
from calculators.building.structure import Structure
from calculators.building.structure.openings import Gap
from calculators.building.structure.roof import THICKNESS_MM
from calculators.building.structure.stairs import Staircase
from calculators.building.structure.walls import Wall
from calculators.building.structure.whole import GROUND_MM, Block
from specs.contract import Title
from specs.plan import Door, Room
from specs.vocabulary import Words, capitalized

_LEAF_MM = 40


class Model(Document):
    def __init__(self, structure: Structure) -> None:
        self._structure, self._words, self._clear = structure, Words("ifc", structure.plan.lang), structure.clear_mm
        title, name = structure.plan.title or Title(), capitalized(structure.words(f"type.{structure.survey.type}"))
        super().__init__(structure.plan.model_dump_json(), title.project or name, title.author or "")
        self.project.Description = title.code
        site = self._place("IfcSite", self._words("name.site"), None)
        building = self._place("IfcBuilding", name, site)
        self.aggregate(self.project, [site])
        self.aggregate(site, [building])
        self.aggregate(building, [self._storey(number, building) for number in structure.storeys])

    def _place(self, kind: str, name: str, parent: Entity, z: float = 0, **attributes: object) -> Entity:
        placement = self.placement(parent, z=z)
        return self.rooted(kind, Name=name, ObjectPlacement=placement, CompositionType="ELEMENT", **attributes)

    def _element(self, kind: str, name: str, placement: Entity, shape: Entity, **attributes: object) -> Entity:
        name = self._words(f"name.{name}")
        return self.rooted(kind, Name=name, ObjectPlacement=placement, Representation=shape, **attributes)

    def _storey(self, number: int, building: Entity) -> Entity:
        structure = self._structure
        level, name = float(structure.level(number)), capitalized(structure.words("storey", n=number))
        storey = self._place("IfcBuildingStorey", name, building, level, Elevation=level)
        self.aggregate(storey, [self._space(space.room, storey) for space in structure.survey.storeys[number]])

        walls, gaps = structure.walls(number), [gap for gap in structure.gaps if gap.storey == number]
        built = [self._wall(wall, storey) for wall in walls]
        tree = shapely.STRtree([shapely.box(*wall.box) for wall in walls])
        hosts = [tree.nearest(shapely.Point(gap.box.center)) for gap in gaps]
        filled = [self._fill(gap, built[at], storey) for gap, at in zip(gaps, hosts, strict=True)]

        outer = {entity.id() for entity, wall in zip(built, walls, strict=True) if wall.kind == "panel"}
        outer |= {entity.id() for entity, gap in zip(filled, gaps, strict=True) if gap.is_outer}
        for kind in ("Wall", "Door", "Window"):
            for is_outer in (True, False):
                alike = [one for one in built + filled if one.is_a(f"Ifc{kind}") and (one.id() in outer) == is_outer]
                self.describe(alike, f"Pset_{kind}Common", {"IsExternal": is_outer})
        elements = [*built, *filled, *self._slabs(number, storey)]
        elements += [self._stair(stair, storey) for stair in structure.staircases if stair.storey == number]
        elements += [self._block(block, storey) for block in structure.blocks if block.storey == number]
        elements += self._porches(storey) if number == 1 else []
        elements += [self._roof(storey, level)] if number == structure.storeys[-1] else []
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

    def _fill(self, gap: Gap, host: Entity, storey: Entity) -> Entity:
        """In IFC a door opens toward its own y."""
        along, width, height, thickness = gap.out * -1j, gap.type.width_mm, gap.type.height_mm, 2 * gap.half_wall + 1
        name, own = "window", {}
        if isinstance(gap.part, Door):
            hinge = (complex(*gap.part.hinge_mm or ()) - gap.center) / along
            name, own = "door", {"OperationType": f"SINGLE_SWING_{'LEFT' if hinge.real < 0 else 'RIGHT'}"}
        own["Tag"] = self._structure.opening_marks[gap.type]
        placement = self.placement(storey, gap.center - along * width / 2, gap.sill_mm, along)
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
        structure, slab = self._structure, self._structure.slab_mm
        shell, above = (structure.survey.shells.get(at, Polygon()) for at in (number, number + 1))
        wells = shapely.union_all([shapely.box(*stair.outline) for stair in structure.staircases if not stair.platform])
        for name, kind, region, bottom in (
            ("floor", "FLOOR", shell.difference(wells) if number > 1 else shell, -slab),
            ("ceiling", "FLOOR", shell.intersection(above).difference(wells), self._clear),
            ("ceiling", "ROOF", shell.difference(above), self._clear),
        ):
            for piece in shapely.get_parts(shapely.orient_polygons(region.simplify(0).normalize())):
                if piece.area:
                    shape, placement = self.shape([self.prism(piece, slab)]), self.placement(storey, z=bottom)
                    yield self._element("IfcSlab", name, placement, shape, PredefinedType=kind)

    def _stair(self, stair: Staircase, storey: Entity) -> Entity:
        base = self._structure.level(stair.storey) + stair.riser_mm
        shape = self.shape([self.prism(shapely.box(*box), stair.riser_mm, top - base) for box, top in stair.treads()])
        name = "outer_stair" if stair.platform else "stair"
        return self._element("IfcStair", name, self.placement(storey), shape, PredefinedType="HALF_TURN_STAIR")

    def _porches(self, storey: Entity) -> list[Entity]:
        porches = []
        for porch in self._structure.porches:
            steps = [
                self.prism(shapely.box(*box), -GROUND_MM * (1 - at / len(porch)), GROUND_MM)
                for at, box in enumerate(porch)
            ]
            porches.append(
                self._element(
                    "IfcStair", "porch", self.placement(storey), self.shape(steps), PredefinedType="STRAIGHT_RUN_STAIR"
                )
            )
        return porches

    def _block(self, block: Block, storey: Entity) -> Entity:
        """Its walls and slabs are elements of their own, so it has only its outline."""
        placement, shape = self.placement(storey, z=-self._structure.slab_mm), self.outline(block.box.corners)
        own = {"Tag": block.mark, "ObjectType": block.mark, "AssemblyPlace": "FACTORY", "PredefinedType": "USERDEFINED"}
        element = self._element("IfcElementAssembly", "block", placement, shape, **own)
        self.quantify(
            element,
            "BlockSize",
            dict(zip(("Length", "Width", "Height"), size_of(block.box, self._structure), strict=True)),
        )
        return element

    def _roof(self, storey: Entity, level: float) -> Entity:
        roof = self._element("IfcRoof", "roof", self.placement(storey), None, PredefinedType="GABLE_ROOF")
        plates = []
        for slope in self._structure.roof:
            top = [(x, y, slope.height_at(x, y) - level) for x, y in slope.plan.exterior.coords[:-1]]
            plates.append(
                self._element(
                    "IfcSlab", "roof", self.placement(roof), self.faceted(top, THICKNESS_MM), PredefinedType="ROOF"
                )
            )
        self.aggregate(roof, plates)
        return roof


def _run(wall: Wall) -> tuple[complex, float, float]:
    """A wall's direction, length and thickness."""
    box = wall.box
    return (1, box.width, box.height) if box.width >= box.height else (1j, box.height, box.width)
