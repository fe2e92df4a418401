"""Which model a profile talks to, and with which key: its own settings, laid over the environment's."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from agent_tools import settings as environment
from agent_tools.agent.urls import WebUrl, is_web_url
from specs.contract import Contract
from specs.errors import InvalidInput, quoted

_PROVIDERS = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com/v1"}


class ModelSettings(Contract):
    """The `model:` section of a profile's config.yaml."""

    name: str | None = None
    url: WebUrl | None = None
    api: Literal["openai", "anthropic"] | None = None
    key_env: str | None = Field(
        default=None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", description="The environment variable that holds the key"
    )
    timeout_s: float = Field(default=60, gt=0, le=3600, description="For one attempt; all of them get twice as long")
    retries: int = Field(default=2, ge=0, le=10)
    max_tokens: int | None = Field(default=None, ge=1)
    temperature: float | None = Field(default=None, ge=0, le=2)


@dataclass(frozen=True)
class Endpoint:
    name: str
    url: str
    api: str
    key: str | None = field(repr=False)
    settings: ModelSettings


def endpoint_of(settings: ModelSettings) -> Endpoint | None:
    """None if no model is named. The shared key goes only to the address that it was set for."""
    shared_url, shared_api = environment.model_url(), environment.model_api() or "openai"
    url = settings.url or shared_url
    name = settings.name or environment.model_name() or ("default" if url else None)
    if name is None:
        return None
    if shared_api not in _PROVIDERS:
        raise InvalidInput(f"CALCGATE_MODEL_API is {quoted(shared_api)}. Set it to {' or '.join(_PROVIDERS)}.")
    api = settings.api or shared_api
    url = (url or _PROVIDERS[api]).rstrip("/")
    if not is_web_url(url):
        raise InvalidInput("CALCGATE_MODEL_URL must be an http(s) address, like http://localhost:8080/v1.")
    if settings.key_env:
        if (key := environment.model_key(settings.key_env)) is None:
            # The name is not quoted: it may be the key itself, pasted into the wrong field.
            raise InvalidInput("The environment variable that `key_env` names is not set.", "key_env")
    else:
        is_shared = url.removesuffix("/v1") == (shared_url or _PROVIDERS[shared_api]).rstrip("/").removesuffix("/v1")
        key = environment.model_key() if is_shared else None
    if key and not (key.isascii() and key.isprintable()):
        raise InvalidInput("The model's key has characters that no HTTP header can carry. Copy it again.")
    return Endpoint(name, url, api, key, settings)
