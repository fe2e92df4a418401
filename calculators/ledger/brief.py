"""Reads plain requests about points with no model. Whatever is not certain gives no values, and a question."""

from collections.abc import Sequence
from itertools import takewhile
from textwrap import shorten
from typing import NamedTuple

from calculators.ledger.amounts import Amount, amounts
from calculators.ledger.direction import signs
from calculators.ledger.names import is_dative, nominative
from calculators.ledger.phrases import is_name, people, unread
from calculators.ledger.referent import referent
from specs.brief import Brief, Reading, Word
from specs.ledger import MAX_AMOUNT
from specs.vocabulary import Words

_LONGEST_TEXT = 120
_MOST_NAME_WORDS = 2
_DOUBTS = ("points.undo", "points.if", "points.same", "points.correct", "points.instead", "points.total")
_DOUBTS_BUT_IN_A_REASON = ("cue.not", "points.ask", "points.each")


class _Entry(NamedTuple):
    account: str
    amount: int
    reason: str


def read_booking(brief: Brief) -> Reading:
    """Reads "Give Anya 5 stars for the dishes" and "Anya +5 dishes". An earlier amount is never carried over."""
    brief = brief.knowing("reading_brief_ledger")
    say, found = Words("ledger", brief.lang), amounts(brief)
    words = [word for word in brief.words if not word.has("answer.polite")]
    is_asked = any(
        one[-1].text == "?" and not any(word.has("points.request") for word in one) for one in brief.sentences
    )
    is_doubted = is_asked or any(word.has(*_DOUBTS) for word in words)
    if len(found) == 1 and found[0].is_sure and found[0].size <= MAX_AMOUNT and not found[0].taker and not is_doubted:
        words = [word for word in words if word.text != "?"]
        if entry := _named_entry(brief, words, found[0]) or _referred_entry(brief, words, found[0]):
            understood = say("understood", account=entry.account, amount=f"{entry.amount:+}")
            return Reading(entry._asdict(), understood=understood)
    return Reading({}, brief.quantities, [say(_question(words, found))])


def _question(words: Sequence[Word], found: Sequence[Amount]) -> str:
    """The key of what to ask, which says what to write."""
    if any(word.has("points.undo", "points.correct") for word in words):
        return "ask.undo"
    if any(amount.taker for amount in found):
        return "ask.transfer"
    if len(found) > 1 or any(amount.phrase.has("points.each") for amount in found):
        return "ask.several"
    is_asked = any(word.has("points.ask", "points.balance", "hint.enough") for word in words)
    return "ask.account" if is_asked and not found and not signs(words) else "ask.booking"


def _named_entry(brief: Brief, words: Sequence[Word], amount: Amount) -> _Entry | None:
    head, tail = _parted(brief, words, amount)
    account, reason = _name(brief, head, may_be_lower=True), _written(brief, tail)
    if not account or len(reason) > _LONGEST_TEXT or not _is_only_a_reason(brief, tail) or _is_doubtful(head):
        return None
    is_addressed = is_dative(account) or any(word.has("points.to", "points.for") for word in head)
    sign = amount.sign or int(is_addressed and amount.phrase.has("points.noun"))
    if not sign or signs([word for word in head if word not in amount.phrase.words]) - {sign}:
        return None
    return _Entry(account, sign * amount.size, reason)


def _referred_entry(brief: Brief, words: Sequence[Word], amount: Amount) -> _Entry | None:
    """The order has a sign of its own, or is addressed as in "5 stars for her". A story before it is the reason."""
    phrase = amount.phrase
    start = min(word.start for word in (*phrase.head, amount.word))
    story, rest = [word for word in words if word.start < start], [word for word in words if word.start >= start]
    order, tail = _parted(brief, rest, amount)
    tail = [word for word in tail if word.text not in ".!" or word != tail[-1]]
    is_addressed = len(tail) == 1 and tail[0].has("points.he", "points.she") and phrase.has("points.noun")
    if is_addressed:
        order, tail = [*order, *tail], []
    is_cued = phrase.has("points.give", "points.take", "points.off", "points.less") or _is_signed(brief, amount)
    sign = amount.sign if is_cued else int(is_addressed and amount.sign != -1)
    # In "+3 ida" the reason may be a name.
    is_opened = not tail or any(word.has("points.for", "points.since") or word.text == "," for word in rest)
    if not sign or amount.giver or not is_opened or _is_doubtful(order) or not _is_only_a_reason(brief, tail):
        return None
    if _may_count_another_thing(amount):
        return None
    account = referent(brief, story, order, tail, sign)
    reason = shorten(_written(brief, tail or story), _LONGEST_TEXT, placeholder="…")
    return _Entry(account, sign * amount.size, reason) if account else None


def _may_count_another_thing(amount: Amount) -> bool:
    """After a story, "she got 9 points" may be a mark, "she spent 5" money, and "today minus 5" the weather."""
    phrase = amount.phrase
    if phrase.has("points.noun"):
        return phrase.has("points.score") and phrase.has("points.mark")
    return phrase.has("points.third", "points.score") or (phrase.has("points.sign") and len(phrase.head) > 1)


def _is_doubtful(head: Sequence[Word]) -> bool:
    return any(word.has(*_DOUBTS_BUT_IN_A_REASON) or word.value is not None for word in head)


def _is_signed(brief: Brief, amount: Amount) -> bool:
    before = brief.text[: amount.word.start]
    return before.endswith("-") or before.rstrip(" ").endswith(("+", "–"))


def _written(brief: Brief, words: Sequence[Word]) -> str:
    return " ".join(brief.text[words[0].start : words[-1].end].strip(" .,!:").split()) if words else ""


def read_question(brief: Brief) -> Reading:
    """Reads "How many stars does Anya have?". A message that books something is not such a question."""
    brief = brief.knowing("reading_brief_ledger")
    words = [word for word in brief.words if not word.has("answer.polite")]
    if account := _who_can_afford(brief, words):
        return Reading({"account": account}, understood=account)
    is_held = any(word.has("points.has", "points.balance", "points.either") for word in words)
    is_about_points = any(word.has("points.noun", "points.balance") for word in words) or (
        is_held and any(word.has("points.count") for word in words)
    )
    # "What's Tom at?"
    is_about_points |= any(word.has("points.ask") for word in words[:1]) and any(
        word.has("points.at") for word in words[-2:]
    )
    is_asked = any(word.has("points.ask", "points.balance") or word.text == "?" for word in words)
    # "Does Tom have 20 stars?" is answered by the balance.
    is_checked = is_held and bool(words) and words[-1].text == "?" and not amounts(brief)
    books = bool(
        (brief.quantities and not is_checked)
        or signs([word for word in words if not (is_held and word.has("points.get"))])
    )
    books = books or any(word.has("points.undo") for word in words)
    if is_about_points and is_asked and not books and (account := _name(brief, words, may_be_lower=is_held)):
        return Reading({"account": account}, understood=account)
    return Reading({}, brief.quantities, [Words("ledger", brief.lang)("ask.account")])


def _who_can_afford(brief: Brief, words: Sequence[Word]) -> str | None:
    """ "Has Anya enough stars for a doll at 30?" is answered by her balance."""
    head = list(takewhile(lambda word: not word.has("points.for"), words))
    is_asked = any(word.has("points.whether") for word in head) or any(word.text == "?" for word in words[-1:])
    if not is_asked or not any(word.has("hint.enough") for word in head) or amounts(brief):
        return None
    if not any(word.has("points.noun") for word in words):
        return None
    names = [word for word in head if (is_name(brief, word) and not word.has("hint")) or word.has("points.kin")]
    return _name(brief, names, may_be_lower=True)


def _parted(brief: Brief, words: Sequence[Word], amount: Amount) -> tuple[Sequence[Word], Sequence[Word]]:
    """The words that hold the name, and those of the reason."""
    at, phrase = words.index(amount.word), amount.phrase
    before, after = [word for word in words[:at] if word not in phrase.goods], words[at + 1 :]
    if phrase.goods:
        return [*before, *after], phrase.goods
    start = next(
        (place for place, word in enumerate(after) if not word.has("points.noun", "points.filler")), len(after)
    )
    if not _is_signed(brief, amount) and not amount.giver:
        start = max(start, sum(word in phrase.tail for word in after))
    if not unread([*before, *after[:start]]):  # "+3 Tom dishes", "3 stars for Tom"
        names = people(brief, [word for word in after if is_name(brief, word)])
        is_next = len(names) == 1 and all(word.has("points.link") for word in after[start : after.index(names[0][0])])
        start = after.index(names[0][-1]) + 1 if is_next else start
    head, tail = [*before, *after[:start]], after[start:]
    return head, tail[1:] if tail and tail[0].has("points.for") else tail


def _is_only_a_reason(brief: Brief, words: Sequence[Word]) -> bool:
    """It may count other things and deny them, but it holds no more points, and goes on to nobody else."""
    joint = next(
        (at for at, word in enumerate(words) if word.text in ",;.!\n" or word.has("points.and", "points.but")), None
    )
    rest = words[joint:] if joint is not None else ()
    if signs(rest) or any(is_name(brief, word) or word.has(*_DOUBTS_BUT_IN_A_REASON) for word in rest):
        return False
    if any(word.has("points.noun", "points.times", "points.less") for word in words):
        return False
    return all(
        word.unit or not at or unread(words[at + 1 : at + 2]) for at, word in enumerate(words) if word.value is not None
    )


def _name(brief: Brief, words: Sequence[Word], *, may_be_lower: bool) -> str | None:
    """The one name that is left when the ledger's own words are taken away."""
    rest = unread([word for word in words if not word.has("answer.yes") and word.value is None])
    if not rest and not any(word.has("points.hand", "points.grab", "points.from") for word in words):
        rest = [word for word in words if word.has("points.adult")]
    if not 0 < len(rest) <= _MOST_NAME_WORDS or any(word.has("points.and") for word in words):
        return None
    if any(word.has("points.pronoun", "points.kin") and not word.has("points.speaker") for word in words):
        return None
    name = brief.text[rest[0].start : rest[-1].end]
    if may_be_lower and name.islower() and " " not in name:
        name = name.title()
    # Of two words at the start of a message, the first may be capitalized only for standing there.
    is_one_name = len(rest) == 1 or "-" in name or rest[0] != brief.words[0]
    parts = name.replace("-", " ").split(" ")
    is_plain = len(parts) == len(rest) and all(part.isalpha() and part[0].isupper() for part in parts)
    if len(rest) == 1 and (at := words.index(rest[0])) and words[at - 1].has("points.has"):
        name = nominative(name, is_inflected=True)
    return name if is_one_name and is_plain and len(name) <= _LONGEST_TEXT else None
