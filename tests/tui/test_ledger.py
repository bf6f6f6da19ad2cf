"""The figures around a game, and looking back at games."""

import pytest

from minesweeper import generate
from minesweeper.app import start
from minesweeper.engine.game import Rules
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.records.statistics import by_level
from minesweeper.tui.terminal.events import Signal
from tests.support.sessions import given, unfinished, win
from tests.support.stores import play_some


def finish(game):
    session = game.screen.session
    win(session)
    game.screen.scene.changed()
    return game.press("up")


def test_a_win_has_its_figures_and_its_place_with_the_board_in_sight(player, store):
    for ms in (1, 99_000):
        win(unfinished(store, "expert"), ms)
    game = player(lambda store: unfinished(store, "expert"))
    win(game.screen.session, 50_000)
    text = game.press("up")
    assert all(
        w in text for w in ("3BV/s", "efficiency", "0 right, 0 chord), ZiNi", "2nd of your 3 wins")
    )
    assert game.screen.view.box.rows == 16


def test_a_loss_has_its_estimated_time(player, time):
    game = player(given)
    time.wait(2)
    assert (
        "2.00 s, 3BV 1/3, 0.50 3BV/s, efficiency 50%. 2 clicks, ZiNi 3. On pace for 6.00 s."
        in game.dig(4, 3)
    )


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 55)])
def test_counters_show_where_there_is_room(player, size):
    game = player(lambda store: unfinished(store, "expert"), size=size)
    assert ("Clicks" in game.text) == (size != (80, 24))


def test_the_live_3bv_gives_nothing_away(store):
    """The start is a 1 on both boards, and counts toward 3BV on one only."""
    seen = [given(store, grid).game for grid in ("S*..\n....\n....\n", ".S*\n...\n...\n")]
    assert {game.solved_three_bv() for game in seen} == {0, 1}
    assert {game.seen_three_bv() for game in seen} == {1}


@pytest.mark.parametrize(
    "events", [["p", "p"], ["?", "esc"], ["esc", "enter"], [Signal.SUSPEND]], ids=str
)
def test_a_best_time_takes_one_unbroken_sitting(player, events):
    game = player(unfinished)
    game.display.suspend = lambda: None
    game.send(*events)
    assert "No best time: the clock was stopped" in finish(game)
    assert by_level(game.store.games())[0].best == []
    assert "New best time" in finish(player(unfinished))


def test_a_game_that_is_resumed_after_a_kill_sets_no_best_time(store):
    unfinished(store).close()
    assert not win(start.resumed_game(store)).saver.award.best


@pytest.mark.parametrize("probing", [False, True])
def test_trying_marks_out_sets_no_best_time(store, probing):
    board = generate("beginner", seed=3)
    session = start.new_game(store, LEVELS["beginner"], Kind.NORMAL, rules=Rules(flags_win=True))
    session.first_dig(board, Kind.NORMAL)
    *mines, last = sorted(board.mines)
    safe = next(
        c
        for c in board.grid.cells
        if board.grid.contains(*c) and session.game.at(*c) == 9 and c not in board.mines
    )
    for cell in [*mines, *[safe] * (2 * probing), last]:
        session.mark(cell)
    assert (session.game.status, session.saver.award.best) == ("won", not probing)


def test_a_game_left_for_another_counts_as_not_won_until_it_is(store):
    def figures():
        (stats,) = by_level(store.games())
        return stats.games, stats.wins, stats.streak

    win(unfinished(store))
    left = unfinished(store)
    assert figures() == (1, 1, 1)
    win(unfinished(store))
    assert figures() == (3, 2, 1)
    win(left)
    assert figures() == (3, 3, 3)


def test_games_with_no_flags_have_their_own_records_and_assisted_ones_no_speed(store):
    flagged, helped = unfinished(store), unfinished(store)
    flagged.mark(max(flagged.game.board.mines))
    helped.note_help("odds")
    win(flagged, 1000), win(helped, 1)
    award = win(unfinished(store), 5000).saver.award
    (stats,) = by_level(rows := store.games())
    assert (award.best, award.best_without_flags) == (False, True)
    assert [[row.id for row in best] for best in (stats.best, stats.best_without_flags)] == [
        [1, 3],
        [3],
    ]
    assert stats.speed == 1000 * (rows[0].solved + rows[2].solved) / (rows[0].ms + rows[2].ms)


def test_the_lines_for_a_chat_spoil_no_daily_board(player, time):
    game = player(lambda store: start.daily_game(store, LEVELS["beginner"]))
    finish(game)
    game.press("y")
    assert game.display.clipboard.startswith(
        "Minesweeper Daily Beginner 2027-01-01\nWon in 0.00 s, no flags\nEfficiency"
    )
    assert "3BV" not in game.text and "9x9" not in game.text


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


def test_statistics_has_charts_over_the_weeks(player, store):
    for seed in (0, 10):
        play_some(store, seed=seed)
    menu = player()
    menu.click_on("Statistics")
    for title in ("Time by week", "3BV/s by week", "Win rate by week, 33%", "Spread of times"):
        assert title in menu.press("right")
    assert "2025-12-29 2026-01-05" in menu.resize(200, 55)


def test_a_ghost_shows_its_progress_and_sets_no_best_time(player, store, time):
    first = given(store)
    first.attend(True)
    for cell in [(5, 3), (5, 4)]:
        time.wait(2)
        first.dig(cell)
    game = player()
    game.click_on("History")
    game.press("v")
    time.wait(3)
    assert "88% Ghost" in (text := game.press("up")) and "94% 1.0 s behind" in text
    game.dig(5, 3)
    assert "1.0 s ahead" in game.dig(5, 4)
    assert not game.screen.session.saver.award.best


def test_a_replay_is_sought_by_time(player, time):
    game = player(given)
    for cell in [(5, 3), (5, 4)]:
        time.wait(40)
        game.dig(*cell)
    assert "Seconds: one number 80.0" in game.press("r end")
    assert "Time 65" in (text := game.press("/ 1 : 0 5 enter")) and "move 2 of 3" in text
    assert "Time 60" in game.press("shift-left")
    assert "is not a time" in game.press("/ x enter")
