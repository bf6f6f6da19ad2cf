"""AVF, RMV, EVF and MVF replays, through the optional ms-toollib."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from minesweeper.engine.board import Board
from minesweeper.engine.game import Rules
from minesweeper.engine.level import Kind
from minesweeper.errors import InputError, UnavailableError
from minesweeper.files.toollib import Video, read_video
from minesweeper.history.record import Entry, Move, Origin, Record
from minesweeper.history.timeline import Timeline
from minesweeper.worker import worker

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
    rows, last_ms, won, clicks = _ask_library(data, name)
    mines = [(x, y) for y, row in enumerate(rows, 1) for x, mine in enumerate(row, 1) if mine]
    board = Board(len(rows[0]) if rows else 0, len(rows), mines)
    digs = [cell for _, move, cell, useful in clicks if useful and move == Move.DIG]
    if digs and digs[0] not in board.mines:
        board = Board(board.width, board.height, mines, digs[0])
    record = Record(board.level, Kind.RANDOM, Origin.IMPORTED, "", [], board, _RULES)
    timeline = Timeline(record)
    for ms, move, cell, useful in clicks:
        if board.grid.contains(*cell) and not timeline.ending:
            ms = max(timeline.ms, min(ms, last_ms))
            record.entries.append(Entry(ms, move if useful else Move.MISS, (cell,)))
            timeline.advance()
    if won != (timeline.game.status == "won"):
        raise InputError(f"the clicks in this {name} replay do not lead to the result it states")
    if timeline.ending:
        record.entries[-1] = record.entries[-1]._replace(ms=max(timeline.ms, last_ms))
    return record


def _ask_library(data: bytes, name: str) -> Video:
    with TemporaryDirectory() as scratch:
        path = Path(scratch, f"replay.{name.lower()}")
        path.write_bytes(data)
        try:
            with worker(partial(read_video, name), [str(path)]) as child:
                video = child.take(_TIME_LIMIT)
        except UnavailableError:
            note = " (of MVF, only version 0.97 is read)" * (name == "MVF")
            cause = f"it is damaged, or its version is unsupported{note}"
            raise InputError(f"can't read this {name} replay: {cause}") from None
    if not video:
        raise UnavailableError(
            f"reading {name} replays needs the `replays` extra (ms-toollib); "
            'in your clone, run: python -m pip install ".[replays]"'
        )
    return video
