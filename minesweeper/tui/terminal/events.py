"""What the terminal reports: a key by its name, a click, or one of three happenings."""

from typing import NamedTuple

# A space sets these apart from every key's name.
RESIZE = "window resized"
SUSPEND = "job suspended"
HANG_UP = "told to stop"

ARROWS = ("up", "down", "left", "right")
NAMED_KEYS = frozenset(
    [prefix + arrow for arrow in ARROWS for prefix in ("", "shift-", "ctrl-")]
    + [f"f{number}" for number in range(1, 13)]
    + ["space", "enter", "tab", "shift-tab", "esc", "backspace", "delete", "insert"]
    + ["home", "end", "pageup", "pagedown"]
)
CONTROL_KEYS = {
    3: HANG_UP,
    8: "backspace",
    9: "tab",
    10: "enter",
    12: RESIZE,  # Ctrl-L repaints.
    13: "enter",
    21: "delete",
    27: "esc",
    32: "space",
    127: "backspace",
}


class Click(NamedTuple):
    """`button` is left, middle or right, or the wheel's wheel-up, -down, -left or -right."""

    x: int
    y: int
    button: str


Event = str | Click
