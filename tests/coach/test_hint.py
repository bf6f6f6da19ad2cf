import pytest
from hypothesis import given, settings

from minesweeper import Position, analyze, best_move, generate
from minesweeper.coach.chain import follow
from minesweeper.coach.hint import find_hint
from minesweeper.engine.show import HIDDEN
from minesweeper.phrases import percent
from minesweeper.solver.analysis import survey
from minesweeper.solver.clues import settle
from tests.support import naive
from tests.support.strategies import played_positions, positions


def hint_for(text, cursor=(1, 1)):
    return find_hint(survey(Position.parse(text.replace(" ", "\n"))), cursor)


def proves(position, clues, hint):
    return not any(hint.cell in m for m in naive.layouts(position, clues, hint.uses_count))


@settings(max_examples=300)
@given(positions(max_hidden=10))
def test_the_clues_prove_the_cell_and_none_is_spare(position):
    hint, result = find_hint(survey(position)), analyze(position)
    if not result.safe:
        assert hint is None if result.mines == set(result.probabilities) else hint.kind == "guess"
        return
    assert hint.kind == "safe"
    assert proves(position, hint.clues, hint)
    for spare in hint.clues:
        assert not proves(position, set(hint.clues) - {spare}, hint)
    assert not (hint.uses_count and proves(position, None, hint._replace(uses_count=False)))


@given(positions())
def test_flags_are_never_trusted(position):
    flagged, bare = (find_hint(survey(p)) for p in (position, position.with_flags_as(HIDDEN)))
    assert (flagged and (flagged.cell, flagged.clues)) == (bare and (bare.cell, bare.clues))


@pytest.mark.parametrize("seed", range(3))
def test_hints_alone_win_a_hard_board(seed):
    board, asked = generate("intermediate", seed=seed, logic="hard"), []

    def follow(position):
        asked.append(find_hint(survey(position), asked[-1].cell if asked else (1, 1)))
        return [asked[-1].cell]

    list(played_positions(board, follow))
    assert {hint.kind for hint in asked} == {"safe"}
    assert board.mines.isdisjoint(hint.cell for hint in asked)


@pytest.mark.parametrize(
    ("position", "cursor", "cell", "words"),
    [
        ("4x4x2 0000 0111 01HH 01HH", (4, 3), (4, 3), "corner 1 at (2,2)"),
        ("6x4x5 000000 111121 HHHHHH HHHHHH", (1, 1), (3, 3), "a 1-1 pattern"),
        ("6x2x5 H?23?H HHHHHH", (1, 1), (2, 2), "a 1-2 pattern"),
        ("7x2x5 H?222?H HHHHHHH", (1, 1), (2, 2), "a 1-2-1 pattern"),
        ("8x2x5 H?2222?H HHHHHHHH", (1, 1), (2, 2), "a 1-2-2-1 pattern"),
    ],
)
def test_patterns_are_named(position, cursor, cell, words):
    hint = hint_for(position, cursor)
    assert hint.cell == cell
    assert words in hint.text


def test_the_nearest_of_equal_deductions_is_chosen():
    position = "7x2x2 0HHHHH0 HHHHHHH"
    assert hint_for(position, (1, 1)).clues == ((1, 1),)
    assert hint_for(position, (7, 2)).clues == ((7, 1),)


def test_a_mine_count_ending_is_explained():
    hint = hint_for("4x4x2 1110 1H21 12HH 01HH")
    assert hint.uses_count
    assert "Count the mines: 1 is left" in hint.text
    assert "too few would remain for the 2 at" in hint.text


@pytest.mark.parametrize(
    ("position", "text"),
    [
        (
            "5x4x5 02H3H 03HHH 02H4H 0112H",
            "(5,1) is safe. If it were a mine, the 3 at (4,1) would be full, the 4 at (4,3) would "
            "need (3,3), (5,3) and (5,4), and then the 2 at (4,4) would have too many mines.",
        ),
        (
            "5x4x5 01HHH 12HHH HHHHH HHHHH",
            "(3,3) is safe. If it were a mine, the 2 at (2,2) would have too many mines, counting "
            "those needed by the 1 at (2,1) and the 1 at (1,2).",
        ),
    ],
)
def test_a_deep_deduction_says_what_would_go_wrong(position, text):
    assert hint_for(position).text == text


@given(positions(max_hidden=10))
def test_a_chain_breaks_only_where_no_layout_has_the_mine(position):
    clues, layouts = settle(position, passes=0).clues, list(naive.layouts(position, None, False))
    for index in {index for clue in clues for index in clue.cells}:
        _, broken = follow(clues, index)
        assert not (broken and any(position.grid.cell(index) in mines for mines in layouts))


def test_a_provably_wrong_flag_is_pointed_out():
    hint = hint_for("4x4x2 0000 0111 01HH 01FH")
    assert "The flag at (3,4) is wrong" in hint.text


def test_with_nothing_safe_the_hint_is_the_bots_guess():
    position = Position.parse("4x2x1\nH100\nH100")
    hint = find_hint(survey(position))
    assert (hint.kind, hint.cell) == ("guess", best_move(position))
    assert "No cell is provably safe" in hint.text
    assert "50%" in hint.text


def test_a_risk_never_rounds_to_a_certainty():
    assert [percent(p) for p in (0, 1e-9, 0.25, 1 - 1e-9, 1)] == [
        "0%",
        "0.1%",
        "25%",
        "99.9%",
        "100%",
    ]
