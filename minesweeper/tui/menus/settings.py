"""The settings, and the key bindings."""

from functools import partial

from minesweeper.errors import InputError
from minesweeper.storage.settings import Value
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT
from minesweeper.tui.drawing.themes import THEMES
from minesweeper.tui.drawing.widgets import BACK, Paragraph, Reminder
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.settings.keymap import COMMANDS, key_label
from minesweeper.tui.settings.preferences import SWITCHES


class ChangeScreen(ListScreen):
    def change(self, changes: dict[str, Value]) -> None:
        try:
            self.app.preferences.change(changes)
        finally:
            self.refresh()


class SettingsScreen(ChangeScreen):
    title = "Settings"

    def refresh(self) -> None:
        preferences = self.app.preferences
        theme = f"‹ {preferences.theme} ›".ljust(16)
        note = f"Settings are kept in {preferences.file.path}"
        items = [Item("Theme", partial(self._cycle_theme, 1), theme, note, self._cycle_theme)]
        for name, switch in SWITCHES.items():
            toggle = partial(self._toggle, name)
            state = "on" if preferences.is_on(name) else "off"
            items.append(Item(switch.label, toggle, state, switch.does, toggle))
        keys = Item("Keys", lambda: self.app.push(KeysScreen(self.app)), note="Change any key.")
        self.items = [*items, keys]

    def _cycle_theme(self, step: int) -> None:
        self.change({"theme": after(list(THEMES), self.app.preferences.theme, step)})

    def _toggle(self, name: str, _step: int = 0) -> None:
        self.change({name: not self.app.preferences.is_on(name)})


class KeysScreen(ChangeScreen):
    title = "Keys"
    _kept: list[str] | None = None  # While a key is awaited: those that stay beside it.

    @property
    def _command(self) -> str:
        return list(COMMANDS)[self.selected]

    def refresh(self) -> None:
        keymap = self.app.preferences.keymap
        self.items = [
            Item(command.does, partial(self._await_key, []), keymap.labels(name).ljust(22))
            for name, command in COMMANDS.items()
        ]

    def _await_key(self, kept: list[str]) -> None:
        self._kept = kept

    def press(self, key: str) -> None:
        kept, self._kept = self._kept, None
        if kept is not None:
            if key != "esc":
                self._bind([*(other for other in kept if other != key), key])
        elif key == "+":
            self._await_key(self.app.preferences.keymap.keys[self._command])
        elif key in ("backspace", "delete"):
            self._bind(COMMANDS[self._command].keys.split())
        else:
            super().press(key)

    def _bind(self, keys: list[str]) -> None:
        """A key leaves the command that had it, unless it is that command's only one."""
        changes: dict[str, Value] = {f"keys.{self._command}": keys}
        for other, had in self.app.preferences.keymap.keys.items():
            left = [key for key in had if key not in keys]
            if other != self._command and left != had:
                if not left:
                    does = COMMANDS[other].does
                    raise InputError(
                        f'{key_label(had[0])} is the only key for "{does}"; change that first'
                    )
                changes[f"keys.{other}"] = left
        self.change(changes)

    def footing(self, frame: Frame) -> list[Paragraph]:
        lines = super().footing(frame)
        if self._kept is not None:
            lines[1] = (f'Press the key for "{COMMANDS[self._command].does}".', ACCENT)
        return lines

    def reminders(self) -> list[Reminder]:
        if self._kept is not None:
            return [Reminder("Esc", "cancel", "esc")]
        return [
            Reminder("Enter", "replace", "enter"),
            Reminder("+", "add a key", "+"),
            Reminder("Backspace", "default", "backspace"),
            BACK,
        ]
