"""Wasted clicks in words, and each drawn with the better way."""

from typing import NamedTuple

from minesweeper.clicks.fewest import Solution, fewest_clicks
from minesweeper.coach.remarks import LIT, MINE, SAFE, WRONG_FLAG, Remark
from minesweeper.coach.waste import Waste, Wasted, waste_by_kind, wasted_clicks
from minesweeper.engine.game import Game
from minesweeper.engine.show import FLAG, OPEN, UNMARKED
from minesweeper.notation.cell import cell_name
from minesweeper.phrases import counted
from minesweeper.records.record import Entry, Move, Record, Result
from minesweeper.records.timeline import Timeline, without_practice

BRIEFLY = {
    Waste.IDLE: "did nothing",
    Waste.SPARE_FLAGS: "on spare flags",
    Waste.POOR_CHORDS: "on poor chords",
    Waste.MISSED_CHORDS: "by missed chords",
    Waste.HINDSIGHT: "by hindsight only",
}
_IN_FULL = {
    Waste.IDLE: "clicks that did nothing",
    Waste.SPARE_FLAGS: "flags that no chord used",
    Waste.POOR_CHORDS: "chords that were not worth their flags",
    Waste.MISSED_CHORDS: "chords that were missed",
    Waste.HINDSIGHT: "what only knowing the mines would have saved",
}


class ClickReport(NamedTuple):
    clicks: int
    is_a_win: bool
    fewest: Solution
    wasted: list[Wasted]

    @property
    def counts(self) -> dict[Waste, int]:
        return waste_by_kind(
            self.wasted, self.clicks - self.fewest.clicks if self.is_a_win else None
        )

    @property
    def target(self) -> str:
        at_most = "" if self.fewest.exact else "at most "
        if self.is_a_win:
            return f"{at_most}{self.fewest.clicks:,} would do"
        return f"the whole board takes {at_most}{self.fewest.clicks:,}"

    def line(self, room: int) -> str:
        """With the largest kinds of waste that fit in so many columns."""
        head = f"{counted(self.clicks, 'click')}; {self.target}."
        counts = self.counts
        kinds = sorted((kind for kind in counts if counts[kind] > 0), key=lambda k: -counts[k])
        kinds.sort(key=lambda kind: kind == Waste.HINDSIGHT)  # Nothing can be learnt from it.
        if counts[Waste.HINDSIGHT] < 0:  # Help opened some of the board.
            return head
        for shown in range(len(kinds), 0, -1):
            parts = [f"{counts[kind]:,} {BRIEFLY[kind]}" for kind in kinds[:shown]]
            if rest := sum(counts[kind] for kind in kinds[shown:]):
                parts.append(f"{rest:,} other")
            if len(line := f"{head} Wasted: {', '.join(parts)}.") <= room:
                return line
        return head

    def table(self) -> list[str]:
        rows = [
            f"  {count:>5,}  {_IN_FULL[kind]}" for kind, count in self.counts.items() if count > 0
        ]
        head = f"{counted(self.clicks, 'click')}; {self.target}."
        return [f"{head} Where the rest went:" if rows and self.is_a_win else head, *rows]


def click_report(record: Record) -> ClickReport | None:
    """It may take seconds. None while the game is secret, as the figures tell of its mines."""
    timeline = Timeline(without_practice(record))
    if timeline.secret:
        return None
    summary, fewest = timeline.summary(), fewest_clicks(timeline.game.board)
    is_a_win = summary.result == Result.WON
    return ClickReport(summary.clicks.total, is_a_win, fewest, wasted_clicks(record))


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
        text = f"This chord took {flags} of its own to open {cells}. Digging instead {saving}."
        return Remark(text, {wasted.at: LIT, **opens, **dict.fromkeys(wasted.flags, WRONG_FLAG)})
    missing = [index for index in wasted.flags if game.show[index] != FLAG]
    way = f"{counted(len(missing), 'flag')} and a chord" if missing else "A chord"
    text = f"You dug {cells} one by one. {way} at {cell} would open them, which {saving}."
    return Remark(text, {wasted.at: LIT, **opens, **dict.fromkeys(missing, MINE)})


def _why_idle(wasted: Wasted, game: Game, entry: Entry) -> str:
    shown = game.show[wasted.at]
    if shown not in OPEN:
        return ""
    if entry.move not in (Move.CHORD, Move.MISS_CHORD):
        return ": the cell was open already"
    if not game.around(wasted.at, UNMARKED):
        return ": nothing was left to open around it"
    flags = len(game.around(wasted.at, (FLAG,)))
    return f": the {shown} had {counted(flags, 'flag')}" if flags != shown else ""
