"""Keys and clicks from the codes that windows-curses gives."""

from minesweeper.tui.terminal.events import CONTROL_KEYS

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
    f"BUTTON{number}_{action}": name
    for number, name in enumerate(("left", "middle", "right"), 1)
    for action in ("RELEASED", "CLICKED", "DOUBLE_CLICKED")
} | {"BUTTON4_PRESSED": "wheel-up", "BUTTON5_PRESSED": "wheel-down"}


def key_of(code: int) -> str | None:
    named = _NAMES.get(code) or CONTROL_KEYS.get(code)
    return named or (chr(code) if code < 256 and chr(code).isprintable() else None)
