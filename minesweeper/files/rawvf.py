"""The board of a RAWVF text replay."""

import re
from itertools import islice, takewhile

from minesweeper.engine.board import Board
from minesweeper.errors import InputError, quoted
from minesweeper.notation.limits import check_size
from minesweeper.notation.lines import FILLER, Line, lines_of, read_rows
from minesweeper.notation.text_grid import find_cells
from minesweeper.phrases import counted

_MAX_HEADER_LINES = 200
_SIZES = ("width", "height", "mines")


def _field(line: Line) -> tuple[str, str]:
    name, _, value = line.text.partition(":")
    return name.strip(FILLER).lower(), value.strip(FILLER)


def looks_like_rawvf(text: str) -> bool:
    lines = islice(lines_of(text), _MAX_HEADER_LINES)
    return any(":" in line.text and _field(line)[0] in ("width", "rawvf_version") for line in lines)


def read_rawvf(text: str) -> Board:
    lines = lines_of(text)
    stated: dict[str, int] = {}
    for line in islice(lines, _MAX_HEADER_LINES):
        name, value = _field(line)
        if name == "board":
            break
        if name in _SIZES:
            if not re.fullmatch("[0-9]{1,9}", value):
                raise line.error(f"{name} should be a whole number, not {quoted(value)}")
            stated[name] = int(value)
    else:
        raise InputError("this RAWVF has no Board: line")
    if missing := [name for name in _SIZES if name not in stated]:
        raise line.error(f"no {missing[0].capitalize()}: line comes before the board")
    width, height, count = (stated[name] for name in _SIZES)
    check_size(width, height)
    # The events that follow have lower-case words; `Events:` itself may be missing.
    grid = takewhile(lambda row: not re.search("[A-Za-z]{2}", row.text), lines)
    rows = read_rows(grid, "*012345678", "a RAWVF board has * for a mine and 0 for a safe cell")
    if len(rows) != height or len(rows[0].text) != width:
        found = f"{len(rows[0].text) if rows else 0}x{len(rows)}"
        raise line.error(f"the board is {found}, but the header says {width}x{height}")
    mines = find_cells(rows, "*")
    if len(mines) != count:
        raise line.error(
            f"the board has {counted(len(mines), 'mine')}, but the header says {count}"
        )
    return Board(width, height, mines)
