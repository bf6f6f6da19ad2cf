"""An option changes nothing but itself."""

import pytest

from minesweeper.tui.drawing.themes import THEMES
from minesweeper.tui.screen import MenuItem
from minesweeper.tui.terminal.events import Button, Mouse

STARTS = [
    {},
    {"first": "safe", "kind": "hard"},
    {"kind": "random", "guesses": "strict", "shape": "hex", "level": "expert"},
    {"level": "9x9/12"},  # On hex, this is Beginner.
    {"level": "2x2/1"},  # No torus is so small.
]


@pytest.mark.parametrize("remembered", STARTS)
def test_going_once_round_an_option_leaves_every_other_as_it_was(player, remembered):
    menu = player()
    menu.store.remember(**remembered)
    menu.app.open(MenuItem.OPTIONS)

    def values():
        return [(item.detail, item.note) for item in menu.screen.items]

    before = values()
    options = [number for number, item in enumerate(menu.screen.items) if item.adjust]
    assert len(options) >= 5
    for number in options:
        menu.screen.selected = number
        menu.press("right")
        while values()[number][0] != before[number][0]:
            menu.press("right")
        assert values() == before, menu.screen.items[number].label


def shown(menu):
    return {item.label: item.detail for item in menu.screen.items}


def changed(menu, before):
    return {label: value for label, value in shown(menu).items() if value != before[label]}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_every_option_is_in_sight_and_takes_a_click_both_ways(player, size):
    menu = player(size=size)
    menu.click_on("Options")
    before = shown(menu)
    assert len(menu.screen.places) == len(before)
    for number, item in enumerate(menu.screen.items):
        if item.adjust:
            menu.click_on(item.label)
            assert item.label in changed(menu, before)
            x, y = menu.screen.places[number]
            menu.send(Mouse(menu.lines[y].replace("<", "‹").index("‹", x), y, Button.LEFT))
            assert shown(menu) == before


def test_down_leads_through_both_columns(player):
    menu = player()
    menu.click_on("Options")
    assert "› Keys" in menu.press("down " * (len(menu.screen.items) - 1))


def test_competition_leaves_the_counters_alone(player):
    menu = player()
    menu.click_on("Options")
    before = shown(menu)
    menu.click_on("Competition")
    assert changed(menu, before) == {"Competition": "on"}


def test_ranked_habits_are_set_at_once_and_taken_back_in_a_later_run(player):
    menu = player(motion=True)
    menu.click_on("Guesses")
    menu.click_on("Counters")
    before = shown(menu)
    menu.click_on("Ranked habits")
    assert changed(menu, before) == {
        "Ranked habits": "on",
        "Competition": "on",
        "Motion": "off",
        "Boards": "random",
        "First dig": "safe",
        "Guesses": "luck",
    }
    menu.store.close()
    later = player()
    later.click_on("Ranked habits")
    assert shown(later) == before


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
def test_a_board_is_shown_while_a_theme_is_chosen(player, size):
    menu = player(size=size)
    assert "⚑" not in menu.click_on("Options")
    text = menu.press("down " * 7)
    assert "› Theme" in text and all(f" {sign} " in text for sign in "⚑∙123456")


@pytest.mark.parametrize("name", ["classic", "Classic"])
def test_a_players_own_classic_theme_wins(player, home, name):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "classic"')
    assert player().display.frame.look.palette == THEMES["classic"]
    (home / f"{name}.toml").write_text("page = 17")
    assert player().display.frame.look.palette == THEMES["dark"] | {"page": (17, "BLACK")}
