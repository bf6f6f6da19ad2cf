"""The settings that exist, and their values in this run."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from minesweeper.config.paths import settings_path
from minesweeper.config.settings import SettingsFile, Value
from minesweeper.errors import InputError, quoted
from minesweeper.tui.drawing.themes import Look, Palette
from minesweeper.tui.settings.keymap import (
    EXTRAS,
    GAME_COMMANDS,
    YIELDING,
    Command,
    Keymap,
    check_keys,
)
from minesweeper.tui.settings.theme_files import read_theme, theme_named


class Switch(NamedTuple):
    label: str
    does: str
    default: bool = False


SWITCHES = {
    "wrap": Switch("Wrapping", "The cursor leaves one edge and comes in at the other."),
    "question_marks": Switch("Question marks", "Flagging a flag turns it into a question mark."),
    "dim_finished": Switch("Dim finished", "A number with nothing left to do recedes.", True),
    "auto_flag": Switch(
        "Flag for me", "Flags the mines that one number proves. It counts as help."
    ),
    "no_flags": Switch("No flags", "Games are played without flags: none can be placed."),
    "left_click_chords": Switch(
        "Left click chords", "When off, chord with both buttons, the middle one or the keys.", True
    ),
    "competition": Switch(
        "Competition",
        "No hints, odds, undo, power-ups, pause, jumps to a number, flag mode or flagging around.",
    ),
    "counters": Switch(
        "Counters", "Clicks, 3BV (the fewest digs that clear a board), 3BV/s, and 3BV per click."
    ),
    "caps_lock": Switch("Caps Lock", "Capitals act as small letters, so H moves one cell."),
    "motion": Switch("Motion", "Openings, a loss and a win are animated.", True),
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
        self.zoom = 0  # In steps from the tiles that fit best. The store remembers it.
        # These two last for the run.
        self.flag_mode = False
        self.was_told_of_no_flags = False
        self.is_used_to_counters = False  # The store knows.
        self._palettes: dict[str, Palette] = {}
        self._keymaps: dict[object, Keymap] = {}
        if not self.file.problem:
            self.file.problem = next(self._key_faults(), "")

    def keymap(
        self, commands: Collection[Command] = GAME_COMMANDS, fixed: dict[str, Command] | None = None
    ) -> Keymap:
        chosen = self._chosen_keys()
        caps_lock = self.is_on("caps_lock")
        key = str(chosen), caps_lock, bool(fixed), *commands
        if key not in self._keymaps:
            self._keymaps[key] = Keymap(chosen, commands, fixed or {}, caps_lock)
        return self._keymaps[key]

    def look(self, colours: int, unicode: bool, warn: Callable[[str], None]) -> Look:
        """On a terminal that can do this much. A fault in a theme's file is told once."""
        if self.theme not in self._palettes:
            self._palettes[self.theme] = read_theme(self.theme, warn)
        palette = self._palettes[self.theme]
        # A theme that the player asks for overrides NO_COLOR, as no-color.org has it.
        refused = os.environ.get("NO_COLOR") and "theme" not in self.file.values
        unicode = unicode and not self.is_on("ascii")
        colours = colours if palette and not refused else 0
        return Look(palette, colours, unicode, self.is_on("dim_finished"), self.zoom)

    def clashes(self, command: Command, keys: Iterable[str]) -> Iterator[str]:
        """Only by its defaults may a command outside the game share a key."""
        in_game = command in GAME_COMMANDS
        chosen = self._chosen_keys()
        for other in GAME_COMMANDS if in_game else Command:
            held = chosen.get(other, [] if in_game or other in YIELDING else other.keys)
            for key in keys:
                if other != command and key in held and (in_game or key not in command.keys):
                    yield f"the key {quoted(key)} is given to both {command} and {other}"

    def _key_faults(self) -> Iterator[str]:
        chosen = self._chosen_keys()
        if not chosen:
            return
        for command in filter(chosen.__contains__, Command):
            yield from self.clashes(command, chosen[command])
        for command, keys in self.keymap().keys.items():
            if not keys and command not in EXTRAS:
                yield f"no key is left for {command}; give it one under [keys]"

    @property
    def theme(self) -> str:
        return str(self.file.values.get("theme", "dark"))

    def is_on(self, switch: str) -> bool:
        if switch == "counters" and switch not in self.file.values:
            return self.is_used_to_counters or self.is_on("competition")
        return bool(self.file.values.get(switch, SWITCHES[switch].default))

    def _chosen_keys(self) -> dict[str, list[str]]:
        values = self.file.values.items()
        return {name.removeprefix("keys."): keys for name, keys in values if isinstance(keys, list)}
