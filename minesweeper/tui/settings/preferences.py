"""The settings that exist, and their values in this run."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.storage.paths import settings_path
from minesweeper.storage.settings import SettingsFile, Value
from minesweeper.tui.drawing.themes import theme_named
from minesweeper.tui.settings.keymap import GAME_COMMANDS, Command, Keymap, check_keys


class Switch(NamedTuple):
    label: str
    does: str


# All are off by default.
SWITCHES = {
    "wrap": Switch("Wrapping", "The cursor leaves one edge and comes in at the other."),
    "question_marks": Switch("Question marks", "Flagging a flag turns it into a question mark."),
    "bell": Switch("Bell", "The terminal's bell rings when a game ends."),
    "ascii": Switch("ASCII only", "For a font that lacks the flag and the lines."),
}


def _check(name: str, value: object) -> Value:
    if name.startswith("keys."):
        return check_keys(name.removeprefix("keys."), value)
    if name == "theme":
        return theme_named(value)
    if name not in SWITCHES:
        raise InputError(
            f"{quoted(name)} is no setting; use theme, {', '.join(SWITCHES)} or [keys]"
        )
    if not isinstance(value, bool):
        raise InputError(f"{name} is {quoted(value)}; use true or false, without quotes")
    return value


class Preferences:
    def __init__(self, overrides: dict[str, Value]) -> None:
        """`overrides` come from the command line, and are not stored."""
        self.file = SettingsFile(settings_path(), _check)
        self.file.values.update(overrides)
        self.file.problem = self.file.problem or next(self._key_faults(), "")

    def keymap(
        self, commands: Iterable[Command] = GAME_COMMANDS, fixed: dict[str, Command] | None = None
    ) -> Keymap:
        return Keymap(self._chosen_keys(), commands, fixed or {})

    def clashes(self, command: Command, keys: Iterable[str]) -> Iterator[str]:
        """Only by its defaults may a command outside the game share a key."""
        in_game, chosen = command in GAME_COMMANDS, self._chosen_keys()
        for other in GAME_COMMANDS if in_game else Command:
            held = chosen.get(other, [] if in_game else other.keys)
            for key in keys if other != command else ():
                if key in held and (in_game or key not in command.keys):
                    yield f"the key {quoted(key)} is given to both {command} and {other}"

    def _key_faults(self) -> Iterator[str]:
        for command in Command:
            yield from self.clashes(command, self._chosen_keys().get(command, ()))
        for command, keys in self.keymap().keys.items():
            if not keys:
                yield f"no key is left for {command}; give it one under [keys]"

    @property
    def theme(self) -> str:
        return str(self.file.values.get("theme", "dark"))

    def is_on(self, switch: str) -> bool:
        return bool(self.file.values.get(switch))

    def _chosen_keys(self) -> dict[str, list[str]]:
        values = self.file.values.items()
        return {name.removeprefix("keys."): keys for name, keys in values if isinstance(keys, list)}
