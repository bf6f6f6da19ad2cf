"""A drill from a moment in one of the player's games, cut down to what matters."""

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, grid_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import HIDDEN, IS_OPEN
from minesweeper.generator.logic import Attempt
from minesweeper.notation.cell import Cell
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.steps import Proof
from minesweeper.proofs.techniques import Tier
from minesweeper.records.record import Record
from minesweeper.records.timeline import Timeline
from minesweeper.solver.analysis import survey
from minesweeper.solver.clues import settle
from minesweeper.training.drill import Drill
from minesweeper.training.generate import MOST_ANSWERS, drill_of, flagged

_MARGINS = (1, 2, 3, 5, 8)


def drill_from_game(record: Record, step: int, cell: Cell | None = None) -> Drill | None:
    """The smallest cut in which the same technique is still the way in, or else the whole board."""
    game = Timeline(record, step).game
    view = survey(game.position.with_flags_as(HIDDEN))
    if not view.safe or not (cell or record.entries[step].cells):
        return None
    dug = game.grid.index(*(cell or record.entries[step].cells[0]))
    proof = Prover(view).prove([dug] if view.chances.get(dug) == 0 else view.safe, dug)
    fitting = []
    for margin in (*_MARGINS, max(game.grid.width, game.grid.height)):
        position, goal = _cut(game, proof, margin)
        drill = drill_of(position) if position else None
        if drill and goal in drill.safe and drill.technique == proof.technique:
            fitting.append(drill)
            if len(drill.safe | drill.mines) <= MOST_ANSWERS:
                break
    return min(fitting, key=lambda one: len(one.safe | one.mines), default=drill)


def _cut(game: Game, proof: Proof, margin: int) -> tuple[Position | None, Index]:
    """The cells around the proof as a board of their own, with the easier tiers played out."""
    old, tier = game.grid, proof.technique.tier
    places = [proof.cell, *(number.at for step in proof.steps for number in step.numbers)]
    if proof.uses_count:
        groups = [group for step in proof.hardest.steps for group in (step, *step.groups)]
        places = [cell for group in groups for cell in group.cells]
    columns, rows = zip(*map(old.cell, places), strict=True)
    left, top = max(1, min(columns) - margin), max(1, min(rows) - margin)
    width = min(old.width, max(columns) + margin) - left + 1
    grid = grid_of(width, min(old.height, max(rows) + margin) - top + 1)

    def part(mask: bytes | bytearray) -> int:
        lines = (old.row(mask, top + y)[left - 1 : left - 1 + width] for y in range(grid.height))
        return grid.bits(grid.pad(lines, 0))

    attempt = Attempt(grid, part(game.board.mine_array), part(game.show.translate(IS_OPEN)))
    if tier == Tier.ONE:
        attempt.open_around_blanks()
        near = grid.grow(grid.grow(part(old.mask(1 << proof.cell))))
        attempt.decide(grid.bits(settle(attempt.position(), listing=False).mines) & ~near)
    while tier > Tier.ONE:
        attempt.use_single_numbers()
        if tier == Tier.TWO or not attempt.use_two_numbers():
            break
    x, y = old.cell(proof.cell)
    position = flagged(attempt.position()) if attempt.mines else None
    return position, grid.index(x - left + 1, y - top + 1)
