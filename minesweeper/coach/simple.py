"""The deductions that people learn first: one number, or two that overlap."""

from collections.abc import Iterator
from typing import Literal

from minesweeper.coach.proof import Evidence, Proof, cover
from minesweeper.engine.grid import Index

Known = dict[Index, list[Proof]]

_CHAIN_ROUNDS = 2


def simple_proofs(
    evidence: Evidence, by_safe: list[Index], by_mine: list[Index]
) -> Iterator[list[Proof]]:
    """Proofs of safe cells, a list for each level of difficulty, the easiest first.

    Only the numbers in `by_safe` and `by_mine`, which touch such cells, are worth a look.
    """
    known = dict(evidence.evident)
    for _ in range(1 + _CHAIN_ROUNDS):
        yield list(_satisfied(evidence, by_safe, known))
        yield [proof for at in by_safe for proof in _filled(evidence, at, known)]
        found = [proof for at in by_mine for proof in _pinned(evidence, at, known)]
        if not found:
            return
        for proof in found:
            for mine in proof.cells:
                known.setdefault(mine, []).append(proof)


def _proof(numbers: tuple[Index, ...], cells: set[Index], mines: set[Index], known: Known) -> Proof:
    supports = cover(frozenset(mines), known)
    clues = frozenset(numbers).union(*(support.clues for support in supports))
    rule: Literal["single", "pair"] = "pair" if numbers[1:] else "single"
    return Proof(rule, frozenset(cells), numbers, clues, frozenset(mines), supports)


def _satisfied(evidence: Evidence, numbers: list[Index], known: Known) -> Iterator[Proof]:
    for at in numbers:
        _, need, cells = evidence.clues[at]
        mines = known.keys() & cells
        if len(mines) == need < len(cells):
            yield _proof((at,), set(cells) - mines, mines, known)


def _overlap(evidence: Evidence, a: Index, b: Index, known: Known) -> tuple[set[Index], ...] | None:
    """Where the mines that `a` must share fill `b`: a's own cells, b's safe cells, b's mines."""
    first, second = evidence.clues[a], evidence.clues[b]
    only_a = set(first.cells).difference(second.cells)
    only_b = set(second.cells).difference(first.cells)
    mines = known.keys() & only_b
    if 0 < first.need - len(only_a) == second.need - len(mines):
        return only_a, only_b - mines, mines
    return None


def _filled(evidence: Evidence, b: Index, known: Known) -> Iterator[Proof]:
    for a in evidence.touching(evidence.clues[b].cells):
        if (overlap := _overlap(evidence, a, b, known)) and overlap[1]:
            yield _proof((a, b), overlap[1], overlap[2], known)


def _pinned(evidence: Evidence, a: Index, known: Known) -> Iterator[Proof]:
    """Where `b` can take no more of a's mines, the rest fill a's own cells."""
    doubtful = [cell for cell in evidence.clues[a].cells if cell not in known]
    for b in evidence.touching(doubtful):
        if (overlap := _overlap(evidence, a, b, known)) and not overlap[0] <= known.keys():
            yield _proof((a, b), overlap[0], overlap[2], known)
