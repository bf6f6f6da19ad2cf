"""The plan for a day, worked out from all that the player has done so far."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import chain, islice, takewhile
from statistics import median

from minesweeper.clock import local_date, midnight_of
from minesweeper.drills import requests
from minesweeper.drills.course import LESSONS, Lesson
from minesweeper.drills.ratings import AIM, TrainingProgress, usual_rating
from minesweeper.drills.requests import DrillRequest, StoredDrill
from minesweeper.engine.level import LEVELS, Level
from minesweeper.errors import InputError
from minesweeper.phrases import counted
from minesweeper.play.start import FIRST_LEVEL, last_choice
from minesweeper.proofs.techniques import Technique
from minesweeper.school.skills_report import SkillsReport, gamble_case, lapse_case
from minesweeper.school.studies import Studied, studied_games
from minesweeper.school.today import SHORT_ROUND, Activity, Pick, Plan
from minesweeper.school.trainer import Trainer
from minesweeper.skills.account import Part
from minesweeper.skills.comparison import Against
from minesweeper.skills.diagnosis import MASTERED, RECENT_GAMES, Weakness
from minesweeper.skills.findings import name_of, short_seconds
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.worker import report as report_progress

_FEWEST_WINS, _LATEST_WINS = 2, 200
_FEWEST_PLAIN_MOVES = 20  # That show the first lessons to be needless.
_LONGEST_DAILY_MS = 300_000  # It leaves time for the other steps.
_MOST_CANDIDATES = 4 * SHORT_ROUND  # Not each lapse gives a drill.


def level_for(store: Store) -> Level:
    """The hardest that the player has been winning, unaided and in a few minutes."""
    wins = []
    with suppress(StorageError):
        wins = store.latest_wins(_LATEST_WINS)
    for name, level in reversed(LEVELS.items()):
        times = [row.ms for row in wins if row.level.name == name]
        if len(times) >= _FEWEST_WINS and median(times) <= _LONGEST_DAILY_MS:
            return level
    return FIRST_LEVEL


def plan_for(store: Store, day: str, games: Sequence[Studied]) -> Plan:
    shape = last_choice(store)[0].shape
    midnight = midnight_of(day)
    trainer = Trainer(store, games, shape, before=midnight)
    report, passed, level = trainer.report, store.lessons(), level_for(store)
    weakest = report.diagnosis.weakest
    pick = weakness_pick(passed, weakest) if weakest else basic_lesson(passed, report)
    if not pick:  # These take turns, so that no day is like the one before.
        practice = part_pick(report) or _any_round(trainer.progress, shape)
        picks = [_replay(store, day, games) or practice]
        picks += filter(None, [_lesson(passed, report, LESSONS)])
        pick = picks[date.fromisoformat(day).toordinal() % len(picks)]
    due = _due(chain(trainer.coming_back(midnight), trainer.new_lapses()))
    return Plan(day, level.name, shape, due, pick)


def plan_in_worker(store: Store, day: str) -> Plan:
    shape = last_choice(store)[0].shape
    return plan_for(store, day, studied_games(store, report_progress, shape, most=RECENT_GAMES))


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
    own = [one for one in games if local_date(one.started) == yesterday]
    cases = [lapse_case(one, lapse) for one in own if (lapse := one.study.costliest)]
    cases += [gamble_case(one) for one in own if one.study.gambles.is_fatal]
    if cases:
        _, game, step, words = max(cases)
        with suppress(InputError, StorageError):
            title = "Watch: a moment from yesterday"
            return Pick(Activity.REPLAY, store.row(game).uid, title, words, step)
    return None


def weakness_pick(passed: Collection[str], weakest: Weakness) -> Pick:
    """Its lesson if the player fails at it and has not taken that, and else a round."""
    stats = weakest.stats
    if stats.lost:
        reason = f"Slips at this lost you {counted(stats.lost, 'game')}."
    elif weakest.fails:
        reason = f"You missed it or took a hint {counted(stats.failures, 'time')}."
    else:
        reason = "It takes you longer than your other moves."
    lesson = next((one for one in LESSONS if one.technique == weakest.technique), None)
    if lesson and weakest.fails and lesson.title not in passed:
        return Pick(Activity.LESSON, lesson.title, f"Lesson: {lesson.title}", reason)
    return _round(weakest.technique, reason)


def part_pick(report: SkillsReport) -> Pick | None:
    """The largest gap to quicker players. A gap to the player's own best is too slight a sign."""
    if report.comparison and report.comparison.against == Against.FIELD:
        for cost in report.costs:
            if isinstance(cost.subject, Part):
                reason = f"Quicker players save {short_seconds(cost.ms)} a game on it."
                return Pick(Activity.PART, cost.subject, f"Practice: {cost.title.lower()}", reason)
    return None


def _any_round(progress: TrainingProgress, shape: str) -> Pick:
    """For a player who knows the single numbers."""

    def gap(technique: Technique) -> float:
        return abs(progress.chance(technique, usual_rating(technique, reduced=True)) - AIM)

    patterns = (one for one in requests.taught_on(shape) if one != Technique.ONE_NUMBER)
    technique = min(patterns, key=gap)
    return _round(technique, "No weakness stands out, and this one suits your drill rating.")


def _round(technique: Technique, reason: str) -> Pick:
    return Pick(Activity.ROUND, technique, f"Practice: {name_of(technique, None)}", reason)


def basic_lesson(passed: Collection[str], report: SkillsReport) -> Pick | None:
    """One on single numbers."""
    basics = takewhile(lambda lesson: lesson.technique == Technique.ONE_NUMBER, LESSONS)
    return _lesson(passed, report, basics)


def _lesson(
    passed: Collection[str], report: SkillsReport, lessons: Iterable[Lesson]
) -> Pick | None:
    """The first that is not passed, and that the player's games have not shown them to know."""
    for lesson in lessons:
        if lesson.title not in passed and not _knows(lesson, report):
            reason = "It is the next lesson with something new for you."
            if lesson is LESSONS[0]:
                reason = "The course starts here."
            return Pick(Activity.LESSON, lesson.title, f"Lesson: {lesson.title}", reason)
    return None


def _knows(lesson: Lesson, report: SkillsReport) -> bool:
    """Winning without chords shows no need of them only once a player is past Beginner."""
    diagnosis = report.diagnosis
    if lesson.technique != Technique.ONE_NUMBER:
        return bool(lesson.technique and diagnosis.mastery.get(lesson.technique, 0) >= MASTERED)
    if report.level.cells <= FIRST_LEVEL.cells and lesson.by_chord:
        return False
    is_mastered = diagnosis.mastery.get(Technique.ONE_NUMBER, 0) >= MASTERED
    return is_mastered and diagnosis.skills[0].whole.seen >= _FEWEST_PLAIN_MOVES
