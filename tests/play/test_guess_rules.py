from collections import Counter
from random import Random

import pytest
from hypothesis import given as for_any
from hypothesis import strategies as st

from minesweeper import Board, Game, InputError, generate
from minesweeper.coach.review import review
from minesweeper.formats.load import read_any
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.generator.sample import sample
from minesweeper.play import guess_rules, start
from minesweeper.play.guess_rules import apply_guess_rule, rule
from minesweeper.records.record import Guesses
from minesweeper.records.scoring import xp_for
from minesweeper.records.statistics import by_level
from minesweeper.records.timeline import Timeline
from minesweeper.solver.analysis import survey
from minesweeper.solver.budget import Budget
from tests.support import naive
from tests.support.commands import COIN_FLIP, run, run_json
from tests.support.guess_rules import careful_player_wins
from tests.support.positions import parsed
from tests.support.sessions import given, grant_xp, unfinished, win
from tests.support.strategies import shaped_boards, shaped_positions

RULES = [Guesses.FAIR, Guesses.STRICT]
WALL = "S.....\n......\n*..*.*\n.*..*.\n"


def mines_of(grid, bits):
    return frozenset(grid.cell(index) for index in range(grid.size) if bits >> index & 1)


def ruled(store, grid, guesses):
    return start.given_game(store, Board.parse(grid), guesses=guesses)


def dig(session, cell):
    found = apply_guess_rule(session, cell, wait=True).result
    session.dig(cell, found.moved)
    return found


@for_any(shaped_positions(max_hidden=10), st.integers(0, 99))
def test_a_sample_fits(position, seed):
    bits = sample(position, {}, Random(seed), Budget(None))
    assert mines_of(position.grid, bits) in naive.layouts(position)


@pytest.mark.parametrize(
    "text", ["5x3x4 H1HHH HHH2H HHHHH", "7x2x3 1HHHHH1 HHH1HHH", "4x3x3 HHHH H2HH HHH1"]
)
def test_each_layout_that_fits_the_outcome_is_equally_likely(text):
    position, source = parsed(text), Random(1)
    fitting = {frozenset(m) for m in naive.layouts(position) if (3, 1) not in m}
    wish, draws = {position.grid.index(3, 1): False}, 40 * len(fitting)
    counts = Counter(
        mines_of(position.grid, sample(position, wish, source, Budget(None))) for _ in range(draws)
    )
    chi_square, freedom = sum((counts[m] - 40) ** 2 / 40 for m in fitting), len(fitting) - 1
    assert set(counts) == fitting
    assert chi_square < freedom + 4 * (2 * freedom) ** 0.5


@for_any(
    shaped_boards(max_side=4, max_cells=12), st.sampled_from(RULES), st.lists(st.integers(0, 11))
)
def test_each_dig_ends_as_the_rule_says_and_mines_move_only_for_that(board, guesses, script):
    game, cells = Game(board := board.with_start()), naive.all_cells(board.width, board.height)
    game.reveal(*board.start)
    for cell in (cells[number % len(cells)] for number in script):
        if game.status != "playing" or game.at(*cell) != 9:
            continue
        layouts, was_mine = naive.layouts(game.position), cell in game.board.mines
        safe = {c for c in cells if game.at(*c) == 9}.difference(*layouts)
        doubtful = cell not in safe and not all(cell in mines for mines in layouts)
        dies = (bool(safe) and (was_mine or guesses == "strict")) if doubtful else was_mine
        found = rule(guesses, [game.grid.index(*cell)], 1, game.copy())
        game.move_mines(found.moved)
        game.reveal(*cell)
        assert (game.status == "lost", bool(found.moved), found.saved) == (
            dies,
            dies != was_mine,
            was_mine > dies,
        )
        assert game.board.mines in layouts


@pytest.mark.parametrize("guesses", RULES)
def test_proven_cells_and_forced_guesses_win_every_game(guesses):
    assert all(careful_player_wins(guesses, seed) for seed in range(12))


def test_past_the_budget_the_doubt_goes_to_the_player(monkeypatch):
    board = generate("21x21/100", seed=2, no_guess=False)
    game = Game(board)
    game.probe(
        (x, y)
        for x in range(2, 21, 2)
        for y in range(2, 21, 2)
        if 0 < board.numbers[board.grid.index(x, y)] < 5 and (x, y) not in board.mines
    )
    monkeypatch.setattr(guess_rules, "DEFAULT_BUDGET", 3000)
    view = survey(game.position, 3000)
    assert not (view.solution.exact or view.safe)
    mine = min((i for i in view.chances if board.mine_array[i]), key=view.chances.get)
    assert rule(Guesses.FAIR, [mine], 1, game.copy()).saved
    assert not rule(
        Guesses.STRICT, [next(i for i in view.chances if not board.mine_array[i])], 1, game
    ).moved


def test_past_the_budget_strict_kills_no_safe_cell_even_with_a_proof_on_offer(store, monkeypatch):
    game = given(store, WALL).game
    view = survey(game.position)
    view.solution = view.solution._replace(exact=False)
    monkeypatch.setattr(guess_rules, "survey", lambda *_: view)
    assert not rule(Guesses.STRICT, [game.grid.index(1, 4)], 1, game).moved


def test_the_record_holds_the_outcome_and_the_code_is_the_final_layouts(store):
    session = ruled(store, "*..S\n....\n", Guesses.FAIR)
    assert dig(session, (1, 1)) == (((1, 1), (1, 2)), True)
    record, final = session.record, Board.parse("...S\n*...\n")
    assert (session.game.status, session.game.board) == ("won", final)
    assert store.load(1) == record == read_record(text := write_record(record))
    assert (
        '"version": 2' in text
        and final.code in text
        and read_any(text.encode()).board == record.board
    )
    assert [judgement.verdict for judgement in review(record)] == ["proven", "forced"]
    assert write_evf(record) and start.retried_game(store, record).game.board == final
    assert not win(given(store, final.code)).saver.award.xp


def test_a_game_goes_on_as_one_after_its_mines_moved(store):
    session = ruled(store, WALL, Guesses.STRICT)
    assert dig(session, (1, 4)).moved and session.undo()
    session.close()
    again = start.resumed_game(store)
    assert (again.game.board, again.record.guesses) == (session.game.board, "strict")
    assert dig(again, (3, 3)) == ((), False)
    assert len(store.games()) == 1


@pytest.mark.parametrize("cells", [[(1, 3)], [(1, 3), (3, 4)], [(1, 1), (2, 4)]], ids=str)
def test_mines_never_move_against_what_shows(store, cells):
    with pytest.raises(InputError, match="mines can't move"):
        given(store, WALL).game.move_mines(cells)


def test_on_screen_a_saved_guess_is_told_and_a_strict_loss_shows_the_proof(player):
    game = player(lambda store: ruled(store, COIN_FLIP, Guesses.FAIR))
    assert "guess" not in game.text
    assert "Saved: that was a mine" in game.dig(1, 1)
    game = player(lambda store: ruled(store, WALL, Guesses.STRICT))
    assert "By the strict rule: (1,4) was a needless guess" in game.dig(1, 4)
    assert "Safe: 1-1 pattern" in game.press("i")
    assert [stats.guesses for stats in by_level(game.store.games())] == ["fair", "strict"]
    menu = player()
    menu.click_on("Guesses")
    assert "no guess, fair" in menu.press("enter")


def test_on_a_large_board_keys_wait_for_the_guess_rule_and_the_screen_lives(player):
    game = player(lambda store: ruled(store, generate("60x40/400", seed=1).code, Guesses.STRICT))
    session, game.patient = game.screen.session, False
    view = survey(session.game.position)
    game.go_to(*session.game.grid.cell(max(i for i, p in view.chances.items() if 0 < p < 1)))
    game.press("space u")
    assert session.game.status == "playing"
    game.wait_for("Play goes on as practice")
    assert Timeline(session.record).ending.result == "lost"


def test_the_flags(file_with):
    out = run("text", "--guesses", "fair", "--board", file_with(COIN_FLIP), stdin="1 1\n").out
    assert "Saved" in out and "You won" in out
    assert "(random, strict)" in run("text", "--guesses", "strict").out
    assert "(no guess, evil)" in run("text", "beginner", "--logic", "evil").out
    assert run_json("stats")["games"][0]["guesses"] == "fair"
    assert "the same for everyone" in run("play", "--daily", "--guesses", "fair", status=2).err


def test_a_win_with_only_power_ups_keeps_its_xp_and_sets_no_best_time(store):
    grant_xp(store, 200)
    session = unfinished(store)
    session.play("shield", power="shield")
    award = win(session).saver.award
    assert (award.xp >= 20, award.best, store.row(1).assisted) == (True, False, True)
    assert award.xp == xp_for(session.record.level, "normal", session.game.board.three_bv, False)
