"""The player races the ghost of a stored game."""

import pytest

from minesweeper.engine.show import OPEN
from minesweeper.play import start
from minesweeper.records.record import Flaw
from minesweeper.tui.menus.start import StartMenu
from tests.support.naive import all_cells
from tests.support.sessions import dealt, given, win

WIN, LOSS = [(5, 3), (5, 4)], [(5, 3), (4, 4)]


@pytest.fixture
def race(player, store, time):
    """Against a ghost that dug these cells, one in two seconds."""

    def begin(cells=WIN, count_down=True):
        first = given(store)
        first.attend(True)
        for cell in cells:
            time.wait(2)
            first.dig(cell)
        game = player()
        game.click_on("History")
        game.press("v")
        if count_down:
            time.wait(3)
            game.app.render()
        return game

    return begin


def test_a_race_counts_down_with_the_board_hidden_and_drops_early_moves(race, time):
    game = race(count_down=False)
    session, box = game.screen.scene.session, game.screen.scene.view.box
    for left in "321":
        assert f"starts in {left}" in game.press("down down space f")
        board = "".join(
            line[box.left :][: box.width] for line in game.lines[box.top :][: box.height]
        )
        assert [sign for sign in board if sign.isdigit()] == [left]
        time.wait(1)
    game.app.render()
    assert "Ghost" in game.text
    assert (session.stopwatch.ms, session.stopwatch.running) == (0, True)
    assert (len(session.record.entries), session.record.flaw) == (1, Flaw.NONE)


def test_a_countdown_can_be_left_and_begins_again_after_help(race, time):
    game = race(count_down=False)
    game.press("?")
    time.wait(9)
    assert "starts in 3" in game.press("esc")
    game.press("esc")
    assert list(map(type, game.app.screens)) == [StartMenu]
    assert len(game.store.games()) == 1  # A race that never began is no game.


def test_quit_works_in_a_countdown(race):
    game = race(count_down=False)
    game.press("q")
    assert not game.app.screens


@pytest.mark.parametrize(
    ("ghost", "yours", "words"),
    [
        (WIN, WIN, "You were 1.00 s slower than the ghost, which finished in 4.00 s."),
        (WIN, LOSS, "The ghost finished in 4.00 s."),
        (LOSS, WIN, "The ghost hit a mine at 4.00 s."),
    ],
)
def test_a_race_ends_with_both_times(race, time, ghost, yours, words):
    game = race(ghost)
    time.wait(5)
    for cell in yours:
        game.dig(*cell)
    assert words in game.text
    assert game.text.count("5.00 s") == 1


def test_a_ghost_shows_its_progress_and_sets_no_best_time(race, time):
    game = race()
    time.wait(3)
    assert "88% Ghost" in (text := game.press("up")) and "94% 1.0 s behind" in text
    game.dig(5, 3)
    assert "You were 1.00 s faster" in game.dig(5, 4)
    assert not game.screen.session.saver.award.best


@pytest.mark.parametrize(
    ("size", "zoom"), [((80, 24), 0), ((80, 24), 2), ((40, 16), 1), ((80, 14), 2)]
)
def test_a_won_race_keeps_its_keys_at_any_zoom(player, store, time, size, zoom):
    ghost = win(dealt(store, seed=1), ms=9000).record
    game = player(lambda store: start.race(store, ghost), size=size)
    time.wait(3)
    game.app.render()
    game.send(*["+"] * zoom)
    session = game.screen.session
    for cell in all_cells(9, 9):
        if cell not in session.game.board.mines and session.game.at(*cell) not in OPEN:
            time.wait(1)
            game.dig(*cell)
    assert "You won in" in game.text
    assert "quit" in game.lines[-1]
    if size == (80, 24):
        box = game.screen.view.box
        assert game.lines[box.top + box.height - 1][box.left] == "└"
        assert "drills it" in game.text


def test_a_ghost_can_play_faster_and_says_so(player, store, time):
    record = win(given(store), 11_000).record
    game = player(lambda store: start.race(store, record, 1.1))
    time.wait(3)
    game.app.render()
    assert "Ghost at 110% speed" in game.text
    time.wait(12)
    game.dig(5, 3)
    assert "2.00 s slower than the ghost at 110% speed, which finished in 10.00 s" in game.dig(5, 4)
