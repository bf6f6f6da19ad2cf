"""Damage costs only what was damaged."""

import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from functools import partial

import pytest

from minesweeper import generate
from minesweeper.app import start
from minesweeper.app.powers import use_power
from minesweeper.app.tables import level_table
from minesweeper.errors import InputError, UnavailableError
from minesweeper.records.statistics import by_level
from minesweeper.storage.backups import Backups, Tally, is_sound
from minesweeper.storage.restoring import restore
from minesweeper.storage.rows import KEYS
from minesweeper.storage.store import Store
from minesweeper.storage.training import select_tries
from tests.support.commands import PROGRAM, ROOT, SMALL, environment, run, run_json
from tests.support.interruptions import later_schema
from tests.support.sessions import given, grant_xp, win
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

WRECKS = {
    "zeros": lambda dice: bytes(PAGE),
    "noise": lambda dice: dice.randbytes(PAGE),
    "first byte": lambda dice: b"\xee",
}


def damaged_copy(path, data, name):
    folder = copy_folder(path.parent, path.parent.with_name(f"copy-{name}"))
    (folder / "games.db").write_bytes(data)
    return folder


def counts(notice):
    saved, lost = re.search(r"([\d,]+) games? saved, ([\d,]+) lost", notice).groups()
    return int(saved.replace(",", "")), int(lost.replace(",", ""))


@pytest.mark.parametrize("wreck", [*WRECKS, "cut"])
@pytest.mark.sweep
def test_with_a_backup_every_game_comes_back_whatever_page_is_destroyed(home, wreck):
    path = made(home, backup=True)
    (games, xp, _), data, dice = look(home), path.read_bytes(), random.Random(1)
    for page in range(len(data) // PAGE):
        wrecked = (
            data[: page * PAGE] if wreck == "cut" else with_page(data, page, WRECKS[wreck](dice))
        )
        folder = damaged_copy(path, wrecked, page)
        found, found_xp, notice = look(folder)
        assert (found, found_xp, counts(notice)) == (games, xp, (6, 0)), page
        assert [aside.read_bytes() for aside in folder.glob("games-damaged-*.db")] == [
            wrecked
        ] * bool(wrecked)
        assert look(folder) == (games, xp, "")


@pytest.mark.sweep
def test_one_bad_byte_at_the_head_of_any_page_costs_nothing_without_a_backup(home):
    path = made(home)
    (games, xp, _), data = look(home), path.read_bytes()
    for page in range(len(data) // PAGE):
        assert look(damaged_copy(path, with_page(data, page, b"\xee"), page))[:2] == (games, xp), (
            page
        )


@pytest.mark.parametrize("wreck", ["zeros", "noise", "cut"])
@pytest.mark.sweep
def test_without_a_backup_only_whole_games_come_back_and_the_rest_are_counted(home, wreck):
    path = made(home, partial(fill, games=60, levels=["beginner"]))
    (games, xp, _), data, dice = look(home), path.read_bytes(), random.Random(2)
    Backups(str(path)).note(Tally(60, xp))
    saved = []
    for page in range(1, len(data) // PAGE):
        wrecked = (
            data[: page * PAGE] if wreck == "cut" else with_page(data, page, WRECKS[wreck](dice))
        )
        found, found_xp, notice = look(damaged_copy(path, wrecked, page))
        assert found.items() <= games.items()
        assert (found_xp, counts(notice)) == (xp, (len(found), 60 - len(found)))
        saved.append(len(found))
    assert min(saved) < 60 and max(saved) > 20


@pytest.mark.sweep
def test_one_leaf_of_two_thousand_games_costs_under_five_percent(home):
    path = made(home, partial(fill, games=2000, levels=["beginner"]))
    (games, xp, _), data, dice = look(home), path.read_bytes(), random.Random(3)
    lost = []
    for page in leaves(data)[:: len(leaves(data)) // 14]:
        found, found_xp, notice = look(
            damaged_copy(path, with_page(data, page, dice.randbytes(PAGE)), page)
        )
        assert found.items() <= games.items()
        assert (found_xp, counts(notice)) == (xp, (len(found), 2000 - len(found)))
        lost.append(2000 - len(found))
    assert 0 < max(lost) <= 100


def test_the_games_under_a_destroyed_root_are_found_page_by_page(home):
    def build(store):
        fill(store, 200, ["beginner"])
        grant_xp(store, 700)
        session = given(store, generate("255x255/9000", seed=1).code)  # Rows that overflow a page.
        use_power(session, "sweep", (1, 1))

    path = made(home, build)
    (games, xp, _), data = look(home), path.read_bytes()
    with closing(sqlite3.connect(path)) as db:
        roots = dict(db.execute("SELECT name, rootpage - 1 FROM sqlite_master"))
    for page in (0, roots["games"], roots["layouts"]):
        found, found_xp, _ = look(damaged_copy(path, with_page(data, page, bytes(PAGE)), page))
        assert (found, found_xp >= xp) == (games, True)
    found = look(damaged_copy(path, with_page(data, roots["entries"], bytes(PAGE)), "entries"))[0]
    assert found.items() <= games.items() and len(found) > 180  # That root holds some moves itself.


def test_games_since_the_backup_join_those_in_it_and_keep_their_ids(home):
    path = made(home, backup=True)
    with closing(Store()) as store:
        win(start.resumed_game(store))
        play_some(store, seed=1)
        latest = [row.id for row in store.recent(20)]
    games, xp, _ = look(home)
    path.write_bytes(b"x" + path.read_bytes()[1:])
    assert look(home)[:2] == (games, xp)
    with closing(Store()) as store:
        assert store.recent(1)[0].id == latest[0]


def test_a_game_that_damage_changed_in_silence_is_taken_from_the_backup(home):
    path = made(home, backup=True)
    games, data = look(home)[0], path.read_bytes()
    path.write_bytes(
        b"x" + data[1:].replace(b"flag", b"flog", 1).replace(b"2026-01", b"2029-01", 1)
    )
    assert look(home)[0] == games


def test_text_that_is_no_longer_text_is_damage(home):
    path = made(home, backup=True)
    games = run_json("stats")["games"]
    path.write_bytes(path.read_bytes().replace(b"dealt", b"de\xfflt", 1))
    assert run_json("stats")["games"] == games


def test_a_damaged_backup_is_passed_over_for_an_older_one(home):
    path = made(home, backup=True)
    games = look(home)[0]
    (home / "backups" / "newer.db").write_bytes(with_page(path.read_bytes(), 1, bytes(PAGE)))
    os.utime(home / "backups" / "newer.db", (2e9, 2e9))
    path.write_bytes(b"rubbish" * 999)
    assert look(home)[0] == games


@pytest.mark.parametrize("ending", [os.remove, lambda path: path.write_bytes(b"")])
def test_a_missing_or_empty_file_beside_backups_is_damage(home, ending):
    path = made(home, backup=True)
    before = run_json("stats")
    with closing(Store()) as store:
        xp = win(given(store, generate("expert", seed=9).code)).saver.award.total_xp
    ending(path)
    result = run("stats", "--json")
    assert "missing or empty: 6 games saved, 1 lost" in result.err
    assert json.loads(result.out)["games"] == before["games"]
    assert json.loads(result.out)["xp"] == xp > before["xp"]


def test_starting_afresh_on_purpose(home):
    made(home, backup=True).unlink()
    shutil.rmtree(home / "backups")
    assert look(home) == ({}, 0, "")


@pytest.mark.parametrize("command", ["stats --json", "export 1", "review 2 --json"])
def test_the_command_that_meets_the_damage_answers_from_the_mended_store(home, command):
    path = made(home)
    answer = run(*command.split()).out
    path.write_bytes(with_page(path.read_bytes(), 1, b"\xee"))
    result = run(*command.split())
    assert (result.out, counts(result.err)) == (answer, (6, 0))


def test_the_xp_of_lost_games_does_not_count_again_when_they_come_back(home, tmp_path):
    path = made(home, partial(fill, games=60, levels=["beginner"]))
    (games, xp, _), data = look(home), path.read_bytes()
    (tmp_path / "copy.db").write_bytes(data)
    path.write_bytes(with_page(data, leaves(data)[-1], bytes(PAGE)))
    assert len(look(home)[0]) < 60
    run("restore", str(tmp_path / "copy.db"))
    assert look(home)[:2] == (games, xp)


def test_the_games_in_the_log_of_a_damaged_file_are_saved_too(home, tmp_path):
    path = made(home)
    with closing(Store()) as store:
        play_some(store, seed=1)
        games = contents(store)
        store.database._finish_backup()
        killed = copy_folder(
            home, tmp_path / "killed", ignore=shutil.ignore_patterns("back*", "*-shm", "*.lock")
        )
    with open(killed / path.name, "r+b") as file:
        file.truncate(0)
    found = look(killed)[0]
    assert found.items() <= games.items() and len(found) >= 6


def test_a_long_mending_waits_until_the_player_leaves_the_game(home, monkeypatch):
    monkeypatch.setattr("minesweeper.storage.database._MENDS_IN_A_MOMENT", 0)
    path = made(home)
    path.write_bytes(b"x" + path.read_bytes()[1:])
    with closing(Store()) as store:
        assert "damaged" in win(given(store)).problem
        assert not list(home.glob("games-damaged*"))
    assert counts(store.take_notices()[0]) == (6, 0)
    assert len(look(home)[0]) == 7


def test_a_backup_that_finds_damage_has_it_mended_and_keeps_no_bad_copy(home, file_with):
    path = made(home)
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute(
            "SELECT rootpage - 1 FROM sqlite_master WHERE name = 'daily_games'"
        ).fetchone()
    path.write_bytes(with_page(path.read_bytes(), page, bytes(PAGE)))
    result = run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n")
    assert counts(result.out + result.err) == (7, 0)
    for backup in (home / "backups").glob("*.db"):
        with closing(sqlite3.connect(backup)) as db:
            assert is_sound(db)


def test_copies_that_meet_the_damage_together_mend_it_once(home):
    path = made(home, partial(fill, games=500))
    path.write_bytes(b"x" + path.read_bytes()[1:])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()}
    copies = [subprocess.Popen([*PROGRAM, "stats", "--json"], **pipes) for _ in range(3)]
    answers = [copy.communicate()[0] for copy in copies]
    # On Windows a file that another copy has open can't be replaced, and that copy is told so.
    assert {
        len(json.loads(answer)["games"]) for answer in answers if answer or os.name != "nt"
    } <= {500}
    assert len(look(home)[0]) == 500
    assert len(list(home.glob("games-damaged-*.db"))) == 1 or os.name == "nt"


def test_the_full_screen_tells_of_the_mending_and_tells_again_at_the_end(home, terminal):
    path = made(home)
    path.write_bytes(b"x" + path.read_bytes()[1:])
    game = terminal()
    game.wait_for("6 games saved, 0 lost")
    game.press("q")
    assert game.finish() == 0
    assert b"6 games saved" in game.output.rpartition(b"?1049l")[2]


@pytest.mark.parametrize(
    "slip", ["ALTER TABLE nowhere ADD COLUMN x", "INSERT INTO games (id) VALUES (1)"]
)
def test_a_slip_in_a_migration_leaves_the_file_untouched_and_play_goes_on(home, slip):
    path = made(home)
    before = path.read_bytes()
    with later_schema("CREATE TABLE notes (text)", slip), closing(Store()) as store:
        session = win(given(store))
        assert (session.game.status, "left as it is" in session.problem) == ("won", True)
    assert path.read_bytes() == before
    assert not list(home.glob("games-damaged*"))
    assert len(look(home)[0]) == 7


def test_a_missing_table_is_no_reason_to_set_the_file_aside(home, file_with):
    path = made(home)
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE entries")
    before = path.read_bytes()
    output = run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n").out
    assert "no such table: entries; the file is left as it is" in output
    assert ("You won" in output, path.read_bytes()) == (True, before)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sweep
def test_flipped_bytes_never_give_a_traceback(home, seed):
    path = made(home, backup=seed == 0)
    data, dice = path.read_bytes(), random.Random(seed)
    used, outcomes = [i for i, byte in enumerate(data) if byte], set()
    for attempt in range(int(os.environ.get("EXAMPLES", 100)) // 2):
        wrecked = bytearray(data)
        for place in dice.sample(used, 4):
            wrecked[place] = dice.randrange(256)
        with closing(Store(str(folder := damaged_copy(path, wrecked, attempt)))) as copy:
            for step in (
                lambda: level_table(by_level(copy.games())),
                lambda: win(start.resumed_game(copy)),
                lambda: restore(copy.database, str(path), lambda share: None),
            ):
                try:
                    step()
                    outcomes.add("done")
                except (InputError, UnavailableError):
                    outcomes.add("told")
        (folder / "wrecked.db").write_bytes(wrecked)
        with closing(Store(str(folder / "other"))) as other, suppress(InputError):
            restore(other.database, str(folder / "wrecked.db"), lambda share: None)
        shutil.rmtree(folder)
    assert outcomes == {"done", "told"}


def with_byte(data, place, value=0x55):
    return data[:place] + bytes([value]) + data[place + 1 :]


@pytest.mark.parametrize(
    "wreck",
    [
        lambda data: data[:-1],
        lambda data: data[:-2048],
        lambda data: with_byte(data, data.rindex(b"xp"), ord("y")),
        *(partial(with_byte, place=place) for place in (16, 18, 19, 21, 47, 60, 61)),
    ],
)
def test_damage_that_sqlite_lets_pass_or_misnames_is_mended_too(home, wreck):
    path = made(home, backup=True)
    games, xp, _ = look(home)
    path.write_bytes(wreck(path.read_bytes()))
    with closing(Store()) as store:
        assert win(given(store)).saver.award.total_xp == xp + 1
    assert games.items() <= look(home)[0].items()


def test_a_backup_with_a_garbled_table_is_neither_made_nor_trusted(home):
    path = made(home, backup=True)
    games = look(home)[0]
    path.write_bytes(path.read_bytes().replace(b"clicks", b"xlicks", 1))
    assert "not as they should be" in run("backup", status=1).err
    os.utime(path.rename(home / "backups" / "moved.db"), (2e9, 2e9))
    assert look(home)[0] == games


@pytest.mark.parametrize("fault", ["looks older", "damaged"])
def test_no_game_is_lost_that_any_backup_holds(home, fault):
    path = made(home, backup=True)
    with closing(Store()) as store:
        play_some(store, seed=1)
    games, fuller = look(home)[0], home / "backups" / "fuller.db"
    run("backup", str(fuller))
    if fault == "damaged":
        fuller.write_bytes(with_page(fuller.read_bytes(), 2, bytes(PAGE)))
    os.utime(fuller, (2e9, 2e9) if fault == "damaged" else (1e9, 1e9))
    path.unlink()
    assert look(home)[0] == games


def test_another_machine_s_xp_is_not_taken_for_that_of_lost_games(home, tmp_path):
    path = made(home, backup=True)
    with closing(Store()) as store:
        play_some(store, seed=1)
        xp = store.xp()
    path.unlink()
    other = made(tmp_path / "other", partial(play_some, seed=2))
    for _ in range(2):
        run("restore", str(other))
        assert look(home)[1] == xp + look(other.parent)[1]


@pytest.mark.parametrize("root_too", [False, True])
def test_a_store_of_the_first_version_is_mended_without_its_first_page(tmp_path, root_too):
    """With its version unknown, it is read as the newest, whose rows have more columns."""
    path = tmp_path / "old" / "games.db"
    path.parent.mkdir()
    shutil.copyfile(ROOT / "tests" / "samples" / "games-v1.db", path)
    with closing(sqlite3.connect(path)) as db, db:
        for table, key in KEYS.items():
            rest = ", ".join([c[1] for c in db.execute(f"PRAGMA table_info({table})")][1:])
            for more in range(4, 200, 4):
                db.execute(
                    f"INSERT INTO {table} SELECT {key} + {more}, {rest} FROM {table} WHERE {key} "
                    "< 5"
                )
    path.write_bytes(with_page(path.read_bytes(), 0, bytes(PAGE * (1 + root_too))))
    assert len(look(path.parent)[0]) == 200
    with closing(Store(str(path.parent))) as store:
        assert store.database.read(select_tries, None) == []
