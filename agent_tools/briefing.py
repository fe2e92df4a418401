"""What a model is shown of a result: its statements, and the short fields that a further call may need."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from specs.envelope import Envelope
from specs.language.patterns import folded
from specs.statements import Statement
from specs.tool import AnyTool

_MOST_STATEMENT_CHARS = 12_000
_LONGEST_FIELD = 300
_FIRST = 5
"""The verdict and what follows it, which nothing is put before."""
_RARE = 5
"""A word that is in at most so many statements picks them out."""


def briefing(tool: AnyTool, envelope: Envelope, asked: str = "") -> dict[str, Any]:
    """A tool with no statements of its own shows its whole result, since the general ones tell only its numbers."""
    result = {
        name: value
        for name, value in envelope.result.items()
        if not tool.statements or name == "fix" or len(json.dumps(value, ensure_ascii=False)) <= _LONGEST_FIELD
    }
    return {"status": envelope.status, **offered(envelope.statements, asked), "result": result}


def offered(statements: Sequence[Statement], asked: str = "") -> dict[str, Any]:
    """The statements that fit, by what to write for them. Of too many, those on what was `asked` are kept."""
    words = [_words(each.text) for each in statements]
    counts = Counter(word for each in words for word in each)
    telling = {word for word in _words(asked) if counts[word] <= _RARE}
    room, kept = _MOST_STATEMENT_CHARS, list[int]()
    for at in sorted(range(len(statements)), key=lambda at: at >= _FIRST and words[at].isdisjoint(telling)):
        room -= len(statements[at].text)
        if room < 0 and kept:
            break
        kept.append(at)
    shown = {"statements": {f"{{{statements[at].id}}}": statements[at].text for at in sorted(kept)}}
    return shown | ({"statements_left_out": left} if (left := len(statements) - len(kept)) else {})


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", folded(text)))
