"""The games in zip files and in Metasweeper's EVFS sets.

Members are read into memory one at a time. Their names are only ever shown, never used as paths.
"""

import os
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from minesweeper.errors import InputError
from minesweeper.formats.mbf import stated_length
from minesweeper.formats.replays.toollib import has_evf_sizes

MAX_BYTES = 20_000_000  # Of one file, in an archive or not.
TOO_LARGE = "the file is larger than the limit of 20 MB"
HEAD = 2000  # Bytes that are enough to tell an archive.
MAX_MEMBERS = 200_000
MAX_DEPTH = 3  # Zip files, one inside another.
MAX_INNER = 200_000_000  # Bytes of the inner archives that are open at once.
MAX_UNPACKED = 30_000_000_000
# Replays pack to about a tenth. A limit in step with the file's size stops a zip bomb early.
MAX_RATIO = 100
ALWAYS_UNPACKED = 200_000_000
_LONGEST_NAME = 200  # As it is shown.
_REPLAY_ENDINGS = (".avf", ".evf", ".evfs", ".mvf", ".rawvf", ".rmv")
_ENCRYPTED = 1  # Among a member's flags.
_ZIP_FAULTS = BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError

# In a set, a game's name and size come before it. It is under 16 MB, unlike any "size" that the
# head of a lone EVF would give.
_SET_HEAD = re.compile(rb"\0\0.(?P<name>[^\0-\x1f]*)\0\0...(?P<game>.{9})", re.DOTALL)
_SET_ENTRY = re.compile(rb"(?P<name>[^\0]*)\0(?P<size>.{4})", re.DOTALL)


class Member(NamedTuple):
    name: str  # Such as `archive.zip: game.evf`.
    content: bytes | InputError | None = None  # None for a file that is yet to be read.


class _OverLimitError(Exception):
    """It ends the whole archive, where an InputError ends one member."""


def is_archive(head: bytes) -> bool:
    return _is_zip(head) or _is_set(head)


def _is_zip(head: bytes) -> bool:
    """An MBF board of 80x75 may begin with the same bytes."""
    is_board = len(head) == stated_length(head) and max(head[4:], default=0) < max(head[:2])
    return head.startswith((b"PK\3\4", b"PK\5\6")) and not is_board


def _is_set(head: bytes) -> bool:
    """Text in UTF-32 begins as a set would whose first name has one letter at most."""
    found = _SET_HEAD.match(head[:HEAD])
    return bool(found and (len(found["name"]) > 1 or has_evf_sizes(found["game"])))


class Archive:
    """One file, with all that is nested in it."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._members = self._unpacked = self._most_unpacked = 0
        self.expected = 1  # How many members it will give, as far as is known by now.

    def members(self) -> Iterator[Member]:
        """What can't be read is a member too, with the reason as its content."""
        try:
            with open(self._path, "rb") as file:
                in_step = MAX_RATIO * os.path.getsize(self._path)
                self._most_unpacked = min(max(in_step, ALWAYS_UNPACKED), MAX_UNPACKED)
                yield from self._members_of(self._path, file, depth=1, room=MAX_INNER)
        except _OverLimitError as error:
            yield Member(self._path, InputError(f"{error}, so the rest is not read; split it up"))
        except OSError as error:
            yield Member(self._path, InputError((error.strerror or "it can't be read").lower()))

    def _members_of(self, name: str, file: IO[bytes], depth: int, room: int) -> Iterator[Member]:
        file.seek(0)
        try:
            if _is_zip(file.read(HEAD)):
                yield from self._zip_members(name, file, depth, room)
            else:
                yield from self._set_members(name, file)
        except InputError as error:
            yield Member(name, error)

    def _count_members(self, count: int) -> None:
        self._members += count
        if self._members > MAX_MEMBERS:
            raise _OverLimitError(f"it holds more than the limit of {MAX_MEMBERS:,} files")

    def _zip_members(self, name: str, file: IO[bytes], depth: int, room: int) -> Iterator[Member]:
        if depth > MAX_DEPTH:
            raise InputError(f"zip files may be nested only {MAX_DEPTH} deep")
        try:
            archive = ZipFile(file)
        except _ZIP_FAULTS:
            raise InputError("this zip file is cut off or damaged") from None
        self._count_members(len(archive.infolist()))
        entries = [entry for entry in archive.infolist() if not _is_passed_over(entry.filename)]
        if not entries:
            raise InputError("this zip file holds no game")
        self.expected += len(entries) - 1
        for entry in entries:
            shown = _shown(name, entry.filename)
            try:
                data = self._unpack(archive, entry, room)
            except InputError as error:
                yield Member(shown, error)
                continue
            if is_archive(data):
                yield from self._members_of(shown, BytesIO(data), depth + 1, room - len(data))
            else:
                yield Member(shown, data)

    def _unpack(self, archive: ZipFile, entry: ZipInfo, room: int) -> bytes:
        if entry.flag_bits & _ENCRYPTED:
            raise InputError("it is encrypted; unpack it with its password first")
        # ZipFile puts no bound on what one read of the other methods unpacks.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError("its compression is unsupported; unpack it first, or use Deflate")
        head, size = _unpacked(archive, entry, HEAD), entry.file_size
        if size > MAX_BYTES and not is_archive(head):
            raise InputError(TOO_LARGE)
        if size > room and is_archive(head):
            limit = f"archives inside another may have {MAX_INNER // 10**6} MB"
            raise InputError(f"{limit}; unpack the outer one first")
        self._unpacked += size
        if self._unpacked > self._most_unpacked:
            limit = f"{self._most_unpacked // 10**6:,} MB"
            raise _OverLimitError(f"it unpacks to more than the limit of {limit} for its size")
        return _unpacked(archive, entry, size)

    def _set_members(self, name: str, file: IO[bytes]) -> Iterator[Member]:
        end = file.seek(0, os.SEEK_END)
        file.seek(1)
        checksum, at, number = int.from_bytes(file.read(2)), file.tell(), 1
        while at < end:
            file.seek(at)
            entry = _SET_ENTRY.match(file.read(HEAD))
            size = int.from_bytes(entry["size"]) if entry else 0
            if not entry or not any(entry[0]) or at + entry.end() + size + checksum > end:
                raise InputError(f"this set is cut off or damaged at game {number}")
            self._count_members(1)
            title = entry["name"].decode(errors="replace") or f"game {number}"
            at = file.seek(at + entry.end()) + size + checksum
            content = InputError(TOO_LARGE) if size > MAX_BYTES else file.read(size)
            yield Member(_shown(name, title), content)
            number += 1


def _unpacked(archive: ZipFile, entry: ZipInfo, size: int) -> bytes:
    """Given a size, ZipFile unpacks no more than that, whatever the member holds."""
    try:
        with archive.open(entry) as packed:
            return packed.read(size)
    except _ZIP_FAULTS:
        raise InputError("it is damaged, and can't be unpacked") from None


def _is_passed_over(name: str) -> bool:
    """A folder, what macOS adds, or a hidden file that is not named as a replay."""
    parts = re.split(r"[/\\]", name)
    if not parts[-1] or "__MACOSX" in parts or parts[-1].startswith("._"):
        return True
    is_hidden = any(part.startswith(".") and part not in (".", "..") for part in parts)
    return is_hidden and not name.lower().endswith(_REPLAY_ENDINGS)


def _shown(archive: str, member: str) -> str:
    return f"{archive}: {member[-_LONGEST_NAME:]}"
