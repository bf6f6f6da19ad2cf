"""The hint, the odds and the verdict on the play screen, kept in step with the game."""

from functools import partial

from minesweeper.app import advice
from minesweeper.app.advice import Odds, Stage
from minesweeper.app.background import Job, ask
from minesweeper.app.session import Session
from minesweeper.coach.hint import Hint, find_hint
from minesweeper.coach.verdict import Loss
from minesweeper.engine.grid import Grid
from minesweeper.engine.show import COVERED
from minesweeper.history.record import Move
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.phrases import percent
from minesweeper.tui.board_view import BoardView
from minesweeper.tui.cells import CERTAIN_FACE, HEAT_FACES, HEAT_LIMITS, SAFE_FACE, Overlay
from minesweeper.tui.frame import Piece
from minesweeper.tui.theme import DIM, PLAIN
from minesweeper.tui.widgets import Paragraph

_FAILED = Stage("The solver gave no answer.")


def marks_of(grid: Grid, stage: Stage) -> dict[int, str]:
    groups = {"danger": stage.mines, "clue": (*stage.clues, stage.guess), "safe": (stage.safe,)}
    return {grid.index(*cell): mark for mark, cells in groups.items() for cell in cells if cell}


class Coaching:
    def __init__(self, session: Session, view: BoardView) -> None:
        self.session, self.view = session, view
        self.stage: Stage | None = None  # Of the hint or the verdict.
        self.overlay = Overlay()
        self.more = False  # Whether another press tells more.
        self._presses = 0
        self._showing_odds = False
        self._odds: Odds | None = None
        self._hint_job: Job[Hint | None] | None = None
        self._odds_job: Job[Odds] | None = None
        self._verdict_job: Job[Loss] | None = None

    @property
    def busy(self) -> bool:
        return any(
            job and not job.done for job in (self._hint_job, self._odds_job, self._verdict_job)
        )

    def hint(self) -> None:
        if self.session.game.status == "lost":
            if self.stage and self.stage.safe:
                self.view.centre_on(self.stage.safe)
            return
        self.session.note_help(Move.HINT)
        self._presses += 1
        if not self._hint_job and self.session.game.opened:
            question = partial(find_hint, cursor=self.view.cursor)
            self._hint_job = ask(self.session.game.position, question)
        self.collect()

    def toggle_odds(self) -> None:
        self._showing_odds = not self._showing_odds
        self.drop_hint()
        self._restart_odds()
        self.collect()

    def game_changed(self) -> None:
        """Answers about the old position are stale."""
        self.close()
        self._hint_job = self._verdict_job = None
        self._presses = 0
        if self.session.game.status == "lost":
            self._verdict_job = ask(*advice.loss_question(self.session.timeline))
        self._restart_odds()
        self.collect()

    def drop_hint(self) -> None:
        if self._hint_job:
            self._hint_job.cancel()
        self._hint_job, self._presses = None, 0
        self.collect()

    def close(self) -> None:
        for job in (self._hint_job, self._odds_job, self._verdict_job):
            if job:
                job.cancel()

    def _restart_odds(self) -> None:
        if self._odds_job:
            self._odds_job.cancel()
        game, self._odds_job = self.session.game, None
        if self._showing_odds and game.status == "playing" and game.opened:
            if not self.session.timeline.assisted:
                self.session.note_help(Move.ODDS)
            self._odds_job = ask(game.position, advice.odds_of)

    def collect(self) -> None:
        """Take in whatever has been worked out."""
        stage, odds = self._stage(), self._odds_job.result if self._odds_job else None
        if stage == self.stage and odds is self._odds:
            return
        if stage and stage != self.stage:
            self._point_out(stage)
        self.stage, self._odds = stage, odds
        marks = marks_of(self.view.grid, stage) if stage else {}
        self.overlay = Overlay(marks, odds.chances if odds else None, rulers=bool(marks))

    def _stage(self) -> Stage | None:
        self.more = False
        if job := self._verdict_job:
            if not job.done:
                return Stage("Judging the move...")
            stage = advice.verdict_stage(job.result) if job.result else _FAILED
            self.more = bool(stage.safe and self.view.is_far(stage.safe))
            return stage
        if not self._hint_job:
            return Stage(advice.FIRST_DIG_HINT) if self._presses else None
        if not self._hint_job.done:
            return Stage("Thinking...")
        stages = advice.hint_stages(self._hint_job.result) if self._hint_job.result else [_FAILED]
        self.more = self._presses < len(stages)
        return stages[min(self._presses, len(stages)) - 1]

    def _point_out(self, stage: Stage) -> None:
        """A hint's answer takes the cursor. Otherwise it moves only to scroll."""
        target = stage.safe or stage.guess
        if self._verdict_job and target and self.view.is_far(target):
            return  # The mine that went off stays in sight.
        cells, box = [target] if target else stage.clues, self.view.box
        if box and not all(box.shows(*cell) for cell in cells):
            self.view.centre_on(cells[len(cells) // 2])
        elif stage.safe and self.session.game.status == "playing":
            self.view.point_at(stage.safe)

    def odds_words(self, cursor: Cell) -> list[Paragraph]:
        game = self.session.game
        if not self._showing_odds or game.status != "playing":
            return []
        if not self._odds:
            waiting = "Working out the odds..." if self.busy else _FAILED.text
            return [(waiting if game.opened else "Odds appear after the first dig.", DIM)]
        chance = self._odds.chances[game.grid.index(*cursor)]
        label = "Odds" if self._odds.exact else "Estimated odds"
        if game.at(*cursor) not in COVERED:
            figure = "move to a hidden cell for its figure."
        else:
            note = {0.0: " It is safe.", 1.0: " It is certain."}.get(chance, "")
            figure = f"{cell_name(cursor)} has a {percent(chance)} chance of a mine.{note}"
        return [(f"{label}: {figure}", PLAIN), _legend()]


def _legend() -> list[Piece]:
    names = ["safe", *(f"<{limit:.0%}" for limit in HEAT_LIMITS), "more", "mine"]
    pieces = []
    for (glyph, style), name in zip([SAFE_FACE, *HEAT_FACES, CERTAIN_FACE], names, strict=True):
        pieces += [(f" {glyph} ", style), (f" {name}  ", DIM)]
    return pieces
