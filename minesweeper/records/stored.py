"""A game as the plain values that are stored of it, and the way back to its record."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.game import Rules
from minesweeper.engine.level import Kind, Level
from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.errors import InputError, UnknownWordError, printable
from minesweeper.records.record import (
    Device,
    Entry,
    Flaw,
    Guesses,
    Move,
    Origin,
    Record,
    Result,
    read_word,
)
from minesweeper.records.timeline import Timeline, check_record

UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_FINGERPRINT_PRIME = 2**63 - 25
_MISSES = (Move.MISS, Move.MISS_RIGHT, Move.MISS_CHORD)
_HEAD = ("started", "width", "height", "mines", "kind", "origin", "day", "code", "rules", "seed")


class StoredGame(NamedTuple):
    """A game's row in `games` and, from `code` on, its row in `records`."""

    id: int | None
    uid: str
    started: str
    width: int
    height: int
    mines: int
    kind: str
    origin: str
    day: str | None
    shape: str
    guesses: str
    flaw: str
    fingerprint: int | None
    result: str
    ms: int
    three_bv: int
    solved: int
    clicks: int
    no_flags: int
    assisted: int
    resumable: int
    clock: int
    # When it was last played, in ms since 1970. Of an import, how often it was mended.
    touched: int
    repeated: int
    xp: int
    code: str | None
    rules: str
    seed: str | None
    moves: str  # A line for each entry.

    @property
    def has_ended(self) -> bool:
        return self.result in (Result.WON, Result.LOST)


def new_uid(*facts: object) -> str:
    return blake2b(" ".join(map(str, facts)).encode(), digest_size=16).hexdigest()


def uid_from_content(game: StoredGame) -> str:
    """An import is the same game in any format. Any other is known by how it began."""
    if game.origin == Origin.IMPORTED:
        return new_uid(game.started, game.fingerprint, game.ms, game.solved, game.clicks)
    return new_uid(game.started, game.origin, game.code, game.moves.partition("\n")[0])


@lru_cache(maxsize=1)
def fingerprint(board: Board) -> int:
    """The same for the same mines, wherever the start is."""
    layout = board.bits << 16 | board.width << 8 | board.height
    if board.shape != SQUARE:
        layout = layout << 64 | int.from_bytes(board.shape.encode()[:8])
    return layout % _FINGERPRINT_PRIME


def head_fields(record: Record) -> tuple[Any, ...]:
    """All of a record but its entries."""
    rules: list[str] = [name for name, on in record.rules._asdict().items() if on]
    if record.guesses != Guesses.LUCK:
        rules.append(record.guesses)
    if record.level.shape != SQUARE:
        rules.append(record.level.shape)
    if record.device:
        rules.append(record.device)
    code = record.board.code if record.board else None
    seed = None if record.seed is None else str(record.seed)
    width, height, mines, _ = record.level
    begun = record.started, width, height, mines, record.kind, record.origin, record.day
    return *begun, code, " ".join(rules), seed


def entry_fields(entry: Entry) -> tuple[int, str, str, str]:
    cells = " ".join(f"{x},{y}" for x, y in entry.cells)
    return entry.ms, entry.move, cells, printable(entry.by)


def record_from(head: Sequence[Any], entries: Iterable[Sequence[Any]]) -> Record:
    """From what `head_fields` and `entry_fields` give. Anything else raises one of UNREADABLE."""
    started, width, height, mines, kind, origin, day, code, rules, seed = head
    words = set(rules.split())
    shape = next((name for name in SHAPES if name in words), SQUARE)
    check_size(width, height, shape)
    check_mine_count(width, height, mines)
    if unknown := words.difference(Rules._fields, Guesses, SHAPES, Device):
        raise UnknownWordError("rule", min(unknown))
    board = Board.from_code(code) if code else None
    record = Record(
        board.level if board else Level(width, height, mines, shape),
        read_word(Kind, kind),
        read_word(Origin, origin),
        started,
        [_entry(*fields) for fields in entries],
        board,
        Rules(*(name in words for name in Rules._fields)),
        int(seed) if seed else None,
        day or None,
        guesses=next((rule for rule in Guesses if rule in words), Guesses.LUCK),
        device=next((device for device in Device if device in words), Device.USUAL),
    )
    check_record(record)
    return record


def _entry(ms: int | str, move: str, cells: str, by: object) -> Entry:
    places = tuple((int(x), int(y)) for x, y in (cell.split(",") for cell in cells.split()))
    return Entry(int(ms), read_word(Move, move), places, str(by))


def line_of(entry: Entry) -> str:
    return "{};{};{};{}\n".format(*entry_fields(entry))


def _entries(game: StoredGame) -> Iterator[list[str]]:
    return (line.split(";", 3) for line in game.moves.split("\n")[:-1])


def has_same_moves(one: StoredGame, other: StoredGame) -> bool:
    """At the same times. Formats differ on when the clock stopped, and on wasted clicks."""
    end = min(one.ms, other.ms)

    def moves(game: StoredGame) -> list[tuple[int, str, str]]:
        timed = ((min(int(ms), end), move, cells) for ms, move, cells, _ in _entries(game))
        return [entry for entry in timed if entry[1] not in _MISSES]

    return moves(one) == moves(other)


def stored_form(timeline: Timeline, clock_ms: int, moves: str) -> StoredGame:
    """With no id, uid or XP yet. `moves` are the lines of its entries."""
    record, summary = timeline.record, timeline.summary(measured=False)
    return StoredGame(
        **dict(zip(_HEAD, head_fields(record), strict=True)),
        id=None,
        uid="",
        shape=record.level.shape,
        guesses=record.guesses,
        flaw=timeline.flaw,
        fingerprint=fingerprint(timeline.game.board) if record.board else None,
        result=summary.result,
        ms=summary.ms if timeline.ending else clock_ms,
        three_bv=summary.three_bv,
        solved=summary.solved,
        clicks=summary.clicks.total,
        no_flags=int(summary.no_flags),
        assisted=int(timeline.assisted),
        resumable=int(timeline.game.status == "playing"),
        clock=clock_ms,
        touched=0,
        repeated=0,
        xp=0,
        moves=moves,
    )


def as_import(record: Record) -> StoredGame:
    if record.board_may_be_known:
        record = record._replace(flaw=Flaw.KNOWN_BOARD)
    device = Device.USUAL if record.by_mouse else Device.KEYBOARD
    imported = record._replace(origin=Origin.IMPORTED, day=None, seed=None, device=device)
    return stored_import(Timeline(imported))


def stored_import(timeline: Timeline) -> StoredGame:
    summary = timeline.summary()
    game = stored_form(timeline, summary.ms, "".join(map(line_of, timeline.record.entries)))
    game = game._replace(solved=summary.solved, resumable=0)
    return game._replace(uid=uid_from_content(game))


def record_of(game: StoredGame) -> Record:
    try:
        record = record_from([getattr(game, name) for name in _HEAD], _entries(game))
        flaw = read_word(Flaw, game.flaw)
    except UNREADABLE as error:
        raise InputError(f"game {game.id} can't be opened, and is left as it is: {error}") from None
    return record._replace(abandoned=game.result == Result.ABANDONED, flaw=flaw)
