import copy
import pickle
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from minesweeper import Board, Game, InputError, Position, generate
from minesweeper.engine.game import Rules
from minesweeper.engine.grid import indices_of, low_bits, lowest_bit
from minesweeper.engine.show import FLAG, HIDDEN, QUESTION, SHOWN
from tests.support import naive
from tests.support.commands import SMALL
from tests.support.strategies import shaped_boards


def assert_same(game, model):
    assert game.status == model.status
    assert game.mines_left == len(model.mines) - len(model.flags)
    cells = naive.all_cells(*model.size)
    assert naive.letters(game.position) == {cell: model.letter(cell) for cell in cells}


class AgainstTheModel(RuleBasedStateMachine):
    @initialize(board=shaped_boards(), wide=st.sampled_from([0, 3, 400]))
    def deal(self, board, wide):
        """So that small boards take both ways to flood."""
        with mock.patch("minesweeper.engine.board._WIDE", wide):
            assert len(board.wide_openings) == board.grid.size
        self.game, self.model = Game(board), naive.NaiveGame(board)
        self.cells = naive.all_cells(board.width, board.height)

    @rule(name=st.sampled_from(["reveal", "flag", "chord", "flag_chord"]), n=st.integers(0, 63))
    def move(self, name, n):
        cell, moves = self.cells[n % len(self.cells)], len(self.model.past)
        self.model.move(name, cell)
        assert getattr(self.game, name)(*cell) == (len(self.model.past) > moves)

    @rule()
    def undo(self):
        before = self.game.previous_position()
        assert self.game.undo() == bool(self.model.past)
        self.model.undo()
        assert self.game.position == before

    @invariant()
    def agree(self):
        assert_same(self.game, self.model)


TestAgainstTheModel = AgainstTheModel.TestCase
TestAgainstTheModel.settings = settings(stateful_step_count=30)


@pytest.mark.parametrize("level", ["255x255/100", "1x255/3", "255x1/3"])
def test_the_largest_and_thinnest_boards_flood_as_the_model_does(level):
    board = generate(level, seed=1, no_guess=False)
    game, model = Game(board), naive.NaiveGame(board)
    game.reveal(*board.start)
    model.reveal(board.start)
    assert_same(game, model)


@given(shaped_boards())
def test_three_bv_is_the_fewest_digs(board):
    assert board.three_bv == naive.three_bv(board)


@given(shaped_boards())
def test_a_picked_start_is_safe_and_in_an_opening_if_there_is_one(board):
    picked = Board(board.width, board.height, board.mines, shape=board.shape).with_start()
    start = picked.start
    assert picked.mines == board.mines
    model = naive.NaiveGame(board)
    safe = set(naive.all_cells(board.width, board.height)) - board.mines
    assert start in safe
    assert model.number(start) == min(map(model.number, safe))


def opened(rules=None):
    game = Game(Board.parse(SMALL), rules or Rules())
    game.reveal(1, 1)
    return game


def test_a_chord_over_a_wrong_flag_loses():
    game = opened()
    game.flag(5, 3)
    game.chord(5, 2)
    assert game.status == "lost"


@pytest.mark.parametrize("move", ["reveal", "flag", "chord"])
@pytest.mark.parametrize("cell", [(0, 1), (6, 1), (1, 5), (-1, -1), (1.0, 1), ("1", 1)])
def test_a_cell_off_the_board_is_bad_input(move, cell):
    with pytest.raises(InputError):
        getattr(opened(), move)(*cell)


def test_marks_win_only_under_that_rule_and_only_when_exact():
    plain, marking = opened(), opened(Rules(flags_win=True))
    for cell in [(5, 3), (4, 3), (4, 4)]:
        marking.flag(*cell)
        assert marking.status == "playing"
    marking.flag(5, 3)
    plain.flag(4, 3)
    plain.flag(4, 4)
    assert (plain.status, marking.status) == ("playing", "won")


def test_a_shield_takes_one_mine_and_undo_does_not_bring_it_back():
    game = opened()
    game.shield()
    game.reveal(4, 3)
    assert (game.status, game.at(4, 3), game.mines_left) == ("playing", SHOWN, 1)
    game.undo()
    game.reveal(4, 3)
    assert game.status == "lost"


def test_a_question_mark_neither_protects_nor_shows_in_a_position():
    game = opened()
    before = game.position
    game.toggle(5, 3, QUESTION)
    assert game.position == before
    assert game.reveal(5, 3)


def test_boards_and_positions_are_values():
    game = opened()
    position, board = game.position, game.board
    game.flag(4, 3)
    assert position == opened().position == Position.parse(str(position))
    assert position != game.position
    assert game.position.with_flags_as(HIDDEN) == position
    assert FLAG not in position.show
    assert len({board, Board.parse(SMALL), pickle.loads(pickle.dumps(board))}) == 1
    with pytest.raises(AttributeError):
        board.width = 3


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board(5, 3, 4), "mines are a list of cells"),
        (lambda: Board(5, 3, None), "mines are a list of cells"),
        (lambda: Board(5, 3, "..*"), r"Board\.parse"),
        (lambda: Board(5, 3, [1, 2]), "each mine is a pair .*not '1'"),
        (lambda: Board(5, 3, [(1, 2, 3)]), "each mine is a pair"),
        (lambda: Board(5, 3, [(1.5, 2)]), "two whole numbers"),
        (lambda: Board(5, 3, []), "takes 1 to 14 mines, not 0"),
        (lambda: Board(5, 3, [(1, 2)], start=4), "a start cell is a pair"),
        (lambda: Board(5, 3, [(1, 2)], start=(1,)), "a start cell is a pair"),
        (lambda: Board(5, 3, [(1, 2)], start=(1, 2)), r"start cell \(1,2\) is a mine"),
        (lambda: Board("5", 3, [(1, 2)]), "whole numbers, not '5' and 3"),
        (lambda: Board(5, [3], [(1, 2)]), "whole numbers"),
        (lambda: Game("..*"), "expected a Board, not str"),
        (lambda: Game(opened().position), "expected a Board, not Position"),
        (lambda: generate(start=4), "a start cell is a pair"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_played_on_apart_from_its_original(duplicate):
    game = opened(Rules(flags_win=True))
    game.flag(4, 3)
    game.shield()
    before, twin = game.position, duplicate(game)
    assert (twin.position, twin.rules, twin.shielded) == (before, game.rules, True)
    twin.flag(4, 4)
    assert (twin.status, duplicate(twin).status) == ("won", "won")
    assert twin.undo() and twin.undo() and twin.undo()
    assert (game.position, game.status, game.mines_left, game.moves) == (before, "playing", 1, 2)


def test_a_board_and_a_position_print_as_the_calls_that_make_them():
    board, position = Board.parse(SMALL), opened().position
    assert eval(repr(board)) == Board.parse(board.code) == Board.parse(str(board)) == board
    assert eval(repr(position)) == position
    assert board not in (Board(5, 4, board.mines), Board(5, 4, [(4, 3)], (1, 1)), str(board))
    assert len({hash(Board(5, 4, [(x, 1)])) for x in (1, 2)}) == 2


def test_a_picked_start_is_in_the_largest_opening():
    assert Board.parse("..*....\n..*....\n").with_start().start == (5, 1)
    assert Board.parse("....*..\n....*..\n").with_start().start == (1, 1)


def test_flags_protect_and_stop_floods_only_under_those_rules():
    for rules in (Rules(), Rules(flags_protect=False), Rules(flags_stop_floods=False)):
        game = Game(Board.parse(SMALL), rules)
        game.flag(1, 4)
        game.flag(5, 3)
        game.reveal(1, 1)
        assert (game.at(1, 4) == FLAG) == rules.flags_stop_floods
        assert game.reveal(5, 3) != rules.flags_protect


def test_a_probe_takes_no_risk_and_nothing_works_after_the_end():
    game = opened()
    assert (game.probe([(1, 1)]), game.probe([(4, 3), (5, 3)])) == (False, True)
    assert (game.at(4, 3), game.at(5, 3), game.solved_three_bv()) == (SHOWN, 2, 2)
    assert (game.shielded, game.shield(), game.shield()) == (False, True, False)
    lost = opened()
    lost.reveal(4, 3)
    assert (lost.shield(), lost.probe([(5, 3)]), lost.status) == (False, False, "lost")


def test_one_undo_takes_back_a_move_and_the_flags_that_went_along():
    game = Game(Board.parse("*..\n...\n..*"))
    before = game.position
    game.reveal(2, 2)
    assert game.flag_along([(1, 1)]) and (game.moves, game.opened, game.mines_left) == (1, 1, 1)
    assert game.undo() and (game.position, game.opened, game.mines_left) == (before, 0, 2)


def test_a_shown_mine_counts_as_a_flag():
    game = opened()
    game.probe([(4, 3)])
    assert game.flag_chord(3, 3) and game.chord(5, 2)
    assert (game.at(4, 4), game.at(5, 3)) == (FLAG, 2)


def test_a_win_by_marks_solves_the_whole_board():
    game = opened(Rules(flags_win=True))
    game.flag_chord(3, 3)
    assert (game.status, game.solved_three_bv()) == ("won", 3)


@given(shaped_boards())
def test_the_grid_agrees_with_the_model(board):
    grid, cells = board.grid, naive.all_cells(board.width, board.height)
    assert [grid.cells[grid.index(*cell)] for cell in cells] == cells
    assert len(grid.cells) == grid.size == len(grid.inside)
    for x, y in cells:
        index = grid.index(x, y)
        around = set(map(grid.cell, grid.neighbours(index)))
        assert around == naive.around((x, y), board)
        assert set(indices_of(grid.mask(grid.grow(1 << index) & grid.all_bits))) == {
            index,
            *grid.neighbours(index),
        }
        steps = {grid.step_between(index, other) for other in grid.neighbours(index)}
        assert steps <= set(grid.shape.steps)


def test_the_named_bit_tricks():
    assert (lowest_bit(0b101000), lowest_bit(0b111), low_bits(3)) == (3, 0, 0b111)
    assert list(indices_of(b"\1\0\1")) == [0, 2]


@pytest.mark.parametrize("rules", [Rules(), Rules(False, False)])
def test_a_wide_flood_is_undone_and_played_again_with_other_flags(rules, monkeypatch):
    def positions(wide):
        monkeypatch.setattr("minesweeper.engine.board._WIDE", wide)
        game, seen = (
            Game(Board.parse("..*....*..\n" + "..........\n" * 2 + "*.....**..\n"), rules),
            [],
        )
        for flags in ([], [], [(5, 1), (5, 2), (5, 3)], [(10, 1)]):
            for cell in flags:
                game.flag(*cell)
            for cell in [(1, 1), (10, 1), (10, 3), (5, 2), (1, 2)]:
                changed = game.reveal(*cell)
                seen.append((game.position, game.previous_position(), game.opened, game.mines_left))
                assert not changed or game.undo()
        return seen

    assert positions(0) == positions(400)
