"""The files of a designed building, and of an audited plan that is a whole building."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from calculators.building.design import costing_of
from calculators.building.layout.site import on_the_plot
from calculators.building.model import plan_ifc
from calculators.building.sheets import album, schedules
from calculators.building.sheets.audit_sheet import audit_sheets
from calculators.building.sheets.offer import offer
from calculators.building.structure import Structure
from calculators.drafting import files
from calculators.drafting.model import Drawing
from calculators.tables.workbook import Table, workbook
from specs.building import BuildingDetail
from specs.plan import AuditDetail
from specs.tool import Artifact

Detail: TypeAlias = BuildingDetail | AuditDetail


def _plan_json(detail: BuildingDetail) -> bytes:
    """On a plot that is a polygon, it is in the plot's coordinates. Whole millimetres are written as whole numbers."""
    plan = detail.plan.model_dump(mode="json", exclude_none=True)
    text = json.dumps(on_the_plot(plan, detail.placement) if detail.placement else plan)
    return json.dumps(json.loads(text, parse_float=_plain_number), ensure_ascii=False, separators=(",", ":")).encode()


def _plain_number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number


def album_of(detail: Detail) -> Drawing:
    return album.album(detail.plan, detail.building if isinstance(detail, BuildingDetail) else detail.audit)


def _quantities(detail: Detail) -> list[Table]:
    structure = Structure(detail.plan)
    return schedules.quantities(
        structure, costing_of(detail.request, structure) if isinstance(detail, BuildingDetail) else None
    )


def _offer(detail: BuildingDetail) -> Drawing:
    costing = costing_of(detail.request, structure := Structure(detail.plan))
    assert costing
    return offer(structure, costing)


def _only(is_offered: Callable[..., bool], *artifacts: Artifact) -> list[Artifact]:
    return [replace(artifact, is_offered=is_offered) for artifact in artifacts]


_OF_A_WHOLE_PLAN = (
    files.dxf("plan.dxf", album_of),
    files.pdf("plan.pdf", album_of),
    files.svg("album.svg", album_of),
    files.png("view.png", lambda detail: album.view(detail.plan)),
    Artifact("plan.ifc", "application/x-step", lambda detail: plan_ifc(detail.plan)),
    workbook("schedule.xlsx", lambda detail: schedules.schedules(detail.plan)),
    workbook("quantities.xlsx", _quantities),
)
OF_A_DESIGN = (
    Artifact("plan.json", "application/json", _plan_json),
    files.svg("plan.svg", lambda detail: album.plans(detail.plan)),
    *_OF_A_WHOLE_PLAN,
    *_only(lambda detail: bool(detail.building.price), files.pdf("offer.pdf", _offer)),
)
OF_AN_AUDIT = (files.svg("plan.svg", audit_sheets), *_only(lambda detail: detail.is_whole, *_OF_A_WHOLE_PLAN))
