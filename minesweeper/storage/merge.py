"""Adding games, tries and facts to a store. It is a union, so adding one twice changes nothing."""

from collections import Counter
from itertools import accumulate
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.records.record import Origin
from minesweeper.records.stored import StoredGame, new_uid
from minesweeper.records.tries import Try
from minesweeper.storage import rows
from minesweeper.storage.rows import Fact, Progress


class Merged(NamedTuple):
    added: int
    updated: int
    known: int
    tries: int
    lessons: int


def put_game(db: Connection, game: StoredGame) -> tuple[StoredGame, StoredGame | None]:
    """Returns the game as it is stored now, and as it was before.

    Of two copies with one uid, the one that went further stands.
    """
    ours = rows.find_game(db, "uid", game.uid)
    if not ours:
        if rows.is_removed(db, game.uid):
            return game, game
        if rows.number(db, "SELECT count(*) FROM games WHERE id = ?", game.id):
            game = game._replace(id=None)
        return rows.write_game(db, game), None
    if game.origin != Origin.IMPORTED and not (_leads_to(ours, game) or _leads_to(game, ours)):
        return _put_fork(db, ours, game)
    if _reach(game) <= _reach(ours):
        return ours, ours
    if ours.has_ended:  # What it earned then stands.
        game = game._replace(xp=ours.xp, repeated=ours.repeated)
    return rows.write_game(db, game._replace(id=ours.id)), ours


def _leads_to(earlier: StoredGame, later: StoredGame) -> bool:
    return earlier.code in (None, later.code) and later.moves.startswith(earlier.moves)


def _reach(game: StoredGame) -> tuple[object, ...]:
    if game.origin == Origin.IMPORTED:  # Formats differ on the moves that did nothing.
        return game.touched, bool(game.flaw)
    return len(game.moves), not game.resumable, game.clock, bool(game.flaw)


def _put_fork(
    db: Connection, ours: StoredGame, theirs: StoredGame
) -> tuple[StoredGame, StoredGame | None]:
    """A game that went on differently in two places is kept twice, and earns once.

    The copy whose moves sort first keeps the uid, so that both places end with the same two.
    """
    if ours.xp:
        theirs = theirs._replace(xp=0, repeated=1)
    first, second = sorted((ours, theirs), key=lambda game: (game.moves, game.code or ""))
    # Up to the move where they part, so that it keeps this uid as it goes on.
    lines = second.moves.split("\n")
    pairs = enumerate(zip(first.moves.split("\n"), lines, strict=False))
    parted = next((number for number, (one, other) in pairs if one != other), len(lines))
    second = second._replace(uid=new_uid(second.uid, second.code, *lines[: parted + 1]))
    if first is ours:
        return put_game(db, second)
    rows.delete_game(db, ours.uid)
    put_game(db, second)
    return put_game(db, theirs)


def merge_fact(db: Connection, fact: Fact) -> bool:
    """Returns whether its name is new."""
    found = [one for one in rows.select_facts(db, fact.name) if one.name == fact.name]
    if not found or fact.changed >= max(1, found[0].changed):
        rows.put_fact(db, fact)
    return not found


def merge(db: Connection, other: Connection, progress: Progress) -> Merged:
    """Both are sound, and of the current version."""
    most_xp = max(rows.total_xp(db), rows.total_xp(other))
    granted = max(rows.profile_number(one, "granted_xp") for one in (db, other))
    new_facts = [fact for fact in rows.select_facts(other) if merge_fact(db, fact)]
    counts, total = Counter[str](), rows.count_games(other)
    for done, (_, game) in enumerate(rows.select_stored(other, "ORDER BY id")):
        now, before = put_game(db, game)
        if not before:
            counts["added"] += 1
        elif now is not before:
            counts["updated"] += 1
        progress(done / total)
    tries = _merge_tries(db, other)
    # An old release kept the XP of games that it lost. If they come back, it must not count twice.
    rows.put_fact(db, Fact("granted_xp", str(granted)))
    rows.put_fact(db, Fact("lost_xp", str(max(0, most_xp - granted - rows.earned_xp(db)))))
    lessons = sum(fact.name.startswith(rows.LESSON) for fact in new_facts)
    return Merged(counts["added"], counts["updated"], total - counts.total(), tries, lessons)


def _merge_tries(db: Connection, other: Connection) -> int:
    """By date, but each side's own order stands, whatever its clock did."""
    ours = rows.select_tries(db)
    known = {one.token for one in ours}
    theirs = [one for one in rows.select_tries(other) if one.token not in known]
    if theirs:
        dated: list[tuple[int, Try]] = []
        for side in (ours, theirs):
            dated += zip(accumulate((one.at for one in side), max), side, strict=True)
        rows.replace_tries(db, [one for _, one in sorted(dated, key=lambda pair: pair[0])])
    return len(theirs)
