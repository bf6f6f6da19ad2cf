"""The second copy of all that has changed since the last backup.

Each running copy appends to a file of its own, so it takes no lock and never waits. A line is a
checksum and then JSON. A game in play gets a line with its newest entries after each move, and one
with all of it when it ends or is left.
"""

import json
import os
from binascii import crc32
from contextlib import suppress
from sqlite3 import Connection
from threading import Thread
from typing import Any

from minesweeper.clock import stamp
from minesweeper.config.claims import Claims
from minesweeper.config.disk import copy_permissions, sync_file, sync_folder_of
from minesweeper.records import stored
from minesweeper.records.stored import UNREADABLE, StoredGame
from minesweeper.records.timeline import Timeline
from minesweeper.records.tries import Try
from minesweeper.storage import rows
from minesweeper.storage.merge import merge_fact, put_game
from minesweeper.storage.rows import Fact
from minesweeper.storage.saver import Saver

Change = StoredGame | Try | Fact
_KINDS: dict[str, type[Change]] = {"game": StoredGame, "try": Try, "fact": Fact}
GameInPlay = dict[str, Any]  # The fields of its lines so far, with all their entries.
_VERSION = 2


class Log:
    def __init__(self, folder: str, store_path: str, claims: Claims) -> None:
        self._folder, self._store_path, self._claims = folder, store_path, claims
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
                if not self._size:
                    copy_permissions(self._store_path, self._path)
                self._size += file.write(self._unwritten)
        except OSError as error:
            self.problem = f"{error.strerror} ({self._folder})"
        else:
            self.problem, self._unwritten = "", b""

    def sync(self) -> None:
        """In a thread, as a disk may take longer than a key may wait."""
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


def replay(db: Connection, path: str) -> tuple[int, bool]:
    """Add what a log holds. Returns how many games were new, and whether each line was read."""
    in_play: dict[str, GameInPlay] = {}
    lacked, is_whole = 0, True
    with open(path, "rb") as file:
        for text in filter(bytes.strip, file):
            match _read_line(text):
                case {"uid": uid} as line:
                    # The one that was played last is last.
                    in_play[uid] = with_moves(in_play.pop(uid, {}), line)
                case {"try": fields}:
                    rows.put_try(db, Try(*fields))
                case {"fact": fields}:
                    merge_fact(db, Fact(*fields))
                case {"game": fields}:
                    game = StoredGame(*fields)
                    in_play.pop(game.uid, None)
                    if not put_game(db, game)[1]:
                        lacked += 1
                case _:
                    is_whole = False
    for state in in_play.values():
        if saver := saver_from(state):
            saver.write(db)
    return lacked, is_whole


def _read_line(text: bytes) -> dict[str, Any]:
    """Empty if it is torn or changed, or from a newer release."""
    if text[:8] != b"%08x" % crc32(text[9:].rstrip()):
        return {}
    with suppress(*UNREADABLE):
        line: dict[str, Any] = json.loads(text[9:])
        if line["version"] == _VERSION:
            return line
    return {}


def with_moves(state: GameInPlay, line: dict[str, Any]) -> GameInPlay:
    """After a line that is lost, the later ones of that game have nothing to follow."""
    entries = state.get("entries", [])
    if not 0 <= line["from"] <= len(entries):
        return state
    entries[line["from"] :] = line["entries"]
    return state | line | {"entries": entries}


def saver_from(state: GameInPlay) -> Saver | None:
    with suppress(*UNREADABLE):
        timeline = Timeline(stored.record_from(state["head"], state["entries"]))
        game = int(state["game"] or 0)
        if timeline.step and 0 <= game < 2**62:
            saver = Saver(timeline, min(10**12, int(state["clock"])), game or None, state["uid"])
            if "interrupted" in state:
                saver.note_break()
            return saver
    return None
