"""What each tile shows, by a small network that was trained on boards drawn in many styles."""

from enum import IntEnum
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from minesweeper.formats.screenshots.tiles import Array

SIDE = 24  # Pixels of a tile, as the network sees it.
_FAINTEST_INK = 30  # Anything fainter is not made stronger, as it may be noise.
_BATCH = 256  # Tiles.


class Glyph(IntEnum):
    """1 to 8 are the digits."""

    NONE = 0
    FLAG = 9
    MINE = 10
    OTHER = 11  # A question mark, a hint's dot, a pointer.


def ink_of(tiles: Array) -> Array:
    """How each pixel differs from its tile's ground, so that no palette matters."""
    ring = np.zeros((SIDE, SIDE), bool)
    ring[1:-1, 1:-1] = True
    ring[6:-6, 6:-6] = False
    change = tiles - np.median(tiles[:, ring], axis=1)[:, None, None]
    strength = np.sqrt((change**2).mean(axis=3, keepdims=True))
    peak = np.maximum(strength[:, 6:-6, 6:-6].max(axis=(1, 2), keepdims=True), _FAINTEST_INK)
    ink = np.concatenate([change, strength], axis=3) / peak
    return np.asarray(ink.clip(-1.5, 1.5), np.float32)


@cache
def _weights() -> list[Array]:
    with (files("minesweeper.formats.screenshots") / "glyphs.npz").open("rb") as file:
        return [array.astype(np.float32) for array in np.load(file).values()]


def _scores(ink: Array) -> Array:
    """Three rounds of a 3x3 convolution and a 2x2 maximum, and then two dense layers."""
    *convolutions, hidden, hidden_bias, last, last_bias = _weights()
    values = ink
    for kernel, bias in zip(convolutions[::2], convolutions[1::2], strict=True):
        count, side = values.shape[:2]
        padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
        windows = sliding_window_view(padded, (3, 3), axis=(1, 2)).transpose(0, 1, 2, 4, 5, 3)
        values = windows.reshape(count * side * side, -1) @ kernel.reshape(-1, len(bias)) + bias
        values = values.reshape(count, side // 2, 2, side // 2, 2, -1).max(axis=(2, 4)).clip(0)
    values = (values.reshape(len(ink), -1) @ hidden + hidden_bias).clip(0)
    return np.asarray(values @ last + last_bias, np.float32)


def glyph_chances(ink: Array) -> Array:
    """For each tile, the chance of each glyph."""
    scores = np.concatenate([_scores(ink[n : n + _BATCH]) for n in range(0, len(ink), _BATCH)])
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)
