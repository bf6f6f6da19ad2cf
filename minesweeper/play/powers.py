"""Power-ups. Each is an ordinary move of the record, with its outcome worked out here."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import COVERED, FLAG, OPEN, SHOWN
from minesweeper.errors import InputError
from minesweeper.phrases import counted, listed
from minesweeper.play.session import Session
from minesweeper.records import ranks
from minesweeper.records.record import Move
from minesweeper.records.timeline import Timeline

_MOST_SWEPT = 8


class Power(NamedTuple):
    summary: str
    move: Move
    targets: Callable[[Game, Index], list[Index]]  # From the index under the cursor.
    aimed: bool
    refusal: str


def _covered(game: Game, indices: list[Index]) -> list[Index]:
    return [index for index in indices if game.show[index] in COVERED]


def _swept(game: Game, cursor: Index) -> list[Index]:
    """It does not go on from the numbers that it opens."""
    grid, opened = game.grid, game.showing(OPEN)
    safe = game.showing(COVERED) & ~game.board.bits
    mines = game.board.bits & ~game.showing((SHOWN,))
    plain_mines = mines & grid.grow(opened & ~grid.grow(safe))
    plain_safe = safe & grid.grow(opened & ~grid.grow(mines & ~plain_mines))
    settled = indices_of(grid.mask(plain_safe | plain_mines & ~game.showing((FLAG,))))
    return sorted(settled, key=partial(grid.distance, cursor))[:_MOST_SWEPT]


def _digs_allowed(timeline: Timeline) -> int:
    """Together they solve a quarter of the 3BV, or half as much as the player if that is more."""
    theirs = timeline.three_bv_by_others()
    own = timeline.game.solved_three_bv() - theirs
    return max(1, timeline.game.board.three_bv // 4, own // 2) - theirs


POWERS = {
    "probe": Power(
        "digs the cell if safe, shows it if a mine",
        Move.UNCOVER,
        lambda game, index: _covered(game, [index]),
        aimed=True,
        refusal="Nothing was probed, as that is no hidden cell",
    ),
    "shield": Power(
        "survive the next mine",
        Move.SHIELD,
        lambda game, index: [],
        aimed=False,
        refusal="Your shield is up already",
    ),
    "sweep": Power(
        f"plays up to {_MOST_SWEPT} moves that one number settles",
        Move.UNCOVER,
        _swept,
        aimed=False,
        refusal="No one-number move is left to sweep",
    ),
    "x-ray": Power(
        "probes a cell and its neighbours",
        Move.UNCOVER,
        lambda game, index: _covered(game, [index, *game.grid.neighbours(index)]),
        aimed=True,
        refusal="Aim the X-ray at hidden cells",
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
        raise InputError(power.refusal)
    allowed = _digs_allowed(session.timeline)
    if targets and allowed <= 0:
        raise InputError("Power-ups have done their share. Dig more of the board yourself first")
    safe = [index for index in targets if not game.board.mine_array[index]]
    targets = [index for index in targets if index not in safe[allowed:]]
    session.play(power.move, *map(game.grid.cell, targets), power=name)
    return f"{title} {_outcome(game, targets)}; {availability(session, name)}."


def _outcome(game: Game, targets: list[Index]) -> str:
    mines = sum(game.board.mine_array[index] for index in targets)
    tally = {"safe cell": len(targets) - mines, "mine": mines}
    found = [counted(count, noun) for noun, count in tally.items() if count]
    return f"found {listed(found)}" if found else "is up"
