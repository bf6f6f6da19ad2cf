"""Keys and clicks from the codes that windows-curses gives."""

import sys
from collections.abc import Collection

from minesweeper.tui.terminal.events import CONTROL_KEYS, Button, Event, Key, Mouse, Phase

if sys.platform == "win32":
    import _winapi
    import msvcrt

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

# By the name of the curses mask.
_BUTTON_MASKS = {
    f"BUTTON{button.value + 1}_{action}": (button, action)
    for action in ("PRESSED", "DOUBLE_CLICKED", "CLICKED", "RELEASED")
    for button in (Button.LEFT, Button.MIDDLE, Button.RIGHT)
}
_WHEEL_MASKS = {"BUTTON4_PRESSED": Button.WHEEL_UP, "BUTTON5_PRESSED": Button.WHEEL_DOWN}
_MODIFIER_MASKS = ("BUTTON_SHIFT", "BUTTON_CTRL", "BUTTON_ALT")
MOUSE_MASKS = (*_BUTTON_MASKS, *_WHEEL_MASKS, *_MODIFIER_MASKS)


def wait_for_input(ms: int) -> bool:
    """Whether the console has any. It may be of a kind that PDCurses drops, such as a key's
    release."""
    if sys.platform == "win32":
        return _winapi.WaitForSingleObject(msvcrt.get_osfhandle(0), ms) == _winapi.WAIT_OBJECT_0
    return False


class ConsoleMouse:
    """PDCurses repeats the state of buttons that have not changed. This tells each change once."""

    def __init__(self) -> None:
        self._pointer = 0, 0
        self._down: list[Button] = []
        # After a double click or the wheel, PDCurses takes a held button to be up. It then drops
        # the release, unless the mouse moves first.
        self._forgotten: set[Button] = set()

    def reported(self, x: int, y: int, masks: Collection[str]) -> list[Mouse]:
        if x < 0:  # The wheel has no position of its own.
            self._forgotten = set(self._down)
            turns = [wheel for mask, wheel in _WHEEL_MASKS.items() if mask in masks]
            return [Mouse(*self._pointer, wheel, Phase.PRESS) for wheel in turns]
        moved = (x, y) != self._pointer
        self._pointer = x, y
        actions = [found for mask, found in _BUTTON_MASKS.items() if mask in masks]
        changes = [change for found in actions for change in self._changes(*found)]
        if moved and not changes:
            self._forgotten.clear()
            changes = [(button, Phase.DRAG) for button in self._down]
        modified = any(mask in masks for mask in _MODIFIER_MASKS)
        return [Mouse(x, y, button, phase, modified) for button, phase in changes]

    def unreported(self) -> list[Mouse]:
        """Call when PDCurses has dropped some input: it is the release of what it forgot."""
        released = [button for button in self._down if button in self._forgotten]
        self._down = [button for button in self._down if button not in released]
        self._forgotten.clear()
        return [Mouse(*self._pointer, button, Phase.RELEASE) for button in released]

    def _changes(self, button: Button, action: str) -> list[tuple[Button, Phase]]:
        changes = []
        if action != "RELEASED" and button not in self._down:
            self._down.append(button)
            changes.append((button, Phase.PRESS))
        if action in ("RELEASED", "CLICKED") and button in self._down:
            self._down.remove(button)
            changes.append((button, Phase.RELEASE))
        if action == "DOUBLE_CLICKED":  # It is the second press, with its release still to come.
            self._forgotten.add(button)
        else:
            self._forgotten.discard(button)
        return changes


def key_of(typed: int | str) -> Event | None:
    """A number is a function key. Polish and Turkish letters have the same codes, but are text."""
    if isinstance(typed, int):
        return Key(_NAMES[typed]) if typed in _NAMES else None
    return CONTROL_KEYS.get(ord(typed), Key(typed))
