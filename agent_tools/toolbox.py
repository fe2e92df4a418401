"""The one way to call a tool. Every interface is a thin layer on this."""

import io
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import IO, Any, Self

from cachetools import LRUCache, cached
from pydantic import BaseModel

from agent_tools import metrics, settings
from agent_tools.arguments import check_part, repaired, validated
from agent_tools.calculation import Calculation
from agent_tools.call_language import refusing_in_lang_of
from agent_tools.catalog import Catalog
from agent_tools.dialects import describe
from agent_tools.json_input import parse_object
from agent_tools.runner import InFlight, Runner
from agent_tools.schemas import Schema
from agent_tools.store import Record, Store
from agent_tools.uploads import with_file
from agent_tools.versions import code_digest, release
from specs.contract import Lang, Request
from specs.envelope import Envelope, content_id
from specs.errors import AccessDenied, InvalidInput, NotFound, SpecDeviation, TooLarge, quoted
from specs.files import Provenance
from specs.guard import GuardRequest, GuardVerdict, Mode
from specs.journal import WithJournal
from specs.limits import MAX_CITED_RESULTS, MAX_FILE_BYTES
from specs.places import field_name
from specs.spec import Spec, WithSpec
from specs.tool import AnyTool, Artifact
from specs.wording import cited, say
from validators.anchor import brief_of, hold
from validators.anchor.as_spec import brief_as_spec
from validators.reply import ResultFacts, check_reply

_MOST_CACHED_FACTS = 40_000
"""Of the results that the guard keeps ready."""


@dataclass(frozen=True, kw_only=True)
class Context:
    """What the host program, never the model, says about a call.

    Attributes:
        specs: Ids of the specs to hold calls to, at most one for each tool.
        require_spec: Refuse a call of an engineering tool that has no spec among them.
        journal: The journal that stateful tools read and add to.
    """

    specs: Sequence[str] = ()
    require_spec: bool = False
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
        catalog, folder = Catalog(tools), Path(home or settings.home())
        self._open(folder, catalog, Store.at(folder), Runner())

    def _open(self, home: Path, catalog: Catalog, store: Store, runner: Runner) -> None:
        self.home, self._catalog, self._store, self._runner = home, catalog, store, runner
        self._in_flight = InFlight()
        self._digest = cache(lambda name: code_digest(self.tool(name)))
        recent = LRUCache[Any, ResultFacts](_MOST_CACHED_FACTS, lambda each: min(each.size, _MOST_CACHED_FACTS))
        self._result_facts = cached(recent, lock=threading.Lock())(self._derive_result_facts)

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

    def schemas(self, dialect: str = "openai", names: Sequence[str] = ()) -> list[Schema]:
        """The named tools, or all, ready for an API. `agent_tools.dialects.Dialect` lists the dialects."""
        return [describe(self.tool(name), dialect) for name in dict.fromkeys(names or self.names())]

    def call(self, name: str, arguments: Mapping[str, Any] | str, context: Context | None = None) -> Envelope:
        """Repair, expand `file`, hold to the spec, validate, calculate, narrate and store.

        `arguments` may be JSON text, as a model's API gives it. A refusal is a `CalcgateError`. A design
        that fails is no refusal, but an envelope with status FAIL.
        """
        with refusing_in_lang_of(arguments):
            return self._call(name, arguments, context)

    def _call(self, name: str, arguments: Mapping[str, Any] | str, context: Context | None) -> Envelope:
        tool, context = self.tool(name), context or Context()
        spec = self._bound_spec(tool, context)
        given = parse_object(arguments) if isinstance(arguments, str) else arguments
        arguments, source = self._expanded(tool, given)
        if spec:
            held = hold(tool.request, spec.values, arguments)
            if held.deviations:
                metrics.count("anchor_refusals", name)
                raise SpecDeviation(held.deviations)
            arguments = held.arguments
        calculation = Calculation(
            tool,
            self._request(tool, arguments),
            self._versions(tool),
            spec,
            source=source or (spec.source if spec else None),
        )
        if tool.transact:
            return self._transact(calculation, context)
        return self._store.reuse(calculation.id) or self._in_flight.share(
            calculation.id, partial(self._run, calculation)
        )

    def _run(self, calculation: Calculation) -> Envelope:
        self._store.add_record(record := self._runner.calculate(calculation))
        return record.envelope

    def add_spec(self, tool: str, values: Mapping[str, Any], *, unread: Sequence[str] | None = None) -> Spec:
        """Register what the customer asked for, as part of a request. Only a host or a person should call this.

        `unread` are words of the brief that `values` do not account for. Each result under the spec names them.
        """
        declared = self.tool(tool)
        values, source = self._expanded(declared, values)
        check_part(declared.request, values)
        parts = [tool, values, *([source.model_dump()] if source else []), *(unread or ())]
        words = None if unread is None else tuple(unread)
        spec = Spec(id=content_id("s", parts), tool=tool, values=values, source=source, unread=words)
        self._store.add_spec(spec)
        return spec

    def read_spec(self, tool: str, text: str) -> Spec:
        """Register a brief in words. A missing value, an unread number or a doubt raises `NeedsInput`."""
        values, unread = brief_as_spec(self.tool(tool), brief_of(text))
        return self.add_spec(tool, values, unread=unread)

    def spec(self, spec_id: str) -> Spec:
        return self._store.spec(spec_id)

    def result(self, result_id: str) -> Envelope:
        self._store.touch(result_id)
        return self._store.record(result_id).envelope

    def artifact(self, result_id: str, name: str) -> bytes:
        """A file of a result. It is rendered on the first request, and kept."""
        if (kept := self._store.artifact(result_id, name)) is not None:
            return kept
        record = self._store.record(result_id)
        tool, offered = self.tool(record.envelope.tool), [link.name for link in record.envelope.artifacts]
        artifact = next((artifact for artifact in tool.artifacts if artifact.name == name), None)
        if artifact is None or name not in offered:
            raise NotFound(
                f"This result has no artifact {quoted(name)}. It has: {', '.join(offered) or 'none'}.",
                text=say("missing.artifact", name=cited(name)),
            )
        if record.point:  # It may list a whole journal, so a copy for each result would fill the disk.
            return self._runner.render(tool, artifact, self._to_render(tool, record))
        return self._in_flight.share((result_id, name), partial(self._render, tool, artifact, record))

    def _render(self, tool: AnyTool, artifact: Artifact, record: Record) -> bytes:
        content = self._runner.render(tool, artifact, self._to_render(tool, record))
        self._store.add_artifact(record.envelope.id, artifact.name, content)
        return content

    def guard(
        self,
        text: str,
        results: Sequence[str] = (),
        *,
        context: Sequence[str] = (),
        lang: Lang | None = None,
        user_text: str = "",
        mode: Mode = "lenient",
    ) -> GuardVerdict:
        """Check a model's reply against this turn's `results` and the earlier ones in `context`, by id."""
        fields = {"text": text, "results": results, "context": context, "lang": lang, "user_text": user_text}
        request = validated(GuardRequest, repaired(GuardRequest, fields | {"mode": mode}))
        if len(request.results) + len(request.context) > MAX_CITED_RESULTS:
            raise TooLarge(say("call.cited", most=MAX_CITED_RESULTS), "results")
        for result_id in (named := dict.fromkeys([*request.results, *request.context])):
            self._store.touch(result_id)
        result_facts = {result_id: self._result_facts(result_id) for result_id in named}
        verdict = check_reply(
            request, *([result_facts[each] for each in ids] for ids in (request.results, request.context))
        )
        if not verdict.ok:
            metrics.count("guard_refusals", request.mode)
        return verdict

    def replay(self, result_id: str) -> Replay:
        """Calculate a stored request again. Nothing is written."""
        record = self._store.record(result_id)
        tool, point = self.tool(record.envelope.tool), record.point
        request = self._request(tool, record.envelope.request)
        journal = self._store.journal(point.journal, point.length) if point else None
        spec = self._store.spec(record.envelope.spec) if record.envelope.spec else None
        fresh, _ = Calculation(tool, request, self._versions(tool), spec, journal, record.envelope.source).run()
        return Replay(record.envelope, fresh.envelope)

    def add_file(self, name: str, content: bytes | IO[bytes]) -> str:
        """Store a user's file, given as bytes or open. A tool takes the id that this returns as its `file` argument."""
        file = io.BytesIO(content) if isinstance(content, bytes | bytearray | memoryview) else content
        if (size := file.seek(0, io.SEEK_END)) > MAX_FILE_BYTES:
            raise TooLarge(say("file.too_large", megabytes=MAX_FILE_BYTES // 10**6), "file")
        if not size:
            raise InvalidInput("The file is empty. Save it again, and send its bytes.", "file", text=say("file.empty"))
        return self._store.add_file(name, file)

    def _bound_spec(self, tool: AnyTool, context: Context) -> Spec | None:
        specs = [spec for spec in map(self._store.spec, dict.fromkeys(context.specs)) if spec.tool == tool.name]
        if len(specs) > 1:
            raise InvalidInput(
                f"{len(specs)} specs are bound for {tool.name}. Bind one for each tool.",
                text=say("spec.several", count=len(specs)),
            )
        if not specs and tool.engineering and context.require_spec:
            raise AccessDenied(
                f"{tool.name} needs a customer's spec here. The host must register one and bind it.",
                text=say("spec.required"),
            )
        return specs[0] if specs else None

    def _expanded(self, tool: AnyTool, given: Mapping[str, Any]) -> tuple[dict[str, Any], Provenance | None]:
        arguments = repaired(tool.request, with_file(tool, given))
        file_id, options = arguments.pop("file", None), arguments.pop("file_options", None)
        if file_id is None:
            if options and (not isinstance(options, dict) or any(options.values())):
                raise InvalidInput(
                    "`file_options` goes with `file`. Leave it out.", "file_options", text=say("call.options_alone")
                )
            return arguments, None
        if not tool.read_file:
            raise InvalidInput(
                f"{tool.name} reads no files. Give its arguments as JSON.", "file", text=say("call.no_files")
            )
        read = self._runner.read(tool, self._store.file(str(file_id)), arguments, options)
        arguments = {name: value for name, value in arguments.items() if name not in read.used_up}
        if twice := [name for name, value in read.fields.items() if arguments.get(name, value) != value]:
            raise InvalidInput(
                f"`{twice[0]}` is given both in the file and in the call. Give it once.",
                twice[0],
                text=say("call.twice", name=field_name(twice[0])),
            )
        return arguments | read.fields, read.source

    def _request(self, tool: AnyTool, arguments: Mapping[str, Any]) -> Request:
        request: Request = validated(tool.request, arguments)
        return tool.normalize(request) if tool.normalize else request

    def _versions(self, tool: AnyTool) -> dict[str, str]:
        return {"calcgate": release(), "code": self._digest(tool.name), **tool.versions()}

    def _transact(self, calculation: Calculation, context: Context) -> Envelope:
        with self._store.database.transaction():
            record, added = replace(calculation, journal=self._store.journal(context.journal)).run()
            self._store.add_record(record, added)
        return record.envelope

    def _to_render(self, tool: AnyTool, record: Record) -> BaseModel:
        detail, envelope = _detail(tool, record), record.envelope
        if isinstance(detail, WithJournal) and record.point:
            detail = detail.model_copy(update={"journal": tuple(self._store.journal(record.point.journal))})
        if not isinstance(detail, WithSpec):
            return detail
        spec = self._store.spec(envelope.spec) if envelope.spec else None
        return detail.model_copy(update={"spec": spec, "source": envelope.source})

    def _derive_result_facts(self, result_id: str) -> ResultFacts:
        record = self._store.record(result_id)
        tool = self.tool(record.envelope.tool)
        return ResultFacts(tool, record.envelope, _detail(tool, record))


def _detail(tool: AnyTool, record: Record) -> BaseModel:
    if tool.detail and record.detail:
        return tool.detail.model_validate_json(record.detail)
    result: BaseModel = tool.result.model_validate(record.envelope.result)
    return result
