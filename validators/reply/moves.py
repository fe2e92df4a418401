"""Claims about chess moves: that one exists, whose it is, and how good."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from specs.facts import MoveFact, Role
from specs.guard import Kind
from specs.language.clauses import Sentence
from specs.language.moves import Move, Written
from specs.language.negation import is_negated
from specs.language.quantities import Quantity
from specs.language.tokens import Token
from validators.reply.claim import Objection
from validators.reply.grounds import Grounds

_CUE_REACH = 6
_MARKED_DOWN = frozenset({"inaccuracy", "mistake", "blunder"})
_MEANS = {"good": {"good", "best"}, "bad": _MARKED_DOWN}
_MARKS = {"??": ("blunder",), "?!": ("inaccuracy",), "!!": ("good",)}
_CONTRACTED = ("isn", "wasn", "n")
_NO_PRAISE = Objection(Kind.WRONG_VERDICT, "This move gives a piece away, so it is no good move, whatever its label.")
_SIDES = ("white", "black", "opponent")


def _open_moves(grounds: Grounds) -> list[MoveFact]:
    secret = {fact.san for fact in grounds.forbidden if isinstance(fact, MoveFact)}
    return [move for move in grounds.moves if move.san not in secret]


def _roles(grounds: Grounds) -> str:
    if any(move.label for move in grounds.moves):
        return "name only the moves that were played, and the best moves and replies that it gives"
    words = {
        Role.PLAYED: "the student played",
        Role.BEST: "the best move was",
        Role.PUNISHMENT: "the opponent's reply is",
    }
    return (
        "; ".join(f"{words[move.role]} {move.san}" for move in _open_moves(grounds) if move.role in words)
        or "there are no moves"
    )


class MoveClaim(NamedTuple):
    """`role` is `played`, `best`, or the side that is said to make the move. A bare square may be just a square."""

    written: Written
    role: str | None
    is_move: bool

    @property
    def span(self) -> tuple[int, int]:
        return self.written.start, self.written.end

    def unfounded(self) -> Objection | None:
        if self.is_move or not self.written.on_board:
            return Objection(
                Kind.INVENTED_MOVE, "No result is cited that holds this move. Call a tool, or leave it out."
            )
        return None

    def against(self, grounds: Grounds) -> Objection | None:
        written = self.written
        for fact in grounds.forbidden:
            if isinstance(fact, MoveFact) and written.target == fact.target:
                return Objection(Kind.FORBIDDEN, "This may not be said. Leave it out.")
        if not self.is_move:
            squares = {square for move in grounds.moves for square in (move.origin, move.target)}
            if written.target in squares or any(placed.square == written.target for placed in grounds.placements):
                return None
            return Objection(
                Kind.INVENTED_SQUARE, "The result says nothing about this square. Leave it out.", bool(squares)
            )
        named = [move for move in grounds.moves if written.names(move)]
        if not named:
            return Objection(
                Kind.INVENTED_MOVE, f"This move is not in the result: {_roles(grounds)}.", bool(grounds.moves)
            )
        if not any(self._fits(move) for move in named):
            return Objection(Kind.WRONG_ROLE, f"This move has another role: {_roles(grounds)}.")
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
    """That a move, by default the student's, deserves one of these labels; or, negated, none of them."""

    span: tuple[int, int]
    labels: frozenset[str]
    written: Written | None
    negated: bool
    told: frozenset[str]
    """Every label in the reply: beside the right one, "mistake" is only a plain word."""

    def unfounded(self) -> Objection | None:
        return (
            Objection(Kind.WRONG_VERDICT, "No result is cited for this verdict. Call a tool first.")
            if self.written
            else None
        )

    def against(self, grounds: Grounds) -> Objection | None:
        if judged := [move for move in grounds.moves if move.label]:
            return self._against_game(grounds, judged)
        true = next((term.removeprefix("label.") for term in grounds.terms if term.startswith("label.")), None)
        if true is None:
            return self.unfounded() and Objection(Kind.WRONG_VERDICT, "This result judges no move.", near=False)
        roles = {move.role for move in grounds.moves if self.written and self.written.names(move)}
        if self.written and Role.PLAYED not in roles:
            if Role.BEST not in roles:
                return None
            return self._against_label("best")
        if "gives_away" in grounds.terms and true not in _MARKED_DOWN:
            is_praise = not self.labels.isdisjoint(("good", "best"))
            if is_praise or "bad" in self.labels:
                return None if is_praise == self.negated else _NO_PRAISE
        return self._against_label(true)

    def _against_game(self, grounds: Grounds, judged: Sequence[MoveFact]) -> Objection | None:
        """A move may have been played more than once, and the words may be about any of those times."""
        if self.written:
            named = [move for move in grounds.moves if self.written.names(move)]
            labels = {move.label or "best" for move in named if move.label or move.role is Role.BEST}
        else:
            labels = {move.label for move in judged if move.label} | {"good"}
            labels |= {"mistake"} if "blunder" in labels else set()  # With no move named, it is a plain word.
        objections = [self._against_label(label) for label in sorted(labels)]
        return objections[0] if objections and all(objections) else None

    def _against_label(self, true: str) -> Objection | None:
        meant = {label for said in self.labels for label in _MEANS.get(said, {said})}
        if self.negated and meant == {"mistake"} and true == "blunder" and true not in self.told:
            meant.add(true)  # To deny a mistake is to deny a blunder too.
        is_loose = "mistake" in meant and true in _MARKED_DOWN and true in self.told and not self.negated
        if is_loose or (true in meant) != self.negated or (self.negated and len(self.labels) > 1):
            return None
        return Objection(Kind.WRONG_VERDICT, f"The label of this move is `{true}`.")


class CheckClaim(NamedTuple):
    """That a move gives check."""

    span: tuple[int, int]
    written: Written

    def unfounded(self) -> Objection | None:
        return None

    def against(self, grounds: Grounds) -> Objection | None:
        if any(move.san.endswith(("+", "#")) for move in grounds.moves if self.written.names(move)):
            return None
        return Objection(Kind.INVENTED_MOVE, "This move gives no check.")


def _cry_of_check(sentence: Sentence, index: int, at: int) -> Token | None:
    """The words right after a move: "gives check", or a lone "check" that ends the sentence."""
    if sentence.tags.isdisjoint(("act.check", "act.cry")):
        return None
    rest = [token for clause in sentence.clauses[index : index + 2] for token in clause.tokens][at + 1 :]
    is_said = rest and ("act.check" in rest[0].tags or ("act.cry" in rest[0].tags and len(rest) == 1))
    is_sure = not sentence.is_question and sentence.tags.isdisjoint(("mood.unreal", "not"))
    # In "after Qg4 it is check" the move only sets the scene.
    before = sentence.clauses[index].tokens[:at][-1:]
    return rest[0] if is_said and is_sure and not any("role.aside" in token.tags for token in before) else None


def move_claims(sentence: Sentence, index: int, told: frozenset[str]) -> Iterator[MoveClaim | LabelClaim | CheckClaim]:
    clause = sentence.clauses[index]
    tokens = clause.tokens
    for at, token in enumerate(tokens):
        if isinstance(token, Move):
            role, is_cued = _role(sentence, index, at)
            is_move = not token.written.is_bare or token.is_numbered or is_cued or token.written.mark == "??"
            yield MoveClaim(token.written, role if is_move else None, is_move)
            if is_move and (cry := _cry_of_check(sentence, index, at)):
                yield CheckClaim((cry.start, cry.end), token.written)
            if labels := _MARKS.get(token.written.mark):
                yield LabelClaim((token.written.start, token.end), frozenset(labels), token.written, False, told)
        elif "label" in token.tags and (claim := _label_claim(sentence, index, at, told)):
            yield claim


def _cue(tokens: Sequence[Token], at: int) -> str | None:
    """The role that the token at this place gives to a move."""
    tags = tokens[at].tags
    around = tokens[max(at - 3, 0) : at + 3]
    side = next((side for token in around for side in token.members("side") if side in _SIDES), None)
    if "role.played" in tags:
        return "played"
    if "role.best" in tags or "label.best" in tags:
        is_reply = any("act.answer" in token.tags for token in around)
        return "opponent" if is_reply or side == "opponent" else "best" if not side else f"{side} best"
    if "role.student" in tags or (at == 0 and "act.order" in tags):
        return "student"
    if "role.reply" in tags:
        return "opponent"
    if "act.reply" in tags and side and not any("piece" in token.tags for token in around):
        return side
    return None


def _role(sentence: Sentence, index: int, at: int) -> tuple[str | None, bool]:
    """The role that the words give a move, and whether they stand so close that even a bare square is a move."""
    clause = sentence.clauses[index]
    tokens, place = clause.tokens, at
    if index and clause.opener in (":", "—", "–", "|", ",") and all("filler" in token.tags for token in tokens[:at]):
        label = sentence.clauses[index - 1]
        if clause.opener != "," or len(tokens) == 1:
            tokens, place = [*label.tokens, *tokens], at + len(label.tokens)
    following = tokens[place + 1 : place + 1 + _CUE_REACH]
    if following[1:] and "role.means" in following[0].tags and isinstance(following[1], Move):
        return None, False  # "Black answers Qg4 with Nxg4."
    is_close = True
    for back in range(place - 1, max(place - _CUE_REACH, 0) - 1, -1):
        token = tokens[back]
        if isinstance(token, Move) or "piece" in token.tags or ("role.aside" in token.tags and back == place - 1):
            if "role.aside" in token.tags:
                return None, False
            break
        if role := _cue(tokens, back):
            return (None if is_negated(tokens, back) else _plain(role)), is_close
        is_close &= "filler" in token.tags or "act.reply" in token.tags or "side" in token.tags
    if at == 0 and (
        heading := [Token(0, 0, "", frozenset({tag})) for tag in sorted(clause.heading) if tag.startswith("role.")]
    ):
        return next(filter(None, (_cue(heading, place) for place in range(len(heading)))), None), True
    stands_alone = at == 0 or not tokens[place - 1].tags & {"link", "piece"}
    for ahead, token in enumerate(following, place + 1):
        if "role.best" in token.tags or ("label" in token.tags and stands_alone):
            is_taken = any(isinstance(other, Move) for other in tokens[ahead + 1 : ahead + 4]) and not any(
                "role.aside" in other.tags for other in tokens[ahead : ahead + 3]
            )
            role = None if is_taken or is_negated(tokens, ahead) else _cue(tokens, ahead)
            return role and _plain(role), stands_alone
        is_linked = (
            not following[0].tags.isdisjoint(("filler", "not", "mood.unreal")) or following[0].word in _CONTRACTED
        )
        if not is_linked or isinstance(token, Move) or not token.tags.isdisjoint(("piece", "act.capture", "motif")):
            break
    return None, False


def _plain(role: str) -> str:
    """ "White's best move" may be either side's best, so only the side is held to."""
    return role.removesuffix(" best")


def _label_claim(sentence: Sentence, index: int, at: int, told: frozenset[str]) -> LabelClaim | None:
    clause = sentence.clauses[index]
    tokens, token = clause.tokens, clause.tokens[at]
    labels = frozenset(token.members("label"))
    if (
        sentence.is_question
        or (at and isinstance(tokens[at - 1], Quantity))  # "0 gaffe" counts, and judges no move.
        or "mood.advice" in clause.tags
        or any("mood.unreal" in other.tags for other in tokens[:at])
    ):
        return None
    before = [
        other
        for part in sentence.clauses[max(index - 2, 0) : index + 1]
        for other in part.tokens
        if other.start < token.start
    ]
    after = [
        other for part in sentence.clauses[index : index + 3] for other in part.tokens if other.start > token.start
    ]
    own = [other for other in tokens[:at] if isinstance(other, Move)]
    if labels & {"good", "bad", "best"}:  # Everyday adjectives judge a move only where they say so.
        is_predicate = (
            bool(own)
            and all(
                other.tags & {"filler", "not"} or other.word in _CONTRACTED
                for other in tokens[:at]
                if other.start > own[-1].start
            )
            and at + 1 == len(tokens)
        )
        names_move = (
            "move" in token.word
            or any("act.move" in other.tags for other in after[:2])
            or any("role.played" in other.tags for other in tokens[max(at - 3, 0) : at])
        )
        is_field = len(tokens) == 1 and clause.opener in (":", "|")
        if not (is_predicate or names_move or is_field) or (
            "side" in clause.tags - {"side.student"} and not own and "side.student" not in clause.tags
        ):
            return None
    if "best" in labels and not own:  # It may introduce the best move, or tell of it in words.
        if any(
            isinstance(other, Move) or "piece" in other.tags or "role.best" in other.tags
            for other in (*after[:8], *before[-8:])
            if other is not token
        ) and not is_negated(clause.tokens, at):
            return None
        if not any(
            "act.it" in other.tags or "role.played" in other.tags or "side.student" in other.tags for other in before
        ):
            return None
    named = own[-1:] or [other for other in tokens[at + 1 : at + 3] if isinstance(other, Move)][:1]
    if not named and clause.opener in ("—", "–") and before and isinstance(before[-at - 1], Move):
        named = [other for other in before[-at - 1 :][:1] if isinstance(other, Move)]
    if not named and labels & {"good", "bad"} and any(isinstance(other, Move) for other in after[:4]):
        return None
    return LabelClaim(
        (token.start, token.end), labels, named[0].written if named else None, is_negated(clause.tokens, at), told
    )
