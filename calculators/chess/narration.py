"""An analysis in words that a coach could send to a child."""

from collections.abc import Iterator, Sequence

from calculators.chess.motifs.finding import Finding
from specs.chess import AnalyzeMoveRequest, Label, Motif, MoveAnalysis, PlacedPiece, Tactic
from specs.contract import Lang
from specs.notation import localized
from specs.vocabulary import Noun, Words

_CASES = ("nom", "acc", "gen", "dat")


def worded(finding: Finding, san: str, lang: Lang) -> Tactic:
    words = Words("chess", lang)
    pieces = tuple(piece for group in finding.pieces.values() for piece in group)
    return Tactic(
        motif=finding.motif,
        move_san=san,
        fact=words(
            f"fact.{finding.sentence}", **{slot: _named(words, group) for slot, group in finding.pieces.items()}
        ),
        squares=tuple(piece.square for piece in pieces),
        pieces=pieces,
        gain_pawns=finding.gain,
    )


def _named(words: Words, pieces: Sequence[PlacedPiece]) -> Noun:
    nouns = [words.noun(f"piece.{piece.piece}", at=words("piece.at", square=piece.square)) for piece in pieces]
    return Noun({case: words.join(format(noun, case) for noun in nouns) for case in _CASES})


def narrate(request: AnalyzeMoveRequest, analysis: MoveAnalysis) -> str:
    return " ".join(_sentences(Words("chess", request.lang), analysis))


def _sentences(words: Words, analysis: MoveAnalysis) -> Iterator[str]:
    label, against = analysis.verdict.label, analysis.tactics_against_student
    opening = (
        {Label.BEST: "best_of_bad", Label.GOOD: "harmless"}.get(label, label) if against or analysis.mated_in else label
    )
    yield words(f"label.{opening}", move=localized(analysis.played_move.san, words.lang))
    if analysis.outcome:
        yield words(f"ending.{analysis.outcome}")
    if analysis.tactics_by_student:
        yield words("say.found", facts=_facts(words, analysis.tactics_by_student))
    if analysis.punishment_line_san and (against or label.marked_down):
        reply = localized(analysis.punishment_line_san[0], words.lang)
        yield words("say.punished" if against else "say.answer", move=reply, facts=_facts(words, against))
    if analysis.mated_in and not any(tactic.motif is Motif.MATE_IN_1 for tactic in against):
        yield words("say.mated", n=words.count("say.moves", analysis.mated_in))
    if not analysis.outcome:
        before, after = round(analysis.verdict.win_before_pct), round(analysis.verdict.win_after_pct)
        yield words(
            "say.chances_fall" if label.marked_down and after < before else "say.chances", before=before, after=after
        )
    if analysis.missed_mate_in:
        yield words("say.missed_mate", n=words.count("say.moves", analysis.missed_mate_in))
    if label is not Label.BEST:
        best, missed = localized(analysis.best_move.san, words.lang), analysis.missed_tactics
        yield words("say.missed" if missed else "say.better", move=best, facts=_facts(words, missed))
    if against and label is not Label.BEST:
        yield words(f"tip.{against[0].motif}")
    if analysis.chess960:
        yield words("say.chess960")


def _facts(words: Words, tactics: Sequence[Tactic]) -> str:
    """Beside a mate, nothing else is worth a child's attention."""
    mates = [tactic for tactic in tactics if tactic.motif is Motif.MATE_IN_1]
    return words("say.also").join(tactic.fact for tactic in mates or tactics)
