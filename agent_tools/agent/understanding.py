"""The person's words as the spec of a conversation: what is locked for each engineering tool, and what is open."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from agent_tools.arguments import repaired
from specs.brief import Attachment, Brief, Reading
from specs.envelope import Envelope
from specs.errors import InvalidInput, NeedsInput
from specs.tool import AnyTool, Upload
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
    waiting: dict[str, list[str]] = {}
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
        self._file_questions: dict[str, list[str]] = {name: [] for name in self._tools}
        self.unreadable: dict[str, list[InvalidInput]] = {file.id: [] for file in brief.files}
        """For each file that no tool has taken, why not."""

        starts = {name: self._start(name, before, bound.get(name, {})) for name in self._tools}
        placed = {name: self._placed(name, start) for name, start in starts.items()}
        for name, start in starts.items():
            elsewhere = {start for other, own in placed.items() if other != name for start in own}
            heard, _ = start.hearing(self._tools[name], brief, elsewhere)
            stated, reading = self._with_files(name, start, heard, before.waiting.get(name, [])).hearing(
                self._tools[name], brief, elsewhere
            )
            self.state.stated[name], self._questions[name] = stated, reading.questions
            old = before.stated.get(name, Stated(values=dict(bound.get(name, {}))))
            if (stated.values, stated.owed) != (old.values, old.owed) or placed[name] or self._file_questions[name]:
                self.touched.append(name)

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

    def _with_files(self, name: str, start: Stated, heard: Stated, waiting: Sequence[str]) -> Stated:
        """`start` with what the files state. A file is read in the light of the words `heard` with it."""
        tool, found = self._tools[name], dict[str, Any]()
        earlier = [file for brief in self._brief.earlier for file in brief.files if file.id in waiting]
        is_restated = bool(self._brief.files) or any(
            isinstance(value, list) and value != start.values.get(key) for key, value in heard.values.items()
        )
        for file in self._brief.files if is_restated else earlier:
            fields = self._read_file(tool, file, heard.values)
            if any(key in found for key in fields):
                self._ask_about(name, file, self._words("two_files"))
            found |= fields
        if any(word.has("cue.add") for word in self._brief.words) and not self._brief.quantities:
            found = {
                key: [*start.values.get(key, ()), *value] if isinstance(value, list) else value
                for key, value in found.items()
            }
        return start.model_copy(update={"values": start.values | found})

    def _read_file(self, tool: AnyTool, file: Attachment, values: Mapping[str, Any]) -> dict[str, Any]:
        if not tool.read_file:
            return {}
        try:
            fields = repaired(tool.request, tool.read_file(Upload(file.name, file.read()), values))
        except NeedsInput as error:
            self._ask_about(tool.name, file, error.message)
            fields = {}
        except InvalidInput as error:
            self.unreadable.get(file.id, []).append(error)
            return {}
        self.unreadable.pop(file.id, None)
        return fields

    def _ask_about(self, name: str, file: Attachment, reason: str) -> None:
        self.state.waiting.setdefault(name, []).append(file.id)
        self._file_questions[name].append(self._words("file", name=file.name, reason=reason))

    def _restated(self, name: str, values: Mapping[str, Any] | None = None) -> Reading:
        stated = self.state.stated[name].values if values is None else values
        return read(self._tools[name], Brief("", self._brief.lang, (), stated))

    def ready(self) -> list[str]:
        """The tools that this message gives all that they need."""
        return [name for name in self.touched if not self.questions(name)]

    def likeliest(self, names: Sequence[str]) -> str:
        """The tool that the person most plainly speaks to."""

        def rank(name: str) -> tuple[bool, bool, int, int]:
            stated = self.state.stated[name]
            is_read = bool(stated.values and self._tools[name].read_brief)
            return name not in self.state.waiting, not is_read, -len(stated.values), not self._tools[name].read_brief

        return min(names, key=rank)

    def is_blocked(self, name: str) -> bool:
        return bool(self.state.stated[name].owed or self._file_questions[name])

    def questions(self, name: str) -> list[str]:
        """What stands between the brief and a result."""
        asked = self.state.stated[name].questions(Reading({}, questions=self._questions[name]), self._brief.lang)
        return self._file_questions[name] or asked

    def ask(self, name: str) -> str:
        """The questions as code puts them to the person, who may then waive what could not be placed."""
        questions = self.questions(name)
        if self.state.stated[name].owed and not self._file_questions[name] and not self._restated(name).questions:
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
        return self._words("offer", values=self._restated(name, fix).understood.rstrip("."))

    def summary(self, name: str) -> str:
        stated, values = self.state.stated[name], self._restated(name).understood.rstrip(".")
        written = {self._brief.quote(word) for word in self._brief.words}
        unused = [
            mention
            for mention in stated.loose
            if not mention.is_owed and (mention.written in written or is_plain_yes(self._brief))
        ]
        sentences = [self._words("understood", values=values)] * bool(values)
        return " ".join(sentences + [self._words("unused", items=quotes(unused, self._brief.lang))] * bool(unused))
