"""The checkers of chess: the board, whole games, and the secret of a hint."""
