"""What a worker does: one item in, one line of the results out."""

import re
import threading
from functools import cache

from agent_tools.batch.items import Item
from agent_tools.call_language import lang_of
from agent_tools.json_input import parse_object
from agent_tools.toolbox import Toolbox
from specs.contract import Lang
from specs.envelope import Envelope
from specs.errors import CalcgateError, InvalidInput, Unavailable, quoted
from specs.wording import in_each_language, say

_OPENING = threading.Lock()


def answer(toolbox: Toolbox, item: Item) -> bytes:
    try:
        return f'{{"item":{item.number},"envelope":{_call(toolbox, item).model_dump_json()}}}\n'.encode()
    except CalcgateError as error:
        if item.options is not None:
            _renumber(error, item.number)
        return refusal(item, error)


def _renumber(error: CalcgateError, number: int) -> None:
    """The tool saw one game, and knows nothing of its place in the file."""
    only, own = say("pgn.game", number=1), say("pgn.game", number=number)

    def renumbered(text: str, lang: Lang) -> str:
        return re.sub(rf"^{re.escape(only(lang))}\b", own(lang), text)

    error.worded(in_each_language(lambda lang: renumbered(error.text(lang), lang)))
    error.message = renumbered(error.message, "en")


def answer_on_worker(item: Item) -> bytes:
    """On the one toolbox of this process, whose engines stay warm until it exits."""
    with _OPENING:
        toolbox = _worker_toolbox()
    return answer(toolbox, item)


def refusal(item: Item, error: CalcgateError) -> bytes:
    return f'{{"item":{item.number},{error.to_json(_lang_of(item)).removeprefix("{")}\n'.encode()


def _lang_of(item: Item) -> Lang | None:
    if item.options is not None:
        return lang_of(item.options)
    try:
        return lang_of(parse_object(item.text).get("arguments"))
    except CalcgateError:
        return None


def failure(item: Item, error: BaseException) -> bytes:
    """A fault of the tool or the worker is no verdict on the item, so it is not final."""
    message = f"The call broke down with {type(error).__name__}: {quoted(str(error), 200)}."
    return refusal(item, Unavailable(message, text=say("batch.broke_down")))


@cache
def _worker_toolbox() -> Toolbox:
    return Toolbox()


def _call(toolbox: Toolbox, item: Item) -> Envelope:
    if item.options is not None:
        return toolbox.call("review_game", {"pgn": item.pgn(), **item.options})
    call = parse_object(item.text)
    name, arguments = call.pop("tool", None), call.pop("arguments", {})
    if call or not isinstance(name, str) or not isinstance(arguments, dict | str):
        raise InvalidInput(
            'A line must be {"tool": NAME, "arguments": {…}}, with no other keys.', text=say("batch.line")
        )
    if toolbox.tool(name).transact:
        raise InvalidInput(
            f"{name} works on a journal, and a batch may repeat a call. Use `calcgate call`.",
            "tool",
            text=say("batch.journal"),
        )
    return toolbox.call(name, arguments)
