"""Keeps a hint's move secret, whatever else is cited, until it is played or the game has left it behind."""

import re
from collections.abc import Iterator, Sequence

from specs.contract import Lang
from specs.facts import MoveFact, Placement, Role
from specs.guard import Kind
from specs.language.moves import RUSSIAN_TYPING, Move
from specs.language.plain import normalize
from validators.reply.chess.spelled import spelled_in
from validators.reply.claim import Found, Objection
from validators.reply.clauses import ReplyText, read
from validators.reply.result_facts import ResultFacts

# One answer to right and wrong guesses alike, so that a refusal tells nothing.
KEPT = Objection(
    Kind.FORBIDDEN, "While a hint stands, name no move to try, and only the pieces and squares that it names."
)
_SQUARE_IN_A_WORD = re.compile(r"(?: (?<= [KQRBNDTFCКФЛС] ) [a-h] \ | [a-hA-H] ) [1-8] (?! \d )", re.VERBOSE)


class Secrets:
    """The secret moves of the cited results, which come oldest first."""

    def __init__(self, results: Sequence[ResultFacts], cited: Sequence[ResultFacts]) -> None:
        # A hint that is given again counts from its last place.
        self._cited = [*(each for each in cited if each not in results), *results]
        self._moves: list[MoveFact] = []
        for at, result_facts in enumerate(self._cited):
            later = (
                [other for other in self._cited[at + 1 :] if other.facts_of(Placement)]
                if result_facts.forbidden
                else []
            )
            if not (later and result_facts not in results and not _shares_position(result_facts, later[-1])):
                moves = [fact for fact in result_facts.forbidden if isinstance(fact, MoveFact)]
                self._moves += [move for move in moves if not _is_played(move, result_facts, later)]

    def __bool__(self) -> bool:
        return bool(self._moves)

    def told_in(self, reading: ReplyText) -> Iterator[Found]:
        if self._moves:
            yield from ((span, KEPT) for span in (*self._in_notation(reading), *self._in_words(reading)))

    def are_told_in(self, text: str, lang: Lang) -> bool:
        return bool(self._moves) and any(self.told_in(read(normalize(text), lang)))

    def _in_notation(self, reading: ReplyText) -> Iterator[tuple[int, int]]:
        targets, sans = {move.target for move in self._moves}, {move.san.rstrip("+#") for move in self._moves}
        seen = {at for stretch in reading.stretches for at in range(stretch.start, stretch.end)}
        for token in reading.tokens():
            if isinstance(token, Move):
                seen.update(range(token.start, token.end))
                if token.written.target in targets or token.written.castling in sans:
                    yield token.written.start, token.written.end
        for found in _SQUARE_IN_A_WORD.finditer(reading.plain.text.translate(RUSSIAN_TYPING)):
            if found.start() not in seen and found[0].lower().replace(" ", "") not in self._open_squares():
                yield found.span()

    def _in_words(self, reading: ReplyText) -> Iterator[tuple[int, int]]:
        squares, targets = self._open_squares(), {move.target for move in self._moves}
        victims = {
            term.removeprefix("piece.") for one in self._cited for term in one.terms if term.startswith("piece.")
        }
        victims |= {move.captured for one in self._cited for move in one.facts_of(MoveFact) if move.captured}
        victims -= {move.captured for move in self._moves}
        for said in spelled_in(reading.plain.text):
            if said.square in targets or not (said.is_unsure or said.square in squares or said.victim in victims):
                yield said.span
        # "Your knight wins the queen" is the move, if that is what the knight takes.
        captures = [{f"piece.{move.piece}", f"piece.{move.captured}"} for move in self._moves if move.captured]
        for sentence in reading.sentences:
            if "act.capture" in sentence.tags and any(pieces <= sentence.tags for pieces in captures):
                yield sentence.clauses[0].tokens[0].start, sentence.clauses[-1].tokens[-1].end

    def _open_squares(self) -> set[str]:
        squares = {placed.square for result_facts in self._cited for placed in result_facts.facts_of(Placement)}
        return squares - {move.target for move in self._moves}


def _shares_position(hint: ResultFacts, other: ResultFacts) -> bool:
    return set(hint.facts_of(Placement)) <= set(other.facts_of(Placement))


def _is_played(secret: MoveFact, hint: ResultFacts, later: Sequence[ResultFacts]) -> bool:
    return any(
        move.role is Role.PLAYED and (move.san, move.origin) == (secret.san, secret.origin)
        for other in later
        if _shares_position(hint, other)
        for move in other.facts_of(MoveFact)
    )
