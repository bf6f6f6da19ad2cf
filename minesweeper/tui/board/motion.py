"""A short wave that carries a board from its last picture to the new one."""

from enum import Enum

from minesweeper.clock import Stopwatch
from minesweeper.engine.cell import Cell
from minesweeper.engine.show import EXPLODED, HIDDEN
from minesweeper.tui.board.tiles import FLAG_GLEAM, FLASH, GLEAM, MINE, RIGHT_FLAG
from minesweeper.tui.board.viewport import Placement

MOTION_FRAME = 0.025  # Seconds.
_WAVE = 1.5  # Cells.


class Wave(Enum):
    """By its length in milliseconds."""

    OPENING, LOSS, WIN = 200, 400, 450


class Motion:
    def __init__(self, wave: Wave, origin: Cell, before: dict[int, bytes]) -> None:
        """`before` has the codes of each row that was in sight."""
        self._wave, self._origin, self._before = wave, origin, before
        self._stopwatch = Stopwatch()

    @property
    def share(self) -> float:
        return min(1.0, self._stopwatch.ms / self._wave.value)

    def blend(self, rows: dict[int, bytes], box: Placement) -> dict[int, bytes]:
        if rows.keys() != self._before.keys():  # The board has scrolled.
            return rows
        if self._wave == Wave.WIN:
            return self._sweep(rows)
        shortest = box.grid.shortest  # The wave runs on across a seam.
        across = [shortest((x - self._origin[0], 0))[0] for x in box.xs]
        down = {y: shortest((0, y - self._origin[1]))[1] for y in rows}
        changed = [
            (row, column, abs(complex(across[column], down[row])))
            for row, codes in rows.items()
            if codes != self._before[row]
            for column, (new, old) in enumerate(zip(codes, self._before[row], strict=False))
            if new != old
        ]
        front = self.share * (max((far for *_, far in changed), default=0) + _WAVE)
        shown = {row: bytearray(codes) for row, codes in rows.items()}
        for row, column, far in changed:
            old = self._before[row][column]
            if far > front + _WAVE:
                shown[row][column] = old
            elif far > front and self._wave == Wave.OPENING:
                shown[row][column] = FLASH if old == HIDDEN else old
            elif far > front and rows[row][column] == MINE:
                shown[row][column] = EXPLODED
        return {row: bytes(codes) for row, codes in shown.items()}

    def _sweep(self, rows: dict[int, bytes]) -> dict[int, bytes]:
        """A slanted band of light crosses the board from the left."""
        width = len(next(iter(rows.values())))
        band = max(2, width // 6)
        shown = {}
        front = int(self.share * (width + len(rows) + band))
        for slant, (row, codes) in enumerate(rows.items()):
            start, end = max(0, front - slant - band), max(0, front - slant)
            lit = bytes(FLAG_GLEAM if code == RIGHT_FLAG else GLEAM for code in codes[start:end])
            ahead = bytes(map(_until_swept, self._before[row][end:], codes[end:]))
            shown[row] = codes[:start] + lit + ahead + codes[end + len(ahead) :]
        return shown


def _until_swept(old: int, new: int) -> int:
    return old if new == RIGHT_FLAG else new
