"""The `completion` command. tests/manuals.py makes its scripts from the table of arguments."""

from importlib.resources import files

from minesweeper.cli.options import Options


def completion(options: Options) -> None:
    script = files("minesweeper.cli") / f"completion.{options.shell}"
    print(script.read_text("utf-8"), end="")
