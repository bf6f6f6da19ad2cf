"""What more could be proven of a part of a board, if some of its open sides were its edge."""

from contextlib import suppress
from itertools import combinations

from minesweeper.engine.cell import cell_name
from minesweeper.engine.position import NO_TOTAL
from minesweeper.errors import InputError
from minesweeper.phrases import listed
from minesweeper.solver.analysis import Survey, survey

_BUDGET = 5000
_QUICK_CELLS = 100
_MOST_NAMED = 3


def what_a_wall_adds(view: Survey) -> str:
    """Of the fewest walls that prove another cell safe. Empty if there are none."""
    position = view.position._replace(mines=NO_TOTAL)
    sides, known = position.open_sides, set(view.safe)
    if sides and position.width * position.height > _QUICK_CELLS:
        view.take_time()
    for count in range(1, len(sides) + 1):
        for walls in combinations(sides, count):
            with suppress(InputError):  # The numbers show that the board goes on there.
                walled = position.with_open_sides([side for side in sides if side not in walls])
                if more := [index for index in survey(walled, _BUDGET).safe if index not in known]:
                    cells = listed([cell_name(position.grid.cell(at)) for at in more], _MOST_NAMED)
                    edge = "are the board's edges" if walls[1:] else "is the board's edge"
                    verb = "are" if more[1:] else "is"
                    ending = " too." if known else "."
                    return f"If the {listed(walls)} {edge}, {cells} {verb} safe{ending}"
    return ""
