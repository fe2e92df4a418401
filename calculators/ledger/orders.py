"""Makes draft entries of the phrases of one message. `words/reading_ledger.toml` explains their slots."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from calculators.ledger.talk import Draft
from specs.ledger import MAX_AMOUNT
from specs.phrases import Heard, Phrase

_ORDER_SLOTS = frozenset({"account", "points", "sign", "likewise"})
_LONGEST_REASON = 120


def said(heard: Heard, slot: str) -> list[Phrase]:
    return [phrase for phrase in heard.phrases if slot in phrase]


def orders_in(heard: Heard) -> list[Phrase]:
    return [phrase for phrase in heard.phrases if not _ORDER_SLOTS.isdisjoint(phrase.slots)]


def size_of(number: float) -> int:
    """0 for what no entry can have."""
    return abs(int(number)) if float(number).is_integer() and abs(number) <= MAX_AMOUNT else 0


def signed(number: float) -> Draft:
    return Draft(size=size_of(number), sign=-1 if number < 0 else 0)


def drafts_of(heard: Heard, text: str) -> Iterator[Draft]:
    """An order that follows another, as in "give Bob 5 and Max 2", takes what it lacks from that one."""
    orders, previous = orders_in(heard), Draft()
    for at, order in enumerate(orders):
        start, end = order.start if at else 0, orders[at + 1].start if order is not orders[-1] else len(text)
        reasons = [phrase["reason"] for phrase in said(heard, "reason") if start <= phrase.start < end]
        draft = _draft(order, heard).over(Draft(reason=short_reason(", ".join(reasons))))
        base = previous if "likewise" in order else Draft(account=previous.account, sign=previous.sign)
        previous = draft.over(base if at else _from_story(heard, order, text))
        if "giver" in order:
            yield Draft.of(order["giver"], -previous.size, previous.reason)
        yield previous
        yield from (Draft(account=order[slot]).over(previous) for slot in ("second", "third") if slot in order)


def short_reason(reason: str) -> str:
    return shorten(reason, _LONGEST_REASON, placeholder="…")


def _draft(order: Phrase, heard: Heard) -> Draft:
    """An amount with no sign is a deduction beside a misdeed. With a "not" it may be either."""
    draft = signed(order.get("points", 0)).over(Draft(account=order.get("account", ""), sign=order.get("sign", 0)))
    if draft.sign or not draft.size or "negation" in heard.cues:
        return draft
    if "misdeed" in heard.cues:
        return Draft(sign=-1).over(draft)
    return Draft(sign=1, is_sign_assumed=True).over(draft) if "award" in order else draft


def _from_story(heard: Heard, order: Phrase, text: str) -> Draft:
    """An order that names nobody is for the one person who is named elsewhere. A story before it is its reason."""
    names = said(heard, "name")
    if "account" in order or len({phrase["name"] for phrase in names}) != 1:
        return Draft()
    story = text[names[0].start : order.start].strip(" ,.;:!\n")
    return Draft(account=names[0]["name"], reason=short_reason(story) if " " in story else "", is_owner_assumed=True)


def is_plain(heard: Heard) -> bool:
    """Whether the message says all by itself, so that its drafts are no guess."""
    orders = orders_in(heard)
    if any(phrase.get("answer") == "no" or phrase.get("edit", "add") != "add" for phrase in heard.phrases):
        return False
    if any(said(heard, slot) for slot in ("number", "old", "wrong", "giver", "second", "likewise", "look", "undo")):
        return False
    if not orders:
        return not said(heard, "deed")
    has_signs = all("sign" in order or order.get("points", 0) < 0 for order in orders)
    if len(orders) > 1:
        return has_signs and all("account" in order for order in orders) and not said(heard, "name")
    if names := said(heard, "name"):
        return _is_story_of_its_subject(names, orders[0])
    if not has_signs and "misdeed" in heard.cues:
        return False
    # In "add 2 for Grace" the reason may be the one who is meant.
    may_name_another = "someone" in heard.cues or any(each["reason"][0].isupper() for each in said(heard, "reason"))
    return "account" in orders[0] or not may_name_another


def _is_story_of_its_subject(names: Sequence[Phrase], order: Phrase) -> bool:
    """ "Jack hit his sister, take away 2": the deed and the order agree, and no "her" may mean another."""
    sign = -1 if order.get("points", 0) < 0 else order.get("sign", 0)
    return len(names) == 1 and names[0].get("deed") == sign and "account" not in order and "pronoun" not in order
