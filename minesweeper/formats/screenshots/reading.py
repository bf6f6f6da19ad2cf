"""From a picture to a position, with the cells that are in doubt.

A wrong reading that passes as right would kill the player's game, so each step may say that it is
not sure, and the rules of the game check the whole.
"""

import io
import warnings
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.grid import grid_of
from minesweeper.engine.position import NO_TOTAL, Position
from minesweeper.engine.show import BORDER, FLAG, HIDDEN, OPEN
from minesweeper.engine.usual_levels import is_usual_size
from minesweeper.errors import InputError
from minesweeper.formats.screenshots.glyphs import SIDE, Glyph, glyph_chances, ink_of
from minesweeper.formats.screenshots.lattice import lattices
from minesweeper.formats.screenshots.tiles import Array, Axis, Lattice, distances, tiles_of
from minesweeper.proofs.search import clash
from minesweeper.solver.analysis import survey

MOST_PIXELS = 40_000_000
MOST_CELLS = 10_000
_WORKING_PIXELS = 9_000_000  # A larger picture is halved first.
_SURE, _SURE_OF_A_SMALL_TILE = 0.9, 0.995
_SMALL_TILE = 10  # Pixels. Below this the network is too sure of itself.
_TWIN = 0.09  # Between the ink of two tiles that show the same glyph.
_ODD = 0.12  # The same, beyond their usual noise, for two that may show different digits.
_SAME_LOOK = 7.0  # Between the rims of two tiles, in levels of colour.
_MOST_DOUBTS = 0.4  # Of the tiles. With more, it is no board.
_FEW_DIGITS = 5
_UNLIKELY = 0.02  # A chance of another glyph that need not be ruled out.
_MOST_TRIALS = 40
_TRIAL_BUDGET = 10_000
_NO_BOARD = (
    "no Minesweeper board was found in this picture; it must show one whole, and not too small"
)
_CUT_OFF = "the board in this picture is cut off; take a picture that shows all four of its sides"
_NO_EDGE = "it is not clear where the board in this picture ends; take one of just the board"
_FINISHED = "the game in this picture is over, so there is no move to find"

Tiles = NDArray[np.intp]  # Their numbers, counted along the rows.


class Reading(NamedTuple):
    position: Position  # With no mine count.
    doubts: list[Cell]


class _Attempt(NamedTuple):
    """What one lattice gives."""

    digits: int  # That can be trusted.
    size: tuple[int, int]
    reading: Reading | None
    refusal: str = ""

    @property
    def merit(self) -> tuple[int, int]:
        """A wrong lattice may show a few digits by chance."""
        width, height = self.size
        doubts = len(self.reading.doubts) if self.reading else 0
        return (self.digits if self.digits >= _FEW_DIGITS else 0) - doubts // 2, width * height

    @property
    def is_convincing(self) -> bool:
        if self.refusal == _CUT_OFF or not is_usual_size(*self.size):
            return False
        if not self.reading:
            return self.digits >= _FEW_DIGITS
        return not self.reading.doubts or self.digits >= _FEW_DIGITS + len(self.reading.doubts)


def read_screenshot(data: bytes) -> Reading:
    picture, attempts = _decoded(data), list[_Attempt]()
    for lattice in lattices(picture):
        if attempt := _attempt(picture, lattice):
            attempts.append(attempt)
            if attempt.is_convincing:
                break
    if not attempts:
        raise InputError(_NO_BOARD)
    best = max(attempts, key=lambda attempt: attempt.merit)
    if not best.reading:
        raise InputError(best.refusal)
    most_digits = max(attempt.digits for attempt in attempts)
    if not best.is_convincing and most_digits > best.digits + _FEW_DIGITS:
        raise InputError(_NO_EDGE)  # The best has only a part of the board.
    return best.reading


def _decoded(data: bytes) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            if file.width * file.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            file.load()
            with suppress(Exception):  # Broken EXIF leaves the pixels sound.
                ImageOps.exif_transpose(file, in_place=True)
            picture = file.convert("RGB")
    except Image.DecompressionBombError:
        raise InputError(f"this picture has over {MOST_PIXELS // 10**6} million pixels") from None
    except Exception:  # Pillow has no one error for a damaged file.
        raise InputError("this picture is broken, and can't be opened") from None
    return picture.reduce(2) if picture.width * picture.height > _WORKING_PIXELS else picture


def _attempt(picture: Image.Image, lattice: Lattice) -> _Attempt | None:
    """None where the lattice is no board."""
    size = width, height = lattice.size
    if max(size) > 255 or width * height > MOST_CELLS:
        return None
    board = _Board(picture, lattice)
    digits = len(board.numbers)
    if not board.is_a_board():
        return None
    if lattice.is_cut_off or _may_be_cropped(picture, lattice):
        return _Attempt(digits, size, None, _CUT_OFF)
    if not is_usual_size(*size) and (
        board.has_a_strange_side or board.has_a_number_beyond(picture, lattice)
    ):
        return _Attempt(digits, size, None, _NO_EDGE)
    if mines := board.mines_shown():
        return _Attempt(digits, size, None, _FINISHED if mines[1:] else _one_mine(*mines))
    if digits and HIDDEN not in board.show and not board.doubts:
        return _Attempt(digits, size, None, _FINISHED)
    position = board.position()
    try:
        found = survey(position)
    except InputError:
        clashing = set(map(board.grid.cell, clash(position)[0]))
        return _Attempt(digits, size, Reading(position, sorted(clashing | board.cells_in_doubt())))
    board.settle_by_the_rules(list(map(board.grid.cell, found.mines)))
    if len(found.mines) == len(found.chances) and not board.doubts:
        return _Attempt(digits, size, None, _FINISHED)
    return _Attempt(digits, size, Reading(position, sorted(board.cells_in_doubt())))


def _one_mine(cell: Cell) -> str:
    return (
        f"the game in this picture is over, as {cell_name(cell)} shows a mine; "
        "if that is only drawn on it, use a picture without the drawing"
    )


def _may_be_cropped(picture: Image.Image, lattice: Lattice) -> bool:
    """A board that ends just where the picture does may go on, unless it is of a usual size or the
    picture is cut to it all round."""
    left, top, right, bottom = lattice.box
    margins = left, top, picture.width - right, picture.height - bottom
    tight = sum(margin < 0.33 * lattice.across.pitch for margin in margins)
    return (0 < tight < 4 or lattice.is_vague) and not is_usual_size(*lattice.size)


def _lines_beyond(axis: Axis) -> tuple[Axis, Axis]:
    return Axis(axis.start - axis.pitch, axis.pitch, 1), Axis(axis.end, axis.pitch, 1)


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


def _twins(middles: Array, tile: int) -> NDArray[np.bool_]:
    size = np.sqrt(np.mean(middles[tile] ** 2))  # Small glyphs are all close to each other.
    return np.asarray(distances(middles[tile : tile + 1], middles)[0] < min(_TWIN, 0.03 + size / 3))


def _agreed(middles: Array, chances: Array) -> Array:
    """Tiles that look the same get one answer, so that noise on one of them counts for little."""
    agreed = chances.copy()
    for tile in np.flatnonzero(chances.max(axis=1) < 0.99)[:1000].tolist():
        odds = np.exp(np.log(chances[_twins(middles, tile)] + 1e-6).mean(axis=0))
        agreed[tile] = odds / odds.sum()
    return agreed


class _Board:
    """The tiles of one lattice. `show` has a cell's value for each, along the rows."""

    def __init__(self, picture: Image.Image, lattice: Lattice) -> None:
        self.grid = grid_of(*lattice.size)
        tiles = tiles_of(picture, lattice.across, lattice.down, SIDE).reshape(-1, SIDE, SIDE, 3)
        ink = ink_of(tiles)
        _magnify_small_glyphs(ink, picture, lattice)
        self._middles = _middles(ink)
        self._chances = _agreed(self._middles, glyph_chances(ink))
        self._glyphs = self._chances.argmax(axis=1)
        self._rims = _rims(tiles)
        sure = _SURE if lattice.across.pitch >= _SMALL_TILE else _SURE_OF_A_SMALL_TILE
        self._is_sure = self._chances.max(axis=1) >= sure
        self._distrust_odd_digits()
        is_digit = (self._glyphs >= 1) & (self._glyphs <= 8)
        self.numbers = np.flatnonzero(is_digit & self._is_sure)
        self.show = np.where(is_digit, self._glyphs, HIDDEN)
        self.show[(self._glyphs == Glyph.FLAG) & self._is_sure] = FLAG
        may_be_a_digit = self._chances[:, 1:9].sum(axis=1) > 1 - _SURE
        self.doubts = set(np.flatnonzero(may_be_a_digit & ~self._is_sure).tolist())
        self._looks_open = np.zeros(len(tiles), bool)
        self.has_a_strange_side = False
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

    def position(self) -> Position:
        grid = self.grid
        rows = self.show.astype(np.uint8).reshape(grid.height, grid.width)
        show = grid.pad((row.tobytes() for row in rows), BORDER)
        return Position(grid.width, grid.height, NO_TOTAL, show)

    def cells_in_doubt(self) -> set[Cell]:
        return set(map(self._cell, self.doubts))

    def _cell(self, tile: int) -> Cell:
        row, column = divmod(tile, self.grid.width)
        return column + 1, row + 1

    def settle_by_the_rules(self, mines: list[Cell]) -> None:
        """A doubt is over where no layout would fit any other reading of its tile."""
        self.doubts -= {(y - 1) * self.grid.width + x - 1 for x, y in mines}
        digits = [tile for tile in sorted(self.doubts) if 1 <= self.show[tile] <= 8]
        for tile in digits[:_MOST_TRIALS]:
            if tile not in self.doubts or self._is_sure[tile] or not self._looks_open[tile]:
                continue
            likely = set(np.flatnonzero(self._chances[tile] > _UNLIKELY).tolist())
            rivals = likely if likely <= set(OPEN) else set(OPEN)
            if not any(self._fits(tile, rival) for rival in rivals - {self.show[tile]}):
                twins = _twins(self._middles, tile) & self._looks_open & ~self._is_sure
                twins &= self.show == self.show[tile]
                self.doubts.difference_update(np.flatnonzero(twins).tolist())

    def _fits(self, tile: int, value: int) -> bool:
        read, self.show[tile] = self.show[tile], value
        position = self.position()
        self.show[tile] = read
        try:
            survey(position, _TRIAL_BUDGET)
        except InputError:
            return False
        return True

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

    def has_a_number_beyond(self, picture: Image.Image, lattice: Lattice) -> bool:
        """Where its lines are faint, a board may go on past the last row that was found."""
        if not len(self.numbers):
            return False
        across, down = lattice.across, lattice.down
        sides = [(across, line) for line in _lines_beyond(down)]
        sides += [(line, down) for line in _lines_beyond(across)]
        tiles = np.concatenate(
            [tiles_of(picture, *side, SIDE).reshape(-1, SIDE, SIDE, 3) for side in sides]
        )
        is_digit = glyph_chances(ink_of(tiles))[:, 1:9].max(axis=1) >= _SURE
        # A counter or a ruler has digits too, but not on the board's own tiles.
        apart = distances(_rims(tiles), self._rims[self.numbers]).min(axis=1)
        return bool(np.any(is_digit & (apart < 2 * _SAME_LOOK)))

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
            patches.append(np.array(patch))
        return patches

    def _must_be_hidden(self, patches: list[Tiles]) -> Tiles:
        """The patches that some number needs for its mines, or else those beside a flag."""
        patch_of = {tile: n for n, patch in enumerate(patches) for tile in patch.tolist()}
        needed, beside_flags = set[int](), set[int]()
        for tile in self.numbers.tolist():
            room = [patch_of.get(one) for one in self._around(tile) if self.show[one] >= HIDDEN]
            spare = len(room) - self.show[tile]
            needed.update(n for n in room if n is not None and 0 <= spare < room.count(n))
        for tile in np.flatnonzero(self.show == FLAG).tolist():
            beside_flags.update(patch_of[one] for one in self._around(tile) if one in patch_of)
        chosen = [patches[n] for n in needed or beside_flags]
        return np.concatenate(chosen) if chosen else np.flatnonzero(self.show == FLAG)

    def _tell_blank_from_hidden(self) -> None:
        """By whether a patch looks like the tiles that must be hidden, or like the numbers."""
        patches = self._patches()
        hidden = self._must_be_hidden(patches)
        if not len(hidden):
            self.doubts.update(int(patch[0]) for patch in patches)
            return
        from_hidden, from_open = self._apart_from(hidden), self._apart_from(self.numbers)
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
            if not (
                is_unlike_hidden
                and (
                    len(patch) > 1
                    or looks_open[patch[0]]
                    or self._has_a_blank_twin(patch, patches, from_hidden)
                )
            ):
                self.doubts.add(int(patch[0]))
            self.doubts.update(patch[looks_hidden[patch]].tolist())
        self._looks_open = from_open < from_hidden
        self._check_the_glyphs(looks_hidden, looks_open)
        self._check_the_sides(from_hidden > max(2 * noise + _SAME_LOOK, 0.5 * contrast))

    def _check_the_sides(self, is_unlike_hidden: NDArray[np.bool_]) -> None:
        """What lies beside a board can pass for one more line of hidden cells."""
        odd = is_unlike_hidden & (self.show == HIDDEN)
        rows = odd.reshape(self.grid.height, self.grid.width)
        sides = rows[0], rows[-1], rows[:, 0], rows[:, -1]
        self.has_a_strange_side = any(side.mean() > 0.8 for side in sides)

    def _has_a_blank_twin(self, patch: Tiles, patches: list[Tiles], from_hidden: Array) -> bool:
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
            if looks_hidden[tile] and self._chances[tile, 1:9].sum() < _SURE:
                self.show[tile] = FLAG if self.show[tile] == FLAG else HIDDEN
                self.doubts.discard(tile)
            elif (is_a_digit and looks_hidden[tile]) or (
                self.show[tile] == HIDDEN and looks_open[tile]
            ):
                self.doubts.add(tile)
        for tile in np.flatnonzero(self.show == 0).tolist():
            self.doubts.update(one for one in self._around(tile) if self.show[one] >= HIDDEN)
