"""The sentences that more than one front end says."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minesweeper.engine.level import Level
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.phrases import counted, listed, ordinal, seconds
from minesweeper.play.session import Session
from minesweeper.records import ranks
from minesweeper.records.pace import Ghost
from minesweeper.records.record import Flaw, Guesses, Origin, Record, Result
from minesweeper.records.scoring import Award, boards_name
from minesweeper.records.timeline import Summary, Timeline, without_practice

if TYPE_CHECKING:
    from minesweeper.coach.waste import ClickReport

_RACE_ENDS = {
    Result.WON: "finished in",
    Result.LOST: "hit a mine at",
    Result.UNFINISHED: "stopped at",
    Result.ABANDONED: "stopped at",
}
_ORIGINS = {Origin.DAILY: "Daily {}", Origin.RACE: "{} race", Origin.COOP: "{} co-op"}
_FLAWS = {
    Flaw.BREAK: "the clock was stopped during the game",
    Flaw.PROBE: "marks were tried out until they won",
}


SECRET_FIGURES = "The board's figures stay secret until the game ends."
GUESS_NOTES = {
    Guesses.LUCK: "If you do guess, you may hit a mine, as in the classic game.",
    Guesses.FAIR: "A guess is always safe when nothing was provable.",
    Guesses.STRICT: "A guess is safe when nothing was provable, and fatal when something was.",
}


def number_rule(shape: str) -> str:
    if shape == SQUARE:
        return "A number counts the mines around it."
    return f"A number counts the mines that it touches. {SHAPES[shape].about}"


def goal(shape: str) -> str:
    return f"Dig every cell that is not a mine. {number_rule(shape)}"


def rules(shape: str) -> str:
    return f"{goal(shape)} Flag the mines to keep track of them. The first dig is always safe."


def percent_dug(level: Level, opened: int) -> int:
    """How far a game came, in safe cells: a share of the 3BV would give a board in play away.
    It is rounded down, so that only a win has 100."""
    return 100 * opened // (level.cells - level.mines)


def board_name(record: Record) -> str:
    return _ORIGINS.get(record.origin, "{}").format(record.level.title)


def measures(summary: Summary) -> str:
    solved = "" if summary.solved == summary.three_bv else f"{summary.solved}/"
    speed = f"{summary.speed:.2f} 3BV/s"
    return f"3BV {solved}{summary.three_bv}, {speed}, efficiency {summary.efficiency:.0%}"


def click_measures(summary: Summary) -> str:
    clicks = summary.clicks
    kinds = f"{clicks.left} left, {clicks.right} right, {clicks.chord} chord"
    return f"{counted(clicks.total, 'click')} ({kinds})"


def retry_line(now: Summary, earlier: Summary, target: str, counters: bool = True) -> str:
    def briefly(summary: Summary) -> str:
        if not counters:
            return seconds(summary.ms)
        return f"{seconds(summary.ms)}, {counted(summary.clicks.total, 'click')}"

    this_try = f"{briefly(now)}; {target}" if target and counters else briefly(now)
    before = "Before" if earlier.result == Result.WON else "Before (not won)"
    return f"Now: {this_try}. {before}: {briefly(earlier)}."


def _standing(award: Award | None) -> str:
    place, others = award.standing if award else (1, 0)
    if not others:
        return ""
    ends = {1: "your fastest", others + 1: "your slowest"}
    return f"{ends.get(place, f'{ordinal(place)} best')} of {others + 1:,}"


def lost_best_time(session: Session) -> str:
    """Empty unless a stopped clock is all that keeps this game from a best time."""
    timeline = session.timeline
    counts = session.record.origin == Origin.DEALT and not (session.practice or timeline.assisted)
    if counts and timeline.flaw == Flaw.BREAK:
        return "No best time for this game: the clock was stopped."
    return ""


def loss_lines(session: Session) -> list[str]:
    """Two lines that fit 80 columns."""
    summary = session.timeline.summary()
    if session.timeline.went_on:
        return []
    clicks = click_measures(summary)
    if summary.estimated_ms:
        clicks = (
            f"{counted(summary.clicks.total, 'click')}. On pace for {seconds(summary.estimated_ms)}"
        )
        if standing := _standing(session.saver.award):
            clicks += f", {standing}"
    return [f"{seconds(summary.ms)}, {measures(summary)}.", f"{clicks}."]


def chat_lines(timeline: Timeline) -> list[str]:
    """Of a daily board they tell neither the code nor the 3BV."""
    record = timeline.record
    summary = timeline.summary()
    daily = record.origin == Origin.DAILY
    dug = percent_dug(record.level, Timeline(without_practice(record)).game.opened)
    which = record.day if daily else f"({boards_name(record.kind, record.guesses)})"
    title = f"Minesweeper {board_name(record)} {which}"
    result = "Won in" if summary.result == Result.WON else f"{dug}% cleared in"
    facts = {
        "no flags": summary.no_flags,
        "assisted": timeline.assisted,
        "paused": timeline.flaw == Flaw.BREAK,
        "marks tried out": timeline.flaw == Flaw.PROBE,
        "known board": timeline.flaw == Flaw.KNOWN_BOARD,
        "practice": record.origin == Origin.PRACTICE,
    }
    notes = [note for note, holds in facts.items() if holds]
    head = [title, ", ".join([f"{result} {seconds(summary.ms)}", *notes])]
    if daily:
        return [*head, f"Efficiency {summary.efficiency:.0%}"]
    return [*head, measures(summary), click_measures(summary)]


def race_line(session: Session) -> str:
    assert session.ghost
    ms, opened = session.stopwatch.ms, session.game.opened
    theirs = session.ghost.time_to(opened)
    if theirs is None:
        return f"further than {session.ghost.name or 'the ghost'} came"
    # You fall behind only once the ghost has opened one cell more than you.
    overtakes = session.ghost.time_to(opened + 1)
    theirs = max(theirs, min(ms, overtakes) if overtakes else ms)
    if ms == theirs:
        return "level"
    return f"{abs(ms - theirs) / 1000:.1f} s {'ahead' if ms < theirs else 'behind'}"


def race_result(session: Session) -> str:
    """Once the player's game has ended. Their own time is in the lines that follow."""
    assert session.ghost
    yours, ghost = session.timeline.summary(), session.ghost
    if ghost.name:
        return against(ghost, yours.ms if yours.result == Result.WON else None)
    theirs = ghost.times[-1]
    its_end = f"{_RACE_ENDS[ghost.result]} {seconds(theirs)}"
    if not yours.result == ghost.result == Result.WON:
        return f"The ghost{ghost.at_speed} {its_end}."
    if yours.ms == theirs:
        return f"You tied with the ghost{ghost.at_speed}."
    pace = "faster" if yours.ms < theirs else "slower"
    gap = seconds(abs(yours.ms - theirs))
    return f"You were {gap} {pace} than the ghost{ghost.at_speed}, which {its_end}."


def against(friend: Ghost, won_in_ms: int | None) -> str:
    theirs, name = friend.times[-1], friend.name
    aside = f" {name} had help or knew the board." if friend.had_help else ""
    if won_in_ms is None or friend.result != Result.WON:
        its_end = f"{_RACE_ENDS[friend.result]} {seconds(theirs)}"
        lead = f"{name} {its_end}." if won_in_ms is None else f"You beat {name}, who {its_end}."
    elif won_in_ms == theirs:
        lead = f"You tied with {name}."
    elif won_in_ms < theirs:
        lead = f"You beat {name} by {gap_in_seconds(theirs - won_in_ms)}."
    else:
        lead = f"{name} beat you by {gap_in_seconds(won_in_ms - theirs)}."
    return lead + aside


def gap_in_seconds(ms: int) -> str:
    return f"{ms / 1000:.1f} s" if ms >= 100 else f"{ms / 1000:.3f} s"


def rank_line(xp: int) -> str:
    rank = ranks.next_rank(xp)
    ahead = f", {rank.xp - xp:,} to {rank.name} ({_gains([rank], '+')})" if rank else ""
    return f"{xp:,} XP{ahead}"


def _gains(passed: list[ranks.Rank], more: str = "one more ") -> str:
    gains = []
    for rank in passed:
        for power in rank.grants:
            is_new = ranks.unlocked_by(power) == rank
            gains.append(power.capitalize() if is_new else more + power.capitalize())
    return " and ".join(gains)


def win_lines(
    session: Session, report: "ClickReport | None" = None, room: int = 78, counters: bool = True
) -> Iterator[tuple[str, bool]]:
    """The headline, and then each piece of news, with whether it is cause to cheer.

    Without `counters` they tell only of time and XP.
    """
    summary = session.timeline.summary()
    award = session.saver.award
    if session.practice:
        yield "You won, as practice: it earns no XP and changes no result.", False
        if session.earlier and not session.timeline.went_on:
            target = report.target if report else ""
            yield retry_line(summary, session.earlier, target, counters), False
        return
    headline = f"You won in {seconds(summary.ms)}."
    if counters:
        headline += f" {measures(summary)}."
    elif award:
        award = award._replace(best_speed=False, best_efficiency=False)
    standing = _standing(award)
    if standing and not session.timeline.assisted:
        headline += f" {standing.capitalize()} wins."
    yield headline, False
    if counters:
        yield report.line(room) if report else f"{click_measures(summary)}.", False
    if not award:
        return
    if award.repeated:
        yield "No XP and no best time: you have played this board before.", False
    elif session.record.origin == Origin.DAILY:
        yield f"+{award.xp:,} XP. {_daily_news(session, award)}", award.streak > 0
    else:
        news = f"+{award.xp:,} XP. {_best_time(session, award)}"
        yield news.strip(), award.sets_record
    passed = [r for r in ranks.RANKS if award.total_xp - award.xp < r.xp <= award.total_xp]
    if passed:
        yield f"Promoted to {passed[-1].name}! That unlocks {_gains(passed)}.", True


def _daily_news(session: Session, award: Award) -> str:
    """With the XP before it, it fits one line of 80 columns."""
    news = "Daily board won!"
    if award.streak > 1:
        news = f"That is {award.streak:,} days in a row!"
    elif award.streak:
        news = "Day 1 of your streak!"
    place, others = award.standing
    if others and place == 1 and not (session.timeline.assisted or session.timeline.flaw):
        news += f" Your quickest daily {session.record.level.title}."
    return news


def _best_time(session: Session, award: Award) -> str:
    previous = award.previous_best_ms
    if award.sets_record:
        return _new_records(award)
    if session.timeline.helped:
        return "Assisted: half XP, and no best time."
    if session.timeline.assisted:
        return "No XP for what a power-up dug, and no best time."
    if session.record.origin != Origin.DEALT:
        return "No best time: a chosen or practice board sets none."
    if session.timeline.flaw:
        return f"No best time: {_FLAWS[session.timeline.flaw]}."
    return "" if previous is None else f"Your best is {seconds(previous)}."


def _new_records(award: Award) -> str:
    """With the XP before it, it fits one line of 80 columns."""
    fallen = {
        "time": award.best,
        "time with no flags": award.best_without_flags and not award.best,
        "3BV/s": award.best_speed,
        "efficiency": award.best_efficiency,
    }
    names = [name for name, fell in fallen.items() if fell]
    news = f"New best {listed(names)}!"
    if award.best and award.previous_best_ms:
        old = "one" if len(names) == 1 else "time"
        news += f" The old {old} was {seconds(award.previous_best_ms)}."
    elif award.previous_best_ms and not award.best_without_flags:
        news += f" Your best time is {seconds(award.previous_best_ms)}."
    return news


def shield_news(was_shielded: bool, session: Session) -> str:
    """Empty unless the last move used the shield up."""
    return "A mine! The shield took it." if was_shielded and not session.game.shielded else ""
