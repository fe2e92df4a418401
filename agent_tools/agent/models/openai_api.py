"""Chat Completions, as OpenAI and every compatible server speak it."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from agent_tools.agent.models import wire
from agent_tools.agent.models.endpoint import Endpoint
from agent_tools.agent.models.repair import completion_of, counted, objects, stopped, text_of
from agent_tools.agent.models.retries import Fault
from agent_tools.agent.ports import AS_RECEIVED, Completion, Message
from agent_tools.schemas import Schema
from specs.agent import Tokens

_OPENAI_HOSTS = (
    ".api.openai.com",
    ".openai.azure.com",
    ".openai.azure.us",
    ".openai.azure.cn",
    ".cognitiveservices.azure.com",
    ".api.cognitive.microsoft.com",
    ".services.ai.azure.com",
)
_REASONING = "reasoning_content"
_OF_OTHER_APIS = (AS_RECEIVED, "thinking_blocks")


def limit_field(url: str) -> str:
    """OpenAI's own reasoning models refuse the old name, and many other servers know no other.

    >>> limit_field("https://eu.api.openai.com/v1"), limit_field("https://myapi.openai.com.example/v1")
    ('max_completion_tokens', 'max_tokens')
    """
    return "max_completion_tokens" if f".{urlsplit(url).hostname}".endswith(_OPENAI_HOSTS) else "max_tokens"


class OpenAiClient:
    def __init__(self, endpoint: Endpoint) -> None:
        http = wire.http_client({"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {})
        self._client = openai.OpenAI(api_key=wire.NO_KEY, base_url=endpoint.url, max_retries=0, http_client=http)

    def post(self, path: str, request: dict[str, Any], timeout_s: float) -> dict[str, Any]:
        """The raw answer, since the SDK's types assume a server that keeps to the format."""
        try:
            response = self._client.post(path, cast_to=httpx2.Response, body=request, options={"timeout": timeout_s})
        except openai.APIStatusError as error:
            raise wire.refusal(error.response) from None
        except (openai.OpenAIError, httpx2.HTTPError) as error:
            raise Fault(str(error)) from None
        return wire.document(response)


class OpenAiApi:
    """A server that gives `reasoning_content`, or asks for it, gets it on every assistant message. Others refuse it."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._client, self._fields = OpenAiClient(endpoint), endpoint.request_fields(limit_field(endpoint.url))
        self._wants_reasoning = "deepseek" in f"{endpoint.url} {endpoint.name}".lower()

    def attempt(self, messages: Sequence[Message], tools: Sequence[Schema], timeout_s: float) -> Completion:
        with_reasoning = self._wants_reasoning or any(message.get(_REASONING) for message in messages)
        request = self._fields | {"messages": [_sent(message, with_reasoning) for message in messages]}
        try:
            body = self._client.post("/chat/completions", request | ({"tools": [*tools]} if tools else {}), timeout_s)
        except Fault as fault:
            if with_reasoning or fault.may_pass or _REASONING not in str(fault):
                raise
            self._wants_reasoning = True
            return self.attempt(messages, tools, timeout_s)
        choice = next(iter(objects(body.get("choices"))), {})
        message, ending = choice.get("message"), choice.get("finish_reason")
        if not isinstance(message, dict) or ending == "error":
            raise Fault("the body holds no message.")
        usage = body.get("usage")
        tokens = Tokens(input=counted(usage, "prompt_tokens"), output=counted(usage, "completion_tokens"))
        if message.get("refusal") or ending == "content_filter":
            return stopped("refused", tokens, text_of(message.get("refusal")) or "content_filter")
        return stopped("cut_off", tokens) if ending == "length" else completion_of(message, messages, tokens)


def _sent(message: Message, with_reasoning: bool) -> Message:
    """Code's own replies have no reasoning, and get a blank one."""
    sent = {key: value for key, value in message.items() if key not in _OF_OTHER_APIS}
    if with_reasoning and message["role"] == "assistant":
        sent[_REASONING] = message.get(_REASONING) or " "
    return sent
