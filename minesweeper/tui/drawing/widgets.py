"""Small pieces that several screens draw."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.tui.drawing.frame import BARS, Action, Frame, Piece, len_of, wrap_evenly
from minesweeper.tui.drawing.themes import ACCENT, DIM, LINE, PLAIN, STRONG, Style

TEXT_WIDTH = 78
WIDE_WINDOW = 150
# Text that is wrapped to fit, or one line of several styles.
Paragraph = Piece | list[Piece]


class Reminder(NamedTuple):
    keys: dict[str, Action]  # Each label, and what a click on it does.
    does: str


def draw_reminders(frame: Frame, reminders: Sequence[Reminder]) -> None:
    """Where the line is too narrow, those before the last two go first."""
    shown = list(reminders)
    room = frame.width - 2
    y = frame.height - 1

    def width(gap: int) -> int:
        return sum(len("/".join(keys)) + 1 + len(does) + gap for keys, does in shown) - gap

    while width(2) > room and shown[1:]:
        del shown[max(0, len(shown) - 3)]
    gap = 3 if width(3) <= room else 2
    x = frame.left_of(width(gap))
    for keys, does in shown:
        end = frame.put(x, y, "/".join(keys), STRONG)
        end = frame.put(end, y, f" {does}", DIM)
        for label, action in keys.items():
            frame.region(x, y, len(label) if len(keys) > 1 else end - x, action)
            x += len(label) + 1
        x = end + gap


def wrapped(
    paragraphs: Sequence[Paragraph], width: int, wrap: Callable[[str, int], Sequence[str]]
) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    for paragraph in paragraphs:
        if isinstance(paragraph, list):
            lines.append(paragraph)
        else:
            text, style = paragraph
            lines += [[(line, style)] for line in wrap(text, width)]
    return lines


def lay_out(paragraphs: Sequence[Paragraph], frame: Frame) -> list[list[Piece]]:
    return wrapped(paragraphs, text_width(frame), wrap_evenly)


def fitted(paragraphs: Sequence[Paragraph], frame: Frame, rows: int) -> list[list[Piece]]:
    """Where there are more lines than rows, neighbours share a row if the window is that wide."""
    lines = lay_out(paragraphs, frame)
    for n in reversed(range(1, len(lines))):
        joined = [*lines[n - 1], ("    ", PLAIN), *lines[n]]
        if len(lines) > rows and len_of(joined) <= frame.width - 2:
            lines[n - 1 : n + 1] = [joined]
    return lines


def draw_text(frame: Frame, top: int, paragraphs: Sequence[Paragraph]) -> int:
    """Centred lines, cut short above the bottom line. Returns the row after them."""
    lines = lay_out(paragraphs, frame)[: max(0, frame.height - 1 - top)]
    for y, pieces in enumerate(lines, top):
        frame.centre(y, *pieces)
    return top + len(lines)


def draw_box(
    frame: Frame, left: int, top: int, width: int, height: int, style: Style, dashed: bool = False
) -> None:
    """A side that falls outside the window is left out."""
    across, down = ("╌", "╎╎") if dashed else ("─", "││")
    right, bottom = left + width - 1, top + height - 1
    for y in range(top, bottom + 1):
        sides = {bottom: "└┘", top: "┌┐"}.get(y, down)
        frame.put(left, y, sides[0], style)
        frame.put(right, y, sides[1], style)
    for y in (top, bottom):
        frame.put(left + 1, y, across * (width - 2), style)


def is_roomy(frame: Frame) -> bool:
    return frame.width >= 100 and frame.height >= 34


def text_width(frame: Frame) -> int:
    """A wide window has longer lines, which leaves the board more rows."""
    return min(frame.width - 2, TEXT_WIDTH if frame.width < WIDE_WINDOW else 130)


def bar(share: float, width: int) -> list[Piece]:
    filled = int(width * min(1.0, max(0.0, share)))
    return [("━" * filled, ACCENT), ("─" * (width - filled), LINE)]


def chart(values: Sequence[float], height: int) -> list[str]:
    """A column for each value, as rows from the top."""
    top = max(*values, 1e-9)
    eighths = [max(1, round(8 * height * value / top)) for value in values]
    return [
        "".join(BARS[max(0, min(8, level - 8 * row))] for level in eighths)
        for row in reversed(range(height))
    ]
