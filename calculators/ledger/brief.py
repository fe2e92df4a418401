"""Reads plain requests about points with no model. Whatever is not certain gives no values, and a question."""

from collections.abc import Sequence

from calculators.ledger.amounts import Amount, amounts
from calculators.ledger.direction import signs
from calculators.ledger.names import is_dative, nominative
from calculators.ledger.phrases import is_name, people, unread
from specs.brief import Brief, Reading, Word
from specs.ledger import MAX_AMOUNT
from specs.vocabulary import Words

_LONGEST_TEXT = 120
_MOST_NAME_WORDS = 2
_DOUBTS = ("points.undo", "points.if", "points.same", "points.correct", "points.instead", "points.total")
_DOUBTS_BUT_IN_A_REASON = ("cue.not", "points.ask", "points.each")


def read_booking(brief: Brief) -> Reading:
    """Reads "Give Anya 5 stars for the dishes" and "Anya +5 dishes". An earlier booking is never carried over."""
    brief = brief.knowing("reading_brief_ledger")
    say, found = Words("ledger", brief.lang), amounts(brief)
    unsure = Reading({}, brief.quantities, [say("ask.booking")])
    words = [word for word in brief.words if not word.has("answer.polite")]
    if len(found) != 1 or found[0].size > MAX_AMOUNT or any(word.has(*_DOUBTS) or word.text == "?" for word in words):
        return unsure
    if found[0].taker:
        return Reading({}, brief.quantities, [say("ask.transfer")])
    head, tail = _parted(brief, words, found[0])
    reason = brief.text[tail[0].start : tail[-1].end].strip(" .,!:") if tail else ""
    account = _name(brief, head, may_be_lower=True)
    if not account or len(reason) > _LONGEST_TEXT or not _is_only_a_reason(brief, tail):
        return unsure
    if any(word.has(*_DOUBTS_BUT_IN_A_REASON) or word.value is not None for word in head):
        return unsure
    is_addressed = is_dative(account) or any(word.has("points.to", "points.for") for word in head)
    sign = found[0].sign or int(is_addressed and found[0].phrase.has("points.noun"))
    if not sign or signs([word for word in head if word not in found[0].phrase.words]) - {sign}:
        return unsure
    amount = sign * found[0].size
    values = {"account": account, "amount": amount, "reason": " ".join(reason.split())}
    return Reading(values, understood=say("understood", account=account, amount=f"{amount:+}"))


def read_question(brief: Brief) -> Reading:
    """Reads "How many stars does Anya have?". A message that books something is not such a question."""
    brief = brief.knowing("reading_brief_ledger")
    words = [word for word in brief.words if not word.has("answer.polite")]
    is_held = any(word.has("points.has", "points.balance", "points.either") for word in words)
    is_about_points = any(word.has("points.noun", "points.balance") for word in words) or (
        is_held and any(word.has("points.count") for word in words)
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


def _parted(brief: Brief, words: Sequence[Word], amount: Amount) -> tuple[Sequence[Word], Sequence[Word]]:
    """The words that hold the name, and those of the reason."""
    at, phrase = words.index(amount.word), amount.phrase
    before, after = [word for word in words[:at] if word not in phrase.goods], words[at + 1 :]
    if phrase.goods:
        return [*before, *after], phrase.goods
    start = next(
        (place for place, word in enumerate(after) if not word.has("points.noun", "points.filler")), len(after)
    )
    is_signed = any(word.text in "+–" for word in before[-1:]) or brief.text[: amount.word.start].endswith("-")
    if not is_signed and not amount.giver:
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
