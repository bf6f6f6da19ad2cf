"""What ms-toollib reads in a replay. It aborts on a file that it dislikes, so use a worker."""

import os
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple

from minesweeper.history.record import Move
from minesweeper.notation.cell import Cell


class Video(NamedTuple):
    rows: list[list[bool]]  # True for a mine.
    ms: int
    won: bool
    clicks: list[tuple[int, Move, Cell, bool]]  # With whether each changed the game.


def _clicks(video: Any) -> Iterator[tuple[int, Move, Cell, bool]]:
    """The library counts each kind of click, which says what each mouse event was."""
    before = (0, 0, 0)
    for event in video.events:
        counters = event.key_dynamic_params
        counts = (counters.left, counters.right, counters.double)
        useful = event.useful_level > 0
        if event.event.is_mouse() and (useful or sum(counts) > sum(before)):
            mouse = event.event.unwrap_mouse()
            chord = event.useful_level == 3 or counts[2] > before[2]
            move = Move.CHORD if chord else Move.FLAG if event.useful_level == 1 else Move.DIG
            cell = mouse.x // video.pix_size + 1, mouse.y // video.pix_size + 1
            yield round(event.time * 1000), move, cell, useful
        before = counts


def read_video(name: str, path: str) -> Video | None:
    """None where the library does not load."""
    os.chdir(os.path.dirname(path))  # The library drops a crash log where it runs.
    try:
        video = getattr(import_module("ms_toollib"), f"{name.capitalize()}Video")(path)
    except ImportError:
        return None
    video.parse()
    video.analyse()
    video.current_time = 1e9
    rows = [[value == -1 for value in row] for row in video.board]
    return Video(rows, round(video.rtime * 1000), video.is_completed, list(_clicks(video)))
