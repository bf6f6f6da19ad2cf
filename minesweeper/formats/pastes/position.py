"""A position: the .mine format, which is `WxHxM` and a row a line, or the signs that people paste.

Where two readings are possible the text is refused, with the `--signs` that would settle it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from minesweeper.engine.grid import grid_of
from minesweeper.engine.limits import MAX_SIDE, check_mine_count
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SHAPES
from minesweeper.engine.show import HIDDEN, selector
from minesweeper.engine.sides import Side, Sides, in_order, read_sides, with_border
from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.advice import read_or_advise
from minesweeper.formats.pastes.finder import find_rows
from minesweeper.formats.pastes.forms import (
    Form,
    board_file,
    full_screen,
    nested_lists,
    text_screen,
)
from minesweeper.formats.pastes.labels import check_unbroken_line, read_cells, without_labels
from minesweeper.formats.pastes.lines import (
    COLOURED,
    EMPTY,
    MAX_TEXT,
    WHITE,
    Line,
    counts_around,
    lines_of,
    plain_signs,
    read_rows,
    refuse_second_grid,
    visible,
)
from minesweeper.formats.pastes.links import has_address
from minesweeper.formats.pastes.rows import FoundRow
from minesweeper.formats.pastes.shape import take_shape
from minesweeper.formats.pastes.shared import naming_what_is_shared, shared_position
from minesweeper.formats.pastes.signs import NO_SIGNS, Alphabet, Signs, UnclearSignsError
from minesweeper.formats.pastes.stated import Stated, take_stated

_LEGEND = "use 0-8 for an open cell, H for a hidden one, F for a flag and * for a shown mine"
_HIDDEN = f"HXU#?{WHITE}"
_HIDDEN_OR_BLANK = f"._{COLOURED}"
_HIDDEN_UNDER_A_HEAD = set("H.#")  # The .mine format lets these mix.
_MARKS = f"{_HIDDEN}F.*{COLOURED}"
# As the editor writes it, and as people type it: "**Open side:** left", or "open: all".
_SIDES_LINE = re.compile(
    r"(?i)(?:(?<![^\r\n])[^\w\r\n]{0,9}|\b)open(?:[^\w\r\n]{1,3}sides?\b|"
    rf"(?=[^\w\r\n]{{0,3}}:[^\w\r\n]{{0,5}}(?:{'|'.join(Side)}|all|none)\b))([^\r\n.]*)[^\r\n]*"
)
_ALPHABET = Alphabet(
    f"012345678{_MARKS}_!{EMPTY}", _MARKS, _LEGEND, blanks=f"0{_HIDDEN_OR_BLANK}", covers=_HIDDEN
)


class Context(NamedTuple):
    head_mines: int | None  # The M of a `WxHxM` head, under which `?` is a shown mine.
    shape: str
    sides: Sides  # The open ones.


def read_position(
    text: str, signs: Signs = NO_SIGNS, shape: str | None = None, sides: Sides | None = None
) -> Position:
    """It may have no number of mines. `shape` and `sides` are `--shape` and `--open`."""
    shape, text = take_shape(text, shape)
    sides, text = _take_open_sides(text, sides)
    rows, mines = shared_position(text) or _rows_and_mines(text, signs, shape, sides)
    return Position.from_rows(rows, mines, shape).with_open_sides(sides)


def _take_open_sides(text: str, given: Sides | None) -> tuple[Sides, str]:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        return given or (), text  # The reader of lines refuses it.
    plain = visible(text)
    lines = [line.strip(" :*") for line in _SIDES_LINE.findall(plain)]
    if given is None:
        given = in_order([side for line in lines for side in read_sides(line)])
    return given, _SIDES_LINE.sub("", plain) if lines else text


def _rows_and_mines(
    text: str, signs: Signs, shape: str, sides: Sides
) -> tuple[list[str], int | None]:
    """The rows are in the signs of the .mine format."""
    with naming_what_is_shared(text, signs):
        read = partial(_find_grid, text, shape=shape, sides=sides)
        merit = partial(_merit, shape)
        rows, mines = read_or_advise(text, signs, _ALPHABET, read, _meanings, merit)
        if mines is None and set("".join(rows)) == {"H"} and has_address(text):
            raise InputError("the dots beside a link are no position")
    return rows, mines


def _find_grid(text: str, signs: Signs, shape: str, sides: Sides) -> tuple[list[str], int | None]:
    text = _ALPHABET.protect_text(text, signs)
    lines = list(lines_of(text))
    if form := _by_form(lines, signs, shape):
        stated, rows = form
        rows = read_rows(rows, "012345678HF*", _LEGEND)
        stated.check_size(rows)
    else:
        stated, rows = _as_pasted(text, list(map(plain_signs, lines)), signs, shape, sides)
    mines = stated.mines
    if mines is not None and stated.are_left:
        mines += sum(row.text.count("F") + row.text.count("*") for row in rows)
    try:
        check_mine_count(len(rows[0].text), len(rows), 1 if mines is None else mines, bool(sides))
    except InputError as error:
        raise stated.line.error(str(error)) from None
    return [row.text.replace("*", "?") for row in rows], mines


def _by_form(lines: list[Line], signs: Signs, shape: str) -> Form | None:
    if form := board_file(lines, "view"):
        return form
    if not signs and (form := text_screen(lines, shape) or full_screen(lines, shape)):
        return form
    return nested_lists(lines, {"10": "H", "11": "F", **signs})


def _as_pasted(text: str, lines: list[Line], signs: Signs, shape: str, sides: Sides) -> Form:
    stated, lines = take_stated(lines, x_is_a_cell=True, is_a_part=bool(sides))
    lines = _ALPHABET.protect_lines(lines, signs)
    alphabet = _ALPHABET.for_grid(signs, shape)
    with_labels = alphabet._replace(signs=f"{alphabet.signs}9")
    found = find_rows(text, lines, with_labels, stated.size)
    # The size has a third part, as in 9x9x10.
    has_head = stated.size and re.search(r"(?i)[x×/]\W*\d+\W*[x×/]", stated.line.text)
    context = Context(stated.mines if has_head else None, shape, sides)
    if not stated.size:
        check_unbroken_line(found, alphabet, partial(_check_folded, context), shortest=2)
    # This comes first, as rows that all have as many blanks look well-formed without them.
    rows = _with_spaces_as_blanks(found, alphabet, stated, context)
    if not rows:
        rows = without_labels(found, alphabet, partial(_check, stated, context), by_chance=2)
    if not stated.size:
        refuse_second_grid(rows, lines, "position")
    return stated, _in_our_signs(rows, context)


def _check(stated: Stated, context: Context, rows: list[Line]) -> None:
    """Where the size is stated, what no layout fits is left for the solver to name."""
    stated.check_size(rows)
    if stated.size:
        return
    plain = _in_our_signs(rows, context)
    edge = rows[0].text + rows[-1].text + "".join(row.text[0] + row.text[-1] for row in rows)
    width, height = len(plain[0].text), len(plain)
    beyond = _room_beyond(width, height, context.sides)
    for y, rooms in enumerate(counts_around(plain, "HF*", context.shape), 1):
        row = plain[y - 1]
        for x, (char, room) in enumerate(zip(row.text, rooms, strict=True), 1):
            if char.isdigit() and int(char) > room + beyond[y * (width + 2) + x]:
                raise row.error(
                    f"the {char} in column {x} has too few hidden neighbours; is it a label? "
                    "For a part of a board, pass --open all"
                )
    if set(edge) == {"#"} and not _is_flooded(plain, context.shape):
        raise rows[0].error(
            "it is unclear whether the # around it are a frame or hidden cells; remove a frame, "
            "or write H for hidden, as --signs '#=H' does"
        )


def _room_beyond(width: int, height: int, sides: Sides) -> bytes:
    """By index, how many of a cell's neighbours lie past an open side."""
    grid = grid_of(width, height)
    border = with_border(grid, bytes(grid.size), sides).translate(selector((HIDDEN,)))
    return grid.array(grid.block_sums(grid.lanes(border)) & grid.lanes(grid.inside) * 0xFF)


def _check_folded(context: Context, rows: list[Line]) -> None:
    """Rows that were cut from one line must make as much sense as that line does."""
    _check(Stated(), context, rows)
    plain = _in_our_signs(rows, context)
    shape = context.shape
    line = plain[0]._replace(text="".join(row.text for row in plain))
    if _has_room([line], shape) and _is_flooded([line], shape) and not _is_flooded(plain, shape):
        raise line.error("a blank has a hidden neighbour")


def _with_spaces_as_blanks(
    found: list[FoundRow], alphabet: Alphabet, stated: Stated, context: Context
) -> list[Line] | None:
    """Read by columns, where no other sign is a blank and spaces do more than part cells."""
    raws = {row.line.number: row.line.raw.upper() for row in found}
    no_blanks = [sign for sign in alphabet.signs if alphabet.meanings.get(sign, sign) != "0"]
    if len(raws) != len(found) or any(set(raw) - {" ", *no_blanks} for raw in raws.values()):
        return None
    if SHAPES[context.shape].is_staggered:
        raws = _without_stagger(raws)
    pitch, left = _pitch(raws), _left_edge(raws)
    right = max(len(raw.rstrip()) for raw in raws.values())
    numbers = range(min(raws), max(raws) + 1)[: MAX_SIDE + 1]
    lines = [raws.get(number, "").ljust(right)[left:right:pitch] for number in numbers]
    if " " not in "".join(line for line in lines if line.strip()):
        return None
    rows = [Line(number, line.replace(" ", "0")) for number, line in enumerate(lines, min(raws))]
    try:
        rows = read_cells(rows, alphabet)
        _check(stated, context, rows)
        plain = _in_our_signs(rows, context)
    except InputError:
        return None
    # A whole column of blanks at an edge would leave no trace.
    left_is_known = left == 0 or any(not row.text[0].isdigit() for row in plain)
    right_is_known = any(not row.text[-1].isdigit() for row in plain)
    edges_are_known = stated.size or (left_is_known and right_is_known)
    return rows if edges_are_known and _is_flooded(plain, context.shape) else None


def _pitch(raws: dict[int, str]) -> int:
    parities = {x % 2 for raw in raws.values() for x, char in enumerate(raw) if char != " "}
    return 2 if len(parities) == 1 else 1


def _left_edge(raws: dict[int, str]) -> int:
    return min(len(raw) - len(raw.lstrip()) for raw in raws.values())


def _without_stagger(raws: dict[int, str]) -> dict[int, str]:
    """One more space before each even row stands for half a cell, and not for a blank."""
    first, left = min(raws), _left_edge(raws)
    even = {number: raw for number, raw in raws.items() if (number - first) % 2}
    if _pitch(raws) == 2 or not all(raw[left] == " " for raw in even.values()):
        return raws
    return raws | {number: raw[1:] for number, raw in even.items()}


def _in_our_signs(rows: list[Line], context: Context) -> list[Line]:
    """With `H`, `F`, `*` and digits alone."""
    counts = Counter("".join(row.text for row in rows))
    table = {"!": "F", EMPTY: "0"}
    if context.head_mines:
        table["?"] = "*"
    hidden = [sign for sign in counts if sign in _HIDDEN and sign not in table]
    either = [sign for sign in counts if sign in _HIDDEN_OR_BLANK]
    has_blanks = "0" in counts or EMPTY in counts

    def unclear(signs: list[str], doubt: str) -> InputError:
        signs = sorted(signs, key=lambda sign: -counts[sign])
        names = " and ".join(quoted(sign.replace("X", "x")) for sign in signs)
        cause = f"{names} {doubt}; write H for hidden, F for a flag and 0 for a blank"
        return UnclearSignsError(rows[0], cause, "".join(signs).replace("H", ""))

    blank = either.pop() if hidden and len(either) == 1 and not has_blanks else ""
    hidden += either
    if hidden[1:] and not (context.head_mines and _HIDDEN_UNDER_A_HEAD.issuperset(hidden)):
        raise unclear([*hidden, *blank], "could each be a hidden cell")
    if hidden == ["_"] and not has_blanks:
        raise unclear(hidden, "could be a hidden cell or a blank")
    if context.head_mines and counts["?"] > context.head_mines and set(hidden) - {"H"}:
        raise unclear(["?", *hidden, *blank], "could each be a hidden cell")
    if not context.head_mines and EMPTY not in counts:
        _check_it_is_a_position(rows, hidden)
    table |= dict.fromkeys(hidden, "H") | dict.fromkeys(blank, "0")
    plain = _translated(rows, table)
    if blank and (
        not _is_flooded(plain, context.shape)
        or _has_a_rival(rows, table, hidden[0], blank, context.shape)
    ):
        raise unclear([*hidden, blank], "could each be a hidden cell")
    if EMPTY in counts and ("0" in counts or not hidden or not _is_flooded(plain, context.shape)):
        row = next(row for row in rows if EMPTY in row.text)
        raise UnclearSignsError(row, f"cell {row.text.index(EMPTY) + 1} is empty", EMPTY)
    return plain


def _check_it_is_a_position(rows: list[Line], hidden: list[str]) -> None:
    cells = "".join(row.text for row in rows)
    may_hide_cells = hidden or "F" in cells or "!" in cells
    if set(hidden).isdisjoint(_HIDDEN) and ("*" in cells or not may_hide_cells):
        raise rows[0].error(f"this shows no hidden cell, or is a board with its mines; {_LEGEND}")


def _translated(rows: list[Line], table: dict[str, str]) -> list[Line]:
    return [row._replace(text=row.text.translate(str.maketrans(table))) for row in rows]


def _numbers(plain: list[Line], wanted: str, shape: str) -> Iterator[tuple[int, int]]:
    """Each open cell's number, with how many of its neighbours are among `wanted`."""
    for row, counts in zip(plain, counts_around(plain, wanted, shape), strict=True):
        for char, count in zip(row.text, counts, strict=True):
            if char.isdigit():
                yield int(char), count


def _has_room(plain: list[Line], shape: str) -> bool:
    return all(number <= room for number, room in _numbers(plain, "HF*", shape))


def _mines_fit(plain: list[Line], mines: str, shape: str) -> bool:
    return all(number >= count for number, count in _numbers(plain, mines, shape))


def _is_flooded(plain: list[Line], shape: str) -> bool:
    """In a game a blank opens its neighbours, so one that has not tells of a wrong reading."""
    return not any(number == 0 and room for number, room in _numbers(plain, "HF*", shape))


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


def _merit(shape: str, reading: tuple[list[str], int | None]) -> tuple[int, ...]:
    """Best is what a game could show, with no two signs for one kind of cell."""
    plain = [Line(0, row.replace("?", "*")) for row in reading[0]]
    flags_fit = _mines_fit(plain, "F*", shape)
    kinds = set("".join(reading[0]))
    return _has_room(plain, shape), flags_fit, "H" in kinds, len(kinds), _is_flooded(plain, shape)
