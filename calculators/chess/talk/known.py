"""The positions and moves that a conversation has established."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import chess

from calculators.chess.talk.lines import Position
from calculators.chess.talk.mentions import Mention
from specs.contract import Lang
from specs.vocabulary import Words

ENGLISH = frozenset[Lang](["en"])


@dataclass(frozen=True)
class Doubt:
    """Why a mention is not one move in one position. `kind` is a key under `ask` in `words/chess_brief.toml`."""

    kind: str
    mention: Mention

    def question(self, lang: Lang) -> str:
        return Words("chess_brief", lang)(f"ask.{self.kind}", move=self.mention.quote)


@dataclass
class Established:
    """
    Attributes:
        positions: By `Position.key`.
        edges: Each position's key with a move, in UCI, that was played, offered or calculated there.
        current: Where the game stands, if that is known.
        line_end: Outlives `current`: a numbered move can still mend a score sheet that broke off.
        focus: After the move that an alternative would replace.
        asked: The position after the move that the last message is about.
        doubt: The first thing in the last message that could not be placed.
        awaited: Where the sparring partner waits for the person's move.
        side: The person's colour, if they have said it.
        level: The sparring level that was last asked for or played at.
        hints: The last step that was given, by `Position.key`.
    """

    start: Position = field(default_factory=lambda: Position(chess.Board()))
    positions: dict[str, Position] = field(default_factory=dict)
    edges: set[tuple[str, str]] = field(default_factory=set)
    current: Position | None = None
    line_end: Position | None = None
    focus: Position | None = None
    asked: Position | None = None
    doubt: Doubt | None = None
    awaited: Position | None = None
    side: chess.Color | None = None
    level: float | None = None
    hints: dict[str, int] = field(default_factory=dict)

    @property
    def is_persons_turn(self) -> bool:
        """Whether a sparring game stands where the partner left it."""
        return bool(self.current and self.awaited and self.current.key == self.awaited.key)

    def stand_at(self, position: Position, focus: Position | None = None) -> None:
        self.current, self.line_end, self.focus = position, position, focus

    def has(self, board: chess.Board, move: chess.Move) -> bool:
        return (board.epd(), move.uci()) in self.edges

    def record(self, line: Iterable[Position]) -> None:
        for position in line:
            self.positions[position.key] = position
            if position.parent:
                self.positions.setdefault(position.parent.key, position.parent)
                self.edges.add((position.parent.key, position.move.uci()))
