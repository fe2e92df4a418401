"""The motifs of a line that the engine agrees with, each as a fact in words."""

import chess

from calculators.chess import motifs
from calculators.chess.exchange import victim_square
from calculators.chess.motifs.finding import Moment
from calculators.chess.narration import worded
from calculators.chess.reasons.lines import Line
from calculators.chess.reasons.measures import winning_capture
from calculators.chess.scoring import centipawns
from specs.chess import Label, Motif, Tactic
from specs.contract import Lang

# Centipawns by which the engine must agree that a motif counts. The gain often lies beyond the line's end.
_MARGIN_WITH_MATERIAL = 50
_MARGIN_WITHOUT = 150
_WINNING_CP = 200
_DEARER_CP = 250
"""A motif that both lines have is the played move's fault only if it costs this much more there."""


def found_in(line: Line, label: Label, lang: Lang) -> tuple[Tactic, ...]:
    """Praise needs two of three: a sound move, material won in the line, a winning position."""
    moment = _moment(line)
    signs = (not label.marked_down, moment.line_gain > 0, centipawns(line.score) >= _WINNING_CP)
    tactics = _tactics(moment, sum(signs) >= 2, lang)
    # What comes later is to the student's credit only if checks and captures lead there.
    return tuple(tactic for tactic in tactics if all("x" in san or "+" in san for san in tactic.after_san[::2]))


def missed_in(best: Line, played: Line, found: tuple[Tactic, ...], loss_cp: int, lang: Lang) -> tuple[Tactic, ...]:
    """A move that takes a hanging piece has not missed it, even if it takes the wrong way."""
    seen = {_point_of(tactic) for tactic in found}
    if played.board.is_capture(played.move):
        seen.add((Motif.HANGING_PIECE, chess.square_name(victim_square(played.board, played.move))))
    return tuple(tactic for tactic in _agreed(_moment(best), loss_cp, lang) if _point_of(tactic) not in seen)


def allowed_by(played: Line, best: Line, loss_cp: int, lang: Lang) -> tuple[Tactic, ...]:
    """What the best move allows too, at about the same cost, is no fault of the played one.

    A mate is told all the same, with the motifs that bring it about.
    """
    if not played.reply:
        return ()
    after = played.board.copy()
    after.push(played.move)
    tactics = _agreed(Moment(after, played.reply.moves, played.reply.mates), loss_cp, lang)
    if not tactics or not best.reply or played.is_mated:
        return tactics
    anyway = set()
    if loss_cp < _DEARER_CP:
        anyway = {_point_of(tactic) for tactic in _tactics(_moment(best.reply), True, lang)}
        if played.moves[1] == best.moves[1] and not _meets_either_move(played, best):
            anyway |= {_point_of(tactic) for tactic in tactics if not tactic.after_san}
    if _is_taken_anyway(played, best):
        anyway |= {_point_of(tactic) for tactic in tactics if tactic.motif is Motif.HANGING_PIECE}
    return tuple(tactic for tactic in tactics if _point_of(tactic) not in anyway)


def _meets_either_move(played: Line, best: Line) -> bool:
    """Whether the reply lands where the two lines have different pieces."""
    return played.moves[1].to_square in (played.move.to_square, best.move.from_square, best.move.to_square)


def _is_taken_anyway(played: Line, best: Line) -> bool:
    """Whether the reply takes a piece that the best line loses too, or leaves to be taken at no lesser cost."""
    reply = played.moves[1]
    if _meets_either_move(played, best):
        return False
    is_left = winning_capture(best.after, reply.to_square) is not None
    return (reply in best.moves[1:6:2] and played.gain + 1 >= best.gain) or (is_left and played.gain >= best.gain)


def _moment(line: Line) -> Moment:
    return Moment(line.board, line.moves, line.mates)


def _agreed(moment: Moment, loss_cp: int, lang: Lang) -> tuple[Tactic, ...]:
    """A mate, and any other motif if the engine agrees that the student's move lost ground."""
    return _tactics(moment, loss_cp >= (_MARGIN_WITH_MATERIAL if moment.line_gain > 0 else _MARGIN_WITHOUT), lang)


def _tactics(moment: Moment, pays: bool, lang: Lang) -> tuple[Tactic, ...]:
    san = moment.board.san(moment.move)
    return tuple(worded(finding, san, lang) for finding in motifs.detect(moment)) if pays or moment.mates else ()


def _point_of(tactic: Tactic) -> tuple[Motif, str]:
    """Equal for two tactics that win the same piece, as when it can be taken in two ways."""
    return tactic.motif, tactic.squares[0]
