"""The agents' routes. A conversation belongs to the key that started it."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request, Response

from agent_tools.agent.profile import Profile
from agent_tools.agent.turn import Caller
from agent_tools.arguments import repaired, validated
from agent_tools.schemas import plain_schema
from agent_tools.server.desk import QUICK, Desk
from agent_tools.server.lanes import CONVERSATIONS
from agent_tools.server.quotas import check_room
from agent_tools.server.routes import body_of, new_router
from agent_tools.server.wire import answer, desk_of, read_object
from specs.agent import AgentInfo, Agents, MessageRequest, Reply, Transcript
from specs.errors import AccessDenied
from specs.wording import say

_MOST_TURNS = 1000


def opened(desk: Desk, name: str) -> Profile:
    profile = desk.open_profile(name)
    if desk.key.tools is not None and not set(desk.key.tools) & set(profile.tool_names):
        raise AccessDenied(f"This key may use none of the tools of {name}.", text=say("access.profile"))
    return profile


def agents_for(desk: Desk) -> list[AgentInfo]:
    key = desk.key
    listing = [agent for agent in desk.office.fleet.listing() if key.profiles is None or agent.name in key.profiles]
    return [agent for agent in listing if key.tools is None or set(key.tools) & set(agent.tools)]


def caller_for(desk: Desk) -> Caller:
    check_room(desk.key)
    return Caller(desk.key.id, desk.key.tools, desk.bound_specs(), desk.grant)


def _send(desk: Desk, name: str, fields: Mapping[str, Any]) -> Reply:
    profile, message = opened(desk, name), validated(MessageRequest, repaired(MessageRequest, fields))
    for file_id in message.files:
        desk.check("file", file_id)
    return desk.office.fleet.send(profile.name, message, caller_for(desk))


def _transcript(desk: Desk, name: str, conversation_id: str) -> Transcript:
    conversation = opened(desk, name).memory.open(conversation_id, desk.key.id, _MOST_TURNS)
    return Transcript(conversation=conversation.id, turns=tuple(turn.exchange for turn in conversation.recent))


def agent_routes() -> APIRouter:
    router = new_router()

    @router.get("/v1/agents")
    def list_agents(request: Request) -> Agents:
        """The profiles that this key may talk to."""
        return Agents(agents=tuple(agents_for(desk_of(request))))

    @router.post(
        "/v1/agents/{profile}/messages", response_model=Reply, openapi_extra=body_of(plain_schema(MessageRequest))
    )
    async def send_message(request: Request, profile: str) -> Response:
        """Send a person's message, and get a reply that the guard has passed or code has written."""
        desk, fields = desk_of(request), await read_object(request)
        after = (desk.key.id, profile, str(fields["conversation"])) if fields.get("conversation") else None
        return answer(await desk.run(CONVERSATIONS, _send, desk, profile, fields, after=after))

    @router.get("/v1/agents/{profile}/conversations/{conversation}")
    async def get_conversation(request: Request, profile: str, conversation: str) -> Transcript:
        """Its last 1,000 turns, the oldest first."""
        desk = desk_of(request)
        return await desk.run(QUICK, _transcript, desk, profile, conversation)

    return router
