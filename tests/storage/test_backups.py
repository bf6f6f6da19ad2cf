"""Automatic backups, `backup` and `restore`, and copies that players make by hand."""

import os
import random
import re
import shutil
import sqlite3
import sys
import tempfile
import threading
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from minesweeper.app import start
from minesweeper.app.dealing import Dealer
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.storage.backups import Backups
from minesweeper.storage.faults import StorageError
from minesweeper.storage.restoring import restore
from minesweeper.storage.rows import select_xp
from minesweeper.storage.schema import MIGRATIONS
from minesweeper.storage.store import Store
from minesweeper.storage.wal import log_size, open_without_log
from tests.support.commands import COIN_FLIP, ROOT, SMALL, read_until, run, text_game
from tests.support.interruptions import later_schema
from tests.support.sessions import given, lose, unfinished, win
from tests.support.stores import (
    PAGE,
    contents,
    copy_folder,
    fill,
    leaves,
    look,
    made,
    play_some,
    with_page,
)

DAY = 86_400
posix = pytest.mark.skipif(os.name == "nt", reason="Windows lets no open file be replaced")


def automatic(home):
    return sorted(path.name for path in home.glob("backups/auto-*.db"))


def games_in(path, tmp_path):
    """Of that one file, copied alone."""
    folder = Path(tempfile.mkdtemp(dir=tmp_path))
    shutil.copy(path, folder / "games.db")
    games, _, notice = look(folder)
    assert not notice
    return games


def test_the_first_backup_comes_once_a_game_has_ended(home, tmp_path, file_with):
    run("text", "--board", file_with(SMALL), stdin="5 3\n")
    assert automatic(home) == []
    run("text", "--resume", stdin="5 4\n")
    (name,) = automatic(home)
    assert games_in(home / "backups" / name, tmp_path) == look(home)[0]
    run("text", "--board", file_with(SMALL), stdin="4 4\n")
    assert automatic(home) == [name]


@pytest.mark.sweep
def test_backups_come_daily_and_a_few_are_kept_spread_over_time(home, time):
    made(home)
    backups = Backups(str(home / "games.db"))
    run("backup")
    os.utime(next(home.glob("backups/games-*.db")), (0, 0))
    for _ in range(400):
        assert backups.is_due()
        backups.make_automatic()
        time.wait(DAY / 2)
        assert not backups.is_due()
        time.wait(DAY / 2)
        assert len(automatic(home)) <= 7
    *ages, _ = (age / DAY for age in backups.ages().values())
    assert ages[:2] == [1, 2]
    assert any(7 < age <= 60 for age in ages) and any(30 < age <= 400 for age in ages)
    assert len(list(home.glob("backups/games-*.db"))) == 1
    time.wait(-1000 * DAY)
    assert backups.is_due()


def test_a_backup_by_a_clock_that_is_a_year_out_removes_no_other(home, time):
    made(home)
    backups = Backups(str(home / "games.db"))
    for days in (0, 40, 8, 1, 1, 365, -730):
        time.wait(days * DAY)
        backups.make_automatic()
    assert len(automatic(home)) == 7


def test_backup_never_destroys_a_game_that_only_its_file_has(home, tmp_path):
    made(home)
    run("backup", name := str(tmp_path / "copy.db"))
    made(home, partial(play_some, seed=2))
    run("backup", name)
    shutil.rmtree(home)
    made(home, partial(play_some, seed=1))
    before = Path(name).read_bytes()
    assert "minesweeper restore" in run("backup", name, status=2).err
    assert (Path(name).read_bytes(), len(look(home)[0])) == (before, 6)
    run("restore", name)
    assert "18 games" in run("backup", name).out


def test_no_move_waits_for_a_backup(store, monkeypatch):
    started, release = threading.Event(), threading.Event()
    monkeypatch.setattr(Backups, "make", lambda *_: (started.set(), release.wait(60)))
    win(given(store))
    assert started.wait(60)
    assert win(given(store, COIN_FLIP)).saver.game == 2
    assert store.database._wait_for_backup
    release.set()


def test_a_migration_is_preceded_by_a_backup(home, tmp_path):
    made(home)
    games = look(home)[0]
    with later_schema():
        assert look(home)[0] == games
        assert games_in(home / "backups" / f"schema-{len(MIGRATIONS) - 1}.db", tmp_path) == games
    with pytest.raises(StorageError, match="newer release"):
        look(home)


def test_backup_writes_one_whole_file_while_a_game_is_running(store, home, tmp_path):
    play_some(store)
    given(store).mark((4, 3))
    for arguments in ([], [str(tmp_path)], [str(tmp_path / "a b#%.db")]):
        said = run("backup", *arguments).out
        path = Path(re.fullmatch(r"Backed up 7 games to (.*)\n", said)[1])
        assert games_in(path, tmp_path) == contents(store)
        assert not list(path.parent.glob(f"{path.name}?*"))
    run("backup", str(path))


def test_backup_overwrites_nothing_but_a_backup(home, file_with, tmp_path):
    assert "nothing to back up" in run("backup", status=1).err
    path = made(home)
    for name in (file_with("my thesis"), str(path), str(made(tmp_path / "other"))):
        before = Path(name).read_bytes()
        assert "is no backup" in run("backup", name, status=2).err
        assert Path(name).read_bytes() == before
    assert "there is no folder" in run("backup", str(tmp_path / "no" / "x.db"), status=2).err
    assert "there is no folder" in run("backup", f"{tmp_path}/no/", status=2).err


def test_restoring_joins_two_histories_and_twice_changes_nothing(home, tmp_path):
    made(home, partial(play_some, seed=1))
    other = made(tmp_path / "other")
    with closing(Store(str(other.parent))) as store:
        store.remember(lessons="Flags", level="9x9/10")
    with closing(Store()) as store:
        store.remember(lessons="Numbers", level="16x16/40")
    (ours, our_xp, _), (theirs, their_xp, _) = look(home), look(other.parent)
    before = other.read_bytes()
    assert run("restore", str(other)).out.startswith("6 games added, 0 here already.")
    joined = look(home)
    assert Counter(joined[0].values()) == Counter([*ours.values(), *theirs.values()])
    assert (ours.items() <= joined[0].items(), joined[1]) == (True, our_xp + their_xp)
    assert run("restore", str(other)).out.startswith("0 games added, 6 here already.")
    assert (look(home), other.read_bytes()) == (joined, before)
    with closing(Store()) as store:
        dates = [row.started for row in store.games()]
        assert dates == sorted(dates) == [row.started for row in store.recent(20)][::-1]
        assert (store.recall("lessons"), store.recall("level")) == ("Flags;Numbers", "16x16/40")
    with closing(Store(str(other.parent))) as store:
        restore(store.database, str(home / "games.db"), lambda share: None)
    back = look(other.parent)
    assert (Counter(back[0].values()), back[1]) == (Counter(joined[0].values()), joined[1])


def merged(store, path):
    return restore(store.database, str(path), lambda share: None)[0][:3]


@pytest.mark.parametrize("ending", [win, lose, lambda game: game.store.abandon(1)])
def test_of_two_copies_of_a_game_the_one_that_went_further_stands(home, tmp_path, ending):
    with closing(Store()) as store:
        start.new_game(store, LEVELS["beginner"], Kind.NORMAL, 1).mark((9, 9))
    early = copy_folder(home, tmp_path / "early")
    with closing(Store()) as store:
        session = start.resumed_game(store)
        session.mark((9, 9))
        Dealer(session, (1, 1)).work()
        ending(session)
        late = contents(store), store.xp()
        assert merged(store, early / "games.db") == (0, 0, 1)
        assert (contents(store), store.xp()) == late
    with closing(Store(str(early))) as store:
        assert merged(store, home / "games.db") == (0, 1, 0)
        assert (contents(store), store.xp()) == late


def test_a_game_that_was_won_in_two_places_is_kept_twice_and_earns_once(home, tmp_path):
    with closing(Store()) as store:
        unfinished(store)
    other = copy_folder(home, tmp_path / "other")
    for folder, ms in ((home, 1000), (other, 2000)):
        with closing(Store(str(folder))) as store:
            xp = win(start.resumed_game(store), ms).saver.award.xp
    with closing(Store()) as store:
        assert [merged(store, other / "games.db") for _ in range(2)] == [(1, 0, 0), (0, 0, 1)]
        assert ([row.ms for row in store.games()], store.xp()) == ([1000, 2000], xp)


def test_games_that_are_alike_in_every_way_are_still_counted_each(store, tmp_path, time):
    other = made(tmp_path / "other", lambda store: [lose(given(store)) for _ in range(3)])
    lose(given(store))
    assert [merged(store, other) for _ in range(2)] == [(2, 0, 1), (0, 0, 3)]


def test_the_first_release_s_store_is_restored_whole(home):
    sample = ROOT / "tests" / "samples" / "games-v1.db"
    made(home)
    xp = look(home)[1]
    with closing(open_without_log(str(sample))) as db:
        xp += select_xp(db)
    for _ in range(2):
        with later_schema(), closing(Store()) as store:
            merged(store, sample)
            assert (len(contents(store)), store.xp()) == (10, xp)
    assert not list(sample.parent.glob("games-v1.db?*"))


@pytest.mark.sweep
def test_a_file_that_damage_set_aside_is_restored(home, tmp_path):
    aside = made(tmp_path / "old", partial(fill, games=60, levels=["beginner"]))
    (games, xp, _), data = look(aside.parent), aside.read_bytes()
    aside.write_bytes(with_page(with_page(data, 0, b"x"), leaves(data)[-1], bytes(PAGE)))
    assert "too damaged to read" in run("restore", str(aside)).out
    found, found_xp, _ = look(home)
    assert (found.items() <= games.items(), 20 < len(found) < 60, found_xp) == (True, True, xp)
    run("restore", str(aside))
    assert look(home) == (found, xp, "")


def test_restoring_mends_a_game_that_no_longer_opens(home):
    path = made(home, backup=True)
    games = look(home)[0]
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE entries SET cells = '99,9' WHERE game = 1 AND number = 1")
    assert "`minesweeper restore`" in run("export", "1", status=2).err
    run("restore", str(next(home.glob("backups/*.db"))))
    assert look(home)[0] == games


def sqlite_file(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
    return str(path)


@pytest.mark.parametrize("new_player", [False, True])
@pytest.mark.sweep
def test_a_file_that_is_no_store_is_refused_with_nothing_changed(
    home, tmp_path, file_with, new_player
):
    before = None if new_player else made(home).read_bytes()
    newer = sqlite_file(made(tmp_path / "newer"), "PRAGMA user_version = 99")
    strangers = {
        str(tmp_path / "absent"): "no such file",
        str(tmp_path): "that is no file",
        file_with("", "empty"): "holds no game",
        file_with(SMALL * 999, "text"): "holds no game",
        file_with(random.Random(1).randbytes(10 * PAGE), "noise"): "holds no game",
        sqlite_file(
            tmp_path / "a.db", "CREATE TABLE t (a, b); INSERT INTO t VALUES (1, 2)"
        ): "holds no game",
        sqlite_file(
            tmp_path / "b.db", "CREATE TABLE games (id); INSERT INTO games VALUES (1)"
        ): "holds no game",
        newer: "newer release",
    }
    for path, cause in strangers.items():
        assert cause in run("restore", path, status=2).err
    assert not home.exists() if new_player else (home / "games.db").read_bytes() == before


def test_the_file_alone_has_every_game_after_quitting_even_with_another_window_open(
    store, home, tmp_path, file_with
):
    given(store)
    run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n")
    copy = f"import shutil; shutil.copy({str(home / 'games.db')!r}, {str(tmp_path / 'copy')!r})"
    run("-c", copy, program=[sys.executable])
    assert len(games_in(tmp_path / "copy", tmp_path)) == 2


def killed_after(moves, *arguments):
    with text_game(*arguments) as process:
        process.stdin.write(moves + "row 1\n")
        process.stdin.flush()
        read_until(process, "Row 1:")
        process.kill()


@pytest.mark.parametrize("origin", ["backup", "own copy", "other machine"])
def test_a_copy_put_over_the_file_beside_a_leftover_log_is_what_the_player_gets(
    home, tmp_path, origin
):
    path, copy = made(home), tmp_path / "copy.db"
    if origin == "backup":
        run("backup", str(copy))
    else:
        shutil.copy(path if origin == "own copy" else made(tmp_path / "other"), copy)
    games = games_in(copy, tmp_path)
    for _ in range(2):
        with closing(Store()) as store:
            play_some(store, seed=1)
        killed_after("m 1 1\n" * 5, "expert")
        assert log_size(str(path))
        shutil.copyfile(copy, path)
        assert look(home)[::2] == (games, "")


def test_the_log_that_a_kill_leaves_is_never_taken_for_a_stranger_s(home):
    shutil.copy(ROOT / "tests" / "samples" / "games-v1.db", made(home))
    for kills, moves in enumerate((1, 900, 3), 1):  # Enough to fill the log and begin it again.
        killed_after("m 1 1\n" * moves, "2x2/1")
        assert log_size(str(home / "games.db"))
        *_, (_, _, entries) = (games := look(home)[0]).values()
        assert (len(games), len(entries)) == (4 + kills, moves)


@pytest.mark.parametrize("place", range(68, 72))
def test_a_bad_byte_in_the_count_of_writes_drops_no_log(home, place):
    path = made(home)
    killed_after("m 1 1\n", "expert")
    with open(path, "r+b") as file:
        byte = file.read(100)[place]
        file.seek(place)
        file.write(bytes([byte ^ 0x55]))
    assert len(look(home)[0]) == 7


@posix
@pytest.mark.parametrize("how", [shutil.copyfile, os.replace])
@pytest.mark.parametrize("copied", ["before it", "within it", "elsewhere"])
def test_a_game_is_stored_once_if_the_file_is_replaced_under_it(
    home, tmp_path, file_with, how, copied
):
    path, copy = made(home), tmp_path / "copy.db"
    shutil.copy(
        made(tmp_path / "other", partial(play_some, seed=2)) if copied == "elsewhere" else path,
        copy,
    )
    with text_game("--board", file_with(SMALL)) as process:
        for number, moves in enumerate(["m 4 3\n", "5 3\n"], 1):
            process.stdin.write(f"{moves}row {number}\n")
            process.stdin.flush()
            read_until(process, f"Row {number}:")
            if (copied, number) == ("within it", 1):
                copy.unlink()
                run("backup", str(copy))
        games = games_in(copy, tmp_path)
        how(copy, path)
        assert "+1 XP" in process.communicate("5 4\n")[0]
    found, _, notice = look(home)
    assert (len(found), notice, len(found[7][2])) == (7, "", 4)
    assert all(found[game] == games[game] for game in range(1, 7))


def test_a_folder_that_cannot_be_written_to_shows_every_game(home, monkeypatch):
    made(home)
    killed_after("m 1 1\n", "expert")
    before = {path: path.read_bytes() for path in home.glob("games.db*")}

    def refuse(*_):  # Permissions don't stop root, which tests often are.
        error = sqlite3.OperationalError("unable to open database file")
        error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
        raise error

    monkeypatch.setattr("minesweeper.storage.journal.connect", refuse)
    assert len(look(home)[0]) == 7
    assert {path: path.read_bytes() for path in home.glob("games.db*")} == before
