"""An option changes nothing but itself."""

import pytest

from minesweeper.tui.screen import MenuItem

STARTS = [
    {},
    {"first": "safe", "kind": "hard"},
    {"kind": "random", "guesses": "strict", "shape": "hex", "level": "expert"},
    {"level": "9x9/12"},  # On hex, this is Beginner.
    {"level": "2x2/1"},  # No torus is so small.
]


@pytest.mark.parametrize("key", ["left", "right"])
@pytest.mark.parametrize(
    ("route", "remembered"),
    [*((MenuItem.OPTIONS, start) for start in STARTS), (MenuItem.SETTINGS, {})],
)
def test_going_once_round_an_option_leaves_every_other_as_it_was(player, route, remembered, key):
    menu = player()
    menu.store.remember(**remembered)
    menu.app.open(route)

    def values():
        return [(item.detail, item.note) for item in menu.screen.items]

    before = values()
    options = [number for number, item in enumerate(menu.screen.items) if item.adjust]
    assert len(options) >= 5
    for number in options:
        menu.screen.selected = number
        menu.press(key)
        while values()[number][0] != before[number][0]:
            menu.press(key)
        assert values() == before, menu.screen.items[number].label
