"""The append-only journal of points. Balances and tables are derived from it, and stored nowhere."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, TypeVar

from calculators.ledger.accounts import differs_by_ending, identity, is_case_of, is_spelling_of, looks_inflected
from specs.contract import Contract
from specs.errors import InvalidInput, NeedsInput
from specs.language.lemmas import declined, nominative, nominatives
from specs.ledger import (
    ACCOUNTS_SHOWN,
    ENTRIES_SHOWN,
    AddPointsRequest,
    Booking,
    LedgerDetail,
    Line,
    ReadPointsRequest,
    Statement,
)
from specs.tool import Entry, Outcome
from specs.vocabulary import Words
from specs.wording import Wording, in_each_language, say_from

_Request = TypeVar("_Request", bound=ReadPointsRequest)


class _Posting(Contract):
    """`kind` sets it apart from what other stateful tools write to the same journal."""

    kind: Literal["points"] = "points"
    account: str
    amount: int
    reason: str
    key: str | None = None


def read_points(request: ReadPointsRequest, journal: Sequence[Entry]) -> Outcome[Statement]:
    """An unknown account has no points, and its statement lists the accounts that there are."""
    postings = _postings(journal)
    return _statement(_addressed(request, postings), postings)


def add_points(request: AddPointsRequest, journal: Sequence[Entry]) -> Outcome[Booking]:
    """Adds one entry, or none if its key has been used. A balance never falls below zero."""
    postings = _postings(journal)
    request = _addressed(request, postings)
    added = [] if _is_repeat(request, postings) else [_admitted(request, postings)]
    after = _statement(request, [*postings, *added])
    return Outcome(Booking(**dict(after.result), repeated=not added), after.detail, [one.model_dump() for one in added])


def _postings(journal: Sequence[Entry]) -> list[_Posting]:
    return [_Posting.model_validate(entry) for entry in journal if entry.get("kind") == "points"]


def _accounts(postings: Sequence[_Posting]) -> dict[str, str]:
    return {identity(account): account for account in dict.fromkeys(posting.account for posting in postings)}


def _addressed(request: _Request, postings: Sequence[_Posting]) -> _Request:
    """With an inflected name replaced by the one account that it can mean, or else by its nominative."""
    accounts, name = _accounts(postings), nominative(request.account)
    if identity(request.account) in accounts:
        return request
    found = [known for known in accounts.values() if is_spelling_of(name, nominative(known))]
    if not found and not _may_be_another(request):
        found = [known for known in accounts.values() if is_case_of(request.account, known)]
    return request.model_copy(update={"account": found[0] if len(found) == 1 else name})


def _may_be_another(request: ReadPointsRequest) -> bool:
    """ "Александра" is a case of "Александр", and also a name of her own. "Богдана" may be, so it is not booked."""
    name = request.account
    if isinstance(request, AddPointsRequest):
        return bool(set(nominatives(name, "gent")) & set(nominatives(name, "accs")))
    return len(declined(name)) > 1


def _is_repeat(request: AddPointsRequest, postings: Sequence[_Posting]) -> bool:
    first = next((posting for posting in postings if request.key and posting.key == request.key), None)
    if first and (identity(first.account), first.amount) != (identity(request.account), request.amount):
        text = say_from("ledger", "refusal.key", account=first.account, amount=f"{first.amount:+}")
        raise InvalidInput(text(request.lang), "key", text=text)
    return first is not None


def _admitted(request: AddPointsRequest, postings: Sequence[_Posting]) -> _Posting:
    accounts = _accounts(postings)
    account = accounts.get(identity(request.account))
    if account is None:
        account = request.account
        if alike := [known for known in accounts.values() if differs_by_ending(account, known)]:
            names = in_each_language(lambda lang: Words("ledger", lang).join(alike))
            text = say_from("ledger", "refusal.ending", account=account, known=names)
            raise NeedsInput(text(request.lang), "account", text=text)
        if looks_inflected(account):
            text = say_from("ledger", "refusal.nominative", account=account)
            raise NeedsInput(text(request.lang), "account", text=text)
    balance = sum(posting.amount for posting in postings if posting.account == account)
    if balance + request.amount < 0:
        held, wanted = _points(balance), _points(-request.amount)
        text = say_from("ledger", "refusal.overdraft", account=account, balance=held, amount=wanted)
        raise InvalidInput(text(request.lang), "amount", text=text)
    return _Posting(account=account, amount=request.amount, reason=request.reason, key=request.key)


def _points(amount: int) -> Wording:
    return in_each_language(lambda lang: Words("ledger", lang).count("points", amount))


def _statement(request: ReadPointsRequest, postings: Sequence[_Posting]) -> Outcome[Statement]:
    accounts = _accounts(postings)
    account = accounts.get(identity(request.account), request.account)
    own = [posting for posting in postings if posting.account == account]
    lines = tuple(
        Line(number=number, amount=posting.amount, reason=posting.reason, balance=balance)
        for number, (posting, balance) in enumerate(zip(own, accumulate(one.amount for one in own), strict=True), 1)
    )
    # The likeliest account comes first, so that a long list does not cut it off.
    others = [] if own else sorted(accounts.values(), key=lambda known: not differs_by_ending(account, known))
    statement = Statement(
        account=account,
        balance=lines[-1].balance if lines else 0,
        count=len(lines),
        entries=lines[-ENTRIES_SHOWN:],
        known_accounts=tuple(others[:ACCOUNTS_SHOWN]),
    )
    return Outcome(statement, LedgerDetail(lang=request.lang, account=account, lines=lines))
