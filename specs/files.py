"""What was read from a user's file, from where, and what was left out."""

from typing import Annotated, Literal

from pydantic import Field

from specs.contract import Contract, Lang, Measure
from specs.units import Unit
from specs.vocabulary import Words

_MOST_REASONS = 5


class Trace(Contract):
    """`where` is a sheet and row, a layer and handle, or the like. Both are in the request's language."""

    where: str
    what: str


class Provenance(Contract):
    file: str
    format: str
    read: tuple[Trace, ...] = ()
    skipped: tuple[Trace, ...] = Field(default=(), description="`what` says why")
    notes: tuple[str, ...] = Field(default=(), description="How the file was understood, where that was a choice")


class LoadColumn(Contract):
    column: int = Field(ge=1, le=500)
    holds: Literal[
        "name", "index", "load", "load_a", "load_w", "load_kw", "load_kva", "unit", "quantity", "standby_quantity",
        "cos_phi", "demand_factor", "utilisation", "phases", "voltage", "length", "breaker", "cable", "category",
        "ignore",
    ]  # fmt: skip


class RoomColumn(Contract):
    column: int = Field(ge=1, le=500)
    holds: Literal[
        "name", "index", "kind", "area", "length", "width", "height", "residents", "storey", "quantity", "ignore"
    ]


class TableOptions(Contract):
    """Answers to what any table leaves open."""

    sheet: int | None = Field(default=None, ge=1, description="Or table, from 1")
    header_row: int | None = Field(default=None, ge=0, description="0 for none")
    decimal_mark: Literal[",", "."] | None = None
    skip_rows: tuple[int, ...] = Field(default=(), max_length=1000)
    keep_rows: tuple[int, ...] = Field(default=(), max_length=1000)


class LoadListOptions(TableOptions):
    """Answers to what a load list leaves open."""

    columns: tuple[LoadColumn, ...] = Field(default=(), max_length=500)
    column: int | None = Field(default=None, ge=1, description="Of the loads, from 1")
    unit: Literal["A", "kW", "kVA"] | None = None
    cos_phi: Annotated[float | None, Measure(Unit.COUNT, "cos_phi")] = Field(
        default=None, ge=0.1, le=1, description="For rows with none"
    )
    per: Literal["unit", "row"] | None = None
    standby: Literal["count", "skip", "feeder"] | None = Field(default=None, description="feeder: it adds no load")


class PlanOptions(TableOptions):
    """Answers to what a drawing or a room schedule leaves open."""

    columns: tuple[RoomColumn, ...] = Field(default=(), max_length=500)
    unit: Literal["mm", "cm", "m", "in", "ft"] | None = None
    layers: tuple[str, ...] = Field(default=(), max_length=100, description="Of the rooms, or of the walls")


def described(source: Provenance, lang: Lang) -> str:
    """The file's part of a result's text."""
    words = Words("files", lang)
    reasons = list(dict.fromkeys(trace.what for trace in source.skipped))
    skipped = words("semicolon").join(reasons[:_MOST_REASONS] + ["…"] * (len(reasons) > _MOST_REASONS))
    sentences = [words("read", file=source.file, read=words.count("items", len(source.read))), *source.notes]
    return " ".join(sentences + [words("skipped", items=skipped)] * bool(reasons))
