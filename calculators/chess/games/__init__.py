"""Whole games: the review of one, and a player's progress over many."""
