"""Where a win's time went. Each millisecond goes to one part, so the parts add up to the time.

A player's beat is the median wait between their clicks in that game. A click costs its wait, up to
two beats: that is the hand's time, or idle time if the click did nothing. Any more is hesitation,
and belongs to the next click that does something.
"""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from minesweeper.coach.waste import Waste, wasted_clicks
from minesweeper.engine.level import Kind
from minesweeper.records.record import Move, Record
from minesweeper.records.timeline import Timeline
from minesweeper.records.zini import zini

_BEATS = 2
_STRETCH = 8  # Clicks.
_UNUSUAL = (Kind.EASY, Kind.EVIL)  # Random boards are seldom like these.


class Part(StrEnum):
    TEMPO = "tempo"  # The hand, on the moves that the board needs.
    EXTRA_MOVES = "extra-moves"  # The hand, on the others.
    IDLE = "idle-clicks"
    READING = "reading"  # Hesitation before a plain move nearby,
    SEARCHING = "searching"  # before one far away,
    PATTERNS = "patterns"  # before one that takes two numbers or more,
    GUESSING = "guessing"  # and before one that nothing proves.


class Style(StrEnum):
    FLAGS = "flags"
    NO_FLAGS = "no-flags"


class Click(NamedTuple):
    step: int
    ms: int  # On the game's clock.
    part: Part  # IDLE if it did nothing, and else the part that takes any hesitation before it.


class Account(NamedTuple):
    style: Style
    is_like_the_field: bool  # It was played with the mouse, on a usual kind of board.
    three_bv: int
    ms: dict[Part, int]
    clicks: dict[Part, int]  # Of tempo, extra moves and idle clicks.
    worst_steps: dict[Part, int]  # Where a replay shows each part best, but for extra moves.

    @property
    def total_ms(self) -> int:
        return sum(self.ms.values())


def account_of(timeline: Timeline, clicks: list[Click]) -> Account:
    """`timeline` stands at the win, and `clicks` lead up to it."""
    times = [0, *(click.ms for click in clicks)]
    waits = [after - before for before, after in pairwise(times)]
    most = round(_BEATS * median([wait for wait in waits if wait]))
    beats = [min(wait, most) for wait in waits]
    ms = dict.fromkeys(Part, 0)
    longest: dict[Part, tuple[int, int]] = {}  # Each part's longest hesitation, and its step.
    hesitation = 0
    for click, wait, beat in zip(clicks, waits, beats, strict=True):
        hesitation += wait - beat
        if click.part == Part.IDLE:
            ms[Part.IDLE] += beat
            continue
        ms[Part.TEMPO] += beat
        ms[click.part] += hesitation
        if hesitation:
            longest[click.part] = max(longest.get(click.part, (0, 0)), (hesitation, click.step))
        hesitation = 0
    worst_steps = {part: step for part, (_, step) in longest.items()}
    worst_steps[Part.TEMPO] = _busiest_stretch(clicks, beats)
    if ms[Part.IDLE]:
        are_idle = [click.part == Part.IDLE for click in clicks]
        worst_steps[Part.IDLE] = _busiest_stretch(clicks, are_idle)

    board = timeline.game.board
    style = Style.NO_FLAGS if timeline.summary().no_flags else Style.FLAGS
    idle = sum(click.part == Part.IDLE for click in clicks)
    moves = len(clicks) - idle
    needed = min(moves, board.three_bv if style == Style.NO_FLAGS else zini(board))
    ms[Part.EXTRA_MOVES] = ms[Part.TEMPO] * (moves - needed) // moves
    ms[Part.TEMPO] -= ms[Part.EXTRA_MOVES]
    counts = {Part.TEMPO: needed, Part.EXTRA_MOVES: moves - needed, Part.IDLE: idle}
    is_like_the_field = timeline.record.by_mouse and timeline.record.kind not in _UNUSUAL
    return Account(style, is_like_the_field, board.three_bv, ms, counts, worst_steps)


def _busiest_stretch(clicks: list[Click], amounts: Sequence[int]) -> int:
    """The step at which the few clicks begin whose amounts add up to the most."""
    starts = (n for n, amount in enumerate(amounts) if amount)
    return clicks[max(starts, key=lambda n: sum(amounts[n : n + _STRETCH]))].step


def worst_extra_move(record: Record) -> int | None:
    """The step that wasted most, or else one that dug a number which an opening would have opened.

    It takes two more plays of the game, so it is left until it is asked for.
    """
    wasted = wasted_clicks(record)
    if spare := [one for one in wasted if one.kind != Waste.IDLE]:
        return max(spare, key=lambda one: one.clicks).step
    board, idle = Timeline(record).game.board, {one.step for one in wasted}
    rim = board.grid.grow(board.blank_bits) & ~board.blank_bits
    for step, (_, move, cells, _) in reversed(list(enumerate(record.entries))):
        if move == Move.DIG and step not in idle and rim >> board.grid.index(*cells[0]) & 1:
            return step
    return None
