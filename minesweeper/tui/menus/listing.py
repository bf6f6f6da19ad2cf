"""A screen that is a list to choose from, by keys or by mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from minesweeper.tui.application import Screen
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, SELECTED
from minesweeper.tui.drawing.widgets import (
    BACK,
    Paragraph,
    Reminder,
    draw_reminders,
    draw_text,
    lay_out,
)
from minesweeper.tui.terminal.events import ARROWS

T = TypeVar("T")

_PAGE = 10
_NOTE_ROWS = 2


class Item(NamedTuple):
    label: str
    choose: Callable[[], object]
    detail: str = ""
    note: str = ""  # Shown below the list while the item is selected.
    adjust: Callable[[int], object] | None = None  # For Left and Right.


class ListScreen(Screen):
    """Subclasses fill `items` in `refresh`."""

    title = ""
    items: Sequence[Item] = ()
    group_starts: Sequence[str] = ()  # Labels that get a gap above them, while there is room.
    selected = 0
    _first = 0

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [(self.title, ACCENT), ("", PLAIN)]

    def footing(self, frame: Frame) -> list[Paragraph]:
        """Keep its height the same for each item, or the list would jump."""
        note = self.items[self.selected].note if self.items else ""
        lines = lay_out(self.app.notices or [(note, DIM)], frame)
        return [("", PLAIN), *lines, *[("", PLAIN)] * (_NOTE_ROWS - len(lines))]

    def reminders(self) -> list[Reminder]:
        return [Reminder("Up/Down", "move"), Reminder("Enter", "choose", "enter"), BACK]

    def press(self, key: str) -> None:
        command = key if key in ARROWS else self.app.preferences.keymap.command(key)
        count = len(self.items)
        steps = {"up": -1, "down": 1, "previous": -1, "next": 1}
        jumps = {"edge-up": -_PAGE, "edge-down": _PAGE, "edge-left": -count, "edge-right": count}
        if not count or key == "esc":
            super().press(key)
        elif command == "dig" or key == "enter":
            self._choose(self.selected)
        elif command in steps:
            self.selected = (self.selected + steps[command]) % count
        elif command in jumps:
            self.selected = max(0, min(count - 1, self.selected + jumps[command]))
        elif command in ("left", "right") and (adjust := self.items[self.selected].adjust):
            adjust(1 if command == "right" else -1)
        else:
            super().press(key)

    def _choose(self, number: int) -> None:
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
        gaps = self.group_starts[: max(0, spare)]
        top = draw_text(frame, (spare - len(gaps) + 1) // 2, heading)
        self._first = max(self.selected - shown + 1, min(self._first, self.selected))
        self._first = max(0, min(self._first, len(self.items) - shown))
        self._draw_items(frame, top, shown, gaps)
        draw_text(frame, top + shown + len(gaps), footing)
        draw_reminders(frame, self.reminders())

    def _draw_items(self, frame: Frame, top: int, shown: int, gaps: Sequence[str]) -> None:
        label_width = max((len(item.label) for item in self.items), default=0)
        detail_width = max((len(item.detail) for item in self.items), default=0)
        width = min(frame.width - 1, label_width + 4 + (detail_width + 3) * bool(detail_width))
        left = frame.left_of(width)
        y = top - 1
        for number in range(self._first, self._first + shown):
            item, chosen = self.items[number], number == self.selected
            y += 2 if item.label in gaps else 1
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
