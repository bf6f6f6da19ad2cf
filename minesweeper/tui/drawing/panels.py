"""The boxes of words and pictures that a screen adds in a large window."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.themes import LINE, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, draw_box, wrapped

PADDING = 3  # From a box's side to its text.
TIGHT = 2  # The same, where room is short.
LEAST_PANEL = 28  # Columns.
_MOST_WIDTH = 170  # Of all the boxes together.

Picture = Callable[[int, int], list[list[Piece]]]  # Its lines, given a width and a height.


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def right_of(self, taken: int) -> "Area":
        return self._replace(left=self.left + taken + 1, width=self.width - taken - 1)


class Panel(NamedTuple):
    title: str
    words: Sequence[Paragraph] = ()
    picture: Picture | None = None  # It gets the room that the words leave.


def draw_stack(frame: Frame, area: Area, panels: Sequence[Panel]) -> None:
    """Each is as high as its words, and the last takes the rest."""
    *upper, last = panels
    for panel in upper:
        lines = wrapped(panel.words, area.width - 2 * PADDING, wrap)
        height = min(len(lines) + 4, area.height - 4)
        if height > 4:
            draw_panel(frame, area._replace(height=height), panel)
            area = area._replace(top=area.top + height, height=area.height - height)
    draw_panel(frame, area, last)


def width_for_panels(frame: Frame) -> int:
    return min(frame.width - 4, _MOST_WIDTH)


def draw_panel(frame: Frame, area: Area, panel: Panel, padding: int = PADDING) -> None:
    draw_box(frame, *area, LINE)
    frame.put(area.left + padding - 1, area.top, f" {panel.title} "[: area.width - 3], STRONG)
    width = area.width - 2 * padding
    top, bottom = area.top + padding - 1, area.top + area.height - 1
    for pieces in wrapped(panel.words, width, wrap)[: max(0, bottom - top)]:
        x = area.left + padding
        for text, style in pieces:
            x = frame.put(x, top, text[: max(0, area.left + padding + width - x)], style)
        top += 1
    if panel.picture:
        lines = panel.picture(width, bottom - top)
        left = area.left + (area.width - max(map(len_of, lines), default=0)) // 2
        for y, pieces in enumerate(lines, top + (bottom - top - len(lines)) // 2):
            frame.put_pieces(left, y, pieces)
