import io
import os
import shlex
import sys

import pytest
from PIL import Image, ImageGrab

from minesweeper import InputError
from minesweeper.formats.load import read_position
from minesweeper.formats.pictures import Look, read_clipboard
from minesweeper.formats.source import dragged_file
from minesweeper.tui.places import Edit
from minesweeper.tui.terminal.events import Button, Mouse, Paste
from minesweeper.tui.terminal.windows_input import key_of
from tests.support.commands import SMALL, run
from tests.support.shots import ROWS, shot, text_of

ADVICE = ("Best move", "best guess", "Odds at", "odds at", "✓", "step 1")
posix = pytest.mark.skipif(os.name == "nt", reason="Windows spells paths otherwise")


def in_doubt(player, *doubts):
    editor = player()
    editor.app.open(Edit(read_position(text_of("9x9")), frozenset(doubts), True))
    editor.app.render()
    return editor


def advises(editor):
    return any(words in editor.text for words in ADVICE)


def shown(editor):
    return str(editor.screen.draft.position)


def test_nothing_is_advised_until_each_doubt_is_settled(player):
    editor = in_doubt(player, (2, 4), (5, 1), (9, 9))
    assert "3 cells in doubt" in editor.text and "(5,1) was read as 1" in editor.text
    assert "H?" in editor.text
    assert [editor.cell(*cell)[1][1] for cell in ((5, 1), (2, 4))] == ["cursor", "clue"]
    assert "(2,4) was" in editor.press("tab") and "(5,1) was" in editor.press("tab tab")
    for key in ("i", "o", "o", "enter", "1"):
        editor.press(key)
        assert not advises(editor)
    assert "Check the cells in doubt first" in editor.press("p")
    assert "How many mines has the whole board? 10" in editor.press("f")
    assert "Best move" in editor.press("enter")
    assert shown(editor) == text_of("9x9x10", [*ROWS[:8], "HHHHHHHHF"])
    assert "(9,9) was read as hidden" in editor.press("u u") and not advises(editor)


def test_doubts_outlive_quitting_and_saving(player, tmp_path):
    first = in_doubt(player, (2, 4), (5, 1))
    first.press("enter s"), first.type(str(tmp_path / "saved.mine")), first.press("enter")
    assert "in doubt: (2,4)" in run("analyze", str(tmp_path / "saved.mine"), status=2).err
    first.press("up up up 1 right"), first.press("q")
    again = player()
    again.click_on("Edit")
    assert "1 cell in doubt" in again.text and "(2,4) was" in again.text and not advises(again)
    assert "How many mines" in again.press("enter")


def test_a_blank_that_was_hidden_takes_its_patch_along(player):
    editor = in_doubt(player, (1, 1))
    editor.press("h esc")
    assert shown(editor) == text_of("9x9", [row.replace("0", "H") for row in ROWS])


def test_a_blank_beside_a_hidden_cell_comes_into_doubt(player):
    editor = in_doubt(player, (5, 1))
    editor.press("h")
    assert editor.screen.draft.doubts == {(4, 1), (4, 2)} and not advises(editor)


def test_a_dragged_picture_opens_and_is_never_overwritten(player, file_with):
    path = file_with(shot(), "my shot.png")
    menu = player()
    menu.patient = False
    assert "Reading the picture..." in menu.send(Paste(f"'{path}' "))
    menu.patient = True
    assert "How many mines" in menu.press("f9")
    menu.type("9x"), menu.press("enter")
    assert "is no number" in menu.text
    menu.press("backspace enter")
    assert shown(menu) == text_of("9x9x9") and "Save as: position.mine" in menu.press("s")
    assert "Save as: position.mine" in menu.send(Paste(""))  # As Ctrl+V sends.
    menu.type(path)
    assert "That file is a picture" in menu.press("enter")


def test_edit_opens_a_picture_with_the_total_given(terminal, file_with):
    editor = terminal("edit", file_with(shot(), "shot.mine"), "--mines", "10")
    editor.wait_for("Best move")
    editor.press("s", then="Save as: position.mine")


def test_dragged_positions_and_boards_open(player, file_with):
    menu = player()
    assert "Best move" in menu.send(Paste(file_with(text_of("9x9x10"), "a.mine")))
    other = file_with("2x2x1\nH1\nH1", "b.mine")
    menu.send(Paste(other))
    assert shown(menu) == "2x2x1\nH1\nH1" and menu.screen.draft.path == other
    assert "is broken" in menu.send(Paste(file_with(shot()[:300])))
    assert shown(menu) == "2x2x1\nH1\nH1"
    menu.send(Paste(file_with(SMALL)))
    assert menu.screen.timed.record.board.width == 5


@posix
def test_each_way_in_which_terminals_spell_a_path(tmp_path):
    file = tmp_path / "it's (1) é%20.png"
    file.touch()
    path = str(file)
    escaped = "".join(f"\\{char}" if char in " '()" else char for char in path)
    for text in (path, f'"{path}"', f"{shlex.quote(path)} ", f"{escaped} ", f"{file.as_uri()}\r\n"):
        assert dragged_file(text) == path
    assert dragged_file("& '" + path.replace("'", "''") + "'") == path
    with pytest.raises(InputError, match="one file at a time"):
        dragged_file(f"{escaped} {escaped}")
    with pytest.raises(InputError, match="'gone' is no file on the machine"):
        dragged_file(str(tmp_path / "gone"))
    assert dragged_file(text_of("9x9x10")) is None


def test_the_clipboard_holds_a_picture_or_a_file_or_nothing(monkeypatch, file_with):
    for held in (Image.open(io.BytesIO(shot())), [file_with(shot())]):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda held=held: held)
        assert str(read_clipboard().position) == text_of("9x9")
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: None)
    with pytest.raises(InputError, match="no picture on the clipboard"):
        read_clipboard()


@pytest.mark.skipif(sys.platform != "linux", reason="it would read the real clipboard")
@pytest.mark.parametrize("event", ["v", key_of("\x16")])
def test_v_or_ctrl_v_or_an_empty_paste_asks_the_clipboard(event, player, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    menu = player()
    assert "needs xclip or wl-paste" in menu.send(event)
    menu.click_on("Edit")
    assert "needs xclip or wl-paste" in menu.send(event)


def test_the_clipboards_key_gives_way_to_a_players_own(player, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[keys]\ndown = "v"\n')
    menu = player()
    before = menu.screen.selected
    menu.press("v")
    assert menu.screen.selected == before + 1 and not menu.app.notices


def test_one_answer_settles_the_tiles_that_look_alike(player):
    look = Look(0, ("# ", "##"))
    looks = {(5, 2): look, (6, 4): look, (9, 9): Look(1, ("  ", "  "))}
    editor = player()
    editor.app.open(Edit(read_position(text_of("9x9")), frozenset(looks), True, looks))
    editor.app.render()
    assert "also settles 1 more like it" in editor.text and "█▄" in editor.text
    assert "1 cell in doubt" in editor.press("3")
    rows = shown(editor).split()
    assert rows[2][4] == rows[4][5] == "3"


def test_a_key_or_a_click_opens_a_side_and_the_draft_keeps_it(player):
    editor = player()
    editor.app.open(Edit(read_position("4x2x2\nHHHH\n11HH")))
    assert "Best move" in editor.press("down right") and "░" not in editor.text
    assert "Open sides: bottom." in editor.press("e") and "░░░░" in editor.text
    box = editor.screen.view.box
    editor.send(Mouse(box.left, box.top + 1, Button.LEFT))
    assert "Open sides: bottom, left." in editor.text
    assert "If the left is the board's edge" in editor.text
    assert "whole board" in editor.press("p")
    editor.press("q")
    again = player()
    assert "Open sides: bottom, left." in again.click_on("Edit")
    again.click_on("░░░░")
    assert "Open sides: left." in again.text


def test_a_proof_marks_the_cells_beyond_on_the_frame(player):
    editor = player()
    editor.app.open(Edit(read_position("3x1\n11H\nOpen sides: top")))
    editor.press("i")
    top = editor.lines[editor.screen.view.box.top]
    assert "A" in top or "✱" in top
