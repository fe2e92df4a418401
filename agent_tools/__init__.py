"""The toolbox, its store, and the interfaces to it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_tools.flows.runner import run_flow
    from agent_tools.toolbox import Context, Toolbox

__all__ = ["Context", "Toolbox", "run_flow"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `calcgate --help` does not pay for it.
    if name in __all__:
        return getattr(import_module("agent_tools.flows.runner" if name == "run_flow" else "agent_tools.toolbox"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
