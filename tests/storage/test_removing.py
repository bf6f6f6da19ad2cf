"""An imported game is removed, and brought back by its file alone."""

import shutil
from contextlib import closing, contextmanager

import pytest

from minesweeper.storage import copies
from minesweeper.storage.importing import remove_import
from minesweeper.storage.store import Store
from tests.support.sessions import unfinished, win
from tests.support.stores import import_records, look, restore


@contextmanager
def opened(folder):
    with closing(Store(str(folder))) as store:
        store.open()
        yield store


@pytest.mark.parametrize("wait", [0, 1, 90_000, -90_000])
def test_the_last_word_on_a_game_survives_restores_and_rebuilds(store, tmp_path, time, wait):
    record, folder = win(unfinished(store), 5000).record, tmp_path / "other"
    backups = []
    for games in (1, 0, 1, 0, 1):
        with opened(folder) as other:
            if games:
                assert import_records(other, record) == 1
            else:
                remove_import(other, other.games()[0].uid)
            backups.append(tmp_path / f"{len(backups)}.db")
            copies.back_up(other, str(backups[-1]))
        copy = shutil.copytree(
            folder, tmp_path / f"copy {len(backups)}", copy_function=shutil.copyfile
        )
        (copy / "games.db").unlink()
        assert len(look(copy).games) == games
        for backup in backups:
            assert restore(folder, backup).added == 0
            assert len(look(folder).games) == games
        time.wait(wait)
