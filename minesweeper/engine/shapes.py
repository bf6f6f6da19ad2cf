"""The shapes that a board may have. A shape says which cells touch, and nothing else does."""

from typing import NamedTuple

from minesweeper.errors import InputError, quoted

Step = tuple[float, int]  # Columns to the right, and rows down.


class Shape(NamedTuple):
    """A cell has at most eight neighbours, and for each step there is the step back.

    A step of half a column means that even rows lie half a cell to the right.
    """

    about: str  # For the player.
    steps: tuple[Step, ...]
    mines: tuple[int, int, int]  # Of the three levels.
    wraps: bool = False  # Opposite edges are joined.

    @property
    def is_staggered(self) -> bool:
        return any(dx % 1 for dx, _ in self.steps)

    @property
    def touches_block(self) -> bool:
        """Whether a cell touches the eight around it. The named patterns rest on that."""
        return self.steps == _BLOCK


_BLOCK = (-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)
_HEXAGON = (-0.5, -1), (0.5, -1), (-1, 0), (1, 0), (-0.5, 1), (0.5, 1)
_KNIGHT = (-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2)

SQUARE = "square"
SHAPES = {
    SQUARE: Shape("A cell touches the eight around it.", _BLOCK, (10, 40, 99)),
    "hex": Shape(
        "A cell touches six: two beside it, two above and two below.", _HEXAGON, (12, 42, 98)
    ),
    "torus": Shape(
        "Opposite edges are joined, so each cell touches eight.", _BLOCK, (13, 61, 128), True
    ),
    "knight": Shape("A cell touches those a knight's move away.", _KNIGHT, (14, 48, 124)),
}


def read_shape(text: object) -> str:
    name = str(text).strip().lower()
    if name not in SHAPES:
        raise InputError(f"{quoted(text)} is not a shape; use {', '.join(SHAPES)}")
    return name


def check_same_shape(given: str | None, found: str, what: str) -> None:
    """`given` is the value of `--shape`."""
    if given not in (None, found):
        raise InputError(
            f"{what} has the shape {found}, so it does not go with --shape {given}; drop the option"
        )


def check_square(shape: str, form: str, instead: str) -> None:
    """Before writing another program's format."""
    if shape != SQUARE:
        raise InputError(f"{form} holds only {SQUARE} boards, and this one is {shape}; {instead}")


def check_shape(name: str, width: int, height: int) -> None:
    """Whether a board of this size can have that shape."""
    shape, size = SHAPES[name], f"{width}x{height}"
    if shape.wraps:
        # On a smaller board, two steps would lead to the same cell.
        least = 1 + int(2 * max(max(step) for step in shape.steps))
        if min(width, height) < least:
            raise InputError(f"each side of a {name} board is {least} or more, and this is {size}")
        if shape.is_staggered and height % 2:
            raise InputError(f"a {name} board has an even number of rows, and this is {size}")
    elif width * height > 1 and not any(abs(x) < width and abs(y) < height for x, y in shape.steps):
        raise InputError(f"on a {name} board of {size}, no cell touches another; try a larger one")
