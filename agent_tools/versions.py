"""What a result depends on besides its request, so that a corrected formula never serves a cached answer."""

import hashlib
import marshal
import sys
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import specs
from specs.tool import AnyTool

_NOT_SOURCE = {"__pycache__", "tests"}
_READING_WORDS = ("reading_*.toml", "table_terms.toml", "room_names.toml", "errors.toml")
"""They decide what a request is, or word its refusal, never what it gives."""


@cache
def release() -> str:
    return version("calcgate")


def code_digest(tool: AnyTool) -> str:
    """A hash of the contracts, and of the packages (or single files) in which the tool is written."""
    parts = {_digest(Path(specs.__file__).parent)}
    for function in (tool.calculate or tool.transact, tool.narrate):
        while isinstance(function, partial):
            function = function.func
        package = sys.modules.get((getattr(function, "__module__", None) or "").partition(".")[0])
        code = getattr(function, "__code__", None)
        source = Path(getattr(package, "__file__", None) or (code.co_filename if code else ""))
        if source.is_file():
            parts.add(_digest(source.parent if source.name == "__init__.py" else source))
        else:  # Typed at a prompt: only the compiled code exists.
            parts.add(hashlib.sha256(marshal.dumps(code, 2)).hexdigest())
    return hashlib.sha256("".join(sorted(parts)).encode()).hexdigest()[:12]


def _digest(source: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        name = path.relative_to(source.parent)
        is_source = not any(part in _NOT_SOURCE or part.startswith(".") for part in name.parts[1:])
        if path.is_file() and is_source and not any(map(path.match, _READING_WORDS)):
            digest.update(name.as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()
