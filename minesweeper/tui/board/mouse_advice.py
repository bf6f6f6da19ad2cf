"""How to flag and to select text with the mouse, in the words that fit the player's terminal."""

from minesweeper.tui.settings.keymap import Command, Keymap
from minesweeper.tui.terminal.emulator import Emulator, emulator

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
    return f"Mouse: left opens on release, and {flags} flags. Both buttons or the middle one chord."
