"""What each cell shows, and how that is drawn as a tile of any size.

A byte for each cell picks its face, so that whole boards are read at once. The gap at a tile's
right and below is its own. From three rows up, signs are drawn with half blocks as square pixels.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index
from minesweeper.engine.show import (
    CLOSED,
    EXPLODED,
    FLAG,
    HIDDEN,
    MARKED,
    OPEN,
    QUESTION,
    SHOWN,
    UNMARKED,
)
from minesweeper.engine.sides import Sides
from minesweeper.tui.drawing.frame import BARS, Piece
from minesweeper.tui.drawing.themes import LIT, Look, emphasis

Face = tuple[str, str, str]  # A sign or a figure, an ink and a paper.

HEAT_LIMITS = (10, 25, 40, 60)  # Per cent.
HEAT_SIGNS = ".:+=%"  # They grow heavier with the risk, for tiles with no room for a figure.
SAFE_FACE = ("✓", "on-bright", "safe")
CERTAIN_FACE = ("!", "on-blast", "blast")

# Codes beyond those of the show array.
FINISHED = 16  # Plus the number.
MINE, RIGHT_FLAG, WRONG_FLAG, BLANK, PRESSED, FLASH, GLEAM, FLAG_GLEAM = range(32, 40)
ODDS = 128  # Plus the percentage.
_MINED = 64  # Plus the shown value, on the way to an ending's codes.


def heat_of(percentage: int) -> int:
    return sum(percentage >= limit for limit in HEAT_LIMITS)


# A blank takes a number's ink, so that curses sends fewer changes of style.
FACES: dict[int, Face] = {n: (str(n or " "), f"number{n or 1}", "ground") for n in OPEN}
FACES |= {FINISHED + n: (str(n), "finished", "ground") for n in OPEN}
FACES |= {
    HIDDEN: ("∙", "dot", "tile"),
    FLAG: ("⚑", "flag", "tile"),
    QUESTION: ("?", "strong", "tile"),
    SHOWN: ("✱", "flag", "tile"),
    EXPLODED: ("✹", "on-blast", "blast"),
    MINE: ("✱", "mine", "tile"),
    RIGHT_FLAG: ("⚑", "good", "tile"),
    WRONG_FLAG: ("✗", "on-bright", "wrong"),
    BLANK: (" ", "dot", "ground"),
    PRESSED: (" ", "dot", "pressed"),
    FLASH: (" ", "dot", "flash"),
    GLEAM: (" ", "on-bright", "safe"),
    FLAG_GLEAM: ("⚑", "on-bright", "safe"),
    ODDS: SAFE_FACE,
    ODDS + 100: CERTAIN_FACE,
}
FACES |= {ODDS + n: (f"{n:02}", "on-heat", f"heat{heat_of(n) + 1}") for n in range(1, 100)}


def _table(changes: dict[int, int]) -> bytes:
    return bytes.maketrans(bytes(changes), bytes(changes.values()))


_ALWAYS = {_MINED + EXPLODED: EXPLODED, FLAG: WRONG_FLAG, QUESTION: HIDDEN}
_ENDINGS = {
    "won": _table(_ALWAYS | {_MINED + value: RIGHT_FLAG for value in CLOSED}),
    "lost": _table(_ALWAYS | {_MINED + v: RIGHT_FLAG if v == FLAG else MINE for v in CLOSED}),
}


class Overlay(NamedTuple):
    """What the coach lays over a board. A mark with no sign leaves the cell its own."""

    marks: Mapping[Index, Face] = {}
    odds: bytes = b""  # A code by index, or 0 for a tile that stays plain.
    blank: bool = False  # Hides the whole board.
    rulers: bool = False  # Numbers the columns and rows, for when words name cells.
    open_sides: Sides = ()


def codes_of(game: Game, dim_finished: bool) -> bytes:
    grid = game.grid
    show = game.grid.lanes(game.show)
    if game.status != "playing":
        mines = grid.lanes(game.board.mine_array)
        return grid.array(show + _MINED * mines).translate(_ENDINGS[game.status])
    if dim_finished and game.opened:  # By the player's own flags, so it gives nothing away.
        flagged, full = (grid.lanes(game.numbers_counting(v)) for v in (MARKED, CLOSED))
        show += FINISHED * (flagged & full)
    return grid.array(show)


def with_odds(codes: bytes, odds: bytes) -> bytes:
    pairs = zip(codes, odds, strict=True)
    return bytes(figure if figure and code in UNMARKED else code for code, figure in pairs)


def odds_code(chance: float) -> int:
    """No chance rounds to a certainty."""
    if 0 < chance < 1:
        return ODDS + max(1, min(99, round(100 * chance)))
    return ODDS + 100 if chance else ODDS


def marked_face(code: int, mark: Face) -> Face:
    return FACES[code] if code == EXPLODED else (mark[0] or FACES[code][0], *mark[1:])


def lit_face(face: Face, look: Look) -> Face | None:
    """For a cell that the cursor's cell touches. None if its paper means something, or if the
    terminal has no colour to spare."""
    sign, ink, paper = face
    if look.colours < 256:
        return None
    if paper == "tile":
        return sign, *LIT
    if paper == "ground":
        return sign, ink, "lit-ground"
    return None


def touched_face(face: Face, look: Look) -> Face:
    """For a cell that a proof's lit number touches. It must be far quieter than that number."""
    sign, ink, paper = face
    if paper == "tile":
        return sign, "strong" if look.colours == 256 else ink, "touched-tile"
    return (sign, ink, "touched-ground") if paper == "ground" else face


Size = tuple[int, int]  # Columns and rows.
Art = tuple[tuple[Piece, ...], ...]  # By row.

_GAP = "ground"
_GROUNDS = (_GAP, "lit-ground", "touched-ground")
_SPRITES = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "⚑": ".##.. .###. .##.. .#... .#...",
    "✱": "..#.. .###. ##### .###. ..#..",
    "✹": "#.#.# .###. ##.## .###. #.#.#",
    "✗": "#...# .#.#. ..#.. .#.#. #...#",
}
# The signs of proofs. Only the largest tiles have room for them.
_LARGE_SPRITES = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "✓": "..... ....# ...#. #.#.. .#...",
    "!": "# # # . #",
    "~": "..... .#... #.#.# ...#. .....",
}
_LARGE_SPRITES |= {
    f"{digit}'": " ".join(
        row + tick for row, tick in zip(sprite.split(), (".#", ".#", "..", "..", ".."), strict=True)
    )
    for digit, sprite in _SPRITES.items()
    if digit.isdigit()
}
_DIGITS = {sign for sign in _SPRITES if sign.isdigit()}
# By a large tile's width: how much of its first and last rows a hexagon fills, in eighths.
_SLOPES = {5: (2, 5, 7, 5, 2), 7: (1, 3, 5, 7, 5, 3, 1), 9: (1, 3, 5, 7, 8, 7, 5, 3, 1)}
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


@lru_cache(maxsize=1024)
def tile_art(face: Face, size: Size, look: Look, odd: bool = False, cursor: bool = False) -> Art:
    """`odd` tiles take the other shade, where no gap sets tiles apart."""
    sign, ink, paper = face
    width, height = size
    if height == 1:
        if paper == "tile" and odd:
            paper = "other-tile"
        return (((f"{small_sign(face, width, look):^{width}}", (ink, paper)),),)
    if paper == "tile":
        paper = "slab"
    is_number = sign.removesuffix("'") in _DIGITS
    if is_number and height == 3 and look.unicode:
        # A dark digit as high as its tile would cut a bright paper to pieces.
        if paper == "clue":
            return _tall_number(sign, size, "on-tall-clue", "tall-clue", look, cursor)
        if sign.endswith("'") and paper == _GAP:
            return _tall_number(sign, size, ink, paper, look, cursor)
    cramped = sign.isdigit() and paper not in _GROUNDS and height == 3
    sprites = _SPRITES | _LARGE_SPRITES if height > 3 else _SPRITES
    if sign in sprites and height > 2 and look.unicode and not cramped:
        return _pixels(sprites[sign].split(), size, ink, paper, look, cursor)
    return _lettered(sign, size, ink, paper, look, cursor)


@lru_cache(maxsize=1024)
def shaped(art: Art, look: Look, is_hexagon: bool) -> Art:
    """A tall tile with points or a bevel. Both keep within its own rows and columns."""
    rows = [[(char, style) for text, style in row for char in text] for row in art]
    top, edge = rows[0], rows[-1]
    paper, body = top[0][1][1], len(top) - 1
    if len(rows) == 1 or paper == _GAP or look.colours < 256 or not look.unicode:
        return art
    if is_hexagon:
        for x, eighths in enumerate(_SLOPES.get(body, ())):
            if top[x][0] == " " and eighths < 8:
                top[x] = BARS[eighths], (paper, _GAP)
            if edge[x][1][0] == paper:
                edge[x] = BARS[8 - eighths], (_GAP, paper)
    elif paper == "slab" and "shadow" in look.palette:
        for x in range(body):
            if top[x][0] == " ":
                top[x] = "▔", ("shine", paper)
            ink = edge[x][1][0]
            edge[x] = ("▂", ("shadow", paper)) if ink == paper else ("▀", (ink, paper))
        for row in rows:
            row[body] = "▌", ("shadow", "shine")
    return tuple(map(_joined, rows))


def _tall_number(sign: str, size: Size, ink: str, paper: str, look: Look, cursor: bool) -> Art:
    """Its tick and its cursor are thin, as whole pixels would run into the digit."""
    top, middle, edge = _pixels(_SPRITES[sign[0]].split(), size, ink, paper, look, cursor=False)
    upper, lower = ("".join(text for text, _ in row)[:-1] for row in (top, middle))
    if sign.endswith("'"):
        upper = f"{upper[:-1]}▐"
    if cursor:
        lower = f"[{lower[1:-1]}]"
    rows = (_joined([(line, (ink, paper)), (" ", (ink, _GAP))]) for line in (upper, lower))
    return (*rows, edge)


def _lettered(sign: str, size: Size, ink: str, paper: str, look: Look, cursor: bool) -> Art:
    body, height = size[0] - 1, size[1]
    text = f"{sign.lstrip('0')}%" if _is_figure(sign) else sign.strip("∙ ")
    # Without colour a hidden tile is a texture, and a reversed one has a true lower edge.
    is_bare = paper == "slab" and not look.colours
    is_bare |= paper == "touched-tile" and look.colours < 256
    fill = "░" if is_bare and not text else " "
    label = f"[{text:^{body - 2}}]" if cursor and len(text) <= body - 2 else text.center(body, fill)
    lines = [label if row == (height - 1) // 2 else fill * body for row in range(height - 1)]
    rows = [_joined([(line, (ink, paper)), (" ", (ink, _GAP))]) for line in lines]
    if look.unicode and _shows(paper, look):
        return (*rows, (("▀" * body + " ", (paper, _GAP)),))
    return (*rows, ((" " * body + " ", (ink, _GAP)),))


def small_sign(face: Face, width: int, look: Look) -> str:
    sign = face[0]
    if _is_figure(sign) and width < 3:
        return HEAT_SIGNS[heat_of(int(sign))]
    return "■" if sign == "∙" and look.colours < 256 else sign


def _is_figure(sign: str) -> bool:
    return len(sign) > 1 and sign.isdigit()


def _shows(paper: str, look: Look) -> bool:
    return paper != _GAP and bool(look.colours or "REVERSE" in emphasis(look, ("", paper)))


def _pixels(sprite: list[str], size: Size, ink: str, paper: str, look: Look, cursor: bool) -> Art:
    body, height = size[0] - 1, size[1]
    margin = ["." * body] * ((2 * height - 1 - len(sprite)) // 2)
    lines = [*margin, *(line.center(body, ".") for line in sprite), *margin]
    if cursor and paper != "cursor":  # The tile keeps its colour, so the cursor is two bars.
        lines = [f"#{line[1:-1]}#" for line in lines]
    rows = []
    for upper, lower in zip(lines[::2], lines[1::2], strict=False):
        text = "".join(_HALVES[a == "#", b == "#"] for a, b in zip(upper, lower, strict=True))
        rows.append(_joined([(text, (ink, paper)), (" ", (ink, _GAP))]))
    shows = _shows(paper, look)
    edge: list[Piece] = []
    for pixel in lines[-1]:
        if pixel == "#":  # Reversed, the ink is the page's own colour.
            edge.append((" " if shows and not look.colours else "▀", (ink, _GAP)))
        else:
            edge.append(("▀", (paper, _GAP)) if shows else (" ", (ink, _GAP)))
    return (*rows, _joined([*edge, (" ", edge[-1][1])]))


def _joined(pieces: list[Piece]) -> tuple[Piece, ...]:
    runs = groupby(pieces, key=lambda piece: piece[1])
    return tuple(("".join(text for text, _ in run), style) for style, run in runs)
