"""A record as JSON text, and the checks that any stored or exported record must pass."""

import json
import re
from collections.abc import Callable
from typing import Any, cast

from minesweeper.engine.board import Board
from minesweeper.engine.game import Rules
from minesweeper.engine.grid import Grid, grid_of
from minesweeper.engine.level import Kind
from minesweeper.errors import InputError, quoted
from minesweeper.history.record import (
    Entry,
    Guesses,
    Move,
    Origin,
    Record,
    read_word,
    with_mines_moved,
)
from minesweeper.history.timeline import EFFECTS

FORMAT = "minesweeper-record"
VERSION = 2
# Entry n turns a version n + 1 document into a version n + 2 one.
UPGRADES: list[Callable[[dict[str, Any]], dict[str, Any]]] = [
    lambda document: document | {"guesses": Guesses.LUCK},
]
_SINCE_VERSION_2 = {Move.MISS_RIGHT, Move.MISS_CHORD, Move.MINES_MOVE}

_MAX_MS = 10**12


def write_record(record: Record) -> str:
    """In the lowest version that holds it, so that older releases read what they can."""
    assert record.board
    newer = record.guesses != Guesses.LUCK or any(
        e.move in _SINCE_VERSION_2 for e in record.entries
    )
    head = {
        "format": FORMAT,
        "version": VERSION if newer else 1,
        "board": with_mines_moved(record.board, record.entries).code,
        "kind": record.kind,
        "origin": record.origin,
        "started": record.started,
        "day": record.day,
        "rules": record.rules._asdict(),
    } | ({"abandoned": True} if record.abandoned else {})
    head |= {"guesses": record.guesses} if newer else {}
    fields = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in head.items())
    entries = ",\n".join(f"    {json.dumps(e if e.power else e[:3])}" for e in record.entries)
    return f'{{\n{fields}  "entries": [\n{entries}\n  ]\n}}'


def read_record(text: str) -> Record:
    document = _document(text)
    code, rules, entries = (document.get(name) for name in ("board", "rules", "entries"))
    if not (isinstance(code, str) and isinstance(rules, dict) and isinstance(entries, list)):
        raise InputError('a record needs its "board", "rules" and "entries"')
    if set(rules) != set(Rules._fields) or not all(isinstance(v, bool) for v in rules.values()):
        raise InputError(f'"rules" must set {", ".join(Rules._fields)} to true or false')
    board = Board.parse(code)
    record = Record(
        board.level,
        read_word(Kind, document.get("kind")),
        read_word(Origin, document.get("origin")),
        document.get("started", ""),
        [_entry(number, fields) for number, fields in enumerate(entries, 1)],
        board,
        Rules(**rules),
        day=document.get("day"),
        abandoned=document.get("abandoned") is True,
        guesses=read_word(Guesses, document.get("guesses")),
    )
    check_record(record)
    return record._replace(board=with_mines_moved(board, record.entries))


def _document(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply, or holds too long a number") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("this is not a game record; `minesweeper export` writes one")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"{quoted(version)} is not a record version")
    if version > VERSION:
        raise InputError("this record is from a newer release; upgrade the game to open it")
    for upgrade in UPGRADES[version - 1 :]:
        document = upgrade(document)
    return cast(dict[str, Any], document)


def _entry(number: int, fields: object) -> Entry:
    match fields:
        case [int(ms), str(move), list(cells), *power] if len(power) <= 1:
            if all(isinstance(cell, list) and len(cell) == 2 for cell in cells):
                return Entry(ms, read_word(Move, move), tuple(map(tuple, cells)), *map(str, power))
    raise InputError(f'entry {number} should look like [1500, "dig", [[4, 2]]]')


def check_record(record: Record) -> None:
    """Refuse a record that no game could have left. Nothing is played, so no game is too long."""
    for date in (record.started, "" if record.day is None else record.day):
        if not (isinstance(date, str) and re.fullmatch("[-+0-9T :.Z]{0,35}", date)):
            raise InputError(f"{quoted(date)} is not a date")
    grid, previous_ms = grid_of(*record.level[:2]), 0
    for number, entry in enumerate(record.entries, 1):
        try:
            _check_entry(entry, grid, previous_ms)
        except InputError as error:
            raise InputError(f"entry {number}: {error}") from None
        previous_ms = entry.ms


def _check_entry(entry: Entry, grid: Grid, previous_ms: int) -> None:
    if EFFECTS[entry.move].cells not in (None, len(entry.cells)):
        raise InputError(f"wrong number of cells for {entry.move}")
    for cell in entry.cells:
        grid.index(*cell)
    if not previous_ms <= entry.ms <= _MAX_MS:
        raise InputError("its time is out of order")
