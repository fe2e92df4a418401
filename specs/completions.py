"""The part of OpenAI's Chat Completions request that calcgate reads. Clients send much else, which is ignored."""

from typing import Literal

from pydantic import BaseModel, Field

from specs.limits import MAX_HISTORY_MESSAGES


class FilePart(BaseModel):
    filename: str | None = Field(default=None, max_length=255)
    file_data: str | None = Field(default=None, description="Base64, bare or as a data URL")
    file_id: str | None = Field(default=None, description="From POST /v1/files")


class ImagePart(BaseModel):
    url: str = Field(description="A data URL. No address is ever fetched")


class Part(BaseModel):
    type: str
    text: str = ""
    file: FilePart | None = None
    image_url: ImagePart | None = None


class ChatMessage(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.type == "text")
        return self.content or ""

    @property
    def attachments(self) -> list[Part]:
        return [part for part in self.content if part.type != "text"] if isinstance(self.content, list) else []


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class CompletionRequest(BaseModel):
    model: str = Field(description="A profile")
    messages: list[ChatMessage] = Field(min_length=1, max_length=MAX_HISTORY_MESSAGES)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    n: Literal[1] | None = None
    user: str | None = Field(default=None, description="Keeps apart the chats of a key's users")
    safety_identifier: str | None = Field(default=None, description="The same as `user`")
