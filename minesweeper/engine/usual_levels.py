"""The levels that most Minesweepers offer."""

# By the shorter side and the longer, as a phone turns a board upright.
_USUAL_MINES = {(8, 8): 10, (9, 9): 10, (16, 16): 40, (16, 30): 99}
_USUAL_MINES |= {(8, 10): 10, (14, 18): 40, (20, 24): 99}  # Google's.
_USUAL_DENSITY = 0.18


def is_usual_size(width: int, height: int) -> bool:
    return (min(width, height), max(width, height)) in _USUAL_MINES


def is_whole_level(width: int, height: int, mines: int | None = None) -> bool:
    """Whether it is one of those levels, and can be no part of another with as many mines."""
    size = short, long = min(width, height), max(width, height)
    holders = [
        other
        for other, count in _USUAL_MINES.items()
        if mines in (None, count) and other[0] >= short and other[1] >= long
    ]
    return holders == [size]


def is_strip_of_a_level(width: int, height: int, mines: int) -> bool:
    """Whether it is one of those levels, less some rows or some columns."""
    return not is_usual_size(width, height) and any(
        (width == across and height < down) or (height == down and width < across)
        for size, count in _USUAL_MINES.items()
        for across, down in (size, size[::-1])
        if count == mines
    )


def usual_mines(width: int, height: int) -> int:
    by_density = max(1, round(_USUAL_DENSITY * width * height))
    return _USUAL_MINES.get((min(width, height), max(width, height)), by_density)
