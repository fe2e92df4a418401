"""Sets aside what must not be read as a value: ranges, bounds, negations, doubtful digits and replaced values."""

import re
from dataclasses import replace
from itertools import pairwise

from calculators.substation.brief.marks import QUANTITIES, Clause, Mark, Sheet

_PAIR = re.compile(rf"(?= (?P<first>[{QUANTITIES}]) [A-Z]{{0,2}} [+/]? (?P<second>[{QUANTITIES}]) )", re.VERBOSE)
_SHARED_UNIT = re.compile(
    r"(?: (?<=nF) (?:n[,&]){1,20} | (?<=[FLB]) (?:n,){0,20} n& ) [aws] | (?<=[,aws]) (?:n,){0,20} n&m", re.VERBOSE
)
_CHOICE = re.compile(r"(?<![FY]) (?P<first>[nr]) & (?P<second>[nr]) (?=Y) | Y (?P<one>[nr]) & (?P<other>r)", re.VERBOSE)
_TWO_FACTORS = re.compile(r"[PD] (?P<first>n) [,&/] (?P<second>n) [,&.]", re.VERBOSE)
_LIST_NUMBER = re.compile(r"(?:^|(?<=\n)) [ ]* \d{1,2} [.)] (?=\s)", re.VERBOSE)
_REMARK = re.compile(r", _+ [,.]", re.VERBOSE)
_BLANK = re.compile(r"[ :]* [-–—] [ ]* (?: [,;.\n] | $ )", re.VERBOSE)
_GROUPED = re.compile(r"[1-9]\d{0,2} [.,] \d{3} (?!\d)", re.VERBOSE)
_SMALLEST_SHARING = 10


def set_aside(sheet: Sheet) -> None:
    _share_units(sheet)
    list_numbers = {match.end() - 1 for match in _LIST_NUMBER.finditer(sheet.brief.text)}
    for clause in sheet.clauses:
        is_denied = "cue.not" in clause.tags or ("sub.bound" in clause.tags and not _is_hottest(clause))
        is_denied |= "sub.former" in clause.tags and any(mark.letter in "TKGv" for mark in clause.marks)
        for mark in clause.marks:
            mark.is_barred = is_denied or mark.word.is_doubtful or _is_fused(sheet, mark) or _is_step(sheet, mark)
            mark.is_barred |= mark.letter == "o" and ("sub_lead.non" in mark.lead or _is_undone(sheet, mark))
            mark.is_old = mark.letter in QUANTITIES and (
                "sub_lead.instead" in mark.lead or _follows_instead(sheet, mark)
            )
            mark.is_old |= mark.letter == "o" and _is_given_up(sheet, mark)
            mark.is_read = len(list_numbers) > 1 and mark.letter == "n" and mark.word.end in list_numbers
    _spread_denials(sheet)
    for found in (*sheet.find(_CHOICE), *sheet.find(_TWO_FACTORS)):
        for mark in found.values():
            mark.is_barred = True
    for found in sheet.find(_PAIR):
        first, second = found["first"], found["second"]
        if first.letter not in ("n", second.letter) or first.is_read:
            continue
        between = sheet.brief.text[first.word.end : second.word.start].strip()
        is_alike = first.letter == second.letter
        if second.clause.cue == "replace" and "sub_lead.to" in second.lead and sheet.brief.stated:
            first.is_old = is_alike or "sub_lead.from" in first.lead
        elif _is_range(sheet, first, second, between):
            first.is_barred = second.is_barred = True


def _is_hottest(clause: Clause) -> bool:
    """ "Up to 40 °C" is the temperature to design for."""
    are_ceilings = all(mark.word.has("sub.ceiling") for mark in clause.marks if mark.letter == "~")
    return are_ceilings and [mark.letter for mark in clause.marks if mark.letter in QUANTITIES] == ["c"]


def _spread_denials(sheet: Sheet) -> None:
    """A choice may fall under its neighbor's denial: "без ДГУ и АВР", "ATS and UPS are absent", "ATS? No"."""
    clauses = [clause for clause in sheet.clauses if clause.marks or "cue.not" in clause.tags]
    for first, second in pairwise(clauses):
        is_joined = second.opener == "&"
        if "cue.not" in first.tags and is_joined and "cue.not" not in second.tags:
            _bar_choices(second)
        elif "cue.not" in second.tags and not second.tags & {"sub.with"}:
            is_bare = all(mark.letter == "_" for mark in second.marks)
            is_leading = bool(second.marks) and "cue.not" in second.marks[0].lead
            if not second.marks or ((is_joined or is_bare) and not is_leading and first.sentence == second.sentence):
                _bar_choices(first)


def _bar_choices(clause: Clause) -> None:
    if not any(mark.letter in QUANTITIES for mark in clause.marks):
        for mark in clause.marks:
            mark.is_barred |= mark.letter == "o"


def _is_undone(sheet: Sheet, mark: Mark) -> bool:
    """An automatic transfer earns a PASS, so a remark after it is asked about: "ATS (broken)", "АВР: —"."""
    if not mark.word.has("sub_option.automatic_transfer true"):
        return False
    return bool(_REMARK.match(sheet.letters, mark.at + 1) or _BLANK.match(sheet.brief.text, mark.word.end))


def _is_given_up(sheet: Sheet, mark: Mark) -> bool:
    """The copper in "aluminium instead of copper" and in "replace the copper"."""
    before = sheet.near(mark, -1)
    lead = mark.lead | (before.lead if before.letter in "TC" and not mark.lead else frozenset())
    return "sub_lead.instead" in lead or ("sub_lead.swap" in lead and "sub_lead.to" not in lead)


def _is_range(sheet: Sheet, first: Mark, second: Mark, between: str) -> bool:
    if sheet.near(first, -1).letter in "FJ" and first.letter == "n" and first.value < _SMALLEST_SHARING:
        return False  # "line 1 - 600 A"
    is_joined = second.at == first.at + 1 and "sub_lead.until" in second.lead
    is_slashed = between == "/" and second.letter not in "nv"
    return between in ("-", "–", "—", "...", "…", "÷", "±") or is_joined or is_slashed


def _is_step(sheet: Sheet, mark: Mark) -> bool:
    """In "raise it by 100 A" and "add 100 A to line 1" the figure is a difference."""
    tags = mark.clause.tags
    if mark.letter not in QUANTITIES:
        return False
    if "sub_lead.shift" in tags:
        return "sub_lead.until" not in tags or (mark.letter != "n" and "sub_lead.by" in mark.lead)
    if mark.letter == "n" and sheet.near(mark, 1).letter in "FJ" and sheet.near(mark, 2).letter in "aws":
        return False  # "добавь одну линию на 160 А"
    is_onto = any("sub_lead.onto" in sheet.near(mark, step).lead for step in (1, 2))
    return "cue.add" in tags and is_onto and sheet.near(mark, -1).letter not in "FJLx"


def _follows_instead(sheet: Sheet, mark: Mark) -> bool:
    before = sheet.near(mark, -1)
    return before.letter.isupper() and "sub_lead.instead" in before.lead


def _is_fused(sheet: Sheet, mark: Mark) -> bool:
    """ "Line 2 400 A" and "2 600 A lines" may each hold two numbers; so may "1.200" and "1e3"."""
    text = sheet.brief.quote(mark.word)
    is_spaced = re.match(r"\d+ \d", text) and not mark.lead and sheet.near(mark, -1).letter in "FJY"
    is_counted = re.match(r"\d+ \d", text) and sheet.near(mark, 1).letter in "FJTB"
    is_grouped = _GROUPED.match(text) and mark.value < 1000 and mark.word.unit in ("A", "kVA", "kW", "m")
    is_odd = re.match(r"\d+[.,]\d+[.,]", text) and mark.word.unit != "VA" and mark.word.unit != "W"
    is_tail = re.fullmatch(r"\d[e^]|\W\.", sheet.brief.text[max(mark.word.start - 2, 0) : mark.word.start])
    return mark.letter in QUANTITIES and bool(is_spaced or is_counted or is_grouped or is_odd or is_tail)


def _share_units(sheet: Sheet) -> None:
    """In "lines of 600 and 400 A" the unit is that of both."""
    for match in _SHARED_UNIT.finditer(sheet.letters):
        *others, last = sheet.marks[match.start() : match.end() : 2]
        if all(mark.value >= _SMALLEST_SHARING for mark in others):
            for mark in others:
                mark.letter, mark.word = last.letter, replace(mark.word, unit=last.word.unit)
    sheet.letters = "".join(mark.letter for mark in sheet.marks)
