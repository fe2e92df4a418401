"""Files in a conversation. They state values as the person's words do, once their questions are answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agent_tools.agent.turn.state import Waiting
from agent_tools.runner import Runner
from specs.brief import Brief
from specs.errors import InvalidInput, NeedsInput
from specs.files import described
from specs.tool import AnyTool, Upload
from specs.vocabulary import Words
from validators.anchor.answers import options_in


@dataclass(frozen=True)
class FilesRead:
    """
    Attributes:
        told: What was read of each file, for the person.
        refused: Why the tool cannot take a file at all, by its id.
        is_answer: The message does nothing but answer a question about the files.
    """

    fields: Mapping[str, Any] = field(default_factory=dict)
    told: Sequence[str] = ()
    questions: Sequence[str] = ()
    waiting: Waiting = field(default_factory=Waiting)
    refused: Mapping[str, str] = field(default_factory=dict)
    is_answer: bool = False


def read_files(tool: AnyTool, brief: Brief, values: Mapping[str, Any], before: Waiting, runner: Runner) -> FilesRead:
    """The message's own files, or else those that were waiting."""
    waited = {file.id: file for each in brief.earlier for file in each.files if file.id in before.files}
    if not tool.read_file or not (brief.files or waited):
        return FilesRead()
    answers = options_in(tool.file_options, brief, before.answers) if tool.file_options and not brief.files else None
    options = {} if brief.files else answers or before.answers
    words, fields, told, questions, refused = Words("agent", brief.lang), dict[str, Any](), [], {}, {}
    kept_options = options
    for file in brief.files or waited.values():
        try:
            found = runner.read(tool, Upload(file.name, file.read()), {**values, "lang": brief.lang}, options)
        except InvalidInput as error:
            if brief.files and not isinstance(error, NeedsInput):
                refused[file.id] = error.text(brief.lang)
                continue
            questions[file.id] = words("file_question", name=file.name, question=error.text(brief.lang))
            if not isinstance(error, NeedsInput):
                kept_options = before.answers
            continue
        if fields.keys() & found.fields.keys():
            questions[file.id] = words("file", name=file.name, reason=words("two_files"))
            continue
        fields |= found.fields
        if found.source:
            told.append(described(found.source, brief.lang))
    waiting = Waiting(files=tuple(questions), answers=kept_options)
    return FilesRead(fields, told, list(questions.values()), waiting, refused, is_answer=bool(answers))
