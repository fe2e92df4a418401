"""Spreadsheets, shared by the domains."""
