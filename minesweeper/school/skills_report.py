"""What Skills says of one level: the account of its time, what costs most, and what changed."""

from collections.abc import Collection, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from minesweeper.clock import local_date, start_of
from minesweeper.coach.remarks import Namer
from minesweeper.engine.cell import cell_name
from minesweeper.engine.level import LEVELS, Level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.phrases import counted, percent
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.record import Record
from minesweeper.records.tables import aligned
from minesweeper.records.tries import Try
from minesweeper.school.studies import Progress, Studied, levels_played, study_rows
from minesweeper.skills.account import Part, Style, worst_extra_move
from minesweeper.skills.comparison import (
    Against,
    Comparison,
    compare,
    field_of,
    pace_of,
    usual_style,
)
from minesweeper.skills.diagnosis import FEWEST_GAMES, RECENT_GAMES, Diagnosis, Skill, diagnose
from minesweeper.skills.findings import SPENT_ON, Cause, Cost, costs_of, name_of, short_seconds
from minesweeper.skills.improvement import Months, by_month, payoffs
from minesweeper.skills.moves import Outcome, Played
from minesweeper.skills.study import METHOD, TechniqueStats
from minesweeper.storage.store import Store
from minesweeper.storage.studies import MOST_GAMES, select_studies

_FEWEST_FOR_A_FIGURE = 5
MASTERY_HEADING = "Mastery: how surely and how quickly you solve each technique unaided"
FIGURES_NOTE = (
    "Secs is the median time of thought. Trend compares the latest third with the rest, so below "
    "zero is quicker."
)


class Case(NamedTuple):
    """A moment that a replay can show."""

    cost: float  # In milliseconds. A risk counts as that share of the game's time.
    game: int
    step: int
    words: str


def lapse_case(one: Studied, lapse: Played) -> Case:
    return Case(one.study.cost_of(lapse), one.game, lapse.step, costliest_line(lapse))


def gamble_case(one: Studied) -> Case:
    gambles, words = one.study.gambles, "Costliest: a guess while other cells were provably safe."
    return Case(gambles.risk * one.study.ms, one.game, gambles.worst_step, words)


class SkillsReport:
    levels: Sequence[Level] = ()  # All that were played.
    has_older_games = False  # That it leaves out.

    def __init__(self, studied: Sequence[Studied], level: Level | None = None) -> None:
        """By default it is about the level that has had most of the player's time lately."""
        self.level = level or next(iter(levels_played(studied)), LEVELS["beginner"])
        self.games = [one for one in studied if one.level == self.level and one.is_under_way]
        self.diagnosis = diagnose([one.study for one in self.games])
        self._wins = [(one, one.study.account) for one in self.games if one.study.account]
        self._latest_wins = [win for _, win in self._wins[-RECENT_GAMES:]]
        self.style = usual_style(self._latest_wins)

    @cached_property
    def comparison(self) -> Comparison | None:
        return compare(self.level, self._latest_wins)

    @cached_property
    def costs(self) -> list[Cost]:
        field = field_of(self.level, self._latest_wins)
        has_peers = field and min(map(pace_of, self._latest_wins)) <= field.paces[1]
        peers_risk = field.gamble_risk if field and has_peers else 0
        studies = [one.study for one in self.games]
        return costs_of(studies, self.diagnosis.weaknesses, self.comparison, peers_risk)

    @property
    def headline(self) -> str:
        games = counted(min(len(self.games), RECENT_GAMES), f"{self.level.title} game")
        if len(self.games) < FEWEST_GAMES:
            needed = f"It takes {FEWEST_GAMES} to tell anything."
            return f"Too little evidence yet: {games} so far, without quick restarts. {needed}"
        if not self.costs:
            return f"Nothing stands out in your last {games}. More games will tell more."
        return f"What costs you most, in your last {games}"

    def time_heading(self, comparison: Comparison) -> tuple[str, str]:
        """What is measured, and what it is compared with."""
        style = "with flags" if self.style == Style.FLAGS else "with no flags"
        mean, target = short_seconds(comparison.ms), short_seconds(comparison.target_ms)
        yours = f"Your {mean}, over {counted(comparison.wins, 'win')} {style}"
        if comparison.against == Against.FIELD:
            return yours, f"Ranked players at {target}"
        return yours, f"Your best wins, at {target} (no players like you were measured)"

    @cached_property
    def months(self) -> Months:
        wins = [(local_date(one.started), win) for one, win in self._wins]
        return by_month([(day, win) for day, win in wins if win.style == self.style])

    def payoffs(self, tries: Sequence[Try], techniques: Collection[str] = TAUGHT) -> list[str]:
        """A sentence for each of these techniques that goes better since it was drilled."""
        found = payoffs([(start_of(one.started), one.study) for one in self.games], tries)
        return [sentence for technique, sentence in found.items() if technique in techniques]

    def usual_win(self, store: Store) -> Record:
        """Of the latest, the one in the middle for its 3BV."""
        wins = [pair for pair in self._wins[-RECENT_GAMES:] if pair[1].style == self.style]
        if not wins:
            raise InputError(f"it takes a win at {self.level.title}")
        return store.load(sorted(wins, key=lambda pair: pace_of(pair[1]))[len(wins) // 2][0].game)

    def case_of(self, cause: Cause, store: Store) -> Case | None:
        """The moment at which it cost the most, in the latest game where it cost something."""
        for one in reversed(self.games):
            study = one.study
            if isinstance(cause, Technique):
                if lapse := next((m for m in study.moments if m.technique == cause), None):
                    return lapse_case(one, lapse)
            elif not isinstance(cause, Part):
                if study.gambles.times:
                    return gamble_case(one)
            elif study.account:
                step = study.account.worst_steps.get(cause)
                if cause == Part.EXTRA_MOVES:
                    step = worst_extra_move(store.load(one.game))
                if step is not None:
                    words = f"Here you spent time {SPENT_ON[cause]}."
                    return Case(study.account.ms[cause], one.game, step, words)
        return None


def report_on(
    store: Store, progress: Progress = float, level: Level | None = None, most: int = MOST_GAMES
) -> SkillsReport:
    """Of so many of the latest games at one level. Only those are studied."""
    rows = select_studies(store, METHOD, level.shape if level else SQUARE)
    levels = levels_played(rows)
    level = level or next(iter(levels), None)
    rows = [row for row in rows if row.level == level and row.is_under_way]
    report = SkillsReport(study_rows(store, rows[-most:], progress), level)
    report.levels, report.has_older_games = levels, len(rows) > most
    return report


def months_line(months: Months, part: Part) -> str:
    if len(months) < 2:
        return ""
    means = (f"{name[:3]} {short_seconds(fmean(ms[part]))}" for name, ms in months.items())
    return f"By month: {', '.join(means)}."


def finding(diagnosis: Diagnosis) -> str:
    """The weakest technique in a line, or nothing."""
    if not (weakest := diagnosis.weakest):
        return ""
    return f"Your weakest technique is the {name_of(weakest.technique, weakest.reduced)}."


def mastery_note(diagnosis: Diagnosis, skill: Skill) -> str:
    if skill.technique not in diagnosis.mastery:
        return "not of late" if skill.whole.seen else "not met yet"
    if skill.whole.seen < _FEWEST_FOR_A_FIGURE:
        return f"met {counted(skill.whole.seen, 'time')}"
    return f"{diagnosis.mastery[skill.technique]:.0%}"


def costliest_line(moment: Played, name: Namer = cell_name) -> str:
    where = f"{name_of(moment.technique, moment.reduced or None)} at {name(moment.cell)}"
    if moment.outcome == Outcome.MISSED:
        return f"Costliest: a missed {where}, at {percent(moment.risk)} risk."
    if moment.outcome == Outcome.HINTED:
        return f"Costliest: a hint for the {where}."
    return f"Costliest: {moment.ms / 1000:.1f} s on the {where}."


def skill_table(skills: list[Skill]) -> list[str]:
    def columns(stats: TechniqueStats) -> tuple[str, ...]:
        median, trend = stats.median_seconds, stats.trend
        counts = (f"{count:,}" for count in (stats.seen, stats.missed, stats.hinted))
        return *counts, f"{median:.1f}" if median else "-", f"{trend - 1:+z.0%}" if trend else "-"

    figures = "Miss", "Hint", "Secs", "Trend"
    head = "Technique", "Plain", *figures, "Reduced", *figures
    rows = ((s.technique, *columns(s.plain), *columns(s.reduced)) for s in skills)
    return aligned([head, *rows], "<>>>>>>>>>>")
