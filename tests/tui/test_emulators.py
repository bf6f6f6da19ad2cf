"""Terminals that keep the right click, select text their own way, or have no clipboard."""

import pytest

from minesweeper.engine.level import LEVELS, Kind
from minesweeper.play import start
from minesweeper.tui.settings.keymap import Command
from tests.support.commands import SMALL
from tests.support.sessions import given, grant_xp

ITERM, VS_CODE = {"TERM_PROGRAM": "iTerm.app"}, {"TERM_PROGRAM": "vscode"}
APPLE, FROM_ITERM = {"TERM_PROGRAM": "Apple_Terminal"}, {"LC_TERMINAL": "iTerm2"}


@pytest.fixture
def run_in(monkeypatch):
    def set_all(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_all


def expert(store):
    return start.new_game(store, LEVELS["expert"], Kind.RANDOM)


@pytest.mark.parametrize(
    ("variables", "setting"),
    [
        (ITERM, "Right click reported to apps"),
        (FROM_ITERM, "Right click reported to apps"),
        (FROM_ITERM | {"TERM_PROGRAM": "tmux"}, "Right click reported to apps"),
        (FROM_ITERM | VS_CODE, "rightClickBehavior"),
    ],
)
def test_a_terminal_that_keeps_the_right_click_is_told_how_to_flag(
    player, run_in, variables, setting
):
    run_in(variables)
    game = player(expert)
    assert "The first dig is always safe" in game.text
    for text in (game.text, game.press("space"), game.press("?"), player().click_on("Help")):
        assert "press F, or M and then click" in text
        assert setting in text


@pytest.mark.parametrize("variables", [{}, APPLE, FROM_ITERM | {"TERM_PROGRAM": "WezTerm"}])
def test_other_terminals_hear_nothing_of_the_right_click(player, run_in, variables):
    run_in(variables)
    game = player(expert)
    assert "right click" not in game.text + game.press("?")


def test_the_advice_on_flagging_goes_once_it_is_not_needed(player, run_in, store):
    run_in(ITERM)
    game = player(given)
    assert "right click" in game.dig(5, 3)
    assert "right click" not in game.click_cell(4, 3, "right")
    grant_xp(store, 100)
    game = player(given)
    assert "right click" in game.text
    assert "right click" not in game.dig(5, 3)


def test_the_advice_offers_only_what_works(player, run_in):
    run_in(ITERM)
    game = player(given, competition=True)
    for text in (game.text, game.press("?")):
        assert "press F, or tick" in text
    assert "Ctrl+left" not in game.press("tab pagedown pagedown")


@pytest.mark.parametrize(
    ("variables", "how"),
    [({}, "hold Shift and"), (ITERM, "hold Option"), (VS_CODE, "Option on a"), (APPLE, "Cmd-R")],
)
def test_each_terminal_is_told_how_to_select_text(player, run_in, variables, how):
    run_in(variables)
    game = player(given)
    game.dig(4, 3)
    for keys in ("c", "esc y", "esc ? tab pagedown", "esc r ? pagedown pagedown"):
        assert how in game.press(keys)


@pytest.mark.parametrize(
    ("variables", "sent"),
    [
        ({}, True),
        ({"TERM": "screen-256color", "TMUX": "/tmp/tmux,1,0"}, True),
        ({"TERM": "screen-256color"}, False),
        ({"STY": "1.pts-0.host"}, False),
        ({"TERM": "linux"}, False),
        ({"TERM": "vt100"}, False),
        (APPLE, False),
    ],
    ids=str,
)
def test_the_clipboard_is_named_only_if_the_code_was_sent(terminal, file_with, variables, sent):
    game = terminal("play", "--board", file_with(SMALL), **variables)
    game.wait_for("Mines 2")
    game.dig(4, 3)
    text = game.press("c", then="no harm")
    assert (b"\x1b]52;" in game.output, "clipboard" in text) == (sent, sent)


def test_no_command_needs_a_modified_arrow_and_a_digit_only_moves():
    for command in Command:
        assert any(not key.startswith(("shift-", "ctrl-")) for key in command.keys) or (
            command.keys == ["shift-tab"]
        )
        if any(key.isdigit() for key in command.keys):
            assert command.does.startswith("Move")
