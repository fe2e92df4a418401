"""`give_hint`: the idea, then the piece, then the target. Each step repeats those before it."""

from collections.abc import Sequence

import chess

from calculators.chess.analysis import NODES
from calculators.chess.engine import EnginePool
from calculators.chess.exchange import victim_square
from calculators.chess.game import board_of, destination, stored
from calculators.chess.hints.ideas import idea_of
from calculators.chess.motifs.finding import placed
from specs.chess import PlacedPiece
from specs.contract import Lang
from specs.sparring import LAST_STEP, Hint, HintDetail, HintRequest
from specs.tool import Outcome
from specs.vocabulary import Words


def give_hint(pool: EnginePool, request: HintRequest) -> Outcome[Hint]:
    board, words = board_of(request), Words("hints", request.lang)
    [best] = pool.search([board], NODES["normal"])
    move, idea = best.line[0], idea_of(board, best)
    hidden = {chess.square_name(square) for square in (destination(board, move), victim_square(board, move))}
    targets = idea.targets if request.step == LAST_STEP else ()
    sentences = [words(f"idea.{idea.key}"), *([words("say.later")] if idea.is_later else [])]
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
        targets=tuple(
            piece.model_copy(update={"square": ""}) if piece.square in hidden else piece for piece in targets
        ),
    )
    return Outcome(Hint(hint=" ".join(sentences)), detail)


def _named(pieces: Sequence[PlacedPiece], hidden: set[str], lang: Lang) -> str:
    """In the accusative. A piece that stands where the move goes is named without its square."""
    words = Words("chess", lang)
    places = ["" if piece.square in hidden else words("piece.at", square=piece.square) for piece in pieces]
    nouns = (words.noun(f"piece.{piece.piece}", at=at) for piece, at in zip(pieces, places, strict=True))
    return words.join(format(noun, "acc") for noun in nouns)
