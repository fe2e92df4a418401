"""Hints in three steps, none of which gives the move."""
