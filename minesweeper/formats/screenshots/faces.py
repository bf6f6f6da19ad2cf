"""What the tiles of one lattice show, and which of them are in doubt."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import grid_of
from minesweeper.engine.position import NO_TOTAL, Position
from minesweeper.engine.show import BORDER, FLAG, HIDDEN, OPEN
from minesweeper.engine.sides import Side, Sides
from minesweeper.formats.pictures import Look
from minesweeper.formats.screenshots.glyphs import SIDE, Glyph, glyph_chances, ink_of
from minesweeper.formats.screenshots.tiles import Array, Axis, Lattice, distances, tiles_of
from minesweeper.solver.analysis import fits

_SURE, _SURE_OF_A_SMALL_TILE = 0.9, 0.995
_SURE_IN_A_PART = 0.95  # The rules catch fewer slips there.
_CLEAR = 0.75  # A chance that noise seldom gives to the wrong digit.
_SMALL_TILE = 10  # Pixels. Below this the network is too sure of itself.
_TWIN = 0.09  # Between the ink of two tiles that show the same glyph.
_ODD = 0.12  # The same, beyond their usual noise, for two that may show different digits.
_SAME_LOOK = 7.0  # Between the rims of two tiles, in levels of colour.
_MOST_DOUBTS = 0.4  # Of the tiles. With more, it is no board.
_UNLIKELY = 0.02  # A chance of another glyph that need not be ruled out.
_MOST_TRIALS = 40
_MANY = 3  # Alike tiles. So many don't meet the rules by chance.
_COMMON, _COMMON_LOOK = 4, 10.0  # So many tiles have one look, if their rims are so near.
_OTHER_COLOUR = 35  # In one place of two rims.
_FEWEST_CUT = 3  # Tiles that the outline of a cover runs through.

Tiles = NDArray[np.intp]  # Their numbers, counted along the rows.


def _rims(tiles: Array) -> Array:
    """The outer part of each tile, where no glyph is, in blocks of three pixels."""
    blocks = tiles.reshape(len(tiles), 8, 3, 8, 3, 3).mean(axis=(2, 4))
    is_rim = np.ones((8, 8), bool)
    is_rim[1:-1, 1:-1] = False
    is_rim[[1, 1, -2, -2], [1, -2, 1, -2]] = True
    return np.asarray(blocks[:, is_rim].reshape(len(tiles), -1), np.float32)


def _magnify_small_glyphs(ink: Array, picture: Image.Image, lattice: Lattice) -> None:
    """Where a game's digits fill only the middle third of their tiles, look at the middle half."""
    strength = ink[:, 4:-4, 4:-4, 3].copy()
    has_ink = strength.max(axis=(1, 2)) >= 1
    strength[:, 3:-3, 3:-3] = 0
    around = strength.max(axis=(1, 2))
    if np.count_nonzero(has_ink & (around < 0.2)) < 0.4 * np.count_nonzero(has_ink):
        return
    across, down = lattice.across, lattice.down
    for tile in np.flatnonzero(has_ink & (around < 0.6)).tolist():
        row, column = divmod(tile, across.count)
        middle = (
            Axis(axis.start + (n + 0.25) * axis.pitch, axis.pitch / 2, 1)
            for axis, n in ((across, column), (down, row))
        )
        ink[tile] = ink_of(tiles_of(picture, next(middle), next(middle), SIDE)[0])[0]


def _middles(ink: Array) -> Array:
    """The part of each tile where a glyph is, in blocks of two pixels."""
    blocks = ink[:, 3:-3, 3:-3].reshape(len(ink), 9, 2, 9, 2, 4).mean(axis=(2, 4))
    return np.asarray(blocks.reshape(len(ink), -1), np.float32)


def _twins(middles: Array, tile: int, leeway: float = 1) -> NDArray[np.bool_]:
    size = np.sqrt(np.mean(middles[tile] ** 2))  # Small glyphs are all close to each other.
    apart = distances(middles[tile : tile + 1], middles)[0]
    return np.asarray(apart < leeway * min(_TWIN, 0.03 + size / 3))


def _agreed(middles: Array, chances: Array) -> Array:
    """Tiles that look the same get one answer, so that noise on one of them counts for little.

    A small 2 and 3 look the same too, so a clear digit that is outvoted by another is in doubt.
    """
    agreed = chances.copy()
    for tile in np.flatnonzero(chances.max(axis=1) < 0.99)[:1000].tolist():
        odds = np.exp(np.log(chances[_twins(middles, tile)] + 1e-6).mean(axis=0))
        agreed[tile] = odds / odds.sum()
        own, theirs = chances[tile].argmax(), odds.argmax()
        are_two_digits = own != theirs and 1 <= own <= 8 and 1 <= theirs <= 8
        if are_two_digits and chances[tile, own] > _CLEAR:
            agreed[tile] = (agreed[tile] + chances[tile]) / 2
    return agreed


class Faces:
    """The tiles of one lattice. `show` has a cell's value for each, along the rows."""

    def __init__(self, picture: Image.Image, lattice: Lattice, open_sides: Sides) -> None:
        self.grid, self.open_sides = grid_of(*lattice.size), open_sides
        tiles = tiles_of(picture, lattice.across, lattice.down, SIDE).reshape(-1, SIDE, SIDE, 3)
        self._ink = ink = ink_of(tiles)
        _magnify_small_glyphs(ink, picture, lattice)
        self._middles = _middles(ink)
        self._chances = _agreed(self._middles, glyph_chances(ink))
        self._glyphs = self._chances.argmax(axis=1)
        self._rims = _rims(tiles)
        sure = _SURE_IN_A_PART if open_sides else _SURE
        if lattice.across.pitch < _SMALL_TILE:
            sure = _SURE_OF_A_SMALL_TILE
        self._is_sure = self._chances.max(axis=1) >= sure
        self._distrust_odd_digits()
        self._is_covered = self._are_covered()
        self._glyphs[self._is_covered] = Glyph.OTHER
        self._chances[self._is_covered] = 0
        is_digit = (self._glyphs >= 1) & (self._glyphs <= 8)
        self.numbers = np.flatnonzero(is_digit & self._is_sure)
        self.show = np.where(is_digit, self._glyphs, HIDDEN)
        self.show[(self._glyphs == Glyph.FLAG) & self._is_sure] = FLAG
        may_be_a_digit = self._chances[:, 1:9].sum(axis=1) > 1 - _SURE
        self.doubts = set(np.flatnonzero(may_be_a_digit & ~self._is_sure).tolist())
        self._looks_open = np.zeros(len(tiles), bool)
        self._is_unlike_hidden = np.zeros(len(tiles), bool)
        if len(self.numbers) and len(self.doubts) <= _MOST_DOUBTS * len(tiles):
            self._tell_blank_from_hidden()

    def _distrust_odd_digits(self) -> None:
        """A game draws each digit in one way, so one that is unlike its fellows may be any."""
        for digit in range(1, 9):
            fellows = np.flatnonzero(self._glyphs == digit)
            if len(fellows) > 1:
                middles = self._middles[fellows]
                apart = distances(middles, np.median(middles, axis=0, keepdims=True))[:, 0]
                usual = middles[apart <= np.median(apart)][:300]
                # A thin digit changes with each fraction of a pixel, so its nearest fellow counts.
                nearest = distances(middles, usual).min(axis=1)
                odd = fellows[nearest > 2 * np.quantile(apart, 0.4) + _ODD]
                self._is_sure[odd] = False
                self._chances[odd, 1:9] = 1 / 8

    def _are_readable(self) -> NDArray[np.bool_]:
        """The sure digits and flags that have a twin, and so can't be a chance likeness."""
        has_glyph = self._is_sure & (self._glyphs >= 1) & (self._glyphs <= Glyph.FLAG)
        middles = self._middles[has_glyph]
        twins = distances(middles, middles[:: 1 + len(middles) // 600]) < _TWIN
        has_glyph[has_glyph] = twins.sum(axis=1) > 1
        return np.asarray(has_glyph)

    def _are_covered(self) -> NDArray[np.bool_]:
        """By something such as a phone's button. A game draws its tiles in a few ways, and a cover
        leaves a cluster that fits those in part."""
        rims, covered = self._rims, np.zeros(len(self._rims), bool)
        sample = rims[:: 1 + len(rims) // 600]
        common = sample[(distances(sample, sample) < _COMMON_LOOK).sum(axis=1) >= _COMMON]
        if not len(common):
            return covered
        is_rare = distances(rims, common).min(axis=1) >= _COMMON_LOOK
        foreign = {}  # By index: the tile, and how much of its rim no common look explains.
        for tile in np.flatnonzero(is_rare & ~self._are_readable()).tolist():
            apart = np.abs(common - rims[tile]).reshape(len(common), -1, 3).max(axis=2)
            if (share := (apart > _OTHER_COLOUR).mean(axis=1).min()) > 0.05:
                foreign[self.grid.index(*self._cell(tile))] = tile, share
        for cluster in self.grid.patches(self.grid.bits_at(foreign)):
            tiles, shares = zip(*map(foreign.__getitem__, cluster), strict=True)
            covered[list(tiles)] = sum(share < 0.9 for share in shares) >= _FEWEST_CUT
        return covered

    def trusted_position(self) -> Position:
        """With the cells in doubt hidden, so that they prove nothing."""
        return self.position(self.doubts, HIDDEN)

    def position(self, tiles: Iterable[int] = (), value: int = HIDDEN) -> Position:
        """As it was read, but with `value` on these tiles."""
        grid, values = self.grid, self.show.astype(np.uint8)
        values[list(tiles)] = value
        show = grid.pad((row.tobytes() for row in values.reshape(grid.height, -1)), BORDER)
        return Position(grid.width, grid.height, NO_TOTAL, show).with_open_sides(self.open_sides)

    def _cell(self, tile: int) -> Cell:
        row, column = divmod(tile, self.grid.width)
        return column + 1, row + 1

    def _tiles(self, cells: list[Cell]) -> set[int]:
        return {(y - 1) * self.grid.width + x - 1 for x, y in cells}

    def doubt(self, cells: list[Cell]) -> None:
        self.doubts |= self._tiles(cells)

    def settle_as_hidden(self, mines: list[Cell]) -> None:
        settled = self.doubts & self._tiles(mines)
        self.doubts -= settled
        self.show[[tile for tile in settled if self.show[tile] != FLAG]] = HIDDEN

    def _alike(self, tiles: set[int]) -> list[list[int]]:
        """In groups whose tiles have the same glyph on the same ground, the largest first."""
        left, groups = np.array(sorted(tiles), np.intp), []
        while len(left):
            is_twin = _twins(self._middles[left], 0)
            is_twin &= distances(self._rims[left[:1]], self._rims[left])[0] < 3 * _SAME_LOOK
            is_twin[0] = True
            groups.append(left[is_twin].tolist())
            left = left[~is_twin]
        return sorted(groups, key=len, reverse=True)

    def looks_in_doubt(self) -> dict[Cell, Look]:
        looks: dict[Cell, Look] = {}
        for number, group in enumerate(self._alike(self.doubts)):
            ink = self._ink[group[0], 2:-2, 2:-2, 3].reshape(10, 2, 10, 2).mean(axis=(1, 3))
            dots = tuple("".join("#" if dot > 0.45 else " " for dot in row) for row in ink)
            looks |= dict.fromkeys(map(self._cell, group), Look(number, dots))
        return dict(sorted(looks.items()))

    def settle_by_the_rules(self) -> None:
        """Tiles that look alike are alike, so a doubt is over where just one number fits them."""
        is_marked = (self._glyphs != Glyph.NONE) & self._looks_open
        is_marked[self.numbers] = False
        marked = {tile for tile in self.doubts if is_marked[tile]}
        read = self.show.copy()
        self.show[list(marked)] = HIDDEN  # What is still in doubt must prove nothing.
        known = self.numbers.tolist()
        for group in self._alike(marked)[:_MOST_TRIALS]:
            likely = set(np.flatnonzero(self._chances[group].mean(axis=0) > _UNLIKELY).tolist())
            rivals = likely if likely <= set(OPEN) else set(OPEN)
            fitting = [value for value in rivals if fits(self.position(group, value))]
            if sum(map(self._is_cut_off, group)) >= _MANY and len(fitting) != 1:
                self._glyphs[group], self._is_sure[group] = Glyph.MINE, True
            elif (value := self._number_on(group, fitting, known)) is not None:
                read[group] = self.show[group] = value
                self.doubts.difference_update(group)
                known += group
        self.show = read

    def _number_on(self, group: list[int], fitting: list[int], known: list[int]) -> int | None:
        """It takes two signs: that the rules allow it, and how the tiles look or are read."""
        tile = group[0]
        if len(fitting) == 1 and (len(group) >= _MANY or fitting == [self._glyphs[tile]]):
            return fitting[0]
        is_like = _twins(self._middles, tile, leeway=2 if len(fitting) == 1 else 1.3)
        values = set(self.show[known][is_like[known]].tolist())
        is_unread = self._glyphs[tile] > 8
        if is_unread and len(values) == 1 and values <= set(fitting):
            return int(values.pop())
        return None

    def _is_cut_off(self, tile: int) -> bool:
        """Whether no number touches it, so that nobody would have flagged it."""
        return all(self.show[near] >= HIDDEN for near in self._around(tile))

    def are_clear(self) -> bool:
        """Lines in the wrong place cut glyphs in two, which leaves ink that can't be read."""
        has_ink = self._ink[:, 4:-4, 4:-4, 3].max(axis=(1, 2)) >= 1
        is_unread = has_ink & (self.show == HIDDEN) & (self._glyphs != Glyph.MINE)
        return bool(np.mean(is_unread) < 0.15)

    def is_a_board(self) -> bool:
        count = len(self.show)
        odd = np.count_nonzero(self._glyphs == Glyph.OTHER) + len(self.doubts)
        if len(self.numbers):
            # Where the lattice is too wide, the lines within each tile may all pass for one digit.
            commonest = np.bincount(self._glyphs[self.numbers]).max()
            return bool(odd <= _MOST_DOUBTS * count and commonest < 0.7 * count)
        usual = np.median(self._rims, axis=0, keepdims=True)
        is_even = np.mean(distances(self._rims, usual) < 2 * _SAME_LOOK) > 0.95
        return bool(is_even and odd <= 2 and min(self.grid.width, self.grid.height) >= 8)

    def sides_with_tiles_beyond(self, picture: Image.Image, lattice: Lattice) -> Sides:
        """Where its lines are faint, a board may go on past the last row that was found."""
        across, down, _ = lattice
        lines = {
            Side.TOP: (across, Axis(down.start - down.pitch, down.pitch, 1)),
            Side.RIGHT: (Axis(across.end, across.pitch, 1), down),
            Side.BOTTOM: (across, Axis(down.end, down.pitch, 1)),
            Side.LEFT: (Axis(across.start - across.pitch, across.pitch, 1), down),
        }

        def has_tiles(side: Side) -> bool:
            tiles = tiles_of(picture, *lines[side], SIDE).reshape(-1, SIDE, SIDE, 3)
            is_digit = glyph_chances(ink_of(tiles))[:, 1:9].max(axis=1) >= _SURE
            # A counter or a ruler has digits too, but not on the board's own tiles.
            apart = distances(_rims(tiles), self._rims[self.numbers]).min(axis=1)
            is_like = distances(_rims(tiles), self._rims).min(axis=1) < _SAME_LOOK
            return bool(np.any(is_digit & (apart < 2 * _SAME_LOOK)) or is_like.mean() > 0.8)

        return tuple(filter(has_tiles, Side)) if len(self.numbers) else ()

    def _line(self, side: Side) -> Tiles:
        rows = np.arange(len(self.show)).reshape(self.grid.height, self.grid.width)
        lines = dict(zip(Side, (rows[0], rows[:, -1], rows[-1], rows[:, 0]), strict=True))
        return np.asarray(lines[side])

    def is_blank(self, side: Side) -> bool:
        return not self.show[self._line(side)].any()

    def is_strange(self, side: Side) -> bool:
        """What lies beside a board can pass for one more line of hidden cells."""
        odd = self._is_unlike_hidden & (self.show == HIDDEN)
        return bool(odd[self._line(side)].mean() > 0.8)

    def mines_shown(self) -> list[Cell]:
        tiles = np.flatnonzero((self._glyphs == Glyph.MINE) & self._is_sure)
        return list(map(self._cell, tiles.tolist()))

    def _around(self, tile: int) -> list[int]:
        grid = self.grid
        index = grid.index(*self._cell(tile))
        return [(y - 1) * grid.width + x - 1 for x, y in map(grid.cell, grid.neighbours(index))]

    def _patches(self) -> list[Tiles]:
        """The tiles with no glyph, in joined patches. No blank touches a hidden cell, so each patch
        is all blank or all hidden."""
        left, patches = set(np.flatnonzero(self._glyphs == Glyph.NONE).tolist()), []
        while left:
            patch = [left.pop()]
            for tile in patch:
                joined = left.intersection(self._around(tile))
                left -= joined
                patch += joined
            around = {near for tile in patch for near in self._around(tile)}.difference(patch)
            if around and self._is_covered[list(around)].all():
                self._is_covered[patch] = True  # The middle of a large cover.
            else:
                patches.append(np.array(patch))
        return patches

    def _must_be_hidden(self, patches: list[Tiles]) -> Tiles:
        """The patches that some number needs for its mines, or else those beside a flag."""
        patch_of = {tile: n for n, patch in enumerate(patches) for tile in patch.tolist()}
        needed, beside_flags = set[int](), set[int]()
        position = self.position()
        for tile in self.numbers.tolist():
            room = [patch_of.get(one) for one in self._around(tile) if self.show[one] >= HIDDEN]
            closed = position.closed_around(self.grid.index(*self._cell(tile)))
            spare = len(closed) - self.show[tile]
            needed.update(n for n in room if n is not None and 0 <= spare < room.count(n))
        for tile in np.flatnonzero(self.show == FLAG).tolist():
            beside_flags.update(patch_of[one] for one in self._around(tile) if one in patch_of)
        chosen = [patches[n] for n in needed or beside_flags]
        return np.concatenate(chosen) if chosen else np.flatnonzero(self.show == FLAG)

    def _seem_hidden(self, patches: list[Tiles], from_open: Array) -> Tiles:
        """The patches that are unlike the numbers' tiles, if they all have one look."""
        unlike = [patch for patch in patches if np.median(from_open[patch]) > 3 * _SAME_LOOK]
        tiles = np.concatenate(unlike) if unlike else np.array([], np.intp)
        has_one_look = unlike and self._apart_from(tiles[:1])[tiles].max() < 3 * _SAME_LOOK
        return tiles if has_one_look else tiles[:0]

    def _tell_blank_from_hidden(self) -> None:
        """By whether a patch looks like the tiles that must be hidden, or like the numbers."""
        patches = self._patches()
        hidden, from_open = self._must_be_hidden(patches), self._apart_from(self.numbers)
        # In a part the rules catch less: a 1 that was taken for a flag would make blanks hidden.
        is_like_open = len(hidden) and np.median(from_open[hidden]) < _SAME_LOOK
        if not len(hidden) or (self.open_sides and is_like_open):
            hidden = self._seem_hidden(patches, from_open)
        if not len(hidden):
            self.doubts.update(int(patch[0]) for patch in patches)
            return
        from_hidden = self._apart_from(hidden)
        contrast = float(np.median(from_open[hidden]))
        noise = float(np.median(from_hidden[hidden]))
        looks_open = (from_open < 0.5 * contrast) & (from_open < from_hidden + _SAME_LOOK)
        looks_hidden = (from_hidden < 0.5 * contrast) & (from_open > 1.5 * from_hidden)
        for patch in patches:
            apart = float(np.median(from_hidden[patch]))
            if apart < 0.6 * min(contrast, float(np.median(from_open[patch]))):
                self.doubts.update(patch[looks_open[patch]].tolist())
                is_halfway = apart > 0.5 * contrast
                if is_halfway or (len(patch) > 3 and apart > 2 * noise + _SAME_LOOK):
                    self.doubts.add(int(patch[0]))
                continue
            self.show[patch] = 0
            is_unlike_hidden = apart > max(_SAME_LOOK, 0.4 * contrast)
            is_lone = len(patch) == 1 and not looks_open[patch[0]]
            if not is_unlike_hidden or (
                is_lone and not self._has_a_twin(patch, patches, from_hidden)
            ):
                self.doubts.add(int(patch[0]))
            self.doubts.update(patch[looks_hidden[patch]].tolist())
        self._looks_open = from_open < from_hidden
        self._check_the_glyphs(looks_hidden, looks_open)
        self.doubts.difference_update(np.flatnonzero(self._is_covered).tolist())
        self._is_unlike_hidden = from_hidden > max(2 * noise + _SAME_LOOK, 0.5 * contrast)

    def _has_a_twin(self, patch: Tiles, patches: list[Tiles], from_hidden: Array) -> bool:
        """A lone tile of a look of its own may be a hidden one under the pointer."""
        others = np.concatenate([one for one in patches if one is not patch] or [patch[:0]])
        apart = distances(self._rims[patch], self._rims[others])[0]
        return bool(np.any(apart < 0.4 * from_hidden[patch[0]]))

    def _apart_from(self, tiles: Tiles) -> Array:
        """How far each tile's look is from those that are common among these."""
        sample = tiles[:: 1 + len(tiles) // 300]
        apart = np.sort(distances(self._rims, self._rims[sample]), axis=1)
        return apart[:, len(sample) // 10]

    def _check_the_glyphs(
        self, looks_hidden: NDArray[np.bool_], looks_open: NDArray[np.bool_]
    ) -> None:
        """Only an open tile has a number, and only a hidden one a mark."""
        for tile in np.flatnonzero(self._glyphs != Glyph.NONE).tolist():
            is_a_digit = self.show[tile] < HIDDEN
            if self.open_sides and self.show[tile] == FLAG and looks_open[tile]:
                self.show[tile] = HIDDEN
            if looks_hidden[tile] and self._chances[tile, 1:9].sum() < _SURE:
                self.show[tile] = FLAG if self.show[tile] == FLAG else HIDDEN
                self.doubts.discard(tile)
            elif (is_a_digit and looks_hidden[tile]) or (
                self.show[tile] == HIDDEN and looks_open[tile]
            ):
                self.doubts.add(tile)
        for tile in np.flatnonzero(self.show == 0).tolist():
            self.doubts.update(one for one in self._around(tile) if self.show[one] >= HIDDEN)
