"""One loop: play, be told, practise, and see it work."""

from itertools import count
from random import Random

import pytest

from minesweeper.clock import seconds_since_1970, today
from minesweeper.records.tries import Try
from minesweeper.school.outlook import beside_the_usual, note_told, outlook_of
from minesweeper.school.planning import plan_for
from minesweeper.school.studies import studied_games
from minesweeper.school.today import Activity
from minesweeper.skills.study import study
from minesweeper.tui.terminal.events import Key
from tests.support.pupils import moves_of, played, store_as_played


@pytest.fixture
def play(store, time):
    seeds = count()

    def games(number, level="intermediate", pace=1, lose_to=None):
        """Each is a win, or else a loss to that pattern. Returns the id of the last."""
        while number:
            seed = next(seeds)
            record = played(moves_of(seed, level), Random(seed), careless=lose_to)
            is_lost = record.entries[-1].cells[0] in record.board.mines
            if is_lost == bool(lose_to):
                entries = [entry._replace(ms=round(pace * entry.ms)) for entry in record.entries]
                game = store_as_played(store, record._replace(entries=entries))
                time.wait(200)
                number -= 1
        return game

    return games


def drill(store, technique):
    for token in range(5):
        store.add(Try(token, int(seconds_since_1970()), str(token), technique, 900, True, 1, "", 0))


def test_with_little_played_there_is_nothing_to_say(store, play):
    play(2)
    outlook = outlook_of(store)
    assert (outlook.focus, outlook.news, outlook.win_rates) == (None, None, [])


def test_a_pattern_that_loses_games_is_taught_drilled_tried_and_then_seen_to_work(store, play):
    play(7)
    play(5, lose_to="1-1")
    plan = plan_for(store, today(), studied_games(store, float))
    assert (plan.level, plan.pick.title) == ("intermediate", "Lesson: The 1-1 pattern")
    assert len(plan.due) == 5 and plan.pick.reason == "Slips at this lost you 5 games."
    assert outlook_of(store).focus == plan.pick
    store.pass_lesson("The 1-1 pattern")
    assert outlook_of(store).focus[:2] == (Activity.ROUND, "1-1")
    drill(store, "1-1")
    assert outlook_of(store).focus[:2] == (Activity.BOARD, "1-1")
    play(10)
    told = []
    while news := outlook_of(store).news:
        told.append(news.words)
        note_told(store, news)
    assert told == [
        "The 1-1 pattern has stopped costing you games.",
        "You won 10 of your last 10 Intermediate games, up from 7 of 12.",
    ]
    outlook = outlook_of(store)
    assert (outlook.cured, outlook.focus.title) == (["1-1 pattern"], "Try Expert")


@pytest.mark.parametrize(("pace", "news"), [(1, None), (0.6, "Your usual Beginner time is down")])
def test_a_quicker_time_is_news_only_when_it_is_clear(store, play, pace, news):
    play(10, "beginner")
    play(10, "beginner", pace)
    found = outlook_of(store).news
    assert (found and found.words[:32]) == news


def test_the_next_level_is_not_suggested_to_one_who_plays_it(store, play):
    play(10, "beginner", pace=9)
    assert outlook_of(store).focus.title == "Try Intermediate"
    play(1)
    store.pass_lesson("Chording")
    assert outlook_of(store).focus is None


def test_lessons_that_play_has_shown_are_skipped(store, play):
    assert plan_for(store, today(), []).pick.subject == "Numbers"
    play(4, "beginner")
    assert plan_for(store, today(), studied_games(store, float)).pick.subject == "Chording"


@pytest.mark.parametrize(("pace", "words"), [(0.5, "quicker than you"), (2, "slower than you")])
def test_a_win_is_compared_with_the_usual_for_such_a_board(store, play, pace, words):
    assert beside_the_usual(store, play(3)) == ""
    play(1, "beginner", pace=20)
    assert words in beside_the_usual(store, play(1, pace=pace))


def test_a_moment_is_named_only_if_it_mattered():
    record = played(moves_of(0, "intermediate"), Random(1), "flat")
    assert study(record).slowest and not study(record).costliest
    assert study(played(moves_of(0, "intermediate"), Random(1), slow="1-1")).costliest


def test_the_menu_has_a_line_with_a_key_and_progress_a_picture(store, play, player):
    play(7)
    play(5, lose_to="1-1")
    store.close()
    menu = player()
    assert "X Lesson: The 1-1 pattern. Slips at this lost you 5 games." in menu.press("down")
    assert "The 1-1 pattern" in menu.press("x") and "Quit" not in menu.text
    menu.press("esc")
    assert "Games won" in menu.click_on("Progress") and "from 100% to 17%" in menu.text


def test_a_winner_is_not_sent_to_practise_single_numbers(store, play):
    play(2)
    games = studied_games(store, float)
    picks = [plan_for(store, day, games).pick for day in ("2030-01-01", "2030-01-02")]
    rounds = [pick.subject for pick in picks if pick.activity == Activity.ROUND]
    assert rounds and "one-number" not in rounds


def test_the_key_for_the_advice_waits_for_it(store, play, player):
    play(7)
    play(5, lose_to="1-1")
    store.close()
    menu = player()
    menu.app.handle(Key("x"))
    assert "Quit" not in menu.wait_for("The 1-1 pattern")
