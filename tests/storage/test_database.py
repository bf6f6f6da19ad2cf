import os
import random
import re
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from minesweeper import generate
from minesweeper.app import start
from minesweeper.app.trainer import Trainer
from minesweeper.engine.show import FLAG
from minesweeper.errors import UnavailableError
from minesweeper.records.export import read_record
from minesweeper.records.statistics import by_level
from minesweeper.records.timeline import Timeline
from minesweeper.storage.faults import StorageError
from tests.support.commands import (
    ROOT,
    SMALL,
    read_until,
    run,
    run_json,
    text_game,
)
from tests.support.interruptions import later_schema
from tests.support.sessions import given

SAMPLES = ROOT / "tests" / "samples"
BOARD = generate("expert", seed=1)


def marks(cells):
    return "".join(f"m {x} {y}\n" for x, y in cells)


def change(home, statement):
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute(statement)


def test_reading_makes_no_folder(store, home):
    assert (store.games(), store.xp(), store.resumable(1)) == ([], 0, [])
    assert not home.exists()


@pytest.mark.parametrize("seed", range(5))
def test_a_kill_at_any_moment_keeps_every_move_that_was_shown(store, seed):
    shown, cells = random.Random(seed).randint(1, 60), sorted(BOARD.mines)[:90]
    with text_game("--board", BOARD.code) as process:
        process.stdin.write(marks(cells))
        process.stdin.flush()
        read_until(process, f"Mines left: {99 - shown}\n")
        process.kill()
    game = start.resumed_game(store).game
    kept = game.show.count(FLAG)
    assert kept >= shown
    assert all(game.at(*cell) == FLAG for cell in cells[:kept])


def test_copies_that_start_together_lose_nothing(store):
    copies = [text_game("--board", BOARD.code) for _ in range(4)]
    for copy in copies:
        copy.stdin.write(marks(sorted(BOARD.mines)[:10]))
        copy.stdin.flush()
    assert not any("not being saved" in copy.communicate()[0] for copy in copies)
    assert [len(store.load(row.id)[0].entries) for row in store.games()] == [11] * 4


def test_two_copies_never_share_a_game(store):
    given(store).close()
    with text_game("--board", BOARD.code) as first:
        read_until(first, "Mines left: 99")
        with text_game("--resume") as second:
            read_until(second, "Mines left: 2")
            assert "open in another window" in run("text", "--resume", status=1).err
            second.communicate()
        first.communicate()
    assert start.resumed_game(store).game.board == BOARD


def test_a_second_writer_that_slips_past_the_lock_gets_a_game_of_its_own(store):
    first = given(store)
    second = start.resumed_game(store)
    first.mark((4, 3))
    second.mark((4, 4))
    assert [store.load(row.id)[0] for row in store.games()] == [first.record, second.record]


def test_play_goes_on_without_a_folder_and_is_saved_once_there_is_one(store, home):
    home.write_text("a file where the folder should be")
    session = given(store)
    session.mark((4, 3))
    assert session.problem
    home.unlink()
    session.mark((4, 4))
    assert not session.problem
    assert store.load(session.saver.game)[0] == session.record


@pytest.mark.skipif(os.name == "nt", reason="needs a file size limit")
@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk(room, file_with):
    import resource

    board = file_with(SMALL)
    run("text", "--board", board, stdin="5 3\n5 4\n")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    output = run("text", "--board", board, stdin="m 4 3\n" * 9 + "5 3\n5 4\n", preexec_fn=limit).out
    assert "You won" in output
    assert room or "not being saved" in output
    assert run_json("stats", preexec_fn=limit)["games"][0]["result"] == "won"
    assert [game["result"] for game in run_json("stats")["games"]] == ["won"] * (2 if room else 1)


@pytest.mark.parametrize(
    ("update", "cause"),
    [
        ("entries SET cells = '99,99' WHERE game", "game 2 is damaged"),
        ("entries SET move = 'teleport' WHERE game", "knows no move 'teleport'"),
        ("games SET kind = 'cursed' WHERE id", "knows no kind 'cursed'"),
        ("games SET origin = 'duel' WHERE id", "knows no origin 'duel'"),
        ("layouts SET rules = 'flags_win torus' WHERE game", "knows no rule 'torus'"),
    ],
)
def test_a_game_that_cannot_be_read_stays_as_it_is_and_blocks_no_other(store, home, update, cause):
    sound = given(store)
    given(store, BOARD.code).close()
    change(home, f"UPDATE {update} = 2")
    before = store.row(2)
    with pytest.raises(UnavailableError, match=cause):
        start.resumed_game(store, 2)
    assert cause in run("text", "--resume", status=1).err
    assert start.resumed_game(store).record == sound.record
    assert cause in store.take_notices()[0].lower()
    assert store.row(2) == before


def test_a_newer_database_is_left_untouched(store, home, file_with):
    given(store).close()
    store.close()
    change(home, "PRAGMA user_version = 99")
    before = (home / "games.db").read_bytes()
    assert "newer release" in run("stats", status=1).err
    output = run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n").out
    assert "newer release" in output
    assert "You won" in output
    assert (home / "games.db").read_bytes() == before


@pytest.fixture
def version_1(home):
    home.mkdir()
    shutil.copy(SAMPLES / "games-v1.db", home / "games.db")


def test_the_version_1_database_opens_whole(version_1, store):
    rows = store.games()
    assert [(str(row.level), row.origin, row.result, row.assisted) for row in rows] == [
        ("beginner", "dealt", "won", 0),
        ("expert", "chosen", "lost", 1),
        ("beginner", "daily", "won", 0),
        ("intermediate", "dealt", "unfinished", 0),
    ]
    for row in rows:
        assert Timeline(store.load(row.id)[0]).summary().result == row.result
    assert store.xp() == 5000 + sum(row.xp for row in rows)
    assert start.resumed_game(store).game.mines_left == 39
    for row in rows:
        assert row.no_flags == Timeline(store.load(row.id)[0]).summary().no_flags
    assert [game.id for stats in by_level(rows) for game in stats.best] == [1]


def test_the_version_1_record_opens_whole(version_1, store):
    record = read_record((SAMPLES / "record-v1.json").read_text())
    assert record == store.load(2)[0]._replace(seed=None)


def test_the_version_2_samples_open_whole(home, store):
    home.mkdir()
    shutil.copy(SAMPLES / "games-v2.db", home / "games.db")
    assert [
        (row.origin, row.result, row.guesses, row.flaw, row.no_flags) for row in store.games()
    ] == [
        ("imported", "unfinished", "luck", "", 1),
        ("chosen", "won", "fair", "", 1),
        ("dealt", "won", "luck", "break", 1),
    ]
    assert read_record((SAMPLES / "record-v2.json").read_text()) == store.load(1)[0]
    assert len(Trainer(store, []).progress.cards) == 1


def test_a_later_schema_migrates_the_sample(version_1, store):
    with later_schema("ALTER TABLE games ADD COLUMN note"):
        assert len(store.games()) == 4
    with pytest.raises(StorageError, match="newer release"):
        store.games()


@pytest.mark.skipif(sys.platform != "linux", reason="the folders of Linux")
def test_the_usual_folders(monkeypatch, tmp_path):
    monkeypatch.delenv("MINESWEEPER_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    run("text", stdin="1 1\n")
    assert (tmp_path / "minesweeper" / "games.db").exists()


def test_no_query_numbers_its_placeholders():
    """Python 3.12.0 to 3.12.3 warn on `?1`, and Ubuntu 24.04 ships the last of them."""
    sources = (ROOT / "minesweeper" / "storage").glob("*.py")
    assert not [path.name for path in sources if re.search(r"\?\d", path.read_text("utf-8"))]
