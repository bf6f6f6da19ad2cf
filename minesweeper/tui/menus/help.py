"""A screen's keys, as they are bound."""

from functools import partial
from itertools import zip_longest

from minesweeper.tui.board.travel import TRAVEL
from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import TEXT_WIDTH, draw_reminders
from minesweeper.tui.screen import BACK, UP_OR, Host, Screen
from minesweeper.tui.settings.keymap import Command, Keymap

_MOUSE = "Mouse: left opens or chords, right flags, middle chords, the wheel scrolls."
_LAST = (Command.NEXT, Command.PREVIOUS, Command.GO_TO, Command.HELP, Command.MENU, Command.QUIT)
_SCROLLS = {Command.UP: -1, Command.DOWN: 1, Command.EDGE_UP: -10, Command.EDGE_DOWN: 10}


class HelpScreen(Screen):
    def __init__(
        self, host: Host, keymap: Keymap, meanings: dict[Command, str], about: str
    ) -> None:
        super().__init__(host)
        self._texts, self._first = (about, _MOUSE * (Command.FLAG in keymap.keys)), 0
        alike: dict[str, list[Command]] = {}
        for command in sorted((c for c in Command if c in keymap.keys), key=_LAST.__contains__):
            alike.setdefault(meanings.get(command, command.does), []).append(command)
        rows = [(commands[0], keymap.labels(*commands), does) for does, commands in alike.items()]
        self._columns = [
            _column([row[1:] for row in rows if (row[0] in (*TRAVEL, Command.GO_TO)) == moves])
            for moves in (False, True)
        ]
        self._rows = _column([row[1:] for row in rows])
        for command, step in _SCROLLS.items():
            self.on(command, partial(self._scroll, step))
        self.on(Command.HELP, host.back)
        self.on(Command.DIG, host.back)

    def _scroll(self, step: int) -> None:
        self._first += step

    def _lines(self, width: int, room: int) -> list[list[Piece]]:
        table, (first, second) = self._rows, self._columns
        if len(table) + 6 > room and second and len_of(first[0] + second[0]) - 2 <= width:
            filler = [(" " * len_of(first[0]), PLAIN)]
            table = [left + right for left, right in zip_longest(first, second, fillvalue=filler)]
        about, mouse = ([[(line, DIM)] for line in wrap(t, width) if line] for t in self._texts)
        return [[("Help", ACCENT)], *about, [], *table, [], *mouse]

    def draw(self, frame: Frame) -> None:
        width, room = min(TEXT_WIDTH, frame.width - 2), frame.height - 1
        lines = self._lines(width, room)
        self._first = max(0, min(self._first, len(lines) - room))
        left = frame.left_of(min(width, max(map(len_of, lines))))
        for y, pieces in enumerate(lines[self._first :][:room], max(0, (room - len(lines)) // 2)):
            frame.put_pieces(left, y, pieces)
        scroll = (UP_OR, (Command.DOWN, "scroll")) * (len(lines) > room)
        draw_reminders(frame, self.reminders(*scroll, BACK))


def _column(rows: list[tuple[str, str]]) -> list[list[Piece]]:
    keys, does = (max((len(row[side]) + 2 for row in rows), default=0) for side in (0, 1))
    return [[(label.ljust(keys), STRONG), (text.ljust(does), PLAIN)] for label, text in rows]
