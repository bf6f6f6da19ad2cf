"""A player's try at one drill. Nothing is uncovered, so the answer stays the same throughout."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from minesweeper.coach.hint import whole_proof
from minesweeper.coach.remarks import SAFE, WRONG_FLAG, Mark, Namer, Remark
from minesweeper.coach.story import story
from minesweeper.drills.drill import Drill
from minesweeper.drills.generate import MOST_ANSWERS
from minesweeper.drills.guesses import Aim, fault_of, reasons
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import still
from minesweeper.engine.grid import Index
from minesweeper.engine.show import FLAG, HIDDEN, MARKED, OPEN, SHOWN
from minesweeper.errors import InputError
from minesweeper.phrases import counted, listed, percent
from minesweeper.proofs.prover import Prover
from minesweeper.solver.analysis import Survey, survey


class Miss(NamedTuple):
    cell: Index
    text: str


class Answer:
    def __init__(self, drill: Drill, by_chord: bool = False, aim: Aim = Aim.SAFEST) -> None:
        """`aim` is for a drill that asks for a guess."""
        self.drill = drill
        self._by_chord = by_chord
        self._aim = aim
        self.game = still(drill.position)
        self.found: set[Index] = set()
        self.miss: Miss | None = None

    @cached_property
    def _view(self) -> Survey:
        return survey(self.drill.position.with_flags_as(SHOWN))

    @cached_property
    def _asked(self) -> frozenset[Index]:
        """A drill from a real game may hold harder cells too, which can be left."""
        answer = self.drill.safe | self.drill.mines
        technique = self.drill.technique
        return answer & Prover(self._view).within_reach(technique) if technique else answer

    @property
    def begun(self) -> bool:
        return bool(self.found)

    @property
    def solved(self) -> bool:
        if not self.drill.technique:
            return bool(self.found)
        return not self.miss and (self.found >= self._asked or len(self.found) >= MOST_ANSWERS)

    @property
    def over(self) -> bool:
        return self.solved or bool(self.miss)

    @property
    def marks(self) -> dict[Index, Mark]:
        return dict.fromkeys(self.found & self.drill.safe, SAFE)

    def to_go(self) -> str:
        if len(self._asked) > MOST_ANSWERS:
            return f"any {MOST_ANSWERS - len(self.found)} more"
        left = self._asked - self.found
        counts = {"safe cell": len(left & self.drill.safe), "mine": len(left & self.drill.mines)}
        return listed([counted(count, noun) for noun, count in counts.items() if count])

    def play(self, cell: Cell, flag: bool) -> None:
        """On a number it acts on the neighbours, as in a game."""
        game = self.game
        index = self.game.grid.index(*cell)
        on_number = game.show[index] in OPEN
        if game.show[index] == FLAG:
            raise InputError("that flag is right; move to another cell")
        targets = [index]
        if on_number:
            targets = [i for i in game.around(index, (HIDDEN,)) if i not in self.found]
            mines = len(game.around(index, MARKED))
            if flag:
                mines += len(targets)
            if mines != game.show[index]:
                return
        for target in targets:
            if game.show[target] == HIDDEN and target not in self.found and not self.over:
                self._claim(target, flag, on_number)

    def give_up(self) -> None:
        if not self.miss:
            self.miss = Miss(0, "You gave up, so here is the proof.")

    def _claim(self, index: Index, flag: bool, by_chord: bool) -> None:
        drill = self.drill
        risk = self._view.chances[index]
        if index in (drill.mines if flag else drill.safe):
            if self._by_chord and not (by_chord or flag):
                raise InputError("that is safe, but try it with a chord on a number beside it")
            self.found.add(index)
            self.game.show[index] = FLAG if flag else HIDDEN
            self.game = still(drill.position._replace(show=bytes(self.game.show)))
        elif risk == (1 if flag else 0):
            raise InputError("that is right, but this drill does not ask for it")
        elif flag and not drill.technique:
            raise InputError("dig a cell here")
        else:
            self.miss = Miss(index, self._fault(index, flag))

    def _fault(self, index: Index, flag: bool) -> str:
        risk = self._view.chances[index]
        if risk in (0, 1):
            return "You flagged a safe cell." if flag else "You dug a provable mine."
        if not self.drill.technique:
            return fault_of(self._view, index, self._aim)
        move = "That flag" if flag else "That"
        return f"{move} was a guess: the cell has a {percent(risk)} chance of a mine."

    def explanation(self, name: Namer | None = None) -> list[Remark]:
        """What was wrong with the move, if one was, and then the proof that it missed.

        With `name` it is all in words, and points at no picture.
        """
        view, drill = self._view, self.drill
        cell = self.miss.cell if self.miss else 0
        wrong = {cell: WRONG_FLAG} if cell else {}
        first = [Remark(self.miss.text, self.marks | wrong)] if self.miss else []
        if not drill.technique:
            steps = reasons(view, drill.safe, self._aim, name)
            return first + [step._replace(position=drill.position) for step in steps]
        if view.chances.get(cell) in (0, 1):
            return first + self.proof([cell], cell, name)
        choices = (drill.safe - self.found, drill.mines - self.found, drill.safe, drill.mines)
        return first + self.proof(next(goals for goals in choices if goals), cell, name)

    def proof(
        self, goals: Collection[Index], here: Index = 0, name: Namer | None = None
    ) -> list[Remark]:
        """Of the easiest of these cells, drawn on the drill as it was dealt."""
        proof = Prover(self._view).prove(goals, here)
        if name:
            return [whole_proof(proof, self._view.position, name)]
        steps = story(proof, self._view.position)
        return [step._replace(safe=None, position=self.drill.position) for step in steps]

    def in_words(self, name: Namer) -> str:
        """All that a drill of some technique asks for."""
        cell = self.game.grid.cell
        sentences = []
        for kind, cells in {"Safe": self.drill.safe, "Mines": self.drill.mines}.items():
            if names := [name(cell(index)) for index in sorted(cells & self._asked)]:
                sentences.append(f"{kind}: {listed(names, len(names))}.")
        return " ".join(["The whole answer.", *sentences])
