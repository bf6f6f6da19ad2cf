import pytest
from hypothesis import given

from minesweeper import Board, InputError, Position
from minesweeper.formats.source import decode
from tests.support.commands import SMALL, reference_table
from tests.support.strategies import boards, damaged, positions

POSITION = "4x2x1\nH100\nF100\n"
CODE = "9x9:4,2,m8f59d6b4bd4d78f428da8"


def spaced(text, gap):
    return "\n".join(row if "x" in row else gap.join(row) for row in text.split()) + "\n"


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "indented": lambda text: ("  " + text.replace("\n", " \t\n  ")).encode(),
    "other case": lambda text: text.swapcase().encode(),
    "title": lambda text: f"Caf\xe9 board no. 3\n# 9x9: notes\n{text}".encode("cp1252"),
    "fenced": lambda text: f"```text\n{text}```\n".encode(),
    "spaces": lambda text: spaced(text, " ").encode(),
    "no-break spaces": lambda text: spaced(text, "\xa0").encode(),
    "tabs": lambda text: spaced(text, "\t").encode(),
    "commas": lambda text: (spaced(text, ", ") + ",,,\n").encode(),
    "semicolons": lambda text: spaced(text, ";").encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_text_reads_the_same_however_it_was_saved(save):
    assert Board.parse(decode(save(SMALL))) == Board(5, 4, [(4, 3), (4, 4)], (1, 1))
    assert str(Position.parse(decode(save(POSITION)))) == POSITION.strip()
    assert Board.parse(decode(save(CODE + "\n"))).code == CODE


@pytest.mark.parametrize(
    "title", ["5x4", "5 x 4 / 2", "A", "No. 1", "Board", "*** Board ***", "Mine\n====", "# a"]
)
def test_a_title_is_passed_over(title):
    assert Board.parse(f"{title}\n{SMALL}") == Board.parse(SMALL)


@given(boards(max_side=20, max_cells=400))
def test_boards_round_trip(board):
    assert Board.parse(str(board)) == board == Board.parse(board.code)


@given(positions())
def test_positions_round_trip(position):
    assert Position.parse(str(position)) == position


@given(damaged(positions().map(lambda position: str(position).encode())))
def test_a_damaged_position_reads_or_raises_our_error(data):
    try:
        position = Position.parse(decode(data))
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert Position.parse(str(position)) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("..*\n..\n", "line 2: this row has 2 cells, but line 1 has 3"),
        ("..x\n..*\n", "line 1: 'X' is not a cell"),
        (".xo\n..*\n", "line 1: 'X' is not a cell"),
        ("Title\n1o1x\n...*\n", "line 2: 'O' is not a cell"),
        ("..abc.\n..*...\n", "line 1: 'A' is not a cell"),
        ("oo.\n..*\n", "line 1: 'O' is not a cell"),
        ("\n\n..*\nThe middle\n...\n", "line 4: 'T' is not a cell"),
        ("my board ......\n..*...\n....**\n", "line 1: 'M' is not a cell"),
        ("12\n1*\n", "line 1: the 2 in column 2 touches 1 mine"),
        ("1111**\n1*1122\n01*100\n", "line 2: the 1 in column 1 touches|line 2: the 1 in column 3"),
        ("5x4/3\n..*..\n.....\n.....\n....*\n", "says 3 mines, but the grid has 2"),
        (". . * . . . . . * . . .", "several rows folded"),
        ("1*1 1*1\n111 111\n1*1 1*1\n", "unclear what the spaces|touches"),
        ("3x3\n..* .. ....", "line 2: the rows on this line differ"),
        ("3x3\n. . * / . . / . . . .", "line 2: the rows on this line differ"),
        ("3x3\n[[0, 1, -1], [0, 1, 1]]", "line 1: it says 3 rows"),
        ("S.*\n\nS.*\n", "line 3: a second start"),
        (".,,*\n.,.,*\n", "line 1: cell 2 is empty"),
        ("..*\n...\n\n*..\n...\n", "line 4: this looks like a second board"),
        ("...\n", "1 to 2 mines"),
        ("*" + "." * 255, "line 1: the board is too large"),
        ("*.\n" * 256, "line 256: the board is too large"),
        ("", "found no board"),
        ("9x9n10#12345", "holds no layout"),
        ("9x9:r10,u,abc", "holds no layout"),
        (CODE[:-1], "has 21 hex digits, and this one has 20"),
        (CODE.replace("9x9", "9x9n11"), "says 11 mines"),
        ("2x2:0,0,u8", "is a mine"),
        ("2x2:5,0,u1", "off the board"),
        ("300x2:u1", "1 to 255"),
        (f"{CODE}\n{CODE}", "line 2: a second board code"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("H1\nH1\n", "starts with its size"),
        ("#####\n#01##\n#01##\n#####\n", "a frame or hidden cells"),
        ("3x2x1\nH1\nH1\n", "line 2: this row has 2 cells, but line 1 says 3"),
        ("2x3x1\nH1\nH1\n", "line 1: it says 3 rows"),
        ("2x1x1\nH9\n", "line 2: '9' is not a cell"),
        ("999x2x1\n", "line 1: sides run from 1 to 255"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        Position.parse(text)


def test_the_forms_of_a_code():
    board = Board.parse(SMALL)
    assert Board.parse("5x4n2:0,0,u00042") == Board.parse("5X4:0,0,000\n42") == board
    assert Board.parse("5x4:u00042").start is None
    assert (len(Board.parse(CODE).mines), Board.parse(CODE).start) == (10, (5, 3))


def test_codes_printed_by_tathams_program():
    for row in reference_table("board-codes.tsv"):
        board = Board.parse(row["code"])
        assert [board.code, str(len(board.mines)), str(board.three_bv)] == list(row.values())


@pytest.mark.parametrize(
    "text", ["12*\n1*2\n", "..*\n\n...\n\n...\n", "..*\n...\n\n...\n", "S.*\n...\n\n...\n...\n"]
)
def test_a_short_row_of_counts_or_a_stray_gap_is_still_one_board(text):
    assert Board.parse(text).height == len(text.split())
