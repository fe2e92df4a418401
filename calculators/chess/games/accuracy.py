"""Accuracy, by Lichess's formulas (lila `AccuracyPercent.scala`)."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp
from statistics import fmean, harmonic_mean, pstdev

import chess


def move_accuracy(drop_pct: float) -> float:
    """103.1668 · exp(-0.043544 · drop) - 3.1669 + 1, within 0-100, for a drop in win% points.

    >>> [round(move_accuracy(drop)) for drop in (-5, 0, 10, 90)]
    [100, 100, 65, 0]
    """
    return max(0, min(100, 103.1668100711649 * exp(-0.04354415386753951 * drop_pct) - 3.166924740191411 + 1))


def move_accuracies(white_win_pcts: Sequence[float], first: chess.Color) -> list[float]:
    """From White's chances in each position, the start included. `first` is the side that moves first."""
    return [
        move_accuracy((before - after) * (1 if (ply % 2 == 0) == first else -1))
        for ply, (before, after) in enumerate(pairwise(white_win_pcts))
    ]


def game_accuracy(white_win_pcts: Sequence[float], first: chess.Color, color: chess.Color) -> float | None:
    """The mean of a mean that weighs volatile stretches more, and a harmonic mean.

    >>> round(game_accuracy([50, 50, 50, 10, 10], chess.WHITE, chess.WHITE), 1)
    23.4
    """
    size = min(max(2, min(8, (len(white_win_pcts) - 1) // 10)), len(white_win_pcts))
    windows = [white_win_pcts[at : at + size] for at in range(len(white_win_pcts) - size + 1)]
    weights = [max(0.5, min(12, pstdev(window))) for window in [windows[0]] * (size - 2) + windows]
    own = slice(int(color != first), None, 2)
    if not (accuracies := move_accuracies(white_win_pcts, first)[own]):
        return None
    return (fmean(accuracies, weights[own]) + harmonic_mean([max(1.0, each) for each in accuracies])) / 2
