"""PGN as people have it. A game is read whole and right, or refused."""

from calculators.chess.pgn.game import Game, written
from calculators.chess.pgn.letters import notation_of
from calculators.chess.pgn.reading import read_game
from calculators.chess.pgn.splitting import split_games
from calculators.chess.pgn.tokens import headers_of

__all__ = ["Game", "headers_of", "notation_of", "read_game", "split_games", "written"]
