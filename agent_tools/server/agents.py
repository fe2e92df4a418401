"""The agents' routes. A conversation belongs to the key that started it."""

import time
from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request, Response

from agent_tools.agent.profile import Profile
from agent_tools.agent.turn import Caller
from agent_tools.arguments import repaired, validated
from agent_tools.schemas import plain_schema
from agent_tools.server.desk import QUICK, Desk
from agent_tools.server.lanes import CONVERSATIONS
from agent_tools.server.routes import body_of, new_router
from agent_tools.server.wire import answer, desk_of, read_object
from specs.agent import AgentInfo, Agents, MessageRequest, Reply, Transcript
from specs.errors import AccessDenied
from specs.limits import MAX_TURN_S
from specs.wording import say

_MOST_TURNS = 1000
_TIME_TO_ANSWER_S = 5
"""A turn that is kept must be answered before the server gives up on it."""


def opened(desk: Desk, name: str) -> Profile:
    profile = desk.open_profile(name)
    if desk.key.tools is not None and not set(desk.key.tools) & set(profile.tool_names):
        raise AccessDenied(f"This key may use none of the tools of {name}.", text=say("access.profile"))
    return profile


def agents_for(desk: Desk) -> list[AgentInfo]:
    key = desk.key
    listing = [agent for agent in desk.office.fleet.listing() if key.profiles is None or agent.name in key.profiles]
    return [agent for agent in listing if key.tools is None or set(key.tools) & set(agent.tools)]


def turn_deadline() -> float:
    return time.monotonic() + MAX_TURN_S - _TIME_TO_ANSWER_S


def caller_for(desk: Desk, deadline: float) -> Caller:
    return Caller(desk.key.id, desk.key.tools, desk.bound_specs(), desk.grant, deadline)


def _send(desk: Desk, name: str, fields: Mapping[str, Any], deadline: float) -> Reply:
    profile, message = opened(desk, name), validated(MessageRequest, repaired(MessageRequest, fields))
    for file_id in message.files:
        desk.check("file", file_id)
    return desk.office.fleet.send(profile.name, message, caller_for(desk, deadline))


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
        return answer(await desk.office.lanes.run(CONVERSATIONS, _send, desk, profile, fields, turn_deadline()))

    @router.get("/v1/agents/{profile}/conversations/{conversation}")
    async def get_conversation(request: Request, profile: str, conversation: str) -> Transcript:
        """Its last 1,000 turns, the oldest first."""
        desk = desk_of(request)
        return await desk.office.lanes.run(QUICK, _transcript, desk, profile, conversation)

    return router
