"""`analyze_position`: one search for the best moves, and one with the turn passed for the threat."""

from collections.abc import Sequence

import chess

from calculators.chess import tactics
from calculators.chess.analysis import NODES, sans, shown
from calculators.chess.assessment.imbalances import advantages
from calculators.chess.engine import EnginePool
from calculators.chess.game import board_of, stored
from calculators.chess.motifs.finding import placed
from calculators.chess.openings import opening_of
from calculators.chess.reasons import measures, threats
from calculators.chess.reasons.lines import Line, points
from calculators.chess.reasons.telling import idea_of
from calculators.chess.reasons.wording import sans_of, sentence
from calculators.chess.scoring import centipawns, win_pct
from specs.chess import EngineInfo, Label, Observation, Reason, Tactic, Theme
from specs.contract import Lang
from specs.language.moves import localized
from specs.position import (
    Assessment,
    Candidate,
    LoosePiece,
    Material,
    PositionAnalysis,
    PositionDetail,
    PositionRequest,
    Threat,
)
from specs.tool import Outcome
from specs.vocabulary import Words, capitalized

_LINES = 3
_AS_GOOD_PCT, _AS_GOOD_CP = 4, 150
_GRADES_CP = ((300, "winning"), (130, "clearly_better"), (55, "better"))
"""A lead below the last is level: the start is worth about 35."""


def analyze_position(pool: EnginePool, request: PositionRequest) -> Outcome[PositionAnalysis]:
    board, nodes, lang = board_of(request), NODES[request.effort], request.lang
    started, passed = pool.start(board, nodes, _LINES), threats.start_search(pool, board, nodes)
    best, *others = (Line(board, search.line, search.score) for search in started.result())
    threat = threats.threat_in(passed(), best)
    lines = [best, *(line for line in others if _is_as_good(line, best))]

    better = _better_side(best)
    why = [] if better is None or best.score.is_mate() else advantages(best, better)
    ideas = [idea_of(line, tactics.found_in(line, Label.BEST, lang), threat, lang) for line in lines]
    own_tactics = tuple(idea[0] for idea in ideas if idea and isinstance(idea[0], Tactic))
    observed = [idea[0] for idea in ideas if idea and isinstance(idea[0], Observation)]
    told_lines = [shown(line, own_tactics, observed) for line in lines]
    prefix = "threat" if request.side in (None, chess.COLOR_NAMES[board.turn]) else "threat.by_side"
    threatened = threat.observe(Theme.IGNORED_THREAT, prefix) if threat else None
    aims = threats.aims_of(board, chess.Move.null(), threat.move) if threat else None
    analysis = PositionAnalysis(
        to_move=chess.COLOR_NAMES[board.turn],
        is_check=board.is_check(),
        assessment=_assessment(best, better, why, lang),
        material=_material(board, lang),
        threat=_threat(threatened, aims, board, lang) if threatened else None,
        loose_pieces=tuple(each for color in (board.turn, not board.turn) for each in _loose_pieces(board, color)),
        best_moves=tuple(
            _candidate(board, moves, idea and idea[1], lang) for moves, idea in zip(told_lines, ideas, strict=True)
        ),
        opening=opening_of(board, lang),
        fen=board.fen(shredder=board.chess960),
        engine=EngineInfo(name=pool.name(), nodes=nodes),
    )
    detail = PositionDetail(
        **stored(board),
        about=request.about,
        student=request.side,
        best_lines=tuple(tuple(map(str, moves)) for moves in told_lines),
        threat=threatened,
        observations=(*why, *observed, *filter(None, [aims])),
        tactics=own_tactics,
        analysis=analysis,
    )
    return Outcome(analysis, detail)


def _is_as_good(line: Line, best: Line) -> bool:
    if best.score.is_mate() or line.score.is_mate():
        return line.score == best.score
    is_near = centipawns(best.score) - centipawns(line.score) <= _AS_GOOD_CP
    return is_near and win_pct(best.score) - win_pct(line.score) <= _AS_GOOD_PCT


def _better_side(best: Line) -> chess.Color | None:
    lead = centipawns(best.score)
    return None if abs(lead) < _GRADES_CP[-1][0] else best.color == (lead > 0)


def _assessment(best: Line, better: chess.Color | None, why: Sequence[Observation], lang: Lang) -> Assessment:
    words, mate_in = Words("position", lang), abs(best.score.mate() or 0) or None
    white_pct = round(win_pct(best.score if best.color else -best.score), 1)
    side = words.noun(f"side.{chess.COLOR_NAMES[bool(better)]}")
    grade = next((grade for least, grade in _GRADES_CP if abs(centipawns(best.score)) >= least), "level")
    moves = Words("reasons", lang).count("count.moves", mate_in or 0)
    return Assessment(
        better=None if better is None else chess.COLOR_NAMES[better],
        white_win_pct=white_pct,
        black_win_pct=round(100 - white_pct, 1),
        mate_in=mate_in,
        fact=capitalized(words("stands.mates" if mate_in else f"stands.{grade}", side=side, moves=moves)),
        reasons=tuple(Reason(kind=each.kind, fact=sentence(each, best.board, lang, side=side)) for each in why),
    )


def _material(board: chess.Board, lang: Lang) -> Material:
    words, white, black = Words("position", lang), points(board, chess.WHITE), points(board, chess.BLACK)
    side = words.noun(f"side.{chess.COLOR_NAMES[white > black]}")
    lead = Words("reasons", lang).count("count.points", abs(white - black))
    fact = words("material.level" if white == black else "material.lead", side=side, lead=lead)
    return Material(white=white, black=black, fact=capitalized(fact))


def _threat(threatened: Observation, aims: Observation | None, board: chess.Board, lang: Lang) -> Threat:
    side = Words("position", lang).noun(f"side.{chess.COLOR_NAMES[not board.turn]}")
    fact = " ".join(sentence(each, board, lang, side=side) for each in (threatened, aims) if each)
    return Threat(san=sans_of(board, threatened.line, "en")[threatened.ply], fact=fact)


def _loose_pieces(board: chess.Board, color: chess.Color) -> list[LoosePiece]:
    """Whatever can be won; and unprotected pieces, but for those still on their home rank."""
    lost = measures.en_prise(board, color)
    bare = [
        square
        for square in measures.pieces_of(board, color)
        if not board.attackers_mask(color, square) and measures.rank_of(square, color) > 1 and square not in lost
    ]
    squares = [*sorted(lost, key=lambda square: -lost[square]), *bare]
    return [
        LoosePiece(**dict(piece), can_be_won=square in lost)
        for square, piece in zip(squares, placed(board, *squares), strict=True)
    ]


def _candidate(board: chess.Board, moves: Sequence[chess.Move], idea: str | None, lang: Lang) -> Candidate:
    line = sans(board, moves)
    idea = idea or Words("position", lang)("no_idea", move=localized(line[0], lang))
    return Candidate(san=line[0], uci=moves[0].uci(), line_san=line, idea=idea)
