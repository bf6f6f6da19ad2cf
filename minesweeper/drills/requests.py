"""Which drill comes next, and making it. A request is small, so a worker can fill it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp
from random import Random

from minesweeper.drills.click_drills import click_drill_of, make_click_drill
from minesweeper.drills.drill import ClickDrill, Drill, LogicDrill, RatedDrill, Subject, Tactic
from minesweeper.drills.from_games import drill_from_game
from minesweeper.drills.generate import drill_of, make_drill
from minesweeper.drills.ratings import AIM, TACTIC_RATINGS, Card, TrainingProgress, usual_rating
from minesweeper.engine.cell import Cell
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.errors import InputError
from minesweeper.generator.draw import below, one_of, source_of
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.record import Record
from minesweeper.records.tries import CLICKS, Try
from minesweeper.skills.study import Form

FORMS = [(technique, reduced) for technique in TAUGHT for reduced in (False, True)]
_TURN_STEP = 3  # Runs through all seven turns, and changes much each time.
_RUSH_START = 650
_RUSH_STEP = 45


@dataclass(frozen=True, kw_only=True)
class DrillRequest(ABC):
    source: str = ""  # As a try stores it.
    started: str | None = None  # When the game that it is from began, if that is at hand.
    last: Try | None = None  # At a drill that comes back.
    turn: int = 0

    @abstractmethod
    def fill(self) -> RatedDrill | None:
        """The drill, not yet turned. None where the stored position or game gives no drill."""


@dataclass(frozen=True)
class NewDrill(DrillRequest):
    form: Form
    seed: int
    shape: str = SQUARE

    def fill(self) -> LogicDrill:
        return make_drill(*self.form, source_of(self.seed), self.shape)


@dataclass(frozen=True)
class NewClickDrill(DrillRequest):
    tactic: Tactic
    seed: int
    shape: str

    def fill(self) -> ClickDrill:
        return make_click_drill(self.tactic, source_of(self.seed), self.shape)


@dataclass(frozen=True)
class GameMoment(DrillRequest):
    record: Record
    step: int
    cell: Cell | None

    def fill(self) -> LogicDrill | None:
        return drill_from_game(self.record, self.step, self.cell)


@dataclass(frozen=True)
class StoredDrill(DrillRequest):
    position: str
    subject: str = ""  # As a try stores it.

    def fill(self) -> RatedDrill | None:
        try:
            position = Position.from_text(self.position)
            if self.subject == CLICKS:
                return click_drill_of(position)
            return drill_of(position, mines_will_do=True)
        except InputError:
            return None


def key_of(drill: Drill) -> str:
    return str(drill.position).replace("\n", " ")


def taught_on(shape: str) -> list[Technique]:
    """A named pattern is true only where a cell touches the eight around it."""
    return [one for one in TAUGHT if SHAPES[shape].touches_block or not one.pictures]


def check_subject(subject: Subject | None, shape: str) -> None:
    if subject and subject not in (subjects := [*taught_on(shape), CLICKS]):
        raise InputError(f"a {shape} board has no {subject} pattern; use {', '.join(subjects)}")


def again(card: Card, started: str | None = None) -> StoredDrill:
    turn = 1 + (card.tries - 1) * _TURN_STEP % 7
    last = card.last
    return StoredDrill(
        last.position, last.technique, source=last.source, started=started, last=last, turn=turn
    )


def new(form: Form, source: Random, shape: str = SQUARE) -> NewDrill:
    return NewDrill(form, source.getrandbits(62), shape)


def any_form(technique: Technique | None, source: Random, shape: str = SQUARE) -> Form:
    """Three in four are reduced, as most patterns in play are."""
    return technique or one_of(taught_on(shape), source), below(4, source) > 0


def at_level(progress: TrainingProgress, techniques: Sequence[Technique], source: Random) -> Form:
    """Mostly a form that the player should solve three times in four."""
    forms = [form for form in FORMS if form[0] in techniques]
    gaps = [abs(progress.chance(form[0], usual_rating(*form)) - AIM) for form in forms]
    return source.choices(forms, [exp(-15 * gap) for gap in gaps])[0]


def new_in_clicks(progress: TrainingProgress, source: Random, shape: str) -> Iterator[DrillRequest]:
    """Each tactic once, as the skill is to tell them apart. Then more at the player's level."""
    tactics = list(Tactic)
    unseen = source.sample(tactics, len(tactics))
    while True:
        gaps = [abs(progress.chance(CLICKS, TACTIC_RATINGS[one]) - AIM) for one in tactics]
        weights = [exp(-4 * gap) for gap in gaps]
        tactic = unseen.pop() if unseen else source.choices(tactics, weights)[0]
        yield NewClickDrill(tactic, source.getrandbits(62), shape)


def in_rush(solved: int, source: Random, shape: str = SQUARE) -> Form:
    aim = _RUSH_START + _RUSH_STEP * solved
    forms = [form for form in FORMS if form[0] in taught_on(shape)]
    nearest = sorted(forms, key=lambda form: abs(usual_rating(*form) - aim))
    return one_of(nearest[:3], source)
