"""The fourth step of a turn: what the person is told, and the state that their next message meets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from agent_tools.agent.turn.calls import Calls, Work
from agent_tools.agent.turn.objections import own_texts
from agent_tools.agent.turn.read import noted, topics_of
from agent_tools.agent.turn.read_back import lines_of, read_back, understood
from agent_tools.agent.turn.run import Outcome
from agent_tools.agent.turn.state import Draft, Order, State, Values
from specs.agent import Reply
from specs.contract import Contract
from specs.vocabulary import Words
from validators.anchor.restating import in_words, quotes


@dataclass(frozen=True)
class _Remark:
    """What code says beside the results, and what a "yes" to it would agree to."""

    text: str = ""
    shown: Mapping[str, Draft] = field(default_factory=dict)
    pending: Sequence[Order] = ()
    offers: Mapping[str, Values] = field(default_factory=dict)


def reply(calls: Calls, outcome: Outcome) -> tuple[Reply, State]:
    setting, state, work = calls.setting, calls.decision.state, outcome.work
    remark = _remark(calls, outcome)
    latest = {envelope.tool: envelope for envelope in work.results if envelope.tool in calls.readings.told}
    fixes = {name: envelope.result["fix"] for name, envelope in latest.items() if envelope.result.get("fix_amends")}
    # A "yes" must answer one question only.
    offers = {} if remark.shown or remark.pending else {**remark.offers, **fixes}
    spoken_to = list(latest) or [name for name in work.tried if name in calls.readings.told] or calls.decision.touched
    settled = [name for name in dict.fromkeys(spoken_to) if name not in state.drafts and name not in remark.shown]
    summary = " ".join(understood(calls, name) for name in settled).strip()

    body = [summary, *own_texts(calls, work)] if outcome.output is None else [outcome.output.text]
    parts = [*body, *_files_not_taken(calls), remark.text, *(_offer(calls, *pair) for pair in offers.items())]
    followed = {
        topic.book: noted(topic, calls.readings.topics[topic.book], work.results)
        for topic in topics_of(setting.tools.values())
    }
    answer = Reply(
        conversation=setting.conversation.id,
        text="\n\n".join(dict.fromkeys(filter(None, parts))),
        source="code" if outcome.output is None else "model",
        results=tuple(envelope.id for envelope in work.results),
        understood=summary,
        tokens=outcome.tokens,
        sentences=tuple(outcome.output.sentences) if outcome.output else (),
        artifacts=tuple(link for envelope in work.results for link in envelope.artifacts),
        suggestions=yes_or_no(setting.words) if remark.shown or remark.pending or offers else _next(calls, followed),
        model_failure=outcome.failure,
    )
    topics = {book: each.model_dump(mode="json") for book, each in followed.items()}
    shown = {name: draft.model_copy(update={"is_shown": True}) for name, draft in remark.shown.items()}
    changes = {"drafts": state.drafts | shown, "pending": tuple(remark.pending), "topics": state.topics | topics}
    return answer, state.model_copy(update=changes | {"offers": offers})


def yes_or_no(words: Words) -> tuple[str, str]:
    return words("suggest.yes"), words("suggest.no")


def _next(calls: Calls, states: Mapping[str, Contract]) -> tuple[str, ...]:
    tools = calls.setting.tools
    useful = [name for topic in topics_of(tools.values()) for name in topic.suggests(states[topic.book])]
    return tuple(calls.setting.words(f"suggest.{name}") for name in useful if name in tools)


def _remark(calls: Calls, outcome: Outcome) -> _Remark:
    decision, work, words = calls.decision, outcome.work, calls.setting.words
    if work.refusals:
        return _Remark(" ".join(work.refusals.values()))
    if work.proposed:
        return _entries_read_back(calls, work.proposed, is_a_models=True)
    if outcome.output is not None:
        still_open = {*decision.state.drafts, *decision.state.waiting} - {envelope.tool for envelope in work.results}
        blocked = [name for name in dict.fromkeys(work.tried) if name in still_open]
        return _Remark(_not_recorded(calls, work)) if work.is_unrecorded else _on_briefs(calls, work, blocked)
    if work.is_unrecorded and work.staged.calls:
        return _Remark(_not_recorded(calls, work))
    if decision.touched or work.proposals:
        return _on_briefs(calls, work, list(dict.fromkeys([*decision.touched, *work.proposals])))
    if work.results:
        name = calls.readings.requested
        unread = calls.readings.others[name].unread if name and not decision.entries else ()
        return _Remark(words("unused", items=quotes([each.quote for each in unread], words)) if unread else "")
    if calls.setting.before.pending and calls.readings.answer == "no":
        return _Remark(words("not_recorded"))
    return _on_other_tools(calls) or _on_nothing_new(calls)


def _on_briefs(calls: Calls, work: Work, names: Sequence[str]) -> _Remark:
    """One question: what is lacking, if anything is; else whether the drafts are right."""
    decision, words = calls.decision, calls.setting.words
    drafts = {name: draft for name, draft in (decision.state.drafts | dict(work.proposals)).items() if name in names}
    lacking = [name for name in names if decision.questions[name] and name not in work.proposals]
    if drafts and calls.readings.answer == "no" and not lacking:
        return _Remark(words("ask.change"))
    texts = [read_back(calls, name, draft) for name, draft in drafts.items()]
    if lacking:
        return _Remark("\n".join([*filter(None, texts), " ".join(decision.questions[lacking[0]])]))
    return _Remark("\n".join([*texts, words("ask.confirm")]), shown=drafts) if drafts else _Remark()


def _on_other_tools(calls: Calls) -> _Remark | None:
    name, others, words = calls.readings.requested, calls.readings.others, calls.setting.words
    if not name:
        questions = next((reading.questions for reading in others.values() if reading.questions), None)
        return _Remark(" ".join(questions)) if questions else None
    reading = others[name]
    if reading.is_open:
        orders = [Order(tool=name, arguments=dict(values)) for values in (reading.values, *reading.further)]
        return _entries_read_back(calls, orders)
    return _Remark(words("unplaced", items=quotes([each.quote for each in reading.unread], words)))


def _entries_read_back(calls: Calls, orders: Sequence[Order], *, is_a_models: bool = False) -> _Remark:
    setting, words = calls.setting, calls.setting.words
    lines = [", ".join(in_words(setting.tools[order.tool], order.arguments, setting.brief.lang)) for order in orders]
    items = [words("item_proposed" if is_a_models else "item", line=line) for line in lines]
    unread = [each.quote for each in calls.readings.others[orders[0].tool].unread]
    if unread:
        items.append(words("unread", items=quotes(unread, words)))
    return _Remark("\n".join([words("entries"), *items, words("ask.confirm")]), pending=orders)


def _on_nothing_new(calls: Calls) -> _Remark:
    """The last question stands, or the last offer unless it was turned down."""
    setting, decision, words = calls.setting, calls.decision, calls.setting.words
    name, told = next(iter(calls.readings.told.items()), ("", None))
    if not told:
        return _Remark(words("no_results"))
    if name in decision.state.drafts or not decision.values(name):
        remark = _on_briefs(calls, Work(), [name])
        return remark if remark.text else _Remark(words("no_results"))
    unread = [words("unread", items=quotes([each.quote for each in told.reading.unread], words))]
    text = " ".join([*(unread if told.reading.unread else ()), *(decision.questions[name] or [words("unchanged")])])
    offers = {name: fix for name, fix in setting.before.offers.items() if name in calls.readings.told}
    return _Remark(text, offers={} if told.reading.says_no else offers)


def _not_recorded(calls: Calls, work: Work) -> str:
    return calls.setting.words("rest_not_recorded" if work.staged.calls else "not_recorded")


def _offer(calls: Calls, name: str, fix: Values) -> str:
    """Puts to the person a fix that would amend their brief."""
    lines, words = lines_of(calls, name, fix), calls.setting.words
    if not all(lines_of(calls, name, {key: value}) for key, value in fix.items()):
        return words("offer_as_told")
    return words("offer", values=words("semicolon").join(lines))


def _files_not_taken(calls: Calls) -> list[str]:
    tools, words, texts = calls.setting.tools, calls.setting.words, list[str]()
    if any(tool.read_file and not tool.engineering for tool in tools.values()):
        return texts
    readers = [calls.readings.told[name].files for name, tool in tools.items() if tool.read_file]
    for file in calls.setting.brief.files:
        if all(file.id in files.refused for files in readers):
            reason = readers[0].refused[file.id] if readers else words("no_reader")
            texts.append(words("file", name=file.name, reason=reason))
    return texts
