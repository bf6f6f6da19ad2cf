"""Finding the boards in a picture: the rectangles in which lines repeat both across and down."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[np.float32]
Box = tuple[float, float, float, float]  # Left, top, right and bottom.

_PATCH = 128  # Pixels. Each is searched for pitches of 8 to 32, at each of several scales.
_PITCHES = range(8, 34)
_STRONG_EDGE = 32  # Any stronger counts no more, so that faint lines are heard beside text.
_REPEATS = 0.2  # The least correlation of a patch with itself, one pitch along.
_NOISE = 1.0  # Keeps the faint blocks of a JPEG from passing for tiles.
_MOST_SEEDS = 8
_MOST_TILES_ALONG = 260  # A picture's longer side: 16 pixels each on a 4K screen.
_MOST_SEARCHED = 30_000  # Tiles, over all the lattices that are tried.
_FAINTEST_LINE = 2.5
_SMALLEST = 4  # Cells a side.
_ALIKE = 5.0  # Between the rims of two tiles, in levels of colour.


class Axis(NamedTuple):
    """Lines at `start + n * pitch`, with the board's `count` cells after the first."""

    start: float
    pitch: float
    count: int  # type: ignore[assignment]

    @property
    def end(self) -> float:
        return self.start + self.count * self.pitch

    def scaled(self, factor: float) -> "Axis":
        return Axis(self.start * factor, self.pitch * factor, self.count)

    def within(self, length: int) -> "Axis":
        """All its cells that lie in a picture of this length, give or take a sliver."""
        sliver = 0.15 * self.pitch
        start = (self.start + sliver) % self.pitch - sliver
        return Axis(start, self.pitch, int((length + sliver - start) / self.pitch))


class Lattice(NamedTuple):
    across: Axis
    down: Axis
    is_cut_off: bool = False  # Its lines run on past its last whole cell.

    @property
    def box(self) -> Box:
        return self.across.start, self.down.start, self.across.end, self.down.end


class _Seed(NamedTuple):
    score: float
    x: float
    y: float
    pitch_x: float
    pitch_y: float


class _Scale:
    """The picture at one size, with how sharply it changes at each pixel."""

    def __init__(self, picture: Image.Image, factor: int) -> None:
        self.factor = factor
        self.picture = picture.reduce(factor) if factor > 1 else picture
        bands = [np.asarray(band) for band in self.picture.split()]
        self.upright = _edges(bands)  # Of the lines that run down.
        self.level = _edges([band.T for band in bands])  # Turned, so both are read alike.


def _edges(bands: list[NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """Between each pixel and the one before it, and over two pixels for an edge that is blurred."""
    edges = np.zeros_like(bands[0])
    for band in bands:
        for gap in (1, 2):
            left, right = band[:, :-gap], band[:, gap:]
            change = np.maximum(left, right) - np.minimum(left, right)
            inner = edges[:, 1 : 1 + change.shape[1]]
            np.maximum(inner, change, out=inner)
    return np.minimum(edges, _STRONG_EDGE, out=edges)


def lattices(picture: Image.Image) -> Iterator[Lattice]:
    """The likeliest first."""
    factors = [factor for factor in (1, 2, 4, 8, 16) if min(picture.size) >= 32 * factor]
    scales = [_Scale(picture, factor) for factor in factors]
    seeds = [seed for scale in scales for seed in _seeds(scale)]
    seeds = [seed for seed in seeds if seed.pitch_x * _MOST_TILES_ALONG >= max(picture.size)]
    searched = 0.0
    for _ in range(_MOST_SEEDS):
        if not seeds or searched > _MOST_SEARCHED:
            return
        seed = _best(seeds)
        searched += picture.width * picture.height / (seed.pitch_x * seed.pitch_y)
        fine_enough = [scale for scale in scales if seed.pitch_x >= 16 * scale.factor]
        lattice = _grown(seed, (fine_enough or scales[:1])[-1])
        reach = 4 * seed.pitch_x
        box = (
            lattice.box
            if lattice
            else (seed.x - reach, seed.y - reach, seed.x + reach, seed.y + reach)
        )
        seeds = [one for one in seeds if one is not seed and not _is_covered(one, seed, box)]
        if lattice:
            yield lattice


def _is_covered(one: _Seed, seed: _Seed, box: Box) -> bool:
    margin = 4 * seed.pitch_x
    inside = (
        box[0] - margin <= one.x <= box[2] + margin and box[1] - margin <= one.y <= box[3] + margin
    )
    return inside and abs(one.pitch_x / seed.pitch_x - 1) < 0.15


def _best(seeds: list[_Seed]) -> _Seed:
    """The clearest patch of the pitch that most patches have."""
    pitches = np.log([seed.pitch_x for seed in seeds])
    scores = np.array([seed.score for seed in seeds])
    kinds = np.unique(pitches)
    weights = scores**3 * np.exp(pitches / 2)  # Small tiles are seen by more patches.
    support = (np.abs(kinds[:, None] - pitches) < 0.08) @ weights
    fitting = np.abs(pitches - kinds[support.argmax()]) < 0.08
    return seeds[int((scores * fitting).argmax())]


def _seeds(scale: _Scale) -> Iterator[_Seed]:
    """The patches that repeat at about the same pitch both ways."""
    pitch_x, score_x = _repeats(scale.upright)
    pitch_y, score_y = (values.T for values in _repeats(scale.level))
    scores = np.minimum(score_x, score_y)
    is_square = np.abs(np.log(pitch_x / pitch_y)) < 0.25
    height, width = scale.upright.shape
    for row, column in zip(*np.nonzero(is_square & (scores > _REPEATS)), strict=True):
        x = min((column + 1) * _PATCH / 2, (column * _PATCH / 2 + width) / 2)
        y = min((row + 1) * _PATCH / 2, (row * _PATCH / 2 + height) / 2)
        place = x, y, pitch_x[row, column], pitch_y[row, column]
        yield _Seed(float(scores[row, column]), *(float(n) * scale.factor for n in place))


def _repeats(edges: NDArray[np.uint8]) -> tuple[NDArray[np.int64], Array]:
    """For each patch, the shortest pitch at which its upright edges repeat, and how well."""
    half = _PATCH // 2
    padded = np.pad(edges, [(0, max(_PATCH - size, -size % half)) for size in edges.shape])
    strips = padded.reshape(-1, half, padded.shape[1]).sum(axis=1, dtype=np.float32)
    profiles = sliding_window_view(strips[:-1] + strips[1:], _PATCH, axis=1)[:, ::half] / _PATCH
    profiles = profiles - profiles.mean(axis=2, keepdims=True)
    echo = np.fft.irfft(np.abs(np.fft.rfft(profiles, 2 * _PATCH)) ** 2)[..., : _PITCHES.stop + 1]
    echo /= (_PATCH - np.arange(echo.shape[2])) * (echo[..., :1] / _PATCH + _NOISE)
    inner = echo[..., _PITCHES.start : -1]
    is_peak = (inner >= echo[..., _PITCHES.start - 1 : -2]) & (
        inner >= echo[..., _PITCHES.start + 1 :]
    )
    peaks = inner * is_peak
    best = peaks.max(axis=2)
    return (peaks >= 0.7 * best[..., None]).argmax(axis=2) + _PITCHES.start, best


def _grown(seed: _Seed, scale: _Scale) -> Lattice | None:
    """Fit the lines around the seed, see how far they run, and fit them again over all that."""
    x, y, pitch_x, pitch_y = (value / scale.factor for value in seed[1:])
    box, leeway = (x - 4 * pitch_x, y - 4 * pitch_y, x + 4 * pitch_x, y + 4 * pitch_y), 0.08
    lattice = None
    for _ in range(4):
        left, top, right, bottom = (max(0, round(side)) for side in box)
        across = _fitted(scale.upright[top:bottom, left:right], left, pitch_x, pitch_y, leeway)
        down = _fitted(scale.level[left:right, top:bottom], top, pitch_y, pitch_x, leeway)
        if not (across and down):
            return None
        earlier, lattice = lattice, _Cells(scale, across, down).board_around(x, y)
        if not lattice:
            return None
        box, pitch_x, pitch_y, leeway = lattice.box, across.pitch, down.pitch, 0.015
        if earlier and (earlier.across.count, earlier.down.count) == (
            lattice.across.count,
            lattice.down.count,
        ):
            break
    assert lattice
    return Lattice(
        lattice.across.scaled(scale.factor), lattice.down.scaled(scale.factor), lattice.is_cut_off
    )


def _fitted(
    edges: NDArray[np.uint8], offset: int, pitch: float, other_pitch: float, leeway: float
) -> Axis | None:
    """The upright lines of one part of the picture.

    The pitch is the one at which the edges add up most sharply. A tile's side is the edge that most
    tiles have along most of their height, which a digit's strokes are not.
    """
    height, width = edges.shape
    if width < 3 * pitch or height < 2 * other_pitch:
        return None
    profile = edges.mean(axis=0, dtype=np.float32)
    profile -= profile.mean()
    pitches = pitch * (1 + leeway * np.linspace(-1, 1, 61))
    wave = np.exp(2j * np.pi * np.arange(width) / pitches[:, None]).astype(np.complex64)
    sharpness = np.sum([np.abs(wave**n @ profile) ** 2 for n in (1, 2, 3)], axis=0)
    pitch = float(pitches[sharpness.argmax()])
    steps = 24
    columns = (np.arange(int((width - 1) / pitch) * steps) * pitch / steps + 0.5).astype(int)
    rows = (np.arange(int(height / other_pitch) * 12) * other_pitch / 12).astype(int)
    tiles = edges[rows][:, columns].reshape(-1, 12, len(columns) // steps, steps)
    usual = np.median(tiles, axis=(0, 2)) + 0.3 * tiles.mean(axis=(0, 2))
    lines = np.quantile(usual, 0.3, axis=0)
    turn = np.angle((lines - lines.min()) @ np.exp(2j * np.pi * np.arange(steps) / steps))
    return Axis(offset + float(turn) / (2 * np.pi) * pitch + 0.5, pitch, 0)


def tiles_of(picture: Image.Image, across: Axis, down: Axis, side: int) -> Array:
    """By row and column, each scaled to so many pixels a side."""
    margin = 2 + int(0.2 * max(across.pitch, down.pitch))
    left, top = int(across.start) - margin, int(down.start) - margin
    part = picture.crop((left, top, int(across.end) + margin, int(down.end) + margin))
    box = across.start - left, down.start - top, across.end - left, down.end - top
    scaled = part.resize((side * across.count, side * down.count), Image.Resampling.BILINEAR, box)
    tiles = np.asarray(scaled, np.float32).reshape(down.count, side, across.count, side, 3)
    return tiles.transpose(0, 2, 1, 3, 4)


def _line_strengths(edges: NDArray[np.uint8], lines: Axis, bands: Array) -> Array:
    """Of each upright line in each band, or 0. A band is three stretches, by first and last
    row, and a line must run through them all."""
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
    least = np.clip(1.5 * flat, _FAINTEST_LINE, 0.93 * _STRONG_EDGE)
    return np.asarray(line * (line > least), np.float32)


def _bands(axis: Axis) -> Array:
    starts = axis.start + axis.pitch * np.arange(axis.count)
    return (starts[:, None] + axis.pitch * np.linspace(0.22, 0.78, 4)).astype(np.float32)


class _Cells:
    """The whole picture, cut along a lattice's lines."""

    def __init__(self, scale: _Scale, across: Axis, down: Axis) -> None:
        self._scale = scale
        self._axes = down, across = (
            down.within(scale.picture.height),
            across.within(scale.picture.width),
        )
        # For a row to be the board's, upright lines must cross it. For a column, level ones must.
        self._strengths = (
            _line_strengths(scale.upright, across, _bands(down)),
            _line_strengths(scale.level, down, _bands(across)),
        )
        self._crossed = self._strengths[0] > 0, self._strengths[1] > 0
        tiles = tiles_of(scale.picture, across, down, 8)
        rim = np.ones((8, 8), bool)
        rim[2:6, 2:6] = rim[0] = rim[-1] = rim[:, 0] = rim[:, -1] = False
        rims = tiles[:, :, rim].reshape(down.count, across.count, -1)
        self._rims = rims, rims.transpose(1, 0, 2)
        self._is_plain = np.ptp(tiles[:, :, 1:7, 1:7], axis=(2, 3)).max(axis=2) < 12

    def board_around(self, x: float, y: float) -> Lattice | None:
        down, across = self._axes
        if min(down.count, across.count) < _SMALLEST:
            return None
        spans = self._first_block(
            int((y - down.start) / down.pitch), int((x - across.start) / across.pitch)
        )
        while any([self._extend(spans, way, end) for way in (0, 1) for end in (0, 1)]):  # noqa: C419
            pass
        for way in (0, 1):
            for end in (0, 1):
                self._trim(spans, way, end)
        found = [
            Axis(axis.start + first * axis.pitch, axis.pitch, last - first + 1)
            for axis, (first, last) in zip(self._axes, spans, strict=True)
        ]
        if min(axis.count for axis in found) < _SMALLEST:
            return None
        is_cut_off = self._runs_on(self._scale.upright, found[1], found[0])
        is_cut_off |= self._runs_on(self._scale.level, found[0], found[1])
        return Lattice(found[1], found[0], is_cut_off)

    def _first_block(self, row: int, column: int) -> list[list[int]]:
        """The three by three cells near there that have the most lines."""
        upright, level = self._crossed[0], self._crossed[1].T
        sides = upright[:, :-1].astype(int) + upright[:, 1:] + level[:-1] + level[1:]
        blocks = sliding_window_view(sides, (3, 3)).sum(axis=(2, 3))
        rows, columns = np.indices(blocks.shape)
        apart = np.hypot(rows + 1 - row, columns + 1 - column)
        top, left = np.unravel_index(
            (blocks - 0.7 * apart - 99 * (apart > 6)).argmax(), blocks.shape
        )
        return [[int(top), int(top) + 2], [int(left), int(left) + 2]]

    def _extend(self, spans: list[list[int]], way: int, end: int) -> bool:
        """Take in the next row (way 0) or column, if it has lines or its tiles are like ours."""
        line = spans[way][end] + (1 if end else -1)
        if not 0 <= line < self._axes[way].count:
            return False
        first, last = spans[1 - way]
        crossings = self._crossed[way][line, first : last + 2]
        ours = self._strengths[way][spans[way][0] : spans[way][1] + 1, first : last + 2]
        if np.mean(self._strengths[way][line, first + 1 : last + 1] > _faint(ours)) < 0.6:
            inside = self._rims[way][spans[way][0] : spans[way][1] + 1, first : last + 1]
            known = inside.reshape(-1, inside.shape[2])
            tiles = self._rims[way][line, first : last + 1]
            is_like = distances(tiles, known[:: 1 + len(known) // 300]).min(axis=1) < _ALIKE
            if (is_like | crossings[:-1] & crossings[1:]).mean() < 0.8:
                return False
        spans[way][end] = line
        return True

    def _trim(self, spans: list[list[int]], way: int, end: int) -> None:
        """Plain tiles with no lines are the window around the board, unless edges close them in on
        all three sides."""
        (first, last), grown = spans[1 - way], spans[way][end]
        plain = (self._is_plain.T if way else self._is_plain)[:, first : last + 1].all(axis=1)
        lined = self._crossed[way][:, first + 1 : max(last, first + 1) + 1].mean(axis=1)
        while (
            spans[way][0] < spans[way][1]
            and plain[spans[way][end]]
            and lined[spans[way][end]] < 0.25
        ):
            spans[way][end] += -1 if end else 1
        has_sides = self._crossed[way][grown, [first, last + 1]].all()
        if has_sides and self._crossed[1 - way][first : last + 1, grown + end].mean() >= 0.6:
            spans[way][end] = grown

    @staticmethod
    def _runs_on(edges: NDArray[np.uint8], lines: Axis, along: Axis) -> bool:
        """Whether the lines go on into a part of a cell, at either end."""
        steps = along.pitch * np.linspace(0.12, 0.33, 4)
        bands = np.array([along.start - steps[::-1], along.end + steps], np.float32)
        is_there = (bands[:, 0] >= 0) & (bands[:, -1] <= edges.shape[0])
        ours = _line_strengths(edges, lines, _bands(along))
        goes_on = _line_strengths(edges, lines, bands)[:, 1:-1] > 1.5 * _faint(ours)
        return bool((is_there & (goes_on.mean(axis=1) >= 0.7)).any())


def _faint(strengths: Array) -> float:
    """What is no line beside these, but the ringing that JPEG puts around one."""
    return 0.4 * float(np.quantile(strengths[strengths > 0], 0.2)) if strengths.any() else 0


def distances(some: Array, others: Array) -> Array:
    """Between each of some and each of the others, as a root mean square."""
    squares = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return np.asarray(np.sqrt(np.maximum(squares, 0) / some.shape[1]), np.float32)
