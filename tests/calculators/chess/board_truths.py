"""What each sentence of a reason claims, checked by code that shares nothing with the product's but python-chess."""
# ruff: noqa: E501

from collections import Counter

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, square_distance, square_file

WORTH = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 0}
CENTRE = (chess.D4, chess.E4, chess.D5, chess.E5)


class Scene:
    """`start` and `end` are the ends of an observation's line, `before` and `after` those of its subject."""

    def __init__(self, board, observation, side=None):
        self.moves = [chess.Move.from_uci(uci) for uci in observation.line]
        self.boards = [board]
        for move in self.moves:
            assert not move or self.boards[-1].is_legal(move)
            self.boards.append(self.boards[-1].copy())
            self.boards[-1].push(move)
        self.observation, self.figures, ply = observation, observation.figures, observation.ply
        self.start, self.end = self.boards[0], self.boards[-1]
        self.before, self.after = self.boards[ply], self.boards[min(ply + 1, len(self.moves))]
        self.move = self.moves[ply] if self.moves else None
        self.us = self.before.turn if side is None else side
        self.them = not self.us
        if self.move:
            self.origin, self.target = self.move.from_square, self.move.to_square
            self.mover = self.before.piece_type_at(self.origin)

    def on(self, board, slot, color):
        """The squares of a slot's pieces, which must stand there and be that side's."""
        squares = []
        for piece in self.observation.pieces[slot]:
            squares.append(chess.parse_square(piece.square))
            assert board.piece_at(squares[-1]) == chess.Piece(chess.PIECE_NAMES.index(piece.piece), color)
        return squares

    def one(self, board, slot, color):
        (square,) = self.on(board, slot, color)
        return square

    def answered(self):
        """The position after the move that is said to stop the threat."""
        board = self.start.copy()
        board.push_uci(self.observation.subject)
        return board


def rank(square, color):
    return chess.square_rank(square) + 1 if color else 8 - chess.square_rank(square)


def pawns(board, color):
    return list(board.pieces(PAWN, color))


def officers(board, color):
    return [
        square for square, piece in board.piece_map().items() if piece.color == color and WORTH[piece.piece_type] > 1
    ]


def lead(board, color):
    return sum(WORTH[piece.piece_type] * (1 if piece.color == color else -1) for piece in board.piece_map().values())


def guards(board, color, square):
    return [pawn for pawn in pawns(board, color) if square in board.attacks(pawn)]


def squares_of(board, square):
    color = board.color_at(square)
    return sum(board.color_at(each) != color and not guards(board, not color, each) for each in board.attacks(square))


def all_squares(board, color):
    return sum(squares_of(board, square) for square in officers(board, color))


def is_passed(board, pawn):
    color = board.color_at(pawn)
    rivals = [other for other in pawns(board, not color) if abs(square_file(other) - square_file(pawn)) <= 1]
    return board.piece_type_at(pawn) == PAWN and all(rank(other, color) <= rank(pawn, color) for other in rivals)


def pawns_on(board, color, file):
    return sum(square_file(pawn) == file for pawn in pawns(board, color))


def is_doubled(board, pawn):
    return pawns_on(board, board.color_at(pawn), square_file(pawn)) > 1


def is_isolated(board, pawn):
    return not any(pawns_on(board, board.color_at(pawn), square_file(pawn) + step) for step in (-1, 1))


def aims_at_king(board, square):
    king = board.king(not board.color_at(square))
    return any(square_distance(each, king) <= 1 for each in board.attacks(square))


def besiegers(board, color):
    return sum(aims_at_king(board, square) for square in officers(board, not color))


def cover(board, color):
    king = board.king(color)
    near = [pawn for pawn in pawns(board, color) if abs(square_file(pawn) - square_file(king)) <= 1]
    return sum({1: 2, 2: 1}.get(rank(pawn, color) - rank(king, color), 0) for pawn in near)


def at_home(board, color):
    return [square for kind in (KNIGHT, BISHOP) for square in board.pieces(kind, color) if rank(square, color) == 1]


def off_centre(square):
    return abs(square_file(square) - 3.5) + abs(chess.square_rank(square) - 3.5)


def with_turn(board, color):
    board = board.copy()
    if board.turn != color:
        board.push(chess.Move.null())
    return board


def swap(board, square):
    """What the side to move nets by the best series of captures on a square."""
    best = 0
    for move in list(board.generate_legal_moves(to_mask=chess.BB_SQUARES[square])):
        worth = WORTH[board.piece_type_at(square)] + (WORTH[move.promotion] - 1 if move.promotion else 0)
        board.push(move)
        best = max(best, worth - swap(board, square))
        board.pop()
    return best


def can_be_won(board, square):
    takes_in_passing = board.has_legal_en_passant() and board.piece_type_at(square) == PAWN
    return swap(with_turn(board, not board.color_at(square)), square) > 0 or takes_in_passing


def has_mate(board):
    return any(board.san(move).endswith("#") for move in board.legal_moves)


def nets(scene):
    """The named pieces are the change in material, with knights and bishops alike."""

    def count(board):
        names = Counter()
        for piece in board.piece_map().values():
            names[WORTH[piece.piece_type]] += 1 if piece.color == scene.us else -1
        return names

    change = count(scene.end)
    change.subtract(count(scene.before))
    said = Counter(WORTH[chess.PIECE_NAMES.index(name)] for name in scene.observation.won)
    said.subtract(WORTH[chess.PIECE_NAMES.index(name)] for name in scene.observation.lost)
    return lead(scene.end, scene.us) - lead(scene.before, scene.us) if (+change, -change) == (+said, -said) else 0


def takes(scene):
    victim = scene.one(scene.before, "victim", scene.them)
    return scene.before.is_capture(scene.move) and scene.after.color_at(victim) != scene.them


def trades(scene):
    is_even = lead(scene.end, scene.us) == lead(scene.before, scene.us)
    return is_even and len(officers(scene.end, scene.us)) < len(officers(scene.before, scene.us))


def changes_squares(scene, was, now):
    return scene.figures == {"was": squares_of(scene.before, was), "now": squares_of(scene.after, now)}


def is_slow(scene):
    home = scene.on(scene.after, "pieces", scene.us)
    return len(home) > 1 and sorted(home) == sorted(at_home(scene.after, scene.us))


def cannot_castle(scene):
    has_castled = any(board.is_castling(move) for board, move in zip(scene.boards[::2], scene.moves[::2], strict=False))
    return scene.start.has_castling_rights(scene.us) and not scene.end.has_castling_rights(scene.us) and not has_castled


def weak_pawns(board, color):
    return sum(is_doubled(board, pawn) or is_isolated(board, pawn) for pawn in pawns(board, color))


THREATS = {
    "mate": lambda s: s.after.is_checkmate(),
    "attack": lambda s: not s.moves[0],  # That it mates later is the engine's word.
    "capture": lambda s: takes(s) and can_be_won(s.before, s.one(s.before, "victim", s.them)),
    "material": lambda s: nets(s) > 0,
}
TRUTHS = {
    **{f"{prefix}.{name}": holds for prefix in ("threat", "threat.by_side", "bad.ignores") for name, holds in THREATS.items()},
    "threat.aims": lambda s: not s.before.is_capture(s.move) and all(each in s.after.attacks(s.target) and can_be_won(s.after, each) for each in s.on(s.after, "victims", s.them)),
    "does.stops.mate": lambda s: s.after.is_checkmate() and not has_mate(s.answered()),
    "does.stops.attack": lambda s: not has_mate(s.answered()),
    "does.stops.capture": lambda s: THREATS["capture"](s) and not can_be_won(s.answered(), s.one(s.before, "victim", s.them)),
    "does.stops.material": lambda s: nets(s) > 0 and not has_mate(s.answered()),
    "does.rescues": lambda s: can_be_won(s.before, s.one(s.before, "piece", s.us)) and not can_be_won(s.after, s.target),
    "does.mates": lambda s: s.figures["moves"] > 1 and not s.after.is_game_over(),
    "does.stalemates": lambda s: s.after.is_stalemate(),
    "does.promotes": lambda s: bool(s.move.promotion),
    "does.recaptures": lambda s: takes(s) and s.before.peek().to_square == s.target,
    "does.wins": lambda s: nets(s) > 0,
    "does.castles": lambda s: s.before.is_castling(s.move),
    "does.parries": lambda s: s.before.is_check(),
    "does.checks": lambda s: s.after.is_check(),
    "does.removes": takes,
    "does.takes_with_check": lambda s: takes(s) and s.after.is_check(),
    "does.trades": lambda s: takes(s) and s.moves[1].to_square == s.target and WORTH[s.mover] == WORTH[s.before.piece_type_at(s.target)],
    "does.trades_queens": lambda s: all(len(s.end.pieces(QUEEN, side)) == len(s.before.pieces(QUEEN, side)) - 1 for side in chess.COLORS),
    "does.threatens_mate": lambda s: s.end.is_checkmate() and s.end.turn == s.them,
    "does.threatens": lambda s: can_be_won(s.after, s.one(s.after, "victim", s.them)),
    "does.doubles": lambda s: all(is_doubled(s.end, pawn) for pawn in s.on(s.end, "pawns", s.them)),
    "does.isolates": lambda s: all(is_isolated(s.end, pawn) for pawn in s.on(s.end, "pawns", s.them)),
    "does.opens_a_file": lambda s: s.mover == PAWN and not pawns_on(s.end, s.us, square_file(s.origin)) and bool(s.end.pieces(ROOK, s.us)),
    "does.trades_ahead": lambda s: takes(s) and trades(s) and lead(s.before, s.us) > 0,
    "does.trades_attacker": lambda s: takes(s) and trades(s) and aims_at_king(s.before, s.target),
    "does.trades_active": lambda s: takes(s) and trades(s) and (rank(s.target, s.us) <= 4 or squares_of(s.before, s.target) > squares_of(s.before, s.origin)),
    "does.avoids_trade": lambda s: any(WORTH[s.before.piece_type_at(each)] == WORTH[s.mover] for each in s.before.attackers(s.them, s.one(s.before, "piece", s.us))),
    "does.develops": lambda s: len(at_home(s.after, s.us)) == len(at_home(s.before, s.us)) - 1,
    "does.besieges": lambda s: [aims_at_king(s.after, each) for each in s.on(s.after, "pieces", s.us)].count(True) == len(s.observation.pieces["pieces"]) > 1,
    "does.seventh_rank": lambda s: s.mover == ROOK and rank(s.target, s.us) == 7,
    "does.open_file": lambda s: s.mover == ROOK and not any(pawns_on(s.after, side, square_file(s.target)) for side in chess.COLORS),
    "does.half_open_file": lambda s: s.mover == ROOK and pawns_on(s.after, s.them, square_file(s.target)) > 0 == pawns_on(s.after, s.us, square_file(s.target)),
    "does.central_rook": lambda s: s.mover == ROOK and chess.square_name(s.target)[0] in "de",
    "does.outpost": lambda s: not any(abs(square_file(pawn) - square_file(s.target)) == 1 and rank(pawn, s.us) > rank(s.target, s.us) for pawn in pawns(s.after, s.them)),
    "does.invades": lambda s: rank(s.target, s.us) >= 5 and rank(s.target, s.us) > rank(s.origin, s.us),
    "does.activates": lambda s: changes_squares(s, s.origin, s.target) and s.figures["now"] > s.figures["was"],
    "does.frees": lambda s: changes_squares(s, *2 * s.on(s.after, "piece", s.us)) and s.figures["now"] > s.figures["was"],
    "does.blockades": lambda s: is_passed(s.after, pawn := s.one(s.after, "pawn", s.them)) and square_file(pawn) == square_file(s.target) and rank(s.target, s.them) > rank(pawn, s.them),
    "does.advances_passer": lambda s: is_passed(s.before, s.origin) and is_passed(s.after, s.target),
    "does.makes_passer": lambda s: not is_passed(s.before, s.origin) and is_passed(s.after, s.target),
    "does.strikes_centre": lambda s: set(s.on(s.after, "pawns", s.them)) <= set(s.after.attacks(s.target)) and 2 <= square_file(s.target) <= 5,
    "does.breaks": lambda s: set(s.on(s.after, "pawns", s.them)) <= set(s.after.attacks(s.target)),
    "does.takes_centre": lambda s: s.mover == PAWN and bool({s.target, *s.after.attacks(s.target)} & {*CENTRE, chess.D3, chess.D6}),
    "does.gains_space": lambda s: s.mover == PAWN and rank(s.target, s.us) >= 4,
    "does.keeps_out": lambda s: bool(s.after.attacks(s.target) & s.after.attacks(s.one(s.after, "victim", s.them))),
    "does.gives_air": lambda s: with_turn(s.after, s.us).is_legal(chess.Move(s.after.king(s.us), s.origin)),
    "does.steps_away": lambda s: s.mover == KING and besiegers(s.after, s.us) < besiegers(s.before, s.us),
    "does.tucks_away": lambda s: s.mover == KING and off_centre(s.target) > off_centre(s.origin),
    "does.opposition": lambda s: s.mover == KING and abs(s.target - s.after.king(s.them)) in (2, 16),
    "does.chases_passer": lambda s: is_passed(s.after, pawn := s.one(s.after, "pawn", s.them)) and square_distance(s.target, pawn) < square_distance(s.origin, pawn),
    "does.centralizes": lambda s: s.mover == KING and off_centre(s.target) < off_centre(s.origin) and not s.after.queens,
    "does.king_advances": lambda s: s.mover == KING and rank(s.target, s.us) > rank(s.origin, s.us) and not s.after.queens,
    "does.protects": lambda s: len(s.after.attackers(s.us, own := s.one(s.after, "piece", s.us))) > len(s.before.attackers(s.us, own)),
    "does.ties_down": lambda s: s.after.is_pinned(s.them, s.one(s.after, "victim", s.them)),
    "does.presses": lambda s: s.one(s.after, "victim", s.them) in s.after.attacks(s.target),
    "does.reroutes": lambda s: s.moves[-1].from_square == s.target and s.boards[-2].piece_at(s.target) == s.after.piece_at(s.target),
    "does.prepares": lambda s: not s.before.is_legal(s.moves[-1]) and with_turn(s.after, s.us).is_legal(s.moves[-1]),
    "bad.stalemate": lambda s: s.after.is_stalemate(),
    "bad.stalemate_later": lambda s: s.end.is_stalemate(),
    "bad.mated": lambda s: s.end.is_checkmate() is (s.figures["moves"] == 1),
    "bad.no_recapture": lambda s: takes(s) and s.before.peek().to_square == s.target,
    "bad.gift": lambda s: can_be_won(s.after, square := s.one(s.after, "victim", s.us)) and s.moves[1].to_square == square,
    "bad.gives_more": lambda s: takes(s) and s.moves[1].to_square == s.target and lead(s.end, s.us) < lead(s.start, s.us),
    "bad.nets_less": lambda s: s.before.is_capture(s.move) and s.moves[1].to_square == s.target and nets(s) < 0,
    "bad.en_prise": lambda s: can_be_won(s.after, s.one(s.after, "victim", s.us)) and s.moves[1].to_square == s.target,
    "bad.loses": lambda s: nets(s) < 0,
    "bad.king_retreats": lambda s: s.mover == KING and off_centre(s.target) > off_centre(s.origin),
    "bad.no_castling": cannot_castle,
    "bad.no_castling_later": cannot_castle,
    "bad.shelter": lambda s: s.mover == PAWN and s.on(s.before, "king", s.us) and cover(s.after, s.us) < cover(s.before, s.us),
    "bad.siege": lambda s: [aims_at_king(s.end, each) for each in s.on(s.end, "pieces", s.them)].count(True) == len(s.observation.pieces["pieces"]) > 1,
    "bad.checks": lambda s: all(board.is_check() for board in s.boards[2::2]),
    "bad.chased": lambda s: can_be_won(s.end, s.one(s.end, "piece", s.us)) and bool(s.end.attackers(s.them, s.target) - s.after.attackers(s.them, s.target)),
    "bad.slow_pawn": lambda s: s.mover == PAWN and is_slow(s),
    "bad.early_queen": lambda s: s.mover == QUEEN and is_slow(s),
    "bad.slow_piece": lambda s: is_slow(s) and len(at_home(s.after, s.us)) >= len(at_home(s.before, s.us)),
    "bad.passive": lambda s: changes_squares(s, s.origin, s.one(s.after, "piece", s.us)) and s.figures["now"] < s.figures["was"],
    "bad.blocks": lambda s: changes_squares(s, *2 * s.on(s.after, "piece", s.us)) and s.figures["now"] < s.figures["was"],
    "bad.cramped": lambda s: s.figures["now"] == all_squares(s.end, s.us) < all_squares(s.end, s.them) == s.figures["was"],
    "bad.doubled": lambda s: all(is_doubled(s.end, pawn) for pawn in s.on(s.end, "pawns", s.us)),
    "bad.isolated": lambda s: all(is_isolated(s.end, pawn) for pawn in s.on(s.end, "pawns", s.us)),
    "bad.passer": lambda s: is_passed(s.end, s.one(s.end, "pawn", s.them)),
    "bad.pawn_ending": lambda s: not officers(s.end, s.us) + officers(s.end, s.them),
    "bad.trades_behind": lambda s: trades(s) and lead(s.start, s.us) < 0,
    "bad.bishop_pair": lambda s: trades(s) and len(s.end.pieces(BISHOP, s.us)) < len(s.end.pieces(BISHOP, s.them)) == 2,
    "bad.trades_active": lambda s: takes(s) and trades(s) and squares_of(s.before, s.one(s.before, "piece", s.us)) > squares_of(s.before, s.target),
    "bad.ends_attack": lambda s: bool(s.start.queens) and not s.end.queens and besiegers(s.start, s.them) > 0,
    "has.material": lambda s: lead(s.start, s.us) == s.figures["points"] > 0,
    "has.gain_coming": lambda s: bool(s.start.occupied_co[s.them] & ~s.start.kings or pawns(s.start, s.us)),
    "has.attack": lambda s: [aims_at_king(s.start, each) for each in s.on(s.start, "pieces", s.us)].count(True) == len(s.observation.pieces["pieces"]) > 1,
    "has.shelter": lambda s: cover(s.start, s.us) > cover(s.start, s.them) + 2,
    "has.development": lambda s: len(at_home(s.start, s.us)) < len(at_home(s.start, s.them)),
    "has.passer": lambda s: is_passed(s.start, s.one(s.start, "pawn", s.us)),
    "has.structure": lambda s: weak_pawns(s.start, s.us) < weak_pawns(s.start, s.them),
    "has.activity": lambda s: s.figures["now"] == all_squares(s.start, s.us) > all_squares(s.start, s.them) == s.figures["was"],
    "has.king": lambda s: off_centre(s.start.king(s.us)) < off_centre(s.start.king(s.them)),
    "has.centre": lambda s: len({*pawns(s.start, s.us)} & {*CENTRE}) > len({*pawns(s.start, s.them)} & {*CENTRE}),
}  # fmt: skip
