"""The tools that a toolbox offers. A built-in tool's code is imported when it is first asked for."""

import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING

from agent_tools import settings
from specs.errors import NotFound, quoted
from specs.places import tool_name
from specs.tool import AnyTool
from specs.wording import cited, joined, say

if TYPE_CHECKING:
    from calculators.chess.engine import EnginePool

_RESERVED = ("check_reply", "find_tools", "call_tool")


def _declared(domain: str, name: str) -> Callable[[], AnyTool]:
    return lambda: getattr(import_module(f"calculators.{domain}.tools"), name)


class Catalog:
    """With a `parent`, it offers that one's tools too, on the same engines."""

    def __init__(self, extra: Iterable[AnyTool] = (), parent: "Catalog | None" = None) -> None:
        self._cleanup = ExitStack()
        self._lock = threading.Lock()
        self._loaders: dict[str, Callable[[], AnyTool]] = {
            "analyze_move": self._on_engines("tools", "analyze_move"),
            "analyze_position": self._on_engines("assessment.tools", "analyze_position"),
            "review_game": self._on_engines("games.tools", "review_game"),
            "play_move": self._on_engines("sparring.tools", "play_move"),
            "give_hint": self._on_engines("hints.tools", "give_hint"),
            "explain_move": self._on_engines("lesson.tools", "explain_move"),
            "name_opening": _declared("chess.lesson", "NAME_OPENING"),
            "set_puzzle": self._on_engines("lesson.tools", "set_puzzle"),
            "check_try": self._on_engines("lesson.tools", "check_try"),
            "show_solution": self._on_engines("lesson.tools", "show_solution"),
            "take_back": _declared("chess.lesson", "TAKE_BACK"),
            "resign": _declared("chess.lesson", "RESIGN"),
            "track_progress": self._on_engines("games.tools", "track_progress"),
            "design_building": _declared("building", "DESIGN_BUILDING"),
            "audit_plan": _declared("building", "AUDIT_PLAN"),
            "design_substation": _declared("substation", "DESIGN_SUBSTATION"),
            "calculate_faults": _declared("substation", "CALCULATE_FAULTS"),
            "add_points": _declared("ledger", "ADD_POINTS"),
            "read_points": _declared("ledger", "READ_POINTS"),
        }
        if parent:
            self._loaders = {name: partial(parent.get, name) for name in parent.names()}
        self._tools: dict[str, AnyTool] = {}
        for tool in extra:
            if tool.name in self._loaders or tool.name in self._tools or tool.name in _RESERVED:
                raise ValueError(f"there is already a tool named {tool.name!r}")
            self._tools[tool.name] = tool

    def names(self) -> list[str]:
        return list(self._loaders | self._tools)

    def get(self, name: str) -> AnyTool:
        if name not in self._tools:
            if name not in self._loaders:
                raise NotFound(
                    f"There is no tool {quoted(name)}. The tools are: {', '.join(self.names())}.",
                    text=say(
                        "call.no_tool",
                        name=cited(str(name).replace("_", " ")),
                        tools=joined(map(tool_name, self.names())),
                    ),
                )
            with self._lock:
                self._tools[name] = self._tools.get(name) or self._loaders[name]()
        return self._tools[name]

    def close(self) -> None:
        self._cleanup.close()

    def _on_engines(self, module: str, name: str) -> Callable[[], AnyTool]:
        return lambda: getattr(import_module(f"calculators.chess.{module}"), name)(self._engines)

    @cached_property
    def _engines(self) -> "EnginePool":
        from calculators.chess.engine import EnginePool

        return self._cleanup.enter_context(closing(EnginePool(settings.stockfish())))
