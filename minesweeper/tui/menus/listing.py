"""A screen that is a list to choose from, by keys or by mouse. A large window adds panels."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from minesweeper.tui.drawing.frame import Frame, Piece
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
_MOST_HEIGHT = 40  # Of a list with panels.
_ADJUSTED_WIDTH = 34  # Of each of several columns whose values change.


class Item(NamedTuple):
    label: str
    choose: Callable[[], object]
    detail: str = ""
    note: str = ""  # Shown while the item is selected.
    adjust: Callable[[int], object] | None = None  # For Left and Right.
    group: str | None = None  # It begins a group, under this heading if there is one.

    @property
    def value(self) -> str:
        return f"‹ {self.detail} ›" if self.adjust else self.detail


class _Column(NamedTuple):
    rows: list[int | Piece]  # The number of an item, or a line of text.
    label_width: int
    width: int


class ListScreen(Screen):
    """Subclasses fill `items` in `refresh`."""

    title = ""
    head = ""  # Of a table: it stands above the items, which then stay close together.
    adjusts = ""  # What Left and Right change, if anything.
    note_rows = 2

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
        self.on(Command.UP, partial(self._move_in_column, -1), "Move up")
        self.on(Command.DOWN, partial(self._move_in_column, 1), "Move down")
        if self.adjusts:
            self.on(Command.LEFT, partial(self._adjust, -1), f"Change {self.adjusts}")
            self.on(Command.RIGHT, partial(self._adjust, 1), f"Change {self.adjusts}")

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
        """The items of each. Only a single column scrolls."""
        return [range(len(self.items))]

    def panels(self) -> list[Panel]:
        """What a large window shows of the selected item. They take the place of its note."""
        return []

    def keys(self) -> list[Reminder]:
        return self.reminders(UP_OR, (Command.DOWN, "move"), (Command.DIG, "choose"), BACK)

    def _move(self, step: int, wrap: bool) -> None:
        wanted = self.selected + step
        count = max(1, len(self.items))
        self.selected = wanted % count if wrap else max(0, min(count - 1, wanted))

    def _move_in_column(self, step: int) -> None:
        """Where Left and Right change values, only this leads on to the next column."""
        lefts = {x for x, _ in self.places.values()}
        if self.adjusts or len(lefts) < 2 or self.selected not in self.places:
            self._move(step, wrap=True)
            return
        own, _ = self.places[self.selected]
        column = sorted(number for number, (x, _) in self.places.items() if x == own)
        self.selected = after(column, self.selected, step)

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

    def _adjust(self, step: int) -> None:
        if self.items and (adjust := self.items[self.selected].adjust):
            adjust(step)

    def _choose(self, number: int) -> None:
        if self.items:
            self.selected = min(number, len(self.items) - 1)
            self.items[self.selected].choose()

    def click(self, number: int, step: int) -> None:
        if number < len(self.items) and self.items[number].adjust:
            self.selected = number
            self._adjust(step)
        else:
            self._choose(number)

    def draw(self, frame: Frame) -> None:
        self.selected = max(0, min(self.selected, len(self.items) - 1))
        panels = self.panels() if self.items and self._has_room_for_panels(frame) else []
        self.shows_panels = bool(panels)
        heading, footing = (lay_out(part(frame), frame) for part in (self.heading, self.footing))
        room = frame.height - 1
        if room - len(heading) - len(footing) < min(4, len(self.items) + 1):
            heading, footing = heading[:1], footing[1:3]
        room -= len(heading) + len(footing)
        height = min(room - 1, _MOST_HEIGHT) if panels else self._height_alone(frame, room)
        self.heading_end = top = draw_text(frame, max(0, room - height + 1) // 2, heading)
        if panels:
            width = width_for_panels(frame)
            area = Area(frame.left_of(width), top, width, height)
            columns = self._lay_out(frame, height - 4)
            taken = _width_of(columns) + 2 * PADDING
            self._draw_in_box(frame, area._replace(width=taken), columns)
            draw_stack(frame, area.right_of(taken), panels)
        elif self.items and is_roomy(frame):
            columns = self._lay_out(frame, height - 4)
            width = min(frame.width, _width_of(columns) + 2 * PADDING)
            self._draw_in_box(frame, Area(frame.left_of(width), top, width, height), columns)
        else:
            columns = self._lay_out(frame, height)
            self._draw_columns(frame, frame.left_of(_width_of(columns)), top, height, columns)
        draw_text(frame, top + height, footing)
        draw_reminders(frame, self.keys())

    def _has_room_for_panels(self, frame: Frame) -> bool:
        if not is_roomy(frame):
            return False
        width = sum(self._widths(frame, column)[1] + 2 for column in self.columns(frame))
        return width + 2 * PADDING + LEAST_PANEL + 3 <= frame.width

    def _height_alone(self, frame: Frame, room: int) -> int:
        border = 4 if self.items and is_roomy(frame) else 0
        rows = max(len(column.rows) for column in self._lay_out(frame, room - border))
        if self.head:
            rows += 1
        return max(0, min(room, rows + border))

    def _draw_in_box(self, frame: Frame, area: Area, columns: Sequence[_Column]) -> None:
        draw_box(frame, *area, LINE)
        left = area.left + max(0, area.width - _width_of(columns)) // 2
        self._draw_columns(frame, left, area.top + 2, area.height - 4, columns)

    def _lay_out(self, frame: Frame, room: int) -> list[_Column]:
        """Spare rows go between the groups, and in a large window between all the items."""
        columns = self.columns(frame)
        everywhere = range(len(self.items))
        groups = {number for number in everywhere if self.items[number].group is not None}
        spacings: list[set[int]] = [groups, set()]
        has_headings = self.head or any(item.group for item in self.items)
        if is_roomy(frame) and not has_headings:
            spacings.insert(0, set(everywhere))
        for gaps in spacings:
            rows = [self._rows_of(column, gaps) for column in columns]
            if max(map(len, rows)) <= room:
                break
        return [
            _Column(own, *self._widths(frame, column))
            for own, column in zip(rows, columns, strict=True)
        ]

    def _rows_of(self, column: range, gaps: set[int]) -> list[int | Piece]:
        rows: list[int | Piece] = []
        for number in column:
            item = self.items[number]
            if rows and number in gaps:
                rows.append(("", PLAIN))
            if item.group:
                rows.append((item.group, ACCENT))
            rows.append(number)
        return rows

    def _widths(self, frame: Frame, column: range) -> tuple[int, int]:
        """Of the labels, and of the whole column."""
        items = self.items[column.start : column.stop]
        label = max((len(item.label) for item in items), default=0)
        detail = max((len(item.value) + 2 for item in items if item.value), default=0)
        width = max([label + detail + 3, *(len(item.group or "") for item in items)])
        if self.adjusts and not self.head:  # A longer value must not move the list.
            width = max(width, label + 24 if len(items) == len(self.items) else _ADJUSTED_WIDTH)
        return label, min(frame.width - 1, width)

    def _draw_columns(
        self, frame: Frame, left: int, top: int, height: int, columns: Sequence[_Column]
    ) -> None:
        if self.head:
            frame.put(left + 2, top, self.head, DIM)
            top += 1
            height -= 1
        self.places = {}
        self._scroll(columns, height)
        for column in columns:
            shown = column.rows[self._first : self._first + max(0, height)]
            for y, row in enumerate(shown, top):
                if isinstance(row, int):
                    self._draw_item(frame, row, left, y, column)
                else:
                    frame.put(left, y, *row)
            if shown and self._first:
                frame.put(left + column.width, top, "▴", ACCENT)
            if shown and self._first + height < len(column.rows):
                frame.put(left + column.width, top + height - 1, "▾", ACCENT)
            left += column.width + 2

    def _scroll(self, columns: Sequence[_Column], height: int) -> None:
        rows = columns[0].rows
        if columns[1:] or not rows:
            self._first = 0
            return
        row = rows.index(self.selected)
        start = row - 1 if self.items[self.selected].group else row
        first = max(row - height + 1, min(self._first, start))
        self._first = max(0, min(first, len(rows) - height))

    def _draw_item(self, frame: Frame, number: int, left: int, y: int, column: _Column) -> None:
        item = self.items[number]
        chosen = number == self.selected
        label = f"{'›' if chosen else ' '} {item.label}".ljust(column.width)
        frame.put(left, y, label, SELECTED if chosen else PLAIN)
        x = left + column.label_width + 4
        style = PLAIN if item.adjust else DIM
        frame.put(x, y, item.value, SELECTED if chosen else style)
        frame.region(left, y, column.width, partial(self.click, number, 1))
        if item.adjust:
            frame.region(x - 1, y, 3, partial(self.click, number, -1))
        self.places[number] = left, y


def _width_of(columns: Sequence[_Column]) -> int:
    return sum(column.width + 2 for column in columns) - 2


def after(choices: Sequence[T], current: T, step: int) -> T:
    return choices[(choices.index(current) + step) % len(choices)]
