"""The application on a display that is only a grid of characters."""

import time

from minesweeper.storage.store import Store
from minesweeper.tui.application import Application
from minesweeper.tui.drawing.frame import to_ascii
from minesweeper.tui.menus.listing import ListScreen
from minesweeper.tui.menus.start import StartMenu
from minesweeper.tui.places import Play
from minesweeper.tui.play.dealing import DealingScreen
from minesweeper.tui.play.replay import ReplayScreen
from minesweeper.tui.screen import POLL, MenuItem
from minesweeper.tui.settings.preferences import Preferences
from minesweeper.tui.terminal.events import Button, Key, Mouse, Phase, Signal
from minesweeper.tui.train.drill_screen import DrillScreen

MENU_OF = dict.fromkeys(("Train", "Rush", "Skills", "Records", "History"), "Progress")
MENU_OF |= dict.fromkeys(("Size", "Boards", "Guesses", "First dig", "Shape", "Custom"), "Options")
MENU_OF |= dict.fromkeys(("Theme", "Ranked habits", "Keys"), "Options")
MENU_OF |= dict.fromkeys(("Board code", "Edit", "Help", "Earlier game"), "More")


class FakeDisplay:
    def __init__(self, size, colours, unicode):
        self.dimensions, self.colours, self.unicode = size, colours, unicode
        self.frame, self.rings, self.clipboard = None, 0, ""

    def size(self):
        return self.dimensions

    def draw(self, frame):
        self.frame = frame

    def ring(self):
        self.rings += 1

    def offer_to_clipboard(self, text):
        self.clipboard = text
        return True

    def cells(self):
        """A character and a style for each place. Nothing may fall outside the window."""
        frame = self.frame
        grid = [[(" ", None)] * frame.width for _ in range(frame.height)]
        for row, spans in zip(grid, frame.rows, strict=True):
            for x, text, style in spans:
                assert text.isprintable()
                assert 0 <= x <= x + len(text) <= frame.width
                drawn = text if frame.look.unicode else to_ascii(text)
                row[x : x + len(text)] = [(char, style) for char in drawn]
        return grid


class FakePlayer:
    def __init__(self, session_from=None, size=(80, 24), colours=256, unicode=True, **overrides):
        """Opens the menu, or the game that `session_from(store)` gives."""
        self.display, self.store = FakeDisplay(size, colours, unicode), Store()
        self.app = Application(self.display, Preferences({"motion": False} | overrides))
        self.patient = True  # Whether it waits for the work that a key sends to the background.
        first = Play(session_from(self.store)) if session_from else MenuItem.START
        self.app.begin(self.store, first)
        self.app.render()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.quit()
        self.store.close()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def lines(self):
        return ["".join(char for char, _ in row) for row in self.display.cells()]

    @property
    def text(self):
        """With wrapped lines joined."""
        return " ".join(" ".join(self.lines).split())

    def send(self, *events):
        for event in events:
            self.app.handle(Key(event) if isinstance(event, str) else event)
            while self._is_busy(self.app.render()):
                time.sleep(0.002)
        return self.text

    def _is_busy(self, wait):
        """A screen that waits for work asks to be polled, or is dealing."""
        if not (self.patient and self.app.screens):
            return False
        if isinstance(self.screen, ReplayScreen):
            is_done = self.screen._tally and self.screen._clicks.done
            return not is_done or self.screen._panel.collect() or self._is_stale()
        if isinstance(self.screen, DrillScreen):
            return not self.screen.answer and self.screen in self.app.screens
        return wait == POLL or isinstance(self.screen, DealingScreen)

    def _is_stale(self):
        return "Thinking..." in self.text or "Judging the move" in self.text

    def press(self, keys):
        return self.send(*keys.split())

    def type(self, text):
        return self.send(*("space" if char == " " else char for char in text))

    def go_to(self, x, y):
        return self.send("g", *f"{x},{y}", "enter")

    def dig(self, x, y):
        self.go_to(x, y)
        return self.press("space")

    def click_on(self, words, button="LEFT"):
        """From the start menu, it finds an entry of the lists that the menu leads to."""
        if isinstance(self.screen, StartMenu):
            labels = [item.label for item in self.screen.items]
            if words in MENU_OF and words not in labels:
                self.click_on(MENU_OF[words])
        if isinstance(self.screen, ListScreen):  # A note may have the same words as a label.
            for number, (x, y) in self.screen.places.items():
                if self.screen.items[number].label == words:
                    return self.send(Mouse(x + 2, y, Button[button]))
        y = next(y for y, line in enumerate(self.lines) if words in line)
        return self.send(Mouse(self.lines[y].index(words), y, Button[button]))

    def click_cell(self, x, y, button="left"):
        return self.send(self.mouse(x, y, button, "press"), self.mouse(x, y, button, "release"))

    def mouse(self, x, y, button, phase, modified=False):
        place = self.screen.view.box.corner(x, y)
        return Mouse(*place, Button[button.upper()], Phase[phase.upper()], modified)

    def cell(self, x, y):
        """The glyph and the style of a board's cell."""
        box = self.screen.view.box
        column, row = box.corner(x, y)
        return self.display.cells()[row + (box.cell_height - 1) // 2][
            column + (box.cell_width - 1) // 2
        ]

    def resize(self, width, height):
        self.display.dimensions = width, height
        return self.send(Signal.RESIZE)

    def wait_for(self, words):
        deadline = time.monotonic() + 60
        while words not in self.text:
            assert time.monotonic() < deadline, self.text
            if self.app.listener:
                self.app.listener()
            time.sleep(min(0.02, self.app.render()))
        return self.text
