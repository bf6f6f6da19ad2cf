"""Learn: the list of lessons, and one being taken."""

from functools import partial
from random import Random

from minesweeper.app import start
from minesweeper.app.background import Job
from minesweeper.proofs.shapes import TURNS
from minesweeper.proofs.techniques import Technique
from minesweeper.training.answer import Answer
from minesweeper.training.course import (
    IN_A_ROW,
    LESSONS,
    first_position,
    position_for,
    walk_through,
)
from minesweeper.training.drill import Drill
from minesweeper.tui.drawing.frame import Piece
from minesweeper.tui.drawing.themes import DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import Host, Play
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen


class LessonList(ListScreen):
    title = "Learn"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.refresh()
        titles = [lesson.title for lesson in LESSONS]
        self.selected = next((n for n, title in enumerate(titles) if title not in self.done), 0)

    def refresh(self) -> None:
        self.done = self.host.store.lessons()
        self.items = []
        for n, lesson in enumerate(LESSONS):
            label = f"{n + 1:>2}  {lesson.title}"
            detail = "done" if lesson.title in self.done else ""
            self.items.append(Item(label, partial(self.open, n), detail, lesson.idea))

    def open(self, number: int) -> None:
        self.selected = number
        self.host.push(LessonScreen(self.host, self, number))


class LessonScreen(DrillScreen):
    """It shows the idea on one position, and then asks for several right in a row."""

    def __init__(self, host: Host, lessons: LessonList, number: int) -> None:
        super().__init__(host)
        self._lessons = lessons
        self._number = number
        self._lesson = LESSONS[number]
        self.title = self._lesson.title
        self._streak = 0
        self._source = Random()
        self._has_shown = False
        self.next_drill = Job(first_position, self._lesson, inline=bool(self._lesson.technique))

    def _request(self, seed: int) -> None:
        quick = self._lesson.technique == Technique.ONE_NUMBER
        self.next_drill = Job(partial(position_for, self._lesson, self._streak), seed, inline=quick)

    def begin(self, drill: Drill | None) -> Answer:
        drill = drill or position_for(self._lesson, self._streak, self._source.getrandbits(62))
        answer = Answer(drill, self._lesson.by_chord)
        if not self._has_shown:
            self._has_shown = True
            *steps, last = walk_through(self._lesson, answer)
            if self._lesson.by_chord:
                chord = f"{self.keymap.label(Command.DIG)} on the lit number is all that it takes."
                last = last._replace(text=f"{last.text} {chord}")
            self.explain([*steps, last])
            self.next_drill = Job(drill.turned, self._source.choice(TURNS[1:]), inline=True)
        return answer

    def ended(self, answer: Answer) -> None:
        self._streak = self._streak + 1 if answer.solved else 0
        if self._streak < IN_A_ROW:
            self._request(self._source.getrandbits(62))
            self.news = [(f"{self._streak} of {IN_A_ROW} right in a row.", DIM)]
            return
        after = "a game" if self._lesson is LESSONS[-1] else LESSONS[self._number + 1].title
        self.news = [(f"Well done, you have passed this lesson. Next: {after}.", GOOD)]
        self.host.store.pass_lesson(self.title)

    def go_on(self) -> None:
        if self._streak < IN_A_ROW:
            super().go_on()
        elif self._lesson is LESSONS[-1]:
            store = self.host.store
            self.host.open(Play(start.new_game(store, *start.last_choice(store))))
        else:
            self.host.back()
            self._lessons.open(self._number + 1)

    def task(self, answer: Answer) -> list[Paragraph]:
        label = self.keymap.label
        task = self._lesson.task.format(dig=label(Command.DIG), flag=label(Command.FLAG))
        return [(f"Your turn, {self._streak + 1} of {IN_A_ROW}. {task}", PLAIN)]

    def badge(self) -> Piece:
        return f"lesson {self._number + 1} of {len(LESSONS)}", DIM
