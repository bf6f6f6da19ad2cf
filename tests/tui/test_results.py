"""A game ends, and the player sees its figures and whether it set a best time."""

import re

import pytest

from minesweeper import generate
from minesweeper.engine.game import Rules
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.play import start
from minesweeper.records.statistics import by_level
from minesweeper.tui.terminal.events import Signal
from tests.support.sessions import given, grant_xp, unfinished, win


def finish(game):
    session = game.screen.session
    win(session)
    game.screen.scene.changed()
    return game.press("up")


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 55)])
def test_counters_show_where_there_is_room(player, size):
    game = player(lambda store: unfinished(store, "expert"), size=size, counters=True)
    assert "Clicks" in game.text and ("Chord" in game.text) == (size != (80, 24))


def test_the_live_3bv_gives_nothing_away(store):
    """The start is a 1 on both boards, and counts toward 3BV on one only."""
    seen = [given(store, grid).game for grid in ("S*..\n....\n....\n", ".S*\n...\n...\n")]
    assert {game.solved_three_bv() for game in seen} == {0, 1}
    assert {game.seen_three_bv() for game in seen} == {1}


def test_a_win_shows_its_measures_and_a_promotion(player, store):
    grant_xp(store, 29)
    game = player(given, counters=True)
    game.dig(5, 3)
    text = game.dig(5, 4)
    assert re.search(r"You won in \d+\.\d\d s\. 3BV 3, [\d.]+ 3BV/s, efficiency 100%", text)
    assert "Promoted to Cadet! That unlocks Probe." in text
    assert given(store).game.board.code in game.press("c")
    assert game.display.clipboard == game.app.parting_words != ""


def test_a_win_has_its_figures_and_its_place_with_the_board_in_sight(player, store):
    for ms in (1, 99_000):
        win(unfinished(store, "expert"), ms)
    game = player(lambda store: unfinished(store, "expert"), counters=True)
    win(game.screen.session, 50_000)
    text = game.press("up")
    assert all(w in text for w in ("3BV/s", "efficiency", "would do", "2nd best of 3 wins"))
    assert game.screen.view.box.rows == 16


@pytest.mark.parametrize(
    ("size", "counters"), [((80, 24), False), ((80, 24), True), ((120, 40), True)]
)
def test_a_promotion_is_the_one_banner_and_leaves_the_board_as_it_was(player, size, counters):
    game = player(lambda store: unfinished(store, "expert"), size, counters=counters)
    box = game.screen.view.box
    text = finish(game)
    assert "New best time!" in text and "★ Promoted to" in text and text.count("★") == 2
    assert game.screen.view.box == box
    assert "─" * 40 in game.lines[box.top + box.height - 1]


def test_only_news_to_cheer_stands_out(player, store):
    grant_xp(store, 29)
    game = player(given)
    game.dig(5, 3)
    game.dig(5, 4)
    rows = zip(game.lines, game.display.cells(), strict=True)
    inks = {line.split()[0]: row[40][1][0] for line, row in rows if row[40][1]}
    assert (inks["You"], inks["+1"], inks["★"]) == ("good", "text", "on-bright")


def test_a_loss_has_its_estimated_time(player, time):
    game = player(given, counters=True)
    time.wait(2)
    assert "2.00 s, 3BV 1/3, 0.50 3BV/s, efficiency 50%. 2 clicks. On pace for 6.00 s." in game.dig(
        4, 3
    )


@pytest.mark.parametrize(
    "events", [["p", "p"], ["?", "esc"], ["esc", "enter"], [Signal.SUSPEND]], ids=str
)
def test_a_best_time_takes_one_unbroken_sitting(player, events):
    game = player(unfinished)
    game.display.suspend = lambda: None
    game.send(*events)
    assert "No best time: the clock was stopped" in finish(game)
    assert by_level(game.store.games())[0].fastest == []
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


def test_the_lines_for_a_chat_spoil_no_daily_board(player, time):
    game = player(lambda store: start.daily_game(store, LEVELS["beginner"]))
    finish(game)
    game.press("y")
    assert game.display.clipboard.startswith(
        "Minesweeper Daily Beginner 2027-01-01\nWon in 0.00 s, no flags\nEfficiency"
    )
    assert "3BV" not in game.text and "9x9" not in game.text


@pytest.mark.parametrize("width", [20, 23, 26, 29])
def test_a_loss_is_announced_once_in_a_narrow_window(player, width):
    assert player(given, size=(width, 24)).dig(4, 3).count("You lost.") == 1
