"""Declarations of the tools for whole games."""

from functools import partial

from calculators.chess.engine import EnginePool
from calculators.chess.games import annotated, briefs, charts, facts, narration, progress, review, selection, statements
from calculators.chess.talk.topic import GAME
from specs.games import Progress, ProgressDetail, ProgressRequest, Review, ReviewDetail, ReviewRequest
from specs.tool import Artifact, Tool


def review_game(pool: EnginePool) -> Tool[ReviewRequest, Review]:
    return Tool(
        name="review_game",
        description="Review a whole game: accuracy, mistakes, key moments.",
        request=ReviewRequest,
        result=Review,
        detail=ReviewDetail,
        normalize=selection.normalize_review,
        read_file=selection.read_review_file,
        topic=GAME,
        read_brief=briefs.read_review,
        trace=briefs.trace_review,
        calculate=partial(review.review_game, pool),
        narrate=narration.narrate_review,
        statements=statements.of_review,
        facts=facts.review_facts,
        artifacts=(
            Artifact("moves.json", "application/json", annotated.moves_json),
            Artifact("annotated.pgn", "application/x-chess-pgn", annotated.annotated_pgn),
            Artifact("graph.svg", "image/svg+xml", charts.graph_svg),
        ),
        versions=pool.versions,
    )


def track_progress(pool: EnginePool) -> Tool[ProgressRequest, Progress]:
    return Tool(
        name="track_progress",
        description="Over one player's games: motifs fallen for and missed, accuracy by phase and over time, drills.",
        request=ProgressRequest,
        result=Progress,
        detail=ProgressDetail,
        normalize=selection.normalize_progress,
        read_file=selection.read_progress_file,
        topic=GAME,
        read_brief=briefs.read_progress,
        trace=briefs.trace_progress,
        calculate=partial(progress.track_progress, pool),
        narrate=narration.narrate_progress,
        statements=statements.of_progress,
        facts=facts.progress_facts,
        artifacts=(Artifact("progress.svg", "image/svg+xml", charts.progress_svg),),
        versions=pool.versions,
    )
