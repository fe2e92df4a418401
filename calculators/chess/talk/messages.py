"""The runs of moves in one message and its files, in the order in which they were played."""

from dataclasses import replace
from pathlib import PurePath

from calculators.chess.talk.mentions import Run, runs_in
from calculators.tables.text import decoded
from specs.brief import Attachment, Brief
from specs.chess import MAX_PLIES
from specs.errors import CalcgateError

MOST_MOVES = 3 * MAX_PLIES
"""Once the latest messages name this many moves, older ones count only by their results."""
MOST_RUNS = 200
"""The same for runs of moves, each of which may be looked for all along the game."""
_TEXT_SUFFIXES = ("", ".pgn", ".fen", ".epd", ".txt", ".md")
_LONGEST_FILE_BYTES = 100_000


def runs_of(brief: Brief) -> list[Run]:
    attached = [run for file in brief.files for run in runs_in(_text_of(file))]
    if sum(run.is_anchor and not run.first.is_fen for run in attached) > 1:
        # Of several games, none is the one that is asked about.
        attached = [replace(run, cues=frozenset(["after"])) for run in attached]
    if len(attached) > MOST_RUNS or sum(len(run.mentions) for run in attached) > MOST_MOVES:
        attached = []
    runs = attached + runs_in(brief.text, brief.words)
    # "Was Qg4 good after 1.e4 e5?" names the move before its position.
    for at, run in enumerate(runs):
        if run.is_anchor or ("after" in run.cues and run is runs[-1]):
            is_told_in_order = "then" in run.cues or "own" in run.cues or (at and runs[0].is_anchor)
            return runs if is_told_in_order and not run.first.is_fen else [run, *runs[:at], *runs[at + 1 :]]
        if len(run.mentions) > 1:
            break
    return runs


def _text_of(file: Attachment) -> str:
    """Nothing of a long file, as a part of it would end in the middle of a game."""
    try:
        is_text = PurePath(file.name).suffix.lower() in _TEXT_SUFFIXES
        return decoded(content) if is_text and len(content := file.read()) <= _LONGEST_FILE_BYTES else ""
    except CalcgateError:
        return ""
