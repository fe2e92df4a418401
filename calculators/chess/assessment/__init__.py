"""A position by itself: who is better and why, what is threatened, and what to play."""
