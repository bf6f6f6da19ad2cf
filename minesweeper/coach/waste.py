"""Where a game's clicks went, beyond the fewest that its board needs.

The player's moves are improved step by step, and each step is one that could be seen at the time:
drop the clicks that did nothing, then the flags that no chord used, then the chords that cost more
than digging their cells, and last chord where several cells were dug one by one. The moves still
clear the board after each step, so no click is counted twice. What is left above the minimum is
put down to knowing the mines.
"""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index
from minesweeper.engine.show import COVERED, FLAG, OPEN, UNMARKED
from minesweeper.records.record import Move, Record
from minesweeper.records.timeline import Timeline
from minesweeper.solver.clues import settle


class Waste(StrEnum):
    IDLE = "idle"
    SPARE_FLAGS = "spare_flags"
    POOR_CHORDS = "poor_chords"
    MISSED_CHORDS = "missed_chords"
    HINDSIGHT = "hindsight"


class Wasted(NamedTuple):
    """Clicks that could have been saved at the entry at `step`, on the cell or number `at`."""

    step: int
    kind: Waste
    clicks: int
    at: Index
    opens: tuple[Index, ...] = ()  # The cells of the chord that was made, or missed.
    flags: tuple[Index, ...] = ()  # The flags that only this chord needs.


class _Chord(NamedTuple):
    step: int
    at: Index
    opens: tuple[Index, ...]
    flags: frozenset[tuple[int, Index]]  # Each with the step that placed it.


class _Clicks:
    """A game's clicks up to its first end, sorted by what they did."""

    def __init__(self, record: Record) -> None:
        self.idle: list[Wasted] = []
        self.marks: list[tuple[int, Index]] = []  # Each right click that changed a cell.
        self.chords: list[_Chord] = []
        self.digs: dict[Index, int] = {}  # The step for each cell.
        self._placed: dict[Index, int] = {}
        timeline = Timeline(record, 0)
        while not timeline.ending and timeline.step < len(record.entries):
            self._take(timeline)
        self.no_flags = timeline.summary(measured=False).no_flags

    def _take(self, timeline: Timeline) -> None:
        game, step, before = timeline.game, timeline.step, timeline.clicks.total
        _, move, cells, _ = timeline.record.entries[step]
        at = game.grid.index(*cells[0]) if cells else 0
        opens = game.chord_targets(*cells[0]) if move == Move.CHORD else []
        marked = game.flag_targets(*cells[0]) if move == Move.FLAG_CHORD else [at]
        changed = timeline.advance()
        if not timeline.clicks.total:  # All the flags are off again, and the game has not begun.
            self.idle, self.marks = [], []
        elif timeline.clicks.total == before:
            return
        elif not changed:
            self.idle.append(Wasted(step, Waste.IDLE, 1, at))
        elif move == Move.CHORD:
            flags = (index for index in game.around(at, (FLAG,)) if index in self._placed)
            needs = frozenset((self._placed[index], index) for index in flags)
            self.chords.append(_Chord(step, at, tuple(opens), needs))
        elif move in (Move.START, Move.DIG):
            self.digs[at] = step
        else:
            self.marks += [(step, index) for index in marked]
            self._placed |= dict.fromkeys(marked, step)


def wasted_clicks(record: Record) -> list[Wasted]:
    """In the order of the game. Hindsight is not among them, as it belongs to no move."""
    clicks = _Clicks(record)
    uses = Counter(flag for chord in clicks.chords for flag in chord.flags)
    spare = [mark for mark in clicks.marks if mark not in uses]
    wasted = [*clicks.idle, *(Wasted(step, Waste.SPARE_FLAGS, 1, at) for step, at in spare)]
    wasted += _poor_chords(clicks.chords, uses)
    if not clicks.no_flags:  # That is a style, in which no chord is missed.
        kept_flags = {index: step for (step, index), count in uses.items() if count}
        wasted += _missed_chords(record, clicks.digs, kept_flags)
    return sorted(wasted)


def _poor_chords(chords: list[_Chord], uses: Counter[tuple[int, Index]]) -> list[Wasted]:
    """Takes the flags of these chords out of `uses`.

    A chord that only breaks even is dropped too, as the next may then be alone with its flags.
    """
    wasted, left = [], list(chords)
    while True:
        kept = []
        for chord in left:
            own = tuple(sorted(index for step, index in chord.flags if uses[step, index] == 1))
            loss = 1 + len(own) - len(chord.opens)
            if loss < 0:
                kept.append(chord)
                continue
            uses.subtract(chord.flags)
            if loss:
                wasted.append(Wasted(chord.step, Waste.POOR_CHORDS, loss, *chord[1:3], own))
        if len(kept) == len(left):
            return wasted
        left = kept


def _missed_chords(
    record: Record, digs: dict[Index, int], kept_flags: dict[Index, int]
) -> list[Wasted]:
    wasted, timeline = [], Timeline(record, 0)
    for cell, step in sorted(digs.items(), key=lambda dig: dig[1]):
        if cell not in digs:  # An earlier chord would have opened it.
            continue
        timeline.seek(step)
        game = timeline.game
        ways = [_chord_instead(game, step, at, digs, kept_flags) for at in game.around(cell, OPEN)]
        ways = [way for way in ways if way.clicks > 0 and _can_be_seen(game, way)]
        if best := max(ways, key=lambda way: way.clicks, default=None):
            wasted.append(best)
            for index in best.opens:
                digs.pop(index, None)
    return wasted


def _chord_instead(
    game: Game, step: int, at: Index, digs: dict[Index, int], kept_flags: dict[Index, int]
) -> Wasted:
    covered, is_mine = game.around(at, COVERED), game.board.mine_array
    opens = tuple(index for index in covered if not is_mine[index] and index in digs)
    flags = tuple(i for i in covered if is_mine[i] and kept_flags.get(i, step) >= step)
    return Wasted(step, Waste.MISSED_CHORDS, len(opens) - 1 - len(flags), at, opens, flags)


def _can_be_seen(game: Game, way: Wasted) -> bool:
    """The flags around the number are right, and single numbers prove those that are missing."""
    is_mine = game.board.mine_array
    if not all(is_mine[index] for index in game.around(way.at, (FLAG,))):
        return False
    missing = [index for index in game.around(way.at, UNMARKED) if is_mine[index]]
    proven = settle(game.position, listing=False).mines if missing else b""
    return all(proven[index] for index in missing)


def waste_by_kind(wasted: list[Wasted]) -> dict[Waste, int]:
    counts = dict.fromkeys(Waste, 0)
    for one in wasted:
        counts[one.kind] += one.clicks
    return counts
