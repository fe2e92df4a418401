"""Declarations of the building tools."""

import json

from shapely import __version__ as shapely_version

from calculators.building import audit_fixes, design, residents
from calculators.building.audit import audit_plan
from calculators.building.facts import facts
from calculators.building.layout.site import on_the_plot
from calculators.building.model import plan_ifc
from calculators.building.narration import narrate_audit, narrate_building
from calculators.building.reading import read_plan
from calculators.building.reading.catalogue import read_catalogue
from calculators.building.sheets.album import album, plans
from calculators.building.sheets.audit_sheet import audit_sheets
from calculators.building.sheets.schedules import schedules
from calculators.building.statements import of_audit, of_building
from calculators.drafting import files
from calculators.tables.workbook import workbook
from specs.building import Building, BuildingDetail, BuildingRequest
from specs.files import PlanOptions
from specs.phrases import Phrasebook
from specs.plan import Audit, AuditDetail, AuditRequest
from specs.tool import Artifact, Tool


def _plan_json(detail: BuildingDetail) -> bytes:
    """On a plot that is a polygon, it is in the plot's coordinates. Whole millimetres are written as whole numbers."""
    plan = detail.plan.model_dump(mode="json", exclude_none=True)
    text = json.dumps(on_the_plot(plan, detail.placement) if detail.placement else plan)
    return json.dumps(json.loads(text, parse_float=_plain_number), ensure_ascii=False, separators=(",", ":")).encode()


def _plain_number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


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
    phrases=Phrasebook(book="reading_building", main=("people", "extra_rooms.area_m2"), derive=residents.derive),
    artifacts=(
        Artifact("plan.json", "application/json", _plan_json),
        files.dxf("plan.dxf", album),
        files.pdf("plan.pdf", album),
        files.svg("plan.svg", plans),
        Artifact("plan.ifc", "application/x-step", plan_ifc),
        workbook("schedule.xlsx", schedules),
    ),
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
    artifacts=(files.svg("plan.svg", audit_sheets),),
    versions=lambda: {"shapely": shapely_version},
)
