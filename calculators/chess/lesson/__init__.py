"""The steps of a lesson: explaining a move, puzzles and their tries, taking back and resigning."""
