"""A building's price from its quantities and a maker's catalogue, in exact decimals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from calculators.building.quantities import Quantity, haul_of, quantities_of
from calculators.building.structure import Structure
from calculators.building.structure.openings import OpeningType
from specs.catalogue import Catalogue, Price
from specs.vocabulary import Words


def cents(amount: Decimal) -> Decimal:
    """
    >>> cents(Decimal("2.675"))
    Decimal('2.68')
    """
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def money(amount: Decimal | float, words: Words) -> str:
    """
    >>> money(Decimal("1234567.5"), Words("album", "ru"))
    '1\\xa0234\\xa0567,50'
    """
    return f"{amount:,.2f}".translate({ord(","): words("thousands"), ord("."): words("decimal_mark")})


@dataclass(frozen=True)
class PricedLine:
    """With no `rate`, or with an amount that is not known, it has no sum."""

    quantity: Quantity
    rate: Decimal | None
    is_known: bool = True

    @property
    def sum(self) -> Decimal | None:
        return cents(self.rate * self.quantity.amount) if self.rate and self.is_known else None


def _by_size(quantities: Sequence[Quantity], words: Words) -> list[Quantity]:
    """Blocks of one size have one price, whatever their types."""
    counts: dict[tuple[int, int, int], Decimal] = defaultdict(Decimal)
    others = []
    for each in quantities:
        if isinstance(each.key, str | OpeningType):
            others.append(each)
        else:
            counts[each.key] += each.amount
    names = {size: words("item.block", size=" × ".join(map(str, size))) for size in counts}
    return [*(Quantity(size, names[size], count) for size, count in counts.items()), *others]


class Costing:
    def __init__(self, structure: Structure, catalogue: Catalogue, delivery_km: float | None) -> None:
        self.catalogue, self._structure, words = catalogue, structure, Words("album", structure.words.lang)
        haul = haul_of(structure)
        erection = Quantity("erection_block", words("item.erection_block"), Decimal(len(structure.blocks)))
        key = "oversize_truck_km" if haul.is_oversize else "truck_km"
        name = (
            words("item.no_distance")
            if delivery_km is None
            else words(f"item.{key}", trucks=haul.trucks, km=delivery_km)
        )
        delivery = Quantity(key, name, haul.trucks * Decimal(str(delivery_km or 0)), "km")
        self.lines = [
            PricedLine(each, self._rate(each)) for each in (*_by_size(quantities_of(structure), words), erection)
        ]
        self.lines += [PricedLine(delivery, self._rate(delivery), delivery_km is not None)] if delivery_km != 0 else []
        self.net = sum((line.sum for line in self.lines if line.sum), Decimal(0))
        self.vat = cents(self.net * Decimal(str(catalogue.vat_pct or 0)) / 100)
        self.total = self.net + self.vat

    def _rate(self, quantity: Quantity) -> Decimal | None:
        catalogue, key = self.catalogue, quantity.key
        if isinstance(key, str):
            prices: list[float | None] = [each.price for each in catalogue.prices if each.item == key]
        elif not isinstance(key, OpeningType):
            prices = [each.price for each in catalogue.blocks if (each.length_mm, each.width_mm, each.height_mm) == key]
        elif key.kind == "window":
            prices = [
                each.price
                for each in catalogue.windows
                if (each.width_mm, each.height_mm) == (key.width_mm, key.height_mm)
            ]
        else:
            prices = [
                each.price if key.kind == "door" else each.outer_price
                for each in catalogue.doors
                if each.clear_mm == key.clear_mm
            ]
        return next((Decimal(str(price)) for price in prices if price), None)

    @property
    def area_m2(self) -> Decimal:
        return Decimal(f"{sum(space.area_m2 for space in self._structure.survey.spaces):.2f}")

    @property
    def beds(self) -> int:
        return self._structure.survey.people

    @property
    def price(self) -> Price:
        return Price(
            currency=self.catalogue.currency or "",
            net=float(self.net),
            vat=float(self.vat),
            total=float(self.total),
            per_m2=float(cents(self.total / self.area_m2)),
            per_bed=float(cents(self.total / self.beds)) if self.beds else None,
            unpriced=tuple(line.quantity.name for line in self.lines if line.sum is None),
        )
