"""A screen that is a list to choose from, by keys or by mouse."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, LINE, PLAIN, SELECTED
from minesweeper.tui.drawing.widgets import (
    Paragraph,
    Reminder,
    draw_box,
    draw_reminders,
    draw_text,
    is_roomy,
    lay_out,
)
from minesweeper.tui.screen import BACK, LIST_STEPS, MENU_KEYS, UP_OR, Host, Screen
from minesweeper.tui.settings.keymap import Command

T = TypeVar("T")

_JUMPS = {Command.EDGE_UP: (-10, "Ten up"), Command.EDGE_DOWN: (10, "Ten down")}
_JUMPS |= {Command.EDGE_LEFT: (-sys.maxsize, "First"), Command.EDGE_RIGHT: (sys.maxsize, "Last")}
_NOTE_ROWS = 2


class Item(NamedTuple):
    label: str
    choose: Callable[[], object]
    detail: str = ""
    note: str = ""  # Shown below the list while the item is selected.
    adjust: Callable[[int], object] | None = None  # For Left and Right.
    group: str | None = None  # It begins a group, with this name beside it.


class ListScreen(Screen):
    """Subclasses fill `items` in `refresh`."""

    title = ""
    boxed = True  # In a large window. A table is not: its head stands above it.
    adjusts = ""  # What Left and Right change, if anything.

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.items: Sequence[Item] = ()
        self.selected = self._first = self.heading_end = 0
        self.fixed_keys = MENU_KEYS
        self.on(Command.DIG, lambda: self._choose(self.selected), "Choose")
        for command, (step, does) in (LIST_STEPS | _JUMPS).items():
            self.on(command, partial(self._move, step, command in LIST_STEPS), does)
        for command, step in ((Command.LEFT, -1), (Command.RIGHT, 1)) * bool(self.adjusts):
            self.on(command, partial(self._adjust, step), f"Change {self.adjusts}")

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [(self.title, ACCENT), ("", PLAIN)]

    def footing(self, frame: Frame) -> list[Paragraph]:
        """Keep its height the same for each item, or the list would jump."""
        note = self.items[self.selected].note if self.items else ""
        lines = lay_out(self.host.notices or [(note, DIM)], frame)
        return [("", PLAIN), *lines, *[("", PLAIN)] * (_NOTE_ROWS - len(lines))]

    def keys(self) -> list[Reminder]:
        return self.reminders(UP_OR, (Command.DOWN, "move"), (Command.DIG, "choose"), BACK)

    def _move(self, step: int, wrap: bool) -> None:
        place, count = self.selected + step, max(1, len(self.items))
        self.selected = place % count if wrap else max(0, min(count - 1, place))

    def _adjust(self, step: int) -> None:
        if adjust := self.items[self.selected].adjust:
            adjust(step)

    def _choose(self, number: int) -> None:
        if self.items:
            self.selected = min(number, len(self.items) - 1)
            self.items[self.selected].choose()

    def draw(self, frame: Frame) -> None:
        self.selected = max(0, min(self.selected, len(self.items) - 1))
        heading, footing = (lay_out(part(frame), frame) for part in (self.heading, self.footing))
        room = frame.height - 1
        if room - len(heading) - len(footing) < min(3, len(self.items)):
            heading, footing = heading[:1], footing[1:3]
        room -= len(heading) + len(footing)
        shown = min(len(self.items), room)
        self._first = max(self.selected - shown + 1, min(self._first, self.selected))
        self._first = max(0, min(self._first, len(self.items) - shown))
        rows = self._rows_of_items(shown, room, is_roomy(frame))
        height = max(rows.values(), default=-1) + 1
        boxed = self.boxed and is_roomy(frame) and 0 < height <= room - 4
        self.heading_end = draw_text(frame, (room - height - 4 * boxed + 1) // 2, heading)
        top = self.heading_end + 2 * boxed
        left, width = self._draw_items(frame, {number: top + y for number, y in rows.items()})
        if boxed:
            draw_box(frame, left - 4, top - 2, width + 8, height + 4, LINE)
        draw_text(frame, top + height + 2 * boxed, footing)
        draw_reminders(frame, self.keys())

    def _rows_of_items(self, shown: int, room: int, roomy: bool) -> dict[int, int]:
        """Spare rows go between the groups, and in a large window between all the items."""
        groups = [n for n, item in enumerate(self.items) if n and item.group is not None]
        airy = roomy and self.boxed and 2 * shown + len(groups) + 3 <= room
        gaps, rows, y = groups[: room - shown], {}, 0
        for number in range(self._first, self._first + shown):
            rows[number] = y = y + (number in gaps)
            y += 1 + airy
        return rows

    def _draw_items(self, frame: Frame, rows: dict[int, int]) -> tuple[int, int]:
        """Returns the first column and the width of it all."""
        label_width = max((len(item.label) for item in self.items), default=0)
        detail_width = max((len(item.detail) for item in self.items), default=0)
        width = min(frame.width - 1, label_width + 4 + (detail_width + 3) * bool(detail_width))
        gutter = max((len(item.group) + 2 for item in self.items if item.group), default=0)
        gutter *= width + 2 * gutter <= frame.width
        left = frame.left_of(width + gutter) + gutter
        for number, y in rows.items():
            item, chosen = self.items[number], number == self.selected
            label = f"{'›' if chosen else ' '} {item.label}".ljust(width)
            frame.put(left - gutter, y, item.group if item.group and gutter else "", ACCENT)
            frame.put(left, y, label, SELECTED if chosen else PLAIN)
            frame.put(left + label_width + 5, y, item.detail, SELECTED if chosen else DIM)
            frame.region(left, y, width, partial(self._choose, number))
        if self._first and rows:
            frame.put(left + width, min(rows.values()), "▴", ACCENT)
        if rows and max(rows) + 1 < len(self.items):
            frame.put(left + width, max(rows.values()), "▾", ACCENT)
        return left - gutter, width + gutter


def after(choices: Sequence[T], current: T, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices)]
