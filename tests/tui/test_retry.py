"""The player tries the same board again."""

from minesweeper.app import start
from tests.support.sessions import lose, unfinished, win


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
