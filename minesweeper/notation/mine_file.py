"""A position: the .mine format, which is `WxHxM` and a row a line, and the forms that people
paste."""

import re
from functools import partial

from minesweeper.errors import InputError
from minesweeper.notation.finder import find_rows
from minesweeper.notation.foreign import NO_SIGNS, Signs
from minesweeper.notation.forms import array_rows, board_file
from minesweeper.notation.hidden import HIDDEN, LEGEND, Context, has_room, in_our_signs, is_flooded
from minesweeper.notation.labels import check_unbroken_line, read_cells, without_labels
from minesweeper.notation.limits import check_mine_count
from minesweeper.notation.lines import Line, counts_around, lines_of, read_rows
from minesweeper.notation.row import EMPTY, Alphabet, Row
from minesweeper.notation.screens import full_screen, text_screen
from minesweeper.notation.signs import COLOURED, plain_signs
from minesweeper.notation.stated import Stated, from_fields, take_stated
from minesweeper.notation.text_grid import second_grid

_MARKS = f"{HIDDEN}F.*{COLOURED}"
_ALPHABET = Alphabet(f"012345678{_MARKS}_!{EMPTY}", _MARKS, LEGEND)


def read_position(text: str, signs: Signs = NO_SIGNS) -> tuple[list[str], int | None]:
    """The rows, in the signs of the .mine format, and the number of mines if the text gives it."""
    lines = list(lines_of(signs.kept_in_text(text, _ALPHABET)))
    stated, given = _by_form(lines, signs)
    if given:
        stated.check_size(rows := read_rows(given, "012345678HF*", LEGEND))
    else:
        stated, rows = _as_pasted(list(map(plain_signs, lines)), signs)
    cells, mines = "".join(row.text for row in rows), stated.mines
    if mines is not None:
        mines += stated.are_left * (cells.count("F") + cells.count("*"))
    try:
        check_mine_count(len(rows[0].text), len(rows), 1 if mines is None else mines)
    except InputError as error:
        raise stated.line.error(str(error)) from None
    return [row.text.replace("*", "?") for row in rows], mines


def _by_form(lines: list[Line], signs: Signs) -> tuple[Stated, list[Line] | None]:
    if form := board_file(lines, "view"):
        return from_fields(form[1], lines[0]), form[0]
    if not signs.meanings and (screen := text_screen(lines) or full_screen(lines)):
        return Stated(mines=screen[1], are_left=True), screen[0]
    rows = array_rows(lines, {"10": "H", "11": "F"} | signs.meanings)
    return take_stated(lines, x_is_a_cell=False)[0] if rows else Stated(), rows


def _as_pasted(lines: list[Line], signs: Signs) -> tuple[Stated, list[Line]]:
    stated, lines = take_stated(lines, x_is_a_cell=True)
    lines, alphabet = signs.kept_in_lines(lines, _ALPHABET), signs.added_to(_ALPHABET)
    with_labels = alphabet._replace(signs=f"{alphabet.signs}9")
    found = find_rows(lines, with_labels, stated.size)
    headed = stated.size and re.search(r"(?i)[x×/]\W*\d+\W*[x×/]", stated.line.text)
    context = Context(stated.mines if headed else None, signs)
    check = partial(_check, stated, context)
    if not stated.size:
        as_folded = partial(_check_folded, context)
        check_unbroken_line(found, alphabet, as_folded, shortest=2)
    # First, as rows that all have as many blanks look well-formed without them.
    rows = _with_spaces_as_blanks(found, alphabet, stated, context)
    rows = rows or without_labels(found, alphabet, check, by_chance=2)
    if not stated.size and (second := second_grid(rows, lines)):
        raise second.error(
            "this looks like a second position; remove it, or the empty line above it"
        )
    return stated, in_our_signs(rows, context)


def _check(stated: Stated, context: Context, rows: list[Line]) -> None:
    """Where the size is stated, what no layout fits is left for the solver to name."""
    stated.check_size(rows)
    if stated.size:
        return
    plain = in_our_signs(rows, context)
    edge = rows[0].text + rows[-1].text + "".join(row.text[0] + row.text[-1] for row in rows)
    for row, rooms in zip(plain, counts_around(plain, "HF*"), strict=True):
        for x, (char, room) in enumerate(zip(row.text, rooms, strict=True), 1):
            if char.isdigit() and int(char) > room:
                raise row.error(
                    f"the {char} in column {x} has too few hidden neighbours; is it a label?"
                )
    if set(edge) == {"#"} and not is_flooded(plain):
        raise rows[0].error(
            "it is unclear whether the # around it are a frame or hidden cells; remove a frame, "
            "or write H for hidden, as --signs '#=H' does"
        )


def _check_folded(context: Context, rows: list[Line]) -> None:
    """Rows that were cut from one line must make as much sense as that line does."""
    _check(Stated(), context, rows)
    plain = in_our_signs(rows, context)
    line = plain[0]._replace(text="".join(row.text for row in plain))
    if has_room([line]) and is_flooded([line]) and not is_flooded(plain):
        raise line.error("a blank has a hidden neighbour")


def _with_spaces_as_blanks(
    found: list[Row], alphabet: Alphabet, stated: Stated, context: Context
) -> list[Line] | None:
    """By columns, where no other sign is a blank and the spaces are more than gaps between
    cells."""
    raws = {row.line.number: row.line.raw.upper() for row in found}
    no_blanks = [sign for sign in alphabet.signs if alphabet.meanings.get(sign, sign) != "0"]
    if len(raws) != len(found) or any(set(raw) - {" ", *no_blanks} for raw in raws.values()):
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
        _check(stated, context, rows := read_cells(rows, alphabet))
        plain = in_our_signs(rows, context)
    except InputError:
        return None
    # A whole column of blanks at an edge would leave no trace.
    edges = stated.size or all(
        any(not row.text[x].isdigit() for row in plain) or left == 0 == x for x in (0, -1)
    )
    return rows if is_flooded(plain) and edges else None
