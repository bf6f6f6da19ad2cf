"""A record as JSON text."""

import json
import re
from collections.abc import Callable
from typing import Any, cast

from minesweeper.clock import stamp_of, start_of
from minesweeper.engine.board import Board
from minesweeper.engine.game import Rules
from minesweeper.engine.level import Kind
from minesweeper.errors import InputError, quoted
from minesweeper.records.record import (
    FRIENDS_MOVES,
    LIVE,
    Device,
    Entry,
    Flaw,
    Guesses,
    Move,
    Origin,
    Record,
    read_word,
    with_mines_moved,
)
from minesweeper.records.timeline import check_record

FORMAT = "minesweeper-record"
VERSION = 3
_VERSION_ALONE = 2  # It is written where it will do, so that earlier releases open the record.
# Entry n turns a version n + 1 document into a version n + 2 one.
UPGRADES: list[Callable[[dict[str, Any]], dict[str, Any]]] = [
    lambda document: document | {"guesses": Guesses.LUCK},
    dict,  # Version 3 only adds the words for playing together.
]

_WHOLE = 1_000_000  # Characters that are read as one JSON value.
_MOST_VARIETY = 4_000_000  # Characters of entries that differ in more than their time.
_MOST_ENTRIES = 800_000
_ENTRY = re.compile(
    r"\s*+\[\s*+([0-9]{1,13}+)\s*+,\s*+"  # The time,
    r'("[^"]*+"\s*+,\s*+\[(?:[\s,]*+\[[-0-9\s,]*+\])*+\s*+\](?:\s*+,\s*+"[^"]*+")?+)'  # the rest,
    r"\s*+\]\s*+([,\]])"  # and whether another entry follows.
)


def write_record(record: Record) -> str:
    """JSON with an entry on each line."""
    assert record.board
    new_moves = (Move.LIFE, *FRIENDS_MOVES)
    is_together = record.origin in LIVE or any(e.move in new_moves for e in record.entries)
    head = {
        "format": FORMAT,
        "version": VERSION if is_together else _VERSION_ALONE,
        "board": with_mines_moved(record.board, record.entries).code,
        "kind": record.kind,
        "origin": record.origin,
        "started": record.started,
        "day": record.day,
        "rules": record.rules._asdict(),
        "guesses": record.guesses,
    }
    if record.abandoned:
        head["abandoned"] = True
    if record.flaw:
        head["flaw"] = record.flaw
    if record.device:
        head["device"] = record.device
    fields = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in head.items())
    entries = ",\n".join(f"    {json.dumps(e if e.by else e[:3])}" for e in record.entries)
    return f'{{\n{fields}  "entries": [\n{entries}\n  ]\n}}'


def read_record(text: str) -> Record:
    text, cut = _cut_entries(text) if len(text) > _WHOLE else (text, None)
    document = _document(text)
    code, rules, entries = (document.get(name) for name in ("board", "rules", "entries"))
    if not (isinstance(code, str) and isinstance(rules, dict) and isinstance(entries, list)):
        raise InputError('a record needs its "board", "rules" and "entries"')
    if set(rules) != set(Rules._fields) or not all(isinstance(v, bool) for v in rules.values()):
        raise InputError(f'"rules" must set {", ".join(Rules._fields)} to true or false')
    board = Board.from_code(code)
    record = Record(
        board.level,
        read_word(Kind, document.get("kind")),
        read_word(Origin, document.get("origin")),
        document.get("started", ""),
        cut or [_entry(number, fields) for number, fields in enumerate(entries, 1)],
        board,
        Rules(**rules),
        day=document.get("day"),
        abandoned=document.get("abandoned") is True,
        guesses=read_word(Guesses, document.get("guesses")),
        flaw=read_word(Flaw, document.get("flaw", Flaw.NONE)),
        device=read_word(Device, document.get("device", Device.USUAL)),
    )
    check_record(record)
    started = stamp_of(start_of(record.started))
    return record._replace(board=with_mines_moved(board, record.entries), started=started)


def _cut_entries(text: str) -> tuple[str, list[Entry]]:
    """The text without its entries, and those. As JSON values they take 25 times the memory."""
    found = re.search(r'"entries"\s*+:\s*+\[', text)
    entries: list[Entry] = []
    moves: dict[str, Entry] = {}  # Entries that differ only in their time share the rest.
    place = found.end() if found else 0
    end, size = ",", 0
    while end == "," and (match := _ENTRY.match(text, place)) and len(entries) < _MOST_ENTRIES:
        ms, rest, end = match.groups()
        place = match.end()
        if rest not in moves:
            size += len(rest)
            if size > _MOST_VARIETY:
                break
            moves[rest] = _entry(len(entries) + 1, _json(f"[0,{rest}]"))
        entries.append(Entry(int(ms), *moves[rest][1:]))
    if not found or end != "]" or len(text) - place + found.end() > _WHOLE:
        raise InputError(
            f'entry {len(entries) + 1} is not like [1500, "dig", [[4, 2]]], or one too many'
        )
    return f"{text[: found.end()]}]{text[place:]}", entries


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise InputError("the JSON is nested too deeply, or holds too long a number") from None


def _document(text: str) -> dict[str, Any]:
    document = _json(text)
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
        case [int(ms), str(move), list(cells), *by] if len(by) <= 1:
            if all(isinstance(cell, list) and len(cell) == 2 for cell in cells):
                return Entry(ms, read_word(Move, move), tuple(map(tuple, cells)), *map(str, by))
    raise InputError(f'entry {number} should look like [1500, "dig", [[4, 2]]]')
