"""The player tries the same board again."""

import pytest

from minesweeper import InputError
from minesweeper.play import start
from minesweeper.tui.drawing.themes import SELECTED
from tests.support.sessions import given, lose, unfinished, win


def test_the_same_board_again_is_practice(player, store):
    game = player(lambda store: lose(unfinished(store)))
    board = game.screen.game.board
    assert "practice" in game.press("t")
    session = game.screen.session
    assert (session.game.board, session.game.status, len(session.record.entries)) == (
        board,
        "playing",
        1,
    )
    assert win(session).saver.award[:4] == (0, 0, True, False)
    assert "no board yet" in game.press("n f3")


def test_a_board_that_was_studied_in_a_retry_sets_no_best_time(player, store):
    game = player(unfinished)
    game.press("t o q")
    assert win(start.resumed_game(store, 1)).saver.award[:4] == (0, 0, True, False)


def test_a_retry_is_set_beside_the_try_before_and_the_minimum(player, time):
    game = player(given, counters=True)
    for seconds, rows in ((5, (3, 3, 4)), (2, (3, 4))):
        for y in rows:
            time.wait(seconds)
            text = game.dig(5, y)
        game.press("t")
    assert "Now: 2.00 s, 3 clicks; 3 would do. Before: 15.00 s, 4 clicks." in text


def test_the_clock_of_a_retry_starts_at_the_first_move(player, time):
    game = player(lambda store: lose(given(store)))
    assert "The clock starts at your first move." in game.press("t")
    time.wait(9)
    assert "The clock starts" not in game.dig(5, 3)
    time.wait(2)
    assert game.screen.session.stopwatch.ms == 2000


def test_the_clock_of_a_game_taken_over_waits_too(player, store, time):
    record = win(given(store), 4000).record
    game = player(lambda store: start.practice_game(store, record, 2))
    time.wait(9)
    game.dig(5, 4)
    assert game.screen.session.timeline.ms == 4000


def test_idle_clicks_are_counted_stand_out_and_are_compared(player, store, time):
    first = given(store)
    for _ in range(3):
        first.dig((1, 1))
    record = win(first).record
    game = player(lambda store: start.idle_click_practice(store, record))

    def style():
        return game.screen.scene.contest_words()[0][1]

    assert "Clicks that did nothing: 0. In your game: 3." in game.text
    game.click_cell(1, 1)
    assert style() == SELECTED
    time.wait(1)
    game.dig(5, 3)
    assert style() != SELECTED
    assert "nothing: 1. In your game: 3. That is 2 fewer." in game.dig(5, 4)
    assert "nothing: 0. In your game: 3." in game.press("t")


def test_a_dig_that_an_opening_would_make_is_extra_and_a_flag_is_not(player, store):
    first = given(store, "S..*...\n...*...\n...*...")
    first.dig((7, 1))
    game = player(lambda store: start.extra_move_practice(store, first.record))
    game.click_cell(4, 1, "right")
    assert "Digs beyond the 3BV: 1. In your game: 0." in game.dig(5, 1)
    assert "3BV: 1. In your game: 0. That is 1 more." in game.dig(7, 1)


def test_an_unfinished_game_gives_no_exercise(store):
    with pytest.raises(InputError, match="stays secret"):
        start.extra_move_practice(store, unfinished(store).record)
