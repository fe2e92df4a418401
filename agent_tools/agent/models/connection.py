"""Opens the model that some settings name. An SDK takes a second to import, so only the one in use is loaded."""

from functools import lru_cache

from agent_tools.agent.models.endpoint import Endpoint, ModelSettings, endpoint_of
from agent_tools.agent.models.retries import Retrying
from agent_tools.agent.ports import Model
from specs.errors import Unavailable
from specs.extras import needs_extra

_UNSET = ModelSettings()


def connect(settings: ModelSettings = _UNSET) -> Model | None:
    """None if no model is named. Equal settings share one client. Nothing is sent until the first completion."""
    endpoint = endpoint_of(settings)
    return _opened(endpoint) if endpoint else None


@lru_cache(maxsize=128)
def _opened(endpoint: Endpoint) -> Model:
    if endpoint.api == "openai":
        from agent_tools.agent.models.openai_api import OpenAiApi

        return Retrying(endpoint, OpenAiApi(endpoint))
    if endpoint.api == "openai-responses":
        from agent_tools.agent.models.responses_api import ResponsesApi

        return Retrying(endpoint, ResponsesApi(endpoint))
    try:
        from agent_tools.agent.models.anthropic_api import AnthropicApi
    except ModuleNotFoundError as error:
        if error.name != "anthropic":
            raise
        raise Unavailable(needs_extra("The Anthropic API", "anthropic")) from None
    return Retrying(endpoint, AnthropicApi(endpoint))
