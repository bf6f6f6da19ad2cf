"""A player's way through a lesson, in either front end."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from minesweeper.drills.answer import Answer, ChordAnswer, answer_for
from minesweeper.drills.course import IN_A_ROW, LESSONS, Lesson, lesson_after, position_for
from minesweeper.drills.drill import Drill
from minesweeper.engine.level import Level, parse_level
from minesweeper.engine.position import Position
from minesweeper.play.start import FIRST_LEVEL, last_choice
from minesweeper.proofs.techniques import Technique, can_be_needed
from minesweeper.school.studies import levels_played
from minesweeper.skills.study import METHOD
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.storage.studies import select_studies

PASSED = "Well done, you have passed this lesson."


def next_lesson(store: Store) -> int | None:
    """The place in LESSONS of the first that is not passed."""
    passed = store.lessons()
    return next((n for n, lesson in enumerate(LESSONS) if lesson.title not in passed), None)


def level_needing(store: Store, technique: Technique | None, shape: str) -> Level | None:
    """The player's level in this shape, if a board can be dealt to need the technique."""
    if not (technique and can_be_needed(technique, shape)):
        return None
    level, _ = last_choice(store)
    with suppress(StorageError):
        level = next(iter(levels_played(select_studies(store, METHOD, shape))), level)
    return parse_level(level.name if level.is_named else FIRST_LEVEL.name, shape)


class Pupil:
    def __init__(self, store: Store, lesson: Lesson) -> None:
        self._store = store
        self._lesson = lesson
        self._source = Random()
        self._seen: list[Position] = []
        self._streak = 0

    @property
    def passed(self) -> bool:
        return self._streak >= IN_A_ROW

    def seed(self) -> int:
        return self._source.getrandbits(62)

    def exercise_maker(self) -> Callable[[int], Drill]:
        """It takes a seed, and may be sent to a worker."""
        # The example and the latest few: a lesson may have too few positions to avoid them all.
        seen = [self._seen[0], *self._seen[-IN_A_ROW:]]
        return partial(position_for, self._lesson, self._streak, seen=seen)

    def exercise(self) -> Drill:
        return self.exercise_maker()(self.seed())

    def begin(self, drill: Drill) -> Answer:
        self._seen.append(drill.position)
        return ChordAnswer(drill) if self._lesson.by_chord else answer_for(drill)

    def task(self, answer: Answer, dig: str, flag: str, chord: str) -> str:
        task = answer.task(self._lesson.task.format(dig=dig, flag=flag, chord=chord))
        return f"Your turn: {self._streak} of {IN_A_ROW} in a row. {task}"

    def note(self, answer: Answer) -> None:
        self._streak = self._streak + 1 if answer.solved else 0
        if self.passed:
            self._store.pass_lesson(self._lesson.title)

    def standing(self) -> str:
        if not self.passed:
            return f"{self._streak} of {IN_A_ROW} right in a row."
        later = lesson_after(self._lesson)
        after = later.title if later else "a game"
        return f"{PASSED} Next: {after}."
