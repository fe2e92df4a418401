"""Winning chances and verdicts, by Lichess's formulas (scalachess `eval.scala`, lila `Advice.scala`)."""

from math import exp

from chess.engine import Score

from specs.chess import Label

_SLOPE = 0.00368208
_CP_CEILING = 1000
_MATE_CP = 100_000
_DROPS = ((0.3, Label.BLUNDER), (0.2, Label.MISTAKE), (0.1, Label.INACCURACY))


def winning_chances(centipawns: float) -> float:
    """From -1 to 1: wc = 2 / (1 + exp(-0.00368208 · cp)) - 1.

    >>> round(winning_chances(300), 3)
    0.502
    """
    return 2 / (1 + exp(-_SLOPE * centipawns)) - 1


def centipawns(score: Score) -> int:
    """A score on one scale, on which any mate is beyond any material."""
    value = score.score(mate_score=_MATE_CP)
    return (_MATE_CP if value > 0 else -_MATE_CP) if score.is_mate() else value


def win_pct(score: Score) -> float:
    """win% = 50 + 50 · wc, with cp clamped to ±1000 and a mate counted as ±1000.

    >>> from chess.engine import Cp, Mate
    >>> round(win_pct(Cp(15)), 1), round(win_pct(Mate(-2)), 1)
    (51.4, 2.5)
    """
    return 50 + 50 * winning_chances(max(-_CP_CEILING, min(_CP_CEILING, centipawns(score))))


def judge(before: Score, after: Score) -> Label:
    """The label of a move that is not the engine's first choice. Both scores are the mover's."""
    was, now = centipawns(before), centipawns(after)
    if was == _MATE_CP:
        return Label.GOOD if now == _MATE_CP else _mate_slip(now)
    if was == -_MATE_CP or now == _MATE_CP:
        return Label.GOOD
    if now == -_MATE_CP:
        return _mate_slip(-was)
    drop = winning_chances(was) - winning_chances(now)
    return next((label for least, label in _DROPS if drop >= least), Label.GOOD)


def _mate_slip(lead_cp: int) -> Label:
    """Losing or allowing a mate matters less when the game is decided anyway."""
    if lead_cp > 999:
        return Label.INACCURACY
    return Label.MISTAKE if lead_cp > 700 else Label.BLUNDER
