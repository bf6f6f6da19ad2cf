"""All that each release stored opens whole."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from minesweeper.formats.replays.record_json import read_record
from minesweeper.play import start
from minesweeper.records.statistics import by_level
from minesweeper.records.timeline import Timeline
from minesweeper.school.trainer import Trainer
from minesweeper.storage.faults import StorageError
from minesweeper.storage.schema import MIGRATIONS, migrate, version_by_tables
from minesweeper.storage.store import Store
from tests.support.commands import run
from tests.support.interruptions import later_schema
from tests.support.sessions import given, win
from tests.support.stores import (
    PAGE,
    SAMPLES,
    copy_folder,
    leaves,
    look,
    made,
    old_store,
    restore,
    with_page,
)


def install(sample, folder):
    folder.mkdir(exist_ok=True)
    shutil.copyfile(SAMPLES / sample, folder / "games.db")
    return folder / "games.db"


def results(folder):
    return [(game.result, game.ms) for game in look(folder).games.values()]


def test_the_version_1_samples(home, store):
    install("games-v1.db", home)
    rows = store.games()
    assert [(str(row.level), row.origin, row.result, row.assisted) for row in rows] == [
        ("beginner", "dealt", "won", 0),
        ("expert", "chosen", "lost", 1),
        ("beginner", "daily", "won", 0),
        ("intermediate", "dealt", "unfinished", 0),
    ]
    for row in rows:
        summary = Timeline(store.load(row.id)).summary()
        assert (row.result, row.no_flags) == (summary.result, summary.no_flags)
    assert store.xp() == 5000 + sum(row.xp for row in rows)
    assert [row.id for row in store.recent(9)] == [4, 3, 2, 1]
    assert start.resumed_game(store).game.mines_left == 39
    assert [game.id for stats in by_level(rows) for game in stats.fastest] == [1]
    record = read_record((SAMPLES / "record-v1.json").read_text())
    assert record == store.load(2)._replace(seed=None)
    assert (home / "backups" / "schema-1.db").exists()


def test_the_version_2_samples(home, store):
    install("games-v2.db", home)
    assert [
        (row.origin, row.result, row.guesses, row.flaw, row.no_flags) for row in store.games()
    ] == [
        ("imported", "unfinished", "luck", "", 1),
        ("chosen", "won", "fair", "", 1),
        ("dealt", "won", "luck", "break", 1),
    ]
    assert read_record((SAMPLES / "record-v2.json").read_text()) == store.load(1)
    assert len(Trainer(store, []).progress.cards) == 1
    assert "0 games imported, 1 here" in run("import", str(SAMPLES / "record-v2.json")).out


@pytest.mark.parametrize("missing", ["nothing", "games.db", "backups/*.db", "backups/*"])
def test_the_version_3_sample_with_its_backup_and_logs(home, missing):
    copy_folder(SAMPLES / "folder-v3", home)
    for path in home.glob(missing):
        path.unlink()
    found = look(home)
    assert results(home) == [("won", 9000), ("lost", 9001), ("unfinished", 9002), ("won", 7000)]
    assert (found.games[4].shape, len(found.tries)) == ("hex", 1)
    assert found[2:] == (["Flags", "Numbers"], 42)
    (home / "games.db").unlink()
    assert look(home) == found


def test_an_upgrade_that_can_keep_no_copy_still_lets_games_be_saved(home):
    install("games-v2.db", home)
    (home / "backups").write_text("a file where the folder should be")
    made(home, lambda store: win(given(store)))
    assert len(results(home)) == 4


def test_the_tables_tell_each_version_from_the_others():
    for version in range(1, len(MIGRATIONS) + 1):
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            migrate(db, version)
            assert version_by_tables(db) == version


@pytest.mark.parametrize("sample", ["games-v1.db", "games-v2.db", "backup-v2.db"])
def test_each_machine_gives_an_old_game_the_same_uid_and_a_second_copy(home, tmp_path, sample):
    path = install(sample, home)
    before = look(home)
    assert restore(home, SAMPLES / sample)[:4] == (0, 0, len(before.games), 0)
    restore(tmp_path / "new", SAMPLES / sample)
    path.unlink()
    assert look(home) == before == look(tmp_path / "new")
    assert not list(SAMPLES.glob("*.db?*"))


def test_granted_xp_is_added_to_what_is_here(home):
    made(home)
    xp = look(home).xp + look(install("games-v1.db", home.with_name("old")).parent).xp
    for _ in range(2):
        restore(home, SAMPLES / "games-v1.db")
        assert look(home).xp == xp


@pytest.mark.parametrize("sample", ["wal-v1", "wal-v2"])
def test_a_store_whose_last_commits_are_only_in_its_wal(home, tmp_path, sample):
    other = copy_folder(SAMPLES / sample, tmp_path / "other")
    restore(tmp_path / "new", other / "games.db")
    assert sorted(path.name for path in other.iterdir()) == ["games.db", "games.db-wal"]
    copy_folder(other, home)
    assert results(home) == results(tmp_path / "new")
    assert results(home) == [("won", 9000), ("lost", 0), ("unfinished", 0)]
    assert look(home)[2:] == (["Flags", "Numbers"] if sample == "wal-v2" else [], 20)
    assert not list(home.glob("games.db-*"))


def test_a_leftover_wal_is_not_applied_to_a_backup_that_was_copied_in(home):
    copy_folder(SAMPLES / "wal-v1", home)
    install("backup-v2.db", home)
    notices = []
    assert (look(home, notices).lessons, notices) == (["Flags", "Numbers"], [])


@pytest.mark.parametrize("with_the_store", [True, False])
def test_rescue_files_are_taken_in_once(home, with_the_store):
    path = install("backup-v2.db", home)
    if not with_the_store:
        path.unlink()
    for _ in range(2):
        for rescue in SAMPLES.glob("rescue-*"):
            shutil.copyfile(rescue, home / rescue.name)
        wins = sorted(ms for result, ms in results(home) if result == "won")
        assert (wins, look(home).xp) == ([5000, 7000, 9000][: len(wins)], 20 * len(wins))
        assert len(results(home)) == (4 if with_the_store else 2)
    before = look(home)
    assert [game.flaw for game in before.games.values() if game.ms == 5000] == ["break"]
    path.unlink()
    assert look(home) == before


def test_a_damaged_rescue_file_is_named_and_kept_and_never_stops_a_start(home):
    install("backup-v2.db", home)
    data, dice = min(SAMPLES.glob("rescue-*")).read_bytes(), random.Random(1)
    outcomes = set()
    for number in range(40):
        at, notices = dice.randrange(400), []
        junk = dice.choice([b"", b"[", b"9" * 30, b"null", b"\xff"])
        (home / f"rescue-{number}.jsonl").write_bytes(data[:at] + junk + data[at + 1 :])
        look(home, notices)
        outcomes.add((bool(notices), (home / f"rescue-{number}.jsonl.damaged").exists()))
    assert outcomes == {(False, False), (True, True)}


def test_an_old_store_that_is_gone_comes_back_from_its_backups(home):
    (home / "backups").mkdir(parents=True)
    shutil.copyfile(SAMPLES / "backup-v2.db", home / "backups" / "auto-20260101-000000.db")
    assert len(results(home)) == 3


def test_old_games_that_are_alike_in_every_way_are_each_kept(home):
    path = old_store(home / "games.db", 9)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE games SET started = ''")
    assert len(results(home)) == 9


@pytest.mark.sweep
def test_one_destroyed_leaf_of_two_thousand_games_costs_under_five_percent(home, tmp_path):
    data, dice, lost = old_store(home / "games.db", 2000).read_bytes(), random.Random(3), []
    before = look(home)
    for page in leaves(data)[:: len(leaves(data)) // 14]:
        (folder := tmp_path / str(page)).mkdir()
        (folder / "games.db").write_bytes(with_page(data, page, dice.randbytes(PAGE)))
        found = look(folder)
        assert found.games.items() <= before.games.items()
        lost.append(2000 - len(found.games))
    assert 0 < max(lost) <= 100


def test_the_xp_of_an_old_stores_lost_games_stays_and_does_not_count_twice(home, tmp_path):
    sound = old_store(tmp_path / "sound" / "games.db", 300)
    data = sound.read_bytes()
    home.mkdir()
    (home / "games.db").write_bytes(with_page(data, leaves(data)[-1], bytes(PAGE)))
    assert (len(look(home).games) < 300, look(home).xp) == (True, 2000)
    restore(home, sound)
    assert (len(look(home).games), look(home).xp) == (300, 2000)


def test_a_later_schema_migrates_the_sample(home, store):
    install("games-v1.db", home)
    with later_schema("ALTER TABLE games ADD COLUMN note"):
        assert len(store.games()) == 4
    with pytest.raises(StorageError, match="newer release"):
        store.games()


def test_a_slip_in_a_migration_leaves_the_file_untouched_and_play_goes_on(home):
    path = made(home)
    before = path.read_bytes()
    with later_schema("ALTER TABLE nowhere ADD COLUMN x"), closing(Store()) as store:
        store.open()
        assert win(given(store)).game.status == "won"
    assert path.read_bytes() == before
    assert not list(home.glob("games-damaged*"))
    assert len(results(home)) == 7
