"""Places the moves that a person names in the game so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import chess

from calculators.chess.position import read_position
from calculators.chess.spelling import notations_of
from calculators.chess.talk.known import ENGLISH, Doubt, Established
from calculators.chess.talk.lines import Position
from calculators.chess.talk.mentions import Mention, Run
from specs.chess import MAX_PLIES
from specs.contract import Lang
from specs.errors import InvalidInput

_LOOK_BACK_PLIES = 200
_PLAIN_OPENINGS = ("e2e4", "d2d4")
"""Said with no position, these are first moves. Any other may as well come from the middle of a game."""


@dataclass(frozen=True)
class _Attempt:
    """How far a run goes from one position."""

    line: Sequence[Position]
    doubt: Doubt | None = None


class Follower:
    def __init__(self) -> None:
        self.known = Established()
        self._unplaced: list[Run] = []
        self._notations = ENGLISH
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
                known.focus = replaced[0]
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
            known.focus = known.asked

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
            self.known.record([position])
        except InvalidInput:
            position = None
            self._doubt(Doubt("fen", fen))
        self.known.current, self.known.line_end, self.known.focus = position, position, None
        return position

    def _place(self, run: Run, *, is_first: bool) -> Position | None:
        known = self.known
        if known.doubt and run.first.ply is None:
            # It may follow the move that could not be read, so nobody knows where the game stands.
            known.current = None
            return None
        if len(run.mentions) > MAX_PLIES + 1:
            self._doubt(Doubt("long", run.first))
            known.current = known.line_end = known.focus = None
            return None
        attempts = [self._attempt(origin, run) for origin in self._origins(run, is_first=is_first)]
        fitting = [attempt.line for attempt in attempts if not attempt.doubt]
        is_unclear = any(attempt.doubt and attempt.doubt.kind == "ambiguous" for attempt in attempts)
        # "After these moves I played X" tells of a new move, even if X was also played earlier.
        may_restate = not (fitting or is_unclear or (self._leads_up and "aside" not in run.cues))
        if may_restate and (restated := self._restated(run)):
            if len(restated) > 1:
                self._doubt(Doubt("when", run.first))
            known.focus = restated[0]
            return restated[0]
        if not fitting:
            self._break_off(run, attempts, is_first=is_first)
            return None
        for line in fitting:
            known.record(line)
        end = fitting[0][-1]
        is_clear = run.first.ply is not None or run.cues & {"instead", "opening"} or end is known.focus
        if len(fitting) > 1 and not is_clear:
            self._doubt(Doubt("when", run.first))
            return None
        # To speak of a move of the game again does not take the game back to it.
        is_known = len(run.mentions) == 1 and known.current and end in known.current.back() and not run.is_anchor
        if "aside" not in run.cues and not is_known:
            known.current = known.line_end = end
        known.focus = end
        return end

    def _break_off(self, run: Run, attempts: Sequence[_Attempt], *, is_first: bool) -> None:
        if not attempts:
            self._doubt(Doubt("position", run.first))
            if run.first.ply is not None:
                self.known.current = self.known.focus = None
            return
        best = max(attempts, key=lambda one: (len(one.line), one.doubt is not None and one.doubt.kind == "ambiguous"))
        self._doubt(best.doubt or Doubt("illegal", run.first))
        self.known.record(best.line)
        if best.line:
            self.known.current = self.known.line_end = best.line[-1]
        # A correction takes the place of the move that failed, not of the one before it.
        if best.line or len(run.mentions) > 1 or not is_first:
            self.known.focus = None
        if len(best.line) < len(run.mentions) - 1:
            self.known.current = None

    def _origins(self, run: Run, *, is_first: bool) -> list[Position]:
        """The positions that a run may start from, the likeliest first."""
        current, ply = self.known.current, run.first.ply
        if ply is not None:
            line = list(self.known.line_end.back()) if self.known.line_end else []
            numbered = [position for position in line if position.board.ply() == ply]
            # The counters of a FEN are often left at 1.
            is_set_up = current and line and line[-1] is not self.known.start and current.board.ply() % 2 == ply % 2
            if ply == 0 and (is_first or not is_set_up):
                return [self.known.start, *(position for position in numbered if position is not self.known.start)]
            return numbered or ([current] if current and is_set_up else [])
        origins = [current] if current else []
        replaced = self.known.focus.parent if self.known.focus else None
        # In a sparring game a bare move is the next one, never a second try.
        may_replace = (is_first and not self.known.is_persons_turn) or "instead" in run.cues
        if replaced and "then" not in run.cues and may_replace:
            origins.insert(0 if "instead" in run.cues else len(origins), replaced)
        if is_first and self._may_open(run):
            origins.insert(0 if "opening" in run.cues else len(origins), self.known.start)
        return list(dict.fromkeys(origins))

    def _may_open(self, run: Run) -> bool:
        attempt = self._attempt(self.known.start, Run(run.mentions[:2]))
        if len(run.mentions) > 1:
            return len(attempt.line) > 1 or (bool(attempt.line) and self.known.line_end is None)
        if attempt.doubt or "then" in run.cues:
            return False
        return "opening" in run.cues or (self.known.line_end is None and attempt.line[0].move.uci() in _PLAIN_OPENINGS)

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
        if len(run.mentions) > 1 or run.first.ply is not None or "then" in run.cues or not self.known.line_end:
            return []
        return [
            position
            for position in islice(self.known.line_end.back(), _LOOK_BACK_PLIES)
            if position.parent and position.was_reached_by(run.first.spellings, self._notations)
        ]
