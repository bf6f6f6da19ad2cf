"""Saving never holds a key and never gives up, and no kill at any step costs a game."""

import os
import random
import re
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager
from functools import partial

import pytest

from minesweeper import generate
from minesweeper.engine.show import FLAG
from minesweeper.errors import UnavailableError
from minesweeper.play import start
from minesweeper.records.tries import Try
from minesweeper.storage import rows
from minesweeper.storage.store import Store
from tests.support.commands import COIN_FLIP, ROOT, SMALL, read_until, run, run_json, text_game
from tests.support.interruptions import at_step, fill_the_disk
from tests.support.sessions import given, lose, unfinished, win
from tests.support.stores import (
    SAMPLES,
    copy_folder,
    holdings,
    look,
    made,
    of_a_newer_release,
    play_and_learn,
    play_some,
)

BOARD = generate("expert", seed=1)
ONE_COPY = "Your games are saved, but not backed up"


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def marks(cells):
    return "".join(f"m {x} {y}\n" for x, y in cells)


def as_a_kill_leaves_it(store, folder):
    store.backup.finish()
    return copy_folder(store.folder, folder, ignore=shutil.ignore_patterns("*.lock"))


def test_reading_makes_no_folder(store, home):
    store.open()
    assert holdings(store) == ({}, [], [], 0)
    store.close()
    assert not home.exists()


@pytest.mark.parametrize("seed", range(3))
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


@pytest.mark.parametrize("lost", ["games.db", "backups"])
def test_within_a_second_a_game_in_play_is_in_both_places(store, tmp_path, time, lost):
    session = unfinished(store)
    session.attend(True)
    session.attend(False)
    session.mark(min(session.game.board.mines))
    time.wait(1)
    store.catch_up()
    killed = as_a_kill_leaves_it(store, tmp_path / "killed")
    os.rename(killed / lost, tmp_path / "lost")
    assert look(killed) == holdings(store)


def test_moves_that_only_the_log_has_are_taken_in_with_their_clock(store, tmp_path, time):
    session = given(store)
    session.stopwatch.stop_at(700)
    session.mark((4, 3))
    killed = as_a_kill_leaves_it(store, tmp_path / "killed")
    alone = as_a_kill_leaves_it(store, tmp_path / "alone")
    shutil.rmtree(alone / "backups")
    assert look(killed) == holdings(store) != look(alone)


def test_a_game_that_ends_is_synced_and_no_key_waits_for_that(store, monkeypatch):
    began, release, synced = threading.Event(), threading.Event(), []

    def slow_disk(path):
        synced.append(os.path.basename(path))
        began.set()
        assert release.wait(60)

    monkeypatch.setattr("minesweeper.storage.log.sync_file", slow_disk)
    session = given(store)
    assert not synced
    assert win(session).saver.award.xp == 1 and began.wait(60)
    assert given(store, COIN_FLIP).saver.game == 2
    release.set()
    assert [name[:4] for name in synced] == ["log-"]


def test_no_move_waits_for_a_lock_and_all_is_stored_once_it_is_gone(home, store, time, monkeypatch):
    play_some(store, ["beginner"])
    store.backup.finish()
    xp, waits, connect = store.xp(), set(), sqlite3.connect
    with locked(home), monkeypatch.context() as patch:
        patch.setattr(
            "sqlite3.connect", lambda *a, **o: waits.add(o["timeout"]) or connect(*a, **o)
        )
        games = [win(given(store)), lose(given(store, COIN_FLIP)), given(store, "S.*..\n")]
        store.pass_lesson("Flags")
        store.remember(kind="evil")
        store.add(one := Try(1, 1, "p", "1-1", 900, True, 1, "", 2))
        assert (store.problem, waits) == ("", {0})
        time.wait(2)
        games[2].mark((3, 1))
        assert "only in the log for now: database is locked" in store.problem
        assert (store.lessons(), store.recall("kind"), store.tries()) == (["Flags"], "evil", [one])
    store.catch_up()
    assert (store.problem, store.unsaved_games(), games[0].saver.award.xp) == ("", [], 1)
    assert [store.load(game) for game in (4, 5, 6)] == [session.record for session in games]
    assert holdings(store)[1:] == ([one], ["Flags"], xp + 3)


def test_what_is_unsaved_at_the_end_is_taken_in_by_the_next_start(home, file_with):
    made(home)
    with locked(home):
        lines = "1\n3 5\n4 5\n" * 2 + "1\n3 4 y\n"
        result = run("text", "--style", "classic", "--board", file_with(SMALL), stdin=lines)
        assert "Database is locked" in result.err and "Nothing is lost" in result.err
        assert len(run_json("stats")["games"]) == 9
    games = [(game["result"], game["xp"]) for game in run_json("stats")["games"][6:]]
    assert games == [("won", 1), ("won", 0), ("unfinished", 0)]
    assert "M *" in run("text", "--resume").out


def test_where_nothing_can_be_written_the_player_is_told(home, file_with):
    home.write_text("a file where the folder should be")
    result = run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n")
    assert "is not being saved" in result.out and "could not be saved" in result.err


def test_play_goes_on_without_a_folder_and_is_saved_once_there_is_one(store, home, tmp_path):
    home.write_text("a file where the folder should be")
    session = given(store)
    session.mark((4, 3))
    assert "not being saved" in store.problem
    home.unlink()
    session.mark((4, 4))
    assert not store.problem
    killed = as_a_kill_leaves_it(store, tmp_path / "killed")
    (killed / "games.db").unlink()
    assert store.load(session.saver.game) == session.record
    assert look(killed) == holdings(store)


def test_with_no_log_each_move_goes_straight_to_the_file(store, home, tmp_path, time):
    home.mkdir()
    (home / "backups").write_text("a file where the folder should be")
    given(store).mark((4, 3))
    assert look(as_a_kill_leaves_it(store, tmp_path / "killed")) == holdings(store)
    assert not store.problem
    assert [notice[:39] for notice in store.take_notices()] == [ONE_COPY]


def test_without_a_second_copy_each_run_says_so_until_there_is_one(home, file_with):
    path = made(home)
    os.rename(home / "backups", home / "away")
    (home / "backups").write_text("a file where the folder should be")
    assert ONE_COPY in run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n").out
    assert ONE_COPY in run("stats").err
    (home / "backups").unlink()
    os.rename(home / "away", home / "backups")
    assert not run("stats").err
    path.unlink()
    assert len(look(home).games) == 7


def test_the_full_screen_saves_again_by_itself_and_then_shows_the_award(home, player, time):
    game = player(given)
    with locked(home):
        game.dig(5, 3)
        time.wait(2)
        assert "only in the log" in game.dig(5, 4)
        assert "XP" not in game.text
    game.app.render()
    assert "+1 XP" in game.text and "only in the log" not in game.text


def test_an_unsaved_game_goes_on_from_its_last_move_whichever_way_it_is_continued(home, player):
    game = player(given)
    with locked(home):
        game.click_cell(4, 3, "right")
        assert "in the log" in game.press("esc")
        game.click_on("History")
        assert "Mines 1" in game.press("enter")
        game.click_cell(4, 4, "right")
    game.press("esc")
    assert [len(game.store.load(row.id).entries) for row in game.store.games()] == [3]


def test_copies_that_start_together_lose_nothing(store):
    copies = [text_game("--board", BOARD.code) for _ in range(4)]
    for copy in copies:
        copy.stdin.write(marks(sorted(BOARD.mines)[:10]))
        copy.stdin.flush()
    assert not any("not being saved" in "".join(copy.communicate()) for copy in copies)
    assert [len(store.load(row.id).entries) for row in store.games()] == [11] * 4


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
    for session, cell in ((first, (4, 4)), (second, (4, 3)), (first, (5, 3)), (second, (5, 4))):
        session.mark(cell)
        store.catch_up(now=True)
    stored = [store.load(row.id).entries for row in store.games()]
    assert stored == [first.record.entries, second.record.entries]


def test_the_game_that_was_played_last_is_first_even_if_the_clock_goes_back(store, time):
    first = given(store)
    given(store, COIN_FLIP).close()
    time.wait(-1000)
    first.mark((4, 3))
    assert [row.id for row in store.recent(2)] == [1, 2]


@pytest.mark.skipif(os.name == "nt", reason="needs a file size limit")
@pytest.mark.parametrize("state", ["sound", "deleted", "old"])
def test_on_a_full_disk_every_game_can_be_seen_and_play_goes_on(home, file_with, state):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    path = copy_folder(SAMPLES / "wal-v2", home) if state == "old" else made(home)
    games = len(look(copy_folder(home, home.with_name("copy"))).games)
    if state == "deleted":
        path.unlink()
    assert len(run_json("stats", preexec_fn=limit)["games"]) == games
    assert '"entries"' in run("export", "1", preexec_fn=limit).out
    result = run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n", preexec_fn=limit)
    assert "You won" in result.out and "not being saved" in result.out
    assert "could not be saved" in result.err
    assert len(look(home).games) == games


def test_a_game_of_a_newer_release_stays_as_it_is_and_blocks_no_other(store):
    sound = given(store)
    given(store, BOARD.code).close()

    def change(db):
        rows.write_game(db, rows.find_game(db, "id", 2)._replace(rules="flags_win portals"))

    store.database.write(change)
    before = holdings(store).games[2]
    with pytest.raises(UnavailableError, match="knows no rule 'portals'"):
        start.resumed_game(store, 2)
    assert start.resumed_game(store).record.entries == sound.record.entries
    assert "left as it is" in store.take_notices()[0]
    assert holdings(store).games[2] == before


@pytest.mark.parametrize("version", [5, 99])
def test_a_newer_database_is_left_untouched(home, file_with, version):
    path = of_a_newer_release(made(home), version)
    before = path.read_bytes()
    assert "newer release" in run("stats", status=1).err
    output = run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n").out
    assert "newer release" in output and "You won" in output
    assert path.read_bytes() == before


@pytest.mark.sweep
def test_whichever_write_fails_no_game_and_no_xp_is_lost_or_doubled(home, tmp_path, time):
    def evening(folder):
        with closing(Store(str(folder))) as store:
            win(given(store))
            store.backup.finish()  # So that the steps come in one order.
            given(store, COIN_FLIP).mark((1, 1))

    def outcome(folder):
        games, *rest = look(folder)
        return [game._replace(uid="") for game in games.values()], rest

    evening(home)
    expected = outcome(home)
    for step in range(1000):
        with at_step(step, fill_the_disk) as failed:
            evening(tmp_path / str(step))
        assert outcome(tmp_path / str(step)) == expected, step
        if not failed:
            break
    assert 50 < step < 999


@pytest.mark.skipif(os.name == "nt", reason="needs fork")
@pytest.mark.parametrize("work", ["upgrade", "mend", "restore", "import", "back-up"])
@pytest.mark.sweep
def test_a_kill_at_each_step_leaves_all_or_nothing(home, tmp_path, work):
    if work == "upgrade":
        copy_folder(SAMPLES / "wal-v2", home)
    else:
        made(home, lambda store: win(given(store)))
    before = look(copy_folder(home, tmp_path / "before"))
    arguments = ["open" if work in ("upgrade", "mend") else work, str(home)]
    if work == "restore":
        arguments.append(str(made(tmp_path / "other", partial(play_and_learn, seed=1))))
    if work == "mend":
        (home / "games.db").write_bytes(b"x" + (home / "games.db").read_bytes()[1:])
    program = [sys.executable, "-m", "tests.support.interruptions"]
    *killed, finished = run(*arguments, program=program).out.splitlines()
    after = look(finished)
    assert (after == before) == (work not in ("restore", "import")) and len(killed) > 5
    for folder in killed:
        assert (found := look(folder)) in (before, after), folder
        os.remove(f"{folder}/games.db")  # That start has made the second copy.
        assert look(folder) == found, folder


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
