"""The `completion` command. Its scripts are made by `python3 tests/run.py manuals`."""

from importlib.resources import files

from minesweeper.cli.options import Options


def completion(options: Options) -> None:
    script = files("minesweeper.cli") / f"completion.{options.shell}"
    print(script.read_text("utf-8"), end="")
