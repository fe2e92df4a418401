"""What the opponent would do if it were their turn, and whether a move stops it."""

from collections.abc import Callable
from dataclasses import dataclass

import chess

from calculators.chess import exchange
from calculators.chess.engine import EnginePool, Search
from calculators.chess.reasons import measures
from calculators.chess.reasons.lines import Line, naming
from calculators.chess.scoring import centipawns
from specs.chess import Observation, ReasonKind, Theme

_NODES_SHARE = 10
"""The search with the turn passed has this many times fewer nodes. A threat that needs more is none to a child."""

_LONGEST_MATE = 3
_LONGEST_PLIES = 5
_LEAST_COST_CP = 70
_WINNING_CP, _WIDE_MARGIN_CP = 300, 200
"""A check or capture that would be winning, and gains this much on the position as it is, may pay off late."""


def start_search(pool: EnginePool, board: chess.Board, nodes: int) -> Callable[[], Search | None]:
    """Begins the search with the turn passed, and gives a way to wait for it. In check there is none."""
    passed = exchange.with_turn_passed(board)
    if board.is_check() or passed.is_game_over():
        return lambda: None
    passed.clear_stack()  # An engine takes no null move.
    answer = pool.start(passed, nodes // _NODES_SHARE)
    return lambda: answer.result()[0]


@dataclass(frozen=True)
class Threat:
    """`line` is the opponent's, from the position with the turn passed. A long one is told as far as `plies`."""

    line: Line
    plies: int | None = None

    @property
    def move(self) -> chess.Move:
        return self.line.move

    @property
    def victim(self) -> chess.Square | None:
        """The piece that the move wins outright, if that is the threat."""
        board, move = self.line.board, self.move
        is_plain = not self.line.mates and board.is_capture(move) and exchange.gain(board, move) > 0
        return exchange.victim_square(board, move) if is_plain else None

    def observe(self, kind: ReasonKind, prefix: str) -> Observation:
        """Its sentence is the prefix with `mate`, `attack`, `capture` or `material`."""
        line = self.line
        if line.mates:
            found = line.observe(kind, f"{prefix}.{'mate' if line.after.is_checkmate() else 'attack'}")
        elif self.victim is not None:
            found = naming(line.observe(kind, f"{prefix}.capture"), line.board, victim=self.victim)
        else:
            found = line.material(kind, f"{prefix}.material", self.plies)
        return found.model_copy(update={"line": ("0000", *found.line), "ply": 1})

    def is_carried_out_in(self, line: Line) -> bool:
        """Whether the opponent gets what was threatened."""
        if not line.reply or (self.line.mates and not line.is_mated):
            return False
        if self.line.mates:
            return self.move in line.moves[1:6:2]
        return line.reply.gain > 0 and line.reply.move.to_square == self.move.to_square and self._still_works(line)

    def stands_in(self, line: Line) -> bool:
        """Whether it is carried out, or at least the same piece is taken at once, whatever comes of that."""
        is_taken = self.victim is not None and line.moves[1:2] == (self.move,) and self._still_works(line)
        return is_taken or self.is_carried_out_in(line)

    def is_stopped_by(self, line: Line) -> bool:
        if line.is_mated or line.after.is_check() or self.move in line.moves[1:4:2]:
            return False
        if self.line.after.is_checkmate():
            return measures.mate_in_one(line.after) is None
        is_safe = centipawns(line.score) >= _LEAST_COST_CP - centipawns(self.line.score)
        return is_safe and (self.victim is None or not self._still_works(line)) and (self.line.mates or line.gain >= 0)

    def _still_works(self, line: Line) -> bool:
        """A capture must still win the same piece."""
        if self.victim is None:
            return line.after.is_legal(self.move)
        return line.move.from_square != self.victim and bool(measures.winning_capture(line.after, self.victim))


def aims_of(board: chess.Board, first: chess.Move, answer: chess.Move) -> Observation | None:
    """The pieces that a quiet answer newly attacks and could win, the dearest first. `first` may pass the turn."""
    before = exchange.after(board, [first])
    after = exchange.after(before, [answer])
    if before.is_capture(answer) or after.is_check():
        return None
    attacked = after.attacks(answer.to_square) - before.attacks(answer.from_square)
    gains = {
        square: exchange.threat_by(after, answer.to_square, square)
        for square in attacked & after.occupied_co[after.turn]
    }
    victims = sorted((square for square in gains if gains[square] > 0), key=lambda square: -gains[square])
    found = Observation(kind=Theme.MAKES_THREAT, sentence="threat.aims", line=(first.uci(), answer.uci()), ply=1)
    return naming(found, after, victims=victims) if victims else None


def threat_in(search: Search | None, best: Line) -> Threat | None:
    """A short mate, or a quick win of material that the engine agrees with and that can be prevented or outdone.

    A check or a capture that wins by a wide margin need not be quick.
    """
    if not search:
        return None
    threat = Threat(Line(exchange.with_turn_passed(best.board), search.line, search.score))
    is_forcing = exchange.haul(threat.line.board, threat.move) or threat.line.after.is_check()
    costs_cp = centipawns(best.score) + centipawns(search.score)
    is_crushing = is_forcing and centipawns(search.score) >= _WINNING_CP and costs_cp >= _WIDE_MARGIN_CP
    if threat.line.mates:
        return threat if is_crushing or (search.score.mate() or 0) <= _LONGEST_MATE else None
    # A quiet move that wins a pawn in the end is a plan, and no threat.
    is_short = threat.line.settled <= _LONGEST_PLIES and (is_forcing or threat.line.gain > 1)
    is_quick = threat.victim is not None or is_short or threat.line.collects_soon
    if threat.line.gain > 0 and is_quick and (costs_cp >= _LEAST_COST_CP or threat.line.gain > 1):
        return threat
    return Threat(threat.line, threat.line.payoff) if is_crushing and threat.line.payoff else None
