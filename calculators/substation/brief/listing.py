"""Reads the loads that a message lists, with their counts and names."""

import re
from collections.abc import Iterator
from itertools import pairwise

from calculators.substation.brief.claims import amount, is_total, is_valid
from calculators.substation.brief.headings import count_under, headings_of, is_per, is_pieces
from calculators.substation.brief.items import SIZE_FIELDS, Item
from calculators.substation.brief.marks import BREAKS, QUANTITIES, Mark, Sheet

_SHARED_OUT = re.compile(r"[aws] L? _? n [o_]? F", re.VERBOSE)
_TO_EACH = re.compile(r"[aws] [LF]? _? n [o_]? [FLJ] (?! [aws] )", re.VERBOSE)
_COUNTED_NAME = re.compile(r"(?<![FY]) n _+ $", re.VERBOSE)
_LONGEST_NAME = 3
_LONGEST_CLAUSE = 30


def listed(sheet: Sheet) -> tuple[list[Item], list[Item]]:
    """The loads, and the totals of loads."""
    headings = headings_of(sheet)
    groups: list[tuple[Mark | None, list[Item]]] = [(None, [])]
    totals = []
    for mark in sheet.marks:
        if mark.at in headings:
            groups.append((mark, []))
        elif _is_load(mark) or _is_carried(sheet, mark):
            item = _item(sheet, mark, headings)
            is_shared = _SHARED_OUT.match(sheet.letters, mark.at) and not item.count
            if _TO_EACH.match(sheet.letters, mark.at) and not item.count and "sub_lead.each" in mark.clause.tags:
                is_shared = True
            if is_total(mark) or (is_shared and "sub_lead.each" not in mark.clause.tags):
                totals.append(item)
            elif is_shared:  # "600 A on each of two lines"
                count = sheet.marks[sheet.letters.index("n", mark.at)]
                headings.discard(count.at)
                groups += [(count, [item]), (None, [])]
            else:
                groups[-1][1].append(item)
    for heading, items in groups:
        if items:
            count_under(sheet, heading, items)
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
    is_allotted = any("sub_lead.allotted" in item.size.clause.tags for item in items)
    if is_allotted and (items[1:] or sheet.brief.stated.get("loads")):
        yield from items  # what the utility allows stands for all the loads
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
        mark.letter in "J_" and mark.letter not in counted and is_per(sheet, mark)
        for mark in _surroundings(sheet, item.size)
    )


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
    if "sub_lead.each" in size.lead or any("sub_lead.several" in m.clause.tags or is_per(sheet, m) for m in marks):
        return True
    consumers = sorted((mark for mark in marks if mark.letter == "J"), key=lambda mark: mark.at)
    if len({mark.clause for mark in consumers}) > 1 and any(mark.clause.opener == "&" for mark in consumers[1:]):
        return True  # "workshop and warehouse 200 A"
    for noun in marks:
        is_governed = noun.lead - {"cue.add", "sub_lead.make", "cue.replace"} or sheet.near(noun, -1).letter in "Lr"
        is_one = (noun.word.has("sub.genitive") and is_governed) or _is_collective(noun, size)
        if noun.word.has("sub.many") and not is_one:
            # A plural may head a list that gives each load by itself.
            has_colon = any("sub_lead.colon" in mark.lead for mark in sheet.marks[noun.at + 1 : size.at + 1])
            is_bare = following and following.size.clause.marks == [following.size]
            if not (following and noun.at < size.at and (has_colon or is_bare)):
                return True
    return False


def _is_collective(noun: Mark, size: Mark) -> bool:
    """ "The offices take 30 kW" is said of them together, while "the pumps" and "offices of 30 kW" may be each."""
    is_subject = "sub_lead.the" in noun.lead or "aspect.load" in noun.clause.tags
    is_said = noun.clause is size.clause and noun.at < size.at and "sub_lead.sized" not in size.lead
    return noun.word.has("sub.premises") and size.letter != "a" and is_subject and is_said


def _is_load(mark: Mark) -> bool:
    if mark.letter not in SIZE_FIELDS or mark.is_read or mark.is_old:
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


def _item(sheet: Sheet, size: Mark, headings: set[int]) -> Item:
    before, after = sheet.near(size, -1), sheet.near(size, 1)
    count = None
    if before.letter == "x" and sheet.near(size, -2).letter == "n":
        count = sheet.near(size, -2)
    elif after.letter == "x" and sheet.near(size, 2).letter == "n":
        count = sheet.near(size, 2)
    elif is_pieces(sheet, after) or (is_pieces(sheet, before) and sheet.near(size, -2).letter not in "aws"):
        count = after if is_pieces(sheet, after) else before
    elif after.letter == "," and is_pieces(sheet, sheet.near(size, 2)) and sheet.near(size, 3).letter in ",&.":
        count = sheet.near(size, 2)
    elif before.letter == "n" and not before.is_read and not _may_be_label(sheet, before):
        count = before
    item = Item(size, _name(sheet, size), None, [], size.is_free and len(size.clause.marks) < _LONGEST_CLAUSE)
    if named := _COUNTED_NAME.search(sheet.letters, max(size.at - _LONGEST_NAME - 2, 0), size.at):
        # "A block of 40 flats of 200 kW" may be one load, or forty.
        item.is_sound &= sheet.marks[named.start()].is_read or named.start() in headings
    if count:
        item.count, item.marks = int(count.value), [count]
        item.is_sound &= count.is_free and is_valid("count", amount(count))
    item.is_sound &= size.value > 0 and all(is_valid(*pair) for pair in item.load.items())
    return item


def _may_be_label(sheet: Sheet, number: Mark) -> bool:
    """The number in "line one 400 A", but not in "lines: one of 400 A" or "lines, of which one of 400 A"."""
    before = sheet.near(number, -1)
    opens_list = "sub_lead.colon" in number.lead and not number.word.text.isdecimal()
    return before.letter in "FJ_" and not (opens_list or before.word.has("sub.part"))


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
        named = [mark for mark in marks if mark.letter == "_" and not mark.word.has("sub.part")]
        if not named or named[-1].at - named[0].at >= _LONGEST_NAME or any(mark.letter.isupper() for mark in marks):
            return None
    return " ".join(sheet.brief.text[named[0].word.start : named[-1].word.end].split())
