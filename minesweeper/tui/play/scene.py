"""A game on screen: what the play screen shares with the screens that lie over it."""

from typing import TYPE_CHECKING

from minesweeper.app import messages, start
from minesweeper.app.session import Session
from minesweeper.history.ranks import rank_of
from minesweeper.history.record import Origin
from minesweeper.notation.cell import Cell
from minesweeper.tui.board.page import NO_OVERLAY, Keys, Page, Words, draw_page
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.styles import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, rank_bar
from minesweeper.tui.screen import Host, Play, Screen

if TYPE_CHECKING:
    from minesweeper.tui.play.coach_panel import CoachPanel


class Scene:
    def __init__(self, host: Host, session: Session, cursor: Cell | None) -> None:
        self.host, self.session = host, session
        played = (e.cells[0] for e in reversed(session.record.entries) if len(e.cells) == 1)
        self.view = BoardView(session.game.grid, cursor or next(played, None))
        self.panel: CoachPanel | None = None
        self.news: list[Paragraph] = []

    def coach(self) -> "CoachPanel":
        from minesweeper.tui.play.coach_panel import CoachPanel  # It loads the solver.

        self.panel = self.panel or CoachPanel(self.session, self.view)
        return self.panel

    def changed(self, news: str = "") -> None:
        """Call after each move that opened or closed a cell."""
        status = self.session.game.status
        self.news = [(news, PLAIN)] if news and status != "won" else []
        if self.panel or status == "lost":
            self.coach().game_changed()
        if status != "playing" and self.host.preferences.is_on("bell"):
            self.host.ring()

    def win_words(self) -> list[Paragraph]:
        """The award comes once the game is stored, which may be later than the win."""
        session, award = self.session, self.session.saver.award
        if session.game.status != "won":
            return []
        (headline, _), *others = messages.win_lines(session)
        news = [(text, ACCENT if cheer else PLAIN) for text, cheer in others]
        rank = [rank_bar(award.total_xp)] if award and not session.practice else []
        return [(headline, GOOD), *news, *rank]

    def start_anew(self) -> None:
        session, record, store = self.session, self.session.record, self.host.store
        picked = record.origin == Origin.DEALT or record.seed is not None
        left_behind = session.game.status == "playing" and record.entries
        kind = record.kind if picked else start.last_choice(store)[1]
        self.host.open(Play(start.new_game(store, record.level, kind)))
        if left_behind:
            self.host.notices.append(("The game you left is kept: the menu continues it.", DIM))

    def draw(self, frame: Frame, words: Words, keys: Keys, overlay: Overlay | None = None) -> int:
        """Returns the row of the first words."""
        session, record = self.session, self.session.record
        overlay = overlay or (self.panel.overlay if self.panel else NO_OVERLAY)
        names = messages.board_name(record), messages.KIND_NAMES[record.kind]
        page = Page(names, session.stopwatch.ms, self._badge(), words, keys)
        return draw_page(frame, self.view, session.game, overlay, page)

    def _badge(self) -> Piece:
        session, award = self.session, self.session.saver.award
        if session.problem:
            return "not saved", BAD
        if session.game.shielded:
            return "shield up", GOOD
        if session.practice or session.timeline.assisted:
            return "practice" if session.practice else "assisted", DIM
        return rank_of(award.total_xp if award else session.xp).name, DIM


class Interlude(Screen):
    """It keeps the board in place, and takes over the keys."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.host)
        self.scene = scene
