"""A player's training: what is due, what to deal next, and what each answer comes to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import inf
from random import Random

from minesweeper.clock import seconds_since_1970
from minesweeper.coach.waste import wasted_clicks
from minesweeper.drills import requests
from minesweeper.drills.click_drills import click_drill_from_game
from minesweeper.drills.drill import RatedDrill, Subject
from minesweeper.drills.ratings import (
    FIRST_RATING,
    ClickProgress,
    TrainingProgress,
    first_rating,
    rating_of,
)
from minesweeper.drills.requests import DrillRequest, GameMoment, StoredDrill
from minesweeper.engine.cell import Cell
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.proofs.techniques import BY_NAME, Technique
from minesweeper.records.record import Record
from minesweeper.records.stored import fingerprint
from minesweeper.records.timeline import Timeline
from minesweeper.records.tries import CLICKS, OWN, Try
from minesweeper.school.skills_report import SkillsReport
from minesweeper.school.studies import Studied
from minesweeper.skills.study import study
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store

ROUND = 10
_MOST_DUE, _OF_THE_WEAKEST = 6, (2, 1)
_FIRST_RATING = "first rating, "  # With a shape, what the store remembers it by.
_MOST_WASTE = 3  # New drills from wasted clicks, in a round.
_MOST_CUTS, _MOST_GAMES = 12, 20  # Lapses, and the latest games, that are tried for them.


class Trainer:
    """For one shape, whose games are `studied`. Each has its own ratings, schedule and Rush."""

    def __init__(
        self, store: Store, studied: Sequence[Studied], shape: str = SQUARE, before: float = inf
    ) -> None:
        """It knows only the tries `before` that moment."""
        self._store, self._studied, self.source = store, studied, Random()
        self.shape = shape
        self.earlier_tries = [
            one for one in store.tries() if one.shape == shape and one.at < before
        ]
        self.report = SkillsReport(studied)
        self.diagnosis = self.report.diagnosis
        self.progress = TrainingProgress(self.earlier_tries, self._first_rating())
        self.click_progress = ClickProgress(self.earlier_tries)

    def _first_rating(self) -> int:
        """By the player's games. It is kept from the first try on, as the later ones rest on it."""
        if all(one.technique == CLICKS or one.is_rush for one in self.earlier_tries):
            return first_rating(self.diagnosis)
        with suppress(ValueError):
            return int(self._store.recall(_FIRST_RATING + self.shape))
        return FIRST_RATING

    def progress_in(self, subject: str | None) -> TrainingProgress:
        return self.click_progress if subject == CLICKS else self.progress

    def coming_back(self, now: float, subject: Subject | None = None) -> Iterator[StoredDrill]:
        """With no subject, all that are in logic."""
        for card in self.progress_in(subject).due(now):
            if subject in (None, card.last.technique):
                yield requests.again(card, self._game_started(card.last))

    def new_lapses(
        self, only: Technique | None = None, first: Technique | None = None
    ) -> Iterator[GameMoment]:
        """Those that were never drilled, the latest first."""
        lapses = [(one, lapse) for one in self._studied[::-1] for lapse in one.study.lapses[::-1]]
        for one, lapse in sorted(lapses, key=lambda pair: pair[1].technique != first):
            source = f"{OWN} {one.board} {lapse.step}"
            if source not in self.progress.sources and only in (None, lapse.technique):
                with suppress(InputError, StorageError):
                    record = self._store.load(one.game)
                    yield GameMoment(
                        record, lapse.step, lapse.cell, source=source, started=record.started
                    )

    def own_due(self, technique: Technique | None = None) -> Iterator[DrillRequest]:
        for request in self.coming_back(seconds_since_1970(), technique):
            if request.source.startswith(OWN):
                yield request
        weakest = self.diagnosis.weakest
        yield from self.new_lapses(technique, first=weakest.technique if weakest else None)

    def _game_started(self, own: Try) -> str | None:
        games = (one for one in self._studied if own.source.startswith(f"{OWN} {one.board} "))
        return next((one.started for one in games), None)

    def round(self, subject: str = "") -> Iterator[DrillRequest]:
        """In clicking, in the technique of that name, or in all."""
        plan = self._click_round() if subject == CLICKS else self._logic_round(BY_NAME.get(subject))
        return islice(plan, ROUND)

    def _logic_round(self, technique: Technique | None) -> Iterator[DrillRequest]:
        """What is due, then the weakest techniques, then others. Each is picked as late as can
        be."""
        back = self.coming_back(seconds_since_1970(), technique)
        missed = [request for request in back if not request.source.startswith(OWN)]
        own = list(islice(self.own_due(technique), _MOST_DUE - min(2, len(missed))))
        due = [*own, *missed][:_MOST_DUE]
        weak = []
        for weakness, count in zip(self.diagnosis.weaknesses, _OF_THE_WEAKEST, strict=False):
            weak += [[weakness.technique]] * count
        taught = requests.taught_on(self.shape)
        choices = [[technique]] * ROUND if technique else weak + [taught] * ROUND
        return chain(due, self.new_drills(choices))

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
                yield StoredDrill(position, source=source)

    def _click_round(self) -> Iterator[DrillRequest]:
        yield from islice(self.coming_back(seconds_since_1970(), CLICKS), _MOST_DUE - 1)
        yield from islice(self._from_waste(), _MOST_WASTE)
        yield from requests.new_in_clicks(self.click_progress, self.source, self.shape)

    def _from_waste(self) -> Iterator[DrillRequest]:
        """The latest first. They are cut here, so one that gives no drill takes no place."""
        seen = set(self.click_progress.cards)
        for record, step, number, source in islice(self._click_lapses(), _MOST_CUTS):
            drill = click_drill_from_game(record, step, number)
            if drill and (position := requests.key_of(drill)) not in seen:
                seen.add(position)
                yield StoredDrill(position, CLICKS, source=source, started=record.started)

    def _click_lapses(self) -> Iterator[tuple[Record, int, Cell, str]]:
        """Each has the number whose chord was poor or missed, and a source that is new."""
        for one in reversed(self._studied[-_MOST_GAMES:]):
            with suppress(InputError, StorageError):
                record = self._store.load(one.game)
                for waste in reversed(wasted_clicks(record)):
                    source = f"{OWN} {one.board} {waste.step}"
                    if waste.opens and source not in self.click_progress.sources:
                        yield record, waste.step, record.level.grid.cell(waste.at), source

    def note(self, request: DrillRequest, drill: RatedDrill, solved: bool, ms: int) -> Try:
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
        if progress is self.progress and not (progress.ratings[1:] or one.is_rush):
            self._store.remember(**{_FIRST_RATING + self.shape: str(progress.rating)})
        progress.add(one)
        self._store.add(one)
        return one


def lapses_of(record: Record) -> list[DrillRequest]:
    """One game's. What lost it comes first, or else what cost the most."""
    timeline, found = Timeline(record), study(record)
    moments: dict[int, Cell | None] = {}
    if timeline.game.status == "lost":
        moments[len(record.entries) - 1] = None  # Even a gamble had something safer beside it.
    elif found.costliest:
        moments[found.costliest.step] = found.costliest.cell
    moments |= {lapse.step: lapse.cell for lapse in reversed(found.lapses)}
    board = fingerprint(timeline.game.board)
    return [
        GameMoment(record, step, cell, source=f"{OWN} {board} {step}", started=record.started)
        for step, cell in islice(moments.items(), ROUND)
    ]
