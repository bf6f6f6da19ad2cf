"""The `import` command."""

import json

from minesweeper.cli.options import Options
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.errors import InputError, printable
from minesweeper.importing import NEEDS_THE_EXTRA_TOO, Importer, files_in
from minesweeper.phrases import counted

_MOST_LISTED = 100
Refusals = list[tuple[str, str]]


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
        return "{}: {}".format(*importer.refused[0])
    if importer.lacks_extra:
        return "the `replays` extra is missing"
    return "no game was found that can be read"


def _to_list(refused: Refusals, importer: Importer) -> Refusals:
    later = [refusal for refusal in refused[_MOST_LISTED:] if refusal[0] in importer.must_be_told]
    return refused[:_MOST_LISTED] + later


def _as_json(importer: Importer) -> str:
    listed = _to_list(importer.refused, importer)
    return json.dumps(
        {
            "imported": importer.imported,
            "known": importer.known,
            "refused": [{"file": file, "reason": reason} for file, reason in listed],
            "more_refused": len(importer.refused) - len(listed),
        }
    )


def _as_text(importer: Importer) -> str:
    refused = [(file, reason) for file, reason in importer.refused if reason != NEEDS_THE_EXTRA_TOO]
    listed = _to_list(refused, importer)
    lines = [printable(f"{file}: {reason}") for file, reason in listed]
    if others := len(importer.refused) - len(refused):
        lines.append(f"That extra is also needed for {counted(others, 'other replay')}.")
    if unlisted := len(refused) - len(listed):
        lines.append(f"Not listed: {unlisted:,} more. Import fewer files at a time to see them.")
    counts = f"{counted(importer.imported, 'game')} imported, {importer.known:,} here already"
    return "\n".join([*lines, f"{counts}, {len(importer.refused):,} refused."])
