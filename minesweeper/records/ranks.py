"""The ranks that XP earns, and what each grants."""

from typing import NamedTuple


class Rank(NamedTuple):
    name: str
    xp: int
    grants: tuple[str, ...] = ()  # One more charge a game of each power-up named.


RANKS = (
    Rank("Recruit", 0),
    Rank("Cadet", 30, ("probe",)),
    Rank("Scout", 200, ("shield",)),
    Rank("Sapper", 700, ("sweep",)),
    Rank("Specialist", 2_000, ("x-ray",)),
    Rank("Sergeant", 5_000, ("probe",)),
    Rank("Engineer", 12_000, ("sweep",)),
    Rank("Captain", 30_000, ("probe", "x-ray")),
    Rank("Colonel", 75_000, ("shield",)),
    Rank("Legend", 180_000, ("sweep", "x-ray")),
)


def rank_of(xp: int) -> Rank:
    return next((rank for rank in reversed(RANKS) if xp >= rank.xp), RANKS[0])


def next_rank(xp: int) -> Rank | None:
    return next((rank for rank in RANKS[1:] if xp < rank.xp), None)


def progress(xp: int) -> float:
    """How far along the way from this rank to the next."""
    floor = rank_of(xp).xp
    goal = next_rank(xp)
    return max(0, xp - floor) / (goal.xp - floor) if goal else 1.0


def charges(power: str, xp: int) -> int:
    return sum(rank.grants.count(power) for rank in RANKS if xp >= rank.xp)


def unlocked_by(power: str) -> Rank:
    return next(rank for rank in RANKS if power in rank.grants)
