"""What both front ends say of a player's skills."""

from statistics import fmean

from minesweeper.coach.remarks import Namer
from minesweeper.engine.cell import cell_name
from minesweeper.phrases import counted, percent
from minesweeper.records.tables import aligned
from minesweeper.skills.account import Part
from minesweeper.skills.diagnosis import Diagnosis, Skill
from minesweeper.skills.findings import name_of, short_seconds
from minesweeper.skills.improvement import Months
from minesweeper.skills.moves import Outcome, Played
from minesweeper.skills.study import TechniqueStats

_FEWEST_FOR_A_FIGURE = 5
MASTERY_HEADING = "Mastery: how surely and how quickly you solve each technique unaided"
FIGURES_NOTE = (
    "Secs is the median time of thought. Trend compares the latest third with the rest, so below "
    "zero is quicker."
)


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
