"""Rows that show nothing but strokes, separators or spaces are read or refused, never lost."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board, Game, InputError
from minesweeper.formats.load import read_paste, read_position
from minesweeper.formats.pastes.board import find_board
from minesweeper.formats.pastes.signs import board_signs, position_signs
from tests.support.commands import reference_data, run, run_json


def joined(gap, left="", right=""):
    def draw(rows):
        return [left + gap.join(row) + right for row in rows]

    return draw


def table(bar, corner, stroke):
    def draw(rows):
        rule = corner + (stroke * 3 + corner) * len(rows[0])
        lines = joined(f" {bar} ", f"{bar} ", f" {bar}")(rows)
        return [rule, *(part for line in lines for part in (line, rule))]

    return draw


def markdown(rule, heading=False, pad=" "):
    def draw(rows):
        headings = [[" "] * len(rows[0])] if heading else []
        first, *others = joined(f"{pad}|{pad}", f"|{pad}", f"{pad}|")(headings + rows)
        return [first, "|" + f"{rule}|" * len(rows[0]), *others]

    return draw


def fields(gap):
    return lambda rows: [gap.join(cell.strip() for cell in row) for row in rows]


def framed(rows):
    lid = f"+{'-' * len(rows[0])}+"
    return [lid, *joined("", "|", "|")(rows), lid]


def labelled(rows):
    return [f"{y} | {line} |" for y, line in enumerate(joined(" | ")(rows), 1)]


TABLES = {
    "table": table("|", "+", "-"),
    "box table": table("│", "┼", "─"),
    "bars": joined("|", "|", "|"),
    "quoted bars": joined(" | ", "> | ", " |"),
    "labelled": labelled,
    "markdown": markdown("---"),
    "markdown, centred": markdown(":-:"),
    "markdown, short rule": markdown("-"),
    "markdown, tight": markdown("-", pad=""),
    "markdown, empty heading": markdown("---", heading=True),
    "commas": fields(","),
    "semicolons": fields(";"),
    "tabs": fields("\t"),
}
FORMS = TABLES | {"plain": joined(""), "spaced": joined(" "), "framed": framed}
SIGNS = " -_=~+:"


def game_of(dice):
    """Mines keep to a few rows, so that whole rows are blank or hidden, at any height."""
    width, height = dice.randint(3, 7), dice.randint(3, 8)
    mined_rows = dice.sample(range(1, height + 1), dice.randint(1, 2))
    cells = [(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]
    places = [cell for cell in cells if cell[1] in mined_rows]
    mines = dice.sample(places, dice.randint(1, len(places) - 1))
    game = Game(Board(width, height, mines))
    game.reveal(*dice.choice([cell for cell in cells if cell not in mines]))
    if game.status != "playing":
        return game_of(dice)
    for mine in dice.sample(mines, dice.choice([0, 0, len(mines)])):
        game.flag(*mine)
    return game


def drawn(form, rows, ours, sign, dice):
    lines = FORMS[form]([list(row.replace(ours, sign)) for row in rows])
    return "\n".join([*dice.choice([[], ["Help me"]]), *lines, *dice.choice([[], ["Thanks"]])])


def position_in(text, signs=None):
    return str(read_position(text, position_signs(signs) if signs else {})).split()[1:]


def board_in(text, signs=None):
    return str(Board(*find_board(text, board_signs(signs) if signs else {}))).split()


def reading(read, text, signs=None):
    try:
        return read(text, signs)
    except InputError:
        return None


def naming(sign, ours):
    return f"{sign.strip() or 'empty'}={ours}"


@settings(max_examples=6 * settings().max_examples)
@given(st.sampled_from(list(FORMS)), st.integers(), st.sampled_from(SIGNS), st.sampled_from("0H"))
def test_a_position_is_itself_or_is_refused(form, seed, sign, ours):
    rows = str(game_of(dice := Random(seed)).position).split()[1:]
    text = drawn(form, rows, ours, sign, dice)
    assert reading(position_in, text) in (rows, None), text
    assert reading(position_in, text, naming(sign, ours)) in (rows, None), text
    assert reading(position_in, f"{len(rows[0])}x{len(rows)}\n{text}") in (rows, None), text


@settings(max_examples=6 * settings().max_examples)
@given(st.sampled_from(list(FORMS)), st.integers(), st.sampled_from(SIGNS), st.booleans())
def test_a_board_is_itself_or_is_refused(form, seed, sign, has_numbers):
    board = game_of(dice := Random(seed)).board
    rows = str(board).split()
    shown = [
        "".join(
            str(board.numbers[board.grid.index(x, y)] or ".")
            if has_numbers and cell == "."
            else cell
            for x, cell in enumerate(row, 1)
        )
        for y, row in enumerate(rows, 1)
    ]
    text = drawn(form, shown, ".", sign, dice)
    assert reading(board_in, text) in (rows, None), text
    assert reading(board_in, text, naming(sign, ".")) in (rows, None), text


def refusal(read, text):
    with pytest.raises(InputError) as caught:
        read(text)
    return str(caught.value)


def advice_in(message):
    return re.search("--signs '(.*)'", message)[1]


@pytest.mark.parametrize("form", ["table", "box table", "bars", "quoted bars", "labelled"])
@pytest.mark.parametrize("rows", ["000/110/H10/H10", "H10/H10/110/000", "H1H/111/000/111/H1H"])
def test_a_tables_blank_row_is_read(form, rows):
    text = drawn(form, rows.split("/"), "0", " ", Random(0))
    assert position_in(text) == rows.split("/")


@pytest.mark.parametrize("form", ["plain", "spaced", "framed", "table", "commas", "markdown"])
@pytest.mark.parametrize("sign", "-=~+")
@pytest.mark.parametrize("rows", ["HHHH/F211/1100/0000", "0000/1100/F211/HHHH"])
def test_a_row_of_strokes_is_refused_with_the_signs_that_read_it(form, sign, rows):
    text = drawn(form, rows.split("/"), "H", sign, Random(0))
    message = refusal(position_in, text)
    assert set(text.splitlines()[int(message.split()[1][:-1]) - 1]) <= set(f"{sign} |,")
    assert position_in(text, advice_in(message)) == rows.split("/")


@pytest.mark.parametrize(
    ("read", "text", "signs", "rows"),
    [
        (position_in, "0 1 -\n0 2 -\n0 2 -\n0 1 -", "-=H", "01H/02H/02H/01H"),
        (position_in, "- 1 0\n- 2 0\n- 2 0\n- 1 0", "-=H", "H10/H20/H20/H10"),
        (position_in, "F 1 - -\n1 1 - 1", "-=H", "F1HH/11H1"),
        (position_in, "|1| | |\n| | |3|\n|0| | |", "empty=H", "1HH/HH3/0HH"),
        (position_in, "|1| | |\n| | |3|", "empty=H", "1HH/HH3"),
        (position_in, ",,\n1,1,\nH,1,", "empty=0", "000/110/H10"),
        (position_in, "\t1\tH\n1\t2\tH\nH\tH\tH", "empty=0", "01H/12H/HHH"),
        (position_in, "1,,\nF,,", "empty=H", "1HH/FHH"),
        (position_in, "o1--\no12-\noo1-", "o=0 -=H", "01HH/012H/001H"),
        (board_in, "0 0 0\n0 0 1\n0 1 0", "1=*", ".../..*/.*."),
        (board_in, "[[0, 0, 1], [0, 0, 0]]", "1=*", "..*/..."),
        (board_in, "1 9 1\n1 1 1\n0 0 0", "9=*", ".*./.../..."),
        (board_in, "[[1, 9, 1], [1, 1, 1]]", "9=*", ".*./..."),
        (board_in, "|*| | |\n| | | |", "empty=.", "*../..."),
        (board_in, "-*-\n---", "-=.", ".*./..."),
    ],
)
def test_a_refusal_shows_the_signs_that_settle_it(read, text, signs, rows):
    assert advice_in(refusal(read, text)) == signs
    assert read(text, signs) == rows.split("/")


@pytest.mark.parametrize("text", ["0 0 0\n0 0 1\n0 1 0", "1 9 1\n1 1 1\n0 0 0"])
def test_digits_for_mines_are_named_as_the_cause(text):
    assert re.search(r"no \* for a mine.*--signs '[19]=\*'", refusal(read_paste, text))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("   \n111\nHHH", 1),
        ("HHH\n111\n\n111\nHHH", 3),
        ("H1\n11 11\n   1H\n   11\n\nThanks", 5),
        ("11\nH1 111\n11 1H1", 1),
        ("H1 \nH1 ", 1),
        ("  | 1 | H\n1 | H |  ", 1),
        ("| | | |\n|---|---|---|\n|1|1| |\n|H|1| |", 1),
        ("ann: - - -\n1 1 1\nH H H", 1),
        ("H H H\n1 1 1\n- - - <- here", 3),
        ("111/HHH/---", 1),
        ("y=1 ~ ~ 1 H H H\ny=2 ~ ~ 1 H H H", 1),
        ("> | - | 1 | H | H | H |\n> | - | 1 | H | H | H |", 1),
        ("r1 H H H\nr2 H 1 H\nr3 H Q H", 3),
        ("| 1 | H | H |\n| 1 | 1 | 1 |\n|   |   |   | so what?", 3),
        ("|::1H|\n|::11|", 1),
        ("1 2 1 o o\nH H H o o", 1),
        (",1,H\n0,1,", 1),
    ],
)
def test_a_line_that_may_hold_cells_is_named(text, number):
    assert refusal(position_in, text).startswith(f"line {number}: ")


@pytest.mark.parametrize(
    "text",
    [
        "Help\n\n1 2 1\nH H H\n\nThanks",
        "-----\n1 2 1\nH H H\n-----",
        "3x2\n---\n121\nHHH\n---",
        "- 121\n- HHH",
        "|1|2|1|\n|:-:|:-:|:-:|\n|H|H|H|",
        "| 1 | 2 | 1 |\n|-|-|-|\n| H | H | H |",
        "121\nHHH\n   ",
    ],
)
def test_what_cannot_be_a_row_is_passed_over(text):
    assert position_in(text) == ["121", "HHH"]


def test_a_name_may_come_before_the_first_bullet():
    assert position_in("ann: - HHHH\n- H1HH") == ["HHHH", "H1HH"]


def test_a_ruler_that_is_too_short_is_a_row():
    text = "|0|1| |\n|0|2|F|\n|0|2|F|\n|0|1| |"
    assert position_in(text, advice_in(refusal(position_in, text))) == ["01H", "02F", "02F", "01H"]


def test_the_faults_from_the_field():
    def path(name):
        return str(reference_data("faults") / f"{name}.txt")

    def advised(command, name):
        signs = advice_in(run(command, path(name), status=2).err)
        read = position_in if command == "analyze" else board_in
        return "/".join(read((reference_data("faults") / f"{name}.txt").read_text(), signs))

    found = run_json("analyze", path("table-blank-row"), "--mines", "1")
    assert (found["certain_mines"], found["safe"]) == ([[1, 3]], [[1, 4]])
    assert advised("analyze", "dash-rows") == "0000/1110/1F10/1110/HHHH/HHHH"
    assert advised("analyze", "dash-hidden") == "01H/01H/01H"
    assert advised("analyze", "empty-cells-hidden") == "1HH1/HH3H/0HH1"
    assert advised("convert", "mask-of-0-and-1") == "..../.*../...*"
    assert advised("convert", "nine-is-a-mine") == "..../.*../...."
    assert run_json("analyze", path("link-stale-size"))["mines"] == 10
    assert run_json("analyze", path("link-stale-board"))["mines"] == 40
