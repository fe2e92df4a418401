"""`give_hint`: any threat and the idea, then the piece, then the target. Each step repeats those before it."""

from collections.abc import Sequence

import chess

from calculators.chess.analysis import NODES
from calculators.chess.engine import EnginePool
from calculators.chess.exchange import victim_square
from calculators.chess.game import board_of, destination, stored
from calculators.chess.hints.ideas import idea_of
from calculators.chess.motifs.finding import placed
from calculators.chess.reasons import threats
from calculators.chess.reasons.lines import Line
from calculators.chess.reasons.wording import named
from specs.chess import PlacedPiece
from specs.contract import Lang
from specs.sparring import LAST_STEP, Hint, HintDetail, HintRequest
from specs.tool import Outcome
from specs.vocabulary import Words, capitalized


def give_hint(pool: EnginePool, request: HintRequest) -> Outcome[Hint]:
    board, words = board_of(request), Words("hints", request.lang)
    started, passed = pool.start(board, NODES["normal"]), threats.start_search(pool, board, NODES["normal"])
    best = started.result()[0]
    line = Line(board, best.line, best.score)
    threat = threats.threat_in(passed(), line)
    move, idea = best.line[0], idea_of(board, best, parries=bool(threat and threat.is_stopped_by(line)))
    hidden = {chess.square_name(square) for square in (destination(board, move), victim_square(board, move))}
    if request.about == "threat":
        return _about_the_threat(board, move, threat, hidden, words)
    targets = idea.targets if request.step == LAST_STEP else ()
    endangered = placed(board, threat.victim) if threat and threat.victim is not None else ()
    sentences = []
    if threat and endangered:
        sentences.append(words("threat.piece", piece=named(_veiled(endangered, hidden), request.lang)))
    elif threat:
        sentences.append(words("threat.mate" if threat.line.mates else "threat.material"))
    sentences += [words(f"idea.{idea.key}"), *([words("say.later")] if idea.is_later else [])]
    if request.step > 1:
        sentences.append(words("say.piece", piece=_named(placed(board, move.from_square), hidden, request.lang)))
    if targets:
        sentences.append(words("say.targets", targets=_named(targets, hidden, request.lang)))
    elif request.step == LAST_STEP:
        sentences.append(words(f"aim.{idea.key}"))
    detail = HintDetail(
        **stored(board),
        move=move.uci(),
        motif=idea.motif,
        mates=idea.mates,
        targets=_veiled(targets, hidden),
        is_mate_threatened=bool(threat and threat.line.mates),
    )
    return Outcome(Hint(hint=" ".join(sentences)), detail)


def _about_the_threat(
    board: chess.Board, move: chess.Move, threat: threats.Threat | None, hidden: set[str], words: Words
) -> Outcome[Hint]:
    """Which piece is after what, and nothing of the move that meets it."""
    attackers: tuple[PlacedPiece, ...] = ()
    if board.is_check():
        attackers = placed(board, *board.checkers())
        sentences = [words("danger.check", attacker=named(_veiled(attackers, hidden), words.lang))]
    elif threat:
        attackers, victims = placed(board, threat.move.from_square), _victims(board, threat)
        kind = "capture" if threat.line.board.is_capture(threat.move) else "attack" if victims else "move"
        attacker, victim = (named(_veiled(each, hidden), words.lang) for each in (attackers, victims or attackers))
        sentences = [
            words("threat.mate" if threat.line.mates else "threat.material"),
            capitalized(words(f"danger.{kind}", attacker=attacker, victim=victim)),
        ]
    else:
        sentences = [words("danger.none")]
    detail = HintDetail(
        **stored(board),
        move=move.uci(),
        motif=None,
        mates=False,
        targets=_veiled(attackers, hidden),
        is_mate_threatened=bool(threat and threat.line.mates),
    )
    return Outcome(Hint(hint=" ".join(sentences)), detail)


def _victims(board: chess.Board, threat: threats.Threat) -> tuple[PlacedPiece, ...]:
    """What the threatened move takes, or checks, or attacks."""
    line = threat.line
    if line.board.is_capture(threat.move):
        return placed(board, victim_square(line.board, threat.move))
    if line.after.is_check():
        return placed(board, *board.pieces(chess.KING, board.turn))
    aims = threats.aims_of(board, chess.Move.null(), threat.move)
    return aims.pieces["victims"] if aims else ()


def _veiled(pieces: Sequence[PlacedPiece], hidden: set[str]) -> tuple[PlacedPiece, ...]:
    """A piece that stands where the move goes is named without its square."""
    return tuple(piece.model_copy(update={"square": ""}) if piece.square in hidden else piece for piece in pieces)


def _named(pieces: Sequence[PlacedPiece], hidden: set[str], lang: Lang) -> str:
    return format(named(_veiled(pieces, hidden), lang), "acc")
