import json

import pytest

from minesweeper import Board, InputError
from minesweeper.engine.game import Rules
from minesweeper.engine.level import Kind, Level
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.timeline import Timeline
from tests.support.commands import SMALL


def record_of(*moves, **changes):
    """On the small board, with a move each second after the start."""
    entries = [Entry(0, Move.START, ((1, 1),))]
    entries += [
        Entry(1000 * n, Move(move), tuple(cells)) for n, (move, *cells) in enumerate(moves, 1)
    ]
    board = Board.parse(SMALL)
    record = Record(board.level, Kind.NORMAL, Origin.DEALT, "2027-01-01T00:00:00Z", entries, board)
    return record._replace(**changes)


@pytest.mark.parametrize(
    ("move", "changed", "assisted", "clicks"),
    [
        (("dig", (5, 3)), True, False, 2),
        (("dig", (1, 1)), False, False, 2),
        (("flag", (5, 3)), True, False, 2),
        (("question", (5, 3)), True, False, 2),
        (("chord", (3, 3)), False, False, 2),
        (("flag-chord", (3, 3)), True, False, 3),
        (("miss-right", (5, 3)), False, False, 2),
        (("miss-chord", (5, 3)), False, False, 2),
        (("miss", (5, 3)), False, False, 2),
        (("undo",), True, True, 0),
        (("hint",), False, True, 1),
        (("odds",), False, True, 1),
        (("uncover", (5, 3)), True, True, 1),
        (("shield",), True, True, 1),
    ],
    ids=str,
)
def test_what_each_move_counts_as(move, changed, assisted, clicks):
    timeline = Timeline(record_of(move), 1)
    assert timeline.assisted is False
    assert timeline.advance() is changed
    assert (timeline.assisted, timeline.summary().clicks.total) == (assisted, clicks)


def test_help_is_never_forgotten():
    assert Timeline(record_of(("hint",), ("dig", (5, 3)))).assisted


def test_the_summary_of_each_result():
    opening = ("dig", (5, 3)), ("flag", (4, 3))
    assert Timeline(record_of(*opening)).summary()[:4] == ("unfinished", 2000, 3, 2)
    assert Timeline(record_of(*opening, abandoned=True)).summary().result == "abandoned"
    assert Timeline(record_of(*opening, ("dig", (4, 4)))).summary()[:4] == ("lost", 3000, 3, 2)
    won = Timeline(record_of(*opening, ("dig", (5, 4)))).summary()
    assert (*won[:4], won.seconds, won.speed, won.efficiency) == ("won", 3000, 3, 3, 3, 1, 0.75)
    assert (won.clicks[:4], won.no_flags) == ((3, 1, 0, 4), False)
    empty = Timeline(record_of(entries=[], board=None)).summary()
    assert (*empty[:4], empty.speed, empty.efficiency) == ("unfinished", 0, 0, 0, 0, 0)


def test_the_first_ending_stands():
    timeline = Timeline(record_of(("dig", (4, 4)), ("undo",), ("dig", (5, 3)), ("dig", (5, 4))), 0)
    seen = [(timeline.went_on, timeline.can_undo)]
    for step in range(1, 6):
        timeline.seek(step)
        seen.append((timeline.went_on, timeline.can_undo))
    assert [went_on for went_on, _ in seen] == [False] * 3 + [True] * 3
    assert [can_undo for _, can_undo in seen] == [False, False, True, False, True, False]
    assert timeline.summary()[:2] == ("lost", 1000)


def test_a_flag_before_the_first_dig_can_be_undone_until_that_dig():
    record = record_of(entries=[Entry(0, Move.FLAG, ((4, 3),)), Entry(0, Move.DIG, ((1, 1),))])
    assert [Timeline(record, step).can_undo for step in (1, 2)] == [True, False]


def test_only_a_game_that_can_go_on_is_secret():
    over = record_of(("dig", (4, 4))), record_of(abandoned=True), record_of(origin=Origin.IMPORTED)
    assert [Timeline(record).secret for record in (record_of(), *over)] == [True] + [False] * 3


def test_a_record_is_played_by_its_own_rules():
    marks = ("flag", (4, 3)), ("flag", (4, 4))
    assert Timeline(record_of(*marks, rules=Rules(flags_win=True))).game.status == "won"


@pytest.mark.parametrize("level", [Level(9, 9, 10), Level(3, 2, 5), Level(3, 3, 3), Level(1, 4, 1)])
def test_a_game_with_no_board_yet_has_its_size_and_its_mine_count(level):
    assert Timeline(record_of(level=level, board=None, entries=[])).game.board.level == level


def test_the_text_of_a_record():
    record = record_of(("hint",), abandoned=True, day="2027-01-01")
    record.entries.append(Entry(1500, Move.UNCOVER, ((5, 3),), "probe"))
    text = write_record(record)
    assert json.loads(text) == {
        "format": "minesweeper-record",
        "version": 2,
        "board": record.board.code,
        "kind": "normal",
        "origin": "dealt",
        "started": "2027-01-01T00:00:00Z",
        "day": "2027-01-01",
        "rules": {"flags_protect": True, "flags_stop_floods": True, "flags_win": False},
        "guesses": "luck",
        "abandoned": True,
        "entries": [
            [0, "start", [[1, 1]]],
            [1000, "hint", []],
            [1500, "uncover", [[5, 3]], "probe"],
        ],
    }
    assert '\n    [1000, "hint", []],\n' in text
    assert read_record(text) == record
    assert "abandoned" not in write_record(record_of())


def test_a_record_needs_no_date():
    document = json.loads(write_record(record_of()))
    del document["started"]
    assert read_record(json.dumps(document)).started == ""


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": "chess"}, "^this is not a game record; `minesweeper export` writes one$"),
        ({"version": 0}, "'0' is not a record version"),
        ({"version": True}, "'True' is not a record version"),
        ({"version": 4}, "^this record is from a newer release; upgrade the game to open it$"),
        ({"board": 1}, '^a record needs its "board", "rules" and "entries"$'),
        ({"rules": []}, "needs its"),
        ({"entries": {}}, "needs its"),
        ({"rules": {}}, "must set flags_protect, flags_stop_floods, flags_win"),
        ({"rules": dict.fromkeys(Rules._fields, 1)}, "to true or false"),
        ({"kind": "cursed"}, "knows no kind 'cursed'"),
        ({"origin": []}, r"knows no origin '\[\]'"),
        ({"started": "=cmd()"}, r"'=cmd\(\)' is not a date"),
        ({"started": "X"}, "not a date"),
        ({"day": 5}, "'5' is not a date"),
        ({"entries": [[0, "teleport", []]]}, "knows no move 'teleport'"),
        ({"entries": [[0, "hint", []], [0, "dig"]]}, "entry 2 should look like"),
        ({"entries": [[0, "dig", [[1]]]]}, "entry 1 should look like"),
        ({"entries": [[0, "hint", [], "a", "b"]]}, "entry 1 should look like"),
        ({"entries": [[0, "dig", []]]}, "entry 1: its move has the wrong number of cells"),
        ({"entries": [[0, "miss", [[9, 9]]]]}, r"entry 1: \(9,9\) is off the board"),
        ({"entries": [[5, "hint", []], [4, "hint", []]]}, "entry 2: its time is out of order$"),
        ({"entries": [[10**13, "hint", []]]}, "out of order"),
    ],
    ids=str,
)
def test_a_bad_record_is_refused_with_the_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        read_record(json.dumps(json.loads(write_record(record_of())) | changes))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"format" 1}', "^line 2: not valid JSON"),
        (
            "[" * 200_000 + "]" * 200_000,
            "^the JSON is nested too deeply, or holds too long a number$",
        ),
        ("[]", "not a game record"),
    ],
    ids=["syntax", "depth", "list"],
)
def test_bad_json(text, cause):
    with pytest.raises(InputError, match=cause):
        read_record(text)
