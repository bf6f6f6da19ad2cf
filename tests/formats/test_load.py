import os
import shutil
import subprocess

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minesweeper import Board, InputError, generate
from minesweeper.errors import UnavailableError
from minesweeper.formats.load import load_board, load_record, read_any
from minesweeper.formats.mbf import write_mbf
from minesweeper.formats.replays import toollib
from minesweeper.formats.replays.mouse_events import Click
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.records.record import Move
from minesweeper.records.timeline import Timeline
from tests.support.commands import (
    SMALL,
    need_toollib,
    reference_data,
    reference_table,
    run,
    run_json,
)
from tests.support.evf import evf
from tests.support.strategies import boards, damaged


def as_rawvf(board, events="Events:\n0.00 mv (1 1)\n"):
    grid = str(board).replace(".", "0").replace("S", "0")
    head = f"Width: {board.width}\nHeight: {board.height}\nMines: {len(board.mines)}\n"
    return f"RawVF_Version: Rev5\n{head}Board:\n{grid}\n{events}".encode()


WRITERS = [write_mbf, as_rawvf, lambda b: str(b).encode(), lambda b: b.code.encode()]


@given(boards(max_side=50, max_cells=120), st.sampled_from(WRITERS))
def test_each_format_is_told_by_its_content(board, write):
    assume(board.height > 1 or write is not WRITERS[2])  # One row may be a grid that was joined.
    found = read_any(write(board))
    assert (found.level, found.mines) == (board.level, board.mines)


@given(damaged(st.builds(lambda board, write: write(board), boards(), st.sampled_from(WRITERS))))
def test_damage_gives_a_board_or_our_error(data):
    try:
        board = read_any(data)
    except (InputError, UnavailableError) as error:
        assert str(error).isprintable()
    else:
        assert Board.parse(str(board)) == board


def test_the_bytes_of_an_mbf():
    assert write_mbf(Board(3, 2, [(3, 1), (1, 2)])) == bytes([3, 2, 0, 2, 2, 0, 0, 1])


def test_rawvf_without_its_events_line():
    board = Board(3, 2, [(3, 1)])
    assert read_any(as_rawvf(board, "0.00 start\n")) == board


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes([3, 2, 0, 2, 2, 0]), "should have 8 bytes, not 6"),
        (bytes([3, 2, 0, 2, 2, 0, 2, 0]), r"lists the mine at \(3,1\) twice$"),
        (bytes([3, 2, 0, 1, 3, 0]), "off the board"),
        (b"Width: 3\nHeight: 1\nMines: 2\nBoard:\n00*\n", "line 4: the board has 1 mine"),
        (b"Width: 3\nHeight: 2\nMines: 1\nBoard:\n00*\n", "the header says 3x2"),
        (b"Width: wide\n", "line 1: width should be a whole number"),
        (b"", "empty"),
        (b"Width: 3\nHeight: 1\n", "has no Board: line"),
        (b"Width: 3\nBoard:\n00*\n", "line 2: no Height: line comes before the board"),
        (b"Width: 3\nHeight: 1\nBoard:\n0?*\n", r"line 4: '\?' is not a cell; a RAWVF board has"),
        (b"Width: 3\nHeight: 1\nBoard:\nEvents:\n", "the board is 0x0, but"),
        (b"\0\0" + b"\xaa" * 50, "no text or replay"),
    ],
    ids=repr,
)
def test_refusals(data, cause, file_with):
    with pytest.raises(InputError, match=cause):
        load_board(file_with(data))


def test_a_huge_file_is_refused(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(InputError, match="20 MB"):
        load_board(str(tmp_path / "huge"))


@pytest.mark.skipif(os.name == "nt", reason="needs /dev/zero")
def test_an_endless_file_is_refused():
    assert "20 MB" in run("convert", "/dev/zero", status=2).err


def test_the_real_sgt_mines_accepts_our_codes():
    program = shutil.which("sgt-mines", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not program or os.name == "nt":
        pytest.skip("sgt-mines is not installed")
    for level in ("beginner", "expert", "7x11/15"):
        code = generate(level, seed=1).code
        printed = subprocess.check_output([program, "--generate", "1", code], text=True)
        assert Board.parse(printed) == Board.parse(code)


def test_real_replays_reach_their_known_results():
    need_toollib()
    for row in reference_table("replays/expected.tsv"):
        record = load_record(str(reference_data("replays") / row["file"]))
        summary = Timeline(record).summary()
        is_won = summary.result == "won"
        found = [*record.level[:3], summary.three_bv, f"{summary.seconds:.3f}", is_won]
        columns = ("width", "height", "mines", "3bv", "seconds", "completed")
        assert [str(value).lower() for value in found] == [row[name] for name in columns]
        assert read_record(write_record(record)) == record


def test_an_import_is_reviewed_under_any_name_and_earns_nothing(file_with):
    need_toollib()
    path = file_with(reference_data("replays/beginner.avf").read_bytes(), "renamed.txt")
    assert run_json("review", path)["3bv"] == load_board(path).three_bv == 28
    assert run_json("stats")["xp"] == 0


OPENING = [(0, "dig", (1, 1)), (400, "flag", (4, 3)), (900, "dig", (2, 2))]


@pytest.mark.parametrize(
    ("ending", "result", "verdicts"),
    [
        ([(1500, "chord", (5, 2)), (2250, "dig", (5, 4))], "won", ["proven"] * 3),
        ([(1250, "dig", (4, 4))], "lost", ["proven", "blunder"]),
        ([(1250, "dig", (5, 3))], "unfinished", ["proven"] * 2),
    ],
)
def test_a_replay_is_read_move_for_move(file_with, ending, result, verdicts):
    need_toollib()
    board = Board.parse(SMALL)
    path = file_with(evf(board, OPENING + ending, result == "won"), "renamed.txt")
    record = load_record(path)
    moves = [*OPENING[:2], (900, "miss", (2, 2)), *ending]
    assert [(entry.ms, entry.move, *entry.cells) for entry in record.entries] == moves
    assert (record.board, record.origin) == (board, "imported")
    review = run_json("review", path)
    assert (review["result"], [move["verdict"] for move in review["moves"]]) == (result, verdicts)
    assert read_record(run("export", path).out) == record
    assert run_json("stats")["games"] == []


def test_a_replay_whose_clicks_do_not_reach_its_result_is_refused(monkeypatch, tmp_path):
    need_toollib()
    monkeypatch.setattr(toollib, "_clicks", lambda _: [Click(0, Move.DIG, (1, 1))])
    data = evf(Board.parse(SMALL), [*OPENING, (1500, "chord", (5, 2)), (2250, "dig", (5, 4))], True)
    with pytest.raises(InputError, match="do not lead to the result"):
        toollib.replayed(data, str(tmp_path))


def test_a_real_rawvf():
    assert len(load_board(str(reference_data("replays/custom.rawvf"))).mines) == 10


@pytest.mark.parametrize("head", [b"*rmv", b"\x11M", b"\x03", b"4[0|"], ids=repr)
def test_a_replay_that_the_library_dislikes_leaves_nothing_behind(head, tmp_path, file_with):
    need_toollib()
    path = file_with(head + bytes(range(200)))
    assert "can't read this" in run("review", path, status=2, cwd=tmp_path).err
    assert os.listdir(tmp_path) == ["input"]


def test_without_the_extra_the_message_gives_the_command(monkeypatch, tmp_path):
    (tmp_path / "ms_toollib.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(UnavailableError, match=r'pip install "\.\[replays\]"'):
        toollib.read_replay(b"*rmv" + bytes(200))
