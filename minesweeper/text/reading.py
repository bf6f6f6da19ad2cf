"""What a typed line asks for."""

import re
from typing import Literal, NamedTuple, get_args

from minesweeper.engine.cell import LABELS, Cell
from minesweeper.engine.grid import Grid
from minesweeper.errors import InputError, quoted
from minesweeper.play.powers import POWERS
from minesweeper.text.printing import label, uses_letters
from minesweeper.text.styles import TextStyle

Question = Literal["hint", "help", "power", "row", "column", "around", "numbers", "board"]
Verb = Literal["dig", "mark", "chord", "undo", "use", "quit"] | Question

_PLAIN_VERBS: dict[str, Verb] = {"hint": "hint", "undo": "undo", "power": "power", "help": "help"}
_PLAIN_VERBS |= {"?": "help", "quit": "quit", "q": "quit", "exit": "quit"}
_PLAIN_VERBS |= {"numbers": "numbers", "board": "board"}
_CELL_VERBS: dict[str, Verb] = {"chord": "chord", "mark": "mark", "flag": "mark", "dig": "dig"}
_CELL_VERBS |= {"numbers": "numbers", "around": "around"}
_CELL_VERBS |= {"neighbours": "around", "neighbors": "around"}


class TypedCommand(NamedTuple):
    verb: Verb
    cell: Cell = (1, 1)
    power: str = ""


def words_of(line: str) -> list[str]:
    return re.findall(r"[^\s,;()\[\]\ufeff]+", line.lower())


def is_question(word: str) -> bool:
    return (_PLAIN_VERBS | _CELL_VERBS).get(word, word) in get_args(Question)


def chord_refusal(style: TextStyle) -> InputError:
    return InputError(f"a chord needs as many {style.flag}s around the number, and a cell to dig")


def read_command(words: list[str], style: TextStyle, grid: Grid, last: Cell) -> TypedCommand:
    """`last` is the cell of the last move, which some questions may leave unsaid."""
    first, *rest = words
    if first in _PLAIN_VERBS and not rest:
        return TypedCommand(_PLAIN_VERBS[first], last)
    if _CELL_VERBS.get(first) == "around" and not rest:
        return TypedCommand("around", last)
    if first in ("row", "column"):
        if len(rest) != 1:
            raise InputError(f"say which {first}, such as: {first} 2")
        number = _coordinate(rest[0], style, grid, first)
        if first == "row":
            return TypedCommand("row", (1, number))
        return TypedCommand("column", (number, 1))
    if first == "power":
        return _power(rest, style, grid)
    if first in _CELL_VERBS:
        return TypedCommand(_CELL_VERBS[first], _cell(rest, style, grid))
    if not style.mark_by_last_letter and first in ("m", "f"):
        return TypedCommand("mark", _cell(rest, style, grid))
    if style.mark_by_last_letter and len(words) == 3 and re.fullmatch("[a-z]|yes|no", words[2]):
        return TypedCommand("mark" if words[2][0] == "y" else "dig", _cell(words[:2], style, grid))
    if len(words) != 2:
        advice = f"type {style.cell_form} to dig, {style.mark_form} to {style.flag}, or help"
        raise InputError(f"{quoted(' '.join(words))} is not a move; {advice}")
    return TypedCommand("dig", _cell(words, style, grid))


def _power(words: list[str], style: TextStyle, grid: Grid) -> TypedCommand:
    name = next((name for name in POWERS if name.replace("-", "") == words[0].replace("-", "")), "")
    if not name:
        raise InputError(f"{quoted(words[0])} is no power-up; there are {', '.join(POWERS)}")
    cell = _cell(words[1:], style, grid) if POWERS[name].aimed else (1, 1)
    return TypedCommand("use", cell, name)


def _cell(words: list[str], style: TextStyle, grid: Grid) -> Cell:
    if len(words) != 2:
        raise InputError(f"that needs a cell, as {style.cell_form}")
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
