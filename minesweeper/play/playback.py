"""A record played at its own pace, faster or slower, or a step at a time."""

import re

from minesweeper.clock import Stopwatch
from minesweeper.errors import InputError, quoted
from minesweeper.records.pace import step_at
from minesweeper.records.record import Move, Record
from minesweeper.records.timeline import Timeline


def parse_time(text: str) -> int:
    match = re.fullmatch(r" *(?:([0-9]{1,6}):)?([0-9]{1,9}(?:[.,][0-9]{0,9})?) *s? *", text)
    if not match:
        raise InputError(f"{quoted(text)} is not a time; type seconds, such as 42.5, or 1:05")
    return round(1000 * (60 * int(match[1] or 0) + float(match[2].replace(",", "."))))


class Playback:
    def __init__(self, record: Record) -> None:
        self.entries = list(record.entries)
        self.timeline = Timeline(record._replace(entries=self.entries), seekable=True)
        self.summary = self.timeline.summary()
        self.secret = self.timeline.secret
        self.timeline.seek(0)
        self.stopwatch = Stopwatch()

    @property
    def at_end(self) -> bool:
        return self.timeline.step == len(self.entries)

    def note_help(self, move: Move) -> None:
        """Help with a game that is over changes nothing."""

    def advance(self) -> None:
        """Play all that has fallen due."""
        if self.stopwatch.running:
            while not self.at_end and self.entries[self.timeline.step].ms <= self.stopwatch.ms:
                self.timeline.advance()
            if self.at_end:
                self.seek(self.timeline.step)

    def seek(self, step: int) -> None:
        """Stop after this many entries."""
        self.timeline.seek(max(0, min(len(self.entries), step)))
        self.stopwatch.stop_at(self.timeline.ms)

    @property
    def last_ms(self) -> int:
        return self.entries[-1].ms if self.entries else 0

    def seek_time(self, ms: int) -> None:
        ms = max(0, min(ms, self.last_ms))
        self.timeline.seek(step_at(self.timeline.record, ms))
        self.stopwatch.stop_at(ms)

    def toggle(self) -> None:
        if self.at_end:
            self.seek(0)
        self.stopwatch.set_running(not self.stopwatch.running)
