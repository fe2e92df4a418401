"""The agents' routes. A conversation belongs to the key that started it."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request, Response

from agent_tools.agent.profile import Profile
from agent_tools.agent.turn import Caller
from agent_tools.arguments import repaired, validated
from agent_tools.schemas import plain_schema
from agent_tools.server.access import QUICK, Access
from agent_tools.server.queues import CONVERSATIONS
from agent_tools.server.quotas import check_room
from agent_tools.server.routes import body_of, new_router
from agent_tools.server.wire import access_of, answer, read_object
from specs.agent import AgentInfo, Agents, MessageRequest, Reply, Transcript
from specs.errors import AccessDenied
from specs.wording import say

_MOST_TURNS = 1000


def opened(access: Access, name: str) -> Profile:
    profile = access.open_profile(name)
    if access.key.tools is not None and not set(access.key.tools) & set(profile.tool_names):
        raise AccessDenied(f"This key may use none of the tools of {name}.", text=say("access.profile"))
    return profile


def agents_for(access: Access) -> list[AgentInfo]:
    key = access.key
    listing = [
        agent for agent in access.service.registry.listing() if key.profiles is None or agent.name in key.profiles
    ]
    return [agent for agent in listing if key.tools is None or set(key.tools) & set(agent.tools)]


def caller_for(access: Access) -> Caller:
    check_room(access.key)
    return Caller(access.key.id, access.key.tools, access.bound_specs(), access.grant)


def _send(access: Access, name: str, fields: Mapping[str, Any]) -> Reply:
    profile, message = opened(access, name), validated(MessageRequest, repaired(MessageRequest, fields))
    for file_id in message.files:
        access.check("file", file_id)
    return access.service.registry.send(profile.name, message, caller_for(access))


def _transcript(access: Access, name: str, conversation_id: str) -> Transcript:
    conversation = opened(access, name).memory.open(conversation_id, access.key.id, _MOST_TURNS)
    return Transcript(conversation=conversation.id, turns=tuple(turn.exchange for turn in conversation.recent))


def agent_routes() -> APIRouter:
    router = new_router()

    @router.get("/v1/agents")
    def list_agents(request: Request) -> Agents:
        """The profiles that this key may talk to."""
        return Agents(agents=tuple(agents_for(access_of(request))))

    @router.post(
        "/v1/agents/{profile}/messages", response_model=Reply, openapi_extra=body_of(plain_schema(MessageRequest))
    )
    async def send_message(request: Request, profile: str) -> Response:
        """Send a person's message, and get a reply that the guard has passed or code has written."""
        access, fields = access_of(request), await read_object(request)
        after = (access.key.id, profile, str(fields["conversation"])) if fields.get("conversation") else None
        return answer(await access.run(CONVERSATIONS, _send, access, profile, fields, after=after))

    @router.get("/v1/agents/{profile}/conversations/{conversation}")
    async def get_conversation(request: Request, profile: str, conversation: str) -> Transcript:
        """Its last 1,000 turns, the oldest first."""
        access = access_of(request)
        return await access.run(QUICK, _transcript, access, profile, conversation)

    return router
