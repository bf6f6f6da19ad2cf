"""Every screen takes its keys from the one table, and its help lists them."""

import json

import pytest

from minesweeper.bot import bot_board
from minesweeper.engine.level import LEVELS, Kind, Level
from minesweeper.play import start
from minesweeper.tui.board.cursor_screen import HEADINGS
from minesweeper.tui.menus.help import _SHORTHANDS
from minesweeper.tui.places import Watch
from minesweeper.tui.settings.keymap import EXTRAS, GAME_COMMANDS
from minesweeper.tui.terminal.events import Key
from tests.support.sessions import given, lose, unfinished


@pytest.fixture
def bind(home):
    def write(**keys):
        home.mkdir(exist_ok=True)
        lines = (f"{name.replace('_', '-')} = {json.dumps(key)}\n" for name, key in keys.items())
        (home / "settings.toml").write_text("[keys]\n" + "".join(lines))

    return write


def replaying(player):
    game = player(lambda store: lose(given(store)))
    game.press("r")
    return game


def watching(player):
    watcher = player()
    watcher.app.open(Watch(iter([bot_board(LEVELS["expert"], "opening", 1, 0)])))
    return watcher


def test_a_key_that_is_bound_to_move_gives_no_game_up(player, store, bind):
    bind(down="x")
    for _ in range(3):
        session = unfinished(store)
        session.mark(min(session.game.board.mines))  # History hides games of a single click.
        session.close()
    menu = player()
    menu.click_on("History")
    assert "abandoned" not in menu.press("x x")
    assert (menu.screen.selected, "Delete give up" in menu.text) == (2, True)
    assert "Press Delete again" in menu.press("delete")
    assert "abandoned" in menu.press("delete")


def test_a_key_of_the_game_leaves_other_screens_theirs(player, store, bind):
    bind(flag=["f", "x"])
    unfinished(store).close()
    menu = player()
    assert menu.app.notices == []
    menu.click_on("History")
    assert "abandoned" in menu.press("x x")


def test_the_replay_follows_the_table(player, bind):
    bind(left="t", right="+", take_over="z")
    replay = replaying(player)
    assert "move 0 of 2" in replay.press("t")
    assert "1x paused" in replay.press("+")
    assert "move 1 of 2" in replay.text
    assert "practice" in replay.press("z")


def test_watching_follows_the_table(player, bind):
    bind(pause="-", up="0")
    watcher = watching(player)
    assert "Space play" in watcher.press("-")
    assert "1x" in watcher.press("up")
    assert "4x" in watcher.press("0 +")


def test_the_offer_of_a_random_board_follows_the_table(player, bind):
    bind(quit="y")
    game = player(lambda store: start.new_game(store, Level(9, 9, 70), Kind.NORMAL))
    game.press("space")
    game.app.handle(Key("y"))
    assert not game.app.screens


def test_a_key_in_use_is_not_given_to_a_command_of_another_screen(player, store, bind):
    unfinished(store).close()
    menu = player()
    menu.click_on("Keys")
    assert "both give-up and down" in menu.press("end up up up up enter j")
    assert "a stored game z" in menu.press("enter z")
    bind(give_up="j")
    later = player()
    assert "both give-up and down" in later.text
    later.click_on("History")
    assert "abandoned" not in later.press("j j")


def test_a_bound_capital_is_not_taken_for_its_small_letter(player, bind):
    bind(hint="N", run_left="Q")
    assert "Paused" in player(given).press("p N Q")


def test_each_key_of_a_pair_takes_its_own_click(player):
    replay = replaying(player)
    assert "2x" in replay.click_on("+/")
    assert "1x" in replay.click_on("- speed")


def test_no_binding_locks_the_player_out_of_the_menus(player, bind):
    bind(dig="z", quit="enter", up="down", down="up", menu="m")
    menu = player()
    assert "Intermediate · no guess" in menu.press("down enter")
    assert "Progress" in menu.press("esc")


@pytest.mark.parametrize(
    ("item", "own", "foreign"),
    [
        ("History", "x Delete Give an unfinished game up", "Flag"),
        ("Options", "Change the option", "Give"),
        ("Custom", "Del clears the line", "Choose"),
        ("Learn", "Enter Space Choose", "Change"),
        ("Beginner", "Flag a mine", "Choose"),
    ],
)
def test_help_shows_the_keys_of_its_own_screen(player, item, own, foreign):
    menu = player()
    menu.click_on(item)
    text = menu.press("?")
    assert own in text
    assert foreign not in text


def test_help_in_a_replay_and_while_watching(player):
    assert "t Take over from here" in (text := replaying(player).press("?"))
    assert "Undo" not in text
    assert "Up k w 8 + = Faster" in (text := watching(player).press("?"))
    assert "Take over" not in text


def test_the_help_in_the_menu_has_every_key_of_the_game_and_explains_its_measures(player):
    menu = player()
    menu.click_on("Help")
    text = menu.press("tab")
    for command in GAME_COMMANDS:
        assert command.does in text or command in EXTRAS or command in HEADINGS
    for words in ("hjkl wasd 8246 Move", "7 9 1 3 Diagonally", "+ = - Zoom", "t F3 Same", "Coach"):
        assert words in text
    text = menu.press("pagedown pagedown")
    assert all(term in text for term in ("Chord Dig", "3BV The fewest", "Efficiency The", "XP Po"))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_help_in_a_game_opens_with_the_rules_and_six_keys(player, size):
    game = player(given, size=size)
    text = game.press("?")
    assert "Dig every cell that is not a mine" in text and "the right one flags" in text
    for key in ("Arrows │ Move", "Space │ Dig", "F │ Flag", "I │ Get", "N │ New", "Esc │ Menu"):
        assert key in text
    assert not any(words in text for words in ("3BV", "hord", "Undo", "scroll"))
    assert "Undo" in game.click_on("all keys")
    assert game.press("tab") == text


def test_a_window_with_room_for_all_of_help_has_the_six_keys_on_top(player):
    text = player(given, size=(200, 55)).press("?")
    assert text.index("Dig a cell") < text.index("Undo") < text.index("Efficiency")
    assert "all keys" not in text


def test_the_six_keys_are_shown_as_they_are_bound(player, bind):
    bind(up="z", dig="v", quit="f9")
    game = player(given)
    text = game.press("?")
    assert all(key in text for key in ("Z Down Left Right │ Move", "V │ Dig", "F9 quits"))
    assert "z Move up" in game.press("tab")


def test_the_six_keys_leave_out_what_is_off(player):
    text = player(given, competition=True, no_flags=True).press("?")
    assert "Dig a cell" in text
    assert not any(words in text for words in ("hint", "Flag a mine", "right one"))


def test_the_shorthand_for_moves_names_the_default_keys():
    for commands, (label, _) in _SHORTHANDS.items():
        letters = [key for command in commands for key in command.keys if len(key) == 1]
        assert sorted("".join(label.split()[1:])) == sorted(letters)


def test_a_key_from_an_older_settings_file_wins_over_a_newer_default(player, home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nfaster = "b"\ngive-up = "v"\nflag = "x"\n')
    game = player(given)
    assert not game.app.preferences.file.problem
    game.dig(4, 3)
    assert "2x" in game.press("r b")


def test_a_key_that_a_player_had_bound_wins_over_a_new_default(player, home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nflag = ["m", "t", "7", "-"]\n')
    game = player(given)
    game.go_to(4, 3)
    assert (game.app.notices, "Mines 1" in game.press("m t 7")) == ([], True)
