"""What ms-toollib reads in a replay. It aborts on a file that it dislikes, so use a worker."""

import os
from importlib import import_module
from typing import Any, NamedTuple

from minesweeper.files.clicking import MISSES, Click
from minesweeper.notation.cell import Cell
from minesweeper.records.record import Move

_HIDDEN = 10  # In the library's picture of a game.
_UPK, _CHEAT = 1, 2  # It gives each format's modes the numbers that EVF has.


class Video(NamedTuple):
    rows: list[list[bool]]  # True for a mine.
    ms: int
    won: bool
    clicks: list[Click]
    began: float = 0  # Seconds since 1970.
    known_board: bool = False


def _clicks(video: Any) -> list[Click]:
    """The library counts each kind of click, which says what each mouse event was."""
    clicks: list[Click] = []
    before, questions = (0, 0, 0, 0), set[Cell]()
    for event in video.events:
        counts = event.key_dynamic_params
        now = counts.left, counts.right, counts.double, counts.flag
        if now == before:
            continue
        left, right, chord, flags = (a - b for a, b in zip(now, before, strict=True))
        before, mouse = now, event.event.unwrap_mouse()
        ms = round(event.time * 1000)
        cell = mouse.x // video.pix_size + 1, mouse.y // video.pix_size + 1
        if right < 0 and not flags and clicks and clicks[-1].move == Move.MISS_RIGHT:
            clicks.pop()  # It began a chord.
        if flags or (right > 0 and event.useful_level):
            shown = (
                _HIDDEN if flags > 0 else event.next_game_board.game_board[cell[1] - 1][cell[0] - 1]
            )
            doubt = flags <= 0 and (shown != _HIDDEN or cell in questions)
            (questions.add if shown != _HIDDEN else questions.discard)(cell)
            clicks.append(Click(ms, Move.QUESTION if doubt else Move.FLAG, cell))
        elif max(left, right, chord) > 0:
            move = Move.CHORD if chord > 0 else Move.DIG if left > 0 else Move.FLAG
            clicks.append(Click(ms, move if event.useful_level else MISSES[move], cell))
    return clicks


def read_video(name: str, data: bytes, scratch: str) -> Video | None:
    """None where the library does not load."""
    try:
        kind = getattr(import_module("ms_toollib"), f"{name.capitalize()}Video")
    except ImportError:
        return None
    home = os.getcwd()
    os.chdir(scratch)  # The library drops a crash log where it runs.
    try:
        video = kind(raw_data=data)
        video.parse()
        video.analyse()
        video.current_time = 1e9
        rows = [[value == -1 for value in row] for row in video.board]
        return Video(
            rows,
            round(video.rtime * 1000),
            video.is_completed,
            _clicks(video),
            video.start_time / 1e6,
            video.mode in (_UPK, _CHEAT),
        )
    finally:
        os.chdir(home)
