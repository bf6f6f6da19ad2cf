"""A player's training: what is due, what to deal next, and what each answer comes to."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from minesweeper.clock import seconds_since_1970, start_of
from minesweeper.drills import requests
from minesweeper.drills.click_drills import click_drill_from_game
from minesweeper.drills.drill import Drill, Subject
from minesweeper.drills.ratings import TrainingProgress, rating_of
from minesweeper.drills.requests import DrillRequest
from minesweeper.engine.cell import Cell
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.record import Record
from minesweeper.records.stored import fingerprint
from minesweeper.records.timeline import Timeline
from minesweeper.records.tries import CLICKS, OWN, Try
from minesweeper.school.studies import Studied
from minesweeper.skills.diagnosis import diagnose
from minesweeper.skills.findings import costs_of
from minesweeper.skills.improvement import payoffs
from minesweeper.skills.study import Habit, Study
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store

ROUND = 10
_MOST_REPEATS, _MOST_PAYOFFS = 3, 2
_MOST_DUE, _OF_THE_WEAKEST = 6, (2, 1)
_MOST_WASTE = 3  # New drills from wasted clicks, in a round.
_MOST_CUTS = 12  # Lapses that are tried for them.


class Example(NamedTuple):
    game: int
    record: Record
    step: int


class Trainer:
    """For one shape, whose games are `studied`. Each has its own ratings, schedule and Rush."""

    def __init__(self, store: Store, studied: Sequence[Studied], shape: str = SQUARE) -> None:
        self._store, self._studied, self.source = store, studied, Random()
        self.shape = shape
        self.earlier_tries = [one for one in store.tries() if one.shape == shape]
        self.progress = TrainingProgress(self.earlier_tries)
        self.click_progress = TrainingProgress(self.earlier_tries, in_clicks=True)
        studies = [one.study for one in studied]
        self.diagnosis = diagnose(studies)
        self.costs = costs_of(studies, self.diagnosis.weaknesses)

    def progress_in(self, subject: str | None) -> TrainingProgress:
        return self.click_progress if subject == CLICKS else self.progress

    def payoffs(self, techniques: Collection[str] = TAUGHT) -> list[str]:
        """A sentence for each of these techniques that goes better since it was drilled."""
        games = [(start_of(one.started), one.study) for one in self._studied]
        found = payoffs(games, self.earlier_tries)
        return [sentence for technique, sentence in found.items() if technique in techniques]

    def example_of(self, subject: Technique | Habit) -> Example | None:
        """The latest game in which it cost something, and the step where it cost the most."""
        for one in reversed(self._studied):
            if isinstance(subject, Habit):
                habit = one.study.habits.get(subject)
                step = habit.worst_step if habit else None
            else:
                lapses = (lapse for lapse in one.study.moments if lapse.technique == subject)
                step = next((lapse.step for lapse in lapses), None)
            if step is not None:
                return Example(one.game, self._store.load(one.game), step)
        return None

    def own_due(self, technique: Technique | None = None) -> Iterator[DrillRequest]:
        """Those that come back, and then new lapses: the weakest technique's and the latest
        first."""
        for card in self.progress.due(seconds_since_1970()):
            if card.last.is_own and technique in (None, card.last.technique):
                yield requests.again(card, self._game_started(card.last))
        weakest = self.diagnosis.weakest and self.diagnosis.weakest.technique
        lapses = [(one, lapse) for one in self._studied[::-1] for lapse in one.study.lapses[::-1]]
        for one, lapse in sorted(lapses, key=lambda pair: pair[1].technique != weakest):
            source = f"{OWN} {one.board} {lapse.step}"
            if source not in self.progress.sources and technique in (None, lapse.technique):
                with suppress(InputError, StorageError):
                    moment = self._store.load(one.game), lapse.step, lapse.cell
                    yield DrillRequest(moment=moment, source=source)

    def _game_started(self, own: Try) -> str | None:
        for one in self._studied:
            if own.source.startswith(f"{OWN} {one.board} "):
                with suppress(InputError, StorageError):
                    return self._store.row(one.game).started
        return None

    def round(self, subject: Subject | None = None) -> Iterator[DrillRequest]:
        if subject is None or isinstance(subject, Technique):
            return self._logic_round(subject)
        return islice(self._click_round(), ROUND)

    def _logic_round(self, technique: Technique | None) -> Iterator[DrillRequest]:
        """What is due, then the weakest techniques, then others. Each is picked as late as can
        be."""
        cards = self.progress.due(seconds_since_1970())
        missed = [
            requests.again(c)
            for c in cards
            if not c.last.is_own and technique in (None, c.last.technique)
        ]
        own = list(islice(self.own_due(technique), _MOST_DUE - min(2, len(missed))))
        due = [*own, *missed][:_MOST_DUE]
        weak = [
            [w.technique]
            for w, n in zip(self.diagnosis.weaknesses, _OF_THE_WEAKEST, strict=False)
            for _ in range(n)
        ]
        taught = requests.taught_on(self.shape)
        choices = [[technique]] * ROUND if technique else weak + [taught] * ROUND
        return islice(chain(due, self.new_drills(choices)), ROUND)

    def new_drills(self, choices: Sequence[Sequence[Technique]]) -> Iterator[DrillRequest]:
        """One for each choice of techniques, at the player's level."""
        for names in choices:
            form = requests.at_level(self.progress, names, self.source)
            yield requests.new(form, self.source, self.shape)

    def these(self, sources: dict[str, str]) -> Iterator[DrillRequest]:
        """The drills at these positions."""
        for position, source in sources.items():
            if card := self.progress.cards.get(position):
                yield requests.again(card)
            else:
                yield DrillRequest(position=position, source=source)

    def _click_round(self) -> Iterator[DrillRequest]:
        for card in self.click_progress.due(seconds_since_1970())[: _MOST_DUE - 1]:
            yield requests.again(card, self._game_started(card.last))
        yield from islice(self._from_waste(), _MOST_WASTE)
        yield from requests.new_in_clicks(self.click_progress, self.source, self.shape)

    def _from_waste(self) -> Iterator[DrillRequest]:
        """The latest first. They are cut here, so one that gives no drill takes no place."""
        lapses = (
            (one, step, number, source)
            for one in reversed(self._studied)
            for step, number in reversed(one.study.click_lapses)
            if (source := f"{OWN} {one.board} {step}") not in self.click_progress.sources
        )
        seen = set(self.click_progress.cards)
        for one, step, number, source in islice(lapses, _MOST_CUTS):
            with suppress(InputError, StorageError):
                record = self._store.load(one.game)
                drill = click_drill_from_game(record, step, number)
                if drill and (position := requests.key_of(drill)) not in seen:
                    seen.add(position)
                    yield DrillRequest(
                        position=position,
                        source=source,
                        game_started=record.started,
                        in_clicks=True,
                    )

    def repeat_of(self, request: DrillRequest, tries: list[Try]) -> DrillRequest | None:
        """A round's first few misses come again at its end. `tries` end with this drill's."""
        if tries[-1].solved or sum(not one.solved for one in tries) > _MOST_REPEATS:
            return None
        cards = self.progress_in(tries[-1].technique).cards
        return requests.again(cards[tries[-1].position], request.started)

    def payoffs_of(self, tries: list[Try]) -> list[str]:
        """For the end of a round."""
        return self.payoffs({one.technique for one in tries})[:_MOST_PAYOFFS]

    def note(self, request: DrillRequest, drill: Drill, solved: bool, ms: int) -> Try:
        """`drill` is as the request gave it, before its turn."""
        position, now = requests.key_of(drill), seconds_since_1970()
        one = Try(
            self.source.getrandbits(62),
            int(now),
            position,
            drill.subject,
            rating_of(drill),
            solved,
            ms,
            request.source,
            0,
        )
        progress = self.progress_in(drill.subject)
        if solved and not one.is_rush:
            one = one._replace(xp=progress.xp_for(drill, position, now))
        progress.add(one)
        self._store.add(one)
        return one


def lapses_of(record: Record, found: Study) -> list[DrillRequest]:
    """One game's. What lost it comes first, or else what cost the most."""
    timeline = Timeline(record)
    moments: dict[int, Cell | None] = {}
    if timeline.game.status == "lost":
        moments[len(record.entries) - 1] = None  # Even a gamble had something safer beside it.
    elif found.costliest:
        moments[found.costliest.step] = found.costliest.cell
    moments |= {lapse.step: lapse.cell for lapse in reversed(found.lapses)}
    board = fingerprint(timeline.game.board)
    return [
        DrillRequest(moment=(record, step, cell), source=f"{OWN} {board} {step}")
        for step, cell in islice(moments.items(), ROUND)
    ]
