"""Tactical motifs, one detector a file. Each looks at one move and the line that follows it."""

from collections.abc import Iterator
from dataclasses import replace

from calculators.chess import exchange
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
from calculators.chess.motifs.finding import Finding, Moment, placed
from specs.chess import Motif

_OWN_MOVES = 4
_NEAR_MOVES = 2
_LEAST_FAR_GAIN = 2
"""Beyond the near moves, a pawn won is the small change of an engine's line, and no lesson."""

_FIRST_MOVE_ONLY = (mate.detect, mate_in_2.detect, hanging_piece.detect)
_TO_THE_MATE = (back_rank_mate.detect, smothered_mate.detect, double_check.detect)
_ANY_MOVE = (
    *_TO_THE_MATE,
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

    The most instructive comes first: a mate, a hanging piece, and then whatever happens soonest.
    """
    findings = [finding for detector in _FIRST_MOVE_ONLY if (finding := detector(moment))]
    loose = next((finding for finding in findings if finding.motif is Motif.HANGING_PIECE), None)
    waiting = list(_ANY_MOVE)
    for index, step in enumerate(_steps(moment)):
        for detector in tuple(waiting):
            if (index < _OWN_MOVES or detector in _TO_THE_MATE) and (finding := detector(step)):
                finding = replace(finding, line_san=moment.sans(2 * index + 1)) if index else finding
                if not _is_small_change(finding) and not (loose and _only_accompanies(finding, loose, moment)):
                    waiting.remove(detector)
                    findings.append(finding)
    return sorted(findings, key=lambda finding: not finding.motif.is_mate)


def _steps(moment: Moment) -> Iterator[Moment]:
    """The side's first moves, or all of them in a line that mates."""
    step: Moment | None = moment
    for _ in range(len(moment.line) if moment.mates else _OWN_MOVES):
        if step is None:
            return
        yield step
        step = step.next


def _is_small_change(finding: Finding) -> bool:
    if finding.gain is None or finding.motif is Motif.DOUBLE_CHECK:
        return False
    return finding.ply >= 2 * _NEAR_MOVES and finding.gain < _LEAST_FAR_GAIN


def _only_accompanies(finding: Finding, loose: Finding, moment: Moment) -> bool:
    """Beside a hanging piece, a pin counts if the capture needs it, and a later motif if it wins more."""
    if finding.gain is None or loose.gain is None:
        return False
    if finding.motif is Motif.PIN and not finding.ply:
        board, move = moment.board, moment.move
        spares_the_taker = finding.pieces.get("intruder") == placed(moment.after, moment.landing)
        return not spares_the_taker or exchange.haul(board, move) > exchange.value_at(board, move.from_square)
    return finding.ply > 0 and finding.motif is not Motif.DOUBLE_CHECK and finding.gain <= loose.gain
