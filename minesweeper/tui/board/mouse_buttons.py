"""What the mouse's buttons do on a board, and how to tell the player so on each terminal."""

from enum import Enum

from minesweeper.tui.settings.keymap import Command, Keymap
from minesweeper.tui.terminal.emulator import Emulator, emulator
from minesweeper.tui.terminal.events import Button, Mouse, Phase


class Action(Enum):
    DIG, FLAG, CHORD = range(3)


class MouseButtons:
    """The buttons that are down, and what their release will do."""

    def __init__(self) -> None:
        self._down: set[Button] = set()
        self._doubtful: set[Button] = set()  # Their release may never come, and means nothing.
        self.intent: Action | None = None

    @property
    def held(self) -> bool:
        return bool(self._down)

    def take(self, mouse: Mouse, flag_waits: bool) -> Action | None:
        """With `flag_waits` the right button waits for its release, as it may begin a chord."""
        if mouse.phase == Phase.DRAG:
            return None
        doubtful = mouse.button in self._doubtful
        self._doubtful.discard(mouse.button)
        if mouse.phase == Phase.PRESS:
            return self._press(mouse, flag_waits)
        if doubtful:
            return None
        action = None
        # tmux swallows a press that closely follows one of another button, so a release alone
        # stands for both. If that other button is still down, tmux may drop its release too.
        if mouse.button not in self._down:
            action = self._press(mouse, flag_waits)
            self._doubtful = self._down - {mouse.button}
            self._down = set()
        self._down.discard(mouse.button)
        if not action:
            action = self.intent
        self.intent = None
        return action

    def _press(self, mouse: Mouse, flag_waits: bool) -> Action | None:
        if mouse.button in self._down:  # Its release was lost, and perhaps the other's too.
            self._down.clear()
        self._down.add(mouse.button)
        if mouse.button == Button.MIDDLE or len(self._down) > 1:
            self.intent = Action.CHORD
        elif mouse.button == Button.LEFT and not mouse.modified:
            self.intent = Action.DIG
        elif flag_waits:
            self.intent = Action.FLAG
        else:
            self.intent = None
            return Action.FLAG
        return None


# Each one's name, and the setting that hands the button over.
_KEEP_THE_RIGHT_CLICK = {
    Emulator.ITERM: ("iTerm2", 'tick "Right click reported to apps" in its settings'),
    Emulator.VS_CODE: ("VS Code", 'set terminal.integrated.rightClickBehavior to "nothing"'),
}
_SELECTING = {
    Emulator.ITERM: "hold Option and drag",
    Emulator.VS_CODE: "hold Shift (Option on a Mac) and drag",
    Emulator.APPLE_TERMINAL: "press Cmd-R and drag; Cmd-R again gives the game the mouse back",
    Emulator.OTHER: "hold Shift and drag",
}


def how_to_flag(keymap: Keymap, has_flag_mode: bool) -> str:
    """Nothing, where the right click reaches the game."""
    if emulator() not in _KEEP_THE_RIGHT_CLICK:
        return ""
    name, setting = _KEEP_THE_RIGHT_CLICK[emulator()]
    keys = f"press {keymap.label(Command.FLAG)}"
    if has_flag_mode and keymap.keys[Command.FLAG_MODE]:
        keys += f", or {keymap.label(Command.FLAG_MODE)} and then click"
    return f"{name} may keep the right click. To flag, {keys}, or {setting}."


def how_to_select() -> str:
    return f"To select text, {_SELECTING[emulator()]}."


def what_buttons_do() -> str:
    # iTerm2 opens its own menu on a click with Ctrl.
    flags = "right" if emulator() == Emulator.ITERM else "right or Ctrl+left"
    return f"Left digs on release, and {flags} flags. Both buttons, or the middle one, chord."
