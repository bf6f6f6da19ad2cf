"""The course and rounds of drills, line by line."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain

from minesweeper.clock import Stopwatch
from minesweeper.drills import requests
from minesweeper.drills.answer import Answer
from minesweeper.drills.click_answer import ClickAnswer, answer_for
from minesweeper.drills.course import CHAPTERS, LESSONS, lesson_after, walk_through
from minesweeper.drills.drill import Subject
from minesweeper.drills.requests import DrillRequest
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError, printable, quoted
from minesweeper.phrases import sentence
from minesweeper.proofs.techniques import BY_NAME, TAUGHT
from minesweeper.records.tries import CLICKS, Try
from minesweeper.school.drill_words import WHAT_COUNTS, origin_of, round_results
from minesweeper.school.pupil import Pupil, next_lesson
from minesweeper.school.skill_words import finding
from minesweeper.school.studies import Studied, studied_games
from minesweeper.school.trainer import ROUND, Trainer
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.text.console import LeaveError, StorageNews, prompt
from minesweeper.text.drilling import GO_ON, TextDrill, say
from minesweeper.text.printing import FOUND_SAFE_SIGN
from minesweeper.text.styles import TextStyle

Activity = Callable[[], None]

SCHOOL_HELP = [
    ("learn", "list the lessons; learn next or learn N takes one"),
    ("train", "a round of drills; a technique may follow, as in train 1-2"),
    ("train clicks", "a round of drills in clicking efficiently"),
]
_WAYS_OUT = [*SCHOOL_HELP, ("back", "leave the lessons and drills"), ("quit", "leave the program")]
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

    def activity_for(self, words: list[str]) -> Activity:
        """What a line that starts with `learn` or `train` asks for."""
        wish = " ".join(words[1:])
        if words[0] == "train":
            if wish == CLICKS:
                return partial(self._train, CLICKS)
            if wish and wish not in TAUGHT:
                taught = ", ".join(requests.taught_on(self._shape))
                raise InputError(f"{quoted(wish)} is no technique; use {taught} or {CLICKS}")
            requests.check_subject(BY_NAME.get(wish), self._shape)
            return partial(self._train, BY_NAME.get(wish))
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

    def train_and_leave(self, technique: Subject | None) -> None:
        with suppress(LeaveError, KeyboardInterrupt):
            self.visit(partial(self._train, technique))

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

    def _drill(self, answer: Answer) -> TextDrill:
        return TextDrill(answer, self.style, self._ask, _WAYS_OUT)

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
        while (words := self._ask(question)) not in GO_ON:
            if (chosen := _LESSON_NUMBERS.get(" ".join(words))) is not None:
                offered = chosen
                break
            print(f"The lessons run from 1 to {len(LESSONS)}. Type train for drills, or quit.")
        self._learn(offered)

    def _learn(self, first: int) -> None:
        """From this lesson to the last of its shape."""
        for number in range(first, len(LESSONS)):
            lesson = LESSONS[number]
            pupil = Pupil(self._store, lesson)
            answer = pupil.begin(pupil.example())
            drill = self._drill(answer)
            idea, *steps = walk_through(lesson, answer, drill.name)
            self._instruct(in_clicks=bool(lesson.tactics))
            print(f"Lesson {number + 1} of {len(LESSONS)}: {lesson.title}.")
            print(idea.text)
            print("Here is an example.")
            drill.tell_board()
            say(steps)
            drill.linger("Press Enter for your turn: ")
            self._exercise(pupil)
            if not lesson_after(lesson):
                return

    def _exercise(self, pupil: Pupil) -> None:
        cell = self.style.cell_form
        while not pupil.passed:
            answer = pupil.begin(pupil.exercise())
            drill = self._drill(answer)
            drill.solve(pupil.task(answer, cell, self.style.mark_form, f"chord {cell}"))
            pupil.note(answer)
            drill.tell_result()
            print(pupil.standing())
            drill.linger("Press Enter to go on, or type back: ")

    def _studied(self) -> list[Studied]:
        try:
            return studied_games(self._store, lambda _: None, self._shape)
        except StorageError as error:
            print(printable(sentence(error)))
            return []

    def _train(self, technique: Subject | None) -> None:
        in_clicks = technique == CLICKS
        miss = "A click too many" if in_clicks else "A guess"
        print(f"A round of drills. {miss} is a miss.", flush=True)
        trainer = Trainer(self._store, self._studied(), self._shape)
        if trainer.diagnosis.weakest and not in_clicks:
            print(finding(trainer.diagnosis))
        self._instruct(in_clicks)
        tries: list[Try] = []
        try:
            self._deal_round(trainer, technique, tries)
        finally:
            if tries:
                results = round_results(trainer.earlier_tries, tries)
                print(*results, *trainer.payoffs_of(tries), sep="\n")
                self._store.keep_safe()

    def _task(self, answer: Answer) -> str:
        cell, mark = self.style.cell_form, self.style.mark_form
        if isinstance(answer, ClickAnswer):
            return f"{answer.task} Dig with {cell}, flag with {mark}, and chord with chord {cell}."
        return f"Dig what is safe with {cell}, and flag what is certain with {mark}."

    def _deal_round(self, trainer: Trainer, technique: Subject | None, tries: list[Try]) -> None:
        repeats: list[DrillRequest] = []
        for request in chain(trainer.round(technique), repeats):
            if not (dealt := requests.fill(request)):
                continue
            answer = answer_for(dealt.turned(request.turn))
            drill = self._drill(answer)
            print(f"Drill {len(tries) + 1} of {ROUND + len(repeats)}. {origin_of(request)}")
            since = Stopwatch()
            drill.solve(self._task(answer))
            attempt = trainer.note(request, dealt, answer.solved, since.ms)
            tries.append(attempt)
            if repeat := trainer.repeat_of(request, tries):
                repeats.append(repeat)
            drill.tell_result()
            print(f"Technique: {dealt.label}.")
            drill.linger("Press Enter to go on, or type back: ")
