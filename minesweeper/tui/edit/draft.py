"""A position being edited. Until it is saved, each change goes to a draft file."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from glob import escape, glob

from minesweeper.clock import stamp
from minesweeper.config.disk import write_whole
from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Grid, Index, grid_of, indices_of
from minesweeper.engine.level import Kind, levels_of
from minesweeper.engine.limits import check_size
from minesweeper.engine.position import NO_TOTAL, Position
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.engine.show import BORDER, FLAG, HIDDEN, OPEN, SHOWN, selector
from minesweeper.engine.sides import Side
from minesweeper.errors import InputError, quoted
from minesweeper.formats.load import load_draft, write_draft
from minesweeper.generator.draw import source_of
from minesweeper.generator.sample import sample
from minesweeper.play.session import Session
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.solver.budget import Budget, OverBudgetError
from minesweeper.solver.clues import ContradictionError
from minesweeper.storage.store import Store

_DEALING_BUDGET = 100_000
_MOST_UNDOS = 1000

Doubts = frozenset[Cell]  # The cells of a screenshot that the player has yet to check.


def blank_position(shape: str = SQUARE) -> Position:
    level = levels_of(shape)["beginner"]
    return Position(level.width, level.height, level.mines, level.grid.all_hidden, shape)


class Draft:
    """Each window claims its draft file, so that no other window writes to it."""

    def __init__(
        self, store: Store, position: Position | None, path: str = "", doubts: Doubts = frozenset()
    ) -> None:
        """`path` is the file that the position came from. With no position, the newest draft
        goes on."""
        self._folder = os.path.join(store.folder, "drafts")
        self._claims = store.claims
        self.problem = self.kept_in = ""
        self._pasted = position  # It is no work of the player's until it is changed.
        self._begin(position or blank_position(), doubts, self._new_file(), path)
        if not position:
            self._go_on_with(self.others())

    def _begin(self, position: Position, doubts: Doubts, kept_in: str, path: str = "") -> None:
        self.close()
        self.position, self.kept_in, self.path = position, kept_in, path
        self.doubts = doubts
        self._saved = position if path else blank_position(position.shape)
        self._past: list[tuple[Position, Doubts]] = []
        self._keep()

    def _new_file(self) -> str:
        return os.path.join(self._folder, f"{stamp('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}.mine")

    def others(self) -> list[str]:
        """The other draft files, the latest change first."""
        with suppress(OSError):
            paths = glob(os.path.join(escape(self._folder), "*.mine"))
            return sorted(set(paths) - {self.kept_in}, key=os.path.getmtime, reverse=True)
        return []

    def _go_on_with(self, paths: list[str]) -> bool:
        """The first that no other window has, and that can be read."""
        for path in paths:
            if self._claims.take(path):
                with suppress(InputError):
                    position, doubts, *_ = load_draft(path)
                    self._begin(position, doubts, path)
                    return True
                self._claims.release(path)
        return False

    def open_next(self) -> None:
        """Opening a draft makes it the newest, so taking the oldest goes round them all."""
        self._check_it_is_kept()
        if not self._go_on_with(self.others()[::-1]):
            raise InputError("there is no other draft, or it is open in another window")

    def paste(self, position: Position, doubts: Doubts = frozenset()) -> None:
        """Unsaved work stays behind as a draft of its own."""
        if self.unsaved and self.position not in (position, self._pasted):
            self.close()
            self.kept_in = self._new_file()
        self._pasted = position
        self.change(position, doubts)

    def open(self, position: Position, doubts: Doubts, path: str) -> None:
        """From a file, so the position has nothing to do with the one before."""
        self._check_it_is_kept()
        self._begin(position, doubts, self._new_file(), path)

    def _check_it_is_kept(self) -> None:
        if self.unsaved and self.problem:
            raise InputError("save this position first, as it could not be kept as a draft")

    def close(self) -> None:
        self._claims.release(self.kept_in)

    @property
    def unsaved(self) -> bool:
        return self.position != self._saved

    @property
    def text(self) -> str:
        return write_draft(self.position, self.doubts)

    def change(self, position: Position, doubts: Doubts) -> None:
        if (position, doubts) != (self.position, self.doubts):
            self._past = [*self._past[-_MOST_UNDOS:], (self.position, self.doubts)]
            self.position, self.doubts = position, doubts
            self._keep()

    def put(self, cells: Collection[Cell], value: int) -> None:
        """It settles any doubt about those cells."""
        grid, show = self.position.grid, bytearray(self.position.show)
        doubts = self.doubts.difference(cells)
        for cell in cells:
            index = grid.index(*cell)
            if cell in self.doubts and value in (HIDDEN, FLAG):
                # No blank touches a hidden cell. Left alone, one would prove this cell safe.
                if show[index] == 0:
                    _hide_blank_patch(grid, show, index)
                doubts |= {grid.cell(near) for near in grid.neighbours(index) if show[near] == 0}
            show[index] = value
        self.change(self.position._replace(show=bytes(show)), doubts)

    def turn_side(self, side: Side) -> None:
        """From a wall to open, or back."""
        sides = set(self.position.open_sides) ^ {side}
        self.change(self.position.with_open_sides(sides), self.doubts)

    def undo(self) -> None:
        if not self._past:
            raise InputError("nothing to undo")
        self.position, self.doubts = self._past.pop()
        self._keep()

    def resize(self, text: str) -> None:
        """The top left stays, and new cells are hidden."""
        match = re.fullmatch(
            r"\s*(?:([0-9]{1,9}) ?[x×* ] ?([0-9]{1,9}))?[x×*/ ]*([0-9]{1,9})?\s*", text.lower()
        )
        if not (match and any(match.groups())):
            raise InputError(
                f"{quoted(text)} is no size; type 9x9/10, 9x9 for no mine count, or just 10 mines"
            )
        old = self.position
        width, height = (int(match[1]), int(match[2])) if match[1] else old[:2]
        check_size(width, height, old.shape)
        rows = (old.grid.row(old.show, y) if y <= old.height else b"" for y in range(1, height + 1))
        show = grid_of(width, height, old.shape).pad(
            (row[:width].ljust(width, bytes([HIDDEN])) for row in rows), BORDER
        )
        doubts = frozenset((x, y) for x, y in self.doubts if x <= width and y <= height)
        new = Position(width, height, NO_TOTAL, show, old.shape).with_open_sides(old.open_sides)
        with_total = new.with_total(int(match[3] or 1))  # No count fits a single cell.
        self.change(with_total if match[3] else new, doubts)

    def take_next_shape(self) -> None:
        """The next that this size can have. The cells stay as they are."""
        old, names = self.position, list(SHAPES)
        if old.open_sides:
            raise InputError(f"only {SQUARE} boards can have open sides; close them first")
        here = names.index(old.shape)
        for shape in names[here + 1 :] + names[:here]:
            with suppress(InputError):
                check_size(old.width, old.height, shape)
                self.change(old._replace(shape=shape), self.doubts)
                return

    def save(self, path: str) -> None:
        try:
            write_whole(path, self.text)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else "that is no file name"
            raise InputError(f"can't write {path}: {cause}") from None
        self.path, self._saved = path, self.position
        self._keep()

    def _keep(self) -> None:
        self.problem = ""
        try:
            if self.unsaved:
                os.makedirs(self._folder, exist_ok=True)
                self._claims.take(self.kept_in)
                write_whole(self.kept_in, self.text)
            elif os.path.exists(self.kept_in):
                os.remove(self.kept_in)
        except OSError as error:
            self.problem = error.strerror or "it can't be written"


def _hide_blank_patch(grid: Grid, show: bytearray, start: Index) -> None:
    """A patch of plain cells is read as a whole, so if one of them is hidden, all are."""
    show[start] = HIDDEN
    patch = [start]
    for index in patch:
        for near in grid.neighbours(index):
            if show[near] == 0:
                show[near] = HIDDEN
                patch.append(near)


def practice_from(store: Store, position: Position) -> Session:
    """On a layout drawn evenly from all that fit."""
    grid, show = position.grid, position.show
    if position.open_sides:
        raise InputError("only a whole board can be played, and this one has an open side")
    if not position.has_total or not any(show.translate(selector(OPEN))):
        raise InputError("playing takes the number of mines, and at least one open cell")
    try:
        bits = sample(position, {}, source_of(None), Budget(_DEALING_BUDGET))
    except ContradictionError:
        raise InputError("no layout fits this position") from None
    except OverBudgetError:
        raise InputError("this position is too tangled to deal a layout for") from None
    known = tuple(map(grid.cell, indices_of(show.translate(selector((*OPEN, SHOWN))))))
    flags = tuple(map(grid.cell, indices_of(show, FLAG)))
    entries = [Entry(0, Move.UNCOVER, known)]
    if flags:
        entries.append(Entry(0, Move.AUTO_FLAG, flags))
    board = Board.from_bits(grid, bits, None)
    record = Record(board.level, Kind.RANDOM, Origin.PRACTICE, stamp(), entries, board)
    return Session(store, record)
