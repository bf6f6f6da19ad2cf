"""Dropping the states of the sweep that can't end better than another state.

Take the best way to finish state B, and make the same chords from state A. That costs A more only
where B is ahead: a click for each cell that is done in B and not in A, and the clicks that come
back as those chords join B's pieces, which `_PieceGains` bounds from above. If A is cheaper by at
least those gains, it ends no worse whatever comes later, so it beats B and B can go. Too high a
bound only keeps a state too many. A beaten state beats no more, so each chain of beaten states
ends in one that is kept, and one of two equal states is left.

Every pair is compared. To make that quick, each B has a lane: a byte of one long integer, which
holds 128 plus B's cost, less A's cost and B's gains. A few sums then compare A with every B, and
the top bit of a lane is set just where A beats B. That holds while no lane carries or borrows, so
the search gives up before costs and gains together could reach 128.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

from minesweeper.engine.grid import Lanes, low_bits
from minesweeper.solver.budget import Budget, OverBudgetError

Places = int  # A set of candidates, as a bit for each place in the sweep's order.
Pieces = tuple[Places, ...]  # Sorted. Each piece is the later candidates that would join it.
States = dict[Pieces, dict[int, tuple[int, Places]]]  # By pieces and done cells: cost and chords.

_IS_ONE = bytes.maketrans(b"01", b"\0\1")
_IS_ZERO = bytes.maketrans(b"01", b"\1\0")
_TOP_BIT = 128  # A lane holds this plus a difference, so its top bit says "not negative".
_PAIRS_IN_A_STEP = 1200
_SUMS_IN_A_STEP = 20
_TESTS_IN_A_STEP = 80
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
        self.groups = lru_cache(maxsize=20_000)(self._groups)

    def _groups(self, places: Places) -> list[Places]:
        """These candidates in a few groups, within each of which all are joined to one another."""
        groups = []
        while places:
            group = places & self._on_base[places.bit_length() - 1]
            if group.bit_count() < 2:
                group, fitting = 0, places
                while fitting:
                    at = fitting.bit_length() - 1
                    group |= 1 << at
                    fitting &= self._links[at]
            groups.append(group)
            places ^= group
        return groups


class _PieceGains:
    """The most that each state B can gain on a state A through its pieces.

    A piece reaches the later candidates by its arms: groups that are joined within themselves. So
    an arm meets at most one later piece, and wins back at most one click. Now turn B's pieces
    into A's, and count what B may lose on the way:

    - A piece that all states have stays as it is.
    - An arm that fits inside a piece of A, its host, moves there as a guest. That may split B's
      piece, which loses nothing, as both halves count as paid for.
    - Any other arm is cut off, which loses at most a click.
    - Where a host gets guests from several pieces, they are merged. That loses at most a click for
      each piece but the first.

    What is then still missing from A's pieces can only help A. A set of arms is a bit for each.
    """

    def __init__(self, states: list[_State], joins: Joins, budget: Budget) -> None:
        count = len(states)
        self._budget = budget
        self._sum_steps = (1 + count / _LANES_IN_A_SUM) / _SUMS_IN_A_STEP
        self._ones = _ones(count)
        holders: dict[Places, bytearray] = defaultdict(lambda: bytearray(count))
        for at, state in enumerate(states):
            for piece in state.pieces:
                holders[piece][at] += 1

        self._owners: list[tuple[int, Lanes]] = []  # By arm: its piece's arms, and who has that.
        self._arms: dict[Places, int] = {}
        arms_by_group: dict[Places, int] = defaultdict(int)
        self._all_cut_off = 0
        for piece, array in holders.items():
            holding = _lanes(array)
            if holding == self._ones:
                continue
            groups = joins.groups(piece)
            self._arms[piece] = low_bits(len(groups)) << len(self._owners)
            self._all_cut_off += len(groups) * holding
            for group in groups:
                arms_by_group[group] |= 1 << len(self._owners)
                self._owners.append((self._arms[piece], holding))
        budget.spend(len(self._arms) * (1 + len(arms_by_group) / _TESTS_IN_A_STEP))
        self._fitting = {
            host: sum([arms for group, arms in arms_by_group.items() if group & host == group])
            for host in self._arms
        }
        self._known_savings: dict[int, Lanes] = {}
        sizes = {piece: self._arms.get(piece, 0).bit_count() for piece in holders}
        kinds = {state.pieces for state in states}
        self.most = max(sum(map(sizes.__getitem__, pieces)) for pieces in kinds)

    def on(self, pieces: Pieces) -> Lanes:
        """A piece that A has too is its own host. Other arms take the first host that fits."""
        hosts = {piece: self._arms[piece] for piece in pieces if piece in self._arms}
        housed = sum(hosts.values())
        gains = self._all_cut_off
        for host, own_arms in hosts.items():
            guests = self._fitting[host] & ~housed | own_arms
            housed |= guests
            if guests not in self._known_savings:
                self._known_savings[guests] = self._savings(guests)
            gains -= self._known_savings[guests]
        return gains

    def _savings(self, guests: int) -> Lanes:
        """How much less each B loses by moving these arms to one host than by cutting them off."""
        self._budget.spend(self._sum_steps * guests.bit_count())
        savings = any_guest = 0
        while guests:
            arms, holding = self._owners[guests.bit_length() - 1]
            arms &= guests
            guests ^= arms
            any_guest |= holding
            if arms.bit_count() > 1:  # A click for each arm, less one for the merge.
                savings += (arms.bit_count() - 1) * holding
        first_needs_no_merge = (any_guest + (_TOP_BIT - 1) * self._ones) >> 7 & self._ones
        return savings + first_needs_no_merge


def prune(grouped: States, joins: Joins, budget: Budget) -> States:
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
