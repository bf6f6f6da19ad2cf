"""A position: the .mine format, which is `WxHxM` and a row a line, and the forms that people
paste."""

import re
from functools import partial

from minesweeper.errors import InputError, quoted
from minesweeper.notation.finder import find_rows
from minesweeper.notation.forms import array_rows, board_file
from minesweeper.notation.labels import without_labels
from minesweeper.notation.limits import check_mine_count
from minesweeper.notation.lines import Line, counts_around, lines_of, read_rows
from minesweeper.notation.row import EMPTY, Alphabet, Row
from minesweeper.notation.screens import full_screen, text_screen
from minesweeper.notation.signs import COLOURED, WHITE, plain_signs
from minesweeper.notation.stated import Stated, from_fields, take_stated
from minesweeper.notation.text_grid import second_grid

_LEGEND = "use 0-8 for an open cell, H for a hidden one, F for a flag and * for a shown mine"
_HIDDEN = f"HXU#{WHITE}"
_MARKS = f"{_HIDDEN}F?.*{COLOURED}"
_ALPHABET = Alphabet(f"012345678{_MARKS}{EMPTY}", _MARKS, _LEGEND)
_WITH_LABELS = _ALPHABET._replace(signs=f"{_ALPHABET.signs}9")


def read_position(text: str) -> tuple[list[str], int | None]:
    """The rows, in the signs of the .mine format, and the number of mines if the text gives it."""
    lines = list(lines_of(text))
    stated, given = _by_form(lines)
    if given:
        stated.check_size(rows := read_rows(given, "012345678HF*", _LEGEND))
    else:
        stated, rows = _as_pasted(list(map(plain_signs, lines)))
    cells, mines = "".join(row.text for row in rows), stated.mines
    if mines is not None:
        mines += stated.are_left * (cells.count("F") + cells.count("*"))
    try:
        check_mine_count(len(rows[0].text), len(rows), 1 if mines is None else mines)
    except InputError as error:
        raise stated.line.error(str(error)) from None
    return [row.text.replace("*", "?") for row in rows], mines


def _by_form(lines: list[Line]) -> tuple[Stated, list[Line] | None]:
    if form := board_file(lines, "view"):
        return from_fields(form[1], lines[0]), form[0]
    if screen := text_screen(lines) or full_screen(lines):
        return Stated(mines=screen[1], are_left=True), screen[0]
    rows = array_rows(lines, {"10": "H", "11": "F"})
    return take_stated(lines, x_is_a_cell=False)[0] if rows else Stated(), rows


def _as_pasted(lines: list[Line]) -> tuple[Stated, list[Line]]:
    stated, lines = take_stated(lines, x_is_a_cell=True)
    found = find_rows(lines, _WITH_LABELS, stated.size)
    headed = bool(
        stated.size and stated.mines and re.search(r"(?i)[x×/]\W*\d+\W*[x×/]", stated.line.text)
    )
    # First, as rows that all have as many blanks look well-formed without them.
    rows = _with_spaces_as_blanks(found, stated, headed)
    rows = rows or without_labels(found, _ALPHABET, partial(_check, stated, headed), by_chance=2)
    if not stated.size and (second := second_grid(rows, lines)):
        raise second.error(
            "this looks like a second position; remove it, or the empty line above it"
        )
    return stated, _translated(rows, headed)


def _translated(rows: list[Line], headed: bool) -> list[Line]:
    """Under a `WxHxM` head a question mark is a shown mine, as in the .mine format."""
    signs = set("".join(row.text for row in rows))
    hidden = signs.intersection(_HIDDEN + "?" * (not headed))
    if len(hidden - {"?"}) > 1 and not headed:
        both = " and ".join(map(quoted, sorted(hidden - {"?"})))
        raise rows[0].error(f"{both} can't both mean a hidden cell; {_LEGEND}")
    blanks = bool(hidden) and not signs & {"0", EMPTY}
    if not blanks and hidden and not headed and signs & {".", COLOURED}:
        raise rows[0].error(f"with 0 for a blank, two signs are left for a hidden cell; {_LEGEND}")
    if not (hidden or headed) and ("*" in signs or not signs & {".", "F", COLOURED}):
        raise rows[0].error(f"this shows no hidden cell, or is a board with its mines; {_LEGEND}")
    table = dict.fromkeys(_HIDDEN, "H") | dict.fromkeys(f".{COLOURED}", "0" if blanks else "H")
    table |= {"?": "*" if headed else "H", EMPTY: "0"}
    return [row._replace(text=row.text.translate(str.maketrans(table))) for row in rows]


def _check(stated: Stated, headed: bool, rows: list[Line]) -> None:
    """Where the size is stated, what no layout fits is left for the solver to name."""
    stated.check_size(rows)
    if stated.size:
        return
    plain, signs = _translated(rows, headed), "".join(row.text for row in rows)
    edge = rows[0].text + rows[-1].text + "".join(row.text[0] + row.text[-1] for row in rows)
    for row, rooms in zip(plain, counts_around(plain, "HF*"), strict=True):
        for x, (char, room) in enumerate(zip(row.text, rooms, strict=True), 1):
            if char.isdigit() and int(char) > room:
                raise row.error(
                    f"the {char} in column {x} has too few hidden neighbours; is it a label?"
                )
    # In a game a blank opens its neighbours, so one that has not is a sign of a wrong reading.
    if set(edge) == {"#"} and not _is_flooded(plain):
        raise rows[0].error("it is unclear whether the # around it are a frame or hidden cells")
    if {".", "?"} <= set(signs) and not _is_flooded(plain):
        raise rows[0].error(f"it is unclear whether '.' is a blank or a hidden cell; {_LEGEND}")


def _is_flooded(plain: list[Line]) -> bool:
    around = zip(plain, counts_around(plain, "HF*"), strict=True)
    return not any(
        char == "0" and room
        for row, rooms in around
        for char, room in zip(row.text, rooms, strict=True)
    )


def _with_spaces_as_blanks(found: list[Row], stated: Stated, headed: bool) -> list[Line] | None:
    """By columns, where no other sign is a blank and the spaces are more than gaps between
    cells."""
    raws = {row.line.number: row.line.raw.upper() for row in found}
    if len(raws) != len(found) or any(raw.strip(f" 12345678{_MARKS}") for raw in raws.values()):
        return None
    indents = {len(raw) - len(raw.lstrip()) for raw in raws.values()}
    parities = {x % 2 for raw in raws.values() for x, char in enumerate(raw) if char != " "}
    pitch = 2 if len(parities) == 1 else 1
    left, right = min(indents), max(len(raw.rstrip()) for raw in raws.values())
    lines = [
        raws.get(n, "").ljust(right)[left:right:pitch]
        for n in range(min(raws), max(raws) + 1)[:256]
    ]
    if " " not in "".join(line for line in lines if line.strip()):
        return None
    rows = [Line(number, line.replace(" ", "0")) for number, line in enumerate(lines, min(raws))]
    try:
        _check(stated, headed, rows := read_rows(rows, _ALPHABET.signs, _LEGEND))
    except InputError:
        return None
    plain = _translated(rows, headed)
    # A whole column of blanks at an edge would leave no trace.
    edges = stated.size or all(
        any(not row.text[x].isdigit() for row in plain) or left == 0 == x for x in (0, -1)
    )
    return rows if _is_flooded(plain) and edges else None
