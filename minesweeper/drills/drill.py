"""A position to solve, with its answer."""

from enum import Enum
from typing import Literal, NamedTuple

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


class Drill(NamedTuple):
    """Its flags are provable. With a `way` it asks for all of `safe` in that many clicks.

    With no way and no technique it asks for a guess, and any of `safe` will do.
    """

    position: Position
    technique: Technique | None
    reduced: bool
    safe: Cells
    mines: Cells
    steps: int = 0  # Of the proof that leads in.
    way: tuple[Click, ...] = ()

    @property
    def subject(self) -> str:
        """As a try stores it."""
        return CLICKS if self.way else self.technique or ""

    @property
    def label(self) -> str:
        return self.technique.label_for(self.reduced) if self.technique else self.tactic.value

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

    def turned(self, turn: int) -> "Drill":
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
        return self._replace(
            position=self.position._replace(width=new.width, height=new.height, show=bytes(show)),
            safe=frozenset(map(moved, self.safe)),
            mines=frozenset(map(moved, self.mines)),
            way=tuple(Click(move, moved(at)) for move, at in self.way),
        )
