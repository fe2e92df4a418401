"""A file as it was seen, which goes with a question about it."""

from pydantic import Field

from specs.contract import Contract


class SeenColumn(Contract):
    column: int = Field(description="From 1")
    title: str
    holds: str = Field(description="As in `file_options.columns`. Empty if the title is not understood")
    label: str = Field(description="The same for a person")


class SeenRow(Contract):
    row: int
    cells: tuple[str, ...] = Field(description="In the order of the columns")
    left_out: str = Field(default="", description="Why")
    is_in_question: bool = False


class SeenLayer(Contract):
    """What the layer alone would give."""

    name: str
    rooms: int
    area_m2: float


class Seen(Contract):
    """A table has its first rows and those in question. A drawing has layers."""

    header_row: int | None = None
    columns: tuple[SeenColumn, ...] = ()
    rows: tuple[SeenRow, ...] = ()
    layers: tuple[SeenLayer, ...] = ()
    options: tuple[str, ...] = Field(default=(), description="The `file_options` that the questions ask for")
