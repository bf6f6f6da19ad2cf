"""Short lessons on small boards, and the judging of a pupil's moves."""

from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.show import COVERED, FLAG, OPEN
from minesweeper.history.record import Move
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.phrases import percent
from minesweeper.solver.analysis import analyze


class Lesson(NamedTuple):
    """In `rows`: o is open, . hidden, * a hidden mine, F a flagged one and M a shown one.

    The answer is to open each s and to flag each m. `task` may name a key as {dig} or {flag}.
    """

    title: str
    task: str
    reason: str
    rows: str
    by_chord: bool = False

    def cells(self, letters: str) -> list[Cell]:
        rows = enumerate(self.rows.split(), 1)
        return [(x, y) for y, row in rows for x, char in enumerate(row, 1) if char in letters]


LESSONS = (
    Lesson(
        "Numbers",
        "A number counts the mines in the cells around it, diagonals too. This 1 touches a mine "
        "already. Move to each of its other neighbours and open it with {dig}.",
        "The 1 has its one mine, so every other cell that touches it is safe.",
        ".Mos*  *sss.  ..*..",
    ),
    Lesson(
        "Flags",
        "When a number has just as many hidden neighbours as it counts, they are all mines. "
        "Find the 3, and mark its mines with {flag}.",
        "The 3 touches only three hidden cells, so each of them is a mine.",
        "ooooo  ooooo  mmmoo  .*.oo",
    ),
    Lesson(
        "Corners",
        "A 1 on a corner touches one hidden cell. Flag that cell, then open the two cells that "
        "its mine makes safe.",
        "The corner 1 at (2,2) has one place for its mine, and that fills the 1s beside it.",
        "oooooo  oooooo  ooms*.  oos..*  oo*.*.",
    ),
    Lesson(
        "Chording",
        "Once a number has all its flags, {dig} on the number opens all its other neighbours at "
        "once. Do that on the 1 at (3,3).",
        "The flag fills the 1 at (3,3), so one press on that 1 opens its five hidden neighbours.",
        "ooo*..  ooos.*  oFos..  osss*.",
        by_chord=True,
    ),
    Lesson(
        "The 1-1 pattern",
        "Two 1s start at the left wall. Where must the first one's mine be, and what does that "
        "leave for the second? Open the safe cell.",
        "The first 1's mine is in a cell that the second also touches, so the second's third "
        "cell is safe.",
        "oooooo  oooooo  *.s*.*  .*..*.",
    ),
    Lesson(
        "The 1-2 pattern",
        "The 1 at (3,2) and the 2 beside it share two cells, which hold one mine at most. Flag "
        "the 2's other mine, and open the 1's third cell.",
        "Only one of the 2's mines fits in the shared cells, so the other is beyond the 2. The "
        "shared one fills the 1.",
        "ooooooo  ooooooo  *s.*m.*  .*.*..*",
    ),
    Lesson(
        "The 1-2-1 pattern",
        "Read the 1-2-1 in the middle as a 1-2 from each side. Flag its two mines, and open its "
        "three safe cells.",
        "The mines lie under the two 1s. The cell under the 2, and those beyond the 1s, are safe.",
        "ooooooo  ooooooo  *smsms*  .*.*..*",
    ),
    Lesson(
        "Counting mines",
        "The numbers allow two ways to fill this corner. Look at how many mines are left, then "
        "flag and open the last four cells.",
        "One mine is left, and it must serve the numbers on both sides. Only (5,4) touches both.",
        "oooooo  oooooo  oooFoo  ooooms  ooooss",
    ),
)


def set_up(lesson: Lesson) -> Game:
    rows = lesson.rows.split()
    game = Game(Board(len(rows[0]), len(rows), lesson.cells("*mFM")))
    game.probe(lesson.cells("oM"))
    for cell in lesson.cells("F"):
        game.flag(*cell)
    return game


def is_solved(lesson: Lesson, game: Game) -> bool:
    opened = all(game.at(*cell) in OPEN for cell in lesson.cells("s"))
    flagged = all(game.at(*cell) == FLAG for cell in lesson.cells("m"))
    return game.status == "won" or (opened and flagged)


def objection(lesson: Lesson, game: Game, move: Move, cell: Cell) -> str | None:
    """Why the move is wrong, or None. Only proven flags get placed, so any chord is sound."""
    if game.at(*cell) not in COVERED or game.at(*cell) == FLAG:
        return None
    risk, name = analyze(game.position).probabilities[cell], cell_name(cell)
    if risk == (move == Move.FLAG):
        the_long_way = lesson.by_chord and move == Move.DIG
        return "That is safe, but try it with one press on the number." if the_long_way else None
    if risk in (0, 1):
        fault = f"{name} is {'a mine' if risk else 'safe'}."
    else:
        fault = f"{name} is a guess: its chance of a mine is {percent(risk)}."
    return f"{fault} {lesson.reason} Try again."
