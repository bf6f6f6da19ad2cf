"""The two traditional styles and one for screen readers, as data."""

from typing import NamedTuple

from minesweeper.engine.game import Rules
from minesweeper.engine.level import LEVELS, Level


class TextStyle(NamedTuple):
    rules: Rules
    levels: tuple[Level, ...]  # One is drawn, unless a level is given.
    hidden: str
    mark: str
    mine: str
    blank: str
    right_mark: str  # In the solution.
    wrong_mark: str | None
    cell_form: str  # How a cell is typed.
    mark_form: str
    goal: str
    flag: str = "mark"  # What the style calls a flag.
    flagged: str = "marked"
    row_first: bool = False
    letter_labels: bool = False
    mark_by_last_letter: bool = False
    menu: bool = False
    bell: bool = False
    final_board: bool = False  # The player's board is shown beside the solution.
    spoken: bool = False  # It says what a move changed, and prints no grid.


STYLES = {
    # Rosetta Code's task: 10% to 20% of 6x4 cells is three or four mines.
    "rosetta": TextStyle(
        Rules(flags_win=True),
        (Level(6, 4, 3), Level(6, 4, 4)),
        hidden=".",
        mark="?",
        mine="*",
        blank=" ",
        right_mark="+",
        wrong_mark="-",
        cell_form="X Y",
        mark_form="m X Y",
        goal="Clear every safe cell{or_marks}. X is across, from 1 1 at top left.",
    ),
    "classic": TextStyle(
        Rules(flags_protect=False, flags_stop_floods=False),
        (LEVELS["beginner"],),
        hidden="*",
        mark="M",
        mine="#",
        blank="0",
        right_mark="#",
        wrong_mark=None,
        cell_form="ROW COL",
        mark_form="ROW COL Y",
        goal="Open every safe cell{or_marks}. A number counts the mines {near}.",
        row_first=True,
        letter_labels=True,
        mark_by_last_letter=True,
        menu=True,
        bell=True,
        final_board=True,
    ),
}
STYLES["spoken"] = STYLES["rosetta"]._replace(
    rules=Rules(),
    levels=(LEVELS["beginner"],),
    mark_form="f X Y",
    flag="flag",
    flagged="flagged",
    goal="Dig every safe cell{or_marks}. A number counts the mines {near}. X is the column and "
    "Y the row, from 1 1 at top left.",
    spoken=True,
)
