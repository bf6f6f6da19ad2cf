"""A screen that is a list to choose from, by keys or by mouse."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, LINE, PLAIN, SELECTED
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


class _Size(NamedTuple):
    gutter: int  # For the names of groups.
    label: int
    width: int


class ListScreen(Screen):
    """Subclasses fill `items` in `refresh`."""

    title = ""
    boxed = True  # In a large window. A table is not: its head stands above it.
    adjusts = ""  # What Left and Right change, if anything.

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.items: list[Item] = []
        self.selected = self._first = self.heading_end = 0
        self._columns: list[range] = []
        self.fixed_keys = MENU_KEYS
        self.on(Command.DIG, lambda: self._choose(self.selected), "Choose")
        for command, (step, does) in (LIST_STEPS | _JUMPS).items():
            self.on(command, partial(self._move, step, command in LIST_STEPS), does)
        if self.adjusts:
            self.on(Command.LEFT, partial(self._adjust, -1), f"Change {self.adjusts}")
            self.on(Command.RIGHT, partial(self._adjust, 1), f"Change {self.adjusts}")

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [(self.title, ACCENT), ("", PLAIN)]

    def footing(self, frame: Frame) -> list[Paragraph]:
        """Keep its height the same for each item, or the list would jump."""
        note = self.items[self.selected].note if self.items else ""
        lines = lay_out(self.host.notices or [(note, DIM)], frame)
        return [("", PLAIN), *lines, *[("", PLAIN)] * (_NOTE_ROWS - len(lines))]

    def columns(self, frame: Frame) -> list[range]:
        """The items of each. Only a single column scrolls."""
        return [range(len(self.items))]

    def keys(self) -> list[Reminder]:
        return self.reminders(UP_OR, (Command.DOWN, "move"), (Command.DIG, "choose"), BACK)

    def _move(self, step: int, wrap: bool) -> None:
        wanted = self.selected + step
        count = max(1, len(self.items))
        self.selected = wanted % count if wrap else max(0, min(count - 1, wanted))

    def _adjust(self, step: int) -> None:
        """On an item with nothing to change, it goes to the other column."""
        if not self.items:
            return
        if adjust := self.items[self.selected].adjust:
            adjust(step)
        elif other := next((c for c in self._columns if self.selected not in c), None):
            own = next(column for column in self._columns if self.selected in column)
            self.selected = other[min(self.selected - own.start, len(other) - 1)]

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
        columns = self._columns = self.columns(frame)
        shown = min(len(self.items), room * len(columns))
        self._first = max(self.selected - shown + 1, min(self._first, self.selected))
        self._first = max(0, min(self._first, len(self.items) - shown))
        if not columns[1:]:
            columns = [range(self._first, self._first + shown)]
        rows = [
            self._rows_of_items(column, room, is_roomy(frame), max(map(len, columns)))
            for column in columns
        ]
        height = max(max(column.values(), default=-1) for column in rows) + 1
        boxed = self.boxed and is_roomy(frame) and 0 < height <= room - 4
        margin = 2 if boxed else 0
        self.heading_end = draw_text(frame, (room - height + 1) // 2 - margin, heading)
        top = self.heading_end + margin
        sizes = [
            self._measure(frame, self.items[c.start : c.stop] if rows[1:] else self.items)
            for c in columns
        ]
        width = sum(size.gutter + size.width + 2 for size in sizes) - 2
        x = left = frame.left_of(width)
        for column, size in zip(rows, sizes, strict=True):
            on_screen = {number: top + y for number, y in column.items()}
            self._draw_items(frame, on_screen, x + size.gutter, size, scrolls=len(rows) == 1)
            x += size.gutter + size.width + 2
        if boxed:
            draw_box(frame, left - 4, top - 2, width + 8, height + 4, LINE)
        draw_text(frame, top + height + margin, footing)
        draw_reminders(frame, self.keys())

    def _rows_of_items(self, column: range, room: int, roomy: bool, longest: int) -> dict[int, int]:
        """Spare rows go between the groups, and in a large window between all the items."""
        groups = [n for n in column[1:] if self.items[n].group is not None]
        airy = roomy and self.boxed and 2 * longest + 6 <= room
        gaps = groups[: max(0, room - len(column))]
        rows = {}
        y = 0
        for number in column:
            if number in gaps:
                y += 1
            rows[number] = y
            y += 2 if airy else 1
        return rows

    def _measure(self, frame: Frame, items: Sequence[Item]) -> _Size:
        label = max((len(item.label) for item in items), default=0)
        detail = max((len(item.detail) + 3 for item in items if item.detail), default=0)
        width = min(frame.width - 1, label + 4 + detail)
        gutter = max((len(item.group) + 2 for item in items if item.group), default=0)
        return _Size(gutter if width + 2 * gutter <= frame.width else 0, label, width)

    def _draw_items(
        self, frame: Frame, rows: dict[int, int], left: int, size: _Size, scrolls: bool
    ) -> None:
        gutter, label_width, width = size
        for number, y in rows.items():
            item = self.items[number]
            chosen = number == self.selected
            label = f"{'›' if chosen else ' '} {item.label}".ljust(width)
            frame.put(left - gutter, y, item.group if item.group and gutter else "", ACCENT)
            frame.put(left, y, label, SELECTED if chosen else PLAIN)
            frame.put(left + label_width + 5, y, item.detail, SELECTED if chosen else DIM)
            frame.region(left, y, width, partial(self._choose, number))
        if self._first and rows and scrolls:
            frame.put(left + width, min(rows.values()), "▴", ACCENT)
        if rows and max(rows) + 1 < len(self.items) and scrolls:
            frame.put(left + width, max(rows.values()), "▾", ACCENT)


def after(choices: Sequence[T], current: T, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices)]
