"""How many of Lichess's puzzle tags the detectors find: `.venv/bin/python -m benchmarks.motifs PUZZLES.csv`."""

import csv
import sys
from pathlib import Path
from statistics import fmean

from benchmarks.measure import fresh_toolbox
from specs.chess import Motif

PER_THEME = 40
THEMES = {motif: motif[0] + motif.title().replace("_", "")[1:] for motif in Motif}

picked: dict[Motif, list[dict[str, str]]] = {motif: [] for motif in Motif}
with Path(sys.argv[1]).open(encoding="utf-8") as file:
    for row in csv.DictReader(file):
        for motif, theme in THEMES.items():
            picked[motif] += [row] * (theme in row["Themes"].split() and len(picked[motif]) < PER_THEME)

puzzles = {row["PuzzleId"]: row for rows in picked.values() for row in rows}
with fresh_toolbox() as toolbox:
    results = {
        key: toolbox.call("analyze_move", {"fen": row["FEN"], "move": row["Moves"].split()[0]}).result
        for key, row in puzzles.items()
    }
found = {key: {tactic["motif"] for tactic in result["tactics_against_student"]} for key, result in results.items()}
recalls = {motif: fmean(motif in found[row["PuzzleId"]] for row in rows) for motif, rows in picked.items() if rows}
for name, recall in (*recalls.items(), ("mean", fmean(recalls.values()))):
    print(f"{recall:.2f}  {name}")
untagged = fmean(
    sum(THEMES[motif] not in row["Themes"].split() for motif in found[key]) for key, row in puzzles.items()
)
print(f"{untagged:.2f}  untagged motifs a puzzle, of {len(puzzles)}")
