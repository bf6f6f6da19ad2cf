"""A board: a link, hex text, a code, or a grid of `*` for mines, `.` or digits, and a start `S`."""

from functools import partial
from math import isqrt

from minesweeper.engine.board_code import read_code
from minesweeper.engine.layout import Layout
from minesweeper.engine.limits import MAX_SIDE, check_mine_count
from minesweeper.formats.pastes.advice import read_or_advise
from minesweeper.formats.pastes.forms import board_file, nested_lists
from minesweeper.formats.pastes.grid import PastedGrid
from minesweeper.formats.pastes.lines import (
    COLOURED,
    WHITE,
    Line,
    find_cells,
    lines_of,
    numbers_in,
    read_rows,
)
from minesweeper.formats.pastes.shared import (
    find_code,
    has_address,
    looks_like_code,
    naming_what_is_shared,
    read_shared,
)
from minesweeper.formats.pastes.signs import NO_SIGNS, Alphabet, Signs, UnclearSignsError
from minesweeper.formats.pastes.stated import Stated, take_shape
from minesweeper.phrases import counted

_LEGEND = "use * for a mine, . for a safe cell and S for the start"
_ALPHABET = Alphabet(
    f"*.S0123456789{WHITE}{COLOURED}",
    f"*.{WHITE}{COLOURED}",
    _LEGEND,
    blanks=f".0{WHITE}{COLOURED}",
    covers="*",
)


def find_board(
    text: str, signs: Signs = NO_SIGNS, may_be_joined: bool = False, shape: str | None = None
) -> Layout:
    """`may_be_joined` is for text that may have lost its line ends on the way."""
    shape, text = take_shape(text, shape)
    if isinstance(shared := read_shared(text, signs), Layout):
        return shared._replace(shape=shape)
    if not shared and looks_like_code(text):
        return read_code(find_code(text, shape))
    with naming_what_is_shared(text, shared):
        read = partial(_find_grid, text, may_be_joined=may_be_joined, shape=shape)
        layout = read_or_advise(text, signs, _ALPHABET, read, lambda _: ".*", _merit)
        if has_address(text):  # The bullet before a link is no board of one mine.
            check_mine_count(layout.width, layout.height, len(set(layout.mines)))
    return layout


def _merit(layout: Layout) -> tuple[int, ...]:
    """A board has mines, and they are its rarer cells."""
    mines = len(set(layout.mines))
    return mines > 0, -mines


def _find_grid(text: str, signs: Signs, may_be_joined: bool, shape: str) -> Layout:
    lines, alphabet = list(lines_of(text)), _ALPHABET.for_grid(signs, shape)
    if form := board_file(lines, "real") or nested_lists(lines, alphabet, {"-1": "*", **signs}):
        stated, rows = form
        rows = read_rows(rows, _ALPHABET.signs, _LEGEND)
        _check(stated, shape, rows)
    else:
        grid = PastedGrid(text, alphabet)
        check = partial(_check, grid.stated, shape)
        if may_be_joined and not _is_as_generated(grid.found[0].cells):
            grid.check_unbroken_line(check, shortest=3)
        rows = grid.rows(check)
    starts = find_cells(rows, "S")
    if len(starts) > 1:
        raise rows[starts[1][1] - 1].error("a second start cell; a file holds one board with one S")
    start = next(iter(starts), None)
    return Layout(len(rows[0].text), len(rows), find_cells(rows, "*"), start, shape)


def _is_as_generated(cells: str) -> bool:
    """`generate` prints a board of one row with its start and no size. A square stays in doubt."""
    is_square = isqrt(len(cells)) ** 2 == len(cells)
    return "S" in cells and len(cells) <= MAX_SIDE and not is_square


def _check(stated: Stated, shape: str, rows: list[Line]) -> None:
    cells = "".join(row.text for row in rows)
    if stated.size != (len(rows), len(rows[0].text)):  # A title may give the height first.
        stated.check_size(rows)
    if "*" not in cells and ("9" in cells or set(cells) - {"S"} in ({"0", "1"}, {".", "1"})):
        mine = "9" if "9" in cells else "1"
        raise UnclearSignsError(rows[0], "this grid has no * for a mine", mine)
    if stated.mines not in (None, cells.count("*")) and not stated.are_left:
        raise rows[0].error(
            f"the text says {stated.mines} mines, but the grid has {cells.count('*')}"
        )
    safe = set(cells) - {"*", "S"}
    if len(safe) == 1 or not any(map(str.isdigit, safe)) or safe == {"0", "."}:
        return  # One sign for every safe cell counts nothing.
    for (x, y), number, count in numbers_in(rows, "*", shape):
        if number != count:
            cause = f"the {number} in column {x} touches {counted(count, 'mine')}"
            raise rows[y - 1].error(f"{cause}; a row or a blank may be missing, or this is a label")
