"""Where the cursor goes for each movement command."""

from collections.abc import Sequence

from minesweeper.engine.game import Game
from minesweeper.engine.grid import indices_of
from minesweeper.engine.show import CLOSED, FLAG, OPEN, UNMARKED, selector
from minesweeper.notation.cell import Cell
from minesweeper.records.record import Entry, Move
from minesweeper.tui.settings.keymap import DIAGONALS, Command

_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0))
_STEPS = (Command.UP, Command.DOWN, Command.LEFT, Command.RIGHT)
_RUNS = (Command.RUN_UP, Command.RUN_DOWN, Command.RUN_LEFT, Command.RUN_RIGHT)
_EDGES = (Command.EDGE_UP, Command.EDGE_DOWN, Command.EDGE_LEFT, Command.EDGE_RIGHT)
_IS_UNMARKED, _IS_NUMBER = selector(UNMARKED), selector(OPEN[1:])

HEADINGS = dict(zip(_STEPS + _RUNS + _EDGES, _DIRECTIONS * 3, strict=True))
HEADINGS |= dict(zip(DIAGONALS, ((-1, -1), (1, -1), (-1, 1), (1, 1)), strict=True))


def travel(game: Game, cursor: Cell, command: Command, wrap: bool) -> Cell:
    grid = game.grid
    x, y = cursor
    dx, dy = HEADINGS[command]
    if command not in _RUNS + _EDGES:
        if wrap:
            return (x + dx - 1) % grid.width + 1, (y + dy - 1) % grid.height + 1
        return max(1, min(grid.width, x + dx)), max(1, min(grid.height, y + dy))
    started_open = game.at(x, y) in OPEN
    while grid.contains(x + dx, y + dy):
        x, y = x + dx, y + dy
        if command in _RUNS and (game.at(x, y) in OPEN) != started_open:
            break
    return x, y


def next_number(game: Game, cursor: Cell, moves: Sequence[Entry], step: int) -> Cell:
    """Through the numbers with work left, outwards from the last move. It uses no logic.

    Without flags, a number is done once it has as many hidden neighbours as it counts. It is passed
    over only where the player has dug beside it, and so has looked at it.
    """
    grid = game.grid
    numbers, unmarked = (grid.bits(game.show.translate(t)) for t in (_IS_NUMBER, _IS_UNMARKED))
    wanted = numbers & grid.grow(unmarked)
    if FLAG not in game.show:
        dug = bytearray(grid.size)
        for entry in moves:
            if entry.move == Move.DIG:
                dug[grid.index(*entry.cells[0])] = 1
        done = grid.bits(game.numbers_counting(CLOSED)) & grid.grow(grid.bits(dug))
        if wanted & ~done:
            wanted &= ~done
    x, y = next((entry.cells[0] for entry in reversed(moves) if entry.cells), (1, 1))
    stride = grid.stride
    here = grid.index(*cursor)
    stops = list(indices_of(grid.mask(wanted)))
    stops.sort(key=lambda index: (index % stride - x) ** 2 + (index // stride - y) ** 2)
    if not stops:
        return cursor
    if here in stops:
        return grid.cell(stops[(stops.index(here) + step) % len(stops)])
    return grid.cell(stops[0] if step > 0 else stops[-1])
