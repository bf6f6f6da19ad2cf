import json
import shutil

import pytest

from minesweeper import Board
from minesweeper.cli.named_game import find_record
from minesweeper.formats.load import read_game
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.rawvf import write_rawvf
from minesweeper.formats.replays.record_json import write_record
from minesweeper.importing import Importer, files_in
from minesweeper.records.record import Entry, Flaw, Move, Origin, Record
from minesweeper.records.scoring import sets_best
from minesweeper.records.statistics import by_level
from minesweeper.storage.store import Store
from tests.support.commands import SMALL, need_toollib, reference_data, run, run_json
from tests.support.sessions import given, win
from tests.support.stores import import_records, play_some


@pytest.fixture
def folder(tmp_path):
    """Two wins and two losses from another store, as records and as RAWVF."""
    (path := tmp_path / "old" / "deeper").mkdir(parents=True)
    other = Store(str(tmp_path / "other"))
    play_some(other)
    for row in other.games():
        if row.result != "unfinished":
            write = write_record if row.id < 3 else write_rawvf
            (path / f"{row.id}.txt").write_text(write(other.load(row.id)))
    other.close()
    return path.parent


def take(store, *paths, progress=int):
    importer = Importer(store)
    importer.take(list(files_in(map(str, paths))), progress)
    return importer.imported, importer.known, importer.refused


def test_games_keep_their_dates_stand_apart_earn_nothing_and_count_once(store, folder):
    own = win(given(store))
    xp = store.xp()
    assert take(store, folder) == (4, 0, [])
    assert take(store, folder, folder / "deeper" / "1.txt") == (0, 5, [])
    assert [row.started[:10] for row in store.games() if row.origin == "imported"] == [
        "2026-01-01"
    ] * 4
    assert sorted((s.category, s.games, s.wins) for s in by_level(store.games())) == [
        ("chosen", 1, 1),
        *[("imported", 2, 1)] * 2,
    ]
    assert not any(map(sets_best, store.games()))
    assert (store.xp(), store.resumable(1), find_record(store, "last")) == (
        xp,
        [],
        own.record,
    )


def test_an_export_of_a_game_that_is_here_is_known(store, file_with):
    need_toollib()
    record = win(given(store)).record
    files = [file_with(w(record), w.__name__) for w in (write_record, write_rawvf, write_evf)]
    assert take(store, *files) == (0, 3, [])


def test_a_bad_file_is_listed_with_its_reason_and_stops_no_other(folder):
    need_toollib()
    (folder / "a.avf").write_bytes(b"*rmv" + bytes(range(200)))
    (folder / "b.txt").write_text(SMALL)
    (folder / "c").write_text("Width: \x1b[2J\n")
    result = run("import", str(folder), str(folder / "missing"), "--json")
    report = json.loads(result.out)
    assert (report["imported"], report["known"]) == (4, 0)
    for entry, words in zip(
        report["refused"], ["RMV", "not a replay", "line 1", "no such"], strict=True
    ):
        assert words in entry["reason"].replace("the system cannot find", "no such")
    assert "\x1b" not in run("import", str(folder)).out
    assert "nothing was imported" in run("import", str(folder / "b.txt"), status=2).err


def test_ctrl_c_keeps_what_is_done(store, folder):
    def interrupt(done):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        take(store, folder, progress=interrupt)
    assert take(store, folder) == (1, 3, [])


def test_real_replays_are_stored_whole(tmp_path):
    need_toollib()
    report = run_json("import", str(shutil.copytree(reference_data("replays"), tmp_path / "all")))
    assert report["imported"] == 8
    assert run_json("review", "1")["clicks"]["total"] == 20
    assert {game["boards"] for game in run_json("stats")["games"]} == {"imported"}


def timed(*times, started="2013-05-22T15:12:19Z", cells=((1, 1), (5, 3), (5, 4))):
    board = Board.parse(SMALL)
    entries = [Entry(ms, Move.DIG, (cell,)) for ms, cell in zip(times, cells, strict=True)]
    return Record(board.level, "random", Origin.IMPORTED, started, entries, board)


@pytest.mark.parametrize(
    ("one", "other", "games"),
    [
        (timed(10, 500, 36_780), timed(10, 500, 36_790), 1),
        (timed(10, 36_780, 36_780), timed(10, 36_790, 36_790), 1),
        (timed(10, 500, 900), timed(10, 20, 500, 910, cells=[(1, 1), (1, 1), (5, 3), (5, 4)]), 1),
        (timed(10, 500, 900), timed(10, 501, 910), 2),
        (timed(10, 500, 900), timed(10, 500, 910, cells=[(1, 1), (5, 4), (5, 3)]), 2),
        (timed(10, 500, 900), timed(10, 500, 910, started="2013-05-22T15:12:20Z"), 2),
        (timed(10, 500, 900), timed(10, 500, 900, started="2013-05-22T15:12:20Z"), 2),
        (timed(10, 500, 900, started=""), timed(10, 500, 910, started=""), 2),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_game_is_one_whenever_its_clock_stopped(store, one, other, games, order):
    one, other = (read_game(write_rawvf(record).encode()) for record in (one, other))
    assert import_records(store, *(one, other)[::order], one, other) == games
    assert len(store.games()) == games


@pytest.mark.parametrize(
    ("written", "read"),
    [("2013-05-22T17:12:19+02:00", "2013-05-22T15:12:19Z"), ("9999-12-31T00:00:00Z", "")],
)
def test_a_game_that_was_stored_with_its_date_as_written_is_known(store, written, read):
    import_records(store, timed(10, 500, 900, started=written))
    assert import_records(store, timed(10, 500, 900, started=read)) == 0


def test_the_copy_that_says_a_game_was_unfair_stands(store):
    import_records(store, timed(10, 500, 900))
    assert import_records(store, timed(10, 500, 910)._replace(flaw=Flaw.KNOWN_BOARD)) == 0
    assert [row.flaw for row in store.games()] == [Flaw.KNOWN_BOARD]


def test_real_unfair_games_are_stored_with_no_best_time(store):
    need_toollib()
    files = [reference_data(f"faults/{name}.evf") for name in ("marked-unfair", "mines-moved")]
    assert take(store, *files) == (2, 0, [])
    assert [level.fastest for level in by_level(store.games())] == [[]]


def test_a_board_that_was_given_away_earns_nothing_and_a_new_one_does(store):
    left = given(store)
    left.close()
    store.abandon(left.saver.game)
    assert not win(given(store)).saver.award.xp
    assert win(given(store, Board.parse(SMALL + "*....\n").code)).saver.award.xp
