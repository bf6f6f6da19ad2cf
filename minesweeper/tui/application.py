"""The one event loop, over a stack of screens."""

from collections.abc import Callable
from typing import Protocol

from minesweeper.app.messages import take_notices
from minesweeper.app.session import Session
from minesweeper.errors import InputError, UnavailableError
from minesweeper.phrases import sentence
from minesweeper.storage.store import Store
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.styles import BAD, DIM, Look
from minesweeper.tui.drawing.themes import THEMES
from minesweeper.tui.drawing.widgets import Reminder
from minesweeper.tui.settings.preferences import Preferences
from minesweeper.tui.terminal.events import HANG_UP, RESIZE, SUSPEND, Click, Event

IDLE_WAIT = 0.5  # Seconds. Windows notices Ctrl-C only between waits.
_MIN_WIDTH, _MIN_HEIGHT = 20, 7
_MOST_EVENTS_A_FRAME = 200


class Display(Protocol):
    """What the application needs of a terminal."""

    colours: int
    unicode: bool

    def size(self) -> tuple[int, int]: ...
    def draw(self, frame: Frame) -> None: ...
    def read(self, wait: float) -> Event | None: ...
    def ring(self) -> None: ...
    def suspend(self) -> None: ...
    def offer_to_clipboard(self, text: str) -> None: ...


class Screen:
    """A handler may raise InputError or UnavailableError, which the player sees as a notice."""

    timed: Session | None = None  # The game whose clock runs while this screen is on top.

    def __init__(self, app: "Application") -> None:
        self.app = app

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """The keys that every screen has. Subclasses pass on those that they don't use."""
        command = self.app.preferences.keymap.command(key)
        if command == "quit":
            self.app.quit()
        elif command == "menu" or key == "esc":
            self.app.back()
        elif command == "help":
            from minesweeper.tui.menus.help import HelpScreen

            self.app.push(HelpScreen(self.app))

    def click(self, click: Click) -> None:
        """A click on no region."""
        if click.button in ("wheel-up", "wheel-down"):
            self.press(click.button.removeprefix("wheel-"))

    def tick(self) -> float:
        """Called before each frame. Returns the seconds until the next one is due."""
        return IDLE_WAIT

    def refresh(self) -> None:
        """Called whenever the screen comes to the top."""

    def close(self) -> None:
        """Called when the screen leaves the stack."""

    def reminder(self, command: str, does: str) -> Reminder:
        keymap = self.app.preferences.keymap
        return Reminder(keymap.label(command), does, keymap.main_key(command))


class Application:
    def __init__(self, display: Display, store: Store, preferences: Preferences) -> None:
        self.display, self.store, self.preferences = display, store, preferences
        self.screens: list[Screen] = []
        self.notices: list[Piece] = []  # Shown until the next key.
        self.parting_words = ""  # Printed once the terminal is restored.
        self.unsaved: Session | None = None  # Left unfinished, and held nowhere but here.
        self._frame: Frame | None = None
        self._timed: Session | None = None
        file = preferences.file
        if file.problem:
            self.warn(f"Settings: {file.problem}. The file is left as it is: {file.path}")

    def run(self, first: Callable[["Application"], Screen]) -> None:
        self.push(first(self))
        try:
            while self.screens:
                wait = self.render()
                event = self.display.read(wait)
                for _ in range(_MOST_EVENTS_A_FRAME):
                    if event is None or not self.screens:
                        break
                    self.handle(event)
                    event = self.display.read(0)
                if event is not None:
                    self.handle(event)
        finally:
            self.quit()

    def render(self) -> float:
        """Returns the seconds until the next frame is due."""
        ticked, wait = None, IDLE_WAIT
        while self.screens and self.screens[-1] is not ticked:
            ticked = self.screens[-1]
            wait = ticked.tick()
        if not self.screens:
            return 0
        if self._timed:
            self._timed.tick()
            if self._timed.stopwatch.running:
                wait = min(wait, (1001 - self._timed.stopwatch.ms % 1000) / 1000)
        for notice in take_notices(self.store):
            self.warn(notice)
        self.display.draw(self._compose())
        return wait

    def _compose(self) -> Frame:
        theme, display = self.preferences.theme, self.display
        unicode = display.unicode and not self.preferences.is_on("ascii")
        look = Look(theme, display.colours if THEMES[theme] else 0, unicode)
        frame = self._frame = Frame(*display.size(), look)
        if frame.width >= _MIN_WIDTH and frame.height >= _MIN_HEIGHT:
            self.screens[-1].draw(frame)
        else:
            frame.put(0, 0, "Window too small", BAD)
            frame.put(0, 1, f"It needs {_MIN_WIDTH}x{_MIN_HEIGHT}.", DIM)
        return frame

    def handle(self, event: Event) -> None:
        if not self.screens:
            return
        if event == HANG_UP:
            self.quit()
        elif event == SUSPEND:
            self._time(None)
            self.display.suspend()
            self._time(self.screens[-1].timed)
        elif event == RESIZE:
            self._frame = None
        else:
            self.notices = []
            self.attempt(lambda: self._deliver(event))

    def _deliver(self, event: Event) -> None:
        screen = self.screens[-1]
        if isinstance(event, str):
            screen.press(event)
            return
        action = (self._frame or self._compose()).action_at(event.x, event.y)
        if action is None or event.button != "left":
            screen.click(event)
        elif isinstance(action, str):
            screen.press(action)
        else:
            action()

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except (InputError, UnavailableError) as error:
            self.warn(sentence(error))

    def warn(self, text: str) -> None:
        if (text, BAD) not in self.notices:
            self.notices.append((text, BAD))

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._uncover()

    def back(self) -> None:
        self.screens.pop().close()
        if not self.screens:
            from minesweeper.tui.menus.start import StartMenu

            self.screens.append(StartMenu(self))
        self._uncover()

    def replace_all(self, screen: Screen) -> None:
        self.quit()
        self.push(screen)

    def quit(self) -> None:
        self._time(None)
        while self.screens:
            self.screens.pop().close()

    def _uncover(self) -> None:
        self._frame = None
        self._time(self.screens[-1].timed)
        self.attempt(self.screens[-1].refresh)

    def _time(self, session: Session | None) -> None:
        if session is not self._timed:
            if self._timed:
                self._timed.attend(False)
            if session:
                session.attend(True)
            self._timed = session
