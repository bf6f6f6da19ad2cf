"""From a picture to a position, with its open sides and the cells that are in doubt.

A wrong reading that passes as right would kill the player's game, so each step may say that it is
not sure, and the rules of the game check the whole.
"""

import io
import warnings
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageOps

from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.position import Position
from minesweeper.engine.show import HIDDEN
from minesweeper.engine.sides import ALL_SIDES, Side, Sides
from minesweeper.engine.usual_levels import is_usual_size, is_whole_level
from minesweeper.errors import InputError
from minesweeper.formats.pictures import Look
from minesweeper.formats.screenshots.extent import SMALLEST
from minesweeper.formats.screenshots.faces import Faces
from minesweeper.formats.screenshots.lattice import lattices
from minesweeper.formats.screenshots.tiles import FRAMED, Beyond, Lattice
from minesweeper.proofs.search import clash
from minesweeper.solver.analysis import fits, survey

MOST_PIXELS = 40_000_000
MOST_CELLS = 10_000
_WORKING_PIXELS = 9_000_000  # A larger picture is halved first.
_FEW_DIGITS = 5
_SAME_COLOUR = 12  # Levels.
_NO_BOARD = (
    "no Minesweeper board was found in this picture; it must show 4x4 tiles or more, not too "
    "small. For a game in a terminal, paste its text"
)
_FINISHED = "the game in this picture is over, so there is no move to find"


class Reading(NamedTuple):
    position: Position  # With no mine count.
    doubts: dict[Cell, Look]


class _Attempt(NamedTuple):
    """What one lattice gives."""

    digits: int  # That can be trusted.
    size: tuple[int, int]
    is_whole: bool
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
        if not (self.is_whole and is_usual_size(*self.size)):
            return False
        if not self.reading:
            return self.digits >= _FEW_DIGITS
        return not self.reading.doubts or self.digits >= _FEW_DIGITS + len(self.reading.doubts)


def read_screenshot(data: bytes, sides: Sides | None = None) -> Reading:
    """`sides` are the open ones, where the player has named them."""
    picture, attempts = _decoded(data), list[_Attempt]()
    for lattice in lattices(picture):
        if lattice.is_a_guess and any(one.reading and not one.reading.doubts for one in attempts):
            continue
        if attempt := _attempt(picture, lattice, sides):
            attempts.append(attempt)
            if attempt.is_convincing:
                break
    if not attempts:
        raise InputError(_NO_BOARD)
    best = max(attempts, key=lambda attempt: attempt.merit)
    if not best.reading:
        raise InputError(best.refusal)
    most_digits = max(attempt.digits for attempt in attempts)
    if sides is None and not best.is_convincing and most_digits > best.digits + _FEW_DIGITS:
        # Another lattice has more of the board.
        return best.reading._replace(position=best.reading.position.with_open_sides(ALL_SIDES))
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


def _attempt(picture: Image.Image, lattice: Lattice, sides: Sides | None) -> _Attempt | None:
    """None where the lattice is no board."""
    size = width, height = lattice.size
    if max(size) > 255 or width * height > MOST_CELLS or min(size) < SMALLEST:
        return None
    faces = Faces(picture, lattice, _open_sides(picture, lattice) if sides is None else sides)
    may_be_askew = lattice.is_a_guess or (faces.open_sides and not is_whole_level(*size))
    if not faces.is_a_board() or (may_be_askew and not faces.are_clear()):
        return None
    if faces.open_sides or not is_usual_size(*size):
        if stray := _stray_side(faces, lattice):
            return _attempt(picture, lattice.without_line(stray), sides)
        if sides is None:
            faces.open_sides += faces.sides_with_tiles_beyond(picture, lattice)
    if sides is None and faces.open_sides and not fits(faces.trusted_position()):
        faces.open_sides = ALL_SIDES  # What was taken for a frame may be something over the board.
    attempt = _Attempt(len(faces.numbers), size, not faces.open_sides, None)
    faces.settle_by_the_rules()
    if mines := faces.mines_shown():
        return attempt._replace(refusal=_FINISHED if mines[1:] else _one_mine(*mines))
    position = faces.trusted_position()
    try:
        found = survey(position)
    except InputError:
        faces.doubt(list(map(position.grid.cell, clash(position)[0])))
        return attempt._replace(reading=Reading(faces.position(), faces.looks_in_doubt()))
    faces.settle_as_hidden(list(map(position.grid.cell, found.mines)))
    is_won = len(found.mines) == len(found.chances) or HIDDEN not in faces.show
    if is_won and attempt.is_whole and attempt.digits and not faces.doubts:
        return attempt._replace(refusal=_FINISHED)
    return attempt._replace(reading=Reading(faces.position(), faces.looks_in_doubt()))


def _stray_side(faces: Faces, lattice: Lattice) -> Side | None:
    """One whose last line may be no part of the board."""
    for side, beyond in lattice.beyond.items():
        may_be_the_window = beyond in (Beyond.VAGUE, Beyond.UNSEEN) and faces.is_blank(side)
        if may_be_the_window or faces.is_strange(side):
            return side
    return None


def _open_sides(picture: Image.Image, lattice: Lattice) -> Sides:
    """The less likely a part is to have this size, the less it takes to call the board whole."""
    seen = set(lattice.beyond.values())
    if is_usual_size(*lattice.size) and seen <= {*FRAMED, Beyond.WINDOW, Beyond.VAGUE}:
        return ()
    if is_whole_level(*lattice.size) and seen.isdisjoint({Beyond.TILES, Beyond.UNSEEN}):
        return ()
    framed = FRAMED if seen <= FRAMED else {Beyond.FRAME}
    # A toolbar over the board looks like a frame, but it does not go round a corner.
    walls = set[Side]()
    for corner in pairwise((*Side, Side.TOP)):
        if all(lattice.beyond[side] in framed for side in corner):
            one, other = (lattice.colour_beyond(picture, side) for side in corner)
            if abs(one - other).max() < _SAME_COLOUR:
                walls.update(corner)
    return tuple(side for side in Side if side not in walls)


def _one_mine(cell: Cell) -> str:
    return (
        f"the game in this picture is over, as {cell_name(cell)} shows a mine; "
        "if that is only drawn on it, use a picture without the drawing"
    )
