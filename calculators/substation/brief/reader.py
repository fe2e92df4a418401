"""The reader of `design_substation`: what a message gives, what it leaves unread, and what to ask."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from math import fsum, isclose
from typing import Any

from calculators.substation.brief.claims import amount, claims_of
from calculators.substation.brief.doubts import set_aside
from calculators.substation.brief.feeders import Feeders, withdraw
from calculators.substation.brief.items import Item
from calculators.substation.brief.listing import listed
from calculators.substation.brief.marks import Claim, Mark, Sheet, conductor_of
from calculators.substation.brief.restating import load_name, restated
from calculators.substation.brief.subjects import assign_subjects
from specs.brief import Brief, Reading, Word
from specs.substation import Load, Nameplate
from specs.vocabulary import Words

_MOST_QUESTIONS = 5
_UNITS = ("A", "W", "kW", "MW", "VA", "kVA", "MVA", "m", "km", "ft")


def read_brief(brief: Brief) -> Reading:
    """Every quantity of the message is either accounted for in the values or listed as unread."""
    brief = brief.knowing("reading_brief_substation")
    sheet, words = Sheet(brief), Words("substation_brief", brief.lang)
    set_aside(sheet)
    assign_subjects(sheet)
    claims = claims_of(sheet)
    items, totals = listed(sheet)
    feeders = Feeders(sheet)
    feeders.take(items, [claim for claim in claims if claim.field in Load.model_fields])
    values = deepcopy({**brief.stated, "loads": feeders.loads()})
    if not values["loads"] and brief.stated.get("loads") != []:
        del values["loads"]
    _lay_over(values, [claim for claim in claims if claim.field not in Load.model_fields], sheet)
    _account_for_words(sheet, claims)
    _check_totals(sheet, totals, [row for row in feeders.rows if row])
    questions = list(dict.fromkeys(_questions(words, sheet, values, totals)))
    if overlapping := [brief.quote(item.size.word) for item in items if item.may_overlap]:
        questions = [words("ask.overlap", amounts=words.join(overlapping))]
    elif uncounted := [brief.quote(item.size.word) for item in items if item.is_uncounted and not item.size.is_read]:
        questions = [words("ask.count", amount=uncounted[0]), *(one for one in questions if one != words("ask.loads"))]
    elif feeders.is_unclear:
        questions.insert(0, words("ask.add_or_replace"))
    return Reading(values, _unread(sheet), questions[:_MOST_QUESTIONS], restated(words, values))


def _lay_over(values: dict[str, Any], claims: Sequence[Claim], sheet: Sheet) -> None:
    """Two values for one field are both unread. A replaced value is accounted for if it is the stated one."""
    by_field = defaultdict(list)
    for claim in claims:
        by_field[claim.field].append(claim)
    replaced = set()
    for field, rivals in by_field.items():
        if len({claim.value for claim in rivals}) > 1:
            withdraw(rivals)
        elif field in Nameplate.model_fields:
            values["nameplate"] = {**(values.get("nameplate") or {}), field: rivals[0].value}
        else:
            replaced.add(values.get(field))
            values[field] = rivals[0].value
    for mark in sheet.marks:
        mark.is_read |= mark.is_old and amount(mark) in replaced


def _account_for_words(sheet: Sheet, claims: Sequence[Claim]) -> None:
    """A choice that is given up is accounted for by the one that takes its place, and "category" by its number."""
    made = {(claim.marks[0].clause.sentence, claim.field) for claim in claims}
    for mark in sheet.marks:
        field = (mark.word.tagged("sub_option") or "").partition(" ")[0]
        if mark.is_old:
            mark.is_read |= (mark.clause.sentence, field) in made
        elif mark.letter == "Y":
            mark.is_read |= "sub.which" in mark.clause.tags
            mark.is_read |= any(other.letter in "nr" for other in sheet.marks[max(mark.at - 2, 0) : mark.at + 3])


def _check_totals(sheet: Sheet, totals: Sequence[Item], rows: Sequence[Mapping[str, Any]]) -> None:
    """A total is never a load: it is accounted for only if the loads add up to it."""
    for total in totals:
        field, value = list(total.load.items())[-1]
        if total.is_sound and all(field in row for row in rows) and isclose(fsum(row[field] for row in rows), value):
            for mark in total.size.clause.marks:
                is_count = mark.letter == "n" and mark.value == len(rows) and sheet.near(mark, 1).letter in "FL"
                mark.is_read |= mark is total.size or is_count


def _unread(sheet: Sheet) -> list[Word]:
    spans = {mark.word.start for mark in sheet.marks if not mark.is_read and _needs_reading(sheet, mark)}
    for clause in sheet.clauses:
        if "cue.remove" in clause.tags and not any(mark.is_read for mark in clause.marks):
            spans |= {mark.word.start for mark in clause.marks if mark.letter in "FLJBCIUT"}
    spans |= {word.start for word in _stray_units(sheet.brief)}
    return [word for word in sheet.brief.words if word.start in spans]


def _stray_units(brief: Brief) -> Iterator[Word]:
    """A unit with no number corrects one that was given: "I meant kW". A single letter may be any word."""
    for sentence in brief.sentences:
        is_question = sentence[-1].text == "?" and not any(word.has("cue.not", "cue.replace") for word in sentence)
        for before, word in zip([sentence[0], *sentence], sentence, strict=False):
            is_plain = len(word.text) > 1 or (before.has("cue.replace") and brief.quote(word).isupper())
            if word.value is None and word.tagged("unit") in _UNITS and is_plain and not is_question:
                yield word


def _is_unknown_cable(sheet: Sheet, mark: Mark) -> bool:
    """A code that stands where a cable's mark does."""
    before, after = sheet.letters[max(mark.at - 4, 0) : mark.at], sheet.letters[mark.at + 1 : mark.at + 4]
    is_code = sum(map(str.isupper, sheet.brief.quote(mark.word))) > 1
    follows, leads = before.endswith(("C", "Co", "C,", "q", "nxn")), after.startswith(("q", "nxn", "nxq"))
    return mark.letter == "_" and ((follows and leads) or (is_code and (follows or leads or after[:1] == "C")))


def _is_copy(mark: Mark) -> bool:
    """ "And another the same" adds a load with no figure."""
    is_added = bool(mark.clause.tags & {"cue.add", "sub_lead.more", "ordinal"})
    return mark.word.has("sub.same") and is_added and all(other.word.value is None for other in mark.clause.marks)


def _needs_reading(sheet: Sheet, mark: Mark) -> bool:
    around = sheet.letters[max(mark.at - 4, 0) : mark.at + 2]
    is_category = mark.letter == "r" and "Y" in around and sheet.near(mark, 1).letter not in "FLJT"
    is_denied_model = mark.letter in "KG" and mark.is_barred and not mark.word.has("sub.station")
    is_requirement = mark.letter in "oY" or mark.word.has("sub_beyond", "thing.compensation") or mark.is_uncounted
    is_requirement |= mark.letter == "U" and "cue.not" in mark.clause.tags
    is_factor = (mark.word.has("sub.fold") and sheet.near(mark, -1).letter == "n") or _is_copy(mark)
    is_cable = bool(conductor_of(mark.word)) or _is_unknown_cable(sheet, mark)
    return mark.word.value is not None or is_category or is_denied_model or is_requirement or is_factor or is_cable


def _questions(words: Words, sheet: Sheet, values: Mapping[str, Any], totals: Sequence[Item]) -> Iterator[str]:
    sizes = {total.size for total in totals}
    for mark in sheet.marks:
        if mark.is_free and mark in sizes:
            yield words("ask.total", amount=sheet.brief.quote(mark.word))
        elif mark.is_free and mark.letter == "s" and mark.subject in ("", "A", "K", "T"):
            yield words("ask.load_or_transformer", amount=sheet.brief.quote(mark.word))
        elif mark.is_uncounted:
            yield words("ask.transformers", noun=sheet.brief.quote(mark.word))
        elif mark.word.has("thing.transfer") and not mark.is_read:
            yield words("ask.transfer", term=sheet.brief.quote(mark.word))
    loads = values.get("loads", ())
    if not loads:
        yield words("ask.loads")
    if lacking := [load_name(words, load) for load in loads if load.get("power_kw") and not load.get("cos_phi")]:
        yield words("ask.cos_phi", loads=words.join(lacking))
