"""The `analyze` command."""

import json
import os
import sys
from typing import Any

from minesweeper.cli.hint_json import hint_json
from minesweeper.cli.options import Options
from minesweeper.coach.hint import NOTHING_LEFT
from minesweeper.engine.show import FLAG, SHOWN
from minesweeper.errors import InputError
from minesweeper.files.load import load_position
from minesweeper.phrases import counted, percent
from minesweeper.solver.analysis import Survey, survey


def analyze(options: Options) -> None:
    position = load_position(
        options.file,
        options.mines,
        options.signs,
    )
    trusting = FLAG in position.show and not options.ignore_flags
    try:
        view = survey(position.with_flags_as(SHOWN) if trusting else position)
    except InputError as error:
        advice = ""
        if position.has_total and position.show.count(SHOWN) > position.mines:
            advice = "; under a WxHxM head ? is a shown mine unless you pass --signs '?=H'"
        elif trusting:
            advice = "; flags count as mines unless you pass --ignore-flags"
        raise InputError(f"{error}{advice}") from None
    hint = hint_json(position, view)
    print(_as_json(view, hint) if options.json else _as_text(view, hint))


def _as_json(view: Survey, hint: dict[str, Any] | None) -> str:
    position, grid = view.position, view.position.grid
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
        }
    )


def _as_text(view: Survey, hint: dict[str, Any] | None) -> str:
    position, grid = view.position, view.position.grid
    coloured = _shows_colour()

    def cell(index: int) -> str:
        text, colour = _face(view, index)
        return f"\x1b[{colour}m{text:>4}\x1b[m" if coloured else f"{text:>4}"

    columns = range(1, grid.width + 1)
    lines = ["    " + "".join(f"{x:>4}" for x in columns)]
    for y in range(1, grid.height + 1):
        lines.append(f"{y:>3}|" + "".join(cell(grid.index(x, y)) for x in columns))
    quality = "exact" if view.exact else "estimates, as it is too tangled to count"
    total = counted(position.mines, "mine")
    if not position.has_total:
        total, quality = "no mine count", "estimates; --mines N makes them exact"
    lines += [
        "",
        f"{grid.width}x{grid.height}, {total}. The odds are {quality}.",
        f"{len(view.safe):,} safe (ok), {counted(len(view.mines), 'certain mine')} (*).",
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
