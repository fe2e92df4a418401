"""A building, or an audit, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from calculators.building.pricing import money
from specs import check_words
from specs.building import Building, BuildingRequest
from specs.catalogue import Price
from specs.checks import Checked, Status, overall
from specs.plan import Audit, AuditRequest, Room
from specs.vocabulary import Words, capitalized

_MOST_CHANGES = 6


def narrate_building(request: BuildingRequest, building: Building) -> str:
    words = Words("building", request.lang)
    summary = words(
        {"dormitory": "say.building", "custom": "say.listed"}.get(request.type, "say.other"),
        type=capitalized(words(f"type.{request.type}")),
        people=words.count("people", building.people),
        bedrooms=words.count("bedrooms", building.bedrooms),
        blocks=words.count("blocks", building.module_count),
        scheme=building.scheme,
        length=building.length_m,
        width=building.width_m,
        area=building.total_area_m2,
    )
    if needs := building.utilities:
        summary += " " + words("say.utilities", power=needs.power_kw, heat=needs.heat_kw, water=needs.water_m3_day)
    summary += _price(words, building.price)
    others = [
        words(
            "say.alternative",
            scheme=one.scheme,
            blocks=words.count("blocks", one.module_count),
            length=one.length_m,
            width=one.width_m,
        )
        + _price(words, one.price, is_brief=True)
        for one in building.alternatives
    ]
    changes = [
        words(f"change.{name}", **(value if isinstance(value, dict) else {"value": value}))
        for name, value in (building.fix or {}).items()
    ]
    return "\n".join([*_lines(words, building, summary, changes), *others])


def _price(words: Words, price: Price | None, *, is_brief: bool = False) -> str:
    if not price:
        return ""
    told = words(
        "say.price_partly" if price.unpriced else "say.price", total=money(price.total, words), currency=price.currency
    )
    if price.unpriced and not is_brief:
        told += " " + words(
            "say.unpriced",
            items=words("semicolon").join(price.unpriced[:_MOST_CHANGES])
            + ("…" if price.unpriced[_MOST_CHANGES:] else ""),
        )
    return f" {told}"


def narrate_audit(plan: AuditRequest, audit: Audit) -> str:
    words = Words("building", plan.lang)
    summary = words("say.audit", rooms=words.count("rooms", len(audit.rooms)), area=audit.total_area_m2)
    changes = list(_audit_changes(words, plan, audit.fix or {}))
    if len(changes) > _MOST_CHANGES:
        changes[_MOST_CHANGES:] = [words("change.more")]
    return "\n".join(_lines(words, audit, summary, changes))


def _lines(words: Words, result: Checked, summary: str, changes: list[str]) -> Iterator[str]:
    status, undecided = overall(result.checks), {check.id for check in result.checks if check.status is Status.INFO}
    is_partial = status is Status.PASS and undecided
    yield (
        words("say.pass_but", rules=words.count("rules", len(undecided))) if is_partial else words(f"verdict.{status}")
    )
    yield summary
    failed = {check.id for check in result.checks if check.status is Status.FAIL}
    for check in result.checks:
        if (
            check.id in {"area_per_person", "corridor_width"} - failed
            and check.value is not None
            and check.limit is not None
        ):
            amounts = {"value": words.amount(check.value, check.unit), "limit": words.amount(check.limit, check.unit)}
            yield words("say.passes", what=capitalized(words(f"check.{check.id}")), **amounts)
    yield from check_words.failures(words, result.checks)
    if changes:
        yield check_words.fix_sentence(words, result, changes)
    yield from check_words.undecided_sentence(words, result.checks)


def _audit_changes(words: Words, plan: AuditRequest, fix: Mapping[str, Any]) -> Iterator[str]:
    for old, new in zip(plan.rooms, map(Room.model_validate, fix.get("rooms", ())), strict=False):
        name = old.name if old.name[:1].isalpha() else words("room", name=old.name)
        if new.polygon_mm != old.polygon_mm:
            yield words("change.outline", name=name)
        elif new.length_mm and new.width_mm and (new.length_mm, new.width_mm) != (old.length_mm, old.width_mm):
            yield words("change.sides", name=name, length=new.length_mm, width=new.width_mm)
        elif new.area_m2 != old.area_m2:
            yield words("change.area", name=name, area=new.area_m2)
        if new.height_mm != old.height_mm:
            yield words("change.height", name=name, height=new.height_mm)
        if new.occupants is not None and new.occupants != (plan.per_room if old.occupants is None else old.occupants):
            yield words("change.occupants", name=name, people=words.count("people", new.occupants))
    yield from (words(f"change.{name}") for name in ("doors", "windows") if name in fix)
