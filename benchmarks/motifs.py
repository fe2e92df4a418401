"""How many of Lichess's puzzle tags the detectors find: `.venv/bin/python -m benchmarks.motifs PUZZLES.csv`."""

import argparse
import csv
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from benchmarks.measure import fresh_toolbox
from specs.chess import Motif

THEMES = {motif: motif[0] + motif.title().replace("_", "")[1:] for motif in Motif}


@dataclass(frozen=True)
class Puzzle:
    """`error` is the move that the puzzle punishes."""

    fen: str
    error: str
    tags: frozenset[Motif]


def read_puzzles(path: Path) -> list[Puzzle]:
    """Those that are tagged with a motif."""
    with path.open(encoding="utf-8") as file:
        puzzles = [
            Puzzle(
                row["FEN"],
                row["Moves"].split()[0],
                frozenset(motif for motif, theme in THEMES.items() if theme in row["Themes"].split()),
            )
            for row in csv.DictReader(file)
        ]
    return [puzzle for puzzle in puzzles if puzzle.tags]


def half_of(puzzles: Sequence[Puzzle], half: str) -> list[Puzzle]:
    """Each puzzle is filed under its rarest tag, and each file is cut in the middle, so rare tags are shared evenly."""
    counts = Counter(tag for puzzle in puzzles for tag in puzzle.tags)
    first: set[Puzzle] = set()
    for motif in Motif:
        filed = [puzzle for puzzle in puzzles if min(puzzle.tags, key=lambda tag: (counts[tag], tag)) is motif]
        first.update(filed[: len(filed) // 2])
    return [puzzle for puzzle in puzzles if (puzzle in first) == (half == "first")]


def named_motifs(puzzles: Sequence[Puzzle]) -> dict[Puzzle, set[Motif]]:
    named = {}
    with fresh_toolbox() as toolbox:
        for puzzle in dict.fromkeys(puzzles):
            result = toolbox.call("analyze_move", {"fen": puzzle.fen, "move": puzzle.error}).result
            named[puzzle] = {Motif(tactic["motif"]) for tactic in result["tactics_against_student"]}
    return named


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", type=Path, help="a file in the format of the Lichess puzzle database")
    parser.add_argument("--half", choices=("first", "second"), help="build on the first, and report the second")
    parser.add_argument("--per-theme", type=int, default=60, help="the most puzzles to take for one theme")
    options = parser.parse_args()

    puzzles = read_puzzles(options.puzzles)
    if options.half:
        puzzles = half_of(puzzles, options.half)
    picked = {motif: [puzzle for puzzle in puzzles if motif in puzzle.tags][: options.per_theme] for motif in Motif}
    named = named_motifs([puzzle for tagged in picked.values() for puzzle in tagged])
    found = {motif: sum(motif in named[puzzle] for puzzle in tagged) for motif, tagged in picked.items() if tagged}
    untagged = Counter(motif for puzzle, motifs in named.items() for motif in motifs - puzzle.tags)
    recalls = {motif: count / len(picked[motif]) for motif, count in found.items()}
    for motif, recall in recalls.items():
        print(f"{recall:.2f}  {motif}: {found[motif]} of {len(picked[motif])}, and {untagged[motif]} untagged")
    print(f"{fmean(recalls.values()):.3f}  mean")
    print(f"{untagged.total() / len(named):.2f}  untagged motifs a puzzle, of {len(named)}")


if __name__ == "__main__":
    main()
