import os

import pytest

from minesweeper.config.disk import sync_file, write_whole


def test_syncing_asks_the_system_to_write_that_file_out(tmp_path, monkeypatch):
    (path := tmp_path / "log").write_bytes(b"a move")
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    sync_file(str(path))
    assert synced == [path.stat().st_ino]


@pytest.mark.skipif(os.name == "nt", reason="needs permissions")
def test_a_file_that_is_written_again_keeps_its_permissions(tmp_path):
    (path := tmp_path / "settings.toml").touch(0o600)
    write_whole(str(path), "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
