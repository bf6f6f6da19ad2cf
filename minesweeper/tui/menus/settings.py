"""The key bindings."""

from functools import partial

from minesweeper.config.settings import Value
from minesweeper.errors import InputError
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT
from minesweeper.tui.drawing.widgets import Paragraph, Reminder
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, Host
from minesweeper.tui.settings.keymap import EXTRAS, GAME_COMMANDS, Command, Keymap, key_label


class KeysScreen(ListScreen):
    title = "Keys"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._kept: list[str] | None = None  # While a key is awaited: those that stay beside it.
        self.on(Command.DIG, partial(self._await_key, keep=False), "Replace the keys")
        self.on(Command.ADD_KEY, partial(self._await_key, keep=True))
        self.on(Command.RESET_KEYS, lambda: self._bind(self._command.keys))

    @property
    def _command(self) -> Command:
        return list(Command)[self.selected]

    def _rivals(self, command: Command) -> Keymap:
        """The commands that can't share a key with this one."""
        rivals = GAME_COMMANDS if command in GAME_COMMANDS else [command]
        return self.host.preferences.keymap(rivals)

    def refresh(self) -> None:
        replace = self.actions[Command.DIG]
        self.items = [Item(c.does, replace, self._rivals(c).labels(c).ljust(22)) for c in Command]

    def _await_key(self, keep: bool) -> None:
        self._kept = self._rivals(self._command).keys[self._command] if keep else []

    def press(self, key: str) -> None:
        kept, self._kept = self._kept, None
        if kept is None:
            super().press(key)
        elif key != "esc":
            self._bind([*(other for other in kept if other != key), key])

    def _bind(self, keys: list[str]) -> None:
        """A key leaves the command that had it, unless it is that command's only one."""
        clashes = self.host.preferences.clashes(self._command, keys)
        if self._command not in GAME_COMMANDS and (clash := next(clashes, "")):
            raise InputError(f"not changed: {clash}")
        chosen = self.host.preferences.file.values
        changes: dict[str, Value] = {f"keys.{self._command}": keys}
        for other, had in self._rivals(self._command).keys.items():
            left = [key for key in had if key not in keys]
            if other != self._command and left != had:
                if not left and other in EXTRAS and f"keys.{other}" not in chosen:
                    continue  # A chosen key wins over its default.
                if not left:
                    key = key_label(had[0])
                    raise InputError(f'{key} is the only key for "{other.does}"; change that first')
                changes[f"keys.{other}"] = left
        try:
            self.host.preferences.file.change(changes)
        finally:
            self.refresh()

    def footing(self, frame: Frame) -> list[Paragraph]:
        lines = super().footing(frame)
        if self._kept is not None:
            lines[1] = (f'Press the key for "{self._command.does}".', ACCENT)
        return lines

    def keys(self) -> list[Reminder]:
        if self._kept is not None:
            return [Reminder({"Esc": partial(self.press, "esc")}, "cancel")]
        changes = (Command.ADD_KEY, "add a key"), (Command.RESET_KEYS, "default")
        return self.reminders((Command.DIG, "replace"), *changes, BACK)
