"""Access keys, kept only as hashes, and the grants that say which key may read which id."""

import hashlib
import json
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from agent_tools.database import Database
from specs.errors import NotFound, quoted
from specs.wording import say

KeyRole: TypeAlias = Literal["operator", "host", "agent"]

PREFIX = "cg_"

_COLUMNS = "id, name, role, tools, specs, revoked_at IS NOT NULL, profiles, limits, stored_bytes"


@dataclass(frozen=True)
class KeyLimits:
    """The defaults are well above what a class or an office uses."""

    in_flight: int = 64
    per_minute: int = 6000
    stored_mb: float = 5000


@dataclass(frozen=True)
class Key:
    """`tools` and `profiles` are None for all of them. `specs` are bound to every call, and cannot be shed."""

    id: str
    name: str
    role: KeyRole
    tools: Sequence[str] | None = None
    specs: Sequence[str] = ()
    is_revoked: bool = False
    profiles: Sequence[str] | None = None
    limits: KeyLimits = field(default_factory=KeyLimits)
    stored_bytes: int = 0


OPERATOR = Key("operator", "operator", "operator")


def _hashed(secret: str) -> str:
    """A key is 256 random bits, so a fast hash protects it as well as a slow one would."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _key(row: tuple[str, str, KeyRole, str, str, int, str, str, int]) -> Key:
    key_id, name, role, tools, specs, is_revoked, profiles, limits, stored_bytes = row
    rights = json.loads(tools), json.loads(specs), bool(is_revoked), json.loads(profiles)
    return Key(key_id, name, role, *rights, KeyLimits(**json.loads(limits)), stored_bytes)


def _no_such_key(key_id: str) -> NotFound:
    return NotFound(
        f"There is no key {quoted(key_id)}. `calcgate keys list` shows their ids.", text=say("access.no_key")
    )


class Keyring:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        name: str,
        role: KeyRole,
        tools: Sequence[str] | None,
        specs: Sequence[str],
        profiles: Sequence[str] | None = None,
    ) -> tuple[Key, str]:
        """The key, and its secret, which cannot be had again."""
        key = Key(f"k_{secrets.token_hex(6)}", name, role, tools, specs, profiles=profiles)
        secret = f"{PREFIX}{secrets.token_urlsafe(32)}"
        row = (key.id, _hashed(secret), name, role, json.dumps(tools), json.dumps(specs), int(time.time()))
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT INTO keys VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?, '{}', 0)", (*row, json.dumps(profiles))
            )
        return key, secret

    def find(self, secret: str) -> Key | None:
        rows = self._database.read(f"SELECT {_COLUMNS} FROM keys WHERE hash = ?", _hashed(secret))
        return _key(rows[0]) if rows else None

    def get(self, key_id: str) -> Key | None:
        return next(map(_key, self._database.read(f"SELECT {_COLUMNS} FROM keys WHERE id = ?", key_id)), None)

    def all(self) -> list[Key]:
        return [_key(row) for row in self._database.read(f"SELECT {_COLUMNS} FROM keys ORDER BY rowid")]

    def revoke(self, key_id: str) -> None:
        with self._database.transaction() as connection:
            query = "UPDATE keys SET revoked_at = coalesce(revoked_at, ?) WHERE id = ?"
            if not connection.execute(query, (int(time.time()), key_id)).rowcount:
                raise _no_such_key(key_id)

    def limit(self, key_id: str, changes: Mapping[str, float | None]) -> Key:
        """Of `KeyLimits`. One that is None stays as it is."""
        patch = json.dumps({name: value for name, value in changes.items() if value is not None})
        with self._database.transaction() as connection:
            connection.execute("UPDATE keys SET limits = json_patch(limits, ?) WHERE id = ?", (patch, key_id))
        if not (key := self.get(key_id)):
            raise _no_such_key(key_id)
        return key

    def may_read(self, key: Key, item_id: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM grants WHERE key = ? AND item = ?", key.id, item_id))

    def grant(self, key: Key, item_id: str, size: int = 0) -> None:
        """`size` counts toward the key's stored bytes, until the item is pruned."""
        if not self._database.read(
            "SELECT 1 FROM grants WHERE key = ? AND item = ? AND bytes >= ?", key.id, item_id, size
        ):
            with self._database.transaction() as connection:
                connection.execute("INSERT OR IGNORE INTO grants VALUES (?, ?, 0)", (key.id, item_id))
                connection.execute("UPDATE grants SET bytes = ? WHERE key = ? AND item = ?", (size, key.id, item_id))
