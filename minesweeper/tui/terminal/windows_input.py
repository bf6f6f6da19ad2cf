"""Keys and clicks from the codes that windows-curses gives."""

from minesweeper.tui.terminal.events import CONTROL_KEYS, Button, Event, Key

# windows-curses sends either of two sets of arrows and keypad keys, depending on the console.
_NAMES = {264 + number: f"f{number}" for number in range(1, 13)}
_NAMES |= {259: "up", 258: "down", 260: "left", 261: "right"}
_NAMES |= {450: "up", 456: "down", 452: "left", 454: "right"}
_NAMES |= {262: "home", 358: "end", 339: "pageup", 338: "pagedown", 330: "delete", 331: "insert"}
_NAMES |= {449: "home", 455: "end", 451: "pageup", 457: "pagedown", 462: "delete"}
_NAMES |= {547: "shift-up", 548: "shift-down", 391: "shift-left", 400: "shift-right"}
_NAMES |= {480: "ctrl-up", 481: "ctrl-down", 443: "ctrl-left", 444: "ctrl-right"}
_NAMES |= {459: "enter", 351: "shift-tab", 458: "/", 464: "-", 465: "+"}

# By the name of the curses mask. A press and its release may come as one click, and a quick
# second one as a double click.
BUTTON_MASKS = {
    f"BUTTON{button.value + 1}_{action}": button
    for button in (Button.LEFT, Button.MIDDLE, Button.RIGHT)
    for action in ("RELEASED", "CLICKED", "DOUBLE_CLICKED")
} | {"BUTTON4_PRESSED": Button.WHEEL_UP, "BUTTON5_PRESSED": Button.WHEEL_DOWN}


def key_of(code: int) -> Event | None:
    name = _NAMES.get(code) or (chr(code) if code < 256 and chr(code).isprintable() else None)
    return CONTROL_KEYS.get(code) or (Key(name) if name else None)
