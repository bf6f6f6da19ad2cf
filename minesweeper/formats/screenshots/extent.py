"""How far a board reaches, once its lines are known.

A `way` is 0 for rows and 1 for columns. Arrays for the columns are turned, so both are read alike.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from minesweeper.engine.sides import Side
from minesweeper.formats.screenshots.glyphs import SIDE, Glyph, glyph_chances, ink_of
from minesweeper.formats.screenshots.tiles import Array, Axis, Beyond, Lattice, distances, tiles_of

Edges = NDArray[np.uint8]  # How sharply the picture changes at each pixel.
Spans = list[list[int]]  # The first and last row, and the first and last column.

STRONG_EDGE = 32  # Any stronger counts no more, so that faint lines are heard beside text.
_FAINTEST_LINE = 2.5
SMALLEST = 4  # Cells a side.
_SIDES = (0, 0, -1), (0, 1, 1), (1, 0, -1), (1, 1, 1)  # The way, which end, and a step outwards.
_NAMES = Side.TOP, Side.BOTTOM, Side.LEFT, Side.RIGHT  # Of those.
_THINNEST_MARGIN, _THINNEST_FRAME, _PAST_A_MIDDLE = 0.14, 0.33, 0.6  # Of a tile.
_ALIKE = 5.0  # Between the rims of two tiles, in levels of colour.
_PLAIN = 20  # The most that the colour varies within a blank tile.


def _line_strengths(edges: Edges, lines: Axis, bands: Array) -> Array:
    """Of each upright line in each band, or 0. A band is three stretches, by first and last
    row, and a line must run through them all."""
    top = int(np.clip(bands.min(), 0, len(edges) - 1))
    edges, bands = edges[top : max(top, int(bands.max())) + 2], bands - top
    places = lines.start + lines.pitch * np.arange(lines.count + 1)
    reach = max(1, round(0.14 * lines.pitch))
    near = np.rint(places[:, None] - 0.5 + np.arange(-reach, reach + 1)).astype(int)
    wide = np.rint(places[:, None] + lines.pitch * np.linspace(-0.45, 0.45, 10)).astype(int)
    sampled = edges[:, np.clip(np.hstack([near, wide]), 0, edges.shape[1] - 1)]
    sums = np.cumsum(np.pad(sampled, ((1, 0), (0, 0), (0, 0))), axis=0, dtype=np.int32)
    first = np.clip(np.rint(bands[:, :-1]).astype(int), 0, edges.shape[0] - 1)
    last = np.clip(np.rint(bands[:, 1:]).astype(int), first + 1, edges.shape[0])
    means = (sums[last] - sums[first]) / (last - first)[..., None, None]
    line = means[..., : near.shape[1]].min(axis=1).max(axis=2)
    flat = means[..., near.shape[1] :].mean(axis=1).min(axis=2)
    # In a small tile that its digit fills, no place is flat.
    least = np.clip(1.5 * flat, _FAINTEST_LINE, 0.93 * STRONG_EDGE)
    return np.asarray(line * (line > least), np.float32)


def _bands(axis: Axis) -> Array:
    starts = axis.start + axis.pitch * np.arange(axis.count)
    return (starts[:, None] + axis.pitch * np.linspace(0.22, 0.78, 4)).astype(np.float32)


class Cells:
    """The whole picture, cut along a lattice's lines."""

    def __init__(
        self, picture: Image.Image, edges: tuple[Edges, Edges], across: Axis, down: Axis
    ) -> None:
        self._picture, self._edges = picture, edges
        self._axes = down, across
        # For a row to be the board's, upright lines must cross it. For a column, level ones must.
        self._strengths = (
            _line_strengths(edges[0], across, _bands(down)),
            _line_strengths(edges[1], down, _bands(across)),
        )
        tiles = tiles_of(picture, across, down, 8)
        rim = np.ones((8, 8), bool)
        rim[2:6, 2:6] = rim[0] = rim[-1] = rim[:, 0] = rim[:, -1] = False
        rims = tiles[:, :, rim].reshape(down.count, across.count, -1)
        self._rims = rims, rims.transpose(1, 0, 2)
        is_plain = np.ptp(tiles[:, :, 1:7, 1:7], axis=(2, 3)).max(axis=2) < _PLAIN
        self._is_plain = is_plain, is_plain.T
        # A frame that runs right through a tile could pass for a 1, so it is never read.
        downwards = np.ptp(tiles, axis=2).max(axis=(2, 3))
        is_read = downwards < 0.6 * np.ptp(tiles, axis=(2, 3)).max(axis=2)
        is_glyph = np.zeros_like(is_plain)
        self._is_read, self._is_glyph = (is_read, is_read.T), (is_glyph, is_glyph.T)

    def board_around(self, x: float, y: float) -> Lattice | None:
        down, across = self._axes
        spans = self._first_block(
            int((y - down.start) / down.pitch), int((x - across.start) / across.pitch)
        )
        self._grow(spans, self._looks_alike)  # This may run on into the window.
        self._trim(spans)
        lined = [list(span) for span in spans]
        self._grow(spans, self._is_in_play)
        self._drop_leaks(spans, lined)
        down, across = (self._axis(way, *spans[way]) for way in (0, 1))
        if min(down.count, across.count) < SMALLEST:
            return None
        beyond = {
            name: self._beyond(spans, lined, way, end)
            for name, (way, end, _) in zip(_NAMES, _SIDES, strict=True)
        }
        return Lattice(across, down, beyond)

    def _axis(self, way: int, first: int, last: int) -> Axis:
        start, pitch, _ = self._axes[way]
        return Axis(start + first * pitch, pitch, last - first + 1)

    def _first_block(self, row: int, column: int) -> Spans:
        """The three by three cells near there that have the most lines."""
        upright, level = self._strengths[0] > 0, self._strengths[1].T > 0
        sides = upright[:, :-1].astype(int) + upright[:, 1:] + level[:-1] + level[1:]
        blocks = sliding_window_view(sides, (3, 3)).sum(axis=(2, 3))
        rows, columns = np.indices(blocks.shape)
        apart = np.hypot(rows + 1 - row, columns + 1 - column)
        top, left = np.unravel_index(
            (blocks - 0.7 * apart - 99 * (apart > 6)).argmax(), blocks.shape
        )
        return [[int(top), int(top) + 2], [int(left), int(left) + 2]]

    def _grow(self, spans: Spans, belongs: Callable[[Spans, int, int, int], bool]) -> None:
        before = None
        while before != spans:
            before = [list(span) for span in spans]
            for way, end, step in _SIDES:
                line = spans[way][end] + step
                if 0 <= line < self._axes[way].count and belongs(spans, way, line, end):
                    spans[way][end] = line

    def _trim(self, spans: Spans) -> None:
        """Down to the rows and columns that have lines."""
        before = None
        while before != spans:
            before = [list(span) for span in spans]
            for way, end, step in _SIDES:
                is_last = spans[way][1] - spans[way][0] < 2
                if not is_last and self._crossings(spans, way, spans[way][end])[1:-1].mean() < 0.4:
                    spans[way][end] -= step

    def _drop_leaks(self, spans: Spans, lined: Spans) -> None:
        """Blank tiles with no wall beyond them are the window around the board."""
        for way, end, step in _SIDES:
            while spans[way][end] != lined[way][end]:
                line = spans[way][end]
                is_walled = self._is_walled(spans, way, line + end).mean() >= 0.6
                if is_walled or not self._is_blank(spans, way, line):
                    break
                spans[way][end] -= step

    def _is_blank(self, spans: Spans, way: int, line: int) -> bool:
        return bool(self._is_plain[way][line, _cells(spans, way)].all())

    def _beyond(self, spans: Spans, lined: Spans, way: int, end: int) -> Beyond:
        along, lines = self._axis(way, *spans[way]), self._axis(1 - way, *spans[1 - way])
        edges, last = self._edges[way], spans[way][end]
        margin = (len(edges) - along.end if end else along.start) / along.pitch
        if margin < _THINNEST_MARGIN:
            return Beyond.NOTHING
        running_on = _lines_running_on(edges, lines, along, end, min(margin, _THINNEST_FRAME))
        wall = self._is_walled(spans, way, last + end).mean()
        if (running_on >= 0.7 and margin >= _THINNEST_FRAME) or (margin >= 1 and wall < 0.2):
            return Beyond.TILES
        is_framed = wall >= 0.8 and running_on < 0.15
        is_plain = margin >= _PAST_A_MIDDLE and _is_plain_beyond(edges, lines, along, end)
        if not (is_framed or is_plain or margin >= 1):
            return Beyond.NOTHING
        if last != lined[way][end] and self._is_blank(spans, way, last):
            return Beyond.VAGUE
        if not is_framed or margin < _THINNEST_FRAME:
            return Beyond.WINDOW
        return Beyond.FRAME if is_plain else Beyond.LINE

    def _crossings(self, spans: Spans, way: int, line: int) -> NDArray[np.bool_]:
        """For each line that could cross this row, whether it does."""
        first, last = spans[1 - way]
        ours = self._strengths[way][spans[way][0] : spans[way][1] + 1, first : last + 2]
        return np.asarray(self._strengths[way][line, first : last + 2] > _faint(ours))

    def _is_walled(self, spans: Spans, way: int, line: int) -> NDArray[np.bool_]:
        """For each cell of this row, whether the boundary before it is drawn."""
        strengths = self._strengths[1 - way][_cells(spans, way)]
        ours = strengths[:, spans[way][0] : spans[way][1] + 2]
        return np.asarray(strengths[:, line] > _faint(ours))

    def _looks_alike(self, spans: Spans, way: int, line: int, end: int) -> bool:
        """Whether this row has lines, or its tiles are like those that are known."""
        if self._crossings(spans, way, line)[1:-1].mean() >= 0.6:
            return True
        first, last = spans[1 - way]
        inside = self._rims[way][spans[way][0] : spans[way][1] + 1, first : last + 1]
        known = inside.reshape(-1, inside.shape[2])
        tiles = self._rims[way][line, first : last + 1]
        is_like = distances(tiles, known[:: 1 + len(known) // 300]).min(axis=1) < _ALIKE
        crossings = self._strengths[way][line, first : last + 2] > 0
        return bool((is_like | crossings[:-1] & crossings[1:]).mean() >= 0.8)

    def _is_in_play(self, spans: Spans, way: int, line: int, end: int) -> bool:
        """Whether this row has lines, or numbers, or is blank with no wall before it.

        No blank touches a hidden tile, so nothing stronger than a faint line can lead to one.
        """
        crossings = self._crossings(spans, way, line)
        if crossings[1:-1].mean() >= 0.6:
            return True
        is_bare = self._is_plain[way][line, _cells(spans, way)] | crossings[:-1] & crossings[1:]
        has_glyph = self._has_glyph(way, line, spans[1 - way][0] + np.flatnonzero(~is_bare))
        if (is_bare.sum() + has_glyph.sum()) / len(is_bare) < 0.85:
            return False
        is_walled = self._is_walled(spans, way, line + 1 - end)
        is_blank = self._is_plain[way][spans[way][end], _cells(spans, way)]
        if is_blank.sum() >= 2 and not is_walled[is_blank].any():
            return True  # The edges of tinted numbers are no wall.
        return bool(is_walled.mean() < 0.25 + 3 * has_glyph.sum() / len(is_bare))

    def _has_glyph(self, way: int, line: int, places: NDArray[np.intp]) -> NDArray[np.bool_]:
        """For these tiles of a row, whether each clearly shows a digit or a flag."""
        unread = places[~self._is_read[way][line, places]]
        if len(unread):
            this, other = self._axis(way, line, line), self._axis(1 - way, unread[0], unread[-1])
            across, down = (this, other) if way else (other, this)
            tiles = tiles_of(self._picture, across, down, SIDE).reshape(-1, SIDE, SIDE, 3)
            chances = glyph_chances(ink_of(tiles[unread - unread[0]]))
            self._is_glyph[way][line, unread] = chances[:, 1 : Glyph.MINE].sum(axis=1) > 0.9
            self._is_read[way][line, unread] = True
        return np.asarray(self._is_glyph[way][line, places])


def _cells(spans: Spans, way: int) -> slice:
    """Those of a row that lie in the board."""
    first, last = spans[1 - way]
    return slice(first, last + 1)


def _lines_running_on(edges: Edges, lines: Axis, along: Axis, end: int, depth: float) -> float:
    """The share of the lines that go on into a part of a cell at that end, about as strongly."""
    steps = along.pitch * np.linspace(0.36 * depth, depth, 4)
    band = np.array([along.end + steps if end else along.start - steps[::-1]], np.float32)
    ours = _line_strengths(edges, lines, _bands(along))
    least = np.maximum(1.5 * _faint(ours), 0.8 * ours[-1 if end else 0])
    # Text has edges everywhere, and so also halfway between the lines.
    halfway = Axis(lines.start + lines.pitch / 2, lines.pitch, lines.count - 1)
    if (_line_strengths(edges, halfway, band) > least[1:]).mean() >= 0.5:
        return 0.5
    return float((_line_strengths(edges, lines, band) > least)[0, 1:-1].mean())


def _is_plain_beyond(edges: Edges, lines: Axis, along: Axis, end: int) -> bool:
    """Whether the strip that would hold the middles of more tiles has nothing on it."""
    steps = along.pitch * np.linspace(0.2, 0.55, 8)
    rows = (along.end + steps if end else along.start - steps).astype(int)
    columns = slice(int(lines.start + lines.pitch / 4), int(lines.end - lines.pitch / 4))
    return bool(edges[rows, columns].max() < _PLAIN)


def _faint(strengths: Array) -> float:
    """What is no line beside these, but the ringing that JPEG puts around one."""
    return 0.4 * float(np.quantile(strengths[strengths > 0], 0.2)) if strengths.any() else 0
