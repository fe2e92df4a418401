"""Lays out a dormitory: the programme, rows of blocks along a corridor, and then doors, windows and furniture."""
