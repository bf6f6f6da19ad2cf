"""A round of drills, and a rush."""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Self

from minesweeper.clock import Stopwatch
from minesweeper.drills import requests
from minesweeper.drills.answer import Answer
from minesweeper.drills.click_answer import ClickAnswer, answer_for
from minesweeper.drills.drill import Drill, Subject
from minesweeper.drills.requests import DrillRequest
from minesweeper.drills.round_results import by_technique
from minesweeper.engine.shapes import SQUARE
from minesweeper.phrases import counted
from minesweeper.play.background import Job
from minesweeper.proofs.techniques import BY_NAME, Technique
from minesweeper.records.record import Record
from minesweeper.records.tries import CLICKS, RUSH, Try
from minesweeper.school.drill_words import (
    WHAT_COUNTS,
    origin_of,
    rating_change,
    round_changes,
    round_score,
)
from minesweeper.school.skill_words import finding
from minesweeper.school.studies import Studies, study_in_worker
from minesweeper.school.trainer import ROUND, Trainer, lapses_of
from minesweeper.skills.study import Study, study
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, bar, text_width
from minesweeper.tui.screen import POLL, Host, Screen, Train
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen
from minesweeper.tui.train.results import Results, ResultScreen, miss_table, round_table

_RUSH_MS, _MISS_MS = 180_000, 10_000
_LOSS_SHOWN_MS = 2500
_TASK = "Dig what is safe, and flag what is certain."


def training_screen(
    host: Host, technique: str, rush: bool, game: Record | None, shape: str
) -> Screen:
    if game:
        shape = game.level.shape
    if technique == CLICKS:
        return RoundScreen(host, CLICKS, None, shape)
    only = BY_NAME[technique] if technique else None
    return RushScreen(host, only, shape) if rush else RoundScreen(host, only, game, shape)


class _TrainerScreen(DrillScreen):
    """The next drill is made while the player is at this one."""

    def __init__(self, host: Host, shape: str) -> None:
        super().__init__(host)
        self.trainer = Trainer(host.store, [], shape)
        if shape != SQUARE:
            self.title += f", {shape}"
        self.tries: list[Try] = []
        self.request = self._next = DrillRequest()
        self._drill: Drill | None = None  # Before its turn.
        self._since = Stopwatch()

    @abstractmethod
    def next_request(self) -> DrillRequest | None: ...

    def request_next(self) -> None:
        if not self.next_drill and (request := self.next_request()):
            self._next = request
            self.next_drill = Job(requests.fill, request, inline=False)

    def begin(self, drill: Drill | None) -> Answer | None:
        self.request = self._next
        self._drill = drill or requests.fill(self._next)
        self._since = Stopwatch()
        self.request_next()
        return answer_for(self._drill.turned(self.request.turn)) if self._drill else None

    def ended(self, answer: Answer) -> None:
        assert self._drill
        attempt = self.trainer.note(self.request, self._drill, answer.solved, self._since.ms)
        self.tries.append(attempt)
        if problem := self.host.store.problem:
            self.host.warn(problem)

    def sides(self) -> list[Panel]:
        lines: list[Paragraph] = []
        for result in by_technique(self.tries):
            ticks = [("✓", GOOD) if one.solved else ("✗", BAD) for one in result.tries]
            lines.append([(f"{result.label.capitalize()} ", PLAIN), *ticks])
        so_far = lines or [("Your results will show here.", DIM)]
        return [Panel("What to do", [(self.about, DIM)]), Panel("So far", so_far)]

    def finish(self, results: Results) -> None:
        self.host.back()
        self.host.push(ResultScreen(self.host, results))

    def close(self) -> None:
        super().close()
        if self.tries:
            self.host.store.keep_safe()


class _Round(_TrainerScreen):
    """The drills of a plan, and then its first misses once more."""

    def __init__(self, host: Host, technique: Subject | None, shape: str) -> None:
        super().__init__(host, shape)
        self.technique = technique
        self.again: Train | None = None
        self._plan: Iterator[DrillRequest] | None = None
        self._repeats = deque[DrillRequest]()
        self._length = 0

    def follow(self, plan: Iterator[DrillRequest], length: int) -> None:
        self._plan = plan
        self._length = length
        self.request_next()

    def tick(self) -> float:
        wait = super().tick()
        if not (self.answer or self.next_drill):
            self._finish()
        return wait

    def next_request(self) -> DrillRequest | None:
        if self._plan and (planned := next(self._plan, None)):
            return planned
        return self._repeats.popleft() if self._repeats else None

    def ended(self, answer: Answer) -> None:
        progress = self.trainer.progress_in(self.technique)
        before = progress.rating
        super().ended(answer)
        attempt = self.tries[-1]
        repeat = self.trainer.repeat_of(self.request, self.tries)
        if repeat:
            self._repeats.append(repeat)
            self._length += 1
            self.request_next()
        name = answer.drill.label
        gains = rating_change(progress, before, attempt.xp)
        self.news = [(f"{name.capitalize()}, {attempt.ms / 1000:.1f} s. {gains}", DIM)]
        if repeat:
            self.news.append(("It comes again at the end of the round.", DIM))

    def task(self, answer: Answer) -> list[Paragraph]:
        origin = origin_of(self.request)
        if self.request.turn and answer.drill is not self._drill:
            origin += " Once more, turned or mirrored."
        if isinstance(answer, ClickAnswer):
            rules = [] if self.tries else [(WHAT_COUNTS, DIM)]
            return [(origin, DIM), *rules, (answer.task, PLAIN)]
        diagnosis = self.trainer.diagnosis
        lead = [(finding(diagnosis), ACCENT)] if diagnosis.weakest and not self.tries else []
        return [*lead, (origin, DIM), (_TASK, PLAIN)]

    def badge(self) -> Piece:
        is_over = self.answer and self.answer.over
        number = len(self.tries) if is_over else len(self.tries) + 1
        return f"drill {number} of {self._length}", DIM

    def _finish(self) -> None:
        notes = round_changes(self.trainer.earlier_tries, self.tries)
        notes += self.trainer.payoffs_of(self.tries)
        table = round_table(self.tries)
        ratings = self.trainer.progress_in(self.technique).ratings
        self.finish(Results(round_score(self.tries), table, notes, self.again, ratings))


class RoundScreen(_Round):
    """It is planned once the player's games, or the one game, have been studied."""

    title = "Train"

    def __init__(
        self, host: Host, technique: Subject | None, game: Record | None, shape: str
    ) -> None:
        super().__init__(host, technique, shape)
        self.again = Train(technique or "", shape=shape)
        if technique == CLICKS:
            self.teach_clicks()
        self._record = game
        self._studying: Job[Studies] | Job[Study]
        if game:
            self._studying = Job(study, game, inline=False)
        else:
            self._studying = Job(
                partial(study_in_worker, shape=shape), host.store.folder, inline=False
            )

    def tick(self) -> float:
        if self._plan is None:
            if not self._studying.done:
                self.waiting_words = f"Studying your games: {self._studying.progress:.0%}"
                return POLL
            self._make_plan(self._studying.result)
        return super().tick()

    def _make_plan(self, found: Studies | Study | None) -> None:
        self.waiting_words = "Finding a position..."
        if self._record and isinstance(found, Study):
            own = lapses_of(self._record, found)
            self.follow(iter(own), len(own))
        else:
            games = found.handed_to(self.host.store) if isinstance(found, Studies) else []
            self.trainer = Trainer(self.host.store, games, self.trainer.shape)
            self.follow(self.trainer.round(self.technique), ROUND)

    def close(self) -> None:
        self._studying.cancel()
        super().close()


class ShortRoundScreen(_Round):
    """A step of Today."""

    title = "Today"

    @classmethod
    def of_due(cls, host: Host, shape: str, due: dict[str, str]) -> Self:
        screen = cls(host, None, shape)
        screen.follow(screen.trainer.these(due), len(due))
        return screen

    @classmethod
    def on_one(cls, host: Host, shape: str, technique: Technique, length: int) -> Self:
        screen = cls(host, technique, shape)
        screen.follow(screen.trainer.new_drills([[technique]] * length), length)
        return screen


class RushScreen(_TrainerScreen):
    title = "Rush"

    def __init__(self, host: Host, technique: Technique | None, shape: str) -> None:
        super().__init__(host, shape)
        self.technique = technique
        self._clock = Stopwatch(running=False)
        self._misses: list[Answer] = []
        self._missed_at = 0  # By the clock.
        self._best = self.trainer.progress.best_rush
        # A rush at one technique is no match for the others, so it sets no best score.
        self._source = f"{RUSH} {self.trainer.source.getrandbits(62)}" if not technique else RUSH
        del self.actions[Command.STEP_BACK]
        self.meanings[Command.HINT] = "Skip it, as a miss"
        self.request_next()

    @property
    def _score(self) -> int:
        return sum(attempt.solved for attempt in self.tries)

    def clock_ms(self) -> int:
        return max(0, _RUSH_MS - self._clock.ms - _MISS_MS * len(self._misses))

    def next_request(self) -> DrillRequest:
        source, shape = self.trainer.source, self.trainer.shape
        if self.technique:
            form = requests.any_form(self.technique, source)
        else:
            form = requests.in_rush(self._score, source, shape)
        return requests.new(form, source, shape)._replace(source=self._source)

    def ended(self, answer: Answer) -> None:
        if self.clock_ms():
            super().ended(answer)
            if answer.miss:
                self._misses.append(answer)
                self._missed_at = self._clock.ms
        self.go_on()
        notice = ("Right!", GOOD) if answer.solved else ("A miss costs ten seconds.", BAD)
        self.host.notices.append(notice)

    def tick(self) -> float:
        wait = super().tick()
        self._clock.set_running(bool(self.answer))
        if not self.clock_ms():
            self._finish()
        return min(wait, 0.2)

    def _finish(self) -> None:
        headline = f"Time is up: {counted(self._score, 'drill')} solved."
        if not self.technique:
            is_best = self._score > self._best
            headline += " A new best!" if is_best else f" Your best is {self._best}."
        notes = []
        if self.tries and not self._misses:
            notes.append("You missed none.")
        again = Train(self.technique or "", rush=True, shape=self.trainer.shape)
        self.finish(Results(headline, miss_table(self.tries), notes, again, misses=self._misses))

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        y = frame.height - 2  # It stays put while the boards change in size.
        if not frame.rows[y]:
            frame.centre(y, *self._time_bar(text_width(frame)))

    def _time_bar(self, width: int) -> list[Piece]:
        """For a moment after a miss, the time that it cost stands out."""
        left, (spent, spent_style) = bar(self.clock_ms() / _RUSH_MS, width)
        lost = 0
        if self._misses and self._clock.ms - self._missed_at < _LOSS_SHOWN_MS:
            lost = min(len(spent), round(width * _MISS_MS / _RUSH_MS))
        return [left, ("█" * lost, BAD), (spent[lost:], spent_style)]

    def task(self, answer: Answer) -> list[Paragraph]:
        return [(_TASK, PLAIN)]

    def badge(self) -> Piece:
        return f"score {self._score}, best {self._best}", ACCENT
