"""The hint, the odds and the verdict, kept in step with a game that is played or watched."""

from minesweeper.coach.remarks import Remark
from minesweeper.engine.game import Game, still
from minesweeper.play.background import Job, ask
from minesweeper.play.hints import NO_ANSWER, Coached, Hints
from minesweeper.records.record import Move
from minesweeper.solver.analysis import Odds, Survey
from minesweeper.tui.board.odds_view import OddsPicture, picture_of
from minesweeper.tui.board.page import usual_box
from minesweeper.tui.board.proof_view import bring_into_sight, faces_of, keep_whole, remark_lines
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import BAD, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph
from minesweeper.tui.settings.keymap import Command, Keymap


class CoachPanel:
    def __init__(self, coached: Coached, view: BoardView) -> None:
        self._coached, self.view = coached, view
        self.remark: Remark | None = None  # Of the hint or the verdict.
        self.overlay = Overlay()
        self.earlier: Game | None = None  # To draw in place of the game, for a loss's proofs.
        self.more = False  # Whether another press tells more.
        self._hints = Hints(coached)
        self._showing_odds = False
        self._odds: Odds | None = None
        self._picture: OddsPicture | None = None
        self._odds_job: Job[Odds] | None = None

    @property
    def game(self) -> Game:
        return self._coached.timeline.game

    @property
    def was_avoidable(self) -> bool:
        return self.game.status == "lost" and self._hints.remarks[0].safe is not None

    @property
    def shows_verdict(self) -> bool:
        return self.game.status == "lost" and not self.earlier

    def hint(self) -> None:
        self._hints.request(self.view.cursor)
        self.collect()

    def step_back(self) -> None:
        self._hints.back()
        self.collect()

    def toggle_odds(self) -> None:
        self._showing_odds = not self._showing_odds
        if self.game.status == "playing":
            self.game_changed()

    def game_changed(self) -> None:
        """Answers about the old position are stale."""
        self.close()
        game = self.game
        self._odds_job = None
        if self._showing_odds and game.status == "playing" and game.opened:
            self._coached.note_help(Move.ODDS)
            self._odds_job = ask(game.position, Survey.odds)
        self.collect()

    def drop_hint(self) -> None:
        self._hints.forget()
        self.collect()

    def close(self) -> None:
        self._hints.forget()
        if self._odds_job:
            self._odds_job.cancel()

    def collect(self) -> bool:
        """Take in whatever has been worked out. Returns whether more is to come."""
        busy = any(job and not job.done for job in (self._hints.job, self._odds_job))
        remark, self.more = self._hints.current()
        odds = self._odds_job.result if self._odds_job else None
        if remark == self.remark and odds is self._odds:
            return busy
        if remark and remark != self.remark:
            self._point_out(remark)
        if odds is not self._odds:
            self._picture = picture_of(self.game, odds) if odds else None
        self.remark, self._odds = remark, odds
        self.earlier = still(remark.position) if remark and remark.position else None
        marks = faces_of(remark)
        in_proof = bool(remark and remark.title)
        codes = self._picture.codes if self._picture and not in_proof else b""
        self.overlay = Overlay(marks, codes, rulers=bool(marks))
        return busy

    def _point_out(self, remark: Remark) -> None:
        """A hint's answer takes the cursor. Otherwise it moves only to scroll."""
        keep_whole(self.view, remark)
        if self.game.status == "lost" and not remark.position:
            return  # The mine that went off stays in sight.
        box, guess = self.view.box, remark.guess
        answer = self.game.grid.cell(guess) if guess else remark.safe
        if answer and not remark.position:
            if not box or box.shows(*answer):
                self.view.point_at(answer)
            else:
                self.view.centre_on(answer)
        if self.more or not remark.safe or remark.position:
            bring_into_sight(self.view, remark)

    def words(self, frame: Frame, keymap: Keymap) -> list[Paragraph]:
        if not self.remark:
            return []
        key = keymap.label(Command.HINT)
        more = ""
        if self.remark.title:
            more = f"  {key} next" if self.more else ""
            more += f"  {keymap.label(Command.STEP_BACK)} back"
        elif self.more:
            more = f" Press {key} {'to see why' if self.shows_verdict else 'for more'}."
        lead = "You lost. " if self.shows_verdict else ""
        return remark_lines(self.remark, frame, more, (lead, BAD))

    def odds_words(self, frame: Frame) -> list[Paragraph]:
        game = self.game
        job = self._odds_job
        if not self._showing_odds or game.status != "playing":
            return []
        if not (picture := self._picture):
            failed = job and job.done and not job.result
            waiting = NO_ANSWER.text if failed else "Working out the odds..."
            return [(waiting if game.opened else "Odds appear after the first dig.", DIM)]
        figure = picture.words_at(game, self.view.cursor)
        return [
            (figure, PLAIN),
            picture.legend(game, frame, usual_box(frame, self.view).cell_width),
        ]
