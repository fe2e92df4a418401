"""The append-only journal of points. Balances and tables are derived from it, and stored nowhere."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from rpds import HashTrieMap

from calculators.ledger.accounts import differs_by_ending, identity, is_case_of, is_spelling_of, looks_inflected
from specs.contract import Contract
from specs.errors import InvalidInput, NeedsInput
from specs.journal import folded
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


class _Account(NamedTuple):
    name: str
    latest: tuple[Line, ...] = ()

    @property
    def balance(self) -> int:
        return self.latest[-1].balance if self.latest else 0

    @property
    def entered(self) -> int:
        return self.latest[-1].number if self.latest else 0

    def with_line(self, posting: _Posting) -> "_Account":
        balance = self.balance + posting.amount
        line = Line(number=self.entered + 1, amount=posting.amount, reason=posting.reason, balance=balance)
        return _Account(self.name, (*self.latest, line)[-ENTRIES_SHOWN:])


class _Books(NamedTuple):
    """The accounts by their identity, their names in the order of opening, and the first posting of each key."""

    accounts: "HashTrieMap[str, _Account]" = HashTrieMap()
    names: tuple[str, ...] = ()
    keys: "HashTrieMap[str, _Posting]" = HashTrieMap()


def _posted(books: _Books, entry: Entry) -> _Books:
    if entry.get("kind") != "points":
        return books
    posting = _Posting.model_validate(entry)
    known = books.accounts.get(own := identity(posting.account))
    return _Books(
        books.accounts.insert(own, (known or _Account(posting.account)).with_line(posting)),
        books.names if known else (*books.names, posting.account),
        books.keys.insert(posting.key, posting) if posting.key and posting.key not in books.keys else books.keys,
    )


def read_points(request: ReadPointsRequest, journal: Sequence[Entry]) -> Outcome[Statement]:
    """An unknown account has no points, and its statement lists the accounts that there are."""
    books = folded(journal, _posted, _Books())
    return _statement(_addressed(request, books), books)


def add_points(request: AddPointsRequest, journal: Sequence[Entry]) -> Outcome[Booking]:
    """Adds one entry, or none if its key has been used. A balance never falls below zero."""
    books = folded(journal, _posted, _Books())
    request = _addressed(request, books)
    added = [] if _is_repeat(request, books) else [_admitted(request, books).model_dump()]
    after = _statement(request, reduce(_posted, added, books))
    return Outcome(Booking(**dict(after.result), repeated=not added), after.detail, added)


def all_lines(detail: LedgerDetail) -> Iterator[Line]:
    """The account's lines up to the result's last. The journal only grows, so they never change."""
    account, last = _Account(detail.account), detail.lines[-1].number if detail.lines else 0
    own = (entry for entry in detail.journal if entry.get("kind") == "points" and entry["account"] == detail.account)
    for entry in islice(own, last):
        account = account.with_line(_Posting.model_validate(entry))
        yield account.latest[-1]


def _addressed(request: _Request, books: _Books) -> _Request:
    """With an inflected name replaced by the one account that it can mean, or else by its nominative."""
    if identity(request.account) in books.accounts:
        return request
    name = nominative(request.account)
    found = [known for known in books.names if is_spelling_of(name, nominative(known))]
    if not found and not _may_be_another(request):
        found = [known for known in books.names if is_case_of(request.account, known)]
    return request.model_copy(update={"account": found[0] if len(found) == 1 else name})


def _may_be_another(request: ReadPointsRequest) -> bool:
    """ "Александра" is a case of "Александр", and also a name of her own. "Богдана" may be, so it is not booked."""
    name = request.account
    if isinstance(request, AddPointsRequest):
        return bool(set(nominatives(name, "gent")) & set(nominatives(name, "accs")))
    return len(declined(name)) > 1


def _is_repeat(request: AddPointsRequest, books: _Books) -> bool:
    first = books.keys.get(request.key or "")
    if first and (identity(first.account), first.amount) != (identity(request.account), request.amount):
        text = say_from("ledger", "refusal.key", account=first.account, amount=f"{first.amount:+}")
        raise InvalidInput(text(request.lang), "key", text=text)
    return first is not None


def _admitted(request: AddPointsRequest, books: _Books) -> _Posting:
    held = books.accounts.get(identity(request.account))
    account, balance = (held.name, held.balance) if held else (request.account, 0)
    if not held:
        if alike := [known for known in books.names if differs_by_ending(account, known)]:
            names = in_each_language(lambda lang: Words("ledger", lang).join(alike))
            text = say_from("ledger", "refusal.ending", account=account, known=names)
            raise NeedsInput(text(request.lang), "account", text=text)
        if looks_inflected(account):
            text = say_from("ledger", "refusal.nominative", account=account)
            raise NeedsInput(text(request.lang), "account", text=text)
    if balance + request.amount < 0:
        has, wanted = _points(balance), _points(-request.amount)
        text = say_from("ledger", "refusal.overdraft", account=account, balance=has, amount=wanted)
        raise InvalidInput(text(request.lang), "amount", text=text)
    return _Posting(account=account, amount=request.amount, reason=request.reason, key=request.key)


def _points(amount: int) -> Wording:
    return in_each_language(lambda lang: Words("ledger", lang).count("points", amount))


def _statement(request: ReadPointsRequest, books: _Books) -> Outcome[Statement]:
    account = books.accounts.get(identity(request.account)) or _Account(request.account)
    # The likeliest account comes first, so that a long list does not cut it off.
    others = [] if account.latest else sorted(books.names, key=lambda known: not differs_by_ending(account.name, known))
    statement = Statement(
        account=account.name,
        balance=account.balance,
        count=account.entered,
        entries=account.latest,
        known_accounts=tuple(others[:ACCOUNTS_SHOWN]),
    )
    return Outcome(statement, LedgerDetail(lang=request.lang, account=account.name, lines=account.latest))
