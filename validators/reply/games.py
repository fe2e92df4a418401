"""Claims that sum up games: who won, who erred and how often, a move's number, the trend, what to practise."""

import re
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from specs.guard import Kind
from specs.language.clauses import Clause, Sentence
from specs.language.moves import Move
from specs.language.negation import is_negated
from specs.language.tokens import Token
from validators.reply.board import MotifClaim
from validators.reply.claim import Found, Objection
from validators.reply.clauses import Reading
from validators.reply.game_reading import NOBODY, first_weighty, player_in, subject_of, words_of
from validators.reply.grounds import Grounds
from validators.reply.scorecard import Scorecard

_SCORE = re.compile(r"(?<! [\w.,/-] ) (?: (1[-–]0) | (0[-–]1) | 1[/⁄]2[-–]1[/⁄]2 | ½[-–]½ ) (?! [\w-] )", re.VERBOSE)
_NUMBER = re.compile(r"\d+")
_NEGATION_REACH = 4


class GameClaims:
    """They are read only in a turn about whole games: one whose own chess results, if any, include such a one."""

    def __init__(self, results: Sequence[Grounds], cited: Sequence[Grounds]) -> None:
        self._cited = cited
        self._games = [(grounds, grounds.scorecard) for grounds in reversed(cited) if grounds.scorecard]
        if any(grounds.moves for grounds in results) and not any(grounds.scorecard for grounds in results):
            self._games = []
        self._cards = [card for _, card in self._games]

    def objections(self, reading: Reading) -> Iterator[Found]:
        if not self._cards:
            return
        text = reading.plain.text
        for score in _SCORE.finditer(text):
            yield from self._score(score)
        for sentence in (sentence for sentence in reading.sentences if not sentence.is_question):
            clauses = [words_of(clause, text, self._cards) for clause in sentence.clauses]
            tags = {tag for words in clauses for word in words for tag in word.tags}
            carried, is_hedged = NOBODY, False
            for clause, words in zip(sentence.clauses, clauses, strict=True):
                yield from self._numbers(words, text)
                yield from self._motifs(clause, words)
                is_hedged = is_hedged or any("hedge" in word.tags for word in words)
                for at in range(0 if is_hedged else len(words)):
                    yield from self._said(sentence, tags, words, at, carried)
                if (first := first_weighty(words)) and first.tags.isdisjoint(("slip", "outcome", "flawless")):
                    carried = first if "who" in first.tags else carried if first.word.isdecimal() else NOBODY

    def _said(self, sentence: Sentence, tags: set[str], words: list[Token], at: int, carried: Token) -> Iterator[Found]:
        word = words[at]
        if word.tags.isdisjoint(("outcome", "slip", "plays", "flawless", "played", "trend", "slope")):
            return
        subject, has_moves = subject_of(words, at, carried), any(clause.has_moves for clause in sentence.clauses)
        is_whole = "part" not in tags and not has_moves
        is_denied = is_negated(words, at, back=_NEGATION_REACH, ahead=1)

        def held(test: Callable[[Scorecard, str], bool | None], truth: str, denied: bool = False) -> Iterator[Found]:
            return self._held((word.start, word.end), lambda card: test(card, player_in(card, subject)), truth, denied)

        if outcome := word.tagged("outcome"):
            is_line = has_moves and "present" in word.tags
            is_object = "oblique" in subject.tags and "noun" not in word.tags
            if is_whole if outcome == "draw" else not (is_line or is_object) and _is_of_the_game(words, at):
                yield from held(lambda card, who: card.ended(who, outcome), "outcome", is_denied)
        elif word.tags & {"slip", "plays"} and (move := _move_beside(words, at)):
            yield from () if is_denied else self._owner(move, subject)
        elif slip := word.tagged("slip"):
            near = {tag for other in words[max(at - 2, 0) : at + 2] for tag in other.tags}
            times = 0 if is_denied else 1 if "times.1" in near else 2 if "times.2" in near else None
            is_strict = {"slip.mistakes", "slip.blunders"} <= tags
            if near & {"more", "fewer"}:
                sign = 1 if "more" in near else -1
                if is_whole and times is None:
                    yield from held(lambda card, who: card.leads(who, slip, sign), "tallies")
            elif (is_whole or times is None) and not any(other.word.isdecimal() for other in words):
                yield from held(lambda card, who: card.made(who, slip, times, is_strict=is_strict), "tallies")
        elif "flawless" in word.tags and is_whole and not is_denied:
            yield from held(Scorecard.is_flawless, "tallies")
        elif "played" in word.tags and is_whole:
            lead = 1 if "played.better" in word.tags else -1
            yield from held(lambda card, who: card.leads(who, "accuracy_pct", lead), "tallies", is_denied)
        elif "part.phase" not in tags and not has_moves:
            has_level = any("level" in other.tags for other in words)
            if direction := word.tagged("trend") or (word.tagged("slope") if has_level else None):
                yield from held(lambda card, _: card.moves_as(direction), "trend", is_denied)

    def _held(
        self, span: tuple[int, int], test: Callable[[Scorecard], bool | None], truth: str, denied: bool = False
    ) -> Iterator[Found]:
        """A claim must hold in one of the results that have a say. `truth` names the card's own account."""
        rulings = [(card, ruling) for card in self._cards if (ruling := test(card)) is not None]
        if rulings and all(ruling == denied for _, ruling in rulings):
            yield span, Objection(Kind.WRONG_VERDICT, attrgetter(truth)(rulings[0][0]))

    def _score(self, score: re.Match[str]) -> Iterator[Found]:
        outcome = "wins" if score[1] else "loses" if score[2] else "draw"
        return self._held(score.span(), lambda card: card.ended("white", outcome), "outcome")

    def _places(self, move: Move) -> list[tuple[Scorecard, int, str]]:
        """Each number and side with which the games have a move. None if a result of another kind has it too."""
        sans = {grounds: {one.san for one in grounds.moves if move.written.names(one)} for grounds in self._cited}
        if any(own and not grounds.scorecard for grounds, own in sans.items()):
            return []
        return [
            (card, number, side)
            for grounds, card in self._games
            for number, side, san in card.moves
            if san in sans[grounds]
        ]

    def _owner(self, move: Move, subject: Token) -> Iterator[Found]:
        sides = [(side, player_in(card, subject)) for card, _, side in self._places(move)]
        if sides and all(who in ("white", "black") and who != side for side, who in sides):
            yield (move.start, move.end), Objection(Kind.WRONG_ROLE, f"This move is {sides[0][0].title()}'s.")

    def _numbers(self, words: Sequence[Token], text: str) -> Iterator[Found]:
        """ "9.Nxf7", "9...Nf6", and "Nxf7 on move 9"."""
        moves = [(at, word) for at, word in enumerate(words) if isinstance(word, Move)]
        turns = [
            other.word
            for at, word in enumerate(words)
            if "turn" in word.tags and len(moves) == 1 and not any("part" in other.tags for other in words)
            for other in words[at + 1 : at + 2] or words[max(at - 2, 0) : at]
            if other.word.isdecimal()
        ]
        for at, move in moves:
            prefix = text[move.start : move.written.start]
            ends_sentence = at and "turn" in words[at - 1].tags and prefix.endswith(". ")
            numbers = _NUMBER.findall(prefix) or ([] if move.written.is_bare else turns)
            places = self._places(move) if numbers and not ends_sentence else []
            if places and not any(
                str(number) == numbers[0] and (side == "black" or ".." not in prefix) for _, number, side in places
            ):
                _, number, side = places[0]
                yield (move.start, move.end), Objection(Kind.WRONG_ROLE, f"This is {side.title()}'s move {number}.")

    def _motifs(self, clause: Clause, words: Sequence[Token]) -> Iterator[Found]:
        """Beside a progress report, even advice speaks of the player's own motifs."""
        if not any(card.progress for card in self._cards):
            return
        for tokens in (clause.tokens, words):
            for at, token in enumerate(tokens):
                if (motif := token.tagged("motif")) and not is_negated(tokens, at):
                    claim = MotifClaim((token.start, token.end), motif, denied=False, agent=None)
                    raised = [claim.against(grounds) for grounds in self._cited if grounds.moves or grounds.scorecard]
                    if all(raised) and raised[-1]:
                        yield claim.span, raised[-1]


def _is_of_the_game(words: Sequence[Token], at: int) -> bool:
    """ "White won", but not "White won a pawn"."""
    if words[at].tags & {"outcome.mates", "outcome.mated"}:
        return True
    following = next(
        (word for word in words[at + 1 :] if "whole" in word.tags or not word.tags & {"light", "not"}), None
    )
    is_material = any(word.tags & {"piece", "material"} for word in words[:at])
    return not is_material and (following is None or bool(following.tags & {"whole", "who"}) or following.word in "01")


def _move_beside(words: Sequence[Token], at: int) -> Move | None:
    """The move in "blundered with Nxf7" and in "Nxf7 was Anya's blunder"."""
    if isinstance(after := first_weighty(words[at + 1 :]), Move):
        return after
    is_equated = len(words) > 1 and "is" in words[1].tags and "slip" in words[at].tags
    return words[0] if is_equated and isinstance(words[0], Move) else None
