"""AVF, RMV, EVF and MVF replays, through the optional ms-toollib."""

import re
from functools import partial
from tempfile import TemporaryDirectory

from minesweeper.clock import stamp_of
from minesweeper.engine.board import Board
from minesweeper.errors import InputError, UnavailableError
from minesweeper.files.clicking import Replayer
from minesweeper.files.mbf import stated_length
from minesweeper.files.toollib import Video, read_video
from minesweeper.records.record import Flaw, Record
from minesweeper.worker import worker

TIME_LIMIT = 10  # Seconds.
_LARGEST = 2_000_000  # Bytes. A real one has a tenth of that at most.


def replay_format(data: bytes) -> str | None:
    if data.startswith(b"*rmv"):
        return "RMV"
    if b"RealTime:" in data[-2000:] or (b"[0|" in data[:4000] and data[:1] == b"4"):
        return "AVF"
    # EVF has only a version byte. Whatever else starts so low is a very narrow MBF board.
    if data[0] <= 4 and len(data) > 40 and _has_evf_sizes(data):
        return "EVF"
    if len(data) > 100 and (data.startswith((b"\x11M", b"\0\0")) or _has_old_mvf_board(data)):
        return "MVF"
    return "EVF" if data[0] <= 4 and len(data) > 60 else None


def _has_evf_sizes(data: bytes) -> bool:
    """A lost game of version 0 begins as an MVF does, but its sizes follow at once."""
    at = 2 if data[0] < 3 else 3
    return 0 < int.from_bytes(data[at + 2 : at + 4]) < data[at] * data[at + 1] and data[at + 4] >= 5


def _has_old_mvf_board(data: bytes) -> bool:
    """Before 0.97 an MVF has no mark. It begins with its board as in MBF, and goes on after it."""
    width, height, end = data[0], data[1], stated_length(data)
    pairs = zip(data[4:end:2], data[5:end:2], strict=False)
    return 4 < end < len(data) - 50 and all(x <= width and y <= height for x, y in pairs)


def unreadable(name: str) -> str:
    note = " (of MVF, only version 0.97 is read)" * (name == "MVF")
    return f"can't read this {name} replay: it is damaged, or its version is unsupported{note}"


def read_replay(data: bytes, scratch: str | None = None) -> Record:
    """A caller that gives a `scratch` folder is a worker already, and may be ended by the
    library."""
    name = replay_format(data)
    assert name
    if len(data) > _LARGEST:
        raise InputError(
            f"this {name} replay is over 2 MB, which is more than the library can hold"
        )
    video = read_video(name, data, scratch) if scratch else _ask_worker(data, name)
    if not video:
        raise UnavailableError(
            f"reading {name} replays needs the `replays` extra (ms-toollib); "
            'in your clone, run: python -m pip install ".[replays]"'
        )
    rows, last_ms, won, clicks, began, known_board = video
    # The library takes an EVF's date only from the programs that it knows.
    if not began and name == "EVF" and (date := re.search(rb"\0([0-9]{15,16})\0", data[:2000])):
        began = int(date[1]) / 1e6
    mines = [(x, y) for y, row in enumerate(rows, 1) for x, mine in enumerate(row, 1) if mine]
    replayer = Replayer(Board(len(rows[0]) if rows else 0, len(rows), mines), stamp_of(began))
    replayer.play(click._replace(ms=min(click.ms, last_ms)) for click in clicks)
    timeline, record = replayer.timeline, replayer.record()
    if won != (timeline.game.status == "won") or not record.entries:
        raise InputError(f"the clicks in this {name} replay do not lead to the result it states")
    record.entries[-1] = record.entries[-1]._replace(ms=max(timeline.ms, last_ms))
    return record._replace(flaw=Flaw.KNOWN_BOARD) if known_board else record


def _ask_worker(data: bytes, name: str) -> Video | None:
    with TemporaryDirectory() as scratch:
        try:
            with worker(partial(read_video, name, scratch=scratch), [data]) as child:
                return child.take(TIME_LIMIT)
        except UnavailableError:
            raise InputError(unreadable(name)) from None
