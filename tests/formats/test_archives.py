"""Importing zip files and EVFS sets."""

import os
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minesweeper import Board, importing
from minesweeper.errors import InputError
from minesweeper.formats import archives
from minesweeper.formats.archives import Archive, is_archive
from minesweeper.formats.load import load_board
from minesweeper.formats.mbf import write_mbf
from minesweeper.importing import Importer
from tests.support.commands import SMALL, need_toollib, run, run_json
from tests.support.evf import evf
from tests.support.links import evfs, zipped
from tests.support.strategies import damaged


def game(number):
    moves = [(0, "dig", (1, 1)), (1000 + number, "dig", (4, 3))]
    return evf(Board.parse(SMALL), moves, won=False)


def games(*numbers):
    return {f"game{number}": game(number) for number in numbers}


@pytest.fixture
def members(file_with):
    def read(data):
        path = file_with(data, "a.zip")
        return [
            (name.replace(path, "a.zip"), content if isinstance(content, bytes) else str(content))
            for name, content in Archive(path).members()
        ]

    return read


def test_nested_games_are_stored_once_with_progress_by_games(store, file_with, monkeypatch):
    need_toollib()
    monkeypatch.setattr(importing, "_LOT_GAMES", 4)
    inner = {"set": evfs(games(1, 2)), "zip": zipped(games(3, 4)), **games(5)}
    paths = [file_with(zipped(inner), "a"), file_with(evfs(games(5, 6), checksum=0), "b")]
    for counts in ((6, 1, []), (0, 7, [])):
        importer, steps = Importer(store), []
        importer.take(paths, steps.append)
        assert (importer.imported, importer.known, importer.refused) == counts
        assert (steps, importer.total) == ([1, 2, 3, 4, 5, 6, 7], 7)


def test_a_bad_member_stops_no_other_and_its_name_does_no_harm(tmp_path):
    need_toollib()
    bad = {"../\x1b[2Jx": b"words", "aborts": b"*rmv" + bytes(range(200)), "empty": b""}
    hidden = {"__MACOSX/a": b"x", "a/.DS_Store": b"x", ".git/a": b"x", "folder/": b""}
    (folder := tmp_path / "all").mkdir()
    (folder / "a.zip").write_bytes(zipped(bad | hidden | {"./b": game(1)}))
    result = run("import", ".", cwd=folder)
    assert "a.zip: ../\\x1b[2Jx: this is no" in result.out
    assert "a.zip: aborts: can't read this RMV" in result.out
    assert result.out.endswith("1 game imported, 0 here already, 3 refused.\n")
    assert os.listdir(folder) == ["a.zip"]


@pytest.mark.parametrize(
    ("offset", "value", "cause"), [(8, 1, "encrypted"), (10, 9, "compression"), (16, 0, "damaged")]
)
def test_a_member_that_cannot_be_unpacked(members, offset, value, cause):
    data = bytearray(zipped(games(1, 2)))
    data[data.index(b"PK\1\2") + offset] = value
    (name, reason), second = members(bytes(data))
    assert (name, second) == ("a.zip: game1", ("a.zip: game2", game(2)))
    assert cause in reason


def test_archives_that_are_cut_off_empty_or_packed_another_way(members):
    assert members(zipped(games(1))[:-30]) == [("a.zip", "this zip file is cut off or damaged")]
    assert members(zipped({})) == [("a.zip", "this zip file holds no game")]
    assert "compression" in members(zipped(games(1), ZIP_BZIP2))[0][1]
    first, rest = members(evfs(games(1, 2))[:-40])
    assert first == ("a.zip: game1", game(1))
    assert rest == ("a.zip", "this set is cut off or damaged at game 2")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(damaged(st.just(zipped({"s": evfs(games(1)), "z": zipped(games(2))}, ZIP_STORED))))
def test_damage_gives_a_reason_or_the_true_game(members, data):
    for _, content in members(data) if is_archive(data) else []:
        assert isinstance(content, str) or content in (game(1), game(2), b"")


def test_a_hidden_replay_is_read(members):
    names = [".old/a.EVF", ".b.evf", "__MACOSX/._a.evf", "._b.evf", ".git/HEAD"]
    found = members(zipped(dict.fromkeys(names, game(1))))
    assert [name for name, _ in found] == ["a.zip: .old/a.EVF", "a.zip: .b.evf"]


def notes(count, folder=""):
    return {f"{folder}{number}.txt": b"x" for number in range(count)}


def test_an_archive_with_no_games_is_given_up_with_a_word_and_the_list_is_capped(file_with):
    path = file_with(zipped(dict.fromkeys("abcde", zipped(notes(1000)))))
    report = run_json("import", path, status=2)
    assert (len(report["refused"]), report["more_refused"]) == (101, 1900)
    assert report["refused"][-1]["file"] == path
    *listed, given_up, more, total = run("import", path, status=2).out.splitlines()
    assert len(listed) == 100 and "the rest is not read; if it has games, unpack it" in given_up
    assert more.startswith("Not listed: 1,900 more.") and total.endswith(" 2,001 refused.")


def test_only_an_unbroken_run_within_one_archive_gives_it_up(store, file_with, monkeypatch):
    need_toollib()
    monkeypatch.setattr(importing, "_LOT_GAMES", 2)
    monkeypatch.setattr(importing, "_MOST_WITHOUT_A_GAME", 4)
    mixed = notes(3, "a") | games(1) | notes(3, "b") | games(2) | notes(3, "c")
    paths = [file_with(zipped(notes(20)), "junk"), file_with(zipped(mixed), "mixed")]
    importer = Importer(store)
    importer.take(paths, int)
    assert (importer.imported, importer.total, len(importer.refused)) == (2, 16, 14)
    assert [file for file, _ in importer.refused if file in paths] == paths[:1]


def test_nesting_is_limited(members):
    data = zipped(zipped_games := games(1))
    for _ in range(archives.MAX_DEPTH - 1):
        data = zipped({"z": data})
    assert members(data) == [("a.zip: z: z: game1", zipped_games["game1"])]
    assert members(zipped({"z": data}))[0][1] == "zip files may be nested only 3 deep"


def test_members_are_counted_through_all_levels(members, monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 3)
    assert len(members(zipped(games(1, 2, 3)))) == 3
    four = games(1, 2, 3, 4)
    for data in (zipped(four), evfs(four), zipped({"z": zipped(games(1, 2, 3))})):
        assert "more than the limit of 3 files" in members(data)[-1][1]


def test_a_bomb_is_stopped_in_little_memory(members, monkeypatch):
    monkeypatch.setattr(archives, "ALWAYS_UNPACKED", 30_000_000)
    data = zipped({"a": bytes(50_000_000)} | dict.fromkeys("bcd", bytes(16_000_000)))
    tracemalloc.start()
    first, _, rest = members(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert first == ("a.zip: a", "the file is larger than the limit of 20 MB")
    assert "unpacks to more than the limit of 30 MB" in rest[1]
    assert peak < 60_000_000


def test_an_archive_may_be_larger_than_a_file(members, file_with, monkeypatch):
    large = evfs(dict.fromkeys(("one", "two"), bytes(11_000_000)))
    assert len(members(zipped({"set": large}, ZIP_STORED))) == 2
    with pytest.raises(InputError, match="minesweeper import"):
        load_board(file_with(large))
    monkeypatch.setattr(archives, "MAX_INNER", 10_000_000)
    assert "may have 10 MB" in members(zipped({"set": large}))[0][1]


def test_other_files_are_not_taken_for_archives():
    board = Board(80, 75, [(x, y) for x in range(1, 81) for y in range(1, 11)][:0x304])
    assert write_mbf(board).startswith(b"PK\3\4")
    old_evf = b"\0\0" + game(1)[3:]
    for data in (write_mbf(board), old_evf, game(1), SMALL.encode("utf-32-be")):
        assert not is_archive(data)


@pytest.mark.parametrize("command", ["review", "replay", "convert", "analyze"])
def test_other_commands_point_to_import(command, file_with):
    for data in (zipped(games(1)), evfs(games(1))):
        assert "`minesweeper import`" in run(command, file_with(data), status=2).err


def test_without_the_extra_the_command_is_given_once(tmp_path, file_with):
    (tmp_path / "ms_toollib.py").write_text("raise ImportError")
    path = file_with(zipped(notes(100) | games(1, 2, 3)))
    result = run("import", path, status=2, cwd=tmp_path)
    assert (result.out + result.err).count("pip install") == 1
    assert "for 2 other replays" in result.out
    assert run_json("import", path, status=2, cwd=tmp_path)["more_refused"] == 2
