"""Turns the chosen points into the contract's reasons and ideas."""

from collections.abc import Sequence

import chess

from calculators.chess.reasons.choosing import Comparison, Point, merits
from calculators.chess.reasons.lines import Line
from calculators.chess.reasons.threats import Threat
from calculators.chess.reasons.wording import sentence
from specs.chess import Observation, Reason, Tactic
from specs.contract import Lang
from specs.language.moves import localized
from specs.vocabulary import Words, capitalized


def reason_of(point: Point, comparison: Comparison, lang: Lang) -> Reason:
    played, best, words = comparison.played, comparison.best, Words("chess", lang)
    if isinstance(point, Observation):
        subject = point.subject or next(iter(point.line), None)
        is_bests = subject == best.move.uci() != played.move.uci()
        fact = sentence(point, played.board, lang, frame="missed" if is_bests else "own")
        return Reason(kind=point.kind, fact=fact, is_of_best_move=is_bests)
    if point in comparison.against and point.after_san:
        fact = capitalized(point.fact) + "."
    elif point in comparison.against:
        fact = words("say.punished", move=_written(played.after, played.moves[1], lang), facts=point.fact)
    elif point in comparison.missed:
        fact = words("say.missed", move=_written(best.board, best.move, lang), facts=point.fact)
    else:
        fact = words("say.found", facts=point.fact)
    return Reason(kind=point.motif, fact=fact, is_of_best_move=point in comparison.missed)


def idea_of(line: Line, tactics: Sequence[Tactic], threat: Threat | None, lang: Lang) -> tuple[Point, str] | None:
    """The chief thing that a move does, and a sentence on it. `tactics` are the move's own."""
    point = next(iter(merits(line, tactics, threat)), None)
    if isinstance(point, Tactic):
        return point, Words("chess", lang)("say.idea", move=_written(line.board, line.move, lang), fact=point.fact)
    return (point, sentence(point, line.board, lang)) if point else None


def _written(board: chess.Board, move: chess.Move, lang: Lang) -> str:
    return localized(board.san(move), lang)
