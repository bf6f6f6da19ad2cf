"""Keys map to commands through one table, which every screen, help and the settings file share."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain, takewhile

from minesweeper.errors import InputError, quoted
from minesweeper.tui.terminal.events import NAMED_KEYS


class Command(StrEnum):
    """Each has its name in the settings file, what it does in a game, and its default keys.

    Shift and Ctrl with an arrow don't reach every terminal, so each has a plain key too. A digit
    only moves: some Windows consoles send Shift+arrows as digits.
    """

    does: str
    keys: list[str]

    def __new__(cls, name: str, does: str, keys: str) -> "Command":
        command = str.__new__(cls, name)
        command._value_ = name
        command.does = does
        command.keys = keys.split()
        return command

    DIG = "dig", "Dig, or chord", "space enter pad-5"
    FLAG = "flag", "Flag, or flag around", "f *"
    UP = "up", "Move up", "up k w 8"
    DOWN = "down", "Move down", "down j s 2"
    LEFT = "left", "Move left", "left h a 4"
    RIGHT = "right", "Move right", "right l d 6"
    UP_LEFT = "up-left", "Move up and left", "7"
    UP_RIGHT = "up-right", "Move up and right", "9"
    DOWN_LEFT = "down-left", "Move down and left", "1"
    DOWN_RIGHT = "down-right", "Move down and right", "3"
    NEXT = "next", "Next unfinished number", "tab"
    PREVIOUS = "previous", "Previous one", "shift-tab"
    RUN_UP = "run-up", "Skip a run up", "shift-up K W"
    RUN_DOWN = "run-down", "Skip a run down", "shift-down J S"
    RUN_LEFT = "run-left", "Skip a run left", "shift-left H A"
    RUN_RIGHT = "run-right", "Skip a run right", "shift-right L D"
    EDGE_UP = "edge-up", "Top edge", "pageup ctrl-up {"
    EDGE_DOWN = "edge-down", "Bottom edge", "pagedown ctrl-down }"
    EDGE_LEFT = "edge-left", "Left edge", "home ctrl-left ^"
    EDGE_RIGHT = "edge-right", "Right edge", "end ctrl-right $"
    GO_TO = "go-to", "Go to a typed cell", "g"
    HINT = "hint", "Hint; again for more", "i"
    STEP_BACK = "step-back", "A step back in a proof", "b backspace"
    ODDS = "odds", "Odds on and off", "o"
    POWERS = "powers", "Power-ups", "e"
    UNDO = "undo", "Undo", "u"
    PAUSE = "pause", "Pause", "p"
    NEW = "new", "New game", "n f2"
    RETRY = "retry", "Same board again", "t f3"
    FLAG_MODE = "flag-mode", "Left click flags or digs", "m"
    ZOOM_IN = "zoom-in", "Larger tiles", "+ ="
    ZOOM_OUT = "zoom-out", "Smaller tiles", "-"
    REVIEW = "review", "Watch the replay", "r"
    SHARE = "share", "Get the board code", "c"
    SUMMARY = "summary", "Share, or challenge", "y"
    DRILL = "drill", "Drill what cost most", "x"
    HELP = "help", "Help", "? f1"
    MENU = "menu", "Menu", "esc"
    QUIT = "quit", "Quit (game is kept)", "q"
    # These belong to other screens. On a screen that has both, a command of the game keeps a key.
    FASTER = "faster", "Replay faster", "+ ="
    SLOWER = "slower", "Replay slower", "-"
    TAKE_OVER = "take-over", "Take a replay over", "t insert"
    SEEK = "seek", "Go to a typed time", "/"
    WASTE = "waste", "Next wasted click", "x"
    SHORTEST = "shortest", "Watch the fewest clicks", "z"
    GHOST = "ghost", "Race a stored game", "v"
    SLIDE_LEFT = "slide-left", "Slide the view left", "<"
    SLIDE_RIGHT = "slide-right", "Slide the view right", ">"
    SLIDE_UP = "slide-up", "Slide the view up", "["
    SLIDE_DOWN = "slide-down", "Slide the view down", "]"
    CENTRE = "centre", "Centre on the cursor", "|"
    FILTER = "filter", "Sort and filter History", "f /"
    EDIT = "edit", "Edit a replay's position", "e"
    SAVE = "save", "Save the position", "s f5"
    RESIZE = "resize", "The position's size and mines", "z"
    RESHAPE = "reshape", "The position's next shape", "t"
    OPEN_SIDE = "open-side", "Open or close the nearest side", "e"
    PLAY_ON = "play-on", "Play from the position", "p"
    CLIPBOARD = "clipboard", "Read a copied screenshot", "v"
    GIVE_UP = "give-up", "Give up or remove a stored game", "x delete"
    POINT = "point", "Point at this cell for the others", "p"
    ACCEPT = "accept", "Take a random board", "enter y r"
    ADD_KEY = "add-key", "Add a key", "+"
    RESET_KEYS = "reset-keys", "Default keys", "backspace delete"


GAME_COMMANDS = tuple(takewhile(lambda command: command != Command.FASTER, Command))
DIAGONALS = (Command.UP_LEFT, Command.UP_RIGHT, Command.DOWN_LEFT, Command.DOWN_RIGHT)
SLIDES = (Command.SLIDE_LEFT, Command.SLIDE_RIGHT, Command.SLIDE_UP, Command.SLIDE_DOWN)
# The game can be played without these, so a player's own keys may leave them with none.
EXTRAS = (
    *DIAGONALS,
    Command.RETRY,
    Command.FLAG_MODE,
    Command.ZOOM_IN,
    Command.ZOOM_OUT,
    Command.STEP_BACK,
    Command.SUMMARY,
    Command.DRILL,
)
# Their default keys give way to any key that a player has bound.
YIELDING = (
    *EXTRAS,
    *SLIDES,
    Command.CENTRE,
    Command.SEEK,
    Command.WASTE,
    Command.SHORTEST,
    Command.GHOST,
    Command.FILTER,
    Command.EDIT,
    Command.SAVE,
    Command.RESIZE,
    Command.RESHAPE,
    Command.OPEN_SIDE,
    Command.PLAY_ON,
    Command.CLIPBOARD,
    Command.POINT,
)
# What the game's keys do in competition, where that differs. Those with no words are off.
IN_COMPETITION = {
    Command.FLAG: "Flag",
    Command.NEXT: "",
    Command.PREVIOUS: "",
    Command.HINT: "",
    Command.STEP_BACK: "",
    Command.ODDS: "",
    Command.POWERS: "",
    Command.UNDO: "",
    Command.PAUSE: "",
    Command.FLAG_MODE: "",
}
_LABELS = {"pageup": "PgUp", "pagedown": "PgDn", "pad-5": "Pad5"}
# What the keys of a Latin keyboard send under the Russian, Ukrainian and Greek layouts.
_LAYOUTS = {
    "йцукенгшщзфывапролдячсмитьі": "qwertyuiopasdfghjklzxcvbnms",
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",
}
_TO_LATIN = str.maketrans(
    "".join(_LAYOUTS) + "".join(_LAYOUTS).upper() + "ХЪ",
    "".join(_LAYOUTS.values()) + "".join(_LAYOUTS.values()).upper() + "{}",
)
_AFTER_CYRILLIC = "\u0530"  # In Unicode, Latin and Greek come before it too.


def is_of_unknown_layout(key: str) -> bool:
    return key >= _AFTER_CYRILLIC


def check_keys(command: str, value: object) -> list[str]:
    if command not in list(Command):
        raise InputError(f"[keys] has no command {quoted(command)}; see Options, then Keys")
    keys = [value] if isinstance(value, str) else value
    if not (isinstance(keys, list) and keys and all(isinstance(key, str) for key in keys)):
        raise InputError(f'keys.{command} should be a list of keys, such as ["x", "enter"]')
    names = [key if len(key) == 1 else key.lower().replace("+", "-") for key in keys]
    for name in names:
        if name not in NAMED_KEYS and not (len(name) == 1 and name.isprintable()):
            raise InputError(f"keys.{command}: {quoted(name)} is not a key")
    return ["space" if name == " " else name for name in names]


def key_label(key: str) -> str:
    return key if len(key) == 1 else _LABELS.get(key) or key.title().replace("-", "+")


class Keymap:
    """The keys of one screen's commands."""

    def __init__(
        self,
        chosen: dict[str, list[str]],
        commands: Iterable[Command],
        fixed: dict[str, Command],
        caps_lock: bool,
    ) -> None:
        """A fixed key wins over a chosen one, and that over a default. A spare Esc goes back."""
        ranked = sorted(
            commands,
            key=lambda c: (c in chosen or c not in YIELDING, c in GAME_COMMANDS, c in chosen),
        )
        bound = {command: chosen.get(command, command.keys) for command in Command}
        if caps_lock:
            bound |= {c: [k for k in c.keys if not k.isupper()] for c in bound if c not in chosen}
        self._taken = set(chain(*bound.values()))
        pairs = [(key, command) for command in ranked for key in bound[command]]
        self._commands = {"esc": Command.MENU} | dict(pairs) | fixed
        self.keys: dict[Command, list[str]] = {command: [] for command in ranked}
        for key, command in dict.fromkeys([*fixed.items(), *pairs]):
            if self._commands[key] == command and command in self.keys:
                self.keys[command].append(key)

    def command(self, key: str) -> Command | None:
        """A letter with no command of its own counts as the small one, or as the Latin one."""
        latin = key.translate(_TO_LATIN)
        readings = (name for name in (key, key.lower(), latin) if name in self._taken)
        return self._commands.get(next(readings, latin.lower()))

    def label(self, command: Command) -> str:
        if not self.keys[command]:
            return "(no key)"
        key = self.keys[command][0]
        either_case = len(key) == 1 and self.command(key.upper()) == command
        return key.upper() if either_case else key_label(key)

    def labels(self, *commands: Command) -> str:
        keys = [key for command in commands for key in self.keys[command]]
        # The pad's middle key is named only where it stands alone: help has no room for it.
        if set(keys) != {"pad-5"}:
            keys = [key for key in keys if key != "pad-5"]
        return " ".join(map(key_label, keys)) or "(no key)"
