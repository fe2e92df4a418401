"""An analysis in words that a coach could send to a child."""

from collections.abc import Iterator, Sequence

from calculators.chess.motifs.finding import Finding
from specs.chess import AnalyzeMoveRequest, Label, Motif, MoveAnalysis, PlacedPiece, Tactic
from specs.contract import Lang
from specs.language.moves import localized
from specs.vocabulary import Noun, Words

_CASES = ("nom", "acc", "gen", "dat")
_MOST_FACTS = 2


def worded(finding: Finding, san: str, lang: Lang) -> Tactic:
    """`san` is the first move of the line. A fact about a later move opens with the moves that lead to it."""
    words = Words("chess", lang)
    pieces = tuple(piece for group in finding.pieces.values() for piece in group)
    fact = words(f"fact.{finding.sentence}", **{slot: _named(words, group) for slot, group in finding.pieces.items()})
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


def _named(words: Words, pieces: Sequence[PlacedPiece]) -> Noun:
    nouns = [words.noun(f"piece.{piece.piece}", at=words("piece.at", square=piece.square)) for piece in pieces]
    return Noun({case: words.join(format(noun, case) for noun in nouns) for case in _CASES})


def narrate(request: AnalyzeMoveRequest, analysis: MoveAnalysis) -> str:
    return " ".join(_sentences(Words("chess", request.lang), analysis))


def _sentences(words: Words, analysis: MoveAnalysis) -> Iterator[str]:
    label = analysis.verdict.label
    against = _told(analysis.tactics_against_student, _MOST_FACTS)
    # Beside the punishment, a second line would be too much to follow.
    missed = [tactic for tactic in analysis.missed_tactics if not (against and tactic.after_san)]
    missed = _told(missed, _MOST_FACTS - len(against))
    found = _told(analysis.tactics_by_student, _MOST_FACTS - len(against) - len(missed))
    opening = (
        {Label.BEST: "best_of_bad", Label.GOOD: "harmless"}.get(label, label) if against or analysis.mated_in else label
    )
    yield words(f"label.{opening}", move=localized(analysis.played_move.san, words.lang))
    if analysis.outcome:
        yield words(f"ending.{analysis.outcome}")
    if found:
        yield words("say.found", facts=_facts(words, found))
    if analysis.punishment_line_san and (against or label.marked_down):
        reply = localized(analysis.punishment_line_san[0], words.lang)
        yield words("say.punished" if against else "say.answer", move=reply, facts=_facts(words, against))
    if analysis.mated_in and not any(tactic.motif.is_mate and not tactic.after_san for tactic in against):
        yield words("say.mated", n=words.count("say.moves", analysis.mated_in))
    if not analysis.outcome:
        before, after = round(analysis.verdict.win_before_pct), round(analysis.verdict.win_after_pct)
        yield words(
            "say.chances_fall" if label.marked_down and after < before else "say.chances", before=before, after=after
        )
    if analysis.missed_mate_in:
        yield words("say.missed_mate", n=words.count("say.moves", analysis.missed_mate_in))
    if label is not Label.BEST:
        best = localized(analysis.best_move.san, words.lang)
        yield words("say.missed" if missed else "say.better", move=best, facts=_facts(words, missed))
    if against and label is not Label.BEST:
        yield words(f"tip.{against[0].motif}")
    if analysis.chess960:
        yield words("say.chess960")


def _facts(words: Words, tactics: Sequence[Tactic]) -> str:
    return words("say.also").join(tactic.fact for tactic in tactics)


def _told(tactics: Sequence[Tactic], room: int) -> list[Tactic]:
    """What a child hears: a mate alone, else what the first move does, else the first thing to come."""
    if mates := [tactic for tactic in tactics if tactic.motif.is_mate]:
        # A mate with a name of its own says all that "mate in 1" does.
        return ([tactic for tactic in mates if tactic.motif is not Motif.MATE_IN_1] or mates)[:room]
    return ([tactic for tactic in tactics if not tactic.after_san] or list(tactics[:1]))[:room]
