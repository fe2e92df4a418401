"""Reads a plan from a drawing, a model or a room schedule."""
