"""The output check of a conversation: the guard, over the results that a reply may rest on."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from agent_tools.agent.bench import MOST_RESULTS, Bench
from agent_tools.agent.understanding import Understanding
from agent_tools.json_input import parse_object
from agent_tools.toolbox import Toolbox
from specs.checks import Status
from specs.envelope import Envelope, content_id
from specs.errors import InvalidInput
from specs.guard import Kind
from specs.limits import MAX_CITED_RESULTS, MAX_REPLY_CHARS
from specs.tool import AnyTool
from specs.units import unit_in_name
from validators.anchor import brief_of
from validators.anchor.stated import read
from validators.gate import find_object

_MOST_VIOLATIONS = 6


class Checking:
    def __init__(
        self,
        toolbox: Toolbox,
        tools: Sequence[AnyTool],
        bench: Bench,
        understanding: Understanding,
        *,
        wants_json: bool,
    ) -> None:
        self._toolbox, self._tools, self._bench, self._brief = toolbox, tools, bench, bench.brief
        self._understanding, self._wants_json = understanding, wants_json

    def objection(self, text: str) -> str | None:
        if not text.strip() or len(text) > MAX_REPLY_CHARS:
            return "[code] Your reply was empty or too long. Write a short answer."
        if self._wants_json:
            with suppress(InvalidInput):  # The flow's gate says what is wrong with its form.
                found = find_object(text)
                text = re.sub(r"```\w*", "", text).replace(found, f"\n{_as_prose(parse_object(found))}\n")
        if tool := self.unconsulted(text):
            return f"[code] Nothing has been calculated, recorded or looked up. Call {tool} first."
        said = "\n".join(brief.text for brief in (*self._brief.earlier[-3:], self._brief))
        verdict = self._toolbox.guard(
            text,
            [envelope.id for envelope in self._bench.results],
            context=[envelope.id for envelope in self._quotable()],
            lang=self._brief.lang,
            user_text=said[-MAX_REPLY_CHARS:],
        )
        lines = [f"- {one.found[:80]}: {one.message}" for one in verdict.violations[:_MOST_VIOLATIONS]]
        return None if verdict.ok else "\n".join(["[code] Your reply was not sent. Write it again, mending:", *lines])

    def unconsulted(self, text: str = "") -> str | None:
        """The tool that the reply speaks for without a result of it."""
        used = {envelope.tool for envelope in self._bench.results}
        if not used and (ready := self._understanding.ready()):
            return ready[0]
        if not used and not self._bench.tried and (plainly_asked := self._plainly_asked()):
            return plainly_asked
        stateful = [tool for tool in self._tools if tool.transact]
        if not stateful or any(tool.name in used for tool in stateful):
            return None
        was_refused = any(tool.name in self._bench.tried for tool in stateful)
        asked = [tool.name for tool in stateful if tool.read_brief and read(tool, self._brief).values]
        if asked and not was_refused:
            return asked[0]
        said = {word.value for word in self._brief.quantities}
        has_figures = any(word.text[0].isdecimal() and word.value not in said for word in brief_of(text).quantities)
        return (
            " or ".join(tool.name for tool in stateful) if has_figures and len(stateful) == len(self._tools) else None
        )

    def _plainly_asked(self) -> str | None:
        """The calculator that the message gives a new request. A question may also be answered from earlier results."""
        earlier = self._quotable()
        for tool in () if earlier and "?" in self._brief.text else self._tools:
            if tool.read_brief and not tool.engineering and not tool.transact:
                reading = read(tool, self._brief)
                if reading.values and not reading.questions and not reading.unread:
                    own = (envelope for envelope in earlier if envelope.tool == tool.name)
                    return None if any(_answers(envelope, reading.values) for envelope in own) else tool.name
        return None

    def _quotable(self) -> list[Envelope]:
        """Earlier results, but no PASS of a brief that has changed since, and no balance, which may have moved."""
        earlier = [envelope for brief in self._brief.earlier for envelope in brief.results]
        stated, tools, kept = self._understanding.state.stated, {tool.name: tool for tool in self._tools}, []
        for envelope in earlier:
            if envelope.tool not in tools or tools[envelope.tool].transact:
                continue
            if envelope.status is Status.PASS and envelope.tool in stated:
                spec_id = content_id("s", [envelope.tool, stated[envelope.tool].values])
                if envelope.spec != spec_id or self._understanding.is_blocked(envelope.tool):
                    continue
            kept.append(envelope)
        return kept[MOST_RESULTS - MAX_CITED_RESULTS :]

    def own_texts(self) -> list[str]:
        """What the results say, less what another result keeps secret."""
        results, context = self._bench.results, self._quotable()
        texts = [envelope.text for envelope in results]
        if not results or len({envelope.tool for envelope in (*results, *context)}) == 1:
            return texts
        verdict = self._toolbox.guard(
            "\n\n".join(texts)[:MAX_REPLY_CHARS],
            [envelope.id for envelope in results],
            context=[envelope.id for envelope in context],
            lang=self._brief.lang,
        )
        return [verdict.safe_text] if any(one.kind is Kind.FORBIDDEN for one in verdict.violations) else texts


def _answers(envelope: Envelope, values: Mapping[str, Any]) -> bool:
    """A field that the request lacks was given in another way: a game as a file, a position as moves."""
    return all((envelope.request.get(name) or value) == value for name, value in values.items())


def _as_prose(value: object, name: str = "") -> str:
    """So that the guard can read the claims in a JSON answer."""
    if isinstance(value, dict):
        return "\n".join(_as_prose(part, key) for key, part in value.items())
    if isinstance(value, list):
        return "\n".join(_as_prose(part, name) for part in value)
    unit = unit_in_name(name)
    label = (name.rpartition("_")[0] if unit else name).replace("_", " ")
    return f"{'not ' * (not value)}{label}" if isinstance(value, bool) else f"{label}: {value} {unit or ''}"
