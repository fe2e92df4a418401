"""Reads a count that heads loads: "two lines" multiplies one size, or must agree with the list that follows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from calculators.substation.brief.claims import amount, is_valid
from calculators.substation.brief.items import Item
from calculators.substation.brief.marks import Mark, Sheet

_HEADING = re.compile(r"(?<!x) (?P<count>n) x? [o_]{0,2} [FLJ]{1,2}", re.VERBOSE)
_UNKNOWN_HEADING = re.compile(r"(?<![xFY]) (?P<count>n) (?P<noun>_) _{0,3} (?P<comma>,)? (?P<size>w)", re.VERBOSE)
_NOUNS_ONLY = re.compile(r"n x? [o_]{0,2} [FLJ]{0,2} [o,]*", re.VERBOSE)
_PLURAL_ENDINGS = ("s", "x")
_OWN_WORDS = frozenset(
    ("sub_lead.article", "sub_lead.more", "cue.add", "ordinal", "sub_scale", "thing.feeder", "aspect.load", "sub.load")
)


def headings_of(sheet: Sheet) -> set[int]:
    """The places of the counts."""
    found = [*sheet.find(_HEADING), *(one for one in sheet.find(_UNKNOWN_HEADING) if _is_of_each(sheet, one))]
    return {one["count"].at for one in found if _is_count(sheet, one["count"])}


def is_pieces(sheet: Sheet, mark: Mark) -> bool:
    return mark.letter == "n" and "sub_lead.pieces" in sheet.near(mark, 1).lead


def is_per(sheet: Sheet, mark: Mark) -> bool:
    is_led = "sub_lead.per" in mark.lead and not {"sub_lead.to", "cue.replace"} <= mark.lead
    return mark.letter in "FLJ_" and (is_led or sheet.near(mark, -1).letter == "/")


def count_under(sheet: Sheet, heading: Mark | None, items: Sequence[Item]) -> None:
    """Gives their counts to the items that the heading covers. Those that may be counted in two ways are not sound."""
    covered = _cover(sheet, heading, items) if heading else []
    for earlier, item in pairwise(items):
        # "Three lines of 400 A, the last one 125 A" are not four.
        if item not in covered and (count := earlier.count or 1) > 1 and _is_among(item, count):
            earlier.is_sound = item.is_sound = False


def _cover(sheet: Sheet, heading: Mark, items: Sequence[Item]) -> list[Item]:
    first = items[0]
    is_apart = first.size.clause is not heading.clause
    between = sheet.marks[heading.at + 1 : first.size.at + 1]
    is_list = is_apart or any("sub_lead.colon" in mark.lead or mark.word.has("sub.part") for mark in between)
    is_each = "sub_lead.each" in first.size.clause.tags or "sub.with" in first.size.lead
    is_each |= any(mark.letter in "FJ" and is_per(sheet, mark) for mark in first.size.clause.marks)
    # In "two lines, 400 A each, and one of 125 A" the first size has used the count up.
    members = _members(heading, items, is_list=is_list and not (is_each and first.count is None))
    is_sound = heading.is_free and is_valid("count", amount(heading)) and all(item.is_sound for item in members)
    is_sound &= not _is_partitive(sheet, heading)
    if len(members) == 1 and first.count is None:
        is_sound &= not is_apart or is_each or heading.value == 1
        doubtful = [item for item in items[1:2] if _may_be_second(sheet, heading, first, item)]
        members, is_sound = [first, *doubtful], is_sound and not doubtful
        first.count = int(heading.value)
    else:
        is_sound &= sum(item.count or 1 for item in members) == heading.value
        is_sound &= not _may_multiply(sheet, heading, members)
    first.marks.append(heading)
    for item in members:
        item.is_sound, item.count = is_sound, item.count or 1
    return members


def _is_count(sheet: Sheet, mark: Mark) -> bool:
    """The number in "line 2 pump" is a label."""
    is_label = sheet.near(mark, -1).letter in "FJ" and not mark.lead and mark.word.text.isdecimal()
    return not (mark.is_read or is_label or (is_pieces(sheet, mark) and sheet.near(mark, -1).letter in "aws"))


def _is_of_each(sheet: Sheet, found: dict[str, Mark]) -> bool:
    """ "8 charging points of 22 kW", but not "an 80 room hotel of 300 kW" or "a hotel of 80 rooms of 300 kW"."""
    count, noun, size = found["count"], found["noun"], found["size"]
    is_governed = sheet.near(count, -1).letter in "J_" and "sub_lead.colon" not in count.lead
    is_plural = any(mark.word.text.endswith(_PLURAL_ENDINGS) for mark in (noun, sheet.near(size, -1)))
    is_sized = "sub_lead.sized" in size.lead and "comma" not in found and "sub_lead.article" not in count.lead
    return not noun.lead and ((is_sized and is_plural and not is_governed) or "sub_lead.each" in size.clause.tags)


def _is_partitive(sheet: Sheet, heading: Mark) -> bool:
    """ "One of the lines" leaves the others untold."""
    return bool(sheet.near(heading, 1).lead & {"sub_lead.the", "sub_lead.among"}) and heading.clause.cue != "remove"


def _members(heading: Mark, items: Sequence[Item], *, is_list: bool) -> list[Item]:
    members = [items[0]]
    for item in items[1:]:
        clause, is_full = item.size.clause, sum(one.count or 1 for one in members) >= heading.value
        is_new_sentence = clause.sentence != members[-1].size.clause.sentence
        # "Another" adds to a list only when the list is complete.
        is_turn = clause.cue != items[0].size.clause.cue and (is_full or not is_list or clause.cue != "add")
        if is_turn or (is_full and is_new_sentence) or (not is_list and (item.name or _stands_alone(item))):
            break
        members.append(item)
    return members


def _stands_alone(item: Item) -> bool:
    """It has a count, an article or a noun of its own: "one of 125 A", "a 125 A", "line 125 A"."""
    return bool(item.count or item.size.clause.tags & _OWN_WORDS)


def _may_multiply(sheet: Sheet, heading: Mark, members: Sequence[Item]) -> bool:
    """A list adds up by chance, if the count may as well be that of its first size: "two lines, 400 A, and one…"."""
    first, *others = members
    is_bare = _NOUNS_ONLY.fullmatch(sheet.letters, heading.at, first.size.at) and first.count is None
    has_own_words = first.size.lead & {"sub_lead.article"} or sheet.near(first.size, 1).letter in "FLJ_"
    has_own_words = has_own_words or "sub_lead.colon" in sheet.near(first.size, -1).lead
    has_colon = "sub_lead.colon" in first.size.lead
    shares_unit = sheet.brief.quote(first.size.word)[-1].isdecimal()
    if not is_bare or has_own_words or shares_unit:
        return False
    is_each = any(item.size.clause.tags & {"sub_lead.each", "sub_lead.several", "sub_lead.among"} for item in members)
    is_unlike = any(
        item.size.letter != first.size.letter or item.size.clause.sentence != first.size.clause.sentence
        for item in others
    )
    is_told_apart = any(
        (_stands_alone(item) or (item.name and not has_colon) or "sub_lead.other" in item.size.clause.tags)
        and not (has_colon and sheet.near(item.size, -1).letter == "x")
        for item in others
    )
    return is_each or is_told_apart or (is_unlike and first.size.clause is heading.clause and not has_colon)


def _may_be_second(sheet: Sheet, heading: Mark, first: Item, item: Item) -> bool:
    """ "Two lines of 400 A and 125 A for lighting" may be two lines or three."""
    clause = item.size.clause
    is_open = clause.marks[0] is item.size and clause.opener == "&" and not _stands_alone(item)
    return (
        is_open
        and heading.value == 2
        and sheet.near(heading, 1).letter == "F"
        and item.size.letter == first.size.letter
    )


def _is_among(item: Item, count: int) -> bool:
    clause = item.size.clause
    places = [int(place) for mark in clause.marks if mark.is_free and (place := mark.word.tagged("ordinal"))]
    is_exception = bool(
        item.count and not item.name and ("sub_lead.but" in clause.tags or "sub_lead.is" in item.size.lead)
    )
    is_exception |= any(mark.value == 1 and "sub_lead.the" in mark.lead for mark in item.marks)  # "l'un de 125 A"
    return "sub_lead.other" in clause.tags or is_exception or any(place <= count for place in places)
