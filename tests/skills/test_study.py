"""What a game says about its player, on boards small enough to judge by eye."""

import pytest

from minesweeper import Board
from minesweeper.coach.review import review, review_flags
from minesweeper.formats.load import load_record
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Entry, Guesses, Move, Origin, Record
from minesweeper.skills.account import Part
from minesweeper.skills.diagnosis import diagnose
from minesweeper.skills.moves import Outcome, Played
from minesweeper.skills.study import Study, _Hand, _thought, study
from tests.support.commands import reference_data

# After the start, a 1-1 proves (3,3) safe, and a 1-2-1 the mines beside it.
ONE_TWO_ONE = "S....\n.....\n.*.*.\n*.*.*\n.*.*.\n"
# (1,1) and (1,2) are a 50/50, while (9,3) is safe.
COIN = "*..S.....\n.........\n**.....*.\n"


def game(grid, *moves, guesses=Guesses.LUCK):
    """Each move is its milliseconds since the one before, its name and perhaps its cell."""
    board = Board.parse(grid)
    entries = [Entry(0, Move.DIG, (board.start,))]
    for ms, move, *cells in moves:
        entries.append(Entry(entries[-1].ms + ms, Move(move), tuple(cells)))
    return Record(board.level, "random", Origin.IMPORTED, "", entries, board, guesses=guesses)


def counts(record):
    found = study(record).techniques.items()
    return {str(name): (stats.seen, stats.missed, stats.hinted) for (name, _), stats in found}


@pytest.mark.parametrize(
    ("ms", "cell", "cause", "missed"),
    [
        (900, (2, 4), "miss", {"1-1": (1, 1, 0)}),
        (900, (2, 3), "miss", {"1-1": (1, 1, 0)}),
        (400, (2, 4), "opening", {}),
    ],
)
def test_a_guess_is_a_miss_only_beside_a_safe_cell_that_could_be_seen(ms, cell, cause, missed):
    record = game(ONE_TWO_ONE + "*****\n" * 5, (ms, "dig", cell))
    assert (review(record)[-1].cause, counts(record)) == (cause, missed)


def test_a_far_guess_is_a_gamble_and_says_nothing_of_any_technique():
    record = game(ONE_TWO_ONE + "..*..\n" * 2, (900, "dig", (3, 3)), (900, "dig", (1, 7)))
    assert [judgement.cause for judgement in review(record)] == [None, None, "gamble"]
    assert counts(record) == {"1-1": (1, 0, 0)}


@pytest.mark.parametrize(
    ("far", "is_avoidable"), [(".....\n.....\n..*..\n", True), ("*****\n.....\n..*..\n", False)]
)
def test_a_gamble_costs_only_the_risk_that_playing_on_would_have_spared(far, is_avoidable):
    board = "S....\n.....\n.*.*.\n.....\n.....\n" + far
    record = game(board, (900, "dig", (3, 3)), (900, "dig", (2, 8)))
    gamble = review(record)[-1]
    assert gamble.cause == "gamble"
    assert study(record).gambles.risk == pytest.approx(gamble.risk if is_avoidable else 0)


@pytest.mark.parametrize(("later", "missed"), [(400, 0), (1400, 1)])
def test_a_safe_cell_that_is_opened_a_moment_later_was_not_missed(later, missed):
    moves = [(900, "dig", (2, 4)), (later, "dig", (3, 3)), (50, "dig", (1, 3))]
    record = game(ONE_TWO_ONE + "*****\n" * 5, *moves)
    assert sum(misses for _, misses, _ in counts(record).values()) == missed


@pytest.mark.parametrize(("guesses", "verdict"), [("luck", "forced"), ("fair", "needless")])
def test_a_coin_flip_is_forced_whenever_it_is_taken_unless_waiting_saves_it(guesses, verdict):
    record = game(COIN, (900, "dig", (1, 2)), guesses=Guesses(guesses))
    assert (review(record)[-1].verdict, review(record)[-1].risk) == (verdict, 0.5)
    assert study(record).lapses == [] or guesses == "fair"


def test_a_flag_is_the_deduction_and_the_chord_after_it_is_plain():
    record = game(ONE_TWO_ONE, (3000, "flag", (2, 3)), (300, "chord", (1, 2)))
    assert counts(record) == {"1-2-1": (1, 0, 0), "one-number": (1, 0, 0)}
    assert study(record).techniques["1-2-1", False].times == [3000]


def test_the_thought_before_a_plain_flag_goes_to_the_pattern_beside_it():
    def move(ms, cell, technique, is_flag=False):
        return Played(0, Outcome.SOLVED, cell, ms, Technique(technique), is_flag=is_flag)

    def times(flag_at):
        moves = [move(3000, flag_at, "one-number", is_flag=True), move(500, (1, 1), "1-2")]
        return [one.ms for one in _thought(moves, _Hand(400, 0))]

    assert (times((3, 1)), times((9, 1))) == ([400, 3100], [3000, 500])


@pytest.mark.parametrize(
    ("moves", "missed"),
    [
        ([(900, "flag", (3, 3))], 1),
        ([(900, "flag", (3, 3)), (900, "flag", (3, 3))], 0),
        ([(900, "flag", (3, 3)), (300, "miss", (1, 1)), (600, "flag", (3, 3))], 0),
        ([(900, "flag", (3, 3)), (5000, "flag", (3, 3))], 1),
        ([(900, "flag", (1, 3)), (900, "chord", (1, 2))], 1),
    ],
)
def test_a_wrong_flag_is_one_miss_unless_it_was_a_slip_of_the_hand(moves, missed):
    record = game(ONE_TWO_ONE, *moves)
    assert [flag.verdict for flag in review_flags(record)] == ["wrong"]
    assert sum(misses for _, misses, _ in counts(record).values()) == missed


def test_the_flags_of_an_unfinished_game_are_not_judged():
    record = game(ONE_TWO_ONE, (900, "flag", (3, 3)), (900, "flag", (1, 4)))
    assert [flag.verdict for flag in review_flags(record)] == ["wrong", "guessed"]
    assert review_flags(record._replace(origin=Origin.DEALT)) == []


def test_a_hint_counts_against_its_technique_and_the_other_moves_still_count():
    moves = [(8000, "hint"), (2000, "dig", (3, 3)), (700, "flag", (2, 3)), (700, "dig", (1, 3))]
    record = game(ONE_TWO_ONE, *moves)
    assert counts(record) == {"1-1": (1, 0, 1), "one-number": (2, 0, 0)}
    (lapse,) = study(record).lapses
    assert (lapse.step, lapse.outcome, lapse.ms) == (1, "hinted", 8000)
    assert study(record).costliest == lapse


@pytest.mark.parametrize("help", [[(1, "odds")], [(1, "uncover", (5, 3))], [(1, "shield")]])
def test_a_move_that_help_has_touched_is_no_evidence(help):
    assert counts(game(ONE_TWO_ONE, *help, (900, "dig", (3, 3)))) == {}


def test_a_move_that_is_made_again_after_an_undo_counts_once():
    dig = (900, "dig", (3, 3))
    record = game(ONE_TWO_ONE, dig, (900, "undo"), (900, "flag", (1, 4)), dig)
    assert counts(record) == {"1-1": (1, 0, 0)}


EDGE = "S....\n.....\n.*.*.\n"  # A 1-1 proves (3,3), and then single numbers do.


def test_each_millisecond_of_a_win_goes_to_one_part():
    moves = [(300, "miss", (1, 1)), (2000, "dig", (3, 3)), (300, "flag", (2, 3))]
    moves += [(300, "flag", (2, 3)), (1000, "dig", (1, 3)), (300, "dig", (5, 3))]
    account = study(game(EDGE, *moves)).account
    spent = {part: ms for part, ms in account.ms.items() if ms}
    assert spent.pop(Part.TEMPO) + spent.pop(Part.EXTRA_MOVES) == 600 + 300 + 300 + 600 + 300
    assert spent == {Part.IDLE: 300, Part.PATTERNS: 1400, Part.READING: 400}
    assert account.clicks == {Part.TEMPO: 4, Part.EXTRA_MOVES: 2, Part.IDLE: 1}
    assert (account.worst_steps[Part.IDLE], account.worst_steps[Part.PATTERNS]) == (1, 2)


def test_a_pause_before_a_far_move_is_a_search_and_one_before_a_risk_is_a_guess():
    def spent(grid, *moves):
        quick = [(100, "miss", (1, 1))] * 3
        return {p: ms for p, ms in study(game(grid, *quick, *moves)).account.ms.items() if ms}

    far = spent("S.......\n........\n......*.\n", (1200, "dig", (8, 3)))
    assert far[Part.SEARCHING] == 1000
    assert spent("S..*\n....\n", (700, "dig", (4, 2)))[Part.GUESSING] == 500


@pytest.mark.parametrize("moves", [[(1, "hint"), (900, "dig", (3, 3))], [(900, "dig", (2, 3))]])
def test_only_a_win_with_no_help_has_an_account(moves):
    assert study(game(EDGE, *moves, (900, "dig", (1, 3)), (900, "dig", (5, 3)))).account is None


def test_a_study_reads_back():
    moves = (200, "miss", (1, 1)), (6000, "dig", (3, 3)), (300, "dig", (1, 3)), (9, "dig", (5, 3))
    found = study(game(EDGE, *moves))
    assert Study.read(found.written()) == found and found.lapses and found.account


def test_real_experts_are_weak_at_no_technique():
    records = [load_record(str(reference_data(f"experts/{n}.json"))) for n in range(1, 7)]
    studies = list(map(study, records))
    assert diagnose(studies).weakest is None and diagnose(2 * studies).weakest is None
    assert [one.account.total_ms for one in studies] == [r.entries[-1].ms for r in records]
    digs = [{j.cell: j.cause or j.verdict for j in review(record)} for record in records]
    named = digs[3][1, 15], digs[5][17, 9], digs[0][17, 16], digs[0][11, 2]
    assert named == ("forced", "opening", "gamble", "gamble")
