"""Seeing and playing each shape."""

import pytest

from minesweeper import Board, Position, generate
from minesweeper.engine.level import Kind, levels_of, parse_level
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.engine.show import FLAG
from minesweeper.play import start
from minesweeper.tui.board.motion import Motion, Wave
from minesweeper.tui.board.viewport import SIZES
from minesweeper.tui.drawing.themes import SELECTED
from minesweeper.tui.edit.draft import blank_position
from minesweeper.tui.places import Edit, Replay
from minesweeper.tui.terminal.events import Button, Mouse, Paste
from tests.support.naive import all_cells
from tests.support.pseudo_terminal import PseudoTerminal

OTHERS = [shape for shape in SHAPES if shape != SQUARE]


def closed(level):
    return lambda store: start.new_game(store, parse_level(level), Kind.NORMAL, seed=1)


def opened(level, **options):
    return lambda store: start.given_game(store, generate(level, seed=1, **options))


def tile(game, cells, x, y):
    """The characters and styles that a cell's tile is drawn with."""
    box = game.screen.view.box
    column, top = box.corner(x, y)
    rows = cells[top : top + box.cell_height]
    return [place for row in rows for place in row[column : column + box.cell_width]]


def is_lit(char, style):
    """A tick that points right belongs to the next tile."""
    return style and style[1].startswith("lit-") and char not in "›>"


def lit_cells(game):
    box, cells = game.screen.view.box, game.display.cells()
    return {
        (x, y)
        for x in box.xs
        for y in box.ys
        if any(is_lit(*place) for place in tile(game, cells, x, y))
    }


def touched(game):
    view = game.screen.view
    return set(map(view.grid.cell, view.grid.neighbours(view.grid.index(*view.cursor))))


@pytest.mark.parametrize(
    ("shape", "colours", "size"),
    [
        ("hex", 256, (80, 24)),
        ("hex", 8, (200, 55)),
        ("torus", 0, (80, 24)),
        ("knight", 256, (80, 24)),
    ],
)
def test_just_the_cells_that_the_cursor_touches_are_lit(player, shape, colours, size):
    game = player(opened(f"{shape} expert"), size, colours, unicode=bool(colours))
    for keys in ("tab", "down", "home pageup", "tab o", "tab", "o"):
        game.press(keys)
        assert lit_cells(game) == touched(game), keys


def test_a_lit_cell_keeps_its_sign(player):
    game = player(opened("knight expert"))
    game.press("tab o")
    signs = {cell: game.cell(*cell)[0] for cell in touched(game)}
    game.press("home pageup")
    assert signs == {cell: game.cell(*cell)[0] for cell in signs}


@pytest.mark.parametrize("shape", OTHERS)
@pytest.mark.parametrize("colours", [256, 0])
def test_a_proof_shows_what_its_number_touches_and_not_the_cursor(player, shape, colours):
    game = player(opened(f"{shape} expert"), colours=colours)
    assert "lit" in game.press("i i i")
    assert not lit_cells(game)
    grid, marks = game.screen.view.grid, game.screen.scene.overlay.marks
    numbers = [index for index, face in marks.items() if face[2] == "clue"]
    near = {near for index in numbers for near in grid.neighbours(index)} - set(marks)
    papers = {cell: game.cell(*cell)[1][1] for cell in all_cells(grid.width, grid.height)}
    shown = {cell for cell, paper in papers.items() if paper.startswith("touched")}
    assert shown == set(map(grid.cell, near)) - {game.screen.view.cursor} != set()


def test_nothing_is_lit_on_the_square(player):
    assert not lit_cells(player(opened("expert")))


@pytest.mark.parametrize("zoom", range(len(SIZES)))
@pytest.mark.parametrize("level", ["hex 7x4/3", "hex 90x60/9", "torus 90x60/9"])
def test_a_click_hits_the_tile_that_is_drawn(player, level, zoom):
    game = player(closed(level), (81, 25))
    game.press("- " * len(SIZES) + "+ " * zoom + "end pagedown > ] ]")
    view = game.screen.view
    box = view.box
    assert box.left + box.width <= 81
    for y in box.ys[:2]:
        row = box.corner(1, y)[1]
        hits = [view.cell_at(column, row) for column in range(81)]
        margin = box.left + box.inset
        if level.startswith("hex") and y % 2 == 0:
            assert box.cell_width % 2 == 0
            margin += box.cell_width // 2
        tiles = [(x, y) for x in box.xs for _ in range(box.cell_width)]
        assert hits == [None] * margin + tiles + [None] * (81 - margin - len(tiles))
        for x in box.xs[0], box.xs[-1]:
            game.click_cell(x, y, "right")
            assert game.screen.game.at(x, y) == FLAG
            assert view.cursor == (x, y)
            first = hits.index((x, y))
            drawn = game.display.cells()[row][first : first + box.cell_width - 1]
            assert all("cursor" in style for _, style in drawn)


def test_small_hex_tiles_have_no_gaps_and_large_ones_have_points(player):
    game = player(closed("hex beginner"))
    assert all("tile" in style[1] for _, style in tile(game, game.display.cells(), 1, 1))
    game.resize(200, 55)
    drawn = "".join(char for char, _ in tile(game, game.display.cells(), 1, 1))
    assert (drawn[:10], drawn[-10:]) == ("▁▃▅▇ ▇▅▃▁ ", "▇▅▃▁ ▁▃▅▇ ")


def test_hex_expert_fits_a_small_window(player):
    box = player(closed("hex expert")).screen.view.box
    assert (box.columns, box.rows) == (30, 16)


@pytest.mark.parametrize(
    ("level", "start_at", "keys", "end"),
    [
        ("hex 9x9", (5, 5), "up up up down", (5, 3)),
        *(("hex 9x9", (5, 5), *move) for move in [("7", (4, 4)), ("9", (5, 4)), ("3", (5, 6))]),
        *(("hex 9x9", (5, 4), *move) for move in [("7", (5, 3)), ("9", (6, 3)), ("1", (5, 5))]),
        ("torus 9x9", (1, 1), "left up", (9, 9)),
        ("torus 9x9", (5, 5), "> > ] home pagedown", (3, 1)),
    ],
)
def test_the_cursor_keys(player, level, start_at, keys, end):
    game = player(closed(level))
    game.go_to(*start_at)
    game.press(keys)
    assert game.screen.view.cursor == end


def test_a_torus_slides_with_keys_and_the_wheel_and_its_rulers_follow(player):
    game = player(opened("torus beginner"))
    game.press("home pageup")
    before = {cell: game.cell(*cell) for cell in all_cells(9, 9)}
    text = game.press("> > > > < ] ] [")
    game.send(Mouse(0, 5, Button.WHEEL_DOWN))
    assert "4 5 6 7 8 9 1 2 3" in text
    assert game.screen.view.box.ys == [3, 4, 5, 6, 7, 8, 9, 1, 2]
    assert all(game.cell(*cell)[0] == sign for cell, (sign, _) in before.items())
    assert "6 7 8 9 1 2 3 4 5" in game.press("|")


def test_sliding_is_offered_only_where_edges_are_joined(player):
    for shape, kind in SHAPES.items():
        game = player(closed(f"{shape} expert"))
        assert ("< > [ ] slide" in game.text) == ("╌" in game.text) == kind.wraps
        assert ("Slide the board" in game.press("? tab")) == kind.wraps


def test_a_large_torus_scrolls_across_its_seams_with_the_map(player):
    game = player(closed("torus 200x100/9"), (120, 40))
    game.press("home pageup left up")
    view = game.screen.view
    assert view.cursor == (200, 100) and lit_cells(game) == touched(game)
    left, top, width, height = view._map
    cells = game.display.cells()
    corners = [cells[y][x][1] for x in (left, left + width - 1) for y in (top, top + height - 1)]
    assert corners == [SELECTED] * 4
    assert cells[top + height // 2][left + width // 2][1] != SELECTED


def is_in_one_piece(view, cells):
    box, grid = view.box, view.grid
    first, *others = cells
    left, top = box.place_of(*first)
    steps = (grid.step_between(grid.index(*first), grid.index(*cell)) for cell in others)
    places = [(left + dx, top + dy) for dx, dy in steps]
    return places == [box.place_of(*c) for c in others] and all(box.shows(*c) for c in cells)


@pytest.mark.parametrize(("size", "in_replay"), [("12x12", True), ("90x60", False)])
def test_a_proof_across_a_seam_is_shown_in_one_piece(player, size, in_replay):
    game = player(opened(f"torus {size}/20%", start=(1, 1)))
    if in_replay:
        session = game.screen.session
        session.dig(min(session.game.board.mines))
        game.app.open(Replay(session.record, step=1))
        game.send("left", "right")
    game.press("i i i")
    view = game.screen.view
    marks = [view.grid.cell(index) for index in view._overlay.marks]
    assert marks[1:] and (view.box.first_x, view.box.first_y) != (1, 1)
    assert is_in_one_piece(view, marks)


def test_a_wave_runs_on_across_a_seam(player, time):
    box = player(closed("torus 20x3/5")).screen.view.box
    before = dict.fromkeys(box.ys, bytes([8]) * 20)
    shown = Motion(Wave.LOSS, (1, 2), before).blend(dict.fromkeys(box.ys, bytes(20)), box)[2]
    assert (shown[19], shown[10]) == (0, 8)


def test_the_menu_remembers_a_shape_and_the_game_keeps_it(player):
    menu, shape = player(), "torus"
    while f"‹ {shape} ›" not in menu.text:
        menu.click_on("Shape")
    expert = levels_of(shape)["expert"]
    assert SHAPES[shape].about in menu.text
    game = player()
    assert f"30x16, {expert.mines} mines" in game.text
    assert SHAPES[shape].about in game.click_on("Expert")
    assert SHAPES[shape].about not in game.press("space")
    for key in "tn":
        assert expert.title in game.press(key) and game.screen.game.board.level == expert
    assert expert.title in game.press("esc")
    assert SHAPES[shape].about in game.click_on("Continue")
    assert start.last_choice(game.store)[0] == expert


def test_a_custom_size_must_suit_the_shape(player):
    menu = player()
    menu.store.remember(shape="torus", level="2x2/1")
    menu = player()
    menu.click_on("Custom")
    assert "side of a torus board is 3 or more" in menu.type("2x9/3")
    menu.press("delete"), menu.type("5x5/3")
    assert "Torus 5x5/3" in menu.press("enter")


def test_the_editor_changes_shape_and_keeps_it(player, tmp_path):
    editor = player()
    editor.app.open(Edit(Position.from_rows(["0HHH", "HHHH", "HHHH"], 3)))
    assert "Edit · hex" in editor.press("t")
    assert "Edit · torus" in editor.press("t") and "slide" in editor.text
    editor.press("z"), editor.type("2x4/2")
    assert "3 or more" in editor.press("enter")
    editor.press("delete"), editor.type("5x4/2"), editor.press("enter")
    position = editor.screen.draft.position
    assert position.level == (5, 4, 2, "torus")
    editor.press("esc")
    assert "Edit · torus" in editor.click_on("Edit")
    assert editor.screen.draft.position == position
    editor.press("s"), editor.type(str(tmp_path / "kept")), editor.press("enter")
    assert Position.parse((tmp_path / "kept.mine").read_text()) == position
    assert "Torus 5x4/2" in editor.press("p")


def test_an_untouched_board_of_any_shape_leaves_no_draft(player):
    editor = player()
    editor.app.open(Edit(blank_position("hex")))
    assert "unsaved" not in editor.press("right")
    assert "unsaved" in editor.press("1")


def test_a_pasted_position_brings_its_shape_and_any_typed_number_can_be_reopened(player):
    editor = player()
    editor.click_on("Edit")
    text = editor.send(Paste("shape: knight\n9x9x10\n0HHHHHHHH" + "\nHHHHHHHHH" * 8))
    assert "(3,2) is safe" in text or "(2,3) is safe" in text
    assert "slide" not in text and lit_cells(editor) == {(3, 2), (2, 3)}
    editor.press("8 esc")
    editor.click_on("Edit")
    assert editor.screen.game.at(1, 1) == 8


def test_a_hex_board_in_a_real_terminal():
    board = Board.from_code("hex:5x4:0,0,u00042")
    with PseudoTerminal("play", "--board", board.code) as game:
        game.wait_for("A cell touches six")
        game.press("g", then="Go to")
        game.send("3,4\r")
        game.wait_for("(3,4)")
        game.wait_for("quit")
        column, row = game.find("[")
        game.click(column + 6, row - 1, button=2)  # A tile and a half to the right.
        game.wait_for("(5,3)")
        game.press("q")
        assert game.finish() == 0
