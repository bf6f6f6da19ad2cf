"""A game that the store could not take, kept in a file until it can.

Each line is JSON with what has changed since the line before, so a move costs one short write.
"""

import json
import os
from contextlib import suppress
from typing import Any

from minesweeper.config.paths import RESCUE_FILE
from minesweeper.errors import InputError
from minesweeper.records.timeline import Timeline
from minesweeper.storage.rows import UNREADABLE, entry_row, head_row, record_from
from minesweeper.storage.saver import Saver

_VERSION = 1
_FIRST_NUMBER = 2**30  # A file's number is its claim too, and lies above any game's id.


class RescueFile:
    def __init__(self, folder: str, number: int | None = None) -> None:
        self.number = number or _FIRST_NUMBER + (int.from_bytes(os.urandom(4)) >> 2)
        self.path = os.path.join(folder, RESCUE_FILE.format(self.number))
        self._head: tuple[object, ...] = ()
        self._kept = (0, 0)  # Entries, and the clock.

    def keep(self, saver: Saver) -> None:
        """Raises OSError."""
        record = saver.timeline.record
        head, state = head_row(record), (len(record.entries), saver.clock_ms)
        if state == self._kept:
            return
        line = {"version": _VERSION, "game": saver.game, "clock": saver.clock_ms}
        line |= {"interrupted": True} if saver.interrupted else {}
        news = {
            "from": self._kept[0],
            "entries": list(map(entry_row, record.entries[self._kept[0] :])),
        }
        text = json.dumps(line | news | ({"head": head} if head != self._head else {}))
        with open(self.path, "a", encoding="ascii") as file:
            file.write(
                f"\n{text}"
            )  # After a line that a full disk has torn, this one still stands.
        self._head, self._kept = head, state

    def read(self) -> Saver:
        """Raises InputError where no game is in it, and OSError."""
        state: dict[str, Any] = {}
        entries: list[Any] = []
        with open(self.path, "rb") as file:
            for text in file:
                with suppress(*UNREADABLE, RecursionError):
                    line = json.loads(text)
                    if 0 <= line["from"] <= len(entries):
                        entries[line["from"] :] = line["entries"]
                        state |= line
        try:
            record, game = record_from(state["head"], entries), state["game"]
            saver = Saver(Timeline(record), min(10**12, int(state["clock"])), game and int(game))
            if state["version"] != _VERSION or not entries or not 0 <= (saver.game or 0) < 2**62:
                raise ValueError
        except (*UNREADABLE, OverflowError):
            raise InputError(f"{self.path} holds no game that this release can read") from None
        self._head, self._kept = head_row(record), (len(entries), saver.clock_ms)
        saver.in_play, saver.interrupted = False, "interrupted" in state
        return saver
