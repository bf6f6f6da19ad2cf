"""The one event loop, over a stack of screens."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Protocol

from minesweeper.clock import Stopwatch
from minesweeper.errors import InputError, UnavailableError
from minesweeper.phrases import sentence
from minesweeper.tui.drawing.frame import Frame, Piece, Region
from minesweeper.tui.drawing.themes import BAD, DIM, PLAIN
from minesweeper.tui.drawing.widgets import bar, draw_text
from minesweeper.tui.screen import IDLE_WAIT, MenuItem, Screen
from minesweeper.tui.settings.keymap import is_of_unknown_layout
from minesweeper.tui.settings.preferences import Preferences
from minesweeper.tui.terminal.events import WHEEL, Button, Event, Key, Mouse, Phase, Signal

if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.school.today import Pick
    from minesweeper.storage.store import Store
    from minesweeper.tui.routes import Route

_MIN_WIDTH, _MIN_HEIGHT = 20, 7
_MOST_EVENTS_A_FRAME = 200
_PROGRESS_MS = 100
_DOUBLE_CLICK_MS = 300
_LULL = 0.05  # Seconds without a key, after which there is time for other work.
# Seconds between calls of a listener. No one wait serves both a Windows console and a socket.
_LISTENING = 0.003
_LAYOUT_ADVICE = "These letters are not keys here. Switch your keyboard to English."


class Display(Protocol):
    """What the application needs of a terminal."""

    colours: int
    unicode: bool

    def size(self) -> tuple[int, int]: ...
    def draw(self, frame: Frame) -> None: ...
    def read(self, wait: float) -> Event | None: ...
    def ring(self) -> None: ...
    def suspend(self) -> None: ...
    def offer_to_clipboard(self, text: str) -> bool: ...


class Application:
    """The host of every screen."""

    store: "Store"  # It is opened after the first frame.

    def __init__(self, display: Display, preferences: Preferences) -> None:
        self.display, self.preferences = display, preferences
        self.screens: list[Screen] = []
        self.notices: list[Piece] = []
        self._just_shown: list[Piece] = []  # The notices that the last key or click wiped away.
        self.parting_words = ""  # Printed once the terminal is restored.
        self.failure = ""  # Why the command could not be carried out.
        self.listener: Callable[[], bool] | None = None
        self._told: list[str] = []  # The store's notices, which a quick key may have wiped away.
        self._mending_shown = Stopwatch()
        self._frame: Frame | None = None
        self._timed: Session | None = None
        self._pressed: dict[Button, tuple[Screen | None, Region | None]] = {}  # Where it went down.
        self._entering_click = (-1, -1), Stopwatch()  # The last one that uncovered a game.
        self._shows_layout_advice = self._was_told_of_layout = False
        self._has_more_to_load = True
        file = preferences.file
        if file.problem:
            self.warn(f"Options: {file.problem}. The file is left as it is: {file.path}")

    def begin(self, store: "Store", first: "Route") -> None:
        self.store = store
        self.preferences.is_used_to_counters = store.is_used_to_counters()
        with suppress(ValueError):
            self.preferences.zoom = int(store.recall("zoom"))
        self.open(first)

    def run(self, store: "Store", first: "Route") -> None:
        from minesweeper.tui.routes import load_the_rest

        on_the_command_line = store.show_mending_with(self.show_mending)
        try:
            store.begin_play()
            self.begin(store, first)
            loading = load_the_rest()
            while self.screens:
                wait = self.render()
                if wait <= _LULL or not self._has_more_to_load:
                    self._take_events(wait)
                elif not self._take_events(_LULL):
                    self._has_more_to_load = any(self._take_events(0) for _ in loading)
        finally:
            self.quit()
            store.show_mending_with(on_the_command_line)
            store.notices[:0] = self._told

    def _take_events(self, wait: float) -> int:
        """All that have come, so that a burst of keys draws one frame. Returns how many."""
        for taken in range(_MOST_EVENTS_A_FRAME):
            event = self.display.read(0) if taken else self._await_event(wait)
            if event is None:
                return taken
            self.handle(event)
            if not self.screens:
                break
        return _MOST_EVENTS_A_FRAME

    def _await_event(self, wait: float) -> Event | None:
        """News from friends ends the wait too."""
        waited = Stopwatch()
        while self.listener:
            has_news = self.listener()
            event = self.display.read(0 if has_news else min(wait, _LISTENING))
            if has_news or event is not None or waited.ms >= 1000 * wait:
                return event
        return self.display.read(wait)

    def show_mending(self, share: float) -> None:
        if self._mending_shown.ms >= _PROGRESS_MS:
            self._mending_shown = Stopwatch()
            frame = self._blank_frame()
            words = ("The file of your games is damaged. Saving what it holds...", PLAIN)
            draw_text(frame, max(0, frame.height // 2 - 1), [words, bar(share, 30)])
            self.display.draw(frame)

    def render(self) -> float:
        """Returns the seconds until the next frame is due."""
        ticked = None
        wait = IDLE_WAIT
        while self.screens and self.screens[-1] is not ticked:
            ticked = self.screens[-1]
            wait = ticked.tick()
        if not self.screens:
            return 0
        if self._timed:
            self._timed.tick()
            if self._timed.stopwatch.running:
                wait = min(wait, (1001 - self._timed.stopwatch.ms % 1000) / 1000)
        self.store.catch_up()
        for notice in self.store.take_notices():
            self._told.append(notice)
            self.warn(notice)
        self.draw(self.screens[-1])
        return wait

    def draw(self, screen: Screen) -> None:
        self.display.draw(self._compose(screen))

    def _blank_frame(self) -> Frame:
        display = self.display
        look = self.preferences.look(display.colours, display.unicode, self.warn)
        return Frame(*display.size(), look)

    def _compose(self, screen: Screen) -> Frame:
        frame = self._frame = self._blank_frame()
        if frame.width >= _MIN_WIDTH and frame.height >= _MIN_HEIGHT:
            screen.draw(frame)
            if self._shows_layout_advice:  # In place of the keys, a line that all screens have.
                frame.rows[-1].clear()
                frame.centre(frame.height - 1, (_LAYOUT_ADVICE, BAD))
        else:
            frame.put(0, 0, "Window too small", BAD)
            frame.put(0, 1, f"It needs {_MIN_WIDTH}x{_MIN_HEIGHT}.", DIM)
        return frame

    def handle(self, event: Event) -> None:
        if not self.screens:
            return
        # The advice stays while such letters keep coming, or the next one would wipe it unread.
        if not (isinstance(event, Key) and is_of_unknown_layout(event.name)):
            self._shows_layout_advice = False
        if event == Signal.HANG_UP:
            self.quit()
        elif event == Signal.SUSPEND:
            self._time(None)
            self.display.suspend()
            self._time(self.screens[-1].timed)
        elif event == Signal.RESIZE:
            self._frame = None
        elif isinstance(event, Mouse):
            self._attempt(partial(self._deliver, event))
        elif isinstance(event, Key):
            self._just_shown, self.notices = self.notices, []
            self._attempt(partial(self.screens[-1].press, event.name))
        else:
            self._just_shown, self.notices = self.notices, []
            self._attempt(partial(self.screens[-1].paste, event.text))

    def _deliver(self, mouse: Mouse) -> None:
        """A release belongs to the screen, or to the region, that its button went down on."""
        screen = self.screens[-1]
        frame = self._frame or self._compose(screen)
        if mouse.phase == Phase.PRESS or mouse.button not in self._pressed:
            region = frame.region_at(mouse.x, mouse.y) if mouse.button == Button.LEFT else None
            spot, since = self._entering_click
            # The second half of a double click would dig a cell unseen.
            echo = (mouse.x, mouse.y) == spot and since.ms < _DOUBLE_CLICK_MS
            self._pressed[mouse.button] = None if echo else screen, region
            self._just_shown, self.notices = self.notices, []
        owner, region = self._pressed[mouse.button]
        if mouse.phase == Phase.RELEASE or mouse.button in WHEEL:
            del self._pressed[mouse.button]
        if owner is not screen:
            return
        if not region:
            screen.mouse(mouse)
        elif mouse.phase == Phase.RELEASE and region.covers(mouse.x, mouse.y):
            region.action()
        if self._timed and not screen.timed:
            self._entering_click = (mouse.x, mouse.y), Stopwatch()

    def drop_presses(self) -> None:
        """The buttons that are down do nothing more. Were they forgotten, each release would
        count as a click."""
        self._pressed = dict.fromkeys(self._pressed, (None, None))

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except (InputError, UnavailableError) as error:
            self.warn(sentence(error))

    def warn(self, text: str) -> None:
        if (text, BAD) not in self.notices:
            self.notices.append((text, BAD))

    def confirms(self, warning: str) -> bool:
        """For what may be a slip: the first press only warns, and the very next one does it."""
        if (warning, BAD) in self._just_shown:
            return True
        self.warn(warning)
        return False

    def tell_of_layout(self) -> None:
        if not self._was_told_of_layout:
            self._shows_layout_advice = self._was_told_of_layout = True

    def ring(self) -> None:
        self.display.ring()

    def share(self, text: str) -> bool:
        """Returns whether it was sent to the clipboard too."""
        self.part_with(text)
        return self.display.offer_to_clipboard(text)

    def part_with(self, words: str) -> None:
        if words not in self.parting_words:
            self.parting_words = f"{self.parting_words}\n{words}".lstrip("\n")

    def open(self, route: "Route") -> None:
        from minesweeper.tui.places import Play
        from minesweeper.tui.routes import screen_at

        if isinstance(route, Play) and self.listener:
            raise InputError("leave the lobby first")
        screen = screen_at(self, route)
        if isinstance(route, Play):  # A game replaces every screen before it.
            self.quit()
        self.push(screen)

    def follow(self, pick: "Pick") -> None:
        from minesweeper.tui.train.picks import follow

        follow(self, pick)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._uncover()

    def back(self) -> None:
        self.screens.pop().close()
        if self.screens:
            self._uncover()
        else:
            self.open(MenuItem.START)

    def back_to(self, screen: Screen) -> None:
        self._time(None)
        while self.screens[-1] is not screen:
            self.screens.pop().close()
        self._uncover()

    def give_up(self, reason: str) -> None:
        """Leave the screen that listens. If a command opened it, that command has failed."""
        while self.listener:
            self.screens.pop().close()
        if self.screens:
            self._uncover()
            self.warn(reason)
        else:
            self.failure = reason

    def quit(self) -> None:
        self._time(None)
        while self.screens:
            self.screens.pop().close()

    def _uncover(self) -> None:
        self._frame = None
        self.drop_presses()
        self._time(self.screens[-1].timed)
        self._attempt(self.screens[-1].refresh)

    def _time(self, session: "Session | None") -> None:
        if session is not self._timed:
            if self._timed:
                self._timed.attend(False)
            if session:
                session.attend(True)
            self._timed = session
