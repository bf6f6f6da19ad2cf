"""Wherever the player lives, a day runs from their midnight to their next."""

import shutil
from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest

from minesweeper.clock import midnight_of, seconds_since_1970, stamp, stamp_of, today
from minesweeper.drills import requests
from minesweeper.drills.ratings import Card
from minesweeper.drills.requests import NewDrill, StoredDrill
from minesweeper.engine.level import LEVELS
from minesweeper.play import start
from minesweeper.records.statistics import daily_streak
from minesweeper.records.tables import best_times, game_table
from minesweeper.records.tries import Try
from minesweeper.school import planning
from minesweeper.school.round import origin_of
from minesweeper.school.studies import studied_games
from minesweeper.school.today import Activity, DayMark, Today
from minesweeper.school.trainer import Trainer
from minesweeper.skills import improvement
from minesweeper.storage.store import Store
from minesweeper.tui.screen import MenuItem
from tests.support.commands import run_json
from tests.support.pupils import moves_of, played
from tests.support.sessions import game_row, win
from tests.support.stores import SAMPLES, import_records
from tests.tui.test_today import pass_the_course

LOS_ANGELES = "PST8PDT,M3.2.0,M11.1.0"
HAVANA = "CST5CDT,M3.2.0/0,M11.1.0/1"  # Its midnight is skipped in March, and comes twice later.
BEGINNER = LEVELS["beginner"]


@pytest.fixture(params=[-11, LOS_ANGELES, 5.75, 14])
def anywhere(request, zone):
    zone(request.param)


def drill_at(store, solved):
    request = NewDrill(requests.FORMS[2], 0)
    trainer = Trainer(store, [])
    one = trainer.note(request, request.fill(), solved, 900)
    return trainer.progress.cards[one.position]


@pytest.mark.parametrize("hour", ["00:10", "23:50"])
def test_today_and_history_show_the_players_date(anywhere, player, store, time, hour):
    time.go_to(f"2027-01-05 {hour}")
    win(start.daily_game(store, BEGINNER))
    (row,) = store.games()
    assert row.day == "2027-01-05"
    assert f"2027-01-05 {hour}" in game_table([row], 100)[1]
    assert best_times([row])[0].endswith("2027-01-05")
    request = StoredDrill("", source="own 1 2", started=row.started)
    assert origin_of(request) == "From your game of 5 January."
    pupil = player()
    pupil.app.open(MenuItem.TODAY)
    assert "Tuesday 5 January" in pupil.press("left")
    assert "· · · · · · ✓" in pupil.text


def test_what_is_stored_and_what_scripts_read_stay_in_utc(zone, store, time):
    zone(-8)
    time.go_to("2027-01-05 18:00")
    win(start.daily_game(store, BEGINNER))
    assert run_json("stats")["games"][0]["started"] == "2027-01-06T02:00:00Z"


def test_wins_on_days_running_make_a_streak_and_a_missed_day_ends_it(anywhere, store, time):
    streaks = []
    for when in ("04 00:10", "05 23:50", "06 00:10", "08 00:10"):
        time.go_to(f"2027-01-{when}")
        before = daily_streak(store.daily_games(), today())
        streaks.append((before, win(start.daily_game(store, BEGINNER)).saver.award.streak))
    assert streaks == [(0, 1), (1, 2), (2, 3), (0, 1)]


@pytest.mark.parametrize("hours", range(-11, 15))
def test_a_streak_of_boards_that_were_dated_in_utc_goes_on(zone, time, hours):
    zone(hours)
    for hour in range(24):
        wins = []
        for day in (4, 5, 6):
            time.go_to(f"2027-01-{day:02} {hour:02}:30")
            wins.append(game_row(origin="daily", started=stamp(), day=stamp()[:10]))
        for when in ("06 23:59", "07 00:00", "07 23:59"):
            time.go_to(f"2027-01-{when}")
            assert daily_streak(wins, today()) == 3
        time.go_to("2027-01-07 12:00")
        if today() != wins[-1].day:
            wins.append(game_row(origin="daily", started=stamp(), day=today()))
        assert daily_streak(wins, "2027-01-08") == len(wins)
        assert daily_streak(wins, "2027-01-09") == 0


@pytest.mark.parametrize("hours", range(-11, 15, 5))
def test_an_upgrade_shrinks_no_streak_that_still_had_time_to_go_on(zone, time, home, hours):
    home.mkdir()
    shutil.copyfile(SAMPLES / "games-v1.db", home / "games.db")
    with closing(Store()) as store:
        (won,) = store.daily_games()
        time.go_to(f"{won.day} 00:00")
        zone(hours)
        time.wait(2 * 86_400 - 60)  # The last minute of UTC's next day.
        assert store.daily_streak() == 1
        time.wait(2 * 86_400)
        assert store.daily_streak() == 0


def test_yesterday_is_the_players(anywhere, store, time):
    pass_the_course(store)
    for seed, hour in enumerate(("00:10", "23:50")):
        time.go_to(f"2027-01-05 {hour}")
        record = played(moves_of(seed), Random(1), slow="1-1")
        import_records(store, record._replace(started=stamp()))
    games = studied_games(store, float)
    picks = [planning.plan_for(store, "2027-01-06", [game]).pick.activity for game in games]
    assert picks == [Activity.REPLAY, Activity.REPLAY]


@pytest.mark.parametrize("place", [LOS_ANGELES, HAVANA])
@pytest.mark.parametrize(("day", "hours"), [("2027-03-14", 23), ("2027-11-07", 25)])
def test_a_day_on_which_the_clocks_change(zone, store, time, place, day, hours):
    zone(place)
    assert midnight_of(day, 1) - midnight_of(day) == 3600 * hours
    time.go_to(stamp_of(midnight_of(day)))
    assert today() == day
    card = drill_at(store, False)._replace(box=1)
    time.wait(3600 * hours - 1)
    assert (today(), card.is_due(seconds_since_1970())) == (day, False)
    assert origin_of(requests.again(card)) == f"You missed this one {hours} hours ago."
    time.wait(1)
    assert card.is_due(seconds_since_1970())


@pytest.mark.parametrize("hour", ["00:10", "23:50"])
def test_a_drill_marks_its_own_day_of_the_week(anywhere, store, time, hour):
    time.go_to(f"2027-01-05 {hour}")
    drill_at(store, False)
    week = Today(store, "2027-01-11", None).week
    assert [day for day, mark in week.items() if mark == DayMark.PLAYED] == [date(2027, 1, 5)]


def test_today_deals_a_drill_on_its_day_and_solving_it_there_counts(anywhere, store, time):
    time.go_to("2027-03-10 23:58")
    drill_at(store, False)
    dealt = []
    for later in range(1, 14):
        time.go_to(f"{date(2027, 3, 10) + timedelta(later)} 00:01")
        if planning.plan_for(store, today(), []).due:
            dealt.append((later, drill_at(store, True).box))
    assert dealt == [(1, 1), (2, 2), (5, 3), (12, 4)]


def tried_at(time, when):
    time.go_to(when)
    return Try(0, int(seconds_since_1970()), "p", "1-1", 900, False, 900, "", 0)


def test_days_ago_are_counted_on_the_calendar(anywhere, time):
    card = Card(tried_at(time, "2027-01-04 23:00"), 0, 1)
    time.go_to("2027-01-06 01:00")
    assert origin_of(requests.again(card)) == "You missed this one 2 days ago."


def test_three_tries_in_one_of_the_players_days_count_as_drilling(anywhere, time):
    tries = [tried_at(time, f"2027-01-04 {hour}") for hour in ("00:10", "12:00", "23:50")]
    assert improvement._days_drilled("1-1", tries) == [tries[0].at]
