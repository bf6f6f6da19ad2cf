"""A round of drills, and a rush."""

from collections.abc import Iterator
from functools import partial

from minesweeper.clock import Stopwatch
from minesweeper.drills import requests
from minesweeper.drills.answer import Answer, LogicAnswer
from minesweeper.drills.drill import Drill, RatedDrill, Subject
from minesweeper.drills.requests import DrillRequest
from minesweeper.drills.round_results import by_technique, most_missed
from minesweeper.engine.shapes import SQUARE
from minesweeper.phrases import counted
from minesweeper.play.background import Job, StoreJob
from minesweeper.proofs.techniques import BY_NAME, Technique
from minesweeper.records.record import Record
from minesweeper.records.tries import CLICKS, RUSH
from minesweeper.school.drill_words import (
    WHAT_COUNTS,
    origin_of,
    rating_change,
    round_changes,
    round_score,
)
from minesweeper.school.round import Round
from minesweeper.school.skill_words import finding
from minesweeper.school.studies import Studied, studied_games
from minesweeper.school.trainer import Trainer, lapses_of
from minesweeper.skills.study import Study, study
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, bar, text_width
from minesweeper.tui.screen import POLL, Host, Screen, Train
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen
from minesweeper.tui.train.results import Results, ResultScreen, miss_table, round_table, ticks
from minesweeper.worker import report

_RUSH_MS, _MISS_MS = 180_000, 10_000
_LOSS_SHOWN_MS = 2500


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

    def __init__(self, host: Host, drills: Round) -> None:
        super().__init__(host)
        self.round = drills
        if drills.trainer.shape != SQUARE:
            self.title += f", {drills.trainer.shape}"

    def request_next(self) -> None:
        if not self.next_drill and (request := self.round.next_request()):
            self._next = request
            self.next_drill = self.own(Job(type(request).fill, request))

    def begin(self, drill: Drill | None) -> Answer | None:
        dealt = drill if isinstance(drill, RatedDrill) else self._next.fill()
        answer = self.round.begin(self._next, dealt) if dealt else None
        self.request_next()
        return answer

    def note(self, answer: Answer) -> bool:
        """Returns whether the drill comes again."""
        comes_again = self.round.end(answer)
        if problem := self.host.store.problem:
            self.host.warn(problem)
        return comes_again

    def sides(self) -> list[Panel]:
        lines: list[Paragraph] = []
        for result in by_technique(self.round.tries):
            lines.append([(f"{result.label.capitalize()} ", PLAIN), *ticks(result)])
        so_far = lines or [("Your results will show here.", DIM)]
        return [Panel("What to do", [(self.about, DIM)]), Panel("So far", so_far)]

    def finish(self, results: Results) -> None:
        self.host.back()
        needs = most_missed(self.round.tries)
        self.host.push(ResultScreen(self.host, results, needs, self.round.trainer.shape))

    def close(self) -> None:
        super().close()
        if self.round.tries:
            self.host.store.keep_safe()


class _Round(_TrainerScreen):
    again: Train | None = None
    subject: Subject | None = None

    def tick(self) -> float:
        self.request_next()
        wait = super().tick()
        if not (self.answer or self.next_drill):
            self._finish()
        return wait

    def ended(self, answer: Answer) -> None:
        drill = self.round.drill
        progress = self.round.trainer.progress_in(drill.subject)
        before = progress.rating
        comes_again = self.note(answer)
        attempt = self.round.tries[-1]
        gains = rating_change(progress, before, attempt.xp)
        self.news = [(f"{drill.label.capitalize()}, {attempt.ms / 1000:.1f} s. {gains}", DIM)]
        if comes_again:
            self.news.append(("It comes again at the end of the round.", DIM))

    def task(self, answer: Answer) -> list[Paragraph]:
        origin = origin_of(self.round.request)
        if self.round.request.turn and answer.drill is not self.round.drill:
            origin += " Once more, turned or mirrored."
        if self.round.tries:
            return [(origin, DIM), (answer.goal, PLAIN)]
        if self.subject == CLICKS:
            return [(origin, DIM), (WHAT_COUNTS, DIM), (answer.goal, PLAIN)]
        diagnosis = self.round.trainer.diagnosis
        lead = [(finding(diagnosis), ACCENT)] if diagnosis.weakest else []
        return [*lead, (origin, DIM), (answer.goal, PLAIN)]

    def badge(self) -> Piece:
        is_over = self.answer and self.answer.over
        number = len(self.round.tries) if is_over else len(self.round.tries) + 1
        return f"drill {number} of {self.round.length}", DIM

    def _finish(self) -> None:
        trainer = self.round.trainer
        notes = round_changes(trainer.earlier_tries, self.round.tries) + self.round.payoffs()
        table = round_table(self.round.tries)
        ratings = trainer.progress_in(self.subject).ratings
        self.finish(Results(round_score(self.round.tries), table, notes, self.again, ratings))


class RoundScreen(_Round):
    """It is planned once the player's games, or the one game, have been studied."""

    title = "Train"

    def __init__(
        self, host: Host, subject: Subject | None, game: Record | None, shape: str
    ) -> None:
        super().__init__(host, Round(Trainer(host.store, [], shape), []))
        self.subject = subject
        self.again = Train(subject or "", shape=shape)
        if subject == CLICKS:
            self.teach_clicks()
        self._is_planned = False
        self._record = game
        self._studying: Job[list[Studied]] | Job[Study]
        if game:
            self._studying = self.own(Job(study, game))
        else:
            work = partial(studied_games, progress=report, shape=shape)
            self._studying = self.own(StoreJob(work, host.store))

    def tick(self) -> float:
        if not self._is_planned:
            if not self._studying.done:
                self.waiting_words = f"Studying your games: {self._studying.progress:.0%}"
                return POLL
            self._make_plan(self._studying.result)
        return super().tick()

    def _make_plan(self, found: list[Studied] | Study | None) -> None:
        self.waiting_words = "Finding a position..."
        self._is_planned = True
        trainer = self.round.trainer
        if self._record and isinstance(found, Study):
            own = lapses_of(self._record, found)
            self.round = Round(trainer, own, len(own))
        else:
            games = found if isinstance(found, list) else []
            trainer = Trainer(self.host.store, games, trainer.shape)
            self.round = Round(trainer, trainer.round(self.subject))


class ShortRoundScreen(_Round):
    """A step of Today, or what the menu suggests."""

    title = "Practice"


class RushScreen(_TrainerScreen):
    title = "Rush"

    def __init__(self, host: Host, technique: Technique | None, shape: str) -> None:
        trainer = Trainer(host.store, [], shape)
        super().__init__(host, Round(trainer, self._plan(trainer)))
        self.technique = technique
        self._clock = Stopwatch(running=False)
        self._misses: list[LogicAnswer] = []
        self._missed_at = 0  # By the clock.
        self._best = trainer.progress.best_rush
        del self.actions[Command.STEP_BACK]
        self.meanings[Command.HINT] = "Skip it, as a miss"
        self.request_next()

    @property
    def _score(self) -> int:
        return sum(attempt.solved for attempt in self.round.tries)

    def clock_ms(self) -> int:
        return max(0, _RUSH_MS - self._clock.ms - _MISS_MS * len(self._misses))

    def _plan(self, trainer: Trainer) -> Iterator[DrillRequest]:
        dice = trainer.source
        # A rush at one technique is no match for the others, so it sets no best score.
        source = RUSH if self.technique else f"{RUSH} {dice.getrandbits(62)}"
        while True:
            if self.technique:
                form = requests.any_form(self.technique, dice)
            else:
                form = requests.in_rush(self._score, dice, trainer.shape)
            yield requests.NewDrill(form, dice.getrandbits(62), trainer.shape, source=source)

    def ended(self, answer: Answer) -> None:
        if self.clock_ms():
            self.note(answer)
            if answer.miss and isinstance(answer, LogicAnswer):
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
        notes = ["You missed none."] if self.round.tries and not self._misses else []
        again = Train(self.technique or "", rush=True, shape=self.round.trainer.shape)
        self.finish(
            Results(headline, miss_table(self.round.tries), notes, again, misses=self._misses)
        )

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
        return [(answer.goal, PLAIN)]

    def badge(self) -> Piece:
        return f"score {self._score}, best {self._best}", ACCENT
