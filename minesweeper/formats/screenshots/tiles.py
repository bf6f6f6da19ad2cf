"""A lattice of lines over a picture, and the tiles that it cuts out."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minesweeper.engine.sides import Side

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


class Beyond(Enum):
    """What the picture shows past a side of a lattice."""

    FRAME = auto()  # A line along the side, and then a bare strip: no tiles, or only blank ones.
    LINE = auto()  # The same, but the strip is thin or has something on it.
    WINDOW = auto()  # No tiles, but no clear frame either.
    VAGUE = auto()  # The same, where the last line has no lines: if blank, it may be the window.
    NOTHING = auto()  # The picture ends too soon to tell.
    UNSEEN = auto()  # Nobody has looked, not even whether the last line is the board's.
    TILES = auto()


FRAMED = frozenset({Beyond.FRAME, Beyond.LINE})


class Lattice(NamedTuple):
    across: Axis
    down: Axis
    beyond: Mapping[Side, Beyond] = dict.fromkeys(Side, Beyond.FRAME)

    @property
    def size(self) -> tuple[int, int]:
        return self.across.count, self.down.count

    @property
    def is_a_guess(self) -> bool:
        """Whether it was laid over the whole picture, for want of lines to follow."""
        return Beyond.UNSEEN in self.beyond.values()

    def colour_beyond(self, picture: Image.Image, side: Side) -> Array:
        """A little way out, past a frame's bevel."""
        left, top, right, bottom = self.box
        near, far = 0.24 * self.across.pitch, 0.32 * self.across.pitch + 1
        strips = {
            Side.TOP: (left, top - far, right, top - near),
            Side.RIGHT: (right + near, top, right + far, bottom),
            Side.BOTTOM: (left, bottom + near, right, bottom + far),
            Side.LEFT: (left - far, top, left - near, bottom),
        }
        return np.asarray(
            np.median(np.asarray(picture.crop(strips[side])), axis=(0, 1)), np.float32
        )

    def without_line(self, side: Side) -> "Lattice":
        """Less its outermost row or column there."""
        is_row = side in (Side.TOP, Side.BOTTOM)
        start, pitch, count = self.down if is_row else self.across
        if side in (Side.TOP, Side.LEFT):
            start += pitch
        axis = Axis(start, pitch, count - 1)
        across, down = (self.across, axis) if is_row else (axis, self.down)
        beyond = self.beyond[side] if self.beyond[side] == Beyond.UNSEEN else Beyond.NOTHING
        return Lattice(across, down, {**self.beyond, side: beyond})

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
