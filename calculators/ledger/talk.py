"""What the ledger remembers of a conversation."""

from collections.abc import Iterable
from typing import Self

from calculators.ledger.accounts import is_same
from specs.contract import Contract
from specs.envelope import Envelope

MOST_KEPT = 20


class Draft(Contract):
    """An entry as far as it has been said. An empty account, and a size or sign of 0, are still missing.

    Attributes:
        is_owner_assumed: The account comes from the context, so a model may propose another.
        is_sign_assumed: No verb or sign gives the direction, so a model may propose the other.
    """

    account: str = ""
    size: int = 0
    sign: int = 0
    reason: str = ""
    is_owner_assumed: bool = False
    is_sign_assumed: bool = False

    @classmethod
    def of(cls, account: str, amount: int, reason: str = "") -> Self:
        return cls(account=account, size=abs(amount), sign=1 if amount > 0 else -1, reason=reason)

    @property
    def amount(self) -> int:
        return self.sign * self.size

    @property
    def is_whole(self) -> bool:
        return bool(self.account and self.amount)

    def over(self, base: Self) -> Self:
        """With whatever it leaves unsaid taken from `base`."""
        return base.model_copy(update=self.model_dump(exclude_defaults=True))

    def admits(self, entry: Self, *, is_sure: bool) -> bool:
        is_owner_free = not self.account or (self.is_owner_assumed and not is_sure)
        is_sign_free = not self.sign or (self.is_sign_assumed and not is_sure)
        is_owner = is_owner_free or is_same(self.account, entry.account)
        return self.size == entry.size and is_owner and (is_sign_free or self.sign == entry.sign)


class Talk(Contract):
    """The latest message, and what it may refer to.

    Attributes:
        drafts: The entries that it asks for and that are not booked yet.
        looks: The accounts whose balance it asks for. An empty one is still to be named.
        unread: The places of its unread words.
        loose_sizes: Numbers that belong to no draft, which a model may propose.
        offered: Entries that a look at the journal has made possible, of which a model may propose one.
        is_sure: Every word of it is read, and nothing is a guess.
        is_barred: It is a question, a wish or a condition, so a model may book nothing.
        needs_journal: Its amount is the balance or the latest entry, which a look at the account will show.
        is_crowded: It mentions several people, so the next message's "him" may be any of them.
        answered: The accounts that have been shown in answer to it.
        booked: The entries that have been made in answer to it.
        last_booked: Those of the latest turn before it that made any.
        accounts: The accounts that the conversation has shown to exist.
        names: The words of the conversation that may be names.
    """

    drafts: tuple[Draft, ...] = ()
    looks: tuple[str, ...] = ()
    unread: tuple[tuple[int, int], ...] = ()
    loose_sizes: tuple[int, ...] = ()
    offered: tuple[Draft, ...] = ()
    is_sure: bool = False
    is_barred: bool = False
    needs_journal: bool = False
    is_crowded: bool = False
    answered: tuple[str, ...] = ()
    booked: tuple[Draft, ...] = ()
    last_booked: tuple[Draft, ...] = ()
    accounts: tuple[str, ...] = ()
    names: tuple[str, ...] = ()


def latest(names: Iterable[str]) -> tuple[str, ...]:
    """Each once, and only so many that the state stays small.

    >>> latest(["Tom", "Anya", "Tom"])
    ('Anya', 'Tom')
    """
    return tuple(dict.fromkeys(reversed(list(names))))[:MOST_KEPT][::-1]


def note(talk: Talk, envelope: Envelope) -> Talk:
    """A model may look up a name of its own making, so an account with no entries is not remembered."""
    result = envelope.result
    if envelope.tool not in ("add_points", "read_points"):
        return talk
    shown = [result["account"]] if result["count"] else []
    update: dict[str, object] = {
        "answered": latest([*talk.answered, *shown]),
        "accounts": latest([*talk.accounts, *result["known_accounts"], *shown]),
    }
    if envelope.tool == "add_points" and not result["repeated"]:
        update |= _spent(talk, Draft.of(result["account"], envelope.request["amount"], envelope.request["reason"]))
    elif shown and talk.needs_journal:
        amounts = (result["balance"], result["entries"][-1]["amount"])
        update["offered"] = tuple(Draft.of(result["account"], -amount) for amount in amounts)
    return talk.model_copy(update=update)


def _spent(talk: Talk, entry: Draft) -> dict[str, object]:
    """What is booked cannot be booked again."""
    drafts, sizes = list(talk.drafts), list(talk.loose_sizes)
    exact = [draft for draft in drafts if draft.admits(entry, is_sure=True)]
    if fitting := exact or [draft for draft in drafts if draft.admits(entry, is_sure=False)]:
        drafts.remove(fitting[0])
    elif entry.size in sizes:
        sizes.remove(entry.size)
    booked = (*talk.booked, entry)[-MOST_KEPT:]
    return {"drafts": tuple(drafts), "loose_sizes": tuple(sizes), "offered": (), "booked": booked}
