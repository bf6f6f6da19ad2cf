"""A record played at its own pace, faster or slower, or a step at a time."""

from minesweeper.clock import Stopwatch
from minesweeper.history.record import Move, Record
from minesweeper.history.timeline import Timeline


class Playback:
    def __init__(self, record: Record) -> None:
        self.entries = list(record.entries)
        self.timeline = Timeline(record._replace(entries=self.entries), seekable=True)
        self.summary, self.secret = self.timeline.summary(), self.timeline.secret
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

    def toggle(self) -> None:
        if self.at_end:
            self.seek(0)
        self.stopwatch.set_running(not self.stopwatch.running)
