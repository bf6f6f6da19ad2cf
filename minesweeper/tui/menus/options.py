"""Options: the next game, the look, the habits and the keys."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minesweeper.engine.level import First, Kind, Level, levels_of, parse_level
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SHAPES
from minesweeper.errors import InputError
from minesweeper.phrases import counted
from minesweeper.play.choices import Choices
from minesweeper.play.messages import GUESS_NOTES
from minesweeper.records.record import Guesses
from minesweeper.records.scoring import KIND_NAMES
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, is_roomy
from minesweeper.tui.menus.forms import custom_form
from minesweeper.tui.menus.listing import Item, after
from minesweeper.tui.menus.settings import ChangeScreen, KeysScreen
from minesweeper.tui.menus.small_boards import board_picture, level_picture
from minesweeper.tui.screen import BACK, UP_OR, Host, Play
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.settings.preferences import SWITCHES
from minesweeper.tui.settings.theme_files import theme_names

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
_LOOK_SWITCHES = ("dim_finished", "motion", "ascii")
_RANKED_SWITCHES = {"competition": True, "counters": True, "motion": False}
_RANKED_NOTE = "Competition, counters, no motion, random boards. Off restores your own."
_BEFORE_RANKED = "before ranked: "  # The store keeps each of the player's own habits under this.
_SAMPLE = Position.from_rows(["0000001FF3FFHHH", "0000002345F6HHH", "0000001F2FF3HHH"], None)
_THEME_PICTURE = board_picture(_SAMPLE.grid, _SAMPLE.show)
_SAMPLE_ROOM = 45, 5  # Columns and rows for the board under a list that has no panels.


class _Option(NamedTuple):
    label: str
    value: str
    notes: dict[str, str]  # For each value.
    change: Callable[[int], None]


class OptionsScreen(ChangeScreen):
    title = "Options"
    adjusts = "the option"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "Play, or choose"
        self._choices = Choices.of(host.store)
        self._options: list[_Option] = []
        self._look = range(0)  # The numbers of its items.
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
        self.items[0] = self.items[0]._replace(group="Next game")
        self.items.append(Item("Custom size", self._ask_for_size, note="Any size up to 255x255."))
        self.items.append(Item("Play", self._play, note="Start a game with these options."))
        preferences = self.host.preferences
        note = "The colours of the board and of every screen."
        next_theme = partial(self._cycle_theme, 1)
        look = [Item("Theme", next_theme, preferences.theme, note, self._cycle_theme, "Look")]
        look += map(self._switch, _LOOK_SWITCHES)
        self._look = range(len(self.items), len(self.items) + len(look))
        ranked = _on_or_off("Ranked habits", self._is_ranked(), _RANKED_NOTE, self._toggle_ranked)
        habits = [self._switch(name) for name in SWITCHES if name not in _LOOK_SWITCHES]
        note = f"Change any key. The look, habits and keys are kept in {preferences.file.path}"
        keys = Item("Keys", lambda: self.host.push(KeysScreen(self.host)), note=note, group="")
        self.items += [*look, ranked._replace(group="Habits"), *habits, keys]

    def _switch(self, name: str) -> Item:
        switch, is_on = SWITCHES[name], self.host.preferences.is_on(name)
        return _on_or_off(switch.label, is_on, switch.does, partial(self._toggle, name))

    def _toggle(self, name: str) -> None:
        is_on = self.host.preferences.is_on
        if name == "competition":  # Counters that were never set would follow it.
            self.change({"counters": is_on("counters"), name: not is_on(name)})
        else:
            self.change({name: not is_on(name)})

    def _cycle_theme(self, step: int) -> None:
        theme = self.host.preferences.theme  # Its file may be gone.
        self.change({"theme": after(list(dict.fromkeys([*theme_names(), theme])), theme, step)})

    def _is_ranked(self) -> bool:
        switches = {name: self.host.preferences.is_on(name) for name in _RANKED_SWITCHES}
        game = self._choices.first_dig, self._choices.guesses
        return switches == _RANKED_SWITCHES and game == (First.SAFE, Guesses.LUCK)

    def _toggle_ranked(self) -> None:
        store = self.host.store
        switches = dict(_RANKED_SWITCHES)
        if self._is_ranked():
            for name in ("first", "guesses"):
                store.remember(**{name: store.recall(_BEFORE_RANKED + name)})
            for name, ranked in _RANKED_SWITCHES.items():
                if store.recall(_BEFORE_RANKED + name) != str(ranked):
                    switches[name] = not ranked
        else:
            own = {name: str(self.host.preferences.is_on(name)) for name in switches}
            own |= {"first": self._choices.first_dig, "guesses": self._choices.guesses}
            store.remember(**{_BEFORE_RANKED + name: value for name, value in own.items()})
            store.remember(first=First.SAFE, guesses=Guesses.LUCK)
        self.change({**switches})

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

    def columns(self, frame: Frame) -> list[range]:
        if is_roomy(frame) or frame.width < 72 or frame.height < 24:
            return super().columns(frame)
        return [range(self._look.stop), range(self._look.stop, len(self.items))]

    def footing(self, frame: Frame) -> list[Paragraph]:
        lines = super().footing(frame)
        if self.shows_panels or frame.height < 20:
            return lines
        board = [*_THEME_PICTURE(*_SAMPLE_ROOM), []]
        if self.selected not in self._look:
            board = [[] for _ in board]
        return [*lines, *board][: 1 + self.note_rows + len(board)]  # A long note takes its rows.

    def panels(self) -> list[Panel]:
        level, item = self._choices.level, self.items[self.selected]
        board = Panel(level.title, [], level_picture(level))
        if self.selected in self._look:
            board = Panel("This theme", [], _THEME_PICTURE)
        if self.selected >= len(self._options):
            return [Panel(item.label, [(item.note, PLAIN)]), board]
        label, chosen, notes_by_value, _ = self._options[self.selected]
        words: list[Paragraph] = [
            (f"{value}: {note}", ACCENT if value == chosen else DIM)
            for value, note in notes_by_value.items()
        ]
        return [Panel(label, words), board]

    def keys(self) -> list[Reminder]:
        item = self.items[self.selected]
        change = [(Command.LEFT, ""), (Command.RIGHT, "change")] if item.adjust else []
        enter = Command.DIG, "play" if item.choose == self._play else "choose"
        return self.reminders(UP_OR, (Command.DOWN, "move"), *change, enter, BACK)


def _on_or_off(label: str, is_on: bool, note: str, toggle: Callable[[], None]) -> Item:
    return Item(label, toggle, "on" if is_on else "off", note, lambda _step: toggle())


def _describe(level: Level) -> str:
    return f"{level.width} wide and {level.height} high, with {counted(level.mines, 'mine')}."
