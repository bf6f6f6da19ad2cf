"""Retrying, competition, flags that place themselves, and Tab."""

from functools import partial

import pytest

from minesweeper import generate
from minesweeper.app import start
from minesweeper.engine.show import FLAG, HIDDEN
from minesweeper.records.timeline import Timeline
from minesweeper.tui.terminal.events import Key, Paste
from tests.support.naive import all_cells
from tests.support.sessions import given, grant_xp, lose, unfinished, win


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


def test_no_stray_key_spoils_a_game_in_competition(player, store):
    grant_xp(store, 5000)
    game = player(given, competition=True, auto_flag=True)
    game.dig(5, 3)
    for key in "ioupe":
        assert "off in competition" in game.press(key)
    assert [entry.move for entry in game.screen.session.record.entries] == ["start", "dig"]
    assert game.screen.session.stopwatch.running
    assert "hint" not in game.press("left")


@pytest.mark.parametrize("key", ["tab", "shift-tab", "m"])
def test_competition_has_no_jumps_and_no_flag_mode(player, key):
    game = player(given, competition=True)
    cursor = game.screen.view.cursor
    assert "off in competition" in game.press(key)
    assert (game.screen.view.cursor, game.app.preferences.flag_mode) == (cursor, False)


def test_a_click_digs_in_competition_whatever_mode_was_left_on(player):
    game = player(given, competition=True)
    assert "click digs" not in game.click_on("Mines")
    assert not game.app.preferences.flag_mode
    game.app.preferences.flag_mode = True
    assert "click flags" not in game.click_cell(5, 3)
    assert game.screen.game.at(5, 3) == 2


def test_flagging_a_number_in_competition_is_a_wasted_click(player, store):
    game = player(given, competition=True)
    game.click_cell(3, 3, "right")
    assert "Mines 2" in game.press("f")
    assert Timeline(store.load(1)[0]).clicks.right == 2
    assert "Mines 1" in game.click_cell(4, 3, "right")


def test_a_chord_that_begins_with_the_right_button_wastes_no_click_in_competition(player):
    game = player(given, competition=True)
    for phase in ("press", "release"):
        game.send(game.mouse(3, 3, "right", phase), game.mouse(3, 3, "left", phase))
    assert [entry.move for entry in game.screen.moves()] == ["start", "chord"]


@pytest.mark.parametrize("competition", [True, False])
def test_competition_offers_nothing_that_is_off(player, competition):
    game = player(given, size=(120, 50), competition=competition)
    assert ("Tab next" in game.text) != competition
    menu = player(size=(120, 50), competition=competition)
    for text in (game.press("?"), menu.click_on("Help")):
        assert "f * Flag" in text
        for words in ("Tab", "flag around", "Clicks flag", "Hint", "Odds", "Undo", "Pause"):
            assert (words in text) != competition, words


def test_competition_is_a_flag_for_one_run(terminal, home):
    game = terminal("play", "--competition")
    game.wait_for("competition")
    game.press("i", then="off in competition")
    assert not (home / "settings.toml").exists()


def test_plain_mines_are_flagged_as_assistance_and_undone_with_their_dig(player, store):
    game = player(partial(given, grid="S....\n.....\n...*.\n...*.\n.....\n....*\n"), auto_flag=True)
    before = game.screen.game.position
    assert "assisted" in game.dig(5, 3)
    assert [game.screen.game.at(4, y) for y in (3, 4)] == [FLAG, FLAG]
    assert Timeline(store.load(1)[0]).game.position == game.screen.game.position
    game.press("u")
    assert game.screen.game.position == before


def test_flags_that_place_themselves_are_always_right(player):
    board = generate("intermediate", seed=1)
    game = player(partial(given, grid=board.code), auto_flag=True)
    for cell in sorted(set(all_cells(16, 16)) - board.mines)[:150]:
        game.screen.view.cursor = cell
        if game.screen.game.at(*cell) == HIDDEN:
            game.app.handle(Key("space"))
    flags = {cell for cell in all_cells(16, 16) if game.screen.game.at(*cell) == FLAG}
    assert len(flags) > 10 and flags <= board.mines


def tabs(game, count):
    return [(game.press("tab"), game.screen.view.cursor)[1] for _ in range(count)]


def test_tab_works_outwards_from_the_last_move(player):
    game = player(partial(given, grid="S......\n.......\n*.*.*.*\n.*.*.*.\n"))
    game.go_to(7, 3)
    game.press("f")
    assert tabs(game, 4) == [(7, 2), (6, 2), (5, 2), (4, 2)]


def test_without_flags_tab_passes_only_the_numbers_that_the_player_has_worked_out(player):
    grid = "S......\n.......\n*.*.*.*\n.*.*.*.\n"
    game = player(partial(given, grid=grid))
    game.dig(2, 3)
    assert {(1, 2), (2, 2)}.isdisjoint(tabs(game, 9))
    assert {(3, 2), (3, 3), (3, 4)} <= set(tabs(player(given), 5))  # Full, but not by their doing.


def test_with_the_caps_lock_setting_a_capital_takes_one_step(player):
    assert "(5,1)" in player(given).press("D")
    assert "(2,2)" in player(given, caps_lock=True).press("D Ы")


def test_a_key_that_a_player_had_bound_wins_over_a_new_default(player, home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nflag = ["m", "t", "7", "-"]\n')
    game = player(given)
    game.go_to(4, 3)
    assert (game.app.notices, "Mines 1" in game.press("m t 7")) == ([], True)


def test_a_paste_goes_into_a_field_or_nowhere(player):
    game = player(given)
    assert "(1,1)" in game.send(Paste("jjlq"))
    assert "(4,2)" in game.send("g", Paste("4,2\n"), "enter")
