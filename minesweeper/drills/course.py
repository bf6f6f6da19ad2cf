"""The lessons, with their examples and exercises."""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import NamedTuple

from minesweeper.coach.remarks import LIT, MINE, SAFE, Mark, Namer, Remark, Role
from minesweeper.drills.answer import DIG_AND_FLAG, Answer, LogicAnswer
from minesweeper.drills.click_drills import click_drill_of, make_click_drill
from minesweeper.drills.drill import Aim, Drill, Tactic
from minesweeper.drills.generate import drill_of, make_drill
from minesweeper.drills.guesses import guess_drill, make_guess
from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import grid_of, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import FLAG, HIDDEN, OPEN, SHOWN
from minesweeper.generator.draw import source_of
from minesweeper.phrases import listed
from minesweeper.proofs.patterns import TURNS
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.solver.clues import settle

IN_A_ROW = 3


class Example(NamedTuple):
    """A position, and the cell whose proof shows the lesson's idea."""

    position: str
    cell: Cell | None = None  # A guess has no proof.


class Lesson(NamedTuple):
    """The titles are stored. `task` may name a move as {dig}, {flag} or {chord}."""

    title: str
    idea: str
    technique: Technique | None
    forms: tuple[bool, ...] = (False, False, True)  # Whether each position in a row is reduced.
    task: str = DIG_AND_FLAG
    mines_only: bool = False
    by_chord: bool = False
    example: Example | None = None  # With none, any position of the lesson will do.
    aim: Aim = Aim.SAFEST  # Of a lesson with no technique, which is one in guessing.
    tactics: tuple[Tactic, ...] = ()  # Of each position in a row, in a lesson in clicking.
    shape: str = SQUARE


_FLAGGED = (True,) * IN_A_ROW
_PLAIN = (False,) * IN_A_ROW
LESSONS = (
    Lesson(
        "Numbers",
        "A number counts the mines in the eight cells around it. Once that many are found, its "
        "other neighbours are safe.",
        Technique.ONE_NUMBER,
        _FLAGGED,
        "Find a number that touches all its mines, and dig its other neighbours with {dig}.",
        example=Example("6x4x2 000000 011111 01F1HF 011HH1", (5, 4)),
    ),
    Lesson(
        "Flags",
        "When a number has just as many hidden neighbours as it counts, they are all mines.",
        Technique.ONE_NUMBER,
        _PLAIN,
        "Find a number with no cell to spare, and flag its mines with {flag}.",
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
        "Once a number has all its flags, one move on the number digs all its other neighbours. "
        "That is a chord.",
        Technique.ONE_NUMBER,
        _FLAGGED,
        "Chord on each number that has all its flags, with {chord}.",
        by_chord=True,
    ),
    Lesson(
        "The 1-1 pattern",
        "The first 1 has its mine in two cells. If the second 1 touches both, it has its mine "
        "too, and its other cells are safe.",
        Technique.ONE_ONE,
        _PLAIN,
        example=Example("5x5x4 01HHH 01HHH 01HHH 01HHH 01HHH", (3, 3)),
    ),
    Lesson(
        "The 1-2 pattern",
        "The cells that a 1 shares with a 2 hold one mine at most, so the 2's other mine lies "
        "beyond them.",
        Technique.ONE_TWO,
        _PLAIN,
        example=Example("8x4x8 HH100000 HH212221 HHHHHHHH HHHHHHHH", (6, 3)),
    ),
    Lesson(
        "Reduction",
        "Take off the mines that a number already touches, and a 2-3 may be a 1-2. Most patterns "
        "hide in this way.",
        Technique.ONE_TWO,
        _FLAGGED,
        example=Example("8x5x9 00001HHH 11112HHH F23F32HH HHHHHHHH HHHHHHHH", (4, 4)),
    ),
    Lesson(
        "The 1-2-1 pattern",
        "A 1-2-1 along a wall is a 1-2 from each side. The mines lie beside the 1s, and the rest "
        "is safe.",
        Technique.ONE_TWO_ONE,
        example=Example("7x4x6 H10001H H21212H HHHHHHH HHHHHHH", (3, 3)),
    ),
    Lesson(
        "The 1-2-2-1 pattern",
        "A 1-2-2-1 along a wall is two 1-2s back to back. The mines lie beside the 2s, and the "
        "rest is safe.",
        Technique.ONE_TWO_TWO_ONE,
        example=Example("4x4x3 0000 1221 HHHH HHHH", (2, 3)),
    ),
    Lesson(
        "Holes",
        "A number in a gap in the wall shares its mine with the number behind it, so the cells "
        "beyond are safe.",
        Technique.HOLE,
        example=Example("7x5x5 HHH1000 HHH1111 HH111F1 HHH1111 HHH1000", (2, 3)),
    ),
    Lesson(
        "Triangles",
        "A number that juts out shares three cells with its neighbour. If those fill it, the "
        "cells beyond are safe.",
        Technique.TRIANGLE,
        example=Example("7x5x7 HHHHHHH HHHH2HH H2213HH HH113HH HH11FHH", (5, 1)),
    ),
    Lesson(
        "Overlaps",
        "Each pattern is one idea. Take any two numbers that share cells, and ask how many mines "
        "those must hold, or can.",
        Technique.OVERLAP,
        example=Example("5x7x5 HH2HH 112HH 001HH 111HH HH2HH HHHHH HHHHH", (4, 3)),
    ),
    Lesson(
        "The 1-3-1 corner",
        "Each 1 allows the 3 one mine, so its third is in the corner.",
        Technique.ONE_THREE_ONE,
        example=Example("7x6x7 HHHHHHH H1113HH H1001HH H1001HH H1111HH HHHHHHH", (6, 1)),
    ),
    Lesson(
        "The 2-2-2 corner",
        "Each outer 2 must give the middle one a mine. That fills it, so the corner is safe.",
        Technique.TWO_TWO_TWO,
        example=Example("7x6x8 HHHHHHH H2222HH H1002HH H1002HH H1112HH HHHHHHH", (6, 1)),
    ),
    Lesson(
        "Chains",
        "What two numbers say about some cells can be handed on to a third, and so on, until a "
        "cell is settled.",
        Technique.CHAIN,
        example=Example("6x7x6 HH1111 HHH1HH HH2111 HH1000 H21000 HH1000 HH1000", (2, 1)),
    ),
    Lesson(
        "Counting mines",
        "Near the end, add up what groups with no cell in common hold. If that is all the mines "
        "left, the rest is safe.",
        Technique.COUNT,
        example=Example("5x7x5 0001H 0001H 01121 01F3H 012FH 1122H HH1HH", (5, 6)),
    ),
    Lesson(
        "Supposing",
        "When nothing else works, suppose that a cell is a mine, or safe, and follow that. If a "
        "number or the mine count breaks, it is the opposite.",
        Technique.SUPPOSE,
        _FLAGGED,
        example=Example(
            "6x9x12 000000 110000 F32211 2FF3F1 13HH43 12HHFF HH1HHH HHHHHH HHHHHH", (2, 7)
        ),
    ),
    Lesson(
        "Guessing well",
        "On a random board nothing may be safe. First make sure of that. Then compare the risks, "
        "and take the lowest.",
        None,
        task="Nothing is safe here. Dig a cell with the lowest risk, with {dig}.",
        example=Example("6x4x5 002FHH 002FHH 0023HH 001FHH"),
    ),
    Lesson(
        "Guesses that tell more",
        "When the safest cells tie, ask what each could show. A number that you know beforehand "
        "tells you nothing, so dig a cell whose number depends on where the mines are.",
        None,
        task="Nothing is safe. Of the safest cells, dig one that will tell you more, with {dig}.",
        example=Example("6x4x5 000000 012221 02FF3F 02FHHH"),
        aim=Aim.TELLING,
    ),
    Lesson(
        "The 50/50",
        "Sometimes two cells share one mine, and nothing that you dig elsewhere can ever tell "
        "which has it. Waiting gains nothing, so take that guess at once.",
        None,
        task="Find the 50/50 that nothing can settle, and dig one of its cells with {dig}.",
        example=Example("7x5x7 0000000 0012332 001FFFF 0124HHH 01F2HHH"),
        aim=Aim.FIFTY_FIFTY,
    ),
    Lesson(
        "When a flag pays",
        "A chord costs a click, and so does each flag that it still needs. It pays if it digs "
        "more cells than that. If not, just dig, unless the flag will serve another chord too.",
        None,
        task="Flag with {flag} and chord with {chord}, but only where that pays.",
        example=Example("5x4x2 HHH1H 112HH 00111 00000"),
        tactics=(Tactic.FLAG_AND_CHORD, Tactic.DIGS, Tactic.SHARED_FLAG),
    ),
    Lesson(
        "The 1.5 click",
        "Press the right button to flag, and keep it down. Slide to the number, press the left "
        "button too, and let go. That is a flag and a chord in one movement, but still two clicks.",
        None,
        task="With no mouse, flag with {flag}, then chord on the number with {chord}.",
        example=Example("5x4x2 00000 11111 HHH1H H1111"),
        tactics=(Tactic.FLAG_AND_CHORD, Tactic.FLAG_AND_CHORD, Tactic.SHARED_FLAG),
    ),
    Lesson(
        "Hexagons",
        "Every other row lies half a cell to the right. So a cell touches six: two beside it, two "
        "above and two below.",
        Technique.ONE_NUMBER,
        (True, False, False),
        example=Example("shape: hex 6x4x4 00001H 0111HH 01HHHH 01HHHH", (4, 3)),
        shape="hex",
    ),
    Lesson(
        "The torus",
        "The left edge is joined to the right, and the top to the bottom. So a number on an edge "
        "also counts mines on the far side.",
        Technique.ONE_NUMBER,
        _PLAIN,
        example=Example("shape: torus 6x5x3 H101HH 110112 000000 100011 21012H", (6, 1)),
        shape="torus",
    ),
    Lesson(
        "Knight's moves",
        "A number counts the mines that are a knight's move away: two cells one way, and one to "
        "the side. It says nothing of the cells next to it.",
        Technique.ONE_NUMBER,
        (True, False, False),
        example=Example("shape: knight 6x4x3 001010 H001H0 00110H 01010H", (5, 2)),
        shape="knight",
    ),
)


# Each chapter's title, by the title of its first lesson.
CHAPTERS = {
    "Numbers": "First steps",
    "The 1-1 pattern": "Patterns",
    "Holes": "More patterns",
    "Chains": "Deep logic",
    "Guessing well": "Guessing",
    "When a flag pays": "Fewer clicks",
    "Hexagons": "Other shapes",
}


def chapter_of(lesson: Lesson) -> str:
    so_far = LESSONS[: LESSONS.index(lesson) + 1]
    return next(CHAPTERS[one.title] for one in reversed(so_far) if one.title in CHAPTERS)


def lesson_after(lesson: Lesson) -> Lesson | None:
    """Each shape's lessons are a course of their own."""
    later = LESSONS[LESSONS.index(lesson) + 1 :]
    return next((one for one in later if one.shape == lesson.shape), None)


def first_position(lesson: Lesson) -> Drill:
    """The example, which is the same for everyone."""
    if not lesson.example:
        return position_for(lesson, 0, LESSONS.index(lesson))
    position = Position.from_text(lesson.example.position)
    drill: Drill | None
    if lesson.tactics:
        drill = click_drill_of(position)
    elif lesson.technique:
        drill = drill_of(position)
    else:
        drill = guess_drill(position, lesson.aim)
    assert drill
    return drill


def walk_through(lesson: Lesson, answer: Answer, name: Namer | None = None) -> list[Remark]:
    """The idea, a proof that shows it, and then all that the idea settles."""
    drill = answer.drill
    if isinstance(answer, LogicAnswer) and lesson.example and lesson.example.cell:
        steps = answer.proof([drill.position.grid.index(*lesson.example.cell)], name=name)
    else:
        steps = answer.explanation(name)
    marks = (item for step in steps for item in step.marks.items())
    pattern = {
        index: LIT
        for index, mark in marks
        if mark.role == Role.CLUE and drill.position.show[index] in OPEN
    }
    whole = dict.fromkeys(drill.safe, SAFE) | dict.fromkeys(drill.mines, MINE)
    if isinstance(answer, LogicAnswer) and name:
        steps.append(Remark(answer.in_words(name)))
    elif lesson.technique and lesson.example and not whole.items() <= steps[-1].marks.items():
        signs = "✓ is safe, and ! is a mine" if drill.mines else "✓ is safe"
        steps.append(Remark(f"From there you get all of these: {signs}.", whole))
    if lesson == LESSONS[0]:
        steps = [*_first_words(drill.position, name), *steps]
    return [Remark(lesson.idea, pattern or steps[-1].marks), *steps]


def _first_words(position: Position, name: Namer | None) -> list[Remark]:
    """Which cells a number counts, and what a flag is."""
    number = position.grid.index(4, 3)  # The one that the example's proof uses.
    around = position.grid.neighbours(number)
    counted = dict.fromkeys(around, Mark(Role.TENTATIVE)) | {number: LIT}
    words = "The lit 1 counts the mines in the eight coloured cells, corners too."
    if name:
        centre, *cells = (name(position.grid.cell(index)) for index in (number, *around))
        words = f"The 1 at {centre} counts the mines in {listed(cells)}."
    flags = {index: LIT for index in around if position.show[index] == FLAG}
    return [
        Remark(words, counted),
        Remark("A flag marks a mine that has been found. Here they are placed for you.", flags),
    ]


def position_for(lesson: Lesson, streak: int, seed: int, seen: Collection[Position] = ()) -> Drill:
    """One that is unlike those `seen`, however it is turned or moved."""
    source = source_of(seed)
    known = set(map(_outline_of, seen))
    while True:
        drill = _any_position(lesson, streak, source)
        if not any(_outline_of(drill.turned(turn).position) in known for turn in TURNS):
            return drill


def _outline_of(position: Position) -> frozenset[tuple[int, int, int]]:
    """The hidden cells and the numbers beside them, wherever on the board they lie."""
    grid, show = position.grid, position.show
    hidden = [index for index, value in enumerate(show) if value == HIDDEN]
    numbers = {near for index in hidden for near in grid.neighbours(index) if show[near] in OPEN}
    left, top = grid.cell(hidden[0])
    cells = {grid.cell(index): show[index] for index in (*hidden, *numbers)}
    return frozenset((x - left, y - top, value) for (x, y), value in cells.items())


def _needs_a_seam(drill: Drill) -> bool:
    """Whether a number reaches some of the answer only from the far side."""
    grid, show = drill.position.grid, drill.position.show
    plain = grid_of(grid.width, grid.height)
    return any(
        show[near] in OPEN and grid.distance(cell, near) < plain.distance(cell, near)
        for cell in drill.safe | drill.mines
        for near in grid.neighbours(cell)
    )


def _any_position(lesson: Lesson, streak: int, source: Random) -> Drill:
    if lesson.tactics:
        return make_click_drill(lesson.tactics[streak], source)
    if not lesson.technique:
        return make_guess(source, lesson.aim)
    while True:
        drill = make_drill(lesson.technique, lesson.forms[streak], source, lesson.shape)
        if lesson.mines_only:
            plain = indices_of(settle(drill.position, passes=1).mines)
            drill = replace(drill, safe=frozenset(), mines=frozenset(plain))
        if lesson.technique == Technique.ONE_NUMBER and lesson.forms == _FLAGGED:
            # The flags that are given must settle the whole answer, with no new mine to find.
            at_once = settle(drill.position.with_flags_as(SHOWN), passes=1).safe
            if frozenset(indices_of(at_once)) != drill.safe:
                continue
        if drill.position.grid.shape.wraps and not _needs_a_seam(drill):
            continue
        fewest, most = (2, 7) if lesson.technique.tier == Tier.ONE else (1, 6)
        if fewest <= len(drill.safe | drill.mines) <= most:
            return drill
