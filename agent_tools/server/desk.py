"""The toolbox as one caller sees it. HTTP and MCP both go through this, so a key has the same rights at each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from agent_tools.agent.fleet import Fleet
from agent_tools.agent.profile import Profile
from agent_tools.arguments import repaired, validated
from agent_tools.keys import OPERATOR, Key, Keyring
from agent_tools.schemas import Schema
from agent_tools.server.lanes import Lanes
from agent_tools.store import Store
from agent_tools.toolbox import Context, Toolbox
from agent_tools.uploads import with_file
from specs.envelope import ArtifactLink, Envelope, is_preview
from specs.errors import AccessDenied, NotFound, TooLarge, quoted
from specs.guard import GuardRequest, GuardVerdict
from specs.limits import MAX_BOUND_SPECS
from specs.places import tool_name
from specs.spec import NewSpec, Spec
from specs.wording import cited, either, say

QUICK, UPLOADS, PREVIEWS, _DRAWING = "quick work", "uploads", "previews", "drawing"


class Office:
    """What all callers share."""

    def __init__(
        self, toolbox: Toolbox, *, require_spec: bool = False, lanes: Lanes | None = None, profiles: Path | None = None
    ) -> None:
        self.toolbox, self.require_spec, self.lanes = toolbox, require_spec, lanes or Lanes()
        self.fleet = Fleet(toolbox, profiles)
        self.store = Store.at(toolbox.home)
        self.keyring = Keyring(self.store.database)

    def close(self) -> None:
        self.lanes.close()
        self.fleet.close()
        self.store.database.close()

    def holding(self, result_ids: Sequence[str]) -> Toolbox:
        """The toolbox that has these results: the server's own, or that of the profile that made them."""
        elsewhere = next((each for each in result_ids if not self.store.has_result(each)), None)
        profile = self.fleet.holder_of(elsewhere) if elsewhere else None
        return profile.toolbox if profile else self.toolbox


@dataclass(frozen=True)
class Desk:
    """`specs` are those that the host binds for this request, besides the key's own.

    With a `profile`, the tools and the journal are that profile's.
    """

    office: Office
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
        return self.office.toolbox

    def open_profile(self, name: str) -> Profile:
        if self.key.profiles is not None and name not in self.key.profiles:
            raise AccessDenied(
                f"This key may not use {quoted(name)}. Its profiles are: {', '.join(self.key.profiles)}.",
                text=say("access.profile"),
            )
        return self.office.fleet.get(name)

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

    async def call(self, name: str, arguments: Mapping[str, Any]) -> Envelope:
        self.admit(name)
        lane = name if name in self.office.toolbox.names() else "plugins"
        return await self.office.lanes.run(lane, self._call, name, arguments)

    def _call(self, name: str, arguments: Mapping[str, Any]) -> Envelope:
        self._check_file(name, arguments)
        journal = Context.journal if self.key is OPERATOR else self.key.id
        context = Context(specs=self.bound_specs(), require_spec=self.office.require_spec, journal=journal)
        envelope = self.toolbox.call(name, arguments, context)
        self.grant(envelope.id)
        return envelope

    def bound_specs(self) -> list[str]:
        """A key may bind the operator's specs and those that it registered, but none in place of its own."""
        if len(self.specs) > MAX_BOUND_SPECS:
            raise TooLarge(say("spec.too_many", most=MAX_BOUND_SPECS))
        store, further = self.office.store, [spec for spec in self.specs if spec not in self.key.specs]
        for spec_id in further:
            if not self.office.keyring.may_read(OPERATOR, spec_id):
                self.check("spec", spec_id)
            if (tool := store.spec(spec_id).tool) in {store.spec(own).tool for own in self.key.specs}:
                raise AccessDenied(
                    f"This key is tied to a spec for {tool}, and cannot bind another.", text=say("spec.tied")
                )
        return [*self.key.specs, *further]

    async def result(self, result_id: str) -> Envelope:
        return await self.office.lanes.run(QUICK, self._result, result_id)

    def _result(self, result_id: str) -> Envelope:
        self.check("result", result_id)
        return self.office.holding([result_id]).result(result_id)

    async def artifact(self, result_id: str, name: str) -> tuple[ArtifactLink, bytes]:
        """One that is kept already does not wait behind those being drawn."""
        office, links = self.office, (await self.result(result_id)).artifacts
        content = await office.lanes.run(QUICK, office.store.artifact, result_id, name)
        if content is None:
            lane = PREVIEWS if any(link.name == name and is_preview(link.media_type) for link in links) else _DRAWING
            content = await office.lanes.run(lane, lambda: office.holding([result_id]).artifact(result_id, name))
        return next(link for link in links if link.name == name), content

    async def guard(self, arguments: Mapping[str, Any]) -> GuardVerdict:
        return await self.office.lanes.run("the guard", self._guard, arguments)

    def _guard(self, arguments: Mapping[str, Any]) -> GuardVerdict:
        request = validated(GuardRequest, repaired(GuardRequest, arguments))
        for result_id in (*request.results, *request.context):
            self.check("result", result_id)
        return self.office.holding([*request.results, *request.context]).guard(**dict(request))

    async def add_spec(self, arguments: Mapping[str, Any]) -> Spec:
        if self.key.role == "agent":
            raise AccessDenied(say("spec.by_agent"))
        return await self.office.lanes.run(QUICK, self._add_spec, arguments)

    def _add_spec(self, arguments: Mapping[str, Any]) -> Spec:
        new = validated(NewSpec, repaired(NewSpec, arguments))
        self.admit(new.tool)
        self._check_file(new.tool, new.values or {})
        spec = (
            self.toolbox.read_spec(new.tool, new.text or "")
            if new.values is None
            else self.toolbox.add_spec(new.tool, new.values)
        )
        self.office.keyring.grant(self.key, spec.id)
        return spec

    async def add_file(self, name: str, content: bytes) -> str:
        return await self.office.lanes.run(UPLOADS, self.keep_file, name, content)

    def keep_file(self, name: str, content: bytes) -> str:
        self.grant(file_id := self.office.toolbox.add_file(name, content))
        return file_id

    def grant(self, item_id: str) -> None:
        if self.key is not OPERATOR:
            self.office.keyring.grant(self.key, item_id)

    def _check_file(self, tool: str, given: Mapping[str, Any]) -> None:
        arguments = with_file(self.toolbox.tool(tool), given)
        if arguments.get("file") is not None:
            self.check("file", str(arguments["file"]))

    def check(self, kind: str, item_id: str) -> None:
        """Another key's item is not told from one that does not exist."""
        if self.key is not OPERATOR and not self.office.keyring.may_read(self.key, item_id):
            raise NotFound(f"There is no {kind} {quoted(item_id)} for this key.", text=say(f"missing.{kind}"))
