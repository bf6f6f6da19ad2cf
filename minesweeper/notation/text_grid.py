"""The text grid: `*` is a mine, `.` or a digit is safe, and `S` is the start."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, pairwise

from minesweeper.errors import InputError
from minesweeper.notation.cell import Cell
from minesweeper.notation.layout import Layout
from minesweeper.notation.lines import MAX_TITLE_LINES, Line, cells_of, lines_of, read_rows

ALPHABET = "*.S0123456789"
LEGEND = "use * for a mine, . for a safe cell and S for the start"


def read_grid(text: str) -> Layout:
    rows = read_rows(_skip_title(lines_of(text)), ALPHABET, LEGEND)
    if not rows:
        raise InputError(f"found no board; {LEGEND}")
    texts = [row.text for row in rows]
    if _begins_with_labels(texts):
        raise rows[0].error("this looks like column numbers, not a row; remove it")
    if _begins_with_labels(list(map("".join, zip(*texts, strict=True)))):
        raise rows[0].error("the rows look numbered; remove the first column")
    starts = find_cells(rows, "S")
    if len(starts) > 1:
        raise rows[starts[1][1] - 1].error("a second start cell; a file holds one board with one S")
    if not starts and (second := _second_board(rows)):
        raise second.error("this looks like a second board; remove it, or the empty line above it")
    return Layout(len(rows[0].text), len(rows), find_cells(rows, "*"), next(iter(starts), None))


def _begins_with_labels(lines: list[str]) -> bool:
    """Of rows or columns. A short run such as 123 can be cells, in a grid that writes counts."""
    first, rest = lines[0], "".join(lines[1:])
    uncounted = "." in rest and not rest.strip("*.S")
    counts_up = ("0" + "1234567890" * 26).find(first) in (0, 1)
    return counts_up and len(first) > (1 if uncounted else 3)


def _second_board(rows: list[Line]) -> Line | None:
    """Its first row, where empty lines cut the rows into blocks of one height."""
    gaps = [y for y in range(1, len(rows)) if rows[y].number > rows[y - 1].number + 1]
    heights = {end - begin for begin, end in pairwise([0, *gaps, len(rows)])}
    return rows[gaps[0]] if gaps and len(heights) == 1 and heights != {1} else None


def _skip_title(lines: Iterator[Line]) -> Iterator[Line]:
    head = list(islice(lines, MAX_TITLE_LINES + 1))
    clean = (cells for cells in map(cells_of, head) if not cells.strip(ALPHABET))
    width = len(next(clean, ""))
    return chain(dropwhile(lambda line: _is_title(line, width), head), lines)


def _is_title(line: Line, width: int) -> bool:
    """A row with a slip in it is no title, and must not be dropped in silence."""
    cells = cells_of(line)
    strangers = [char for char in cells if char not in ALPHABET]
    marks = cells.count("*") + cells.count(".")
    if len(set(strangers)) >= 3:  # Words, unless they are lost in what looks like a row.
        return len(cells) != width or marks < len(strangers)
    if re.fullmatch(r"(#|//).*[A-Z].*|\d+[X×]\d+([X/]\d+)?", cells):
        return bool(strangers)
    return len(cells) != width and marks < len(strangers) and len(cells) <= 2 * len(strangers)


def find_cells(rows: list[Line], wanted: str) -> list[Cell]:
    numbered = enumerate(rows, 1)
    return [(x, y) for y, row in numbered for x, char in enumerate(row.text, 1) if char == wanted]


def write_grid(layout: Layout) -> str:
    rows = [["."] * layout.width for _ in range(layout.height)]
    for x, y in layout.mines:
        rows[y - 1][x - 1] = "*"
    if layout.start:
        rows[layout.start[1] - 1][layout.start[0] - 1] = "S"
    return "\n".join("".join(row) for row in rows)
