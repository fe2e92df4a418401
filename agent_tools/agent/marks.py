"""Digests by which a turn is found from a chat's history, with the state that followed it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from agent_tools.agent.memory import RECALLED_TURNS, Conversation, Memory, new_id
from agent_tools.database import Database, Migration
from specs.agent import Exchange

HISTORIES = Migration(
    "histories",
    (
        """CREATE TABLE marks (
            turn INTEGER PRIMARY KEY REFERENCES turns, parent INTEGER REFERENCES turns, said TEXT NOT NULL,
            has_entries INTEGER NOT NULL, request TEXT NOT NULL, asked TEXT NOT NULL, whole TEXT NOT NULL,
            ending TEXT NOT NULL, state TEXT NOT NULL)""",
        "CREATE INDEX marks_by_parent ON marks (parent)",
        "CREATE INDEX marks_by_said ON marks (said)",
        "CREATE INDEX marks_by_request ON marks (request)",
        "CREATE INDEX marks_by_asked ON marks (asked, has_entries)",
        "CREATE INDEX marks_by_whole ON marks (whole)",
        "CREATE INDEX marks_by_ending ON marks (ending)",
        "CREATE INDEX turns_by_sender ON turns (sender)",
    ),
)


class Mark(NamedTuple):
    turn: int
    parent: int | None
    said: str
    request: str
    asked: str
    has_entries: bool


class Digests(NamedTuple):
    """
    Attributes:
        said: Of the turn's message.
        request: Of the history up to it.
        asked: Of the person's messages in that history.
        whole: Of the history with the reply.
        ending: Of the reply.
    """

    said: str
    request: str
    asked: str
    whole: str
    ending: str


class Marks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def having(
        self, column: Literal["turn", "parent", "said", "request", "asked", "whole", "ending"], value: str | int
    ) -> list[Mark]:
        """The latest first."""
        query = (
            f"SELECT turn, parent, said, request, asked, has_entries FROM marks WHERE {column} = ? ORDER BY turn DESC"
        )
        return [Mark(*row) for row in self._database.read(query, value)]

    def entries_after(self, marks: Sequence[Mark]) -> list[Mark]:
        """The turns that added to the journal, in every branch that goes on from these. The latest first."""
        query = """WITH RECURSIVE later (turn) AS (
                SELECT turn FROM marks WHERE parent IN (SELECT value FROM json_each(?))
                UNION SELECT marks.turn FROM marks JOIN later ON parent = later.turn)
            SELECT turn, parent, said, request, asked, has_entries FROM marks JOIN later USING (turn)
            WHERE has_entries ORDER BY turn DESC"""
        return [Mark(*row) for row in self._database.read(query, json.dumps([mark.turn for mark in marks]))]

    def exchange(self, mark: Mark) -> Exchange:
        return Exchange.model_validate_json(
            self._database.read("SELECT exchange FROM turns WHERE id = ?", mark.turn)[0][0]
        )

    def resumed(self, mark: Mark, owner: str, *, may_extend: bool) -> Conversation:
        """The conversation as it stood after this turn. If it has gone on since, a branch gets an id of its own."""
        [(conversation_id, number, state, length)] = self._database.read(
            """SELECT conversation, number, state, (SELECT max(number) FROM turns WHERE conversation = own.conversation)
            FROM turns own JOIN marks ON turn = own.id WHERE turn = ?""",
            mark.turn,
        )
        conversation = Memory(self._database).open(conversation_id, owner, up_to=number)
        return replace(conversation, id=conversation_id if may_extend and number == length else new_id(), state=state)

    def add(self, before: Conversation, parent: Mark | None, digests: Digests, state: str, has_entries: bool) -> None:
        """Marks the turn just added to `before`. A branch also gets copies of the turns that it recalls."""
        parent_turn = parent.turn if parent else None
        with self._database.transaction() as connection:
            connection.execute(
                """INSERT INTO marks (turn, parent, has_entries, state, said, request, asked, whole, ending)
                SELECT id, ?, ?, ?, ?, ?, ?, ?, ? FROM turns WHERE conversation = ? AND number = ?""",
                (parent_turn, has_entries, state, *digests, before.id, before.length + 1),
            )
            connection.execute(
                """INSERT INTO turns (conversation, number, exchange, messages)
                SELECT ?1, number, exchange, messages FROM turns WHERE conversation != ?1 AND number BETWEEN ?2 AND ?3
                AND conversation = (SELECT conversation FROM turns WHERE id = ?4)""",
                (before.id, before.length - RECALLED_TURNS, before.length, parent_turn),
            )
