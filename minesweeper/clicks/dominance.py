"""Dropping the states of the sweep that can't end better than another state.

State A beats state B if A's cost, plus the most that B can gain on A from here on, is at most B's
cost. Whatever chords then finish B finish A as cheaply. B can gain in two ways:

- A click for each cell that is done in B and not in A: a flag or a dig that A may still need.
- The clicks that come back when later chords join B's pieces, beyond those that A gets back.

Every pair is compared. To make that quick, a figure for each state is held as lanes, a byte each
in one integer, so a few sums compare one state with all the others.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

from minesweeper.engine.grid import Lanes
from minesweeper.solver.budget import Budget, OverBudgetError

Places = int  # A set of candidates, as a bit for each place in the sweep's order.
Pieces = tuple[Places, ...]  # Sorted. Each piece is the later candidates that would join it.
States = dict[Pieces, dict[int, tuple[int, Places]]]  # By pieces and done cells: cost and chords.

_IS_ONE = bytes.maketrans(b"01", b"\0\1")
_IS_ZERO = bytes.maketrans(b"01", b"\1\0")
_TOP_BIT = 128  # A lane holds this plus a difference, so its top bit says "not negative".
_PAIRS_IN_A_STEP = 1200
_SUMS_IN_A_STEP = 12
_LANES_IN_A_SUM = 1000  # A sum of this many lanes takes about twice as long as a short one.


class _State(NamedTuple):
    cost: int
    pieces: Pieces
    done: int
    chosen: Places


def _lanes(array: bytes | bytearray) -> Lanes:
    return int.from_bytes(array, "little")


def _ones(count: int) -> Lanes:
    return _lanes(b"\1" * count)


class Joins:
    """Which candidates lie in one piece whenever they are chorded."""

    def __init__(self, links: list[Places], on_base: list[Places]) -> None:
        self._links = links
        self._on_base = on_base  # For each place, the candidates on one of its bases.
        self.worth = lru_cache(maxsize=100_000)(self._worth)

    def _worth(self, places: Places) -> int:
        """At most how many clicks come back to a piece through these candidates.

        One comes back for each later piece that it meets. Candidates that are all joined to one
        another can lie in only one, so this sorts them into such groups and counts the groups.
        """
        groups = 0
        while places:
            groups += 1
            on_base = places & self._on_base[places.bit_length() - 1]
            if on_base.bit_count() > 1:
                places ^= on_base
                continue
            fitting = places
            while fitting:
                at = fitting.bit_length() - 1
                places ^= 1 << at
                fitting &= self._links[at]
        return groups


class _PieceGains:
    """The most that each state B can gain on a state A through its pieces.

    Turn B's pieces into A's, and count what B may lose on the way. A piece that all states have
    stays as it is. Any other piece of B is either dropped, which loses at most its worth, or cut
    down to fit inside one piece of A, which loses at most the worth of what is cut off. Where
    several end up inside the same piece of A they are merged, which loses at most one for each
    but the first. What is then still missing from A's pieces can only help A.
    """

    def __init__(self, states: list[_State], joins: Joins, budget: Budget) -> None:
        count = len(states)
        self._worth = joins.worth
        self._budget = budget
        self._sum_steps = (1 + count / _LANES_IN_A_SUM) / _SUMS_IN_A_STEP
        self._ones = _ones(count)
        holders: dict[Places, bytearray] = defaultdict(lambda: bytearray(count))
        for at, state in enumerate(states):
            for piece in state.pieces:
                holders[piece][at] += 1
        budget.spend(self._sum_steps * len(holders))
        self._holding = {piece: _lanes(array) for piece, array in holders.items()}
        self._shared = {piece for piece, lanes in self._holding.items() if lanes == self._ones}
        self._by_last: dict[Places, list[Places]] = defaultdict(list)
        self._all_dropped = 0
        for piece, lanes in self._holding.items():
            if piece not in self._shared:
                self._by_last[1 << piece.bit_length() - 1].append(piece)
                self._all_dropped += self._worth(piece) * lanes
        self._lasts = sum(self._by_last)
        self._known_savings: dict[tuple[Places, Places], Lanes] = {}
        self.most = max(
            sum(self._worth(piece) for piece in pieces if piece not in self._shared)
            for pieces in {state.pieces for state in states}
        )

    def on(self, pieces: Pieces) -> Lanes:
        """A piece of B may go only into the first piece of A that has its last candidate."""
        gains = self._all_dropped
        unclaimed = self._lasts
        for piece in pieces:
            if piece & unclaimed and piece not in self._shared:
                key = piece, piece & unclaimed
                if key not in self._known_savings:
                    self._known_savings[key] = self._savings(*key)
                gains -= self._known_savings[key]
                unclaimed &= ~piece
        return gains

    def _savings(self, host: Places, lasts: Places) -> Lanes:
        """How much less each B loses by fitting pieces into `host` than by dropping them."""
        worth = self._worth
        savings = fitted = tried = 0
        while lasts:
            last = lasts & -lasts
            lasts ^= last
            tried += len(self._by_last[last])
            for piece in self._by_last[last]:
                saving = worth(piece) - worth(piece & ~host)
                if saving > 0:
                    fitted |= self._holding[piece]
                if saving > 1:  # Each is charged one for a merge here.
                    savings += (saving - 1) * self._holding[piece]
        self._budget.spend(self._sum_steps * tried)
        first_is_free = (fitted + (_TOP_BIT - 1) * self._ones) >> 7 & self._ones
        return savings + first_is_free


def prune(grouped: States, joins: Joins, budget: Budget) -> States:
    """A beaten state beats no other, so of two equal states one is left."""
    states = [
        _State(cost, pieces, done, chosen)
        for pieces, group in grouped.items()
        for done, (cost, chosen) in group.items()
    ]
    states.sort(key=lambda state: (state.cost, -state.done.bit_count()))
    count = len(states)
    budget.spend(count * count / _PAIRS_IN_A_STEP)

    cells = max(state.done for state in states).bit_length() or 1
    form = f"0{cells}b"
    digits = "".join([format(state.done, form) for state in states]).encode()
    done_lanes = [_lanes(digits[cell::cells].translate(_IS_ONE)) for cell in range(cells)]
    not_done = digits.translate(_IS_ZERO)
    piece_gains = _PieceGains(states, joins, budget)

    cheapest = states[0].cost
    if states[-1].cost - cheapest + cells + piece_gains.most >= _TOP_BIT:
        raise OverBudgetError  # A lane could overflow, and so wide a front is hopeless anyway.
    ones = _ones(count)
    top_bits = _TOP_BIT * ones
    costs = top_bits + _lanes(bytes([state.cost - cheapest for state in states]))
    own_cost = cache(lambda cost: (cost - cheapest) * ones)
    less_piece_gains = cache(lambda pieces: costs - piece_gains.on(pieces))

    beaten = 0
    for at, (cost, pieces, _, _) in enumerate(states):
        own_bit = _TOP_BIT << 8 * at
        if not beaten & own_bit:
            cell_gains = compress(done_lanes, not_done[at * cells : (at + 1) * cells])
            margins = less_piece_gains(pieces) - sum(cell_gains, own_cost(cost))
            beaten |= margins & (top_bits ^ own_bit)

    kept: States = defaultdict(dict)
    for state, is_beaten in zip(states, beaten.to_bytes(count, "little"), strict=True):
        if not is_beaten:
            kept[state.pieces][state.done] = state.cost, state.chosen
    return kept
