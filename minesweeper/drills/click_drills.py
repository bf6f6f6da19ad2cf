"""Drills in clicking: small positions in which all is provable, and their fewest clicks."""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import product
from random import Random
from typing import NamedTuple

from minesweeper.drills.cuts import Box, Cut, can_have, small_grid
from minesweeper.drills.drill import Click, ClickDrill, Tactic
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import CellSet, Grid, Index, Mask, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import FLAG, IS_OPEN, selector
from minesweeper.generator.draw import below, choose, one_of
from minesweeper.generator.logic import Attempt
from minesweeper.records.record import Move, Record
from minesweeper.records.timeline import Timeline
from minesweeper.solver.clues import settle

_SIZES = ((5, 4), (6, 4), (5, 5), (6, 5))
_EASY_PASSES = 4  # Times that single numbers are read, each time with what the last one found.
_MOST_SAFE = 8
_SAFE_CELLS = {
    Tactic.DIGS: range(3, 6),
    Tactic.FREE_CHORD: range(3, 7),
    Tactic.FLAG_AND_CHORD: range(3, 8),
    Tactic.SHARED_FLAG: range(4, _MOST_SAFE + 1),
}
_MARGINS = (2, 3, 1)  # From the number to each side of a cut, the best first.
_SMALLEST_CUT, _LARGEST_CUT = 12, 36  # Cells.
_ENOUGH_DIGS = 3
_IS_FLAG = selector((FLAG,))


class _Option(NamedTuple):
    """A dig or a chord."""

    click: Click
    flags: CellSet  # That it needs.
    opens: CellSet


class _Layout(NamedTuple):
    grid: Grid
    mines: CellSet
    flags: CellSet
    safe: CellSet  # Those that are hidden.

    @property
    def shown(self) -> CellSet:
        return self.grid.all_bits & ~self.mines & ~self.safe

    @property
    def blanks(self) -> CellSet:
        return self.grid.all_bits & ~self.grid.grow(self.mines)

    def each(self, cells: CellSet) -> list[Index]:
        return list(indices_of(self.grid.mask(cells)))

    def position(self) -> Position:
        attempt = Attempt(self.grid, self.mines, self.shown)
        attempt.decide(self.flags)
        return attempt.position(FLAG)

    def chords(self, numbers: CellSet) -> Iterator[_Option]:
        for index in self.each(numbers & self.grid.grow(self.safe)):
            around = self.grid.grow(1 << index)
            needed = around & self.mines & ~self.flags
            yield _Option(Click(Move.CHORD, index), needed, around & self.safe)

    def options(self, numbers: CellSet) -> list[_Option]:
        digs = (_Option(Click(Move.DIG, index), 0, 1 << index) for index in self.each(self.safe))
        return [*self.chords(numbers), *digs]

    def with_opening(self, option: _Option) -> _Option:
        blanks = self.grid.spread(option.opens & self.blanks, self.blanks)
        return option._replace(opens=option.opens | self.grid.grow(blanks) & self.safe)


def _cheapest(layout: _Layout, options: list[_Option]) -> tuple[Click, ...]:
    """Dijkstra's search over the sets of settled cells. A tie goes to the fewest flags, and then
    to the fewest chords."""
    queue: list[tuple[int, int, int, CellSet, tuple[Click, ...]]] = [(0, 0, 0, layout.shown, ())]
    reached = set()
    while True:
        _, flags, chords, settled, way = heappop(queue)
        if not layout.safe & ~settled:
            return way
        if settled in reached:
            continue
        reached.add(settled)
        for click, needed, opens in options:
            is_chord = click.move == Move.CHORD
            if not opens & ~settled or (is_chord and not settled >> click.at & 1):
                continue
            if (after := settled | needed | opens) in reached:
                continue
            new = layout.each(needed & ~settled) if needed else []
            longer = (*way, *(Click(Move.FLAG, mine) for mine in new), click)
            more_chords = chords + 1 if is_chord else chords
            heappush(queue, (len(longer), flags + len(new), more_chords, after, longer))


def _is_plain(layout: _Layout) -> bool:
    """Single numbers soon prove each cell, the flags too, and no blank has a hidden neighbour."""
    if layout.grid.grow(layout.shown & layout.blanks) & layout.safe:
        return False
    return not any(settle(layout.position(), _EASY_PASSES, listing=False).unknown)


def _by_shown_numbers(layout: _Layout) -> ClickDrill:
    way = _cheapest(layout, layout.options(layout.shown))
    digs_last = tuple(sorted(way, key=lambda click: click.move == Move.DIG))
    safe = frozenset(layout.each(layout.safe))
    mines = frozenset(layout.each(layout.mines & ~layout.flags))
    return ClickDrill(layout.position(), safe, mines, digs_last)


def _has_no_shortcut(layout: _Layout, drill: ClickDrill) -> bool:
    """No opening, and no chord on a number that is still hidden, would beat the drill's way."""
    options = list(map(layout.with_opening, layout.options(layout.shown | layout.safe)))
    return len(_cheapest(layout, options)) == len(drill.way)


def _checked(layout: _Layout) -> ClickDrill | None:
    if not (0 < layout.safe.bit_count() <= _MOST_SAFE and _is_plain(layout)):
        return None
    drill = _by_shown_numbers(layout)
    return drill if _has_no_shortcut(layout, drill) else None


def click_drill_of(position: Position) -> ClickDrill | None:
    """None where something is not plain, or the fewest clicks lean on what is not on show."""
    grid = position.grid
    found = settle(position, listing=False)
    flags = grid.bits(position.show.translate(_IS_FLAG))
    layout = _Layout(grid, grid.bits(found.mines), flags, grid.bits(found.safe))
    return _checked(layout) if layout.position() == position else None


def make_click_drill(tactic: Tactic, source: Random, shape: str = SQUARE) -> ClickDrill:
    while True:
        layout = _any_layout(tactic, source, shape)
        if not layout or not _offers(layout, tactic):
            continue
        drill = _by_shown_numbers(layout)
        if drill.tactic == tactic and len(drill.way) > 1 and _has_no_shortcut(layout, drill):
            return drill


def _any_layout(tactic: Tactic, source: Random, shape: str) -> _Layout | None:
    """A cleared board, on which a patch of cells is covered again while all stays plain."""
    grid = small_grid(_SIZES, shape, source)
    mines = choose(grid.all_bits, grid.all_bits.bit_count() // 7 + below(3, source), source)
    layout = _Layout(grid, mines, 0, 0)
    wanted = one_of(_SAFE_CELLS[tactic], source)
    untried = layout.shown & ~grid.grow(layout.blanks)
    near = untried
    while layout.safe.bit_count() < wanted:
        if not (cell := choose(near & untried, 1, source)):
            return None
        untried ^= cell
        if _is_plain(covered := layout._replace(safe=layout.safe | cell)):
            layout = covered
            near = grid.grow(grid.grow(layout.safe))
    flags = mines & ~near  # They matter to no chord, and would only be more to read.
    if tactic == Tactic.FREE_CHORD:
        flags |= choose(mines & near, 1 + below(2, source), source)
    elif tactic != Tactic.SHARED_FLAG:
        flags |= choose(mines & near, below(2, source), source)  # So a flag is no giveaway.
    return layout._replace(flags=flags)


def _offers(layout: _Layout, tactic: Tactic) -> bool:
    """A quick look at single chords. Where digs are best, a chord must tempt, and each lose."""
    chords = list(layout.chords(layout.shown))
    savings = [chord.opens.bit_count() - chord.flags.bit_count() - 1 for chord in chords]
    if tactic == Tactic.DIGS:
        return any(chord.opens.bit_count() > 1 for chord in chords) and max(savings) < 0
    return max(savings) >= 0


def click_drill_from_game(record: Record, step: int, number: Cell) -> ClickDrill | None:
    """The cells around `number` as they were before the entry at `step`, with the rest cleared.

    That entry is a chord that did not pay for its flags, or a dig where a chord would have paid.
    A cut is a board of its own, so each is checked, and must still call for the better way.
    """
    game = Timeline(record, step).game
    digs_were_better = record.entries[step].move == Move.CHORD
    for cut in _cuts(game, number):
        drill = _for_digs(cut) if digs_were_better else _for_a_chord(cut)
        if drill:
            return drill
    return None


class _Cut(NamedTuple):
    board: _Layout  # With the player's right flags, and all that was hidden.
    number: Index

    @property
    def around(self) -> CellSet:
        return self.board.grid.grow(1 << self.number)

    def hiding(self, safe: CellSet) -> _Layout:
        """The mines that no chord for these cells could need are flagged for the player."""
        grid, mines, flags, _ = self.board
        return _Layout(grid, mines, flags | mines & ~grid.grow(grid.grow(safe)), safe)


def _for_a_chord(cut: _Cut) -> ClickDrill | None:
    layout = cut.hiding(cut.board.safe & cut.around)
    by_chord = 1 + (cut.around & layout.mines & ~layout.flags).bit_count()
    drill = _checked(layout)
    return drill if drill and len(drill.way) == by_chord < len(drill.safe) else None


def _for_digs(cut: _Cut) -> ClickDrill | None:
    """The number's flags come off again. Such a chord mostly opened one cell, which is no drill,
    so other cells that were hidden stay so while digs are still best."""
    cut = cut._replace(board=cut.board._replace(flags=cut.board.flags & ~cut.around))
    safe = cut.board.safe & cut.around
    best = _checked(cut.hiding(safe))
    if not best or best.tactic != Tactic.DIGS:
        return None
    others = cut.board.each(cut.board.safe & ~safe)
    for index in sorted(others, key=partial(cut.board.grid.distance, cut.number)):
        if len(best.way) >= _ENOUGH_DIGS:
            break
        drill = _checked(cut.hiding(safe | 1 << index))
        if drill and drill.tactic == Tactic.DIGS:
            safe |= 1 << index
            best = drill
    return best if len(best.way) > 1 else None


def _cuts(game: Game, number: Cell) -> Iterator[_Cut]:
    old, show = game.grid, game.show
    boxes = dict.fromkeys(
        Box(*number, *number).widened(old, left, up, right, down)
        for left, right, up, down in product(_MARGINS, repeat=4)
    )
    masks: list[Mask] = [game.board.mine_array, show.translate(_IS_FLAG), show.translate(IS_OPEN)]
    for box in boxes:
        is_small = _SMALLEST_CUT <= box.width * box.height <= _LARGEST_CUT
        if not (is_small and can_have(old.shape_name, box.width, box.height)):
            continue
        cut = Cut(old, box)
        grid, here = cut.grid, cut.index(number)
        if len(grid.neighbours(here)) == len(old.neighbours(old.index(*number))):
            mines, flags, opened = map(cut.part, masks)
            yield _Cut(_Layout(grid, mines, mines & flags, grid.all_bits & ~mines & ~opened), here)
