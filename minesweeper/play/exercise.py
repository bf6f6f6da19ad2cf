"""A board played again to bring one count down."""

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.records.record import Result
from minesweeper.records.timeline import Timeline


def idle_clicks(timeline: Timeline) -> int:
    return timeline.summary(measured=False).clicks.idle


def extra_digs(timeline: Timeline) -> int:
    summary = timeline.summary()
    flags = (summary.clicks.flagged & timeline.game.board.bits).bit_count()
    return max(0, summary.clicks.effective - flags - summary.solved)


class Exercise(NamedTuple):
    name: str
    count: Callable[[Timeline], int]
    before: int  # The count in the game that is played again.

    def line(self, timeline: Timeline) -> str:
        """Only a whole board is compared."""
        count = self.count(timeline)
        line = f"{self.name}: {count:,}. In your game: {self.before:,}."
        if not timeline.ending or timeline.ending.result != Result.WON:
            return line
        if count == self.before:
            return f"{line} That is the same."
        change = "fewer" if count < self.before else "more"
        return f"{line} That is {abs(count - self.before):,} {change}."
