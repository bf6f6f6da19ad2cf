"""What the tries at drills add up to: ratings by Elo's rule, and a schedule by Leitner's boxes."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.tries import RUSH, Try
from minesweeper.training.drill import Drill

FIRST_RATING = 1000
AIM = 0.75  # The share of drills that should be solved.
_TOO_EASY = 0.85  # A drill that is solved this often earns nothing.
_BOXES = (600, *(86_400 * days for days in (1, 3, 7, 16, 35, 80, 180, 400)))  # Seconds to wait.
_RATINGS = {
    Technique.ONE_NUMBER: 700,
    Technique.ONE_ONE: 850,
    Technique.ONE_TWO: 950,
    Technique.ONE_TWO_ONE: 1000,
    Technique.ONE_TWO_TWO_ONE: 1050,
    Technique.HOLE: 1150,
    Technique.TRIANGLE: 1200,
    Technique.OVERLAP: 1300,
    Technique.COUNT: 1350,
    Technique.ONE_THREE_ONE: 1400,
    Technique.TWO_TWO_TWO: 1450,
    Technique.CHAIN: 1600,
    Technique.SUPPOSE: 1800,
    Technique.SEARCH: 1800,  # Only in a drill from the player's own game.
}
_FOR_REDUCED, _FOR_A_CELL, _USUAL_CELLS = 100, 15, 4
_CLOCKS_DIFFER = 600  # Seconds.


def usual_rating(technique: Technique, reduced: bool) -> int:
    """For one number, flags that are given make it easier."""
    return _RATINGS[technique] + _FOR_REDUCED * (reduced != (technique == Technique.ONE_NUMBER))


def rating_of(drill: Drill) -> int:
    usual = usual_rating(drill.technique or TAUGHT[-1], drill.reduced)
    return usual + _FOR_A_CELL * (min(9, len(drill.safe | drill.mines)) - _USUAL_CELLS)


class Card(NamedTuple):
    """A drill that comes back. A miss puts it in the first box, and a success that was due in the
    next."""

    last: Try
    box: int
    tries: int

    def is_due(self, now: float) -> bool:
        """One that was last tried in the future, by a clock that has since gone back, is due
        too."""
        return not -_CLOCKS_DIFFER <= now - self.last.at < _BOXES[self.box]

    def after(self, one: Try) -> "Card":
        if not one.solved:
            return Card(one, 0, self.tries + 1)
        if self.tries and not self.is_due(one.at):
            return self._replace(tries=self.tries + 1)  # Its day stays as it was.
        return Card(one, min(self.box + 1, len(_BOXES) - 1), self.tries + 1)


class TrainingProgress:
    def __init__(self, tries: Iterable[Try] = ()) -> None:
        self.ratings = [float(FIRST_RATING)]  # After each try.
        self.cards: dict[str, Card] = {}  # By position.
        self.sources: set[str] = set()
        self._harder: dict[str, float] = {}  # Than usual, as each technique is for this player.
        self._rushes: dict[str, int] = {}
        for one in tries:
            self.add(one)

    @property
    def rating(self) -> int:
        return round(self.ratings[-1])

    @property
    def best_rush(self) -> int:
        return max(self._rushes.values(), default=0)

    def chance(self, technique: str, rating: float) -> float:
        gap = rating + self._harder.get(technique, 0) - self.ratings[-1]
        return 1 / (1 + 10 ** (max(-2000, min(2000, gap)) / 400))

    def xp_for(self, drill: Drill, position: str, now: float) -> int:
        """None for an easy one, or for one that comes again before its time."""
        card = self.cards.get(position)
        chance = self.chance(drill.technique or "", rating_of(drill))
        return 0 if card and not card.is_due(now) else (chance < _TOO_EASY) + (chance < 0.5)

    def add(self, one: Try) -> None:
        if one.is_rush:
            counts = one.solved and one.source != RUSH
            self._rushes[one.source] = self._rushes.get(one.source, 0) + counts
            return
        self.sources.add(one.source)
        card = self.cards.get(one.position)
        if card or one.is_own or not one.solved:
            self.cards[one.position] = (card or Card(one, 0, 0)).after(one)
        if not card or card.is_due(one.at):  # Just after its proof was shown, it says little.
            surprise = one.solved - self.chance(one.technique, one.rating)
            self.ratings.append(self.ratings[-1] + surprise * max(24, 80 - 2 * len(self.ratings)))
            self._harder[one.technique] = self._harder.get(one.technique, 0) - surprise * 24

    def due(self, now: float) -> list[Card]:
        """Those from the player's own games first, and then the least known."""
        cards = (card for card in self.cards.values() if card.is_due(now))
        return sorted(cards, key=lambda card: (not card.last.is_own, card.box, card.last.at))
