"""The player tries the same board again."""

from minesweeper.play import start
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
    assert "Now: 4.00 s, 3 clicks; 3 would do. Before: 15.00 s, 4 clicks." in text
