"""Keeps a hint's move secret, whatever else is cited, until it is played or the game has left it behind."""

import re
from collections.abc import Iterator, Sequence
from copy import copy

from specs.facts import MoveFact, Role
from specs.guard import Kind
from specs.language.moves import RUSSIAN_TYPING, Move
from specs.language.plain import normalize
from validators.reply.board import CaptureClaim, PieceClaim
from validators.reply.claim import Claim, Found, Objection
from validators.reply.clauses import Reading, read
from validators.reply.grounds import Grounds
from validators.reply.moves import LabelClaim, MoveClaim
from validators.reply.spelled import spelled_in

# One answer to right and wrong guesses alike, so that a refusal tells nothing.
_KEPT = Objection(
    Kind.FORBIDDEN, "While a hint stands, name no move to try, and only the pieces and squares that it names."
)
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) +")
_SQUARE_IN_A_WORD = re.compile(r"(?: (?<= [KQRBNDTFCКФЛС] ) [a-h] \ | [a-hA-H] ) [1-8] (?! \d )", re.VERBOSE)


class Secrets:
    """The secret moves of the cited results, which come oldest first."""

    def __init__(self, results: Sequence[Grounds], context: Sequence[Grounds]) -> None:
        # A hint that is given again counts from its last place.
        self._cited = list(dict.fromkeys(reversed([*context, *results])))[::-1]
        self._kept: dict[Grounds, list[MoveFact]] = {}
        self._opened: dict[Grounds, Grounds] = {}
        for at, grounds in enumerate(self._cited):
            if moves := [fact for fact in grounds.forbidden if isinstance(fact, MoveFact)]:
                later = [other for other in self._cited[at + 1 :] if other.placements]
                is_left = bool(later) and grounds not in results and not _shares_position(grounds, later[-1])
                if is_left or all(_is_played(move, grounds, later) for move in moves):
                    self._opened[grounds] = opened = copy(grounds)
                    opened.forbidden = [fact for fact in grounds.forbidden if fact not in moves]
                else:
                    self._kept[grounds] = moves
        self._moves = [move for moves in self._kept.values() for move in moves]

    def opened(self, cited: Sequence[Grounds]) -> list[Grounds]:
        """The same results, without the secrets that have been lifted."""
        return [self._opened.get(grounds, grounds) for grounds in cited]

    def veiled(self, claim: Claim, objection: Objection) -> Objection:
        """Other objections list the right moves and pieces, and so could give the secret."""
        names_a_move = isinstance(claim, LabelClaim) and claim.written is not None
        is_about_moves = names_a_move or isinstance(claim, MoveClaim | PieceClaim | CaptureClaim)
        return _KEPT if self._moves and is_about_moves else objection

    def told_in(self, reading: Reading) -> Iterator[Found]:
        if self._moves:
            yield from ((span, _KEPT) for span in (*self._in_notation(reading), *self._in_words(reading)))

    def own_text(self, results: Sequence[Grounds]) -> str:
        """The results' texts, less the sentences in which one gives another's secret."""
        texts = [*filter(None, map(self._discreet, results))] or [grounds.envelope.text for grounds in self._kept][-1:]
        return "\n\n".join(dict.fromkeys(texts))

    def _discreet(self, grounds: Grounds) -> str:
        text, lang = grounds.envelope.text, grounds.envelope.request["lang"]
        if not self._moves or not grounds.moves:
            return text
        sentences = _BETWEEN_SENTENCES.split(text)
        return " ".join(one for one in sentences if not any(self.told_in(read(normalize(one), lang))))

    def _in_notation(self, reading: Reading) -> Iterator[tuple[int, int]]:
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

    def _in_words(self, reading: Reading) -> Iterator[tuple[int, int]]:
        squares, targets = self._open_squares(), {move.target for move in self._moves}
        victims = {
            term.removeprefix("piece.") for one in self._cited for term in one.terms if term.startswith("piece.")
        }
        victims |= {move.captured for one in self._cited for move in one.moves if move.captured}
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
        squares = {placed.square for grounds in self._cited for placed in grounds.placements}
        return squares - {move.target for move in self._moves}


def _shares_position(hint: Grounds, other: Grounds) -> bool:
    return hint.placements <= other.placements


def _is_played(secret: MoveFact, hint: Grounds, later: Sequence[Grounds]) -> bool:
    return any(
        move.role is Role.PLAYED and (move.san, move.origin) == (secret.san, secret.origin)
        for other in later
        if _shares_position(hint, other)
        for move in other.moves
    )
