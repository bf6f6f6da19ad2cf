"""A round of drills, and a rush."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from minesweeper.clock import Stopwatch
from minesweeper.drills import requests
from minesweeper.drills.answer import Answer, LogicAnswer
from minesweeper.drills.drill import Drill, RatedDrill
from minesweeper.drills.requests import DrillRequest
from minesweeper.drills.round_results import by_technique
from minesweeper.engine.shapes import SQUARE
from minesweeper.phrases import counted
from minesweeper.play.background import Job, StoreJob
from minesweeper.proofs.techniques import BY_NAME
from minesweeper.records.tries import CLICKS, RUSH
from minesweeper.school.round import WHAT_COUNTS, Round, origin_of, rating_change
from minesweeper.school.skills_report import finding
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer, lapses_of
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, bar, text_width
from minesweeper.tui.places import Train
from minesweeper.tui.screen import POLL, Host, Screen
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen
from minesweeper.tui.train.results import Misses, ResultScreen, ticks
from minesweeper.worker import report

_RUSH_MS, _MISS_MS = 180_000, 10_000


def training_screen(host: Host, route: Train) -> Screen:
    if route.rush:
        return RushScreen(host, route)
    return TrainScreen(host, route._replace(shape=route.game.level.shape) if route.game else route)


class _TrainerScreen(DrillScreen):
    """The next drill is made while the player is at this one."""

    def __init__(self, host: Host, drills: Round, again: Train | None = None) -> None:
        super().__init__(host)
        self.round, self.again = drills, again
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

    def finish(self, words: list[str], misses: Misses = ()) -> None:
        self.host.back()
        self.host.push(ResultScreen(self.host, self.round, words, self.again, misses))

    def close(self) -> None:
        super().close()
        if self.round.tries:
            self.host.store.backup.begin_if_due()


class RoundScreen(_TrainerScreen):
    title = "Practice"

    def tick(self) -> float:
        self.request_next()
        wait = super().tick()
        if not (self.answer or self.next_drill):
            self.finish([self.round.headline, *self.round.changes()])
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
        lines: list[Paragraph] = [(origin, DIM), (answer.goal, PLAIN)]
        if not self.round.tries and self.round.drill.subject == CLICKS:
            lines.insert(1, (WHAT_COUNTS, DIM))
        elif not self.round.tries and (weakest := finding(self.round.trainer.diagnosis)):
            lines.insert(0, (weakest, ACCENT))
        return lines

    def badge(self) -> Piece:
        is_over = self.answer and self.answer.over
        number = len(self.round.tries) if is_over else len(self.round.tries) + 1
        return f"drill {number} of {self.round.length}", DIM


class TrainScreen(RoundScreen):
    """It is planned once the player's games, or the one game, have been studied."""

    title = "Train"

    def __init__(self, host: Host, route: Train) -> None:
        drills = Round(Trainer(host.store, [], route.shape), [])
        super().__init__(host, drills, route._replace(game=None))
        self._route = route
        if route.technique == CLICKS:
            self.teach_clicks()
        work = partial(studied_games, progress=report, shape=route.shape)
        job = Job(lapses_of, route.game) if route.game else StoreJob(work, host.store)
        self._studying: Job[Any] | None = self.own(job)

    def tick(self) -> float:
        if self._studying and not self._studying.done:
            self.waiting_words = f"Studying your games: {self._studying.progress:.0%}"
            return POLL
        if self._studying:
            found, self._studying = self._studying.result or [], None
            self.waiting_words = "Finding a position..."
            technique, _, game, shape = self._route
            if game:
                self.round = Round(self.round.trainer, found, len(found))
            else:
                trainer = Trainer(self.host.store, found, shape)
                self.round = Round(trainer, trainer.round(technique))
        return super().tick()


class RushScreen(_TrainerScreen):
    title = "Rush"

    def __init__(self, host: Host, route: Train) -> None:
        trainer = Trainer(host.store, [], route.shape)
        super().__init__(host, Round(trainer, self._plan(trainer)), route)
        self.technique = BY_NAME.get(route.technique)
        self._clock = Stopwatch(running=False)
        self._misses: list[LogicAnswer] = []
        self._best = trainer.progress.best_rush
        del self.actions[Command.STEP_BACK]
        self.meanings[Command.HINT] = "Skip it, as a miss"
        self.request_next()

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
                form = requests.in_rush(self.round.score, dice, trainer.shape)
            yield requests.NewDrill(form, dice.getrandbits(62), trainer.shape, source=source)

    def ended(self, answer: Answer) -> None:
        if self.clock_ms():
            self.note(answer)
            if answer.miss and isinstance(answer, LogicAnswer):
                self._misses.append(answer)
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
        headline = f"Time is up: {counted(self.round.score, 'drill')} solved."
        if not self.technique:
            is_best = self.round.score > self._best
            headline += " A new best!" if is_best else f" Your best is {self._best}."
        notes = ["You missed none."] if self.round.tries and not self._misses else []
        self.finish([headline, *notes], self._misses)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        y = frame.height - 2  # It stays put while the boards change in size.
        if not frame.rows[y]:
            frame.centre(y, *bar(self.clock_ms() / _RUSH_MS, text_width(frame)))

    def task(self, answer: Answer) -> list[Paragraph]:
        return [(answer.goal, PLAIN)]

    def badge(self) -> Piece:
        return f"score {self.round.score}, best {self._best}", ACCENT
