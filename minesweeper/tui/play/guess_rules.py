"""A dig under a guess rule."""

from minesweeper.engine.cell import Cell
from minesweeper.play.background import Job
from minesweeper.play.guess_rules import GuessOutcome, apply_guess_rule
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import DIM
from minesweeper.tui.play.dealing import QUIET_MS, Waiting
from minesweeper.tui.play.scene import Scene
from minesweeper.tui.screen import POLL
from minesweeper.tui.settings.keymap import Command


def _dig(scene: Scene, cell: Cell, job: Job[GuessOutcome]) -> None:
    outcome = job.result or GuessOutcome()
    scene.dig(cell, outcome.moved, outcome.news)


def dig_by_the_rule(scene: Scene, cell: Cell) -> None:
    if (job := apply_guess_rule(scene.session, cell)).done:
        _dig(scene, cell, job)
    else:
        GuessRuleScreen(scene, job, cell).begin()


class GuessRuleScreen(Waiting):
    """A dig that a worker must judge. It can't be taken back, as the wait itself tells
    something."""

    def __init__(self, scene: Scene, job: Job[GuessOutcome], cell: Cell) -> None:
        super().__init__(scene)
        self.timed = scene.session
        self._job = self.own(job)
        self._cell = cell
        del self.actions[Command.MENU]

    def tick(self) -> float:
        if self._job.done:
            self.host.back()
            _dig(self.scene, self._cell, self._job)
            self.go_on()
        return POLL

    def draw(self, frame: Frame) -> None:
        words = [("Judging the move...", DIM)] if self._begun.ms > QUIET_MS else []
        self.scene.draw(frame, words, self.reminders((Command.QUIT, "quit")))
