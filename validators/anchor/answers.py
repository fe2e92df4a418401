"""Messages that only answer a question: a yes, a no, or what a file left open."""

from collections.abc import Mapping
from typing import Any, cast

from pydantic import BaseModel

from specs.brief import Brief
from specs.contract import LANGS
from validators.anchor.books import book_of
from validators.anchor.hearing import hear

_LONGEST_ANSWER = 80


def answer_in(brief: Brief) -> str | None:
    """`yes` or `no` for a message that says nothing else.

    >>> from validators.anchor import brief_of
    >>> [answer_in(brief_of(text)) for text in ("Yes, please!", "Нет", "Yes, but cheaper", "ok?", "no, 60")]
    ['yes', 'no', None, None, None]
    """
    if "?" in brief.text or len(brief.text) > _LONGEST_ANSWER:
        return None
    # People answer "yes" or "ok" in any conversation.
    for lang in (brief.lang, *LANGS) if len(brief.text.strip(" .!")) <= len("yes") else (brief.lang,):
        heard = hear(book_of("", lang), brief.text, lang)
        answers = {phrase.get("answer") for phrase in heard.phrases}
        if len(answers) == 1 and not heard.unread:
            return cast(str | None, answers.pop())
    return None


def options_in(options: type[BaseModel], brief: Brief, before: Mapping[str, Any]) -> dict[str, Any] | None:
    """The answers about a file, with those of a message that says nothing else: "in kW", "skip row 3"."""
    heard = hear(book_of("reading_files", brief.lang, options), brief.text, brief.lang)
    given = [pair for phrase in heard.phrases if "answer" not in phrase for pair in _options_of(phrase.slots)]
    if not given or not heard.is_sure or any(name not in options.model_fields for name, _ in given):
        return None
    answers = dict(before)
    for name, value in given:
        is_list = isinstance(options.model_fields[name].default, tuple)
        answers[name] = [*answers.get(name, ()), value] if is_list else value
    return answers


def _options_of(slots: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """What a column holds is one item of `columns`."""
    own = {path.rpartition(".")[2]: value for path, value in slots.items()}
    return [("columns", own)] if "holds" in own else list(slots.items())
