"""Prints a refusal: in words at a terminal, and as the JSON document for a program."""

import re
import sys
from collections.abc import Sequence
from itertools import pairwise

from agent_tools.call_language import lang_of
from agent_tools.schemas import plain_schema
from specs.contract import Lang
from specs.errors import CalcgateError, NeedsInput, written_in
from specs.files import LoadListOptions, PlanOptions
from specs.wording import either, say

_FILE_OPTION = re.compile(r"file_options \. (\w+)", re.VERBOSE)


def print_refusal(error: CalcgateError, command_line: Sequence[str]) -> None:
    lang = error.lang or _lang_option(command_line) or "en"
    print("\n".join(_in_words(error, lang)) if sys.stderr.isatty() else error.to_json(lang), file=sys.stderr)


def _lang_option(command_line: Sequence[str]) -> Lang | None:
    """A command may refuse its options before it has made a call of them.

    >>> _lang_option(["move", "--lang", "ru"]), _lang_option(["--lang=fr"]), _lang_option(["--lang"])
    ('ru', 'fr', None)
    """
    words = [part for word in command_line for part in word.split("=", 1)]
    return lang_of({"lang": dict(pairwise(words)).get("--lang")})


def _in_words(error: CalcgateError, lang: Lang) -> list[str]:
    """Whoever is at the terminal is also the administrator, and needs the particulars of a fault in the set-up."""
    if not error.is_worded:  # As in a profile or a flow, whose author needs the names of its keys.
        return [error.message] if written_in(error.message) == lang else [error.text(lang), error.message]
    lines = [error.text(lang)]
    names = dict.fromkeys(error.seen.options if error.seen else _FILE_OPTION.findall(f"{error.field} {error.message}"))
    if isinstance(error, NeedsInput) and names:
        lines.append(say("cli.file_option", options=either(map(_file_option, names)))(lang))
    elif error.exit_code == CalcgateError.exit_code:
        lines.append(error.message)
    return list(dict.fromkeys(lines))


def _file_option(name: str) -> str:
    """
    >>> _file_option("standby"), _file_option("sheet")
    ('--file-option standby=count|skip|feeder', '--file-option sheet=…')
    """
    if name == "columns":
        return "--file-option columns=3:quantity,4:ignore"
    fields = (plain_schema(options)["properties"].get(name, {}) for options in (LoadListOptions, PlanOptions))
    choices = [choice for field in fields for choice in field.get("enum", ())]
    return f"--file-option {name}={'|'.join(choices) or '…'}"
