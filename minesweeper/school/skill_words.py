"""What both front ends say of a player's skills."""

from statistics import fmean

from minesweeper.coach.remarks import Namer
from minesweeper.engine.cell import cell_name
from minesweeper.phrases import counted, percent
from minesweeper.records.tables import aligned
from minesweeper.school.skills_report import SkillsReport
from minesweeper.skills.account import Part, Style
from minesweeper.skills.comparison import Against, Comparison
from minesweeper.skills.diagnosis import FEWEST_GAMES, RECENT_GAMES, Diagnosis, Skill
from minesweeper.skills.findings import name_of, short_seconds
from minesweeper.skills.improvement import Months
from minesweeper.skills.moves import Outcome
from minesweeper.skills.study import Lapse, TechniqueStats

_FEWEST_FOR_A_FIGURE = 5
MASTERY_HEADING = "Mastery: how surely and how quickly you solve each technique unaided"
FIGURES_NOTE = (
    "Secs is the median time of thought. Trend compares the latest third with the rest, so below "
    "zero is quicker."
)


def headline(report: SkillsReport) -> str:
    count, level = report.diagnosis.games, report.level.title
    games = counted(min(count, RECENT_GAMES), f"{level} game")
    if count < FEWEST_GAMES:
        return f"Too little evidence yet: {games} so far. It takes {FEWEST_GAMES} to tell anything."
    if not report.costs:
        return f"Nothing stands out in your last {games}. More games will tell more."
    return f"What costs you most, in your last {games}"


def time_heading(report: SkillsReport, comparison: Comparison) -> tuple[str, str]:
    """What is measured, and what it is compared with."""
    style = "with flags" if report.style == Style.FLAGS else "with no flags"
    yours = f"Your {short_seconds(comparison.ms)}, over {counted(comparison.wins, 'win')} {style}"
    target = short_seconds(comparison.target_ms)
    if comparison.against == Against.FIELD:
        return yours, f"Ranked players at {target}"
    return yours, f"Your best wins, at {target} (no players like you were measured)"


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


def costliest_line(moment: Lapse, name: Namer = cell_name) -> str:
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
