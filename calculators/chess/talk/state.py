"""What is kept of a conversation about chess. Slots of `words/reading_talk.toml` are named after these fields."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any, Literal, Self

import chess
from pydantic import Field

from calculators.chess.talk.lines import Position
from specs.chess import MAX_PLIES
from specs.contract import Contract, Lang
from specs.language.moves import localized
from specs.sparring import DEFAULT_LEVEL
from specs.vocabulary import Words

_MOST_KNOWN_LINES = 60
_MOST_KNOWN_PLIES = 3 * MAX_PLIES


class _Record(Contract):
    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Mention(_Record):
    """A move, or a FEN. "I castled" has two `spellings`. With `square`, it may only say where a `piece` stands.

    "Knight takes queen" has no spelling, but a `victim`.
    """

    quote: str
    spellings: tuple[str, ...] = ()
    ply: int | None = None
    square: str | None = None
    piece: str | None = None
    victim: str | None = None


class Run(_Record):
    """A FEN, or moves with no words between them, and what the words around say of it."""

    mentions: tuple[Mention, ...]
    is_fen: bool = False
    player: Literal["own", "opponent"] | None = None
    leads_up: bool = False  # "after…": it is not asked about
    is_next: bool = False  # "then…"
    is_opening: bool = False
    is_asked: bool = False  # "was f6…": it is a move, even if a pawn now stands there
    after_unknown_word: bool = False  # which may name a piece
    is_alternative: bool = False
    is_aside: bool = False  # "instead of…": it was not played, or is taken back
    replaces: Mention | None = None
    notations: tuple[Lang, ...] = ()

    @property
    def first(self) -> Mention:
        return self.mentions[0]

    @property
    def is_single(self) -> bool:
        return len(self.mentions) == 1

    @property
    def is_anchor(self) -> bool:
        """Whether it needs no position from elsewhere."""
        return self.is_fen or self.first.ply == 0


class Doubt(Contract):
    """Why a mention is not one move in one position. `kind` is a key under `ask` in `chess_brief.toml`."""

    kind: str
    quote: str
    choices_san: tuple[str, ...] = ()

    def question(self, lang: Lang) -> str:
        choices = ", ".join(localized(san, lang) for san in self.choices_san)
        return Words("chess_brief", lang)(f"ask.{self.kind}", move=self.quote, choices=choices)


class Wishes(_Record):
    """What one message asks for, besides naming moves."""

    play: bool = False
    new_game: bool = False
    go: bool = False
    side: Literal["white", "black"] | None = None
    level: int | float | None = None
    hint: bool = False
    stuck: bool = False  # "I don't know", "more": a hint, if a move is to be found
    thanks: bool = False
    verdict: bool = False
    mover: Literal["white", "black", "own", "opponent"] | None = None  # whose move is asked about
    looks_back: bool = False  # it is about the position or an earlier move, not the last one
    why: bool = False
    about: Literal["assessment", "threat", "moves", "board", "opening"] | None = None  # a question on the position
    better: bool = False  # "what should he have played?"
    take_back: bool = False
    resign: bool = False
    give_up: bool = False  # a game, or else a puzzle
    solution: bool = False
    puzzle: bool = False
    review: bool = False
    lost: bool = False
    game: int | float | None = None
    last_games: int | float | None = None
    filters: tuple[str, ...] = ()  # the words that pick some of a player's games
    is_question: bool = False
    names_moves: bool = False
    gives_games: bool = False
    unread: tuple[int, ...] = ()  # where the numbers start that no phrase has taken

    @property
    def invites(self) -> bool:
        return self.play or self.new_game or (not self.verdict and (self.go or self.level is not None))


class Step(_Record):
    """A call that a message asks for; or else why it cannot be made, as a key under `ask` in `lesson.toml`."""

    tool: str
    values: dict[str, Any] = Field(default_factory=dict)
    ask: str = ""


class Talk(_Record):
    """The game that a conversation is about. The last five fields are of its latest message."""

    current: Position | None = None
    line_end: Position | None = None  # outlives `current`: a numbered move can mend a score sheet that broke off
    focus: Position | None = None  # after the move that an alternative would replace
    judged: Position | None = None  # after the last move that was asked about and analysed
    known: tuple[Position, ...] = ()  # lines that were given or calculated, the latest first
    unplaced: tuple[Run, ...] = ()  # moves that wait for their position
    games: dict[str, str] = Field(default_factory=dict)  # the last `file` or pasted `pgn`
    awaited: Position | None = None  # where the sparring partner waits for the person's move
    is_invited: bool = False  # no move has answered the call to play, so the person may make one
    side: Literal["white", "black"] | None = None
    level: int = DEFAULT_LEVEL
    seed: int = 0
    resigned: Position | None = None
    student: chess.Color | None = None  # the person's side in the game that is spoken of
    # The positions in which the person is to find the move, by `Position.key`, with the last hint's step, or 0.
    hints: dict[str, int] = Field(default_factory=dict)
    puzzle: Position | None = None  # the last one that was set
    stock_seed: int = 0  # picks the next stock puzzle
    mistakes: tuple[Position, ...] = ()  # after each of the person's own, the next puzzle's first
    subject: Position | None = None  # after the move that a bare "why?" is about
    told: tuple[str, ...] = ()  # the parts of its explanation that were given
    wishes: Wishes = Wishes()
    asked: Position | None = None  # after the move that it is about
    doubt: Doubt | None = None
    is_for_partner: bool = False
    step: Step | None = None

    @property
    def is_persons_turn(self) -> bool:
        """Whether a sparring game stands where the partner left it."""
        return bool(self.current and self.awaited and self.current.key == self.awaited.key)

    @property
    def is_sparring(self) -> bool:
        return bool(self.awaited and self.awaited.leads_to(self.current))

    @property
    def is_solving(self) -> bool:
        """Whether the person is to find the move themselves."""
        return bool(self.current and self.current.key in self.hints)

    @property
    def has_just_moved(self) -> bool:
        """Whether the last move is known to be the person's own."""
        return bool(self.current and self.current.moves and self.current.mover == self.student)

    def color_of(self, player: str | None) -> chess.Color | None:
        """Of `white`, `black`, `own` or `opponent`, if it is known."""
        colors = {"white": chess.WHITE, "black": chess.BLACK}
        own = self.awaited.board.turn if self.awaited and self.is_persons_turn else self.student
        own = colors.get(self.side or "") if own is None else own
        if own is not None:
            colors |= {"own": own, "opponent": not own}
        return colors.get(player or "")

    def about(self, subject: Position | None) -> Self:
        """What was told of a move is remembered for as long as it stays the subject."""
        is_same = subject and self.subject and subject.key == self.subject.key
        return self if is_same else self.but(subject=subject, told=())

    def standing_at(self, position: Position | None, focus: Position | None = None) -> Self:
        return self.but(current=position, line_end=position, focus=focus).knowing(position)

    def doubting(self, kind: str, mention: Mention, choices_san: tuple[str, ...] = ()) -> Self:
        """Only the first doubt of a message is put to the person."""
        return self.but(doubt=self.doubt or Doubt(kind=kind, quote=mention.quote, choices_san=choices_san))

    def knowing(self, line: Position | None) -> Self:
        """The oldest lines are forgotten."""
        if line is None or any(map(line.leads_to, self.known)):
            return self
        lines = [line, *(other for other in self.known if not other.leads_to(line))][:_MOST_KNOWN_LINES]
        totals = list(accumulate(len(each.moves) for each in lines))
        return self.but(known=tuple(lines[: bisect_right(totals, _MOST_KNOWN_PLIES)]))

    def has(self, board: chess.Board) -> bool:
        """Whether the position is one of the conversation, however it is reached."""
        boards = (each for line in (self.line_end, *self.known) if line for each in line.walk())
        return any(each.occupied == board.occupied and each.epd() == board.epd() for each in boards)
