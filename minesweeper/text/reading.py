"""What a typed line asks for."""

import re
from typing import Literal, NamedTuple

from minesweeper.app.powers import POWERS
from minesweeper.engine.grid import Grid
from minesweeper.errors import InputError, quoted
from minesweeper.notation.cell import Cell
from minesweeper.text.printing import LABELS, label, uses_letters
from minesweeper.text.styles import TextStyle

Verb = Literal["dig", "mark", "chord", "undo", "use", "hint", "help", "power", "row", "quit"]

_PLAIN_VERBS: dict[str, Verb] = {"hint": "hint", "undo": "undo", "power": "power", "help": "help"}
_PLAIN_VERBS |= {"?": "help", "quit": "quit", "q": "quit", "exit": "quit"}
_CELL_VERBS: dict[str, Verb] = {"chord": "chord", "mark": "mark", "flag": "mark", "dig": "dig"}


class Order(NamedTuple):
    verb: Verb
    cell: Cell = (1, 1)
    power: str = ""


def words_of(line: str) -> list[str]:
    return re.findall(r"[^\s,;()\[\]\ufeff]+", line.lower())


def read_order(words: list[str], style: TextStyle, grid: Grid) -> Order:
    first, *rest = words
    if first in _PLAIN_VERBS and not rest:
        return Order(_PLAIN_VERBS[first])
    if first == "row":
        if len(rest) != 1:
            raise InputError("say which row, such as: row 2")
        return Order("row", (1, _coordinate(rest[0], style, grid, "row")))
    if first == "power":
        return _power(rest, style, grid)
    if first in _CELL_VERBS:
        return Order(_CELL_VERBS[first], _cell(rest, style, grid))
    if not style.mark_by_last_letter and first in ("m", "f"):
        return Order("mark", _cell(rest, style, grid))
    if style.mark_by_last_letter and len(words) == 3 and re.fullmatch("[a-z]|yes|no", words[2]):
        return Order("mark" if words[2][0] == "y" else "dig", _cell(words[:2], style, grid))
    if len(words) != 2:
        advice = f"type {style.place} to dig, {style.marking} to mark, or help"
        raise InputError(f"{quoted(' '.join(words))} is not a move; {advice}")
    return Order("dig", _cell(words, style, grid))


def _power(words: list[str], style: TextStyle, grid: Grid) -> Order:
    name = next((name for name in POWERS if name.replace("-", "") == words[0].replace("-", "")), "")
    if not name:
        raise InputError(f"{quoted(words[0])} is no power-up; there are {', '.join(POWERS)}")
    return Order("use", _cell(words[1:], style, grid) if POWERS[name].aimed else (1, 1), name)


def _cell(words: list[str], style: TextStyle, grid: Grid) -> Cell:
    if len(words) != 2:
        raise InputError(f"that needs a cell, as {style.place}")
    column, row = words[::-1] if style.row_first else words
    return _coordinate(column, style, grid, "column"), _coordinate(row, style, grid, "row")


def _coordinate(word: str, style: TextStyle, grid: Grid, axis: str) -> int:
    last = grid.width if axis == "column" else grid.height
    span = f"{axis}s run from 1 to {label(style, grid, last)}"
    if re.fullmatch("[-+]?[0-9]{1,9}", word):
        number = int(word)
    elif uses_letters(style, grid) and re.fullmatch("[a-z]", word):
        number = LABELS.index(word.upper()) + 1
    else:
        raise InputError(f"{quoted(word)} is not a {axis}; {span}")
    if not 1 <= number <= last:
        raise InputError(f"that is off the board: {span}")
    return number
