"""The rules, and the keys as they are bound."""

from minesweeper.tui.application import Screen
from minesweeper.tui.drawing.frame import Frame, Piece, wrap
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import BACK, TEXT_WIDTH, Reminder, draw_reminders
from minesweeper.tui.settings.keymap import COMMANDS

_RULES = (
    "Open every cell that is not a mine. A number counts the mines around it. Once a number has "
    "all its flags, opening it opens its other neighbours: a chord."
)
_MOUSE = "Mouse: left opens or chords, right flags, middle chords, the wheel scrolls."


class HelpScreen(Screen):
    _first = 0

    def press(self, key: str) -> None:
        command = self.app.preferences.keymap.command(key)
        steps = {"up": -1, "down": 1, "edge-up": -10, "edge-down": 10}
        if command in steps:
            self._first += steps[command]
        elif command in ("help", "dig"):
            self.app.back()
        else:
            super().press(key)

    def _lines(self, width: int) -> list[list[Piece]]:
        keymap, names = self.app.preferences.keymap, list(COMMANDS)
        travel = [name for name in names if name.endswith(("up", "down", "left", "right"))]
        travel += ["next", "previous", "go-to"]
        columns = []
        for group in ([name for name in names if name not in travel], travel):
            keys = max(len(keymap.labels(name)) for name in group) + 2
            does = max(len(COMMANDS[name].does) for name in group) + 2
            columns.append(
                [
                    [(keymap.labels(n).ljust(keys), STRONG), (COMMANDS[n].does.ljust(does), PLAIN)]
                    for n in group
                ]
            )
        first, second = columns
        table = first + second
        if sum(len(text) for text, _ in first[0] + second[0]) - 2 <= width:
            filler = [(" " * len(text), style) for text, style in first[0]]
            first += [filler] * (len(second) - len(first))
            table = [left + right for left, right in zip(first, second, strict=True)]
        rules, mouse = ([[(line, DIM)] for line in wrap(text, width)] for text in (_RULES, _MOUSE))
        return [[("Help", ACCENT)], *rules, [], *table, [], *mouse]

    def draw(self, frame: Frame) -> None:
        width, room = min(TEXT_WIDTH, frame.width - 2), frame.height - 1
        lines = self._lines(width)
        self._first = max(0, min(self._first, len(lines) - room))
        for y, pieces in enumerate(lines[self._first :][:room], max(0, (room - len(lines)) // 2)):
            frame.put_pieces(frame.left_of(width), y, pieces)
        draw_reminders(frame, [Reminder("Up/Down", "scroll")] * (len(lines) > room) + [BACK])
