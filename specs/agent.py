"""A message to an agent, and its reply."""

from typing import Annotated, Literal

from pydantic import Field

from specs.contract import Contract, Lang
from specs.envelope import ArtifactLink
from specs.guard import Standing
from specs.limits import MAX_ATTACHED_FILES

ConversationId = Annotated[str, Field(pattern=r"^[\w.:-]{1,80}$")]


class MessageRequest(Contract):
    text: str = Field(description="What the person wrote")
    conversation: ConversationId | None = Field(default=None, description="From an earlier reply; default a new one")
    files: tuple[str, ...] = Field(default=(), max_length=MAX_ATTACHED_FILES, description="Ids of uploads")
    lang: Lang | None = Field(default=None, description="Default: that of the text")
    message_id: str | None = Field(
        default=None, min_length=1, max_length=200, description="The sender's own id; a repeat gets the first answer"
    )


class Tokens(Contract):
    input: int = 0
    output: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(input=self.input + other.input, output=self.output + other.output)


class Sentence(Contract):
    """How a sentence that the model wrote stood with the guard."""

    status: Standing
    span: tuple[int, int] | None = Field(description="Its place in `text`, in code points; null if it was left out")


class ModelFailure(Contract):
    """Why a model gave no reply that could be sent."""

    kind: Literal["unavailable", "refused", "cut_off", "looping", "out_of_steps", "rejected"]
    message: str = Field(description="For the operator")


class Reply(Contract):
    conversation: str
    text: str
    source: Literal["model", "code"] = Field(description="Who worded it")
    results: tuple[str, ...] = Field(description="Ids of this turn's results")
    understood: str = Field(default="", description="The locked values that they rest on, worded by code")
    tokens: Tokens = Tokens()
    sentences: tuple[Sentence, ...] = Field(default=(), description="The model's; the rest of `text` is code's")
    artifacts: tuple[ArtifactLink, ...] = Field(default=(), description="The pictures and files of `results`")
    suggestions: tuple[str, ...] = Field(default=(), description="Short answers to offer as buttons, such as a yes")
    model_failure: ModelFailure | None = None

    @property
    def full_text(self) -> str:
        """For a chat with no place of its own for `understood`."""
        return self.text if self.understood in self.text else f"{self.understood}\n\n{self.text}"


class Exchange(Contract):
    """One turn, as people saw it."""

    at: str = Field(description="UTC, ISO 8601")
    text: str
    files: tuple[str, ...] = ()
    reply: Reply


class AgentInfo(Contract):
    name: str
    description: str = ""
    tools: tuple[str, ...] = ()
    error: str | None = Field(default=None, description="Why it cannot be served")


class Agents(Contract):
    agents: tuple[AgentInfo, ...]


class Transcript(Contract):
    conversation: str
    turns: tuple[Exchange, ...]
