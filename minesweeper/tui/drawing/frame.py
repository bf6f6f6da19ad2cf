"""A screenful as a value: styled text, and the regions that take clicks."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from minesweeper.errors import printable
from minesweeper.tui.drawing.themes import PLAIN, Look, Style

# The characters that the screens draw, and the stand-in for each on an ASCII terminal.
_GLYPHS = "∙░⚑✱✹✗✓·›‹─│━▴▾◂▸×┌┐└┘▁▂▃▄▅▆▇█■▒▀★╌╎▔▌"
_SIMPLE = "..F*@Xo-><-|=^v<>x++++__...###.:'*~:-|"
_ASCII = str.maketrans(_GLYPHS, _SIMPLE)
BARS = " ▁▂▃▄▅▆▇█"

Span = tuple[int, str, Style]
Piece = tuple[str, Style]
Action = Callable[[], object]


class Region(NamedTuple):
    x: int
    y: int
    width: int
    action: Action  # What a click on it does.

    def covers(self, x: int, y: int) -> bool:
        return y == self.y and self.x <= x < self.x + self.width


class Frame:
    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
        self.rows: list[list[Span]] = [[] for _ in range(height)]
        self.regions: list[Region] = []

    def put(self, x: int, y: int, text: str, style: Style = PLAIN) -> int:
        """Later text covers earlier text. Returns the column after it."""
        if not text.isprintable():
            text = printable(text)
        if not text.isascii():
            text = narrow(text)
        if text and 0 <= y < self.height and 0 <= x < self.width:
            self.rows[y].append((x, text[: self.width - x], style))
        return x + len(text)

    def put_pieces(self, x: int, y: int, pieces: Iterable[Piece]) -> None:
        for text, style in pieces:
            x = self.put(x, y, text, style)

    def centre(self, y: int, *pieces: Piece) -> None:
        self.put_pieces(self.left_of(len_of(pieces)), y, pieces)

    def left_of(self, width: int) -> int:
        """Where something this wide starts if it is centred."""
        return max(0, (self.width - width) // 2)

    def region(self, x: int, y: int, width: int, action: Action) -> None:
        self.regions.append(Region(x, y, width, action))

    def region_at(self, x: int, y: int) -> Region | None:
        return next((region for region in reversed(self.regions) if region.covers(x, y)), None)


def len_of(pieces: Iterable[Piece]) -> int:
    return sum(len(text) for text, _ in pieces)


@lru_cache(maxsize=64)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Break at spaces, and inside a word only where it is longer than a line."""
    lines = [""]
    width = max(1, width)
    for word in printable(text).split(" "):
        if len(lines[-1]) + 1 + len(word) <= width and lines[-1]:
            lines[-1] += f" {word}"
        else:
            lines += [word[start : start + width] for start in range(0, len(word), width)]
    return tuple(lines[1:]) or ("",)


@lru_cache(maxsize=64)
def wrap_evenly(text: str, width: int) -> tuple[str, ...]:
    """As few lines as `wrap` gives, but of like length, so that no word stands alone."""
    lines = wrap(text, width)
    longest_word = max(map(len, printable(text).split(" ")))
    while lines[1:] and (width := max(map(len, lines)) - 1) >= longest_word:
        narrower = wrap(text, width)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def repaint(old: list[Span], new: list[Span]) -> list[Span]:
    """What to write over a row that shows `old`, so that it shows `new`."""
    changed = set(old).symmetric_difference(new) or set(new)
    left = min(x for x, _, _ in changed)
    right = max(x + len(text) for x, text, _ in changed)
    spans = [(left, " " * (right - left), PLAIN)]
    for span in new:
        x, end = span[0], span[0] + len(span[1])
        if x < right and left < end:  # Whatever lies over it must then be written again too.
            spans.append(span)
            left, right = min(left, x), max(right, end)
    return spans


def narrow(text: str) -> str:
    """Text of one column a character: wide and combining ones from a file would shift a row."""
    strangers = {char for char in text if char >= "\u0300" and ord(char) not in _ASCII}
    if not strangers:
        return text
    from unicodedata import category, east_asian_width

    odd = (c for c in strangers if east_asian_width(c) in "WF" or category(c).startswith("M"))
    return text.translate({ord(char): "?" for char in odd})


def to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_ASCII).encode("ascii", "replace").decode()
