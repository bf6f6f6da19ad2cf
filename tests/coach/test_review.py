from itertools import groupby

import hypothesis
from hypothesis import strategies as st

from minesweeper import Board, Game, best_move, generate
from minesweeper.cli.hint_json import steps_json
from minesweeper.coach.hint import hint_remarks
from minesweeper.coach.review import fatal_proof, judge, review
from minesweeper.coach.summary import delays
from minesweeper.coach.verdict import describe, loss_question
from minesweeper.engine.cell import steps_apart
from minesweeper.engine.show import HIDDEN
from minesweeper.records.record import Entry, Record
from minesweeper.records.timeline import Timeline
from minesweeper.solver.analysis import survey
from tests.support import naive
from tests.support.commands import COIN_FLIP
from tests.support.positions import lattice
from tests.support.proof_check import check_proof
from tests.support.sessions import given
from tests.support.strategies import played_positions, shaped_boards

# The start opens the top two rows. (3,3) is safe by a 1-1, and the bottom row is unknown.
WALL = "S.....\n......\n*..*.*\n.*..*.\n"


def verdicts(session):
    return [(j.cell, j.verdict, round(j.risk, 2)) for j in review(session.record)]


def verdict_text(session):
    position, judge = loss_question(session.timeline)
    return judge(survey(position))[0].text


def test_each_kind_of_dig(store):
    session = given(store, WALL)
    for cell in [(1, 4), (3, 3), (6, 3)]:
        session.dig(cell)
    assert verdicts(session) == [
        ((1, 1), "proven", 0),
        ((1, 4), "needless", 0.33),
        ((3, 3), "proven", 0),
        ((6, 3), "blunder", 1),
    ]
    assert "Avoidable: (6,3) was provably a mine." in verdict_text(session)
    assert "was safe" in verdict_text(session)


def test_a_loss_shows_why_it_was_a_mine_and_then_what_was_safe(store):
    session = given(store, WALL)
    session.dig((6, 3))
    position, judge = loss_question(session.timeline)
    _, *steps = judge(survey(position))
    assert [title for title, _ in groupby(step.title.split(":")[0] for step in steps)] == [
        "A mine",
        "Safe",
    ]
    assert {step.position for step in steps} == {position}
    proof, _ = fatal_proof(session.timeline)
    check_proof(position, steps_json(proof, position), (6, 3), mine=True)


def test_each_dig_has_its_technique_and_a_mistake_the_one_on_offer(store):
    session = given(store, WALL)
    for cell in [(1, 4), (3, 3)]:
        session.dig(cell)
    assert [judgement.technique for judgement in review(session.record)] == [None, "1-1", "1-1"]
    assert fatal_proof(session.timeline) is None


def test_what_a_loss_says_was_safe_is_in_sight_or_else_what_the_hint_would_have_offered():
    for seed in range(8):
        game = Game(board := generate("intermediate", seed=seed))
        game.reveal(*board.start)
        view = survey(game.position)
        for mine in sorted(board.mines)[::4]:
            offered = hint_remarks(view, mine)[-1].safe
            near = [c for c in map(game.grid.cell, view.safe) if steps_apart(c, mine) <= 2]
            assert judge(view, game.grid.index(*mine), mine=True).safe_cell in (near or [offered])


def test_the_verdict_agrees_with_the_hint():
    for seed in range(40):
        for position in played_positions(
            generate("6x4/6", seed=seed, no_guess=False), lambda seen: [best_move(seen)]
        ):
            judgement = judge(survey(position), position.grid.index(*best_move(position)), True)
            assert judgement.verdict == "proven" or describe(judgement).endswith(
                "the best there was."
            )


def test_out_of_budget_the_verdict_is_unknown():
    view = survey(lattice(21, 21, 110, 1), 100)
    cell = next(index for index, chance in view.chances.items() if 0 < chance < 1)
    judgement = judge(view, cell, mine=False)
    assert (judgement.verdict, judgement.exact) == ("unknown", False)
    assert "forced" not in describe(judgement)


def test_a_forced_guess(store):
    session = given(store, COIN_FLIP)
    session.dig((1, 1))
    assert verdicts(session)[-1] == ((1, 1), "forced", 0.5)
    assert verdict_text(session) == (
        "A forced guess: nothing was safe. (1,1) had 50% risk; the best there was."
    )


def test_a_chord_gives_an_entry_for_each_cell_and_names_the_wrong_flag(store):
    session = given(store, WALL)
    session.mark((3, 3))
    session.dig((3, 3))  # Ignored, so not judged.
    session.dig((3, 2))
    assert [cell for cell, _, _ in verdicts(session)] == [(1, 1), (2, 3), (4, 3)]
    assert verdict_text(session).startswith("You chorded over a wrong flag at (3,3).")


@hypothesis.given(shaped_boards(max_side=4, max_cells=12), st.lists(st.none() | st.integers(0, 11)))
@hypothesis.example(Board.parse("S.*..*..\n"), [3, 4, None, None, 4])
def test_each_dig_is_judged_by_what_was_open_then_whatever_was_undone(board, script):
    board, cells = board.with_start(), naive.all_cells(board.width, board.height)
    record = Record(board.level, "random", "chosen", "", [Entry(0, "start", (board.start,))], board)
    timeline, expected = Timeline(record), ["proven"]
    for number in script:
        if number is None and timeline.can_undo:
            record.entries.append(Entry(0, "undo"))
        elif number is not None and timeline.game.status == "playing":
            cell, layouts = cells[number % len(cells)], naive.layouts(timeline.game.position)
            hidden = {other for other in cells if timeline.game.at(*other) == HIDDEN}
            safe, mines = hidden.difference(*layouts), hidden.intersection(*layouts)
            guess = "blunder" if cell in mines else "needless" if safe else "forced"
            expected += ["proven" if cell in safe else guess] * (cell in hidden)
            record.entries.append(Entry(0, "dig", (cell,)))
        timeline.seek(len(record.entries))
    assert ["needless" if j.is_early else j.verdict for j in review(record)] == expected


def test_the_longest_pause_comes_first(store):
    record = given(store).record._replace(entries=[Entry(ms, "hint") for ms in (0, 100, 900, 950)])
    assert [(delay.ms, delay.step) for delay in delays(record)] == [(800, 2), (100, 1), (50, 3)]


def test_a_plain_mine_is_the_lesson_where_the_safe_cells_near_it_are_hard():
    game = Game(generate("beginner", seed=3, shape="knight"))
    game.reveal(5, 5)
    judgement = judge(survey(game.position), game.grid.index(2, 6), mine=True)
    assert (judgement.technique, judgement.proven_cell) == ("one-number", (2, 6))
