"""A maker's catalogue: what it builds from, and for how much."""

from decimal import Decimal
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from specs.contract import Contract, Measure, Name
from specs.errors import InvalidInput, NeedsInput
from specs.places import field_place
from specs.units import Unit
from specs.wording import say

MAX_LOGO_CHARS = 200_000


def _in_whole_cents(amount: float) -> float:
    if Decimal(str(amount)) % Decimal("0.01"):
        raise ValueError("A price has at most two decimals")
    return amount


Money: TypeAlias = Annotated[float, Field(gt=0, le=1e10), AfterValidator(_in_whole_cents)]
Item: TypeAlias = Literal[
    "panel_m2", "inner_wall_m2", "partition_m2", "roof_m2", "stair", "outer_stair", "porch", "support",
    "erection_block", "truck_km", "oversize_truck_km",
    "bed", "bunk", "table", "chair", "wardrobe", "toilet", "shower", "basin", "bench", "locker", "cooker", "sink",
    "worktop", "fridge", "sofa", "washer", "rack", "desk", "cabinet", "couch", "boiler", "dining_table",
]  # fmt: skip


class Module(Contract):
    """A block-container's outer size."""

    length_mm: Annotated[int, Measure(Unit.MM, "length")] = Field(default=6000, ge=4000, le=12_500)
    width_mm: Annotated[int, Measure(Unit.MM, "width")] = Field(default=2400, ge=2000, le=3600)
    height_mm: Annotated[int, Measure(Unit.MM, "height")] = Field(default=2800, ge=2200, le=4000)


class StockBlock(Module):
    clear_height_mm: Annotated[int | None, Measure(Unit.MM, "height")] = Field(default=None, ge=2000, le=3900)
    mass_kg: Annotated[float | None, Measure("kg", "mass")] = Field(default=None, gt=0, le=50_000)
    price: Money | None = Field(default=None, description="Of frame, floor and ceiling")

    @model_validator(mode="after")
    def _has_a_floor(self) -> Self:
        if self.clear_height_mm and self.clear_height_mm >= self.height_mm:
            raise InvalidInput(say("building.clear_height"), "clear_height_mm")
        return self


class StockWindow(Contract):
    width_mm: Annotated[int, Measure(Unit.MM, "window", "width")] = Field(ge=300, le=3300)
    height_mm: Annotated[int, Measure(Unit.MM, "window", "height")] = Field(ge=300, le=3000)
    price: Money | None = None


class StockDoor(Contract):
    clear_mm: Annotated[int, Measure(Unit.MM, "door", "width")] = Field(ge=500, le=2000)
    opening_mm: Annotated[int, Measure(Unit.MM, "door", "width")] = Field(ge=500, le=2300)
    price: Money | None = None
    outer_price: Money | None = Field(default=None, description="As a door to the outside")

    @model_validator(mode="after")
    def _has_a_frame(self) -> Self:
        if self.opening_mm <= self.clear_mm:
            raise InvalidInput(say("building.opening"), "opening_mm")
        return self


class Rate(Contract):
    item: Item
    price: Money


class Term(Contract):
    text: Annotated[str, Field(min_length=1, max_length=1000)]


class Catalogue(Contract):
    """What a maker builds from. Windows and doors that it does not list are of the usual sizes.

    Prices are without VAT. What has no price is named as such, and is never counted as nothing.
    """

    blocks: tuple[StockBlock, ...] = Field(min_length=1, max_length=8)
    joint_mm: Annotated[int, Measure(Unit.MM, "joint")] = Field(default=0, ge=0, le=40, description="Between blocks")
    windows: tuple[StockWindow, ...] = Field(default=(), max_length=20)
    doors: tuple[StockDoor, ...] = Field(default=(), max_length=20)
    prices: tuple[Rate, ...] = Field(default=(), max_length=60)
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")] | None = None
    vat_pct: float | None = Field(default=None, ge=0, le=100)
    maker: Name | None = None
    terms: tuple[Term, ...] = Field(default=(), max_length=30)
    logo: str | None = Field(default=None, max_length=MAX_LOGO_CHARS, description="A PNG or JPEG in Base64")

    @property
    def has_prices(self) -> bool:
        stock = [block.price for block in self.blocks] + [window.price for window in self.windows]
        return bool(self.prices) or any(stock) or any(door.price or door.outer_price for door in self.doors)

    @model_validator(mode="after")
    def _is_unambiguous(self) -> Self:
        if self.has_prices and not (self.currency and self.vat_pct is not None):
            raise NeedsInput(say("building.currency"), "vat_pct" if self.currency else "currency")
        keys: dict[str, list[object]] = {
            "blocks": [(each.length_mm, each.width_mm, each.height_mm) for each in self.blocks],
            "windows": [(each.width_mm, each.height_mm) for each in self.windows],
            "doors": [each.clear_mm for each in self.doors],
            "prices": [each.item for each in self.prices],
        }
        for name, own in keys.items():
            if len(set(own)) < len(own):
                raise InvalidInput(say("building.catalogue_twice", place=field_place(name)), name)
        return self


class Price(Contract):
    """Of what has a price. The items in `unpriced` come on top."""

    currency: str
    net: float
    vat: float
    total: float
    per_m2: float
    per_bed: float | None
    unpriced: tuple[str, ...]
