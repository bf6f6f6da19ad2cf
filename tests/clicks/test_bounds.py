"""The claims of the search that a whole board seldom puts to the test."""

import random
from itertools import combinations

import pytest

from minesweeper.clicks.dominance import Joins, prune
from minesweeper.clicks.model import Candidate, independent_parts
from minesweeper.clicks.sweep import best_chords
from minesweeper.engine.grid import low_bits
from minesweeper.solver.budget import Budget, OverBudgetError

PLACES = 6


def still_to_pay(pieces, links, chorded):
    """The digs that later chords add: all the pieces in the end, less those that are paid for."""
    joined = [{f"piece {n}", *(at for at in chorded if p >> at & 1)} for n, p in enumerate(pieces)]
    joined += [{at, *(other for other in chorded if links[at] >> other & 1)} for at in chorded]
    final = []
    for cells in joined:
        met = [piece for piece in final if piece & cells]
        final = [piece for piece in final if piece not in met] + [cells.union(*met)]
    return len(final) - len(pieces)


def least_cost(states, links, chorded):
    return min(
        cost + still_to_pay(pieces, links, chorded)
        for pieces, group in states.items()
        for cost, _ in group.values()
    )


def test_whatever_is_chorded_later_pruning_keeps_a_best_state():
    source = random.Random(1)
    dropped = 0
    for _ in range(60):
        links = [0] * PLACES
        for a, b in source.sample(list(combinations(range(PLACES), 2)), 5):
            links[a] |= 1 << b
            links[b] |= 1 << a
        pool = source.sample(range(1, 1 << PLACES), 5)
        states = {}
        for _ in range(4):
            pieces = tuple(sorted(source.choices(pool, k=source.randint(0, 3))))
            states[pieces] = {0: (len(pieces) + source.randint(0, 1), 0)}
        kept = prune(states, Joins(links, on_base=[0] * PLACES), Budget(None))
        dropped += len(states) - len(kept)
        for choice in range(1 << PLACES):
            chorded = [at for at in range(PLACES) if choice >> at & 1]
            assert least_cost(kept, links, chorded) == least_cost(states, links, chorded)
    assert dropped > 30


def test_clusters_that_could_join_the_same_bases_are_solved_together():
    bases = {1: {10, 20}, 2: {10, 20}, 3: {10}}
    candidates = {index: Candidate(set(), set(), on, set()) for index, on in bases.items()}
    assert sorted(map(sorted, independent_parts(candidates))) == [[1, 2], [3]]


@pytest.mark.parametrize("widened", ["cost", "cells", "arms"])
def test_pruning_gives_up_just_before_a_lane_could_overflow(widened):
    def pruned(span):
        """Two states whose cost, done cells and arms span this much together."""
        cost, cells, arms = ({"cost": 1, "cells": 1, "arms": 1} | {widened: span - 2}).values()
        states = {(): {0: (0, 0)}, (low_bits(arms),): {low_bits(cells): (cost, 0)}}
        return prune(states, Joins(links=[0] * arms, on_base=[0] * arms), Budget(None))

    assert len(pruned(127)) == (1 if widened == "cost" else 2)
    with pytest.raises(OverBudgetError):
        pruned(128)


def test_the_sweep_gives_up_on_too_many_candidates():
    candidates = dict.fromkeys(range(3001), Candidate(set(), set(), set(), set()))
    with pytest.raises(OverBudgetError):
        best_chords(candidates, list(candidates), Budget(None))
