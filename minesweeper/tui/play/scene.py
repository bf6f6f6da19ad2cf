"""A game on screen: what the play screen shares with the screens that lie over it."""

from collections.abc import Callable

from minesweeper.engine.cell import Cell
from minesweeper.engine.level import Kind
from minesweeper.play import messages, start
from minesweeper.play.session import Session
from minesweeper.records.ranks import rank_of
from minesweeper.records.record import Move, Origin
from minesweeper.records.scoring import boards_name
from minesweeper.records.timeline import Timeline
from minesweeper.tui.board.motion import Wave
from minesweeper.tui.board.page import Counters, Keys, Page, Toggle, Words, draw_page
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN, SELECTED, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, bar
from minesweeper.tui.places import Play
from minesweeper.tui.play.coach_panel import CoachPanel
from minesweeper.tui.screen import Host, Screen
from minesweeper.tui.settings.keymap import Command

_WAVES = {"won": Wave.WIN, "lost": Wave.LOSS}
_TERMS = (
    "3BV is the fewest digs that clear a board. Efficiency (Eff.) is 3BV per click.",
    "A chord digs around a number that has its flags. Options can hide counters.",
)
_TERMS_TOLD = "counters explained"  # What the store remembers it by.
_STANDS_OUT_MS = 700
_RIPPLES_FROM = 8  # Cells: more than a chord opens by itself.


def counters(timeline: Timeline, ms: int) -> Counters:
    """In play the 3BV is what the open cells show of it: the true figure would give cells away."""
    if not timeline.is_alone:
        return []
    game, clicks = timeline.game, timeline.clicks
    solved = game.seen_three_bv() if game.status == "playing" else game.solved_three_bv()
    ms = ms if game.status == "playing" else timeline.ms
    # A game from the editor begins with cells that no click opened.
    earned = clicks.total and timeline.record.entries[0].move != Move.UNCOVER
    return [
        ("3BV", str(solved)),
        ("3BV/s", f"{1000 * solved / ms:.2f}" if ms and earned else "-"),
        ("Eff.", f"{solved / clicks.total:.0%}" if earned else "-"),
        ("Clicks", str(clicks.total)),
        ("Left", str(clicks.left)),
        ("Right", str(clicks.right)),
        ("Chord", str(clicks.chord)),
    ]


def counter_terms(host: Host) -> list[Paragraph]:
    """What the counters mean, until `note_terms_told`."""
    return [] if host.store.recall(_TERMS_TOLD) else [(line, DIM) for line in _TERMS]


def note_terms_told(host: Host) -> None:
    host.store.remember(**{_TERMS_TOLD: "yes"})


class Scene:
    def __init__(self, host: Host, session: Session, cursor: Cell | None) -> None:
        self.host, self.session = host, session
        played = (e.cells[0] for e in reversed(session.record.entries) if len(e.cells) == 1)
        self.view = BoardView(session.game.grid, cursor or next(played, None))
        self.panel: CoachPanel | None = None
        self.news: list[Paragraph] = []
        if session.ghost and session.won_before_ms:
            earlier = messages.against(session.ghost, session.won_before_ms)
            self.news.append((f"You have won this board before. {earlier}", GOOD))
        self.toggle: Callable[[], Toggle | None] = lambda: None
        self.opened = session.game.opened
        self._count = self._stands_out_until = 0  # Of an exercise.

    @property
    def has_counters(self) -> bool:
        return self.host.preferences.is_on("counters")

    @property
    def overlay(self) -> Overlay:
        return self.panel.overlay if self.panel else Overlay()

    def coach(self) -> CoachPanel:
        if not self.panel:
            self.panel = CoachPanel(self.session, self.view)
        return self.panel

    def dig(self, cell: Cell, moved: tuple[Cell, ...] = (), news: str = "") -> None:
        shielded = self.session.game.shielded
        if self.session.dig(cell, moved):
            self.changed(messages.shield_news(shielded, self.session) or news)

    def changed(self, news: str = "") -> None:
        """Call after each move that opened or closed a cell."""
        game, preferences = self.session.game, self.host.preferences
        status = game.status
        gained = game.opened - self.opened
        self.opened = game.opened
        wave = _WAVES.get(status, Wave.OPENING if gained > _RIPPLES_FROM else None)
        if wave and preferences.is_on("motion"):
            self.view.animate(wave)
        self.news = [(news, PLAIN)] if news and status != "lost" else []
        if self.panel or status == "lost":
            self.coach().game_changed()
        if status == "lost":
            self.coach().hint()
        if status != "playing" and preferences.is_on("bell"):
            self.host.ring()

    def retry(self) -> None:
        session = start.retried_game(self.host.store, self.session.record)
        session.exercise = self.session.exercise
        self.host.open(Play(session))
        self.host.notices.append(("The same board, as practice: no XP and no best time.", DIM))

    def start_anew(self) -> None:
        record, store = self.session.record, self.host.store
        is_dealt = record.origin == Origin.DEALT or record.seed is not None
        left_behind = self.session.game.status == "playing" and bool(record.entries)
        kind = record.kind if is_dealt or record.kind == Kind.SAFE else start.last_choice(store)[1]
        if technique := self.session.needs:
            self.host.open(Play(start.needing_game(store, record.level, technique)))
        else:
            self.host.open(Play(start.new_game(store, record.level, kind, guesses=record.guesses)))
        if left_behind:
            self.host.notices.append(("The game you left is kept: the menu continues it.", DIM))

    def draw(self, frame: Frame, words: Words, keys: Keys, overlay: Overlay | None = None) -> int:
        """Returns the row of the first words."""
        session, record = self.session, self.session.record
        names = messages.board_name(record), boards_name(record.kind, record.guesses)
        ms = max(0, session.stopwatch.ms)
        page = Page(names, ms, self._badge(), words, keys, self.toggle(), self._counters)
        game = self.panel.earlier if self.panel and self.panel.earlier else session.game
        return draw_page(frame, self.view, game, overlay or self.overlay, page)

    def _counters(self) -> Counters:
        timeline = self.session.timeline
        if not (timeline.game.opened and self.has_counters):
            return []
        ms = self.session.stopwatch.ms  # Its seconds, so that a step redraws no figure.
        return counters(timeline, max(timeline.ms, ms - ms % 1000))

    def contest_words(self) -> list[Paragraph]:
        """How the player stands against an earlier game."""
        session, exercise = self.session, self.session.exercise
        if not exercise:
            return self._race_words()
        count, ms = exercise.count(session.timeline), session.stopwatch.ms
        if count > self._count:
            self._stands_out_until = ms + _STANDS_OUT_MS
        self._count = count
        stands_out = session.stopwatch.running and ms < self._stands_out_until
        return [(exercise.line(session.timeline), SELECTED if stands_out else ACCENT)]

    def _race_words(self) -> list[Paragraph]:
        session, ghost = self.session, self.session.ghost
        if not ghost:
            return []
        if session.game.status != "playing":
            key = self.host.preferences.keymap().label(Command.SUMMARY)
            answer = f" {key} gives a line to send back." if ghost.name else ""
            return [(messages.race_result(session) + answer, ACCENT)]
        opened = session.game.opened, ghost.opened_at(session.stopwatch.ms)
        percents = (messages.percent_dug(session.record.level, cells) for cells in opened)
        name = ghost.name or f"Ghost{ghost.at_speed}"
        width = 15 - len(name) // 4  # So that the line fits 80 columns.
        yours, its = ([*bar(dug / 100, width), (f" {dug:>3}%  ", PLAIN)] for dug in percents)
        lead = f"{messages.race_line(session):<13}", ACCENT
        return [[("You ", STRONG), *yours, (f"{name} ", STRONG), *its, lead]]

    def _badge(self) -> Piece:
        session, award = self.session, self.session.saver.award
        if session.store.problem:
            return "not saved", BAD
        if session.game.shielded:
            return "shield up", GOOD
        if session.practice or session.timeline.assisted:
            return "practice" if session.practice else "assisted", DIM
        if session.rules.competition:
            return "competition", ACCENT
        return rank_of(award.total_xp if award else session.xp).name, DIM


class BoardDialog(Screen):
    """A screen that leaves the game's board in sight, and takes over the keys."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.host)
        self.scene = scene
        scene.view.pressed = []
