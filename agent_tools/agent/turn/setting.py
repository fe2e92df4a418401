"""What a turn is given: who asks, with which tools, and what was said before."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from agent_tools.agent.memory import Conversation
from agent_tools.agent.profile import Profile, ProfileToolbox
from agent_tools.agent.tool_index import ToolIndex
from agent_tools.agent.turn.state import State, state_of
from agent_tools.store import Store
from specs.agent import MessageRequest, Reply
from specs.brief import Attachment, Brief
from specs.errors import InvalidInput
from specs.tool import AnyTool
from specs.vocabulary import Words
from specs.wording import say
from validators.anchor import brief_of
from validators.anchor.reading import in_best_language


@dataclass(frozen=True)
class Caller:
    """
    Attributes:
        tools: Those that it may use; None for all of the profile's.
        specs: The host's, which stand firm.
        grant: Lets it read a result. This comes before the turn is kept, so that a failure here undoes the turn.
        journal: In place of the one that the profile gives the owner.
        keep: Stores what an interface has to add, inside the turn's transaction.
    """

    owner: str
    tools: Sequence[str] | None = None
    specs: Sequence[str] = ()
    grant: Callable[[str], None] = lambda result_id: None
    journal: str | None = None
    keep: Callable[[Reply, State], None] = lambda reply, state: None


@dataclass(frozen=True)
class FlowInput:
    """What a flow adds to a message. `notes` are not the person's words, and `results` count as this turn's."""

    notes: Sequence[str] = ()
    results: Sequence[str] = ()
    wants_json: bool = False


@dataclass(frozen=True)
class Setting:
    """`bound` are the values of the host's specs, by tool. With a `flow_input`, no person is there to say "yes"."""

    profile: Profile
    conversation: Conversation
    index: ToolIndex
    brief: Brief
    before: State
    bound: Mapping[str, Mapping[str, Any]]
    flow_input: FlowInput | None
    journal: str

    @property
    def toolbox(self) -> ProfileToolbox:
        return self.profile.toolbox

    @property
    def tools(self) -> Mapping[str, AnyTool]:
        return self.index.tools

    @property
    def wants_json(self) -> bool:
        return bool(self.flow_input and self.flow_input.wants_json)

    @property
    def words(self) -> Words:
        return Words("agent", self.brief.lang)


def setting_of(
    profile: Profile, conversation: Conversation, message: MessageRequest, caller: Caller, flow_input: FlowInput | None
) -> Setting:
    if not message.text.strip() and not message.files and not (flow_input and flow_input.notes):
        raise InvalidInput(say("chat.empty"), "text")
    index, store, before = profile.tool_index, profile.toolbox.store, state_of(conversation.state)
    if caller.tools is not None:
        allowed = [tool for name, tool in index.tools.items() if name in caller.tools]
        index = ToolIndex(allowed, profile.config.limits.schema_bytes)
    usual = before.lang or profile.config.lang
    earlier = [
        replace(
            brief_of(turn.exchange.text, usual),
            files=_attachments(store, turn.exchange.files),
            results=[store.record(each).envelope for each in turn.exchange.reply.results],
            conversation=conversation.id,
            tools=list(index.tools),
        )
        for turn in conversation.recent
    ]
    brief = brief_of(message.text, message.lang or usual)
    if not (message.lang or before.lang):
        brief = in_best_language(brief, list(index.tools.values()))
    brief = replace(
        brief,
        lang=message.lang or brief.lang,
        files=_attachments(store, message.files),
        earlier=earlier,
        pending=[entry.arguments for entry in before.pending],
        conversation=conversation.id,
        tools=list(index.tools),
    )
    bound = {spec.tool: spec.values for spec in map(profile.toolbox.spec, caller.specs)}
    journal = caller.journal or profile.toolbox.journal_of(caller.owner)
    return Setting(profile, conversation, index, brief, before, bound, flow_input, journal)


def _attachments(store: Store, ids: Sequence[str]) -> list[Attachment]:
    def content(file_id: str) -> bytes:
        return store.file(file_id).content

    return [Attachment(each, store.file_name(each), partial(content, each)) for each in dict.fromkeys(ids)]
