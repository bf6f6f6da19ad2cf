"""The player's own themes: each a small TOML file in the settings folder."""

import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress

from minesweeper.config.paths import settings_path
from minesweeper.config.settings import SettingsFile
from minesweeper.errors import InputError, quoted
from minesweeper.tui.drawing.themes import THEMES, Palette

_CUBE = (0, 95, 135, 175, 215, 255)
_NAMED = {"black": 16, "red": 160, "green": 40, "yellow": 220, "blue": 27}
_NAMED |= {"magenta": 164, "cyan": 44, "white": 231}


def _files() -> dict[str, str]:
    found = {}
    settings = settings_path()
    for folder in (os.path.dirname(settings), os.path.join(os.path.dirname(settings), "themes")):
        with suppress(OSError):
            for entry in os.scandir(folder):
                name, suffix = os.path.splitext(entry.name)
                is_toml = suffix == ".toml" and entry.is_file()
                if is_toml and entry.path != settings and name.isprintable():
                    found[name] = entry.path
    return dict(sorted(found.items()))


def theme_names() -> list[str]:
    """A file takes the place of the theme whose name it has."""
    return list({_plain(name): name for name in (*THEMES, *_files())}.values())


def _plain(name: object) -> str:
    text = str(name).lower().removesuffix(".toml")
    return text.replace("color", "colour").replace("-", "").replace("_", "")


def theme_named(name: object, names: Collection[str] = (), kind: str = "theme") -> str:
    if not names:
        names = theme_names()
    for theme in names:
        if _plain(theme) == _plain(name):
            return theme
    raise InputError(f"{quoted(name)} is no {kind}; use {', '.join(names)}")


def read_theme(name: str, warn: Callable[[str], None]) -> Palette:
    """The sound lines of a file with a fault still apply."""
    path = _files().get(name, "")
    if not path and name in THEMES:
        return THEMES[name]
    file = SettingsFile(path, _check)
    if file.problem:
        warn(f"Theme: {file.problem} ({path})")
    palette = Palette(THEMES[str(file.values.pop("base", "dark"))])
    for key, value in file.values.items():
        role = key.rpartition(".")[2]
        basic = str(value).upper() if value in list(_NAMED) else palette[role][1]
        palette[role] = _NAMED.get(str(value)) or int(str(value)), basic
    return palette


def _check(key: str, value: object) -> str:
    """A colour's name, or its number among the 256."""
    if key == "base":
        return theme_named(value, [name for name in THEMES if THEMES[name]], "theme with colours")
    if key.removeprefix("colours.").removeprefix("colors.") not in THEMES["dark"]:
        raise InputError(f"{quoted(key)} is nothing that has a colour; use page, tile, flag or so")
    text = str(value).lower()
    if text in _NAMED or (re.fullmatch("[0-9]{1,3}", text) and int(text) < 256):
        return text
    if re.fullmatch("#[0-9a-f]{6}", text):
        return str(_nearest(bytes.fromhex(text[1:])))
    raise InputError(f'{key} is {quoted(value)}; use 0 to 255, "#rrggbb", or a name such as "red"')


def _nearest(wanted: bytes) -> int:
    shades = [(r, g, b) for r in _CUBE for g in _CUBE for b in _CUBE]
    shades += [(grey, grey, grey) for grey in range(8, 239, 10)]
    misses = [sum((a - b) ** 2 for a, b in zip(shade, wanted, strict=True)) for shade in shades]
    return 16 + misses.index(min(misses))
