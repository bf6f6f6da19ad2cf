import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.errors import UnavailableError
from minesweeper.tui.settings.preferences import Preferences
from tests.support.strategies import damaged

SOUND = '# Mine\ntheme = "light"  # by day\n\n[keys]\nflag = "x"\n'


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.toml"


def test_a_change_keeps_the_comments(path):
    path.write_text(SOUND)
    Preferences({"ascii": True}).file.change(
        {"theme": "mono", "bell": True, "keys.dig": ["#", '"']}
    )
    assert path.read_text() == (
        '# Mine\ntheme = "mono"  # by day\nbell = true\n\n[keys]\nflag = "x"\ndig = ["#", "\\""]\n'
    )


def test_a_file_that_a_patch_cannot_follow_keeps_its_values(path):
    path.write_text('keys = { flag = "x" }\n')
    Preferences({}).file.change({"keys.dig": ["z"]})
    assert tomllib.loads(path.read_text()) == {"keys": {"flag": "x", "dig": ["z"]}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad(path, encoding):
    path.write_bytes(SOUND.replace("\n", "\r\n").encode(encoding))
    preferences = Preferences({})
    assert (preferences.theme, preferences.keymap().command("x")) == ("light", "flag")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bell = true\ntheme = light\n", "line 2"),
        ('theme = "neon"', "'neon' is no theme"),
        ('wrap = "yes"', "use true or false"),
        ("warp = true", "'warp' is no setting"),
        ('[keys]\nfly = "x"', "no command 'fly'"),
        ('[keys]\ndig = "hyper"', "'hyper' is not a key"),
        ('[keys]\ndig = "x"\nflag = "x"', "both dig and flag"),
    ],
)
def test_a_broken_file_is_named_and_never_overwritten(path, text, cause):
    path.write_text(text)
    preferences = Preferences({})
    assert cause in preferences.file.problem
    with pytest.raises(UnavailableError, match="Not saved"):
        preferences.file.change({"theme": "mono"})
    assert (preferences.theme, path.read_text()) == ("mono", text)


@given(data=damaged(st.just(SOUND.encode())))
def test_damage_never_stops_play(path, data):
    path.write_bytes(data)
    assert Preferences({}).keymap().command("q") == "quit"
