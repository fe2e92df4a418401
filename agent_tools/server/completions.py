"""Each profile as a model of the OpenAI API."""

import json
import re
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from agent_tools import settings
from agent_tools.agent import histories
from agent_tools.arguments import repaired, validated
from agent_tools.previews import downloads, pictures
from agent_tools.schemas import plain_schema
from agent_tools.server.access import Access
from agent_tools.server.agents import agents_for, caller_for, opened
from agent_tools.server.links import Signer
from agent_tools.server.queues import CONVERSATIONS
from agent_tools.server.routes import body_of, new_router
from agent_tools.server.wire import access_of, read_object
from agent_tools.uploads import from_base64
from specs.agent import AgentInfo, MessageRequest, Reply
from specs.completions import ChatMessage, CompletionRequest, Part
from specs.envelope import ArtifactLink, content_id
from specs.errors import InvalidInput, NotFound, TooLarge
from specs.limits import MAX_ATTACHED_FILES, MAX_BODY_WITH_FILES_BYTES, MAX_MESSAGE_CHARS
from specs.wording import say

_HTML_OR_LINK = re.compile(r"[\\\[] | < (?= [\w/!?] )", re.VERBOSE)
_EMPHASIS = re.compile(r"[*`~] | \b _ | _ \b", re.VERBOSE)
_END_OF_LIST = re.compile(r"^ ( -[ ] .* ) \n (?! -[ ] | \n )", re.VERBOSE | re.MULTILINE)
_LINE_BREAK = re.compile(r"(?<! \n ) \n (?! -[ ] | \n )", re.VERBOSE)


def _model(agent: AgentInfo) -> dict[str, Any]:
    return {"id": agent.name, "object": "model", "created": 0, "owned_by": "calcgate", "description": agent.description}


def _uploaded(access: Access, part: Part) -> str:
    if part.file and part.file.file_id:
        access.check("file", part.file.file_id)
        access.service.store.file_name(part.file.file_id)
        return part.file.file_id
    if part.file and part.file.file_data:
        return access.keep_file(part.file.filename or "upload", from_base64(part.file.file_data, "messages"))
    if part.image_url and part.image_url.url.startswith("data:"):
        return access.keep_file("image", from_base64(part.image_url.url, "messages"))
    raise InvalidInput(
        'Attach a file as {"type": "file", "file": {"filename": …, "file_data": BASE64}}. No address is fetched.',
        "messages",
        text=say("chat.bad_part"),
    )


def _as_one(access: Access, chat: Sequence[ChatMessage], first: int) -> MessageRequest:
    """Messages that have no reply between them. A client keeps one that was refused, so that one is left out."""
    if len(chat) - first > 1 and sum(len(message.text) + 1 for message in chat[first:]) <= MAX_MESSAGE_CHARS:
        with suppress(InvalidInput, NotFound):
            return _joined(access, chat[first:])
    return _joined(access, chat[-1:])


def _joined(access: Access, messages: Sequence[ChatMessage]) -> MessageRequest:
    parts = [part for message in messages for part in message.attachments]
    if len(parts) > MAX_ATTACHED_FILES:
        raise TooLarge(say("chat.many_files", most=MAX_ATTACHED_FILES), "messages")
    text = "\n".join(dict.fromkeys(filter(None, (message.text.strip() for message in messages))))
    fields = {"text": text, "files": [_uploaded(access, part) for part in parts]}
    return validated(MessageRequest, repaired(MessageRequest, fields))


def _said(message: ChatMessage) -> histories.Said:
    files = tuple(content_id("p", part.model_dump()) for part in message.attachments)
    return histories.Said(message.role == "user", message.text, files)


def _reply(access: Access, request: CompletionRequest) -> Reply:
    """A client's system prompt and tools are ignored: the profile has its own."""
    profile = opened(access, request.model)
    spoken = [message for message in request.messages if message.role in ("user", "assistant")]
    chat = [next(same) for _, same in groupby(spoken, _said)]  # One that was sent again, unanswered, counts once.
    if not chat or chat[-1].role != "user":
        raise InvalidInput(say("chat.last_not_user"), "messages")
    seed = content_id("h", [access.key.id, request.user or request.safety_identifier])
    history, caller = histories.History(seed, [*map(_said, chat)]), caller_for(access)
    return histories.answer(access.service.registry, profile.name, history, partial(_as_one, access, chat), caller)


def as_markdown(text: str, *, keep_emphasis: bool = False) -> str:
    r"""So that a front end shows the lines, and the names from people's files, as they are.

    >>> as_markdown("Read:\n- <spare>, 4*95\nIs that right?\nSay so.")
    'Read:\n- \\<spare>, 4\\*95\n\nIs that right?  \nSay so.'
    """
    text = _HTML_OR_LINK.sub(r"\\\g<0>", text)
    if not keep_emphasis:
        text = _EMPHASIS.sub(r"\\\g<0>", text)
    return _LINE_BREAK.sub("  \n", _END_OF_LIST.sub(r"\1\n\n", text))


def _markdown(reply: Reply, base_url: str, key_id: str, signer: Signer | None) -> str:
    def linked(link: ArtifactLink) -> str:
        return f"[{link.name}]({base_url.rstrip('/')}{signer.signed(link.url, key_id) if signer else link.url})"

    shown = [f"!{linked(link)}" for link in pictures(reply.artifacts)]
    text = as_markdown(reply.full_text, keep_emphasis=reply.source == "model")
    return "\n\n".join(filter(None, [text, *shown, " · ".join(map(linked, downloads(reply.artifacts)))]))


def _completion(request: CompletionRequest, reply: Reply, content: str) -> Response:
    """A stream starts only when the reply has passed the guard, so a refusal still has its HTTP status."""
    head = {"id": f"chatcmpl-{secrets.token_hex(12)}", "created": int(time.time()), "model": request.model}
    said, tokens = {"role": "assistant", "content": content}, reply.tokens
    usage = {"prompt_tokens": tokens.input, "completion_tokens": tokens.output}
    usage["total_tokens"] = tokens.input + tokens.output
    own = {"calcgate": reply.model_dump(mode="json", include={"conversation", "source", "results", "model_failure"})}
    if not request.stream:
        choice = {"index": 0, "message": said, "finish_reason": "stop"}
        return JSONResponse(head | {"object": "chat.completion", "choices": [choice], "usage": usage} | own)
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": said, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]} | own,
    ]
    if request.stream_options and request.stream_options.include_usage:
        chunks.append({"choices": [], "usage": usage})
    events = [*(json.dumps(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks), "[DONE]"]
    return Response("".join(f"data: {event}\n\n" for event in events), media_type="text/event-stream")


def completion_routes(signer: Signer | None) -> APIRouter:
    router = new_router()

    @router.get("/v1/models")
    def list_models(request: Request) -> dict[str, Any]:
        """The profiles that this key may talk to, as OpenAI lists its models."""
        return {
            "object": "list",
            "data": [_model(agent) for agent in agents_for(access_of(request)) if not agent.error],
        }

    @router.get("/v1/models/{profile}")
    def get_model(request: Request, profile: str) -> dict[str, Any]:
        return _model(AgentInfo(name=profile, description=opened(access_of(request), profile).config.description))

    @router.post("/v1/chat/completions", openapi_extra=body_of(plain_schema(CompletionRequest)))
    async def complete_chat(request: Request) -> Response:
        """Answer the last message of a chat, as the profile that `model` names."""
        access = access_of(request)
        asked = validated(CompletionRequest, await read_object(request, MAX_BODY_WITH_FILES_BYTES))
        reply = await access.run(CONVERSATIONS, _reply, access, asked)
        base_url = settings.public_url() or str(request.base_url)
        return _completion(asked, reply, _markdown(reply, base_url, access.key.id, signer))

    return router
