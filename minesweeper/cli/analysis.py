"""The `analyze` command."""

import json
import os
import sys
from typing import Any

from minesweeper.cli.hint_json import hint_json
from minesweeper.cli.options import Options
from minesweeper.coach.hint import NOTHING_LEFT, what_a_wall_adds
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.layout import with_shape_line
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import FLAG, SHOWN
from minesweeper.engine.sides import ALL_SIDES
from minesweeper.engine.usual_levels import usual_mines
from minesweeper.errors import InputError, OwnCodes
from minesweeper.formats.load import load_position
from minesweeper.formats.pictures import in_reading_order
from minesweeper.phrases import counted, listed, percent, plural
from minesweeper.solver.analysis import Survey, fits, survey

_TRUSTING = "The flags were trusted to be mines. If one may be wrong, pass --ignore-flags."


def analyze(options: Options) -> None:
    position, doubts, is_from_picture, _ = load_position(
        options.file, options.mines, options.signs, options.shape, options.open
    )
    if doubts:
        raise InputError(_in_doubt(doubts, options.file))
    trusting = FLAG in position.show and not options.ignore_flags
    view = _survey_trusting_flags(position) if trusting else _survey(position)
    hint = hint_json(position, view)
    notes = []
    if trusting:
        notes.append(_TRUSTING)
    if position.open_sides:
        notes.append(_as_a_part(view))
    elif is_from_picture and not position.has_total:
        usual = usual_mines(position.width, position.height)
        notes.append(f"The usual count for this size is --mines {usual}; check it in your game.")
    if options.json:
        print(_as_json(position, view, hint))
        if is_from_picture and trusting:
            print(_TRUSTING, file=sys.stderr)
        return
    if is_from_picture:
        print(f"The picture was read as:\n{position}\n")
    sys.stdout.write(OwnCodes(f"{_as_text(view, hint, notes)}\n"))


def _as_a_part(view: Survey) -> str:
    sides = listed(view.position.open_sides)
    lines = [f"The board may go on past the {sides}. --open names the sides that do, or none."]
    if more := what_a_wall_adds(view):
        lines.append(more)
    return "\n".join(lines)


def _in_doubt(doubts: frozenset[Cell], name: str) -> str:
    cells = listed([cell_name(cell) for cell in in_reading_order(doubts)], 12)
    if " " in name:
        name = f'"{name}"'
    return (
        f"the picture leaves {counted(len(doubts), 'cell')} in doubt: {cells}; "
        f"check the reading with `minesweeper edit {name}`"
    )


def _survey(position: Position) -> Survey:
    try:
        return survey(position)
    except InputError as error:
        advice = ""
        if position.has_total and position.show.count(SHOWN) > position.mines:
            advice = "; under a WxHxM head ? is a shown mine unless you pass --signs '?=H'"
        elif position.shape == SQUARE and fits(position.with_open_sides(ALL_SIDES)):
            advice = "; for a part of a board, pass --open all"
        raise InputError(f"{error}{advice}") from None


def _survey_trusting_flags(position: Position) -> Survey:
    try:
        return survey(position.with_flags_as(SHOWN))
    except InputError as error:
        safe = _survey(position).safe  # It raises where the flags are not to blame.
        wrong = [cell_name(position.grid.cell(at)) for at in safe if position.show[at] == FLAG]
        blame = ""
        if wrong:
            blame = f". No mine can be under the {plural('flag', len(wrong))} at {listed(wrong)}"
        raise InputError(
            f"{error}{blame}; flags count as mines unless you pass --ignore-flags"
        ) from None


def _as_json(position: Position, view: Survey, hint: dict[str, Any] | None) -> str:
    grid = position.grid
    columns, rows = range(1, grid.width + 1), range(1, grid.height + 1)
    return json.dumps(
        {
            "width": grid.width,
            "height": grid.height,
            "mines": position.mines if position.has_total else None,
            "exact": view.exact,
            "probabilities": [[view.chances.get(grid.index(x, y)) for x in columns] for y in rows],
            "safe": list(map(grid.cell, view.safe)),
            "certain_mines": list(map(grid.cell, view.mines)),
            "hint": hint,
            "position": str(position.cells_alone()),
            "shape": position.shape,
            "open": position.open_sides,
        }
    )


def _as_text(view: Survey, hint: dict[str, Any] | None, notes: list[str]) -> str:
    position, grid = view.position, view.position.grid
    coloured = _shows_colour()

    def cell(index: int) -> str:
        text, colour = _face(view, index)
        return f"\x1b[{colour}m{text:>4}\x1b[m" if coloured else f"{text:>4}"

    columns = range(1, grid.width + 1)
    lines = [with_shape_line(position.shape, "    " + "".join(f"{x:>4}" for x in columns))]
    for y in range(1, grid.height + 1):
        indent = "  " if grid.shape.is_staggered and y % 2 == 0 else ""
        lines.append(f"{y:>3}|{indent}" + "".join(cell(grid.index(x, y)) for x in columns))
    quality = "exact" if view.exact else "estimates, as it is too tangled to count"
    total = counted(position.mines, "mine")
    if not position.has_total:
        total, quality = "no mine count", "estimates; --mines N makes them exact"
    if position.open_sides:
        total, quality = "a part of a board", "estimates"
    lines += [
        "",
        f"{grid.width}x{grid.height}, {total}. The odds are {quality}.",
        f"{len(view.safe):,} safe (ok), {counted(len(view.mines), 'certain mine')} (*).",
        *notes,
        hint["text"] if hint else NOTHING_LEFT.text,
    ]
    return "\n".join(lines)


def _shows_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)


def _face(view: Survey, index: int) -> tuple[str, str]:
    """A cell's text, and its colour as an SGR parameter."""
    chance = view.chances.get(index)
    if chance is None:
        return str(view.position.show[index] or "."), "2"
    if chance in (0, 1):
        return ("*", "1;31") if chance else ("ok", "1;32")
    text = percent(min(99, max(1, round(100 * chance))) / 100)
    if chance < 0.2:
        return text, "36"
    return text, "33" if chance < 0.5 else "35"
