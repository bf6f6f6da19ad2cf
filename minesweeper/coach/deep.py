"""Proofs by contradiction: from many numbers at once, or from the mine count."""

from minesweeper.coach.proof import Evidence, Proof, cover
from minesweeper.engine.grid import Index
from minesweeper.solver.clues import clues_by_cell


def deep_proof(evidence: Evidence, cell: Index) -> Proof:
    """Take in numbers outwards from the cell until they prove it, then drop the needless."""
    numbers = evidence.touching([cell])
    seen, ring = set(numbers), numbers
    while ring and not evidence.objection(numbers, cell, count=False):
        cells = {index for at in ring for index in evidence.clues[at].cells}
        ring = [at for at in evidence.touching(cells) if at not in seen]
        seen.update(ring)
        numbers = numbers + ring
    clues = evidence.pare(seen, reversed(numbers), cell, count=False)
    return Proof("deep", frozenset([cell]), tuple(sorted(clues)), frozenset(clues))


def count_proof(evidence: Evidence, cell: Index) -> Proof:
    evident = frozenset(evidence.evident)
    doubtful = [at for at, clue in evidence.clues.items() if not evident.issuperset(clue.cells)]
    supports = [proof.numbers[0] for proof in cover(evident, evidence.evident)]
    if evidence.objection(doubtful, cell, count=True):
        supports = []
    numbers = doubtful + supports
    touching = clues_by_cell([evidence.clues[at] for at in numbers])
    lone = [at for at in supports if all(len(touching[c]) == 1 for c in evidence.clues[at].cells)]
    clues = set(numbers)
    clues = evidence.pare(clues, sorted(clues.difference(lone)), cell, count=True)
    # A lone number only adds to the count: once the smallest is needed, so are the rest.
    for at in sorted(lone, key=lambda at: evidence.clues[at].need):
        clues = evidence.pare(clues, [at], cell, count=True)
        if at in clues:
            break
    wanting = tuple(filter(evidence.still_needs, sorted(clues)))
    return Proof("count", frozenset([cell]), wanting, frozenset(clues))
