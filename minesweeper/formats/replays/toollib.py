"""AVF, RMV, EVF and MVF replays, through the optional ms-toollib.

The library aborts on a file that it dislikes, so it runs in a worker.
"""

import re
import struct
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from importlib import import_module
from itertools import groupby
from operator import attrgetter, sub
from tempfile import TemporaryDirectory
from typing import Any

from minesweeper.clock import stamp_of
from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.errors import InputError, UnavailableError
from minesweeper.formats.mbf import stated_length
from minesweeper.formats.replays.evf import PROGRAM
from minesweeper.formats.replays.mouse_events import Click, Mode, Replayer
from minesweeper.records.record import Flaw, Move, Record
from minesweeper.worker import worker

TIME_LIMIT = 10  # Seconds.
_LARGEST = 2_000_000  # Bytes. A real one has a tenth of that at most.
_MINES_MOVE = (7, 8, 9, 10)  # Metasweeper's modes in which the mines move to save a guess.
_HIDDEN = 10  # In the library's picture of a game.
_COUNTS = attrgetter("left", "right", "double", "flag")  # Of its clicks so far.


def replay_format(data: bytes) -> str | None:
    if data.startswith(b"*rmv"):
        return "RMV"
    if b"RealTime:" in data[-2000:] or (b"[0|" in data[:4000] and data[:1] == b"4"):
        return "AVF"
    # EVF has only a version byte. Whatever else starts so low is a very narrow MBF board.
    if data[0] <= 4 and len(data) > 40 and has_evf_sizes(data):
        return "EVF"
    if len(data) > 100 and (data.startswith((b"\x11M", b"\0\0")) or _has_old_mvf_board(data)):
        return "MVF"
    return "EVF" if data[0] <= 4 and len(data) > 60 else None


def has_evf_sizes(data: bytes) -> bool:
    """A lost game of version 0 begins as an MVF does, but its sizes follow at once."""
    at = 2 if data[0] < 3 else 3
    height, width, mines, cell_pixels = struct.unpack_from(">BBHB", data, at)
    return bool(0 < mines < width * height and cell_pixels >= 5)


def _has_old_mvf_board(data: bytes) -> bool:
    """Before 0.97 an MVF has no mark. It begins with its board as in MBF, and goes on after it."""
    width, height, end = data[0], data[1], stated_length(data)
    pairs = zip(data[4:end:2], data[5:end:2], strict=False)
    return 4 < end < len(data) - 50 and all(x <= width and y <= height for x, y in pairs)


def unreadable(name: str) -> str:
    note = " (of MVF, only version 0.97 is read)" if name == "MVF" else ""
    return f"can't read this {name} replay: it is damaged, or its version is unsupported{note}"


def read_replay(data: bytes, scratch: str | None = None) -> Record:
    """Only a worker may give a `scratch` folder, as the library then runs in its process."""
    name = replay_format(data)
    assert name
    if len(data) > _LARGEST:
        raise InputError(
            f"this {name} replay is over 2 MB, which is more than the library can hold"
        )
    found = _outcome(name, data, scratch) if scratch else _ask_worker(name, data)
    if isinstance(found, Exception):
        raise found
    return found


def _ask_worker(name: str, data: bytes) -> Record | Exception:
    with TemporaryDirectory() as scratch:
        try:
            with worker(partial(_outcome, name, scratch=scratch), [data]) as child:
                return child.take(TIME_LIMIT)
        except UnavailableError:
            return InputError(unreadable(name))


def _outcome(name: str, data: bytes, scratch: str) -> Record | Exception:
    try:
        kind = getattr(import_module("ms_toollib"), f"{name.capitalize()}Video")
        with chdir(scratch):  # The library drops a crash log where it runs.
            return _record_of(kind(raw_data=data), name, data)
    except ImportError:
        return UnavailableError(
            f"reading {name} replays needs the `replays` extra (ms-toollib); "
            'in your clone, run: python -m pip install ".[replays]"'
        )
    except InputError as error:
        return error


def _record_of(video: Any, name: str, data: bytes) -> Record:
    video.parse()
    # Only EVF has a mark for a fair game. We never set it, and `analyse` overwrites it.
    is_unfair = name == "EVF" and not (video.is_fair or video.software.startswith(f"{PROGRAM} "))
    video.analyse()
    video.current_time = 1e9  # Past the end of any game.
    rows, last_ms, began = list(video.board), round(video.rtime * 1000), video.start_time / 1e6
    # The library takes an EVF's date only from the programs that it knows.
    if not began and name == "EVF" and (date := re.search(rb"\0([0-9]{15,16})\0", data[:2000])):
        began = int(date[1]) / 1e6
    mines = [(x, y) for y, row in enumerate(rows, 1) for x, n in enumerate(row, 1) if n == -1]
    replayer = Replayer(Board(len(rows[0]) if rows else 0, len(rows), mines), stamp_of(began))
    for ms, move, cell in _clicks(video):
        replayer.play(min(ms, last_ms), move, cell)
    timeline, record = replayer.timeline, replayer.record()
    if video.is_completed != (timeline.game.status == "won") or not record.entries:
        raise InputError(f"the clicks in this {name} replay do not lead to the result it states")
    record.entries[-1] = record.entries[-1]._replace(ms=max(timeline.ms, last_ms))
    if is_unfair or video.mode in (Mode.UPK, Mode.CHEAT, *_MINES_MOVE):
        return record._replace(flaw=Flaw.KNOWN_BOARD)
    return record


def _without_idle_runs(events: list[Any]) -> Iterator[Any]:
    """Nearly all events only move the mouse. While no button changes, the counts can only grow."""
    for _, group in groupby(events, attrgetter("mouse_state")):
        run = list(group)
        is_idle = _COUNTS(run[0].key_dynamic_params) == _COUNTS(run[-1].key_dynamic_params)
        yield from run[:1] if is_idle else run


def _clicks(video: Any) -> list[Click]:
    """The library counts each kind of click, which says what each mouse event was."""
    clicks: list[Click] = []
    before, questions = (0, 0, 0, 0), set[Cell]()
    for event in _without_idle_runs(video.events):
        now = _COUNTS(event.key_dynamic_params)
        if now == before:
            continue
        left, right, chord, flags = map(sub, now, before)
        before = now
        mouse = event.event.unwrap_mouse()
        cell = mouse.x // video.pix_size + 1, mouse.y // video.pix_size + 1
        if right < 0 and not flags and clicks and clicks[-1].move == Move.MISS_RIGHT:
            clicks.pop()  # It began a chord.
        if flags > 0:
            questions.discard(cell)
            move = Move.FLAG
        elif flags or (right > 0 and event.useful_level):  # A mark was changed or taken off.
            is_doubted = event.next_game_board.game_board[cell[1] - 1][cell[0] - 1] != _HIDDEN
            move = Move.QUESTION if is_doubted or cell in questions else Move.FLAG
            questions = questions | {cell} if is_doubted else questions - {cell}
        elif chord > 0:
            move = Move.CHORD if event.useful_level else Move.MISS_CHORD
        elif left > 0:
            move = Move.DIG if event.useful_level else Move.MISS
        elif right > 0:
            move = Move.MISS_RIGHT
        else:
            continue
        clicks.append(Click(round(event.time * 1000), move, cell))
    return clicks
