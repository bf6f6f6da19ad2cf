"""Positions that are hard for a solver, made from seeded boards."""

import random

from minesweeper import Position, analyze, generate
from minesweeper.engine.grid import indices_of
from minesweeper.engine.show import BORDER, HIDDEN
from minesweeper.solver.clues import settle
from tests.support import naive


def showing(level, seed, is_open):
    """The safe cells for which `is_open(x, y)` holds are open, with no flood."""
    board = generate(level, seed=seed, no_guess=False)
    grid = board.grid
    show = bytes(
        BORDER
        if not grid.inside[i]
        else board.numbers[i]
        if not board.mine_array[i] and is_open(*grid.cell(i))
        else HIDDEN
        for i in range(grid.size)
    )
    return Position(board.width, board.height, len(board.mines), show)


def lattice(width, height, mines, seed):
    """A number on every second cell of every second row, with all the mines between them."""
    cells = [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]
    laid = set(random.Random(seed).sample([(x, y) for x, y in cells if x % 2 or y % 2], mines))
    letters = "".join(
        "H"
        if x % 2 or y % 2
        else str(sum((x + dx, y + dy) in laid for dx in (-1, 0, 1) for dy in (-1, 0, 1)))
        for x, y in cells
    )
    rows = (letters[start : start + width] for start in range(0, len(letters), width))
    return Position.parse("\n".join([f"{width}x{height}x{mines}", *rows]))


def scattered(level, share, seed):
    dice = random.Random(seed)
    return showing(level, seed, lambda x, y: dice.random() < share)


def toollib_view(position):
    return [[int(c) if c.isdigit() else 10 for c in row] for row in str(position).split("\n")[1:]]


def parsed(text):
    """A position whose lines are set apart by spaces."""
    return Position.parse(text.replace(" ", "\n"))


def stalls(board):
    """The mid-game positions at which two numbers prove nothing. Full logic must clear the
    board."""
    game, found, seen = naive.NaiveGame(board), set(), []
    game.reveal(board.start)
    while not naive.plays_out(game, found, pairs=True):
        position = Position.parse(naive.position_text(game))
        known = analyze(position)
        assert known.safe or known.mines - found
        seen += [position] * (10 * len(game.mines - found) >= len(game.mines))
        found |= known.mines
        for cell in known.safe:
            game.reveal(cell)
    return seen


def plainly_safe(position):
    """The cells that one number at a time proves safe."""
    return list(indices_of(settle(position, listing=False).safe))
