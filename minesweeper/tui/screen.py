"""What a screen is, and what it may ask of the application that hosts it."""

# ruff: noqa: B027 (a screen may leave the empty methods as they are)

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from minesweeper.tui.drawing.frame import Action, Frame, Piece
from minesweeper.tui.drawing.widgets import Reminder
from minesweeper.tui.settings.keymap import Command, Keymap, is_of_unknown_layout
from minesweeper.tui.settings.preferences import Preferences
from minesweeper.tui.terminal.events import Button, Event, Mouse

if TYPE_CHECKING:  # The first frame is drawn without these.
    from minesweeper.play.background import Job
    from minesweeper.play.session import Session
    from minesweeper.school.today import Pick
    from minesweeper.storage.store import Store
    from minesweeper.tui.places import Place

T = TypeVar("T")

IDLE_WAIT = 0.5  # Seconds. Windows notices Ctrl-C only between waits.
POLL = 0.02  # Seconds between looks at work in the background.
# In lists and forms these work whatever the player has bound, so that no setting locks them out.
MENU_KEYS = {"enter": Command.DIG, "esc": Command.MENU, "up": Command.UP, "down": Command.DOWN}
MENU_KEYS |= {"left": Command.LEFT, "right": Command.RIGHT}
LIST_STEPS = dict.fromkeys((Command.UP, Command.PREVIOUS), (-1, "Move up"))
LIST_STEPS |= dict.fromkeys((Command.DOWN, Command.NEXT), (1, "Move down"))
BACK, UP_OR = (Command.MENU, "back"), (Command.UP, "")  # For `reminders`.
_WHEEL = {Button.WHEEL_UP: Command.UP, Button.WHEEL_DOWN: Command.DOWN}


class MenuItem(Enum):
    """By its label in a menu."""

    START = "Start menu"
    TODAY = "Today"
    TOGETHER = "Together"
    NAME = "Your name"
    PROGRESS = "Progress"
    OPTIONS = "Options"
    MORE = "More"
    BOARD_CODE = "Board code"
    EDIT = "Edit"
    LEARN = "Learn"
    SKILLS = "Skills"
    STATISTICS = "Records"
    HISTORY = "History"
    RULES = "Help"


class Help(NamedTuple):
    keymap: Keymap
    meanings: dict[Command, str]  # Where they differ from a game's. No words: it is off.
    about: str
    is_for_a_game: bool = False


class Host(Protocol):
    store: "Store"
    preferences: Preferences
    notices: list[Piece]  # Shown until the next key.
    listener: Callable[[], bool] | None  # Is called between keys, and says if it has news.

    def open(self, route: "Place | MenuItem | Help") -> None: ...
    def follow(self, pick: "Pick") -> None: ...
    def push(self, screen: "Screen") -> None: ...
    def back(self) -> None: ...
    def back_to(self, screen: "Screen") -> None: ...
    def give_up(self, reason: str) -> None: ...
    def quit(self) -> None: ...
    def handle(self, event: Event) -> None: ...
    def drop_presses(self) -> None: ...
    def warn(self, text: str) -> None: ...
    def confirms(self, warning: str) -> bool: ...
    def tell_of_layout(self) -> None: ...
    def ring(self) -> None: ...
    def share(self, text: str) -> bool: ...
    def part_with(self, words: str) -> None: ...


class Screen(ABC):
    """A handler may raise InputError or UnavailableError, which the player sees as a notice."""

    timed: "Session | None" = None  # The game whose clock runs while this screen is on top.
    about = ""  # For the top of its help.

    def __init__(self, host: Host) -> None:
        self.host = host
        self.actions: dict[Command, Callable[[], object]] = {}
        self.meanings: dict[Command, str] = {}
        self.fixed_keys: dict[str, Command] = {}
        self._jobs: list[Job[Any]] = []
        self._awaited: dict[Job[Any], Callable[[Any], object]] = {}
        self.on(Command.HELP, lambda: host.open(self.help()))
        self.on(Command.MENU, host.back, "Back")
        self.on(Command.QUIT, host.quit)

    def on(self, command: Command, action: Callable[[], object], does: str = "") -> None:
        self.actions[command] = action
        self.meanings[command] = does or command.does

    def own(self, job: "Job[T]") -> "Job[T]":
        """So that `close` cancels it."""
        self._jobs = [*(other for other in self._jobs if not other.done), job]
        return job

    def when_done(self, job: "Job[T]", take: Callable[[T | None], object]) -> None:
        """`tick` passes the result on, which is None if the work failed."""
        self._awaited[self.own(job)] = take

    def cancel_jobs(self) -> None:
        self._awaited = {}
        for job in self._jobs:
            job.cancel()

    @property
    def keymap(self) -> Keymap:
        return self.host.preferences.keymap(self.actions, self.fixed_keys)

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    def help(self) -> Help:
        return Help(self.keymap, self.meanings, self.about)

    def press(self, key: str) -> None:
        """Only a screen that takes typing, or holds keys back, looks at the key itself."""
        command = self.keymap.command(key)
        if not command and is_of_unknown_layout(key):
            self.host.tell_of_layout()
        self.obey(command)

    def obey(self, command: Command | None) -> None:
        if command in self.actions:
            self.actions[command]()

    def mouse(self, mouse: Mouse) -> None:
        """All but a left click on a region."""
        self.obey(_WHEEL.get(mouse.button))

    def paste(self, text: str) -> None:
        """A paste goes into a text field, or nowhere."""

    def tick(self) -> float:
        """Called before each frame. Returns the seconds until the next one is due."""
        while job := next((job for job in self._awaited if job.done), None):
            self._awaited.pop(job)(job.result)
        return POLL if self._awaited else IDLE_WAIT

    def refresh(self) -> None:
        """Called whenever the screen comes to the top."""

    def close(self) -> None:
        """Called when the screen leaves the stack."""
        self.cancel_jobs()

    def reminders(self, *pairs: tuple[Command, str]) -> list[Reminder]:
        """A command with no words shares those of the next, as in "Up/Down move"."""
        shown = []
        keys: dict[str, Action] = {}
        keymap = self.keymap
        for command, does in pairs:
            keys[keymap.label(command)] = self.actions[command]
            if does:
                shown.append(Reminder(keys, does))
                keys = {}
        return shown
