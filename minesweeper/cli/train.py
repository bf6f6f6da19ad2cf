"""The `train` command, on the full screen or line by line."""

from contextlib import suppress
from functools import partial

from minesweeper.cli.full_screen import full_screen
from minesweeper.cli.options import Options, refuse_together
from minesweeper.cli.store import open_store
from minesweeper.drills import requests
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.records.tries import CLICKS
from minesweeper.text.console import LeaveError
from minesweeper.text.school import School
from minesweeper.text.styles import STYLES
from minesweeper.tui.places import Train


def train(options: Options) -> None:
    refuse_together(options, "--style", "--rush")
    if options.rush and options.technique == CLICKS:
        raise InputError("Rush has only drills in logic; for clicks, leave out --rush")
    shape = options.shape or SQUARE
    requests.check_subject(options.technique, shape)
    if not options.style:
        place = Train(options.technique or "", options.rush, shape=shape)
        full_screen(options, lambda _: place)
        return
    with open_store() as store, suppress(LeaveError, KeyboardInterrupt):
        store.begin_play()
        school = School(store, STYLES[options.style], shape)
        school.visit(partial(school.train, options.technique or ""))
