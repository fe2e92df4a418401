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


class Refusal(BaseModel):
    code: str
    message: str
    text: Wording
    field: str | None = None


class Contents(BaseModel):
    schema_name: str = ""
    spaces: list[Space] = []
    has_openings: bool = False
    problem: Refusal | None = None
