"""Games played straight on a session."""

from minesweeper import Board, generate
from minesweeper.clock import Stopwatch
from minesweeper.engine.level import LEVELS, Kind, parse_level
from minesweeper.engine.show import OPEN
from minesweeper.play import start
from minesweeper.play.dealing import Dealer
from minesweeper.records.record import Origin, Result
from minesweeper.records.scoring import GameRow
from tests.support.commands import SMALL
from tests.support.naive import all_cells


def given(store, grid=SMALL):
    return start.given_game(store, Board.parse(grid))


def dealt(store, level="beginner", kind="normal", seed=None):
    session = start.new_game(store, parse_level(level), kind, seed)
    Dealer(session, (1, 1)).work()
    return session


def unfinished(store, level="beginner", kind="normal"):
    """A dealt game that its first dig did not win."""
    session = start.new_game(store, parse_level(level), kind)
    while (board := generate(level, start=(1, 1))).three_bv < 5:
        pass
    session.first_dig(board, kind)
    return session


def win(session, ms=0):
    """Clear the board, with `ms` more on the clock."""
    session.stopwatch = Stopwatch(session.stopwatch.ms + ms, running=False)
    board = session.game.board
    for cell in all_cells(board.width, board.height):
        if cell not in board.mines and session.game.at(*cell) not in OPEN:
            session.dig(cell)
    session.close()
    return session


def lose(session):
    session.dig(min(session.game.board.mines))
    return session


def grant_xp(store, xp):
    store.remember(granted_xp=str(xp))


def game_row(**changes):
    """An unassisted win on a dealt Beginner board, but for the changes."""
    head = 5, LEVELS["beginner"], Kind.NORMAL, Origin.DEALT, Result.WON, "", "2027-01-01T00:00:00Z"
    return GameRow(*head, 10_000, 31, 31, 40, False, False, False, 0)._replace(**changes)
