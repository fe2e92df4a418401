"""A review as files for programs: the labelled moves, and a PGN with marks, evaluations and better lines."""

import json
import textwrap

import chess
import chess.pgn
from chess.engine import Cp, Mate, PovScore

from calculators.chess.games.narration import told
from specs.chess import Label
from specs.games import ReviewDetail
from specs.vocabulary import Words

_NAGS = {
    Label.INACCURACY: chess.pgn.NAG_DUBIOUS_MOVE,
    Label.MISTAKE: chess.pgn.NAG_MISTAKE,
    Label.BLUNDER: chess.pgn.NAG_BLUNDER,
}
_COLUMNS = 80


def moves_json(detail: ReviewDetail) -> bytes:
    board, lines = chess.Board(detail.fen, chess960=detail.chess960), []
    for ply in detail.plies:
        before = board.fen()
        board.push_uci(ply.uci)
        lines.append(ply.model_dump(mode="json") | {"fen_before": before, "fen_after": board.fen()})
    return json.dumps(lines, separators=(",", ":")).encode()


def annotated_pgn(detail: ReviewDetail) -> bytes:
    game, board = chess.pgn.Game(), chess.Board(detail.fen, chess960=detail.chess960)
    for name, value in detail.headers.items():
        if name.isascii() and name.replace("_", "").isalnum() and name not in ("FEN", "SetUp", "Variant"):
            game.headers[name] = " ".join(value.split())
    game.setup(board)
    game.headers.update(Result=detail.review.result, Annotator=f"calcgate, {detail.review.engine.name}")
    moments, words = {moment.ply: moment for moment in detail.review.key_moments}, Words("games", detail.lang)
    node: chess.pgn.GameNode = game
    for ply in detail.plies:
        parent, node = node, node.add_variation(board.parse_uci(ply.uci))
        if ply.label in _NAGS:
            node.nags.add(_NAGS[ply.label])
        if ply.white_cp is not None or ply.white_mate_in:
            node.set_eval(
                PovScore(Mate(ply.white_mate_in) if ply.white_mate_in else Cp(ply.white_cp or 0), chess.WHITE)
            )
        if ply.ply in moments:
            node.comments = [" ".join([*node.comments, *told(words, moments[ply.ply])])]
        aside = board.copy(stack=False)
        parent.add_line(aside.push_san(san) for san in ply.best_line_san)
        board.push_uci(ply.uci)
    tags, _, moves = game.accept(chess.pgn.StringExporter(columns=None)).partition("\n\n")
    # The exporter would keep a long comment on one line.
    lines = textwrap.wrap(moves, _COLUMNS - 1, break_long_words=False, break_on_hyphens=False)
    return "\n".join([tags, "", *lines, ""]).encode()
