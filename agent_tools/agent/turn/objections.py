"""The output check of a conversation: the guard, over the results that a reply may rest on."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from agent_tools.agent.turn.calls import MOST_RESULTS, Calls, Work
from agent_tools.agent.turn.read import noted, topics_of
from agent_tools.json_input import parse_object
from specs.agent import Sentence
from specs.checks import Status
from specs.envelope import Envelope
from specs.errors import InvalidInput
from specs.guard import GuardVerdict, Kind, Mode, Standing
from specs.limits import MAX_CITED_RESULTS, MAX_REPLY_CHARS
from specs.units import unit_in_name
from validators.anchor import brief_of
from validators.gate import find_object

_MOST_VIOLATIONS = 6


class Wording(NamedTuple):
    """A model's reply as it goes out."""

    text: str
    sentences: Sequence[Sentence] = ()


def objection_to(text: str, calls: Calls, work: Work) -> str | None:
    """What to tell the model of its reply; None if it need not write another."""
    if work.proposed or (calls.decision.unconfirmed and not calls.setting.flow_input):
        return None  # Code's read-back takes the reply's place.
    if isinstance(verdict := _verdict_on(text, calls, work), str):
        return verdict
    lines = [f"- {one.found[:80]}: {one.message}" for one in verdict.violations[:_MOST_VIOLATIONS]]
    return None if verdict.ok else "\n".join(["[code] Your reply was not sent. Write it again, mending:", *lines])


def wording_of(text: str, calls: Calls, work: Work) -> Wording | None:
    """What may go out of the model's last reply. None if code's text says more than what is left of it."""
    if isinstance(verdict := _verdict_on(text, calls, work), str):
        return None
    if calls.setting.wants_json:
        return Wording(text) if verdict.ok else None
    kept = [each for each in verdict.sentences if each.safe_span]
    if not verdict.ok and all(each.status is Standing.COURTESY for each in kept):
        return None
    sent = [Sentence(status=each.status, span=each.safe_span) for each in verdict.sentences]
    return Wording(verdict.safe_text, sent)


def _verdict_on(text: str, calls: Calls, work: Work) -> GuardVerdict | str:
    """The guard's verdict, or why the reply is not put to it."""
    brief = calls.setting.brief
    if not text.strip() or len(text) > MAX_REPLY_CHARS:
        return "[code] Your reply was empty or too long. Write a short answer."
    if calls.setting.wants_json:
        with suppress(InvalidInput):  # The flow's gate says what is wrong with its form.
            found = find_object(text)
            text = re.sub(r"```\w*", "", text).replace(found, f"\n{_as_prose(parse_object(found))}\n")
    if tool := unconsulted(calls, work, text):
        return f"[code] Nothing has been calculated, recorded or looked up. Call {tool} first."
    said = "\n".join(each.text for each in (*brief.earlier[-3:], brief))
    has_results = work.results or any(each.results for each in brief.earlier)
    mode = calls.setting.profile.config.guard if has_results and not calls.setting.wants_json else "lenient"
    return _guarded(text, calls, work, said[-MAX_REPLY_CHARS:], mode)


def own_texts(calls: Calls, work: Work) -> list[str]:
    """What the results say, less what another result keeps secret."""
    texts = [envelope.text for envelope in work.results]
    used = {envelope.tool for envelope in work.results}
    if not used or used == {calls.due} or len(used | {envelope.tool for envelope in _quotable(calls, work)}) == 1:
        return texts
    verdict = _guarded("\n\n".join(texts)[:MAX_REPLY_CHARS], calls, work)
    return [verdict.safe_text] if any(one.kind is Kind.FORBIDDEN for one in verdict.violations) else texts


def _guarded(text: str, calls: Calls, work: Work, said: str = "", mode: Mode = "lenient") -> GuardVerdict:
    results, context = ([envelope.id for envelope in each] for each in (work.results, _quotable(calls, work)))
    lang = calls.setting.brief.lang
    return calls.setting.toolbox.guard(text, results, context=context, lang=lang, user_text=said, mode=mode)


def unconsulted(calls: Calls, work: Work, text: str = "") -> str | None:
    """The tool that a reply would speak for without a result of it."""
    tools, used = calls.setting.tools, {envelope.tool for envelope in work.results}
    if not used and calls.decision.ready:
        return calls.decision.ready[0]
    if (due := calls.due) and due not in used:
        return due
    if not used and not work.tried and (plainly_asked := _plainly_asked(calls, work)):
        return plainly_asked
    stateful = [name for name, tool in tools.items() if tool.transact]
    if not stateful or not used.isdisjoint(stateful):
        return None
    asked = [name for name in stateful if tools[name].read_brief and calls.readings.others[name].values]
    if asked and set(stateful).isdisjoint(work.tried):
        return asked[0]
    said = {word.value for word in calls.setting.brief.quantities}
    has_figures = any(word.text[0].isdecimal() and word.value not in said for word in brief_of(text).quantities)
    return " or ".join(stateful) if has_figures and len(stateful) == len(tools) else None


def _plainly_asked(calls: Calls, work: Work) -> str | None:
    """The calculator that the message gives a new request. A question may also be answered from earlier results."""
    name, earlier = calls.readings.requested, _quotable(calls, work)
    if not name or (earlier and "?" in calls.setting.brief.text):
        return None
    tool, reading = calls.setting.tools[name], calls.readings.others[name]
    if not tool.read_brief or tool.transact or reading.unread:
        return None
    return None if any(each.tool == name and _answers(each, reading.values) for each in earlier) else name


def _quotable(calls: Calls, work: Work) -> list[Envelope]:
    """Earlier results, but no balance, which may have moved, and no PASS of a brief that has changed or is open."""
    tools = calls.setting.tools
    earlier = [envelope for brief in calls.setting.brief.earlier for envelope in brief.results]
    kept = [each for each in earlier if each.tool in tools and not tools[each.tool].transact and _stands(each, calls)]
    for topic in topics_of(tools.values()):
        state = noted(topic, calls.readings.topics[topic.book], work.results)
        kept = [each for each in kept if topic.stands(state, each)]
    return kept[MOST_RESULTS - MAX_CITED_RESULTS :]


def _stands(envelope: Envelope, calls: Calls) -> bool:
    name, state = envelope.tool, calls.decision.state
    if envelope.status is not Status.PASS or name not in calls.readings.told:
        return True
    is_open = name in state.drafts or name in state.waiting
    if is_open or (calls.readings.told[name].reading.has_unread_request and not calls.setting.flow_input):
        return False
    return bool(envelope.spec and calls.setting.toolbox.spec(envelope.spec).values == state.locked.get(name, {}))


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
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label}: {value} {unit or ''}"
