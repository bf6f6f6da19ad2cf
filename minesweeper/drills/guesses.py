"""Drills in guessing: which guess is right where nothing is safe, and why."""

from collections.abc import Iterable
from contextlib import suppress
from math import isclose
from random import Random

from minesweeper.coach.remarks import GUESS, LIT, Mark, Namer, Remark, Role
from minesweeper.drills.drill import Aim, GuessDrill
from minesweeper.drills.generate import layout_for, layout_with_a_pair
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG, OPEN, SHOWN
from minesweeper.errors import InputError
from minesweeper.generator.draw import one_of
from minesweeper.phrases import counted, listed, percent
from minesweeper.proofs.patterns import TURNS
from minesweeper.proofs.steps import Cells
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.clues import Clue
from minesweeper.solver.guess import guess, walls_between

_CLEAR_LEAD = 0.07  # By which the safest cells are safer than any other.
_MOST_TO_FOLLOW = 6  # Hidden cells whose layouts a player can try in their head.
_FEWEST_BESIDE_A_PAIR = 3
_MUTE = Mark(Role.QUIET, "~")


def make_guess(source: Random, aim: Aim = Aim.SAFEST) -> GuessDrill:
    while True:
        if aim == Aim.FIFTY_FIFTY:
            attempt = layout_with_a_pair(source)
        else:
            attempt = layout_for(None, True, source)
        if attempt.is_stuck(two_numbers=False) and (
            drill := guess_drill(attempt.position(FLAG), aim)
        ):
            return drill.turned(one_of(TURNS, source))


def guess_drill(position: Position, aim: Aim) -> GuessDrill | None:
    """None where a cell can be proven, or no guess is clearly right for this aim."""
    view = survey(position.with_flags_as(SHOWN))
    if view.safe or view.hidden_mines:
        return None
    finders = {Aim.SAFEST: _clearly_safest, Aim.TELLING: _telling, Aim.FIFTY_FIFTY: _fifty_fifty}
    right = finders[aim](view)
    return GuessDrill(position, right, frozenset(), aim) if right else None


def _risks(view: Survey) -> dict[Index, float]:
    return {index: risk for index, risk in sorted(view.chances.items()) if risk < 1}


def _safest(view: Survey, within: float = 0.001) -> Cells:
    lowest = min(view.chances.values())
    return frozenset(index for index, risk in view.chances.items() if risk < lowest + within)


def _even_clues(view: Survey) -> list[Clue]:
    """Those whose mines fall evenly on their cells, so that a division gives the risk."""
    return [
        clue
        for clue in view.frontier.clues
        if all(isclose(view.chances[cell], clue.need / len(clue.cells)) for cell in clue.cells)
    ]


def _cells_of(clues: Iterable[Clue]) -> set[Index]:
    return {cell for clue in clues for cell in clue.cells}


def _clearly_safest(view: Survey) -> Cells | None:
    """Only where a player can work out each risk by division."""
    best = _safest(view)
    if _cells_of(_even_clues(view)) != _cells_of(view.frontier.clues):
        return None
    few = 3 * len(best) <= 2 * len(_risks(view))
    if few and best == _safest(view, _CLEAR_LEAD) and guess(view) in best:
        return best
    return None


def _outcomes(view: Survey, cell: Index) -> dict[int, list[Index]]:
    """Each number that the cell can show, with the cells that are then safe."""
    outcomes = {}
    for number in OPEN:
        show = bytearray(view.position.show)
        show[cell] = number
        with suppress(InputError):  # No layout gives it this number.
            outcomes[number] = survey(view.position._replace(show=bytes(show))).safe
    return outcomes


def _telling(view: Survey) -> Cells | None:
    """Each of the other safest cells must show a number known beforehand, and free no cell."""
    tied = _safest(view)
    if len(_risks(view)) > _MOST_TO_FOLLOW or tied != _safest(view, _CLEAR_LEAD):
        return None
    outcomes = {cell: list(_outcomes(view, cell).values()) for cell in tied}
    telling = frozenset(cell for cell in tied if len(outcomes[cell]) > 1 and all(outcomes[cell]))
    mute = frozenset(cell for cell in tied if outcomes[cell] == [[]])
    if mute and telling | mute == tied and guess(view) in telling:
        return telling
    return None


def _fifty_fifty(view: Survey) -> Cells | None:
    """The only two cells at 50%, on a board where a safer guess tempts the player."""
    risks = _risks(view)
    pair = frozenset(index for index, risk in risks.items() if isclose(risk, 0.5))
    if len(pair) != 2 or len(risks) < 2 + _FEWEST_BESIDE_A_PAIR or pair & _safest(view):
        return None
    one_mine = any(clue.need == 1 and set(clue.cells) == pair for clue in view.frontier.clues)
    return pair if one_mine and walls_between(view, (min(pair),), (max(pair),)) == () else None


def fault_of(view: Survey, cell: Index, aim: Aim) -> str:
    """What is wrong with a guess that is not the right one."""
    chance = f"That cell has a {percent(view.chances[cell])} chance of a mine"
    if aim == Aim.FIFTY_FIFTY:
        return f"{chance}, but it can wait. The 50/50 is elsewhere."
    if cell in _safest(view):
        return "No cell is safer than that one, but its number would tell you nothing."
    return f"{chance}, and others have less."


def reasons(view: Survey, right: Cells, aim: Aim, name: Namer | None) -> list[Remark]:
    """Why these are the right guesses. With `name` it is all in words."""
    teller = _Teller(view, right, name)
    if aim == Aim.FIFTY_FIFTY:
        return teller.fifty_fifty()
    if aim == Aim.TELLING:
        return [teller.odds(), *teller.telling()]
    return [*teller.shares(), teller.odds(), teller.safest()]


def _division(mines: int, cells: int) -> str:
    return f"That is a risk of {mines} in {cells}, or {percent(mines / cells)}."


class _Teller:
    def __init__(self, view: Survey, right: Cells, name: Namer | None) -> None:
        self._view = view
        self._right = right
        self._name = name
        self._grid = view.position.grid

    def _cells(self, cells: Cells, mark: Mark = GUESS) -> str:
        if self._name:
            names = [self._name(self._grid.cell(index)) for index in sorted(cells)]
            return listed(names, len(names))
        return f"the {'cells' if len(cells) > 1 else 'cell'} marked {mark.sign}"

    def _number(self, at: Index) -> str:
        value = self._view.position.show[at]
        return (
            f"The {value} at {self._cells(frozenset([at]))}" if self._name else f"The lit {value}"
        )

    def _choice(self, cells: Cells, mark: Mark = GUESS) -> str:
        names = self._cells(cells, mark)
        return f"one of {names}" if len(cells) > 1 else names

    def shares(self) -> list[Remark]:
        """A division for each different risk beside a number, and for the cells beside none."""
        remarks = {}
        for at, need, cells in _even_clues(self._view):
            where = self._cells(frozenset(cells), _MUTE)
            text = f"{self._number(at)} needs {counted(need, 'mine')} among {where}."
            marks = {at: LIT} | dict.fromkeys(cells, _MUTE)
            remarks[need / len(cells)] = Remark(f"{text} {_division(need, len(cells))}", marks)
        shares = [remarks[risk] for risk in sorted(remarks, reverse=True)]
        free = _risks(self._view).keys() - _cells_of(self._view.frontier.clues)
        left_over = sum(self._view.chances[cell] for cell in free)
        if free and isclose(left_over, mines := round(left_over)):
            text = f"The mine count leaves {mines} for the {counted(len(free), 'cell')} beside no"
            marks = dict.fromkeys(free, _MUTE)
            shares.append(Remark(f"{text} number. {_division(mines, len(free))}", marks))
        return shares

    def odds(self) -> Remark:
        risks = _risks(self._view)
        if self._name:
            alike: dict[str, set[Index]] = {}
            for index in sorted(risks, key=risks.__getitem__):
                alike.setdefault(percent(risks[index]), set()).add(index)
            lines = [f"Risk {risk}: {self._cells(frozenset(c))}." for risk, c in alike.items()]
            return Remark("\n".join(lines))
        marks = {
            index: Mark(Role.QUIET, f"{max(1, min(99, round(100 * risk))):02}")
            for index, risk in risks.items()
        }
        numbers = {clue.at: LIT for clue in self._view.frontier.clues}
        text = "The lit numbers and the mine count give each hidden cell its risk, in per cent."
        return Remark(text, marks | numbers)

    def safest(self) -> Remark:
        risk = percent(self._view.chances[min(self._right)])
        text = f"The lowest risk is {risk}, so dig {self._choice(self._right)}."
        return Remark(text, dict.fromkeys(self._right, GUESS))

    def telling(self) -> list[Remark]:
        mute = frozenset([min(_safest(self._view) - self._right)])
        [number] = _outcomes(self._view, *mute)
        nothing = (
            f"If it is safe, {self._cells(mute, _MUTE)} shows {number} wherever the mines lie. "
            "You would learn nothing from that, and have to guess again."
        )
        one = frozenset([min(self._right)])
        numbers = " or ".join(map(str, _outcomes(self._view, *one)))
        something = (
            f"At the same risk, {self._cells(one)} shows {numbers}, depending on where the mines "
            "lie. Whichever it shows, another cell is then safe."
        )
        choice = f"So dig {self._choice(self._right)}."
        return [
            Remark(nothing, dict.fromkeys(mute, _MUTE)),
            Remark(something, dict.fromkeys(one, GUESS)),
            Remark(choice, dict.fromkeys(self._right, GUESS)),
        ]

    def fifty_fifty(self) -> list[Remark]:
        pair = dict.fromkeys(self._right, GUESS)
        at = next(clue.at for clue in self._view.frontier.clues if set(clue.cells) == self._right)
        first, second = (set(self._grid.neighbours(cell)) for cell in self._right)
        walls = dict.fromkeys((first ^ second) - self._right, Mark(Role.MINE))
        cells = self._cells(self._right)
        share = f"{self._number(at)} needs 1 mine among {cells}. That is a 50/50."
        sealed = (
            "Only a number that touches just one of the two could settle it, and each cell that "
            "could show one is a mine. The mine count is the same either way."
        )
        now = (
            "Other cells are safer, but this risk will never go away. Dig either of the two now: "
            "if it is the mine, you have wasted no work on the rest."
        )
        return [Remark(share, {at: LIT} | pair), Remark(sealed, pair | walls), Remark(now, pair)]
