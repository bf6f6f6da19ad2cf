"""What both front ends say of a player's skills."""

from minesweeper.coach.remarks import Namer
from minesweeper.engine.cell import cell_name
from minesweeper.phrases import counted, percent
from minesweeper.records.tables import aligned
from minesweeper.skills.diagnosis import FEWEST_GAMES, RECENT_GAMES, Diagnosis, Skill
from minesweeper.skills.findings import Cost, name_of
from minesweeper.skills.moves import Outcome
from minesweeper.skills.study import Lapse, TechniqueStats

FIGURES_NOTE = (
    "Secs is the median time of thought. Trend compares the latest third with the rest, so below "
    "zero is quicker."
)


def headline(diagnosis: Diagnosis, costs: list[Cost]) -> str:
    games = counted(min(diagnosis.games, RECENT_GAMES), "game")
    if diagnosis.games < FEWEST_GAMES:
        return f"Too little evidence yet: {games} so far. It takes {FEWEST_GAMES} to tell anything."
    if not costs:
        return f"Nothing stands out in your last {games}. More games will tell more."
    return f"What costs you most, in your last {games}"


def finding(diagnosis: Diagnosis) -> str:
    """The weakest technique in a line, or nothing."""
    if not (weakest := diagnosis.weakest):
        return ""
    return f"Your weakest technique is the {name_of(weakest.technique, weakest.reduced)}."


def mastery_note(skill: Skill) -> str:
    return counted(skill.whole.seen, "time") if skill.whole.seen else "not met yet"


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
