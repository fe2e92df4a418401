"""A folder as a reviewer may see it: files inside it only, whatever its links point at."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from agent_tools.local_files import read_bytes
from calculators.tables.prose import prose_of
from specs.errors import CalcgateError, InvalidInput, NotFound, quoted

_MOST_FILES = 20_000
_LARGEST_FILE_BYTES = 5_000_000
_SHORTEST_QUOTE = 4
_MOST_QUOTED_LINES = 30


class Folder:
    """Hidden files, such as `.git` and `.env`, are not part of it."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        if not self._root.is_dir():
            raise NotFound(f"There is no folder {root.name}.")
        self.lines = lru_cache(maxsize=64)(self._lines)

    def inside(self, path: str) -> Path:
        try:
            found = (self._root / path).resolve(strict=True)
            if not any(part.startswith(".") for part in found.relative_to(self._root).parts):
                return found
        except (OSError, ValueError, RuntimeError):
            pass
        raise NotFound(f"There is no {quoted(path)} in the folder.")

    def files(self, under: str = "") -> list[str]:
        start, found = self.inside(under), list[str]()
        for parent, folders, names in os.walk(start) if start.is_dir() else [(str(start.parent), [], [start.name])]:
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            found += filter(
                self._is_file, (Path(parent, name).relative_to(self._root).as_posix() for name in sorted(names))
            )
            if len(found) > _MOST_FILES:
                raise InvalidInput(f"There are more than {_MOST_FILES} files. Name a folder inside.")
        return found

    def _is_file(self, path: str) -> bool:
        try:
            return self.inside(path).is_file()
        except NotFound:
            return False

    def _lines(self, path: str) -> list[str]:
        if not self.inside(path).is_file():
            raise InvalidInput(f"{quoted(path)} is not a file.")
        return prose_of(read_bytes(self.inside(path), _LARGEST_FILE_BYTES, path)).split("\n")

    def search(self, text: str, under: str = "") -> Iterator[tuple[str, int, str]]:
        """Plain text in any case, in every file that can be read."""
        for path in self.files(under):
            try:
                yield from (
                    (path, at, line)
                    for at, line in enumerate(self.lines(path), 1)
                    if text.casefold() in line.casefold()
                )
            except CalcgateError:
                continue

    def verify(self, path: str, line: int, quote: str) -> None:
        """The quote must start on that very line. Only spacing may differ."""
        wanted, lines = " ".join(quote.split()), self.lines(path)[line - 1 : line - 1 + _MOST_QUOTED_LINES]
        if len(wanted) < _SHORTEST_QUOTE or not any(map(str.isalnum, wanted)):
            raise InvalidInput("The quote is too short to show anything.")
        if not lines or not 0 <= " ".join(" ".join(lines).split()).find(wanted) < len(" ".join(lines[0].split())):
            raise InvalidInput(
                f"The quote does not start on line {line} of {path}. Read the file, and copy it exactly."
            )
