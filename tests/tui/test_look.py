"""Tiles, motion, themes and the first run."""

from functools import partial
from itertools import groupby, product

import pytest

from minesweeper import generate
from minesweeper.engine.show import EXPLODED, FLAG, HIDDEN, QUESTION
from minesweeper.tui.board.tiles import FACES, MINE, WRONG_FLAG, shaped, tile_art
from minesweeper.tui.drawing.frame import len_of
from minesweeper.tui.drawing.themes import THEMES, Look
from tests.scripts.stress import SIZES
from tests.support.commands import COIN_FLIP
from tests.support.sessions import given, lose

LOOKS = [
    Look(THEMES["dark"], colours, unicode) for colours in (256, 8, 0) for unicode in (True, False)
]


def expert(store):
    return given(store, generate("expert", seed=1).code)


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.colours}-{look.unicode}")
def test_every_face_fills_its_tile_at_every_size_and_the_main_ones_differ(look):
    for width, height in SIZES:
        for face, cursor in product(FACES.values(), (False, True)):
            art = tile_art(face, (width, height), look, False, cursor)
            assert [len_of(row) for row in art] == [width] * height
        main = (*range(9), HIDDEN, FLAG, QUESTION, MINE, EXPLODED, WRONG_FLAG)
        arts = [tile_art(FACES[code], (width, height), look) for code in main]
        texts = {"".join(text for row in art for text, _ in row) for art in arts[1:]}
        assert len(texts) == len(main) - 1


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: f"{look.colours}-{look.unicode}")
def test_the_cursor_leaves_a_digit_legible_on_three_row_tiles(look):
    art = tile_art(("2", "on-bright", "cursor"), (6, 3), look, False, True)
    assert art[1][0] == ("[ 2 ]", ("on-bright", "cursor"))


@pytest.mark.parametrize(
    ("sign", "cursor", "rows"),
    [
        ("2", False, [" ▀▀█  ", " █▀▀  "]),
        ("2", True, [" ▀▀█  ", "[█▀▀] "]),
        ("2'", False, [" ▀▀█▐ ", " █▀▀  "]),
    ],
)
def test_a_lit_number_is_as_tall_as_the_others_on_three_row_tiles(sign, cursor, rows):
    art = tile_art((sign, "on-bright", "clue"), (6, 3), LOOKS[0], False, cursor)
    assert ["".join(text for text, _ in row) for row in art[:2]] == rows
    assert art[0][0][1] == ("on-tall-clue", "tall-clue")


@pytest.mark.parametrize(
    ("size", "tile"),
    [((80, 24), (2, 1)), ((120, 40), (4, 2)), ((200, 55), (6, 3)), ((250, 80), (8, 4))],
)
def test_tiles_grow_with_the_window_and_expert_stays_whole(player, size, tile):
    game = player(expert, size=size)
    box = game.screen.view.box
    assert (box.cell_width, box.cell_height, box.columns, box.rows) == (*tile, 30, 16)
    assert ("█" in game.text) == (tile[1] > 2)


def test_the_player_can_zoom_both_ways_as_far_as_makes_sense(player):
    game, widths = player(expert, size=(200, 55)), []
    for key in "+++-------+":
        game.press(key)
        widths.append(game.screen.view.box.cell_width)
    assert widths == [8, 10, 10, 8, 6, 4, 3, 2, 2, 2, 3]


@pytest.mark.parametrize(("size", "figure"), [((80, 24), "50"), ((120, 40), "50%")])
def test_odds_are_figures_where_a_tile_has_room(player, size, figure):
    assert player(partial(given, grid=COIN_FLIP), size=size).press("o").count(f"{figure} ") == 2


def test_hidden_cells_are_separate_tiles_in_eight_colours(player):
    assert "■ ■" in player(expert, colours=8).text


def test_a_number_is_dimmed_only_once_the_player_has_finished_it(player):
    game = player(given)
    assert game.cell(3, 2)[1][0] == "number1"
    game.click_cell(4, 3, "right")
    assert [game.cell(*cell)[1][0] for cell in ((3, 2), (4, 2))] == ["finished", "number1"]
    game.app.preferences.file.values["dim_finished"] = False
    game.app.render()
    assert game.cell(3, 2)[1][0] == "number1"


def pictures(game, time):
    seen = [game.display.cells()[2:-6]]
    while game.screen.view.motion:
        time.wait(0.03)
        game.app.render()
        seen.append(game.display.cells()[2:-6])
    return [picture for picture, _ in groupby(seen)]


@pytest.mark.parametrize("ending", ["opening", "loss", "win"])
@pytest.mark.parametrize("motion", [True, False])
def test_a_wave_runs_after_the_move_is_saved_and_ends_on_the_true_board(
    player, time, ending, motion
):
    grid = {"opening": "S*..........*.\n", "loss": "S*.*.*.*.*.*.*\n", "win": "S*............\n"}[
        ending
    ]
    game = player(partial(given, grid=grid), motion=motion)
    game.dig(2 if ending == "loss" else 7, 1)
    assert len(game.store.load(1).entries) == 2
    seen = pictures(game, time)
    assert (len(seen) > 4, time.seconds < 0.5) == (motion, True)
    game.app.render()
    assert game.display.cells()[2:-6] == seen[-1]


def test_any_key_ends_a_wave_and_acts(player, time):
    game = player(partial(given, grid="S*..........*.\n"), motion=True)
    game.dig(7, 1)
    assert game.cell(11, 1)[0] == "∙"
    assert "(8,1)" in game.press("right")
    assert game.cell(11, 1)[0] == " "


def test_the_first_run_says_what_the_game_is_and_offers_the_lessons(player, store):
    text = player().text
    assert all(
        words in text for words in ("not a mine", "› Beginner", "Today Learn Together Progress")
    )
    assert "Numbers" in player().click_on("New to the game?")
    assert "Beginner · no guess" in player().press("enter")
    lose(given(store))
    assert "New to the game?" not in player().text


@pytest.mark.parametrize("folder", [".", "themes"])
def test_a_theme_is_a_small_file(player, home, folder):
    (home / folder).mkdir(parents=True)
    (home / folder / "sea.toml").write_text(
        'base = "light"\npage = 17\nflag = "#ff8700"\ntile = "Blue"'
    )
    (home / "settings.toml").write_text('theme = "sea"')
    menu = player()
    changes = {"page": (17, "WHITE"), "flag": (208, "RED"), "tile": (27, "BLUE")}
    assert (menu.display.frame.look.palette, menu.app.notices) == (THEMES["light"] | changes, [])
    assert "‹ dark ›" in menu.click_on("Theme")
    assert "‹ sea ›" in menu.press("left")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("flagg = 3", "'flagg' is nothing that has a colour"),
        ("flag = 256", "flag is '256'"),
        ("flag = true", "flag is 'True'"),
        ('flag = "\\u001b[2J"', "\\x1b[2J"),
        ('base = "mono"', "'mono' is no theme"),
        ("flag = ", "line 2"),
    ],
)
def test_a_fault_in_a_theme_is_named_and_the_game_plays_on(player, home, line, cause):
    home.mkdir()
    (home / "sea.toml").write_text(f"page = 17\n{line}\n")
    game = player(given, theme="sea")
    assert cause in game.text
    assert "Mines 1" in game.click_cell(4, 3, "right")


def test_the_classic_theme_raises_hidden_tiles_only():
    look = Look(THEMES["classic"], 256, True)
    hidden, number = (tile_art(FACES[code], (4, 2), look) for code in (HIDDEN, 1))
    assert ["".join(text for text, _ in row) for row in shaped(hidden, look, False)] == [
        "▔▔▔▌",
        "▂▂▂▌",
    ]
    assert shaped(number, look, False) == number
