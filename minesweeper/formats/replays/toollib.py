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
from minesweeper.records.timeline import Timeline
from minesweeper.worker import worker

TIME_LIMIT = 10  # Seconds.
_LARGEST = 2_000_000  # Bytes. A real one has a tenth of that at most.
_MINES_MOVE = (7, 8, 9, 10)  # Metasweeper's modes in which the mines move to save a guess.
_HIDDEN = 10  # In the library's picture of a game.
_COUNTS = attrgetter("left", "right", "double", "flag")  # Of its clicks so far.


def replay_format(data: bytes) -> str:
    """Empty for data that is no replay."""
    if data.startswith(b"*rmv"):
        return "RMV"
    if b"RealTime:" in data[-2000:] or (b"[0|" in data[:4000] and data[:1] == b"4"):
        return "AVF"
    # EVF has only a version byte. Whatever else starts so low is a very narrow MBF board.
    if data[0] <= 4 and len(data) > 40 and has_evf_sizes(data):
        return "EVF"
    if len(data) > 100 and (data.startswith((b"\x11M", b"\0\0")) or _has_old_mvf_board(data)):
        return "MVF"
    return "EVF" if data[0] <= 4 and len(data) > 60 else ""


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


def read_replay(data: bytes) -> Record:
    with TemporaryDirectory() as scratch:
        try:
            with worker(partial(_outcome, scratch), [data]) as child:
                found = child.take(TIME_LIMIT)
        except UnavailableError:
            raise InputError(unreadable(replay_format(data))) from None
    if isinstance(found, Exception):
        raise found
    return found


def _outcome(scratch: str, data: bytes) -> Record | Exception:
    try:
        return replayed(data, scratch).record
    except (InputError, UnavailableError) as error:
        return error


def replayed(data: bytes, scratch: str) -> Timeline:
    """For a worker alone, as the library runs in its process. It drops crash logs in `scratch`."""
    name = replay_format(data)
    if len(data) > _LARGEST:
        raise InputError(
            f"this {name} replay is over 2 MB, which is more than the library can hold"
        )
    try:
        kind = getattr(import_module("ms_toollib"), f"{name.capitalize()}Video")
    except ImportError:
        raise UnavailableError(
            f"reading {name} replays needs the `replays` extra (ms-toollib); "
            'in your clone, run: python -m pip install ".[replays]"'
        ) from None
    with chdir(scratch):
        return _timeline_of(kind(raw_data=data), name, data)


def _timeline_of(video: Any, name: str, data: bytes) -> Timeline:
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
    replayer = Replayer(Board(len(rows[0]) if rows else 0, len(rows), mines))
    for ms, move, cell in _clicks(video):
        replayer.play(min(ms, last_ms), move, cell)
    is_known = is_unfair or video.mode in (Mode.UPK, Mode.CHEAT, *_MINES_MOVE)
    timeline = replayer.finish(
        stamp_of(began), last_ms, Flaw.KNOWN_BOARD if is_known else Flaw.NONE
    )
    if video.is_completed != (timeline.game.status == "won") or not timeline.step:
        raise InputError(f"the clicks in this {name} replay do not lead to the result it states")
    return timeline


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
