"""What a conversation keeps between turns."""

import json
from typing import Any, Literal

from pydantic import Field

from specs.contract import Contract, Lang
from specs.phrases import Amount

Values = dict[str, Any]


class Draft(Contract):
    """A reading of a brief that the person has yet to confirm.

    Attributes:
        firm: The part of `values` that is locked, or was read in a sentence with no unread word.
        doubts: Phrases that have a second reading.
        amounts: The numbers of the other sentences, which a model may place.
        may_lessen: The words in doubt take something away.
        by_code: `values` as they were before a model's call filled them in.
        is_shown: The last reply read it back, so a "yes" locks it.
    """

    values: Values
    firm: Values
    unread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    amounts: tuple[Amount, ...] = ()
    may_lessen: bool = False
    by_code: Values | None = None
    is_shown: bool = False


class Waiting(Contract):
    """Files that a tool has asked about, and the answers so far."""

    files: tuple[str, ...] = ()
    answers: Values = Field(default_factory=dict)


class Order(Contract):
    """A call that a message asks for."""

    tool: str
    arguments: Values


class State(Contract):
    """By tool, unless it says otherwise.

    Attributes:
        locked: What the person has stated or confirmed. Calls are held to it.
        offers: Fixes that the last reply has put to the person.
        pending: Entries for the journal that the last reply has read back.
        topics: The state of each `Topic`, by its book.
        last: The engineering tool that was last spoken to.
    """

    version: Literal[2] = 2
    locked: dict[str, Values] = Field(default_factory=dict)
    drafts: dict[str, Draft] = Field(default_factory=dict)
    offers: dict[str, Values] = Field(default_factory=dict)
    waiting: dict[str, Waiting] = Field(default_factory=dict)
    pending: tuple[Order, ...] = ()
    topics: dict[str, Values] = Field(default_factory=dict)
    last: str | None = None
    lang: Lang | None = None


def state_of(stored: str) -> State:
    fields = json.loads(stored)
    return State.model_validate(fields) if "version" in fields else _from_version_1(fields)


def _from_version_1(fields: Values) -> State:
    """It had no drafts: quantities with no place were owed beside the values, until a "yes" waived them."""
    stated, drafts = fields.get("stated", {}), {}
    for name, own in stated.items():
        if owed := [mention for mention in own["loose"] if mention["is_owed"]]:
            numbers = [mention for mention in owed if mention["value"] is not None]
            drafts[name] = Draft(
                values=own["values"],
                firm=own["values"],
                unread=tuple(dict.fromkeys(mention["written"] for mention in owed)),
                amounts=tuple(Amount(value=mention["value"], unit=mention["unit"]) for mention in numbers),
                is_shown=name in fields["asked"],
            )
    return State(
        locked={name: own["values"] for name, own in stated.items()},
        drafts=drafts,
        offers=fields.get("offers", {}),
        waiting=fields.get("waiting", {}),
        lang=fields.get("lang"),
    )
