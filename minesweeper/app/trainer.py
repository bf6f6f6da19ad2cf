"""A player's training: what is due, what to deal next, and what each answer comes to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from random import Random

from minesweeper.app.studies import Studied
from minesweeper.app.tables import aligned
from minesweeper.clock import seconds_since_1970
from minesweeper.errors import InputError
from minesweeper.phrases import counted
from minesweeper.proofs.techniques import TAUGHT, Technique, Tier
from minesweeper.records.record import Record
from minesweeper.records.stored import fingerprint
from minesweeper.records.timeline import Timeline
from minesweeper.records.tries import OWN, Try
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.training import requests
from minesweeper.training.drill import Drill
from minesweeper.training.progress import TrainingProgress, rating_of
from minesweeper.training.requests import DrillRequest
from minesweeper.training.skills import FEWEST_GAMES, Diagnosis, diagnose
from minesweeper.training.study import Study, TechniqueStats

ROUND = 10
_MOST_DUE, _OF_THE_WEAKEST = 6, (2, 1)


class Trainer:
    def __init__(self, store: Store, studied: Sequence[Studied]) -> None:
        self._store, self._studied, self.source = store, studied, Random()
        self.progress = TrainingProgress(store.tries())
        self.diagnosis = diagnose([one.study for one in studied])

    def own_due(self, technique: Technique | None = None) -> Iterator[DrillRequest]:
        """Those that come back, and then new lapses: the weakest technique's and the latest
        first."""
        for card in self.progress.due(seconds_since_1970()):
            if card.last.is_own and technique in (None, card.last.technique):
                yield requests.again(card, self._game_started(card.last))
        weakest = self.diagnosis.weakest and self.diagnosis.weakest.technique
        lapses = [(one, lapse) for one in self._studied[::-1] for lapse in one.study.lapses[::-1]]
        for one, (step, name) in sorted(lapses, key=lambda pair: pair[1].technique != weakest):
            source = f"{OWN} {one.board} {step}"
            if source not in self.progress.sources and technique in (None, name):
                with suppress(InputError, StorageError):
                    yield DrillRequest(moment=(self._store.load(one.game), step), source=source)

    def _game_started(self, own: Try) -> str | None:
        for one in self._studied:
            if own.source.startswith(f"{OWN} {one.board} "):
                with suppress(InputError, StorageError):
                    return self._store.row(one.game).started
        return None

    def round(self, technique: Technique | None = None) -> Iterator[DrillRequest]:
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
            if w.score > 0.5
            for _ in range(n)
        ]
        choices = [[technique]] * ROUND if technique else weak + [list(TAUGHT)] * ROUND
        fresh = (
            requests.new(requests.at_level(self.progress, names, self.source), self.source)
            for names in choices
        )
        return islice(chain(due, fresh), ROUND)

    def note(self, request: DrillRequest, drill: Drill, solved: bool, ms: int) -> Try:
        """`drill` is as the request gave it, before its turn."""
        position, now = requests.key_of(drill), seconds_since_1970()
        one = Try(
            self.source.getrandbits(62),
            int(now),
            position,
            drill.technique or "",
            rating_of(drill),
            solved,
            ms,
            request.source,
            0,
        )
        if solved and not one.is_rush:
            one = one._replace(xp=self.progress.xp_for(drill, position, now))
        self.progress.add(one)
        self._store.add(one)
        return one


def lapses_of(record: Record, found: Study) -> list[DrillRequest]:
    """One game's, the last first."""
    board = fingerprint(Timeline(record).game.board)
    return [
        DrillRequest(moment=(record, step), source=f"{OWN} {board} {step}")
        for step, _ in found.lapses[::-1][:ROUND]
    ]


def finding(diagnosis: Diagnosis) -> str:
    weakest = diagnosis.weakest
    if not weakest:
        games = counted(diagnosis.games, "unassisted game")
        advice = f"It takes {FEWEST_GAMES} or more, and larger boards tell most."
        if diagnosis.games >= FEWEST_GAMES:
            advice = "No technique stands out yet, and harder boards tell most."
        return f"Too little evidence to name a weakness: {games} so far. {advice}"
    form = {None: "", True: "reduced ", False: "plain "}[weakest.reduced]
    faults = [f"you lose {weakest.lost_ms / 1000:.2g} s at each"] * bool(weakest.lost_ms)
    faults += [f"you missed {weakest.missed:,} of {weakest.seen:,}"] * bool(weakest.missed)
    deep = [skill.whole for skill in diagnosis.skills if skill.technique.tier > Tier.ONE]
    missed, seen = sum(tally.missed for tally in deep), sum(tally.seen for tally in deep)
    habit = f" Where one number is not enough, you went wrong {missed:,} times in {seen:,}."
    how = ", and ".join(faults)
    is_habit = missed > max(weakest.missed, seen / 4)
    return f"Weakest: {form}{weakest.technique.label}; {how}.{habit * is_habit}"


def skill_table(diagnosis: Diagnosis) -> list[str]:
    def columns(tally: TechniqueStats) -> tuple[str, ...]:
        median, trend = tally.median_seconds, tally.trend
        return (
            f"{tally.seen:,}",
            f"{tally.missed:,}",
            f"{median:.1f}" if median else "-",
            f"{trend - 1:+.0%}" if trend else "-",
        )

    head = "Technique", "Plain", "Missed", "Secs", "Trend", " Reduced", "Missed", "Secs", "Trend"
    return aligned(
        [head, *((s.technique, *columns(s.plain), *columns(s.reduced)) for s in diagnosis.skills)],
        "<>>>>>>>>",
    )
