"""Claims that a number is an account's balance, or one of its gains or spendings."""

from collections.abc import Iterator, Sequence

from specs.facts import Account
from specs.guard import Kind
from specs.language.patterns import folded
from validators.reply.claim import Case, ClaimChecker, Found, Objection, Ruling, Said
from validators.reply.result_facts import ResultFacts

_MOST_SHOWN = 3
_UNREAD = Objection(Kind.INVENTED_NUMBER, "No result is cited that holds this account. Call a tool, or leave it out.")


class Accounts(ClaimChecker):
    """`is` tells what the `amount` is: `balance`, `earlier`, `gain`, `spending` or `entry`."""

    book = "reading_accounts"

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self._accounts = [account for result_facts in case.cited for account in result_facts.facts_of(Account)]
        self._latest = {account.holder: account for account in self._accounts}
        self._stale: dict[str, Found] = {}
        self._holder = (0, "")

    @staticmethod
    def speaks_for(result_facts: ResultFacts) -> bool:
        return bool(result_facts.facts_of(Account))

    def is_called(self) -> bool:
        return bool(self._accounts) or not self.case.cited

    def hear(self, said: Said) -> Ruling:
        if said.all("holder"):
            self._holder = (said.sentence, folded(said.get("holder") or ""))
        holder = self._holder[1] if self._holder[0] == said.sentence else ""
        side, amount = said.get("is"), said.get("amount")
        is_ours = said.get("is_counted") or holder or len(self._accounts) == len(self.case.cited) > 0
        if not side or not said.is_asserted or not is_ours:
            return Ruling()
        own = [account for account in self._accounts if _is_of(holder, account)]
        holding = [account for account in own if amount in _values(side, account)]
        if not holding:
            return Ruling(objections=[(said.span, _against(amount, own[-1]) if own else self._of_another())])
        account = max(holding, key=lambda one: one is self._latest[one.holder])
        latest = self._latest[account.holder]
        if side == "balance":
            self._stale[account.holder] = said.span, _against(amount, latest)
            if amount == latest.balance:
                del self._stale[account.holder]
        return Ruling(holds=account is latest and (bool(holder) or len(self._latest) == 1))

    def finish(self) -> Iterator[Found]:
        """The last word on a balance must be the latest balance."""
        yield from self._stale.values()

    def _of_another(self) -> Objection:
        message = f"The results are about {', '.join(self._latest)} only. Look the other account up."
        return Objection(Kind.WRONG_SUBJECT, message) if self._latest else _UNREAD


def _is_of(holder: str, account: Account) -> bool:
    """A name in another alphabet cannot be compared, and is taken for the account's."""
    names = {folded(name) for name in account.names if name.isascii() == holder.isascii()}
    return not holder or not names or holder in names


def _values(side: str, account: Account) -> Sequence[int]:
    gains = [amount for amount in account.amounts if amount > 0]
    spendings = [sign * amount for amount in account.amounts if amount < 0 for sign in (1, -1)]
    sides = {"balance": [account.balance], "earlier": [account.balance, *account.earlier], "gain": gains}
    return (sides | {"spending": spendings}).get(side, gains + spendings)


def _against(value: float, account: Account) -> Objection:
    is_known = abs(value) in (account.balance, *account.earlier, *map(abs, account.amounts))
    entries = ", ".join(f"{amount:+}" for amount in account.amounts[-_MOST_SHOWN:]) or "none"
    kind = Kind.WRONG_SUBJECT if is_known else Kind.INVENTED_NUMBER
    return Objection(kind, f"The balance is {account.balance}. The latest entries are: {entries}.")
