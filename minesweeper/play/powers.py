"""Power-ups. Each is an ordinary move of the record, with its outcome worked out here."""

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import COVERED, FLAG, OPEN, SHOWN
from minesweeper.errors import InputError
from minesweeper.generator.logic import Attempt
from minesweeper.phrases import counted, listed
from minesweeper.play.session import Session
from minesweeper.records import ranks
from minesweeper.records.record import Move


class Power(NamedTuple):
    summary: str
    move: Move
    targets: Callable[[Game, Index], list[Index]]  # From the index under the cursor.
    aimed: bool
    no_effect: str


def _covered(game: Game, indices: list[Index]) -> list[Index]:
    return [index for index in indices if game.show[index] in COVERED]


def _swept(game: Game, _: Index) -> list[Index]:
    grid = game.grid
    attempt = Attempt(grid, game.board.bits, game.showing(OPEN))
    attempt.hidden_mines &= ~game.showing((SHOWN,))
    safe, mines = attempt.hidden_safe, attempt.hidden_mines
    attempt.use_single_numbers()
    new_safe = safe & ~attempt.hidden_safe
    new_mines = mines & ~attempt.hidden_mines & ~game.showing((FLAG,))
    return list(indices_of(grid.mask(new_safe | new_mines)))


POWERS = {
    "probe": Power(
        "digs the cell if safe, shows it if a mine",
        Move.UNCOVER,
        lambda game, index: _covered(game, [index]),
        aimed=True,
        no_effect="that cell is not hidden",
    ),
    "shield": Power(
        "survive the next mine",
        Move.SHIELD,
        lambda game, index: [],
        aimed=False,
        no_effect="your shield is up already",
    ),
    "sweep": Power(
        "plays every move that one number settles",
        Move.UNCOVER,
        _swept,
        aimed=False,
        no_effect="no single number settles anything now",
    ),
    "x-ray": Power(
        "probes a cell and its neighbours",
        Move.UNCOVER,
        lambda game, index: _covered(game, [index, *game.grid.neighbours(index)]),
        aimed=True,
        no_effect="nothing is hidden there",
    ),
}


def availability(session: Session, name: str) -> str:
    if not ranks.charges(name, session.xp):
        return f"unlocks at {ranks.unlocked_by(name).name}"
    return f"{counted(session.charges_left(name), 'charge')} left"


def use_power(session: Session, name: str, cell: Cell) -> str:
    """Says what it did. Raises InputError, and spends nothing, where it can't be used."""
    game = session.game
    power = POWERS[name]
    title = name.capitalize()
    if not session.charges_left(name):
        raise InputError(f"{title}: {availability(session, name)}")
    if game.status != "playing" or not game.opened:
        raise InputError("Power-ups work between the first dig and the end of the game")
    targets = power.targets(game, game.grid.index(*cell))
    useless = game.shielded if power.move == Move.SHIELD else not targets
    if useless:
        raise InputError(f"{title} is not spent: {power.no_effect}")
    session.play(power.move, *map(game.grid.cell, targets), power=name)
    return f"{title} {_outcome(game, targets)}; {availability(session, name)}."


def _outcome(game: Game, targets: list[Index]) -> str:
    mines = sum(game.board.mine_array[index] for index in targets)
    tally = {"safe cell": len(targets) - mines, "mine": mines}
    found = [counted(count, noun) for noun, count in tally.items() if count]
    return f"found {listed(found)}" if found else "is up"
