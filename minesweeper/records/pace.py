"""How a game went on over its time."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

from minesweeper.records.record import Record, Result
from minesweeper.records.timeline import Timeline


class Ghost(NamedTuple):
    """After each move of a game: its time, and the cells that had been open by then."""

    times: list[int]
    opened: list[int]
    result: Result = Result.UNFINISHED
    speed: float = 1.0
    name: str = ""  # Of a friend.
    had_help: bool = False

    @property
    def at_speed(self) -> str:
        """To follow the word "ghost"."""
        return "" if self.speed == 1 else f" at {self.speed:.0%} speed"

    def opened_at(self, ms: int) -> int:
        return self.opened[max(0, bisect_right(self.times, ms) - 1)]

    def time_to(self, opened: int) -> int | None:
        """None where it never came so far."""
        place = bisect_left(self.opened, opened)
        return self.times[place] if place < len(self.times) else None


def ghost_of(record: Record, speed: float = 1.0) -> Ghost:
    timeline = Timeline(record, 0)
    ghost = Ghost([0], [0], speed=speed)
    while timeline.step < len(record.entries) and not timeline.ending:
        timeline.advance()
        ghost.times.append(round(timeline.ms / speed))
        ghost.opened.append(max(ghost.opened[-1], timeline.game.opened))
    return ghost._replace(result=timeline.summary().result)


def pace(record: Record, spans: int) -> list[int]:
    """The 3BV solved in each of so many equal spans of the game's time."""
    timeline = Timeline(record, 0)
    entries = record.entries
    solved = [0]
    for span in range(1, spans + 1):
        timeline.seek(step_at(record, entries[-1].ms * span // spans) if entries else 0)
        solved.append(timeline.game.solved_three_bv())
    return [max(0, after - before) for before, after in pairwise(solved)]


def step_at(record: Record, ms: int) -> int:
    """How many entries have been played by then."""
    return bisect_right(record.entries, ms, key=lambda entry: entry.ms)
