"""The values of the show array. 0 to 8 are open cells."""

from functools import cache

HIDDEN = 9
FLAG = 10
QUESTION = 11
SHOWN = 12  # A mine that a power-up uncovered.
EXPLODED = 13
BORDER = 14

OPEN = range(HIDDEN)
UNMARKED = (HIDDEN, QUESTION)
COVERED = (HIDDEN, QUESTION, FLAG)
MARKED = (FLAG, SHOWN)
CLOSED = (*COVERED, SHOWN)


@cache
def selector(values: tuple[int, ...] | range) -> bytes:
    """A table for `bytes.translate` that turns these values into 1 and the rest into 0."""
    return bytes(value in values for value in range(256))


IS_OPEN = selector(OPEN)
