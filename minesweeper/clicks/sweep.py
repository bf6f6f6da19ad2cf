"""The best choice of chords, by dynamic programming over the candidates in a given order.

After each candidate, a state holds all that the earlier choices mean for the later ones:

- its pieces, each as the set of later candidates that would join it;
- the mines that it has flagged and the lonely numbers that it has opened, among those that a
  later candidate touches. These cells are "done".

Of the choices that lead to one state, only the cheapest is kept. A piece is paid for when it
begins, and a click comes back when two pieces meet. The bases cost the same in every choice, so
they come free.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.clicks.dominance import Joins, Pieces, Places, States, prune
from minesweeper.clicks.model import Candidates, users_of
from minesweeper.engine.grid import Index
from minesweeper.solver.budget import Budget, OverBudgetError

_PRUNE_AT_GROWTH = 2.1  # Pruning costs more than a turn, so it waits until the states multiply.
_FEW_STATES = 16
_MOST_CANDIDATES = 3000  # Beyond this the sets of places are too long to be quick.
_STEPS_FOR_A_TURN = 5
_STEPS_FOR_A_STATE = 0.6
_STEPS_FOR_A_PIECE = 0.15


class _Turn(NamedTuple):
    """One candidate, in bits. Cells are bits of `done`, and candidates are bits by their place."""

    place: Places
    links: Places  # The later ones only.
    new_bases: Pieces  # Those that no earlier candidate touches.
    mines: int
    opens: int
    last: int  # The cells that no later candidate touches.


def best_chords(candidates: Candidates, order: list[Index], budget: Budget) -> set[Index]:
    if len(order) > _MOST_CANDIDATES:
        raise OverBudgetError
    places = {index: 1 << at for at, index in enumerate(order)}
    users = {cell: sum(places[i] for i in some) for cell, some in users_of(candidates).items()}
    joins = Joins(
        links=[sum(places[other] for other in candidates[index].links) for index in order],
        on_base=[max(map(users.__getitem__, candidates[i].bases), default=0) for i in order],
    )

    states: States = {(): {0: (0, 0)}}
    fewest = 1  # States, since the last pruning.
    for turn in _turns(candidates, places, users):
        states = _advance(states, turn)
        count = _count(states)
        pieces = sum(map(len, states))
        budget.spend(_STEPS_FOR_A_TURN + count * _STEPS_FOR_A_STATE + pieces * _STEPS_FOR_A_PIECE)
        if count > max(_FEW_STATES, fewest * _PRUNE_AT_GROWTH):
            states = prune(states, joins, budget)
            fewest = _count(states)
        else:
            fewest = min(fewest, count)
    _, chosen = states[()][0]
    return {index for index in order if chosen & places[index]}


def _count(states: States) -> int:
    return sum(map(len, states.values()))


def _turns(
    candidates: Candidates, places: dict[Index, Places], users: dict[Index, Places]
) -> Iterator[_Turn]:
    """A cell holds its bit from its first candidate to its last, so that `done` stays small."""
    bit_of: dict[Index, int] = {}
    in_use = 0
    for index, place in places.items():
        candidate = candidates[index]
        cells = sorted(candidate.mines | candidate.opens)
        for cell in cells:
            if cell not in bit_of:
                bit_of[cell] = ~in_use & (in_use + 1)  # The lowest free bit.
                in_use |= bit_of[cell]
        last = sum(bit_of[cell] for cell in cells if users[cell] < 2 * place)  # No higher bit.
        in_use &= ~last
        yield _Turn(
            place,
            links=sum(places[other] for other in candidate.links if places[other] > place),
            new_bases=tuple(
                users[base] for base in candidate.bases if not users[base] & (place - 1)
            ),
            mines=sum(bit_of[cell] for cell in candidate.mines),
            opens=sum(bit_of[cell] for cell in candidate.opens),
            last=last,
        )


def _advance(states: States, turn: _Turn) -> States:
    """Each state with the candidate passed over, and with it chorded."""
    place, _, new_bases, mines, opens, last = turn
    last_chance = opens & last  # Each of these that stays closed now takes a dig.
    touched = mines | opens
    live = ~last
    after: States = defaultdict(dict)
    for pieces, group in states.items():
        passed_pieces, chorded_pieces, met = _next_pieces(pieces + new_bases, turn)
        passed, chorded = after[passed_pieces], after[chorded_pieces]
        chord_cost = 2 - met  # The chord and a dig for its piece, less the digs of those it joins.
        for done, (cost, chosen) in group.items():
            key = done & live
            total = cost + (last_chance & ~done).bit_count()
            if key not in passed or total < passed[key][0]:
                passed[key] = total, chosen
            key = (done | touched) & live
            total = cost + chord_cost + (mines & ~done).bit_count()
            if key not in chorded or total < chorded[key][0]:
                chorded[key] = total, chosen | place
    return after


def _next_pieces(pieces: Pieces, turn: _Turn) -> tuple[Pieces, Pieces, int]:
    """The pieces without the chord and with it, and how many it joins. Finished ones drop out."""
    place = turn.place
    passed = []
    chorded = []
    merged = turn.links
    met = 0
    for piece in pieces:
        if piece & place:
            met += 1
            rest = piece ^ place
            if rest:
                merged |= rest
                passed.append(rest)
        else:
            passed.append(piece)
            chorded.append(piece)
    if merged:
        chorded.append(merged)
    passed.sort()
    chorded.sort()
    return tuple(passed), tuple(chorded), met
