"""A position: the .mine format, which is `WxHxM` and a row a line, or the signs that people paste.

Where two readings are possible the text is refused, with the `--signs` that would settle it.
"""

import re
from collections import Counter
from functools import partial

from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SHAPES
from minesweeper.engine.sides import Side, Sides, in_order, read_sides
from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.advice import read_or_advise
from minesweeper.formats.pastes.forms import board_file, full_screen, nested_lists, text_screen
from minesweeper.formats.pastes.grid import PastedGrid
from minesweeper.formats.pastes.lines import (
    COLOURED,
    EMPTY,
    WHITE,
    Line,
    lines_of,
    numbers_in,
    read_rows,
)
from minesweeper.formats.pastes.shared import has_address, naming_what_is_shared, read_shared
from minesweeper.formats.pastes.signs import NO_SIGNS, Alphabet, Signs, UnclearSignsError
from minesweeper.formats.pastes.stated import Stated, take_shape

_LEGEND = "use 0-8 for an open cell, H for a hidden one, F for a flag and * for a shown mine"
_HIDDEN = f"HXU#?{WHITE}"
_HIDDEN_OR_BLANK = f"._{COLOURED}"
_HIDDEN_UNDER_A_HEAD = set("H.#")  # The .mine format lets these mix.
_MARKS = f"{_HIDDEN}F.*{COLOURED}"
# As the editor writes it, and as people type it: "**Open side:** left", or "open: all".
_SIDES_LINE = re.compile(
    r"(?im)(?:^[^\w\n]{0,9}|\b)open(?:[^\w\n]{1,3}sides?\b|"
    rf"(?=[^\w\n]{{0,3}}:[^\w\n]{{0,5}}(?:{'|'.join(Side)}|all|none)\b))([^\n.]*)[^\n]*"
)
_ALPHABET = Alphabet(
    f"012345678{_MARKS}_!{EMPTY}", _MARKS, _LEGEND, blanks=f"0{_HIDDEN_OR_BLANK}", covers=_HIDDEN
)


def read_position(
    text: str, signs: Signs = NO_SIGNS, shape: str | None = None, sides: Sides | None = None
) -> Position:
    """It may have no number of mines. `shape` and `sides` are `--shape` and `--open`."""
    shape, text = take_shape(text, shape)
    if sides is None:
        named = (line.strip(" :*") for line in _SIDES_LINE.findall(text))
        sides = in_order([side for line in named for side in read_sides(line)])
    text = _SIDES_LINE.sub("", text)
    if isinstance(shared := read_shared(text, signs), Position):
        check_size(shared.width, shared.height, shape)
        return shared._replace(shape=shape).with_open_sides(sides)
    with naming_what_is_shared(text, shared):
        read = partial(_find_grid, text, shape=shape, sides=sides)
        merit = partial(_merit, shape)
        rows, mines = read_or_advise(text, signs, _ALPHABET, read, _meanings, merit)
        if mines is None and has_address(text) and not any(row.text.strip("H") for row in rows):
            raise InputError("the dots beside a link are no position")
    cells = [row.text.replace("*", "?") for row in rows]
    return Position.from_rows(cells, mines, shape).with_open_sides(sides)


def _find_grid(text: str, signs: Signs, shape: str, sides: Sides) -> tuple[list[Line], int | None]:
    lines, alphabet = list(lines_of(text)), _ALPHABET.for_grid(signs, shape)
    form = board_file(lines, "view")
    if not (form or signs):
        form = text_screen(lines, shape) or full_screen(lines, shape)
    if form := form or nested_lists(lines, alphabet, {"10": "H", "11": "F", **signs}):
        stated, rows = form
        rows = read_rows(rows, "012345678HF*", _LEGEND)
        stated.check_size(rows)
    else:
        grid = PastedGrid(text, alphabet, is_a_part=bool(sides))
        stated, check = grid.stated, partial(_check, grid.stated, shape, sides)
        grid.check_unbroken_line(check, shortest=2)
        # This comes first, as rows that all have as many blanks look well-formed without them.
        spaced = grid.rows_with_spaces(check, SHAPES[shape].is_staggered)
        rows = _in_our_signs(spaced or grid.rows(check, by_chance=2), stated, shape)
    mines = stated.mines
    if mines is not None and stated.are_left:
        mines += sum(row.text.count("F") + row.text.count("*") for row in rows)
    try:
        check_mine_count(len(rows[0].text), len(rows), 1 if mines is None else mines, bool(sides))
    except InputError as error:
        raise stated.line.error(str(error)) from None
    return rows, mines


def _check(stated: Stated, shape: str, sides: Sides, rows: list[Line]) -> None:
    """Where the size is stated, what no layout fits is left for the solver to name."""
    stated.check_size(rows)
    plain = _in_our_signs(rows, stated, shape)
    if stated.size:
        return
    for (x, y), number, room in numbers_in(plain, "HF*", shape, sides):
        if number > room:
            raise rows[y - 1].error(
                f"the {number} in column {x} has too few hidden neighbours; is it a label? "
                "For a part of a board, pass --open all"
            )
    edge = rows[0].text + rows[-1].text + "".join(row.text[0] + row.text[-1] for row in rows)
    if set(edge) == {"#"} and not _is_flooded(plain, shape):
        raise rows[0].error(
            "it is unclear whether the # around it are a frame or hidden cells; remove a frame, "
            "or write H for hidden, as --signs '#=H' does"
        )


def _in_our_signs(rows: list[Line], stated: Stated, shape: str) -> list[Line]:
    """With `H`, `F`, `*` and digits alone."""
    counts = Counter("".join(row.text for row in rows))
    table = {"!": "F", EMPTY: "0"}
    head_mines = stated.mines if stated.is_head else None
    if head_mines:  # Under `WxHxM`, `?` is a shown mine.
        table["?"] = "*"
    hidden = [sign for sign in counts if sign in _HIDDEN and sign not in table]
    either = [sign for sign in counts if sign in _HIDDEN_OR_BLANK]
    has_blanks = "0" in counts or EMPTY in counts

    def unclear(signs: list[str], doubt: str = "could each be a hidden cell") -> InputError:
        signs = sorted(signs, key=lambda sign: -counts[sign])
        names = " and ".join(quoted(sign.replace("X", "x")) for sign in signs)
        cause = f"{names} {doubt}; write H for hidden, F for a flag and 0 for a blank"
        return UnclearSignsError(rows[0], cause, "".join(signs).replace("H", ""))

    blank = either.pop() if hidden and len(either) == 1 and not has_blanks else ""
    hidden += either
    if hidden[1:] and not (head_mines and _HIDDEN_UNDER_A_HEAD.issuperset(hidden)):
        raise unclear([*hidden, *blank])
    if hidden == ["_"] and not has_blanks:
        raise unclear(hidden, "could be a hidden cell or a blank")
    if head_mines and counts["?"] > head_mines and set(hidden) - {"H"}:
        raise unclear(["?", *hidden, *blank])
    is_a_board = "*" in counts or not (hidden or "F" in counts or "!" in counts)
    if not head_mines and EMPTY not in counts and set(hidden).isdisjoint(_HIDDEN) and is_a_board:
        raise rows[0].error(f"this shows no hidden cell, or is a board with its mines; {_LEGEND}")
    table |= dict.fromkeys(hidden, "H") | dict.fromkeys(blank, "0")
    plain = _translated(rows, table)
    if blank and (
        not _is_flooded(plain, shape) or _has_a_rival(rows, table, hidden[0], blank, shape)
    ):
        raise unclear([*hidden, blank])
    if EMPTY in counts and ("0" in counts or not hidden or not _is_flooded(plain, shape)):
        row = next(row for row in rows if EMPTY in row.text)
        raise UnclearSignsError(row, f"cell {row.text.index(EMPTY) + 1} is empty", EMPTY)
    return plain


def _translated(rows: list[Line], table: dict[str, str]) -> list[Line]:
    return [row._replace(text=row.text.translate(str.maketrans(table))) for row in rows]


def _has_room(plain: list[Line], shape: str) -> bool:
    return all(number <= room for _, number, room in numbers_in(plain, "HF*", shape))


def _mines_fit(plain: list[Line], mines: str, shape: str) -> bool:
    return all(number >= count for _, number, count in numbers_in(plain, mines, shape))


def _is_flooded(plain: list[Line], shape: str) -> bool:
    """In a game a blank opens its neighbours, so one that has not tells of a wrong reading."""
    return not any(number == 0 and room for _, number, room in numbers_in(plain, "HF*", shape))


def _has_a_rival(
    rows: list[Line], table: dict[str, str], hidden: str, blank: str, shape: str
) -> bool:
    """Whether the numbers also allow the sign that was taken for a blank to be the hidden one."""
    if hidden == "X":
        rival = _translated(rows, table | {hidden: "*", blank: "H"})
    elif hidden in WHITE:
        rival = _translated(rows, table | {hidden: "0", blank: "H"})
    else:
        return False
    return _has_room(rival, shape) and _mines_fit(rival, "*", shape)


def _meanings(sign: str) -> str:
    if sign in f"-=~:{EMPTY}{_HIDDEN_OR_BLANK}{WHITE}":
        return "H0"
    return "HF" if sign in _HIDDEN else "H0F"


def _merit(shape: str, reading: tuple[list[Line], int | None]) -> tuple[int, ...]:
    """Best is what a game could show, with no two signs for one kind of cell."""
    plain, _ = reading
    flags_fit = _mines_fit(plain, "F*", shape)
    kinds = set("".join(row.text for row in plain))
    return _has_room(plain, shape), flags_fit, "H" in kinds, len(kinds), _is_flooded(plain, shape)
