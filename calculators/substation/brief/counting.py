"""Reads how many transformers a message speaks of where it gives no figure for that."""

from collections.abc import Iterator, Sequence

from calculators.substation.brief.marks import Claim, Mark, Sheet

_REACH = 3


def implied_count(sheet: Sheet, claims: Sequence[Claim]) -> Iterator[Claim]:
    """ "A 630 kVA transformer" is one. Where it may be one of two, its noun is left to be asked about."""
    if any(claim.field == "transformers" for claim in claims):
        return
    nouns = [mark for mark in sheet.marks if mark.letter in "TG"]
    if both := [noun for noun in nouns if "sub_lead.both" in noun.lead and noun.is_free]:
        yield Claim("transformers", 2, (both[0],))
        return
    ratings = [claim.marks[-1] for claim in claims if claim.field == "transformer_kva"]
    singular = [noun for rating in ratings if (noun := _singular(sheet, rating))]
    if not singular or any(_is_plural(noun) for noun in nouns):
        return
    noun = singular[0]
    is_of_two = sheet.brief.stated.get("transformers") == 2
    if is_of_two and noun.clause.cue == "replace" and "sub_lead.article" not in noun.clause.tags:
        return  # "change the transformer to 630 kVA"
    if is_of_two or len(singular) > 1 or any("sub.another" in other.clause.tags for other in nouns):
        noun.is_uncounted = True
    else:
        yield Claim("transformers", 1, (noun,))


def _singular(sheet: Sheet, rating: Mark) -> Mark | None:
    """The noun that has this rating, unless it only names the rating or has a figure beside it that is not read."""
    around = sheet.marks[max(rating.at - _REACH, 0) : rating.at + _REACH + 1]
    nouns = [mark for mark in around if mark.letter in "TGK" and mark.clause.sentence == rating.clause.sentence]
    noun = min(nouns, key=lambda mark: (mark.letter == "K", abs(mark.at - rating.at)), default=None)
    if not noun or noun.word.has("sub.vague"):
        return None
    is_named = noun.at < rating.at and noun.clause is rating.clause and "sub_lead.rating_after" in rating.lead
    is_named = (is_named or "sub_lead.rating" in noun.lead) and "sub.enough" not in noun.clause.tags
    has_figure = any(mark.letter == "n" and mark.is_free and _may_count(sheet, mark) for mark in around)
    return None if is_named or has_figure else noun


def _may_count(sheet: Sheet, number: Mark) -> bool:
    """ "Три трансформатора", "630 kVA × 2", "ТМГ-630, 2 шт."."""
    before, after = sheet.near(number, -1), sheet.near(number, 1)
    return after.letter in "TGK" or before.letter == "x" or "sub_lead.pieces" in after.lead


def _is_plural(noun: Mark) -> bool:
    return noun.word.has("sub.transformers") or bool(noun.lead & {"sub_lead.each", "sub_lead.per"})
