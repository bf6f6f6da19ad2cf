"""The ways in which a session begins."""

from collections.abc import Callable
from contextlib import suppress

from minesweeper.clock import stamp, today
from minesweeper.drills.needing import GRADE_OF, check_need
from minesweeper.engine.board import Board
from minesweeper.engine.game import STANDARD, Rules
from minesweeper.engine.level import LEVELS, First, Kind, Level, levels_of, parse_level
from minesweeper.engine.shapes import SQUARE, read_shape
from minesweeper.errors import InputError, UnavailableError
from minesweeper.generator.deal import certify, daily_board
from minesweeper.phrases import sentence
from minesweeper.play.exercise import Exercise, extra_digs, idle_clicks
from minesweeper.play.session import Session
from minesweeper.proofs.techniques import Technique
from minesweeper.records.pace import Ghost, ghost_of
from minesweeper.records.record import (
    Entry,
    Flaw,
    Guesses,
    Move,
    Origin,
    Record,
    Result,
    read_word,
    with_mines_moved,
)
from minesweeper.records.stored import fingerprint
from minesweeper.records.timeline import Timeline
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store

FIRST_LEVEL = LEVELS["beginner"]
_MOST_COPIES = 50


def last_choice(store: Store) -> tuple[Level, Kind]:
    """The level and kind of board that the player picked last."""
    shape = SQUARE
    with suppress(InputError):
        shape = read_shape(store.recall("shape"))
    level = levels_of(shape)[FIRST_LEVEL.name]
    with suppress(InputError):
        level = parse_level(store.recall("level") or level.name, shape)
    return level, kind_to_deal(last_boards(store), last_first(store))


def kind_to_deal(boards: Kind, first: First) -> Kind:
    """Logic can't clear a board from one number, so a safe first dig means a random board."""
    return Kind.SAFE if first == First.SAFE else boards


def last_boards(store: Store) -> Kind:
    with suppress(InputError):
        return read_word(Kind, store.recall("kind"))
    return Kind.NORMAL


def last_first(store: Store) -> First:
    with suppress(InputError):
        return read_word(First, store.recall("first"))
    return First.OPENING


def last_guesses(store: Store) -> Guesses:
    with suppress(InputError):
        return read_word(Guesses, store.recall("guesses"))
    return Guesses.LUCK


def new_game(
    store: Store,
    level: Level,
    kind: Kind,
    seed: int | None = None,
    rules: Rules = STANDARD,
    guesses: Guesses = Guesses.LUCK,
) -> Session:
    origin = Origin.DEALT if seed is None else Origin.CHOSEN
    record = Record(level, kind, origin, stamp(), [], rules=rules, seed=seed, guesses=guesses)
    return Session(store, record)


def needing_game(
    store: Store,
    level: Level,
    technique: Technique,
    seed: int | None = None,
    rules: Rules = STANDARD,
) -> Session:
    """On a board that easier techniques can't clear, and that needs no harder one.

    It counts as chosen, and so sets no best time: its player knows what to look for.
    """
    check_need(technique, level.shape)
    kind = GRADE_OF[technique.tier]
    session = Session(store, Record(level, kind, Origin.CHOSEN, stamp(), [], None, rules, seed))
    session.needs = technique
    return session


def given_game(
    store: Store,
    board: Board,
    rules: Rules = STANDARD,
    day: str | None = None,
    guesses: Guesses = Guesses.LUCK,
) -> Session:
    record = _begun_on(board)._replace(rules=rules, guesses=guesses)
    if day:
        record = record._replace(origin=Origin.DAILY, day=day)
    session = Session(store, record)
    session.save()
    return session


def _begun_on(board: Board) -> Record:
    board = board.with_start()
    assert board.start
    entries = [Entry(0, Move.START, (board.start,))]
    return Record(board.level, certify(board), Origin.CHOSEN, stamp(), entries, board)


def daily_game(store: Store, level: Level) -> Session:
    """Today's board. A first try that is still under way goes on."""
    day = today()
    with suppress(StorageError):
        for row in store.daily_games():
            if (row.day, row.level, row.result) == (day, level, Result.UNFINISHED):
                return resumed_game(store, row.id)
    return given_game(store, daily_board(day, level), day=day)


def practice_game(store: Store, record: Record, step: int) -> Session:
    """Take over a recorded game before the entry at `step`."""
    practice = record._replace(origin=Origin.PRACTICE, started=stamp(), day=None, abandoned=False)
    session = Session(store, practice._replace(entries=record.entries[:step], flaw=Flaw.NONE))
    session.waits_for_a_move = True
    return session


def retried_game(store: Store, record: Record) -> Session:
    """The same board from its start, as practice."""
    if not record.board:
        raise InputError("there is no board yet: the first dig deals it")
    board = with_mines_moved(record.board, record.entries)
    session = practice_game(store, record._replace(board=board), 0)
    session.earlier = Timeline(record).ending
    session.play(Move.START, board.with_start().start or (1, 1))
    return session


def idle_click_practice(store: Store, record: Record) -> Session:
    return _exercise(store, record, "Clicks that did nothing", idle_clicks)


def extra_move_practice(store: Store, record: Record) -> Session:
    return _exercise(store, record, "Digs beyond the 3BV", extra_digs)


def _exercise(store: Store, record: Record, name: str, count: Callable[[Timeline], int]) -> Session:
    before = count(_finished(record))
    session = retried_game(store, record)
    session.exercise = Exercise(name, count, before)
    return session


def _finished(record: Record) -> Timeline:
    timeline = Timeline(record)
    if timeline.secret:
        raise InputError("that game is unfinished, so its board stays secret")
    return timeline


def race(store: Store, record: Record, speed: float = 1.0) -> Session:
    """A finished game's board, against its player."""
    return challenged(store, _finished(record).game.board, ghost_of(record, speed))


def challenged(store: Store, board: Board, ghost: Ghost) -> Session:
    """It is stored only once its clock runs."""
    session = Session(store, _begun_on(board))
    session.ghost = ghost
    if ghost.name:
        twins = store.select("WHERE fingerprint = ? AND result = 'won'", fingerprint(board))
        session.won_before_ms = twins[0].ms if twins else None
    return session


def resumed_game(store: Store, game: int | None = None) -> Session:
    """A stored game, or the newest unfinished one that opens. One that does not stays as it is."""
    for saver in store.unsaved_games():
        if game in (None, saver.game):
            return Session(store, saver.timeline.record, saver)
    store.take_in()  # Another window may have been killed with moves only in its log.
    candidates = store.resumable(_MOST_COPIES) if game is None else [store.row(game)]
    if not candidates:
        raise UnavailableError("there is no unfinished game; `minesweeper play` starts one")
    refusals: list[str] = []
    for row in candidates:
        if not store.claims.take(row.uid):
            continue
        try:
            saver = store.saver_of(row.id)
            if saver.timeline.record.abandoned:
                raise InputError("that game was given up in another window")
        except InputError as error:
            store.claims.release(row.uid)
            refusals.append(str(error))
        else:
            store.notices += map(sentence, refusals[:1])
            return Session(store, saver.timeline.record, saver)
    busy = "that game is open in another window; quit it there first"
    raise UnavailableError(refusals[0] if refusals else busy)


def stored_record(store: Store, game: int) -> Record:
    record = store.load(game)
    if not record.board:
        if record.abandoned:
            raise InputError(f"game {game} was given up before any dig, so it has no board to show")
        raise InputError(f"game {game} has no dig yet; `minesweeper resume` continues it")
    return record
