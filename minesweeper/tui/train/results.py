"""The end of a round or a rush, and the walk through a rush's misses."""

from collections.abc import Iterator, Sequence
from functools import partial

from minesweeper.drills.answer import Answer, LogicAnswer
from minesweeper.drills.drill import Drill
from minesweeper.drills.round_results import TechniqueResult, by_technique, most_missed
from minesweeper.proofs.techniques import Technique
from minesweeper.school.round import Round
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, chart, draw_reminders, draw_text, lay_out
from minesweeper.tui.places import Train
from minesweeper.tui.screen import BACK, MENU_KEYS, Host, Screen
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen, offer_board

Line = list[Piece]
Misses = Sequence[LogicAnswer]

_MOST_CHART_ROWS, _MOST_BARS = 8, 60
_MOST_TICKS = 20


def rating_bars(ratings: Sequence[float], width: int, height: int) -> list[str]:
    count = max(1, min(width, len(ratings)))
    shown = [ratings[(n + 1) * len(ratings) // count - 1] for n in range(count)]
    floor = min(shown) - (max(shown) - min(shown)) / 8 - 1
    return chart([rating - floor for rating in shown], height)


def ticks(result: TechniqueResult) -> Line:
    return [("✓", GOOD) if one.solved else ("✗", BAD) for one in result.tries[-_MOST_TICKS:]]


def _table(results: list[TechniqueResult]) -> Iterator[Line]:
    """The lines are of one length, so the columns hold when they are centred."""
    for result in results:
        name = result.label.capitalize().ljust(max(len(one.label) for one in results) + 2)
        gap = " " * (max(len(ticks(one)) for one in results) - len(ticks(result)))
        score = f"{result.solved:>3} of {len(result.tries):<3}"
        time = "" if result.median_ms is None else f"median {result.median_ms / 1000:4.1f} s"
        yield [(name, PLAIN), *ticks(result), (f"{gap} {score} ", PLAIN), (time.ljust(14), DIM)]


class ResultScreen(Screen):
    def __init__(
        self, host: Host, drills: Round, words: list[str], again: Train | None, misses: Misses = ()
    ) -> None:
        """The first of the `words` is the headline. A round of Today has no other after it."""
        super().__init__(host)
        self._headline, *notes = words
        self._notes: list[Paragraph] = [(note, PLAIN) for note in notes]
        self._notes += offer_board(self, most_missed(drills.tries), drills.trainer.shape)
        self._table = list(_table(by_technique(drills.tries)))
        self._ratings = [] if again and again.rush else drills.progress.ratings
        self.fixed_keys = MENU_KEYS
        if again:
            self.on(Command.NEW, partial(self._once_more, again), "Another")
            self._keys = [(Command.NEW, "another"), BACK]
        else:
            self.on(Command.DIG, host.back, "Go back")
            self._keys = [(Command.DIG, "go back")]
        if misses:
            self.on(Command.REVIEW, lambda: host.push(MissesScreen(host, misses)), "See the misses")
            self._keys.insert(0, (Command.REVIEW, "see the misses"))

    def _once_more(self, again: Train) -> None:
        self.host.back()
        self.host.open(again)

    def draw(self, frame: Frame) -> None:
        lines = self._lines(frame)
        draw_text(frame, max(0, (frame.height - 1 - len(lines)) // 2), lines)
        draw_reminders(frame, self.reminders(*self._keys, (Command.QUIT, "quit")))

    def _lines(self, frame: Frame) -> list[Line]:
        """A low window loses the chart, then the gaps, and then the table."""
        headline, notes = lay_out([(self._headline, GOOD)], frame), lay_out(self._notes, frame)
        room, ratings = frame.height - 1, self._ratings
        lines = [*headline, [], *self._table, [], *notes]
        if len(lines) > room:
            lines = headline + self._table + notes
        if len(lines) > room:
            return headline + notes
        rows = min(_MOST_CHART_ROWS, frame.height // 6, room - len(lines) - 3)
        if len(ratings) > 1 and rows >= 2:
            bars = rating_bars(ratings, min(frame.width - 4, _MOST_BARS), rows)
            span = f"Your rating over time: lowest {min(ratings):.0f}, highest {max(ratings):.0f}"
            lines += [[], *([(row, ACCENT)] for row in bars), *lay_out([(span, DIM)], frame)]
        return lines


class MissesScreen(DrillScreen):
    """Each answer is over already, so nothing here is a try."""

    title = "Misses"
    about = "The positions that you missed, each with its proof. Nothing here is scored."

    def __init__(self, host: Host, misses: Misses) -> None:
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
