"""The text grid: `*` is a mine, `.` or a digit is safe, and `S` is the start."""

from functools import partial
from itertools import pairwise
from math import isqrt

from minesweeper.notation.finder import find_rows
from minesweeper.notation.foreign import NO_SIGNS, Signs
from minesweeper.notation.forms import array_rows, board_file
from minesweeper.notation.labels import check_unbroken_line, without_labels
from minesweeper.notation.layout import Layout
from minesweeper.notation.limits import MAX_SIDE
from minesweeper.notation.lines import Line, counts_around, find_cells, lines_of, read_rows
from minesweeper.notation.row import Alphabet
from minesweeper.notation.signs import COLOURED, WHITE, plain_signs
from minesweeper.notation.stated import Stated, from_fields, take_stated
from minesweeper.phrases import counted

_LEGEND = "use * for a mine, . for a safe cell and S for the start"
_ALPHABET = Alphabet(f"*.S0123456789{WHITE}{COLOURED}", f"*.{WHITE}{COLOURED}", _LEGEND)


def read_grid(text: str, signs: Signs = NO_SIGNS, may_be_joined: bool = False) -> Layout:
    """`may_be_joined` is for text that may have lost its line ends on the way."""
    lines, stated = list(lines_of(signs.kept_in_text(text, _ALPHABET))), Stated()
    if form := board_file(lines, "real"):
        stated = from_fields(form[1], lines[0])
    if given := form[0] if form else array_rows(lines, {"-1": "*"} | signs.meanings):
        _check(stated, rows := read_rows(given, _ALPHABET.signs, _LEGEND))
    else:
        x_is_a_cell = "X" in signs.meanings or "×" in signs.meanings
        stated, lines = take_stated(list(map(plain_signs, lines)), x_is_a_cell)
        lines, alphabet = signs.kept_in_lines(lines, _ALPHABET), signs.added_to(_ALPHABET)
        found, check = find_rows(lines, alphabet, stated.size), partial(_check, stated)
        if may_be_joined and not stated.size and not _is_as_generated(found[0].cells):
            check_unbroken_line(found, alphabet, check, shortest=3)
        rows = without_labels(found, alphabet, check)
        if not find_cells(rows, "S") and (second := second_grid(rows, lines)):
            raise second.error(
                "this looks like a second board; remove it, or the empty line above it"
            )
    starts = find_cells(rows, "S")
    if len(starts) > 1:
        raise rows[starts[1][1] - 1].error("a second start cell; a file holds one board with one S")
    return Layout(len(rows[0].text), len(rows), find_cells(rows, "*"), next(iter(starts), None))


def _is_as_generated(cells: str) -> bool:
    """`generate` prints a board of one row with its start and no size. A square stays in doubt."""
    is_square = isqrt(len(cells)) ** 2 == len(cells)
    return "S" in cells and len(cells) <= MAX_SIDE and not is_square


def _check(stated: Stated, rows: list[Line]) -> None:
    cells = "".join(row.text for row in rows)
    if stated.size != (len(rows), len(rows[0].text)):  # A title may give the height first.
        stated.check_size(rows)
    if stated.mines not in (None, cells.count("*")) and not stated.are_left:
        raise rows[0].error(
            f"the text says {stated.mines} mines, but the grid has {cells.count('*')}"
        )
    safe = set(cells) - {"*", "S"}
    if len(safe) == 1 or not any(map(str.isdigit, safe)) or safe == {"0", "."}:
        return  # One sign for every safe cell counts nothing.
    for row, counts in zip(rows, counts_around(rows, "*"), strict=True):
        for x, (char, count) in enumerate(zip(row.text, counts, strict=True), 1):
            if char.isdigit() and int(char) != count:
                cause = f"the {char} in column {x} touches {counted(count, 'mine')}"
                raise row.error(f"{cause}; a row or a blank may be missing, or this is a label")


def second_grid(rows: list[Line], lines: list[Line]) -> Line | None:
    """Its first row, where empty lines cut the rows into blocks of one height."""
    filled = {line.number for line in lines}
    gaps = [
        y
        for y in range(1, len(rows))
        if rows[y].number > rows[y - 1].number and rows[y].number - 1 not in filled
    ]
    heights = {end - begin for begin, end in pairwise([0, *gaps, len(rows)])}
    return rows[gaps[0]] if gaps and len(heights) == 1 and heights != {1} else None


def write_grid(layout: Layout) -> str:
    rows = [["."] * layout.width for _ in range(layout.height)]
    for x, y in layout.mines:
        rows[y - 1][x - 1] = "*"
    if layout.start:
        rows[layout.start[1] - 1][layout.start[0] - 1] = "S"
    return "\n".join("".join(row) for row in rows)
