"""Reads the loads that a message lists, with their counts and names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from calculators.substation.brief.claims import amount, is_total, is_valid
from calculators.substation.brief.marks import BREAKS, QUANTITIES, Mark, Sheet

_SIZE_FIELDS = {"a": ("current_a", "A"), "w": ("power_kw", "kW"), "s": ("power_kva", "kVA"), "g": ("power_kva", "kVA")}
_HEADING = re.compile(r"(?<!x) (?P<count>n) (?P<times>x)? [o_]{0,2} (?P<noun>[FLJ]{1,2})", re.VERBOSE)
_SHARED_OUT = re.compile(r"[aws] L? _? n [o_]? F", re.VERBOSE)
_TO_EACH = re.compile(r"[aws] [LF]? _? n [o_]? [FLJ] (?! [aws] )", re.VERBOSE)
_LONGEST_NAME = 3
_LONGEST_CLAUSE = 30


@dataclass(eq=False)
class Item:
    """One size in a list of loads. `marks` are the other words that stand or fall with it."""

    size: Mark
    name: str | None
    count: int | None
    marks: list[Mark]
    is_sound: bool
    is_uncounted: bool = False
    """It stands for several loads, and nothing says how many."""
    may_overlap: bool = False
    """It may be another figure for a load that is listed too."""

    @property
    def load(self) -> dict[str, Any]:
        field, unit = _SIZE_FIELDS[self.size.letter]
        return {**({"name": self.name} if self.name else {}), field: amount(self.size, unit)}


def listed(sheet: Sheet) -> tuple[list[Item], list[Item]]:
    """The loads, and the totals of loads."""
    headings = {found["count"].at: found for found in sheet.find(_HEADING) if _is_count(sheet, found["count"])}
    groups: list[tuple[Mark | None, list[Item]]] = [(None, [])]
    totals = []
    for mark in sheet.marks:
        if mark.at in headings:
            groups.append((mark, []))
        elif _is_load(mark) or _is_carried(sheet, mark):
            item = _item(sheet, mark)
            is_shared = _SHARED_OUT.match(sheet.letters, mark.at) and not item.count
            if _TO_EACH.match(sheet.letters, mark.at) and not item.count and "sub_lead.each" in mark.clause.tags:
                is_shared = True
            if is_total(mark) or (is_shared and "sub_lead.each" not in mark.clause.tags):
                totals.append(item)
            elif is_shared:  # "600 A on each of two lines"
                count = sheet.marks[sheet.letters.index("n", mark.at)]
                headings.pop(count.at, None)
                groups += [(count, [item]), (None, [])]
            else:
                groups[-1][1].append(item)
    for heading, items in groups:
        if heading and items:
            _count(sheet, heading, items)
    items = [item for _, items in groups for item in items]
    if len(totals) == 1 and not items and not headings and _is_undivided(sheet, totals[0]):
        items, totals = totals, []
    for item, following in zip(items, [*items[1:], None], strict=False):
        item.is_uncounted = _is_repeated(sheet, item) if item.count else _is_plural(sheet, item, following)
    if len(items) == 1 and not items[0].count:
        # "A 200 A line. Same for each workshop."
        nouns = [mark for mark in sheet.marks if mark.letter in "FLJ" and mark.clause is not items[0].size.clause]
        items[0].is_uncounted |= any("sub_lead.several" in mark.clause.tags for mark in nouns)
    for item in _overlapping(sheet, items):
        item.is_sound, item.may_overlap = False, True
    return items, totals


def _is_undivided(sheet: Sheet, total: Item) -> bool:
    """A total is the one load if nothing speaks of its parts."""
    has_parts = any(mark.letter == "F" or mark.word.has("sub.many", "sub.split") for mark in sheet.marks)
    is_load = total.size.letter == "w" or total.size.subject in ("L", "J")
    return is_load and not has_parts and not sheet.brief.stated.get("loads")


def _overlapping(sheet: Sheet, items: list[Item]) -> Iterator[Item]:
    """ "300 kW including 50 kW", "200 kW (340 A)" and "installed 500 kW, peak 350 kW" must not be added up."""
    for first, second in pairwise(items):
        between = sheet.marks[first.size.at + 1 : second.size.at]
        sign = sheet.brief.text[first.size.word.end : second.size.word.start].strip()
        is_restated = sign in ("(", "/", "=", "") and first.size.letter != second.size.letter
        clauses = (first.size.clause, second.size.clause)
        is_bare = not (first.count or second.count) and not any(m.letter == "J" for m in second.size.clause.marks)
        is_bare &= all(mark.letter != "F" for mark in between)
        views = ["sub.view" in clause.tags for clause in clauses]
        # A word before the colon of a list is about the whole list.
        is_viewed = views[1] or (views[0] and "sub_lead.colon" not in clauses[0].tags)
        if is_restated or (is_bare and is_viewed) or any(mark.word.has("sub.part") for mark in between):
            yield from (first, second)


def _is_repeated(sheet: Sheet, item: Item) -> bool:
    """In "two lines to each workshop" the count is that of one workshop."""
    counted = {sheet.near(mark, step).letter for mark in item.marks for step in (1, 2)}
    leads = [mark.lead for mark in item.marks if mark.at < item.size.at]
    return any("sub_lead.each" in lead and "sub_lead.filler" not in lead for lead in leads) or any(
        mark.letter in "J_" and mark.letter not in counted and _is_per(sheet, mark)
        for mark in _surroundings(sheet, item.size)
    )


def _is_per(sheet: Sheet, mark: Mark) -> bool:
    is_led = "sub_lead.per" in mark.lead and not {"sub_lead.to", "cue.replace"} <= mark.lead
    return mark.letter in "FLJ_" and (is_led or sheet.near(mark, -1).letter == "/")


def _surroundings(sheet: Sheet, size: Mark) -> list[Mark]:
    """Its clause, and those beside it in the sentence that have no quantity of their own."""
    marks = size.clause.marks[:_LONGEST_CLAUSE]
    for step in (-1, 1):
        for distance in range(1, _LONGEST_CLAUSE):
            mark = sheet.near(size, step * distance)
            is_other = mark.clause is not size.clause
            if mark.letter == "." or (is_other and any(one.letter in QUANTITIES for one in mark.clause.marks)):
                break
            marks += [mark] * is_other
    return marks


def _is_plural(sheet: Sheet, item: Item, following: Item | None) -> bool:
    size, marks = item.size, _surroundings(sheet, item.size)
    if "sub_lead.each" in size.lead or any("sub_lead.several" in m.clause.tags or _is_per(sheet, m) for m in marks):
        return True
    consumers = sorted((mark for mark in marks if mark.letter == "J"), key=lambda mark: mark.at)
    if len({mark.clause for mark in consumers}) > 1 and any(mark.clause.opener == "&" for mark in consumers[1:]):
        return True  # "workshop and warehouse 200 A"
    for noun in marks:
        is_governed = noun.lead - {"cue.add", "sub_lead.make", "cue.replace"} or sheet.near(noun, -1).letter in "Lr"
        if noun.word.has("sub.many") and not (noun.word.has("sub.genitive") and is_governed):
            # A plural may head a list that gives each load by itself.
            has_colon = any("sub_lead.colon" in mark.lead for mark in sheet.marks[noun.at + 1 : size.at + 1])
            is_bare = following and following.size.clause.marks == [following.size]
            if not (following and noun.at < size.at and (has_colon or is_bare)):
                return True
    return False


def _is_count(sheet: Sheet, mark: Mark) -> bool:
    """The number in "line 2 pump" is a label."""
    is_label = sheet.near(mark, -1).letter in "FJ" and not mark.lead and mark.word.text.isdecimal()
    return not (mark.is_read or is_label or (_is_pieces(sheet, mark) and sheet.near(mark, -1).letter in "aws"))


def _is_pieces(sheet: Sheet, mark: Mark) -> bool:
    return mark.letter == "n" and "sub_lead.pieces" in sheet.near(mark, 1).lead


def _is_load(mark: Mark) -> bool:
    if mark.letter not in _SIZE_FIELDS or mark.is_read or mark.is_old:
        return False
    if mark.subject:
        # "КТП на 300 кВт" gives the load, while "КТП на 1000 А" may give a rating, and "увеличь на" a change.
        is_for = "sub_lead.for" in mark.lead or (
            mark.letter == "w" and "sub_lead.onto" in mark.lead and not mark.clause.cue
        )
        is_sought = mark.subject == "K" or (mark.subject == "T" and "sub.which" in mark.clause.tags)
        return mark.subject in "LFJ" or (mark.letter in "aw" and is_sought and is_for)
    # A current beside an unknown word may be the rating of some device.
    is_plain = len(mark.clause.marks) < _LONGEST_CLAUSE and all(other.letter != "_" for other in mark.clause.marks)
    return mark.letter == "w" or (mark.letter == "a" and is_plain) or (mark.letter == "s" and is_total(mark))


def _is_carried(sheet: Sheet, mark: Mark) -> bool:
    """In "a KTP-250 with 200 A" the equipment has its rating, so the figure is what it carries."""
    if mark.letter not in "aw" or mark.subject not in ("K", "T", "G") or mark.is_read or mark.is_old:
        return False
    is_rated = any(other.letter in "ns" and other.is_read for other in sheet.marks[max(mark.at - 4, 0) : mark.at])
    is_plain = sheet.near(mark, 1).letter in BREAKS and not mark.lead & {"aspect.rating", "sub_lead.rating"}
    is_led = sheet.near(mark, -1).letter == "x" or bool(mark.lead & {"sub.with", "sub_lead.for", "sub_lead.onto"})
    return is_rated and is_plain and is_led


def _item(sheet: Sheet, size: Mark) -> Item:
    before, after = sheet.near(size, -1), sheet.near(size, 1)
    count = None
    if before.letter == "x" and sheet.near(size, -2).letter == "n":
        count = sheet.near(size, -2)
    elif after.letter == "x" and sheet.near(size, 2).letter == "n":
        count = sheet.near(size, 2)
    elif _is_pieces(sheet, after) or (_is_pieces(sheet, before) and sheet.near(size, -2).letter not in "aws"):
        count = after if _is_pieces(sheet, after) else before
    elif after.letter == "," and _is_pieces(sheet, sheet.near(size, 2)) and sheet.near(size, 3).letter in ",&.":
        count = sheet.near(size, 2)
    elif before.letter == "n" and not before.is_read and sheet.near(size, -2).letter not in "FJ_":
        count = before
    item = Item(size, _name(sheet, size), None, [], size.is_free and len(size.clause.marks) < _LONGEST_CLAUSE)
    if before.letter == "_" and sheet.near(size, -2).letter == "n" and sheet.near(size, -3).letter not in "FY":
        item.is_sound &= sheet.near(size, -2).is_read  # "5 bakeries of 15 kW" is not one load
    if count:
        item.count, item.marks = int(count.value), [count]
        item.is_sound &= count.is_free and is_valid("count", amount(count))
    item.is_sound &= size.value > 0 and all(is_valid(*pair) for pair in item.load.items())
    return item


def _name(sheet: Sheet, size: Mark) -> str | None:
    """A known consumer, or the few unknown words that share a list's entry with the size."""
    marks = size.clause.marks
    if len(marks) >= _LONGEST_CLAUSE:
        return None
    # What stands before the colon of a list is about the whole list.
    start = next((mark.at for mark in marks if "sub_lead.colon" in mark.lead and mark.at < size.at), 0)
    marks = [mark for mark in marks if mark.at >= start]
    if consumers := [mark for mark in marks if mark.letter == "J"]:
        named = [min(consumers, key=lambda mark: abs(mark.at - size.at))]
    else:
        named = [mark for mark in marks if mark.letter == "_"]
        if not named or named[-1].at - named[0].at >= _LONGEST_NAME or any(mark.letter.isupper() for mark in marks):
            return None
    return " ".join(sheet.brief.text[named[0].word.start : named[-1].word.end].split())


def _count(sheet: Sheet, heading: Mark, items: list[Item]) -> None:
    """ "Two lines" multiplies one size, or must agree with the list that it heads."""
    first = items[0]
    is_apart = first.size.clause is not heading.clause
    is_list = is_apart or any("sub_lead.colon" in mark.lead for mark in sheet.marks[heading.at + 1 : first.size.at + 1])
    members = [first]
    for item in items[1:]:
        is_bare = not (item.count or item.name or item.size.clause.tags & {"thing.feeder", "aspect.load", "sub.load"})
        is_full = item.size.clause.sentence != members[-1].size.clause.sentence and len(members) >= heading.value
        if is_full or not (is_list or is_bare) or item.size.clause.cue != first.size.clause.cue:
            break
        members.append(item)
    is_sound = heading.is_free and is_valid("count", amount(heading)) and all(item.is_sound for item in members)
    if len(members) == 1 and first.count is None:
        is_each = "sub_lead.each" in first.size.clause.tags or "sub.with" in first.size.lead
        is_each |= any(mark.letter in "FJ" and _is_per(sheet, mark) for mark in first.size.clause.marks)
        is_sound &= not is_apart or is_each or heading.value == 1
        first.count = int(heading.value)
    else:
        is_sound &= sum(item.count or 1 for item in members) == heading.value
    first.marks.append(heading)
    for item in members:
        item.is_sound, item.count = is_sound, item.count or 1
