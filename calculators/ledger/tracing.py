"""Holds a model's booking to the conversation: the person, not the model, says whose points and how many."""

from collections.abc import Sequence

from calculators.ledger.amounts import amounts, clause_of, signs
from calculators.ledger.names import identity, is_named
from specs.brief import Brief
from specs.envelope import Envelope
from specs.errors import NeedsInput
from specs.ledger import AddPointsRequest, Statement
from specs.vocabulary import Words


def trace(request: AddPointsRequest, brief: Brief) -> None:
    """Raises `NeedsInput` unless both the account and the amount stem from the conversation."""
    brief = brief.knowing("reading_brief_ledger")
    say, conversation = Words("ledger", brief.lang), [*brief.earlier, brief]
    statements = _statements(conversation)
    shown = {identity(name) for one in statements for name in (one.account, *one.known_accounts) if _is_open(one, name)}
    if identity(request.account) not in shown and not any(is_named(request.account, one.text) for one in conversation):
        raise NeedsInput(say("refusal.account", account=request.account), "account")
    own = [one for one in statements if identity(one.account) == identity(request.account)]
    booked, pending = _bookings(brief), _since_last_booking(conversation)
    twins = [one for one in booked if _is_alike(one, request)]
    if request.key and any(one.request.get("key") == request.key for one in twins):
        return  # The journal will count it once.
    if not _is_stated(request.amount, pending, booked) and (twins or not _is_implied(request.amount, pending, own)):
        raise NeedsInput(say("refusal.amount", amount=f"{request.amount:+}"), "amount")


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
    booked = booking.request
    return (identity(booked["account"]), booked["amount"]) == (identity(request.account), request.amount)


def _since_last_booking(conversation: Sequence[Brief]) -> Sequence[Brief]:
    settled = max((at for at, brief in enumerate(conversation[:-1], 1) if _bookings(brief)), default=0)
    return conversation[settled:]


def _is_stated(amount: int, pending: Sequence[Brief], booked: Sequence[Envelope]) -> bool:
    """An amount with no sign of its own answers the request before it; failing that, it is earned."""
    stated, sign = [], 1
    for brief in pending:
        stated += [one.size * (one.sign or sign) for one in amounts(brief)]
        if cued := signs(brief.words):
            sign = cued.pop() if len(cued) == 1 else 0
    return stated.count(amount) > sum(one.request["amount"] == amount for one in booked)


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
        word.has(cue) and not any(other.has("cue.not") for other in clause_of(sentence, at)[0])
        for brief in briefs
        for sentence in brief.sentences
        for at, word in enumerate(sentence)
    )
