"""A lattice of lines over a picture, and the tiles that it cuts out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[np.float32]
Box = tuple[float, float, float, float]  # Left, top, right and bottom.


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

    def between(self, first: float, last: float, length: int) -> "Axis":
        """All its cells there that lie in a picture of this length, give or take a sliver."""
        sliver = 0.15 * self.pitch
        first, last = max(0, first) - sliver, min(length, last) + sliver
        start = first + (self.start - first) % self.pitch
        return Axis(start, self.pitch, int((last - start) / self.pitch))


class Lattice(NamedTuple):
    across: Axis
    down: Axis
    is_cut_off: bool = False  # Its lines run on past its last whole cell.
    is_vague: bool = False  # A side of it is blank and has no lines, so it may be the window.

    @property
    def size(self) -> tuple[int, int]:
        return self.across.count, self.down.count

    @property
    def box(self) -> Box:
        return self.across.start, self.down.start, self.across.end, self.down.end


def tiles_of(picture: Image.Image, across: Axis, down: Axis, side: int) -> Array:
    """By row and column, each scaled to so many pixels a side."""
    margin = 2 + int(0.2 * max(across.pitch, down.pitch))
    left, top = int(across.start) - margin, int(down.start) - margin
    part = picture.crop((left, top, int(across.end) + margin, int(down.end) + margin))
    box = across.start - left, down.start - top, across.end - left, down.end - top
    scaled = part.resize((side * across.count, side * down.count), Image.Resampling.BILINEAR, box)
    tiles = np.asarray(scaled, np.float32).reshape(down.count, side, across.count, side, 3)
    return tiles.transpose(0, 2, 1, 3, 4)


def distances(some: Array, others: Array) -> Array:
    """Between each of some and each of the others, as a root mean square."""
    squares = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * some @ others.T
    return np.asarray(np.sqrt(np.maximum(squares, 0) / some.shape[1]), np.float32)
