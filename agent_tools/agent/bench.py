"""An agent's tools during one turn. A call reaches the toolbox only if it traces to the conversation."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent_tools.agent.loop import signature
from agent_tools.agent.ports import Call
from agent_tools.agent.shelf import CALL, FIND, Shelf, supplied_by_code
from agent_tools.agent.understanding import Understanding
from agent_tools.arguments import repaired, validated
from agent_tools.json_input import parse_object
from agent_tools.schemas import Schema
from agent_tools.toolbox import Context, Toolbox
from specs.brief import Brief
from specs.envelope import Envelope, content_id
from specs.errors import CalcgateError, InvalidInput, NeedsInput, NotFound, SpecDeviation, TooLarge, Unavailable, quoted
from specs.tool import AnyTool
from validators.anchor import hold
from validators.anchor.tracing import untraced

MOST_RESULTS = 25

_log = logging.getLogger("calcgate.agent")


class Bench:
    """`bound` are the values of the host's specs, by tool, and `turn_id` makes a stateful call count once.

    `declined` has the reason for each entry that the person asked for and a stateful tool would not make, and
    `is_unrecorded` says that the last attempt at an entry was refused.
    """

    def __init__(
        self,
        toolbox: Toolbox,
        shelf: Shelf,
        brief: Brief,
        understanding: Understanding,
        bound: Mapping[str, Mapping[str, Any]],
        turn_id: str,
    ) -> None:
        self._toolbox, self._shelf, self._brief = toolbox, shelf, brief
        self._understanding, self._bound, self._turn_id = understanding, bound, turn_id
        self._booked: dict[str, str] = {}
        self.results: list[Envelope] = []
        self.tried: list[str] = []
        self.declined: dict[str, str] = {}
        self.is_unrecorded = False

    @property
    def brief(self) -> Brief:
        return replace(self._brief, results=tuple(self.results))

    def schemas(self) -> Sequence[Schema]:
        return self._shelf.schemas()

    def run(self, call: Call) -> str:
        if shown := self._booked.get(signature(call)):
            return shown
        try:
            name, arguments = call.name, parse_object(call.arguments)
            if self._shelf.is_searched and name == FIND:
                found = self._shelf.find(str(arguments.get("query", "")))
                return _compact({"tools": [self._shelf.described[each]["function"] for each in found]})
            if self._shelf.is_searched and name == CALL:
                name, inner = str(arguments.get("name")), arguments.get("arguments", {})
                arguments = parse_object(inner) if isinstance(inner, str) else inner
            envelope = self.call(name, arguments)
        except CalcgateError as error:
            return error.to_json()
        files = [link.name for link in envelope.artifacts]
        shown = _compact({"status": envelope.status, "result": envelope.result, "artifacts": files})
        if self._shelf.tools[name].transact and self._shelf.tools[name].trace:
            self._booked[signature(call)] = shown
        return shown

    def call(self, name: str, given: Mapping[str, Any], *, is_the_persons: bool = False) -> Envelope:
        """`is_the_persons` marks arguments that code has read from the message, which need no tracing."""
        if name not in self._shelf.tools:
            advice = (
                f"Search with {FIND}."
                if self._shelf.is_searched
                else f"Yours are: {', '.join(self._shelf.tools) or 'none'}."
            )
            raise NotFound(f"There is no tool {quoted(name)}. {advice}")
        if len(self.results) >= MOST_RESULTS:
            raise TooLarge(f"A turn has at most {MOST_RESULTS} results. Answer with those that you have.")
        self.tried.append(name)
        tool = self._shelf.tools[name]
        self.is_unrecorded |= (writes := bool(tool.transact and tool.trace))
        try:
            envelope = self._call(tool, given, is_the_persons)
        except CalcgateError:
            raise
        except (Exception, SystemExit) as error:
            _log.exception("a tool failed")
            raise Unavailable(f"{name} failed on this call. The log has the cause.") from error
        self.is_unrecorded &= not writes
        self.results = [*(other for other in self.results if other.id != envelope.id), envelope]
        return envelope

    def _call(self, tool: AnyTool, given: Mapping[str, Any], is_the_persons: bool) -> Envelope:
        supplied = supplied_by_code(tool)
        arguments = {field: value for field, value in repaired(tool.request, given).items() if field not in supplied}
        if "key" in supplied:
            arguments["key"] = content_id("t", [self._turn_id, tool.name, arguments, len(self.results)])
        arguments["lang"] = self._brief.lang
        attached = {file.id: file for brief in (*self._brief.earlier, self._brief) for file in brief.files}
        if "file" in arguments and str(arguments["file"]) not in attached:
            raise InvalidInput(
                f"`file` must be the id of an attached file: {', '.join(attached) or 'there is none'}.", "file"
            )
        if tool.engineering:
            return self._under_spec(tool, arguments)
        arguments = self._held_to_the_host(tool, arguments)
        if not is_the_persons:
            self._trace(tool, arguments)
        return self._transact(tool, arguments) if tool.transact else self._toolbox.call(tool.name, arguments)

    def _transact(self, tool: AnyTool, arguments: Mapping[str, Any]) -> Envelope:
        entry = content_id("t", [tool.name, {**arguments, "key": None}])
        self.declined.pop(entry, None)
        try:
            return self._toolbox.call(tool.name, arguments)
        except InvalidInput as error:
            if tool.trace and not isinstance(error, NeedsInput):
                self.declined[entry] = error.message
            raise

    def _under_spec(self, tool: AnyTool, arguments: dict[str, Any]) -> Envelope:
        arguments.pop("file", None)  # What it holds is in the spec already.
        understanding = self._understanding
        stated = understanding.state.stated[tool.name].placing(tool, arguments, self._brief)
        held = hold(tool.request, stated.values, arguments)
        if held.deviations:
            raise SpecDeviation(held.deviations)
        if stated.owed or tool.name in understanding.state.waiting:
            raise NeedsInput(
                f"Use all that the person gave, or ask them: {' '.join(understanding.questions(tool.name))}"
            )
        self._held_to_the_host(tool, dict.fromkeys(self._bound.get(tool.name, ())) | held.arguments)
        spec = self._toolbox.add_spec(tool.name, stated.values)
        envelope = self._toolbox.call(tool.name, arguments, Context(specs=[spec.id]))
        understanding.lock(tool.name, stated)
        return envelope

    def _held_to_the_host(self, tool: AnyTool, arguments: dict[str, Any]) -> dict[str, Any]:
        if tool.name not in self._bound:
            return arguments
        held = hold(tool.request, self._bound[tool.name], arguments)
        if held.deviations:
            raise SpecDeviation(held.deviations)
        return held.arguments

    def _trace(self, tool: AnyTool, arguments: Mapping[str, Any]) -> None:
        if "file" in arguments:
            return
        if tool.trace:
            request = validated(tool.request, arguments)
            tool.trace(tool.normalize(request) if tool.normalize else request, self.brief)
        elif fields := untraced(tool.request, arguments, self.brief):
            raise NeedsInput(
                f"`{fields[0]}` is in no message of the person's and in no result. Ask them for it.", fields[0]
            )


def _compact(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
