"""Reads everything but the loads' sizes: each finding is a claim that a field has a value."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import hypot
from typing import Any

from pydantic import ValidationError

from calculators.substation.brief.counting import implied_count
from calculators.substation.brief.marks import BREAKS, Claim, Mark, Sheet, designation
from calculators.substation.brief.options import options
from specs.substation import Load, Nameplate, SubstationRequest
from specs.units import converted

_NAMED = re.compile(
    r"(?: (?P<count>n) x? )? (?P<name>[KG]) (?: (?P<kva>[ns]) (?: / (?P<hv>[nv]) (?: / (?P<lv>[nv]) )? )? )?",
    re.VERBOSE,
)
_VOLTAGES = re.compile(r"(?P<hv>[nv]) / (?P<lv>[nv])", re.VERBOSE)
_CATEGORY = re.compile(
    r"(?= (?P<before>[nr])? (?P<name>Y) (?: (?P<after>[nr]) (?![xFTKGJ]) | (?P<roman>r) )? )", re.VERBOSE
)
_FACTOR = re.compile(r"(?P<name>[PDX]) [FLJ_]{0,2} (?P<value>[np])", re.VERBOSE)
_TRANSFORMERS = re.compile(r"(?<![YPDXF/]) (?P<count>n) (?: x? o{0,2} [sg]? o{0,2} T | x (?P<kva>[sg]) )", re.VERBOSE)
_CABLE = re.compile(
    r"(?: (?P<runs>n) (?: x ,? | o?C o? ) )? (?: (?P<cores>n) x )? (?P<section>q | (?<=[x]) n (?! [x/FJ] ) )",
    re.VERBOSE,
)
_FIELDS = {
    "aI": ("incomer_a", "A"), "aU": ("bus_tie_a", "A"), "aB": ("breaker_a", "A"), "aZ": ("ct_primary_a", "A"),
    "aH": ("hv_fuse_a", "A"), "kR": ("breaking_ka", "kA"), "kB": ("breaking_ka", "kA"), "gN": ("grid_sk_mva", "MVA"),
    **dict.fromkeys(("sT", "sG", "sK", "gT", "gG", "gK"), ("transformer_kva", "kVA")),
    **dict.fromkeys(("mC", "mF", "mL", "mJ", "m"), ("length_m", "m")),
}  # fmt: skip
_FACTORS = {"P": "cos_phi", "D": "demand_factor", "X": "uk_pct"}
_LOW_VOLTAGES_KV = (0.38, 0.4)
_SMALLEST_TRANSFORMER_KVA = 16
_CORES = (3, 4, 5)


@lru_cache(maxsize=4096)
def is_valid(field: str, value: Any) -> bool:
    """Whether the request's own contract takes the value."""
    try:
        if field in Load.model_fields:
            size = {} if field in ("current_a", "power_kw", "power_kva") else {"current_a": 1}
            Load.model_validate({"cos_phi": 1, **size, field: value})
        elif field in Nameplate.model_fields:
            Nameplate.model_validate({field: value})
        else:
            SubstationRequest.model_validate({"loads": [{"current_a": 1}], field: value})
    except ValidationError:
        return False
    return True


def amount(mark: Mark, unit: str = "") -> float:
    """The value in a unit, which a bare number is taken to have. A whole one is an `int`."""
    value = (converted(mark.value, mark.word.unit, unit) or 0) if mark.word.unit and unit else mark.value
    return int(value) if value % 1 == 0 else value


def claims_of(sheet: Sheet) -> list[Claim]:
    """The valid claims. Their marks count as read, so that no later pattern takes them."""
    claims = []
    for find in (_designations, _voltages, _categories, _factors, _cables, _transformers, _by_subject, options):
        for claim in find(sheet):
            is_free = all(mark.is_free and not _is_taken_back(claim, mark) for mark in claim.marks)
            if is_free and is_valid(claim.field, claim.value):
                claims.append(claim)
                for mark in claim.marks:
                    mark.is_read = mark.letter not in "KG"
    return [*claims, *implied_count(sheet, claims)]


def _is_taken_back(claim: Claim, mark: Mark) -> bool:
    """ "Remove the 630 A breaker" states no rating, and "add a transformer" neither a rating nor a count."""
    is_added = mark.clause.cue == "add" and "cue.add" in mark.clause.tags
    return mark.clause.cue == "remove" or (is_added and claim.field in ("transformers", "transformer_kva"))


def _designations(sheet: Sheet) -> Iterator[Claim]:
    for found in sheet.find(_NAMED):
        name, count, kva = found["name"], found.get("count"), found.get("kva")
        if not (named := designation(name.word)):
            continue
        if (
            kva
            and (kva.lead - {"sub_lead", "sub_lead.filler"} or kva.value < _SMALLEST_TRANSFORMER_KVA)
            and kva.letter == "n"
        ):
            kva = None
        if kva and kva.subject == "L" and (kva.lead or sheet.near(kva, 2).letter in BREAKS):
            kva = None  # "КТП на 500 кВА нагрузки"
        if kva and kva.subject != "A" and "sub_lead.for" not in kva.lead:
            yield Claim("transformer_kva", amount(kva, "kVA"), (name, kva))
        elif named["digits"] and int(named["digits"]) >= _SMALLEST_TRANSFORMER_KVA * 2:
            yield Claim("transformer_kva", int(named["digits"]), (name,))
        if count and (name.lead or count.is_read or sheet.near(count, -1).letter in "YPD"):
            count = None
        # "Two KTP" are two substations.
        if count and (count.word.text.isdecimal() or not named["station"]):
            yield Claim("transformers", amount(count), (name, count))
        elif named["station"] and not count and (kva or named["digits"]):
            yield Claim("transformers", 1, (name,))
        if not named["station"]:
            yield Claim("transformer_type", "oil" if named["oil"] else "dry", (name,))
        if hv := found.get("hv"):
            yield from _voltage(hv)


def _voltages(sheet: Sheet) -> Iterator[Claim]:
    for found in sheet.find(_NAMED):
        if lv := found.get("lv"):
            yield from _voltage(lv)
    for found in sheet.find(_VOLTAGES):
        if amount(found["lv"], "kV") in _LOW_VOLTAGES_KV:
            yield from _voltage(found["hv"])
            yield from _voltage(found["lv"])
    for mark in sheet.marks:
        if mark.letter == "v" and not mark.subject:
            yield from _voltage(mark)


def _voltage(mark: Mark) -> Iterator[Claim]:
    if amount(mark, "kV") in _LOW_VOLTAGES_KV:
        mark.is_read = mark.is_read or mark.is_free
    else:
        yield Claim("hv_kv", amount(mark, "kV"), (mark,))


def _categories(sheet: Sheet) -> Iterator[Claim]:
    for found in sheet.find(_CATEGORY):
        before, after = found.get("before"), found.get("after") or found.get("roman")
        if not before and sheet.near(found["name"], -1).letter in "nr":
            continue  # the match that began one mark earlier has seen it
        if (
            mark := before
            if before and before.letter == "r" and not (after and after.letter == "r")
            else after or before
        ):
            value = mark.word.tagged("sub_roman") or mark.word.tagged("ordinal")
            yield Claim("category", int(value) if value else amount(mark), (mark,))


def _factors(sheet: Sheet) -> Iterator[Claim]:
    for found in sheet.find(_FACTOR):
        name, mark = found["name"], found["value"]
        if mark.is_old and sheet.near(mark, 1).letter == mark.letter:
            mark = sheet.near(mark, 1)
        is_share = mark.letter == "p" and name.letter != "X"
        value = mark.value / 100 if is_share else amount(mark)
        if name.word.has("sub.tan_phi"):
            value = round(1 / hypot(1, value), 3)
        if sheet.near(mark, -1).letter not in "FJ" or mark.value % 1 or mark.lead:
            yield Claim(_FACTORS[name.letter], value, (mark,))
    loads = sheet.brief.stated.get("loads", ())
    if sheet.letters == "n." and any("power_kw" in load and not load.get("cos_phi") for load in loads):
        yield Claim("cos_phi", amount(sheet.marks[0]), (sheet.marks[0],))


def _cables(sheet: Sheet) -> Iterator[Claim]:
    """ "4×185" is cores by section, and "2×(4×185)" two such cables. "2×185" may be either, and stays unread."""
    for found in sheet.find(_CABLE):
        runs, cores, section = found.get("runs"), found.get("cores"), found["section"]
        if runs and not cores and sheet.near(runs, 1).letter == "x":
            runs, cores = None, runs
        is_cable = section.letter == "q" or "C" in sheet.letters[max(section.at - 8, 0) : section.at + 2]
        if is_cable and section.subject != "O" and not (cores and cores.value not in _CORES):
            yield Claim("cable_mm2", amount(section), (cores, section) if cores else (section,))
            if runs:
                yield Claim("cable_runs", amount(runs), (runs,))
            if (closing := sheet.near(section, 1)).letter == "," and sheet.near(closing, 1).word.has("unit"):
                sheet.near(closing, 1).is_read = True


def _transformers(sheet: Sheet) -> Iterator[Claim]:
    for found in sheet.find(_TRANSFORMERS):
        if "kva" not in found or found["kva"].subject in ("T", "K", "G"):
            yield Claim("transformers", amount(found["count"]), (found["count"],))


def _by_subject(sheet: Sheet) -> Iterator[Claim]:
    stated = sheet.brief.stated
    can_be_load = not stated or any("power_kva" in load for load in stated.get("loads", ()))
    for mark in sheet.marks:
        key = mark.letter + mark.subject
        is_plain = len(mark.clause.marks) <= 2 and all(other.letter == "s" for other in mark.clause.marks)
        is_rating = "transformer_kva" in stated or "sub_lead.use" in mark.clause.tags
        if key == "s" and is_plain and is_rating and mark.clause.cue == "replace" and not can_be_load:
            key = "sT"
        if key in ("mK", "mT") and _is_distance(sheet, mark):
            key = "mF"
        if key == "m" and len(mark.clause.marks) > 1 and "aspect.length" not in mark.clause.tags:
            continue
        if key in _FIELDS and not (mark.letter in "sg" and ("sub_lead.for" in mark.lead or is_total(mark))):
            field, unit = _FIELDS[key]
            yield Claim(field, amount(mark, unit), (mark,))
        elif mark.letter == "c" and _is_ambient(mark):
            yield Claim(f"{_medium(sheet, mark)}_temp_c", amount(mark), (mark,))


def _is_distance(sheet: Sheet, mark: Mark) -> bool:
    """ "180 m from the substation" is a line's length, unless it is said of some unknown thing."""
    source = sheet.near(mark, 1)
    is_plain = all(other.letter != "_" and other.letter != "v" for other in mark.clause.marks)
    return is_plain and source.letter in "KT" and "sub_lead.away" in source.lead


def _is_ambient(mark: Mark) -> bool:
    """The warm season's air or soil, and not a temperature of the equipment."""
    tags, others = mark.clause.tags, [other for other in mark.clause.marks if other is not mark]
    is_weather = "sub.hot" in tags and all(other.word.has("sub.hot", "sub.weather", "sub.ceiling") for other in others)
    is_named = bool(tags & {"aspect.temperature", "sub_option.laying air", "sub_option.laying soil"})
    is_ambient = "sub_lead.ambient" in tags and mark.subject != "O"
    return "sub.cold" not in tags and (is_weather or is_ambient or (is_named and not mark.subject))


def is_total(mark: Mark) -> bool:
    return bool(mark.clause.tags & {"aspect.total", "sub.total"})


def _medium(sheet: Sheet, mark: Mark) -> str:
    """ "Soil" beside a temperature does not say how cables are laid."""
    for other in (sheet.near(mark, step) for step in (-1, 1, -2, 2)):
        option = other.word.tagged("sub_option") or ""
        if option.startswith("laying") and other.clause is mark.clause and not other.is_read:
            other.is_read = not {"thing.cable", "sub.cable"} & mark.clause.tags
            return option.split()[1]
    return "soil" if "sub_option.laying soil" in mark.clause.tags else "air"
