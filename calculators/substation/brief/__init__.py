"""Reads a person's message as part of a substation request."""
