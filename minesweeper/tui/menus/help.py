"""A screen's keys, as they are bound. A game's help opens with the few that a player needs."""

import sys
from functools import partial
from itertools import zip_longest

from minesweeper.tui.board.cursor_screen import HEADINGS
from minesweeper.tui.board.mouse_buttons import how_to_flag, how_to_select, what_buttons_do
from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.themes import ACCENT, DIM, LINE, PLAIN, STRONG, Style
from minesweeper.tui.drawing.widgets import TEXT_WIDTH, draw_box, draw_reminders, is_roomy
from minesweeper.tui.screen import BACK, UP_OR, Help, Host, Screen
from minesweeper.tui.settings.keymap import DIAGONALS, IN_COMPETITION, SLIDES, Command

Line = list[Piece]
Row = tuple[str, str]  # Keys and what they do, or a term and what it means.

# Windows does not say which keys are held while the wheel turns.
_WHEEL = (
    "The wheel scrolls." if sys.platform == "win32" else "The wheel scrolls, and zooms with Ctrl."
)
_TERMS = [
    ("(3,1)", "The cell in column 3 and row 1, counted from the top left."),
    ("Chord", "Dig a number that has all its flags, and its other neighbours are dug at once."),
    ("3BV", "The fewest digs that clear a board. 3BV/s, or 3BV per second, is your speed."),
    ("Efficiency", "The 3BV that you solved, divided by your clicks."),
    ("XP", "Points for a win, about as many as its 3BV. XP brings ranks, and ranks power-ups."),
    ("Rating", "How hard the drills are that you solve. It starts at 1,000."),
]
_STEPS = (Command.UP, Command.DOWN, Command.LEFT, Command.RIGHT)
_RUNS = (Command.RUN_UP, Command.RUN_DOWN, Command.RUN_LEFT, Command.RUN_RIGHT)
_ZOOMS = (Command.ZOOM_IN, Command.ZOOM_OUT)
# Four commands are one row, as long as they have their default keys and meanings.
_SHORTHANDS = {
    _STEPS: ("Arrows hjkl wasd 8246", "Move"),
    _RUNS: ("Shift+arrows HJKL WASD", "Skip a run"),
}
_TOGETHER = dict.fromkeys(DIAGONALS, "Diagonally")
_TOGETHER |= dict.fromkeys(_ZOOMS, "Zoom in, out")
_TOGETHER |= dict.fromkeys(SLIDES, "Slide the board")
_UNGROUPED = "Actions"
_GROUPS = {
    "Coach": (Command.HINT, Command.STEP_BACK, Command.ODDS),
    "After a game": (Command.REVIEW, Command.DRILL, Command.SHARE, Command.SUMMARY),
    "Move": tuple(HEADINGS),
    "Jump": (Command.NEXT, Command.PREVIOUS, Command.GO_TO),
    "View": (*_ZOOMS, *SLIDES, Command.CENTRE),
    "Everywhere": (Command.HELP, Command.MENU, Command.QUIT),
}
_FEW_KEYS = 16  # So many rows need no headings.
_GAP = 2
_COLUMN_WIDTH = 38  # Two fit in 80 columns.
_WIDEST = 130
_BOX_ROWS = 4  # A line and an empty row, above and below.
_SCROLLS = {Command.UP: -1, Command.DOWN: 1, Command.EDGE_UP: -10, Command.EDGE_DOWN: 10}


class HelpScreen(Screen):
    def __init__(self, host: Host, route: Help) -> None:
        super().__init__(host)
        keymap, meanings, self._about, self._is_for_a_game = route
        if not meanings and host.preferences.is_on("competition"):  # The menu's help on a game.
            meanings = IN_COMPETITION
        every = {command: meanings.get(command, command.does) for command in Command}
        self._offered = {c: does for c, does in every.items() if does and c in keymap.keys}
        self._keys = keymap
        self._is_on_second_page = False
        self._first = 0
        self._flagging = ""
        if Command.FLAG in self._offered:
            self._flagging = how_to_flag(keymap, has_flag_mode=Command.FLAG_MODE in self._offered)
        for command, step in _SCROLLS.items():
            self.on(command, partial(self._scroll, step))
        if self._is_for_a_game:
            self.on(Command.NEXT, self._turn_page)
        self.on(Command.HELP, host.back)
        self.on(Command.DIG, host.back)

    def _scroll(self, step: int) -> None:
        self._first += step

    def _turn_page(self) -> None:
        self._is_on_second_page = not self._is_on_second_page
        self._first = 0

    def _needed_keys(self) -> list[Row]:
        keys = self._keys
        moves = " ".join(map(keys.label, _STEPS))
        if all(command.keys[0] in keys.keys[command] for command in _STEPS):
            moves = "Arrows"
        needed = {
            Command.DIG: "Dig a cell",
            Command.FLAG: "Flag a mine",
            Command.HINT: "Get a hint",
            Command.NEW: self._offered.get(Command.NEW, ""),
            Command.MENU: f"{self._offered[Command.MENU]} ({keys.label(Command.QUIT)} quits)",
        }
        rows = [(keys.label(c), does) for c, does in needed.items() if c in self._offered]
        return [(moves, "Move"), *rows]

    def _first_page(self, width: int, is_airy: bool) -> list[Line]:
        rows = self._needed_keys()
        key_width = max(len(key) for key, _ in rows) + 2
        if is_airy:
            key_width += 4
        table = _aligned(rows, width)
        if width >= TEXT_WIDTH:
            table = _in_columns([_key_cap(key, does, key_width) for key, does in rows], width)
        mouse = "Mouse: the left button digs."
        if Command.FLAG in self._offered:
            mouse = "Mouse: the left button digs, and the right one flags."
        return _spaced(
            [[("Help", ACCENT)]],
            _text(self._about, min(width, TEXT_WIDTH), PLAIN),
            table,
            _text(mouse, width, PLAIN) + _text(self._flagging, width, PLAIN),
        )

    def _rows(self) -> dict[Row, str]:
        """Each with its heading. Commands that do the same share a row."""
        short: dict[Command, Row] = {}
        for family, row in _SHORTHANDS.items():
            if all(self._is_as_usual(command) for command in family):
                short |= dict.fromkeys(family, row)
        alike: dict[str, list[Command]] = {}
        for command in sorted(self._offered, key=_GROUPS["Everywhere"].__contains__):
            does = self._offered[command]
            if command in short:
                does = short[command][1]
            elif does == command.does:
                does = _TOGETHER.get(command, does)
            alike.setdefault(does, []).append(command)
        return {
            short.get(same[0], (self._keys.labels(*same), does)): _heading(same)
            for does, same in alike.items()
        }

    def _is_as_usual(self, command: Command) -> bool:
        has_its_meaning = self._offered.get(command) == command.does
        return has_its_meaning and self._keys.keys[command] == command.keys

    def _table(self, width: int) -> list[Line]:
        rows = self._rows()
        if len(rows) <= _FEW_KEYS:
            return _aligned(list(rows), width)
        column_width = min(width, max(_COLUMN_WIDTH, (width - _GAP) // 2))
        blocks = []
        for heading in (_UNGROUPED, *_GROUPS):
            if group := [row for row in rows if rows[row] == heading]:
                blocks.append([[(heading, ACCENT)], *_aligned(group, column_width)])
        return _in_columns(blocks, width)

    def _all_keys(self, width: int) -> list[Line]:
        mouse = ""
        if Command.FLAG in self._offered:
            mouse = f"{what_buttons_do()} {_WHEEL} {how_to_select()}"
        elif Command.SHARE in self._offered:
            mouse = how_to_select()
        top: list[Line] = []
        notes: list[list[Line]] = []
        if mouse:
            notes.append([[("Mouse", ACCENT)], *_text(mouse, width, PLAIN)])
        if self._is_for_a_game:
            notes.append([[("Terms", ACCENT)], *_aligned(_TERMS, width)])
        else:
            top = [[("Help", ACCENT)], *_text(self._about, min(width, TEXT_WIDTH), DIM)]
            top += _text(self._flagging, width, PLAIN)
        return _spaced(top, self._table(width), *notes)

    def draw(self, frame: Frame) -> None:
        width = min(TEXT_WIDTH, frame.width - 2)
        if is_roomy(frame):
            width = min(_WIDEST, frame.width - 8)
        room = frame.height - 1 - len(self.host.notices)
        for y, notice in enumerate(self.host.notices, room):
            frame.centre(y, notice)
        lines = self._all_keys(width)
        has_two_pages = False
        if self._is_for_a_game:
            basics = self._first_page(width, is_airy=is_roomy(frame))
            both = _spaced(basics, [[("─" * width, LINE)]], lines)
            has_two_pages = len(both) + _BOX_ROWS > room
            if not has_two_pages:
                lines = both
            elif not self._is_on_second_page:
                lines = basics
        self._first = max(0, min(self._first, len(lines) - room))
        left = frame.left_of(min(width, max(map(len_of, lines))))
        top = max(0, (room - len(lines)) // 2)
        for y, pieces in enumerate(lines[self._first :][:room], top):
            frame.put_pieces(left, y, pieces)
        if len(lines) + _BOX_ROWS <= room and left > 3:
            height = len(lines) + _BOX_ROWS
            draw_box(frame, left - 3, top - 2, frame.width - 2 * left + 6, height, LINE)
        keys = []
        if len(lines) > room:
            keys += [UP_OR, (Command.DOWN, "scroll")]
        if has_two_pages:
            other_page = "the basics" if self._is_on_second_page else "all keys and terms"
            keys.append((Command.NEXT, other_page))
        draw_reminders(frame, self.reminders(*keys, BACK))


def _heading(commands: list[Command]) -> str:
    fitting = (heading for heading, group in _GROUPS.items() if set(commands) <= set(group))
    return next(fitting, _UNGROUPED)


def _text(text: str, width: int, style: Style) -> list[Line]:
    return [[(line, style)] for line in wrap(text, width) if line]


def _key_cap(key: str, does: str, width: int) -> list[Line]:
    return [
        [(f"┌{'─' * width}┐", LINE)],
        [("│", LINE), (key.center(width), STRONG), ("│", LINE), (f" {does}", PLAIN)],
        [(f"└{'─' * width}┘", LINE)],
    ]


def _aligned(rows: list[Row], width: int) -> list[Line]:
    indent = min(max(len(label) for label, _ in rows) + _GAP, width * 2 // 3)
    lines: list[Line] = []
    for label, text in rows:
        sides = wrap(label, indent - _GAP), wrap(text, width - indent)
        for left, right in zip_longest(*sides, fillvalue=""):
            lines.append([(left.ljust(indent), STRONG), (right, PLAIN)])
    return lines


def _spaced(*blocks: list[Line]) -> list[Line]:
    lines: list[Line] = []
    for block in filter(None, blocks):
        lines += [[], *block]
    return lines[1:]


def _in_columns(blocks: list[list[Line]], width: int) -> list[Line]:
    """The blocks in their order, down columns that are as short as the width allows."""
    height = max(map(len, blocks))
    while True:
        columns = _columns(blocks, height)
        widths = [max(map(len_of, column)) for column in columns]
        if len(columns) == 1 or sum(widths) + _GAP * (len(columns) - 1) <= width:
            break
        height += 1
    gap = min(3 * _GAP, (width - sum(widths)) // max(1, len(columns) - 1))
    lines = []
    nothing: Line = []
    for parts in zip_longest(*columns, fillvalue=nothing):
        line: Line = []
        for part, column_width in zip(parts, widths, strict=True):
            line += [*part, (" " * (column_width + gap - len_of(part)), PLAIN)]
        lines.append(line[:-1])
    return lines


def _columns(blocks: list[list[Line]], height: int) -> list[list[Line]]:
    columns = [blocks[0]]
    for block in blocks[1:]:
        longer = _spaced(columns[-1], block)
        if len(longer) <= height:
            columns[-1] = longer
        else:
            columns.append(block)
    return columns
