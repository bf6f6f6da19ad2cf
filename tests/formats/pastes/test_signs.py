"""Signs that may mean two things, lines that may be grids, and `--signs`."""

import re
from itertools import combinations
from random import Random

import pytest

from minesweeper import Board, InputError
from minesweeper.formats.load import load_board, load_position, read_paste
from minesweeper.formats.pastes.signs import board_signs, position_signs
from tests.support.commands import run, run_json
from tests.support.dressing import DRESSES, dressed

FLAGGED = "01FHHH/0112HH/1101HH/H101HH/HHHHHH"
BOARD = "..*.../....../....**/*....."
FOREIGN = [*"-_oMx?#.+=~|:/,;\"'\\!@%×²…éßЖ9", "🟪", "💣", "⬜", "⚑"]


def lines(rows):
    return rows.replace("/", "\n")


def rows_of(found):
    return "/".join(str(found).split()[hasattr(found, "show") :])


@pytest.fixture
def position(file_with):
    return lambda text, signs=None: (
        load_position(file_with(text), None, position_signs(signs) if signs else {}).position
    )


@pytest.fixture
def board(file_with):
    return lambda text, signs=None: load_board(file_with(text), board_signs(signs) if signs else {})


@pytest.mark.parametrize("head", ["", "4x3\n", "4x3x2\n"])
@pytest.mark.parametrize("corner", ["0", "1"])
@pytest.mark.parametrize("pair", list(combinations("Hx#?._⬜🟦", 2)), ids=ascii)
def test_two_signs_that_could_be_hidden_are_refused_with_a_way_out(position, head, corner, pair):
    text = head + "aaaa\nb1aa\naa1c".translate(str.maketrans("abc", "".join(pair) + corner))
    if head == "4x3x2\n" and pair[1] == "?":
        assert rows_of(position(text)) == f"HHHH/?1HH/HH1{corner}"
    elif head == "4x3x2\n" and corner == "1" and {"H", "#"} == set(pair):
        assert rows_of(position(text)) == "HHHH/H1HH/HH11"
    elif head == "4x3x2\n" and corner == "0" and set(pair) < set("H.#"):
        assert rows_of(position(text)) == "HHHH/H1HH/HH10"
    else:
        with pytest.raises(InputError, match=r"be a hidden cell.*; write H") as refusal:
            position(text)
        named = set(pair) - {"?"} if head == "4x3x2\n" else pair
        assert all(f"'{sign}'" in str(refusal.value) for sign in named)
        advice = re.search("--signs '(.*)'", str(refusal.value))[1]
        assert position(text if head else f"4x3\n{text}", advice).width == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("? ? ? ?/x 1 ? ?/? ? ? ?", "'?' and 'x' could each .* --signs '\\?=H x=F'"),
        (".1x/.11/...", "'.' and 'x' could each .* --signs '.=H x=F'"),
        ("⬜⬜1⬛/⬜⬜1⬛/⬜⬜1⬛", "could each be a hidden"),
        ("__1F/__11", "'_' could be a hidden cell or a blank"),
        ("____/1111/HHHH", "line 1: this line may be a row .* --signs '_=0'"),
        ("Mine/____/HHHH/H1HH", "line 2: this line may be a row"),
        ("0,1,H/0,1,H/0,,H", "line 3: cell 2 is empty"),
        ("H,,H/1,1,1", "line 1: cell 2 is empty"),
        ("01HH01HH11HHHHHH", "as 4x4 or 16x1"),
        ("3 mines/ann: 00002H11113HHHHHHHHHHHHH", "as 6x4 or 24x1"),
        ("..*..........**.", "as 4x4 or 16x1"),
        ("S.*..........**.", "as 4x4 or 16x1"),
        (BOARD.replace("/", ""), "as 6x4 or 24x1"),
        ("01*1011100000000", "as 4x4 or 16x1"),
    ],
)
def test_what_has_two_readings_is_refused(text, cause):
    with pytest.raises(InputError, match=cause.replace("'?'", "'\\?'")):
        read_paste(lines(text))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("01⚑H/012H", "01FH/012H"),
        ("01!./012.", "01FH/012H"),
        *((f"{title}/01!H/012H", "01FH/012H") for title in ("Help!", "Wow!", "Top 100!")),
        ("____/_11_/_10_", "HHHH/H11H/H10H"),
        ("_ _ _/_ 1 1/_ 1 0", "HHH/H11/H10"),
        ("____/__11/__1H", "0000/0011/001H"),
        (" ___/|_10|/|_10|", "H10/H10"),
        ("My game/_______/HHHH/H1HH", "HHHH/H1HH"),
        ("111/1x1/111", "111/1H1/111"),
        ("xxx/3x2/xxx", "HHH/3H2/HHH"),
        ("4x3x2/1 HH10/2 HH10/3 HH10", "HH10/HH10/HH10"),
        ("| xxxxxx |/| 12x2x1 |/| 011211 |", "HHHHHH/12H2H1/011211"),
        ("4x4/01HH01HH11HHHHHH", "01HH/01HH/11HH/HHHH"),
        ("4x4x3 01HH01HH11HHHHHH", "01HH/01HH/11HH/HHHH"),
        ("16x1/01HH01HH11HHHHHH", "01HH01HH11HHHHHH"),
        ("H1HHHHH", "H1HHHHH"),
        ("..*.....", "..*....."),
        ("S.*.........", "S.*........."),
        ("01*100000000", "..*........."),
    ],
)
def test_what_has_one_reading_is_read(text, rows):
    assert rows_of(read_paste(lines(text))) == rows


def test_a_board_of_one_row_parses_as_it_prints():
    board = Board(16, 1, [(3, 1)])
    assert Board.parse(str(board)) == board


@pytest.mark.parametrize("sign", FOREIGN, ids=ascii)
@pytest.mark.parametrize("ours", "HF0")
def test_any_character_may_be_a_sign_of_a_position(position, sign, ours):
    grid = lines(FLAGGED).replace(ours, sign)
    for head in ("6x5x4", "My move, Max - help!\nMines left: 3"):
        found = position(f"{head}\n{grid}", f"{sign}={ours.lower()}")
        assert (rows_of(found), found.mines) == (FLAGGED, 4)


@pytest.mark.parametrize("sign", [sign for sign in FOREIGN if sign != "."], ids=ascii)
@pytest.mark.parametrize("ours", "*.")
def test_any_character_may_be_a_sign_of_a_board(board, sign, ours):
    for head in ("", "6x4x4\n", "From Max, on Monday\n4 mines\n"):
        assert rows_of(board(head + lines(BOARD).replace(ours, sign), f"{sign}={ours}")) == BOARD


@pytest.mark.parametrize(
    ("text", "signs", "rows"),
    [
        ("*.*/***", "*=. .=*", ".*./..."),
        ("oOo/omo", "O=. M=*", ".../.*."),
        ("111/1x1/111", "x=*", ".../.*./..."),
        ("[[0, 1, 0], [0, 0, 0]]", "1=*", ".*./..."),
        ("  1 2 3 4/1 0 1 0 0/2 0 0 0 0/3 0 0 0 0/4 1 0 0 0", "1=*", ".*../..../..../*..."),
        ("--- Board ---/+---+/|-*-|/|---|/+---+", "-=.", ".*./..."),
        ("|-|*|-|/|---|---|---|/|-|-|-|", "-=.", ".*./..."),
        ("-+-/---", "-=. +=*", ".*./..."),
    ],
)
def test_signs_change_only_cells(board, text, signs, rows):
    assert rows_of(board(lines(text), signs)) == rows


@pytest.mark.parametrize("dress", DRESSES)
@pytest.mark.parametrize("signs", ["oM", "-@", "_x", "🟪🔺"], ids=ascii)
def test_signs_are_found_in_each_kind_of_surroundings(position, dress, signs):
    rows = [list(row.translate(str.maketrans("HF", signs))) for row in FLAGGED.split("/")]
    for seed in range(8):
        text = dressed(rows, Random(seed), [dress])
        bullet_is_a_cell = signs[0] == "-" and text.startswith("- ")
        if not bullet_is_a_cell:
            assert rows_of(position(text, f"{signs[0]}=H {signs[1]}=F")) == FLAGGED, text


@pytest.mark.parametrize(("text", "cause"), [("ooMz/oooo", "'Z' is not"), ("---/--*-", "3")])
def test_a_slip_among_foreign_signs_costs_no_row(board, text, cause):
    with pytest.raises(InputError, match=cause):
        board(lines(text), "o=. M=* -=.")


@pytest.mark.parametrize(
    "signs", ["", "x", "x=", "xx=F", "x=FF", "?=H,x=F", "x=Q", "x=F X=H", "x=S"]
)
def test_malformed_signs_are_refused(signs):
    assert "--signs" in run("analyze", "-", "--signs", signs, stdin="H1\nH1", status=2).err


def test_the_commands_take_signs(terminal, file_with):
    path = file_with("4x3x1\n? ? ? ?\nx 1 ? ?\n? ? ? ?")
    assert run_json("analyze", path, "--signs", "?=H x=F")["certain_mines"] == [[1, 2]]
    assert run("convert", "-", "--signs", "-=.", stdin="-*\n--").out == ".*\n..\n"
    assert "--signs '?=H'" in run("analyze", "-", stdin="2x2x1\n?1\n?1", status=2).err
    assert "name one that exists" in run("edit", "--signs", "x=F", status=2).err
    terminal("edit", path, "--signs", "?=H x=F").wait_for("(4,1) is safe")
