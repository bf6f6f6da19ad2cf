"""Where the cursor goes for each movement command."""

from minesweeper.engine.game import Game
from minesweeper.engine.show import OPEN, UNMARKED, selector
from minesweeper.notation.cell import Cell
from minesweeper.tui.settings.keymap import Command

_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0))
_STEPS = (Command.UP, Command.DOWN, Command.LEFT, Command.RIGHT)
_RUNS = (Command.RUN_UP, Command.RUN_DOWN, Command.RUN_LEFT, Command.RUN_RIGHT)
_EDGES = (Command.EDGE_UP, Command.EDGE_DOWN, Command.EDGE_LEFT, Command.EDGE_RIGHT)
_HEADINGS = dict(zip(_STEPS + _RUNS + _EDGES, _DIRECTIONS * 3, strict=True))
_IS_UNMARKED, _IS_NUMBER = selector(UNMARKED), selector(OPEN[1:])

TRAVEL = (*_HEADINGS, Command.NEXT, Command.PREVIOUS)


def travel(game: Game, cursor: Cell, command: Command, wrap: bool) -> Cell:
    if command not in _HEADINGS:
        return _unsolved_number(game, cursor, forwards=command == Command.NEXT)
    grid, (x, y), (dx, dy) = game.grid, cursor, _HEADINGS[command]
    if command in _STEPS and wrap:
        return (x + dx - 1) % grid.width + 1, (y + dy - 1) % grid.height + 1
    started_open = game.at(x, y) in OPEN
    while grid.contains(x + dx, y + dy):
        x, y = x + dx, y + dy
        if command in _STEPS or (command in _RUNS and (game.at(x, y) in OPEN) != started_open):
            break
    return x, y


def _unsolved_number(game: Game, cursor: Cell, forwards: bool) -> Cell:
    """The next number, in reading order, that has an unflagged hidden neighbour."""
    grid, here = game.grid, game.grid.index(*cursor)
    numbers, unmarked = (grid.bits(game.show.translate(t)) for t in (_IS_NUMBER, _IS_UNMARKED))
    wanted = grid.mask(numbers & grid.grow(unmarked))
    if forwards:
        found = (wanted.find(1, here + 1), wanted.find(1))
    else:
        found = (wanted.rfind(1, 0, here), wanted.rfind(1))
    return next((grid.cell(index) for index in found if index >= 0), cursor)
