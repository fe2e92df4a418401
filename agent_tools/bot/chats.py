"""Each chat of a messenger as a conversation with a journal of its own. Nothing here knows Telegram's API."""

from collections.abc import Sequence
from dataclasses import dataclass

from agent_tools.agent.memory import StoredTurn
from agent_tools.agent.registry import ProfileRegistry
from agent_tools.agent.turn import Caller
from agent_tools.agent.turn.state import State, state_of
from agent_tools.arguments import repaired, validated
from specs.agent import MessageRequest, Reply
from specs.contract import LANGS, Lang
from specs.envelope import ArtifactLink
from specs.tool import Upload
from specs.vocabulary import Words


@dataclass(frozen=True)
class Chat:
    """`owner` names the chat's conversations and its journal. A message's id holds across all its conversations."""

    registry: ProfileRegistry
    profile: str
    owner: str

    def reply_to(self, message_id: str) -> Reply | None:
        return self.registry.get(self.profile).memory.reply_to(self.owner, message_id)

    def is_latest(self, message_id: str) -> bool:
        latest = self.registry.get(self.profile).memory.latest(self.owner)
        return bool(latest and latest.message_id == message_id)

    def lang(self, preferred: str | None) -> Lang:
        """That of the conversation; before there is one, the person's own if we have it."""
        profile = self.registry.get(self.profile)
        latest = profile.memory.latest(self.owner)
        spoken = state_of(profile.memory.open(latest.conversation, self.owner, 1).state).lang if latest else None
        return spoken or next((lang for lang in LANGS if lang == (preferred or "")[:2]), profile.config.lang)

    def send(self, message_id: str, text: str, uploads: Sequence[Upload] = ()) -> Reply:
        profile = self.registry.get(self.profile)
        latest = profile.memory.latest(self.owner)
        fields = {
            "text": text,
            "conversation": latest.conversation if latest else None,
            "files": [profile.toolbox.add_file(upload.name, upload.content) for upload in uploads],
            "message_id": message_id,
        }
        message = validated(MessageRequest, repaired(MessageRequest, fields))
        return self.registry.send(self.profile, message, Caller(self.owner, journal=self.owner))

    def greeting(self, lang: Lang) -> str:
        description = self.registry.get(self.profile).config.description
        return "\n\n".join(filter(None, [description, Words("agent", lang)("bot.hello")]))

    def start_afresh(self, message_id: str, lang: Lang) -> Reply:
        """The journal stays."""
        memory = self.registry.get(self.profile).memory
        conversation = memory.open(None, self.owner)
        reply = Reply(conversation=conversation.id, text=self.greeting(lang), source="code", results=())
        turn, state = StoredTurn.by_code("/new", reply), State(lang=lang)
        memory.add(conversation, turn, state.model_dump_json(), self.owner, message_id)
        return reply

    def artifact(self, link: ArtifactLink) -> bytes:
        return self.registry.get(self.profile).toolbox.artifact(link.result_id, link.name)
