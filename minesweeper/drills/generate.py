"""New drills: small boards are played out until a technique is the only way on."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cache
from itertools import compress, product
from random import Random

from minesweeper.drills.cuts import small_grid
from minesweeper.drills.drill import LogicDrill
from minesweeper.engine.cell import steps_apart
from minesweeper.engine.grid import CellSet, Grid, grid_of
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.engine.show import FLAG, HIDDEN, SHOWN
from minesweeper.generator.draw import below, choose, one_of
from minesweeper.generator.logic import Attempt
from minesweeper.proofs.patterns import TURNS, Offset, signs_of
from minesweeper.proofs.prover import Prover, next_ways
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.solver.analysis import survey
from minesweeper.solver.clues import settle

MOST_ANSWERS = 9
_MOST_STEPS = 7
_PATIENCE = 80  # Boards made from one reduced drill, in search of a plain one.
_MOST_FOR_A_FORM = 1200  # Boards, after which either form will do. A plain supposition is rare.
_MOST_HIDDEN = 0.7
_SIZES = ((7, 5), (7, 6), (8, 5), (8, 6), (9, 6))
_SMALL_SIZES = ((6, 5), (6, 4), (7, 4), (7, 5))


def make_drill(
    technique: Technique, reduced: bool, source: Random, shape: str = SQUARE
) -> LogicDrill:
    """A `reduced` one has flags beside the numbers that matter.

    Plain forms are rare, so a reduced drill that turns up is used as a lead: the next boards are
    copies of it with one known mine taken out.
    """
    near = None
    patience = boards = 0
    while True:
        patience -= 1
        boards += 1
        if near and patience > 0:
            attempt = _plainer(near, source)
        else:
            attempt = layout_for(technique, reduced, source, shape)
        if technique.tier == Tier.ONE:
            positions = _openings(attempt, reduced, source)
        else:
            positions = _stalls(attempt, technique)
        for drill in map(drill_of, positions):
            if not drill or drill.technique != technique:
                continue
            if (drill.reduced == reduced or boards > _MOST_FOR_A_FORM) and _is_neat(drill):
                return drill.turned(below(len(TURNS), source))
            if drill.reduced and not reduced:
                near = copy(attempt)
                patience = _PATIENCE


def drill_of(position: Position, mines_will_do: bool = False) -> LogicDrill | None:
    """Its flags must be mines. None where nothing is to be found, or the solver can't be sure."""
    view = survey(position.with_flags_as(SHOWN))
    goals = view.safe
    if mines_will_do and not goals:
        goals = view.hidden_mines
    if not (goals and view.solution.exact):
        return None
    proof = Prover(view).prove(goals, 0)
    if proof.technique.tier == Tier.ONE:
        reduced = FLAG in position.show
    else:
        reduced = proof.is_reduced(position.show)
    safe = frozenset(view.safe)
    mines = frozenset(view.hidden_mines)
    return LogicDrill(position, safe, mines, proof.technique, reduced, len(proof.steps))


def _is_neat(drill: LogicDrill) -> bool:
    """It is short, all its answer yields to the technique, and its flags hide no harder step."""
    position = drill.position
    answer = drill.safe | drill.mines
    mostly_hidden = position.show.count(HIDDEN) > _MOST_HIDDEN * position.width * position.height
    if len(answer) > MOST_ANSWERS or drill.steps > _MOST_STEPS or mostly_hidden:
        return False
    prover = Prover(survey(position.with_flags_as(SHOWN)))
    if any(prover.prove([cell], cell).technique.level > drill.technique.level for cell in answer):
        return False
    unflagged = survey(position)
    proof = Prover(unflagged).prove(unflagged.safe, position.grid.index(1, 1))
    return proof.technique == drill.technique


def _openings(attempt: Attempt, with_flags: bool, source: Random) -> Iterator[Position]:
    """The positions of a game of single numbers, a dig at a time."""
    grid = attempt.grid
    while True:
        attempt.open_around_blanks()
        found = settle(attempt.position(), listing=False)
        if with_flags:
            attempt.decide(grid.bits(found.mines))
        if not any(found.safe) or attempt.cleared:
            return
        yield attempt.position(FLAG)
        attempt.decide(choose(grid.bits(found.safe), 1, source))


def _stalls(attempt: Attempt, technique: Technique) -> Iterator[Position]:
    """Where all the easier tiers are used up, and each way on is by this technique."""
    bits_at = attempt.grid.bits_at
    while attempt.is_stuck(two_numbers=technique.tier == Tier.MORE):
        found = next_ways(attempt.position(), technique.tier)
        wanted = bits_at(cell for way in found if way.technique == technique for cell in way.cells)
        rivals = [way for way in found if way.technique != technique]
        others = bits_at(cell for way in rivals for cell in way.cells) & ~wanted
        if wanted and not others and all(way.technique.level >= technique.level for way in rivals):
            yield attempt.position(FLAG)
        if technique.pictures and not wanted:
            return  # The planted pattern is gone.
        if not attempt.decide(others if others else wanted):
            return


def layout_for(
    technique: Technique | None, reduced: bool, source: Random, shape: str = SQUARE
) -> Attempt:
    """A board with its first cells open. One in four to six of the other cells is a mine."""
    small = technique in (Technique.ONE_NUMBER, Technique.COUNT, None)
    # With fewer cells shared, the rim of a single opening hardly ever needs these.
    is_long = technique in (Technique.CHAIN, Technique.SUPPOSE)
    scattered = is_long and not SHAPES[shape].touches_block
    grid = small_grid(_SMALL_SIZES if small or scattered else _SIZES, shape, source)
    opened = choose(grid.all_bits, 1, source)
    if technique and technique.pictures:
        mines, opened, fixed = _plant(grid, one_of(technique.pictures, source), reduced, source)
    elif scattered:
        mines = 0
        opened = fixed = choose(grid.all_bits, grid.all_bits.bit_count() // 4, source)
    else:
        mines = 0
        fixed = grid.grow(opened)
    field = grid.all_bits & ~fixed & ~opened
    mines |= choose(field, max(1, field.bit_count() * (17 + below(12, source)) // 100), source)
    return Attempt(grid, mines, opened)


def layout_with_a_pair(source: Random) -> Attempt:
    """Two cells with one mine lie between the top edge and a wall of mines, beside open cells."""
    grid = grid_of(*one_of(_SMALL_SIZES, source))
    x = 3 + below(grid.width - 3, source)

    def bits(columns: Iterable[int], rows: Iterable[int]) -> CellSet:
        return sum(1 << grid.index(*cell) for cell in product(columns, rows))

    pair = bits([x], [1, 2])
    wall = bits([x - 1, x, x + 1], [3])
    opened = bits([x - 2, x - 1], [1, 2])
    field = grid.all_bits & ~pair & ~wall & ~opened
    others = choose(field, 2 + below(3, source), source)
    return Attempt(grid, wall | choose(pair, 1, source) | others, opened)


def _plant(
    grid: Grid, picture: str, reduced: bool, source: Random
) -> tuple[CellSet, CellSet, CellSet]:
    """The mines of a pattern, the cells that are open, and all that it decides."""
    signs = signs_of(picture)
    width = 1 + max(x for x, _ in signs)
    height = 1 + max(y for _, y in signs)
    left = 1 + below(max(1, grid.width - width + 1), source)
    top = 1 + below(grid.height - height + 1, source)

    def bits(offsets: list[Offset]) -> CellSet:
        return sum(1 << grid.index(left + x, top + y) for x, y in offsets)

    numbers = bits([offset for offset, sign in signs.items() if sign.isdigit()])
    hidden = bits([offset for offset, sign in signs.items() if sign in "#oM"])
    around = grid.grow(numbers) & grid.all_bits & ~hidden & ~numbers
    wanted = 1 + below(2, source)  # Drawn for plain forms too, so that seeds keep their drills.
    known = choose(around, wanted, source) if reduced else 0
    mines = bits(one_of(_fillings(picture), source)) | known
    around |= grid.grow(around) & grid.all_bits & ~grid.grow(hidden)  # An opening lies behind it.
    return mines, (numbers | around) & ~known, numbers | hidden | around


@cache
def _fillings(picture: str) -> list[list[Offset]]:
    """Each way to lay the mines that a pattern's numbers need."""
    signs = signs_of(picture)
    certain = [offset for offset, sign in signs.items() if sign == "M"]
    undecided = [offset for offset, sign in signs.items() if sign == "#"]
    needs = {offset: int(sign) for offset, sign in signs.items() if sign.isdigit()}
    fillings = []
    for choice in product((False, True), repeat=len(undecided)):
        mines = [*certain, *compress(undecided, choice)]
        counts = {at: sum(steps_apart(at, mine) == 1 for mine in mines) for at in needs}
        if counts == needs:
            fillings.append(mines)
    return fillings


def _plainer(stalled: Attempt, source: Random) -> Attempt:
    """The same board with one of the mines that were found taken out, and perhaps another moved."""
    grid = stalled.grid
    found = stalled.mines & ~stalled.hidden_mines
    gone = choose(found & grid.grow(grid.grow(stalled.hidden_safe)), 1, source)
    changed = choose(stalled.hidden_safe | stalled.hidden_mines, below(3, source), source)
    return Attempt(grid, stalled.mines ^ gone ^ changed, stalled.opened | gone)
