"""Finding the boards in a picture: the rectangles in which lines repeat both across and down."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from minesweeper.engine.sides import Side
from minesweeper.formats.screenshots.extent import SMALLEST, STRONG_EDGE, Cells
from minesweeper.formats.screenshots.tiles import FRAMED, Array, Axis, Beyond, Box, Lattice

_PATCH = 128  # Pixels. Each is searched for pitches of 8 to 32, at each of several scales.
_PITCHES = range(8, 34)
_REPEATS = 0.2  # The least correlation of a patch with itself, one pitch along.
_NOISE = 1.0  # Keeps the faint blocks of a JPEG from passing for tiles.
_MOST_SEEDS = 12
_MOST_TILES_ALONG = 260  # A picture's longer side: 16 pixels each on a 4K screen.
_MOST_TILES_OF_A_CROP = 20
_MOST_SEARCHED = 1500  # Tiles, over all the lattices that are tried.

# From edges by row, place in it, column and place in it: how likely each place is a tile's side.
Sides = Callable[[NDArray[np.uint8]], Array]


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
    return np.minimum(edges, STRONG_EDGE, out=edges)


def lattices(picture: Image.Image) -> Iterator[Lattice]:
    """The likeliest first."""
    factors = [factor for factor in (1, 2, 4, 8, 16) if min(picture.size) >= 32 * factor]
    scales = [_Scale(picture, factor) for factor in factors]
    seeds = [seed for scale in scales for seed in _seeds(scale)]
    seeds = [seed for seed in seeds if seed.pitch_x * _MOST_TILES_ALONG >= max(picture.size)]
    searched = 0
    for number in range(_MOST_SEEDS):
        if not seeds or searched > _MOST_SEARCHED:
            return
        seed = _best(seeds)
        fine_enough = [scale for scale in scales if seed.pitch_x >= 16 * scale.factor]
        scale = (fine_enough or scales[:1])[-1]
        lattice = _grown(seed, scale, _by_lines) or _grown(seed, scale, _by_digits)
        reach = 4 * seed.pitch_x
        box = (
            lattice.box
            if lattice
            else (seed.x - reach, seed.y - reach, seed.x + reach, seed.y + reach)
        )
        seeds = [one for one in seeds if one is not seed and not _is_covered(one, seed, box)]
        if lattice:
            searched += lattice.across.count * lattice.down.count
            yield lattice
        if number == 0 and max(picture.size) < _MOST_TILES_OF_A_CROP * seed.pitch_x:
            for guess in _all_over(seed, scale):
                if not (lattice and _passes_a_frame(guess, lattice)):
                    yield guess


def _all_over(seed: _Seed, scale: _Scale) -> Iterator[Lattice]:
    """A small picture may be all board, with too few lines to follow."""
    pitch_x, pitch_y = seed.pitch_x / scale.factor, seed.pitch_y / scale.factor
    width, height = scale.picture.size
    for sides in _by_lines, _by_digits:
        across = _fitted(scale.upright, 0, pitch_x, pitch_y, 0.08, sides)
        down = _fitted(scale.level, 0, pitch_y, pitch_x, 0.08, sides)
        if across and down:
            across, down = across.between(0, width, width), down.between(0, height, height)
            beyond = dict.fromkeys(Side, Beyond.UNSEEN)
            yield Lattice(across.scaled(scale.factor), down.scaled(scale.factor), beyond)


def _passes_a_frame(guess: Lattice, followed: Lattice) -> bool:
    """The window beyond a frame would be read as a line of hidden cells."""
    past = {
        Side.TOP: followed.down.start - guess.down.start,
        Side.RIGHT: guess.across.end - followed.across.end,
        Side.BOTTOM: guess.down.end - followed.down.end,
        Side.LEFT: followed.across.start - guess.across.start,
    }
    framed = [side for side in Side if followed.beyond[side] in FRAMED]
    return any(past[side] > guess.across.pitch / 2 for side in framed)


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
    weights = scores**3 * np.exp(0.7 * pitches)  # Small tiles are seen by more patches.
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


def _grown(seed: _Seed, scale: _Scale, sides: Sides) -> Lattice | None:
    """Fit the lines around the seed, see how far they run, and fit them again over all that."""
    x, y, pitch_x, pitch_y = (value / scale.factor for value in seed[1:])
    box, leeway = (x - 4 * pitch_x, y - 4 * pitch_y, x + 4 * pitch_x, y + 4 * pitch_y), 0.08
    lattice = None
    for _ in range(5):
        left, top, right, bottom = (max(0, round(side)) for side in box)
        across = _fitted(
            scale.upright[top:bottom, left:right], left, pitch_x, pitch_y, leeway, sides
        )
        down = _fitted(scale.level[left:right, top:bottom], top, pitch_y, pitch_x, leeway, sides)
        if not (across and down):
            return None
        reach = 3 * max(right - left, bottom - top) if lattice else 10 * pitch_x
        across = across.between(x - reach, x + reach, scale.picture.width)
        down = down.between(y - reach, y + reach, scale.picture.height)
        if min(across.count, down.count) < SMALLEST:
            return None
        cells = Cells(scale.picture, (scale.upright, scale.level), across, down)
        earlier, lattice = lattice, cells.board_around(x, y)
        if not lattice:
            return None
        box, pitch_x, pitch_y, leeway = lattice.box, across.pitch, down.pitch, 0.015
        if earlier and earlier.size == lattice.size:
            break
    assert lattice
    across, down = lattice.across.scaled(scale.factor), lattice.down.scaled(scale.factor)
    return lattice._replace(across=across, down=down)


def _fitted(
    edges: NDArray[np.uint8],
    offset: int,
    pitch: float,
    other_pitch: float,
    leeway: float,
    sides: Sides,
) -> Axis | None:
    """The upright lines of one part of the picture.

    The pitch is the one at which the edges add up most sharply.
    """
    height, width = edges.shape
    if width < 3 * pitch or height < 2 * other_pitch:
        return None
    profile = edges.mean(axis=0, dtype=np.float32)
    profile -= profile.mean()
    pitches = pitch * (1 + leeway * np.linspace(-1, 1, 61))
    wave = np.exp(2j * np.pi * np.arange(width) / pitches[:, None]).astype(np.complex64)
    harmonics = range(1, min(8, max(4, int(pitch / 3))))
    sharpness = np.sum([np.abs(wave**n @ profile) ** 2 for n in harmonics], axis=0)
    pitch = float(pitches[sharpness.argmax()])
    steps = 24
    columns = (np.arange(int((width - 1) / pitch) * steps) * pitch / steps + 0.5).astype(int)
    rows = (np.arange(int(height / other_pitch) * 12) * other_pitch / 12).astype(int)
    tiles = edges[rows][:, columns].reshape(-1, 12, len(columns) // steps, steps)
    lines = sides(tiles)
    turn = np.angle((lines - lines.min()) @ np.exp(2j * np.pi * np.arange(steps) / steps))
    return Axis(offset + float(turn) / (2 * np.pi) * pitch + 0.5, pitch, 0)


def _by_lines(tiles: NDArray[np.uint8]) -> Array:
    """The edge that most tiles have along most of their height, which a digit's strokes are not."""
    usual = np.median(tiles, axis=(0, 2)) + 0.3 * tiles.mean(axis=(0, 2))
    return np.asarray(np.quantile(usual, 0.3, axis=0), np.float32)


def _by_digits(tiles: NDArray[np.uint8]) -> Array:
    """Where open tiles have no lines, their sides lie between the digits."""
    return np.asarray(-tiles.mean(axis=(0, 1, 2)), np.float32)
