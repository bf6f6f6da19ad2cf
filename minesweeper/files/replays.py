"""AVF, RMV, EVF and MVF replays, through the optional ms-toollib."""

import os
import sys
from contextlib import suppress
from typing import Any

from minesweeper.engine.board import Board
from minesweeper.engine.game import Rules
from minesweeper.engine.level import Kind
from minesweeper.errors import InputError, UnavailableError
from minesweeper.history.record import Entry, Move, Origin, Record
from minesweeper.history.timeline import Timeline

_TIME_LIMIT = 10  # Seconds.
_RULES = Rules(flags_stop_floods=False)  # As the library plays them.


def replay_format(data: bytes) -> str | None:
    if data.startswith(b"*rmv"):
        return "RMV"
    if data.startswith((b"\x11M", b"\x00\x00")) and len(data) > 100:
        return "MVF"
    if b"RealTime:" in data[-2000:] or (b"[0|" in data[:4000] and data[:1] == b"4"):
        return "AVF"
    # EVF has only a version byte. Whatever else starts so low is a very narrow MBF board.
    return "EVF" if data[0] <= 4 and len(data) > 60 else None


def read_replay(data: bytes) -> Record:
    name = replay_format(data)
    assert name
    found = _ask_library(data, name)
    rows = found["rows"]
    mines = [(x, y) for y, row in enumerate(rows, 1) for x, mine in enumerate(row, 1) if mine]
    board = Board(len(rows[0]) if rows else 0, len(rows), mines)
    digs = [(x, y) for _, move, x, y, useful in found["clicks"] if useful and move == Move.DIG]
    if digs and digs[0] not in board.mines:
        board = Board(board.width, board.height, mines, digs[0])
    record = Record(board.level, Kind.RANDOM, Origin.IMPORTED, "", [], board, _RULES)
    timeline = Timeline(record)
    for ms, move, x, y, useful in found["clicks"]:
        if board.grid.contains(x, y) and not timeline.ending:
            ms = max(timeline.ms, min(ms, found["ms"]))
            record.entries.append(Entry(ms, Move(move) if useful else Move.MISS, ((x, y),)))
            timeline.advance()
    if found["won"] != (timeline.game.status == "won"):
        raise InputError(f"the clicks in this {name} replay do not lead to the result it states")
    if timeline.ending:
        record.entries[-1] = record.entries[-1]._replace(ms=max(timeline.ms, found["ms"]))
    return record


def _ask_library(data: bytes, name: str) -> Any:
    import json
    import subprocess
    import tempfile
    from importlib.util import find_spec

    missing = UnavailableError(
        f"reading {name} replays needs the `replays` extra (ms-toollib); "
        'in your clone, run: python -m pip install ".[replays]"'
    )
    if not find_spec("ms_toollib"):
        raise missing
    child = os.path.join(os.path.dirname(__file__), "replay_child.py")
    with tempfile.TemporaryDirectory() as scratch:  # The library drops a crash log where it runs.
        path = os.path.join(scratch, f"replay.{name.lower()}")
        with open(path, "wb") as file:
            file.write(data)
        with suppress(subprocess.TimeoutExpired, ValueError):
            answer = subprocess.run(
                [sys.executable, "-P", child, f"{name.capitalize()}Video", path],
                cwd=scratch,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_TIME_LIMIT,
            )
            if b"ImportError" in answer.stderr:
                raise missing
            return json.loads(answer.stdout)
    note = " (of MVF, only version 0.97 is read)" if name == "MVF" else ""
    raise InputError(
        f"can't read this {name} replay: it is damaged, or its version is unsupported{note}"
    )
