"""The hint, the odds and the verdict on the play screen, kept in step with the game."""

from minesweeper.app.background import Job, ask
from minesweeper.app.hints import NO_ANSWER, Hints
from minesweeper.app.session import Session
from minesweeper.coach.remarks import Remark
from minesweeper.coach.verdict import loss_question
from minesweeper.engine.grid import Grid, Index
from minesweeper.engine.show import COVERED
from minesweeper.history.record import Move
from minesweeper.notation.cell import cell_name
from minesweeper.phrases import percent
from minesweeper.solver.analysis import Odds, Survey
from minesweeper.tui.board.tiles import CERTAIN_FACE, HEAT_LIMITS, HEAT_SIGNS, SAFE_FACE, Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Piece
from minesweeper.tui.drawing.styles import DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph


def marks_of(grid: Grid, remark: Remark) -> dict[Index, str]:
    marks = {"danger": remark.mines, "clue": (*remark.clues, remark.guess), "safe": (remark.safe,)}
    return {grid.index(*cell): mark for mark, cells in marks.items() for cell in cells if cell}


class CoachPanel:
    def __init__(self, session: Session, view: BoardView) -> None:
        self.session, self.view = session, view
        self.remark: Remark | None = None  # Of the hint or the verdict.
        self.overlay = Overlay()
        self.more = False  # Whether another press tells more.
        self._hints = Hints(session)
        self._showing_odds = False
        self._odds: Odds | None = None
        self._odds_job: Job[Odds] | None = None
        self._verdict_job: Job[Remark] | None = None

    def hint(self) -> None:
        if self.session.game.status == "playing":
            self._hints.request(self.view.cursor)
            self.collect()
        elif self.remark and self.remark.safe:
            self.view.centre_on(self.remark.safe)

    def toggle_odds(self) -> None:
        self._showing_odds = not self._showing_odds
        if self.session.game.status == "playing":
            self.game_changed()

    def game_changed(self) -> None:
        """Answers about the old position are stale."""
        self.close()
        game, self._odds_job, self._verdict_job = self.session.game, None, None
        if game.status == "lost":
            self._verdict_job = ask(*loss_question(self.session.timeline))
        elif self._showing_odds and game.status == "playing" and game.opened:
            if not self.session.timeline.assisted:
                self.session.note_help(Move.ODDS)
            self._odds_job = ask(game.position, Survey.odds)
        self.collect()

    def drop_hint(self) -> None:
        self._hints.forget()
        self.collect()

    def close(self) -> None:
        self._hints.forget()
        for job in (self._odds_job, self._verdict_job):
            if job:
                job.cancel()

    def collect(self) -> bool:
        """Take in whatever has been worked out. Returns whether more is to come."""
        jobs = self._hints.job, self._odds_job, self._verdict_job
        busy = any(job and not job.done for job in jobs)
        remark, self.more = self._hints.current()
        if job := self._verdict_job:
            remark = (job.result or NO_ANSWER) if job.done else Remark("Judging the move...")
            self.more = bool(remark.safe and self.view.is_far(remark.safe))
        odds = self._odds_job.result if self._odds_job else None
        if remark == self.remark and odds is self._odds:
            return busy
        if remark and remark != self.remark:
            self._point_out(remark)
        self.remark, self._odds = remark, odds
        marks = marks_of(self.view.grid, remark) if remark else {}
        self.overlay = Overlay(marks, odds.chances if odds else None, rulers=bool(marks))
        return busy

    def _point_out(self, remark: Remark) -> None:
        """A hint's answer takes the cursor. Otherwise it moves only to scroll."""
        target = remark.safe or remark.guess
        if self._verdict_job and target and self.view.is_far(target):
            return  # The mine that went off stays in sight.
        cells, box = [target] if target else remark.clues, self.view.box
        if box and not all(box.shows(*cell) for cell in cells):
            self.view.centre_on(cells[len(cells) // 2])
        elif remark.safe and self.session.game.status == "playing":
            self.view.point_at(remark.safe)

    def odds_words(self) -> list[Paragraph]:
        game, cursor, job = self.session.game, self.view.cursor, self._odds_job
        if not self._showing_odds or game.status != "playing":
            return []
        if not self._odds:
            failed = job and job.done and not job.result
            waiting = NO_ANSWER.text if failed else "Working out the odds..."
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
    names = ["safe", *(f"<{limit}%" for limit in HEAT_LIMITS), "more", "mine"]
    heats = [(sign, "on-heat", f"heat{n}") for n, sign in enumerate(HEAT_SIGNS, 1)]
    pieces = []
    for (sign, ink, paper), name in zip([SAFE_FACE, *heats, CERTAIN_FACE], names, strict=True):
        pieces += [(f" {sign} ", (ink, paper)), (f" {name}  ", DIM)]
    return pieces
