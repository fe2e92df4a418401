"""Claims that a number is an account's balance, or one of its gains or spendings."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from specs.facts import Account
from specs.guard import Kind
from validators.reply.claim import Found, Objection

_MOST_SHOWN = 3
_UNREAD = Objection(Kind.INVENTED_NUMBER, "No result is cited that holds this account. Call a tool, or leave it out.")


class Side(StrEnum):
    """What a number is in an account. The values are keys of the vocabulary's group `tally`."""

    BALANCE = "balance"
    EARLIER = "earlier"
    GAIN = "gain"
    SPENDING = "spending"
    ENTRY = "entry"


class Posting(NamedTuple):
    """`side` is None where no word tells it. `is_counted` if the points are named, and not just a number."""

    side: Side | None
    holders: frozenset[str]
    is_counted: bool

    def is_of(self, account: Account) -> bool:
        """A name in another alphabet cannot be compared, and is taken for the account's."""
        alphabets = {name.isascii() for name in account.names}
        comparable = {name for name in self.holders if name.isascii() in alphabets}
        return not comparable or not account.names.isdisjoint(comparable)

    def values_in(self, account: Account) -> Sequence[int]:
        gains = [amount for amount in account.amounts if amount > 0]
        spendings = [sign * amount for amount in account.amounts if amount < 0 for sign in (1, -1)]
        return {
            Side.BALANCE: [account.balance],
            Side.EARLIER: [account.balance, *account.earlier],
            Side.GAIN: gains,
            Side.SPENDING: spendings,
        }.get(self.side or Side.ENTRY, gains + spendings)


def misbooked(said: Sequence[tuple[tuple[int, int], float, Posting]], accounts: Sequence[Account]) -> Iterator[Found]:
    """`accounts` are in the order of their results. The last word on a balance must be the latest balance."""
    latest = {account.holder: account for account in accounts}
    stale: dict[str, Found] = {}
    for span, value, posting in said:
        own = [account for account in accounts if posting.is_of(account)]
        holding = [account for account in own if not posting.side or value in posting.values_in(account)]
        if not holding:
            yield span, _against(value, own[-1]) if own else _of_another(list(latest))
        elif posting.side is Side.BALANCE:
            account = max(holding, key=lambda one: one is latest[one.holder])
            stale[account.holder] = span, _against(value, latest[account.holder])
            if value == latest[account.holder].balance:
                del stale[account.holder]
    yield from stale.values()


def _against(value: float, account: Account) -> Objection:
    is_known = abs(value) in (account.balance, *account.earlier, *map(abs, account.amounts))
    entries = ", ".join(f"{amount:+}" for amount in account.amounts[-_MOST_SHOWN:]) or "none"
    kind = Kind.WRONG_SUBJECT if is_known else Kind.INVENTED_NUMBER
    return Objection(kind, f"The balance is {account.balance}. The latest entries are: {entries}.")


def _of_another(holders: Sequence[str]) -> Objection:
    message = f"The results are about {', '.join(holders)} only. Look the other account up."
    return Objection(Kind.WRONG_SUBJECT, message) if holders else _UNREAD
