"""Options: the size, the kind of board, the guess rule, the first dig and the shape."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minesweeper.engine.level import First, Kind, Level, levels_of, parse_level
from minesweeper.engine.shapes import SHAPES
from minesweeper.errors import InputError
from minesweeper.phrases import counted
from minesweeper.play.choices import Choices
from minesweeper.play.messages import GUESS_NOTES
from minesweeper.records.scoring import KIND_NAMES
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder
from minesweeper.tui.menus.forms import custom_form
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.menus.small_boards import level_picture
from minesweeper.tui.screen import BACK, UP_OR, Host, Play
from minesweeper.tui.settings.keymap import Command

_FIRST_CUSTOM = "24x16/70"
_KIND_NOTES = {
    Kind.EASY: "Never a guess: one number at a time clears the board.",
    Kind.NORMAL: "Never a guess: two numbers at a time clear the board.",
    Kind.HARD: "Never a guess, but somewhere two numbers are not enough.",
    Kind.EVIL: "Never a guess, but deep logic in mid-game, time after time.",
    Kind.RANDOM: "As in the classic game: you may have to guess.",
}
_FIRST_NOTES = {
    First.OPENING: "The first dig always makes an opening: an area that opens by itself.",
    First.SAFE: "Only the first cell is kept clear, as in Arbiter. Boards are then random.",
}


class _Option(NamedTuple):
    label: str
    value: str
    notes: dict[str, str]  # For each value.
    change: Callable[[int], None]


class OptionsScreen(ListScreen):
    title = "Options"
    adjusts = "the option"
    explains_each = True
    note_rows = 1

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "Play, or type a custom size"
        self._choices = Choices.of(host.store)
        self._options: list[_Option] = []
        self._custom_size = host.store.recall("custom")
        if not self._choices.level.is_named:
            self._custom_size = self._choices.level.size

    def refresh(self) -> None:
        self._choices = choices = Choices.of(self.host.store)
        sizes = {level.name.capitalize(): _describe(level) for level in self._sizes()}
        kinds = {KIND_NAMES[kind]: note for kind, note in _KIND_NOTES.items()}
        guesses = {str(rule): note for rule, note in GUESS_NOTES.items()}
        first_digs = {str(first): note for first, note in _FIRST_NOTES.items()}
        shapes = {name: shape.about for name, shape in SHAPES.items()}
        self._options = [
            _Option("Size", choices.level.name.capitalize(), sizes, self._change_size),
            _Option("Boards", KIND_NAMES[choices.boards], kinds, self._change_kind),
            _Option("Guesses", choices.guesses, guesses, partial(self._cycle, "guesses")),
            _Option("First dig", choices.first_dig, first_digs, partial(self._cycle, "first")),
            _Option("Shape", choices.level.shape, shapes, partial(self._cycle, "shape")),
        ]
        self.items = [
            Item(label, self._play, value, notes[value], change)
            for label, value, notes, change in self._options
        ]
        self.items.append(Item("Custom size", self._ask_for_size, "up to 255x255", group=""))
        self.items.append(Item("Play", self._play))

    def _custom_level(self) -> Level:
        chosen = self._choices.level
        if not chosen.is_named:
            return chosen
        with suppress(InputError):
            level = parse_level(self._custom_size, chosen.shape)
            if not level.is_named:
                return level
        return parse_level(_FIRST_CUSTOM, chosen.shape)

    def _sizes(self) -> list[Level]:
        return [*levels_of(self._choices.level.shape).values(), self._custom_level()]

    def _remember(self, **choices: str) -> None:
        self.host.store.remember(**choices)
        self.refresh()

    def _change_size(self, step: int) -> None:
        self._remember(level=after(self._sizes(), self._choices.level, step).name)

    def _change_kind(self, step: int) -> None:
        if self._choices.first_dig == First.SAFE:
            raise InputError('other boards need an opening; set First dig to "opening"')
        self._remember(kind=after(list(_KIND_NOTES), self._choices.boards, step))

    def _cycle(self, name: str, step: int) -> None:
        """For an option that is stored as it is shown."""
        option = self._options[self.selected]
        self._remember(**{name: after(list(option.notes), option.value, step)})

    def _ask_for_size(self) -> None:
        self.host.push(custom_form(self.host, self._custom_level(), self._play_custom))

    def _play_custom(self, level: Level) -> None:
        if not level.is_named:
            self.host.store.remember(custom=level.size)
        self.host.open(Play(self._choices.new_game(self.host.store, level)))

    def _play(self) -> None:
        self._play_custom(self._choices.level)

    def panels(self) -> list[Panel]:
        level = self._choices.level
        board = Panel(level.title, [], level_picture(level))
        if self.selected >= len(self._options):
            notes = [(item.note, PLAIN) for item in self.items if item.note]
            return [Panel("Your game", notes), board]
        label, chosen, notes_by_value, _ = self._options[self.selected]
        words: list[Paragraph] = [
            (f"{value}: {note}", ACCENT if value == chosen else DIM)
            for value, note in notes_by_value.items()
        ]
        return [Panel(label, words), board]

    def keys(self) -> list[Reminder]:
        item = self.items[self.selected]
        change = [(Command.LEFT, ""), (Command.RIGHT, "change")] if item.adjust else []
        enter = Command.DIG, "play" if item.choose == self._play else "type a size"
        return self.reminders(UP_OR, (Command.DOWN, "move"), *change, enter, BACK)


def _describe(level: Level) -> str:
    return f"{level.width} wide and {level.height} high, with {counted(level.mines, 'mine')}."
