"""The ways in which a session begins."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from minesweeper.app.session import Session
from minesweeper.engine.board import Board
from minesweeper.engine.game import STANDARD, Rules
from minesweeper.engine.level import KINDS, LEVELS, Level, parse_level
from minesweeper.errors import InputError, UnavailableError
from minesweeper.history.record import Record
from minesweeper.notation.cell import Cell
from minesweeper.storage.database import StorageError
from minesweeper.storage.store import Store

if TYPE_CHECKING:
    from minesweeper.generator.deal import Dealing

FIRST_LEVEL = LEVELS["beginner"]
_MOST_COPIES = 50


def _now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def last_choice(store: Store) -> tuple[Level, str]:
    """The level and kind of board that the player picked last."""
    level, kind = FIRST_LEVEL, ""
    with suppress(StorageError, InputError):
        kind = store.recall("kind")
        level = parse_level(store.recall("level"))
    return level, kind if kind in KINDS else "normal"


def new_game(
    store: Store, level: Level, kind: str, seed: int | None = None, rules: Rules = STANDARD
) -> Session:
    origin = "dealt" if seed is None else "chosen"
    return Session(store, Record(level, kind, origin, _now(), [], None, rules, seed))


def dealing(session: Session, start: Cell, kind: str) -> "Dealing":
    """The work of finding the session's board, for `Session.first_dig`."""
    from minesweeper.generator.deal import deal
    from minesweeper.generator.draw import source_of

    return deal(session.record.level, kind, start, source_of(session.record.seed))


def given_game(
    store: Store, board: Board, rules: Rules = STANDARD, day: str | None = None
) -> Session:
    from minesweeper.generator.deal import certify

    board = board.with_start()
    assert board.start
    origin = "daily" if day else "chosen"
    record = Record(board.level, certify(board), origin, _now(), [], board, rules, day=day)
    session = Session(store, record)
    session.play("start", board.start)
    return session


def daily_game(store: Store, level: Level) -> Session:
    """Today's board. A first try that is still under way goes on."""
    from minesweeper.generator.daily import daily_board, today

    day = today()
    with suppress(StorageError):
        for row in store.daily_games(day):
            if row.level == level and row.result == "unfinished":
                return resumed_game(store, row.id)
    return given_game(store, daily_board(day, level), day=day)


def practice_game(store: Store, record: Record, step: int) -> Session:
    """Take over a recorded game before the entry at `step`."""
    practice = record._replace(
        origin="practice", started=_now(), entries=record.entries[:step], day=None, abandoned=False
    )
    return Session(store, practice)


def resumed_game(store: Store, game: int | None = None) -> Session:
    """A stored game, or the newest unfinished one that no other copy is playing."""
    candidates = [row.id for row in store.resumable(_MOST_COPIES)] if game is None else [game]
    if not candidates:
        raise UnavailableError("there is no unfinished game; `minesweeper play` starts one")
    game = next(filter(store.claims.take, candidates), None)
    if game is None:
        raise UnavailableError("that game is open in another window; quit it there first")
    try:
        session = Session(store, *store.load(game))
    except InputError as error:
        store.abandon(game)  # Its rows stay, but it no longer stands in front of the others.
        raise UnavailableError(f"{error}; it is set aside") from None
    if session.record.abandoned:
        store.claims.release(game)
        raise UnavailableError("that game was given up in another window")
    session.saver.adopt(game, session.timeline)
    return session


def find_record(store: Store, name: str) -> Record:
    """`name` is a stored game's id, `last`, or a replay file."""
    if name.lower() == "last":
        rows = store.recent(1)
        if not rows:
            raise InputError("no game is stored yet; `minesweeper play` starts one")
        name = str(rows[0].id)
    if not (name.isascii() and name.isdigit() and len(name) < 30):
        from minesweeper.files.load import load_record

        return load_record(name)
    record, _ = store.load(int(name))
    if not record.board:
        if record.abandoned:
            raise InputError(f"game {name} was given up before any dig, so it has no board to show")
        raise InputError(f"game {name} has no dig yet; `minesweeper resume` continues it")
    return record
