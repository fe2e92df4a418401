"""Contracts of `add_points` and `read_points`."""

from typing import Annotated

from pydantic import AfterValidator, Field

from specs.contract import FREE, Contract, Lang, Measure, Name, Request
from specs.journal import WithJournal
from specs.units import Unit

MAX_AMOUNT = 1_000_000
ENTRIES_SHOWN = 20
ACCOUNTS_SHOWN = 20

# "material" is the vocabulary's subject for points, очки and баллы.
POINTS = Measure(Unit.COUNT, "material", "account", "star", "звезда", "звёздочка", "звёздочек", "étoile", "⭐")
ENTRY_POINTS = Measure(Unit.COUNT, "entry", *POINTS.called)
_ENTRIES = Measure(Unit.COUNT, "entries", "запись", "écriture")


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("It may not be blank")
    return text


def _not_zero(amount: int) -> int:
    if not amount:
        raise ValueError("Give a positive amount to add points, or a negative one to spend them")
    return amount


class ReadPointsRequest(Request):
    account: Annotated[Name, AfterValidator(_not_blank), FREE] = Field(description="Whose points; in the nominative")


class AddPointsRequest(ReadPointsRequest):
    amount: Annotated[int, AfterValidator(_not_zero), ENTRY_POINTS] = Field(
        ge=-MAX_AMOUNT, le=MAX_AMOUNT, description="Negative spends"
    )
    reason: Annotated[Name, FREE]
    key: Annotated[str | None, FREE] = Field(
        default=None, min_length=1, max_length=200, description="Repeats with one key count once"
    )


class Line(Contract):
    """An entry of one account. Its running balance is not called points, so it cannot pass for the present one."""

    number: int
    amount: Annotated[int, ENTRY_POINTS]
    reason: str
    balance: int


class Statement(Contract):
    account: str
    balance: Annotated[int, POINTS]
    count: Annotated[int, _ENTRIES] = Field(description="Of all its entries")
    entries: tuple[Line, ...] = Field(description=f"The latest {ENTRIES_SHOWN}, the oldest first")
    known_accounts: tuple[str, ...] = Field(default=(), description="Given when this account has no entries")


class Booking(Statement):
    repeated: bool = Field(description="The key was used before, so nothing was added")


class LedgerDetail(WithJournal):
    """Only the latest lines are stored, so that an entry costs the same however many came before it."""

    lang: Lang
    account: str
    lines: tuple[Line, ...]
