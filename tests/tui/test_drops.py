"""A dropped file whose path the terminal types."""

import pytest

from minesweeper.tui.terminal.drops import is_dropping, with_drops
from minesweeper.tui.terminal.events import Key, Paste
from minesweeper.tui.terminal.windows_input import key_of

PATHS = [
    "/home/ann/new board.txt",
    "/board.txt",
    "'/board' ",
    r"/My\ Files/board",
    "/c/Users/ann/board.mbf",
    "//server/share/board",
    "~/board",
    "~ann/board",
    r"C:\board",
    "d:/games/board",
    r'"C:\My games\board.mbf"',
    r"\\server\share\board",
    r"\\?\C:\board",
    "file:///home/ann/new%20board\n",
    "'/Users/ann/Screenshot at 1.00\u202fPM.png' '/Users/ann/ゲーム'",
    "https://example.org/board?b=1",
]


def typed(text):
    return [key_of(char) for char in text]


@pytest.mark.parametrize("path", PATHS)
def test_a_path_is_a_paste_and_the_keys_around_it_are_keys(path):
    burst = [*typed("j "), *typed(path), Key("up"), Key("f")]
    assert list(with_drops(burst)) == [*typed("j "), Paste(path), Key("up"), Key("f")]
    assert is_dropping(typed(path))
    assert not is_dropping(burst)


def test_a_path_for_powershell_is_one_paste_with_its_emoji_whole():
    burst = typed("& 'C:\\Ann''s \ud83d\udca3.mbf'")
    assert list(with_drops(burst)) == [Paste("& 'C:\\Ann''s 💣.mbf'")]


@pytest.mark.parametrize(
    "keys",
    ["jjl f", "g3,4\r ", "/1:05\r/2.5\r", "/jl\r", "9x9/10\r", "5x4:0,0,u00042", "file", "C:", "~"]
    + [sign * 9 for sign in "/\\~'& "],
)
def test_keys_that_come_together_stay_keys(keys):
    assert list(with_drops(typed(keys))) == typed(keys)
    assert not is_dropping(typed(keys))


def test_a_sign_that_cannot_be_printed_is_no_key():
    assert list(with_drops(typed("\x13\u202f"))) == []
    assert not is_dropping(typed("\x13"))
