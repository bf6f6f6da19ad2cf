import json
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import InputError
from minesweeper.engine.game import Rules
from minesweeper.formats.replays import record_json
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.records.record import Entry, Record
from minesweeper.records.timeline import EFFECTS, Timeline
from tests.support.naive import all_cells
from tests.support.strategies import damaged, shaped_boards


@st.composite
def records(draw):
    board, entries = draw(shaped_boards()), []
    cell = st.sampled_from(all_cells(board.width, board.height))
    for ms in sorted(draw(st.lists(st.integers(0, 10**6), max_size=12))):
        move = draw(st.sampled_from([move for move in EFFECTS if move != "mines-move"]))
        cells = tuple(
            draw(cell) for _ in range(3 if EFFECTS[move].cells is None else EFFECTS[move].cells)
        )
        entries.append(Entry(ms, move, cells, "probe" * (move == "uncover")))
    rules = Rules(*(draw(st.booleans()) for _ in Rules._fields))
    return Record(board.level, "normal", "dealt", "2027-01-01T00:00:00Z", entries, board, rules)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=8,
)


def reads_or_raises_our_error(text):
    try:
        record = read_record(text)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert read_record(write_record(record)) == record


@given(records())
def test_records_round_trip(record):
    assert read_record(write_record(record)) == record


@given(damaged(records().map(lambda record: write_record(record).encode())))
def test_damaged_text(data):
    reads_or_raises_our_error(data.decode(errors="replace"))


@given(records(), JSON, st.data())
def test_any_value_in_any_place(record, value, data):
    holder = document = json.loads(write_record(record))
    while True:
        key = data.draw(
            st.sampled_from(list(holder) if type(holder) is dict else range(len(holder)))
        )
        if not (isinstance(holder[key], list | dict) and holder[key] and data.draw(st.booleans())):
            break
        holder = holder[key]
    holder[key] = value
    reads_or_raises_our_error(json.dumps(document))


@given(records(), st.data())
def test_seeking_back_equals_playing_forwards(record, data):
    steps = data.draw(st.lists(st.integers(0, len(record.entries)), min_size=1, max_size=4))
    with mock.patch("minesweeper.records.timeline._COPY_EVERY", 3):
        timeline = Timeline(record, seekable=data.draw(st.booleans()))
        for step in steps:
            timeline.seek(step)
            played = Timeline(record._replace(entries=record.entries[:step]))
            assert (timeline.game.show, timeline.summary()) == (played.game.show, played.summary())
            assert (timeline.assisted, timeline.can_undo) == (played.assisted, played.can_undo)


def test_a_newer_record_asks_for_an_upgrade():
    with pytest.raises(InputError, match="newer release"):
        read_record('{"format": "minesweeper-record", "version": 99}')


@given(records())
def test_an_older_record_passes_through_the_upgrades(record):
    text = write_record(record)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(record_json, "VERSION", record_json.VERSION + 1)
        patch.setattr(
            record_json, "UPGRADES", [*record_json.UPGRADES, lambda old: old | {"kind": "hard"}]
        )
        assert read_record(text) == record._replace(kind="hard")


@given(records())
def test_a_record_reads_the_same_when_it_is_too_long_to_take_whole(record):
    record = record._replace(entries=[Entry(0, "hint")] * 40 + record.entries)
    with mock.patch.object(record_json, "_WHOLE", 400):
        text = write_record(record)
        assert read_record(text) == record
        with pytest.raises(InputError, match="entry 2 is not like"):
            read_record(text.replace("[]],", "[]], null,", 1))
