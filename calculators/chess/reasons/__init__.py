"""Why a move is good or bad: what differs between its line and the best one, as facts on the board."""
