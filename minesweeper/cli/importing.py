"""The `import` command."""

import json

from minesweeper.app.importing import NEEDS_THE_EXTRA_TOO, Importer, files_in
from minesweeper.cli.options import Options
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.errors import InputError, printable
from minesweeper.phrases import counted


def import_games(options: Options) -> None:
    paths, bar = list(files_in(options.paths)), ProgressBar()
    with open_store() as store:
        importer = Importer(store)

        def show(done: int) -> None:
            bar.show(done / importer.total, f"{done:,} of {importer.total:,} games")

        try:
            importer.take(paths, show)
        finally:
            bar.clear()
            print(_as_json(importer) if options.json else _as_text(importer))
    if not importer.imported + importer.known:
        raise InputError(f"nothing was imported: {_why_nothing(importer)}")


def _why_nothing(importer: Importer) -> str:
    if not importer.refused:
        return "there is no file in that folder"
    if len(importer.refused) == 1:
        return printable("{}: {}".format(*importer.refused[0]))
    if importer.lacks_extra:
        return "the `replays` extra is missing"
    return "no file holds a game that can be read"


def _as_json(importer: Importer) -> str:
    refused = [{"file": file, "reason": reason} for file, reason in importer.refused]
    return json.dumps({"imported": importer.imported, "known": importer.known, "refused": refused})


def _as_text(importer: Importer) -> str:
    listed = [(file, reason) for file, reason in importer.refused if reason != NEEDS_THE_EXTRA_TOO]
    lines = [printable(f"{file}: {reason}") for file, reason in listed]
    if unlisted := len(importer.refused) - len(listed):
        lines.append(f"That extra is also needed for {counted(unlisted, 'other replay')}.")
    counts = f"{counted(importer.imported, 'game')} imported, {importer.known:,} here already"
    return "\n".join([*lines, f"{counts}, {len(importer.refused):,} refused."])
