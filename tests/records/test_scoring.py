import pytest

from minesweeper import generate
from minesweeper.engine.level import LEVELS, Level
from minesweeper.play import start
from minesweeper.play.powers import use_power
from minesweeper.records import ranks
from minesweeper.records.record import Move
from minesweeper.records.scoring import score, table_of, xp_for
from minesweeper.records.statistics import by_level
from minesweeper.records.timeline import Timeline
from tests.support.naive import all_cells
from tests.support.sessions import game_row as row
from tests.support.sessions import grant_xp, unfinished, win

BEGINNER, EXPERT = LEVELS["beginner"], LEVELS["expert"]


@pytest.mark.parametrize("origin", ["dealt", "imported"])
@pytest.mark.parametrize(("three_bv", "clicks"), [(1, 1), (1, 3), (5, 1)])
def test_a_win_that_one_click_makes_is_no_best_time(origin, three_bv, clicks):
    lucky = row(origin=origin, three_bv=three_bv, clicks=clicks, ms=0, no_flags=True)
    plain = row(origin=origin, three_bv=2, clicks=2)
    (stats,) = by_level([lucky, plain])
    assert (stats.wins, stats.fastest, stats.best_without_flags) == (2, [plain], [])
    assert not score(lucky, [], [], 0).sets_record
    assert score(plain, [], [lucky], 0).best == (origin == "dealt")


@pytest.mark.parametrize(
    ("level", "kind", "three_bv", "assisted", "xp"),
    [
        (Level(8, 8, 8), "normal", 101, False, 100),
        (Level(8, 8, 8), "normal", 101, True, 50),
        (Level(8, 8, 8), "easy", 101, False, 80),
        (Level(8, 8, 8), "random", 101, False, 120),
        (Level(8, 8, 8), "hard", 101, False, 150),
        (Level(8, 8, 4), "normal", 101, False, 25),
        (Level(8, 8, 12), "normal", 101, False, 150),
        (Level(8, 8, 32), "normal", 101, False, 200),
        (Level(8, 8, 8), "normal", 3, False, 2),
        (BEGINNER, "normal", 1, False, 0),
        (BEGINNER, "normal", 2, False, 20),
        (BEGINNER, "easy", 2, True, 10),
        (BEGINNER, "hard", 2, False, 30),
        (EXPERT, "normal", 201, False, 330),
        (EXPERT, "normal", 201, True, 165),
    ],
)
def test_the_xp_of_a_win(level, kind, three_bv, assisted, xp):
    game = row(level=level, kind=kind, three_bv=three_bv, assisted=assisted)
    assert score(game, [], [], 7)[:2] == (xp, 7 + xp)


@pytest.mark.parametrize(
    ("changes", "xp", "best"),
    [
        ({}, 29, True),
        ({"assisted": True}, 15, False),
        ({"origin": "chosen"}, 29, False),
        ({"origin": "daily"}, 29, False),
        ({"origin": "practice"}, 0, False),
        ({"result": "lost"}, 0, False),
    ],
)
def test_what_a_first_game_earns(changes, xp, best):
    assert score(row(**changes), [], [], 0)[:5] == (xp, xp, False, best, None)


@pytest.mark.parametrize(
    ("other", "repeated"),
    [
        ({"result": "won", "id": 9}, True),
        ({"result": "lost", "id": 9}, True),
        ({}, False),
        ({"result": "abandoned", "id": 9}, True),
        ({"origin": "imported", "id": 9}, True),
        ({"clicks": 2}, True),
        ({"clicks": 2, "result": "abandoned"}, True),
        ({"clicks": 2, "id": 9}, False),
        ({"assisted": True}, True),
        ({"origin": "daily"}, True),
    ],
)
def test_a_board_that_was_played_before_earns_nothing(other, repeated):
    earlier = row(id=4, result="unfinished", clicks=1)._replace(**other)
    award = score(row(), [earlier], [], 0)
    assert (award.repeated, award.xp == 0, not award.best) == (repeated,) * 3


@pytest.mark.parametrize(
    "unlike",
    [
        {"level": EXPERT},
        {"kind": "easy"},
        {"assisted": True},
        {"repeated": True},
        {"origin": "chosen"},
        {"result": "lost"},
    ],
    ids=str,
)
def test_a_best_time_stands_only_against_its_like(unlike):
    others = [row(ms=1, **unlike), row(ms=10_001), row(ms=20_000)]
    assert score(row(), [], others, 0)[3:5] == (True, 10_001)
    tables = by_level([row(id=1), *others])
    (table,) = (t for t in tables if (t.level, t.category) == (BEGINNER, "normal"))
    assert [game.ms for game in table.fastest] == [10_000, 10_001, 20_000]


def test_an_equal_time_is_no_new_best():
    assert score(row(), [], [row(id=1)], 0)[3:5] == (False, 10_000)


def test_stored_games_set_best_times_by_level_kind_and_assistance(store):
    helped = unfinished(store)
    helped.note_help(Move.ODDS)
    assert not win(helped, 1000).saver.award.best
    assert win(unfinished(store, "intermediate"), 2000).saver.award.best
    assert win(unfinished(store, kind="easy"), 3000).saver.award.best
    assert win(unfinished(store), 9000).saver.award[3:5] == (True, None)
    assert win(unfinished(store), 9500).saver.award[3:5] == (False, 9000)


def test_boards_that_may_have_been_seen_have_tables_of_their_own():
    games = [row(origin="daily"), row(origin="daily", repeated=True), row(repeated=True)]
    games += [row(origin="imported", repeated=True)]
    assert [table_of(game)[1] for game in games] == ["daily", "chosen", "normal", "imported"]


def test_a_level_is_summed_up():
    results = ["won", "won", "lost", "unfinished", "won", "won", "won", "abandoned", "won"]
    games = [row(result=result, ms=1000 * (9 - n), solved=30) for n, result in enumerate(results)]
    (stats,) = by_level(games)
    assert (stats.level, stats.category) == (BEGINNER, "normal")
    assert (stats.games, stats.wins, stats.streak, stats.best_streak) == (9, 6, 1, 3)
    assert stats.recent_ms == [9000, 8000, 5000, 4000, 3000, 1000]
    assert [game.ms for game in stats.fastest] == [1000, 3000, 4000, 5000, 8000]
    assert (stats.win_rate, stats.speed, stats.efficiency) == (6 / 9, 6, 0.75)
    assert by_level([row(ms=n) for n in range(50)])[0].recent_ms == list(range(10, 50))


def test_a_level_with_no_win_or_no_time_divides_by_nothing():
    (lost,) = by_level([row(result="lost")])
    assert lost.wins == lost.best_streak == lost.speed == lost.efficiency == 0
    (instant,) = by_level([row(ms=0, solved=1, clicks=1)])
    assert (instant.speed, instant.efficiency) == (0, 1)
    assert by_level([row(ms=1, solved=1)])[0].speed == 1000


def test_the_three_levels_come_first_and_then_the_small_before_the_large():
    levels = [BEGINNER, LEVELS["intermediate"], EXPERT, Level(5, 2, 1), Level(3, 9, 1)]
    assert [stats.level for stats in by_level([row(level=lv) for lv in levels[::-1]])] == levels


@pytest.mark.parametrize(
    ("xp", "rank", "goal", "progress", "probes"),
    [
        (-5, "Recruit", "Cadet", 0, 0),
        (29, "Recruit", "Cadet", 29 / 30, 0),
        (30, "Cadet", "Scout", 0, 1),
        (115, "Cadet", "Scout", 0.5, 1),
        (5000, "Sergeant", "Engineer", 0, 2),
        (180_000, "Legend", None, 1, 3),
    ],
)
def test_ranks(xp, rank, goal, progress, probes):
    assert (ranks.rank_of(xp).name, (ranks.next_rank(xp) or [None])[0]) == (rank, goal)
    assert (ranks.progress(xp), ranks.charges("probe", xp)) == (progress, probes)


@pytest.mark.parametrize("level", ["beginner", "60x60/16%"])
def test_a_sweep_of_the_whole_board_in_an_older_record_wins_and_earns_nothing(store, level):
    board = generate(level, logic="easy", seed=3)
    session = start.given_game(store, board)
    session.play(Move.UNCOVER, *all_cells(board.width, board.height), power="sweep")
    assert (Timeline(store.load(1)).game.status, session.saver.award.xp) == ("won", 0)


def test_xp_counts_what_the_players_own_moves_solved(store):
    grant_xp(store, 10**6)
    board = generate("expert", seed=3)
    session = start.given_game(store, board)
    solved = session.game.solved_three_bv()
    use_power(session, "sweep", (1, 1))
    swept = session.game.solved_three_bv() - solved
    worth = xp_for(board.level, session.record.kind, board.three_bv - swept, False)
    assert (swept > 0, win(session).saver.award.xp) == (True, worth)
