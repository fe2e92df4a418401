"""Declarations of the building tools."""

from shapely import __version__ as shapely_version

from calculators.building import audit_fixes, design, files, stated_plan
from calculators.building.audit import audit_plan
from calculators.building.facts import facts
from calculators.building.narration import narrate_audit, narrate_building
from calculators.building.reading import read_plan
from calculators.building.reading.catalogue import read_catalogue
from calculators.building.statements import of_audit, of_building
from specs.building import Building, BuildingDetail, BuildingRequest
from specs.files import PlanOptions
from specs.phrases import Phrasebook
from specs.plan import Audit, AuditDetail, AuditRequest
from specs.tool import Tool

DESIGN_BUILDING = Tool(
    name="design_building",
    description="Lay out a building of block-containers with the fewest blocks, and check it against Russian norms.",
    request=BuildingRequest,
    result=Building,
    detail=BuildingDetail,
    engineering=True,
    calculate=design.design_building,
    normalize=design.normalize,
    fixes=design.fixes,
    read_file=read_catalogue,
    file_field="catalogue",
    facts=lambda detail: facts(detail.plan),
    narrate=narrate_building,
    statements=of_building,
    phrases=Phrasebook(book="reading_building", main=("people", "extra_rooms.area_m2"), derive=stated_plan.derive),
    artifacts=files.OF_A_DESIGN,
    versions=lambda: {"shapely": shapely_version},
)

AUDIT_PLAN = Tool(
    name="audit_plan",
    description="Check a building plan against Russian norms. Rooms are enough; more data decides more rules.",
    request=AuditRequest,
    result=Audit,
    detail=AuditDetail,
    engineering=True,
    calculate=audit_plan,
    fixes=audit_fixes.fixes,
    facts=lambda detail: facts(detail.plan),
    narrate=narrate_audit,
    statements=of_audit,
    phrases=Phrasebook(book="reading_audit", main=("rooms.area_m2", "rooms.length_mm", "rooms.width_mm")),
    read_file=read_plan,
    file_options=PlanOptions,
    artifacts=files.OF_AN_AUDIT,
    versions=lambda: {"shapely": shapely_version},
)
