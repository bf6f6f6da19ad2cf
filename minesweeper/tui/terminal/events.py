"""What the terminal reports: a key, a click, or a signal."""

from enum import Enum
from typing import NamedTuple


class Key(NamedTuple):
    name: str  # One character, or one of NAMED_KEYS.


class Button(Enum):
    """By its code in a terminal's mouse report."""

    LEFT, MIDDLE, RIGHT = 0, 1, 2
    WHEEL_UP, WHEEL_DOWN, WHEEL_LEFT, WHEEL_RIGHT = 64, 65, 66, 67


class Click(NamedTuple):
    x: int
    y: int
    button: Button


class Signal(Enum):
    RESIZE, SUSPEND, HANG_UP = range(3)


Event = Key | Click | Signal

NAMED_KEYS = frozenset(
    [held + arrow for arrow in ("up", "down", "left", "right") for held in ("", "shift-", "ctrl-")]
    + [f"f{number}" for number in range(1, 13)]
    + ["space", "enter", "tab", "shift-tab", "esc", "backspace", "delete", "insert"]
    + ["home", "end", "pageup", "pagedown"]
)
_NAMES = {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 21: "delete", 27: "esc", 32: "space"}
CONTROL_KEYS: dict[int, Event] = {code: Key(name) for code, name in _NAMES.items()}
CONTROL_KEYS |= {127: Key("backspace"), 3: Signal.HANG_UP, 12: Signal.RESIZE}  # Ctrl-L repaints.
