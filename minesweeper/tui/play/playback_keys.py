"""The keys of each screen that plays a game back."""

from functools import partial

from minesweeper.clock import Stopwatch
from minesweeper.play.playback import Playback
from minesweeper.tui.screen import Screen
from minesweeper.tui.settings.keymap import Command

SPEED = (Command.FASTER, ""), (Command.SLOWER, "speed")  # For `reminders`.


def bind_speed(screen: Screen, stopwatch: Stopwatch, slowest: float, fastest: float) -> None:
    def change(factor: float) -> None:
        stopwatch.set_speed(max(slowest, min(fastest, stopwatch.speed * factor)))

    for faster, slower in (Command.FASTER, Command.SLOWER), (Command.UP, Command.DOWN):
        screen.on(faster, partial(change, 2), "Faster")
        screen.on(slower, partial(change, 0.5), "Slower")


def bind_playback(screen: Screen, playback: Playback) -> None:
    last = len(playback.entries)
    screen.on(Command.DIG, playback.toggle, "Play or pause")
    screen.on(Command.PAUSE, playback.toggle, "Play or pause")
    screen.on(Command.LEFT, lambda: playback.seek(playback.timeline.step - 1), "A move back")
    screen.on(Command.RIGHT, lambda: playback.seek(playback.timeline.step + 1), "A move on")
    screen.on(Command.EDGE_LEFT, partial(playback.seek, 0), "To the start")
    screen.on(Command.EDGE_UP, partial(playback.seek, 0), "To the start")
    screen.on(Command.EDGE_RIGHT, partial(playback.seek, last), "To the end")
    screen.on(Command.EDGE_DOWN, partial(playback.seek, last), "To the end")
    bind_speed(screen, playback.stopwatch, 0.25, 16)
