"""The player digs, flags, asks the coach and uses power-ups."""

import re
from functools import partial

import pytest

from minesweeper import best_move, generate
from minesweeper.engine.level import parse_level
from minesweeper.engine.show import FLAG, HIDDEN, QUESTION
from minesweeper.play import start
from minesweeper.solver.analysis import survey
from minesweeper.tui.drawing.frame import to_ascii
from minesweeper.tui.terminal.events import Button, Key, Mouse
from tests.support.commands import COIN_FLIP
from tests.support.positions import plainly_safe
from tests.support.sessions import given, grant_xp


def new(level, kind="normal", seed=1):
    return lambda store: start.new_game(store, parse_level(level), kind, seed)


def test_flag_chording_and_question_marks(player):
    game = player(given, question_marks=True)
    game.go_to(3, 3)
    assert "Mines 0" in game.press("F")
    game.go_to(5, 3)
    seen = [(game.press("f"), game.screen.game.at(5, 3))[1] for _ in range(3)]
    assert seen == [FLAG, QUESTION, HIDDEN]


@pytest.mark.parametrize("look", [{}, {"colours": 0}, {"colours": 8, "unicode": False}])
def test_a_loss_shows_four_distinct_things(player, look):
    game = player(partial(given, grid="S.*.*.*.\n"), bell=True, **look)
    game.click_cell(3, 1, "right")
    game.click_cell(4, 1, "right")
    game.dig(7, 1)
    assert "You lost" in game.press("home")
    assert len({game.cell(x, 1)[0] for x in (3, 4, 5, 7, 8)}) == 5
    assert game.display.rings == 1
    assert "practice" in game.press("u")


def test_pause_hides_the_board_and_stops_the_clock(player):
    game = player(given)
    game.dig(5, 3)
    clock = game.screen.session.stopwatch
    assert clock.running
    assert "1 1 1" not in game.press("p j f")
    assert not clock.running
    assert "1 1 1" in game.press("p")
    assert clock.running


def test_each_press_of_hint_tells_more(player):
    game = player(given)
    assert "Look at the number at (3,2) first." in game.press("i")
    assert [game.cell(x, 2)[1][1] for x in (3, 4)] == ["clue", "ground"]
    assert "Safe: one number · step 1 of 2" in game.press("i")
    assert "the cell marked ✓ is safe" in game.press("i")
    assert "step 1 of 2" in game.press("b")
    assert "step 2 of 2" in game.press("i i")
    assert game.cell(5, 3)[0] == "✓"
    assert "is safe" not in game.press("space")
    assert game.cell(5, 3)[0] == "2"
    assert "assisted" in game.text


def test_odds_follow_each_move(player):
    game = player(partial(given, grid="*..S\n....\n*...\n"), colours=0)
    game.press("o")
    assert (game.cell(1, 1)[0], game.cell(1, 2)[0]) == ("!", "✓")
    assert "✓" in game.press("g")
    game.press("esc")
    assert "(1,3) has a 100% chance" in game.go_to(1, 3)
    assert "chance" not in game.press("o")


def test_a_huge_board_is_coached_in_the_background(player):
    game = player(new("255x255/9000"))
    game.press("space")
    game.patient = False
    assert "Working out the odds" in game.press("o")
    assert "(129,128)" in game.press("right")
    game.wait_for("Odds:")
    game.press("home i i")
    assert "step 1 of" in game.wait_for("Safe:")


def test_power_ups(player, store):
    grant_xp(store, 200)
    game = player(given)
    text = game.press("e")
    assert "1 charge left" in text
    assert "unlocks at Sapper" in text
    assert "shield up" in game.press("down enter")
    assert "The shield took it" in game.dig(4, 3)


def test_expert_fits_whole_and_its_result_covers_no_cell(player):
    board = generate("expert", seed=1)
    game = player(partial(given, grid=board.code))
    assert "You lost" in game.dig(*min(board.mines))
    box = game.screen.view.box
    assert (box.columns, box.rows) == (30, 16)
    assert sum(line.count("│") == 2 for line in game.lines) == 16


def test_a_large_board_scrolls_and_says_where_more_lies(player):
    game = player(new("100x60"))
    assert all(arrow in game.text for arrow in "▴▾◂▸")
    assert "▴" not in game.press("home pageup")
    assert "▾ 44" in game.text
    assert "▴ 3" in game.send(Mouse(40, 10, Button.WHEEL_DOWN))
    assert "(20,9)" in game.click_cell(20, 9, "right")


def test_a_slow_deal_shows_progress_and_can_be_cancelled(player):
    game = player(new("255x255/30000"))
    game.patient = False
    game.press("space")
    game.wait_for("Dealing")
    assert "Dealing" not in game.press("esc")
    assert game.screen.session.record.board is None


def test_keys_typed_during_a_deal_wait_for_it(player, monkeypatch):
    monkeypatch.setattr("minesweeper.tui.play.dealing._SLICE", 0)
    game = player(new("expert"))
    for key in ("space", "home", "f"):
        game.app.handle(Key(key))
    monkeypatch.setattr("minesweeper.tui.play.dealing._SLICE", 5)
    game.wait_for("Mines 98")


def test_where_no_fair_board_is_found_a_random_one_is_offered(player):
    game = player(new("9x9/70"))
    assert "Play a random board instead?" in game.press("space space")
    assert "9x9/70 · random" in game.press("enter")


def test_an_unsaved_game_says_so_and_can_still_be_continued(player, home):
    home.write_text("a file where the folder should be")
    game = player(given)
    assert "not being saved" in game.text
    game.click_cell(4, 3, "right")
    assert "Mines 1" in game.press("esc enter")


def test_rulers_appear_while_words_name_cells(player):
    game = player(new("expert"))
    assert "┌───────" in game.text and "16 │" not in game.text
    game.press("g")
    box = game.screen.scene.view.box
    column, row = box.corner(25, 12)
    assert game.lines[box.top][column : column + 2] == "25"
    assert game.lines[row].split()[0] == "12"
    assert "16 │" not in game.press("esc")
    assert "16 │" in game.press("space i i")


def test_a_loss_stays_in_sight_and_a_key_goes_to_a_far_safe_cell(player):
    rows = ["S.*" + "." * 116 + "*", "..*" + "." * 117, "..." + "." * 117, "..*" + "." * 117]
    game = player(lambda store: given(store, "\n".join(rows)))
    text = game.dig(120, 1)
    assert "(120,1) Recruit" in text
    assert "Press I to see why" in text
    assert "(120,1) Recruit" not in (text := game.press("i"))
    assert "Safe: " in text
    assert "✹" not in text


@pytest.mark.parametrize("look", [{}, {"colours": 0, "unicode": False}])
def test_regions_and_reduced_numbers_show_on_expert_at_80x24_in_any_look(player, look):
    game = player(
        lambda store: start.given_game(store, generate("expert", seed=3, logic="hard")), **look
    )
    session, pictures = game.screen.session, []
    while session.game.status == "playing":
        position = session.game.position
        if not plainly_safe(position):
            game.press("i i")
            while game.screen.scene.panel.more:
                game.press("i")
                remark = game.screen.scene.panel.remark
                pictures.append(remark)
                assert to_ascii(remark.text) in to_ascii(game.text)
                for index, mark in remark.marks.items():
                    sign = mark.sign if game.display.unicode else to_ascii(mark.sign)
                    assert (
                        sign
                        in game.lines[game.screen.view.box.corner(*position.grid.cell(index))[1]]
                    )
        for index in plainly_safe(position) or survey(position).safe:
            session.dig(position.grid.cell(index))
        game.screen.scene.changed()
    assert {"A", "B", "1'"} <= {mark.sign for remark in pictures for mark in remark.marks.values()}


def test_the_scroll_arrow_gives_way_to_the_ruler(player):
    game = player(new("255x255"))
    assert re.search(r"120─+125─+130.*└.* ▴ \d+ ▾ \d+ ", game.press("g"))


@pytest.mark.parametrize("keys", ["space o", "o space", "space i", "space o o"])
def test_odds_and_hints_make_a_game_assisted(player, keys):
    game = player(new("expert"))
    assert "assisted" in game.press(keys)
    assert game.store.row(1).assisted


def test_odds_and_hints_before_the_first_dig_give_nothing_away(player):
    assert "assisted" not in player(new("expert")).press("i o o space")


@pytest.mark.parametrize(("key", "ms"), [("g", 9000), ("e", 9000), ("p", 2000), ("?", 2000)])
def test_the_clock_runs_for_as_long_as_the_board_is_in_sight(player, time, key, ms):
    game = player(given)
    time.wait(2)
    game.press(key)
    time.wait(7)
    game.press("esc")
    assert game.screen.session.stopwatch.ms == ms


def test_undo_takes_the_hint_and_the_odds_back_too(player):
    game = player(partial(given, grid="S....\n.....\n**.*.\n.....\n"))
    game.go_to(1, 4)
    before = game.press("o")
    game.dig(3, 3)
    game.press("i i i u")
    assert game.go_to(1, 4).split("Odds")[1] == before.split("Odds")[1]
    assert "Press I" not in game.text and ") is safe" not in game.text


def test_the_best_guess_takes_the_cursor_and_offers_a_probe(player):
    def coin_flip(store):
        grant_xp(store, 30)
        return given(store, COIN_FLIP)

    game = player(coin_flip)
    guess = best_move(game.screen.game.position)
    assert game.screen.view.cursor != guess
    assert "A probe (E) digs it at no risk." in game.press("i")
    assert game.screen.view.cursor == guess
