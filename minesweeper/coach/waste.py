"""Where a game's clicks went, beyond the fewest that its board needs.

The player's moves are improved step by step, and each step is one that could be seen at the time:
drop the clicks that did nothing, then the flags that no chord used, then the chords that cost more
than digging their cells, and last chord where several cells were dug one by one. The moves still
clear the board after each step, so no click is counted twice. What is left above the minimum is
put down to knowing the mines.
"""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from minesweeper.clicks.fewest import Solution, fewest_clicks
from minesweeper.coach.remarks import LIT, MINE, SAFE, WRONG_FLAG, Remark
from minesweeper.engine.cell import cell_name
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index
from minesweeper.engine.show import COVERED, FLAG, OPEN, UNMARKED
from minesweeper.phrases import counted, plural
from minesweeper.records.record import Entry, Move, Record, Result
from minesweeper.records.timeline import Timeline
from minesweeper.solver.clues import settle


class Waste(StrEnum):
    IDLE = "idle"
    SPARE_FLAGS = "spare_flags"
    POOR_CHORDS = "poor_chords"
    MISSED_CHORDS = "missed_chords"
    HINDSIGHT = "hindsight"


_BRIEFLY = {
    Waste.IDLE: "did nothing",
    Waste.SPARE_FLAGS: "on spare flags",
    Waste.POOR_CHORDS: "on poor chords",
    Waste.MISSED_CHORDS: "on missed chords",
}
_IN_FULL = {  # Each follows a number of clicks.
    Waste.IDLE: "that did nothing",
    Waste.SPARE_FLAGS: "on spare flags, which no chord used",
    Waste.POOR_CHORDS: "on poor chords, where digging takes fewer",
    Waste.MISSED_CHORDS: "on missed chords, where you dug cell by cell",
    Waste.HINDSIGHT: "hard to avoid without knowing the mines",
}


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
        self.timeline = timeline = Timeline(record, 0)
        while not timeline.ending and timeline.step < len(record.entries):
            self._take(timeline)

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
    return _wasted(_Clicks(record))


def _wasted(clicks: _Clicks) -> list[Wasted]:
    uses = Counter(flag for chord in clicks.chords for flag in chord.flags)
    spare = [mark for mark in clicks.marks if mark not in uses]
    wasted = [*clicks.idle, *(Wasted(step, Waste.SPARE_FLAGS, 1, at) for step, at in spare)]
    wasted += _poor_chords(clicks.chords, uses)
    if not clicks.timeline.summary(measured=False).no_flags:  # In that style no chord is missed.
        kept_flags = {index: step for (step, index), count in uses.items() if count}
        wasted += _missed_chords(clicks.timeline.record, clicks.digs, kept_flags)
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


def waste_parts(counts: Mapping[Waste, float]) -> list[str]:
    """Such as "6 on poor chords", the largest first. What was hard to avoid is not among them."""
    kinds = sorted((kind for kind in _BRIEFLY if counts[kind] > 0), key=lambda kind: -counts[kind])
    return [f"{counts[kind]:,g} {_BRIEFLY[kind]}" for kind in kinds]


class ClickReport:
    def __init__(
        self,
        clicks: int,
        is_a_win: bool,
        fewest: Solution,
        wasted: list[Wasted],
        fewest_with_no_flags: int | None = None,  # The 3BV, of a game with no flags.
    ) -> None:
        self.clicks, self.is_a_win, self.wasted = clicks, is_a_win, wasted
        self.fewest, self.fewest_with_no_flags = fewest, fewest_with_no_flags
        self.total_wasted = sum(one.clicks for one in wasted)
        self._least = fewest_with_no_flags or fewest.clicks  # In the player's own style.
        self.counts = self.counts_above(self._least)
        # Whether the parts are the clicks above the fewest. Help may have saved some clicks.
        self.adds_up = is_a_win and self.counts[Waste.HINDSIGHT] >= 0
        self._at_most = "" if fewest.exact or fewest_with_no_flags else "at most "
        self._style = " with no flags" if fewest_with_no_flags else ""
        self.target = f"{self._at_most}{self._least:,} would do"
        self._head = f"{counted(clicks, 'click')}; {self.target}{self._style}."

    def counts_above(self, least: int) -> dict[Waste, int]:
        counts = dict.fromkeys(Waste, 0)
        for one in self.wasted:
            counts[one.kind] += one.clicks
        if self.is_a_win:
            counts[Waste.HINDSIGHT] = self.clicks - least - self.total_wasted
        return counts

    def line(self, room: int) -> str:
        """Of a win, with the largest kinds of waste that fit in so many columns."""
        if not self.adds_up or self.clicks == self._least:
            return self._head
        parts, total = waste_parts(self.counts), f"{self.total_wasted:,}"
        wordings = [", ".join(parts) or "none"]
        for shown in range(len(parts) - 1, 0, -1):
            wordings.append(f"{total} ({', '.join(parts[:shown])})")
        wordings.append(total)
        hard = self.counts[Waste.HINDSIGHT]
        tail = f" Hard to avoid: {hard:,}." if hard else ""
        lines = (f"{self._head} Wasted: {wording}.{tail}" for wording in wordings)
        return next((line for line in lines if len(line) <= room), self._head)

    def table(self) -> list[str]:
        rows = [
            f"  {count:>5,} {plural('click', count)} {_IN_FULL[kind]}"
            for kind, count in self.counts.items()
            if count > 0
        ]
        if self.adds_up:
            return [f"{self._head} Where the rest went:" if rows else self._head, *rows]
        fewest = counted(self._least, "click")
        return [
            f"You wasted {self.total_wasted:,} of your {counted(self.clicks, 'click')}.",
            *rows,
            f"Clearing the whole board takes {self._at_most}{fewest}{self._style}.",
        ]


def click_report(record: Record) -> ClickReport | None:
    """It may take seconds. None while the game is secret, as the figures tell of its mines."""
    clicks = _Clicks(record)
    timeline = clicks.timeline
    if timeline.secret:
        return None
    summary, fewest = timeline.summary(), fewest_clicks(timeline.game.board)
    is_a_win = summary.result == Result.WON and timeline.is_alone
    three_bv = summary.three_bv if summary.no_flags else None
    return ClickReport(summary.clicks.total, is_a_win, fewest, _wasted(clicks), three_bv)


def better_way(wasted: Wasted, game: Game, entry: Entry) -> Remark:
    """`game` is as it stood before the entry."""
    cell = cell_name(game.grid.cell(wasted.at))
    opens = dict.fromkeys(wasted.opens, SAFE)
    if wasted.kind == Waste.IDLE:
        return Remark(f"This click did nothing{_why_idle(wasted, game, entry)}.", {wasted.at: LIT})
    if wasted.kind == Waste.SPARE_FLAGS:
        text = f"No chord used this flag at {cell}, so the click could be saved."
        if game.show[wasted.at] not in UNMARKED:
            text = f"Taking the flag at {cell} off again cost a click."
        return Remark(text, {wasted.at: WRONG_FLAG})
    cells, flags = counted(len(opens), "cell"), counted(len(wasted.flags), "flag")
    saving = f"saves {counted(wasted.clicks, 'click')}"
    if wasted.kind == Waste.POOR_CHORDS:
        text = (
            f"You placed {flags} just for this chord, which dug {cells}. Digging instead {saving}."
        )
        return Remark(text, {wasted.at: LIT, **opens, **dict.fromkeys(wasted.flags, WRONG_FLAG)})
    missing = [index for index in wasted.flags if game.show[index] != FLAG]
    way = f"{counted(len(missing), 'flag')} and a chord" if missing else "A chord"
    text = f"You dug {cells} one by one. {way} at {cell} would dig them, which {saving}."
    return Remark(text, {wasted.at: LIT, **opens, **dict.fromkeys(missing, MINE)})


def _why_idle(wasted: Wasted, game: Game, entry: Entry) -> str:
    shown = game.show[wasted.at]
    if shown not in OPEN:
        return ""
    if entry.move not in (Move.CHORD, Move.MISS_CHORD):
        return ": the cell was open already"
    if not game.around(wasted.at, UNMARKED):
        return ": nothing was left to dig around it"
    flags = len(game.around(wasted.at, (FLAG,)))
    return f": the {shown} had {counted(flags, 'flag')}" if flags != shown else ""
