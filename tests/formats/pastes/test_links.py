"""Other programs' links, and MBF as hex text."""

import textwrap
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board, InputError, Position, generate
from minesweeper.cli import main, playing
from minesweeper.formats.load import load_board, load_position, load_record, read_paste
from minesweeper.formats.mbf import write_mbf
from minesweeper.tui.terminal.events import Paste
from tests.support.commands import run, run_json
from tests.support.links import JS, LLAMA, ZINI, board_query, position_query
from tests.support.strategies import boards, positions

BOARD = Board.parse("*....\n..*..\n....*")
POSITION = Position.parse("4x3x2\n1FHH\n112H\n001H")
BOARD_LINK, POSITION_LINK = LLAMA + board_query(BOARD), JS + position_query(POSITION)
HEX = write_mbf(BOARD).hex(" ")
AROUND = [
    "{}",
    "\ufeff  {}\r\n",
    "[12:30] ann: try {}, it is hard",
    "Look at this...\n{}.\nthanks",
    "***\n{}\n***",
    "<{}>",
    "... {}",
    "(see {})",
    "[a board]({})",
    "[{0}]({0})",
    "<{0}|{0}>",
    "**{}**",
    "* `{}`",
    "```\n{}\n```",
    "||{}||",
    '"{}";;',
    "is it {}?",
]
ESCAPES = [
    str,
    lambda link: quote(link, safe=""),
    lambda link: "https://example.org/url?q=" + quote(link, safe="") + "&sa=D",
    lambda link: link.replace("&", "&amp;"),
    lambda link: link.replace("&", "\\&").replace("?", "\\?"),
]


def refusal(read, *arguments):
    with pytest.raises(InputError) as caught:
        read(*arguments)
    return str(caught.value)


def dressed(data, sites, query):
    parameters = data.draw(st.permutations([*query.split("&"), "from=chat"]))
    link = data.draw(st.sampled_from([*sites, "?", ""])) + "&".join(parameters)
    return data.draw(st.sampled_from(AROUND)).format(data.draw(st.sampled_from(ESCAPES))(link))


@given(boards(max_side=40, max_cells=200), st.data())
def test_a_board_comes_back_from_its_link(board, data):
    text = dressed(data, [LLAMA, ZINI], board_query(board))
    assert read_paste(text) == load_board(text) == Board(board.width, board.height, board.mines)
    assert "convert" in refusal(load_position, text)


@given(positions(), st.sampled_from("FO"), st.data())
def test_a_position_comes_back_from_its_link(position, flag, data):
    text = dressed(data, [JS], position_query(position, flag))
    expected = Position.parse(str(position).replace("?", "H"))
    assert read_paste(text) == load_position(text).position == expected
    assert "analyze" in refusal(load_board, text)


@given(boards(max_side=40, max_cells=200), st.sampled_from(AROUND), st.data())
def test_a_board_comes_back_from_hex(board, around, data):
    text = data.draw(st.sampled_from([str, str.upper, textwrap.fill]))(write_mbf(board).hex(" "))
    text = around.format(text)
    assert read_paste(text) == load_board(text) == Board(board.width, board.height, board.mines)
    assert "convert" in refusal(load_position, text)


def test_values_that_were_worked_out_by_hand():
    assert str(Board.parse("b=32&m=h0")) == "*..\n.*."
    assert Board.parse("b=110&m=g1").mines == {(1, 1), (1, 10)}
    assert str(Position.parse("analysis=amabaaablSS")) == "12x1x1\n1" + "H" * 11


@pytest.mark.parametrize("stale", ["board=30x16x99", board_query(BOARD), "b=1&m=0"])
def test_the_analysis_outranks_what_is_left_over_in_its_link(stale, player):
    link = f"{JS}{stale}&{position_query(POSITION).partition('&')[2]}"
    assert read_paste(link) == load_position(link).position == POSITION
    assert "holds a position" in refusal(load_board, link)
    menu = player()
    menu.send(Paste(link))
    assert menu.screen.draft.position == POSITION


def test_a_hidden_mine_stays_hidden_and_is_counted():
    assert str(read_paste(position_query(POSITION, "I"))) == "4x3x2\n1HHH\n112H\n001H"


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert", "255x255/9000"])
def test_each_level_even_where_it_was_wrapped(level, file_with):
    mines = generate(level, seed=1, no_guess=False)
    board = Board(mines.width, mines.height, mines.mines)
    link = ZINI + board_query(board)
    wrapped = "\n".join(textwrap.wrap(link, 72, break_on_hyphens=False))
    for text in (link, wrapped, write_mbf(board).hex(" ")):
        assert load_board(file_with(text)) == load_board(text) == board


@given(boards(max_side=20, max_cells=100), positions(), st.sampled_from(AROUND[:3]), st.data())
def test_what_is_cut_off_is_refused(board, position, around, data):
    for whole in (
        LLAMA + board_query(board),
        JS + position_query(position),
        write_mbf(board).hex(" "),
    ):
        cut = whole[: data.draw(st.integers(11, len(whole) - 1))]
        refusal(read_paste, around.format(cut))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("b=32&m=h", "should have 2 digits for 3x2, not 1"),
        ("b=32&m=h00", "not 3"),
        ("b=32&m=h1", "a mine outside"),
        ("b=32&m=hz", "'z' does not belong"),
        ("b=7&m=h0", "is no size"),
        ("b=32&m=00", "takes 1 to 5 mines"),
        (LLAMA + "b=32", "m= should have 2 digits"),
        (ZINI + "b=52&m=g\na", "not 1"),
        ("b=32&m=h0 b=32&m=g0", "a second link"),
        ("b=32&m=h0&m=g0", "a second link"),
        (POSITION_LINK + "l", "more cells than fit"),
        (POSITION_LINK[:-1], "11 of the 12 cells"),
        ("analysis=acabaaabM2", "a 9 in row 1"),
        ("analysis=acabaaabalS", "a run of no cells"),
        ("analysis=acabaaaclS", "takes 1 to 1 mines"),
        (HEX[:-3], "should have 10 bytes, not 9"),
        (HEX + " 01 01", "not 12"),
        ("03 02 00 02 01 01 01 01", "twice"),
        (f"{HEX} or 03 02 00 01 01 01", "a second MBF"),
    ],
)
def test_damage_is_named(text, cause):
    assert cause in refusal(read_paste, text)


@pytest.mark.parametrize("read", [read_paste, load_board, load_position, load_record])
@pytest.mark.parametrize("around", AROUND)
def test_a_link_with_no_layout_is_told_so(read, around):
    for link in (
        "https://minesweeper.online/game/1101",
        "minesweeper.online/game/4012345678",
        JS + "board=30x16x99&seed=12",
        "https://example.org/1/1/0.html?m=1",
    ):
        assert "holds no layout" in refusal(read, around.format(link))


def test_a_grid_beside_a_link_is_read_and_refused_as_a_grid():
    assert str(read_paste(f"From {BOARD_LINK}\nS.*\n...")) == "S.*\n..."
    assert read_paste(f"https://minesweeper.online/game/1\n{POSITION}") == POSITION
    assert "line 4" in refusal(Board.parse, "https://example.org\n..*\n...\n..")


def test_a_grid_of_digits_is_not_hex():
    rows = "11 11 00 01 00 00"  # As hex it would be a whole board.
    assert len(Board.parse(rows).mines) == 1
    for text in (f"{rows}\n*1 1* 00 01 *1 00", f"{rows} *"):
        assert "line " in refusal(Board.parse, text)
    assert Board.parse("2x6\n1*\n11\n00\n00\n11\n*1").mines == {(2, 1), (1, 6)}
    assert Position.parse("2x6x2\nF2\nF2\n11\n00\n00\n00").height == 6
    assert load_board(HEX) == BOARD


def test_the_commands_take_them_in_place_of_a_file(file_with):
    for text in (BOARD_LINK, HEX):
        assert run("convert", text).out == run("convert", "-", stdin=text).out == f"{BOARD}\n"
    assert run_json("clicks", BOARD_LINK) == run_json("clicks", BOARD.code)
    assert run("text", "--board", HEX).out == run("text", "--board", BOARD.code).out
    assert run_json("analyze", POSITION_LINK) == run_json("analyze", file_with(str(POSITION)))
    assert "nothing is fetched" in run("import", BOARD_LINK, status=2).err


def test_the_editor_does_not_take_a_link_for_its_file(monkeypatch):
    routes = []
    monkeypatch.setattr(playing, "full_screen", lambda _, route: routes.append(route(None)))
    main(["edit", POSITION_LINK])
    assert [(route.position, route.path) for route in routes] == [(POSITION, "")]


@pytest.mark.parametrize(
    "events",
    [[Paste(f"{BOARD_LINK}\nok")], [Paste(HEX.replace(" ", "\n"))], list(BOARD_LINK)],
    ids=["link", "hex", "keys"],
)
def test_the_code_form_takes_them(player, events):
    menu = player()
    menu.click_on("Board code")
    menu.send(*events, "enter")
    assert menu.screen.game.board.mines == BOARD.mines


def test_the_menu_takes_a_position_that_the_code_form_does_not(player):
    menu = player()
    menu.click_on("Board code")
    assert "holds a position" in menu.send(Paste(POSITION_LINK))
    menu.send("esc", Paste(POSITION_LINK))
    assert menu.screen.draft.position == POSITION
