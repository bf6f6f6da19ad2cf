"""Keys map to named commands through one table, which help and the settings file share."""

from collections.abc import Mapping
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.tui.terminal.events import NAMED_KEYS


class Command(NamedTuple):
    does: str
    keys: str  # The defaults, apart by spaces.


# Shift and Ctrl with an arrow don't reach every terminal, so each has a plain key too.
# No digit does anything: some Windows consoles send Shift+arrows as digits.
COMMANDS = {
    "dig": Command("Open, or chord", "space enter"),
    "flag": Command("Flag, or flag around", "f"),
    "up": Command("Move up", "up k w"),
    "down": Command("Move down", "down j s"),
    "left": Command("Move left", "left h a"),
    "right": Command("Move right", "right l d"),
    "next": Command("Next unsolved number", "tab"),
    "previous": Command("Previous one", "shift-tab"),
    "run-up": Command("Skip a run up", "shift-up K W"),
    "run-down": Command("Skip a run down", "shift-down J S"),
    "run-left": Command("Skip a run left", "shift-left H A"),
    "run-right": Command("Skip a run right", "shift-right L D"),
    "edge-up": Command("Top edge", "pageup ctrl-up {"),
    "edge-down": Command("Bottom edge", "pagedown ctrl-down }"),
    "edge-left": Command("Left edge", "home ctrl-left ^"),
    "edge-right": Command("Right edge", "end ctrl-right $"),
    "go-to": Command("Go to a typed cell", "g"),
    "hint": Command("Hint; again for more", "i"),
    "odds": Command("Odds on and off", "o"),
    "powers": Command("Power-ups", "e"),
    "undo": Command("Undo", "u"),
    "pause": Command("Pause", "p"),
    "new": Command("New game", "n f2"),
    "review": Command("Review, once over", "r"),
    "share": Command("Board code, once over", "c"),
    "help": Command("Help", "? f1"),
    "menu": Command("Back to the menu", "esc"),
    "quit": Command("Quit (game is kept)", "q"),
}
_LABELS = {"pageup": "PgUp", "pagedown": "PgDn"}


def check_keys(command: str, value: object) -> list[str]:
    if command not in COMMANDS:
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
    def __init__(self, chosen: Mapping[str, list[str]]) -> None:
        """A chosen key is taken away from the command that has it by default."""
        defaults = {name: c.keys.split() for name, c in COMMANDS.items() if name not in chosen}
        self._commands = {
            key: name
            for bindings in (defaults, chosen)
            for name in bindings
            for key in bindings[name]
        }
        self.keys = {
            name: [key for key in keys if self._commands[key] == name]
            for name, keys in {**defaults, **chosen}.items()
        }

    def command(self, key: str) -> str | None:
        """An upper-case letter that has no command of its own counts as the lower-case one."""
        return self._commands.get(key) or self._commands.get(key.lower())

    def main_key(self, command: str) -> str:
        return next(iter(self.keys[command]), "")

    def label(self, command: str) -> str:
        key = self.main_key(command)
        either_case = len(key) == 1 and self.command(key.upper()) == command
        return key.upper() if either_case else key_label(key) or "(no key)"

    def labels(self, command: str) -> str:
        return " ".join(map(key_label, self.keys[command])) or "(no key)"
