"""Pairs the items of two lists, as many as can be, whatever their order."""

from collections.abc import Sequence


def pair_up(candidates: Sequence[Sequence[int]]) -> dict[int, int]:
    """A largest matching. `candidates[left]` lists the partners that suit it, the preferred one first.

    >>> pair_up([[0, 1], [0]])
    {0: 1, 1: 0}
    """
    if len({suits[0] for suits in candidates if suits}) == len(candidates):
        return {left: suits[0] for left, suits in enumerate(candidates)}
    import networkx as nx  # Slow to import, and most lists come in the spec's order.

    lefts = range(-len(candidates), 0)
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(lefts)
    graph.add_edges_from((left, right) for left in lefts for right in candidates[left])
    pairs = nx.bipartite.hopcroft_karp_matching(graph, lefts)
    return {left + len(candidates): pairs[left] for left in lefts if left in pairs}
