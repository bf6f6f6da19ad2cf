"""Options: the next game, the look, the habits and the keys."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from minesweeper.engine.level import First, Kind, Level, levels_of, parse_level
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SHAPES
from minesweeper.errors import InputError
from minesweeper.phrases import counted
from minesweeper.play.choices import Choices
from minesweeper.play.messages import GUESS_NOTES
from minesweeper.records.record import Guesses
from minesweeper.records.scoring import KIND_NAMES
from minesweeper.tui.drawing.frame import Action, Frame
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, is_roomy
from minesweeper.tui.menus.forms import custom_form
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.menus.settings import KeysScreen
from minesweeper.tui.menus.small_boards import board_picture, level_picture
from minesweeper.tui.places import Play
from minesweeper.tui.screen import Host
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
_RANKED_NOTE = "Competition, counters, no motion, random boards. Off brings yours back."
_BEFORE_RANKED = "before ranked: "  # The store keeps each of the player's own habits under this.
_SAMPLE = Position.from_rows(["0000001FF3FFHHH", "0000002345F6HHH", "0000001F2FF3HHH"], None)
_THEME_PICTURE = board_picture(_SAMPLE.grid, _SAMPLE.show)
_SAMPLE_ROOM = 45, 5  # Columns and rows for the board under a list that has no panels.


class _Option(NamedTuple):
    """Of the next game."""

    label: str
    name: str  # What the store remembers it by.
    value: str
    notes: Mapping[Any, str]  # For each value.
    word: Callable[[Any], str] = str  # How a value is shown.


class OptionsScreen(ListScreen):
    title = "Options"
    adjusts = "the option"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "Play, or choose"
        self._change = host.preferences.file.change
        self._custom_size = host.store.recall("custom")
        if not (level := Choices.of(host.store).level).is_named:
            self._custom_size = level.size

    def refresh(self) -> None:
        self._choices = choices = Choices.of(self.host.store)
        levels = *levels_of(choices.level.shape).values(), self._custom_level()
        sizes = {level.name: _describe(level) for level in levels}
        shapes = {name: shape.about for name, shape in SHAPES.items()}
        self._options = [
            _Option("Size", "level", choices.level.name, sizes, str.capitalize),
            _Option("Boards", "kind", choices.boards, _KIND_NOTES, KIND_NAMES.__getitem__),
            _Option("Guesses", "guesses", choices.guesses, GUESS_NOTES),
            _Option("First dig", "first", choices.first_dig, _FIRST_NOTES),
            _Option("Shape", "shape", choices.level.shape, shapes),
        ]
        play = partial(self._play, choices.level)
        first, *others = (
            Item(label, play, word(value), notes[value], self._cycle, verb="play")
            for label, _, value, notes, word in self._options
        )
        self.items = [first._replace(group="Next game"), *others]
        self.items.append(Item("Custom size", self._ask_for_size, note="Any size up to 255x255."))
        self.items.append(Item("Play", play, note="Start a game with these options.", verb="play"))
        preferences = self.host.preferences
        note = "The colours of the board and of every screen."
        look = [Item("Theme", self._step_on, preferences.theme, note, self._cycle_theme, "Look")]
        look += map(self._switch, _LOOK_SWITCHES)
        self._look = range(len(self.items), len(self.items) + len(look))
        is_ranked = self._is_ranked()
        ranked = self._on_or_off("Ranked habits", _RANKED_NOTE, is_ranked, self._toggle_ranked)
        habits = [self._switch(name) for name in SWITCHES if name not in _LOOK_SWITCHES]
        note = f"Change any key. The look, habits and keys are kept in {preferences.file.path}"
        keys = Item("Keys", lambda: self.host.push(KeysScreen(self.host)), note=note, group="")
        self.items += [*look, ranked._replace(group="Habits"), *habits, keys]

    def _step_on(self) -> None:
        self.adjust(1)

    def _on_or_off(self, label: str, note: str, is_on: bool, toggle: Action) -> Item:
        return Item(label, self._step_on, "on" if is_on else "off", note, lambda _step: toggle())

    def _switch(self, name: str) -> Item:
        switch, is_on = SWITCHES[name], self.host.preferences.is_on(name)
        return self._on_or_off(switch.label, switch.does, is_on, partial(self._toggle, name))

    def _toggle(self, name: str) -> None:
        is_on = self.host.preferences.is_on
        if name == "competition":  # Counters that were never set would follow it.
            self._change({"counters": is_on("counters"), name: not is_on(name)})
        else:
            self._change({name: not is_on(name)})

    def _cycle_theme(self, step: int) -> None:
        theme = self.host.preferences.theme  # Its file may be gone.
        self._change({"theme": after(list(dict.fromkeys([*theme_names(), theme])), theme, step)})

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
        self._change({**switches})

    def _custom_level(self) -> Level:
        chosen = self._choices.level
        if not chosen.is_named:
            return chosen
        with suppress(InputError):
            level = parse_level(self._custom_size, chosen.shape)
            if not level.is_named:
                return level
        return parse_level(_FIRST_CUSTOM, chosen.shape)

    def _cycle(self, step: int) -> None:
        _, name, value, notes, _ = self._options[self.selected]
        if name == "kind" and self._choices.first_dig == First.SAFE:
            raise InputError('other boards need an opening; set First dig to "opening"')
        self.host.store.remember(**{name: after(list(notes), value, step)})

    def _ask_for_size(self) -> None:
        self.host.push(custom_form(self.host, self._custom_level(), self._play))

    def _play(self, level: Level) -> None:
        if not level.is_named:
            self.host.store.remember(custom=level.size)
        self.host.open(Play(self._choices.new_game(self.host.store, level)))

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
        label, _, chosen, notes, word = self._options[self.selected]
        words = [(f"{word(one)}: {notes[one]}", ACCENT if one == chosen else DIM) for one in notes]
        return [Panel(label, words), board]


def _describe(level: Level) -> str:
    return f"{level.width} wide and {level.height} high, with {counted(level.mines, 'mine')}."
