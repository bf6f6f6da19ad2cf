"""`--shape`, and boards of other shapes through the commands."""

import pytest

from minesweeper import Board, Game, best_move, generate
from minesweeper.engine.shapes import SHAPES, SQUARE
from tests.support.commands import SMALL, run, run_json

OTHERS = [shape for shape in SHAPES if shape != SQUARE]
HEX = f"shape: hex\n{SMALL}"


def winning_lines(board):
    game, lines = Game(board), []
    game.reveal(*board.start)
    while game.status == "playing":
        x, y = best_move(game.position)
        game.reveal(x, y)
        lines.append(f"{x} {y}\n")
    return lines


@pytest.mark.parametrize(
    ("arguments", "level"),
    [
        (["--shape", "HEX"], (9, 9, 12, "hex")),
        (["expert", "--shape", "torus"], (30, 16, 128, "torus")),
        (["30x16/99", "--shape", "torus"], (30, 16, 99, "torus")),
        (["knight beginner", "--shape", "knight"], (9, 9, 14, "knight")),
    ],
)
def test_a_named_level_has_the_mines_of_its_shape(arguments, level):
    assert Board.parse(run("generate", "--random", *arguments).out).level == level


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["generate", "--shape", "foo"], "", "'foo' is not a shape; use square, hex"),
        (["generate", "2x5/1", "--shape", "torus"], "", "each side of a torus board"),
        (["generate", "hex expert", "--shape", "torus"], "", "that level has the shape hex"),
        (["play", "--daily", "--shape", "hex"], "", "the daily board is square"),
        (["play", "hex expert", "--daily"], "", "the daily board is square"),
        (["text", "--resume", "--shape", "hex"], "", "--resume does not go with --shape"),
        (["text", "--board", "-", "--shape", "torus"], HEX, "its board has the shape hex"),
        (
            ["text", "--board", "-", "--shape", "hex"],
            b"\3\2\0\1\2\0",
            "its board has the shape square",
        ),
        (["analyze", "-", "--shape", "hex"], b"\x89PNG", "in a picture has the shape square"),
        (
            ["analyze", "-", "--shape", "square"],
            "shape: hex\n2x1x1\nHH",
            "its board has the shape hex",
        ),
        (["convert", "foo:9x9:zz"], "", "'foo' is not a shape"),
    ],
)
def test_clashes(arguments, stdin, cause):
    assert cause in run(*arguments, stdin=stdin, status=2).err


def test_the_option_gives_the_shape_where_the_text_names_none(file_with):
    code = Board.parse(SMALL).code
    for board in (file_with(SMALL), code, f"hex:{code}"):
        assert "The shape is hex." in run("text", "--board", board, "--shape", "hex").out
    position = "3x2x1\n1HH\nHHH"
    found = run_json("analyze", "-", "--shape", "hex", stdin=position)
    assert (found["shape"], found["position"]) == ("hex", f"shape: hex\n{position}")
    assert found["probabilities"] == [[None, 0.5, 0], [0.5, 0, 0]]
    assert run_json("analyze", "-", stdin=position)["shape"] == SQUARE
    drawn = run("analyze", "-", "--shape", "hex", stdin=position).out
    assert "  1|   1 50%  ok\n  2|   50%  ok  ok\n" in drawn


@pytest.mark.parametrize("shape", OTHERS)
def test_a_game_is_played_resumed_reviewed_and_exported(shape, tmp_path, monkeypatch):
    board = generate(seed=3, shape=shape)
    first, *rest = winning_lines(board)
    out = run("text", "--style", "spoken", "--board", board.code, stdin=first).out
    assert SHAPES[shape].about in out
    out = run("text", "--resume", stdin="".join(rest)).out
    assert f"shape: {shape}\n" in out
    assert f"Board code: {board.code}" in out
    review = run_json("review", "last")
    assert (review["shape"], review["result"]) == (shape, "won")
    assert {move["verdict"] for move in review["moves"]} == {"proven"}
    assert review["fewest"] == run_json("clicks", board.code)["clicks"]
    assert "does not go with" in run("play", "--ghost", "last", "--shape", SQUARE, status=2).err

    path = tmp_path / "written"
    for form, *command in (
        ("evf", "export", "last"),
        ("rawvf", "export", "last"),
        ("mbf", "convert", board.code),
        ("mbf", "generate", "--shape", shape),
    ):
        error = run(*command, "--format", form, "--output", str(path), status=2).err
        assert f"{form.upper()} holds only square boards, and this one is {shape}" in error
        assert not path.exists()
    run("export", "last", "--output", str(path))
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "other"))
    assert run_json("import", str(path))["imported"] == 1
    assert Board.parse(run("export", "last").out.split('"')[9]) == board


def test_text_play_offsets_even_rows():
    out = run("text", "--style", "classic", "4x3/2", "--shape", "hex", stdin="1\n").out
    assert "    1 2 3 4\n1 | * * * *  |\n2 |  * * * * |\n3 | * * * *  |\n" in out


def test_spoken_play_names_the_true_neighbours():
    typed = "around 1 1\naround 2 2\n"
    out = run("text", "3x3/1", "--style", "spoken", "--shape", "knight", stdin=typed).out
    assert "Its neighbours: hidden at (3,2) and (2,3)." in out
    assert "Its neighbours: none." in out
    assert "around it" not in out


@pytest.mark.parametrize("shape", OTHERS)
def test_the_bot_plays_each_shape(shape):
    found = run_json("bot", "beginner", "--shape", shape, "--games", "20", "--seed", "1")
    assert (found["level"], found["shape"], found["games"]) == ("beginner", shape, 20)
    assert found["wins"] > 5
