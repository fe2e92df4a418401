"""The one way to call a tool. Every door is a thin layer on this."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from agent_tools import settings
from agent_tools.arguments import repaired, validated
from agent_tools.calculation import Calculation
from agent_tools.catalog import Catalog
from agent_tools.schemas import Schema, describe
from agent_tools.store import JournalPoint, Record, Store
from agent_tools.versions import code_digest, release
from specs.contract import Lang, Request
from specs.envelope import Envelope
from specs.errors import InvalidInput, NotFound, TooLarge, quoted
from specs.guard import GuardRequest, GuardVerdict
from specs.limits import MAX_CITED_RESULTS, MAX_FILE_BYTES
from specs.tool import AnyTool, Upload
from validators.reply import Grounds, check_reply, grounds_of


@dataclass(frozen=True, kw_only=True)
class Context:
    """What the host program, never the model, says about a call.

    Attributes:
        journal: The journal that stateful tools read and add to.
    """

    journal: str = "default"


@dataclass(frozen=True)
class Replay:
    """A stored envelope beside the one that its request gives today."""

    stored: Envelope
    fresh: Envelope

    @property
    def equal(self) -> bool:
        return self.stored.model_dump_json() == self.fresh.model_dump_json()


class Toolbox:
    """The built-in tools and any others, over one store. Safe to share between threads.

    Args:
        home: The folder for stored data. The default is `CALCGATE_HOME`, else the user's data folder.
        tools: Further tools to offer.
    """

    def __init__(self, home: Path | str | None = None, *, tools: Iterable[AnyTool] = ()) -> None:
        self._catalog = Catalog(tools)
        self._store = Store(Path(home or settings.home()) / "calcgate.db")
        self._rendering = threading.Lock()
        self._digest = cache(lambda name: code_digest(self.tool(name)))
        self._grounds = lru_cache(maxsize=256)(self._derive_grounds)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the engines and close the store."""
        self._catalog.close()
        self._store.database.close()

    def names(self) -> list[str]:
        return self._catalog.names()

    def tool(self, name: str) -> AnyTool:
        return self._catalog.get(name)

    def schemas(self) -> list[Schema]:
        """The tools, ready to hand to a model's API."""
        return [describe(self.tool(name)) for name in self.names()]

    def call(self, name: str, arguments: Mapping[str, Any], context: Context | None = None) -> Envelope:
        """Repair, expand `file`, validate, calculate, narrate and store. A refusal is a `CalcgateError`."""
        tool, context = self.tool(name), context or Context()
        request = self._request(tool, self._expanded(tool, repaired(tool.request, arguments)))
        if tool.transact:
            return self._transact(tool, request, context.journal)
        calculation = Calculation(tool, request, self._versions(tool))
        if stored := self._store.envelope(calculation.id):
            return stored
        record, _ = calculation.run()
        self._store.add_record(record)
        return record.envelope

    def result(self, result_id: str) -> Envelope:
        return self._store.record(result_id).envelope

    def artifact(self, result_id: str, name: str) -> bytes:
        """A file of a result. It is rendered on the first request, and kept."""
        if (kept := self._store.artifact(result_id, name)) is not None:
            return kept
        record = self._store.record(result_id)
        tool, offered = self.tool(record.envelope.tool), [link.name for link in record.envelope.artifacts]
        artifact = next((artifact for artifact in tool.artifacts if artifact.name == name), None)
        if artifact is None or name not in offered:
            raise NotFound(f"This result has no artifact {quoted(name)}. It has: {', '.join(offered) or 'none'}.")
        with self._rendering:  # matplotlib is not thread-safe.
            content = self._store.artifact(result_id, name) or artifact.render(_detail(tool, record))
            self._store.add_artifact(result_id, name, content)
        return content

    def guard(
        self,
        text: str,
        results: Sequence[str] = (),
        *,
        context: Sequence[str] = (),
        lang: Lang | None = None,
        user_text: str = "",
    ) -> GuardVerdict:
        """Check a model's reply against this turn's `results` and the earlier ones in `context`, by id."""
        fields = {"text": text, "results": results, "context": context, "lang": lang, "user_text": user_text}
        request = validated(GuardRequest, repaired(GuardRequest, fields))
        if len(request.results) + len(request.context) > MAX_CITED_RESULTS:
            raise TooLarge(f"A reply may cite at most {MAX_CITED_RESULTS} results.", "results")
        return check_reply(request, [*map(self._grounds, request.results)], [*map(self._grounds, request.context)])

    def replay(self, result_id: str) -> Replay:
        """Calculate a stored request again. Nothing is written."""
        record = self._store.record(result_id)
        tool, point = self.tool(record.envelope.tool), record.point
        request = self._request(tool, record.envelope.request)
        journal = self._store.entries(point.journal)[: point.length] if point else []
        fresh, _ = Calculation(tool, request, self._versions(tool), record.envelope.spec, point).run(journal)
        return Replay(record.envelope, fresh.envelope)

    def add_file(self, name: str, content: bytes) -> str:
        """Store a user's file. A tool takes the id that this returns as its `file` argument."""
        if len(content) > MAX_FILE_BYTES:
            raise TooLarge(f"The file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.", "file")
        return self._store.add_file(Upload(name, content))

    def _expanded(self, tool: AnyTool, arguments: dict[str, Any]) -> dict[str, Any]:
        if not tool.read_file or (file_id := arguments.pop("file", None)) is None:
            return arguments
        fields = repaired(tool.request, tool.read_file(self._store.file(str(file_id)), arguments))
        if twice := [name for name in fields if arguments.get(name, fields[name]) != fields[name]]:
            raise InvalidInput(f"`{twice[0]}` is given both in the file and in the call. Give it once.", twice[0])
        return arguments | fields

    def _request(self, tool: AnyTool, arguments: Mapping[str, Any]) -> Request:
        request: Request = validated(tool.request, arguments)
        return tool.normalize(request) if tool.normalize else request

    def _versions(self, tool: AnyTool) -> dict[str, str]:
        return {"calcgate": release(), "code": self._digest(tool.name), **tool.versions()}

    def _transact(self, tool: AnyTool, request: Request, journal: str) -> Envelope:
        with self._store.database.transaction():
            entries = self._store.entries(journal)
            calculation = Calculation(tool, request, self._versions(tool), point=JournalPoint(journal, len(entries)))
            record, added = calculation.run(entries)
            self._store.add_record(record, added)
        return record.envelope

    def _derive_grounds(self, result_id: str) -> Grounds:
        record = self._store.record(result_id)
        tool = self.tool(record.envelope.tool)
        return grounds_of(tool, record.envelope, _detail(tool, record))


def _detail(tool: AnyTool, record: Record) -> BaseModel:
    if tool.detail and record.detail:
        return tool.detail.model_validate_json(record.detail)
    result: BaseModel = tool.result.model_validate(record.envelope.result)
    return result
