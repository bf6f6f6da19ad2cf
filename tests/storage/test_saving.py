"""Saving never holds a key and never gives up, and no kill at any step costs a game."""

import os
import random
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

import pytest

from minesweeper.storage import journal
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from tests.support.commands import COIN_FLIP, SMALL, read_until, run, run_json, text_game
from tests.support.interruptions import SCENARIOS, at_step, fill_the_disk, later_schema
from tests.support.processes import wait_until
from tests.support.sessions import given, lose, win
from tests.support.stores import PAGE, contents, copy_folder, look, made, play_some, with_page


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


def rescue_files(home):
    return list(home.glob("rescue-*"))


def test_no_move_waits_for_a_lock_and_every_game_is_stored_once_it_is_gone(home, store, time):
    play_some(store, ["beginner"])
    xp, statements = store.xp(), []
    store.database._connection.set_trace_callback(statements.append)
    with locked(home):
        games = [win(given(store)), lose(given(store, COIN_FLIP)), given(store, "S.*..\n")]
        store.remember(lessons="Flags")
        assert store.database._connection.execute("PRAGMA busy_timeout").fetchone() == (0,)
        assert not [line for line in statements if "busy_timeout =" in line and line[-2:] != " 0"]
        assert games[2].problem == ""
        time.wait(1)
        games[2].mark((3, 1))
        assert "locked" in games[2].problem
        assert (len(rescue_files(home)), store.recall("lessons")) == (3, "Flags")
    store.backlog.catch_up()
    assert [store.load(game)[0] for game in (4, 5, 6)] == [session.record for session in games]
    assert (store.xp(), games[0].saver.award.xp, games[2].problem) == (xp + 1, 1, "")
    assert (rescue_files(home), store.recall("lessons"), store.backlog.choices) == ([], "Flags", {})


def test_what_is_unsaved_at_the_end_is_taken_in_by_the_next_start(home, file_with):
    made(home)
    with locked(home):
        lines = "1\n3 5\n4 5\n" * 2 + "1\n3 4 y\n"
        result = run("text", "--style", "classic", "--board", file_with(SMALL), stdin=lines)
        assert "3 games could not be stored: database is locked" in result.err
    games = run_json("stats")["games"][6:]
    assert [(game["result"], game["xp"]) for game in games] == [
        ("won", 1),
        ("won", 0),
        ("unfinished", 0),
    ]
    assert (rescue_files(home), len(look(home)[0])) == ([], 9)
    assert "M *" in run("text", "--resume").out


def test_a_kill_under_a_lock_loses_no_move_and_a_running_copy_keeps_its_own(home, file_with):
    run("text", "--board", file_with(SMALL))
    with text_game("--resume") as process:
        read_until(process, "Mines left: 2")
        with locked(home):
            process.stdin.write("m 4 3\n")
            process.stdin.flush()
            read_until(process, "Mines left: 1")
            wait_until(lambda: "flag" in rescue_files(home)[0].read_text())
            process.stdin.write("row 1\n")
            process.stdin.flush()
            read_until(process, "Row 1")
            with closing(Store()) as other:
                other.backlog.take_in()
                assert not other.backlog.games
            process.kill()
    assert "Mines left: 1" in run("text", "--resume").out
    assert len(look(home)[0]) == 1


def test_where_not_even_a_rescue_file_can_be_written_the_player_is_told(home, file_with):
    home.write_text("a file where the folder should be")
    result = run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n")
    assert "1 game could not be saved" in result.err
    assert "are lost" in result.err


def test_the_full_screen_saves_again_by_itself_and_then_shows_the_award(home, player, time):
    game = player(given)
    with locked(home):
        game.dig(5, 3)
        time.wait(1)
        assert "not being saved" in game.dig(5, 4)
        assert "XP" not in game.text
    game.app.render()
    assert "+1 XP" in game.text and "not being saved" not in game.text


def test_an_unsaved_game_goes_on_from_its_last_move_whichever_way_it_is_continued(home, player):
    game = player(given)
    with locked(home):
        game.click_cell(4, 3, "right")
        assert "not saved" in game.press("esc")
        game.click_on("History")
        assert "Mines 1" in game.press("enter")
        game.click_cell(4, 4, "right")
    game.press("esc")
    assert [len(entries) for *_, entries in contents(game.store).values()] == [3]


def left_in_a_rescue_file(home):
    made(home)
    with locked(home), pytest.MonkeyPatch.context() as patch, closing(Store()) as store:
        patch.setattr("minesweeper.storage.backlog._PATIENCE_AT_EXIT", 0)
        win(given(store))
    return rescue_files(home)[0]


def test_a_rescued_game_goes_on_in_one_window_only(home, file_with):
    run("text", "--board", file_with(SMALL))
    with locked(home):
        run("text", "--resume", stdin="m 4 3\n")
        with text_game("--resume") as first:
            read_until(first, "Mines left: 1")
            assert "open in another window" in run("text", "--resume", status=1).err
            first.communicate()


def test_a_rescue_file_with_a_torn_end_gives_the_moves_before_it(home):
    path = left_in_a_rescue_file(home)
    path.write_bytes(path.read_bytes()[:-9])
    assert len(look(home)[0][7][2]) == 2


def test_a_damaged_rescue_file_is_named_and_kept_and_never_stops_a_start(home, tmp_path):
    path = left_in_a_rescue_file(home)
    data, dice, outcomes = path.read_bytes(), random.Random(1), set()
    for _ in range(60):
        at = dice.randrange(len(data))
        path.write_bytes(
            data[:at] + dice.choice([b"", b"[", b"9" * 30, b"null", b"\xff"]) + data[at + 1 :]
        )
        outcomes.add("set aside" in look(home)[2])
        assert not path.exists()
    assert outcomes == {False, True}


def without_shared_memory(monkeypatch, home):
    if os.name == "nt":
        pytest.skip("needs the file systems of SQLite on POSIX")
    real = sqlite3.connect

    def connect(path, **options):
        return real(f"file:{path}?vfs=unix-dotfile", **options | {"uri": True})

    monkeypatch.setattr(
        "sqlite3.connect", lambda path, **o: (real if o.get("uri") else connect)(path, **o)
    )


def with_the_index_blocked(monkeypatch, home):
    (home / "games.db-shm").mkdir(parents=True)


def on_a_network(monkeypatch, home):
    if os.name == "nt":
        pytest.skip("needs a table of mounts")
    mounts = home.with_name("mounts")
    mounts.write_text(f"disk / ext4 rw 0 0\nserver:/x {home.parent} nfs4 rw 0 0\n")
    monkeypatch.setattr(journal, "_MOUNTS", str(mounts))


@pytest.mark.parametrize(
    ("system", "earlier"),
    [
        (without_shared_memory, 0),
        (without_shared_memory, 6),
        (with_the_index_blocked, 6),
        (on_a_network, 0),
    ],
)
def test_a_file_system_without_a_log_gets_a_journal_that_works(home, monkeypatch, system, earlier):
    if earlier:
        made(home)
    system(monkeypatch, home)
    for _ in range(2):
        with closing(Store()) as store:
            assert not win(given(store)).problem
            assert store.database._connection.execute("PRAGMA journal_mode").fetchone() == (
                "delete",
            )
    assert len(look(home)[0]) == earlier + 2
    assert list(home.glob("backups/auto-*.db"))


@pytest.mark.sweep
def test_whichever_write_fails_no_game_and_no_xp_is_lost_or_doubled(home, tmp_path, time):
    def evening(folder):
        with closing(Store(str(folder))) as store:
            win(given(store))
            store.database._finish_backup()  # So that the steps come in one order.
            given(store, COIN_FLIP).mark((1, 1))

    evening(home)
    expected = look(home)[:2]
    for step in range(1000):
        with at_step(step, fill_the_disk) as failed:
            evening(tmp_path / str(step))
        assert look(tmp_path / str(step))[:2] == expected, step
        if not failed:
            break
    assert 50 < step < 999


@pytest.mark.sweep
def test_whichever_step_of_a_mending_fails_the_next_try_saves_everything(home, tmp_path):
    path = made(home, backup=True)
    expected = look(home)[:2]
    path.write_bytes(b"x" + path.read_bytes()[1:])
    for step in range(1000):
        folder = copy_folder(home, tmp_path / str(step))
        with at_step(step, fill_the_disk) as failed, suppress(StorageError):
            look(folder)
        assert look(folder)[:2] == expected, step
        if not failed:
            break
    assert 50 < step < 999


@pytest.mark.skipif(os.name == "nt", reason="needs fork")
@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.sweep
def test_a_kill_at_each_step_leaves_all_or_nothing(home, tmp_path, scenario):
    path = left_in_a_rescue_file(home) if scenario == "take-in" else made(home, backup=True)
    other = [str(made(tmp_path / "other", partial(play_some, seed=1)))] * (scenario == "restore")
    before = look(copy_folder(home, tmp_path / "before"))[:2]
    if scenario == "mend":
        path.write_bytes(with_page(path.read_bytes(), 1, bytes(PAGE)))
    program = [sys.executable, "-m", "tests.support.interruptions"]
    *killed, finished = run(scenario, str(home), *other, program=program).out.splitlines()
    with later_schema() if scenario == "migrate" else ExitStack():
        after = look(finished)[:2]
        assert (after == before) == (scenario != "restore") and len(killed) > 5
        for folder in killed:
            assert look(folder)[:2] in (before, after), folder
