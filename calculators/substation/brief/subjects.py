"""Finds what each quantity is said of."""

import re
from itertools import takewhile

from calculators.substation.brief.marks import Clause, Mark, Sheet
from calculators.substation.norms import TRANSFORMERS_KVA
from specs.units import converted

# The more specific subject comes first: a "feeder breaker" is a breaker, a "transformer load" a load.
_SUBJECTS = {
    "a": "OZHUIBCLFJATGKN", "w": "OLFJTGKAN", "s": "OLFJTGKAN", "g": "ONLFJTGK", "k": "RBNO", "p": "OXD",
    "m": "OCFLJTK", "q": "OCF", "c": "OTC", "v": "O",
}  # fmt: skip
_OWN_SIZE = re.compile(r"L (?: n [xF] )? [aws] | C (?: q | nx )", re.VERBOSE)
_REACH = 6
# The R10 series, from which ratings outside the catalog are taken too.
_RATINGS_KVA = {*TRANSFORMERS_KVA, 50, 200, 315, 500, 800, 1250, 2000, 3150}


def assign_subjects(sheet: Sheet) -> None:
    """A quantity in a clause with no subject continues the last one: "breakers of 630 A and 400 A"."""
    last: dict[str, str] = {}
    previous: Clause | None = None
    taken: set[Mark] = set()
    heading = ""
    for clause in sheet.clauses:
        if clause.opener == "." or (previous and previous.cue != clause.cue):
            last = {}
        for mark in clause.marks:
            if not (order := _SUBJECTS.get(mark.letter)):
                continue
            owners = _owners(sheet, mark, order, taken)
            if not owners and previous and previous.sentence == clause.sentence:
                owners = [other for other in previous.marks[-2:] if other.letter in order and other not in taken]
            is_named = not taken.issuperset(owners)
            taken.update(owners)
            inherited = next((s for s in (last.get(mark.letter), last.get("load"), heading) if s and s in order), "")
            mark.subject = min((owner.letter for owner in owners), key=order.index, default=inherited)
            if not is_named and not heading and not last.get("s") and _is_pair_of_ratings(sheet, mark):
                mark.subject = "A" if mark.subject in ("L", "F", "J") else mark.subject or "T"
            if mark.letter == "a" and _is_transfer_rating(sheet, mark):
                mark.subject = mark.subject if mark.subject in ("U", "I") and owners else "O"
            if mark.letter == "s":
                mark.subject = _load_or_rating(sheet, mark)
            last[mark.letter] = mark.subject
            if mark.letter in "aws":
                last["load"] = mark.subject if mark.subject in "LFJ" else ""
        if clause.marks:
            previous = clause
            if not any(mark.letter in _SUBJECTS for mark in clause.marks):
                is_heading = "sub_lead.colon" in clause.tags and clause.marks[-1].letter.isupper()
                heading = clause.marks[-1].letter if is_heading else heading


def _load_or_rating(sheet: Sheet, mark: Mark) -> str:
    """ "A substation for a shop: 420 kVA" gives the load, since nothing has that rating. With 400 kVA it is vague."""
    marks = sheet.marks[max(mark.at - _REACH, 0) : mark.at + _REACH]
    equipment = [other for other in marks if other.clause is mark.clause and other.letter in "KTGONA"]
    if "sub_lead.allotted" in mark.clause.tags and not equipment:
        return "L"
    is_contested = mark.subject == "J" and any(other.letter == "T" for other in equipment)
    if mark.subject not in ("K", "T") and not is_contested:
        return mark.subject
    start = max((other.at for other in marks if other.letter in "KT" and other.at < mark.at), default=mark.at)
    is_served = any("sub_lead.for" in other.lead for other in sheet.marks[start + 1 : mark.at + 1])
    is_served &= sheet.near(mark, 1) not in equipment or bool(sheet.near(mark, 1).lead)
    is_rating = converted(mark.value, mark.word.unit or "kVA", "kVA") in _RATINGS_KVA
    if is_served:
        return "A" if is_rating else "L"
    return "A" if mark.subject == "K" and not is_rating else mark.subject


def _is_transfer_rating(sheet: Sheet, mark: Mark) -> bool:
    """ "ATS 630 A" and "a 630 A ATS" give no load."""
    before, after = sheet.near(mark, -1), sheet.near(mark, 1)
    beside = [before.word] if after.lead or before.letter in "Fx" else [before.word, after.word]
    options = ("sub_option.automatic_transfer true", "sub_option.automatic_transfer false")
    return any(word.has("thing.transfer", *options) for word in beside)


def _is_pair_of_ratings(sheet: Sheet, mark: Mark) -> bool:
    """ "2×630 kVA" by itself is how a substation's transformers are written."""
    clause = mark.clause
    is_alone = sheet.letters.endswith("nxs", 0, mark.at + 1) and all(other.letter != "_" for other in clause.marks)
    is_listed = clause.cue == "add" or "&" in (clause.opener, sheet.near(mark, 1).letter)
    may_be_load = is_listed or any("power_kva" in load for load in sheet.brief.stated.get("loads", ()))
    is_standard = sheet.near(mark, -2).value == 2 and mark.word.unit == "kVA" and mark.value in TRANSFORMERS_KVA
    return is_alone and is_standard and not may_be_load


def _owners(sheet: Sheet, mark: Mark, order: str, taken: set[Mark]) -> list[Mark]:
    around = sheet.marks[max(mark.at - _REACH, 0) : mark.at + _REACH]
    near = [other for other in around if other.clause is mark.clause and other.letter in order]
    before = [other for other in near if other.at < mark.at and other not in taken]
    following = [other for other in around if other.at > mark.at]
    run = list(takewhile(lambda other: other.letter in order + "o" and _is_attached(other), following))
    after = [other for other in run if other in near]
    # In "KTP 400 kVA load 300 kVA" the load has its own figure.
    has_own = bool(run) and (sheet.near(run[-1], 1).letter == mark.letter or _OWN_SIZE.match(sheet.letters, run[-1].at))
    if after and not (before and has_own and not mark.is_old and "sub_lead.the" not in mark.lead):
        return after
    if before:
        return before
    # A later subject counts only if no figure of its own follows: "630 A for the incomer".
    later = [other for other in near if other.at > mark.at]
    if later and all(other.letter != mark.letter or other.clause is not mark.clause for other in following):
        return later
    return [other for other in near if other.at < mark.at][-1:]


def _is_attached(noun: Mark) -> bool:
    """ "500 kVA load", "500 kVA de charge"."""
    return not noun.lead or (noun.letter == "L" and "sub_lead.of" in noun.lead and "sub_lead.the" not in noun.lead)
