"""Pairs the items of two lists, as many as can be, whatever their order."""

from collections import deque
from collections.abc import Sequence


def pair_up(candidates: Sequence[Sequence[int]]) -> dict[int, int]:
    """A largest matching. `candidates[left]` lists the partners that suit it, the preferred one first.

    >>> pair_up([[0, 1], [0]])
    {0: 1, 1: 0}
    """
    partner_of: dict[int, int] = {}
    holder_of: dict[int, int] = {}
    for newcomer in range(len(candidates)):
        reached_from: dict[int, int] = {}
        waiting, free = deque([newcomer]), None
        while waiting and free is None:
            left = waiting.popleft()
            for right in candidates[left]:
                if right in reached_from:
                    continue
                reached_from[right] = left
                if right not in holder_of:
                    free = right
                    break
                waiting.append(holder_of[right])
        while free is not None:  # Each holder on the way moves on to the partner that it reached.
            left, taken = reached_from[free], free
            free = partner_of.get(left)
            partner_of[left], holder_of[taken] = taken, left
    return partner_of
