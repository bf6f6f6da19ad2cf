"""The lessons, and a pupil's way through one of them."""

from typing import NamedTuple

from minesweeper.engine.grid import indices_of
from minesweeper.engine.show import SHOWN
from minesweeper.generator.draw import source_of
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.solver.clues import settle
from minesweeper.training.drill import Drill
from minesweeper.training.making import make_drill, make_guess

IN_A_ROW = 3
_BOTH = "Open what is safe with {dig}, and flag what is certain with {flag}."


class Lesson(NamedTuple):
    """The titles are stored. `task` may name a key as {dig} or {flag}."""

    title: str
    idea: str
    technique: Technique | None
    forms: tuple[bool, ...] = (False, False, True)  # Whether each position in a row is reduced.
    task: str = _BOTH
    mines_only: bool = False
    by_chord: bool = False


_FLAGGED, _PLAIN = (True,) * IN_A_ROW, (False,) * IN_A_ROW
LESSONS = (
    Lesson(
        "Numbers",
        "A number counts the mines in the eight cells around it. Once it touches that many flags, "
        "its other neighbours are safe.",
        Technique.ONE_NUMBER,
        _FLAGGED,
        "Find a number that touches all its mines, and open its other neighbours with {dig}.",
    ),
    Lesson(
        "Flags",
        "When a number has just as many hidden neighbours as it counts, they are all mines.",
        Technique.ONE_NUMBER,
        _PLAIN,
        "Find a number with no cell to spare, and mark its mines with {flag}.",
        mines_only=True,
    ),
    Lesson(
        "Corners",
        "A 1 on a corner touches one hidden cell. That mine then fills the numbers beside it, and "
        "their other neighbours are safe.",
        Technique.ONE_NUMBER,
        _PLAIN,
    ),
    Lesson(
        "Chording",
        "Once a number has all its flags, one press on the number opens all its other neighbours.",
        Technique.ONE_NUMBER,
        _FLAGGED,
        "Press {dig} on each number that has all its flags.",
        by_chord=True,
    ),
    Lesson(
        "The 1-1 pattern",
        "Where all of one 1's cells also touch the next 1, that mine fills both. The second 1's "
        "other cells are safe.",
        Technique.ONE_ONE,
        _PLAIN,
    ),
    Lesson(
        "The 1-2 pattern",
        "The cells that a 1 shares with a 2 hold one mine at most, so the 2's other mine lies "
        "beyond them.",
        Technique.ONE_TWO,
        _PLAIN,
    ),
    Lesson(
        "Reduction",
        "Take off the mines that a number already touches, and a 2-3 may be a 1-2. Most patterns "
        "hide in this way.",
        Technique.ONE_TWO,
        _FLAGGED,
    ),
    Lesson(
        "The 1-2-1 pattern",
        "A 1-2-1 along a wall is a 1-2 from each side. The mines lie beside the 1s, and the rest "
        "is safe.",
        Technique.ONE_TWO_ONE,
    ),
    Lesson(
        "The 1-2-2-1 pattern",
        "A 1-2-2-1 along a wall is two 1-2s back to back. The mines lie beside the 2s, and the "
        "rest is safe.",
        Technique.ONE_TWO_TWO_ONE,
    ),
    Lesson(
        "Holes",
        "A number in a gap in the wall shares its mine with the number behind it, so the cells "
        "beyond are safe.",
        Technique.HOLE,
    ),
    Lesson(
        "Triangles",
        "A number that juts out shares three cells with its neighbour. If those fill it, the "
        "cells beyond are safe.",
        Technique.TRIANGLE,
    ),
    Lesson(
        "Overlaps",
        "Each pattern is one idea. Take any two numbers that share cells, and ask how many mines "
        "those must hold, or can.",
        Technique.OVERLAP,
    ),
    Lesson(
        "The 1-3-1 corner",
        "Each 1 allows the 3 one mine, so its third is in the corner.",
        Technique.ONE_THREE_ONE,
    ),
    Lesson(
        "The 2-2-2 corner",
        "Each outer 2 must give the middle one a mine. That fills it, so the corner is safe.",
        Technique.TWO_TWO_TWO,
    ),
    Lesson(
        "Chains",
        "What two numbers say about some cells can be handed on to a third, and so on, until a "
        "cell is settled.",
        Technique.CHAIN,
    ),
    Lesson(
        "Counting mines",
        "Near the end, add up what groups with no cell in common hold. If that is all the mines "
        "left, the rest is safe.",
        Technique.COUNT,
    ),
    Lesson(
        "Supposing",
        "When nothing else works, suppose that a cell is a mine, or safe, and follow that. If a "
        "number breaks, it is the opposite.",
        Technique.SUPPOSE,
        _FLAGGED,
    ),
    Lesson(
        "Guessing well",
        "On a random board nothing may be safe. First make sure of that. Then compare the risks, "
        "and take the lowest.",
        None,
        task="Nothing is safe here. Open a cell with the lowest risk, with {dig}.",
    ),
)


def position_for(lesson: Lesson, streak: int, seed: int) -> Drill:
    source = source_of(seed)
    if not lesson.technique:
        return make_guess(source)
    while True:
        drill = make_drill(lesson.technique, lesson.forms[streak], source)
        if lesson.mines_only:
            plain = indices_of(settle(drill.position, passes=1).mines)
            drill = drill._replace(safe=frozenset(), mines=frozenset(plain))
        first = frozenset(indices_of(settle(drill.position.with_flags_as(SHOWN), passes=1).safe))
        at_one_go = (
            lesson.forms != _FLAGGED
            or drill.technique != Technique.ONE_NUMBER
            or first == drill.safe
        )
        if (
            at_one_go
            and 2 <= len(drill.safe | drill.mines) + (lesson.technique.tier > Tier.ONE) <= 7
        ):
            return drill
