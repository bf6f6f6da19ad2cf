"""Backups, and joining two stores."""

import os
import shutil
import threading
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from minesweeper import InputError
from minesweeper.play import start
from minesweeper.records.record import Entry, Move
from minesweeper.records.tries import Try
from minesweeper.storage import backups
from minesweeper.storage.backups import mark_as_seen
from minesweeper.storage.store import Store
from tests.support.commands import COIN_FLIP, run, run_json
from tests.support.sessions import given, lose, unfinished, win
from tests.support.stores import (
    PAGE,
    SAMPLES,
    copy_folder,
    import_records,
    look,
    made,
    of_a_newer_release,
    play_and_learn,
    restore,
    with_page,
)

DAY = 86_400


def a_game(store):
    lose(given(store))


def dailies(home):
    return sorted(backups.age_of(path) / DAY for path in home.glob("backups/daily-*"))


def by_uid(folder):
    return {game.uid: game._replace(id=0) for game in look(folder).games.values()}


def test_backups_come_daily_thin_out_into_the_past_and_take_the_place_of_logs(home, time):
    made(home, a_game)
    run("backup")
    for _ in range(2 * 60):
        time.wait(DAY / 2)
        made(home, a_game)
        assert len(dailies(home)) <= 7 and len(list(home.glob("backups/log-*"))) <= 2
    ages = dailies(home)
    assert (ages[:2], ages[-1], len(ages)) == ([0, 1], 60, 7)
    assert any(3 < age < 12 for age in ages) and any(12 < age < 50 for age in ages)
    assert len(list(home.glob("backups/games-*.db"))) == 1


def test_a_backup_by_a_clock_that_is_a_year_out_removes_no_other(home, time):
    for days in (0, 40, 8, 1, 1, 365, -730):
        time.wait(days * DAY)
        made(home, a_game)
    assert len(dailies(home)) == 7
    (home / "games.db").unlink()
    assert len(look(home).games) == 7


def test_long_logs_bring_the_next_backup_forward(home, monkeypatch):
    made(home)
    made(home, a_game)
    assert len(dailies(home)) == 1
    monkeypatch.setattr(backups, "_MOST_LOG_BYTES", 5000)
    made(home, a_game)
    assert (len(dailies(home)), len(list(home.glob("backups/log-*")))) == (2, 1)


def test_no_move_waits_for_a_backup(store, monkeypatch):
    started, release, ended = (threading.Event() for _ in range(3))
    monkeypatch.setattr(backups, "check", lambda _: (started.set(), release.wait(60), ended.set()))
    store.begin_play()
    win(given(store))
    assert started.wait(60)
    assert win(given(store, COIN_FLIP)).saver.game == 2
    assert not ended.is_set()
    release.set()


def test_backup_overwrites_nothing_but_a_backup(home, file_with, tmp_path):
    assert "nothing to back up" in run("backup", status=1).err
    path = made(home)
    for name in (file_with("my thesis"), str(path), str(made(tmp_path / "other"))):
        before = Path(name).read_bytes()
        assert "is no backup" in run("backup", name, status=2).err
        assert Path(name).read_bytes() == before
    assert "there is no folder" in run("backup", str(tmp_path / "no" / "x.db"), status=2).err
    assert "there is no folder" in run("backup", f"{tmp_path}/no/", status=2).err
    assert "Backed up 6 games" in run("backup", str(tmp_path)).out


@pytest.mark.parametrize(
    "only_there",
    [
        a_game,
        lambda store: store.pass_lesson("Flags"),
        lambda store: store.add(Try(9, 9, "p", "1-1", 900, True, 1, "", 0)),
        lambda store: win(start.resumed_game(store)),
    ],
)
def test_backup_never_destroys_what_only_its_file_has(home, tmp_path, only_there):
    made(home)
    earlier = copy_folder(home, tmp_path / "earlier")
    run("backup", name := str(tmp_path / "copy.db"))
    made(home, only_there)
    run("backup", name)
    shutil.rmtree(home)
    copy_folder(earlier, home)
    before = Path(name).read_bytes()
    assert "minesweeper restore" in run("backup", name, status=2).err
    assert (Path(name).read_bytes(), look(home)) == (before, look(earlier))
    run("restore", name)
    run("backup", name)


def test_restoring_joins_two_histories_and_twice_changes_nothing(home, tmp_path):
    made(home, partial(play_and_learn, seed=1))
    other = made(tmp_path / "other")
    ours, theirs, before = look(home), look(other.parent), other.read_bytes()
    games = by_uid(home) | by_uid(other.parent)
    assert run("restore", str(other)).out.startswith("6 games added, 0 here already, 1 drill")
    joined = look(home)
    assert by_uid(home) == games and ours.games.items() <= joined.games.items()
    assert joined[1:] == (theirs.tries + ours.tries, ["Lesson 0", "Lesson 1"], ours.xp + theirs.xp)
    assert run("restore", str(other)).out.startswith("0 games added, 6 here already.")
    assert (look(home), other.read_bytes()) == (joined, before)
    assert {game["uid"] for game in run_json("stats")["games"]} == set(games)


def test_each_machines_tries_keep_their_order_whatever_its_clock_did(home, tmp_path):
    def tries(*dates):
        return lambda store: [store.add(Try(at, at, "p", "", 1, True, 1, "", 0)) for at in dates]

    made(home, tries(10, 50, 20))
    restore(home, made(tmp_path / "other", tries(5, 30, 60)))
    assert [one.at for one in look(home).tries] == [5, 10, 30, 50, 20, 60]


@pytest.mark.parametrize(
    "go_on",
    [
        lambda store: win(start.resumed_game(store)),
        lambda store: start.resumed_game(store).mark((9, 9)),
        lambda store: store.abandon(1),
    ],
)
def test_the_copy_that_went_further_stands(home, tmp_path, go_on):
    made(home, unfinished)
    other = made(copy_folder(home, tmp_path / "other"), go_on)
    further = look(other.parent)
    assert restore(other.parent, home / "games.db")[:3] == (0, 0, 1)
    assert restore(home, other)[:3] == (0, 1, 0)
    assert look(home) == look(other.parent) == further


def test_a_game_that_was_won_in_two_places_is_kept_twice_and_earns_once(home, tmp_path):
    made(home, unfinished)
    other = copy_folder(home, tmp_path / "other")
    for folder, ms in ((home, 1000), (other, 2000)):
        made(folder, lambda store, ms=ms: win(start.resumed_game(store), ms))
    xp, first = look(home).xp, copy_folder(home, tmp_path / "first")
    assert restore(home, other / "games.db")[:3] == restore(other, first / "games.db")[:3]
    assert restore(home, other / "games.db")[:3] == (0, 0, 2)
    for folder in (home, other):
        games = look(folder).games.values()
        assert (sorted(game.ms for game in games), look(folder).xp) == ([1000, 2000], xp)


def test_games_that_are_alike_in_every_way_are_still_counted_each(home, tmp_path, time):
    other = made(tmp_path / "other", lambda store: [a_game(store) for _ in range(3)])
    made(home, a_game)
    assert [restore(home, other)[:3] for _ in range(2)] == [(3, 0, 0), (0, 0, 3)]


def test_a_file_that_two_machines_imported_is_one_game(home, tmp_path):
    with closing(Store(str(tmp_path / "third"))) as store:
        record = lose(given(store)).record._replace(started="")
    games = [record._replace(entries=[Entry(ms, Move.DIG, ((4, 3),))]) for ms in range(3)]
    made(home, lambda store: import_records(store, *games[:2]))
    other = made(tmp_path / "other", lambda store: import_records(store, *games[1:]))
    assert restore(home, other)[:3] == (1, 0, 1)


def test_replace_goes_back_for_good_and_can_be_undone(home, tmp_path):
    path = made(home)
    earlier = look(home)
    run("backup", name := str(tmp_path / "copy.db"))
    made(home, partial(play_and_learn, seed=1))
    later = look(home)
    out = run("restore", name, "--replace").out
    assert (look(home), "Gone back to 6 games" in out) == (earlier, True)
    path.unlink()
    assert look(home) == earlier
    run("restore", out.split(" in ")[-1].strip(), "--replace")
    assert look(home) == later


@pytest.mark.parametrize("days_fast", [0, 400])
@pytest.mark.parametrize("file_times", ["all alike", "reversed"])
def test_a_mending_undoes_no_replace_whatever_the_times_say(
    home, tmp_path, time, days_fast, file_times
):
    path = made(home)
    earlier = look(home)
    shutil.copyfile(path, tmp_path / "copy.db")
    for seed, days in ((1, 1), (2, days_fast + 1)):
        time.wait(days * DAY)
        made(home, partial(play_and_learn, seed=seed))
    time.wait((1 - days_fast) * DAY)
    restore(home, tmp_path / "copy.db", replace=True)
    for place, file in enumerate(sorted(home.glob("backups/*"), key=os.path.getmtime)):
        os.utime(file, (0, 10**9 if file_times == "all alike" else 10**9 - place * DAY))
    path.unlink()
    assert look(home) == earlier


def days_pass(home, time, days):
    for _ in range(days):
        time.wait(DAY)
        made(home, a_game)


@pytest.mark.parametrize("kind", ["daily-*.db", "log-*.txt"])
@pytest.mark.parametrize("rest", ["not there yet", "zeros"])
def test_a_file_that_is_met_half_copied_is_kept_and_read_again(home, tmp_path, time, kind, rest):
    other = made(tmp_path / "other", partial(play_and_learn, seed=1)).parent
    time.wait(DAY)
    if kind == "daily-*.db":
        made(other, a_game)
    theirs = max(other.glob(f"backups/{kind}"))
    data, arriving = theirs.read_bytes(), home / "backups" / theirs.name
    days_pass(home, time, 2)
    half = data[: len(data) // 2]
    arriving.write_bytes(half.ljust(len(data), b"\0") if rest == "zeros" else half)
    days_pass(home, time, 12)
    assert arriving.exists() and not by_uid(other).keys() <= by_uid(home).keys()
    arriving.write_bytes(data)
    assert by_uid(other).keys() <= by_uid(home).keys()


def test_no_backup_is_removed_that_holds_a_game_which_the_store_lacks(home, tmp_path, time):
    days_pass(home, time, 1)
    other = tmp_path / "other"
    for _ in range(7):
        days_pass(other, time, 1)
    theirs = list(other.glob("backups/daily-*"))
    with closing(Store()) as store:  # As the release before marked one that was half copied.
        for path in theirs:
            shutil.copyfile(path, home / "backups" / path.name)
            store.database.write(partial(mark_as_seen, path=path))
    days_pass(home, time, 12)
    assert all((home / "backups" / path.name).exists() for path in theirs)
    assert len(dailies(home)) == 14


def test_a_damaged_file_is_merged_as_far_as_it_goes_but_replaces_nothing(home, tmp_path):
    other = made(tmp_path / "other")
    other.write_bytes(other.read_bytes().replace(b"9001;flag", b"9001;flog"))
    assert "is damaged" in run("restore", str(other), "--replace", status=2).err
    assert "5 games added, 0 here already, 1 drill added, 1 too" in run("restore", str(other)).out


def test_what_is_no_store_is_refused_with_the_cause(home, tmp_path, file_with):
    path = made(home)
    before, old = look(home), (SAMPLES / "games-v2.db").read_bytes()
    causes = {
        path: "is the store itself",
        tmp_path: "not a file",
        tmp_path / "nothing": "no such file",
        file_with("my thesis", "text"): "holds no game",
        file_with("", "empty"): "holds no game",
        file_with(with_page(old, 0, bytes(PAGE)), "headless"): "holds no game",
        of_a_newer_release(made(tmp_path / "newer")): "newer release",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            restore(home, name)
    assert look(home) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_backup_may_have_any_name(home, tmp_path):
    made(home)
    run("backup", name := str(tmp_path / "100% mine? #1 é.db"))
    assert restore(tmp_path / "new", name).added == 6
