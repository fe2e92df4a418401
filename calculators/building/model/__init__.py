"""The building as an IFC4 model."""

from calculators.building.model.extra import require_ifcopenshell
from calculators.building.structure import Structure
from specs.plan import AuditRequest


def plan_ifc(plan: AuditRequest) -> bytes:
    """The same bytes for the same plan, in any process."""
    require_ifcopenshell()
    from calculators.building.model.elements import Model

    return Model(Structure(plan)).to_bytes()
