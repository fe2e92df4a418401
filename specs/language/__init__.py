"""The one language layer: tokens, numbers, clauses, negation, move notation and lemmas. Its words are in `words/`."""
