"""RAWVF as other programs write it."""

import pytest

from minesweeper import Board, InputError
from minesweeper.formats.load import load_record, read_any
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.rawvf import misreadings_of, write_rawvf
from minesweeper.formats.replays.record_json import write_record
from minesweeper.records.record import Entry, Flaw, Move, Origin, Record
from minesweeper.records.statistics import by_level
from minesweeper.records.timeline import Timeline
from tests.support.commands import (
    SMALL,
    need_toollib,
    reference_data,
    run,
)
from tests.support.stores import import_records

BOARD = Board.parse(SMALL)
BOTH = "lc rc lr rr"


def clicks(chord=BOTH):
    """A win on the small board."""
    flags = [("rc rr", 4, 3), ("rc rr", 4, 4)]
    return [("lc lr", 1, 1), *flags, (chord, 5, 2), ("lc lr", 5, 4)]


def rawvf(*head, moves=None, size=16, end=""):
    lines = ["Width: 5", "Height: 4", *head, "Board:", "00000\n00000\n000*0\n000*0", "Events:"]
    for second, (kinds, x, y) in enumerate(moves or clicks()):
        place = f"({size * x - 1} {size * y - 1})"
        lines += [f"{second}.000 {kind} {x} {y} {place}" for kind in kinds.split()]
    return "\n".join([*lines, end])


def read(*head, **more):
    return read_any(rawvf(*head, **more).encode())


@pytest.mark.parametrize(
    "text",
    [
        rawvf("SquareSize: 24", size=24),
        rawvf("squaresize:8", size=8),
        rawvf("SuperClick: On", moves=clicks("lc lr")),
        rawvf("SuperClick: On"),
        rawvf(moves=clicks("sc lr")),
        rawvf(moves=clicks("mc mr")),
        rawvf("Mines: 2", "Status: Won", "Mode: Classic", "Autoflag: Off", end="4.0 won"),
    ],
)
def test_each_writers_way_gives_the_same_game(text):
    record = read_any(text.encode())
    assert record == read()
    assert Timeline(record).summary().result == "won"
    assert Timeline(record).clicks[:3] == (2, 2, 1)


def test_without_superclick_a_left_click_on_a_number_does_nothing():
    assert read(moves=clicks("lc lr")).entries[3].move == Move.MISS


@pytest.mark.parametrize(
    ("head", "toggle", "last"),
    [("QuestionMarks: On", "", "question"), ("", "mt", "question"), ("Marks: On", "mt", "flag")],
)
def test_question_marks_are_on_by_either_name_or_by_an_event(head, toggle, last):
    moves = [("lc lr", 1, 1), (f"{toggle} rc rr rc rr", 4, 3)]
    assert read(head, moves=moves).entries[-1].move == last


@pytest.mark.parametrize(
    ("written", "started"),
    [
        ("4.6.2021.12:39:02:3390", "2021-06-04T12:39:02Z"),
        ("14.6.2021.9:05:02:17", "2021-06-14T09:05:02Z"),
        ("04.11.2021", "2021-11-04T00:00:00Z"),
        ("2021/6/4 12:39", "2021-06-04T12:39:00Z"),
        ("2021-06-04T14:39:02.500+02:00", "2021-06-04T12:39:02Z"),
        ("1622810342000", "2021-06-04T12:39:02Z"),
        ("31.2.2021", ""),
    ],
)
def test_dates(written, started):
    assert read(f"Timestamp: {written}").started == started


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (rawvf("Status: won", moves=clicks()[:-1]), "do not reach its stated win"),
        (rawvf(moves=clicks()[:-1], end="9.5 won"), "do not reach its stated win"),
        (rawvf("Status: loss"), "do not reach its stated loss"),
        (rawvf("Status: lost", moves=clicks()[:-1]), "do not reach its stated loss"),
        (rawvf("SquareSize: 0"), "line 3: a square"),
        (rawvf("SquareSize: big"), "line 3: squaresize should be a whole number"),
        (rawvf("Mines: 3"), "2 mines, but the header says 3"),
        (rawvf("SuperFlag: On"), "SuperFlag on"),
        (rawvf() + rawvf(), "a second board"),
    ],
)
def test_what_would_be_another_game_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_any(text.encode())


def without_board_line(text):
    return text.replace("Board:", "RAW_3BV:   3  \nRAW_ZiNi:   ")


def test_the_rows_may_follow_the_header_at_once():
    text = without_board_line(rawvf()).replace("\n1.000 rr", "\nCell pressed 2 2\n1.000 rr")
    assert read_any(text.encode()) == read()
    with pytest.raises(InputError, match="a second board"):
        read_any((text + text).encode())
    with pytest.raises(InputError, match="5x3, but the header says 5x4"):
        read_any(text.replace("00000", "0?000", 1).encode())


def test_a_number_on_a_line_of_the_header_is_no_row():
    assert read("Comment: my try number", "100") == read()


OVER_A_FLAG = [("rc rr", 2, 2), ("lc lr", 1, 1), ("lc lr", 5, 3), ("lc lr", 5, 4)]


@pytest.mark.parametrize(("program", "result"), [("LlamaSweeper", "won"), ("Other", "unfinished")])
def test_only_llamasweepers_openings_take_flags_off(program, result):
    assert Timeline(read(f"Program: {program}", moves=OVER_A_FLAG)).summary().result == result


@pytest.mark.parametrize(
    "moves", [OVER_A_FLAG, [*OVER_A_FLAG[:2], ("lc lr", 4, 3)], [("rc rr", 3, 3), *OVER_A_FLAG[1:]]]
)
def test_importing_again_mends_a_llamasweeper_game(store, file_with, moves):
    head = "SquareSize: 64", "Timestamp: 2021-06-04T12:39:02Z"
    import_records(store, read(*head, moves=moves, size=64))
    text = rawvf("Program: LlamaSweeper", *head, moves=moves, size=64)
    for _ in range(2):
        run("import", file_with(text))
    (row,) = store.games()
    assert store.load(row.id) == read_any(text.encode())


def test_the_replays_that_other_writers_make():
    for name, ms in (("opening-over-a-flag", 1000), ("no-board-line", 2500)):
        record = load_record(str(reference_data(f"faults/{name}.rawvf")))
        assert Timeline(record).summary()[:2] == ("won", ms)
    assert str(record.board).replace("S", ".").split() == ["..*...", "......", "....**", "*....."]


def best_times(store):
    return [row.ms for level in by_level(store.games()) for row in level.fastest]


@pytest.mark.parametrize(
    ("mode", "times"), [("Upk", []), ("Cheat (hinted)", []), ("UPK", []), ("Classic NG", [4000])]
)
def test_a_known_board_sets_no_best_time(store, file_with, mode, times):
    run("import", file_with(rawvf(f"Mode: {mode}")))
    assert (len(store.games()), best_times(store)) == (1, times)


@pytest.mark.parametrize("write", [write_record, write_rawvf, write_evf])
@pytest.mark.parametrize(
    ("changes", "times"),
    [
        ({}, [4000]),
        ({"origin": Origin.DEALT}, [4000]),
        ({"origin": Origin.CHOSEN}, []),
        ({"flaw": Flaw.KNOWN_BOARD}, []),
        ({"origin": Origin.DEALT, "flaw": Flaw.BREAK}, []),
    ],
)
def test_no_format_makes_a_time_fair(store, file_with, write, changes, times):
    if write is write_evf:
        need_toollib()
    run("import", file_with(write(read()._replace(**changes))))
    assert (len(store.games()), best_times(store)) == (1, times)


def misreading_of(text):
    (record,) = misreadings_of(text)
    return record


def stored_by_the_last_release(store, started, *moves):
    entries = [Entry(1000 * n, Move(move), ((x, y),)) for n, (move, x, y) in enumerate(moves)]
    record = Record(BOARD.level, "random", Origin.IMPORTED, started, entries, BOARD)
    import_records(store, record)


RIGHT = [("dig", 1, 1), ("flag", 4, 3), ("flag", 4, 4), ("chord", 5, 2), ("dig", 5, 4)]


@pytest.mark.parametrize(
    ("text", "misread"),
    [
        (rawvf("Timestamp: 4.6.2021.12:39:02:3390"), RIGHT),
        (rawvf("Mode: Upk"), RIGHT),
        (rawvf("SuperClick: On", moves=clicks("lc lr")), [*RIGHT[:3], ("miss", 5, 2), RIGHT[4]]),
        (
            rawvf("SquareSize: 24", size=24, moves=[("lc lr", 1, 1), ("lc lr", 3, 3)]),
            [("dig", 2, 2), ("miss", 5, 4)],
        ),
    ],
)
def test_importing_again_puts_a_misread_game_right(store, file_with, text, misread):
    stored_by_the_last_release(store, "", *misread)
    stored_by_the_last_release(store, "", ("dig", 4, 3))  # Another game on that board.
    for _ in range(2):
        run("import", file_with(text))
    other, game = sorted((store.load(row.id) for row in store.games()), key=lambda r: len(r[4]))
    right = read_any(text.encode())
    assert (game.entries, game.started, game.flaw) == (right.entries, right.started, right.flaw)
    assert len(other.entries) == 1


@pytest.mark.parametrize(("mode", "flaw"), [(1, ""), (3, "known-board"), (4, "known-board")])
def test_the_modes_of_a_real_mvf(file_with, mode, flaw):
    need_toollib()
    data = bytearray(reference_data("replays/expert.mvf").read_bytes())
    data[82] = mode
    assert load_record(file_with(bytes(data))).flaw == flaw


@pytest.mark.parametrize(
    ("written", "started"),
    [
        ("04.06.2021.12:39:02:3390", "2021-06-04T12:39:02Z"),
        ("04.06.2021.9:39:02", "2021-06-04T00:00:00Z"),
        ("4.6.2021.12:39:02", ""),
        ("2021/06/04", ""),
        ("2021-06-04T12:39:02Z", "2021-06-04T12:39:02Z"),
    ],
)
def test_the_dates_that_the_last_release_stored(written, started):
    assert misreading_of(rawvf(f"Timestamp: {written}")).started == started


def test_the_moves_that_the_last_release_stored():
    assert misreading_of(rawvf()) == read()
    shifted = misreading_of(rawvf(moves=clicks("sc lr")))
    assert [entry.move for entry in shifted.entries] == ["dig", "flag", "flag", "dig"]
    moves = [("lc lr", 1, 1), ("mt rc rr rc rr", 4, 3)]
    assert misreading_of(rawvf("Marks: On", moves=moves)).entries[-1].move == "question"
