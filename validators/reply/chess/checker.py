"""Hands each claim about a move or a position to the facts and boards that can judge it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import chess

from specs.facts import MoveFact, Position, Role
from specs.guard import Kind
from specs.language.moves import Move, NamedMove, Written, find_notation
from specs.language.plain import normalize
from validators.reply.chess.named import MARKED_DOWN, LabelClaim, MotifClaim, MoveClaim, PieceClaim
from validators.reply.chess.position import Mention, Sight
from validators.reply.chess.relations import VALUES, pins, worth
from validators.reply.chess.scenes import Lines
from validators.reply.chess.secrets import KEPT, Secrets
from validators.reply.claim import Case, Claim, ClaimChecker, Found, Objection, Ruling, Said, weighed
from validators.reply.result_facts import ResultFacts

_MOST_BOARDS = 4
_NOT_IN_LINE = Objection(Kind.INVENTED_MOVE, "This move cannot be played after the one before it.")


class Board(ClaimChecker):
    book = "reading_board"
    has_moves = True

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self._cited = [result_facts for result_facts in case.cited if self.speaks_for(result_facts)]
        self._own = [result_facts for result_facts in case.results if result_facts in self._cited] or self._cited[-1:]
        self._secrets = Secrets(case.results, case.cited)
        with_board = [result_facts for result_facts in self._cited if len(result_facts.facts_of(Position)) == 1][
            -_MOST_BOARDS:
        ]
        self._sights = {result_facts: Sight(result_facts.derived(_lines_of)) for result_facts in with_board}
        self._can_refute = bool(with_board) and all(result_facts in with_board for result_facts in self._own)
        self._sentence, self._scene_end, self._last_move = -1, -9, list[Written]()
        tags = {tag for sentence in case.reading.sentences for tag in sentence.tags}
        self._labels = frozenset(tag.removeprefix("label.") for tag in tags if tag.startswith("label."))
        self._persons = {
            (each.written.target, each.written.pieces) for each in case.persons.tokens() if isinstance(each, Move)
        }

    @staticmethod
    def speaks_for(result_facts: ResultFacts) -> bool:
        return bool(result_facts.facts_of(MoveFact))

    def is_called(self) -> bool:
        has_moves = any(isinstance(each, Move) for each in self.case.reading.tokens())
        return bool(self._cited) or not self.case.cited or has_moves

    def finish(self) -> Iterator[Found]:
        yield from self._secrets.told_in(self.case.reading)
        moves = [each.written for each in self.case.reading.tokens() if isinstance(each, Move)]
        off_board = [each for each in moves if each.is_bare and not each.on_board and self._cited]
        yield from self._raised([MoveClaim(each[:2], each, None, is_move=False) for each in off_board])

    def may_tell(self, text: str, result_facts: ResultFacts) -> bool:
        return result_facts not in self._cited or not self._secrets.are_told_in(
            text, result_facts.envelope.request["lang"]
        )

    def hear(self, said: Said) -> Ruling:
        if said.sentence != self._sentence:
            self._sentence, self._last_move = said.sentence, []
            for sight in self._sights.values():
                sight.scenes.is_set = False
        # "After Nxf7" sets the scene for the claim that follows it at once.
        scene = [("then", True)] if 0 <= said.span[0] - self._scene_end <= len(", ") else []
        said = replace(said, slots=(*self._spelt(said), *scene))
        self._scene_end = said.span[1] if said.get("sets_scene") else self._scene_end
        mentions, kind = _mentions(said), said.get("is")
        moves = [self._move(said, *pair) for pair in enumerate(said.all("move"))]
        rulings = {result_facts: sight.judge(said, mentions) for result_facts, sight in self._sights.items()}
        found = [pair for move in moves for pair in move.objections]
        is_seen = any(rulings.get(result_facts) for result_facts in self._own)
        if not is_seen:
            found += self._raised(self._pieces(said, mentions))
        if kind == "label":
            ruling = self._label(said)
        elif kind == "motif" or (said.get("motif") and not is_seen):
            ruling = self._motif(said, mentions)
        else:
            ruling = Ruling(holds=is_seen or self._is_plain(said))
        is_refuted = self._can_refute and all(each is False for each in rulings.values())
        if is_refuted and said.is_asserted and not found and not ruling.objections:
            truth = next(reversed(self._sights.values())).truth
            kind = Kind.INVENTED_MOVE if "checks" in said.all("does") else Kind.WRONG_FACT
            found.append((said.span, Objection(kind, f"This is not so on the board{': ' if truth else ''}{truth}.")))
        # Other objections list the right moves and pieces, and so could give the secret.
        found = [(span, KEPT if self._secrets else objection) for span, objection in (*found, *ruling.objections)]
        holds = ruling.holds and all(move.holds for move in moves) and not found
        return Ruling(holds, found, ruling.tells, any(sight.leans for sight in self._sights.values()))

    def _spelt(self, said: Said) -> Iterator[tuple[str, object]]:
        """A move as it is written, at its place in the reply. What only looks like one is passed over."""
        for name, value in said.slots:
            if not isinstance(value, NamedMove):
                yield name, value
            elif written := next(find_notation(normalize(value.spelling), self.case.reading.lang), None):
                written = written._replace(start=value.end - len(value.spelling), end=value.end)
                yield from [(name, written), *([("is_numbered", True)] if value.ply is not None else [])]

    def _raised(self, claims: Sequence[Claim]) -> list[Found]:
        return [(claim.span, objection) for claim in claims if (objection := weighed(claim, self._cited)[1])]

    def _move(self, said: Said, at: int, written: Written) -> Ruling:
        """A move must be the result's own, or follow a move in a line that can be played."""
        role, span = said.get("role") if at == 0 and said.cues.isdisjoint(("denial", "question")) else None, written[:2]
        is_move = _is_move(said, written)
        objection = weighed(MoveClaim(span, written, role, is_move), self._cited)[1]
        if not is_move:
            is_seen = self._sights and written.on_board
            return Ruling(objections=[(span, objection)] if objection and not is_seen else [])
        self._last_move, is_expected, is_legal = [written], False, False
        for result_facts, sight in self._sights.items():
            expected = sight.scenes.expected()
            step = sight.play(said.all("move")[at:], said.sentence, follows=at > 0, side=role)
            is_legal |= step is not None
            is_expected |= result_facts in self._own and step is not None and (at > 0 or step in expected)
        if at and self._can_refute:
            objection = None if is_legal else objection or _NOT_IN_LINE
        is_theirs = (written.target, written.pieces) in self._persons and role != "best" and not self._secrets
        if objection and not (is_theirs and (not self._cited or said.cues & {"question", "quoting", "denial"})):
            return Ruling(objections=[(span, objection)])
        if role in ("played", "best") or not self._sights:
            wanted = {"played": [Role.PLAYED], "best": [Role.BEST]}.get(role or "", [Role.PLAYED, Role.PUNISHMENT])
            named = [move for each in self._own for move in each.facts_of(MoveFact) if written.names(move)]
            is_expected = any(move.role in wanted and move.label is None for move in named)
        return Ruling(holds=is_expected and not objection)

    def _pieces(self, said: Said, mentions: Sequence[Mention]) -> list[Claim]:
        claims: list[Claim] = [
            MoveClaim((each.start, each.end), each, None, is_move=not each.is_bare)
            for each in (*(mention.move for mention in mentions if mention.move), *said.all("by_move"))
            if said.get("is") != "threat" or not self._can_refute
        ]
        for mention in mentions:
            slots = mention.slots
            squares = [slots.get("square"), *(map(said.get, ("from", "to")) if mention.role == "a" else ())]
            if "piece" in slots:
                claims += [PieceClaim(said.span, slots["piece"], slots.get("side"), each) for each in squares if each]
        return claims

    def _is_plain(self, said: Said) -> bool:
        """What needs no board: a move in its role, what a piece is worth, and a cry that suits the verdict."""
        labels = {
            term
            for result_facts in self._own
            for term in result_facts.terms
            if term.startswith(("label.", "gives_away"))
        }
        match said.get("is"):
            case "glad":
                return bool(labels) and labels <= {"label.best", "label.good"}
            case "reason":
                return any(f"reason.{said.get('reason')}" in result_facts.terms for result_facts in self._own)
            case "worth":
                pairs = zip(said.all("piece"), said.all("points"), strict=False)
                return all(VALUES[piece] == points for piece, points in pairs)
        return said.get("is") in ("move", "square") and bool(said.get("move"))

    def _label(self, said: Said) -> Ruling:
        written = next(iter(said.all("move") or ([] if said.get("ref") == "played" else self._last_move)), None)
        claim = LabelClaim(said.span, frozenset(said.all("label")), written, bool(said.get("not")), self._labels)
        if not said.is_asserted or not all(_is_move(said, each) for each in said.all("move")):
            return Ruling()
        exact = next((result_facts for result_facts in self._own if claim.is_exact_in(result_facts)), None)
        is_played = exact and any(
            move.role is Role.PLAYED and (not written or written.names(move)) for move in exact.facts_of(MoveFact)
        )
        is_clear = bool(written) or (len(self._own) == 1 and said.sentence == 0) or claim.labels <= MARKED_DOWN
        return Ruling(bool(exact) and is_clear, self._raised([claim]), exact if is_played else None)

    def _motif(self, said: Said, mentions: Sequence[Mention]) -> Ruling:
        """A fork or a pin that is plain to see is true, though no detector has named it."""
        side = next((mention.slots.get("side") for mention in mentions if mention.role == "a"), None)
        claim = MotifClaim(said.span, said.get("motif"), bool(said.get("not")), side)
        if not said.is_meant or not (raised := self._raised([claim])):
            named = {term for result_facts in self._own for term in result_facts.terms}
            return Ruling(holds=said.get("is") == "motif" and not claim.denied and f"motif.{claim.motif}" in named)
        steps = [step for sight in self._sights.values() for step in sight.scenes.named[-1:]]
        is_seen = not claim.denied and any(_shows(step.after, step.move.to_square, claim.motif) for step in steps)
        return Ruling(objections=[] if is_seen else raised)


def _is_move(said: Said, written: Written) -> bool:
    """A bare square is a move where a phrase says so, unless it ends words that were not read: "the rook to d2"."""
    is_loose = said.get("is") == "square" or (written.start == said.span[0] and "unread" in said.cues)
    return not written.is_bare or bool(said.get("is_numbered")) or not is_loose


def _lines_of(result_facts: ResultFacts) -> Lines:
    return Lines(result_facts.facts_of(Position)[0])


def _shows(board: chess.Board, mover: chess.Square, motif: str) -> bool:
    targets = board.attacks(mover) & board.occupied_co[board.turn]
    if motif == "pin":
        return any(pins(board, mover, target, is_sure=True) for target in targets)
    dear = [
        each for each in targets if worth(board, each) > worth(board, mover) or not board.attackers(board.turn, each)
    ]
    return motif == "fork" and len(dear) > 1


def _mentions(said: Said) -> list[Mention]:
    """`{as=a}` opens the subjects, `b` the objects and `c` what stands behind them; `{new=true}` opens each one."""
    mentions, role = list[Mention](), "b"
    for name, value in said.slots:
        if name == "as":
            role = value
        elif name == "new":
            mentions.append(Mention(role))
        elif name == "mover" and mentions:
            mentions[-1].move = value
        elif name in ("piece", "side", "square", "ref", "that") and mentions:
            mentions[-1].slots.setdefault(name, value)
    return mentions
