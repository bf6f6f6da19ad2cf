"""Where settings and data live. Nothing is made until there is something to keep."""

import os
import sys


def data_folder() -> str:
    return _folder("XDG_DATA_HOME", ".local/share")


def settings_path() -> str:
    return os.path.join(_folder("XDG_CONFIG_HOME", ".config"), "settings.toml")


def _folder(xdg_variable: str, xdg_default: str) -> str:
    if chosen := os.environ.get("MINESWEEPER_HOME"):
        return os.path.abspath(os.path.expanduser(chosen))
    home = os.path.expanduser("~")
    if sys.platform == "win32":
        base = os.environ.get("APPDATA") or os.path.join(home, "AppData", "Roaming")
    elif sys.platform == "darwin":
        base = os.path.join(home, "Library", "Application Support")
    else:
        base = os.environ.get(xdg_variable, "")
        base = base if os.path.isabs(base) else os.path.join(home, xdg_default)
    return os.path.join(base, "minesweeper")
