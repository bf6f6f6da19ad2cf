"""Choosing a power-up, below the board that it will act on."""

from functools import partial

from minesweeper.app.powers import POWERS, availability, charges_left, use_power
from minesweeper.app.tables import aligned
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import DIM, PLAIN, SELECTED
from minesweeper.tui.drawing.widgets import BACK, Paragraph, Reminder
from minesweeper.tui.play.game import PlayScreen
from minesweeper.tui.play.interludes import Interlude

_NAMES = list(POWERS)


class PowerScreen(Interlude):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play)
        self.timed = play.session
        self._ready = [name for name in _NAMES if charges_left(play.session, name)]
        self._selected = _NAMES.index(self._ready[0]) if self._ready else 0

    def press(self, key: str) -> None:
        command = self.app.preferences.keymap.command(key)
        if command in ("up", "down", "next", "previous"):
            step = 1 if command in ("down", "next") else -1
            self._selected = (self._selected + step) % len(_NAMES)
        elif command == "dig" or key == "enter":
            self._use(_NAMES[self._selected])
        elif command == "powers":
            self.app.back()
        else:
            super().press(key)

    def _use(self, name: str) -> None:
        self.app.back()
        use_power(self.play.session, name, self.play.view.cursor)
        self.play.changed(f"{name.capitalize()} used: {availability(self.play.session, name)}.")

    def draw(self, frame: Frame) -> None:
        session = self.play.session
        rows = [(n.capitalize(), POWERS[n].summary, availability(session, n)) for n in _NAMES]
        shown = 4 if frame.height >= 16 else 2
        first = max(0, self._selected - shown + 1)
        visible = list(zip(_NAMES, aligned(rows, "<<<"), strict=True))[first : first + shown]
        words: list[Paragraph] = [
            [(f"› {line} ", SELECTED)]
            if name == _NAMES[self._selected]
            else [(f"  {line} ", PLAIN if name in self._ready else DIM)]
            for name, line in visible
        ]
        reminders = [Reminder("Up/Down", "choose"), Reminder("Enter", "use", "enter"), BACK]
        top = self.play.draw_with(frame, words, reminders)
        for y, (name, _) in enumerate(visible, top):
            frame.region(0, y, frame.width, partial(self._use, name))
