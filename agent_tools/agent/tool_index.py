"""The schemas that an agent's model is shown: all of them, or over budget, a search for them."""

import re
import sqlite3
import threading
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from agent_tools.dialects import describe, size_in_bytes
from agent_tools.schemas import Schema
from specs.language.patterns import folded
from specs.tool import AnyTool

FIND, CALL = "find_tools", "call_tool"

_MOST_FOUND = 5
_MOST_WORDS = 40


def supplied_by_code(tool: AnyTool) -> set[str]:
    """Fields that the runtime fills in, and a model is not shown."""
    return {"lang", "key"} & set(tool.request.model_fields) if tool.transact else {"lang"}


def _function(name: str, description: str, properties: Mapping[str, Any]) -> Schema:
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


class ToolIndex:
    def __init__(self, tools: Sequence[AnyTool], budget_bytes: int) -> None:
        self.tools = {tool.name: tool for tool in tools}
        self._budget_bytes = budget_bytes
        self._lock = threading.Lock()

    @cached_property
    def described(self) -> dict[str, Schema]:
        described = {name: describe(tool, "openai") for name, tool in self.tools.items()}
        for name, schema in described.items():
            for field in supplied_by_code(self.tools[name]):
                del schema["function"]["parameters"]["properties"][field]
        return described

    @cached_property
    def is_searched(self) -> bool:
        return size_in_bytes([*self.described.values()]) > self._budget_bytes

    def schemas(self) -> list[Schema]:
        if not self.is_searched:
            return [*self.described.values()]
        return [
            _function(
                FIND,
                f"Search your {len(self.tools)} tools by keywords. Gives their schemas.",
                {"query": {"type": "string"}},
            ),
            _function(
                CALL, f"Call a tool that {FIND} gave.", {"name": {"type": "string"}, "arguments": {"type": "object"}}
            ),
        ]

    def find(self, query: str) -> list[str]:
        """The best matches by BM25, in which a word of the name counts most."""
        words = re.findall(r"[^\W_]+", folded(query))[:_MOST_WORDS]
        if not words:
            return []
        with self._lock:
            rows = self._index.execute(
                "SELECT name FROM tools WHERE tools MATCH ? ORDER BY bm25(tools, 4, 2, 1), rowid LIMIT ?",
                (" OR ".join(f'"{word}"' for word in words), _MOST_FOUND),
            ).fetchall()
        exact = [query.strip()] if query.strip() in self.tools else []
        return list(dict.fromkeys([*exact, *(name for (name,) in rows)]))

    @cached_property
    def _index(self) -> sqlite3.Connection:
        index = sqlite3.connect(":memory:", check_same_thread=False)
        index.execute("CREATE VIRTUAL TABLE tools USING fts5(name, description, fields, tokenize='porter unicode61')")
        index.executemany(
            "INSERT INTO tools VALUES (?, ?, ?)",
            [
                (name, folded(tool.description), " ".join(tool.request.model_fields))
                for name, tool in self.tools.items()
            ],
        )
        return index
