"""The building as an IFC4 model."""

from calculators.building.model.extra import require_ifcopenshell
from specs.building import BuildingDetail


def plan_ifc(detail: BuildingDetail) -> bytes:
    """The same bytes for the same detail, in any process."""
    require_ifcopenshell()
    from calculators.building.model.elements import Model

    return Model(detail).to_bytes()
