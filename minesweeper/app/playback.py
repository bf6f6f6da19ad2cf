"""A record played at its own pace, faster or slower, or a step at a time."""

from time import monotonic

from minesweeper.history.record import Record
from minesweeper.history.timeline import Timeline

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class Playback:
    def __init__(self, record: Record) -> None:
        self.entries = list(record.entries)
        self.timeline = Timeline(record._replace(entries=self.entries), 0)
        self.ms = 0.0
        self.speed: float = 1
        self.playing = True
        self._checked = monotonic()

    @property
    def at_end(self) -> bool:
        return self.timeline.step == len(self.entries)

    def advance(self) -> None:
        """Play all that has fallen due."""
        before, self._checked = self._checked, monotonic()
        if self.playing:
            self.ms += 1000 * self.speed * (self._checked - before)
            while not self.at_end and self.entries[self.timeline.step].ms <= self.ms:
                self.timeline.advance()
            if self.at_end:
                self.seek(self.timeline.step)

    def seek(self, step: int) -> None:
        """Stop after this many entries."""
        self.timeline.seek(max(0, min(len(self.entries), step)))
        self.ms, self.playing = self.timeline.ms, False

    def toggle(self) -> None:
        if self.at_end:
            self.seek(0)
        self.playing, self._checked = not self.playing, monotonic()

    def change_speed(self, step: int) -> None:
        self.speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, _SPEEDS.index(self.speed) + step))]
