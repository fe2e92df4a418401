"""A game's main line, and its canonical PGN."""

from collections.abc import Mapping
from dataclasses import dataclass

import chess
from chess.engine import PovScore

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_LINE_WIDTH = 79


@dataclass(frozen=True)
class Game:
    """`number` counts from 1. `evals` has the `%eval` after each move. Copy `start` before playing on it."""

    number: int
    headers: Mapping[str, str]
    start: chess.Board
    moves: tuple[chess.Move, ...]
    evals: tuple[PovScore | None, ...]


def written(game: Game) -> str:
    """English PGN with the headers and evaluations, which `read_game` reads back to the same game."""
    headers, board = dict(game.headers), game.start.copy()
    if board.fen() != chess.STARTING_FEN and "fen" not in map(str.lower, headers):
        headers |= {"SetUp": "1", "FEN": board.fen()} | ({"Variant": "Chess960"} if board.chess960 else {})
    parts, interrupted = [], True
    for move, score in zip(game.moves, game.evals, strict=True):
        number = f"{board.fullmove_number}. " if board.turn else f"{board.fullmove_number}... " * interrupted
        parts.append(number + board.san_and_push(move))
        if interrupted := score is not None:
            parts.append(f"{{ [%eval {_evaluation(score)}] }}")
    result = headers.get("Result", "*")
    lines = [""]
    for part in (*parts, result if result in RESULTS else "*"):
        if len(lines[-1]) + len(part) >= _LINE_WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {part}".lstrip()
    tags = [f'[{name} "{_escaped(value)}"]' for name, value in headers.items()]
    return "\n".join([*tags, "", *lines, ""]).lstrip()


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')


def _evaluation(score: PovScore) -> str:
    centipawns = score.white().score()
    return f"#{score.white().mate()}" if centipawns is None else f"{centipawns / 100:.2f}"
