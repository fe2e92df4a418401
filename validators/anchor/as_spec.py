"""Reads a brief for a host that registers it as a spec."""

from collections.abc import Mapping
from typing import Any

from specs.brief import Brief
from specs.errors import NeedsInput
from specs.tool import AnyTool
from specs.vocabulary import Words
from specs.wording import say
from validators.anchor.missing import questions_on
from validators.anchor.reading import in_best_language, read_for
from validators.anchor.restating import quotes


def brief_as_spec(tool: AnyTool, brief: Brief) -> tuple[Mapping[str, Any], list[str]]:
    """Its values and its unread words, where nobody is there to confirm them."""
    brief = in_best_language(brief, [tool])
    reading, words = read_for(tool, brief), Words("agent", brief.lang)
    unread = [each.quote for each in reading.unread]
    questions = list(reading.questions or questions_on(tool, reading.values, brief.lang))
    if reading.doubts:
        questions[:0] = [words("doubts", items=quotes(reading.doubts, words)), words("ask.plainly")]
    if reading.has_unread_request:
        questions.insert(0, words("unplaced", items=quotes(unread, words)))
    if questions:
        raise NeedsInput(" ".join(questions), "text", text=" ".join(questions))
    if not reading.values:
        message = f"The text states nothing that {tool.name} takes. Give its values, with their units."
        raise NeedsInput(message, "text", text=say("spec.nothing"))
    return reading.values, unread
