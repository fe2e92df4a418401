"""How the sparring levels play. Every figure repeats exactly with the same Stockfish.

.venv/bin/python -m benchmarks.sparring ladder [--games N] [--levels 2 3]
.venv/bin/python -m benchmarks.sparring habits [--levels 1 3]
.venv/bin/python -m benchmarks.sparring amateurs GAMES.pgn [--below RATING]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean

import chess
import chess.pgn

from agent_tools import settings
from calculators.chess.engine import EnginePool
from calculators.chess.sparring.choice import choose_move
from calculators.chess.sparring.partner import LEVELS

MOST_PLIES = 300
HABIT_SEEDS = 100
ENDING_SEEDS = 20
DEFENDER = 5
AMATEUR_SEEDS = 3
PLAIN_NODES = (1_000, 100_000)
QUEEN_ENDING = "8/8/8/4k3/8/8/8/3QK3 w - - 0 1"
# The moves so far, and the replies that are counted.
HABITS = {
    "answers 1.e4 with e5": ("e4", "e5"),
    "finds Scholar's Mate": ("e4 e5 Qh5 Nc6 Bc4 Nf6", "Qxf7#"),
    "stops Scholar's Mate": ("e4 e5 Qh5 Nc6 Bc4", "g6 Qe7 Qf6 Nh6 d5"),
    "recaptures": ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "dxc6 bxc6"),
    "takes a queen": ("e4 e5 Bc4 Nf6 Qg4", "Nxg4"),
}


def play(pool: EnginePool, board: chess.Board, white: int, black: int, seed: int) -> chess.Board:
    """A game to its end, to a third repetition, to fifty idle moves, or to `MOST_PLIES`."""
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves() or board.ply() >= MOST_PLIES):
        board.push(choose_move(pool, board, LEVELS[white if board.turn else black], seed))
    return board


def ladder(pool: EnginePool, levels: Sequence[int], games: int) -> None:
    """Each level against the one below, with colours in turn."""
    for level in levels:
        if level - 1 not in LEVELS:
            continue
        tally: Counter[str] = Counter()
        for seed in range(games):
            is_white = seed % 2 == 0
            white, black = (level, level - 1) if is_white else (level - 1, level)
            board = play(pool, chess.Board(), white, black, seed)
            if board.is_checkmate():
                tally["lost" if board.turn == is_white else "won"] += 1
        drawn = games - tally.total()
        print(f"level {level} against {level - 1}: +{tally['won']} ={drawn} -{tally['lost']}", flush=True)


def habits(pool: EnginePool, levels: Sequence[int]) -> None:
    for level in levels:
        for habit, (moves, replies) in HABITS.items():
            board = chess.Board()
            for san in moves.split():
                board.push_san(san)
            chosen = [board.san(choose_move(pool, board, LEVELS[level], seed)) for seed in range(HABIT_SEEDS)]
            print(f"level {level} {habit}: {sum(san in replies.split() for san in chosen)} of {HABIT_SEEDS}")
        ends = [play(pool, chess.Board(QUEEN_ENDING), level, DEFENDER, seed) for seed in range(ENDING_SEEDS)]
        kept, mates = sum(bool(end.queens) for end in ends), sum(end.is_checkmate() for end in ends)
        stalemates = sum(end.is_stalemate() for end in ends)
        print(
            f"level {level} with king and queen against level {DEFENDER}'s king: keeps the queen {kept}, "
            f"mates {mates}, stalemates {stalemates} of {ENDING_SEEDS}",
            flush=True,
        )


def amateur_moves(path: Path, below: int) -> Iterator[tuple[chess.Board, chess.Move]]:
    """From every second game: the habits' weights were fitted to the first, the third and so on."""
    with path.open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    for game in games[1::2]:
        board = game.board()
        for move in game.mainline_moves():
            rating = game.headers.get("WhiteElo" if board.turn else "BlackElo", "")
            if rating.isdigit() and int(rating) < below:
                yield board.copy(), move
            board.push(move)


def amateurs(pool: EnginePool, levels: Sequence[int], path: Path, below: int) -> None:
    """How often a level's move is the one that was played."""
    played = list(amateur_moves(path, below))
    print(f"{len(played)} moves of players rated below {below}")
    if not played:
        return
    print(f"{fmean(1 / board.legal_moves.count() for board, _ in played):.2f}  a random move")
    for nodes in PLAIN_NODES:
        share = fmean(pool.search([board], nodes)[0].line[0] == move for board, move in played)
        print(f"{share:.2f}  plain Stockfish at {nodes} nodes", flush=True)
    for level in levels:
        seeds = range(AMATEUR_SEEDS if LEVELS[level].blunder_p else 1)
        share = fmean(choose_move(pool, board, LEVELS[level], seed) == move for board, move in played for seed in seeds)
        print(f"{share:.2f}  level {level}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", choices=("ladder", "habits", "amateurs"))
    parser.add_argument("pgn", nargs="?", type=Path)
    parser.add_argument("--levels", nargs="+", type=int, choices=LEVELS, default=[*LEVELS])
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--below", type=int, default=2000)
    args = parser.parse_args()
    with closing(EnginePool(settings.stockfish(), size=1)) as pool:
        if args.figure == "ladder":
            ladder(pool, args.levels, args.games)
        elif args.figure == "habits":
            habits(pool, args.levels)
        elif args.pgn:
            amateurs(pool, args.levels, args.pgn, args.below)
        else:
            parser.error("amateurs needs a PGN file")


if __name__ == "__main__":
    main()
