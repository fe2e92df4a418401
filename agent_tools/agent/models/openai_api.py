"""Chat Completions, as OpenAI and every compatible server speak it."""

from collections.abc import Sequence
from urllib.parse import urlsplit

import httpx2
import openai

from agent_tools.agent.models import wire
from agent_tools.agent.models.endpoint import Endpoint
from agent_tools.agent.models.mending import completion_of, counted, objects
from agent_tools.agent.models.retries import Fault
from agent_tools.agent.ports import Completion, Message
from agent_tools.schemas import Schema
from specs.agent import Tokens


class OpenAiApi:
    def __init__(self, endpoint: Endpoint) -> None:
        http = wire.http_client({"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {})
        self._client = openai.OpenAI(api_key=wire.NO_KEY, base_url=endpoint.url, max_retries=0, http_client=http)
        # OpenAI's own reasoning models refuse the old name, and many other servers know no other.
        limit = "max_completion_tokens" if urlsplit(endpoint.url).hostname == "api.openai.com" else "max_tokens"
        options = {limit: endpoint.settings.max_tokens, "temperature": endpoint.settings.temperature}
        self._options = {"model": endpoint.name} | {key: value for key, value in options.items() if value is not None}

    def attempt(self, messages: Sequence[Message], tools: Sequence[Schema], timeout_s: float) -> Completion:
        request = self._options | {"messages": list(messages)} | ({"tools": list(tools)} if tools else {})
        try:
            # The raw answer, since the SDK's types assume a server that keeps to the format.
            response = self._client.post(
                "/chat/completions", cast_to=httpx2.Response, body=request, options={"timeout": timeout_s}
            )
        except openai.APIStatusError as error:
            raise wire.refusal(error.response) from None
        except (openai.OpenAIError, httpx2.HTTPError) as error:
            raise Fault(str(error)) from None
        body = wire.document(response)
        choice = next(iter(objects(body.get("choices"))), {})
        if not isinstance(choice.get("message"), dict) or choice.get("finish_reason") == "error":
            raise Fault("the body holds no message.")
        usage = body.get("usage")
        tokens = Tokens(input=counted(usage, "prompt_tokens"), output=counted(usage, "completion_tokens"))
        is_cut_off = choice.get("finish_reason") in ("length", "content_filter")
        return completion_of(choice["message"], messages, tokens, is_cut_off=is_cut_off)
