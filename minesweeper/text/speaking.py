"""The board in words, for those who listen to it."""

from collections.abc import Callable, Iterable
from itertools import groupby

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import EXPLODED, FLAG, MARKED, OPEN, SHOWN, UNMARKED, selector
from minesweeper.phrases import counted, listed
from minesweeper.text.printing import FOUND_SAFE, label, name_of, players_board
from minesweeper.text.reading import Verb
from minesweeper.text.styles import TextStyle

_WORDS = {0: "empty", SHOWN: "mine", EXPLODED: "exploded mine", FOUND_SAFE: "safe"}
_MOST_SAID = 12


def question_help(style: TextStyle) -> list[tuple[str, str]]:
    return [
        (f"around {style.cell_form}", "say what that cell and its neighbours show"),
        ("numbers", "list the unfinished numbers, the nearest first"),
        ("row N, column N", "say that line in words"),
        ("board", "the whole board"),
    ]


class Speaker:
    def __init__(self, style: TextStyle, game: Game) -> None:
        self._style = style
        self._game = game
        self._grid = game.grid

    def questions(self) -> dict[Verb, Callable[[Cell], str]]:
        """What a player may ask of any board, each about a cell."""
        return {
            "row": lambda cell: self.row(cell[1]),
            "column": lambda cell: self.column(cell[0]),
            "around": self.around,
            "numbers": self.numbers,
            "board": lambda _: self.board(),
        }

    def row(self, y: int) -> str:
        return self._line("Row", y, "column", self._grid.row(self._game.show, y))

    def column(self, x: int) -> str:
        values = (self._game.at(x, y) for y in range(1, self._grid.height + 1))
        return self._line("Column", x, "row", values)

    def board(self) -> str:
        if not self._style.spoken:
            return players_board(self._style, self._game)
        return "\n".join(map(self.row, range(1, self._grid.height + 1)))

    def around(self, cell: Cell) -> str:
        show = self._game.show
        index = self._grid.index(*cell)
        itself = f"{self._name(index)} is {self._state(show[index])}."
        where = "Around it" if self._grid.shape.touches_block else "Its neighbours"
        return f"{itself} {where}: {self._by_value(self._grid.neighbours(index)) or 'none'}."

    def numbers(self, near: Cell) -> str:
        """Those that touch an unmarked hidden cell, the nearest first."""
        game = self._game
        lines = []
        unfinished = self._unfinished(near)
        for at in unfinished[:_MOST_SAID]:
            hidden = listed(list(map(self._name, game.around(at, UNMARKED))))
            flags = f"{len(game.around(at, MARKED))} {self._style.flagged}"
            lines.append(f"{game.show[at]} at {self._name(at)}: {flags}; hidden {hidden}.")
        if (unsaid := len(unfinished) - _MOST_SAID) > 0:
            lines.append(f"{unsaid:,} more. Type numbers and a cell for those near it.")
        return "\n".join([f"{counted(len(unfinished), 'unfinished number')}.", *lines])

    def changes(self, before: bytes, near: Cell) -> str:
        show, grid = self._game.show, self._grid
        changed = [index for index, value in enumerate(show) if value != before[index]]
        if len(changed) == 1:
            return f"{self._name(changed[0])} is {self._state(show[changed[0]])}."
        opened = [index for index in changed if show[index] in OPEN]
        others = [index for index in changed if show[index] not in OPEN]
        said = []
        if len(opened) > _MOST_SAID:
            columns, rows = zip(*map(grid.cell, opened), strict=True)
            across = self._span("column", min(columns), max(columns))
            down = self._span("row", min(rows), max(rows))
            said.append(f"{len(opened):,} cells opened, in {across} and {down}.")
            new = set(opened)
            if edge := [at for at in self._unfinished(near) if at in new]:
                unsaid = len(edge) - _MOST_SAID
                more = f"; and {unsaid:,} more: type numbers" if unsaid > 0 else ""
                where = "At the edge" if grid.shape_name == SQUARE else "Unfinished"
                said.append(f"{where}: {self._by_value(edge[:_MOST_SAID])}{more}.")
        elif opened:
            said.append(f"{counted(len(opened), 'cell')} opened: {self._by_value(opened)}.")
        if others:
            said.append(f"Now {self._by_value(others)}.")
        return " ".join(said) or "No cell changed."

    def _word(self, value: int) -> str:
        if value == FLAG:
            return self._style.flagged
        return _WORDS.get(value, f"number {value}" if value in OPEN else "hidden")

    def _state(self, value: int) -> str:
        return {SHOWN: "a mine", EXPLODED: "an exploded mine"}.get(value, self._word(value))

    def _unfinished(self, near: Cell) -> list[Index]:
        grid = self._grid
        show = self._game.show
        here = self._grid.index(*near)
        hidden, numbers = (grid.bits(show.translate(selector(v))) for v in (UNMARKED, OPEN[1:]))
        unfinished = indices_of(grid.mask(grid.grow(hidden) & numbers))
        return sorted(unfinished, key=lambda at: grid.distance(at, here))

    def _name(self, index: Index) -> str:
        return name_of(self._style, self._grid, self._grid.cell(index))

    def _by_value(self, cells: Iterable[Index]) -> str:
        names: dict[str, list[str]] = {}
        for index in sorted(cells, key=lambda index: (self._game.show[index], index)):
            names.setdefault(self._word(self._game.show[index]), []).append(self._name(index))
        return "; ".join(f"{word} at {listed(cells, _MOST_SAID)}" for word, cells in names.items())

    def _span(self, axis: str, first: int, last: int) -> str:
        a, b = (label(self._style, self._grid, n) for n in (first, last))
        return f"{axis} {a}" if first == last else f"{axis}s {a} to {b}"

    def _line(self, kind: str, number: int, axis: str, values: Iterable[int]) -> str:
        runs = []
        first = 1
        for word, run in groupby(map(self._word, values)):
            last = first + len(list(run)) - 1
            runs.append(f"{self._span(axis, first, last)} {word}")
            first = last + 1
        return f"{kind} {label(self._style, self._grid, number)}: {'; '.join(runs)}."
