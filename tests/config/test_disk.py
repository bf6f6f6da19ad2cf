import os

from minesweeper.config.disk import sync_file


def test_syncing_asks_the_system_to_write_that_file_out(tmp_path, monkeypatch):
    (path := tmp_path / "log").write_bytes(b"a move")
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    sync_file(str(path))
    assert synced == [path.stat().st_ino]
