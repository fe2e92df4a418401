"""One runtime that never changes, for any number of agents that are only data."""
