"""The clock begins on Friday 2027-01-01, at 08:00 UTC."""

import pytest

from minesweeper import generate
from minesweeper.clock import today
from minesweeper.drills import requests
from minesweeper.drills.course import LESSONS
from minesweeper.drills.requests import NewDrill
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.play import start
from minesweeper.records.record import Move
from minesweeper.records.tries import Try
from minesweeper.school import planning
from minesweeper.school.studies import studied_games
from minesweeper.school.today import Activity, Pick, Today, keep_plan, kept_plan
from minesweeper.solver.analysis import survey
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.tui.screen import MenuItem
from minesweeper.tui.train.drill_screen import DrillScreen
from tests.support.drills import miss, solve
from tests.support.sessions import lose, win

DAY = 86_400
BEGINNER, INTERMEDIATE, EXPERT = LEVELS.values()


def opened(player, **options):
    pupil = player(**options)
    pupil.app.open(MenuItem.TODAY)
    pupil.press("left")  # It does nothing, but waits for the plan.
    return pupil


def chosen(pupil):
    return pupil.screen.items[pupil.screen.selected].label


def work_through(pupil):
    while isinstance(pupil.screen, DrillScreen):
        if pupil.screen.answer.over or pupil.screen.remarks:
            pupil.press("space")
        else:
            solve(pupil)
    return pupil.text


def miss_drills(store, count):
    for seed in range(count):
        drill = NewDrill(requests.FORMS[2], seed).fill()
        store.add(Try(seed, 1_798_790_400, requests.key_of(drill), "1-1", 900, False, 900, "", 0))


def pass_the_course(store):
    for lesson in LESSONS:
        store.pass_lesson(lesson.title)


def dealt(store, level, seed):
    session = start.new_game(store, level, Kind.NORMAL)
    session.first_dig(generate(level.name, seed=seed), Kind.NORMAL)
    return session


def test_the_first_day_from_start_to_end(player, time):
    pupil = opened(player)
    assert "1 Daily Beginner" in pupil.text
    assert "Drills none due" in pupil.text and "✓ Drills" not in pupil.text
    assert "2 Lesson: Numbers The course starts here." in pupil.text
    assert "Streak" not in pupil.text
    pupil.press("enter")
    win(pupil.screen.session, 12_000)
    assert "Day 1 of your streak!" in pupil.press("up")
    assert "back to Today" in pupil.text
    assert "✓ Daily Beginner won in 12.00 s" in pupil.press("esc")
    assert "1 of 2 done" in pupil.text
    assert chosen(pupil) == "Lesson: Numbers"
    pupil.press("enter")
    assert "✓ Lesson: Numbers done" in work_through(pupil)
    assert "That is all for today" in pupil.text
    assert "✓ Lesson: Numbers done" in opened(player).text
    pupil.press("y")
    assert pupil.display.clipboard.splitlines() == [
        "Minesweeper 2027-01-01",
        "Daily Beginner: won in 12.00 s",
        "Week: · · · · · · ✓",
        "Streak: 1 day",
    ]


def test_a_lost_board_of_any_level_is_done_but_no_streak(player, store, time):
    lose(start.daily_game(store, INTERMEDIATE)).close()
    pupil = opened(player)
    assert "✓ Daily Intermediate lost" in pupil.text
    assert "· · · · · · ■" in pupil.text
    assert "Streak" not in pupil.text
    assert "Daily Expert" in pupil.click_on("Daily Expert")
    assert pupil.screen.session.record.level == EXPERT


def test_a_board_under_way_is_not_done(player, store, time):
    start.daily_game(store, BEGINNER).close()
    assert "1 Daily Beginner under way" in opened(player).text
    time.wait(60)
    lose(start.daily_game(store, EXPERT)).close()
    assert "1 Daily Beginner under way" in opened(player).text


def test_a_month_away_leaves_a_short_round_and_no_reproach(player, store, time):
    win(start.daily_game(store, BEGINNER))
    miss_drills(store, 12)
    time.wait(30 * DAY)
    pupil = opened(player)
    assert "2 Drills 5 to go" in pupil.text
    assert "· · · · · · ·" in pupil.text
    assert "streak" not in pupil.text.lower()
    assert "drill 1 of 5" in pupil.press("down enter")
    miss(pupil)
    assert "2 Drills 4 to go" in pupil.press("esc")
    pupil.press("enter")
    assert "Round over: 4 of 4 solved" in work_through(pupil)
    assert "✓ Drills 4 of 5 solved" in pupil.press("enter")
    assert chosen(pupil) == "Daily Beginner"


def test_what_is_missed_today_waits_for_tomorrow(store, time):
    miss_drills(store, 2)
    time.wait(3600)
    assert not planning.plan_for(store, "2027-01-01", []).due
    assert len(planning.plan_for(store, "2027-01-02", []).due) == 2


def test_midnight_brings_the_next_plan_and_keeps_the_streak(player, store, time):
    win(start.daily_game(store, BEGINNER))
    store.pass_lesson("Numbers")
    pupil = opened(player)
    assert "Friday 1 January" in pupil.text
    time.wait(16 * 3600)
    assert "Saturday 2 January" in pupil.press("left")
    assert "Streak: 1 day · · · · · ✓ ·" in pupil.text
    assert chosen(pupil) == "Daily Beginner"
    pupil.press("enter")
    assert pupil.screen.session.record.day == "2027-01-02"


def test_a_daily_win_tells_of_the_streak_and_the_quickest(player, store, time):
    win(start.daily_game(store, BEGINNER), 9000)
    for ms, news in ((8000, "2 days in a row! Your quickest daily Beginner."), (9000, "row! ★")):
        time.wait(DAY)
        game = player(lambda store: start.daily_game(store, BEGINNER))
        win(game.screen.session, ms)
        assert news in game.press("up")


@pytest.mark.parametrize(
    ("times", "level"),
    [((60_000,), BEGINNER), ((60_000, 90_000), INTERMEDIATE), ((400_000, 500_000), BEGINNER)],
)
def test_the_level_follows_the_wins_of_earlier_days(store, time, times, level):
    for seed, ms in enumerate(times):
        win(dealt(store, INTERMEDIATE, seed), ms)
    assert planning.level_for(store) == level


def test_yesterdays_hint_is_drilled_and_replayed(player, store, time):
    pass_the_course(store)
    session = dealt(store, INTERMEDIATE, 2)
    session.note_help(Move.HINT)
    win(session)
    time.wait(DAY)
    pupil = opened(player)
    assert kept_plan(pupil.store, today()).pick.activity == Activity.REPLAY
    assert "From one of your games." in pupil.click_on("Drills")
    work_through(pupil)
    assert "✓ Drills" in pupil.press("enter")
    pupil.click_on("Watch")
    assert type(pupil.screen).__name__ == "ReplayScreen"
    assert "What can you prove here? I gives a hint" in pupil.text
    assert "✓ Watch: a moment from yesterday done" in pupil.press("esc")


def test_a_needless_guess_is_replayed_only_the_day_after(store, time):
    pass_the_course(store)
    session = dealt(store, INTERMEDIATE, 2)
    chances = survey(session.game.position).chances
    session.dig(session.game.grid.cell(min(i for i in chances if chances[i] == 1)))
    games = studied_games(store, float)
    pick = planning.plan_for(store, "2027-01-02", games).pick
    assert (pick.activity, pick.step) == (Activity.REPLAY, 1)
    assert planning.plan_for(store, "2027-01-03", games).pick.activity == Activity.ROUND


def test_after_the_course_the_coach_picks_a_round(player, store, time):
    pass_the_course(store)
    pupil = opened(player)
    assert "drill 1 of 5" in pupil.click_on("Practice:")
    work_through(pupil)
    assert "1 of 2 done" in pupil.press("enter")


@pytest.mark.parametrize("pick", [(Activity.PART, "patterns"), (Activity.ROUND, "1-1")])
def test_what_is_begun_from_the_menus_advice_counts_for_today(player, time, pick):
    pupil, pick = player(), Pick(*pick, "", "")
    pupil.app.follow(pick)
    pupil.press("up")
    if pick.activity == Activity.ROUND:
        work_through(pupil)
    plan = planning.plan_for(pupil.store, today(), [])._replace(pick=pick)
    assert Today(pupil.store, today(), plan).status() == "1 of 2 done"


def test_the_status_for_the_first_menu(player, store, time):
    plan = planning.plan_for(store, today(), [])
    keep_plan(store, plan)
    assert kept_plan(store, today()) == plan
    assert Today(store, today(), plan).status() == ""
    win(start.daily_game(store, BEGINNER))
    assert Today(store, today(), plan).status() == "1 of 2 done"
    store.pass_lesson("Numbers")
    assert Today(store, today(), plan).status() == "done · 1 day"
    store.backup.finish()
    assert "Today done · 1 day" in player().press("left")
    time.wait(DAY)
    assert "Today Learn" in player().press("left")


def test_it_works_if_nothing_can_be_read(player, monkeypatch, time):
    def refuse(*_, **__):
        raise StorageError("the disk is gone")

    monkeypatch.setattr(Store, "read", refuse)
    pupil = opened(player)
    assert "Lesson: Numbers" in pupil.text
    assert "can't be read: the disk is gone" in pupil.text
    pupil.press("enter")
    assert pupil.screen.session.record.day == "2027-01-01"


@pytest.mark.parametrize("size", [(20, 7), (40, 12), (80, 24), (200, 55)])
def test_the_selection_is_in_sight_at_any_size(player, time, size):
    pupil = opened(player, size=size)
    for _ in pupil.screen.items:
        assert "›" in pupil.press("down")
