"""Wasted clicks in words, and each drawn with the better way."""

from collections.abc import Mapping
from typing import NamedTuple

from minesweeper.clicks.fewest import Solution, fewest_clicks
from minesweeper.coach.remarks import LIT, MINE, SAFE, WRONG_FLAG, Remark
from minesweeper.coach.waste import Waste, Wasted, waste_by_kind, wasted_clicks
from minesweeper.engine.cell import cell_name
from minesweeper.engine.game import Game
from minesweeper.engine.show import FLAG, OPEN, UNMARKED
from minesweeper.phrases import counted, plural
from minesweeper.records.record import Entry, Move, Record, Result
from minesweeper.records.timeline import Timeline, without_practice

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


def waste_parts(counts: Mapping[Waste, float]) -> list[str]:
    """Such as "6 on poor chords", the largest first. What was hard to avoid is not among them."""
    kinds = sorted((kind for kind in _BRIEFLY if counts[kind] > 0), key=lambda kind: -counts[kind])
    return [f"{counts[kind]:,g} {_BRIEFLY[kind]}" for kind in kinds]


class ClickReport(NamedTuple):
    clicks: int
    is_a_win: bool
    fewest: Solution
    wasted: list[Wasted]
    fewest_with_no_flags: int | None = None  # The 3BV, of a game with no flags.

    @property
    def _least(self) -> int:
        """The fewest clicks in the player's own style."""
        return self.fewest_with_no_flags or self.fewest.clicks

    @property
    def counts(self) -> dict[Waste, int]:
        return self.counts_above(self._least)

    def counts_above(self, least: int) -> dict[Waste, int]:
        counts = waste_by_kind(self.wasted)
        if self.is_a_win:
            counts[Waste.HINDSIGHT] = self.clicks - least - self._total_wasted
        return counts

    @property
    def adds_up(self) -> bool:
        """Whether the parts are the clicks above the fewest. Help may have saved some clicks."""
        return self.is_a_win and self.counts[Waste.HINDSIGHT] >= 0

    @property
    def _total_wasted(self) -> int:
        return sum(one.clicks for one in self.wasted)

    @property
    def _at_most(self) -> str:
        return "" if self.fewest.exact or self.fewest_with_no_flags else "at most "

    @property
    def _style(self) -> str:
        return " with no flags" if self.fewest_with_no_flags else ""

    @property
    def target(self) -> str:
        return f"{self._at_most}{self._least:,} would do"

    @property
    def _head(self) -> str:
        return f"{counted(self.clicks, 'click')}; {self.target}{self._style}."

    def line(self, room: int) -> str:
        """Of a win, with the largest kinds of waste that fit in so many columns."""
        if not self.adds_up or self.clicks == self._least:
            return self._head
        parts, total = waste_parts(self.counts), f"{self._total_wasted:,}"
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
            f"You wasted {self._total_wasted:,} of your {counted(self.clicks, 'click')}.",
            *rows,
            f"Clearing the whole board takes {self._at_most}{fewest}{self._style}.",
        ]


def click_report(record: Record) -> ClickReport | None:
    """It may take seconds. None while the game is secret, as the figures tell of its mines."""
    timeline = Timeline(without_practice(record))
    if timeline.secret:
        return None
    summary, fewest = timeline.summary(), fewest_clicks(timeline.game.board)
    is_a_win = summary.result == Result.WON and timeline.is_alone
    three_bv = summary.three_bv if summary.no_flags else None
    return ClickReport(summary.clicks.total, is_a_win, fewest, wasted_clicks(record), three_bv)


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
        text = f"This chord took {flags} of its own to dig {cells}. Digging instead {saving}."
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
