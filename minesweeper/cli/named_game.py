"""The game that a command line names: a stored game's id, `last`, or a replay file."""

from minesweeper.errors import InputError
from minesweeper.formats.load import load_record
from minesweeper.play.start import stored_record
from minesweeper.records.record import Record
from minesweeper.storage.store import Store


def names_a_stored_game(name: str) -> bool:
    return name.lower() == "last" or (name.isascii() and name.isdigit() and len(name) < 30)


def find_record(store: Store, name: str) -> Record:
    if not names_a_stored_game(name):
        return load_record(name)
    if name.lower() != "last":
        return stored_record(store, int(name))
    rows = store.recent(1)
    if not rows:
        raise InputError("no game is stored yet; `minesweeper play` starts one")
    return stored_record(store, rows[0].id)
