"""Learn: the list of lessons, and one being played."""

from functools import partial

from minesweeper.coach.lessons import LESSONS, is_solved, objection, set_up
from minesweeper.engine.game import Game
from minesweeper.engine.show import OPEN
from minesweeper.history.record import Move
from minesweeper.tui.application import Application
from minesweeper.tui.board.cursor_screen import BoardScreen
from minesweeper.tui.board.page import RULERS, draw_stage, draw_status
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import BACK, Paragraph
from minesweeper.tui.menus.listing import Item, ListScreen


class LessonList(ListScreen):
    title = "Learn"

    def refresh(self) -> None:
        self._list([])  # Lessons can be played even if nothing can be read.
        self._list(self.app.store.recall("lessons").split(";"))

    def _list(self, done: list[str]) -> None:
        self.done = done
        self.items = [
            Item(f"{n + 1}  {lesson.title}", partial(self.open, n), "done" * (lesson.title in done))
            for n, lesson in enumerate(LESSONS)
        ]

    def open(self, number: int) -> None:
        self.selected = number
        self.app.push(LessonScreen(self.app, self, number))


class LessonScreen(BoardScreen):
    def __init__(self, app: Application, lessons: LessonList, number: int) -> None:
        super().__init__(app)
        self._lessons, self._number, self._lesson = lessons, number, LESSONS[number]
        self._game = set_up(self._lesson)
        self._objection: str | None = None
        self.view = BoardView(self._game.grid)

    @property
    def game(self) -> Game:
        return self._game

    def obey(self, command: str) -> bool:
        if command not in ("dig", "chord", "flag"):
            return False
        if not is_solved(self._lesson, self._game):
            self._try(Move.FLAG if command == "flag" else Move.DIG)
        elif command == "dig":
            self.app.back()
            if self._number + 1 < len(LESSONS):
                self._lessons.open(self._number + 1)
        return True

    def _try(self, move: Move) -> None:
        game, cell = self._game, self.view.cursor
        self._objection = objection(self._lesson, game, move, cell)
        if self._objection:
            return
        if game.at(*cell) in OPEN:
            (game.flag_chord if move == Move.FLAG else game.chord)(*cell)
        else:
            (game.flag if move == Move.FLAG else game.reveal)(*cell)
        if is_solved(self._lesson, game):
            done = {*self._lessons.done, self._lesson.title}
            self.app.store.remember(lessons=";".join(sorted(done)))

    def draw(self, frame: Frame) -> None:
        keymap, lesson = self.app.preferences.keymap, self._lesson
        task = lesson.task.format(dig=keymap.label("dig"), flag=keymap.label("flag"))
        words: list[Paragraph] = [(task, PLAIN)]
        reminders = [self.reminder("dig", "open"), self.reminder("flag", "flag"), BACK]
        if is_solved(lesson, self._game):
            words = [(f"Well done! {lesson.reason}", GOOD)]
            last = self._number + 1 == len(LESSONS)
            reminders = [self.reminder("dig", "finish" if last else "next lesson"), BACK]
        elif self._objection:
            words.insert(0, (self._objection, BAD))
        row, _ = draw_stage(frame, self.view, self._game, RULERS, words, reminders)
        badge = (f"lesson {self._number + 1} of {len(LESSONS)}", DIM)
        draw_status(frame, row, lesson.title, self.view, self._game, None, badge)
