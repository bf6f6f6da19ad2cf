"""What each cell shows. A byte for each picks its face, so that whole boards are read at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index
from minesweeper.engine.show import (
    CLOSED,
    EXPLODED,
    FLAG,
    HIDDEN,
    MARKED,
    OPEN,
    QUESTION,
    SHOWN,
    UNMARKED,
)

Face = tuple[str, str, str]  # A sign or a figure, an ink and a paper.

HEAT_LIMITS = (10, 25, 40, 60)  # Per cent.
HEAT_SIGNS = ".:+=%"  # They grow heavier with the risk, for tiles with no room for a figure.
SAFE_FACE = ("✓", "on-bright", "safe")
CERTAIN_FACE = ("!", "on-blast", "blast")

# Codes beyond those of the show array.
FINISHED = 16  # Plus the number.
MINE, RIGHT_FLAG, WRONG_FLAG, BLANK, PRESSED, FLASH, GLEAM, FLAG_GLEAM = range(32, 40)
ODDS = 128  # Plus the percentage.
_MINED = 64  # Plus the shown value, on the way to an ending's codes.


def heat_of(percentage: int) -> int:
    return sum(percentage >= limit for limit in HEAT_LIMITS)


# A blank takes a number's ink, so that curses sends fewer changes of style.
FACES: dict[int, Face] = {n: (str(n or " "), f"number{n or 1}", "ground") for n in OPEN}
FACES |= {FINISHED + n: (str(n), "finished", "ground") for n in OPEN}
FACES |= {
    HIDDEN: ("∙", "dot", "tile"),
    FLAG: ("⚑", "flag", "tile"),
    QUESTION: ("?", "strong", "tile"),
    SHOWN: ("✱", "flag", "tile"),
    EXPLODED: ("✹", "on-blast", "blast"),
    MINE: ("✱", "mine", "tile"),
    RIGHT_FLAG: ("⚑", "good", "tile"),
    WRONG_FLAG: ("✗", "on-bright", "wrong"),
    BLANK: (" ", "dot", "ground"),
    PRESSED: (" ", "dot", "pressed"),
    FLASH: (" ", "dot", "flash"),
    GLEAM: (" ", "on-bright", "safe"),
    FLAG_GLEAM: ("⚑", "on-bright", "safe"),
    ODDS: SAFE_FACE,
    ODDS + 100: CERTAIN_FACE,
}
FACES |= {ODDS + n: (f"{n:02}", "on-heat", f"heat{heat_of(n) + 1}") for n in range(1, 100)}


def _table(changes: dict[int, int]) -> bytes:
    return bytes.maketrans(bytes(changes), bytes(changes.values()))


_ALWAYS = {_MINED + EXPLODED: EXPLODED, FLAG: WRONG_FLAG, QUESTION: HIDDEN}
_ENDINGS = {
    "won": _table(_ALWAYS | {_MINED + value: RIGHT_FLAG for value in CLOSED}),
    "lost": _table(_ALWAYS | {_MINED + v: RIGHT_FLAG if v == FLAG else MINE for v in CLOSED}),
}


class Overlay(NamedTuple):
    """What the coach lays over a board. A mark with no sign leaves the cell its own."""

    marks: Mapping[Index, Face] = {}
    chances: Sequence[float] | None = None
    blank: bool = False  # Hides the whole board.
    rulers: bool = False  # Numbers the columns and rows, for when words name cells.


def codes_of(game: Game, dim_finished: bool) -> bytes:
    grid = game.grid
    show = game.grid.lanes(game.show)
    if game.status != "playing":
        mines = grid.lanes(game.board.mine_array)
        return grid.array(show + _MINED * mines).translate(_ENDINGS[game.status])
    if dim_finished and game.opened:  # By the player's own flags, so it gives nothing away.
        flagged, full = (grid.lanes(game.numbers_counting(v)) for v in (MARKED, CLOSED))
        show += FINISHED * (flagged & full)
    return grid.array(show)


def with_odds(codes: bytes, chances: Sequence[float]) -> bytes:
    pairs = zip(codes, chances, strict=True)
    return bytes(ODDS + _percentage(chance) if code in UNMARKED else code for code, chance in pairs)


def _percentage(chance: float) -> int:
    """No chance rounds to a certainty."""
    if 0 < chance < 1:
        return max(1, min(99, round(100 * chance)))
    return 100 * int(chance)


def marked_face(code: int, mark: Face) -> Face:
    return FACES[code] if code == EXPLODED else (mark[0] or FACES[code][0], *mark[1:])
