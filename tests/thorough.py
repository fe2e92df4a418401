"""Marks the further cases of a slow test. `./run test -m ""` runs them too."""

import pytest


def first_then_thorough(first, *others):
    return [first, *(pytest.param(case, marks=pytest.mark.thorough) for case in others)]
