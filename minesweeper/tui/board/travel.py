"""Where the cursor goes for each movement command."""

from minesweeper.engine.game import Game
from minesweeper.engine.show import IS_OPEN, OPEN, UNMARKED, selector
from minesweeper.notation.cell import Cell

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_IS_UNMARKED = selector(UNMARKED)
_IS_BLANK = selector((0,))


def travel(game: Game, cursor: Cell, command: str, wrap: bool) -> Cell | None:
    """None if the command is no movement."""
    if command in ("next", "previous"):
        return _unsolved_number(game, cursor, forwards=command == "next")
    manner, _, direction = command.rpartition("-")
    if direction not in _DIRECTIONS:
        return None
    grid, (x, y), (dx, dy) = game.grid, cursor, _DIRECTIONS[direction]
    if not manner and wrap:
        return (x + dx - 1) % grid.width + 1, (y + dy - 1) % grid.height + 1
    started_open = game.at(x, y) in OPEN
    while grid.contains(x + dx, y + dy):
        x, y = x + dx, y + dy
        if not manner or (manner == "run" and (game.at(x, y) in OPEN) != started_open):
            break
    return x, y


def _unsolved_number(game: Game, cursor: Cell, forwards: bool) -> Cell:
    """The next number, in reading order, that has an unflagged hidden neighbour."""
    grid, show = game.grid, game.show
    numbers = grid.bits(show.translate(IS_OPEN)) & ~grid.bits(show.translate(_IS_BLANK))
    wanted = grid.mask(numbers & grid.grow(grid.bits(show.translate(_IS_UNMARKED))))
    here = grid.index(*cursor)
    if forwards:
        found = (wanted.find(1, here + 1), wanted.find(1))
    else:
        found = (wanted.rfind(1, 0, here), wanted.rfind(1))
    return next((grid.cell(index) for index in found if index >= 0), cursor)
