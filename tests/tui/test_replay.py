"""The player watches a game again, seeks in it, and takes it over."""

import pytest

from minesweeper.engine.level import Level
from minesweeper.play.start import new_game
from minesweeper.tui.places import Replay
from tests.support.sessions import dealt, given, lose, unfinished, win


def test_a_replay_is_sought_by_time(player, time):
    game = player(given)
    for cell in [(5, 3), (5, 4)]:
        time.wait(40)
        game.dig(*cell)
    assert "Seconds spent: one number 80.0" in game.press("r end")
    assert "Time 65" in (text := game.press("/ 1 : 0 5 enter")) and "move 2 of 3" in text
    assert "Time 60" in game.press("shift-left")
    assert "is not a time" in game.press("/ x enter")


def test_a_replay_keeps_the_pace_of_its_game_stops_at_the_end_and_begins_again(player, time):
    def after(seconds, keys=""):
        game.press(keys)
        time.wait(seconds)
        game.app.render()
        return replay.timeline.step, replay.stopwatch.ms, replay.stopwatch.running

    game = player(given)
    for seconds, cell in ((2, (5, 3)), (1, (5, 3)), (4, (5, 4))):
        time.wait(seconds)
        game.dig(*cell)
    game.press("r")
    replay = game.screen
    assert after(5, "home left") == (0, 0, False)
    assert after(1.5, "space") == (1, 1500, True)
    assert after(0.5) == (2, 2000, True)
    assert after(60, "space") == (2, 2000, False)
    assert after(1, "+ space") == (3, 4000, True)
    assert after(60) == after(5, "right") == (4, 7000, False)
    assert after(0, "space") == (1, 0, True)


def test_review_stops_at_the_mistake_and_lets_the_player_take_over(player):
    game = player(lambda store: lose(given(store)))
    assert "(4,3) was provably a mine" in game.press("r")
    assert "provably a mine" in game.press("home tab")
    assert "(4,3) practice" in game.press("t")
    game.dig(5, 3)
    assert "You won, as practice" in game.dig(5, 4)


def test_a_game_won_by_its_first_dig_is_not_taken_over(player):
    game = player(lambda store: new_game(store, Level(9, 9, 80), "random"))
    assert "nothing to take over" in game.press("space r t")


def test_hints_odds_and_a_losss_proofs_work_in_a_replay(player):
    game = player(given)
    game.dig(4, 3)
    assert "Look at the number" in game.press("r i")
    assert "the cell marked ✓ is safe" in game.press("i i")
    assert "(4,3) has a 100% chance" in game.press("left right o")
    assert "You lost. Avoidable" in game.press("end i")
    assert "A mine: one number" in game.press("i")
    assert not game.store.row(1).assisted


def test_the_replay_of_an_unfinished_game_keeps_its_board_secret(player, store):
    session = unfinished(store)
    viewer = player()
    viewer.app.open(Replay(session.record))
    for key in "ct":
        assert "its board stays secret" in viewer.press(key)
    assert (viewer.display.clipboard, viewer.app.parting_words) == ("", "")


def test_the_replay_steps_through_the_waste_and_plays_the_fewest_clicks(player):
    game = player(given, counters=True)
    for x, y, key in ((4, 3, "f"), (1, 1, "space"), (5, 3, "space"), (5, 4, "space")):
        game.go_to(x, y)
        game.press(key)
    assert "5 clicks; 3 would do. Wasted: 1 did nothing, 1 on spare flags." in game.text
    assert "No chord used this flag at (4,3)" in game.press("r x")
    assert game.cell(4, 3)[0] == "✗"
    assert "This click did nothing" in game.press("x") and "No chord used" in game.press("x")
    assert "Click 1 of 3: dig" in game.press("z home")
    assert "Cleared in 3 clicks" in game.press("end")


@pytest.mark.parametrize("size", [(100, 34), (200, 55)])
def test_a_large_window_has_the_results_in_panels(player, store, size):
    viewer = player(size=size, counters=True)
    viewer.app.open(Replay(win(unfinished(store, "expert"), 9000).record))
    text = viewer.press("end")
    for words in ("Result", "You won in 9.0", "Efficiency", "Time spent", "Fewest", "Digs:"):
        assert words in text
    assert viewer.screen.view.box.rows == 16


def test_panels_make_no_board_scroll(player, store):
    viewer = player(size=(120, 40))
    viewer.app.open(Replay(lose(dealt(store, "30x30/150", "random", 1)).record))
    assert "Result" not in viewer.press("end")
    assert viewer.screen.view.box.rows == 30


@pytest.mark.parametrize(
    ("level", "size"),
    [
        ("expert", (80, 24)),
        ("expert", (64, 24)),
        ("expert", (92, 24)),
        ("30x12/60", (120, 33)),
        ("45x101/700", (80, 24)),
        ("45x101/700", (81, 24)),
    ],
)
def test_the_ruler_numbers_every_row_in_sight(player, store, level, size):
    session = dealt(store, level, "random", 1)
    session.dig(max(session.game.board.mines))
    viewer = player(size=size, counters=True)
    viewer.patient = False
    viewer.app.open(Replay(session.record))
    for keys in ("end", "left"):
        viewer.press(keys)
        box = viewer.screen.view.box
        assert box.rows == min(16, box.grid.height)
        for y in box.ys:
            top = box.corner(box.first_x, y)[1]
            line = viewer.lines[top + (box.cell_height - 1) // 2]
            assert str(y) in line[: max(3, box.left)]
