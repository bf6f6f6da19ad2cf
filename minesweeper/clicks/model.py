"""Clearing a board as one choice: which numbers to chord.

Chords and blank cells that touch form a piece, which one dig sets off. So a choice costs a click
for each chord, each mine beside a chord, each piece, and each lonely number that is left closed.
"""

from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.grid import Index, indices_of


class Candidate(NamedTuple):
    """A number that may be chorded. A base is a piece that is there whatever the choice."""

    mines: set[Index]  # The flags that it needs.
    opens: set[Index]  # The lonely numbers that it spares a dig, itself included.
    bases: set[Index]  # The bases that it touches, each named by one of its cells.
    links: set[Index]  # The candidates that it touches, but for those on one of its bases.


Candidates = dict[Index, Candidate]


def joined(candidates: Candidates, a: Index, b: Index) -> bool:
    """Whether chords on these two always lie in one piece."""
    first = candidates[a]
    return a == b or b in first.links or not first.bases.isdisjoint(candidates[b].bases)


class Model:
    def __init__(self, board: Board) -> None:
        grid = self.grid = board.grid
        self._mines = set(indices_of(board.mine_array))
        self._blanks = board.blank_bits
        self._lonely = set(indices_of(grid.mask(board.lonely_bits)))
        self._around = {index: grid.neighbours(index) for index in indices_of(grid.inside)}
        self.numbers = set(indices_of(grid.mask(grid.all_bits & ~board.bits & ~self._blanks)))

    def candidates(self, free: set[Index], fixed: set[Index]) -> Candidates:
        """The choice among the free numbers, given that the fixed ones are chorded.

        What the fixed chords flag and open costs nothing more, and so is left out.
        """
        bases = self.grid.patches(self._blanks | self.grid.bits_at(fixed))
        base_of = {index: base[0] for base in bases for index in base}
        settled = fixed.union(*(self._around[index] for index in fixed))
        mines, lonely = self._mines - settled, self._lonely - settled
        candidates = {}
        for index in sorted(free):
            around = self._around[index]
            candidates[index] = Candidate(
                mines=mines.intersection(around),
                opens=lonely.intersection([index, *around]),
                bases={base_of[other] for other in around if other in base_of},
                links=set(),
            )
        for index, candidate in candidates.items():
            for other in free.intersection(self._around[index]):
                if candidate.bases.isdisjoint(candidates[other].bases):
                    candidate.links.add(other)
        return candidates


def users_of(candidates: Candidates) -> dict[Index, set[Index]]:
    """For each mine, lonely number and base, the candidates that would flag, open or touch it."""
    users: dict[Index, set[Index]] = {}
    for index, candidate in candidates.items():
        for cell in candidate.mines | candidate.opens | candidate.bases:
            users.setdefault(cell, set()).add(index)
    return users


def clusters(candidates: Candidates) -> list[Candidates]:
    """The candidates that hang together by links, mines and lonely numbers."""
    users = users_of(candidates)
    seen = set()
    found = []
    for first in candidates:
        if first in seen:
            continue
        seen.add(first)
        cluster = [first]
        for index in cluster:
            mines, opens, _, links = candidates[index]
            fresh = links.union(*(users[cell] for cell in mines | opens)) - seen
            seen |= fresh
            cluster.extend(sorted(fresh))
        found.append({index: candidates[index] for index in cluster})
    return found


def independent_parts(candidates: Candidates) -> list[Candidates]:
    """Sets of candidates whose best choices don't depend on one another.

    Clusters share nothing but bases. One with a single base can't join two bases, so it makes no
    difference to the others. Those that could join bases stay together, as only the first to join
    the same two saves a dig.
    """
    parts = []
    bridges: Candidates = {}
    for cluster in clusters(candidates):
        bases = {base for candidate in cluster.values() for base in candidate.bases}
        if len(bases) > 1:
            bridges |= cluster
        else:
            parts.append(cluster)
    return [*parts, bridges]
