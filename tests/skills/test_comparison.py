"""Whom a player is compared with, and what comes first."""

from random import Random

import pytest

from minesweeper.drills.ratings import FIRST_RATING
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Device, Entry, Move
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer
from minesweeper.skills.account import Account, Part, Style
from minesweeper.skills.comparison import compare
from minesweeper.skills.diagnosis import diagnose
from minesweeper.skills.findings import costs_of
from minesweeper.skills.improvement import by_month, change_over
from minesweeper.skills.study import Gambles, Study, TechniqueStats
from tests.support.commands import reference_data, run, run_json
from tests.support.pupils import moves_of, played
from tests.support.stores import import_records

EXPERT = LEVELS["expert"]
SECONDS = dict(zip(Part, (27, 16, 6, 4.5, 2, 1, 0.5), strict=True))  # As most do at 57 s.


def win(pace=1, three_bv=172, style=Style.FLAGS, by_mouse=True, idle=30, **seconds):
    ms = {
        part: round(1000 * pace * seconds.get(part.name.lower(), s)) for part, s in SECONDS.items()
    }
    clicks = {Part.TEMPO: 115, Part.EXTRA_MOVES: 70, Part.IDLE: idle}
    return Account(style, by_mouse, three_bv, ms, clicks, {})


def largest_gap(wins):
    return max(compare(EXPERT, wins).gaps, key=lambda gap: gap.lost_ms).part


def test_the_target_is_a_tenth_quicker_and_its_parts_add_up():
    found = compare(EXPERT, [win()] * 3)
    assert (found.against, found.ms) == ("field", 57_000)
    assert found.target_ms == pytest.approx(51_300)


@pytest.mark.parametrize("part", ["tempo", "reading", "searching", "patterns"])
def test_the_part_that_stands_out_is_the_largest_gap(part):
    assert largest_gap([win(**{part: SECONDS[Part(part)] + 8})] * 3) == part


def test_slow_idle_clicks_are_named_only_if_they_are_also_many():
    def with_idle(clicks):
        account = win(idle=clicks)
        return [account._replace(ms=account.ms | {Part.IDLE: 15_000})] * 3

    assert largest_gap(with_idle(80)) == Part.IDLE != largest_gap(with_idle(5))


def test_each_style_has_its_own_field():
    targets = {style: compare(EXPERT, [win(style=style)] * 3).gaps[1].target_ms for style in Style}
    assert targets[Style.NO_FLAGS] < 0.7 * targets[Style.FLAGS]


@pytest.mark.parametrize(
    "unlike", [{"pace": 3}, {"pace": 0.5}, {"by_mouse": False}, {"three_bv": 260}]
)
def test_outside_the_field_a_player_meets_their_own_best(unlike):
    assert compare(EXPERT, [win(**unlike)] * 4) is None
    wins = [win(**unlike)] * 4 + [win(**unlike, reading=1.5)] * 2
    assert (compare(EXPERT, wins).against, largest_gap(wins)) == ("own-best", Part.READING)


def test_another_size_has_no_field():
    assert compare(LEVELS["beginner"], [win()] * 6).against == "own-best"


def test_a_win_on_a_small_board_is_not_the_best_for_that():
    wins = [win(0.9, three_bv=100, by_mouse=False)] * 2 + [win(by_mouse=False)] * 4
    found = compare(EXPERT, wins)
    assert 0.85 * found.ms < found.target_ms < 0.95 * found.ms
    assert found.target_ms != pytest.approx(wins[0].total_ms, rel=0.001)


def test_misses_that_lose_games_come_before_any_gap_in_time():
    missed = {(Technique.ONE_TWO, False): TechniqueStats([], 1, missed=1, risk=0.05, lost=1)}
    games = [Study(missed, [], None, 57_000)] * 5
    comparison = compare(EXPERT, [win(reading=20)] * 3)
    assert costs_of(games, [], comparison)[0].subject == Part.READING
    costs = costs_of(games, diagnose(games).weaknesses, comparison)
    assert costs[0].subject == "1-2" and costs == sorted(costs, key=lambda cost: -cost.ms)


@pytest.mark.parametrize(
    ("risk", "is_fatal", "is_named"), [(0.6, True, True), (0.6, False, False), (0.25, True, False)]
)
def test_gambles_are_named_only_above_those_of_the_peers(risk, is_fatal, is_named):
    games = [Study({}, [], None, 57_000, Gambles(2, risk, 0, is_fatal))] * 5
    assert bool(costs_of(games, [], peers_risk=0.3)) == is_named


@pytest.mark.parametrize(("reading", "news"), [(4.5, ""), (1.5, "Reading changed most since Oct")])
def test_over_months_only_a_clear_change_is_told(reading, news):
    dice = Random(1)
    wins = [("2026-10-05", win(dice.uniform(0.9, 1.1))) for _ in range(12)]
    wins += [("2026-12-05", win(dice.uniform(0.9, 1.1), reading=reading)) for _ in range(12)]
    assert change_over(by_month(wins))[:30] == news


def test_restarts_and_other_levels_change_nothing(store):
    dice = Random(1)
    wins = [played(moves_of(seed, "intermediate"), dice) for seed in range(6)]
    import_records(store, *wins)
    before = run_json("skills")
    time = before["time"]
    assert (before["level"], before["style"], time["wins"]) == ("intermediate", "no-flags", 6)
    assert sum(part["seconds"] for part in time["parts"]) == pytest.approx(time["seconds"])
    assert time["seconds"] == pytest.approx(sum(w.entries[-1].ms for w in wins) / 6000)
    mine = Entry(900, Move.DIG, (min(wins[0].board.mines),))
    restart = wins[0]._replace(entries=[wins[0].entries[0], mine])
    import_records(
        store, *(restart._replace(started=f"2026-02-01T00:{n:02}:00Z") for n in range(50))
    )
    import_records(store, *(played(moves_of(seed, "beginner"), dice) for seed in range(3)))
    assert run_json("skills") == before
    beginner = run_json("skills", "--level", "beginner")
    assert (beginner["level"], beginner["games"], beginner["time"]) == ("beginner", 3, None)


@pytest.mark.parametrize(
    ("changes", "against"),
    [({}, "field"), ({"device": Device.KEYBOARD}, "own-best"), ({"kind": Kind.EVIL}, "own-best")],
)
def test_only_games_like_the_fields_are_compared_with_it(store, changes, against):
    def quickened(record):
        ms = 280 * record.board.three_bv / record.entries[-1].ms
        entries = [entry._replace(ms=round(ms * entry.ms)) for entry in record.entries]
        return record._replace(entries=entries, device=Device.MOUSE)

    wins = [quickened(played(moves_of(seed, "intermediate"), Random(1))) for seed in range(6)]
    import_records(store, *(record._replace(**changes) for record in wins))
    assert run_json("skills")["time"]["against"] == against


def test_a_ranked_player_hears_of_idle_clicks_and_starts_on_hard_drills(store):
    run("import", str(reference_data("players/33.zip")))
    report = run_json("skills")
    assert (report["level"], report["time"]["against"]) == ("expert", "field")
    assert report["costs"][0]["name"] == "idle-clicks" and report["rating"] > 1200


def test_the_first_rating_follows_the_games_until_the_first_drill(store):
    def trainer():
        return Trainer(store, studied_games(store, float))

    assert trainer().progress.rating == FIRST_RATING
    import_records(store, *(played(moves_of(seed), Random(1), "flat") for seed in range(4)))
    strong = trainer()
    assert strong.progress.rating > FIRST_RATING + 100
    request = next(strong.new_drills([[Technique.ONE_TWO]]))
    strong.note(request, request.fill(), True, 900)
    assert Trainer(store, []).progress.rating == strong.progress.rating
