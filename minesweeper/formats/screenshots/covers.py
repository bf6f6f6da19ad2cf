"""The tiles that something lies over, such as a phone's button. What they show is unknown."""

import numpy as np
from numpy.typing import NDArray

from minesweeper.engine.grid import Grid
from minesweeper.formats.screenshots.tiles import Array, distances

_SAME_LOOK = 10.0  # Between two rims, in levels of colour.
_OTHER_COLOUR = 35  # In one place of two rims.
_COMMON = 4  # Tiles with one look.
_FEWEST_CUT = 3  # Tiles that the outline of a cover runs through.


def covered_tiles(grid: Grid, rims: Array, is_readable: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A game draws its tiles in a few ways. A cover leaves a cluster that fits those in part."""
    covered = np.zeros(len(rims), bool)
    sample = rims[:: 1 + len(rims) // 600]
    common = sample[(distances(sample, sample) < _SAME_LOOK).sum(axis=1) >= _COMMON]
    if not len(common):
        return covered
    rare = np.flatnonzero((distances(rims, common).min(axis=1) >= _SAME_LOOK) & ~is_readable)
    foreign = {}  # By index: the tile, and how much of its rim no common look explains.
    for tile in rare.tolist():
        apart = np.abs(common - rims[tile]).reshape(len(common), -1, 3).max(axis=2)
        share = (apart > _OTHER_COLOUR).mean(axis=1).min()
        if share > 0.05:
            row, column = divmod(tile, grid.width)
            foreign[grid.index(column + 1, row + 1)] = tile, share
    for cluster in grid.patches(grid.bits_at(foreign)):
        tiles, shares = zip(*map(foreign.__getitem__, cluster), strict=True)
        if sum(share < 0.9 for share in shares) >= _FEWEST_CUT:
            covered[list(tiles)] = True
    return covered
