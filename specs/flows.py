"""A flow of phases and gates, and the trace of a run."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

from specs.agent import Tokens
from specs.checks import Status
from specs.contract import Contract
from specs.errors import InvalidInput
from specs.evaluation import Rule

Argv: TypeAlias = Annotated[tuple[str, ...], Field(min_length=1)]
Reference: TypeAlias = dict[Literal["from"], str]


class Output(Contract):
    """The envelope of a phase: all that the next ones get of it.

    `result` is a tool's result, a review's verdicts, or the JSON object in the text of an agent or a command.
    """

    phase: str
    status: Status = Status.INFO
    result: dict[str, Any] = Field(default_factory=dict)
    request: dict[str, Any] = Field(default_factory=dict)
    text: str = ""
    source: Literal["model", "code"] | None = Field(default=None, description="Who worded an agent's text")
    results: tuple[str, ...] = Field(default=(), description="Ids of the tools' envelopes")


class Gate(Contract):
    model_config = Contract.model_config | {"validate_by_name": True}

    require: tuple[str, ...] = ()
    json_schema: dict[str, Any] | str | None = Field(default=None, alias="schema", description="Or its file")
    run: Argv | None = None

    @field_validator("require", mode="before")
    @classmethod
    def _split(cls, keys: object) -> object:
        keys = keys.replace(",", " ").split() if isinstance(keys, str) else keys
        return tuple(keys) if isinstance(keys, list) else keys

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if not (self.require or self.json_schema or self.run):
            raise InvalidInput("A gate needs `require`, `schema` or `run`.")
        return self


_GOES_WITH = {
    "arguments": ("tool",),
    "file": ("tool",),
    "prompt": ("agent", "command"),
    "resume": ("command",),
    "rules": ("agent",),
    "folder": ("agent",),
}


class Phase(Contract):
    """In Python a gate may be a callable. It returns True to pass; a text is the reason why not."""

    name: str = Field(pattern=r"^\w[\w -]{0,63}$")
    needs: tuple[str, ...] = ()
    tool: str | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)
    file: str | None = None
    agent: str | None = None
    prompt: str | Reference = ""
    rules: tuple[Rule, ...] | str | None = None
    folder: str | Reference | None = None
    command: Argv | None = None
    resume: Argv | None = None
    gate: Gate | SkipJsonSchema[Callable[[Output], object]] | None = None
    attempts: int = Field(default=3, ge=1, le=100)
    timeout_s: float = Field(default=600, gt=0, le=86_400)

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        kinds = [kind for kind in ("tool", "agent", "command") if getattr(self, kind)]
        if len(kinds) != 1:
            raise InvalidInput(f"The phase {self.name} needs exactly one of `tool`, `agent` and `command`.")
        if stray := [field for field, own in _GOES_WITH.items() if getattr(self, field) and kinds[0] not in own]:
            raise InvalidInput(f"In the phase {self.name}, `{stray[0]}` does not go with `{kinds[0]}`.")
        if bool(self.rules) != bool(self.folder) or (self.agent and not (self.prompt or self.rules)):
            raise InvalidInput(f"The phase {self.name} needs a `prompt`, or `rules` and a `folder`.")
        return self


class Flow(Contract):
    description: str = ""
    inputs: dict[str, Any] = Field(default_factory=dict, description="With their defaults; null means required")
    phases: tuple[Phase, ...] = Field(min_length=1, max_length=200)


class Attempt(Contract):
    """`refusal` is the gate's output, or the error; null if the attempt passed."""

    refusal: str | None
    seconds: float
    tokens: Tokens = Tokens()


class PhaseTrace(Contract):
    name: str
    state: Literal["pending", "passed", "failed", "blocked"] = "pending"
    attempts: tuple[Attempt, ...] = ()
    output: Output | None = None
    definition: str = Field(default="", description="A hash of the phase as it was run")


class Run(Contract):
    id: str
    flow: str | None = Field(description="The file; null for a flow made in Python")
    inputs: dict[str, Any]
    started_at: str
    verdict: Literal["PASS", "FAIL"] | None = Field(default=None, description="Null until the run has ended")
    phases: tuple[PhaseTrace, ...] = ()
