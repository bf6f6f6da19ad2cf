"""The lessons on guessing, held against every layout and against perfect play."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from minesweeper.drills.answer import answer_for
from minesweeper.drills.course import LESSONS, first_position, position_for
from minesweeper.drills.drill import Aim
from minesweeper.engine.cell import cell_name
from minesweeper.engine.show import FLAG, HIDDEN, OPEN

BY_AIM = {lesson.aim: lesson for lesson in LESSONS if not (lesson.technique or lesson.tactics)}


class Layouts:
    def __init__(self, position):
        self.grid, show = position.grid, position.show
        self.hidden = [index for index, value in enumerate(show) if value == HIDDEN]
        flags = frozenset(index for index, value in enumerate(show) if value == FLAG)
        numbers = {index: value for index, value in enumerate(show) if value in OPEN}
        choices = map(flags.union, combinations(self.hidden, position.mines - len(flags)))
        self.all = frozenset(
            mines
            for mines in choices
            if all(self.number(at, mines) == value for at, value in numbers.items())
        )
        self.wins = cache(self._wins)

    def number(self, cell, mines):
        return len(mines.intersection(self.grid.neighbours(cell)))

    def risk(self, cell):
        return Fraction(sum(cell in mines for mines in self.all), len(self.all))

    def pieces(self, cell, layouts):
        by_number = defaultdict(set)
        for mines in layouts:
            if cell not in mines:
                by_number[self.number(cell, mines)].add(mines)
        return list(map(frozenset, by_number.values()))

    def wins_after(self, cell, layouts):
        return sum(map(self.wins, self.pieces(cell, layouts)))

    def _wins(self, layouts):
        if len(layouts) == 1:
            return 1
        useful = [cell for cell in self.hidden if self.pieces(cell, layouts) != [layouts]]
        return max(self.wins_after(cell, layouts) for cell in useful)


def drills(aim):
    lesson = BY_AIM[aim]
    for drill in [first_position(lesson), *(position_for(lesson, 0, seed) for seed in (0, 4, 7))]:
        layouts = Layouts(drill.position)
        assert all(0 < layouts.risk(cell) < 1 for cell in layouts.hidden)
        lowest = min(map(layouts.risk, layouts.hidden))
        yield drill, layouts, {cell for cell in layouts.hidden if layouts.risk(cell) == lowest}


def test_the_right_guesses_are_the_safest():
    for drill, layouts, safest in drills(Aim.SAFEST):
        assert drill.safe == safest != set(layouts.hidden)


def test_a_telling_guess_always_frees_a_cell_and_its_rivals_show_one_number():
    for drill, layouts, safest in drills(Aim.TELLING):
        assert drill.safe < safest
        for cell in drill.safe:
            for piece in layouts.pieces(cell, layouts.all):
                assert set(layouts.hidden).difference([cell], *piece)
            assert layouts.wins_after(cell, layouts.all) == layouts.wins(layouts.all)
        for cell in safest - drill.safe:
            assert len(layouts.pieces(cell, layouts.all)) == 1


def test_nothing_settles_the_fifty_fifty_and_taking_it_first_is_perfect_play():
    for drill, layouts, safest in drills(Aim.FIFTY_FIFTY):
        assert len(drill.safe) == 2
        assert not drill.safe & safest
        for mines in layouts.all:
            twin = mines ^ drill.safe
            assert twin in layouts.all
            for cell in set(layouts.hidden) - mines - drill.safe:
                assert layouts.number(cell, mines) == layouts.number(cell, twin)
        for cell in drill.safe:
            assert layouts.wins_after(cell, layouts.all) == layouts.wins(layouts.all)


@pytest.mark.parametrize(
    ("aim", "cell", "fault", "reason"),
    [
        (Aim.SAFEST, (5, 2), "33.3% chance of a mine, and others have less", "1 in 5, or 20%"),
        (Aim.TELLING, (5, 4), "would tell you nothing", "(5,4) shows 3 wherever"),
        (Aim.FIFTY_FIFTY, (7, 5), "25% chance of a mine, but it can wait", "(5,4) and (5,5)"),
    ],
)
def test_a_wrong_guess_is_told_why(aim, cell, fault, reason):
    answer = answer_for(first_position(BY_AIM[aim]))
    answer.play(cell, flag=False)
    first, *reasons = answer.explanation(cell_name)
    assert fault in first.text
    assert any(reason in remark.text for remark in reasons)
