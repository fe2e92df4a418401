"""Loads a profile's own tools. A plugin is the operator's code, and runs with the server's rights."""

import hashlib
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from specs.errors import Unavailable
from specs.tool import AnyTool, Tool


def load_plugins(folder: Path) -> list[AnyTool]:
    """Every `Tool` at the top level of `folder/*.py`, alone or in a list."""
    found: dict[int, AnyTool] = {}
    for path in sorted(folder.glob("[!._]*.py")):
        for value in vars(_executed(path)).values():
            found |= {
                id(each): each
                for each in (value if isinstance(value, list | tuple) else [value])
                if isinstance(each, Tool)
            }
    return list(found.values())


def _executed(path: Path) -> ModuleType:
    # Two profiles may each have a `lift.py`.
    module = ModuleType(f"calcgate_plugin_{hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        with redirect_stdout(sys.stderr):  # On stdout, a banner would break MCP.
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f", line {lines[-1]}" if lines else ""
        raise Unavailable(f"plugins/{path.name}{place}: {type(error).__name__}: {error}") from error
    return module
