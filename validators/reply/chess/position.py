"""Judges a reply's claims on the board of one result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

import chess

from specs.facts import MoveFact, Role
from specs.language.moves import Written
from validators.reply.chess import relations
from validators.reply.chess.relations import BETWEEN, OF_ONE, VALUES, Who, lead, victim_of, who_on
from validators.reply.chess.scenes import Lines, Scenes, Step, passed
from validators.reply.claim import Said

_REMEMBERED, _NEAREST = 8, 3
_CHANCES = {"winning": ((70, 100), (55, 100)), "better": ((57, 100), (50, 100)), "equal": ((43, 57), (30, 70))}
"""A side's winning chances at which the word is verified, and outside which it is false."""
Named: TypeAlias = dict[str, list[list[Who]]]
"""By role, what each mention may mean."""


@dataclass(eq=False)
class Mention:
    """A piece as a reply names it: by `piece`, `side` and `square`, by a `move`, or by a pronoun."""

    role: str
    slots: dict[str, str] = field(default_factory=dict)
    move: Written | None = None


class Sight:
    """A ruling is True for what is verified, False for what is refuted, and None for the rest."""

    def __init__(self, lines: Lines) -> None:
        self.scenes, self._position = Scenes(lines), lines.position
        self._student = lines.position.student == "white"
        self._named: list[tuple[int, Who]] = []
        self._subject: tuple[int, Who] | None = None
        self._doers: list[Who] = []
        self.leans, self.truth = False, ""

    def color_of(self, side: str | None) -> chess.Color | None:
        return {"white": True, "black": False, "student": self._student, "opponent": not self._student}.get(side or "")

    def play(self, line: Sequence[Written], sentence: int, *, follows: bool, side: str | None = None) -> Step | None:
        """Goes to the position after a line's first move. One that `follows` another must be legal where that led."""
        scenes, color, written = self.scenes, self.color_of(side), line[0]
        has_target = written.target and written.on_board
        to = chess.BB_SQUARES[chess.parse_square(written.target)] if has_target else chess.BB_ALL

        def fits(step: Step) -> bool:
            return color in (None, step.before.turn) and _is_spelt(written, step)

        def goes_on(step: Step) -> bool:
            return fits(step) and any(_is_spelt(line[1], each) for each in scenes.legal(step.after))

        if follows:
            step = next(filter(fits, [*scenes.lines.onward(scenes.board), *scenes.legal(scenes.board, to)]), None)
        else:
            step = (scenes.find(goes_on, to) if line[1:] else None) or scenes.find(fits, to)
        if step:
            self._go(step, sentence)
        return step

    def _go(self, step: Step, sentence: int) -> None:
        self.scenes.go(step)
        self._remember(sentence, *filter(None, [victim_of(step)]), who_on(step.after, step.move.to_square))
        self._subject = self._named[-1]

    def _remember(self, sentence: int, *pieces: Who) -> None:
        others = [(at, who) for at, who in self._named if who not in pieces]
        self._named = [*others, *((sentence, who) for who in pieces)][-_REMEMBERED:]

    def _readings(self, mention: Mention, said: Said) -> tuple[list[Who], list[Who]]:
        """What a mention surely means, and all that it may."""
        slots, earlier = mention.slots, self._named[::-1]
        if mention.move:
            step = self.play([mention.move], said.sentence, follows=False)
            own = [who_on(step.after, step.move.to_square)] if step else []
            return own, [*own, Who(color=step.before.turn) if step else Who()]
        if "ref" in slots and mention.role == "a":
            sure = [self._subject] if self._subject else []
            self.leans |= any(at != said.sentence for at, _ in sure)
            sides = [Who(color=who.color) for _, who in sure if slots["ref"] != "piece"]
            steps = filter(None, (self.scenes.last, self.scenes.lines.played))
            moved = [who_on(step.after, step.move.to_square) for step in steps]
            fair = [Who()] if "obscure" in said.cues else [*moved, *(who for _, who in (*sure, *earlier[:_NEAREST]))]
            return [who for _, who in sure], [*fair, *sides]
        if "ref" in slots:
            others = [(at, who) for at, who in earlier if who.piece != "king" and who not in self._doers] or earlier
            colors = {who.color == (said.get("is") == "guards") for who in self._doers if who.color is not None}
            sure = [(at, who) for at, who in others if not colors or who.color in colors][:1]
            self.leans |= any(at != said.sentence for at, _ in sure)
            kings = [who for _, who in earlier[:1]]
            return [who for _, who in sure], [who for _, who in (*sure, *others[:_NEAREST])] + kings or [Who()]
        square = chess.parse_square(slots["square"]) if "square" in slots else None
        who = Who(slots.get("piece"), self.color_of(slots.get("side")), square)
        like = [pair for pair in earlier if pair[1].piece == who.piece and who.color in (None, pair[1].color)]
        if not like or not who.piece or square is not None:
            return [who], [who]
        at, last = like[0]
        is_meant = "that" in slots or (at == said.sentence and who.piece == "queen" and mention.role == "b")
        return [last._replace(square=None) if who.piece in ("king", "queen") else last], [last if is_meant else who]

    def _placed(self, who: Who) -> Who:
        """With its colour and square, where only one piece fits."""
        board = self.scenes.board if who.on(self.scenes.board) else self.scenes.lines.root
        found = [who_on(board, at) for at in who.on(board)]
        return found[0] if len(found) == 1 and (found[0].piece or not who.piece) else who

    def judge(self, said: Said, mentions: Sequence[Mention]) -> bool | None:
        self.leans, self.truth, self._doers, kind = False, "", [], said.get("is")
        sure, fair = ({role: list[list[Who]]() for role in "abcx"} for _ in range(2))
        meant: dict[Mention, list[Who]] = {}
        for mention in sorted(mentions, key=lambda mention: mention.role):
            own, others = self._readings(mention, said)
            meant[mention] = own
            sure[mention.role].append(own)
            fair[mention.role].append(others)
            self._doers += [self._placed(who) for who in own if mention.role == "a"]
        for mention in mentions:
            for who in map(self._placed, meant[mention]):
                if who.piece:
                    self._remember(said.sentence, who)
                if mention.role == "a" and "ref" not in mention.slots:
                    self._subject = (said.sentence, who)
        if kind in BETWEEN or kind in OF_ONE:
            return self._state(said, sure, fair)
        if kind in ("moves", "can", "cannot", "threat"):
            return self._event(said, sure, fair)
        color = next((who.color for each in sure["a"] for who in each), None)
        test = {"lead": self._lead, "stands_better": self._better, "castling": self._castling}.get(kind)
        return test(said, self._student if color is None else color) if test else self._other(said)

    def _state(self, said: Said, sure: Named, fair: Named) -> bool | None:
        def present(boards: Sequence[chess.Board], named: Named) -> list[chess.Board]:
            return [b for b in boards if all(any(who.on(b) for who in each) for role in "ab" for each in named[role])]

        scenes, is_past = self.scenes, bool(said.get("past"))
        verdicts = [_holds(board, said, sure, True) for board in present(scenes.in_focus(is_past=is_past), sure)]
        if verdicts and (any(verdicts) if is_past else all(verdicts)):
            return True
        boards = scenes.in_question(is_present=said.get("is") in OF_ONE and not is_past)
        tried = ([scenes.board] if said.get("then") else boards, scenes.in_question(), scenes.lines.boards)
        boards = next(filter(None, (present(each, fair) for each in tried)), [])
        if any(_holds(board, said, fair, False) for board in boards) or said.get("is") == "stands":
            return None
        told = [(board, at) for board in boards[-1:] for at in (fair["b"] or fair["a"])[-1][0].on(board)]
        self.truth = "; ".join(relations.described(*pair) for pair in told[:2] if pair[0].piece_at(pair[1]))
        return False

    def _event(self, said: Said, sure: Named, fair: Named) -> bool | None:
        scenes, kind = self.scenes, said.get("is")
        is_sure, is_fair = (partial(_does, said, named) for named in (sure, fair))
        if any(sum(any(who.piece for who in each) for each in sure[role]) > 1 for role in "ab"):
            return None  # It tells of several moves.
        if said.get("mover") and said.all("does") == ["checks"] and all(sure["a"]):
            return scenes.board.is_check()
        if kind == "cannot":
            there = all(any(who.on(scenes.board) for who in each) for role in "ab" for each in sure[role])
            is_turn = all(any(who.color in (None, scenes.board.turn) for who in each) for each in sure["a"])
            return True if there and is_turn and not any(map(is_fair, scenes.legal(scenes.board))) else None
        if kind == "threat":
            boards = scenes.in_focus(is_past=bool(said.get("past")))
            steps = [step for board in boards if not board.is_check() for step in scenes.legal(passed(board))]
            if any(is_sure(step) and _is_dangerous(step, scenes.lines) for step in steps):
                return True
        else:
            earlier = scenes.lines.earlier[-1:] if said.get("past") else []
            for step in filter(is_sure, [*scenes.expected(), *earlier]):
                is_retaken = any(each.move.to_square == step.move.to_square for each in scenes.lines.onward(step.after))
                if not (said.get("free") and is_retaken):
                    self._go(step, said.sentence)
                    return True
        boards = [each for board in scenes.in_question() for each in (board, passed(board))]
        known = [*scenes.named, *scenes.lines.steps, *scenes.lines.earlier]
        if known_step := next(filter(is_fair, known), None):
            if kind == "moves" and said.is_asserted:
                self._go(known_step, said.sentence)
            return None
        distinct = {board.epd(): board for board in boards}.values()
        self.truth = "no such move can be played"
        steps = [step for board in distinct for step in scenes.legal(board) if is_fair(step)]
        if kind == "threat" and said.get("by_move") and steps:
            self.truth = "that capture would win nothing"
            steps = [step for step in steps if not victim_of(step) or _is_dangerous(step, scenes.lines)]
        return None if steps else False

    def _lead(self, said: Said, color: chess.Color) -> bool | None:
        """`by` is a piece, or `points`; "a piece" is a knight or a bishop."""
        by: str = said.get("by")
        count: float = (1 if said.get("count") is None else said.get("count")) * (said.get("sign") or 1)

        def is_so(board: chess.Board, slack: int) -> bool:
            if by == "any":
                return lead(board, color) * count > 0
            if by in ("points", "piece"):
                return abs(lead(board, color) - count * (3 if by == "piece" else 1)) <= slack * (1 + (by == "piece"))
            is_counted = lead(board, color, by) == count
            is_worth = abs(lead(board, color) - count * VALUES[by]) <= slack * (VALUES[by] > 1)
            return (is_counted or is_worth) if slack else is_counted and (is_worth or not count)

        if all(is_so(board, 0) for board in self.scenes.in_focus(is_past=bool(said.get("past")))):
            return True
        self.truth = f"White's lead in material is {lead(self.scenes.board, chess.WHITE)}"
        boards = self.scenes.in_question() if by == "pawn" and not said.get("then") else self.scenes.lines.boards
        ends = [line[-1].after for line in self.scenes.lines.lines]
        return None if any(is_so(board, 1) for board in (*boards, *ends)) else False

    def _better(self, said: Said, color: chess.Color) -> bool | None:
        if not self._position.win_pcts:
            return None
        is_own = (color == self._student) != (said.get("sign") == -1)
        before, after = (pct if is_own else 100 - pct for pct in self._position.win_pcts)
        (least, most), (floor, ceiling) = _CHANCES[said.get("degree")]
        last, lines = self.scenes.last, self.scenes.lines
        is_played = not last or (bool(lines.played) and last in lines.lines[0])
        now = [before] if said.get("past") else [after] if is_played else [before, after]
        if (not last or last.is_known) and all(least <= pct <= most for pct in now):
            return True
        self.truth = f"the student's winning chances are {self._position.win_pcts[1]:g}%"
        return None if floor <= before <= ceiling or floor <= after <= ceiling else False

    def _castling(self, said: Said, color: chess.Color) -> bool | None:
        wanted = not said.get("not")
        boards = self.scenes.in_question()
        if said.get("done"):  # A side that may still castle has not done so.
            may = [board.has_castling_rights(color) for board in self.scenes.in_question(is_present=True)]
            self.truth = f"{chess.COLOR_NAMES[color]} has not castled"
            return not wanted if all(may) else None
        if not wanted and all(not board.has_castling_rights(color) for board in self.scenes.in_focus(is_past=False)):
            return True
        self.truth = f"{chess.COLOR_NAMES[color]} has {'lost' if wanted else 'kept'} the right to castle"
        return None if any(board.has_castling_rights(color) == wanted for board in boards) else False

    def _other(self, said: Said) -> bool | None:
        scenes, position = self.scenes, self._position
        match said.get("is"):
            case "opening" if position.openings:
                self.truth, key = f"the opening is `{position.openings[-1]}`", said.get("opening")
                if position.openings[-1].startswith(key):
                    return True
                return None if any(key in each for each in position.openings) else False
            case "chances" if position.win_pcts:
                before, after = position.win_pcts
                pairs = ((said.get("before_pct"), before), (said.get("after_pct"), after))
                is_exact = all(each in (None, pct, round(pct)) for each, pct in pairs)
                return (is_exact and said.get("falls") in (None, after < before)) or None
            case "ended":
                is_so: Callable[[chess.Board], bool] = getattr(chess.Board, f"is_{said.get('by')}")
                return is_so(scenes.board) or None
        return None


def _is_spelt(written: Written, step: Step) -> bool:
    move, before, victim = step.move, step.before, victim_of(step)
    origin, target = chess.square_name(move.from_square), chess.square_name(move.to_square)
    if bool(written.castling) != before.is_castling(move) or written.target not in ("", target):
        return False
    piece, promotion = who_on(before, move.from_square).piece, move.promotion and chess.piece_name(move.promotion)
    ends = (origin, target, victim and victim.piece, promotion or None)
    return written.names(MoveFact(Role.LINE, before.san(move), "", piece or "", *ends))


def _holds(board: chess.Board, said: Said, named: Named, is_sure: bool) -> bool:
    """Each subject stands so to each object. Where several pieces fit one mention, a sure claim needs all of them."""
    kind = said.get("is")
    subjects, objects = ([[at for who in each for at in who.on(board)] for each in named[role]] for role in "ab")
    if kind in OF_ONE:
        every = all if is_sure and kind != "stands" else any
        pieces = [[at for at in each if board.piece_at(at)] for each in objects]
        return all(each and every(OF_ONE[kind](board, at, is_sure) for at in each) for each in pieces)
    test = partial(relations.pins, behind=named["c"][0][0]) if kind == "pins" and named["c"] else BETWEEN[kind]
    subjects = subjects or [list(board.piece_map())]

    def is_so(other: chess.Square) -> bool:
        acting = [
            {one for one in each if board.piece_at(one) and test(board, one, other, is_sure)} for each in subjects
        ]
        if not all(acting) or not said.get("only"):
            return all(acting)
        return set(board.attackers(bool(board.color_at(min(acting[0]))), other)) <= set().union(*acting)

    return all(any(map(is_so, each)) for each in objects) and (len(objects) > 1 or not said.get("forks") or not is_sure)


def _does(said: Said, named: Named, step: Step) -> bool:
    """Whether a move is by the subject, takes the object, and has the claim's `to`, `from` and effect."""
    move, before, after, victim = step.move, step.before, step.after, victim_of(step)
    mover = who_on(before, move.from_square)

    def fits(who: Who, piece: Who, *squares: chess.Square) -> bool:
        return who.piece in (None, piece.piece) and who.color in (None, piece.color) and who.square in (None, *squares)

    taken_on = (move.to_square, *chess.SquareSet(before.occupied_co[after.turn] & ~after.occupied))
    effects: dict[str, Callable[[], bool]] = {
        "takes": lambda: victim is not None,
        "checks": after.is_check,
        "mates": after.is_checkmate,
        "castles": lambda: before.is_castling(move),
        "centralizes": lambda: _off_centre(move.to_square) < _off_centre(move.from_square),
        "develops": lambda: mover.piece in ("knight", "bishop") and chess.square_rank(move.from_square) in (0, 7),
    }
    return (
        said.get("to") in (None, chess.square_name(move.to_square))
        and said.get("from") in (None, chess.square_name(move.from_square))
        and all(any(fits(who, mover, move.from_square, move.to_square) for who in each) for each in named["a"])
        and all(victim and any(fits(who, victim, *taken_on) for who in each) for each in named["b"])
        and all(effects[effect]() for effect in said.all("does"))
        and all(_is_spelt(written, step) for written in said.all("by_move"))
    )


def _off_centre(square: chess.Square) -> int:
    return min(chess.square_manhattan_distance(square, each) for each in chess.SquareSet(chess.BB_CENTER))


def _is_dangerous(step: Step, lines: Lines) -> bool:
    """It mates, wins what it takes, or is the threat that the engine found."""
    is_found = any(step.move == each.move and step.before == each.before for each in lines.steps)
    wins = victim_of(step) is not None and relations.hangs(step.before, step.move.to_square, True)
    return is_found or step.after.is_checkmate() or wins
