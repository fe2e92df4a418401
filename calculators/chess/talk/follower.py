"""Places the moves that a person names in the game so far."""

from collections.abc import Sequence
from typing import NamedTuple

import chess

from calculators.chess.game import move_fact
from calculators.chess.moves import read_move
from calculators.chess.position import read_position
from calculators.chess.spelling import notations_of, readings
from calculators.chess.talk.lines import START, Position
from calculators.chess.talk.state import Mention, Run, Talk
from specs.chess import MAX_PLIES
from specs.contract import Lang
from specs.errors import InvalidInput, NeedsInput
from specs.facts import Role

_MOST_RUNS = 200
_MOST_UNPLACED_MOVES = 40
_LOOK_BACK_PLIES = 200
_PLAIN_OPENINGS = ("e2e4", "d2d4")
"""Said with no position, these are first moves. Any other may as well come from the middle of a game."""


class _Attempt(NamedTuple):
    """How far a run goes from one position. `fault` is the kind of doubt that stops it."""

    end: Position
    plies: int
    fault: str = ""
    choices_san: tuple[str, ...] = ()


def placed(talk: Talk, runs: Sequence[Run], lang: Lang) -> Talk:
    """The game after a message's runs, with the move that is asked about, or else a doubt."""
    if len(runs) > _MOST_RUNS:
        return talk.standing_at(None).doubting("long", runs[0].first)
    if len(runs) == 1 and (runs[0].is_anchor or not runs[0].is_single):
        runs = [*runs, *talk.unplaced]
    used = notations_of(spelling for run in runs for each in run.mentions for spelling in each.spellings)
    notations = tuple(sorted(used if used in ({"fr"}, {"en"}) else {"en", lang, *used}))
    told: list[tuple[Run, Position]] = []
    for before, run in zip([None, *runs], runs, strict=False):
        if len(runs) > 1 and _only_points(run, talk.current):
            continue
        talk = _set_up(talk, run) if run.is_fen else _place(talk, run.but(notations=notations), before)
        if before is None:
            is_short = sum(len(each.mentions) for each in runs) <= _MOST_UNPLACED_MOVES
            talk = talk.but(unplaced=tuple(runs) if talk.doubt and talk.doubt.kind == "position" and is_short else ())
        if talk.focus and not run.leads_up:
            told.append((run, talk.focus))
    if talk.doubt or not told:
        return talk
    asked = _asked(told)
    return talk.but(asked=asked, focus=asked)


def _asked(told: Sequence[tuple[Run, Position]]) -> Position:
    """ "I played X and he answered Y" asks about X; so does "I played X and lost to Y"."""
    own, turn = [], None
    for run, end in told:
        if run.is_single and run.player == "own":
            turn = end.board.turn
        if not run.is_single or run.replaces or (run.player != "opponent" and turn in (None, end.board.turn)):
            own.append(end)
    return own[-1] if own else told[-1][1]


def _only_points(run: Run, current: Position | None) -> bool:
    """Whether it names a square for the piece that stands there, or puts the last move into words."""
    if run.first.victim and current and current.moves and not run.is_asked:
        return chess.Move.from_uci(current.moves[-1]) in _captures(current.parent.board, run.first)
    if not (run.is_single and run.first.square and current) or run.player or run.is_asked:
        return False
    standing = current.board.piece_type_at(chess.parse_square(run.first.square))
    return standing is not None and run.first.piece in (None, chess.piece_name(standing))


def _set_up(talk: Talk, run: Run) -> Talk:
    try:
        return talk.standing_at(Position.set_up(read_position(run.first.quote)))
    except InvalidInput:
        return talk.standing_at(None).doubting("fen", run.first)


def _place(talk: Talk, run: Run, before: Run | None) -> Talk:
    """Leaves the focus after the run's last move."""
    if talk.doubt and run.first.ply is None:
        return talk.but(current=None)  # It may follow the move that was not read, so nobody knows where it stands.
    # "After these moves I played X" tells of a new move, even if X was also played earlier.
    is_new = bool(before and before.leads_up)
    replaced = _restated(talk, run.but(mentions=(run.replaces,))) if run.replaces and not is_new else []
    origins = [each.parent for each in replaced] or _origins(talk, run, is_first=before is None)
    attempts = [_attempt(origin, run) for origin in origins]
    if ends := [attempt.end for attempt in attempts if not attempt.fault]:
        is_clear = run.first.ply is not None or run.is_alternative or run.is_opening or ends[0] == talk.focus
        if len(ends) > 1 and (replaced or not is_clear):
            return talk.doubting("when", run.first)
        return _go_to(talk, run, ends[0])
    if not is_new and all(attempt.fault == "illegal" for attempt in attempts) and (ends := _restated(talk, run)):
        return (talk.doubting("when", run.first) if len(ends) > 1 else talk).but(focus=ends[0])
    return _break_off(talk, run, attempts, is_first=before is None)


def _go_to(talk: Talk, run: Run, end: Position) -> Talk:
    if len(end.moves) > MAX_PLIES + 1:
        return talk.standing_at(None).doubting("long", run.first)
    if run.is_single and not run.is_anchor and end.leads_to(talk.current):
        return talk.but(focus=end)  # To speak of a move of the game again does not take the game back to it.
    return talk.standing_at(end, focus=end)


def _break_off(talk: Talk, run: Run, attempts: Sequence[_Attempt], *, is_first: bool) -> Talk:
    if not attempts:
        return (talk if run.first.ply is None else talk.but(current=None, focus=None)).doubting("position", run.first)
    best = max(attempts, key=lambda attempt: (attempt.plies, attempt.fault in ("ambiguous", "capture")))
    talk = talk.doubting(best.fault, run.mentions[best.plies], best.choices_san)
    if best.plies:
        talk = talk.standing_at(best.end.cut(MAX_PLIES + 1))
    elif not (run.is_single and is_first):
        talk = talk.but(focus=None)  # A correction takes the place of the move that failed, not of the one before.
    return talk.but(current=None) if best.plies < len(run.mentions) - 1 else talk


def _origins(talk: Talk, run: Run, *, is_first: bool) -> list[Position]:
    """The positions that a run may start from, the likeliest first."""
    if run.first.ply is not None:
        return _numbered_origins(talk, run.first.ply, is_first=is_first)
    origins = [talk.current] if talk.current else []
    # In a sparring game a bare move is the next one, never a second try.
    may_replace = run.is_alternative or (is_first and not talk.is_persons_turn)
    if talk.focus and talk.focus.moves and may_replace and not run.is_next:
        origins.insert(0 if run.is_alternative else len(origins), talk.focus.parent)
    if is_first and _may_open(run, is_first_game=talk.line_end is None):
        origins.insert(0 if run.is_opening else len(origins), START)
    return list(dict.fromkeys(origins))


def _numbered_origins(talk: Talk, ply: int, *, is_first: bool) -> list[Position]:
    line, current = talk.line_end or START, talk.current
    index = ply - line.cut(0).board.ply()
    numbered = [line.cut(index)] if 0 <= index <= len(line.moves) else []
    # The counters of a FEN are often left at 1.
    set_up = [current] if current and line.fen != START.fen and current.board.ply() % 2 == ply % 2 else []
    if ply == 0 and (is_first or not set_up):
        return [START, *numbered]
    return numbered or set_up


def _may_open(run: Run, *, is_first_game: bool) -> bool:
    end, plies, *_ = _attempt(START, run.but(mentions=run.mentions[:2]))
    if not run.is_single:
        return plies == 2 or (plies == 1 and is_first_game)
    return plies == 1 and not run.is_next and (run.is_opening or (is_first_game and end.moves[0] in _PLAIN_OPENINGS))


def _attempt(origin: Position, run: Run) -> _Attempt:
    board = origin.board
    if run.first.victim:
        return _attempt_capture(origin, run.first)
    for plies, mention in enumerate(run.mentions):
        moves, is_ambiguous = set(), False
        for spelling in mention.spellings:
            try:
                moves.add(read_move(board, spelling, run.notations))
            except InvalidInput as error:
                is_ambiguous = is_ambiguous or isinstance(error, NeedsInput)
        if run.after_unknown_word and run.is_single and mention.square:
            pieces, target = ~board.pawns, chess.BB_SQUARES[chess.parse_square(mention.square)]
            is_ambiguous = is_ambiguous or any(board.generate_legal_moves(pieces, target))
        if is_ambiguous or len(moves) != 1:
            return _Attempt(origin.after(*board.move_stack), plies, "ambiguous" if is_ambiguous or moves else "illegal")
        board.push(moves.pop())
    return _Attempt(origin.after(*board.move_stack), len(run.mentions))


def _attempt_capture(origin: Position, mention: Mention) -> _Attempt:
    captures = _captures(origin.board, mention)
    if len(captures) == 1:
        return _Attempt(origin.after(*captures), 1)
    # A sign of check or mate would tell which of them to choose.
    choices = sorted(origin.board.san(move).rstrip("+#") for move in captures)
    return _Attempt(origin, 0, "capture" if captures else "no_capture", tuple(choices))


def _captures(board: chess.Board, mention: Mention) -> list[chess.Move]:
    """The legal moves that fit "knight takes queen" or "take the queen"."""
    facts = {move: move_fact(board, move, Role.LINE, by_student=True) for move in board.generate_legal_captures()}
    return [
        move for move, fact in facts.items() if fact.captured == mention.victim and mention.piece in (None, fact.piece)
    ]


def _restated(talk: Talk, run: Run) -> list[Position]:
    """The positions after each move of the game that a lone mention can name, the latest first."""
    if not (line := talk.line_end) or not run.is_single or run.first.ply is not None or run.is_next:
        return []
    # Only moves to the same square are tried, as each refusal costs milliseconds. Castling names no square.
    targets = {reading.target for spelling in run.first.spellings for reading in readings(spelling, run.notations)}
    squares = chess.SquareSet(chess.BB_BACKRANKS) if None in targets else targets
    recent = [*enumerate(line.moves, 1)][: -_LOOK_BACK_PLIES - 1 : -1]
    ends = [line.cut(plies) for plies, uci in recent if chess.parse_square(uci[2:4]) in squares]
    return [end for end in ends if _attempt(end.parent, run).end == end]
