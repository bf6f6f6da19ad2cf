import pytest

from minesweeper import InputError, Position, generate
from minesweeper.formats.load import read_paste
from minesweeper.play.start import given_game
from minesweeper.tui.places import Edit
from minesweeper.tui.terminal.events import Paste
from tests.support.commands import SMALL
from tests.support.positions import lattice, parsed
from tests.support.sessions import given

WALL = "6x4x5\n000000\n111121\nHHHHHH\nHHHHHH"


@pytest.fixture
def editor(player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    menu = player()
    menu.click_on("Edit")
    return menu


def shown(editor):
    return str(editor.screen.draft.position)


def test_a_position_is_typed_resized_and_undone_with_its_best_move_following(editor):
    editor.press("z"), editor.type("4x4/2"), editor.press("enter")
    text = editor.press("0 0 0 0 enter 0 1 1 1 enter 0 1 enter 0 1")
    assert shown(editor) == "4x4x2\n0000\n0111\n01HH\n01HH"
    assert "Best move: (3,4) is safe (one number)" in text and "(3,4) has a 0% chance" in text
    assert "step 1 of 2" in editor.press("i") and "step 2 of 2" in editor.press("i")
    assert "Best move" in editor.press("b b")
    editor.press("u u")
    assert shown(editor).endswith("01HH\nHHHH")


@pytest.mark.parametrize(
    ("text", "lit", "words"),
    [
        ("3x1x1 H3H", [(2, 1)], "the 3 at (2,1) can't be met"),
        ("6x2x4 HHHHHH 14HHH1", [(1, 2), (2, 2)], "can't both be met"),
        ("7x1x1 H1HHH1H", [(2, 1), (6, 1)], "and the mine count can't all be met"),
    ],
)
def test_a_contradiction_lights_the_numbers_that_clash(editor, text, lit, words):
    assert words in editor.send(Paste(text.replace(" ", "\n")))
    cells = [(x, y) for y in (1, 2) for x in range(1, 8) if editor.screen.game.grid.contains(x, y)]
    assert [cell for cell in cells if editor.cell(*cell)[1][1] == "wrong"] == lit


def test_saving_asks_before_it_overwrites(editor, tmp_path, home):
    editor.send(Paste(WALL))
    (tmp_path / "position.mine").write_text("old")
    assert "exists. Overwrite it?" in editor.press("s enter")
    assert "Not saved" in editor.press("n") and (tmp_path / "position.mine").read_text() == "old"
    assert "Saved as position.mine" in editor.press("s enter y")
    assert (tmp_path / "position.mine").read_text() == WALL + "\n"
    assert not list((home / "drafts").iterdir()) and "unsaved" not in editor.text
    editor.press("s"), editor.type("no/such/folder")
    assert "Can't write" in editor.press("enter")


def test_unsaved_work_outlives_a_kill_and_another_paste(terminal, player):
    first = terminal("edit")
    first.wait_for("best guess")
    first.press("1 2 f", then="(4,1)")
    first.process.kill()
    other = player()
    other.send(Paste("000\n111\nxxx"))
    assert "No mine count is known" in other.text
    (
        other.press("s"),
        other.type(str(other.store.folder) + "/other"),
        other.press("enter esc"),
    )
    other.click_on("Edit")
    assert shown(other).split()[1] == "12FHHHHHH"
    other.press("q")
    assert "Your unsaved position is kept in" in other.app.parting_words


def test_a_paste_into_the_menu_starts_a_board_or_says_what_is_wrong(player):
    menu = player()
    assert "Line 2: this row has 2 cells" in menu.send(Paste("..*\n..\n"))
    assert "5x4/2" in menu.send(Paste(f"ann: {SMALL}"))
    assert menu.screen.session.game.opened == 16


@pytest.mark.parametrize(
    ("level", "look"),
    [("beginner", {}), ("expert", {}), ("expert", {"unicode": False}), ("13x7/9", {"colours": 0})],
)
def test_a_copy_of_the_full_screen_is_a_position(player, level, look):
    board = generate(level, seed=4)
    game = player(lambda store: given_game(store, board), **look)
    game.go_to(*min(board.mines))
    game.press("f")
    assert read_paste("\n".join(game.lines)) == game.screen.game.position


@pytest.mark.parametrize("unicode", [True, False])
@pytest.mark.parametrize(
    ("level", "size", "keys"),
    [
        ("60x16/99", (80, 24), ""),
        ("30x40/99", (80, 24), ""),
        ("beginner", (80, 24), "o"),
        ("beginner", (80, 24), "i i i"),
        ("beginner", (80, 30), ""),
        ("beginner", (200, 55), ""),
    ],
)
def test_a_screen_that_shows_less_or_more_is_refused(player, level, size, keys, unicode):
    board = generate(level, seed=4)
    game = player(lambda store: given_game(store, board), size=size, unicode=unicode)
    game.press(keys)
    with pytest.raises(InputError):
        read_paste("\n".join(game.lines))


def test_play_from_here_deals_a_layout_that_fits_as_practice(editor):
    editor.app.preferences.file.values["counters"] = True
    editor.send(Paste(WALL.replace("HHHHHH\n", "HHHHHF\n")))
    position = editor.screen.draft.position
    assert "practice" in editor.press("p")
    assert editor.screen.game.position == position
    assert editor.store.games() == []
    assert "Eff. -" in editor.press("f")


def test_help_offers_no_key_that_types(editor):
    text = editor.press("?")
    assert "Enter Next row" in text and "Left a Move left" in text
    assert "Diagonally" not in text


def test_a_replay_hands_its_position_over(player):
    game = player(given)
    game.dig(4, 3)
    assert "Best move: (5,3) is safe" in game.press("r end e")
    assert game.screen.draft.position == parsed("5x4x2 00000 00111 002HH 002HH")


def test_a_large_position_is_worked_out_in_the_background(player):
    editor, position = player(), lattice(41, 41, 300, 1)
    editor.app.open(Edit(position))
    editor.press("8")
    assert "the 8 at (1,1)" in editor.wait_for("No layout fits")
    assert editor.screen.draft.position != position == Position.parse(str(position))


def drafts(home):
    return sorted(path.read_text().split()[1][:3] for path in home.glob("drafts/*.mine"))


def test_two_windows_never_share_a_draft(terminal, home):
    first = terminal("edit")
    first.wait_for("best guess")
    first.press("1 2", then="(3,1)")
    second = terminal("edit")
    second.wait_for("1 other draft")
    second.press("n", then="open in another window")
    second.press("3 4", then="(3,1)")
    first.press("f", then="(4,1)")
    assert drafts(home) == ["12F", "34H"]


@pytest.mark.parametrize("into_the_menu", [True, False])
def test_a_paste_leaves_unsaved_work_one_key_away(editor, home, into_the_menu):
    editor.press("1 2 f")
    if into_the_menu:
        editor.press("esc")
    editor.send(Paste(WALL.replace("x5", "x4")))
    assert "You have 1 other draft: N opens one" in editor.send(Paste(WALL))
    assert drafts(home) == ["000", "12F"]
    editor.press("n")
    assert shown(editor).split()[1] == "12FHHHHHH"
    editor.press("n")
    assert shown(editor) == WALL
