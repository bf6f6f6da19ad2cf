"""Whatever happens to games.db, or to the second copy alone, nothing is lost."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from functools import partial

import pytest

from minesweeper import generate
from minesweeper.errors import InputError, UnavailableError
from minesweeper.records.statistics import by_level
from minesweeper.records.tables import level_table
from minesweeper.storage import copies
from minesweeper.storage.checks import check
from minesweeper.storage.store import Store
from tests.support.commands import PROGRAM, SMALL, environment, run, run_json
from tests.support.interruptions import at_step, fill_the_disk
from tests.support.sessions import given, win
from tests.support.stores import (
    PAGE,
    SAMPLES,
    copy_folder,
    fill,
    holdings,
    look,
    made,
    play_and_learn,
    with_page,
)

BITS = int(os.environ.get("EXAMPLES", 100))
WRECKS = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "a byte short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "halved": lambda path: path.write_bytes(path.read_bytes()[: 6 * PAGE]),
    "rubbish": lambda path: path.write_bytes(b"rubbish" * 999),
    "an old backup": lambda path: shutil.copyfile(min(path.parent.glob("backups/*.db")), path),
}


def copy_with(path, data, name):
    folder = copy_folder(path.parent, path.parent.with_name(f"copy-{name}"))
    (folder / "games.db").write_bytes(data)
    return folder


def flipped(data, place, bit):
    return data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]


def three_days(home, time):
    """Its first two days are in backups alone, and most of the third in the log alone."""
    for day in range(3):
        path = made(home, partial(play_and_learn, seed=day))
        time.wait(86_400)
    time.wait(-86_400)
    assert len(list(home.glob("backups/log-*"))) == 1
    return path


@pytest.mark.parametrize("days", [1, 3])
@pytest.mark.parametrize("wreck", WRECKS)
def test_no_game_try_lesson_or_xp_is_lost(home, time, wreck, days):
    path = three_days(home, time) if days == 3 else made(home)
    before, notices = look(home), []
    WRECKS[wreck](path)
    assert look(home, notices) == before == look(home, notices)
    assert len(notices) == 1 and len(before.games) == 6 * days
    assert f"made again with {6 * days} games." in notices[0] or "now put back" in notices[0]


def test_a_store_that_is_copied_over_ours_joins_it(home, time):
    path = three_days(home, time)
    before = look(home)
    shutil.copyfile(SAMPLES / "backup-v2.db", path)
    after = look(home)
    assert {game.uid for game in before.games.values()} < {g.uid for g in after.games.values()}
    assert (len(after.games), after.tries, after.xp) == (21, before.tries, before.xp + 20)


@pytest.mark.parametrize("had_a_store", [False, True])
def test_a_store_that_is_copied_in_gets_a_second_copy_at_once(home, tmp_path, had_a_store):
    if had_a_store:
        made(home)
    home.mkdir(exist_ok=True)
    shutil.copyfile(made(tmp_path / "other", partial(play_and_learn, seed=1)), home / "games.db")
    before = look(home)
    (home / "games.db").unlink()
    assert look(home) == before


@pytest.mark.parametrize("wreck", WRECKS)
def test_nothing_is_lost_if_it_happens_in_mid_game(home, wreck):
    path = made(home)
    before = look(home)
    with closing(Store()) as store:
        store.begin_play()
        session = given(store)
        WRECKS[wreck](path)
        win(session)
    after = look(home)
    assert (len(after.games), after.tries, after.xp) == (7, before.tries, before.xp + 1)


def test_imports_restores_and_games_given_up_have_a_second_copy_too(home, tmp_path):
    path = made(home)
    run("restore", str(made(tmp_path / "other", partial(play_and_learn, seed=1))))
    run("import", str(SAMPLES / "record-v1.json"))
    with closing(Store()) as store:
        store.abandon(3)
        store.remember(kind="hard")
        store.remember(kind="evil")
    before = look(home)
    path.unlink()
    assert (look(home), len(before.games), before.games[3].result) == (before, 13, "abandoned")
    with closing(Store()) as store:
        assert store.recall("kind") == "evil"


@pytest.mark.sweep
@pytest.mark.parametrize("fill_with", [bytes, random.Random(1).randbytes])
def test_any_page_may_be_destroyed(home, fill_with):
    path = made(home)
    before, data = look(home), path.read_bytes()
    for page in range(len(data) // PAGE):
        wrecked = with_page(data, page, fill_with(PAGE))
        folder = copy_with(path, wrecked, page)
        assert look(folder) == before, page
        assert all(aside.read_bytes() == wrecked for aside in folder.glob("games-damaged-*"))


@pytest.mark.sweep
@pytest.mark.parametrize("remedy", ["backup", "restore"])
def test_a_changed_bit_is_found_by_a_backup_and_mended_by_restore(home, tmp_path, remedy):
    path = made(home)
    run("backup", str(tmp_path / "sound.db"))
    if remedy == "restore":
        shutil.rmtree(home / "backups")
    before, data, dice = look(home), path.read_bytes(), random.Random(remedy)
    used = [place for place, byte in enumerate(data) if byte]
    places = [*range(16, 100, 3), 18, 63, 63, *dice.sample(used, BITS)]
    for number, place in enumerate(places):
        folder = copy_with(path, flipped(data, place, bit := dice.randrange(8)), number)
        with closing(Store(str(folder))) as store:
            store.open()
            with suppress(InputError, UnavailableError):  # What it shows may be wrong until then.
                level_table(by_level(store.games()))
            if remedy == "restore":
                copies.restore(store, str(tmp_path / "sound.db"), float, replace=False)
            else:
                (folder / "new").mkdir()
                copies.back_up(store, str(folder / "new" / "games.db"))
                assert look(folder / "new") == before, (place, bit)
        assert look(folder) == before, (place, bit)
        shutil.rmtree(folder)


@pytest.mark.sweep
def test_no_changed_byte_makes_the_statistics_wrong(home):
    def summed_up(folder):
        with closing(Store(str(folder))) as store:
            store.open()
            return store.games(), store.xp()

    path = made(home)
    before, data, dice = summed_up(home), path.read_bytes(), random.Random(2)
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT rootpage - 1 FROM sqlite_master WHERE tbl_name IN ('games', 'tries')"
        pages = {page for (page,) in db.execute(query)}
    used = [place for place, byte in enumerate(data) if byte and place // PAGE in pages]
    for number, place in enumerate(dice.sample(used, min(BITS, len(used)))):
        folder = copy_with(path, flipped(data, place, bit := dice.randrange(8)), number)
        assert summed_up(folder) == before, (place, bit)
        shutil.rmtree(folder)


@pytest.mark.parametrize("version", [0, 1, 3, 5, 0x55, 0xFF])
def test_a_changed_version_number_locks_nobody_out(home, tmp_path, version):
    path = made(home)
    before, data = look(home), path.read_bytes()
    run("backup", name := str(tmp_path / "copy.db"))
    for command in (["stats"], ["restore", name]):
        path.write_bytes(data[:63] + bytes([version]) + data[64:])
        assert "was damaged" in run(*command).err
        assert look(home) == before


@pytest.mark.parametrize("fault", [PermissionError(13, "Permission denied"), OSError(5, "I/O")])
def test_a_backup_that_cannot_be_read_is_named_and_stands_in_nobodys_way(home, monkeypatch, fault):
    def refusing(path, *arguments, real=open, **options):
        if str(path) == str(unreadable):
            raise fault
        return real(path, *arguments, **options)

    path = made(home)
    before, notices = look(home), []
    (home / "backups" / "daily-folder.db").mkdir()
    (unreadable := home / "backups" / "daily-20990101-000000-0.db").write_bytes(b"x")
    monkeypatch.setattr("builtins.open", refusing)
    assert look(home, notices) == before
    path.unlink()
    assert look(home) == before
    assert [f"{unreadable.name} can't be read" in notice for notice in notices] == [True]


@pytest.mark.skipif(os.name == "nt", reason="needs links and permissions")
def test_a_mending_keeps_a_link_and_leaves_no_copy_that_others_can_read(home, tmp_path):
    path, real = made(home), tmp_path / "elsewhere.db"
    before, files = look(home), set(home.rglob("*-*"))
    real.write_bytes(b"x" + path.read_bytes()[1:])
    real.chmod(0o600)
    path.unlink()
    path.symlink_to(real)
    assert look(home) == before and path.is_symlink()
    made(home, given)
    copies = set(home.rglob("*-*")) - files
    assert [file.stat().st_mode & 0o777 for file in (real, *copies)] == [0o600] * 4


def test_with_no_trace_of_its_games_it_does_not_claim_that_none_was_lost(home):
    made(home, second_copy=False).write_bytes(b"rubbish" * 999)
    told = run("stats").err
    assert "with 0 games." in told and "no sound backup, so games may be missing" in told


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE games SET ms = ms + 1 WHERE id = 2",
        "UPDATE records SET moves = replace(moves, 'flag', 'dig')",
        "DELETE FROM records WHERE game = 2",
        "UPDATE tries SET xp = 3",
        "UPDATE profile SET name = 'lesson Lesson 9' WHERE name GLOB 'lesson*'",
        "ALTER TABLE games RENAME clicks TO xlicks",
        "DROP TABLE records",
        "PRAGMA user_version = 7",
        "PRAGMA user_version = 2",
    ],
)
def test_the_daily_backup_finds_a_change_and_keeps_no_bad_copy(home, time, change):
    path = made(home)
    before = look(home)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute(change)
    time.wait(86_400)
    made(home, lambda store: win(given(store)))
    after = look(home)
    assert before.games.items() < after.games.items()
    assert after[1:] == (before.tries, before.lessons, before.xp + 1)
    for backup in home.glob("backups/*.db"):
        with closing(sqlite3.connect(backup)) as db:
            check(db)


def test_a_changed_game_is_mended_as_it_is_opened(home):
    path = made(home)
    record = run("export", "1").out
    path.write_bytes(path.read_bytes().replace(b";flag;", b";flog;"))
    assert run("export", "1").out == record


@pytest.mark.parametrize("wreck", ["deleted", "emptied", "a byte short", "halved", "rubbish"])
def test_damage_to_the_second_copy_alone_costs_nothing(home, time, wreck):
    path = three_days(home, time)
    before, notices = look(home), []
    for file in list(home.glob("backups/*")):
        WRECKS[wreck](file)
    assert (look(home, notices), notices) == (before, [])
    time.wait(86_400)
    made(home, lambda store: win(given(store)))
    path.unlink()
    assert before.games.items() < look(home).games.items()


def test_a_changed_line_of_the_log_is_passed_over(home):
    path = made(home)
    before, log = look(home), next(home.glob("backups/log-*"))
    log.write_bytes(log.read_bytes().replace(b'"won",9003', b'"won",1003') + b"\n")
    assert b'"won",1003' in log.read_bytes()
    assert look(home) == before
    path.unlink()
    notices = []
    assert look(home, notices) == before
    assert f"{log.name} is damaged or half copied" in notices[1]


@pytest.mark.parametrize("name", ["games.db", "backups"])
def test_what_may_not_be_read_is_named_and_the_other_copy_serves(home, monkeypatch, name):
    made(home)
    before, notices, forbidden = look(home), [], str(home / name)
    real_connect = sqlite3.connect

    def connect(path, **options):
        return real_connect(home / "no" / "way" if forbidden in str(path) else path, **options)

    monkeypatch.setattr("os.access", lambda path, mode: path != forbidden)
    monkeypatch.setattr("sqlite3.connect", connect)
    assert look(home, notices) == before
    assert ["no permission to read" in notice and forbidden in notice for notice in notices] == [
        True
    ]


def test_with_no_second_copy_the_games_that_are_whole_are_kept_and_the_rest_counted(home):
    path = made(home)
    before, notices = look(home), []
    shutil.rmtree(home / "backups")
    path.write_bytes(path.read_bytes().replace(b"9001;flag", b"9001;flog"))
    assert "with 5 games. At least 1 game could not be saved" in run("export", "2", status=2).err
    del before.games[2]
    assert (look(home, notices), notices) == (before, [])


def test_a_damaged_backup_is_made_good_by_an_older_one(home, time):
    path = three_days(home, time)
    before, newest = look(home), max(home.glob("backups/*.db"))
    newest.write_bytes(newest.read_bytes().replace(b"2026-01-01", b"2026-09-01"))
    path.unlink()
    notices = []
    assert look(home, notices) == before
    assert f"{newest.name} is damaged or half copied" in notices[1]


def test_starting_afresh_on_purpose(home):
    made(home, second_copy=False).unlink()
    assert look(home) == ({}, [], [], 0)


@pytest.mark.sweep
def test_whichever_step_of_a_mending_fails_the_next_try_saves_everything(home, tmp_path):
    path = made(home, lambda store: win(given(store)))
    before = look(home)
    path.write_bytes(b"x" + path.read_bytes()[1:])
    for step in range(1000):
        folder = copy_folder(home, tmp_path / str(step))
        with at_step(step, fill_the_disk) as failed, suppress(UnavailableError):
            look(folder)
        assert look(folder) == before, step
        if not failed:
            break
    assert 50 < step < 999


def test_copies_that_meet_the_damage_together_mend_it_once(home):
    path = made(home, partial(fill, games=500))
    path.write_bytes(b"x" + path.read_bytes()[1:])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()}
    copies = [subprocess.Popen([*PROGRAM, "stats", "--json"], **pipes) for _ in range(3)]
    assert [len(json.loads(copy.communicate()[0])["games"]) for copy in copies] == [500] * 3
    assert len(look(home).games) == 500
    # On Windows a file that another copy has open can't be replaced at the first try.
    assert len(list(home.glob("games-damaged-*.db"))) == 1 or os.name == "nt"


def test_no_move_waits_for_a_mending(home):
    path = made(home)
    with closing(Store()) as store:
        store.begin_play()
        session = given(store, generate("expert", seed=9).code)
        path.write_bytes(b"x" + path.read_bytes()[1:])
        win(session)
        assert "damaged" in store.problem and not list(home.glob("games-damaged*"))
        assert (len(holdings(store).games), len(list(home.glob("games-damaged*")))) == (7, 1)
        store.catch_up()
        assert not store.problem


def test_the_full_screen_tells_of_the_mending_and_tells_again_at_the_end(home, terminal):
    path = made(home)
    path.write_bytes(b"x" + path.read_bytes()[1:])
    game = terminal()
    game.wait_for("made again with 6 games")
    game.press("q")
    assert game.finish() == 0
    assert b"made again with 6 games" in game.output.rpartition(b"?1049l")[2]


def test_the_file_alone_is_whole_after_quitting(home, tmp_path, file_with, monkeypatch):
    run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n")
    run("text", "--board", file_with(SMALL), stdin="m 4 3\n")
    stats = run_json("stats")
    (tmp_path / "elsewhere").mkdir()
    shutil.copyfile(home / "games.db", tmp_path / "elsewhere" / "games.db")
    assert look(tmp_path / "elsewhere") == look(home) and len(stats["games"]) == 2
