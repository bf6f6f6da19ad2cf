"""The commands that play or show a game."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from minesweeper.cli.full_screen import First, full_screen
from minesweeper.cli.options import Options, board_kind, chosen_level, refuse_together
from minesweeper.cli.store import open_store
from minesweeper.drills.needing import check_need
from minesweeper.engine.board import Board
from minesweeper.engine.level import Kind
from minesweeper.engine.shapes import SQUARE, check_same_shape
from minesweeper.errors import InputError
from minesweeper.generator.draw import source_of
from minesweeper.play import start
from minesweeper.play.session import Session
from minesweeper.records.record import Guesses, Record
from minesweeper.storage.store import Store
from minesweeper.tui.places import Edit, Hosting, Joining, Play, Replay

if TYPE_CHECKING:
    from minesweeper.formats.challenge import Challenge


def first_game(options: Options) -> First:
    refuse_together(options, "--board", "level --random --logic --first --seed --daily")
    refuse_together(options, "--daily", "--random --logic --seed")
    refuse_together(options, "--ghost", "level --random --logic --first --seed --daily --board")
    guesses = options.guesses or Guesses.LUCK
    if guesses != Guesses.LUCK and (options.daily or options.ghost is not None):
        why = (
            "the daily board is the same for everyone"
            if options.daily
            else "a race is on one board"
        )
        raise InputError(f"--guesses {guesses} moves mines, but {why}; drop one of the two")
    kind, board = board_kind(options), _given_board(options)
    rival = None if options.ghost is None else _given_rival(options.ghost)
    if rival and rival.board:
        check_same_shape(options.shape, rival.board.shape, "the game of --ghost")
    typed = chosen_level(options, start.FIRST_LEVEL)
    if options.needs:
        check_need(options.needs, typed.shape)
    if options.daily and typed.shape != SQUARE:
        raise InputError(
            f"the daily board is {SQUARE}, not {typed.shape}; drop --daily or the shape"
        )

    def session(store: Store) -> Session:
        if isinstance(rival, Record):
            return start.race(store, rival)
        if rival:
            return start.challenged(store, *rival)
        if board:
            return start.given_game(store, board, guesses=guesses)
        if options.daily:
            return start.daily_game(store, typed)
        level = chosen_level(options, start.last_choice(store)[0])
        if options.needs:
            return start.needing_game(store, level, options.needs, options.seed)
        return start.new_game(store, level, kind, options.seed, guesses=guesses)

    return lambda store: Play(session(store))


def resume(options: Options) -> None:
    full_screen(options, lambda store: Play(start.resumed_game(store)))


def replay(options: Options) -> None:
    record = _given_record(options.game)
    full_screen(options, lambda _: Replay(record))


def _given_record(name: str) -> Record:
    from minesweeper.cli.named_game import find_record

    with open_store() as store:
        record = find_record(store, name)
    _take_back_the_keyboard(name)
    return record


def _given_rival(name: str) -> "Record | Challenge":
    from minesweeper.cli.named_game import names_a_stored_game
    from minesweeper.formats.load import load_rival

    if names_a_stored_game(name):
        return _given_record(name)
    rival = load_rival(name)
    _take_back_the_keyboard(name)
    return rival


def host(options: Options) -> None:
    refuse_together(options, "--board", "level --logic")
    board = _given_board(options)

    def route(store: Store) -> Hosting:
        level = board.level if board else chosen_level(options, start.last_choice(store)[0])
        game = options.mode, level, board_kind(options), board
        return Hosting(options.name, *game, options.bind, options.port)

    full_screen(options, route)


def join(options: Options) -> None:
    from minesweeper.together.invite import read_invite

    read_invite(options.invite)
    full_screen(options, lambda _: Joining(options.invite, options.name))


def edit(options: Options) -> None:
    from minesweeper.formats.load import load_position
    from minesweeper.formats.source import is_given_in_place
    from minesweeper.tui.edit.draft import blank_position

    name = options.file
    route = Edit()
    is_a_path = name != "-" and not is_given_in_place(name)
    is_new_file = (
        is_a_path and name.endswith(".mine") and not os.path.lexists(os.path.expanduser(name))
    )
    if name and not is_new_file:
        loaded = load_position(name, options.mines, options.signs, options.shape, options.open)
        route = Edit(*loaded, path=name if is_a_path and not loaded.is_from_picture else "")
        _take_back_the_keyboard(name)
    elif options.signs:
        raise InputError("--signs says how to read a file; name one that exists, or drop it")
    elif name or options.mines or options.shape or options.open:
        blank = blank_position(options.shape or SQUARE).with_open_sides(options.open or ())
        route = Edit(blank.with_total(options.mines or blank.mines), path=name)
    full_screen(options, lambda _: route)


def text(options: Options) -> None:
    from minesweeper.text.loop import run
    from minesweeper.text.school import School
    from minesweeper.text.styles import STYLES

    dealing = "level --random --no-guess --logic --first"
    refuse_together(options, "--resume", f"{dealing} --guesses --seed --board --shape")
    refuse_together(options, "--board", f"{dealing} --seed")
    kind = board_kind(options, Kind.NORMAL if options.style == "spoken" else Kind.RANDOM)
    board = _given_board(options)
    guesses = options.guesses or Guesses.LUCK
    with open_store() as store:
        resumed = start.resumed_game(store) if options.resume else None
        if resumed and resumed.record.kind == Kind.SAFE:
            kind = Kind.SAFE  # The games that follow keep its first dig.
        rules = resumed and resumed.record.rules
        fitting = (name for name, s in STYLES.items() if s.rules == rules and not s.spoken)
        style = STYLES[options.style or next(fitting, "rosetta")]

        if resumed:
            options.shape = resumed.record.level.shape  # For the next games.
        shape = board.shape if board else chosen_level(options, style.levels[0]).shape
        if options.needs:
            check_need(options.needs, shape)

        def new_session() -> Session:
            if board:
                return start.given_game(store, board, style.rules, guesses=guesses)
            drawn = style.levels[source_of(options.seed).getrandbits(16) % len(style.levels)]
            level = chosen_level(options, drawn)
            if options.needs:
                return start.needing_game(store, level, options.needs, options.seed, style.rules)
            return start.new_game(store, level, kind, options.seed, style.rules, guesses)

        store.begin_play()
        school = School(store, style, options.shape or SQUARE)
        run(school, new_session, resumed, options.learn, shape)


def _given_board(options: Options) -> Board | None:
    if options.board is None:
        return None
    from minesweeper.formats.load import load_board

    board = load_board(options.board, shape=options.shape)
    _take_back_the_keyboard(options.board)
    return board


def _take_back_the_keyboard(name: str) -> None:
    """After a file came down a pipe, keys come from the terminal, if there is one."""
    if name == "-" and sys.stdout.isatty():
        with suppress(OSError), open("CONIN$" if os.name == "nt" else "/dev/tty", "rb+", 0) as keys:
            os.dup2(keys.fileno(), 0)
