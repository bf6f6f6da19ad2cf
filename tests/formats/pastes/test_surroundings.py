"""Boards and positions as people pass them on."""

import json
from contextlib import nullcontext, suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board, Game, InputError, Position, generate
from minesweeper.formats.load import load_board, load_position, read_paste, read_position
from minesweeper.text.printing import players_board
from minesweeper.text.styles import STYLES
from tests.support.commands import reference_data, reference_table, run, run_json
from tests.support.dressing import DRESSES, board_rows, dressed, position_rows, random_game
from tests.support.strategies import damaged

POSITION = "6x4x4\n00002H\n11113H\nHHHHHH\nHHHHHH"


@settings(max_examples=3 * settings().max_examples)
@given(st.integers())
def test_a_dressed_board_is_the_same_board_or_is_refused(seed):
    game = random_game(dice := Random(seed))
    with suppress(InputError):
        found = Board.parse(text := dressed(board_rows(game.board, dice), dice))
        assert (found.level, found.mines) == (game.board.level, game.board.mines), text


@settings(max_examples=3 * settings().max_examples)
@given(st.integers())
def test_a_dressed_position_is_the_same_position_or_is_refused(seed):
    position = random_game(dice := Random(seed)).position
    with suppress(InputError):
        found = read_position(text := dressed(position_rows(position, dice), dice))
        totals = (0, 7) if "Mines left: 7" in text else (0,)  # As a comment it is passed over.
        assert found in [position._replace(mines=total) for total in totals], text


@pytest.mark.parametrize("dress", DRESSES)
def test_each_kind_of_surroundings_is_read(dress):
    for seed in range(12):
        game = Game(generate("12x10/20", seed=seed))
        game.reveal(*game.board.start)
        text = dressed(board_rows(game.board, dice := Random(seed)), dice, [dress])
        assert Board.parse(text).mines == game.board.mines, text
        text = dressed(position_rows(game.position, dice), dice, [dress])
        assert read_position(text).show == game.position.show, text


def test_the_collected_pastes():
    for row in reference_table("pastes/expected.tsv"):
        path, wanted = (
            str(reference_data("pastes") / row["file"]),
            row["reads_as"].replace("/", "\n"),
        )
        with suppress(InputError) if row["may_be_refused"] == "true" else nullcontext():
            if row["holds"] == "board":
                assert str(load_board(path)) == wanted
            else:
                assert load_position(path).position.has_total == (row["states_total"] == "true")
                assert str(load_position(path, 4).position) == wanted


BOARD_FILE = (
    "# MINESWEEPER-BOARD v0.1\n# Render: {}\nrows: 2\ncolumns: 3\nmines: 1\nmood: a: b\n"
    "[real]\n{}\n[view]\n{}\n"
)


@pytest.mark.parametrize(
    "text",
    [
        BOARD_FILE.format("ascii", "01*\n011", "01F\n01?"),
        BOARD_FILE.format("emoji", "0️⃣1️⃣💣\n0️⃣1️⃣1️⃣", "0️⃣1️⃣🚩\n0️⃣1️⃣❓"),
    ],
)
def test_a_board_file_holds_a_board_and_a_position(text):
    assert (str(Board.parse(text)), str(Position.parse(text))) == ("..*\n...", "3x2x1\n01F\n01H")
    with pytest.raises(InputError, match="says 3 rows"):
        Position.parse(text.replace("rows: 2", "rows: 3"))


@pytest.mark.parametrize(
    "text",
    [
        "[[0, 1, -1],\n [0, 1, 1]]",
        "board = array([[ 0  1 -1]\n [ 0  1  1]])",
        "[[ 0.  1. -1.]\n [ 0.  1.  1.]]",
        "[0][1][*]\n[0][1][1]",
        "||:zero:|| ||1️⃣|| ||💣||\n||:zero:|| ||:one:|| ||:one:||",
        "⬜1️⃣💣\n⬜1️⃣1️⃣",
        "see https://example.org/mines.html#3x2%3Au20 please",
        "Board code: 3x2:u20\nGood luck!",
        "ann: ..*/.../",
        "[code]..\\*\n...[/code]",
        "3x2:u20\nface it",
        "12/03/2026\n* ..*\n* ...",
        "..* - first\n... - second",
        ". . * / . . .",
        "[['.', '.', '*'], ['.', '.', '.']]",
        "{\n  {'.', '.', '*'},\n  {'.', '.', '.'},\n};",
        "..*<br>...",
        "..*\\n...",
        "#####\n#..*#\n#...#\n#####",
        "3x2\n..*...",
        "\x1b[31m..*\x1b[0m\n...",
        "# Exported: 2023-01-02\n# Board 1001\n0,1,*\n0,1,1",
        "Saved on 2023-01-02\n01*\n011",
        "Expert in 45.21 s, on 25.12.2026\n..*\n...",
    ],
)
def test_other_forms_of_a_board(text):
    assert str(read_paste(text)) == "..*\n..."


@pytest.mark.parametrize(
    "text",
    [
        "Minesweeper 6x4, 4 mines\n```00002H\n11113H\nHHHHHH\nHHHHHH```",
        "Remaining mines: 4\n@bob 00002H\n11113H\nHHHHHH\nHHHHHH",
        "max at 4:12 PM\n4 mines\n```\n00002x\n11113x\nxxxxxx\nxxxxxx\n``` (edited)\n👍\n2",
        "6x4x4 00002H 11113H HHHHHH HHHHHH",
        "6x4x4\n00002H11113HHHHHHHHHHHHH",
        "ann: 00002x\n11113x\nann: xxxxxx\nxxxxxx\n4 mines",
        *(f"{title}\n{POSITION}" for title in ("Puzzle #12", "50/50", "Huh?", "1.", "*.txt")),
        "6x4x4\n....2#\n11113#\n######\n######",
        "6x4x4\n00002.\n11113.\n......\n......",
        "Mines: 4\n    2x\n11113x\nxxxxxx\nxxxxxx",
        "4 mines\n        2 ?\n1 1 1 1 3 ?\n? ? ? ? ? ?\n? ? ? ? ? ?",
        "4\n| | | | |2|U|\n|1|1|1|1|3|U|\n|U|U|U|U|U|U|\n|U|U|U|U|U|U|",
        "mines: 4\n" + json.dumps([[0, 0, 0, 0, 2, 10], [1, 1, 1, 1, 3, 10], [10] * 6, [10] * 6]),
        "4 mines\n🟦🟦🟦🟦2️⃣⬜\n1️⃣1️⃣1️⃣1️⃣3️⃣⬜\n⬜⬜⬜⬜⬜⬜\n⬜⬜⬜⬜⬜⬜",
    ],
)
def test_other_forms_of_a_position(text):
    assert str(read_paste(text)) == POSITION


@pytest.mark.parametrize("name", ["bob ", "Try this one ", "[25/12/2026, 10:11:12] Ann: "])
def test_a_row_of_digits_alone_is_found_after_a_name(name):
    assert str(Board.parse(f"{name}111000\n2*1000\n*21000")) == "......\n.*....\n*....."


@pytest.mark.parametrize(
    "text",
    [
        "~111000\nHH1000\nHH1000",
        "HH1000\nHH1000\n111000!",
        "bobHH1000\nHH1000\n111000",
        "board=HH1000\nHH1000\n111000",
        "<td>H 1 0</td>\n<td>H 1 0</td>",
        "* 0 1 H\n* 0 1 H\n* 0 1 H",
        "| HH100 |\n| HH100 |\n| 11Q00 |",
        "(0)(1)(?)\n(0)(1)(?)",
        "0:0:1:?\n0:1:2:2\n0:1:?:?\n0:2:?:?",
        "H & H & 1 & 0\nH & H & 1 & 0\nH & H & 2 & 1",
        pytest.param(f"{'1' * 5000} H\n" * 2, id="a long figure"),
        "(H, 1, 0, 0),\n(H, 1, 0, 0),\n(1, 1, 0, 0),",
        "\n".join([f"{'H' * 20} {'H' * 20}"] * 4),
    ],
)
def test_what_would_lose_cells_or_join_rows_is_refused(text):
    with pytest.raises(InputError, match=r"^line \d"):
        read_position(text)


def test_a_row_with_the_total_beside_it_is_a_row():
    assert str(read_position("?????   Mines: 3\n?1111\n?1000")).endswith("HHHHH\nH1111\nH1000")


@pytest.mark.parametrize("style", ["rosetta", "classic"])
@pytest.mark.parametrize("level", ["6x4/4", "expert", "40x12/60"])
def test_a_screen_from_our_text_play_is_a_position(style, level):
    game = Game(generate(level, seed=2))
    before = f"X Y> {players_board(STYLES[style], game)}\nMines left: {game.mines_left}\n"
    game.reveal(*game.board.start)
    game.flag(*min(game.board.mines))
    screen = players_board(STYLES[style], game)
    assert (
        read_paste(f"{before}X Y> 3 3\n{screen}\nMines left: {game.mines_left}\nX Y> ")
        == game.position
    )


def test_with_no_total_the_proofs_hold_and_the_odds_are_estimates():
    text = "H1HH\n"
    loose, exact = (run_json("analyze", "-", *more, stdin=text) for more in ([], ["--mines", "1"]))
    assert (loose["mines"], loose["exact"], loose["safe"], loose["hint"]["kind"]) == (
        None,
        False,
        [],
        "guess",
    )
    assert (exact["mines"], exact["exact"], exact["safe"]) == (1, True, [[4, 1]])
    assert (
        run_json("analyze", "-", stdin=POSITION[6:])["safe"]
        == run_json("analyze", "-", stdin=POSITION.replace("x4\n", "x7\n"))["safe"]
        != []
    )
    assert "estimates; --mines N" in run("analyze", "-", stdin=text).out
    assert "says 4 mines" in run("analyze", "-", "--mines", "5", stdin=POSITION, status=2).err


@st.composite
def pastes(draw):
    game = random_game(dice := Random(draw(st.integers(0, 999))))
    rows = dice.choice([board_rows(game.board, dice), position_rows(game.position, dice)])
    screen = f"{players_board(STYLES['rosetta'], game)}\nMines left: 3"
    forms = [
        dressed(rows, dice),
        screen,
        BOARD_FILE.format("ascii", "01*\n011", "01F\n01?"),
        "[[0, 1, -1], [10, 11, 1]]",
        f"x#{game.board.code}",
    ]
    return dice.choice(forms).encode()


@given(damaged(pastes()))
def test_a_damaged_paste_is_read_or_refused_in_plain_words(data):
    try:
        found = read_paste(data.decode(errors="replace"))
    except InputError as error:
        assert str(error).isprintable()
    else:
        hides = hasattr(found, "code") or 9 in found.show
        assert not hides or read_paste(str(found)) == found
