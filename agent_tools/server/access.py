"""The toolbox as one caller sees it. HTTP and MCP both go through this, so a key has the same rights at each."""

import asyncio
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from os import SEEK_END
from pathlib import Path
from typing import IO, Any

from prometheus_client import Counter, Histogram

from agent_tools.agent.profile import Profile
from agent_tools.agent.registry import ProfileRegistry
from agent_tools.arguments import repaired, validated
from agent_tools.keys import OPERATOR, Key, Keyring
from agent_tools.schemas import Schema
from agent_tools.server.queues import WorkQueues
from agent_tools.server.quotas import Quotas, check_room
from agent_tools.server.workers import Workers
from agent_tools.store import Store
from agent_tools.toolbox import Context, Toolbox
from agent_tools.uploads import with_file
from specs.envelope import ArtifactLink, Envelope, is_preview
from specs.errors import AccessDenied, CalcgateError, NotFound, TooLarge, quoted
from specs.fairness import FairPool, ResultT
from specs.guard import GuardRequest, GuardVerdict
from specs.limits import MAX_BOUND_SPECS
from specs.places import tool_name
from specs.spec import NewSpec, Spec
from specs.wording import cited, either, say

QUICK, UPLOADS, PREVIEWS, _DRAWING = "quick work", "uploads", "previews", "drawing"

_CALLS = Counter("calcgate_calls", "Calls of tools, by their status or their error's code", ["tool", "outcome"])
_CALL_SECONDS = Histogram(
    "calcgate_call_seconds",
    "From a call to its answer",
    ["tool"],
    buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 120, 600),
)


class Service:
    """What all callers share. Once `stopping` is set, every call that is still open is refused."""

    def __init__(
        self,
        toolbox: Toolbox,
        *,
        require_spec: bool = False,
        queues: WorkQueues | None = None,
        profiles: Path | None = None,
        workers: Workers | None = None,
    ) -> None:
        self.toolbox, self.require_spec, self.queues = toolbox, require_spec, queues or WorkQueues()
        self._workers, self.quotas, self.stopping = workers, Quotas(), asyncio.Event()
        self.storing = threading.Lock()
        if workers:
            toolbox._runner = workers
        self.registry = ProfileRegistry(toolbox, profiles)
        self.store = Store.at(toolbox.home)
        self.keyring = Keyring(self.store.database)

    def close(self) -> None:
        self.queues.close()
        if self._workers:
            self._workers.close()
        self.registry.close()
        self.store.database.close()

    def pools(self) -> dict[str, FairPool]:
        return self.queues.pools | ({"workers": self._workers.queue} if self._workers else {})

    def size_of(self, item_id: str) -> int:
        holder = None if (size := self.store.size_of(item_id)) else self.registry.holder_of(item_id)
        return holder.toolbox.store.size_of(item_id) if holder else size

    def holding(self, result_ids: Sequence[str]) -> Toolbox:
        """The toolbox that has these results: the server's own, or that of the profile that made them."""
        elsewhere = next((each for each in result_ids if not self.store.has_result(each)), None)
        profile = self.registry.holder_of(elsewhere) if elsewhere else None
        return profile.toolbox if profile else self.toolbox


@dataclass(frozen=True)
class Access:
    """`specs` are those that the host binds for this request, besides the key's own.

    With a `profile`, the tools and the journal are that profile's.
    """

    service: Service
    key: Key = OPERATOR
    specs: Sequence[str] = ()
    profile: str | None = None

    @cached_property
    def toolbox(self) -> Toolbox:
        limited_to = self.key.profiles or ()
        if name := self.profile or (limited_to[0] if len(limited_to) == 1 else None):
            return self.open_profile(name).toolbox
        if limited_to:
            raise AccessDenied(
                f"Say with `?profile=` which of this key's profiles is meant: {', '.join(limited_to)}.",
                text=say("access.which_profile", profiles=either(map(cited, limited_to))),
            )
        return self.service.toolbox

    def open_profile(self, name: str) -> Profile:
        if self.key.profiles is not None and name not in self.key.profiles:
            raise AccessDenied(
                f"This key may not use {quoted(name)}. Its profiles are: {', '.join(self.key.profiles)}.",
                text=say("access.profile"),
            )
        return self.service.registry.get(name)

    def names(self) -> list[str]:
        return [name for name in self.toolbox.names() if self.key.tools is None or name in self.key.tools]

    def schemas(self, dialect: str, names: Sequence[str] = ()) -> list[Schema]:
        for name in names:
            self.admit(name)
        chosen = names or self.names()
        return self.toolbox.schemas(dialect, chosen) if chosen else []

    def admit(self, name: str) -> None:
        self.toolbox.tool(name)
        if name not in self.names():
            raise AccessDenied(
                f"This key or profile may not use {name}. Its tools are: {', '.join(self.names()) or 'none'}.",
                text=say("access.tool", name=tool_name(name)),
            )

    async def run(self, queue: str, work: Callable[..., ResultT], *arguments: Any, after: object = None) -> ResultT:
        return await self.service.queues.run(queue, self.key.id, partial(work, *arguments), after=after)

    async def call(self, name: str, arguments: Mapping[str, Any], queue: str = "") -> Envelope:
        """A call with a file has a queue of its own, so that it holds up none without."""
        self.admit(name)
        check_room(self.key)
        kind, outcome = name if name in self.service.toolbox.names() else "plugins", "unavailable"
        has_file = with_file(self.toolbox.tool(name), arguments).get("file") is not None
        try:
            with _CALL_SECONDS.labels(name).time():
                envelope = await self.run(
                    queue or (f"{kind} with a file" if has_file else kind), self._call, name, arguments
                )
            outcome = envelope.status
        except CalcgateError as error:
            outcome = error.code
            raise
        finally:
            _CALLS.labels(name, outcome).inc()
        return envelope

    def _call(self, name: str, arguments: Mapping[str, Any]) -> Envelope:
        self._check_file(name, arguments)
        journal = Context.journal if self.key is OPERATOR else self.key.id
        context = Context(specs=self.bound_specs(), require_spec=self.service.require_spec, journal=journal)
        envelope = self.toolbox.call(name, arguments, context)
        self.grant(envelope.id)
        return envelope

    def bound_specs(self) -> list[str]:
        """A key may bind the operator's specs and those that it registered, but none in place of its own."""
        if len(self.specs) > MAX_BOUND_SPECS:
            raise TooLarge(say("spec.too_many", most=MAX_BOUND_SPECS))
        store, further = self.service.store, [spec for spec in self.specs if spec not in self.key.specs]
        for spec_id in further:
            if not self.service.keyring.may_read(OPERATOR, spec_id):
                self.check("spec", spec_id)
            if (tool := store.spec(spec_id).tool) in {store.spec(own).tool for own in self.key.specs}:
                raise AccessDenied(
                    f"This key is tied to a spec for {tool}, and cannot bind another.", text=say("spec.tied")
                )
        return [*self.key.specs, *further]

    async def result(self, result_id: str) -> Envelope:
        return await self.run(QUICK, self._result, result_id)

    def _result(self, result_id: str) -> Envelope:
        self.check("result", result_id)
        return self.service.holding([result_id]).result(result_id)

    async def artifact(self, result_id: str, name: str) -> tuple[ArtifactLink, bytes]:
        """One that is kept already does not wait behind those being drawn."""
        envelope = await self.result(result_id)
        content = await self.run(QUICK, self.service.store.artifact, result_id, name)
        if content is None:
            is_quick = any(link.name == name and is_preview(link.media_type) for link in envelope.artifacts)
            queue = f"{PREVIEWS} of {envelope.tool}" if is_quick else _DRAWING
            content = await self.run(queue, self._drawn, result_id, name)
        return next(link for link in envelope.artifacts if link.name == name), content

    def _drawn(self, result_id: str, name: str) -> bytes:
        content = self.service.holding([result_id]).artifact(result_id, name)
        self.grant(result_id)
        return content

    async def guard(self, arguments: Mapping[str, Any]) -> GuardVerdict:
        return await self.run("the guard", self._guard, arguments)

    def _guard(self, arguments: Mapping[str, Any]) -> GuardVerdict:
        request = validated(GuardRequest, repaired(GuardRequest, arguments))
        for result_id in (*request.results, *request.context):
            self.check("result", result_id)
        return self.service.holding([*request.results, *request.context]).guard(**dict(request))

    async def spec(self, spec_id: str) -> Spec:
        return await self.run(QUICK, self._spec, spec_id)

    def _spec(self, spec_id: str) -> Spec:
        if spec_id not in self.key.specs and not self.service.keyring.may_read(OPERATOR, spec_id):
            self.check("spec", spec_id)
        return self.service.store.spec(spec_id)

    async def add_spec(self, arguments: Mapping[str, Any]) -> Spec:
        if self.key.role == "agent":
            raise AccessDenied(say("spec.by_agent"))
        return await self.run(QUICK, self._add_spec, arguments)

    def _add_spec(self, arguments: Mapping[str, Any]) -> Spec:
        new = validated(NewSpec, repaired(NewSpec, arguments))
        self.admit(new.tool)
        self._check_file(new.tool, new.values or {})
        spec = (
            self.toolbox.read_spec(new.tool, new.text or "")
            if new.values is None
            else self.toolbox.add_spec(new.tool, new.values)
        )
        self.service.keyring.grant(self.key, spec.id)
        return spec

    async def add_file(self, name: str, content: IO[bytes]) -> str:
        return await self.run(UPLOADS, self.keep_file, name, content)

    def keep_file(self, name: str, content: bytes | IO[bytes]) -> str:
        """Uploads that arrive together are stored in turn, so that each is held to what the others have left."""
        size = len(content) if isinstance(content, bytes) else content.seek(0, SEEK_END)
        with self.service.storing:
            check_room(self.service.keyring.get(self.key.id) or self.key, size)
            self.grant(file_id := self.service.toolbox.add_file(name, content))
        return file_id

    def grant(self, item_id: str) -> None:
        if self.key is not OPERATOR:
            self.service.keyring.grant(self.key, item_id, self.service.size_of(item_id))

    def _check_file(self, tool: str, given: Mapping[str, Any]) -> None:
        arguments = with_file(self.toolbox.tool(tool), given)
        if arguments.get("file") is not None:
            self.check("file", str(arguments["file"]))

    def check(self, kind: str, item_id: str) -> None:
        """Another key's item is not told from one that does not exist."""
        if self.key is not OPERATOR and not self.service.keyring.may_read(self.key, item_id):
            raise NotFound(f"There is no {kind} {quoted(item_id)} for this key.", text=say(f"missing.{kind}"))
