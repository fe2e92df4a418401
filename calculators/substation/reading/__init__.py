"""Reads load lists from files."""
