"""Our measures and our exports, held against ms-toollib."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from minesweeper import Board, InputError, generate
from minesweeper.engine.game import Rules
from minesweeper.formats.load import load_record, read_any
from minesweeper.formats.replays import toollib
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.mouse_events import MouseEvent, played
from minesweeper.formats.replays.rawvf import write_rawvf
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.stored import as_import, stored_import
from minesweeper.records.timeline import Timeline
from minesweeper.records.zini import islands, zini
from tests.support.commands import SMALL, need_toollib, reference_data, reference_table
from tests.support.evf import evf, evf_of_events
from tests.support.naive import all_cells
from tests.support.strategies import boards

MOVES = [Move.DIG, Move.DIG, Move.FLAG, Move.FLAG, Move.CHORD, Move.FLAG_CHORD, Move.QUESTION]


def ours(record):
    summary, board = Timeline(record).summary(), record.board
    clicks = summary.clicks
    counts = clicks.left, clicks.right, clicks.chord, clicks.total, clicks.effective
    return summary.solved, *counts, zini(board), len(board.openings), islands(board)


def video_of(data):
    video = need_toollib().EvfVideo(raw_data=data)
    video.parse()
    video.analyse()
    video.current_time = 1e9
    return video


def theirs(v):
    return v.bbbv_solved, v.left, v.right, v.double, v.cl, v.ce, v.zini, v.op, v.isl


@st.composite
def games(draw):
    """Most digs are safe, so that games go on for a while."""
    board = draw(boards(max_side=7, max_cells=42))
    record = Record(board.level, "random", Origin.DEALT, "2026-03-04T05:06:07Z", [], board)
    timeline, cells = Timeline(record), st.sampled_from(all_cells(board.width, board.height))
    script = draw(
        st.lists(st.tuples(st.sampled_from(MOVES), cells, st.integers(0, 9)), max_size=40)
    )
    for move, cell, die in [*script, (Move.DIG, board.with_start().start, 0)]:
        unflagged = move == Move.QUESTION and timeline.game.at(*cell) not in (10, 11)
        if not (
            timeline.ending or unflagged or (move == Move.DIG and cell in board.mines and die < 9)
        ):
            ms = (timeline.ms + 37 * die) * (timeline.game.opened > 0)
            record.entries.append(Entry(ms, move, (cell,)))
            timeline.advance()
    return record


@settings(max_examples=400)
@given(games())
def test_the_library_reads_our_evf_as_we_measure_it(tmp_path, record):
    summary = Timeline(record).summary()
    if not summary.solved and summary.result != "lost":
        return
    video = video_of(data := write_evf(record))
    assert theirs(video) == ours(record)
    assert (video.is_completed, round(1000 * video.rtime)) == (summary.result == "won", summary.ms)
    assert not data[1] & 0x60  # Official, and fair.
    again = toollib.replayed(data, str(tmp_path)).record
    assert (ours(again), again.started) == (ours(record), record.started)


@given(games())
def test_our_rawvf_reads_back_as_the_same_game(record):
    if Timeline(record).game.opened:
        again = read_any(write_rawvf(record).encode())
        assert (again.board.mines, again.started) == (record.board.mines, record.started)
        read, played = Timeline(again).summary(), Timeline(record).summary()
        assert read[:4] == played[:4]
        assert read.clicks._replace(idle=0) == played.clicks._replace(idle=0)


def test_a_game_in_which_a_question_mark_was_taken_off_can_be_written():
    board = Board.parse("...*")
    moves = [Move.FLAG, Move.QUESTION, Move.QUESTION]
    entries = [Entry(0, Move.DIG, ((3, 1),)), *(Entry(9, move, ((1, 1),)) for move in moves)]
    entries.append(Entry(20, Move.DIG, ((1, 1),)))
    record = Record(board.level, "random", Origin.DEALT, "2026-03-04T05:06:07Z", entries, board)
    assert Timeline(read_any(write_rawvf(record).encode())).summary().result == "won"


GESTURES = [
    "lc lr",
    "rc rr",
    "lc rc lr rr",
    "rc lc lr rr",
    "rc lc rr lr",
    "lc rc rr rc rr lr",
    "mc mr",
]


@settings(max_examples=300)
@given(boards(max_side=5), st.lists(st.tuples(st.sampled_from(GESTURES), st.integers(0, 30))))
def test_any_gestures_are_counted_as_the_library_counts_them(tmp_path, board, script):
    cells = [*all_cells(board.width, board.height), None]
    events = [("lc", board.with_start().start), ("lr", board.with_start().start)]
    for gesture, number in script:
        if (cell := cells[number % len(cells)]) or gesture != "mc mr":
            events += [(kind, cell) for kind in gesture.split()]
    mouse = played(board, (MouseEvent(n, k, c or (0, 0)) for n, (k, c) in enumerate(events)), False)
    data = evf_of_events(
        board, [(n, *e) for n, e in enumerate(events)], Timeline(mouse).game.status == "won"
    )
    assert (
        ours(mouse) == theirs(video_of(data)) == ours(toollib.replayed(data, str(tmp_path)).record)
    )


@pytest.mark.parametrize("level", ["beginner", "expert", "24x30/180", "20x20/20"])
def test_zini_is_the_librarys(level):
    for seed in range(40):
        board = generate(level, seed=seed, no_guess=False)
        rows = [
            [
                -1 if (x, y) in board.mines else board.numbers[board.grid.index(x, y)]
                for x in range(1, board.width + 1)
            ]
            for y in range(1, board.height + 1)
        ]
        assert zini(board) == need_toollib().cal_zini(rows)


def test_real_replays_have_the_librarys_measures():
    need_toollib()
    names = "solved left right chord total effective zini openings islands"
    for row in reference_table("replays/expected.tsv"):
        record = load_record(str(reference_data("replays") / row["file"]))
        assert ours(record) == tuple(int(row[name]) for name in names.split())
        assert record.started.startswith("20")
        assert theirs(video_of(write_evf(record))) == ours(record)


def small_game(*moves, rules=Rules()):  # noqa: B008
    board = Board.parse(SMALL)
    entries = [
        Entry(100 * n, Move(move), tuple(cells))
        for n, (move, *cells) in enumerate([("start", (1, 1)), *moves])
    ]
    return Record(board.level, "normal", Origin.CHOSEN, "", entries, board, rules)


@pytest.mark.parametrize("write", [write_evf, write_rawvf])
@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (small_game(("flag", (4, 3)), ("undo",)), "an undo"),
        (small_game(("uncover", (4, 3))), "a power-up"),
        (small_game(("flag", (4, 3)), ("flag", (4, 4)), rules=Rules(flags_win=True)), "the rules"),
        (
            small_game(("flag", (5, 3)), ("dig", (5, 3)), rules=Rules(flags_protect=False)),
            "the rules",
        ),
    ],
)
def test_what_a_format_cannot_hold_is_refused(write, record, cause):
    form = write.__name__.removeprefix("write_").upper()
    with pytest.raises(InputError, match=f"^{form} has no place for {cause}.*--format record$"):
        write(record)


def test_flagging_around_is_a_click_for_each_flag():
    assert Timeline(small_game(("flag-chord", (3, 3)))).clicks[:4] == (1, 2, 0, 3)


def test_question_marks_in_a_rawvf_are_no_flags():
    head = "Width: 5\nHeight: 1\nMines: 1\nMarks: {}\nBoard:\n00*00\n0 lc (0 0)\n0 lr (0 0)\n"
    for marks, left in (("on", 1), ("off", 0)):
        record = read_any((head.format(marks) + "1 rc (40 8)\n1 rr (40 8)\n" * 3).encode())
        assert Timeline(record).game.mines_left == left


def test_a_bad_click_in_a_rawvf_is_named_by_its_line():
    with pytest.raises(InputError, match="line 7: a click looks like"):
        read_any(b"Width: 2\nHeight: 1\nMines: 1\nBoard:\n0*\n0 lc (0 0)\n0 lr (nowhere)\n")


def test_a_lost_evf_of_version_0_is_no_mvf_and_an_old_mvf_is_one():
    old = bytes([0, 0]) + write_evf(small_game(("dig", (4, 3))))[3:] + bytes(50)
    assert toollib.replay_format(old) == "EVF"
    assert toollib.replay_format(bytes([8, 8, 0, 2, 1, 1, 8, 8]) + bytes(range(200))) == "MVF"


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"*rmv", "RMV"),
        (b"x" * 3000 + b"RealTime:", "AVF"),
        (b"4..[0|", "AVF"),
        (b"5..[0|", None),
        (b"\x11M" + b"\xff" * 99, "MVF"),
        (b"\x11M" + b"\xff" * 98, None),
        (b"\0\0" + b"\xff" * 99, "MVF"),
        (bytes([8, 9, 0, 1, 8, 9]) + bytes(99), "MVF"),
        (bytes([8, 9, 0, 1, 9, 9]) + bytes(99), None),
        (bytes([8, 9, 0, 1, 8, 10]) + bytes(99), None),
        (bytes([8, 9, 0, 0]) + bytes(99), None),
        (bytes([8, 9, 0, 30]) + bytes(110), None),
        (bytes([4, 0, 0, 2, 2, 0, 3, 5]) + bytes(33), "EVF"),
        (bytes([2, 0, 2, 2, 0, 1, 5]) + bytes(34), "EVF"),
        (bytes([3, 0, 0, 2, 2, 0, 4, 5]) + bytes(33), None),
        (bytes([3, 0, 0, 2, 2, 0, 3, 4]) + bytes(33), None),
        (bytes([3, 0, 0, 2, 2, 0, 0, 5]) + bytes(33), None),
        (b"\x04" + bytes(60), "EVF"),
        (b"\x04" + bytes(59), None),
        (b"\x05" + bytes(60), None),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_replay_is_told_by_its_marks_or_by_sizes_that_make_sense(data, name):
    assert toollib.replay_format(data) == (name or "")


def test_why_a_replay_cannot_be_read():
    cause = "replay: it is damaged, or its version is unsupported"
    assert toollib.unreadable("AVF") == f"can't read this AVF {cause}"
    assert toollib.unreadable("MVF").endswith(f"{cause} (of MVF, only version 0.97 is read)")
    with pytest.raises(InputError, match=r"^this RMV replay is over 2 MB"):
        toollib.read_replay(b"*rmv" + bytes(2_000_000))


@pytest.mark.parametrize(
    ("summary", "mode", "flaw"),
    [
        *[(0xA0, mode, "") for mode in (0, 4, 5, 6)],
        *[(0xA0, mode, "known-board") for mode in (1, 2, 7, 8, 9, 10)],
        (0x80, 0, "known-board"),
        (0xC0, 5, "known-board"),
    ],
)
def test_an_evf_is_fair_by_its_mark_and_its_mode(tmp_path, summary, mode, flaw):
    need_toollib()
    moves = [(0, "dig", (1, 1)), (500, "dig", (5, 3)), (900, "dig", (5, 4))]
    data = bytearray(evf(Board.parse(SMALL), moves, won=True))
    data[1], data[9] = summary, mode
    assert toollib.replayed(bytes(data), str(tmp_path)).record.flaw == flaw


@pytest.mark.parametrize("name", ["expert.avf", "expert.evf", "expert.mvf", "intermediate.rmv"])
def test_real_ranked_games_are_fair(name):
    need_toollib()
    assert not load_record(str(reference_data("replays") / name)).flaw


@given(games())
def test_a_replay_that_is_played_once_is_stored_as_its_record_is(tmp_path, record):
    need_toollib()
    assume(Timeline(record).summary().solved)
    data = bytearray(write_evf(record))
    data[12:15] = (int.from_bytes(data[12:15]) + 70).to_bytes(3)  # Its clock ran on.
    timeline = toollib.replayed(bytes(data), str(tmp_path))
    assert stored_import(timeline) == as_import(timeline.record)
