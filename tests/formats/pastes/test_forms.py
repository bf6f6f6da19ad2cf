"""Each supported form of any game reads back the same, and damage never gives another game."""

import json
from contextlib import suppress
from textwrap import fill
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board, InputError, Position
from minesweeper.formats.load import read_position
from minesweeper.formats.source import decode
from minesweeper.text.printing import players_board
from minesweeper.text.styles import STYLES
from tests.support.dressing import board_rows, dressed, position_rows, random_game

dice = st.randoms(use_true_random=True)
NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
EMOJI = {str(n): f"{n}\ufe0f\u20e3" for n in range(9)} | {"*": "💣", "F": "🚩", "H": "⬜"}
EMOJI_NAMES = {str(n): f":{name}:" for n, name in enumerate(NAMES)}
EMOJI_NAMES |= {"*": ":bomb:", "F": ":triangular_flag_on_post:", "H": ":white_large_square:"}
NUMBERS = {"*": -1, "H": 10, "F": 11}


def joined(rows, gap="", end="\n", cell=str):
    return end.join(gap.join(map(cell, row)) for row in rows)


def board_file(rows):
    section = "view" if "H" in joined(rows) else "real"
    head = f"# MINESWEEPER-BOARD v0.1\nrows: {len(rows)}\ncolumns: {len(rows[0])}"
    return f"{head}\n[{section}]\n{joined(rows).replace('H', '?')}"


FORMS = {
    "plain": joined,
    "spaces": lambda rows: joined(rows, " "),
    "commas": lambda rows: joined(rows, ","),
    "tabs": lambda rows: joined(rows, "\t"),
    "quoted": lambda rows: joined(rows, ";", cell='"{}"'.format),
    "boxed": lambda rows: joined(rows, cell="[{}]".format),
    "fenced": lambda rows: f"```\n{joined(rows)}\n```",
    "slashes": lambda rows: joined(rows, end="/"),
    "html": lambda rows: f"<pre>{joined(rows, end='<br>')}</pre>",
    "emoji": lambda rows: joined(rows, cell=EMOJI.get),
    "spoilers": lambda rows: joined(rows, cell=lambda cell: f"||{EMOJI_NAMES[cell]}||"),
    "lists": lambda rows: json.dumps([[int(NUMBERS.get(c, c)) for c in row] for row in rows]),
    ".board": board_file,
}


def flagged_game(dice):
    game = random_game(dice)
    for mine in dice.sample(sorted(game.board.mines), dice.randint(0, 1)):
        game.flag(*mine)
    return game


def counted_rows(board):
    """With each safe cell as its number."""
    return [
        [
            "*" if (x, y) in board.mines else str(board.numbers[board.grid.index(x, y)])
            for x in range(1, board.width + 1)
        ]
        for y in range(1, board.height + 1)
    ]


def shown_rows(position):
    return [list(row) for row in str(position).split()[1:]]


def sized(game, text):
    return f"{game.board.width}x{game.board.height}\n{text}"


def layout(board):
    return board.level, board.mines


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@settings(max_examples=settings().max_examples // 4)
@given(dice)
def test_a_board_and_a_position_read_back_the_same(form, dice):
    game = flagged_game(dice)
    text = sized(game, form(counted_rows(game.board)))
    assert layout(Board.parse(text)) == layout(game.board), text
    text = sized(game, form(shown_rows(game.position)))
    assert read_position(text) == game.position._replace(mines=0), text


def with_a_slip(rows, dice):
    """A cell is lost, doubled or replaced by a letter that means nothing."""
    row = dice.choice(rows)
    x = dice.randrange(len(row))
    row[x : x + 1] = dice.choice([[], [row[x], row[x]], ["Q"]])
    return rows


@given(dice)
def test_a_slip_in_any_surroundings_is_refused_or_does_no_harm(dice):
    game = random_game(dice)
    with suppress(InputError):
        text = sized(game, dressed(with_a_slip(board_rows(game.board, dice), dice), dice))
        assert layout(Board.parse(text)) == layout(game.board), text
    with suppress(InputError):
        text = sized(game, dressed(with_a_slip(position_rows(game.position, dice), dice), dice))
        assert read_position(text).show == game.position.show, text


@given(dice, st.sampled_from([name for name in FORMS if name != ".board"]))
def test_a_lost_row_is_refused_where_the_size_is_stated(dice, form):
    game = random_game(dice)
    for read, rows in (
        (Board.parse, counted_rows(game.board)),
        (read_position, shown_rows(game.position)),
    ):
        del rows[dice.randrange(len(rows))]
        with pytest.raises(InputError):
            read(sized(game, FORMS[form](rows)))


@given(dice, st.sampled_from(["rosetta", "classic"]))
def test_a_screen_of_text_play_reads_back_the_same(dice, style):
    game = flagged_game(dice)
    text = f"{players_board(STYLES[style], game)}\nMines left: {game.mines_left}"
    assert Position.parse(text) == game.position, text


@given(dice, st.integers(14, 40))
def test_a_code_is_found_wrapped_among_words_or_in_a_link(dice, width):
    board = random_game(dice).board
    for text in (
        fill(board.code, width),
        f"Try `{board.code}`, it is hard!",
        f"https://example.org/mines.html#{quote(board.code)}",
    ):
        assert Board.parse(text) == board, text


@given(dice)
def test_a_code_that_lost_a_digit_is_refused(dice):
    code = random_game(dice).board.code
    place = dice.randrange(code.index("m") + 1, len(code))
    with pytest.raises(InputError, match="hex digits"):
        Board.parse(code[:place] + code[place + 1 :])


@given(
    dice,
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
    st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
)
def test_any_encoding_and_line_end_read_back_the_same(dice, encoding, end):
    game = flagged_game(dice)
    for value in (game.board, game.position):
        data = str(value).replace("\n", end).encode(encoding)
        assert value.parse(decode(data)) == value


@pytest.mark.parametrize("text", [" " * 2_000_001, "a\n" * 2002, "." * 40_001], ids=len)
def test_huge_text_is_refused(text):
    with pytest.raises(InputError, match="too much text"):
        Board.parse(text)
