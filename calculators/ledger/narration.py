"""The ledger's results in words, and as a table."""

from calculators.ledger.journal import all_lines
from calculators.tables.workbook import Table
from specs.ledger import AddPointsRequest, Booking, LedgerDetail, ReadPointsRequest, Statement
from specs.vocabulary import Words


def narrate_statement(request: ReadPointsRequest, statement: Statement) -> str:
    say = Words("ledger", request.lang)
    sentences = [say("balance", account=statement.account, points=say.count("points", statement.balance))]
    if not statement.count:
        sentences.append(say("unknown"))
    if statement.known_accounts:
        sentences.append(say("known", accounts=say.join(statement.known_accounts)))
    return " ".join(sentences)


def narrate_booking(request: AddPointsRequest, booking: Booking) -> str:
    say = Words("ledger", request.lang)
    event = "repeated" if booking.repeated else "added" if request.amount > 0 else "spent"
    sentences = [say(event, points=say.count("points", abs(request.amount))), narrate_statement(request, booking)]
    if booking.count == 1 and not booking.repeated:
        sentences.append(say("opened"))
    return " ".join(sentences)


def tables(detail: LedgerDetail) -> list[Table]:
    say = Words("ledger", detail.lang)
    rows = [(line.number, detail.account, line.amount, line.reason, line.balance) for line in all_lines(detail)]
    return [Table(say("table.name"), say("table.header").split("|"), rows)]
