"""What a worker does: one item in, one line of the results out."""

import re
import threading
from functools import cache

from agent_tools.batch.items import Item
from agent_tools.json_input import parse_object
from agent_tools.toolbox import Toolbox
from specs.envelope import Envelope
from specs.errors import CalcgateError, InvalidInput, Unavailable, quoted

_OPENING = threading.Lock()
_ONLY_GAME = re.compile(r"^Game 1\b")


def answer(toolbox: Toolbox, item: Item) -> bytes:
    try:
        return f'{{"item":{item.number},"envelope":{_call(toolbox, item).model_dump_json()}}}\n'.encode()
    except CalcgateError as error:
        # The tool saw one game, and knows nothing of its place in the file.
        if item.options is not None:
            error.message = _ONLY_GAME.sub(f"Game {item.number}", error.message)
        return refusal(item.number, error)


def answer_on_worker(item: Item) -> bytes:
    """On the one toolbox of this process, whose engines stay warm until it exits."""
    with _OPENING:
        toolbox = _worker_toolbox()
    return answer(toolbox, item)


def refusal(number: int, error: CalcgateError) -> bytes:
    return f'{{"item":{number},{error.to_json().removeprefix("{")}\n'.encode()


def failure(number: int, error: BaseException) -> bytes:
    """A fault of the tool or the worker is no verdict on the item, so it is not final."""
    return refusal(number, Unavailable(f"The call broke down with {type(error).__name__}: {quoted(str(error), 200)}."))


@cache
def _worker_toolbox() -> Toolbox:
    return Toolbox()


def _call(toolbox: Toolbox, item: Item) -> Envelope:
    if item.options is not None:
        return toolbox.call("review_game", {"pgn": item.pgn(), **item.options})
    call = parse_object(item.text)
    name, arguments = call.pop("tool", None), call.pop("arguments", {})
    if call or not isinstance(name, str) or not isinstance(arguments, dict | str):
        raise InvalidInput('A line must be {"tool": NAME, "arguments": {…}}, with no other keys.')
    if toolbox.tool(name).transact:
        raise InvalidInput(f"{name} works on a journal, and a batch may repeat a call. Use `calcgate call`.", "tool")
    return toolbox.call(name, arguments)
