"""The plan for a day, worked out from what the player did before that day."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from datetime import date, timedelta
from itertools import chain, islice
from statistics import median

from minesweeper.clock import local_date, midnight_of, stamp_of
from minesweeper.drills import requests
from minesweeper.drills.course import LESSONS
from minesweeper.drills.ratings import AIM, TrainingProgress, usual_rating
from minesweeper.drills.requests import DrillRequest, StoredDrill
from minesweeper.engine.level import LEVELS, Level
from minesweeper.errors import InputError
from minesweeper.play.start import FIRST_LEVEL, last_choice
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.records.record import Result
from minesweeper.school.skill_words import costliest_line
from minesweeper.school.studies import Studied, studied_games
from minesweeper.school.today import SHORT_ROUND, Activity, Pick, Plan
from minesweeper.school.trainer import Trainer
from minesweeper.skills.diagnosis import MASTERED, RECENT_GAMES, Diagnosis
from minesweeper.skills.findings import name_of
from minesweeper.skills.study import Study
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.worker import report

_FEWEST_WINS = 2
_LONGEST_DAILY_MS = 300_000  # It leaves time for the other steps.
_MOST_CANDIDATES = 4 * SHORT_ROUND  # Not each lapse gives a drill.


def level_for(store: Store, day: str) -> Level:
    """The hardest that the player has been winning, unaided and in a few minutes."""
    games = []
    with suppress(StorageError):
        games = store.games_before(stamp_of(midnight_of(day)), RECENT_GAMES)
    wins = [row for row in games if row.result == Result.WON and not (row.assisted or row.repeated)]
    for name, level in reversed(LEVELS.items()):
        times = [row.ms for row in wins if row.level.name == name]
        if len(times) >= _FEWEST_WINS and median(times) <= _LONGEST_DAILY_MS:
            return level
    return FIRST_LEVEL


def plan_for(store: Store, day: str, games: Sequence[Studied]) -> Plan:
    """`games` are the latest before that day."""
    shape = last_choice(store)[0].shape
    midnight = midnight_of(day)
    trainer = Trainer(store, games, shape, before=midnight)
    level = level_for(store, day)
    found = [_replay(store, day, games)]
    if weakest := trainer.diagnosis.weakest:
        found.append(_round(weakest.technique, "It is your weakest technique in recent games."))
    found.append(_lesson(store.lessons(), level, trainer.diagnosis))
    # They take turns, so that no day is like the one before.
    picks = [pick for pick in found if pick] or [_any_round(trainer.progress, shape)]
    pick = picks[date.fromisoformat(day).toordinal() % len(picks)]
    due = _due(chain(trainer.coming_back(midnight), trainer.new_lapses()))
    return Plan(day, level.name, shape, due, pick)


def plan_in_worker(folder: str, day: str) -> tuple[Plan, list[str]]:
    """With what its store had to tell, such as that it was mended."""
    with closing(Store(folder)) as store:
        shape = last_choice(store)[0].shape
        games = []
        with suppress(StorageError):
            games = studied_games(store, report, shape, before=day, most=RECENT_GAMES)
        plan = plan_for(store, day, games)
    return plan, store.take_notices()


def _due(candidates: Iterator[DrillRequest]) -> dict[str, str]:
    """Only those that can be dealt again from their position, or the step would never end."""
    due: dict[str, str] = {}
    for request in islice(candidates, _MOST_CANDIDATES):
        if drill := request.fill():
            position = requests.key_of(drill)
            again = StoredDrill(position).fill()
            if again and requests.key_of(again) == position:
                due[position] = request.source
        if len(due) == SHORT_ROUND:
            break
    return due


def _replay(store: Store, day: str, games: Sequence[Studied]) -> Pick | None:
    yesterday = (date.fromisoformat(day) - timedelta(1)).isoformat()
    moments = [
        (cost, one.game, step, words)
        for one in games
        if local_date(one.started) == yesterday
        for cost, step, words in _costly_moments(one.study)
    ]
    if moments:
        _, game, step, words = max(moments)
        with suppress(InputError, StorageError):
            title = "Replay: a moment from yesterday"
            return Pick(Activity.REPLAY, store.row(game).uid, title, words, step)
    return None


def _costly_moments(study: Study) -> Iterator[tuple[float, int, str]]:
    """The cost of each, its step and its words. A risk counts as that share of the game's time."""
    if lapse := study.costliest:
        yield lapse.ms + lapse.risk * study.ms, lapse.step, costliest_line(lapse)
    if (gambles := study.gambles).is_fatal:
        words = "Costliest: a guess while other cells were provably safe."
        yield gambles.risk * study.ms, gambles.worst_step, words


def _any_round(progress: TrainingProgress, shape: str) -> Pick:
    def gap(technique: Technique) -> float:
        return abs(progress.chance(technique, usual_rating(technique, reduced=True)) - AIM)

    technique = min(requests.taught_on(shape), key=gap)
    return _round(technique, "No weakness stands out, and this one suits your drill rating.")


def _round(technique: Technique, reason: str) -> Pick:
    return Pick(Activity.ROUND, technique, f"Practice: {name_of(technique, None)}", reason)


def _lesson(passed: Collection[str], level: Level, diagnosis: Diagnosis) -> Pick | None:
    """A player who is past Beginner is spared what their games show that they know."""
    left = [lesson for lesson in LESSONS if lesson.title not in passed]
    if level == FIRST_LEVEL:
        reason = "It is the next lesson of the course." if passed else "The course starts here."
    else:
        reason = "It is the next lesson that has something new for you."
        left = [lesson for lesson in left if not _knows(lesson.technique, diagnosis)]
    if not left:
        return None
    return Pick(Activity.LESSON, left[0].title, f"Lesson: {left[0].title}", reason)


def _knows(technique: Technique | None, diagnosis: Diagnosis) -> bool:
    if not technique:
        return False
    return technique.tier == Tier.ONE or diagnosis.mastery.get(technique, 0) >= MASTERED
