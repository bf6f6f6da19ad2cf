"""The player finds a stored game, and replays it or gives it up."""

from tests.support.commands import run
from tests.support.sessions import given, lose, unfinished
from tests.support.stores import play_some


def test_history_sorts_and_filters(player, store):
    def ids():
        return [row.id for row in menu.screen._rows]

    play_some(store)
    menu = player()
    menu.click_on("History")
    assert ids() == [6, 5, 4, 3, 2, 1]
    assert "by time" in menu.press("right right")
    assert ids()[:2] == [1, 4]
    assert "Level: Beginner · Result: lost" in menu.press("f down right down right right enter")
    assert ids() == [2]
    assert "No game fits" in menu.press("f up left enter")


def test_a_game_is_given_up_only_on_a_second_press(player, store):
    unfinished(store).close()
    menu = player()
    menu.click_on("History")
    assert "abandoned" not in menu.press("x up x")
    assert "abandoned" in menu.press("x")


def test_a_game_that_was_given_up_has_ended(player, store, file_with):
    unfinished(store).close()
    menu = player()
    menu.click_on("History")
    menu.press("x x")
    assert "abandoned" in run("review", file_with(run("export", "last").out)).out
    assert "9x9:" in menu.press("enter c")
    assert "practice" in menu.press("esc t")
    menu.press("f")
    assert [row.result for row in store.recent(2)] == ["unfinished", "abandoned"]


def test_a_game_given_up_in_another_window_stays_so(player, store):
    unfinished(store).close()
    menu = player()
    menu.click_on("History")
    store.abandon(1)
    assert "given up" in menu.press("enter")


def test_a_loss_that_went_on_as_practice_can_still_be_replayed(player, store):
    session = lose(given(store))
    session.undo()
    session.close()
    menu = player()
    assert "Enter continue R replay" in menu.click_on("History")
    assert "Replay" in menu.press("r")
