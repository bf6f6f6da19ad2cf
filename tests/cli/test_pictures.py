import sys
from random import Random

import pytest

from minesweeper import Position
from minesweeper.cli import main
from minesweeper.engine.usual_levels import usual_mines
from minesweeper.formats.screenshots import reading
from tests.support.commands import run, run_json
from tests.support.shots import ROWS, shot, text_of
from tests.support.skins import Skin, as_sent

OTHER_KINDS = {
    "GIF": b"GIF89a\x10\0\x10\0",
    "BMP": b"BM\x36\x03\0\0\0\0\0\0\x36\0",
    "HEIC": b"\0\0\0\x18ftypheic\0\0\0\0",
}


@pytest.fixture
def refusal(capsys):
    def call(*arguments, status=2):
        assert main(arguments) == status
        printed = capsys.readouterr()
        assert not printed.out
        return printed.err

    return call


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_picture_on_standard_input_gives_what_its_text_gives(form):
    typed = run_json("analyze", "-", stdin=text_of("9x9x10"))
    assert typed["position"] == text_of("9x9x10") and typed["safe"]
    assert run_json("analyze", "-", "--mines", "10", stdin=shot(form)) == typed


def test_the_reading_is_shown_with_what_it_rests_on(file_with):
    path = file_with(shot(), "named.txt")
    out = run("analyze", path).out
    assert text_of("9x9") in out and "--mines 10" in out and "flags were trusted" in out
    out = run("analyze", path, "--mines", "10", "--ignore-flags").out
    assert "The odds are exact" in out and "--mines" not in out and "trusted" not in out


def test_a_doubt_is_refused_by_name(file_with, monkeypatch, refusal):
    unsure = reading.Reading(Position.parse(text_of("9x9x10")), [(2, 4), (5, 1)])
    monkeypatch.setattr(reading, "read_screenshot", lambda *_: unsure)
    path = file_with(shot())
    cause = refusal("analyze", path, "--json")
    assert "2 cells in doubt: (5,1) and (2,4)" in cause and f"minesweeper edit {path}" in cause


def test_a_wrong_total_is_not_blamed_on_the_flags(file_with, refusal):
    cause = refusal("analyze", file_with(shot()), "--mines", "2")
    assert "the mine count, 2, is" in cause and "flags" not in cause


def test_a_wrong_flag_is_named(file_with, refusal):
    rows = (ROWS[0], "00002FHHH", *ROWS[2:])
    cause = refusal("analyze", file_with(shot(rows=rows)))
    assert "No mine can be under the flag" in cause and "flag at (6,2)" in cause
    assert "--ignore-flags" in cause


def test_without_the_extra_the_message_has_the_command(file_with, monkeypatch, refusal):
    monkeypatch.setitem(sys.modules, reading.__name__, None)
    assert 'pip install ".[screenshots]"' in refusal("analyze", file_with(shot()), status=1)


@pytest.mark.parametrize("kind", OTHER_KINDS)
def test_another_kind_of_picture_is_named(kind, file_with, refusal):
    path = file_with(OTHER_KINDS[kind] + bytes(100))
    for command in ("analyze", "edit", "convert"):
        cause = refusal(command, path)
        assert kind in cause and "save it as PNG" in cause


@pytest.mark.parametrize("command", ["convert", "play --board", "clicks", "review", "import"])
def test_a_picture_is_no_board_or_game(command, file_with):
    result = run(*command.split(), file_with(shot()), status=2)
    assert "`minesweeper analyze`" in result.out + result.err


@pytest.mark.parametrize(
    ("width", "height", "mines"),
    [(8, 8, 10), (16, 30, 99), (30, 16, 99), (10, 8, 10), (18, 14, 40), (10, 10, 18), (2, 1, 1)],
)
def test_the_usual_mine_count(width, height, mines):
    assert usual_mines(width, height) == mines


def test_a_boards_code_is_not_taken_for_a_missing_file(refusal):
    assert "play --board" in refusal("analyze", "9x9:4,2,m8f59d6b4bd4d78f428da8")


def test_a_total_that_is_too_high_for_a_picture_makes_it_a_part(file_with):
    found = run_json("analyze", file_with(shot()), "--mines", "99")
    assert (len(found["open"]), found["mines"], found["exact"]) == (4, 99, False)
    assert found["position"] == text_of("9x9")


@pytest.mark.parametrize(("mines", "is_whole"), [("10", True), ("40", False)])
def test_a_picture_with_no_frame_is_whole_if_its_total_names_its_level(file_with, mines, is_whole):
    path = file_with(as_sent(Skin(Random(1)).board(ROWS, 32)))
    found = run_json("analyze", path, "--mines", mines)
    assert found["exact"] == (not found["open"]) == is_whole
    assert run_json("analyze", path, "--open", "none")["open"] == []


def test_a_level_that_lacks_some_rows_is_a_part(file_with):
    path = file_with(shot(rows=tuple(ROWS[:8])))
    assert run_json("analyze", path, "--mines", "11")["open"] == []
    assert len(run_json("analyze", path, "--mines", "10")["open"]) == 4
