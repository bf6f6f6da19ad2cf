"""What the terminal reports: a key, a paste, the mouse, or a signal."""

from enum import Enum
from typing import NamedTuple


class Key(NamedTuple):
    name: str  # One character, or one of NAMED_KEYS.


class Button(Enum):
    """By its code in a terminal's mouse report."""

    LEFT, MIDDLE, RIGHT = 0, 1, 2
    WHEEL_UP, WHEEL_DOWN, WHEEL_LEFT, WHEEL_RIGHT = 64, 65, 66, 67


class Phase(Enum):
    PRESS, DRAG, RELEASE = range(3)


class Mouse(NamedTuple):
    """A release may come with no press before it, and a turn of the wheel is a press."""

    x: int
    y: int
    button: Button
    phase: Phase = Phase.RELEASE
    modified: bool = False  # With Shift, Alt or Ctrl.


class Paste(NamedTuple):
    text: str


class Signal(Enum):
    RESIZE, SUSPEND, HANG_UP = range(3)


Event = Key | Paste | Mouse | Signal
WHEEL = {Button.WHEEL_UP: (0, -1), Button.WHEEL_DOWN: (0, 1)}
WHEEL |= {Button.WHEEL_LEFT: (-1, 0), Button.WHEEL_RIGHT: (1, 0)}

NAMED_KEYS = frozenset(
    [held + arrow for arrow in ("up", "down", "left", "right") for held in ("", "shift-", "ctrl-")]
    + [f"f{number}" for number in range(1, 13)]
    + ["space", "enter", "tab", "shift-tab", "esc", "backspace", "delete", "insert"]
    + ["home", "end", "pageup", "pagedown", "pad-5"]
)
_NAMES = {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 21: "delete", 27: "esc", 32: "space"}
CONTROL_KEYS: dict[int, Event] = {code: Key(name) for code, name in _NAMES.items()}
CONTROL_KEYS |= {127: Key("backspace"), 3: Signal.HANG_UP, 12: Signal.RESIZE}  # Ctrl-L repaints.
CONTROL_KEYS[22] = Paste("")  # Ctrl-V. An empty paste asks for the picture on the clipboard.
