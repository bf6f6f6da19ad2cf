"""The moves, played on a show array over a board's mine array."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import CellSet, Index, indices_of, low_bits
from minesweeper.engine.level import Level
from minesweeper.engine.position import Position
from minesweeper.engine.show import (
    CLOSED,
    COVERED,
    EXPLODED,
    FLAG,
    HIDDEN,
    IS_OPEN,
    MARKED,
    OPEN,
    SHOWN,
    UNMARKED,
    selector,
)
from minesweeper.errors import InputError, expect

Status = Literal["playing", "won", "lost"]


class Rules(NamedTuple):
    flags_protect: bool = True  # A flagged cell can't be dug.
    flags_stop_floods: bool = True
    flags_win: bool = False  # Flagging exactly the mines wins, once a cell is open.


STANDARD = Rules()
_IS_MARKED = selector(MARKED)


class _Change(NamedTuple):
    """What a move overwrote, from the first index that it changed to the last."""

    span: slice
    values: bytearray
    opened: int
    mines_left: int


class _Flood(NamedTuple):
    before: bytes
    blanks: CellSet  # A dig on any of them gives the same.
    after: bytes


class Game:
    """A board in play. Each move returns whether it changed anything."""

    def __init__(self, board: Board, rules: Rules = STANDARD) -> None:
        expect(board, Board, "Board.parse(text) or generate()")
        self.board = board
        self.rules = rules
        self.grid = board.grid
        self.show = bytearray(self.grid.all_hidden)
        self.status: Status = "playing"
        self.shielded = False
        self._spared: frozenset[Index] = frozenset()
        self.opened = 0
        self.mines_left = board.level.mines  # Less the flags, so it may go below zero.
        self._safe_cells = board.level.cells - board.level.mines
        self._counted = self.show[:]  # The show array when it was last counted.
        self._touched: list[Index] = []  # By the move under way.
        self._past: list[_Change] = []
        self._last_flood: _Flood | None = None

    def copy(self) -> "Game":
        """A game that can be played on without changing this one."""
        twin = type(self)(self.board, self.rules)
        twin.show, twin._counted, twin._past = self.show[:], self.show[:], self._past[:]
        twin.opened, twin.mines_left = self.opened, self.mines_left
        twin.status, twin.shielded, twin._spared = self.status, self.shielded, self._spared
        return twin

    __copy__ = copy

    @property
    def position(self) -> Position:
        return Position.seen(self.board.level, self.show)

    def previous_position(self) -> Position:
        """The position before the last move that changed something."""
        show = self.show[:]
        if self._past:
            show[self._past[-1].span] = self._past[-1].values
        return Position.seen(self.board.level, show)

    @property
    def moves(self) -> int:
        """How many moves `undo` can take back."""
        return len(self._past)

    def at(self, x: int, y: int) -> int:
        return self.show[self.grid.index(x, y)]

    def showing(self, values: tuple[int, ...] | range) -> CellSet:
        """The cells that show one of these values."""
        return self.grid.bits(self.show.translate(selector(values)))

    def around(self, index: Index, values: Container[int]) -> list[Index]:
        """The neighbours that show one of these values."""
        offsets = self.grid.offsets[index]
        return [index + step for step in offsets if self.show[index + step] in values]

    def reveal(self, x: int, y: int) -> bool:
        """Dig a cell."""
        return self.reveal_all([(x, y)])

    def reveal_all(self, cells: Iterable[Cell]) -> bool:
        """Dig these cells in one move."""
        for cell in cells:
            for index in self.targets(cell, chord=False):
                self._open(index)
        return self._commit()

    def flag(self, x: int, y: int) -> bool:
        return self.toggle(x, y, FLAG)

    def toggle(self, x: int, y: int, mark: int) -> bool:
        """Put a flag or a question mark on a cell, or take it away."""
        index = self.grid.index(x, y)
        if self.status == "playing" and self.show[index] in COVERED:
            self._set(index, HIDDEN if self.show[index] == mark else mark)
        return self._commit()

    def chord_targets(self, x: int, y: int) -> list[Index]:
        index = self.grid.index(x, y)
        ready = self.status == "playing" and self.show[index] == len(self.around(index, MARKED))
        return self.around(index, UNMARKED) if ready else []

    def targets(self, cell: Cell, chord: bool) -> list[Index]:
        """What a chord or a dig there would open by itself."""
        if chord:
            return self.chord_targets(*cell)
        index = self.grid.index(*cell)
        diggable = UNMARKED if self.rules.flags_protect else COVERED
        return [index] if self.status == "playing" and self.show[index] in diggable else []

    def move_mines(self, cells: Iterable[Cell]) -> bool:
        """Each of these covered cells loses its mine, or gets one. No open number may change."""
        grid = self.grid
        old = self.board
        changed = grid.bits_at(grid.index(x, y) for x, y in cells)
        new = Board.from_bits(grid, old.bits ^ changed, old.start)
        opened = grid.lanes(self.show.translate(selector(OPEN)))
        numbers_changed = (grid.lanes(old.numbers) ^ grid.lanes(new.numbers)) & opened * 0xFF
        uncovered = changed & ~self.showing(COVERED)
        if numbers_changed or uncovered or new.level != old.level or not opened:
            raise InputError("mines can't move like that: the open numbers and the count must hold")
        self.board = new
        self._last_flood = None
        return True

    def chord(self, x: int, y: int) -> bool:
        """On a number with as many flags around it, dig its other neighbours."""
        for index in self.chord_targets(x, y):
            if self.show[index] in UNMARKED:
                self._open(index)
        return self._commit()

    def flag_targets(self, x: int, y: int) -> list[Index]:
        index = self.grid.index(x, y)
        full = self.status == "playing" and self.show[index] == len(self.around(index, CLOSED))
        return self.around(index, UNMARKED) if full else []

    def flag_chord(self, x: int, y: int) -> bool:
        """On a number whose hidden neighbours must all be mines, flag them."""
        for index in self.flag_targets(x, y):
            self._set(index, FLAG)
        return self._commit()

    def flag_along(self, cells: Iterable[Cell]) -> bool:
        """Flag these cells as a part of the last move, so that one undo takes back both."""
        for index in [self.grid.index(x, y) for x, y in cells]:
            if self.status == "playing" and self.show[index] in UNMARKED:
                self._set(index, FLAG)
        if self._touched and self._past:
            span, values, self.opened, self.mines_left = self._past.pop()
            self._counted[span] = values
            self._touched += (span.start, span.stop - 1)
        return self._commit()

    def numbers_counting(self, values: tuple[int, ...]) -> bytes:
        """The mask of the numbers that have just that many neighbours which show these values."""
        grid, show = self.grid, self.show
        counts = grid.block_sums(grid.lanes(show.translate(selector(values))))
        equal = grid.array(counts ^ grid.lanes(show)).translate(selector((0,)))
        return grid.array(grid.lanes(equal) & grid.lanes(show.translate(selector(OPEN[1:]))))

    def probe(self, cells: Iterable[Cell]) -> bool:
        """Open the safe ones of these cells and show the mines, at no risk."""
        for index in [self.grid.index(x, y) for x, y in cells]:
            if self.status == "playing" and self.show[index] in COVERED:
                if self.board.mine_array[index]:
                    self._set(index, SHOWN)
                else:
                    self._open(index)
        return self._commit()

    def shield(self) -> bool:
        """Survive the next mine. Undo neither lowers a shield nor brings one back."""
        if self.status != "playing" or self.shielded:
            return False
        self.shielded = True
        return True

    def spare(self, mines: Iterable[Cell]) -> bool:
        """If these are dug, they are shown and don't go off."""
        self._spared = frozenset(self.grid.index(x, y) for x, y in mines)
        return False

    def undo(self) -> bool:
        """Take back the last move that changed something, a losing one too."""
        if not self._past:
            return False
        span, values, self.opened, self.mines_left = self._past.pop()
        self.show[span] = self._counted[span] = values
        self.status = self._judge()
        return True

    def _set(self, index: Index, value: int) -> None:
        self._touched.append(index)
        self.show[index] = value

    def _open(self, first: Index) -> None:
        if self.board.mine_array[first]:
            self._set(first, SHOWN if self.shielded or first in self._spared else EXPLODED)
            self.shielded = False
            return
        show = self.show
        numbers = self.board.numbers
        offsets = self.grid.offsets
        floodable = UNMARKED if self.rules.flags_stop_floods else COVERED
        if not numbers[first] and self.board.wide_openings[first]:
            self._flood_widely(first, floodable)
            return
        self._set(first, numbers[first])
        blanks = [] if numbers[first] else [first]
        for blank in blanks:
            for step in offsets[blank]:
                if show[index := blank + step] in floodable:
                    show[index] = numbers[index]
                    self._touched.append(index)
                    if not numbers[index]:
                        blanks.append(index)

    def _flood_widely(self, first: Index, floodable: tuple[int, ...]) -> None:
        """Open a large opening on bit sets. The result is kept for a dig after an undo."""
        grid = self.grid
        before = bytes(self.show)
        flood = self._last_flood
        if not (flood and flood.before == before and flood.blanks >> first & 1):
            covered = grid.bits(before.translate(selector(floodable))) | 1 << first
            blanks = grid.spread(1 << first, covered & self.board.blank_bits)
            opened = grid.lanes(grid.mask(grid.grow(blanks) & covered)) * 0xFF  # Whole lanes.
            after = grid.lanes(before) & ~opened | grid.lanes(self.board.numbers) & opened
            flood = self._last_flood = _Flood(before, blanks, grid.array(after))
        self.show[:] = flood.after
        self._touched += (0, grid.size - 1)

    def _commit(self) -> bool:
        if not self._touched:
            return False
        span = slice(min(self._touched), max(self._touched) + 1)
        self._touched = []
        self._past.append(_Change(span, self._counted[span], self.opened, self.mines_left))
        self._count(span)
        self.status = self._judge()
        return True

    def _count(self, span: slice) -> None:
        old, new = self._counted[span], self.show[span]
        self._counted[span] = new
        self.opened += new.translate(IS_OPEN).count(1) - old.translate(IS_OPEN).count(1)
        self.mines_left -= new.translate(_IS_MARKED).count(1) - old.translate(_IS_MARKED).count(1)

    def _judge(self) -> Status:
        if EXPLODED in self.show:
            return "lost"
        if self.opened == self._safe_cells:
            return "won"
        if self.rules.flags_win and self.opened and self.mines_left == 0:
            mines = indices_of(self.board.mine_array)
            if all(self.show[index] in MARKED for index in mines):
                return "won"
        return "playing"

    def solved_three_bv(self) -> int:
        if self.status == "won":
            return self.board.three_bv
        lonely = self.showing(OPEN) & self.board.lonely_bits
        whole = (not any(map(self.show.__getitem__, patch)) for patch in self.board.openings)
        return lonely.bit_count() + sum(whole)

    def seen_three_bv(self) -> int:
        """The solved 3BV as far as the player can tell, so that showing it gives nothing away."""
        lonely = self.showing(OPEN) & ~self.grid.grow(self.showing((0,)))
        begun = sum(self.show[patch[0]] == 0 for patch in self.board.openings)
        return lonely.bit_count() + begun


def stand_in(level: Level) -> Board:
    """Something to put flags on while the real board is not known."""
    grid = level.grid
    row, column = divmod(level.mines, level.width)
    first_safe = (row + 1) * grid.stride + column + 1
    return Board.from_bits(grid, grid.all_bits & low_bits(first_safe), None)


def still(position: Position) -> Game:
    """A game that shows this position, to look at and to flag. Its mines are not the true ones."""
    game = Game(stand_in(position.level))
    game.show[:] = position.show
    game._count(slice(None))
    return game
