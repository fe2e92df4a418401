"""An agent's calls during one turn. A call reaches the toolbox only if it traces to the conversation."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agent_tools import metrics
from agent_tools.agent.staging import StagedContext, StagedEntries
from agent_tools.agent.tool_index import FIND, supplied_by_code
from agent_tools.agent.turn.confirm import Decision, draft_of, questions_before
from agent_tools.agent.turn.read import Readings, brief_for
from agent_tools.agent.turn.setting import Setting
from agent_tools.agent.turn.state import Draft, Order, Values
from agent_tools.arguments import repaired, validated
from agent_tools.uploads import with_file
from specs.brief import Reading
from specs.envelope import Envelope, content_id
from specs.errors import CalcgateError, InvalidInput, NeedsInput, NotFound, SpecDeviation, TooLarge, Unavailable, quoted
from specs.tool import AnyTool
from validators.anchor import hold
from validators.anchor.proposal import Leeway
from validators.anchor.tracing import untraced

MOST_RESULTS = 25

_log = logging.getLogger("calcgate.agent")


@dataclass(frozen=True)
class Work:
    """What the calls of a turn have come to.

    Attributes:
        tried: The tools that were called, with or without a result.
        staged: The journal's new entries, which are kept with the turn or not at all.
        proposals: A model's readings of what code could not read, by tool.
        proposed: A model's entries for a message that was not wholly read.
        refusals: Why code's own calls, or an entry that the person asked for, came to nothing. By call.
        is_unrecorded: The last attempt at an entry was refused.
    """

    results: Sequence[Envelope] = ()
    tried: Sequence[str] = ()
    staged: StagedEntries = field(default_factory=StagedEntries)
    proposals: Mapping[str, Draft] = field(default_factory=dict)
    proposed: Sequence[Order] = ()
    refusals: Mapping[str, str] = field(default_factory=dict)
    is_unrecorded: bool = False


@dataclass(frozen=True)
class Calls:
    """Each method takes the work so far, and gives it back with one more call."""

    setting: Setting
    readings: Readings
    decision: Decision

    def by_code(self, work: Work, orders: Sequence[Order]) -> Work:
        """Calls that were read from the message, and so need no tracing. They are made all or none."""
        done = work
        for order in orders:
            done, answer = self._attempt(done, order.tool, order.arguments, is_traced=False)
            if isinstance(answer, CalcgateError):
                refusal = answer.text(self.setting.brief.lang)
                return replace(work, tried=done.tried, refusals=done.refusals or {order.tool: refusal})
        return done

    def by_model(self, work: Work, name: str, given: Mapping[str, Any]) -> tuple[Work, Envelope | CalcgateError]:
        return self._attempt(work, name, given, is_traced=True)

    def own_reading(self, name: str) -> Reading:
        """What the reader of a tool that follows a topic makes of the message."""
        tool = self.setting.tools[name]
        if not (tool.topic and tool.read_brief):
            return Reading({})
        return tool.read_brief(brief_for(tool, self.setting.brief, self.readings.topics))

    @property
    def due(self) -> str | None:
        """The tool without whose result no reply goes out."""
        name = self.readings.requested
        return name if name and self.own_reading(name).must_run else None

    def _attempt(
        self, work: Work, name: str, given: Mapping[str, Any], *, is_traced: bool
    ) -> tuple[Work, Envelope | CalcgateError]:
        index = self.setting.index
        if name not in index.tools:
            advice = f"Search with {FIND}." if index.is_searched else f"Yours are: {', '.join(index.tools) or 'none'}."
            return work, NotFound(f"There is no tool {quoted(name)}. {advice}")
        if len(work.results) >= MOST_RESULTS:
            return work, TooLarge(f"A turn has at most {MOST_RESULTS} results. Answer with those that you have.")
        tool = index.tools[name]
        tried = replace(work, tried=[*work.tried, name])
        failed = replace(tried, is_unrecorded=work.is_unrecorded or tool.writes_journal)
        try:
            arguments = self._arguments(tool, given)
            if is_traced and not tool.engineering:
                arguments |= self.own_reading(name).supplied
            if tool.engineering:
                return self._under_spec(tried, tool, arguments)
            arguments = self._held_to_the_host(tool, arguments)
            if is_traced:
                self._trace(work, tool, arguments)
            if is_traced and tool.writes_journal and self.readings.others[name].is_open and not self.setting.flow_input:
                return _with_proposed(tried, Order(tool=name, arguments=arguments)), _awaiting_a_yes()
            return self._transact(tried, tool, arguments) if tool.transact else self._call(tried, name, arguments)
        except CalcgateError as error:
            return failed, error
        except (Exception, SystemExit):
            _log.exception("a tool failed")
            return failed, Unavailable(f"{name} failed on this call. The log has the cause.")

    def _arguments(self, tool: AnyTool, given: Mapping[str, Any]) -> Values:
        brief, supplied = self.setting.brief, supplied_by_code(tool)
        given = repaired(tool.request, with_file(tool, given))
        arguments = {name: value for name, value in given.items() if name not in supplied}
        attached = dict.fromkeys(file.id for each in (*brief.earlier, brief) for file in each.files)
        if "file" in arguments and str(arguments["file"]) not in attached:
            known = ", ".join(attached) or "there is none"
            raise InvalidInput(f"`file` must be the id of an attached file: {known}.", "file")
        return arguments | {"lang": brief.lang}

    def _call(self, work: Work, name: str, arguments: Values, specs: Sequence[str] = ()) -> tuple[Work, Envelope]:
        context = StagedContext(specs=specs, staged=work.staged, journal=self.setting.journal)
        envelope = self.setting.toolbox.call(name, arguments, context)
        results = [*(other for other in work.results if other.id != envelope.id), envelope]
        return replace(work, results=results, staged=context.after), envelope

    def _transact(self, work: Work, tool: AnyTool, arguments: Values) -> tuple[Work, Envelope | CalcgateError]:
        entry, conversation = content_id("t", [tool.name, arguments]), self.setting.conversation
        refusals = {other: text for other, text in work.refusals.items() if other != entry}
        if "key" in supplied_by_code(tool):
            key = content_id("t", [conversation.id, conversation.length, entry, len(work.results)])
            arguments = arguments | {"key": key}
        is_unrecorded = work.is_unrecorded and not tool.writes_journal
        try:
            return self._call(replace(work, refusals=refusals, is_unrecorded=is_unrecorded), tool.name, arguments)
        except InvalidInput as error:
            if not tool.writes_journal or isinstance(error, NeedsInput):
                raise
            return replace(work, refusals=refusals | {entry: error.text(self.setting.brief.lang)}), error

    def _under_spec(self, work: Work, tool: AnyTool, arguments: Values) -> tuple[Work, Envelope | CalcgateError]:
        name, decision = tool.name, self.decision
        arguments.pop("file", None)  # What it holds is among the values already.
        draft, values = self._open_draft(work, tool, arguments), decision.values(name)
        values = draft.values if draft else values
        held = hold(tool.request, values, arguments)
        if held.deviations:
            metrics.count("anchor_refusals", tool.name)
            raise SpecDeviation(held.deviations)
        self._held_to_the_host(tool, dict.fromkeys(self.setting.bound.get(name, ())) | held.arguments)
        questions = self.readings.told[name].files.questions or (draft and questions_before(name, values, self.setting))
        if questions:
            raise NeedsInput(f"Use all that the person gave, or ask them: {' '.join(questions)}")
        if draft and not self.setting.flow_input:
            return replace(work, proposals={**work.proposals, name: draft}), _awaiting_a_yes()
        if draft:
            self._trace(work, tool, values)
        # With nobody to confirm them, unread words are named in the result.
        unread = (draft.unread if draft else decision.waived.get(name)) if self.setting.flow_input else None
        spec = self.setting.toolbox.add_spec(name, values, unread=unread)
        return self._call(work, name, arguments, [spec.id])

    def _open_draft(self, work: Work, tool: AnyTool, arguments: Values) -> Draft | None:
        """The draft with the call's values in its gaps; None if the tool's brief and this message are settled."""
        name, told = tool.name, self.readings.told[tool.name]
        draft = self.decision.state.drafts.get(name)
        if not draft and name not in self.decision.touched and told.reading.unread:
            words = draft_of(told, self.setting.brief.text)
            draft = words.model_copy(update={"values": told.start.values, "firm": told.start.firm})
        if not draft:
            return None
        leeway = Leeway(tool.request, tool.phrases.main if tool.phrases else (), draft.amounts, draft.may_lessen)
        values = leeway.proposal(draft.values, draft.firm, arguments)
        if values == draft.values:
            return draft
        return draft.model_copy(update={"values": values, "by_code": draft.by_code or draft.values})

    def _held_to_the_host(self, tool: AnyTool, arguments: Values) -> Values:
        if tool.name not in self.setting.bound:
            return arguments
        held = hold(tool.request, self.setting.bound[tool.name], arguments)
        if held.deviations:
            metrics.count("anchor_refusals", tool.name)
            raise SpecDeviation(held.deviations)
        return held.arguments

    def _trace(self, work: Work, tool: AnyTool, arguments: Values) -> None:
        if "file" in arguments:
            return
        brief = brief_for(tool, self.setting.brief, self.readings.topics, work.results)
        if tool.trace and not tool.engineering:
            request = validated(tool.request, arguments)
            tool.trace(tool.normalize(request) if tool.normalize else request, brief)
        elif fields := untraced(tool.request, arguments, brief):
            problem = f"`{fields[0]}` is in no message of the person's and in no result. Ask them for it."
            raise NeedsInput(problem, fields[0])


def _with_proposed(work: Work, order: Order) -> Work:
    return work if order in work.proposed else replace(work, proposed=[*work.proposed, order])


def _awaiting_a_yes() -> NeedsInput:
    return NeedsInput("Nothing is done yet: code will show this to the person, who must confirm it first.")
