"""Tactical motifs, one detector a file. Each looks at one move and the line that follows it."""

from calculators.chess.motifs import fork, hanging_piece, mate, pin
from calculators.chess.motifs.finding import Finding, Moment

_DETECTORS = (mate.detect, hanging_piece.detect, fork.detect, pin.detect)


def detect(moment: Moment) -> list[Finding]:
    """What the move does on the board, the most instructive first. Whether it pays is the engine's to say."""
    return [finding for detector in _DETECTORS if (finding := detector(moment))]
