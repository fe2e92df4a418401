"""What the process that opens a model hands back."""

from typing import Literal, TypeAlias

from pydantic import BaseModel

from specs.wording import Wording

Skip: TypeAlias = Literal["outdoor", "gross", "group", "part"]


class Floor(BaseModel):
    """In millimetres. `height_mm` is clear, and there only if the model leaves no doubt of it."""

    wkt: str
    level_mm: float
    height_mm: float | None
    is_uneven: bool
    is_footprint: bool = False


class Space(BaseModel):
    """It has either a floor or a reason to be skipped."""

    id: int
    guid: str
    name: str
    long_name: str
    storey_id: int | None
    storey_name: str
    use: str
    own_kind: str
    occupants: int | None
    floor: Floor | None = None
    skip: Skip | None = None


class Filling(BaseModel):
    """A door or a window, with the size of its opening. `center_mm` is None if the model does not place it."""

    id: int
    is_door: bool
    width_mm: float = 0
    height_mm: float = 0
    center_mm: tuple[float, float] | None = None
    across: tuple[float, float] = (0, 0)
    """The direction through its wall."""
    sill_mm: float = 0
    has_stair_near: bool = False


class Refusal(BaseModel):
    code: str
    message: str
    text: Wording
    field: str | None = None


class Contents(BaseModel):
    schema_name: str = ""
    spaces: list[Space] = []
    fillings: list[Filling] = []
    has_curtain_walls: bool = False
    problem: Refusal | None = None
