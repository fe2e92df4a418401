"""Claims that a result's own facts decide, with or without a board: moves, labels, pieces and motifs."""

from collections.abc import Sequence
from typing import NamedTuple

from specs.facts import MoveFact, Placement, Role
from specs.guard import Kind
from specs.language.moves import Written
from validators.reply.claim import Objection, Span
from validators.reply.result_facts import ResultFacts

MARKED_DOWN = frozenset({"inaccuracy", "mistake", "blunder"})
_MEANS = {"good": {"good", "best"}, "bad": MARKED_DOWN}
_HOME_PIECES = ("rook", "knight", "bishop", "queen", "king", "bishop", "knight", "rook")
_NO_PRAISE = Objection(Kind.WRONG_VERDICT, "This move gives a piece away, so it is no good move, whatever its label.")
_ROLES = {Role.PLAYED: "the student played", Role.BEST: "the best move was", Role.PUNISHMENT: "the opponent's reply is"}


def _roles(moves: Sequence[MoveFact]) -> str:
    if any(move.label for move in moves):
        return "name only the moves that were played, and the best moves and replies that it gives"
    return "; ".join(f"{_ROLES[move.role]} {move.san}" for move in moves if move.role in _ROLES) or "there are no moves"


class MoveClaim(NamedTuple):
    """`role` is `played`, `best`, or the side that is said to make the move. A bare square may be just a square."""

    span: Span
    written: Written
    role: str | None
    is_move: bool

    def unfounded(self) -> Objection | None:
        message = "No result is cited that holds this move. Call a tool, or leave it out."
        return Objection(Kind.INVENTED_MOVE, message) if self.is_move or not self.written.on_board else None

    def against(self, result_facts: ResultFacts) -> Objection | None:
        moves, target = result_facts.facts_of(MoveFact), self.written.target
        if not self.is_move:
            squares = {square for move in moves for square in (move.origin, move.target)}
            if target in squares or any(placed.square == target for placed in result_facts.facts_of(Placement)):
                return None
            return Objection(Kind.INVENTED_SQUARE, "The result says nothing about this square. Leave it out.")
        if not (named := [move for move in moves if self.written.names(move)]):
            return Objection(Kind.INVENTED_MOVE, f"This move is not in the result: {_roles(moves)}.")
        if not any(self._fits(move) for move in named):
            return Objection(Kind.WRONG_ROLE, f"This move has another role: {_roles(moves)}.")
        return None

    def _fits(self, move: MoveFact) -> bool:
        match self.role:
            case "played":
                return move.by_student is not False and move.role in (Role.PLAYED, Role.EARLIER)
            case "best":
                return move.role is Role.BEST or move.label == "best"
            case "student" | "opponent":
                return move.by_student in (None, self.role == "student")
        return self.role in (None, move.color)


class LabelClaim(NamedTuple):
    """That a move, by default the student's, deserves one of these labels; or, negated, none of them.

    `told` is every label in the reply: beside the right one, "mistake" is only a plain word.
    """

    span: Span
    labels: frozenset[str]
    written: Written | None
    negated: bool
    told: frozenset[str]

    def unfounded(self) -> Objection | None:
        message = "No result is cited for this verdict. Call a tool first."
        return Objection(Kind.WRONG_VERDICT, message) if self.written else None

    def true_in(self, result_facts: ResultFacts) -> set[str]:
        """The labels that the move has. In a whole game it may have been played more than once."""
        moves = result_facts.facts_of(MoveFact)
        named = [move for move in moves if self.written and self.written.names(move)]
        if judged := {move.label for move in moves if move.label}:
            if self.written:
                return {move.label or "best" for move in named if move.label or move.role is Role.BEST}
            return judged | {"good"} | ({"mistake"} if "blunder" in judged else set())
        roles = {move.role for move in named}
        if self.written and Role.PLAYED not in roles:
            return {"best"} if Role.BEST in roles else set()
        own = {term.removeprefix("label.") for term in result_facts.terms if term.startswith("label.")}
        return {"wasteful"} if "gives_away" in result_facts.terms and own.isdisjoint(MARKED_DOWN) else own

    def is_exact_in(self, result_facts: ResultFacts) -> bool:
        true = self.true_in(result_facts)
        return len(true) == len(self.labels) == 1 and not self.negated and true <= self._meant()

    def _meant(self) -> set[str]:
        return {label for said in self.labels for label in _MEANS.get(said, {said})}

    def against(self, result_facts: ResultFacts) -> Objection | None:
        true = self.true_in(result_facts)
        if not true and not any(term.startswith("label.") for term in result_facts.terms):
            return self.unfounded() and Objection(Kind.WRONG_VERDICT, "This result judges no move.", near=False)
        objections = [self._against_label(label) for label in sorted(true)]
        return objections[0] if objections and all(objections) else None

    def _against_label(self, true: str) -> Objection | None:
        meant = self._meant()
        if true == "wasteful":
            is_praise = not meant.isdisjoint(("good", "best"))
            if is_praise or "bad" in self.labels:
                return None if is_praise == self.negated else _NO_PRAISE
        if self.negated and meant == {"mistake"} and true == "blunder" and true not in self.told:
            meant.add(true)  # To deny a mistake is to deny a blunder too.
        is_loose = "mistake" in meant and true in MARKED_DOWN and true in self.told and not self.negated
        if is_loose or (true in meant) != self.negated or (self.negated and len(self.labels) > 1):
            return None
        return Objection(Kind.WRONG_VERDICT, f"The label of this move is `{true}`.")


class PieceClaim(NamedTuple):
    """A piece, with its side if that is said, stands on a square or comes there."""

    span: Span
    piece: str
    side: str | None
    square: str

    def unfounded(self) -> Objection | None:
        file, rank = "abcdefgh".index(self.square[0]), self.square[1]
        if self.piece == (_HOME_PIECES[file] if rank in "18" else "pawn" if rank in "27" else None):
            return None
        return Objection(
            Kind.WRONG_PIECE, "No result is cited that has this piece there. Call a tool, or leave it out."
        )

    def against(self, result_facts: ResultFacts) -> Objection | None:
        moves = result_facts.facts_of(MoveFact)
        there = {(each.color, each.piece) for each in result_facts.facts_of(Placement) if each.square == self.square}
        recent = [move for move in moves if move.role is Role.EARLIER][-2:]
        for move in [move for move in moves if move.role is not Role.EARLIER] + recent:
            if self.square in (move.origin, move.target):
                there |= {(move.color, move.piece), (move.color, move.promotion or move.piece)}
            if self.square == move.target and move.captured:
                there.add(("black" if move.color == "white" else "white", move.captured))
        student = next((move.color for move in moves if move.by_student), None)
        for color, piece in there:
            # In a whole game the reader may be either side.
            sides = ("student", "opponent") if student is None else ("student" if color == student else "opponent",)
            if piece == self.piece and self.side in (None, color, *sides):
                return None
        truth = " or ".join(f"the {color} {piece}" for color, piece in sorted(there)) or "no piece"
        return Objection(Kind.WRONG_PIECE, f"On {self.square} the result has {truth}.")


class MotifClaim(NamedTuple):
    span: Span
    motif: str
    denied: bool = False
    agent: str | None = None

    def unfounded(self) -> Objection | None:
        return None

    def against(self, result_facts: ResultFacts) -> Objection | None:
        if (f"motif.{self.motif}" in result_facts.terms) != self.denied:
            agents = {term.partition(".")[0] for term in result_facts.terms if term.endswith(f".motif.{self.motif}")}
            if self.denied or self.agent not in ("student", "opponent") or not agents or self.agent in agents:
                return None
            return Objection(Kind.WRONG_ROLE, f"This is the {min(agents)}'s, not the {self.agent}'s.")
        true = sorted(term.removeprefix("motif.") for term in result_facts.terms if term.startswith("motif."))
        return Objection(Kind.WRONG_MOTIF, f"The motifs of this result are: {', '.join(true) or 'none'}.")
