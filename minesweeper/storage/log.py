"""The second copy of all that has changed since the last backup.

Each running copy appends to a file of its own, so it takes no lock and never waits. A line is a
checksum and then JSON. A game in play gets a line with its newest entries after each move, and one
with all of it when it ends or is left.
"""

import os
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from minesweeper.clock import stamp
from minesweeper.config.claims import Claims
from minesweeper.config.disk import sync_file, sync_folder_of
from minesweeper.records import stored
from minesweeper.records.stored import UNREADABLE, StoredGame
from minesweeper.records.timeline import Timeline
from minesweeper.records.tries import Try
from minesweeper.storage import rows
from minesweeper.storage.rows import Fact
from minesweeper.storage.saver import Saver

if TYPE_CHECKING:
    from threading import Thread

Change = StoredGame | Try | Fact
_KINDS: dict[str, type[Change]] = {"game": StoredGame, "try": Try, "fact": Fact}
_VERSION = 2  # Version 1 is the rescue file: one game's entries, with no uid and no checksum.


class Log:
    def __init__(self, folder: str, claims: Claims) -> None:
        self._folder, self._claims = folder, claims
        self.problem = ""  # Why the lines can't be written. They are kept, and tried again.
        self._unwritten = b""
        self._syncs: list[Thread] = []
        self._begin_a_file()

    def _begin_a_file(self) -> None:
        self._name = f"log-{stamp('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.txt"
        self._path = os.path.join(self._folder, self._name)
        self._size = 0
        self._logged: dict[str, tuple[int, object]] = {}  # By uid: how many entries, and the head.

    def add_moves(self, saver: Saver) -> None:
        record = saver.timeline.record
        first, logged_head = self._logged.get(saver.uid, (0, None))
        head = stored.head_fields(record)
        line: dict[str, object] = {"uid": saver.uid, "game": saver.game, "from": first}
        line["clock"] = saver.clock_ms
        line["entries"] = list(map(stored.entry_fields, record.entries[first:]))
        if head != logged_head:
            line["head"] = head
        if record.flaw:
            line["interrupted"] = True
        self._logged[saver.uid] = len(record.entries), head
        self._append(line)

    def add(self, change: Change) -> None:
        if isinstance(change, StoredGame):
            self._logged.pop(change.uid, None)
        self._append({name: change for name, kind in _KINDS.items() if isinstance(change, kind)})

    def _append(self, line: dict[str, Any]) -> None:
        import json

        text = json.dumps({"version": _VERSION} | line, separators=(",", ":")).encode()
        # The line end comes first, so that this line stands even after one that was torn.
        self._unwritten += b"\n%08x %s" % (crc32(text), text)
        self.flush()

    def flush(self) -> None:
        if not self._unwritten:
            return
        try:
            if self._size and not os.path.exists(self._path):
                self._begin_a_file()
            if not self._size:
                os.makedirs(self._folder, exist_ok=True)
                self._claims.take(self._name)
            with open(self._path, "ab") as file:
                self._size += file.write(self._unwritten)
        except OSError as error:
            self.problem = f"{error.strerror} ({self._folder})"
        else:
            self.problem, self._unwritten = "", b""

    def sync(self) -> None:
        """In a thread, as a disk may take longer than a key may wait."""
        from threading import Thread

        self._syncs = [thread for thread in self._syncs if thread.is_alive()]
        self._syncs.append(Thread(target=_sync_quietly, args=(self._path,)))
        self._syncs[-1].start()

    def close(self) -> None:
        self.flush()
        for thread in self._syncs:
            thread.join()
        if self._size:
            _sync_quietly(self._path)
        self._claims.release(self._name)
        self._begin_a_file()


def _sync_quietly(path: str) -> None:
    with suppress(OSError):
        sync_file(path)
    sync_folder_of(path)


def _sound_lines(path: str, checked: bool) -> Iterator[dict[str, Any]]:
    import json

    with open(path, "rb") as file:
        for text in file:
            with suppress(*UNREADABLE):
                if not checked:
                    yield {"uid": ""} | json.loads(text)
                elif int(text[:8], 16) == crc32(text[9:].rstrip()):
                    yield json.loads(text[9:])


def replay(db: Connection, path: str) -> int:
    """Add what a log or a rescue file holds. Returns how many whole games the store had lacked.

    Raises ValueError for a rescue file that holds no game.
    """
    from minesweeper.storage.merge import merge_fact, put_game

    is_rescue_file = path.endswith(".jsonl")
    in_play: dict[str, dict[str, Any]] = {}
    lacked = 0
    for line in _sound_lines(path, checked=not is_rescue_file):
        if "uid" in line:
            with suppress(*UNREADABLE):
                _add_entries(in_play, line)
        elif "try" in line:
            rows.put_try(db, Try(*line["try"]))
        elif "fact" in line:
            merge_fact(db, Fact(*line["fact"]))
        else:
            game = StoredGame(*line["game"])
            in_play.pop(game.uid, None)
            if not put_game(db, game)[1]:
                lacked += 1
    savers = [saver for state in in_play.values() if (saver := _saver_from(state))]
    if is_rescue_file and not savers and os.path.getsize(path):
        raise ValueError(f"{path} holds no game that this release can read")
    for saver in savers:
        if is_rescue_file:
            saver.uid = _uid_of_rescued(db, saver, path)
        saver.write(db)
    return lacked


def _add_entries(in_play: dict[str, dict[str, Any]], line: dict[str, Any]) -> None:
    """After a line that is lost, the later ones of that game have nothing to follow."""
    state = in_play.get(line["uid"], {"entries": []})
    entries = state["entries"]
    if 0 <= line["from"] <= len(entries):
        entries[line["from"] :] = line["entries"]
        in_play.pop(line["uid"], None)  # The one that was played last is last.
        in_play[line["uid"]] = state | line | {"entries": entries}


def _saver_from(state: dict[str, Any]) -> Saver | None:
    with suppress(*UNREADABLE):
        timeline = Timeline(stored.record_from(state["head"], state["entries"]))
        game = int(state["game"] or 0)
        if timeline.step and 0 <= game < 2**62:
            saver = Saver(timeline, min(10**12, int(state["clock"])), game or None, state["uid"])
            if "interrupted" in state:
                saver.note_break()
            return saver
    return None


def _uid_of_rescued(db: Connection, saver: Saver, path: str) -> str:
    """A rescue file knows its game by the id that it has in the store, if it was ever stored."""
    name = os.path.basename(path).removesuffix(".jsonl").replace("rescue-", "rescued ")
    game = rows.find_game(db, "id", rows.profile_number(db, name) or saver.game)
    if game and game.started == saver.timeline.record.started:
        return game.uid
    return stored.uid_from_content(saver.as_stored()) if saver.game else stored.new_uid(name)
