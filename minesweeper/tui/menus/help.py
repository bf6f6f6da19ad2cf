"""A screen's keys, as they are bound."""

import sys
from functools import partial
from itertools import chain, zip_longest

from minesweeper.tui.board.cursor_screen import HEADINGS
from minesweeper.tui.board.mouse_buttons import how_to_flag, how_to_select, what_buttons_do
from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.themes import ACCENT, DIM, LINE, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import TEXT_WIDTH, draw_box, draw_reminders
from minesweeper.tui.screen import BACK, UP_OR, Host, Screen
from minesweeper.tui.settings.keymap import DIAGONALS, IN_COMPETITION, SLIDES, Command, Keymap

# Windows does not say which keys are held while the wheel turns.
_WHEEL = (
    "The wheel scrolls." if sys.platform == "win32" else "The wheel scrolls, and zooms with Ctrl."
)
_MEASURES = (
    "3BV is the fewest digs that clear a board, so 3BV/s is your speed. A win earns about its 3BV "
    "in XP, more on dense boards and half with help. XP brings ranks, and ranks bring power-ups."
)
_TOGETHER = dict.fromkeys(DIAGONALS, "Move diagonally")
_TOGETHER |= dict.fromkeys((Command.ZOOM_IN, Command.ZOOM_OUT), "Zoom in, out")
_TOGETHER |= dict.fromkeys((Command.HINT, Command.STEP_BACK), Command.HINT.does)
_TOGETHER |= dict.fromkeys((Command.SHARE, Command.SUMMARY), Command.SHARE.does)
_TOGETHER |= dict.fromkeys((Command.REVIEW, Command.DRILL), Command.REVIEW.does)
_TOGETHER |= dict.fromkeys(SLIDES, "Slide the board")
_JUMPS = (Command.NEXT, Command.PREVIOUS, Command.GO_TO)
_MOVES = (*HEADINGS, *_JUMPS, *SLIDES, Command.CENTRE)  # They have a column of their own.
_LAST = (*_JUMPS, Command.HELP, Command.MENU, Command.QUIT)
_SCROLLS = {Command.UP: -1, Command.DOWN: 1, Command.EDGE_UP: -10, Command.EDGE_DOWN: 10}


class HelpScreen(Screen):
    def __init__(
        self, host: Host, keymap: Keymap, meanings: dict[Command, str], about: str
    ) -> None:
        super().__init__(host)
        if not meanings and host.preferences.is_on("competition"):  # The menu's help on a game.
            meanings = IN_COMPETITION
        offered = [c for c in Command if c in keymap.keys and meanings.get(c, c.does)]
        self._about = about
        self._first = 0
        self._flagging = ""
        self._notes: list[str] = []
        if Command.FLAG in offered:
            self._flagging = how_to_flag(keymap, has_flag_mode=Command.FLAG_MODE in offered)
            self._notes = [f"{what_buttons_do()} {_WHEEL} {how_to_select()}", _MEASURES]
        elif Command.SHARE in offered:
            self._notes = [how_to_select()]
        alike: dict[str, list[Command]] = {}
        for command in sorted(offered, key=_LAST.__contains__):
            does = meanings.get(command, command.does)
            if does == command.does:
                does = _TOGETHER.get(command, does)
            alike.setdefault(does, []).append(command)
        rows = [(keymap.labels(*commands), does) for does, commands in alike.items()]
        moves = [(keys, does) for keys, does in rows if alike[does][0] in _MOVES]
        self._columns = _column([row for row in rows if row not in moves]), _column(moves)
        self._rows = _column(rows)
        for command, step in _SCROLLS.items():
            self.on(command, partial(self._scroll, step))
        self.on(Command.HELP, host.back)
        self.on(Command.DIG, host.back)

    def _scroll(self, step: int) -> None:
        self._first += step

    def _lines(self, width: int, room: int) -> list[list[Piece]]:
        table = self._rows
        first, second = self._columns
        is_long = len(table) + 6 > room or self._notes
        if is_long and second and len_of(first[0] + second[0]) - 2 <= width:
            filler = [(" " * len_of(first[0]), PLAIN)]
            table = [left + right for left, right in zip_longest(first, second, fillvalue=filler)]
        about, *notes = (
            [*([(line, DIM)] for line in wrap(text, width) if line), []]
            for text in (self._about, *self._notes)
        )
        flagging = [[(line, PLAIN)] for line in wrap(self._flagging, width) if line]
        return [[("Help", ACCENT)], *flagging, *about, *table, [], *chain(*notes)][:-1]

    def draw(self, frame: Frame) -> None:
        width = min(TEXT_WIDTH + 18 if frame.width > 110 else TEXT_WIDTH, frame.width - 2)
        room = frame.height - 1
        lines = self._lines(width, room)
        self._first = max(0, min(self._first, len(lines) - room))
        left = frame.left_of(min(width, max(map(len_of, lines))))
        top = max(0, (room - len(lines)) // 2)
        for y, pieces in enumerate(lines[self._first :][:room], top):
            frame.put_pieces(left, y, pieces)
        if len(lines) + 4 <= room and left > 3:
            draw_box(frame, left - 3, top - 1, frame.width - 2 * left + 6, len(lines) + 2, LINE)
        scroll = [UP_OR, (Command.DOWN, "scroll")] if len(lines) > room else []
        draw_reminders(frame, self.reminders(*scroll, BACK))


def _column(rows: list[tuple[str, str]]) -> list[list[Piece]]:
    keys, does = (max((len(row[side]) + 2 for row in rows), default=0) for side in (0, 1))
    return [[(label.ljust(keys), STRONG), (text.ljust(does), PLAIN)] for label, text in rows]
