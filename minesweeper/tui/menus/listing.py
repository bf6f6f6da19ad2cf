"""A screen that is a list to choose from, by keys or by mouse."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, SELECTED
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, draw_reminders, draw_text, lay_out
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
    gap: bool = False  # Above it, while there is room.


class ListScreen(Screen):
    """Subclasses fill `items` in `refresh`."""

    title = ""
    adjusts = ""  # What Left and Right change, if anything.

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.items: Sequence[Item] = ()
        self.selected = self._first = 0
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
        shown = min(len(self.items), room - len(heading) - len(footing))
        spare = room - shown - len(heading) - len(footing)
        gaps = [number for number, item in enumerate(self.items) if item.gap][: max(0, spare)]
        top = draw_text(frame, (spare - len(gaps) + 1) // 2, heading)
        self._first = max(self.selected - shown + 1, min(self._first, self.selected))
        self._first = max(0, min(self._first, len(self.items) - shown))
        self._draw_items(frame, top, shown, gaps)
        draw_text(frame, top + shown + len(gaps), footing)
        draw_reminders(frame, self.keys())

    def _draw_items(self, frame: Frame, top: int, shown: int, gaps: list[int]) -> None:
        label_width = max((len(item.label) for item in self.items), default=0)
        detail_width = max((len(item.detail) for item in self.items), default=0)
        width = min(frame.width - 1, label_width + 4 + (detail_width + 3) * bool(detail_width))
        left = frame.left_of(width)
        y = top - 1
        for number in range(self._first, self._first + shown):
            item, chosen = self.items[number], number == self.selected
            y += 2 if number in gaps else 1
            label = f"{'›' if chosen else ' '} {item.label}".ljust(width)
            frame.put(left, y, label, SELECTED if chosen else PLAIN)
            frame.put(left + label_width + 5, y, item.detail, SELECTED if chosen else DIM)
            frame.region(left, y, width, partial(self._choose, number))
        if self._first:
            frame.put(left + width, top, "▴", ACCENT)
        if self._first + shown < len(self.items):
            frame.put(left + width, top + shown - 1, "▾", ACCENT)


def after(choices: Sequence[T], current: T, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices)]
