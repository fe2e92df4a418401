"""`set_puzzle`: a position to solve, the student's own or one of the stock that `puzzle_maker.py` has made."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import chess

from calculators.chess.analysis import NODES
from calculators.chess.engine import EnginePool
from calculators.chess.game import board_of, move_fact, normalize, placements, stored
from calculators.chess.lesson.board import board_in, color_name, game_facts, in_words
from calculators.chess.moves import read_move
from specs.facts import Fact, Figure, Forbidden, Role, Term
from specs.language.moves import localized
from specs.lesson import Puzzle, PuzzleDetail, PuzzleRequest
from specs.tool import Outcome
from specs.units import Unit
from specs.vocabulary import Words

_LONGEST_ANNOUNCED_MATE = 2


@cache
def stock() -> list[str]:
    """As FENs."""
    lines = files(__package__).joinpath("puzzles.epd").read_text(encoding="utf-8").splitlines()
    return [chess.Board.from_epd(line)[0].fen() for line in lines]


def normalize_puzzle(request: PuzzleRequest) -> PuzzleRequest:
    """With the position written out, so that the request stays the same puzzle whatever becomes of the stock."""
    if not (request.fen or request.moves or request.played):
        request = request.model_copy(update={"fen": stock()[request.seed % len(stock())]})
    played = request.played and read_move(board_of(request), request.played, {"en", request.lang}).uci()
    request = normalize(request)
    return request.model_copy(update={"fen": request.fen or chess.STARTING_FEN, "played": played or None, "seed": 0})


def set_puzzle(pool: EnginePool, request: PuzzleRequest) -> Outcome[Puzzle]:
    board = board_of(request)
    [best] = pool.search([board], NODES["normal"])
    mate = best.score.mate() or 0
    puzzle = Puzzle(
        fen=board.fen(shredder=board.chess960),
        to_move=color_name(board.turn),
        played_san=board.san(board.parse_uci(request.played)) if request.played else None,
        mate_in=mate if 0 < mate <= _LONGEST_ANNOUNCED_MATE else None,
    )
    detail = PuzzleDetail(
        **stored(board),
        student=puzzle.to_move,
        undone=(request.played,) if request.played else (),
        secret=best.line[0].uci(),
        mate_in=puzzle.mate_in,
    )
    return Outcome(puzzle, detail)


def narrate(request: PuzzleRequest, puzzle: Puzzle) -> str:
    words = Words("lesson", request.lang)
    task = [words(f"puzzle.{puzzle.to_move}")]
    if puzzle.played_san:
        task.insert(0, words("puzzle.own", move=localized(puzzle.played_san, request.lang)))
    if puzzle.mate_in:
        task.append(words(f"puzzle.mate_in_{puzzle.mate_in}"))
    else:
        task.append(words("puzzle.improve" if puzzle.played_san else "puzzle.find"))
    return "\n".join([" ".join(task), in_words(board_of(request), request.lang)])


def facts(detail: PuzzleDetail) -> Iterator[Fact]:
    board = board_in(detail)
    yield Forbidden(move_fact(board, board.parse_uci(detail.secret), Role.BEST, by_student=True))
    yield from game_facts(detail)
    # Were all the enemy's squares but one allowed, the refused one would be the answer.
    yield from placements(board, board.occupied_co[board.turn] | board.kings)
    if detail.mate_in:
        yield Figure(detail.mate_in, Unit.COUNT, ("mate_in",))
        for motif in ("mate", f"mate_in_{detail.mate_in}"):
            yield from (Term(f"motif.{motif}"), Term(f"student.motif.{motif}"))
