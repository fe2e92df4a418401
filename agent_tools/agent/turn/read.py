"""The first step of a turn: what the message says to each tool. It decides nothing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent_tools.agent.turn.attachments import FilesRead, read_files
from agent_tools.agent.turn.setting import Setting
from agent_tools.agent.turn.state import Draft, Waiting
from specs.brief import Brief
from specs.contract import Contract
from specs.envelope import Envelope
from specs.phrases import Topic
from specs.tool import AnyTool
from validators.anchor import brief_of
from validators.anchor.answers import answer_in
from validators.anchor.best_reading import BestReading
from validators.anchor.missing import questions_on
from validators.anchor.reading import read_for
from validators.anchor.topics import follow


@dataclass(frozen=True)
class Told:
    """What a message and its files tell one engineering tool. `start` is what it was told before."""

    start: Draft
    reading: BestReading
    files: FilesRead

    @property
    def has_files(self) -> bool:
        return bool(self.files.fields or self.files.questions)


@dataclass(frozen=True)
class Readings:
    """
    Attributes:
        answer: `yes` or `no`, if the message says nothing else.
        told: For each engineering tool, the likeliest first.
        addressed: Those of them that the message gives values or files.
        others: For the tools that only look, or keep a journal.
        topics: Their states after the message, by book.
    """

    answer: str | None
    told: Mapping[str, Told]
    addressed: Sequence[str]
    others: Mapping[str, BestReading]
    topics: Mapping[str, Contract]

    @property
    def requested(self) -> str | None:
        """The other tool that the message gives a whole request. Plain phrases cannot choose between two."""
        whole = [name for name, reading in self.others.items() if reading.values and not reading.questions]
        return whole[0] if len(whole) == 1 or (whole and self.others[whole[0]].is_own) else None


def read(setting: Setting) -> Readings:
    brief, tools = setting.brief, setting.tools.values()
    topics = {topic.book: follow(topic, _topic_before(topic, setting), brief) for topic in topics_of(tools)}
    others = {tool.name: read_for(tool, brief_for(tool, brief, topics)) for tool in tools if not tool.engineering}
    told = {tool.name: _told(tool, brief, setting) for tool in tools if tool.engineering}
    told = dict(sorted(told.items(), key=lambda pair: _likelihood(pair[0], pair[1], setting), reverse=True))
    addressed = _addressed(told, setting)
    if len(addressed) > 1:
        told |= {
            name: _told(setting.tools[name], _own_part(name, addressed, told, brief), setting) for name in addressed
        }
    return Readings(answer_in(brief), told, addressed, others, topics)


def topics_of(tools: Iterable[AnyTool]) -> list[Topic[Any]]:
    return list({tool.topic.book: tool.topic for tool in tools if tool.topic}.values())


def brief_for(tool: AnyTool, brief: Brief, topics: Mapping[str, Contract], results: Sequence[Envelope] = ()) -> Brief:
    topic = noted(tool.topic, topics[tool.topic.book], results) if tool.topic else None
    return replace(brief, topic=topic, results=results)


def noted(topic: Topic[Any], state: Contract, results: Iterable[Envelope]) -> Contract:
    for envelope in results:
        state = topic.note(state, envelope)
    return state


def _topic_before(topic: Topic[Any], setting: Setting) -> Contract:
    """A conversation that has no state for the topic yet is followed from its stored turns, once."""
    if topic.book in setting.before.topics:
        return topic.state.model_validate(setting.before.topics[topic.book])  # type: ignore[no-any-return]
    state, earlier = topic.state(), setting.brief.earlier
    for at, brief in enumerate(earlier):
        state = noted(topic, follow(topic, state, replace(brief, earlier=earlier[:at], results=())), brief.results)
    return state  # type: ignore[no-any-return]


def _told(tool: AnyTool, brief: Brief, setting: Setting) -> Told:
    """The files come first, and the message's own words are laid over them."""
    locked = setting.before.locked.get(tool.name) or dict(setting.bound.get(tool.name, {}))
    start = setting.before.drafts.get(tool.name) or Draft(values=locked, firm=locked)
    reading = read_for(tool, replace(brief, stated=start.values), start.firm)
    # A person who writes a list out no longer waits for the file that was to give it.
    is_written_out = any(isinstance(new, list) and new != start.values.get(key) for key, new in reading.values.items())
    waiting = Waiting() if is_written_out else setting.before.waiting.get(tool.name, Waiting())
    files = read_files(tool, brief, reading.values, waiting, setting.toolbox.runner)
    if not files.fields and not files.is_answer:
        return Told(start, reading, files)
    adds = any(word.has("cue.add") for word in brief.words) and not brief.quantities
    fields = {
        key: [*start.values.get(key, ()), *new] if adds and isinstance(new, list) else new
        for key, new in files.fields.items()
    }
    words = brief_of("", brief.lang) if files.is_answer else brief
    return Told(start, read_for(tool, replace(words, stated=start.values | fields), start.firm | fields), files)


def _speaks_to(name: str, told: Told, setting: Setting) -> bool:
    """Plain phrases take any fitting number, so a tool that has no others must be meant for some better reason."""
    tool, reading = setting.tools[name], told.reading
    has_rivals = any(other.engineering and (other.phrases or other.read_brief) for other in setting.tools.values())
    is_meant = tool.phrases or tool.read_brief or reading.is_named or name == setting.before.last or not has_rivals
    return bool(reading.stating and (is_meant or not questions_on(tool, reading.values, setting.brief.lang)))


def _likelihood(name: str, told: Told, setting: Setting) -> tuple[int, ...]:
    tool, reading, speaks = setting.tools[name], told.reading, _speaks_to(name, told, setting)
    is_named = reading.is_named and not (reading.unread and setting.before.last)
    read = len(reading.read) if speaks or is_named else 0
    has_own_words = bool(tool.phrases or tool.read_brief)
    return told.has_files, speaks, read, name == setting.before.last, bool(reading.values), has_own_words


def _addressed(told: Mapping[str, Told], setting: Setting) -> list[str]:
    """The likeliest tool, and any other with words of its own: "check this plan, 8 people" orders no new building."""
    addressed, taken = list[str](), set[int]()
    for name, own in told.items():
        is_meant = not addressed or own.reading.is_named or bool(own.start.values)
        if own.has_files or (is_meant and _speaks_to(name, own, setting) and taken.isdisjoint(own.reading.stating)):
            addressed.append(name)
            taken |= own.reading.stating
    return addressed


def _own_part(name: str, addressed: Sequence[str], told: Mapping[str, Told], brief: Brief) -> Brief:
    """The message less the words that only other tools have read."""
    theirs = {place for other in addressed for place in told[other].reading.read} - told[name].reading.read
    text = "".join(" " if place in theirs else char for place, char in enumerate(brief.text))
    return replace(brief, text=text, sentences=brief_of(text, brief.lang).sentences)
