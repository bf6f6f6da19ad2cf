"""Learn: the list of lessons, and one being played."""

from functools import partial

from minesweeper.coach.lessons import LESSONS, is_solved, objection, set_up
from minesweeper.engine.game import Game
from minesweeper.engine.show import OPEN
from minesweeper.history.record import Move
from minesweeper.tui.board.cursor_screen import CursorScreen
from minesweeper.tui.board.page import RULERS, Page, draw_page
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, Host
from minesweeper.tui.settings.keymap import Command


class LessonList(ListScreen):
    title = "Learn"

    def refresh(self) -> None:
        self._list([])  # Lessons can be played even if nothing can be read.
        self._list(self.host.store.recall("lessons").split(";"))

    def _list(self, done: list[str]) -> None:
        self.done = done
        self.items = [
            Item(f"{n + 1}  {lesson.title}", partial(self.open, n), "done" * (lesson.title in done))
            for n, lesson in enumerate(LESSONS)
        ]

    def open(self, number: int) -> None:
        self.selected = number
        self.host.push(LessonScreen(self.host, self, number))


class LessonScreen(CursorScreen):
    def __init__(self, host: Host, lessons: LessonList, number: int) -> None:
        self._lessons, self._number, self._lesson = lessons, number, LESSONS[number]
        self._game = set_up(self._lesson)
        self._objection: str | None = None
        super().__init__(host, BoardView(self._game.grid))
        self.on(Command.DIG, partial(self._try, Move.DIG))
        self.on(Command.FLAG, partial(self._try, Move.FLAG))

    @property
    def game(self) -> Game:
        return self._game

    def _try(self, move: Move) -> None:
        game, cell = self._game, self.view.cursor
        if is_solved(self._lesson, game):
            if move == Move.DIG:
                self.host.back()
                if self._number + 1 < len(LESSONS):
                    self._lessons.open(self._number + 1)
            return
        self._objection = objection(self._lesson, game, move, cell)
        if self._objection:
            return
        if game.at(*cell) in OPEN:
            (game.flag_chord if move == Move.FLAG else game.chord)(*cell)
        else:
            (game.flag if move == Move.FLAG else game.reveal)(*cell)
        if is_solved(self._lesson, game):
            done = {*self._lessons.done, self._lesson.title}
            self.host.store.remember(lessons=";".join(sorted(done)))

    def draw(self, frame: Frame) -> None:
        keymap, lesson = self.keymap, self._lesson
        task = lesson.task.format(dig=keymap.label(Command.DIG), flag=keymap.label(Command.FLAG))
        words: list[Paragraph] = [(task, PLAIN)]
        keys = self.reminders((Command.DIG, "open"), (Command.FLAG, "flag"), BACK)
        if is_solved(lesson, self._game):
            words = [(f"Well done! {lesson.reason}", GOOD)]
            last = self._number + 1 == len(LESSONS)
            keys = self.reminders((Command.DIG, "finish" if last else "next lesson"), BACK)
        elif self._objection:
            words.insert(0, (self._objection, BAD))
        badge = (f"lesson {self._number + 1} of {len(LESSONS)}", DIM)
        page = Page([lesson.title], None, badge, words, keys, self.mode_toggle())
        draw_page(frame, self.view, self._game, RULERS, page)
