"""A face drawn as a tile of any size. The gap at its right and below is the tile's own.

From three rows up, half blocks give square pixels, and signs are drawn with them.
"""

from functools import lru_cache
from itertools import groupby

from minesweeper.tui.board.tiles import HEAT_SIGNS, Face, heat_of
from minesweeper.tui.drawing.frame import Piece
from minesweeper.tui.drawing.styles import Look, emphasis

Size = tuple[int, int]  # Columns and rows.
Art = tuple[tuple[Piece, ...], ...]  # By row.

_GAP = "ground"
_SPRITES = {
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
    for digit, sprite in (_SPRITES | {"0": "### #.# #.# #.# ###"}).items()
    if digit.isdigit()
}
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
    # A digit as high as its tile would cut a bright paper to pieces, so it stays small there.
    cramped = sign.isdigit() and paper != _GAP and height == 3
    sprites = _SPRITES | _LARGE_SPRITES if height > 3 else _SPRITES
    if sign in sprites and height > 2 and look.unicode and not cramped:
        return _pixels(sprites[sign].split(), size, ink, paper, look, cursor)
    return _lettered(sign, size, ink, paper, look, cursor)


def _lettered(sign: str, size: Size, ink: str, paper: str, look: Look, cursor: bool) -> Art:
    body, height = size[0] - 1, size[1]
    text = f"{sign.lstrip('0')}%" if _is_figure(sign) else sign.strip("∙ ")
    # Without colour a hidden tile is a texture, and a reversed one has a true lower edge.
    fill = "░" if paper == "slab" and not look.colours and not text else " "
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
