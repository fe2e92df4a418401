"""Which model a profile talks to, and with which key: its own settings, laid over the environment's."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field, JsonValue, field_validator

from agent_tools import settings as environment
from agent_tools.agent.urls import WebUrl, is_web_url
from agent_tools.arguments import validated
from agent_tools.json_input import parse_object
from specs.contract import Contract
from specs.errors import InvalidInput, quoted

_OPENAI = "https://api.openai.com/v1"
_PROVIDERS = {"openai": _OPENAI, "openai-responses": _OPENAI, "anthropic": "https://api.anthropic.com/v1"}
_SET_BY_THE_RUNTIME = ("model", "messages", "input", "system", "instructions", "tools", "stream", "background")


class ModelSettings(Contract):
    """The `model:` section of a profile's config.yaml."""

    name: str | None = None
    url: WebUrl | None = None
    api: Literal["openai", "openai-responses", "anthropic"] | None = None
    key_env: str | None = Field(
        default=None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$", description="The environment variable that holds the key"
    )
    timeout_s: float = Field(default=60, gt=0, le=3600, description="For one attempt; all of them get twice as long")
    retries: int = Field(default=2, ge=0, le=10)
    max_tokens: int | None = Field(default=None, ge=1)
    temperature: float | None = Field(default=None, ge=0, le=2)
    extra: dict[str, JsonValue] | None = Field(default=None, description="Further fields of every request")

    @field_validator("extra")
    @classmethod
    def _leaves_the_conversation_alone(cls, extra: dict[str, JsonValue] | None) -> dict[str, JsonValue] | None:
        if taken := [name for name in extra or () if name in _SET_BY_THE_RUNTIME]:
            raise ValueError(f"calcgate sets `{taken[0]}` itself. Leave it out")
        return extra

    def __hash__(self) -> int:
        return hash(self.model_dump_json())


@dataclass(frozen=True)
class Endpoint:
    name: str
    url: str
    api: str
    key: str | None = field(repr=False)
    settings: ModelSettings

    def request_fields(self, limit_field: str) -> dict[str, Any]:
        """What every request holds. A null in `extra` takes a field away."""
        own = {"model": self.name, limit_field: self.settings.max_tokens, "temperature": self.settings.temperature}
        return {name: value for name, value in (own | (self.settings.extra or {})).items() if value is not None}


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
    is_the_shared_model = not (settings.name or settings.url or settings.api)
    if is_the_shared_model and (shared_extra := _shared_extra()):
        settings = settings.model_copy(update={"extra": shared_extra | (settings.extra or {})})
    return Endpoint(name, url, api, key, settings)


def _shared_extra() -> dict[str, JsonValue] | None:
    try:
        return validated(ModelSettings, {"extra": parse_object(environment.model_extra() or "{}")}).extra
    except InvalidInput as error:
        raise InvalidInput(f"CALCGATE_MODEL_EXTRA: {error.message}") from None
