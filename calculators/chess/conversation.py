"""The positions and moves that a conversation has established: the person's, their files' and earlier results'."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import PurePath

import chess

from calculators.chess.lines import Position
from calculators.chess.mentions import Mention, Run, runs_in
from calculators.chess.position import read_position
from calculators.chess.spelling import notations_of
from specs.brief import Attachment, Brief
from specs.chess import MAX_PLIES
from specs.contract import Lang
from specs.envelope import Envelope
from specs.errors import CalcgateError, InvalidInput

_MOST_MOVES = 3 * MAX_PLIES
"""Once the latest messages name this many moves, older ones count only by their results."""
_MOST_RUNS = 200
"""The same for runs of moves, each of which may be looked for all along the game."""
_LOOK_BACK_PLIES = 200
_TEXT_SUFFIXES = ("", ".pgn", ".fen", ".epd", ".txt", ".md")
_LONGEST_FILE_BYTES = 100_000
_PLAIN_OPENINGS = ("e2e4", "d2d4")
"""Said with no position, these are first moves. Any other may as well come from the middle of a game."""
_ENGLISH = frozenset[Lang](["en"])


@dataclass(frozen=True)
class Doubt:
    """Why a mention is not one move in one position. `kind` is a key under `ask` in `words/chess_brief.toml`."""

    kind: str
    mention: Mention


@dataclass
class Established:
    """
    Attributes:
        positions: By `Position.key`.
        edges: Each position's key with a move, in UCI, that was played, offered or calculated there.
        current: Where the game stands, if that is known.
        asked: The position after the move that the last message is about.
        doubt: The first thing in the last message that could not be placed.
    """

    positions: dict[str, Position] = field(default_factory=dict)
    edges: set[tuple[str, str]] = field(default_factory=set)
    current: Position | None = None
    asked: Position | None = None
    doubt: Doubt | None = None

    def has(self, board: chess.Board, move: chess.Move) -> bool:
        return (board.epd(), move.uci()) in self.edges


def established(brief: Brief) -> Established:
    """Follow the conversation that ends with this brief. A move that fits two moments gives an edge at both."""
    messages = [*brief.earlier, brief]
    runs: dict[int, list[Run]] = {}
    moves_left, runs_left = _MOST_MOVES, _MOST_RUNS
    for at in reversed(range(len(messages))):
        runs[at] = _runs_of(messages[at])
        moves_left -= sum(len(run.mentions) for run in runs[at])
        runs_left -= len(runs[at])
        if moves_left <= 0 or runs_left <= 0:
            break
    follower = _Follower()
    for at, message in enumerate(messages):
        follower.hear(runs.get(at, []), message.lang)
        for result in message.results:
            follower.take(result, moves_on=message is not brief and follower.known.asked is None)
    return follower.known


def _runs_of(brief: Brief) -> list[Run]:
    attached = [run for file in brief.files for run in runs_in(_text_of(file))]
    if sum(run.is_anchor and not run.first.is_fen for run in attached) > 1:
        # Of several games, none is the one that is asked about.
        attached = [replace(run, cues=frozenset(["after"])) for run in attached]
    if len(attached) > _MOST_RUNS or sum(len(run.mentions) for run in attached) > _MOST_MOVES:
        attached = []
    runs = attached + runs_in(brief.text, brief.words)
    # "Was Qg4 good after 1.e4 e5?" names the move before its position.
    for at, run in enumerate(runs):
        if run.is_anchor or ("after" in run.cues and run is runs[-1]):
            is_told_in_order = "then" in run.cues or "own" in run.cues or (at and runs[0].is_anchor)
            return runs if is_told_in_order and not run.first.is_fen else [run, *runs[:at], *runs[at + 1 :]]
        if len(run.mentions) > 1:
            break
    return runs


def _text_of(file: Attachment) -> str:
    if PurePath(file.name).suffix.lower() not in _TEXT_SUFFIXES:
        return ""
    try:
        content = file.read()
    except CalcgateError:
        return ""
    # A part of a file would end in the middle of a game.
    if len(content) > _LONGEST_FILE_BYTES:
        return ""
    for encoding in ("utf-16",) if content.startswith((b"\xff\xfe", b"\xfe\xff")) else ("utf-8-sig", "cp1251"):
        with suppress(UnicodeDecodeError):
            return "" if "\0" in (text := content.decode(encoding)) else text
    return ""


@dataclass(frozen=True)
class _Attempt:
    """How far a run goes from one position."""

    line: Sequence[Position]
    doubt: Doubt | None = None


class _Follower:
    def __init__(self) -> None:
        self.known = Established()
        self._start = Position(chess.Board())
        self._line_end: Position | None = None
        """Outlives `current`: a numbered move can still mend a score sheet that broke off."""
        self._focus: Position | None = None
        """After the move that an alternative would replace."""
        self._unplaced: list[Run] = []
        self._notations = _ENGLISH
        self._leads_up = False

    def hear(self, runs: Sequence[Run], lang: Lang) -> None:
        known = self.known
        known.asked = known.doubt = None
        if len(runs) == 1 and (runs[0].is_anchor or len(runs[0].mentions) > 1):
            runs = [*runs, *self._unplaced]
        if not runs:
            return
        used = notations_of(one.spellings[0] for run in runs for one in run.mentions if not one.is_fen)
        self._notations = frozenset(used if used in ({"fr"}, {"en"}) else {"en", lang, *used})
        self._unplaced, rank = [], 0
        own_side: chess.Color | None = None
        for at, run in enumerate(runs):
            if len(runs) > 1 and self._only_points(run):
                continue
            self._leads_up = at > 0 and "after" in runs[at - 1].cues
            following = runs[at + 1] if at + 1 < len(runs) else None
            if following and "aside" in following.cues and (replaced := self._restated(following)):
                self._focus = replaced[0]
            end = self._set_up(run.first) if run.first.is_fen else self._place(run, is_first=at == 0)
            if end is None and known.doubt and known.doubt.kind == "position" and not at:
                self._unplaced = list(runs)
            if end and end.parent and run.cues.isdisjoint(("after", "aside")):
                # "I played X and he answered Y" asks about X; so does "I played X and lost to Y".
                own_side = end.board.turn if "own" in run.cues and len(run.mentions) == 1 else own_side
                is_theirs = "opponent" in run.cues or own_side not in (None, end.board.turn)
                own_rank = 1 if is_theirs and len(run.mentions) == 1 else 2
                if own_rank >= rank:
                    known.asked, rank = end, own_rank
        if known.doubt:
            known.asked = None
        elif known.asked:
            self._focus = known.asked

    def take(self, envelope: Envelope, *, moves_on: bool) -> None:
        request, result = envelope.request, envelope.result
        if not isinstance(result.get("fen_after"), str) or "move" not in request:
            return
        with suppress(InvalidInput):
            root = Position(read_position(request["fen"])) if request.get("fen") else self._start
            before = self._replay(root, request.get("moves", ()))
            after = self._replay(before, [request["move"]])
            self._replay(before, result.get("best_move", {}).get("line_san", ()))
            self._replay(after, result.get("punishment_line_san", ()))
            if moves_on:
                self.known.current = self._line_end = self._focus = after

    def _replay(self, position: Position, spellings: Iterable[str]) -> Position:
        for spelling in spellings:
            if not (moves := position.moves_spelled(spelling, _ENGLISH)):
                raise InvalidInput(f"A result's move {spelling!r} cannot be played.")
            self._record([position := position.after(moves[0])])
        return position

    def _record(self, line: Iterable[Position]) -> None:
        for position in line:
            self.known.positions[position.key] = position
            if position.parent:
                self.known.positions.setdefault(position.parent.key, position.parent)
                self.known.edges.add((position.parent.key, position.move.uci()))

    def _doubt(self, doubt: Doubt) -> None:
        self.known.doubt = self.known.doubt or doubt

    def _only_points(self, run: Run) -> bool:
        """Whether it names a square for the piece that stands there."""
        mention, current = run.first, self.known.current
        if len(run.mentions) > 1 or not mention.square or not current or run.cues & {"own", "opponent"}:
            return False
        standing = current.board.piece_type_at(chess.parse_square(mention.square))
        return standing is not None and mention.piece in (None, chess.piece_name(standing))

    def _set_up(self, fen: Mention) -> Position | None:
        try:
            position = Position(read_position(fen.quote))
            self._record([position])
        except InvalidInput:
            position = None
            self._doubt(Doubt("fen", fen))
        self.known.current, self._line_end, self._focus = position, position, None
        return position

    def _place(self, run: Run, *, is_first: bool) -> Position | None:
        known = self.known
        if known.doubt and run.first.ply is None:
            # It may follow the move that could not be read, so nobody knows where the game stands.
            known.current = None
            return None
        if len(run.mentions) > MAX_PLIES + 1:
            self._doubt(Doubt("long", run.first))
            known.current = self._line_end = self._focus = None
            return None
        attempts = [self._attempt(origin, run) for origin in self._origins(run, is_first=is_first)]
        fitting = [attempt.line for attempt in attempts if not attempt.doubt]
        is_unclear = any(attempt.doubt and attempt.doubt.kind == "ambiguous" for attempt in attempts)
        # "After these moves I played X" tells of a new move, even if X was also played earlier.
        may_restate = not (fitting or is_unclear or (self._leads_up and "aside" not in run.cues))
        if may_restate and (restated := self._restated(run)):
            if len(restated) > 1:
                self._doubt(Doubt("when", run.first))
            self._focus = restated[0]
            return restated[0]
        if not fitting:
            self._break_off(run, attempts, is_first=is_first)
            return None
        for line in fitting:
            self._record(line)
        end = fitting[0][-1]
        is_clear = run.first.ply is not None or run.cues & {"instead", "opening"} or end is self._focus
        if len(fitting) > 1 and not is_clear:
            self._doubt(Doubt("when", run.first))
            return None
        # To speak of a move of the game again does not take the game back to it.
        is_known = len(run.mentions) == 1 and known.current and end in known.current.back() and not run.is_anchor
        if "aside" not in run.cues and not is_known:
            known.current = self._line_end = end
        self._focus = end
        return end

    def _break_off(self, run: Run, attempts: Sequence[_Attempt], *, is_first: bool) -> None:
        if not attempts:
            self._doubt(Doubt("position", run.first))
            if run.first.ply is not None:
                self.known.current = self._focus = None
            return
        best = max(attempts, key=lambda one: (len(one.line), one.doubt is not None and one.doubt.kind == "ambiguous"))
        self._doubt(best.doubt or Doubt("illegal", run.first))
        self._record(best.line)
        if best.line:
            self.known.current = self._line_end = best.line[-1]
        # A correction takes the place of the move that failed, not of the one before it.
        if best.line or len(run.mentions) > 1 or not is_first:
            self._focus = None
        if len(best.line) < len(run.mentions) - 1:
            self.known.current = None

    def _origins(self, run: Run, *, is_first: bool) -> list[Position]:
        """The positions that a run may start from, the likeliest first."""
        current, ply = self.known.current, run.first.ply
        if ply is not None:
            line = list(self._line_end.back()) if self._line_end else []
            numbered = [position for position in line if position.board.ply() == ply]
            # The counters of a FEN are often left at 1.
            is_set_up = current and line and line[-1] is not self._start and current.board.ply() % 2 == ply % 2
            if ply == 0 and (is_first or not is_set_up):
                return [self._start, *(position for position in numbered if position is not self._start)]
            return numbered or ([current] if current and is_set_up else [])
        origins = [current] if current else []
        replaced = self._focus.parent if self._focus else None
        if replaced and "then" not in run.cues and (is_first or "instead" in run.cues):
            origins.insert(0 if "instead" in run.cues else len(origins), replaced)
        if is_first and self._may_open(run):
            origins.insert(0 if "opening" in run.cues else len(origins), self._start)
        return list(dict.fromkeys(origins))

    def _may_open(self, run: Run) -> bool:
        attempt = self._attempt(self._start, Run(run.mentions[:2]))
        if len(run.mentions) > 1:
            return len(attempt.line) > 1 or (bool(attempt.line) and self._line_end is None)
        if attempt.doubt or "then" in run.cues:
            return False
        return "opening" in run.cues or (self._line_end is None and attempt.line[0].move.uci() in _PLAIN_OPENINGS)

    def _attempt(self, position: Position, run: Run) -> _Attempt:
        line: list[Position] = []
        for mention in run.mentions:
            meanings = [position.moves_spelled(spelling, self._notations) for spelling in mention.spellings]
            moves = {move for meaning in meanings for move in meaning or ()}
            if None in meanings or len(moves) != 1:
                return _Attempt(line, Doubt("ambiguous" if moves or None in meanings else "illegal", mention))
            line.append(position := position.after(moves.pop()))
        return _Attempt(line)

    def _restated(self, run: Run) -> list[Position]:
        """The positions after each move of the game that a lone mention can name."""
        if len(run.mentions) > 1 or run.first.ply is not None or "then" in run.cues or not self._line_end:
            return []
        return [
            position
            for position in islice(self._line_end.back(), _LOOK_BACK_PLIES)
            if position.parent and position.was_reached_by(run.first.spellings, self._notations)
        ]
