"""Dropping the candidates that some best choice does without.

A candidate goes if any choice that chords it is no dearer with that chord left out, or swapped for
another that is still a candidate. A best choice can then be changed into one without it, so the
fewest clicks stay the same. Each is judged against those that are left, one drop at a time, so two
that could replace each other never both go.
"""

from collections import deque

from minesweeper.clicks.model import Candidate, Candidates, joined, users_of
from minesweeper.engine.grid import Index
from minesweeper.solver.budget import Budget

_STEPS_FOR_A_CHECK = 5


def reduce(candidates: Candidates, budget: Budget) -> None:
    """Each drop may allow another nearby, so those are checked again."""
    users = users_of(candidates)
    queue = deque(candidates)
    waiting = set(candidates)
    while queue:
        budget.spend(_STEPS_FOR_A_CHECK)
        index = queue.popleft()
        waiting.remove(index)
        candidate = candidates[index]
        own_flags = sum(len(users[mine]) == 1 for mine in candidate.mines)
        nearby = candidate.links.union(*(users[mine] for mine in candidate.mines)) - {index}
        if _never_pays(candidates, candidate, own_flags) or any(
            _can_replace(candidates, other, index, own_flags) for other in nearby
        ):
            del candidates[index]
            for other in candidate.links:
                candidates[other].links.remove(index)
            for cell in candidate.mines | candidate.opens | candidate.bases:
                users[cell].remove(index)
            queue.extend(sorted(nearby - waiting))
            waiting |= nearby


def _never_pays(candidates: Candidates, candidate: Candidate, own_flags: int) -> bool:
    """Whether leaving this chord out of any choice saves as much as it costs.

    It saves the chord, the flags that no other candidate needs, and the dig of its piece. It costs
    a dig for each part that the piece falls into, and for each lonely number that is left closed.
    There is at most a part for each base, and the rest are made of linked chords.
    """
    saved = 2 + own_flags
    spare = saved - len(candidate.bases)
    return not _may_cost_more(candidates, list(candidate.links), candidate.opens, spare)


def _may_cost_more(
    candidates: Candidates, links: list[Index], closed: set[Index], spare: int
) -> bool:
    """Whether parts among these links, and the numbers that stay closed, may take more digs.

    It tries each way to pick one chord from every part. No two of those are joined, and what they
    open needs no dig. A part's other chords could only open more.
    """
    if len(closed) > spare:
        return True
    if len(closed) + len(links) <= spare:
        return False
    for place, chord in enumerate(links):
        apart = [other for other in links[:place] if not joined(candidates, chord, other)]
        if _may_cost_more(candidates, apart, closed - candidates[chord].opens, spare - 1):
            return True
    return False


def _can_replace(candidates: Candidates, new: Index, old: Index, own_flags: int) -> bool:
    """Whether chording `new` in place of `old` is never worse.

    The swap costs at most a click for each further flag, each lonely number that is no longer
    opened, and each base or link that is cut off. It saves the flags that only `old` needs.
    """
    before, after = candidates[old], candidates[new]
    cost = len(after.mines - before.mines) + len(before.opens - after.opens)
    if cost > own_flags:
        return False
    cost += len(before.bases - after.bases)
    cost += sum(not joined(candidates, new, other) for other in before.links - after.links)
    return cost <= own_flags
