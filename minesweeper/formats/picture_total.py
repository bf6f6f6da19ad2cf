"""The number of mines can tell whether a picture shows its whole board."""

from minesweeper.engine.position import Position
from minesweeper.engine.sides import ALL_SIDES
from minesweeper.engine.usual_levels import is_strip_of_a_level, is_whole_level
from minesweeper.solver.analysis import fits, survey


def with_total_of_its_game(position: Position, mines: int) -> Position:
    whole = position.cells_alone()._replace(mines=mines)
    if is_whole_level(position.width, position.height, mines) and fits(whole):
        return whole
    if is_strip_of_a_level(position.width, position.height, mines) or _has_too_many(
        position, whole
    ):
        position = position.with_open_sides(ALL_SIDES)
    return position.with_total(mines)


def _has_too_many(position: Position, whole: Position) -> bool:
    """Whether some of the mines must lie beyond a picture that seemed whole."""
    if position.open_sides or fits(whole) or not fits(position):
        return False
    return whole.mines > sum(survey(position).chances.values())
