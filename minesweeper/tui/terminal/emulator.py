"""Which terminal program the game runs in, where that makes a difference."""

import os
from enum import Enum


class Emulator(Enum):
    """By the name that it puts in TERM_PROGRAM."""

    ITERM = "iTerm.app"
    VS_CODE = "vscode"
    APPLE_TERMINAL = "Apple_Terminal"
    OTHER = ""


def emulator() -> Emulator:
    name = os.environ.get("TERM_PROGRAM", "")
    # ssh and tmux lose iTerm2's TERM_PROGRAM, and pass its LC_TERMINAL on.
    if name in ("", "tmux") and os.environ.get("LC_TERMINAL") == "iTerm2":
        return Emulator.ITERM
    return next((known for known in Emulator if known.value == name), Emulator.OTHER)


def is_in_tmux_or_screen() -> bool:
    """Over ssh only TERM tells."""
    is_named = os.environ.get("TERM", "").startswith(("tmux", "screen"))
    return is_named or bool(os.environ.get("TMUX") or os.environ.get("STY"))


def takes_clipboard_text() -> bool:
    """Whether OSC 52 is worth sending. GNU screen drops a short one, and prints a long one."""
    term = os.environ.get("TERM", "")
    if os.environ.get("STY") or (term.startswith("screen") and not os.environ.get("TMUX")):
        return False
    return term != "linux" and emulator() != Emulator.APPLE_TERMINAL
