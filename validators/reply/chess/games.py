"""Claims that sum up games: who won, who erred and how often, a move's number, the trend, what to practise."""

import re
from collections.abc import Callable, Iterator
from operator import attrgetter

from specs.facts import MoveFact
from specs.games import ProgressDetail, ReviewDetail
from specs.guard import Kind
from specs.language.moves import NamedMove, find_notation
from specs.language.plain import normalize
from validators.reply.chess.named import MotifClaim
from validators.reply.chess.scorecard import Scorecard
from validators.reply.claim import Case, ClaimChecker, Found, Objection, Ruling, Said, weighed
from validators.reply.result_facts import ResultFacts

_SCORE = re.compile(r"(?<! [\w.,/-] ) (?: (1[-–]0) | (0[-–]1) | 1[/⁄]2[-–]1[/⁄]2 | ½[-–]½ ) (?! [\w-] )", re.VERBOSE)
_BLUNDERS = {"label.blunder", "aspect.blunders"}


def _card_of(result_facts: ResultFacts) -> Scorecard | None:
    return Scorecard(result_facts.detail) if isinstance(result_facts.detail, ReviewDetail | ProgressDetail) else None


class Games(ClaimChecker):
    """It is called only in a turn about whole games, and only refutes: the statements have the rest."""

    book = "reading_games"
    has_moves = True

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self._cards = {each: card for each in reversed(case.cited) if (card := each.derived(_card_of))}
        self._player = (-1, "")
        self._names_blunders = any(_BLUNDERS & sentence.tags for sentence in case.reading.sentences)

    def is_called(self) -> bool:
        own = [each for each in self.case.results if each.facts_of(MoveFact)]
        return bool(self._cards) and (not own or not self._cards.keys().isdisjoint(own))

    def finish(self) -> Iterator[Found]:
        for score in _SCORE.finditer(self.case.reading.plain.text):
            outcome = "wins" if score[1] else "loses" if score[2] else "draw"
            if objection := self._held(lambda card, _: card.ended("white", outcome), "outcome"):  # noqa: B023
                yield score.span(), objection

    def hear(self, said: Said) -> Ruling:
        if said.get("who") or self._player[0] != said.sentence:
            self._player = (said.sentence, said.get("who") or "")
        objection = self._motif(said) or self._move(said) or (self._summary(said) if said.is_asserted else None)
        return Ruling(objections=[(said.span, objection)] if objection else [])

    def _summary(self, said: Said) -> Objection | None:
        what, sign, is_denied = said.get("what"), said.get("sign"), bool(said.get("not"))
        match said.get("is") if "part" not in said.cues else None:
            case "outcome":
                return self._held(lambda card, who: card.ended(who, what), "outcome", is_denied)
            case "leads":
                return self._held(lambda card, who: card.leads(who, what, sign), "tallies", is_denied)
            case "made" if what == "mistakes" and said.get("times") == 0 and not self._names_blunders:
                return self._held(
                    lambda card, who: card.made(who, what, 0) and card.made(who, "blunders", 0), "tallies"
                )
            case "made":
                return self._held(lambda card, who: card.made(who, what, said.get("times")), "tallies")
            case "flawless":
                return self._held(Scorecard.is_flawless, "tallies")
            case "trend":
                return self._held(lambda card, _: card.moves_as(what), "trend", is_denied)
        return None

    def _held(
        self, test: Callable[[Scorecard, str], bool | None], truth: str, denied: bool = False
    ) -> Objection | None:
        """A claim must hold in one of the results that have a say. `truth` names the card's own account."""
        rulings = [(card, test(card, card.player(self._player[1]))) for card in self._cards.values()]
        cards = [card for card, ruling in rulings if ruling is not None]
        is_false = cards and all(ruling in (None, denied) for _, ruling in rulings)
        return Objection(Kind.WRONG_VERDICT, attrgetter(truth)(cards[0])) if is_false else None

    def _move(self, said: Said) -> Objection | None:
        """Its number and its player, unless a result of another kind has the move too."""
        move: NamedMove | None = said.get("move")
        written = move and next(find_notation(normalize(move.spelling), self.case.reading.lang), None)
        if not move or not written or (move.square and not said.get("who")):
            return None
        sans = {each: {one.san for one in each.facts_of(MoveFact) if written.names(one)} for each in self.case.cited}
        if any(own and each not in self._cards for each, own in sans.items()):
            return None
        places = [
            (card, *place) for each, card in self._cards.items() for place in card.moves if place[2] in sans[each]
        ]
        number = said.get("number") or (move.ply is not None and move.ply // 2 + 1)
        for card, true, side, _ in places:
            who = "black" if ".." in move.quote else card.player(said.get("who") or "")
            if number in (False, true) and (who == side or who not in ("white", "black")):
                return None
        return Objection(Kind.WRONG_ROLE, f"This is {places[0][2].title()}'s move {places[0][1]}.") if places else None

    def _motif(self, said: Said) -> Objection | None:
        """Beside a progress report, even advice speaks of the player's own motifs."""
        if not said.get("motif") or "denial" in said.cues or not any(card.progress for card in self._cards.values()):
            return None
        cited = [each for each in self.case.cited if each in self._cards or each.facts_of(MoveFact)]
        return weighed(MotifClaim(said.span, said.get("motif")), cited)[1]
