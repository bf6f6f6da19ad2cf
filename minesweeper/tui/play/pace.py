"""The keys of a game that plays by itself."""

from functools import partial

from minesweeper.clock import Stopwatch
from minesweeper.tui.screen import Screen
from minesweeper.tui.settings.keymap import Command

SPEED = (Command.SLOWER, ""), (Command.FASTER, "speed")  # For `reminders`.


def bind_speed(screen: Screen, stopwatch: Stopwatch, slowest: float, fastest: float) -> None:
    def change(factor: float) -> None:
        stopwatch.set_speed(max(slowest, min(fastest, stopwatch.speed * factor)))

    for command in (Command.FASTER, Command.UP):
        screen.on(command, partial(change, 2), "Faster")
    for command in (Command.SLOWER, Command.DOWN):
        screen.on(command, partial(change, 0.5), "Slower")
