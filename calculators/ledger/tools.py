"""Declarations of the ledger's tools."""

from calculators.ledger.accounts import forms_of
from calculators.ledger.hearing import hear
from calculators.ledger.journal import add_points, read_points
from calculators.ledger.narration import narrate_booking, narrate_statement, tables
from calculators.ledger.reading import read_booking, read_question, trace
from calculators.ledger.statements import of_account
from calculators.ledger.talk import Talk, note
from calculators.tables.workbook import workbook
from specs.facts import Account, Fact, Figure
from specs.language.lemmas import name_dictionary_versions
from specs.ledger import (
    ENTRY_POINTS,
    AddPointsRequest,
    Booking,
    LedgerDetail,
    ReadPointsRequest,
    Statement,
)
from specs.phrases import Topic
from specs.tool import Tool

_TABLE = workbook("points.xlsx", tables)
_TOPIC = Topic(book="reading_ledger", state=Talk, hear=hear, note=note)


def _facts(detail: LedgerDetail) -> list[Fact]:
    """People say "spent 5 stars" of an entry of -5."""
    lines = detail.lines
    account = Account(
        holder=detail.account,
        names=forms_of(detail.account),
        balance=lines[-1].balance if lines else 0,
        amounts=tuple(line.amount for line in lines),
        earlier=tuple(line.balance - line.amount for line in lines),
    )
    return [account, *(Figure(-line.amount, called=ENTRY_POINTS.called) for line in lines if line.amount < 0)]


ADD_POINTS = Tool(
    name="add_points",
    description="Add points (stars) to an account, or spend them. To correct an entry, add its opposite.",
    request=AddPointsRequest,
    result=Booking,
    detail=LedgerDetail,
    transact=add_points,
    narrate=narrate_booking,
    statements=of_account,
    facts=_facts,
    artifacts=(_TABLE,),
    topic=_TOPIC,
    read_brief=read_booking,
    trace=trace,
    versions=name_dictionary_versions,
)

READ_POINTS = Tool(
    name="read_points",
    description="Give an account's balance of points (stars) and its latest entries.",
    request=ReadPointsRequest,
    result=Statement,
    detail=LedgerDetail,
    transact=read_points,
    only_reads=True,
    narrate=narrate_statement,
    statements=of_account,
    facts=_facts,
    artifacts=(_TABLE,),
    topic=_TOPIC,
    read_brief=read_question,
    versions=name_dictionary_versions,
)
