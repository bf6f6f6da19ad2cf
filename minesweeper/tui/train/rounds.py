"""A round of drills, and a rush."""

from collections import deque
from collections.abc import Iterator

from minesweeper.app.background import Job
from minesweeper.app.studies import Studies, study_in_worker
from minesweeper.app.trainer import ROUND, Trainer, finding, lapses_of
from minesweeper.clock import Stopwatch
from minesweeper.phrases import counted
from minesweeper.proofs.techniques import BY_NAME, Technique
from minesweeper.records.record import Record
from minesweeper.records.tries import OWN, RUSH, Try
from minesweeper.training import requests
from minesweeper.training.answer import Answer
from minesweeper.training.drill import Drill
from minesweeper.training.requests import DrillRequest
from minesweeper.training.study import Study, study
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, draw_reminders, draw_text
from minesweeper.tui.screen import BACK, MENU_KEYS, POLL, Host, Screen, Train
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.drill_screen import DrillScreen
from minesweeper.tui.train.skills import rating_chart

_MOST_REPEATS = 3
_RUSH_MS, _MISS_MS = 180_000, 10_000


def training_screen(host: Host, technique: str, rush: bool, lost: Record | None) -> Screen:
    only = BY_NAME[technique] if technique else None
    return RushScreen(host, only) if rush else RoundScreen(host, only, lost)


class _TrainerScreen(DrillScreen):
    """The next drill is made while the player is at this one."""

    def __init__(self, host: Host, technique: Technique | None) -> None:
        super().__init__(host)
        self.technique = technique
        self.trainer = Trainer(host.store, [])
        self.tries: list[Try] = []
        self.request = self._next = DrillRequest()
        self._drill: Drill | None = None  # Before its turn.
        self._since = Stopwatch()

    def next_request(self) -> DrillRequest | None:
        raise NotImplementedError

    def request_next(self) -> None:
        if not self.next_drill and (request := self.next_request()):
            self._next = request
            self.next_drill = Job(requests.fill, request, inline=False)

    def begin(self, drill: Drill | None) -> Answer | None:
        self.request = self._next
        self._drill = drill or requests.fill(self._next)
        self._since = Stopwatch()
        self.request_next()
        return Answer(self._drill.turned(self.request.turn)) if self._drill else None

    def ended(self, answer: Answer) -> None:
        assert self._drill
        attempt = self.trainer.note(self.request, self._drill, answer.solved, self._since.ms)
        self.tries.append(attempt)
        if problem := self.host.store.problem:
            self.host.warn(problem)

    def finish(self, words: list[Paragraph], again: Train) -> None:
        self.host.back()
        self.host.push(ResultScreen(self.host, words, self.trainer.progress.ratings, again))

    def close(self) -> None:
        super().close()
        if self.tries:
            self.host.store.keep_safe()


class RoundScreen(_TrainerScreen):
    title = "Train"

    def __init__(self, host: Host, technique: Technique | None, lost: Record | None) -> None:
        super().__init__(host, technique)
        self._lost = lost
        self._first_rating = self.trainer.progress.rating
        self._plan: Iterator[DrillRequest] | None = None
        self._repeats = deque[DrillRequest]()
        self._length = ROUND
        self._studying: Job[Studies] | Job[Study]
        if lost:
            self._studying = Job(study, lost, inline=False)
        else:
            self._studying = Job(study_in_worker, host.store.folder, inline=False)

    def tick(self) -> float:
        if self._plan is None:
            if not self._studying.done:
                self.waiting_words = f"Studying your games: {self._studying.progress:.0%}"
                return POLL
            self._make_plan(self._studying.result)
        wait = super().tick()
        if not (self.answer or self.next_drill):
            self._finish()
        return wait

    def _make_plan(self, found: Studies | Study | None) -> None:
        self.waiting_words = "Finding a position..."
        if self._lost and isinstance(found, Study) and found.lapses:
            own = lapses_of(self._lost, found)
            self._plan = iter(own)
            self._length = len(own)
        else:
            games = found.handed_to(self.host.store) if isinstance(found, Studies) else []
            self.trainer = Trainer(self.host.store, games)
            self._plan = self.trainer.round(self.technique)
        self.request_next()

    def next_request(self) -> DrillRequest | None:
        if self._plan and (planned := next(self._plan, None)):
            return planned
        return self._repeats.popleft() if self._repeats else None

    def ended(self, answer: Answer) -> None:
        progress = self.trainer.progress
        before = progress.rating
        super().ended(answer)
        attempt = self.tries[-1]
        drill = answer.drill
        if not attempt.solved and sum(not other.solved for other in self.tries) <= _MOST_REPEATS:
            self._repeats.append(requests.again(progress.cards[attempt.position]))
            self._length += 1
            self.request_next()
        name = BY_NAME[attempt.technique].label_for(drill.reduced)
        gains = f"Rating {progress.rating} ({progress.rating - before:+})"
        if attempt.xp:
            gains += f", +{attempt.xp} XP"
        self.news = [(f"{name.capitalize()}, {attempt.ms / 1000:.1f} s. {gains}.", DIM)]

    def task(self, answer: Answer) -> list[Paragraph]:
        origin = "From one of your games. " if self.request.source.startswith(OWN) else ""
        if self.request.turn:
            origin += "Once more, turned or mirrored. "
        diagnosis = self.trainer.diagnosis
        lead = [(finding(diagnosis), ACCENT)] if diagnosis.weakest and not self.tries else []
        return [*lead, (f"{origin}Open what is safe, and flag what is certain.", PLAIN)]

    def badge(self) -> Piece:
        is_over = self.answer and self.answer.over
        number = len(self.tries) if is_over else len(self.tries) + 1
        return f"drill {number} of {self._length}", DIM

    def _finish(self) -> None:
        solved = sum(attempt.solved for attempt in self.tries)
        rating = self.trainer.progress.rating
        xp = sum(attempt.xp for attempt in self.tries)
        words: list[Paragraph] = [(f"Round over: {solved} of {len(self.tries)} solved.", GOOD)]
        words.append((f"Rating {rating} ({rating - self._first_rating:+}), +{xp} XP.", PLAIN))
        self.finish(words, Train(self.technique or ""))

    def close(self) -> None:
        self._studying.cancel()
        super().close()


class RushScreen(_TrainerScreen):
    title = "Rush"

    def __init__(self, host: Host, technique: Technique | None) -> None:
        super().__init__(host, technique)
        self._clock = Stopwatch(running=False)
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
        return max(0, _RUSH_MS - self._clock.ms - _MISS_MS * (len(self.tries) - self._score))

    def next_request(self) -> DrillRequest:
        source = self.trainer.source
        if self.technique:
            form = requests.any_form(self.technique, source)
        else:
            form = requests.in_rush(self._score, source)
        return requests.new(form, source)._replace(source=self._source)

    def ended(self, answer: Answer) -> None:
        if self.clock_ms():
            super().ended(answer)
        self.go_on()
        notice = ("Right!", GOOD) if answer.solved else ("A miss costs ten seconds.", BAD)
        self.host.notices.append(notice)

    def tick(self) -> float:
        wait = super().tick()
        self._clock.set_running(bool(self.answer))
        if not self.clock_ms():
            words = f"Time is up: {counted(self._score, 'drill')} solved."
            if not self.technique:
                is_best = self._score > self._best
                words += " A new best!" if is_best else f" Your best is {self._best}."
            self.finish([(words, GOOD)], Train(self.technique or "", rush=True))
        return min(wait, 0.2)

    def task(self, answer: Answer) -> list[Paragraph]:
        return [("Open what is safe, and flag what is certain.", PLAIN)]

    def badge(self) -> Piece:
        return f"score {self._score}, best {self._best}", ACCENT


class ResultScreen(Screen):
    def __init__(
        self, host: Host, words: list[Paragraph], ratings: list[float], again: Train
    ) -> None:
        super().__init__(host)
        self._words, self._ratings, self._again, self.fixed_keys = words, ratings, again, MENU_KEYS
        self.on(Command.NEW, self._once_more, "Another")

    def _once_more(self) -> None:
        self.host.back()
        self.host.open(self._again)

    def draw(self, frame: Frame) -> None:
        chart = []
        if not self._again.rush:
            chart = rating_chart(self._ratings, frame.width - 4, frame.height // 4)
        top = max(0, frame.height // 2 - 3 - len(chart) // 2)
        draw_text(frame, top, [*self._words, ("", PLAIN), *chart])
        keys = self.reminders((Command.NEW, "another"), BACK, (Command.QUIT, "quit"))
        draw_reminders(frame, keys)
