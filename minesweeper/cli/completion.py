"""The `completion` command. Its scripts are made from the table of arguments: see
tests/manuals.py."""

from importlib.resources import files

from minesweeper.cli.arguments import Options


def completion(options: Options) -> None:
    print(
        files("minesweeper.cli").joinpath(f"completion.{options.shell}").read_text("utf-8"), end=""
    )
