"""The `import` command."""

import json

from minesweeper.app.importing import Importer, files_in
from minesweeper.cli.options import Options
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.errors import InputError, printable
from minesweeper.phrases import counted


def import_games(options: Options) -> None:
    paths, bar = list(files_in(options.paths)), ProgressBar()
    with open_store() as store:
        importer = Importer(store)
        try:
            importer.take(
                paths, lambda done: bar.show(done / len(paths), f"{done:,} of {len(paths):,} files")
            )
        finally:
            bar.clear()
            print(_as_json(importer) if options.json else _as_text(importer))
    if not importer.imported + importer.known:
        cause = (
            "{}: {}".format(*importer.refused[0])
            if len(paths) == 1
            else "no file holds a game that can be read"
        )
        raise InputError(
            f"nothing was imported: {cause if paths else 'there is no file in that folder'}"
        )


def _as_json(importer: Importer) -> str:
    refused = [{"file": file, "reason": reason} for file, reason in importer.refused]
    return json.dumps({"imported": importer.imported, "known": importer.known, "refused": refused})


def _as_text(importer: Importer) -> str:
    lines = [printable(f"{file}: {reason}") for file, reason in importer.refused]
    counts = f"{counted(importer.imported, 'game')} imported, {importer.known:,} here already"
    return "\n".join([*lines, f"{counts}, {len(importer.refused):,} refused."])
