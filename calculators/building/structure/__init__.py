"""A plan as a building: its blocks, openings, stairs, roof and supports. Sheets, model and quantities start from it."""

from calculators.building.structure.straight import is_drawable
from calculators.building.structure.whole import Structure

__all__ = ["Structure", "is_drawable"]
