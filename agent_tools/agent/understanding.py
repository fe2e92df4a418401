"""The person's words as the spec of a conversation: what is locked for each engineering tool, and what is open."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from agent_tools.agent.attachments import FilesRead, Waiting, read_files
from specs.brief import Brief, Reading
from specs.envelope import Envelope
from specs.tool import AnyTool
from specs.vocabulary import Words
from validators.anchor import Stated, is_plain_yes
from validators.anchor.briefs import without_questions
from validators.anchor.stated import quotes, read


class State(BaseModel):
    """What is kept between turns, by tool.

    Attributes:
        offers: Fixes that code has just put to the person.
        asked: Tools for which code has just offered to go on without what it could not place.
        waiting: Files that a tool can read once the person answers its question.
    """

    stated: dict[str, Stated] = {}
    offers: dict[str, dict[str, Any]] = {}
    asked: list[str] = []
    waiting: dict[str, Waiting] = {}
    lang: str | None = None


class Understanding:
    """One message, heard by every engineering tool. `touched` are the tools that it says something to."""

    def __init__(
        self, tools: Sequence[AnyTool], brief: Brief, before: State, bound: Mapping[str, Mapping[str, Any]]
    ) -> None:
        self._tools = {tool.name: tool for tool in tools if tool.engineering}
        self._brief, self._words = brief, Words("agent", brief.lang)
        self.state = State(lang=brief.lang)
        self._last_offers = before.offers
        self.touched: list[str] = []
        self._questions: dict[str, Sequence[str]] = {}
        self._files: dict[str, FilesRead] = {}

        starts = {name: self._start(name, before, bound.get(name, {})) for name in self._tools}
        placed = {name: self._placed(name, start) for name, start in starts.items()}
        for name, start in starts.items():
            elsewhere = {start for other, own in placed.items() if other != name for start in own}
            stated, reading = self._hear(name, start, before.waiting.get(name, Waiting()), elsewhere)
            self.state.stated[name], self._questions[name], files = stated, reading.questions, self._files[name]
            old = before.stated.get(name, Stated(values=dict(bound.get(name, {}))))
            if (
                (stated.values, stated.owed) != (old.values, old.owed)
                or placed[name]
                or files.questions
                or files.fields
            ):
                self.touched.append(name)
        for name in self._outbid(placed):
            self.touched.remove(name)
            self.state.stated[name] = starts[name]

    def _outbid(self, placed: Mapping[str, set[int]]) -> list[str]:
        """The tools whose quantities speak of another tool's file: "check this plan, 8 people" orders no new one."""
        readers = self.given_files()
        owed = {mention.written for name in readers for mention in self.state.stated[name].owed}
        claimed = {word.start for word in self._brief.quantities if self._brief.quote(word) in owed}
        claimed = claimed.union(*(placed[name] for name in readers))
        return [name for name in self.touched if name not in readers and placed[name] & claimed]

    def _start(self, name: str, before: State, bound: Mapping[str, Any]) -> Stated:
        stated = before.stated.get(name, Stated(values=dict(bound)))
        if is_plain_yes(self._brief):
            stated = stated.model_copy(update={"values": stated.values | before.offers.get(name, {})})
            return stated.waived() if name in before.asked else stated
        return stated

    def _placed(self, name: str, stated: Stated) -> set[int]:
        brief = replace(without_questions(self._brief), stated=stated.values)
        unread = {word.start for word in read(self._tools[name], brief).unread}
        return {word.start for word in brief.quantities} - unread

    def _hear(self, name: str, start: Stated, waiting: Waiting, elsewhere: set[int]) -> tuple[Stated, Reading]:
        """The files first, and the message's own words laid over them."""
        tool, brief = self._tools[name], self._brief
        heard, reading = start.hearing(tool, brief, elsewhere)
        if any(isinstance(value, list) and value != start.values.get(key) for key, value in heard.values.items()):
            waiting = Waiting()  # The person has written out what the file was to give.
        files = self._files[name] = read_files(tool, brief, heard.values, waiting)
        if files.questions:
            self.state.waiting[name] = files.waiting
        if not files.fields and not files.is_answer:
            return heard, reading
        adds = any(word.has("cue.add") for word in brief.words) and not brief.quantities
        fields = {
            key: [*start.values.get(key, ()), *value] if adds and isinstance(value, list) else value
            for key, value in files.fields.items()
        }
        start = start.model_copy(update={"values": start.values | fields})
        return start.hearing(tool, Brief("", brief.lang, ()) if files.is_answer else brief, elsewhere)

    def refusal_of(self, file_id: str) -> str | None:
        """Why no tool has taken a file of this message; None if one has."""
        readers = [self._files[name] for name, tool in self._tools.items() if tool.read_file]
        if not all(file_id in files.refused for files in readers):
            return None
        return readers[0].refused[file_id].message if readers else self._words("no_reader")

    def _restated(self, name: str, values: Mapping[str, Any] | None = None) -> Reading:
        stated = self.state.stated[name].values if values is None else values
        return read(self._tools[name], Brief("", self._brief.lang, (), stated))

    def ready(self) -> list[str]:
        """The tools that this message gives all that they need."""
        return [name for name in self.touched if not self.questions(name)]

    def given_files(self) -> list[str]:
        """The tools that have read a file of this message, or have asked about one."""
        return [name for name, files in self._files.items() if files.fields or name in self.state.waiting]

    def likeliest(self, names: Sequence[str]) -> str:
        """The tool that the person most plainly speaks to."""

        def rank(name: str) -> tuple[bool, bool, bool, int, int]:
            tool, values = self._tools[name], self.state.stated[name].values
            is_read = bool(values and tool.read_brief)
            lacks_file = bool(tool.read_file and not tool.read_brief and self._restated(name).questions)
            return name not in self.given_files(), not is_read, lacks_file, -len(values), not tool.read_brief

        return min(names, key=rank)

    def is_blocked(self, name: str) -> bool:
        return bool(self.state.stated[name].owed or self._files[name].questions)

    def questions(self, name: str) -> list[str]:
        """What stands between the brief and a result."""
        asked = self.state.stated[name].questions(Reading({}, questions=self._questions[name]), self._brief.lang)
        return [*self._files[name].questions] or asked

    def ask(self, name: str) -> str:
        """The questions as code puts them to the person, who may then waive what could not be placed."""
        questions = self.questions(name)
        if self.state.stated[name].owed and not self._files[name].questions and not self._restated(name).questions:
            self.state.asked.append(name)
            questions.append(self._words("or_waive"))
        return " ".join(questions)

    def lock(self, name: str, stated: Stated) -> None:
        """A call has accounted for the brief, so what is left of it is no longer owed to the other tools."""
        self.state.stated = {other: own.waived() for other, own in self.state.stated.items()} | {name: stated}
        self._questions[name] = ()

    def offer(self, envelope: Envelope) -> str:
        """Puts to the person a fix that would amend their brief. Their next message may accept it."""
        if envelope.tool not in self._tools or not envelope.result.get("fix_amends"):
            return ""
        return self._offer(envelope.tool, envelope.result["fix"])

    def offer_again(self) -> str:
        """After a message that neither accepts the last offer nor turns it down."""
        if any(word.has("answer.no") for word in self._brief.words[:1]):
            return ""
        return " ".join(self._offer(name, fix) for name, fix in self._last_offers.items() if name in self._tools)

    def _offer(self, name: str, fix: dict[str, Any]) -> str:
        self.state.offers[name] = fix
        if self._wordable(name, fix) != fix:
            return self._words("offer_as_told")
        return self._words("offer", values=self._restated(name, fix).understood.rstrip("."))

    def _wordable(self, name: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        """A tool with no words of its own would restate a file's rows as raw fields."""
        tool = self._tools[name]
        is_from_file = tool.read_file and any(brief.files for brief in (*self._brief.earlier, self._brief))
        if tool.read_brief or not is_from_file:
            return values
        return {key: value for key, value in values.items() if not isinstance(value, list)}

    def summary(self, name: str) -> str:
        stated = self.state.stated[name]
        values = self._restated(name, self._wordable(name, stated.values)).understood.rstrip(".")
        written = {self._brief.quote(word) for word in self._brief.words}
        unused = [
            mention
            for mention in stated.loose
            if not mention.is_owed and (mention.written in written or is_plain_yes(self._brief))
        ]
        sentences = [self._words("understood", values=values)] * bool(values) + self._files[name].told
        return " ".join(sentences + [self._words("unused", items=quotes(unused, self._brief.lang))] * bool(unused))
