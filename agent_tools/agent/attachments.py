"""Files in a conversation. They state values as the person's words do, once their questions are answered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from agent_tools.uploads import read_upload
from specs.brief import Brief
from specs.errors import InvalidInput, NeedsInput
from specs.files import described
from specs.tool import AnyTool, Upload
from specs.vocabulary import Words
from validators.anchor.naming import read_by_names

_LONGEST_ANSWER = 12


class Waiting(BaseModel):
    """Files that a tool has asked about, and the answers so far."""

    files: list[str] = []
    answers: dict[str, Any] = {}


@dataclass
class FilesRead:
    """`is_answer` marks a message that does nothing but answer a question about them."""

    fields: dict[str, Any] = field(default_factory=dict)
    told: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    waiting: Waiting = field(default_factory=Waiting)
    refused: dict[str, InvalidInput] = field(default_factory=dict)
    is_answer: bool = False


def _answers_in(tool: AnyTool, brief: Brief) -> dict[str, Any]:
    """ "In kW", "cos φ 0.9", "sheet 2": only from a short message that says nothing else."""
    if not tool.file_options or len(brief.words) > _LONGEST_ANSWER:
        return {}
    reading = read_by_names(tool.file_options, brief)
    # "a" and "in" are more often words than units, and a comma is more often a comma than a decimal mark.
    units = {word.tagged("unit") for word in brief.words if brief.quote(word) not in ("a", "а", "à", "в", "in")} - {
        None
    }
    answers = {name: value for name, value in reading.values.items() if name not in ("unit", "decimal_mark")}
    return {} if reading.unread else answers | ({"unit": units.pop()} if len(units) == 1 else {})


def read_files(tool: AnyTool, brief: Brief, values: Mapping[str, Any], before: Waiting) -> FilesRead:
    """The message's own files, or else those that were waiting."""
    read, words = FilesRead(), Words("agent", brief.lang)
    if not tool.read_file:
        return read
    files = {file.id: file for each in brief.earlier for file in each.files if file.id in before.files}
    if files and not brief.files:
        answers = _answers_in(tool, brief)
        read.is_answer, read.waiting.answers = bool(answers), before.answers | answers
    for file in brief.files or files.values():
        try:
            found = read_upload(
                tool, Upload(file.name, file.read()), {**values, "lang": brief.lang}, read.waiting.answers
            )
            if any(name in read.fields for name in found.fields):
                raise NeedsInput(words("two_files"))
        except InvalidInput as error:
            if isinstance(error, NeedsInput) or not brief.files:
                read.waiting.files.append(file.id)
                read.questions.append(words("file", name=file.name, reason=error.message))
                read.waiting.answers = read.waiting.answers if isinstance(error, NeedsInput) else before.answers
            else:
                read.refused[file.id] = error
            continue
        read.fields |= found.fields
        read.told += [described(found.source, brief.lang)] if found.source else []
    return read
