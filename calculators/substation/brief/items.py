"""One entry in a list of loads."""

from dataclasses import dataclass
from typing import Any

from calculators.substation.brief.claims import amount
from calculators.substation.brief.marks import Mark

SIZE_FIELDS = {"a": ("current_a", "A"), "w": ("power_kw", "kW"), "s": ("power_kva", "kVA"), "g": ("power_kva", "kVA")}


@dataclass(eq=False)
class Item:
    """One size in a list of loads. `marks` are the other words that stand or fall with it."""

    size: Mark
    name: str | None
    count: int | None
    marks: list[Mark]
    is_sound: bool
    is_uncounted: bool = False
    """It stands for several loads, and nothing says how many."""
    may_overlap: bool = False
    """It may be another figure for a load that is listed too."""

    @property
    def load(self) -> dict[str, Any]:
        field, unit = SIZE_FIELDS[self.size.letter]
        return {**({"name": self.name} if self.name else {}), field: amount(self.size, unit)}
