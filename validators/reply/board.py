"""Claims about the board: which piece stands where, what takes what, and which motif it is."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from specs.facts import MoveFact, Role
from specs.guard import Kind
from specs.language.clauses import Sentence
from specs.language.moves import Move
from specs.language.negation import is_negated
from specs.language.tokens import Token
from validators.reply.claim import Objection
from validators.reply.grounds import Grounds

_REACH = 6
_HOME_PIECES = ("rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook")


def _is_on_side(side: str | None, color: str, grounds: Grounds) -> bool:
    student = next((move.color for move in grounds.moves if move.by_student), None)
    if student is None and grounds.moves:  # A whole game, in which the reader may be either side.
        return side in (None, color, "student", "opponent")
    return side in (None, color, "student" if color == student else "opponent")


class PieceClaim(NamedTuple):
    """One of `pieces`, each with its side if that is said, stands on a square or goes there."""

    span: tuple[int, int]
    pieces: tuple[tuple[str, str | None], ...]
    square: str
    may_be_later: bool

    def unfounded(self) -> Objection | None:
        file, rank = "abcdefgh".index(self.square[0]), self.square[1]
        at_home = _HOME_PIECES[file] if rank in "18" else "pawn" if rank in "27" else None
        if any(piece == at_home for piece, _ in self.pieces):
            return None
        return Objection(
            Kind.WRONG_PIECE, "No result is cited that has this piece there. Call a tool, or leave it out."
        )

    def against(self, grounds: Grounds) -> Objection | None:
        if any(isinstance(fact, MoveFact) and fact.target == self.square for fact in grounds.forbidden):
            return Objection(Kind.FORBIDDEN, "This may not be said. Leave it out.")
        there = {(placed.color, placed.piece) for placed in grounds.placements if placed.square == self.square}
        for move in grounds.moves:
            if move.target == self.square and (self.may_be_later or move.role not in (Role.EARLIER, Role.LINE)):
                there |= {(move.color, move.piece), (move.color, move.promotion or move.piece)}
            if move.origin == self.square and self.may_be_later:
                there.add((move.color, move.piece))
        if any(
            piece == said and _is_on_side(side, color, grounds) for color, piece in there for said, side in self.pieces
        ):
            return None
        truth = " or ".join(f"the {color} {piece}" for color, piece in sorted(there)) or "no piece"
        return Objection(Kind.WRONG_PIECE, f"On {self.square} the result has {truth}.", bool(grounds.moves))


class CaptureClaim(NamedTuple):
    """That a piece takes something, or is lost."""

    span: tuple[int, int]
    piece: str
    is_taker: bool

    def unfounded(self) -> Objection | None:
        return None

    def against(self, grounds: Grounds) -> Objection | None:
        captures = [move for move in grounds.moves if move.captured and move.role is not Role.EARLIER]
        true = {move.piece if self.is_taker else move.captured or "" for move in captures}
        if not grounds.moves or self.piece in true or f"piece.{self.piece}" in grounds.terms:
            return None
        truth = "; ".join(
            f"the {move.piece} takes the {move.captured} ({move.san})" for move in captures[:2] if not grounds.forbidden
        )
        return Objection(Kind.WRONG_PIECE, f"The result has no such capture{': ' if truth else ''}{truth}.")


class MotifClaim(NamedTuple):
    span: tuple[int, int]
    motif: str
    denied: bool
    agent: str | None

    def unfounded(self) -> Objection | None:
        return None

    def against(self, grounds: Grounds) -> Objection | None:
        if (f"motif.{self.motif}" in grounds.terms) != self.denied:
            agents = {term.partition(".")[0] for term in grounds.terms if term.endswith(f".motif.{self.motif}")}
            if self.denied or not self.agent or not agents or self.agent in agents:
                return None
            return Objection(Kind.WRONG_ROLE, f"This is the {min(agents)}'s, not the {self.agent}'s.")
        true = sorted(term.removeprefix("motif.") for term in grounds.terms if term.startswith("motif."))
        return Objection(Kind.WRONG_MOTIF, f"The motifs of this result are: {', '.join(true) or 'none'}.")


def board_claims(sentence: Sentence, index: int) -> Iterator[PieceClaim | CaptureClaim | MotifClaim]:
    clause = sentence.clauses[index]
    tokens = clause.tokens
    is_general = sentence.is_question or any("mood.advice" in part.tags for part in sentence.clauses[: index + 1])
    for at, token in enumerate(tokens):
        if isinstance(token, Move) and token.written.is_bare and token.written.on_board and not token.is_numbered:
            yield from _piece_on(sentence, index, at, token)
        elif "motif" in token.tags and not is_general:
            before = [other for other in tokens[max(at - 3, 0) : at] if "filler" not in other.tags][-1:]
            denied = any("not.before" in other.tags for other in before) and token.tagged("motif") in ("fork", "pin")
            if denied or not is_negated(clause.tokens, at):
                yield MotifClaim(
                    (token.start, token.end), token.tagged("motif") or "", denied, _agent(tokens[:at], token)
                )
        elif (
            "act.capture" in token.tags
            and not is_general
            and not is_negated(clause.tokens, at)
            and "mood.unreal" not in clause.tags
        ):
            victim = next((other for other in tokens[at + 1 : at + 4] if not other.tags & {"side", "filler"}), None)
            if victim and (piece := victim.tagged("piece")) and piece != "pawn" and "act.subject" not in victim.tags:
                yield CaptureClaim((token.start, victim.end), piece, is_taker=False)
            if (
                at
                and "act.takes" in token.tags
                and (piece := tokens[at - 1].tagged("piece"))
                and (tokens[at - 1].word.isascii() or "act.subject" in tokens[at - 1].tags)
            ):
                yield CaptureClaim((tokens[at - 1].start, token.end), piece, is_taker=True)


def _agent(before: Sequence[Token], motif: Token) -> str | None:
    """Who forks or mates, where the words are as plain as "your opponent can mate"."""
    is_passive = motif.word.endswith("ed")
    between = "act.passive" if is_passive else "act.causes"
    doer = next((token for token in reversed(before) if between not in token.tags), None)
    if doer is None or doer.tags.isdisjoint(("act.you", "side.opponent")) or (is_passive and doer is before[-1]):
        return None
    return "student" if ("act.you" in doer.tags) != is_passive else "opponent"


def _piece_on(sentence: Sentence, index: int, at: int, square: Move) -> Iterator[PieceClaim]:
    clause, target = sentence.clauses[index], square.written.target
    tokens = clause.tokens
    in_line = (index > 1 and any(part.has_moves for part in sentence.clauses[:index])) or _follows_line(
        sentence, square
    )
    follows_link = at and tokens[at - 1].word != "the" and tokens[at - 1].tags & {"link", "piece"}
    if at and isinstance(tokens[at - 1], Move) and not _is_origin(tokens, at - 1):
        return  # A pawn's move in a line, as in "после Кd6+ Крf8 g4 ладья связывает коня".
    if at + 1 < len(tokens) and "piece" in tokens[at + 1].tags and not follows_link:  # "the f6 knight"
        yield PieceClaim((square.start, tokens[at + 1].end), (_piece(tokens, at + 1, at),), target, False)
        return
    if at == 0 and clause.opener == "(" and index:
        tokens, at = [*sentence.clauses[index - 1].tokens, square], len(sentence.clauses[index - 1].tokens)
    links: set[str] = set()
    for back in range(at - 1, max(at - _REACH, 0) - 1, -1):
        token = tokens[back]
        if "piece" in token.tags:
            # "Forks king and rook from c2", "king and rook on e1 and a1": the square may be an earlier piece's.
            is_open = (
                ("link.from" in links and "link.to" not in links and back > 1)
                or _is_listed(sentence, index)
                or ("link.on" in links and _is_taken(tokens, back))
            )
            earlier = [
                (part.tokens, place)
                for part in sentence.clauses[max(index - 2, 0) : index + 1]
                if is_open
                for place, other in enumerate(part.tokens)
                if "piece" in other.tags and other.start < token.start
            ]
            pieces = (_piece(tokens, back, back), *(_piece(own, place, place) for own, place in earlier[-3:]))
            yield PieceClaim(
                (token.start, square.end), pieces, target, "link.to" in links or "link.from" in links or in_line
            )
            return
        is_origin = isinstance(token, Move) and token.written.is_bare
        if not (token.tags & {"link", "side"} or is_origin):
            return
        links |= token.tags | ({"link.to"} if is_origin else set())


def _is_origin(tokens: Sequence[Token], at: int) -> bool:
    """Whether a square is the first of the two in "the knight g1 f3"."""
    token = tokens[at]
    return isinstance(token, Move) and token.written.is_bare and not (at and isinstance(tokens[at - 1], Move))


def _follows_line(sentence: Sentence, square: Move) -> bool:
    """Whether moves in a row, as in "after Rxd8 Kxd8 Nf7+", have set the scene in a later position."""
    return any(
        isinstance(one, Move) and isinstance(other, Move) and other.start < square.start
        for clause in sentence.clauses
        for one, other in pairwise(clause.tokens)
    )


def _is_listed(sentence: Sentence, index: int) -> bool:
    following = sentence.clauses[index + 1 : index + 2]
    return sentence.clauses[index].opener == "and" and any(
        part.opener == "and" and isinstance(part.tokens[0], Move) for part in following
    )


def _is_taken(tokens: Sequence[Token], at: int) -> bool:
    """In "mates the king on h4" the square may be the mating piece's."""
    return tokens[at].tagged("piece") == "king" and any("motif" in token.tags for token in tokens[max(at - 3, 0) : at])


def _piece(tokens: Sequence[Token], at: int, phrase_start: int) -> tuple[str, str | None]:
    """A piece with the side that is said of it: "Black's knight", "le cavalier noir"."""
    before = [token for token in tokens[max(phrase_start - 2, 0) : phrase_start] if token.word != "s"][-1:]
    # Only an adjective agrees with the piece; "чёрные" or "les Noirs" next to it is the player.
    sides = [token for token in (*before, *tokens[at + 1 : at + 2]) if "act.player" not in token.tags]
    is_possessive = at + 2 < len(tokens) and "piece" in tokens[at + 2].tags
    return tokens[at].tagged("piece") or "", next(
        (side for token in sides[: 1 if is_possessive else 2] if (side := token.tagged("side"))), None
    )
