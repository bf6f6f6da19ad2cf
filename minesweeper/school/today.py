"""Today's plan, and how far the player has come with it. `planning` makes the plan."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from enum import Enum, IntEnum, StrEnum
from typing import NamedTuple

from minesweeper.clock import day_of, midnight_of, today
from minesweeper.engine.level import LEVELS, Level
from minesweeper.engine.shapes import SHAPES
from minesweeper.phrases import counted, seconds
from minesweeper.records.record import Flaw, Result
from minesweeper.records.scoring import GameRow, counts_as_win
from minesweeper.records.tries import Try
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store

SHORT_ROUND = 5  # Drills.
_WEEK = 7


class Step(IntEnum):
    """In the order in which they are listed."""

    DAILY = 0
    DRILLS = 1
    PICK = 2


class Activity(StrEnum):
    LESSON = "lesson"
    REPLAY = "replay"
    ROUND = "round"
    PART = "part"  # Of the time.
    # Only the menu offers these.
    BOARD = "board"  # One that needs a technique.
    LEVEL = "level"


class Pick(NamedTuple):
    """What the coach suggests."""

    activity: Activity
    subject: str  # A lesson's title, a game's uid, a technique, a part or a kind of board.
    title: str
    reason: str
    step: int = 0  # The entry at which a replay opens.
    level: str = ""  # Of a board.


class Plan(NamedTuple):
    day: str
    level: str  # Of the daily board.
    shape: str  # Of the drills.
    due: dict[str, str]  # The position of each drill, and its source.
    pick: Pick


def keep_plan(store: Store, plan: Plan) -> None:
    """So that a step which was begun can stay put."""
    store.remember(plan=json.dumps(plan))


def kept_plan(store: Store, day: str) -> Plan | None:
    with suppress(ValueError, TypeError):  # There is none, or a later release wrote it.
        its_day, level, shape, due, (activity, *rest) = json.loads(store.recall("plan"))
        if its_day == day and level in LEVELS and shape in SHAPES:
            return Plan(day, level, shape, due, Pick(Activity(activity), *rest))
    return None


def note_pick_begun(store: Store, day: str, pick: Pick) -> None:
    """A replay, a part's practice, or a lesson that is not passed, leaves no other trace."""
    store.remember(**{f"begun {pick.activity}": day})


class DayMark(Enum):
    WON = "✓"  # A daily board.
    PLAYED = "■"  # A daily board or a drill.
    FREE = "·"


class Today:
    """What the store says of one day. With no `plan` yet, only the daily board is known."""

    def __init__(self, store: Store, day: str, plan: Plan | None) -> None:
        self.day, self.plan = day, plan
        self._due = plan.due if plan else {}
        self.problem = ""
        dailies: list[GameRow] = []
        self.streak = 0
        try:
            dailies, self.streak = store.daily_games(), store.daily_streak()
        except StorageError as error:
            self.problem = f"Your games can't be read: {error}."
        self.first_tries: dict[Level, GameRow] = {}
        for row in dailies:
            if row.day == day:
                self.first_tries.setdefault(row.level, row)
        days = [date.fromisoformat(day) - timedelta(back) for back in reversed(range(_WEEK))]
        tries = store.tries(since=midnight_of(days[0].isoformat()))
        self.week = {one: _mark(one, dailies, tries) for one in days}
        self._first_drills: dict[str, Try] = {}  # The day's first try at each position.
        for one in _tries_on(days[-1], tries):
            if not one.is_rush:
                self._first_drills.setdefault(one.position, one)
        self._lessons = store.lessons()
        self._has_begun_pick = bool(plan and store.recall(f"begun {plan.pick.activity}") == day)

    @property
    def daily(self) -> GameRow | None:
        """Any level will do for the step: the first that was won, or else the first begun."""
        rows = self.first_tries.values()
        return min(rows, key=lambda row: row.result != Result.WON, default=None)

    @property
    def due_left(self) -> dict[str, str]:
        return {key: source for key, source in self._due.items() if key not in self._first_drills}

    @property
    def due_results(self) -> list[bool]:
        return [one.solved for one in self._first_drills.values() if one.position in self._due]

    @property
    def round_left(self) -> int:
        """The drills to go, if the coach's step is a round."""
        assert self.plan
        subject = self.plan.pick.subject
        drilled = {one.position for one in self._first_drills.values() if one.technique == subject}
        return max(0, SHORT_ROUND - len(drilled - self._due.keys()))

    def _is_done(self, step: Step) -> bool:
        if step == Step.DAILY:
            return self.daily is not None and self.daily.result != Result.UNFINISHED
        if not self.plan:
            return False
        if step == Step.DRILLS:
            return not self.due_left
        match self.plan.pick.activity:
            case Activity.LESSON:
                return self.plan.pick.subject in self._lessons
            case Activity.REPLAY | Activity.PART:
                return self._has_begun_pick
            case _:
                return not self.round_left

    @property
    def steps(self) -> list[Step]:
        """With no drill due, the day has one step fewer."""
        return [Step.DAILY, Step.PICK] if self.plan and not self._due else list(Step)

    @property
    def to_do(self) -> list[Step]:
        return [step for step in self.steps if not self._is_done(step)]

    def with_begun_steps(self, new: Plan) -> Plan:
        """A plan that knows of later games changes no step that the player has begun."""
        if not self.plan:
            return new
        if self.due_results:
            new = new._replace(shape=self.plan.shape, due=self.plan.due)
        is_round_begun = self.plan.pick.activity == Activity.ROUND and self.round_left < SHORT_ROUND
        if self._has_begun_pick or is_round_begun or self._is_done(Step.PICK):
            new = new._replace(pick=self.plan.pick)
        return new

    def status(self) -> str:
        """For the first menu. Empty until a step is done."""
        if self.to_do:
            done = len(self.steps) - len(self.to_do)
            return f"{done} of {len(self.steps)} done" if done else ""
        return f"done · {counted(self.streak, 'day')}" if self.streak else "done"

    def lines_to_share(self) -> list[str]:
        """They tell nothing of any board."""
        lines = [f"Minesweeper {self.day}"]
        for level, row in self.first_tries.items():
            lines.append(f"Daily {level.title}: {outcome(row)}")
        if results := self.due_results:
            lines.append(f"Drills: {sum(results)} of {len(results)} solved")
        week = " ".join(mark.value for mark in self.week.values())
        lines.append(f"Week: {week}")
        if self.streak:
            lines.append(f"Streak: {counted(self.streak, 'day')}")
        return lines


def status_of(store: Store) -> str:
    day = today()
    return Today(store, day, kept_plan(store, day)).status()


def outcome(row: GameRow) -> str:
    if row.result == Result.UNFINISHED:
        return "under way"
    if row.result != Result.WON:
        return "lost" if row.result == Result.LOST else "given up"
    words = f"won in {seconds(row.ms)}"
    if row.repeated:
        return f"{words}, seen before"
    if row.assisted:
        return f"{words}, assisted"
    return f"{words}, paused" if row.flaw == Flaw.BREAK else words


def _tries_on(day: date, tries: Sequence[Try]) -> list[Try]:
    return [one for one in tries if day_of(one.at) == day.isoformat()]


def _mark(day: date, dailies: Sequence[GameRow], tries: Sequence[Try]) -> DayMark:
    name = day.isoformat()
    games = [row for row in dailies if row.day == name and row.result != Result.UNFINISHED]
    if any(map(counts_as_win, games)):
        return DayMark.WON
    return DayMark.PLAYED if games or _tries_on(day, tries) else DayMark.FREE
