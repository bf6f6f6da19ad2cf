"""The table of arguments, handed to argparse."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from minesweeper import __version__
from minesweeper.cli.arguments import ARGUMENTS, LOOK, SUBCOMMANDS
from minesweeper.cli.options import Options
from minesweeper.errors import InputError


def _settings(name: str) -> dict[str, Any]:
    def convert(text: str) -> object:
        try:
            return ARGUMENTS[name]["type"](text)
        except InputError as error:  # argparse would replace the cause with "invalid value".
            raise argparse.ArgumentTypeError(str(error)) from None

    settings = dict(ARGUMENTS[name])
    if "type" in settings:
        settings["type"] = convert
    if name in LOOK.split():  # A command must not reset the look that was given before its name.
        settings["default"] = argparse.SUPPRESS
    return settings


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[:400]} (see `{self.prog} --help`)")


def _describe(summary: str, examples: Sequence[str]) -> dict[str, Any]:
    return {
        "description": f"{summary[0].upper()}{summary[1:]}.",
        "epilog": "examples:" + "".join(f"\n  minesweeper {line}".rstrip() for line in examples),
        # A fixed width spares start-up the import of shutil.
        "formatter_class": partial(argparse.RawDescriptionHelpFormatter, width=79),
        "allow_abbrev": False,  # An abbreviation would break with the next new option.
    }


def parse(arguments: Sequence[str]) -> Options:
    named = [first for first in arguments[:1] if first in SUBCOMMANDS]
    parser = build_parser(named or list(SUBCOMMANDS))
    values = vars(parser.parse_args(_with_signs_attached(arguments)))
    return Options(**{name: value for name, value in values.items() if value is not None})


def _with_signs_attached(arguments: Sequence[str]) -> list[str]:
    """argparse would take the value in `--signs -=H` for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached[-1:] == ["--signs"] and argument.startswith("-="):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def build_parser(subcommands: Sequence[str]) -> argparse.ArgumentParser:
    summary = "fair Minesweeper for the terminal. With no command, it opens the start menu"
    lines = ["", "play expert", "text --style classic", "play --help"]
    parser = _Parser(prog="minesweeper", **_describe(summary, lines))
    parser.add_argument("--version", action="version", version=f"minesweeper {__version__}")
    parser.set_defaults(handler="first_frame.menu")
    for name in LOOK.split():
        parser.add_argument(name, **_settings(name))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog=parser.prog)
    for name in subcommands:
        handler, summary, names, examples = SUBCOMMANDS[name]
        lines = [f"{name} {example}" for example in examples]
        command = commands.add_parser(name, help=summary, **_describe(summary, lines))
        command.set_defaults(handler=handler)
        for argument in names.split():
            command.add_argument(argument.partition(":")[0], **_settings(argument))
    return parser
