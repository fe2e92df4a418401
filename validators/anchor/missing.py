"""What a brief still lacks, as questions that name it."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from specs.contract import Lang, Owner
from specs.labels import label
from specs.phrases import NO_BOOK, Missing, Phrasebook
from specs.tool import AnyTool
from specs.vocabulary import Words, entries
from validators.anchor.ownership import rules_of


def missing_from(request: type[BaseModel], book: Phrasebook, values: Mapping[str, Any], lang: Lang) -> list[Missing]:
    words, missing = Words("fields", lang), []
    for name, rule in rules_of(request, Owner.CUSTOMER).items():
        if not rule.is_required or name in values:
            continue
        if book.book and f"ask.{name}" in entries("fields"):
            question = words(f"ask.{name}")
        else:
            unit = f" ({words.symbol(rule.unit)})" if rule.unit else ""
            question = words("ask.any", field=label(name, lang) + unit)
        missing.append(Missing(name, question))
    return missing or list(book.missing(values, lang))


def questions_on(tool: AnyTool, values: Mapping[str, Any], lang: Lang) -> list[str]:
    """What must still be asked before the tool can run on these values. A `read_brief` asks for itself."""
    if tool.read_brief:
        return []
    return [missing.question for missing in missing_from(tool.request, tool.phrases or NO_BOOK, values, lang)]
