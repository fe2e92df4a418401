"""The items of a batch, streamed from a PGN or from JSON Lines."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from calculators.chess.pgn import notation_of, read_game, split_games, written
from calculators.tables.text import decoded_lines
from specs.contract import Lang
from specs.errors import InvalidInput, NotFound
from specs.wording import cited, say

_JSON_START = re.compile(r'\s*\{\s*"')


@dataclass(frozen=True)
class Item:
    """A line of JSON or, with `options`, a game. Workers parse it, so that a bad one is only its own error."""

    number: int
    text: str
    options: Mapping[str, str] | None = None
    notation: Lang | None = None

    def pgn(self) -> str:
        """The game, in English if only the rest of its file shows that `R` is a king."""
        if self.notation == "fr" and not notation_of([self.text]):
            return written(read_game(self.text, self.number, self.notation))
        return self.text


class Source:
    """A file, read once for its `count` and `digest`, and again whenever its items are wanted."""

    def __init__(self, path: Path, options: Mapping[str, str]) -> None:
        self.path, self.count = path, 0
        if not path.is_file():
            raise NotFound(
                f"Cannot read {path}: it is not a regular file.", text=say("file.irregular", name=cited(str(path), 200))
            )
        try:
            first = next((line for line in decoded_lines(path) if line.strip()), "")
        except OSError as error:
            raise NotFound(
                f"Cannot read {path}: {error.strerror}.", text=say("file.unreadable", name=cited(str(path), 200))
            ) from None
        is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json") or _JSON_START.match(first)
        if is_json and options:
            raise InvalidInput(f"--{next(iter(options))} is for a PGN. In JSON Lines, give it among the arguments.")
        self._options = None if is_json else options
        digest = hashlib.sha256(json.dumps(self._options, sort_keys=True).encode())
        notations: set[Lang | None] = set()
        for text in self._texts():
            self.count += 1
            digest.update(text.encode() + b"\0")
            # After one English game the file cannot be French, and the rest need not be looked at.
            if not is_json and "en" not in notations:
                notations.add(notation_of([text]))
        if not self.count:
            raise InvalidInput(f"{path} has no games and no calls.", "file", text=say("batch.empty"))
        self.digest = digest.hexdigest()
        self._notation: Lang | None = "fr" if notations - {None} == {"fr"} else None

    def __iter__(self) -> Iterator[Item]:
        return (Item(number, text, self._options, self._notation) for number, text in enumerate(self._texts(), 1))

    def _texts(self) -> Iterator[str]:
        lines = decoded_lines(self.path)
        return filter(None, map(str.strip, lines)) if self._options is None else split_games(lines)
