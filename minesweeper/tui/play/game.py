"""The game itself."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from minesweeper.app import messages
from minesweeper.app.dealing import Dealer
from minesweeper.app.session import Session
from minesweeper.app.start import last_choice, new_game
from minesweeper.engine.game import Game
from minesweeper.engine.show import OPEN
from minesweeper.errors import InputError
from minesweeper.history.ranks import rank_of
from minesweeper.history.record import Origin
from minesweeper.notation.cell import Cell
from minesweeper.tui.application import IDLE_WAIT, Application
from minesweeper.tui.board.cursor_screen import BoardScreen
from minesweeper.tui.board.page import NO_OVERLAY, draw_stage, draw_status
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.styles import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, rank_bar, with_lead
from minesweeper.tui.play import interludes

if TYPE_CHECKING:
    from minesweeper.tui.play.coach_panel import CoachPanel

_POLL = 0.02  # Seconds between looks at work in the background.
_AFTERWARDS = {"review": "review", "share": "board code", "menu": "menu", "quit": "quit"}
_REMINDERS = {
    "playing": {"dig": "open", "flag": "flag", "hint": "hint", "odds": "odds", "pause": "pause"}
    | {"powers": "powers", "next": "next", "help": "help", "quit": "quit"},
    "won": {"new": "play again"} | _AFTERWARDS,
    "lost": {"new": "play again", "undo": "undo"} | _AFTERWARDS,
}


def play(app: Application, session: Session, cursor: Cell | None = None) -> None:
    app.replace_all(PlayScreen(app, session, cursor))


class PlayScreen(BoardScreen):
    def __init__(self, app: Application, session: Session, cursor: Cell | None = None) -> None:
        super().__init__(app)
        self.session = self.timed = session
        played = (e.cells[0] for e in reversed(session.record.entries) if len(e.cells) == 1)
        self.view = BoardView(session.game.grid, cursor or next(played, None))
        self._coaching: CoachPanel | None = None
        self._news: list[Paragraph] = []
        locked = () if rank_of(session.xp).grants else ("powers",)
        self._reminders = {
            status: tuple(self.reminder(c, does) for c, does in pairs.items() if c not in locked)
            for status, pairs in _REMINDERS.items()
        }
        self._commands: dict[str, Callable[[], object]] = {
            "dig": self._dig,
            "chord": lambda: self._dig() if self.game.at(*self.view.cursor) in OPEN else None,
            "flag": self._flag,
            "undo": self._undo,
            "new": self._new_game,
            "hint": lambda: self._coach().hint() if self.game.status != "won" else None,
            "odds": lambda: self._coach().toggle_odds(),
            "pause": lambda: app.push(interludes.Pause(self)),
            "go-to": lambda: app.push(interludes.GoTo(self)),
            "powers": self._powers,
            "review": self._review,
            "share": self._share,
        }
        if self.game.status != "playing":
            self.changed()

    @property
    def game(self) -> Game:
        return self.session.game

    def obey(self, command: str) -> bool:
        if command in self._commands:
            self._commands[command]()
        return command in self._commands

    def changed(self, news: str = "") -> None:
        """Call after each move that opened or closed a cell."""
        self._news = [(news, PLAIN)] if news else []
        if self._coaching or self.game.status == "lost":
            self._coach().game_changed()
        if self.game.status == "won":
            (headline, _), *others = messages.win_lines(self.session)
            self._news = [(headline, GOOD), *((t, ACCENT if best else PLAIN) for t, best in others)]
            if (award := self.session.saver.award) and not self.session.practice:
                self._news.append(rank_bar(award.total_xp))
        if self.game.status != "playing" and self.app.preferences.is_on("bell"):
            self.app.display.ring()

    def _coach(self) -> "CoachPanel":
        from minesweeper.tui.play.coach_panel import CoachPanel

        self._coaching = self._coaching or CoachPanel(self.session, self.view)
        return self._coaching

    def _dig(self) -> None:
        shielded = self.game.shielded
        if self.session.needs_board(self.view.cursor):
            interludes.Dealing(self, Dealer(self.session, self.view.cursor)).begin()
        elif self.session.dig(self.view.cursor):
            self.changed(messages.shield_news(shielded, self.session))

    def _flag(self) -> None:
        if self.session.mark(self.view.cursor, self.app.preferences.is_on("question_marks")):
            self._news = []
            if self._coaching:
                self._coaching.drop_hint()  # It may have named a wrong flag.

    def _undo(self) -> None:
        lost = self.game.status == "lost"
        if not self.session.undo():
            raise InputError("nothing to undo")
        self.changed("Play goes on as practice; the loss stands." * lost)

    def _new_game(self) -> None:
        record = self.session.record
        chosen = record.origin == Origin.DEALT or record.seed is not None
        kind = record.kind if chosen else last_choice(self.app.store)[1]
        left_behind = self.game.status == "playing" and record.entries and not self.session.problem
        play(self.app, new_game(self.app.store, record.level, kind))
        if left_behind:
            self.app.notices.append(("The game you left is kept: the menu continues it.", DIM))

    def _powers(self) -> None:
        from minesweeper.tui.play.powers import PowerScreen

        self.app.push(PowerScreen(self))

    def _review(self) -> None:
        from minesweeper.tui.play.replay import ReplayScreen

        if self.game.status != "playing":
            self.app.push(ReplayScreen(self.app, self.session.record, at_mistake=True))

    def _share(self) -> None:
        from minesweeper.tui.play.share import ShareScreen

        if self.game.status != "playing":
            self.app.push(ShareScreen(self.app, self.game.board))

    def tick(self) -> float:
        if not self._coaching:
            return IDLE_WAIT
        busy = self._coaching.busy
        self._coaching.collect()
        return _POLL if busy else IDLE_WAIT

    def close(self) -> None:
        self.session.close()
        if self._coaching:
            self._coaching.close()
        if self.session.problem and self.game.status == "playing" and self.session.record.entries:
            self.app.unsaved = self.session

    def draw(self, frame: Frame) -> None:
        self.draw_with(frame, self._words(frame), self._reminders[self.game.status])

    def draw_with(
        self,
        frame: Frame,
        words: Sequence[Paragraph],
        reminders: Sequence[Reminder],
        overlay: Overlay | None = None,
    ) -> int:
        """The board and status bar, with another screen's words. Returns their first row."""
        session, record = self.session, self.session.record
        overlay = overlay or (self._coaching.overlay if self._coaching else NO_OVERLAY)
        status_row, words_row = draw_stage(frame, self.view, self.game, overlay, words, reminders)
        name = f"{messages.board_name(record)} · {messages.KIND_NAMES[record.kind]}"
        draw_status(
            frame, status_row, name, self.view, self.game, session.stopwatch.ms, self._badge()
        )
        return words_row

    def _badge(self) -> Piece:
        session, award = self.session, self.session.saver.award
        if session.problem:
            return "not saved", BAD
        if self.game.shielded:
            return "shield up", GOOD
        if session.practice or session.timeline.assisted:
            return "practice" if session.practice else "assisted", DIM
        return rank_of(award.total_xp if award else session.xp).name, DIM

    def _words(self, frame: Frame) -> list[Paragraph]:
        words: list[Paragraph] = list(self._news)
        coaching, keymap = self._coaching, self.app.preferences.keymap
        if coaching and coaching.remark:
            more = f" Press {keymap.label('hint')} for more." * coaching.more
            lead = "You lost. " * (self.game.status == "lost")
            words = list(with_lead((lead, BAD), coaching.remark.text + more, frame))
        if coaching and not coaching.remark:
            words += coaching.odds_words(self.view.cursor)
        words += self.app.notices
        if self.session.problem and not (coaching and coaching.remark):
            words.append((messages.not_saved(self.session.problem), BAD))
        if not (words or self.game.opened):
            words = [
                (
                    f"Move with the arrows and press {keymap.label('dig')}, or click. "
                    "The first dig is always safe.",
                    DIM,
                )
            ]
        return words
