"""Points kept in one append-only journal."""
