"""Tactical motifs, one detector a file. Each looks at one move and the line that follows it."""

from collections.abc import Iterator
from dataclasses import replace

from calculators.chess.motifs import (
    back_rank_mate,
    capturing_defender,
    deflection,
    discovered_attack,
    double_check,
    fork,
    hanging_piece,
    mate,
    mate_in_2,
    pin,
    skewer,
    smothered_mate,
    trapped_piece,
)
from calculators.chess.motifs.finding import Finding, Moment

_OWN_MOVES = 4
_NEAR_MOVES = 2
_LEAST_FAR_GAIN = 2
"""Beyond the near moves, a pawn won is the small change of an engine's line, and no lesson."""

_FIRST_MOVE_ONLY = (mate.detect, mate_in_2.detect, hanging_piece.detect)
_ANY_MOVE = (
    back_rank_mate.detect,
    smothered_mate.detect,
    double_check.detect,
    fork.detect,
    skewer.detect,
    discovered_attack.detect,
    pin.detect,
    trapped_piece.detect,
    capturing_defender.detect,
    deflection.detect,
)


def detect(moment: Moment) -> list[Finding]:
    """What the line does on the board, each motif once. Whether it pays is the engine's to say.

    The most instructive comes first: a mate, and then whatever happens soonest.
    """
    findings = [finding for detector in _FIRST_MOVE_ONLY if (finding := detector(moment))]
    waiting = list(_ANY_MOVE)
    for index, step in enumerate(_steps(moment)):
        for detector in tuple(waiting):
            finding = detector(step)
            if finding and (index < _NEAR_MOVES or finding.gain is None or finding.gain >= _LEAST_FAR_GAIN):
                waiting.remove(detector)
                findings.append(replace(finding, line_san=moment.sans(2 * index + 1)) if index else finding)
    return sorted(findings, key=lambda finding: not finding.motif.is_mate)


def _steps(moment: Moment) -> Iterator[Moment]:
    step: Moment | None = moment
    for _ in range(_OWN_MOVES):
        if step is None:
            return
        yield step
        step = step.next
