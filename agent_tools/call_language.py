"""The language of a call, in which its refusal is worded."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from agent_tools.json_input import parse_json
from specs.contract import LANGS, Lang
from specs.errors import CalcgateError, written_in


def lang_of(arguments: object) -> Lang | None:
    """The `lang` of a call or of a spec's `values`, else the language of its `text`. Any input will do.

    >>> lang_of('{"lang": "RU"}'), lang_of({"values": {"lang": "fr"}}), lang_of({"text": "Общежитие"}), lang_of("{")
    ('ru', 'fr', 'ru', None)
    """
    if isinstance(arguments, str):
        try:
            arguments = parse_json(arguments)
        except CalcgateError:
            return None
    if not isinstance(arguments, Mapping):
        return None
    lang, text = arguments.get("lang"), arguments.get("text")
    if isinstance(lang, str) and lang.strip().lower() in LANGS:
        return lang.strip().lower()
    if isinstance(text, str) and text.strip():
        return written_in(text)
    values = arguments.get("values")
    return lang_of({"lang": values.get("lang")}) if isinstance(values, Mapping) else None


@contextmanager
def refusing_in_lang_of(arguments: object) -> Iterator[None]:
    """A refusal that passes through takes the call's language, unless it has one."""
    try:
        yield
    except CalcgateError as error:
        error.lang = error.lang or lang_of(arguments)
        raise
