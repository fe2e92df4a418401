"""Finds what each quantity is said of."""

from itertools import takewhile

from calculators.substation.brief.marks import Clause, Mark, Sheet

# The more specific subject comes first: a "feeder breaker" is a breaker, a "transformer load" a load.
_SUBJECTS = {
    "a": "OZHUIBCLFJATGKN", "w": "OLFJTGKAN", "s": "OLFJTGKAN", "g": "ONLFJTGK", "k": "RBNO", "p": "OXD",
    "m": "OCFLJTK", "q": "OCF", "c": "OTC", "v": "O",
}  # fmt: skip
_REACH = 6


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
            taken.update(owners)
            inherited = next((s for s in (last.get(mark.letter), last.get("load"), heading) if s and s in order), "")
            mark.subject = min((owner.letter for owner in owners), key=order.index, default=inherited)
            last[mark.letter] = mark.subject
            if mark.letter in "aws":
                last["load"] = mark.subject if mark.subject in "LFJ" else ""
        if clause.marks:
            previous = clause
            if not any(mark.letter in _SUBJECTS for mark in clause.marks):
                is_heading = "sub_lead.colon" in clause.tags and clause.marks[-1].letter.isupper()
                heading = clause.marks[-1].letter if is_heading else heading


def _owners(sheet: Sheet, mark: Mark, order: str, taken: set[Mark]) -> list[Mark]:
    around = sheet.marks[max(mark.at - _REACH, 0) : mark.at + _REACH]
    near = [other for other in around if other.clause is mark.clause and other.letter in order]
    before = [other for other in near if other.at < mark.at and other not in taken]
    following = [other for other in around if other.at > mark.at]
    run = list(takewhile(lambda other: other.letter in order + "o" and not other.lead, following))
    after = [other for other in run if other in near]
    # In "KTP 400 kVA load 300 kVA" the load has its own figure.
    has_own = bool(run) and sheet.near(run[-1], 1).letter == mark.letter and "sub_lead.the" not in mark.lead
    if after and not (before and has_own and not mark.is_old):
        return after
    if before:
        return before
    # A later subject counts only if no figure of its own follows: "630 A for the incomer".
    later = [other for other in near if other.at > mark.at]
    if later and all(other.letter != mark.letter or other.clause is not mark.clause for other in following):
        return later
    return [other for other in near if other.at < mark.at][-1:]
