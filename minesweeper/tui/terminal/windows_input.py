"""Keys and clicks from the codes that windows-curses gives."""

from minesweeper.tui.terminal.events import CONTROL_KEYS, Button, Event, Key, Phase

# windows-curses sends either of two sets of arrows and keypad keys, depending on the console.
_NAMES = {264 + number: f"f{number}" for number in range(1, 13)}
_NAMES |= {259: "up", 258: "down", 260: "left", 261: "right"}
_NAMES |= {450: "up", 456: "down", 452: "left", 454: "right"}
_NAMES |= {262: "home", 358: "end", 339: "pageup", 338: "pagedown", 330: "delete", 331: "insert"}
_NAMES |= {449: "home", 455: "end", 451: "pageup", 457: "pagedown", 462: "delete"}
_NAMES |= {547: "shift-up", 548: "shift-down", 391: "shift-left", 400: "shift-right"}
_NAMES |= {480: "ctrl-up", 481: "ctrl-down", 443: "ctrl-left", 444: "ctrl-right"}
_NAMES |= {459: "enter", 351: "shift-tab", 458: "/", 463: "*", 464: "-", 465: "+"}
_NAMES |= {453: "pad-5", 506: "insert"}

# By the name of the curses mask. A press and its release may come as one click, and a quick
# second one as a double click.
_PHASES = {"PRESSED": Phase.PRESS} | dict.fromkeys(
    ("RELEASED", "CLICKED", "DOUBLE_CLICKED"), Phase.RELEASE
)
BUTTON_MASKS = {
    f"BUTTON{button.value + 1}_{action}": (button, phase)
    for action, phase in _PHASES.items()
    for button in (Button.LEFT, Button.MIDDLE, Button.RIGHT)
}
BUTTON_MASKS["BUTTON4_PRESSED"] = Button.WHEEL_UP, Phase.PRESS
BUTTON_MASKS["BUTTON5_PRESSED"] = Button.WHEEL_DOWN, Phase.PRESS
MODIFIER_MASKS = ("BUTTON_SHIFT", "BUTTON_CTRL", "BUTTON_ALT")


def key_of(typed: int | str) -> Event | None:
    """A number is a function key. Polish and Turkish letters have the same codes, but are text."""
    if isinstance(typed, int):
        return Key(_NAMES[typed]) if typed in _NAMES else None
    return CONTROL_KEYS.get(ord(typed)) or (Key(typed) if typed.isprintable() else None)
