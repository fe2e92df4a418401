"""An analysis in words that a coach could send to a child."""

from collections.abc import Iterator

from calculators.chess.motifs.finding import Finding
from calculators.chess.reasons.wording import named
from specs.chess import AnalyzeMoveRequest, Label, MoveAnalysis, Tactic
from specs.contract import Lang
from specs.language.moves import localized
from specs.vocabulary import Words, entries

_MOST_REASONS = 2


def worded(finding: Finding, san: str, lang: Lang) -> Tactic:
    """`san` is the first move of the line. A fact about a later move opens with the moves that lead to it."""
    words = Words("chess", lang)
    pieces = tuple(piece for group in finding.pieces.values() for piece in group)
    fact = words(f"fact.{finding.sentence}", **{slot: named(group, lang) for slot, group in finding.pieces.items()})
    if finding.line_san:
        fact = words("say.later", moves=" ".join(localized(move, lang) for move in finding.line_san), fact=fact)
    return Tactic(
        motif=finding.motif,
        move_san=finding.line_san[-1] if finding.line_san else san,
        after_san=finding.line_san[:-1],
        fact=fact,
        squares=tuple(piece.square for piece in pieces),
        pieces=pieces,
        gain_pawns=finding.gain,
    )


def narrate(request: AnalyzeMoveRequest, analysis: MoveAnalysis) -> str:
    return " ".join(_sentences(Words("chess", request.lang), analysis))


def _sentences(words: Words, analysis: MoveAnalysis) -> Iterator[str]:
    label, best, told = analysis.verdict.label, analysis.best_move, analysis.reasons[:_MOST_REASONS]
    is_faulty = label.marked_down or analysis.gives_away is not None
    yield words(f"label.{_opening(analysis)}", move=localized(analysis.played_move.san, words.lang))
    if analysis.outcome and not any(reason.kind == "stalemate" for reason in told):
        yield words(f"ending.{analysis.outcome}")
    yield from (reason.fact for reason in told)
    if is_faulty and not told:
        yield words("say.no_reason")
        if analysis.reply:
            yield words("say.answer", move=localized(analysis.reply.san, words.lang))
    if analysis.mated_in and not (is_faulty and any(_is_mate_against(reason.kind, analysis) for reason in told)):
        yield words("say.mated", n=words.count("say.moves", analysis.mated_in))
    if not analysis.outcome:
        before, after = round(analysis.verdict.win_before_pct), round(analysis.verdict.win_after_pct)
        yield words(
            "say.chances_fall" if label.marked_down and after < before else "say.chances", before=before, after=after
        )
    if best.is_clearly_better and not any(reason.is_of_best_move for reason in told):
        yield words("say.better", move=localized(best.san, words.lang))
        yield from filter(None, [best.idea])
    if is_faulty and told and not told[0].is_of_best_move and f"tip.{told[0].kind}" in entries("chess"):
        yield words(f"tip.{told[0].kind}")
    if analysis.chess960:
        yield words("say.chess960")


def _opening(analysis: MoveAnalysis) -> str:
    """A move that is not marked down is not praised either if it gives a piece away, or cannot keep a mate out."""
    label = analysis.verdict.label
    if label.marked_down:
        return label
    if analysis.gives_away:
        return "wasteful"
    if analysis.tactics_against_student or analysis.mated_in:
        return "best_of_bad" if label is Label.BEST else "harmless"
    return label


def _is_mate_against(kind: str, analysis: MoveAnalysis) -> bool:
    mates = [tactic.motif for tactic in analysis.tactics_against_student if tactic.motif.is_mate]
    return kind in (*mates, "mating_attack")
