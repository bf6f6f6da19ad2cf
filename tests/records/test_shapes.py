"""Each shape's games are kept apart, and earn alike."""

from contextlib import closing
from statistics import fmean

import pytest

from minesweeper import Board, generate
from minesweeper.engine.level import LEVELS, Kind, Level, parse_level
from minesweeper.engine.shapes import SHAPES
from minesweeper.play import start
from minesweeper.records import stored
from minesweeper.records.record import Guesses, Origin, Record
from minesweeper.records.scoring import xp_for
from minesweeper.records.statistics import by_level
from minesweeper.records.tables import game_table, level_table
from minesweeper.storage import rows
from minesweeper.storage.store import Store
from tests.support.commands import run, run_json
from tests.support.sessions import dealt, game_row, win
from tests.support.stores import SAMPLES, holdings, look, restore

OTHERS = ["hex", "torus", "knight"]


def mean_xp(level):
    boards = [generate(level, seed=seed) for seed in range(40)]
    return fmean(xp_for(board.level, Kind.NORMAL, board.three_bv, False) for board in boards)


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("shape", OTHERS)
def test_a_level_earns_about_the_same_on_each_shape(shape, name):
    assert mean_xp(f"{shape} {name}") == pytest.approx(mean_xp(name), rel=0.15)


@pytest.mark.parametrize("shape", OTHERS)
def test_a_custom_size_earns_in_step_with_the_levels(shape):
    for name in ("intermediate", "expert"):
        level = parse_level(name, shape)
        for mines in (level.mines - 1, level.mines + 1):
            near = xp_for(level._replace(mines=mines), Kind.NORMAL, 150, False)
            assert near == pytest.approx(xp_for(level, Kind.NORMAL, 150, False), rel=0.1)


def test_the_squares_xp_is_its_3bv_by_its_density():
    assert xp_for(LEVELS["expert"], Kind.NORMAL, 171, False) == round(170 * 99 / 480 / 0.125)


def test_best_times_and_standings_are_kept_apart(store):
    for number, shape in enumerate(SHAPES, 1):
        session = start.new_game(store, Level(9, 9, 20, shape), Kind.NORMAL)
        session.first_dig(generate("9x9/20", seed=1, shape=shape), Kind.NORMAL)
        award = win(session, 5000 * number).saver.award
        assert (award.best, award.previous_best_ms, award.standing) == (True, None, (1, 0))
    assert [stats.games for stats in by_level(store.games())] == [1] * len(SHAPES)


def test_the_same_mines_on_another_shape_are_no_repeat(store):
    for shape in [*SHAPES, "hex"]:
        win(start.given_game(store, Board(5, 5, [(2, 2), (3, 4), (5, 1)], shape=shape)))
    assert [bool(row.repeated) for row in store.games()] == [False] * len(SHAPES) + [True]


def test_stats_give_the_shape_apart_from_the_level(store):
    for level in ("beginner", "hex beginner", "torus 9x9/10"):
        win(dealt(store, level))
    found = run_json("stats")
    expected = [("beginner", "square"), ("beginner", "hex"), ("9x9/10", "torus")]
    for part in ("levels", "games"):
        assert [(one["level"], one["shape"]) for one in found[part]] == expected
    last_column = [line.split(",")[-1] for line in run("stats", "--csv").out.splitlines()]
    assert last_column == ["shape", "square", "hex", "torus"]
    assert "Best times: Hex Beginner" in run("stats").out


@pytest.mark.parametrize("guesses", Guesses)
@pytest.mark.parametrize("kind", Kind)
def test_the_tables_name_the_shape_in_80_columns(kind, guesses):
    level = parse_level("knight intermediate")
    games = [game_row(id=1234, level=level, kind=kind, guesses=guesses, ms=345_678)] * 120
    for table in (game_table(games), level_table(by_level(games))):
        assert "Knight Int" in table[1]
        assert len(table[1]) <= 76


def test_history_filters_by_level_and_by_shape(player, store):
    def ids():
        return [row.id for row in menu.screen._rows]

    for level in ("beginner", "hex beginner", "hex 9x9/10"):
        win(dealt(store, level))
    menu = player()
    assert "Hex Beginner" in menu.click_on("History")
    menu.press("f down right enter")
    assert ids() == [2, 1]
    assert "Shape: hex" in menu.press("f down down right right enter")
    assert ids() == [2]
    assert "Level: custom" in menu.press("f down left left enter")
    assert ids() == [3]


@pytest.mark.parametrize("sample", ["games-v1.db", "games-v2.db"])
def test_released_stores_hold_square_games(home, sample):
    home.mkdir()
    (home / "games.db").write_bytes((SAMPLES / sample).read_bytes())
    assert {game["shape"] for game in run_json("stats")["games"]} == {"square"}


def test_a_shape_from_a_later_release_is_listed(player, store):
    def reshape(db):
        for _, game in list(rows.select_stored(db)):
            rows.write_game(db, game._replace(shape="cube\x1b", code=f"cube:{game.code}"))

    win(dealt(store))
    dealt(store, "intermediate").close()
    store.backup.finish()
    store.database.write(reshape)
    assert "9x9/10" in run("stats").out
    assert "\x1b" not in run("stats").out + run("stats", "--csv").out
    assert run_json("stats")["games"][0]["shape"] == "cube\x1b"
    assert run_json("skills")["games"] == 0
    run("review", "1", status=2)
    menu = player()
    assert "Cube" in menu.click_on("Records")
    assert "Cube" in menu.press("enter")
    assert "Cube" in menu.press("enter down enter v")


def test_a_backup_and_the_log_keep_the_shape(home, tmp_path):
    with closing(Store()) as store:
        store.open()
        for shape in OTHERS:
            win(dealt(store, f"{shape} beginner"))
        before = holdings(store)
    assert [game.shape for game in before.games.values()] == OTHERS
    run("backup", str(tmp_path / "copy.db"))
    restore(tmp_path / "other", tmp_path / "copy.db")
    assert look(tmp_path / "other") == before
    for path in home.glob("games.db*"):
        path.unlink()
    assert look(home) == before


@pytest.mark.parametrize("shape", OTHERS)
def test_a_game_with_no_board_yet_is_stored_with_its_shape(shape):
    level = parse_level("beginner", shape)
    record = Record(level, Kind.NORMAL, Origin.CHOSEN, "", [], None)
    assert stored.record_from(stored.head_fields(record), []).level == level
