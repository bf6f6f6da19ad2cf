"""A shape in pasted text is read or refused, and never dropped."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board, Game, InputError, Position, generate
from minesweeper.engine.shapes import SHAPES
from minesweeper.formats.load import load_board, read_any, read_paste, read_position
from minesweeper.play.start import given_game
from minesweeper.text.printing import players_board
from minesweeper.text.styles import STYLES

GRID = "S...\n...*\n*...\n..*.\n"
BOARD = Board(4, 4, [(4, 2), (1, 3), (3, 4)], (1, 1), shape="hex")
CODE = BOARD.code.removeprefix("hex:")
ROWS = ["0001", "101H", "H11H", "HHHH"]
POSITION = Position.from_rows(ROWS, 3, "hex")
SHAPE_LINES = [
    *("shape: hex\n", "SHAPE:HEX\r\n", "\ufeff Shape :  Hex \n\n", "shape = hex\n", "shape hex\n"),
    *("My board\nshape: hex\n", "```\nshape: hex\n", "```text\nshape: hex\r", "> shape: hex\n"),
    *("# shape: hex\n", "**Shape:** hex\n", "**shape: hex**\n", '"shape: hex",,,\n'),
    *("shape:;hex;;\n", "ann: shape: hex\n", "shape: hex\nshape: hex\n", "shape:\nhex\n"),
    *("shape: hex.\n", "shape:\xa0hex\n", "- shape: hex\n", "shape: hex (my best)\n"),
    *("\x1b[1mshape: hex\x1b[0m\n", "[code]shape: hex\n", "Hex Beginner\n"),
]


@st.composite
def games(draw):
    width, height = draw(st.integers(3, 12)), draw(st.integers(3, 12))
    cells = draw(st.permutations([(x + 1, y + 1) for x in range(width) for y in range(height)]))
    count = draw(st.integers(1, len(cells) // 3))
    shape = draw(st.sampled_from(list(SHAPES)))
    game = Game(Board(width, height, cells[:count], cells[-1], shape))
    for cell in cells[-draw(st.integers(1, 4)) :]:
        game.reveal(*cell)
    game.flag(*cells[0])
    return game


@pytest.mark.parametrize("line", SHAPE_LINES)
def test_a_shape_line_as_people_type_it(line):
    assert Board.parse(line + GRID) == BOARD
    assert Board.parse(line + CODE) == BOARD
    assert Position.parse(line + "\n".join(["4x4x3", *ROWS])) == POSITION


@pytest.mark.parametrize("between", [" ", " / ", "<br>", "\\n"])
def test_a_shape_line_folded_with_its_rows(between):
    assert Board.parse(str(BOARD).replace("\n", between)) == BOARD
    assert Position.parse(str(POSITION).replace("\n", between)) == POSITION


@pytest.mark.parametrize(
    "form",
    [
        *("HEX:{}", "hex: {}", "try hex:{} today", "`hex:{}`", "Code:hex:{}", "hex:\n{}"),
        *("https://example.org/#hex:{}", "hex%3A{}", "shape: hex\nhex:{}", "hex {}"),
    ],
)
def test_a_code_keeps_its_shape(form):
    assert Board.parse(form.format(CODE)) == load_board(form.format(CODE)) == BOARD


@pytest.mark.parametrize(
    "title", ["Code: ", "Board:", "code:", "Ann:", "ann: ", "Nice shape: odd\n"]
)
def test_a_title_is_no_shape(title):
    assert Board.parse(title + CODE) == Board.parse(GRID)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"foo:{CODE}", "'foo' is not a shape"),
        (f"see foo:{CODE} now", "'foo' is not a shape"),
        (f"Hexagon:{CODE}", "'Hexagon' is not a shape"),
        (f"shape: foo\n{GRID}", "'foo' is not a shape"),
        (f"ann: Shape: hexagon\n{GRID}", "'hexagon' is not a shape"),
        (f"shape: torus\nhex:{CODE}", "two shapes, torus and hex"),
        ("shape: torus\nS.\n.*", "each side of a torus board is 3 or more"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("blank", ["0", "."])
def test_even_rows_may_be_indented(gap, blank):
    rows = [" " * (y % 2) + gap.join(row.replace("0", blank)) for y, row in enumerate(ROWS)]
    assert read_position("\n".join(["shape: hex", "3 mines", *rows])) == POSITION


def test_offset_rows_may_have_spaces_for_blanks():
    spaced = "shape: hex\n4x4x3\n      1\n 1   1 H\nH 1 1 H\n H H H H"
    assert read_position(spaced) == POSITION


def test_offset_rows_of_a_screen_need_their_shape():
    screen = players_board(STYLES["classic"], Game(BOARD)).removeprefix("shape: hex\n")
    with pytest.raises(InputError, match="rows are offset"):
        read_paste(f"{screen}\nMines left: 3")


def test_an_outer_row_may_hold_high_numbers():
    text = "shape: torus\nlook 4444\nHHHH\n4HH4\nHHHH"
    assert read_position(text).height == 4


@given(games(), st.sampled_from(["rosetta", "classic"]))
def test_all_that_is_printed_reads_back(game, style):
    board, position = game.board, game.position
    for text in (str(board), board.code):
        assert Board.parse(text) == read_paste(text) == board
    assert Position.parse(str(position)) == position
    if game.status == "playing":
        screen = f"X Y> {players_board(STYLES[style], game)}\nMines left: {game.mines_left}"
        assert read_paste(screen.removeprefix("X Y> ")) == position
        assert read_paste(screen) == position


@pytest.mark.parametrize("shape", SHAPES)
def test_digits_count_the_neighbours_of_the_shape(shape):
    board = generate(seed=1, shape=shape)
    signs = [
        "*" if mine else str(n) for mine, n in zip(board.mine_array, board.numbers, strict=True)
    ]
    grid = "\n".join(board.grid.row("".join(signs).encode(), y).decode() for y in range(1, 10))
    assert Board.parse(f"shape: {shape}\n{grid}").mines == board.mines
    for other in set(SHAPES) - {shape}:
        with pytest.raises(InputError, match="touches"):
            Board.parse(f"shape: {other}\n{grid}")


@pytest.mark.parametrize("unicode", [True, False])
@pytest.mark.parametrize("level", ["intermediate", "expert", "20x14/30"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_copy_of_the_full_screen_reads_back(player, shape, level, unicode):
    board = generate(level, seed=1, no_guess=False, shape=shape)
    you = player(lambda store: given_game(store, board), unicode=unicode)
    game = Game(board)
    game.reveal(*board.start)
    assert read_paste("\n".join(you.lines)) == game.position
    if SHAPES[shape].wraps:
        you.press(">")
        with pytest.raises(InputError, match="slid"):
            read_paste("\n".join(you.lines))


def test_a_rawvf_that_names_a_shape_is_refused():
    with pytest.raises(InputError, match="RAWVF holds only square boards"):
        read_any(b"RawVF_Version: Rev5\nShape: hex\nWidth: 2\nHeight: 1\nBoard:\n*0\n")
