"""A position to solve, with its answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal, NamedTuple, Self

from minesweeper.engine.grid import Index, grid_of, indices_of
from minesweeper.engine.position import Position
from minesweeper.proofs.patterns import turned
from minesweeper.proofs.steps import Cells
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Move
from minesweeper.records.tries import CLICKS

Subject = Technique | Literal["clicks"]  # What a round can be about.


class Tactic(Enum):
    """What the best way through a drill in clicking turns on."""

    DIGS = "plain digs"
    FREE_CHORD = "a free chord"
    FLAG_AND_CHORD = "flag and chord"
    SHARED_FLAG = "one flag for two chords"


class Click(NamedTuple):
    move: Move
    at: Index


class Aim(Enum):
    """What makes a guess the right one."""

    SAFEST = auto()
    TELLING = auto()  # Of the safest cells, one whose number will prove another cell safe.
    FIFTY_FIFTY = auto()  # One of two cells that nothing can ever tell apart.


@dataclass(frozen=True)
class Drill:
    """Its flags are provable."""

    position: Position
    safe: Cells
    mines: Cells

    def turned(self, turn: int) -> Self:
        """It stays as it is where the turn would change which cells touch."""
        old = self.position.grid
        width, height = turned((old.width + 1, old.height + 1), turn)
        new = grid_of(abs(width) - 1, abs(height) - 1, old.shape_name)

        def moved(index: Index) -> Index:
            x, y = turned(old.cell(index), turn)
            return (y - min(0, height)) * new.stride + x - min(0, width)

        for index in indices_of(old.inside):
            if set(map(moved, old.neighbours(index))) != set(new.neighbours(moved(index))):
                return self
        show = bytearray(new.size)
        for index, value in enumerate(self.position.show):
            show[moved(index)] = value
        position = self.position._replace(width=new.width, height=new.height, show=bytes(show))
        return replace(self._moved(moved), position=position)

    def _moved(self, moved: Callable[[Index], Index]) -> Self:
        safe, mines = frozenset(map(moved, self.safe)), frozenset(map(moved, self.mines))
        return replace(self, safe=safe, mines=mines)


@dataclass(frozen=True)
class LogicDrill(Drill):
    """It asks for the cells that its technique proves."""

    technique: Technique
    reduced: bool
    steps: int  # Of the proof that leads in.

    @property
    def subject(self) -> Subject:
        return self.technique

    @property
    def label(self) -> str:
        return self.technique.label_for(self.reduced)


@dataclass(frozen=True)
class GuessDrill(Drill):
    """It asks for a guess, and any of `safe` will do."""

    aim: Aim


@dataclass(frozen=True)
class ClickDrill(Drill):
    """It asks for all of `safe` in as many clicks as its `way` has."""

    way: tuple[Click, ...]

    @property
    def subject(self) -> Subject:
        return CLICKS

    @property
    def label(self) -> str:
        return self.tactic.value

    @property
    def tactic(self) -> Tactic:
        chords = [click.at for click in self.way if click.move == Move.CHORD]
        flags = [click.at for click in self.way if click.move == Move.FLAG]
        if not chords:
            return Tactic.DIGS
        if any(self.chords_beside(flag) > 1 for flag in flags):
            return Tactic.SHARED_FLAG
        return Tactic.FLAG_AND_CHORD if flags else Tactic.FREE_CHORD

    def chords_beside(self, index: Index) -> int:
        return sum(Click(Move.CHORD, at) in self.way for at in self.position.grid.neighbours(index))

    def _moved(self, moved: Callable[[Index], Index]) -> Self:
        way = tuple(Click(move, moved(at)) for move, at in self.way)
        return replace(super()._moved(moved), way=way)


RatedDrill = LogicDrill | ClickDrill  # Guesses come only in lessons.
