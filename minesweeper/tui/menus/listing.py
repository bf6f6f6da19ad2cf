"""A screen that is a list to choose from, by keys or by mouse. A large window adds panels."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from minesweeper.tui.drawing.frame import Frame, Piece, len_of
from minesweeper.tui.drawing.panels import (
    LEAST_PANEL,
    PADDING,
    Area,
    Panel,
    draw_stack,
    width_for_panels,
)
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
_GAP = 2  # Between columns.
_MOST_HEIGHT = 40  # Of a list with panels.
_ADJUSTED_WIDTH = 34  # Of each of several columns whose values change.

_Row = int | Piece  # The number of an item, or a line of text.


class Item(NamedTuple):
    label: str
    choose: Callable[[], object]
    detail: str = ""
    note: str = ""  # Shown while the item is selected.
    adjust: Callable[[int], object] | None = None  # For Left and Right.
    group: str | None = None  # It begins a group, under this heading if there is one.
    verb: str = "choose"  # For Enter, in the line of keys.

    @property
    def value(self) -> str:
        return f"‹ {self.detail} ›" if self.adjust else self.detail


class ListScreen(Screen):
    """Subclasses fill `items` in `refresh`."""

    title = ""
    head = ""  # Of a table: it stands above the items, which then stay close together.
    adjusts = ""  # What Left and Right change, if anything.
    note_rows = 2
    last_keys: Sequence[tuple[Command, str]] = (BACK,)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.items: list[Item] = []
        self.selected = self._first = self.heading_end = 0
        self.places: dict[int, tuple[int, int]] = {}  # Where each item was drawn.
        self.shows_panels = False
        self.fixed_keys = MENU_KEYS
        self.on(Command.DIG, lambda: self._choose(self.selected), "Choose")
        for command, (step, does) in (LIST_STEPS | _JUMPS).items():
            self.on(command, partial(self._move, step, command in LIST_STEPS), does)
        if self.adjusts:
            self.on(Command.LEFT, partial(self.adjust, -1), f"Change {self.adjusts}")
            self.on(Command.RIGHT, partial(self.adjust, 1), f"Change {self.adjusts}")

    def cross_columns(self) -> None:
        """A list that may have columns calls this once."""
        self.on(Command.LEFT, partial(self._cross, -1), "The column to the left")
        self.on(Command.RIGHT, partial(self._cross, 1), "The column to the right")

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [(self.title, ACCENT), ("", PLAIN)]

    def footing(self, frame: Frame) -> list[Paragraph]:
        """Keep its height the same for each item, or the list would jump."""
        note = ""
        if self.items and not self.shows_panels:
            note = self.items[self.selected].note
        lines = lay_out(self.host.notices or [(note, DIM)], frame)
        return [("", PLAIN), *lines, *[("", PLAIN)] * (self.note_rows - len(lines))]

    def columns(self, frame: Frame) -> list[range]:
        """The items of each."""
        return [range(len(self.items))]

    def panels(self) -> list[Panel]:
        """What a large window shows of the selected item. They take the place of its note."""
        return []

    def keys(self) -> list[Reminder]:
        keys = [UP_OR, (Command.DOWN, "move")] if self.items[1:] else []
        if self.items:
            item = self.items[self.selected]
            if item.adjust:
                keys += [(Command.LEFT, ""), (Command.RIGHT, "change")]
            keys.append((Command.DIG, item.verb))
        return self.reminders(*keys, *self.last_keys)

    def _move(self, step: int, wrap: bool) -> None:
        wanted = self.selected + step
        count = max(1, len(self.items))
        self.selected = wanted % count if wrap else max(0, min(count - 1, wanted))

    def _cross(self, step: int) -> None:
        """To the nearest item of the next column that way."""
        if self.selected not in self.places:
            return
        own_x, own_y = self.places[self.selected]
        beyond = [
            (abs(x - own_x), abs(y - own_y), number)
            for number, (x, y) in self.places.items()
            if (x - own_x) * step > 0
        ]
        if beyond:
            *_, self.selected = min(beyond)

    def adjust(self, step: int) -> None:
        if self.items and (adjust := self.items[self.selected].adjust):
            try:
                adjust(step)
            finally:  # A setting that can't be written still holds for this run.
                self.refresh()

    def _choose(self, number: int) -> None:
        if self.items:
            self.selected = min(number, len(self.items) - 1)
            self.items[self.selected].choose()

    def click(self, number: int, step: int) -> None:
        if number < len(self.items) and self.items[number].adjust:
            self.selected = number
            self.adjust(step)
        else:
            self._choose(number)

    def draw(self, frame: Frame) -> None:
        self.selected = max(0, min(self.selected, len(self.items) - 1))
        columns = self.columns(frame)
        widths = [self._width_of(column, frame) for column in columns]
        width = sum(widths) + _GAP * (len(columns) - 1)
        box_width = min(frame.width, width + 2 * PADDING)
        edge = 2 if self.items and is_roomy(frame) else 0  # Rows of the box, above and below.
        panels = self.panels() if edge and box_width + LEAST_PANEL + 5 <= frame.width else []
        self.shows_panels = bool(panels)

        heading, footing = (lay_out(part(frame), frame) for part in (self.heading, self.footing))
        around = frame.height - 1 - min(4, len(self.items) + 1)
        if len(heading) + len(footing) > around:  # A low window loses the gaps, and then the rest.
            footing = footing[1:3]
            heading = list(filter(len_of, heading))[: max(1, around - len(footing))]
        room = max(0, frame.height - 1 - len(heading) - len(footing))
        above = edge + 1 if self.head else edge
        height = min(room - 1, _MOST_HEIGHT) if panels else room
        rows = self._spaced(columns, height - above - edge, frame)
        if not panels:
            height = min(room, above + max(map(len, rows)) + edge)
        self.heading_end = top = draw_text(frame, (room - height + 1) // 2, heading)

        left = frame.left_of(width)
        whole = width_for_panels(frame) if panels else box_width
        area = Area(frame.left_of(whole), top, whole, height)
        if edge:
            draw_box(frame, *area._replace(width=box_width), LINE)
        if panels:
            draw_stack(frame, area.right_of(box_width), panels)
            left = area.left + PADDING
        frame.put(left + 2, top + edge, self.head, DIM)
        self.places = {}
        for own_rows, own_width in zip(rows, widths, strict=True):
            inside = Area(left, top + above, own_width, max(0, height - above - edge))
            self._draw_column(frame, inside, own_rows)
            left += own_width + _GAP
        draw_text(frame, top + height, footing)
        draw_reminders(frame, self.keys())

    def _width_of(self, column: range, frame: Frame) -> int:
        items = self.items[column.start : column.stop]
        label = max((len(item.label) for item in items), default=0)
        detail = max((len(item.value) + 2 for item in items if item.value), default=0)
        width = max([label + detail + 3, *(len(item.group or "") for item in items)])
        if self.adjusts:  # A longer value must not move the list.
            width = max(width, label + 24 if len(items) == len(self.items) else _ADJUSTED_WIDTH)
        return min(frame.width - 1, width)

    def _spaced(self, columns: list[range], room: int, frame: Frame) -> list[list[_Row]]:
        """Spare rows go between the groups, and in a large window between all the items."""
        groups = [number for number, item in enumerate(self.items) if item.group is not None]
        spacings: list[Sequence[int]] = [groups, []]
        if is_roomy(frame) and not (self.head or any(item.group for item in self.items)):
            spacings.insert(0, range(len(self.items)))
        for gaps in spacings:
            rows = [list(self._rows_of(column, gaps)) for column in columns]
            if max(map(len, rows)) <= room:
                break
        return rows

    def _rows_of(self, column: range, gaps: Sequence[int]) -> Iterator[_Row]:
        for number in column:
            if number in gaps and number != column.start:
                yield "", PLAIN
            if group := self.items[number].group:
                yield group, ACCENT
            yield number

    def _draw_column(self, frame: Frame, area: Area, rows: list[_Row]) -> None:
        left, top, width, height = area
        if self.selected in rows:  # Scroll to it, and to its group's heading.
            row = rows.index(self.selected)
            start = row - 1 if self.items[self.selected].group else row
            self._first = max(row - height + 1, min(self._first, start))
        first = max(0, min(self._first, len(rows) - height))
        indent = 4 + max((len(self.items[n].label) for n in rows if isinstance(n, int)), default=0)
        for y, shown in enumerate(rows[first : first + height], top):
            if isinstance(shown, int):
                self._draw_item(frame, shown, left, y, width, indent)
            else:
                frame.put(left, y, *shown)
        if height and first:
            frame.put(left + width, top, "▴", ACCENT)
        if height and first + height < len(rows):
            frame.put(left + width, top + height - 1, "▾", ACCENT)

    def _draw_item(
        self, frame: Frame, number: int, x: int, y: int, width: int, indent: int
    ) -> None:
        item = self.items[number]
        if number == self.selected:
            frame.put(x, y, f"› {item.label}".ljust(width), SELECTED)
            frame.put(x + indent, y, item.value, SELECTED)
        else:
            frame.put(x + 2, y, item.label)
            frame.put(x + indent, y, item.value, PLAIN if item.adjust else DIM)
        frame.region(x, y, width, partial(self.click, number, 1))
        if item.adjust:
            frame.region(x + indent - 1, y, 3, partial(self.click, number, -1))
        self.places[number] = x, y


def after(choices: Sequence[T], current: T, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices)]
