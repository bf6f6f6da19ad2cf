"""The course and rounds of drills, line by line."""

from collections.abc import Callable
from functools import partial

from minesweeper.drills import requests
from minesweeper.drills.answer import Answer
from minesweeper.drills.course import (
    CHAPTERS,
    LESSONS,
    Lesson,
    first_position,
    lesson_after,
    walk_through,
)
from minesweeper.drills.round_results import by_technique, most_missed
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError, printable, quoted
from minesweeper.phrases import sentence
from minesweeper.proofs.techniques import BY_NAME, TAUGHT, Technique
from minesweeper.records.tries import CLICKS
from minesweeper.school.pupil import Pupil, level_needing, next_lesson
from minesweeper.school.round import WHAT_COUNTS, Round, origin_of, technique_line
from minesweeper.school.skills_report import finding
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.text.console import LeaveError, StorageNews, prompt
from minesweeper.text.drilling import TextDrill, say
from minesweeper.text.printing import FOUND_SAFE_SIGN
from minesweeper.text.styles import STYLES, TextStyle

Activity = Callable[[], None]

_LESSON_NUMBERS = {str(n + 1): n for n in range(len(LESSONS))}


def is_for_school(words: list[str]) -> bool:
    return words[:1] in (["learn"], ["train"])


class _SwitchError(Exception):
    """The player asked for another lesson or round, or with None for no more of them."""

    def __init__(self, activity: Activity | None) -> None:
        self.activity = activity


class School:
    def __init__(self, store: Store, style: TextStyle, shape: str = SQUARE) -> None:
        """`shape` is that of its drills."""
        self._shape = shape
        self._store = store
        self.style = style
        self._storage_news = StorageNews(store)
        self._told: set[str] = set()
        cell = style.cell_form
        self._moves = {"dig": cell, "flag": style.mark_form, "chord": f"chord {cell}"}

    def activity_for(self, words: list[str]) -> Activity:
        """What a line that starts with `learn` or `train` asks for."""
        wish = " ".join(words[1:])
        if words[0] == "train":
            if wish not in ("", CLICKS, *TAUGHT):
                taught = ", ".join(requests.taught_on(self._shape))
                raise InputError(f"{quoted(wish)} is no technique; use {taught} or {CLICKS}")
            requests.check_subject(BY_NAME.get(wish), self._shape)
            return partial(self.train, wish)
        if wish in ("", "list"):
            return self._choose_lesson
        if wish == "next":
            return partial(self._learn, next_lesson(self._store) or 0)
        if wish not in _LESSON_NUMBERS:
            raise InputError(f"{quoted(wish)} is no lesson; they run from 1 to {len(LESSONS)}")
        return partial(self._learn, _LESSON_NUMBERS[wish])

    def visit(self, activity: Activity | None) -> None:
        """Until the player goes back. Raises LeaveError if they leave the program."""
        while activity:
            try:
                activity()
                return
            except _SwitchError as switch:
                activity = switch.activity

    def _ask(self, question: str) -> list[str]:
        """The next line that is no way out."""
        while True:
            self._storage_news.tell()
            words = prompt(question)
            if words in (["quit"], ["q"], ["exit"]):
                raise LeaveError
            if words == ["back"]:
                raise _SwitchError(None)
            if not is_for_school(words):
                return words
            try:
                raise _SwitchError(self.activity_for(words))
            except InputError as error:
                print(sentence(error))

    def _instruct(self, in_clicks: bool) -> None:
        """Each line is told once."""
        order = "its row and then its column"
        if not self.style.row_first:
            order = "its column and then its row"
        shown = "is called safe" if self.style.spoken else f"shows {FOUND_SAFE_SIGN}"
        lines = [
            f"A cell is named by {order}, {self.style.cell_form}, from 1 1 at top left.",
            WHAT_COUNTS if in_clicks else f"A cell that you dig here {shown}, and gets no number.",
            "Type numbers for the unfinished numbers, help for more, or back to stop.",
        ]
        for line in lines:
            if line not in self._told:
                self._told.add(line)
                print(line)

    def _choose_lesson(self) -> None:
        passed = self._store.lessons()
        for number, lesson in enumerate(LESSONS, 1):
            if chapter := CHAPTERS.get(lesson.title):
                print(f"{chapter}:")
            state = ", passed" if lesson.title in passed else ""
            print(f"Lesson {number}: {lesson.title}{state}.")
        offered = next_lesson(self._store) or 0
        question = f"Press Enter for lesson {offered + 1}, or type a lesson's number, or back: "
        numbers = _LESSON_NUMBERS | {"": offered, "next": offered}
        while (wish := " ".join(self._ask(question))) not in numbers:
            print(f"The lessons run from 1 to {len(LESSONS)}. Type train for drills, or quit.")
        self._learn(numbers[wish])

    def _learn(self, first: int) -> None:
        """From this lesson to the last of its shape."""
        for number in range(first, len(LESSONS)):
            lesson = LESSONS[number]
            pupil = Pupil(self._store, lesson)
            answer = pupil.begin(first_position(lesson))
            drill = TextDrill(answer, self.style, self._ask)
            idea, *steps = walk_through(lesson, answer, drill.name)
            self._instruct(in_clicks=bool(lesson.tactics))
            print(f"Lesson {number + 1} of {len(LESSONS)}: {lesson.title}.")
            print(idea.text)
            print("Here is an example.")
            drill.tell_board()
            say(steps)
            drill.linger("Press Enter for your turn: ")
            self._exercise(pupil, lesson)
            if not lesson_after(lesson):
                return

    def _exercise(self, pupil: Pupil, lesson: Lesson) -> None:
        while not pupil.passed:
            answer = pupil.begin(pupil.exercise())
            drill = TextDrill(answer, self.style, self._ask)
            drill.solve(pupil.task(answer, **self._moves))
            pupil.note(answer)
            drill.tell_result()
            print(pupil.standing())
            if pupil.passed:
                self._offer_board(lesson.technique, lesson.shape)
            drill.linger("Press Enter to go on, or type back: ")

    def _offer_board(self, technique: Technique | None, shape: str) -> None:
        if level := level_needing(self._store, technique, shape):
            style = next(name for name in STYLES if STYLES[name] == self.style)
            options = f"--needs {technique} --style {style}"
            if shape != SQUARE:
                options += f" --shape {shape}"
            print(f"To use that in a game, run `minesweeper text {level.name} {options}`.")

    def train(self, subject: str) -> None:
        in_clicks = subject == CLICKS
        miss = "A click too many" if in_clicks else "A guess"
        print(f"A round of drills. {miss} is a miss.", flush=True)
        try:
            games = studied_games(self._store, float, self._shape)
        except StorageError as error:
            print(printable(sentence(error)))
            games = []
        trainer = Trainer(self._store, games, self._shape)
        if trainer.diagnosis.weakest and not in_clicks:
            print(finding(trainer.diagnosis))
        self._instruct(in_clicks)
        drills = Round(trainer, trainer.round(subject))
        try:
            while request := drills.next_request():
                if dealt := request.fill():
                    self._ask_drill(drills, drills.begin(request, dealt))
        finally:
            if drills.tries:
                results = map(technique_line, by_technique(drills.tries))
                print(drills.headline, *results, *drills.changes(), sep="\n")
                self._offer_board(most_missed(drills.tries), self._shape)
                self._store.backup.begin_if_due()

    def _ask_drill(self, drills: Round, answer: Answer) -> None:
        drill = TextDrill(answer, self.style, self._ask)
        print(f"Drill {len(drills.tries) + 1} of {drills.length}. {origin_of(drills.request)}")
        drill.solve(answer.task(answer.how.format(**self._moves)))
        drills.end(answer)
        drill.tell_result()
        print(f"Technique: {drills.drill.label}.")
        drill.linger("Press Enter to go on, or type back: ")
