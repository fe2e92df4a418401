"""One turn of a conversation: hear the message, run the loop, and let only checked words out."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from agent_tools.agent.bench import MOST_RESULTS, Bench
from agent_tools.agent.loop import Loop, Turn, bounded, repeats_thrice
from agent_tools.agent.memory import Conversation, StoredTurn
from agent_tools.agent.plain_answer import answer_plainly
from agent_tools.agent.ports import Message, Model
from agent_tools.agent.profile import Profile
from agent_tools.agent.prompt import system_prompt
from agent_tools.agent.shelf import Shelf
from agent_tools.agent.understanding import State, Understanding
from agent_tools.json_input import parse_object
from specs.agent import Exchange, MessageRequest, Reply
from specs.brief import Attachment, Brief
from specs.checks import Status
from specs.contract import LANGS, Lang
from specs.envelope import Envelope, content_id
from specs.errors import InvalidInput
from specs.guard import Kind
from specs.limits import MAX_CITED_RESULTS, MAX_REPLY_CHARS
from specs.units import unit_in_name
from specs.vocabulary import Words
from validators.anchor import brief_of
from validators.anchor.stated import read
from validators.gate import find_object

_MOST_VIOLATIONS = 6
_LONGEST_NOTE = 1500


@dataclass(frozen=True)
class Rights:
    """What the caller may do. `tools` is None for all of the profile's; `specs` are the host's, and stand firm."""

    owner: str
    tools: Sequence[str] | None = None
    specs: Sequence[str] = ()


@dataclass(frozen=True)
class Errand:
    """What a flow adds to a message. `notes` are not the person's words, and `results` count as this turn's."""

    notes: Sequence[str] = ()
    results: Sequence[str] = ()
    wants_json: bool = False


class Answering:
    def __init__(
        self, profile: Profile, conversation: Conversation, message: MessageRequest, rights: Rights, errand: Errand
    ) -> None:
        if not message.text.strip() and not message.files and not errand.notes:
            raise InvalidInput("The message is empty. Write something, or attach a file.", "text")
        self._profile, self._toolbox, self._conversation, self._message = (
            profile,
            profile.toolbox,
            conversation,
            message,
        )
        shelf = profile.shelf
        if rights.tools is not None:
            shelf = Shelf(
                [tool for name, tool in shelf.tools.items() if name in rights.tools], profile.config.limits.schema_bytes
            )
        self._tools = list(shelf.tools.values())
        before = State.model_validate_json(conversation.state)
        self._brief = self._heard(next((lang for lang in LANGS if lang == before.lang), profile.config.lang))
        bound = {spec.tool: spec.values for spec in map(self._toolbox.spec, rights.specs)}
        self._understanding = Understanding(self._tools, self._brief, before, bound)
        self._stated_before = before.stated
        turn_id = f"{conversation.id}:{conversation.length}"
        self._bench = Bench(self._toolbox, shelf, self._brief, self._understanding, bound, turn_id)
        self._errand = errand
        for record in map(self._toolbox.store.record, errand.results):
            self._toolbox.store.add_record(record)
            self._bench.results.append(record.envelope)

    def _heard(self, usual: Lang) -> Brief:
        earlier = [
            replace(
                brief_of(turn.exchange.text, usual),
                files=self._attachments(turn.exchange.files),
                results=[self._toolbox.store.record(each).envelope for each in turn.exchange.reply.results],
            )
            for turn in self._conversation.recent
        ]
        brief = brief_of(self._message.text, self._message.lang or usual)
        return replace(
            brief, lang=self._message.lang or brief.lang, files=self._attachments(self._message.files), earlier=earlier
        )

    def _attachments(self, ids: Sequence[str]) -> list[Attachment]:
        store = self._toolbox.store
        return [
            Attachment(each, store.file_name(each), partial(lambda own: store.file(own).content, each))
            for each in dict.fromkeys(ids)
        ]

    def answer(self, model: Model | None) -> Reply:
        opening, limits = self._opening(), self._profile.config.limits
        turn = Turn()
        if model:
            turn = Loop(
                model=model,
                tools=self._bench,
                prompt=partial(system_prompt, self._profile.soul),
                is_looping=repeats_thrice,
                should_stop=bounded(limits.steps, limits.turn_s),
                objection=self._objection,
            ).run([*self._conversation.context(limits.context_chars), opening])
        reply = self._reply(turn)
        exchange = Exchange(
            at=datetime.now(UTC).isoformat(timespec="seconds"),
            text=self._message.text,
            files=self._message.files,
            reply=reply,
        )
        # A refused draft is not kept, so that later turns cannot build on it.
        work = [message for message in turn.messages if message["role"] == "tool" or message.get("tool_calls")]
        stored = StoredTurn(exchange, [opening, *work, {"role": "assistant", "content": reply.text}])
        state = self._understanding.state
        state.stated = self._stated_before | state.stated  # Another key may have had more tools.
        self._profile.memory.add(self._conversation, stored, state.model_dump_json())
        return reply

    def _opening(self) -> Message:
        notes = [
            f"Attached: {json.dumps(file.name, ensure_ascii=False)}, file id {file.id}" for file in self._brief.files
        ]
        for name in self._understanding.touched:
            if values := self._understanding.state.stated[name].values:
                shown = json.dumps(values, ensure_ascii=False)
                shown = shown if len(shown) <= _LONGEST_NOTE else ", ".join(values)
                notes.append(f"Locked for {name}, and filled in if you leave it out: {shown}")
        return {
            "role": "user",
            "content": "\n[code] ".join([self._message.text, *notes, *filter(None, self._errand.notes)]),
        }

    def _objection(self, text: str) -> str | None:
        if not text.strip() or len(text) > MAX_REPLY_CHARS:
            return "[code] Your reply was empty or too long. Write a short answer."
        if self._errand.wants_json:
            with suppress(InvalidInput):  # The flow's gate says what is wrong with its form.
                found = find_object(text)
                text = re.sub(r"```\w*", "", text).replace(found, f"\n{_as_prose(parse_object(found))}\n")
        if tool := self._unconsulted(text):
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

    def _unconsulted(self, text: str) -> str | None:
        """The tool that the reply speaks for without a result of it."""
        used = {envelope.tool for envelope in self._bench.results}
        if not used and (ready := self._understanding.ready()):
            return ready[0]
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

    def _reply(self, turn: Turn) -> Reply:
        bench, understanding, stated = self._bench, self._understanding, self._understanding.state.stated
        is_unanswered = turn.output is None and not bench.results
        remark = answer_plainly(self._tools, bench, understanding) if is_unanswered else ""
        latest = {envelope.tool: envelope for envelope in bench.results}
        touched = [understanding.likeliest(understanding.touched)] if understanding.touched else []
        names = [name for name in latest or dict.fromkeys(bench.tried or touched) if name in stated]
        if not is_unanswered:
            blocked = [name for name in dict.fromkeys(bench.tried) if name in stated and understanding.is_blocked(name)]
            remark = " ".join(map(understanding.ask, blocked))
        understood = " ".join(map(understanding.summary, names)).strip()
        body = [turn.output] if turn.output is not None else [understood, *self._own_texts()]
        parts = [*body, *self._files_not_taken(), remark, *map(understanding.offer, latest.values())]
        return Reply(
            conversation=self._conversation.id,
            text="\n\n".join(dict.fromkeys(filter(None, parts))),
            source="code" if turn.output is None else "model",
            results=tuple(envelope.id for envelope in bench.results),
            understood=understood,
            tokens=turn.tokens,
        )

    def _own_texts(self) -> list[str]:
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

    def _files_not_taken(self) -> list[str]:
        if any(tool.read_file and not tool.engineering for tool in self._tools):
            return []
        words = Words("agent", self._brief.lang)
        reasons = [(file, self._understanding.refusal_of(file.id)) for file in self._brief.files]
        return [words("file", name=file.name, reason=reason) for file, reason in reasons if reason]


def _as_prose(value: object, name: str = "") -> str:
    """So that the guard can read the claims in a JSON answer."""
    if isinstance(value, dict):
        return "\n".join(_as_prose(part, key) for key, part in value.items())
    if isinstance(value, list):
        return "\n".join(_as_prose(part, name) for part in value)
    unit = unit_in_name(name)
    label = (name.rpartition("_")[0] if unit else name).replace("_", " ")
    return f"{'not ' * (not value)}{label}" if isinstance(value, bool) else f"{label}: {value} {unit or ''}"
