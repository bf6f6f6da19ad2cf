"""Choosing a power-up, below the board that it will act on."""

from functools import partial

from minesweeper.play.powers import POWERS, availability, use_power
from minesweeper.records.tables import aligned
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import DIM, PLAIN, SELECTED
from minesweeper.tui.play.scene import BoardDialog, Scene
from minesweeper.tui.screen import BACK, LIST_STEPS, MENU_KEYS, UP_OR
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import Button, Mouse, Phase

_NAMES = list(POWERS)
_USE = Command.DIG, "use at the cursor, or click a cell"


class PowerScreen(BoardDialog):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.timed = scene.session
        self.fixed_keys = MENU_KEYS
        self._ready = [name for name in _NAMES if scene.session.charges_left(name)]
        self._selected = _NAMES.index(self._ready[0]) if self._ready else 0
        for command, (step, does) in LIST_STEPS.items():
            self.on(command, partial(self._move, step), does)
        self.on(Command.DIG, self._use, "Use it at the cursor")
        self.on(Command.POWERS, self.host.back, "Back")

    def _move(self, step: int) -> None:
        self._selected = (self._selected + step) % len(_NAMES)

    def _choose(self, name: str) -> None:
        self._selected = _NAMES.index(name)
        if not (POWERS[name].aimed and name in self._ready):
            self._use()

    def mouse(self, mouse: Mouse) -> None:
        super().mouse(mouse)
        cell = self.scene.view.cell_at(mouse.x, mouse.y)
        if cell and (mouse.button, mouse.phase) == (Button.LEFT, Phase.RELEASE):
            self.scene.view.point_at(cell)
            self._use()

    def _use(self) -> None:
        self.host.back()
        self.scene.news = []
        news = use_power(self.scene.session, _NAMES[self._selected], self.scene.view.cursor)
        self.scene.changed(news if self.scene.session.game.status == "playing" else "")

    def draw(self, frame: Frame) -> None:
        session = self.scene.session
        rows = [(n.capitalize(), POWERS[n].summary, availability(session, n)) for n in _NAMES]
        shown = 4 if frame.height >= 16 else 2
        first = max(0, self._selected - shown + 1)
        visible = list(zip(_NAMES, aligned(rows, "<<<"), strict=True))[first : first + shown]
        words = []
        for name, line in visible:
            if name == _NAMES[self._selected]:
                words.append([(f"› {line} ", SELECTED)])
            else:
                words.append([(f"  {line} ", PLAIN if name in self._ready else DIM)])
        keys = self.reminders(UP_OR, (Command.DOWN, "choose"), _USE, BACK)
        top = self.scene.draw(frame, words, keys)
        for y, (name, _) in enumerate(visible, top):
            frame.region(0, y, frame.width, partial(self._choose, name))
