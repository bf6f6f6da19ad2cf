"""Merge one sound store into another, so that each game and its XP count once.

Ids differ between stores, so a game is known by what it holds: when and how it began, its board and
its timed moves. Of two copies of which one has only gone further, that one stands.
"""

from functools import lru_cache
from itertools import chain
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.errors import InputError
from minesweeper.storage.ordering import by_date
from minesweeper.storage.rows import (
    KEYS,
    granted_xp,
    keep_xp,
    select_record,
    select_xp,
    set_profile,
)
from minesweeper.storage.salvage import Progress
from minesweeper.storage.training import merge_tries

_COPIES = """SELECT id, CAST(started AS TEXT),
    printf('%s %s %s %s %s %s', width, height, mines, origin, rules, seed), code,
    result != 'unfinished', resumable, CAST(clock AS INTEGER), xp
    FROM {0}.games JOIN {0}.layouts ON game = id ORDER BY touched"""
_ENDED_ALIKE = """SELECT id FROM main.games JOIN other.games AS theirs
    USING (id, started, fingerprint, result, ms, clicks, clock, resumable) WHERE NOT resumable"""
_THEIR_GAMES_XP = "SELECT CAST(total(xp) AS INTEGER) FROM other.games"
_MOVES = """SELECT CAST(group_concat(ms || move || cells || power || ';', '') AS BLOB)
    FROM (SELECT * FROM {0}.entries WHERE game = ? ORDER BY number)"""


class _Copy(NamedTuple):
    id: int
    started: str
    setting: str  # Level, origin, rules and seed.
    code: str | None
    ended: bool
    resumable: bool
    clock: int
    xp: int
    moves: bytes = b""


class Merged(NamedTuple):
    added: int
    updated: int
    known: int
    tries: int


def merge(db: Connection, source: str, doubted: bool, progress: Progress) -> Merged:
    """In a transaction. Where a `doubted` source differs on a game, it is the garbled one."""
    db.execute("ATTACH ? AS other", (source,))
    # Where ours stands whatever its moves are, they need not be read, which halves a mending.
    settled = {game for (game,) in db.execute(_ENDED_ALIKE)} if doubted else set()
    ours, theirs = (_copies(db, schema, settled, progress) for schema in ("main", "other"))
    xp = max(select_xp(db, "main"), select_xp(db, "other"))
    granted = max(granted_xp(db, "main"), granted_xp(db, "other"))
    pairs = _pair(ours, theirs)
    kin = {(c.started, c.code) for c in ours}.intersection((c.started, c.code) for c in theirs)
    if ours and theirs and not (pairs or kin or doubted) and ours[0].started <= theirs[-1].started:
        # Played alongside ours with no game in common: none of these is one that we lost.
        xp = max(xp, select_xp(db, "main") + db.execute(_THEIR_GAMES_XP).fetchone()[0])
    spare = {copy.id: copy for copy in ours}
    for copy in pairs.values():
        del spare[copy.id]
    forks = {(copy.started, copy.code) for copy in spare.values() if copy.xp}
    taken, placed, added = {copy.id for copy in ours}, dict[int, int](), 0
    for number, copy in enumerate(theirs):
        own, twin = pairs.get(copy.id), spare.get(copy.id)
        if not own and twin and _alike(twin, copy) and (doubted or not _opens(db, twin.id)):
            if not doubted:
                placed[copy.id] = _put(db, copy.id, twin.id)
        elif not own:
            placed[copy.id] = game = _put(db, copy.id, None if copy.id in taken else copy.id)
            taken.add(game)
            added += 1
            if (copy.started, copy.code) in forks:  # It went on in two places, and earns once.
                db.execute("UPDATE games SET xp = 0, repeated = 1 WHERE id = ?", (game,))
        elif own.resumable and _reach(copy) > _reach(own):
            placed[copy.id] = _put(db, copy.id, own.id)
        progress(0.5 + 0.5 * number / len(theirs))
    if placed:
        _order_by_last_play(db, ours, theirs, placed)
    _merge_profile(db)
    tries = merge_tries(db)
    keep_xp(db, xp, granted)
    return Merged(added, len(placed) - added, len(theirs) - len(placed), tries)


def _copies(db: Connection, schema: str, settled: set[int], progress: Progress) -> list[_Copy]:
    rows, copies = db.execute(_COPIES.format(schema)).fetchall(), []
    query, done = _MOVES.format(schema), 0.25 * (schema == "other")
    for row in rows:
        moves = b"#%d;" % row[0] if row[0] in settled else db.execute(query, row[:1]).fetchone()[0]
        copies.append(_Copy._make((*row, moves or b"")))
        progress(done + 0.25 * len(copies) / len(rows))
    return copies


def _pair(ours: list[_Copy], theirs: list[_Copy]) -> dict[int, _Copy]:
    """For their ids, our copy of the same game. Each of ours stands for one of theirs at most."""
    same: dict[tuple[object, ...], list[_Copy]] = {}
    for own in reversed(ours):
        same.setdefault((own.started, own.setting, own.code, own.moves), []).append(own)
    pairs = {}
    for copy in theirs:
        if equals := same.get((copy.started, copy.setting, copy.code, copy.moves)):
            pairs[copy.id] = equals.pop()
    begun: dict[tuple[str, str], list[_Copy]] = {}
    for own in chain(*same.values()):
        begun.setdefault((own.started, own.setting), []).append(own)
    for copy in (copy for copy in theirs if copy.id not in pairs):
        kin = begun.get((copy.started, copy.setting), [])
        if found := next(
            (own for own in kin if _leads_to(own, copy) or _leads_to(copy, own)), None
        ):
            kin.remove(found)
            pairs[copy.id] = found
    return pairs


def _leads_to(earlier: _Copy, later: _Copy) -> bool:
    return earlier.code in (None, later.code) and later.moves.startswith(earlier.moves)


def _reach(copy: _Copy) -> tuple[int, bool, bool, int]:
    return len(copy.moves), copy.ended, not copy.resumable, copy.clock


def _alike(a: _Copy, b: _Copy) -> bool:
    return (a.started == b.started) + (a.code == b.code) + (a.moves == b.moves) >= 2


def _opens(db: Connection, game: int) -> bool:
    try:
        select_record(db, game)
    except InputError:
        return False
    return True


def _put(db: Connection, their_id: int, game: int | None) -> int:
    """Store their game under this id, or under a new one."""
    game = game or db.execute("SELECT max(id) + 1 FROM main.games").fetchone()[0]
    for table, key in KEYS.items():
        db.execute(f"DELETE FROM main.{table} WHERE {key} = ?", (game,))
        rest = _other_columns(db, table)
        query = f"INSERT INTO main.{table} SELECT ?, {rest} FROM other.{table} WHERE {key} = ?"
        db.execute(query, (game, their_id))
    return game


@lru_cache(maxsize=len(KEYS))
def _other_columns(db: Connection, table: str) -> str:
    """All but the first, which is the game's id."""
    columns = db.execute(f"PRAGMA main.table_info({table})").fetchall()
    return ", ".join(column[1] for column in columns[1:])


def _order_by_last_play(
    db: Connection, ours: list[_Copy], theirs: list[_Copy], placed: dict[int, int]
) -> None:
    """A game was last played no sooner than any that was played before it had begun."""
    replaced = set(placed.values())
    kept = [(copy.started, None if copy.id in replaced else copy.id) for copy in ours]
    new = [(copy.started, placed.get(copy.id)) for copy in theirs]
    order = enumerate((game for game in by_date(kept, new) if game is not None), 1)
    db.executemany("UPDATE main.games SET touched = ? WHERE id = ?", order)


def _merge_profile(db: Connection) -> None:
    query = "SELECT CAST(value AS TEXT) FROM {}.profile WHERE name = 'lessons'"
    lists = [text for schema in ("main", "other") for (text,) in db.execute(query.format(schema))]
    if lessons := {title for text in lists for title in text.split(";")}:
        set_profile(db, {"lessons": ";".join(sorted(lessons))})
    choices = "SELECT * FROM other.profile WHERE name IN ('level', 'kind', 'guesses')"
    db.execute(f"INSERT OR IGNORE INTO main.profile {choices}")
