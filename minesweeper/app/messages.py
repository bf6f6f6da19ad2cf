"""The sentences that more than one front end says."""

from collections.abc import Iterator

from minesweeper.app.session import Session
from minesweeper.engine.level import Kind
from minesweeper.history import ranks
from minesweeper.history.record import Origin, Record
from minesweeper.history.scoring import Award
from minesweeper.history.timeline import Summary
from minesweeper.phrases import seconds

KIND_NAMES: dict[str, str] = {
    Kind.EASY: "no guess, easy",
    Kind.NORMAL: "no guess",
    Kind.HARD: "no guess, hard",
    Kind.RANDOM: "random",
}


def board_name(record: Record) -> str:
    return f"{'Daily ' * (record.origin == Origin.DAILY)}{record.level.title}"


def measures(summary: Summary) -> str:
    return f"3BV {summary.three_bv}, {summary.speed:.2f} 3BV/s, efficiency {summary.efficiency:.0%}"


def rank_line(xp: int) -> str:
    goal = ranks.next_rank(xp)
    return f"{xp:,} XP" + (f", {goal.xp - xp:,} to {goal.name}" if goal else "")


def win_lines(session: Session) -> Iterator[tuple[str, bool]]:
    """The headline, and then each piece of news, with whether it is cause to cheer."""
    summary, award = session.timeline.summary(), session.saver.award
    if session.practice:
        yield "You won, as practice: it earns no XP and changes no result.", False
        return
    yield f"You won in {seconds(summary.ms)}. {measures(summary)}.", False
    if not award:
        return
    if award.repeated:
        yield "No XP and no best time: you have played this board before.", False
    else:
        yield f"+{award.xp:,} XP. {_best_time(session, award)}".strip(), award.best
    passed = [r for r in ranks.RANKS if award.total_xp - award.xp < r.xp <= award.total_xp]
    if passed:
        grants = [(power, ranks.unlocked_by(power) != r) for r in passed for power in r.grants]
        gains = ["one more " * again + power.capitalize() for power, again in grants]
        yield f"Promoted to {passed[-1].name}! That unlocks {' and '.join(gains)}.", True


def _best_time(session: Session, award: Award) -> str:
    previous = award.previous_best_ms
    if award.best:
        return "New best time!" + (f" The old one was {seconds(previous)}." if previous else "")
    if session.timeline.assisted:
        return "Assisted: half XP, and no best time."
    return "" if previous is None else f"Your best is {seconds(previous)}."


def not_saved(problem: str) -> str:
    return f"This game is not being saved: {problem}."


def shield_news(was_shielded: bool, session: Session) -> str:
    """Empty unless the last move used the shield up."""
    return "A mine! The shield took it." if was_shielded and not session.game.shielded else ""
