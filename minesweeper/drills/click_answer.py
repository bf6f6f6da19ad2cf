"""A try at a drill in clicking. Cells open as in a game, as the player could tell each number."""

from minesweeper.coach.remarks import LIT, SAFE, Mark, Namer, Remark, Role
from minesweeper.drills.answer import Answer, GuessAnswer, LogicAnswer, Miss
from minesweeper.drills.drill import Click, ClickDrill, Drill, GuessDrill
from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import FLAG, IS_OPEN, OPEN
from minesweeper.phrases import counted, listed
from minesweeper.records.record import Move

_OPENED, _FLAGGED = Mark(Role.SAFE), Mark(Role.MINE)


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
