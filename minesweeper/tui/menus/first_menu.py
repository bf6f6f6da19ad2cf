"""The start menu as far as it is known without the player's games: a launch's first frame."""

from collections.abc import Sequence
from functools import partial

from minesweeper.engine.level import LEVELS, Level
from minesweeper.phrases import counted
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, is_roomy
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import Host, MenuItem
from minesweeper.tui.settings.keymap import Command

_LOGO = (
    "█▄ ▄█ █ █▄ █ █▀▀ █▀▀ █   █ █▀▀ █▀▀ █▀█ █▀▀ █▀█",
    "█ ▀ █ █ █ ▀█ █▀  ▀▀█ █ █ █ █▀  █▀  █▀▀ █▀  █▀▄",
    "▀   ▀ ▀ ▀  ▀ ▀▀▀ ▀▀▀ ▀▀ ▀▀ ▀▀▀ ▀▀▀ ▀   ▀▀▀ ▀ ▀",
)
_MOST_ENTRIES = 10
NOTES = {
    MenuItem.TODAY: "The daily board, your drills and one next step, in five to ten minutes.",
    MenuItem.LEARN: "A course of short lessons, from numbers to guessing well.",
    MenuItem.TOGETHER: "Race your friends, or clear a board with them.",
    MenuItem.PROGRESS: "Your rank, skills, records and past games, and drills to get better.",
    MenuItem.OPTIONS: "The next game, the theme, your habits and the keys.",
    MenuItem.MORE: "Board code, Edit and Help.",
}


class FirstMenu(ListScreen):
    last_keys = (Command.HELP, "help"), (Command.QUIT, "quit")

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.levels = {name.capitalize(): level for name, level in LEVELS.items()}
        self.list_items([])

    def list_items(self, first: list[Item], boards: str = "", options: str = "") -> None:
        self.items = [*first]
        note = f"Boards: {boards}. Options changes that." if boards else ""
        for label, level in self.levels.items():
            detail = f"{level.width}x{level.height}, {counted(level.mines, 'mine')}"
            self.items.append(Item(label, partial(self.start, level), detail, note))
        for route, note in NOTES.items():
            if route == MenuItem.LEARN and "Custom" in self.levels:
                continue  # More has it then, so that this list never passes ten.
            group = "" if route in (MenuItem.TODAY, MenuItem.OPTIONS) else None
            detail = options if route == MenuItem.OPTIONS else ""
            choose = partial(self.host.open, route)
            self.items.append(Item(route.value, choose, detail, note, group=group))
        if len(self.items) < _MOST_ENTRIES:  # The bottom line always has it.
            self.items.append(Item("Quit", self.host.quit, note="A game that you left is kept."))

    def start(self, level: Level) -> None:
        """No key reaches a first frame."""

    def intro(self, frame: Frame) -> list[Paragraph]:
        return [[], []]

    def panels(self) -> list[Panel]:
        return [Panel(self.items[self.selected].label)]

    def heading(self, frame: Frame) -> list[Paragraph]:
        intro = self.intro(frame)
        spare = frame.height - len(self.items) - len(intro) - 5
        logo = _doubled(_LOGO) if is_roomy(frame) and spare > 28 else _LOGO
        if spare < len(logo) or frame.width <= len(logo[0]) or not frame.look.unicode:
            logo = ("MINESWEEPER",)
        gap = [] if logo == _LOGO else [("", PLAIN)]
        return [*([(line, ACCENT)] for line in logo), *gap, *intro, ("", PLAIN)]


def _doubled(logo: Sequence[str]) -> tuple[str, ...]:
    """Each half block becomes two whole ones."""
    halves = ((line, lit) for line in logo for lit in ("█▀", "█▄"))
    return tuple("".join("██" if c in lit else "  " for c in line) for line, lit in halves)[:-1]
