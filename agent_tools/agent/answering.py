"""One turn of a conversation: hear the message, run the loop, and let only checked words out."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from agent_tools.agent.bench import Bench
from agent_tools.agent.checking import Checking
from agent_tools.agent.loop import Loop, Turn, bounded, repeats_thrice
from agent_tools.agent.memory import Conversation, StoredTurn
from agent_tools.agent.plain_answer import answer_plainly
from agent_tools.agent.ports import Message, Model
from agent_tools.agent.profile import Profile
from agent_tools.agent.prompt import system_prompt
from agent_tools.agent.shelf import Shelf
from agent_tools.agent.understanding import State, Understanding
from specs.agent import Exchange, MessageRequest, Reply
from specs.brief import Attachment, Brief
from specs.contract import LANGS, Lang
from specs.errors import InvalidInput
from specs.vocabulary import Words
from validators.anchor import brief_of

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
        self._checking = Checking(
            self._toolbox, self._tools, self._bench, self._understanding, wants_json=errand.wants_json
        )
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
                objection=self._checking.objection,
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

    def _reply(self, turn: Turn) -> Reply:
        bench, understanding, stated = self._bench, self._understanding, self._understanding.state.stated
        # The guard cannot tell "Done!" from an honest account of a refusal.
        if bench.declined or (bench.is_unrecorded and self._recorded()):
            turn = replace(turn, output=None)
        has_outcome = bench.declined or (bench.results and not self._checking.unconsulted())
        is_unanswered = turn.output is None and not has_outcome
        remark = answer_plainly(self._tools, bench, understanding) if is_unanswered else ""
        latest = {envelope.tool: envelope for envelope in bench.results}
        touched = [understanding.likeliest(understanding.touched)] if understanding.touched else []
        names = [name for name in latest or dict.fromkeys(bench.tried or touched) if name in stated]
        if not is_unanswered:
            blocked = [name for name in dict.fromkeys(bench.tried) if name in stated and understanding.is_blocked(name)]
            remark = " ".join([*map(understanding.ask, blocked), *self._not_recorded()])
        understood = " ".join(map(understanding.summary, names)).strip()
        body = [turn.output] if turn.output is not None else [understood, *self._checking.own_texts()]
        parts = [*body, *self._files_not_taken(), remark, *map(understanding.offer, latest.values())]
        return Reply(
            conversation=self._conversation.id,
            text="\n\n".join(dict.fromkeys(filter(None, parts))),
            source="code" if turn.output is None else "model",
            results=tuple(envelope.id for envelope in bench.results),
            understood=understood,
            tokens=turn.tokens,
        )

    def _not_recorded(self) -> list[str]:
        bench, words = self._bench, Words("agent", self._brief.lang)
        if bench.declined or not bench.is_unrecorded:
            return [*bench.declined.values()]
        return [words("rest_not_recorded" if self._recorded() else "not_recorded")]

    def _recorded(self) -> bool:
        writing = {tool.name for tool in self._tools if tool.transact and tool.trace}
        return any(envelope.tool in writing for envelope in self._bench.results)

    def _files_not_taken(self) -> list[str]:
        if any(tool.read_file and not tool.engineering for tool in self._tools):
            return []
        words = Words("agent", self._brief.lang)
        reasons = [(file, self._understanding.refusal_of(file.id)) for file in self._brief.files]
        return [words("file", name=file.name, reason=reason) for file, reason in reasons if reason]
