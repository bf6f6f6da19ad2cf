"""`--output`."""

import errno
import os

import pytest

from minesweeper.cli.output import open_output
from minesweeper.errors import InputError, UnavailableError
from tests.support.commands import SMALL, run


@pytest.mark.parametrize(
    "line",
    [
        "generate --seed 1 --count 3",
        "generate --seed 1 --count 3 --format code",
        "generate 10x10/10 --seed 1 --format mbf",
        "convert 5x4:u00042",
        "convert 5x4:u00042 --format mbf",
        "export last",
        "export last --format evf",
        "export last --format rawvf",
    ],
)
def test_the_file_has_what_would_be_printed_and_is_never_overwritten(line, tmp_path, file_with):
    if line.startswith("export"):
        run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n")
    path = tmp_path / "written"
    assert run(*line.split(), "--output", str(path)).out == ""
    assert path.read_bytes() == run(*line.split()).stdout != b""
    path.write_text("mine")
    assert "overwrites no file" in run(*line.split(), "--output", str(path), status=2).err
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("generate 9x9/70 --output out", 1, "no-guess"),
        ("convert missing --output out", 2, "missing: "),
        ("export last --output out", 2, "no game"),
        ("generate --output no/out", 2, "no folder no"),
        ("generate --output .", 2, "not of a folder"),
    ],
)
def test_a_failure_leaves_no_file(line, status, cause, tmp_path):
    (folder := tmp_path / "folder").mkdir()
    assert cause in run(*line.split(), status=status, cwd=folder).err
    assert os.listdir(folder) == []


def test_a_full_disk_leaves_no_file(tmp_path):
    (folder := tmp_path / "folder").mkdir()
    with pytest.raises(UnavailableError, match="No space"), open_output(str(folder / "out")):
        raise OSError(errno.ENOSPC, "No space left")
    assert os.listdir(folder) == []


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "out"
    with pytest.raises(InputError, match="exists"), open_output(str(path)):
        path.write_text("mine")
    assert path.read_text() == "mine"


def test_binary_on_a_terminal_points_to_the_option(terminal):
    program = terminal("generate", "--format", "mbf")
    assert program.finish() == 2
    assert "--output name.mbf" in program.text
