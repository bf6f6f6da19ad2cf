"""Make the man page and the completions from the table of arguments: python3 tests/run.py
manuals"""

import argparse
import re

import shtab
from argparse_manpage.manpage import Manpage

from minesweeper import __version__
from minesweeper.cli.arguments import SUBCOMMANDS
from minesweeper.cli.parser import build_parser
from minesweeper.engine.level import LEVELS
from minesweeper.proofs.techniques import TAUGHT
from minesweeper.records.tries import CLICKS
from minesweeper.tui.drawing.themes import THEMES
from tests.support.commands import ROOT

_FILES = ("FILE", "PATH", "BOARD", "GAME")


def _with_completers(parser):
    """To argparse these are free text, as the game checks them itself."""
    words = {"LEVEL": LEVELS, "TECHNIQUE": (*TAUGHT, CLICKS), "NAME": THEMES}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                _with_completers(command)
        elif action.metavar in _FILES:
            action.complete = shtab.FILE
        elif action.metavar in words:
            action.choices = list(map(str, words[action.metavar]))
    return parser


def manuals():
    """The text for each path."""
    parser = _with_completers(build_parser(list(SUBCOMMANDS)))
    made = {
        ROOT / f"minesweeper/cli/completion.{shell}": shtab.complete(parser, shell)
        for shell in ("bash", "zsh")
    }
    about = {
        "project_name": "minesweeper",
        "version": __version__,
        "description": "fair Minesweeper for the terminal",
    }
    page = str(Manpage(build_parser(list(SUBCOMMANDS)), _data=about))
    return made | {
        ROOT / "docs/minesweeper.1": re.sub(r'"\d{4}\\?-\d\d\\?-\d\d"', '""', page, count=1)
    }


if __name__ == "__main__":
    for path, text in manuals().items():
        path.write_text(text, "utf-8", newline="\n")
