from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board, analyze
from minesweeper.clicks.fewest import fewest_clicks
from minesweeper.coach.waste import (
    ClickReport,
    Waste,
    Wasted,
    better_way,
    click_report,
    wasted_clicks,
)
from minesweeper.formats.replays.record_json import write_record
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.timeline import Timeline
from tests.support.commands import reference_data, run, run_json
from tests.support.naive import all_cells
from tests.support.pupils import moves_of, played
from tests.support.sessions import given as given_game
from tests.support.strategies import shaped_boards

# After the start, the corner 1 at (2,2) proves the mine at (3,3).
ROOM = "S...\n....\n..*.\n....\n*..*\n"


def game(grid, *moves):
    board = Board.parse(grid)
    entries = [Entry(0, Move(move), (cell,)) for move, cell in [("dig", board.start), *moves]]
    return Record(board.level, "random", Origin.IMPORTED, "", entries, board)


def told(record):
    return [
        (
            w.kind,
            w.clicks,
            better_way(w, Timeline(record, w.step).game, record.entries[w.step]).text,
        )
        for w in wasted_clicks(record)
    ]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([("chord", (4, 2))], [("idle", 1, "did nothing: the 1 had 0 flags")]),
        (
            [("flag", (3, 3)), (Move.MISS_CHORD, (4, 2))],
            [("spare_flags", 1, ""), ("idle", 1, "did nothing.")],
        ),
        ([("dig", (1, 1))], [("idle", 1, "did nothing: the cell was open already")]),
        (
            [("flag", (3, 3)), ("flag", (3, 3))],
            [("spare_flags", 1, "No chord used this flag"), ("spare_flags", 1, "off again")],
        ),
        (
            [("flag", (3, 3)), ("chord", (4, 2))],
            [("poor_chords", 1, "1 flag just for this chord, which dug 1 cell. Digging instead")],
        ),
    ],
)
def test_each_kind_of_waste_with_its_words(moves, expected):
    found = told(game(ROOM, *moves))
    assert [one[:2] for one in found] == [one[:2] for one in expected]
    assert all(words in text for (*_, words), (*_, text) in zip(expected, found, strict=True))


def test_a_missed_chord_could_be_proven_and_would_open_the_cells_that_were_dug():
    record = played(moves_of(1), Random(1))
    record.entries[1:1] = [Entry(0, Move.FLAG, (min(record.board.mines),))] * 2
    missed = [one for one in wasted_clicks(record) if one.kind == Waste.MISSED_CHORDS]
    assert len(missed) > 3
    for one in missed:
        board = Timeline(record, one.step).game
        flags = list(map(board.grid.cell, one.flags))
        assert analyze(board.position).mines.issuperset(flags)
        assert f"saves {len(one.opens) - len(flags) - 1} click" in better_way(one, board, None).text
        for cell in flags:
            board.flag(*cell)
        assert set(board.chord_targets(*board.grid.cell(one.at))) >= set(one.opens)


def test_a_game_with_no_flags_misses_no_chord_and_is_set_beside_the_3bv(file_with):
    record = played(moves_of(1), Random(1))
    assert wasted_clicks(record) == []
    path = file_with(write_record(record))
    text, report = run("review", path).out, run_json("review", path)
    assert f"; {report['3bv']} would do with no flags." in text and "missed" not in text
    assert report["fewest"] == fewest_clicks(record.board).clicks < report["3bv"]
    assert sum(report["waste"].values()) == report["clicks"]["total"] - report["fewest"]


def test_lucky_digs_around_a_number_that_proves_nothing_are_no_missed_chord():
    assert told(game("....\n.*..\n..S.\n....\n****\n", *[("dig", (x, 4)) for x in (2, 3, 4)])) == []


# The 1s at (2,3) and (2,5) share the mine between them, and nothing floods.
SHAFT = "***\n...\n.S.\n.*.\n...\n...\n***\n"
FLAG_THE_MINE = ("flag", (2, 4))


def digs(*cells):
    return [("dig", cell) for cell in cells]


def missed_chords(*moves):
    return [text for kind, _, text in told(game(SHAFT, *moves)) if kind == Waste.MISSED_CHORDS]


def test_no_chord_is_recommended_beside_a_wrong_flag():
    row = digs((1, 2), (2, 2), (3, 2))
    assert missed_chords(FLAG_THE_MINE, *row) == [
        "You dug 3 cells one by one. A chord at (2,3) would dig them, which saves 1 click."
    ]
    assert missed_chords(FLAG_THE_MINE, ("flag", (1, 4)), *row) == []


@pytest.mark.parametrize(
    ("dug_first", "saving"),
    [([], "2 clicks"), ([(1, 2), (2, 2), (3, 2), (1, 3), (3, 3), (1, 4)], "1 click")],
)
def test_a_missed_chord_has_a_flag_for_free_only_if_a_good_chord_needed_it(dug_first, saving):
    below = digs((2, 5), (1, 6), (2, 6), (3, 6))
    missed = missed_chords(*digs(*dug_first), FLAG_THE_MINE, ("chord", (2, 3)), *below)
    assert missed[-1].endswith(f"A chord at (2,5) would dig them, which saves {saving}.")


def test_two_chords_of_one_cell_each_are_not_worth_the_flag_that_they_share():
    moves = ("flag", (3, 3)), ("chord", (4, 2)), ("dig", (3, 4))
    record = game("S...\n....\n..*.\n....\n*...\n.*.*\n", *moves, ("chord", (4, 3)))
    assert [(one.kind, one.clicks) for one in wasted_clicks(record)] == [("poor_chords", 1)]


MOVES = st.sampled_from([Move.DIG, Move.FLAG, Move.FLAG, Move.CHORD, Move.CHORD, Move.FLAG_CHORD])


@given(shaped_boards(max_side=6), st.lists(st.tuples(MOVES, st.integers(0, 35)), max_size=60))
def test_the_parts_of_a_win_add_up_and_none_is_negative(board, script):
    """Hindsight is what is left, so it would be negative if a click were counted twice."""
    cells = all_cells(board.width, board.height)
    timeline = Timeline(record := Record(board.level, "random", Origin.DEALT, "", [], board))
    moves = [(move, cells[number % len(cells)]) for move, number in script]
    for move, cell in [*moves, *((Move.DIG, cell) for cell in cells)]:
        is_wrong = (cell in board.mines) == (move == Move.DIG) and move in (Move.DIG, Move.FLAG)
        if not (timeline.ending or is_wrong):
            record.entries.append(Entry(0, move, (cell,)))
            timeline.advance()
    report = click_report(record)
    least = board.three_bv if timeline.summary().no_flags else report.fewest.clicks
    assert sum(report.counts.values()) == timeline.clicks.total - least
    assert report.counts[Waste.IDLE] == timeline.clicks.idle
    assert min(report.counts.values()) >= 0
    assert len(report.line(78)) <= 78


def test_an_unfinished_game_gives_nothing_away(store):
    given_game(store).close()
    report = run_json("review", "last")
    assert (report["fewest"], report["fewest_exact"], report["waste"]) == (None, None, None)
    assert "would do" not in run("review", "last").out


def test_a_real_win():
    report = run_json("review", str(reference_data("experts/6.json")))
    assert sum(report["waste"].values()) == 212 - report["fewest"] and report["fewest"] < 94
    assert list(report["waste"]) == list(Waste) and min(report["waste"].values()) >= 0


def report_of(clicks, is_a_win, **counts):
    """On a board that takes two clicks."""
    wasted = [Wasted(0, Waste(kind), count, 0) for kind, count in counts.items()]
    return ClickReport(clicks, is_a_win, fewest_clicks(Board.parse(".*.\n")), wasted)


@pytest.mark.parametrize(
    ("counts", "room", "words"),
    [
        ({}, 78, " Wasted: none. Hard to avoid: 11."),
        ({"idle": 11}, 78, " Wasted: 11 did nothing."),
        (
            {"idle": 1, "poor_chords": 2},
            90,
            " Wasted: 2 on poor chords, 1 did nothing. Hard to avoid: 8.",
        ),
        ({"idle": 1, "poor_chords": 2}, 78, " Wasted: 3 (2 on poor chords). Hard to avoid: 8."),
        ({"idle": 1, "poor_chords": 2}, 58, " Wasted: 3. Hard to avoid: 8."),
        ({"idle": 1, "poor_chords": 2}, 38, ""),
    ],
)
def test_what_was_hard_to_avoid_is_never_told_as_waste(counts, room, words):
    assert report_of(13, True, **counts).line(room) == f"13 clicks; 2 would do.{words}"


def test_each_row_of_the_table_counts_clicks():
    assert report_of(21, True, idle=1, poor_chords=17).table() == [
        "21 clicks; 2 would do. Where the rest went:",
        "      1 click that did nothing",
        "     17 clicks on poor chords, where digging takes fewer",
        "      1 click hard to avoid without knowing the mines",
    ]


@pytest.mark.parametrize("won_with_help", [False, True])
def test_parts_that_do_not_lead_to_the_minimum_are_not_set_against_it(won_with_help):
    assert report_of(6, won_with_help, idle=4, missed_chords=1).table() == [
        "You wasted 5 of your 6 clicks.",
        "      4 clicks that did nothing",
        "      1 click on missed chords, where you dug cell by cell",
        "Clearing the whole board takes 2 clicks.",
    ]


def test_a_minimum_that_is_not_proven_is_called_at_most():
    unproven = fewest_clicks(Board.parse(".*.\n"))._replace(exact=False)
    assert ClickReport(13, True, unproven, []).target == "at most 2 would do"


def test_review_json_tells_a_slip_from_a_flag_that_stays(file_with):
    record = game(ROOM, ("flag", (4, 3)), ("flag", (4, 3)), ("flag", (3, 3)))
    flags = run_json("review", file_with(write_record(record)))["flags"]
    assert [flag["slip"] for flag in flags] == [True, False]
