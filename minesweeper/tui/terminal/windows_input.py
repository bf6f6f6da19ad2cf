"""Keys and clicks from the codes that windows-curses gives."""

from minesweeper.tui.terminal.events import CONTROL_KEYS, Button, Event, Key

# windows-curses sends either of two sets of arrows and keypad keys, depending on the console.
_CODES = {
    "up": (259, 450),
    "down": (258, 456),
    "left": (260, 452),
    "right": (261, 454),
    "home": (262, 449),
    "end": (358, 455),
    "pageup": (339, 451),
    "pagedown": (338, 457),
    "shift-up": (547,),
    "shift-down": (548,),
    "shift-left": (391,),
    "shift-right": (400,),
    "ctrl-up": (480,),
    "ctrl-down": (481,),
    "ctrl-left": (443,),
    "ctrl-right": (444,),
    "enter": (459,),
    "shift-tab": (351,),
    "delete": (330, 462),
    "insert": (331,),
    "/": (458,),
    "-": (464,),
    "+": (465,),
} | {f"f{number}": (264 + number,) for number in range(1, 13)}
_NAMES = {code: name for name, codes in _CODES.items() for code in codes}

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
