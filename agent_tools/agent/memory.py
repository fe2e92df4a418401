"""Conversations in a profile's `state.db`, a whole turn to a row, with full-text search."""

import json
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

from agent_tools.agent.ports import Message
from agent_tools.database import Database, Migration
from agent_tools.keys import OPERATOR
from specs.agent import Exchange, MessageRequest, Reply
from specs.errors import Busy, InvalidInput, NotFound, quoted
from specs.language.patterns import folded
from specs.wording import say

CONVERSATIONS = Migration(
    "conversations",
    (
        "CREATE TABLE conversations (id TEXT PRIMARY KEY, owner TEXT NOT NULL, state TEXT NOT NULL)",
        """CREATE TABLE turns (
            id INTEGER PRIMARY KEY, conversation TEXT NOT NULL REFERENCES conversations, number INTEGER NOT NULL,
            exchange TEXT NOT NULL, messages TEXT NOT NULL, UNIQUE (conversation, number))""",
        "CREATE VIRTUAL TABLE turn_words USING fts5(words)",
    ),
)
MESSAGE_IDS = Migration(
    "message_ids",
    (
        "ALTER TABLE turns ADD COLUMN sender TEXT",
        "ALTER TABLE turns ADD COLUMN message_id TEXT",
        "CREATE INDEX turns_by_message ON turns (sender, message_id) WHERE message_id IS NOT NULL",
    ),
)

RECALLED_TURNS = 50
_MOST_WORDS = 40


@dataclass(frozen=True)
class StoredTurn:
    exchange: Exchange
    messages: Sequence[Message]

    @classmethod
    def by_code(cls, text: str, reply: Reply) -> "StoredTurn":
        """One that an interface has answered itself."""
        exchange = Exchange(at=datetime.now(UTC).isoformat(timespec="seconds"), text=text, reply=reply)
        return cls(exchange, [{"role": "user", "content": text}, {"role": "assistant", "content": reply.text}])


class LatestTurn(NamedTuple):
    conversation: str
    message_id: str | None


@dataclass(frozen=True)
class Conversation:
    """`recent` are its last turns, the oldest first, and `length` counts them all."""

    id: str
    owner: str
    state: str = "{}"
    length: int = 0
    recent: Sequence[StoredTurn] = ()

    def context(self, most_chars: int) -> list[Message]:
        """The latest turns that fit. A turn goes whole or as its two texts, so a call never loses its result."""
        kept: list[Message] = []
        for turn in reversed(self.recent):
            forms = (turn.messages, [turn.messages[0], turn.messages[-1]])
            fitting = next((form for form in forms if _size(form) <= most_chars), None)
            if fitting is None:
                break
            kept[:0] = fitting
            most_chars -= _size(fitting)
        return kept


def new_id() -> str:
    return f"c_{secrets.token_hex(12)}"


def _size(messages: Sequence[Message]) -> int:
    return len(json.dumps(messages, ensure_ascii=False))


def _searchable(text: str) -> list[str]:
    return [folded(word) for word in re.findall(r"[^\W_]+", text)]


class Memory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def has(self, conversation_id: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM conversations WHERE id = ?", conversation_id))

    def open(
        self, conversation_id: str | None, owner: str, turns: int = RECALLED_TURNS, up_to: float = inf
    ) -> Conversation:
        """A new one for no id. Another key's is not told from one that does not exist."""
        if conversation_id is None:
            return Conversation(new_id(), owner)
        rows = self._database.read(
            """SELECT owner, state, number, exchange, messages FROM conversations JOIN turns
            ON conversation = conversations.id WHERE conversation = ? AND number <= ? ORDER BY number DESC LIMIT ?""",
            conversation_id,
            up_to,
            turns,
        )
        if not rows or owner not in (rows[0][0], OPERATOR.id):
            raise NotFound(
                f"There is no conversation {quoted(conversation_id)}. Leave it out to start one.",
                "conversation",
                text=say("chat.no_conversation"),
            )
        recent = [StoredTurn(Exchange.model_validate_json(row[3]), json.loads(row[4])) for row in reversed(rows)]
        return Conversation(conversation_id, rows[0][0], rows[0][1], rows[0][2], recent)

    def first_answer(self, message: MessageRequest, sender: str) -> Reply | None:
        """The reply to this message, if it was sent before. With no conversation, it is sought among first messages."""
        if message.message_id is None:
            return None
        rows = self._database.read(
            """SELECT exchange FROM turns WHERE sender = ?1 AND message_id = ?2
            AND (conversation = ?3 OR (?3 IS NULL AND number = 1))""",
            sender,
            message.message_id,
            message.conversation,
        )
        first = Exchange.model_validate_json(rows[0][0]) if rows else None
        if first and (first.text, first.files) != (message.text, message.files):
            raise InvalidInput(say("chat.used_id"), "message_id")
        return first.reply if first else None

    def reply_to(self, sender: str, message_id: str) -> Reply | None:
        """In any of the sender's conversations."""
        rows = self._database.read("SELECT exchange FROM turns WHERE sender = ? AND message_id = ?", sender, message_id)
        return Exchange.model_validate_json(rows[0][0]).reply if rows else None

    def latest(self, sender: str) -> LatestTurn | None:
        query = "SELECT conversation, message_id FROM turns WHERE sender = ? ORDER BY id DESC LIMIT 1"
        return next((LatestTurn(*row) for row in self._database.read(query, sender)), None)

    def add(
        self, conversation: Conversation, turn: StoredTurn, state: str, sender: str, message_id: str | None
    ) -> None:
        exchange, place = turn.exchange, (conversation.id, conversation.length + 1)
        with self._database.transaction() as connection:
            if connection.execute("SELECT 1 FROM turns WHERE conversation = ? AND number = ?", place).fetchone():
                raise Busy(say("chat.overtaken"))
            connection.execute(
                "INSERT INTO conversations VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state",
                (conversation.id, conversation.owner, state),
            )
            row = connection.execute(
                "INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (*place, exchange.model_dump_json(), json.dumps(turn.messages), sender, message_id),
            ).lastrowid
            words = " ".join(_searchable(f"{exchange.text} {exchange.reply.text}"))
            connection.execute("INSERT INTO turn_words (rowid, words) VALUES (?, ?)", (row, words))

    def search(self, query: str, most: int = 20) -> list[Exchange]:
        """Turns that have words beginning with each of the query's, the best first. Punctuation is only spacing."""
        if not (words := _searchable(query)[:_MOST_WORDS]):
            return []
        rows = self._database.read(
            """SELECT exchange FROM turn_words JOIN turns ON id = turn_words.rowid
            WHERE words MATCH ? ORDER BY rank LIMIT ?""",
            " ".join(f'"{word}"*' for word in words),
            most,
        )
        return [Exchange.model_validate_json(exchange) for (exchange,) in rows]
