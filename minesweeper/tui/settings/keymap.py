"""Keys map to commands through one table, which every screen, help and the settings file share."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import takewhile

from minesweeper.errors import InputError, quoted
from minesweeper.tui.terminal.events import NAMED_KEYS


class Command(StrEnum):
    """Each has its name in the settings file, what it does in a game, and its default keys.

    Shift and Ctrl with an arrow don't reach every terminal, so each has a plain key too. No digit
    does anything: some Windows consoles send Shift+arrows as digits.
    """

    does: str
    keys: list[str]

    def __new__(cls, name: str, does: str, keys: str) -> "Command":
        command = str.__new__(cls, name)
        command._value_, command.does, command.keys = name, does, keys.split()
        return command

    DIG = "dig", "Open, or chord", "space enter"
    FLAG = "flag", "Flag, or flag around", "f"
    UP = "up", "Move up", "up k w"
    DOWN = "down", "Move down", "down j s"
    LEFT = "left", "Move left", "left h a"
    RIGHT = "right", "Move right", "right l d"
    NEXT = "next", "Next unsolved number", "tab"
    PREVIOUS = "previous", "Previous one", "shift-tab"
    RUN_UP = "run-up", "Skip a run up", "shift-up K W"
    RUN_DOWN = "run-down", "Skip a run down", "shift-down J S"
    RUN_LEFT = "run-left", "Skip a run left", "shift-left H A"
    RUN_RIGHT = "run-right", "Skip a run right", "shift-right L D"
    EDGE_UP = "edge-up", "Top edge", "pageup ctrl-up {"
    EDGE_DOWN = "edge-down", "Bottom edge", "pagedown ctrl-down }"
    EDGE_LEFT = "edge-left", "Left edge", "home ctrl-left ^"
    EDGE_RIGHT = "edge-right", "Right edge", "end ctrl-right $"
    GO_TO = "go-to", "Go to a typed cell", "g"
    HINT = "hint", "Hint; again for more", "i"
    ODDS = "odds", "Odds on and off", "o"
    POWERS = "powers", "Power-ups", "e"
    UNDO = "undo", "Undo", "u"
    PAUSE = "pause", "Pause", "p"
    NEW = "new", "New game", "n f2"
    REVIEW = "review", "Review, once over", "r"
    SHARE = "share", "Board code, once over", "c"
    HELP = "help", "Help", "? f1"
    MENU = "menu", "Back to the menu", "esc"
    QUIT = "quit", "Quit (game is kept)", "q"
    # These belong to other screens. On a screen that has both, a command of the game keeps a key.
    FASTER = "faster", "Replay faster", "+ ="
    SLOWER = "slower", "Replay slower", "-"
    TAKE_OVER = "take-over", "Take a replay over", "t insert"
    GIVE_UP = "give-up", "Give a stored game up", "x delete"
    ACCEPT = "accept", "Take a random board", "enter y r"
    ADD_KEY = "add-key", "Add a key", "+"
    RESET_KEYS = "reset-keys", "Default keys", "backspace delete"


GAME_COMMANDS = tuple(takewhile(lambda command: command != Command.FASTER, Command))
_LABELS = {"pageup": "PgUp", "pagedown": "PgDn"}


def check_keys(command: str, value: object) -> list[str]:
    if command not in list(Command):
        raise InputError(f"[keys] has no command {quoted(command)}; see Settings, then Keys")
    keys = [value] if isinstance(value, str) else value
    if not (isinstance(keys, list) and keys and all(isinstance(key, str) for key in keys)):
        raise InputError(f'keys.{command} should be a list of keys, such as ["x", "enter"]')
    names = [key if len(key) == 1 else key.lower().replace("+", "-") for key in keys]
    for name in names:
        if name not in NAMED_KEYS and not (len(name) == 1 and name.isprintable()):
            raise InputError(f"keys.{command}: {quoted(name)} is not a key")
    return ["space" if name == " " else name for name in names]


def key_label(key: str) -> str:
    return key if len(key) == 1 else _LABELS.get(key) or key.title().replace("-", "+")


class Keymap:
    """The keys of one screen's commands."""

    def __init__(
        self, chosen: dict[str, list[str]], commands: Iterable[Command], fixed: dict[str, Command]
    ) -> None:
        """A fixed key wins over a chosen one, and that over a default. A spare Esc goes back."""
        ranked = sorted(commands, key=lambda command: (command in GAME_COMMANDS, command in chosen))
        self._taken = {key for command in Command for key in chosen.get(command, command.keys)}
        pairs = [(key, command) for command in ranked for key in chosen.get(command, command.keys)]
        self._commands = {"esc": Command.MENU} | dict(pairs) | fixed
        self.keys: dict[Command, list[str]] = {command: [] for command in ranked}
        for key, command in dict.fromkeys([*fixed.items(), *pairs]):
            if self._commands[key] == command and command in self.keys:
                self.keys[command].append(key)

    def command(self, key: str) -> Command | None:
        """An upper-case letter that has no command of its own counts as the lower-case one."""
        return self._commands.get(key if key in self._taken else key.lower())

    def label(self, command: Command) -> str:
        key = next(iter(self.keys[command]), "")
        either_case = len(key) == 1 and self.command(key.upper()) == command
        return key.upper() if either_case else key_label(key) or "(no key)"

    def labels(self, *commands: Command) -> str:
        return " ".join(key_label(key) for c in commands for key in self.keys[c]) or "(no key)"
