"""What can be said of an account in answer to a follow-up."""

from collections.abc import Iterator

from calculators.statement_parts import quoted
from specs.ledger import ReadPointsRequest, Statement
from specs.vocabulary import Words

_LATEST_ENTRIES = 5


def of_account(request: ReadPointsRequest, statement: Statement) -> Iterator[str]:
    words, names = Words("ledger_statements", request.lang), Words("ledger", request.lang)
    account = quoted(words, statement.account)
    if statement.count:
        points, entries = names.count("points", statement.balance), words.count("entries", statement.count)
        yield words("balance", account=account, points=points, entries=entries)
    else:
        yield words("empty", account=account)
    for line in reversed(statement.entries[-_LATEST_ENTRIES:]):
        yield words(
            "entry.added" if line.amount > 0 else "entry.spent",
            number=line.number,
            account=account,
            points=names.count("points", abs(line.amount)),
            reason=words("entry.reason", reason=quoted(words, line.reason)) if line.reason else "",
            balance=names.count("points", line.balance),
        )
    yield from map(words, ("rule.floor", "rule.correction"))
