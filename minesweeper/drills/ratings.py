"""What the tries at drills add up to: ratings by Elo's rule, and a schedule by Leitner's boxes."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.clock import day_of, midnight_of
from minesweeper.drills.drill import ClickDrill, RatedDrill, Tactic
from minesweeper.proofs.techniques import Technique
from minesweeper.records.tries import CLICKS, RUSH, Try
from minesweeper.skills.diagnosis import MASTERED, Diagnosis

FIRST_RATING = 1000
AIM = 0.75  # The share of drills that should be solved.
_TOO_EASY = 0.85  # A drill that is solved this often earns nothing.
_BOXES = (0, 1, 3, 7, 16, 35, 80, 180, 400)  # Days to wait.
_AFTER_A_MISS = 600  # Seconds to wait in the first box, unless the day ends sooner.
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
TACTIC_RATINGS = {
    Tactic.FREE_CHORD: 750,
    Tactic.DIGS: 850,
    Tactic.FLAG_AND_CHORD: 950,
    Tactic.SHARED_FLAG: 1150,
}
_FOR_A_CLICK = 50
_USUAL_CLICKS = 3
_FOR_REDUCED = 100
_FOR_A_CELL = 15
_USUAL_CELLS = 4
_LEAD_FOR_THE_AIM = 190  # Rating points.
_FEWEST_GLANCES, _GLANCE_MS = 3, 1200
_ELO_STEP = 24
_CLOCKS_DIFFER = 600  # Seconds.


def usual_rating(technique: Technique, reduced: bool) -> int:
    """A reduced pattern is harder to see. For one number, the flags that are given help."""
    harder = not reduced if technique == Technique.ONE_NUMBER else reduced
    return _RATINGS[technique] + (_FOR_REDUCED if harder else 0)


def first_rating(diagnosis: Diagnosis) -> int:
    """The rating at which the hardest technique that a player sees at a glance is the aim."""
    ratings = [
        usual_rating(skill.technique, reduced=True) + _LEAD_FOR_THE_AIM
        for skill in diagnosis.skills
        if skill.technique not in (Technique.ONE_NUMBER, Technique.COUNT)  # Those come by the way.
        and len(skill.whole.times) >= _FEWEST_GLANCES
        and skill.whole.usual_ms <= _GLANCE_MS
        and diagnosis.mastery.get(skill.technique, 0) >= MASTERED
    ]
    return max([FIRST_RATING, *ratings])


def rating_of(drill: RatedDrill) -> int:
    if isinstance(drill, ClickDrill):
        return TACTIC_RATINGS[drill.tactic] + _FOR_A_CLICK * (len(drill.way) - _USUAL_CLICKS)
    usual = usual_rating(drill.technique, drill.reduced)
    return usual + _FOR_A_CELL * (min(9, len(drill.safe | drill.mines)) - _USUAL_CELLS)


class Card(NamedTuple):
    """A drill that comes back. A miss sends it to the first box. A due success moves it up one."""

    last: Try
    box: int
    tries: int

    @property
    def days(self) -> int:
        return _BOXES[self.box]

    @property
    def due_at(self) -> int:
        """A drill is due for the whole of its day, as Today's plan is made for midnight."""
        day = day_of(self.last.at)
        if self.days:
            return midnight_of(day, self.days)
        return min(self.last.at + _AFTER_A_MISS, midnight_of(day, 1))

    def is_due(self, now: float) -> bool:
        """It is due too if the clock has gone back to before its last try."""
        return not self.last.at - _CLOCKS_DIFFER <= now < self.due_at

    def after(self, one: Try) -> "Card":
        if not one.solved:
            return Card(one, 0, self.tries + 1)
        if self.tries and not self.is_due(one.at):
            return self._replace(tries=self.tries + 1)  # Its day stays as it was.
        return Card(one, min(self.box + 1, len(_BOXES) - 1), self.tries + 1)


class TrainingProgress:
    """In logic. It leaves out the tries at drills in clicking."""

    name = "rating"

    def __init__(self, tries: Iterable[Try] = (), first: int = FIRST_RATING) -> None:
        self.ratings = [float(first)]  # After each try.
        self.cards: dict[str, Card] = {}  # By position.
        self.sources: set[str] = set()
        self._harder: dict[str, float] = {}  # Than usual, as each technique is for this player.
        self._rushes: Counter[str] = Counter()  # The drills solved in each.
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

    def xp_for(self, drill: RatedDrill, position: str, now: float) -> int:
        """Nothing for an easy drill, or for one that comes again before it is due."""
        card = self.cards.get(position)
        chance = self.chance(drill.subject, rating_of(drill))
        if chance >= _TOO_EASY or (card and not card.is_due(now)):
            return 0
        return 2 if chance < 0.5 else 1

    def counts(self, one: Try) -> bool:
        return one.technique != CLICKS

    def add(self, one: Try) -> None:
        if not self.counts(one):
            return
        if one.is_rush:
            if one.solved and one.source != RUSH:
                self._rushes[one.source] += 1
            return
        self.sources.add(one.source)
        card = self.cards.get(one.position)
        if card:
            self.cards[one.position] = card.after(one)
        elif one.is_own or not one.solved:
            self.cards[one.position] = Card(one, 0, 0).after(one)
        if not card or card.is_due(one.at):  # An early repeat says little: its proof is fresh.
            self._rate(one)

    def _rate(self, one: Try) -> None:
        """Elo's rule: the player gains, and the technique loses, as much as the result surprises.

        The first tries move the rating further, so that it soon finds the player's level.
        """
        result = 1 if one.solved else 0
        surprise = result - self.chance(one.technique, one.rating)
        step = max(_ELO_STEP, 80 - 2 * len(self.ratings))
        self.ratings.append(self.ratings[-1] + surprise * step)
        self._harder[one.technique] = self._harder.get(one.technique, 0) - surprise * _ELO_STEP

    def due(self, now: float) -> list[Card]:
        """Those from the player's own games first, and then the least known."""
        cards = (card for card in self.cards.values() if card.is_due(now))
        return sorted(cards, key=lambda card: (not card.last.is_own, card.box, card.last.at))


class ClickProgress(TrainingProgress):
    name = "click rating"

    def counts(self, one: Try) -> bool:
        return not super().counts(one)
