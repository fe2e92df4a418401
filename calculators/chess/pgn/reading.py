"""Plays the main line of one game's text, or says where and why it cannot."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

import chess
from chess.engine import Cp, Mate, PovScore

from calculators.chess.moves import read_move
from calculators.chess.pgn.game import Game
from calculators.chess.pgn.letters import in_cyrillic, notations_in
from calculators.chess.pgn.tokens import SQUARE, headers_of, tokens
from calculators.chess.position import read_position
from calculators.chess.spelling import readings
from specs.chess import MAX_PLIES
from specs.contract import Lang
from specs.errors import InvalidInput
from specs.wording import Wording, cited, say

MAX_GAME_CHARS = 1_000_000

_LONGEST_WORD = 32
_STANDARD = ("", "?", "standard", "chess", "normal", "classical", "fromposition")
_CHESS960 = ("chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "freestyle", "wild/fr")
_NULL_MOVES = ("--", "Z0", "0000", "@@@@", "null", "pass")
_ASSESSMENT = re.compile(
    r"""
    (?: [!?‼⁇⁉⁈±∓⩲⩱∞□⨀→↑⇆∆=] | \+ /? [-−–=] | [-−–=] /? \+ | =/ | e\.p\. )++ $
    | ^ [+\#]+ $
    """,
    re.VERBOSE,
)
_MARK = re.compile(r"^ (?: T?N | D ) $ | (?<= [1-8O0+\#!?] ) T?N $", re.VERBOSE)
"""A novelty or a diagram."""
_PROMOTION = re.compile(r"(?: [a-h] [27]? [x:-]? )? [a-h] [18] N", re.VERBOSE)
_FORFEIT = re.compile(r"(?<! [\w.-] ) 0 [-:] 0 (?= \s* (?: \{ [^{}]* \} \s* )? \Z )", re.VERBOSE)
_EVAL = re.compile(
    r"""
    \[%eval \s+
    (?: \# (?P<mate> [+-]? \d{1,4} ) (?: ,\d+ )?
      | (?P<centipawns> [+-]? \d{1,4} ) ,\d+                    # ChessBase, with the depth
      | (?P<pawns> [+-]? \d{0,4} \.\d+ | [+-]? \d{1,4} ) (?: ,\d+ )?
    ) \s* \]
    """,
    re.VERBOSE,
)


def read_game(text: str, number: int = 1, notation: Lang | None = None) -> Game:
    """The game's own piece letters say whether `R` is a rook or a king; failing that, the file's `notation`.

    With neither, it is a rook, as the standard has it, unless only a king makes the game legal.

    >>> read_game("1. e4 e5 2. Re2").moves[-1]
    Move.from_uci('e1e2')
    """
    if len(text) > MAX_GAME_CHARS:
        raise InvalidInput(say("pgn.too_long", number=number, most=MAX_GAME_CHARS), "pgn")
    notations = notations_in(text) or ({notation} if notation else set())
    try:
        return _read(text, number, notations or {"en"})
    except InvalidInput:
        if not notations:
            with suppress(InvalidInput):
                return _read(text, number, {"fr"})
        raise


def _read(text: str, number: int, notations: set[Lang]) -> Game:
    headers = dict(headers_of(text))
    tags = {name.lower(): value.strip() for name, value in headers.items()}
    try:
        start = _start(tags)
    except InvalidInput as error:
        raise InvalidInput(
            f"Game {number}, before move 1: {error.message}",
            "pgn",
            text=say("pgn.at_start", number=number, reason=error.wording),
        ) from None
    line = _MainLine(start.copy(), notations, set_up=bool(tags.get("fen")))
    try:
        for token in tokens(_without_forfeit(text, tags.get("result"))):
            line.take(token)
        line.finish()
    except InvalidInput as error:
        raise InvalidInput(
            f"Game {number}, move {line.place()}: {error.message}",
            "pgn",
            text=say("pgn.at_move", number=number, move=line.place(), reason=error.wording),
        ) from None
    if line.result not in (None, "*"):
        headers.setdefault("Result", line.result)
    return Game(number, headers, start, tuple(line.board.move_stack), tuple(line.evals))


def _without_forfeit(text: str, result: str | None) -> str:
    """Both sides may lose, and the closing "0-0" then repeats the tag. Otherwise it is castling."""
    return _FORFEIT.sub("*", text) if result and _FORFEIT.fullmatch(result) else text


def _start(tags: Mapping[str, str]) -> chess.Board:
    variant, fen = re.sub(r"[\s_-]", "", tags.get("variant", "").lower()), tags.get("fen")
    if variant not in _STANDARD + _CHESS960:
        raise InvalidInput(say("pgn.variant", name=cited(tags["variant"])))
    if not fen and tags.get("setup") == "1":
        raise InvalidInput(say("pgn.no_position"))
    if variant in _CHESS960:
        with suppress(ValueError):
            board = chess.Board(fen or chess.STARTING_FEN, chess960=True)
            if board.is_valid() and not board.promoted and (not fen or " " in fen):
                return board
    return read_position(fen)


class _MainLine:
    """Takes tokens in order. Variations are only checked for being closed."""

    def __init__(self, board: chess.Board, notations: set[Lang], *, set_up: bool) -> None:
        self.board, self.notations = board, notations
        self.evals: list[PovScore | None] = []
        self.result: str | None = None
        # People number a set-up position from 1 or from the game's move, whatever its FEN says.
        self._shift: int | None = None if set_up else 0
        self._tags: set[str] = set()
        self._depth, self._lone_letter = 0, ""
        self._in_moves = self._after_number = self._hidden_moves = False

    def place(self) -> Wording:
        return say("pgn.move", number=self._number(), side=say(f"side.{chess.COLOR_NAMES[self.board.turn]}"))

    def take(self, token: re.Match[str]) -> None:
        kind = token.lastgroup
        self._in_moves |= kind not in ("tag", "empty_tag", "comment", "remark")
        match kind:
            case "tag":
                if self._in_moves or token["name"] in self._tags:
                    raise InvalidInput(say("pgn.another_game", text=cited(token[0])))
                self._tags.add(token["name"])
            case "empty_tag" if self._in_moves:
                raise InvalidInput(say("pgn.junk", text=cited(token[0])))
            case "comment":
                self._comment(token[0])
            case "open":
                self._depth += 1
            case "close" if self._depth:
                self._depth -= 1
            case "close" | "broken_tag":
                raise InvalidInput(say("pgn.unpaired", text=cited(token[0])))
            case _ if self._depth:
                pass
            case "remark":
                self._hidden_moves |= token[0].lstrip("; ").startswith(f"{self._number()}.")
            case "result":
                self.result = {"1": "1-0", "0": "0-1", "*": "*"}.get(token[0][0] * ("/" not in token[0]), "1/2-1/2")
            case "number":
                self._check_number(token)
            case "word":
                self._word(token[0])
            case "junk":
                raise InvalidInput(say("pgn.junk", text=cited(token[0])))

    def finish(self) -> None:
        if self._depth:
            raise InvalidInput(say("pgn.open_variation"))
        if self._hidden_moves and not self.result:
            raise InvalidInput(say("pgn.semicolon"))
        if not self.evals:
            raise InvalidInput(say("pgn.no_moves"))

    def _number(self) -> int:
        return self.board.fullmove_number + (self._shift or 0)

    def _comment(self, text: str) -> None:
        # Were a square named before a second '{', moves could be lost in a comment that was left open.
        if not text.endswith("}") or SQUARE.search(text, 0, text.rfind("{")) or "O-O" in text[: text.rfind("{")]:
            raise InvalidInput(say("pgn.open_comment"))
        if not self._depth and self.evals and self.evals[-1] is None and (found := _EVAL.search(text)):
            self.evals[-1] = _score(found, self.board.turn)

    def _check_number(self, token: re.Match[str]) -> None:
        if self._shift is None:
            self._shift = int(token["count"]) - self.board.fullmove_number
        for_black = "…" in token["dots"] or token["dots"].count(".") > 1
        if int(token["count"]) != self._number() or (for_black and self.board.turn):
            raise InvalidInput(say("pgn.numbering", text=cited(token[0])))
        self._after_number, self._lone_letter = True, ""

    def _is_a_move(self, word: str) -> bool:
        with suppress(InvalidInput):
            return bool(read_move(self.board, word, self.notations))
        return False

    def _word(self, word: str) -> None:
        if len(word) > _LONGEST_WORD:
            raise InvalidInput(say("pgn.no_move", text=cited(word)))
        letter, self._lone_letter = self._lone_letter, word if word in ("N", "D") else ""
        if letter and self._is_a_move(letter + word):  # A piece that lost its square, and no mark.
            raise InvalidInput(say("pgn.no_move", text=cited(letter)))
        if not (word := _ASSESSMENT.sub("", _without_mark(_ASSESSMENT.sub("", word)))):
            return
        if self.result:
            raise InvalidInput(say("pgn.after_result", text=cited(word), result=self.result))
        if word in _NULL_MOVES:
            raise InvalidInput(say("pgn.null_move", text=cited(word)))
        if self.notations == {"ru"}:
            word = in_cyrillic(word)
        try:
            moves = [read_move(self.board, word, self.notations)]
        except InvalidInput:
            if not (self._after_number and self.board.turn and (moves := _glued(self.board, word, self.notations))):
                raise
        for move in moves:
            if len(self.evals) == MAX_PLIES:
                raise InvalidInput(say("pgn.plies", most=MAX_PLIES))
            self.board.push(move)
            self.evals.append(None)
        self._after_number = self._hidden_moves = False


def _without_mark(word: str) -> str:
    """
    >>> [_without_mark(word) for word in ("h4N", "Rd1N", "O-ON", "Bg5!N", "N", "D", "e8N", "dxe1N")]
    ['h4', 'Rd1', 'O-O', 'Bg5!', '', '', 'e8N', 'dxe1N']
    """
    return word if _PROMOTION.fullmatch(word) else _MARK.sub("", word)


def _glued(board: chess.Board, word: str, notations: Collection[Lang]) -> list[chess.Move]:
    """Both moves of "2.Nf3Nc6", as a move list copied from a web page has them, if it can be cut in just one way."""
    pairs = set()
    for first, second in ((word[:cut], word[cut:]) for cut in range(2, len(word) - 1)):
        if readings(first, notations) and readings(second, notations):
            with suppress(InvalidInput):
                after = board.copy(stack=False)
                after.push(read_move(after, first, notations))
                pairs.add((after.peek(), read_move(after, second, notations)))
    return list(pairs.pop()) if len(pairs) == 1 else []


def _score(found: re.Match[str], turn: chess.Color) -> PovScore:
    """Files give White's view. `#0` has no sign: the side to move is mated."""
    if found["mate"]:
        moves = int(found["mate"])
        return PovScore(Mate(moves), chess.WHITE if moves else turn)
    centipawns = int(found["centipawns"]) if found["centipawns"] else round(float(found["pawns"]) * 100)
    return PovScore(Cp(centipawns), chess.WHITE)
