"""The toolbox, its store, and the doors onto it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_tools.toolbox import Context, Toolbox

__all__ = ["Context", "Toolbox"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `calcgate --help` does not pay for it.
    if name in __all__:
        from agent_tools import toolbox

        return getattr(toolbox, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
