"""The game itself."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import FLAG
from minesweeper.errors import InputError
from minesweeper.phrases import seconds, sentence
from minesweeper.play import messages
from minesweeper.play.rules import ForbiddenMoveError, PlayRules
from minesweeper.play.session import Session
from minesweeper.records.ranks import rank_of
from minesweeper.records.record import Entry, Guesses, Move, Origin
from minesweeper.tui.board.cursor_screen import CursorScreen
from minesweeper.tui.board.mouse_buttons import how_to_flag
from minesweeper.tui.board.page import room_for_words
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.rank_bar import rank_bar
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN, SELECTED
from minesweeper.tui.drawing.widgets import Paragraph, fitted, lay_out, text_width
from minesweeper.tui.places import Replay, Train
from minesweeper.tui.play.coach_panel import CoachPanel
from minesweeper.tui.play.countdown import CountdownScreen
from minesweeper.tui.play.dealing import DealingScreen
from minesweeper.tui.play.go_to import GoToScreen
from minesweeper.tui.play.guess_rules import dig_by_the_rule
from minesweeper.tui.play.powers import PowerScreen
from minesweeper.tui.play.scene import BoardDialog, Scene, counter_terms, note_terms_told
from minesweeper.tui.screen import IDLE_WAIT, POLL, Help, Host, MenuItem
from minesweeper.tui.settings.keymap import IN_COMPETITION, Command
from minesweeper.tui.terminal.events import Button, Mouse, Phase

if TYPE_CHECKING:
    from minesweeper.tui.play.afterword import Afterword

_IN_PLAY = {Command.DIG: "dig", Command.FLAG: "flag", Command.HINT: "hint", Command.ODDS: "odds"}
_IN_PLAY |= {Command.PAUSE: "pause", Command.POWERS: "powers", Command.MENU: "menu"}
_IN_PLAY |= {Command.NEXT: "next", Command.NEW: "new game"}
_AFTERWARDS = {Command.RETRY: "retry", Command.REVIEW: "replay", Command.SUMMARY: "share"}
_AFTERWARDS |= {Command.SHARE: "code", Command.MENU: "menu"}
_GHOST_FRAME = 0.1  # Seconds.
_REMINDERS = {
    "playing": _IN_PLAY | {Command.HELP: "help"},
    "won": {Command.NEW: "new game"} | _AFTERWARDS,
    "lost": {Command.NEW: "new game", Command.DRILL: "drill it", Command.UNDO: "undo"}
    | _AFTERWARDS,
}


class PlayScreen(CursorScreen):
    has_afterword = True

    def __init__(self, host: Host, session: Session, cursor: Cell | None = None) -> None:
        self.session = session
        is_on = host.preferences.is_on
        habits = is_on("competition"), is_on("no_flags"), is_on("auto_flag")
        session.rules = PlayRules(*habits, session.record.origin)
        self.play_rules = session.rules
        if not (session.ghost and session.game.status == "playing"):
            self.timed = session  # A race is timed from the end of its countdown.
        scene = self.scene = Scene(host, session, cursor)
        super().__init__(host, scene.view)
        self._afterword: Afterword | None = None
        self._terms = counter_terms(host) if scene.has_counters else []
        self._has_told_terms = False
        self._flaw = session.timeline.flaw  # The last that was told of.
        self._earlier_moves = len(self.moves())
        self.on(Command.DIG, self._dig)
        self.on(Command.FLAG, self._flag)
        self.on(Command.UNDO, self._undo)
        self.on(Command.NEW, scene.start_anew)
        self.on(Command.HINT, lambda: scene.coach().hint())
        self.on(Command.STEP_BACK, lambda: scene.coach().step_back())
        self.on(Command.ODDS, lambda: scene.coach().toggle_odds())
        self.on(Command.PAUSE, lambda: self._stop_clock(partial(host.push, PauseScreen(scene))))
        self.on(Command.HELP, partial(self._stop_clock, self.actions[Command.HELP]))
        self.on(Command.GO_TO, self._go_to)
        self.on(Command.POWERS, self._powers)
        self.on(Command.REVIEW, self._review)
        self.on(Command.SHARE, partial(self._share, summary=False))
        self.on(Command.SUMMARY, partial(self._share, summary=True))
        self.on(Command.DRILL, self._drill)
        self.on(Command.MENU, partial(self._stop_clock, self._leave))
        self.on(Command.RETRY, scene.retry)
        scene.toggle = self.mode_toggle
        if session.rules.competition:
            self.meanings |= IN_COMPETITION
        if session.rules.no_flags:
            self.meanings |= {Command.FLAG: "", Command.FLAG_MODE: ""}
            self.actions[Command.FLAG_MODE] = self._tell_of_no_flags
        if self.game.status != "playing":
            scene.changed()

    @property
    def game(self) -> Game:
        return self.session.game

    def moves(self) -> Sequence[Entry]:
        return self.session.record.entries

    def press(self, key: str) -> None:
        self.session.uses_mouse = False
        super().press(key)

    def mouse(self, mouse: Mouse) -> None:
        self.session.uses_mouse = True
        super().mouse(mouse)

    def waste_click(self, miss: Move, cell: Cell) -> None:
        if self.moves():  # A click on nothing begins no game.
            self.session.play(miss, cell)

    def help(self) -> Help:
        rules = messages.rules(self.game.grid.shape_name)
        return Help(self.keymap, self.meanings, rules, is_for_a_game=True)

    def refresh(self) -> None:
        super().refresh()
        if not self.timed:
            self.host.push(CountdownScreen(self.scene))
            self.timed = self.session

    def _tell_of_no_flags(self) -> None:
        if not self.host.preferences.was_told_of_no_flags:
            self.host.preferences.was_told_of_no_flags = True
            self.host.notices.append((sentence(self.session.rules.refusal(Move.FLAG)), DIM))

    @property
    def _is_a_daily(self) -> bool:
        return self.session.record.origin == Origin.DAILY

    def _stop_clock(self, leave: Callable[[], object]) -> None:
        leave()
        self._tell_of_a_break()

    def _tell_of_a_break(self) -> None:
        if not self._flaw and (news := messages.lost_best_time(self.session)):
            self.host.notices.append((news, PLAIN))
        self._flaw = self.session.timeline.flaw

    def _leave(self) -> None:
        self.host.back()
        if self._is_a_daily:
            self.host.open(MenuItem.TODAY)

    def obey(self, command: Command | None) -> None:
        is_off = self.play_rules.competition and command and IN_COMPETITION.get(command) == ""
        tells_why = command in (Command.HINT, Command.STEP_BACK) and self.game.status == "lost"
        if is_off and not tells_why:
            self.host.notices.append(("That key is off in competition.", DIM))
        else:
            super().obey(command)

    def _dig(self) -> None:
        cell = self.view.cursor
        if self.session.needs_board(cell):
            DealingScreen(self.scene).begin()
        elif self.session.record.guesses == Guesses.LUCK:
            self.scene.dig(cell)
        else:
            dig_by_the_rule(self.scene, cell)

    def _flag(self) -> None:
        question_marks = self.host.preferences.is_on("question_marks")
        try:
            changed = self.session.mark(self.view.cursor, question_marks)
        except ForbiddenMoveError:
            self._tell_of_no_flags()
            return
        if changed:
            self.scene.news = []
            if self.scene.panel:
                self.scene.panel.drop_hint()  # It may have named a wrong flag.

    def _undo(self) -> None:
        lost = self.game.status == "lost"
        if not self.session.undo():
            raise InputError("nothing to undo")
        self.scene.changed("Play goes on as practice; the loss stands." if lost else "")

    def _go_to(self) -> None:
        self.host.push(GoToScreen(self.scene))

    def _powers(self) -> None:
        self.host.push(PowerScreen(self.scene))

    def _review(self) -> None:
        if self.game.status != "playing":
            self.host.open(Replay(self.session.record, at_mistake=True))

    def _drill(self) -> None:
        if self.game.status == "lost" or self._costliest:
            self.host.open(Train(game=self.session.record))

    @property
    def _costliest(self) -> str:
        return self._afterword.costliest if self._afterword else ""

    def _share(self, summary: bool) -> None:
        from minesweeper.tui.play.share import ShareScreen

        if self.game.status != "playing":
            self.host.push(ShareScreen(self.host, self.session.timeline, summary))

    def tick(self) -> float:
        self._tell_of_a_break()  # Ctrl-Z and a sleeping computer stop the clock too.
        if self._terms and self.game.status != "playing" and not self._has_told_terms:
            self._has_told_terms = True
            note_terms_told(self.host)
        is_first_win = self.game.status == "won" and not self.session.timeline.went_on
        if is_first_win and self.has_afterword and not self._afterword:
            from minesweeper.tui.play.afterword import Afterword  # It loads the whole trainer.

            self._afterword = Afterword(self, self.session)
        if self._afterword and self._afterword.collect():
            return POLL
        if self.scene.panel and self.scene.panel.collect():
            return POLL
        racing = (self.session.ghost or self.session.exercise) and self.session.stopwatch.running
        return min(super().tick(), _GHOST_FRAME if racing else IDLE_WAIT)

    def close(self) -> None:
        self.session.close()
        if self.session.ghost and self.session.ghost.name and self.session.timeline.ending:
            from minesweeper.tui.play.share import challenge_line

            self.host.part_with(challenge_line(self.host, self.session.record))
        super().close()
        if self.scene.panel:
            self.scene.panel.close()

    def draw(self, frame: Frame) -> None:
        shown = _REMINDERS[self.game.status] | {Command.QUIT: "quit"}
        if self._is_a_daily and self.game.status != "playing":
            del shown[Command.MENU]
            shown = {Command.MENU: "back to Today"} | shown
        shown = {command: word for command, word in shown.items() if self.meanings[command]}
        if not rank_of(self.session.xp).grants:
            shown.pop(Command.POWERS, "")
        panel = self.scene.panel
        if not (panel and panel.was_avoidable):
            shown.pop(Command.DRILL, "")
        words = self._with_terms(self._words(frame), frame)
        self.scene.draw(frame, words, self.reminders(*shown.items()))

    def _footnotes(self, panel: CoachPanel) -> list[Piece]:
        if panel.shows_verdict and self.scene.has_counters:
            return [(line, DIM) for line in messages.loss_lines(self.session)]
        if panel.shows_verdict and not self.session.timeline.went_on:
            dug = messages.percent_dug(self.session.record.level, self.game.opened)
            return [(f"You dug {dug}% of the board in {seconds(self.session.timeline.ms)}.", DIM)]
        if panel.remark and panel.remark.guess and self.session.charges_left("probe"):
            return [(f"A probe ({self.keymap.label(Command.POWERS)}) digs it at no risk.", DIM)]
        return []

    def _words(self, frame: Frame) -> list[Paragraph]:
        panel, problem = self.scene.panel, self.session.store.problem
        if panel and panel.remark:
            notes = self.host.notices or self._footnotes(panel)
            contest = self.scene.contest_words() if panel.shows_verdict else []
            return [*contest, *panel.words(frame, self.keymap), *notes]
        before = [*self.scene.contest_words(), *self.scene.news]
        if self.session.waits_for_a_move:
            before.append(("The clock starts at your first move.", DIM))
        after = [*(panel.odds_words(frame) if panel else ()), *self.host.notices]
        if problem:
            after.append((problem, BAD))
        words = [*before, *self._result(frame, before + after), *after]
        return [*self._shape_line(), *(words or self._tips())]

    def _with_terms(self, words: list[Paragraph], frame: Frame) -> list[Paragraph]:
        """Through the first game with counters, whenever there is room."""
        if not (self._terms and self.game.opened) or self.scene.overlay.odds:
            return words
        if self.game.status == "playing" and self.scene.overlay.marks:
            return words
        both = words + self._terms
        return both if len(lay_out(both, frame)) <= room_for_words(frame, self.view) else words

    def _result(self, frame: Frame, beside: list[Paragraph]) -> list[Paragraph]:
        """The award comes once the game is stored, which may be later than the win."""
        if self.game.status != "won":
            return []
        session, award = self.session, self.session.saver.award
        clicks = self._afterword.clicks.result if self._afterword else None
        lines = messages.win_lines(session, clicks, text_width(frame), self.scene.has_counters)
        (headline, _), *others = lines
        words: list[Paragraph] = [(headline, GOOD)]
        words += [(text, ACCENT if cheer else PLAIN) for text, cheer in others]
        if others and others[-1][1]:  # One banner: two would run into each other.
            words[-1] = f"★ {others[-1][0]} ★", SELECTED
        extras: list[Paragraph] = []
        if award and not session.practice:
            # The bar fills while the win sweeps the board.
            to_come = award.xp * (1 - self.view.motion.share) if self.view.motion else 0
            extras.append(rank_bar(award.total_xp - round(to_come)))
        if costliest := self._costliest:
            extras.append((f"{costliest} {self.keymap.label(Command.DRILL)} drills it.", PLAIN))
        if self._afterword:  # Where there is no room the first go, and news is told only once.
            last = (self._afterword.usual, PLAIN), (self._afterword.news, GOOD)
            extras += [line for line in last if line[0]]
        rows = room_for_words(frame, self.view) - len(lay_out(beside, frame))
        while extras and len(fitted(words + extras, frame, rows)) > rows:
            del extras[0]
        return [*fitted(words + extras, frame, rows)]

    def _shape_line(self) -> list[Paragraph]:
        """Until the first move of this sitting."""
        grid = self.game.grid
        if grid.shape_name == SQUARE or len(self.moves()) > self._earlier_moves:
            return []
        return [(f"{grid.shape.about} Neighbours are lit.", PLAIN)]

    def _tips(self) -> list[Paragraph]:
        tips: list[Paragraph] = []
        if not self.game.opened:
            how = f"Move with the arrows and press {self.keymap.label(Command.DIG)}, or click."
            tips.append((f"{how} The first dig is always safe.", DIM))
        # A player with no XP yet keeps this one in sight until they have placed a flag.
        is_due = (not self.session.xp or len(self.moves()) <= 1) and not self.play_rules.no_flags
        flagging = how_to_flag(self.keymap, self.play_rules.has_flag_mode)
        if flagging and is_due and self.game.status == "playing" and FLAG not in self.game.show:
            tips.append((flagging, DIM))
        return tips


class PauseScreen(BoardDialog):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.on(Command.PAUSE, self.host.back, "Resume")
        self.on(Command.DIG, self.host.back, "Resume")
        self.on(Command.NEW, scene.start_anew)

    def mouse(self, mouse: Mouse) -> None:
        if (mouse.button, mouse.phase) == (Button.LEFT, Phase.RELEASE):
            self.host.back()

    def draw(self, frame: Frame) -> None:
        keys = self.reminders((Command.PAUSE, "resume"), (Command.QUIT, "quit"))
        self.scene.draw(frame, [("Paused", ACCENT), *self.host.notices], keys, Overlay(blank=True))
