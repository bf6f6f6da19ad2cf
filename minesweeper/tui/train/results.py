"""The end of a round or a rush, and the walk through a rush's misses."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from minesweeper.drills.answer import Answer, LogicAnswer
from minesweeper.drills.drill import Drill
from minesweeper.drills.round_results import TechniqueResult, by_technique
from minesweeper.engine.shapes import SQUARE
from minesweeper.proofs.techniques import Technique
from minesweeper.records.tries import Try
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece, len_of
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, draw_reminders, draw_text, lay_out
from minesweeper.tui.screen import BACK, MENU_KEYS, Host, Screen, Train
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen, offer_board
from minesweeper.tui.train.skills import rating_chart

Line = list[Piece]

_GAP: Line = []
_MOST_CHART_ROWS = 8


class Results(NamedTuple):
    headline: str
    table: list[Line]
    notes: list[str]
    again: Train | None  # A round of Today has no other after it.
    ratings: Sequence[float] = ()  # Drawn where there is room.
    misses: Sequence[LogicAnswer] = ()  # To be reviewed.


def ticks(result: TechniqueResult) -> Line:
    return [("✓", GOOD) if one.solved else ("✗", BAD) for one in result.tries]


def round_table(tries: Sequence[Try]) -> list[Line]:
    rows = []
    for result in by_technique(tries):
        time = "" if result.median_ms is None else f"median {result.median_ms / 1000:4.1f} s"
        score = f"{result.solved} of {len(result.tries)}"
        rows.append([_name(result), ticks(result), [(score, PLAIN)], [(time, DIM)]])
    return _in_columns(rows)


def miss_table(tries: Sequence[Try]) -> list[Line]:
    rows = []
    for result in by_technique(tries):
        if missed := len(result.tries) - result.solved:
            score = f"missed {missed} of {len(result.tries)}"
            rows.append([_name(result), [("✗" * missed, BAD)], [(score, PLAIN)]])
    return _in_columns(rows)


def _name(result: TechniqueResult) -> Line:
    return [(result.label.capitalize(), PLAIN)]


def _in_columns(rows: list[list[Line]]) -> list[Line]:
    """The lines are of one length, so the columns hold when they are centred."""
    widths = [max(map(len_of, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        line: Line = []
        for cell, width in zip(row, widths, strict=True):
            line += [(" ", PLAIN), *cell, (" " * (width - len_of(cell) + 1), PLAIN)]
        lines.append(line)
    return lines


class ResultScreen(Screen):
    def __init__(
        self, host: Host, results: Results, needs: Technique | None = None, shape: str = SQUARE
    ) -> None:
        super().__init__(host)
        self._results = results
        self.fixed_keys = MENU_KEYS
        if results.again:
            self.on(Command.NEW, partial(self._once_more, results.again), "Another")
        else:
            self.on(Command.DIG, host.back, "Go back")
        if results.misses:
            self.on(Command.REVIEW, self._review, "See the misses")
        self._offer = offer_board(self, needs, shape)

    def _once_more(self, again: Train) -> None:
        self.host.back()
        self.host.open(again)

    def _review(self) -> None:
        self.host.push(MissesScreen(self.host, self._results.misses))

    def draw(self, frame: Frame) -> None:
        lines = self._lines(frame)
        draw_text(frame, max(0, (frame.height - 1 - len(lines)) // 2), lines)
        keys = [(Command.DIG, "go back"), (Command.QUIT, "quit")]
        if self._results.again:
            keys = [(Command.NEW, "another"), BACK, (Command.QUIT, "quit")]
        if self._results.misses:
            keys.insert(0, (Command.REVIEW, "see the misses"))
        draw_reminders(frame, self.reminders(*keys))

    def _lines(self, frame: Frame) -> list[Line]:
        """A low window loses the chart, then the gaps, and then the table."""
        results = self._results
        headline = lay_out([(results.headline, GOOD)], frame)
        notes = lay_out([*((note, PLAIN) for note in results.notes), *self._offer], frame)
        room = frame.height - 1
        lines = list(headline)
        for block in (results.table, notes):
            if block:
                lines += [_GAP, *block]
        if len(lines) > room:
            lines = headline + results.table + notes
        if len(lines) > room:
            return headline + notes
        chart_rows = min(_MOST_CHART_ROWS, frame.height // 6, room - len(lines) - 3)
        if len(results.ratings) > 1 and chart_rows >= 2:
            chart = rating_chart(results.ratings, frame.width - 4, chart_rows)
            lines += [_GAP, *lay_out(chart, frame)]
        return lines


class MissesScreen(DrillScreen):
    """Each answer is over already, so nothing here is a try."""

    title = "Misses"
    about = "The positions that you missed, each with its proof. Nothing here is scored."

    def __init__(self, host: Host, misses: Sequence[LogicAnswer]) -> None:
        super().__init__(host)
        order = list(Technique)
        self._misses = sorted(misses, key=lambda miss: order.index(miss.drill.technique))
        self._shown = 0
        self.on(Command.DIG, self.actions[Command.DIG], "Next step, or next miss")
        self.on(Command.REVIEW, self.actions[Command.DIG], "The same")
        self.meanings[Command.HINT] = "Next step"
        self.meanings[Command.FLAG] = ""
        self.go_on()

    def go_on(self) -> None:
        if self._shown == len(self._misses):
            self.host.back()
            return
        miss = self._misses[self._shown]
        self.answer = miss
        self._shown += 1
        self.news = [(f"{miss.drill.label.capitalize()}.", DIM)]
        self.change_board(BoardView(self.game.grid))
        self.explain(self.answer.explanation())

    def begin(self, drill: Drill | None) -> None:
        """None is dealt."""

    def ended(self, answer: Answer) -> None:
        """None is answered."""

    def task(self, answer: Answer) -> list[Paragraph]:
        return []

    def sides(self) -> list[Panel]:
        misses: list[Paragraph] = [
            (miss.drill.label.capitalize(), ACCENT if miss is self.answer else DIM)
            for miss in self._misses
        ]
        return [Panel("What this is", [(self.about, DIM)]), Panel("Your misses", misses)]

    def badge(self) -> Piece:
        return f"miss {self._shown} of {len(self._misses)}", ACCENT
