"""Learn: the list of lessons, and one being taken."""

from functools import partial

from minesweeper.drills.answer import Answer
from minesweeper.drills.course import (
    CHAPTERS,
    LESSONS,
    chapter_of,
    first_position,
    lesson_after,
    walk_through,
)
from minesweeper.drills.drill import Drill
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index
from minesweeper.engine.level import parse_level
from minesweeper.engine.position import Position
from minesweeper.engine.show import HIDDEN, OPEN
from minesweeper.play import start
from minesweeper.play.background import Job
from minesweeper.proofs.techniques import Technique
from minesweeper.school.pupil import PASSED, Pupil, next_lesson
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.menus.small_boards import board_picture
from minesweeper.tui.places import Play
from minesweeper.tui.screen import Host
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen, offer_board

_WIDE_ENOUGH, _HIGH_ENOUGH = 80, 20  # For three columns, which show the whole course at once.
_CHAPTERS_A_COLUMN = 2  # The last column takes the rest.


class LessonList(ListScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.cross_columns()
        self.selected = next_lesson(host.store) or 0

    def refresh(self) -> None:
        passed = self.host.store.lessons()
        self.items = []
        for number, lesson in enumerate(LESSONS):
            sign = "✓" if lesson.title in passed else number + 1
            label = f"{sign:>2} {lesson.title}"
            chapter = CHAPTERS.get(lesson.title)
            self.items.append(
                Item(label, partial(self.open, number), "", lesson.idea, group=chapter)
            )
        count = sum(lesson.title in passed for lesson in LESSONS)
        self.title = f"Learn · {count} of {len(LESSONS)} passed" if count else "Learn"

    def columns(self, frame: Frame) -> list[range]:
        if frame.width < _WIDE_ENOUGH or frame.height < _HIGH_ENOUGH:
            return super().columns(frame)
        chapters = [number for number, item in enumerate(self.items) if item.group]
        first, second, third, *_ = chapters[::_CHAPTERS_A_COLUMN]
        return [range(first, second), range(second, third), range(third, len(LESSONS))]

    def panels(self) -> list[Panel]:
        lesson = LESSONS[self.selected]
        picture = None
        if lesson.example:
            position = Position.from_text(lesson.example.position)
            picture = board_picture(position.grid, position.show)
        return [Panel(lesson.title, [(lesson.idea, PLAIN)], picture)]

    def open(self, number: int) -> None:
        self.selected = number
        self.host.push(LessonScreen(self.host, self, number))


class LessonScreen(DrillScreen):
    """It shows the idea on one position, and then asks for several right in a row."""

    cursor_follows_remarks = True

    def __init__(self, host: Host, lessons: LessonList | None, number: int) -> None:
        """With no list of `lessons`, it goes back once it is passed."""
        super().__init__(host)
        self._lessons = lessons
        self._number = number
        self._lesson = LESSONS[number]
        self.title = self._lesson.title
        self._pupil = Pupil(host.store, self._lesson)
        self._has_shown = False
        if self._lesson.tactics:
            self.teach_clicks()
        self.next_drill = Job(first_position, self._lesson, inline=True)

    def _request(self) -> None:
        quick = self._lesson.technique == Technique.ONE_NUMBER
        self.next_drill = self.own(Job(self._pupil.exercise_maker(), self._pupil.seed(), quick))

    def begin(self, drill: Drill | None) -> Answer:
        answer = self._pupil.begin(drill or self._pupil.exercise())
        if not self._has_shown:
            self._has_shown = True
            *steps, last = walk_through(self._lesson, answer)
            if self._lesson.by_chord:
                chord = f"{self.keymap.label(Command.DIG)} on the lit number is all that it takes."
                last = last._replace(text=f"{last.text} {chord}")
            self.explain([*steps, last])
            self._request()
        return answer

    def change_board(self, view: BoardView) -> None:
        if self.answer:
            view.cursor = _neutral_cell(self.answer.game, view.cursor)
        super().change_board(view)

    def ended(self, answer: Answer) -> None:
        self._pupil.note(answer)
        self.news = [(self._pupil.standing(), GOOD if self._pupil.passed else DIM)]
        if not self._pupil.passed:
            self._request()
            return
        if not self._lessons:
            self.news = [(PASSED, GOOD)]
        self.news += offer_board(self, self._lesson.technique, self._lesson.shape)

    def go_on(self) -> None:
        if not self._pupil.passed:
            super().go_on()
        elif not self._lessons:
            self.host.back()
        elif not lesson_after(self._lesson):
            store, shape = self.host.store, self._lesson.shape
            level, kind = start.last_choice(store)
            if level.shape != shape:
                level = parse_level("beginner", shape)
            self.host.open(Play(start.new_game(store, level, kind)))
        else:
            self.host.back()
            self._lessons.open(self._number + 1)

    def task(self, answer: Answer) -> list[Paragraph]:
        dig = self.keymap.label(Command.DIG)
        flag = self.keymap.label(Command.FLAG)
        return [(self._pupil.task(answer, dig, flag, chord=dig), PLAIN)]

    def sides(self) -> list[Panel]:
        passed = self.host.store.lessons()
        title = chapter_of(self._lesson)
        chapter: list[Paragraph] = []
        for lesson in (one for one in LESSONS if chapter_of(one) == title):
            sign = "✓" if lesson.title in passed else " "
            chapter.append([(f"{sign} {lesson.title}", ACCENT if lesson == self._lesson else DIM)])
        words = Panel("The idea", [(self._lesson.idea, PLAIN)])
        if self.remarks and self.remarks[0].text == self._lesson.idea:  # It is below the board.
            words = Panel("An example", [("Follow it step by step. Then it is your turn.", DIM)])
        return [words, Panel(title, chapter)]

    def badge(self) -> Piece:
        return f"lesson {self._number + 1} of {len(LESSONS)}", DIM


def _neutral_cell(game: Game, centre: Cell) -> Cell:
    """A blank, or else a finished number: it hints at nothing, and a stray key there is no move."""
    here = game.grid.index(*centre)

    def rank(index: Index) -> tuple[bool, bool, float]:
        beside_hidden = bool(game.around(index, (HIDDEN,)))
        return beside_hidden, game.show[index] > 0, game.grid.distance(index, here)

    opened = (index for index, value in enumerate(game.show) if value in OPEN)
    return game.grid.cell(min(opened, key=rank))
