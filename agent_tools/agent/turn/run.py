"""The third step of a turn: the model makes the calls, or else code does."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from agent_tools.agent.loop import Loop, Turn, bounded, repeats_thrice, signature
from agent_tools.agent.ports import AS_RECEIVED, Call, Message, Model
from agent_tools.agent.prompt import system_prompt
from agent_tools.agent.tool_index import CALL, FIND
from agent_tools.agent.turn.calls import Calls, Work
from agent_tools.agent.turn.objections import Wording, objection_to, unconsulted, wording_of
from agent_tools.agent.turn.state import Order
from agent_tools.briefing import briefing
from agent_tools.json_input import parse_object
from agent_tools.schemas import Schema
from specs.agent import ModelFailure, Tokens
from specs.errors import CalcgateError

_LONGEST_NOTE = 1500


@dataclass(frozen=True)
class Outcome:
    """`messages` are the turn as a model sees it, without the reply. `output` is its reply, if that may go out."""

    work: Work
    messages: Sequence[Message]
    output: Wording | None = None
    tokens: Tokens = field(default_factory=Tokens)
    failure: ModelFailure | None = None


def run(calls: Calls, text: str, model: Model | None) -> Outcome:
    setting, decision, opening = calls.setting, calls.decision, _opening(calls, text)
    store = setting.toolbox.store
    cited = [store.record(each) for each in (setting.flow_input.results if setting.flow_input else ())]
    for record in cited:
        store.add_record(record)
    work = Work(results=[record.envelope for record in cited])
    if decision.entries:
        return Outcome(calls.by_code(work, decision.entries), [opening])
    work, turn = _with_model(calls, work, opening, model) if model else (work, Turn())
    # A refused reply is not kept, so that later turns cannot build on it.
    messages = [opening, *(_lasting(each) for each in turn.messages if each["role"] == "tool" or "tool_calls" in each)]
    # The guard cannot tell "Done!" from an honest account of a refusal, so code tells of those.
    is_for_code = work.refusals or (work.is_unrecorded and work.staged.calls) or work.proposals or work.proposed
    is_read_back_due = decision.unconfirmed and not (setting.flow_input and work.results)
    last = None if is_for_code or is_read_back_due else turn.output or turn.refused
    if last and (wording := wording_of(last, calls, work)):
        return Outcome(work, messages, wording, turn.tokens, turn.failure)
    if not is_for_code and (not work.results or unconsulted(calls, work)):
        for orders in _plain_orders(calls):
            work = calls.by_code(work, orders)
    return Outcome(work, messages, None, turn.tokens, turn.failure)


def _lasting(message: Message) -> Message:
    """Thinking is signed for the prefix that it followed, which trimming or a new date changes."""
    return {key: value for key, value in message.items() if key != AS_RECEIVED}


def rebooked(calls: Calls, outcome: Outcome) -> Outcome:
    """With its calls of the journal made again, since another turn has added to it. The model's words lapse."""
    work, tools = outcome.work, calls.setting.tools
    kept = [envelope for envelope in work.results if envelope.id not in work.staged.results]
    orders = [Order(tool=each.tool, arguments=each.request) for each in work.results if each not in kept]
    work = calls.by_code(Work(kept, work.tried), [order for order in orders if order.tool in tools])
    return replace(outcome, work=work, messages=outcome.messages[:1], output=None)


def _plain_orders(calls: Calls) -> list[list[Order]]:
    """The calls that code has read from the message. Those of one inner list are made all or none."""
    if calls.decision.touched:
        return [[Order(tool=name, arguments={})] for name in calls.setting.tools if name in calls.decision.ready]
    name = calls.readings.requested
    if not name or (reading := calls.readings.others[name]).needs_an_answer:
        return []
    return [[Order(tool=name, arguments=dict(values)) for values in (reading.values, *reading.further)]]


def _with_model(calls: Calls, work: Work, opening: Message, model: Model) -> tuple[Work, Turn]:
    profile, tools = calls.setting.profile, _ModelTools(calls, work)
    limits = profile.config.limits
    turn = Loop(
        model=model,
        tools=tools,
        prompt=partial(system_prompt, profile.soul),
        is_looping=repeats_thrice,
        should_stop=bounded(limits.steps, limits.turn_s),
        is_done=lambda: bool(tools.work.proposals),
        objection=lambda text: objection_to(text, calls, tools.work),
    ).run([*calls.setting.conversation.context(limits.context_chars), opening])
    return tools.work, turn


class _ModelTools:
    """The loop's port. An entry that the model sends twice is made once."""

    def __init__(self, calls: Calls, work: Work) -> None:
        self._calls, self._index, self.work = calls, calls.setting.index, work
        self._entered: dict[str, str] = {}

    def schemas(self) -> Sequence[Schema]:
        return self._index.schemas()

    def run(self, call: Call) -> str:
        if shown := self._entered.get(signature(call)):
            return shown
        try:
            name, arguments = call.name, parse_object(call.arguments)
            if self._index.is_searched and name == FIND:
                found = self._index.find(str(arguments.get("query", "")))
                return _compact({"tools": [self._index.described[each]["function"] for each in found]})
            if self._index.is_searched and name == CALL:
                name, inner = str(arguments.get("name")), arguments.get("arguments", {})
                arguments = parse_object(inner) if isinstance(inner, str) else inner
        except CalcgateError as error:
            return error.to_json()
        self.work, answer = self._calls.by_model(self.work, name, arguments)
        if isinstance(answer, CalcgateError):
            return answer.to_json()
        setting, facts = self._calls.setting, {"status": answer.status, "result": answer.result}
        told = facts if setting.wants_json else briefing(self._index.tools[name], answer, setting.brief.text)
        shown = _compact(told | {"artifacts": [link.name for link in answer.artifacts]})
        if self._index.tools[name].writes_journal:
            self._entered[signature(call)] = shown
        return shown


def _opening(calls: Calls, text: str) -> Message:
    """The person's message, with what code has made of it."""
    setting, decision = calls.setting, calls.decision
    notes = [f"Attached: {_compact(file.name)}, file id {file.id}" for file in setting.brief.files]
    for name in decision.touched:
        values, draft = decision.values(name), decision.state.drafts.get(name)
        shown = _compact(values) if len(_compact(values)) <= _LONGEST_NOTE else ", ".join(values)
        if draft:
            open_words = _compact([*draft.unread, *draft.doubts])[:_LONGEST_NOTE]
            notes.append(
                f"Read so far for {name}: {shown}. Not read for sure: {open_words}. Call it with your reading of the "
                "whole brief, which the person is then asked to confirm."
            )
        elif values:
            notes.append(f"Locked for {name}, and filled in if you leave it out: {shown}")
    notes += filter(None, setting.flow_input.notes if setting.flow_input else ())
    return {"role": "user", "content": "\n[code] ".join([text, *notes])}


def _compact(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))
