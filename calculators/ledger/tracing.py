"""Holds a model's booking to the conversation: the person, not the model, says whose points and how many."""

from collections.abc import Sequence

from calculators.ledger.amounts import amounts, is_denied, orders
from calculators.ledger.direction import signs
from calculators.ledger.misdirected import moved
from calculators.ledger.names import identity, is_case_of, is_named
from calculators.ledger.owners import owned, unknown
from calculators.ledger.phrases import clause_of, text_of
from specs.brief import Brief
from specs.envelope import Envelope
from specs.errors import NeedsInput
from specs.ledger import AddPointsRequest, Statement
from specs.vocabulary import Words

_RECENT = 2
"""A message, and the answer to a question about it."""


def trace(request: AddPointsRequest, brief: Brief) -> None:
    """Raises `NeedsInput` unless both the account and the amount stem from the conversation."""
    brief = brief.knowing("reading_brief_ledger")
    say, conversation = Words("ledger", brief.lang), [*brief.earlier, brief]
    statements = _statements(conversation)
    shown = {identity(name) for one in statements for name in (one.account, *one.known_accounts) if _is_open(one, name)}
    if identity(request.account) not in shown and not any(is_named(request.account, one.text) for one in conversation):
        raise NeedsInput(say("refusal.account", account=request.account), "account")
    own = [one for one in statements if _is_same(one.account, request.account)]
    booked, pending = _bookings(brief), _since_last_booking(conversation)
    twins = [one for one in booked if _is_alike(one, request)]
    if request.key and any(one.request.get("key") == request.key for one in twins):
        return  # The journal will count it once.
    if len(pending) <= _RECENT and _moves_the_last_entry(request, conversation, pending):
        return
    if not _is_due(request, conversation, pending) and (twins or not _is_implied(request.amount, pending, own)):
        raise NeedsInput(say("refusal.amount", amount=f"{request.amount:+}"), "amount")
    if request.amount > 0 and (giver := _unfunded_giver(request, conversation, pending)):
        raise NeedsInput(say("refusal.giver", giver=giver), "amount")


def _moves_the_last_entry(request: AddPointsRequest, conversation: Sequence[Brief], pending: Sequence[Brief]) -> bool:
    """An entry that was meant for someone else is reversed once, and booked once to the other."""
    last = [one for brief in conversation[: -len(pending)][-1:] for one in _bookings(brief)]
    booked = _bookings(conversation[-1])
    if len(last) != 1 or any(one.request["amount"] == request.amount for one in booked):
        return False
    holder, amount = last[0].result["account"], last[0].request["amount"]
    return any(moved(holder, amount, request.account, brief) == request.amount for brief in pending)


def _unfunded_giver(request: AddPointsRequest, conversation: Sequence[Brief], pending: Sequence[Brief]) -> str | None:
    """Points that change hands arrive only from a giver who has paid, has enough, or has no account."""
    for brief in pending[-1:]:
        for amount in owned(request.account, brief, ()):
            if amount.giver and amount.sign == 1 and amount.size == request.amount:
                giver = text_of(amount.giver, brief)
                known = [one for one in _statements(conversation) if is_named(one.account, giver)]
                paid = [one.request["amount"] for one in _bookings(brief) if is_named(one.result["account"], giver)]
                if -amount.size not in paid and (not known or (known[-1].count and known[-1].balance < amount.size)):
                    return giver
    return None


def _statements(conversation: Sequence[Brief]) -> list[Statement]:
    results = [
        one.result for brief in conversation for one in brief.results if one.tool in ("add_points", "read_points")
    ]
    return [Statement.model_validate({name: result[name] for name in Statement.model_fields}) for result in results]


def _is_open(statement: Statement, name: str) -> bool:
    """A model may read any name that it makes up, so an empty statement does not vouch for its own."""
    return bool(statement.count) or name != statement.account


def _bookings(brief: Brief) -> list[Envelope]:
    return [one for one in brief.results if one.tool == "add_points" and not one.result["repeated"]]


def _is_alike(booking: Envelope, request: AddPointsRequest) -> bool:
    return _amounts_of(request.account, [booking]) == [request.amount]


def _since_last_booking(conversation: Sequence[Brief]) -> Sequence[Brief]:
    settled = max((at for at, brief in enumerate(conversation[:-1], 1) if _bookings(brief)), default=0)
    return conversation[settled:]


def _is_due(request: AddPointsRequest, conversation: Sequence[Brief], pending: Sequence[Brief]) -> bool:
    """An amount with no sign of its own answers the request before it; failing that, it is earned."""
    settled = conversation[: len(conversation) - len(pending)]
    last = _bookings(settled[-1]) if settled else []
    previous = next(reversed(_amounts_of(request.account, last)), 0)
    booked = _amounts_of(request.account, _bookings(conversation[-1]))
    stated: list[int] = []
    unsigned: list[int] = []
    latest, sign = {one.request["amount"] for one in last}, 1
    for at, brief in enumerate(pending, len(settled)):
        own = list(owned(request.account, brief, [*conversation[at + 1 :], *conversation[:at][::-1]]))
        if brief is not pending[-1] and (len(conversation) - at > _RECENT or pending[-1].quantities):
            own = [one for one in own if one.is_sure]
        if len(own) == 1 and _corrects(brief, stated[-1] if stated else previous):
            if not stated:
                # The difference is booked at once, or the entry is reversed and then booked anew.
                right = own[0].size * (own[0].sign or (1 if previous > 0 else -1))
                return request.amount == right - previous - sum(booked) or (request.amount == -previous and not booked)
            stated.pop()
        if previous < 0 and any(word.has("points.again", "points.filler") for word in brief.words):
            sign = -1
        stated += [one.size * (one.sign or sign) for one in own if one.sign or one.is_sure]
        unsigned += [one.size for one in own if not (one.sign or one.is_sure)]
        sure = [one for one in amounts(brief) if one.is_sure]
        latest = {one.size * (one.sign or sign) for one in sure if not one.giver} or latest
        if not own and len(latest) == 1 and _is_likewise(request.account, brief):
            stated += latest
        if brief.quantities and not sure and (signs(brief.words) or amounts(brief)):
            sign = 0  # Its wording was not understood, so its verb lends no sign to the answer.
        elif cued := signs(brief.words):
            sign = cued.pop() if len(cued) == 1 else 0
    turned = max(booked.count(-request.amount) - stated.count(-request.amount), 0)
    return stated.count(request.amount) + unsigned.count(abs(request.amount)) > booked.count(request.amount) + turned


def _amounts_of(account: str, bookings: Sequence[Envelope]) -> list[int]:
    return [one.request["amount"] for one in bookings if _is_same(one.result["account"], account)]


def _is_same(account: str, other: str) -> bool:
    return is_case_of(account, other) or is_case_of(other, account)


def _corrects(brief: Brief, amount: int) -> bool:
    """ "It should be 3" and "3, not 5" replace an amount of 5."""
    denied = [
        word.value for words in orders(brief) for at, word in enumerate(words) if word.value and is_denied(words, at)
    ]
    return bool(amount) and (abs(amount) in map(abs, denied) or _is_asked("points.correct", [brief]))


def _is_likewise(account: str, brief: Brief) -> bool:
    """ "Same for Hal", in a clause that says nothing else."""
    for words in orders(brief):
        for at, word in enumerate(words):
            if word.has("points.same") and not is_denied(words, at):
                before, after = clause_of(words, at)
                start = max((place for place, one in enumerate(before) if one.has("points.and")), default=0)
                names = unknown([*before[start:], *after])
                if is_named(account, text_of(names, brief)) and all(brief.quote(one).istitle() for one in names):
                    return True
    return False


def _is_implied(amount: int, pending: Sequence[Brief], statements: Sequence[Statement]) -> bool:
    """The reversal of an entry, or the spending of the whole balance."""
    if not statements:
        return False
    if _is_asked("points.undo", pending) and any(line.amount == -amount for line in statements[-1].entries):
        return True
    spends_all = any(
        _is_asked("points.all", [brief]) and _is_asked("points.take", [brief]) and not amounts(brief)
        for brief in pending
    )
    return spends_all and amount == -statements[-1].balance


def _is_asked(cue: str, briefs: Sequence[Brief]) -> bool:
    return any(
        word.has(cue) and not is_denied(sentence, at)
        for brief in briefs
        for sentence in orders(brief)
        for at, word in enumerate(sentence)
    )
