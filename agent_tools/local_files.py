"""The operator's files on this machine, read within a limit."""

from pathlib import Path
from typing import BinaryIO

from calculators.tables.text import decoded
from specs.errors import InvalidInput, NotFound, TooLarge
from specs.limits import MAX_JSON_BYTES
from specs.wording import cited, say


def within(stream: BinaryIO, name: str, limit: int) -> bytes:
    if len(content := stream.read(limit + 1)) > limit:
        raise TooLarge(f"{name} is larger than the limit of {limit} bytes.", text=say("file.over_limit", most=limit))
    return content


def read_bytes(path: Path, limit: int = MAX_JSON_BYTES, name: str = "") -> bytes:
    """`name` stands for the path in an error that others than the operator may see."""
    try:
        with path.open("rb") as file:
            return within(file, name or str(path), limit)
    except OSError as error:
        raise NotFound(
            f"Cannot read {name or path}: {error.strerror}.",
            text=say("file.unreadable", name=cited(name or str(path), 200)),
        ) from None


def read_text(path: Path) -> str:
    """In any usual encoding, with any line ends."""
    content = read_bytes(path, name=path.name)
    try:
        return decoded(content) if content else ""
    except InvalidInput as error:
        raise InvalidInput(
            f"{path.name}: {error.message}", text=say("file.named", name=cited(path.name), reason=error.wording)
        ) from None
