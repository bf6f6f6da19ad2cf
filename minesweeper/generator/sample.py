"""One layout, drawn evenly from all that fit a position, by walking the solver's sweep."""

from collections.abc import Iterator, Mapping
from math import comb
from random import Random

from minesweeper.engine.grid import CellSet, Index, low_bits
from minesweeper.engine.position import Position
from minesweeper.generator.draw import below, by_weight, choose
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues import Clue, ContradictionError, settle
from minesweeper.solver.parts import best_order, split
from minesweeper.solver.reduce import reduce
from minesweeper.solver.sweep import count_endings, trace


class _Part:
    def __init__(self, clues: list[Clue], budget: Budget) -> None:
        self._layers, total = trace(clues, budget)
        self._width = total.bit_length()
        self._endings = count_endings(self._layers, self._width, budget)
        budget.spend(sum(len(layer.edges) for layer in self._layers))
        (packed,), trimmed = self._endings[0]
        counts = range(trimmed, trimmed + packed.bit_length() // self._width + 1)
        self.ways = {mines: ways for mines in counts if (ways := self._ways(0, 0, mines))}

    def _ways(self, layer: int, state: int, mines: int) -> int:
        packed, trimmed = self._endings[layer]
        mines -= trimmed
        return packed[state] >> mines * self._width & low_bits(self._width) if mines >= 0 else 0

    def draw(self, left: int, source: Random) -> Iterator[Index]:
        state = 0
        for number, layer in enumerate(self._layers, 1):
            edges = [edge for edge in layer.edges if edge[0] == state]
            weights = [ways * self._ways(number, to, left - mines) for _, mines, ways, to in edges]
            _, mines, _, state = edges[by_weight(weights, source)]
            cells = list(layer.cells)
            left -= mines
            yield from (cells.pop(below(len(cells), source)) for _ in range(mines))


def sample(
    position: Position, fixed: Mapping[Index, bool], source: Random, budget: Budget
) -> CellSet:
    """`fixed` says of some hidden cells whether they are mines. Raises ContradictionError and
    OverBudgetError."""
    grid = position.grid
    frontier = settle(position)
    if any((frontier.safe if mine else frontier.mines)[cell] for cell, mine in fixed.items()):
        raise ContradictionError(None)
    wishes = [Clue(cell, mine, (cell,)) for cell, mine in fixed.items() if frontier.unknown[cell]]
    clues, settled = reduce(frontier.clues + wishes, budget)
    parts = [_Part(best_order(piece, grid.stride), budget) for piece in split(clues)]
    mines = bytearray(frontier.mines)
    free = bytearray(frontier.unknown)
    for cell in (*settled, *(cell for clue in clues for cell in clue.cells)):
        mines[cell] = settled.get(cell, False)
        free[cell] = False
    counts = _share_out(parts, free.count(1), position.mines - mines.count(1), source, budget)
    for part, count in zip(parts, counts, strict=True):
        for cell in part.draw(count, source):
            mines[cell] = True
    return grid.bits(mines) | choose(grid.bits(free), position.mines - mines.count(1), source)


def _share_out(
    parts: list[_Part], free: int, mines: int, source: Random, budget: Budget
) -> list[int]:
    """How many mines each part gets. The free cells take the rest."""
    sums = [{0: 1}]  # The ways for the first so many parts to hold each number of mines.
    for part in parts:
        budget.spend(len(sums[-1]) * len(part.ways) * (0.3 + len(sums) / 500))
        joined: dict[int, int] = {}
        for held, ways in sums[-1].items():
            for more, part_ways in part.ways.items():
                joined[held + more] = joined.get(held + more, 0) + ways * part_ways
        sums.append(joined)
    totals = [held for held in sums[-1] if 0 <= mines - held <= free]
    if not totals:
        raise ContradictionError(None)
    budget.spend(len(totals) * (free / 300) ** 1.5)
    weights = [sums[-1][held] * comb(free, mines - held) for held in totals]
    total = totals[by_weight(weights, source)]
    counts: list[int] = []
    for part, before in zip(parts[::-1], sums[-2::-1], strict=True):
        weights = [ways * before.get(total - held, 0) for held, ways in part.ways.items()]
        counts.append(list(part.ways)[by_weight(weights, source)])
        total -= counts[-1]
    return counts[::-1]
