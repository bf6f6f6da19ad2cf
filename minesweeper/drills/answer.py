"""A player's try at one drill."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from minesweeper.coach.hint import whole_proof
from minesweeper.coach.remarks import LIT, SAFE, WRONG_FLAG, Mark, Namer, Remark, Role
from minesweeper.coach.story import story
from minesweeper.drills.drill import Click, ClickDrill, Drill, GuessDrill, LogicDrill
from minesweeper.drills.generate import MOST_ANSWERS
from minesweeper.drills.guesses import fault_of, reasons
from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.game import Game, still
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import FLAG, HIDDEN, IS_OPEN, MARKED, OPEN, SHOWN
from minesweeper.errors import InputError
from minesweeper.phrases import counted, listed, percent
from minesweeper.proofs.prover import Prover
from minesweeper.records.record import Move
from minesweeper.solver.analysis import Survey, survey

_OPENED, _FLAGGED = Mark(Role.SAFE), Mark(Role.MINE)


class Miss(NamedTuple):
    cell: Index
    text: str


DIG_AND_FLAG = "Dig what is safe with {dig}, and flag what is certain with {flag}."


class Answer(ABC):
    goal = "Dig what is safe, and flag what is certain."
    how = DIG_AND_FLAG
    _on_giving_up = "You gave up, so here is the proof."

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.game = still(drill.position)
        self.found: set[Index] = set()
        self.miss: Miss | None = None

    @property
    @abstractmethod
    def solved(self) -> bool: ...

    @abstractmethod
    def play(self, cell: Cell, flag: bool) -> None: ...

    @abstractmethod
    def to_go(self) -> str: ...

    @abstractmethod
    def explanation(self, name: Namer | None = None) -> list[Remark]:
        """What went wrong, if anything did, and then the solution.

        With `name` it is all in words, and points at no picture.
        """

    def task(self, how: str) -> str:
        """`how` tells the moves."""
        return how

    @property
    def begun(self) -> bool:
        return bool(self.found)

    @property
    def over(self) -> bool:
        return self.solved or bool(self.miss)

    @property
    def marks(self) -> dict[Index, Mark]:
        return dict.fromkeys(self.found & self.drill.safe, SAFE)

    def give_up(self) -> None:
        if not self.miss:
            self.miss = Miss(0, self._on_giving_up)


class _StillAnswer(Answer):
    """Nothing is uncovered, so the solution stays the same throughout."""

    @cached_property
    def _view(self) -> Survey:
        return survey(self.drill.position.with_flags_as(SHOWN))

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

    def _claim(self, index: Index, flag: bool, by_chord: bool) -> None:
        drill = self.drill
        risk = self._view.chances[index]
        if index in (drill.mines if flag else drill.safe):
            self.found.add(index)
            self.game.show[index] = FLAG if flag else HIDDEN
            self.game = still(drill.position._replace(show=bytes(self.game.show)))
        elif risk == (1 if flag else 0):
            raise InputError("that is right, but this drill does not ask for it")
        elif risk in (0, 1):
            self.miss = Miss(
                index, "You flagged a safe cell." if flag else "You dug a provable mine."
            )
        else:
            self.miss = Miss(index, self._fault_of_guess(index, flag))

    @abstractmethod
    def _fault_of_guess(self, index: Index, flag: bool) -> str: ...

    def _miss_remarks(self) -> list[Remark]:
        if not self.miss:
            return []
        wrong = {self.miss.cell: WRONG_FLAG} if self.miss.cell else {}
        return [Remark(self.miss.text, self.marks | wrong)]


class GuessAnswer(_StillAnswer):
    drill: GuessDrill

    @property
    def solved(self) -> bool:
        return bool(self.found)

    def to_go(self) -> str:
        return "1 guess"

    def _fault_of_guess(self, index: Index, flag: bool) -> str:
        if flag:
            raise InputError("dig a cell here")
        return fault_of(self._view, index, self.drill.aim)

    def explanation(self, name: Namer | None = None) -> list[Remark]:
        drill = self.drill
        steps = reasons(self._view, drill.safe, drill.aim, name)
        return self._miss_remarks() + [step._replace(position=drill.position) for step in steps]


class LogicAnswer(_StillAnswer):
    drill: LogicDrill

    @cached_property
    def _asked(self) -> frozenset[Index]:
        """A drill from a real game may hold harder cells too, which can be left."""
        drill = self.drill
        return (drill.safe | drill.mines) & Prover(self._view).within_reach(drill.technique)

    @property
    def solved(self) -> bool:
        return not self.miss and (self.found >= self._asked or len(self.found) >= MOST_ANSWERS)

    def to_go(self) -> str:
        if len(self._asked) > MOST_ANSWERS:
            return f"any {MOST_ANSWERS - len(self.found)} more"
        left = self._asked - self.found
        counts = {"safe cell": len(left & self.drill.safe), "mine": len(left & self.drill.mines)}
        return listed([counted(count, noun) for noun, count in counts.items() if count])

    def _fault_of_guess(self, index: Index, flag: bool) -> str:
        move = "That flag" if flag else "That"
        risk = percent(self._view.chances[index])
        return f"{move} was a guess: the cell has a {risk} chance of a mine."

    def explanation(self, name: Namer | None = None) -> list[Remark]:
        drill = self.drill
        cell = self.miss.cell if self.miss else 0
        if self._view.chances.get(cell) in (0, 1):
            return self._miss_remarks() + self.proof([cell], cell, name)
        goals = (drill.safe - self.found) or (drill.mines - self.found) or drill.safe or drill.mines
        return self._miss_remarks() + self.proof(goals, cell, name)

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
        """All that the drill asks for."""
        cell = self.game.grid.cell
        sentences = []
        for kind, cells in {"Safe": self.drill.safe, "Mines": self.drill.mines}.items():
            if names := [name(cell(index)) for index in sorted(cells & self._asked)]:
                sentences.append(f"{kind}: {listed(names, len(names))}.")
        return " ".join(["The whole answer.", *sentences])


class ChordAnswer(LogicAnswer):
    """In the lesson on chords, a safe cell may not be dug by itself."""

    def _claim(self, index: Index, flag: bool, by_chord: bool) -> None:
        if index in self.drill.safe and not (by_chord or flag):
            raise InputError("that is safe, but try it with a chord on a number beside it")
        super()._claim(index, flag, by_chord)


def _game_at(drill: ClickDrill) -> Game:
    grid, show = drill.position.grid, drill.position.show
    flags = list(indices_of(show, FLAG))
    mines = sum(1 << index for index in (*flags, *drill.mines))
    game = Game(Board.from_bits(grid, mines, None))
    game.probe(map(grid.cell, indices_of(show.translate(IS_OPEN))))
    for index in flags:
        game.flag(*grid.cell(index))
    return game


class ClickAnswer(Answer):
    """Cells open as in a game, as the player could tell each number."""

    drill: ClickDrill
    how = "Dig with {dig}, flag with {flag}, and chord with {chord}."
    _on_giving_up = "The next steps show the best way."

    def __init__(self, drill: ClickDrill) -> None:
        super().__init__(drill)
        self.game = _game_at(drill)
        self.target = len(drill.way)
        self.clicks = 0
        self.goal = f"Dig every safe cell in {counted(self.target, 'click')}."

    def task(self, how: str) -> str:
        return f"{self.goal} {how}"

    @property
    def begun(self) -> bool:
        return self.clicks > 0

    @property
    def solved(self) -> bool:
        return self.game.status == "won" and not self.miss

    @property
    def marks(self) -> dict[Index, Mark]:
        return {}

    def to_go(self) -> str:
        return counted(self.target - self.clicks, "click")

    def play(self, cell: Cell, flag: bool) -> None:
        game = self.game
        clicks = 1
        if game.at(*cell) not in OPEN:
            changed = game.flag(*cell) if flag else game.reveal(*cell)
        elif flag:
            clicks = max(1, len(game.flag_targets(*cell)))  # Each flag counts, however it is set.
            changed = game.flag_chord(*cell)
        else:
            changed = game.chord(*cell)
        self.clicks += clicks
        self.found = {index for index in self.drill.safe if game.show[index] in OPEN}
        if game.status == "lost":
            self.miss = Miss(0, "You dug a mine.")
        elif game.status == "playing" and self.clicks >= self.target:
            idle = "" if changed else "That click did nothing. "
            left = counted(len(self.drill.safe - self.found), "safe cell")
            self.miss = Miss(0, f"{idle}You have no click left, with {left} to dig.")

    def explanation(self, name: Namer | None = None) -> list[Remark]:
        drill = self.drill
        remarks = [Remark(self.miss.text)] if self.miss else []
        marks = dict.fromkeys(drill.safe, SAFE)
        remarks.append(Remark(self._plan(), marks, "The best way", position=drill.position))
        game = _game_at(drill)
        for number, click in enumerate(drill.way, 1):
            step = self._step(game, click, name or cell_name)
            title = f"Click {number} of {self.target}"
            if name:
                step = step._replace(text=f"{title}. {step.text}")
            remarks.append(step._replace(title=title, position=game.position))
        return remarks

    def _plan(self) -> str:
        safe = len(self.drill.safe)
        digging = f"Digging the {counted(safe, 'safe cell')} takes {counted(safe, 'click')}"
        if self.target == safe:
            return f"{digging}. No flag or chord would save one here."
        moves = [click.move for click in self.drill.way]
        counts = {"flag": Move.FLAG, "chord": Move.CHORD, "dig": Move.DIG}
        parts = [counted(moves.count(move), noun) for noun, move in counts.items() if move in moves]
        return f"{digging}, but {listed(parts)} will do."

    def _step(self, game: Game, click: Click, name: Namer) -> Remark:
        """It plays the click."""
        cell = game.grid.cell(click.at)
        if click.move == Move.DIG:
            game.reveal(*cell)
            return Remark(f"Dig {name(cell)}.", {click.at: _OPENED})
        if click.move == Move.FLAG:
            game.flag(*cell)
            served = self.drill.chords_beside(click.at)
            why = f" It will serve {served} chords." if served > 1 else ""
            return Remark(f"Flag the mine at {name(cell)}.{why}", {click.at: _FLAGGED})
        opened = game.chord_targets(*cell)
        game.chord(*cell)
        chord = f"Chord on the {game.show[click.at]} at {name(cell)}"
        if self.drill.mines.isdisjoint(game.grid.neighbours(click.at)):
            chord += ", which needs no new flag"
        cells = listed([name(game.grid.cell(index)) for index in opened])
        marks = dict.fromkeys(opened, _OPENED) | {click.at: LIT}
        return Remark(f"{chord}. That digs {cells}.", marks)


def answer_for(drill: Drill) -> Answer:
    if isinstance(drill, ClickDrill):
        return ClickAnswer(drill)
    return GuessAnswer(drill) if isinstance(drill, GuessDrill) else LogicAnswer(drill)
