"""Which drill comes next, and making it. A request is small, so a worker can fill it."""

from collections.abc import Iterator, Sequence
from math import exp
from random import Random
from typing import NamedTuple

from minesweeper.drills.click_drills import click_drill_of, make_click_drill
from minesweeper.drills.drill import Drill, Subject, Tactic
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


class DrillRequest(NamedTuple):
    """For a stored position, for a moment in a game, or else for a new drill of this form."""

    form: Form = FORMS[0]
    seed: int = 0
    position: str = ""
    moment: tuple[Record, int, Cell | None] | None = None
    turn: int = 0
    source: str = ""
    last: Try | None = None  # At a drill that comes back.
    game_started: str | None = None  # Of the game that it came back from, if that is at hand.
    in_clicks: bool = False  # It asks for a drill in clicking. A new one has `tactic` for its form.
    tactic: Tactic = Tactic.DIGS
    shape: str = SQUARE  # Of a new drill.

    @property
    def started(self) -> str | None:
        """When the game that it is from began."""
        return self.moment[0].started if self.moment else self.game_started


def key_of(drill: Drill) -> str:
    return str(drill.position).replace("\n", " ")


def taught_on(shape: str) -> list[Technique]:
    """A named pattern is true only where a cell touches the eight around it."""
    return [one for one in TAUGHT if SHAPES[shape].touches_block or not one.pictures]


def check_subject(subject: Subject | None, shape: str) -> None:
    if subject and subject not in (subjects := [*taught_on(shape), CLICKS]):
        raise InputError(f"a {shape} board has no {subject} pattern; use {', '.join(subjects)}")


def fill(request: DrillRequest) -> Drill | None:
    """The drill, not yet turned. None where the stored position or game gives no drill."""
    if request.moment:
        return drill_from_game(*request.moment)
    if request.in_clicks and not request.position:
        return make_click_drill(request.tactic, source_of(request.seed), request.shape)
    if not request.position:
        return make_drill(*request.form, source_of(request.seed), request.shape)
    try:
        position = Position.from_text(request.position)
        if request.in_clicks:
            return click_drill_of(position)
        return drill_of(position, mines_will_do=True)
    except InputError:
        return None


def again(card: Card, game_started: str | None = None) -> DrillRequest:
    turn = 1 + (card.tries - 1) * _TURN_STEP % 7
    last = card.last
    return DrillRequest(
        position=last.position,
        turn=turn,
        source=last.source,
        last=last,
        game_started=game_started,
        in_clicks=last.technique == CLICKS,
    )


def new(form: Form, source: Random, shape: str = SQUARE) -> DrillRequest:
    return DrillRequest(form, source.getrandbits(62), shape=shape)


def any_form(technique: Technique | None, source: Random, shape: str = SQUARE) -> Form:
    """Three in four are reduced, as most patterns in play are."""
    if not technique:
        technique = one_of(taught_on(shape), source)
    return technique, below(4, source) > 0


def at_level(progress: TrainingProgress, techniques: Sequence[Technique], source: Random) -> Form:
    """Mostly a form that the player should solve three times in four."""
    forms = [form for form in FORMS if form[0] in techniques]
    gaps = [abs(progress.chance(form[0], usual_rating(*form)) - AIM) for form in forms]
    return source.choices(forms, [exp(-15 * gap) for gap in gaps])[0]


def new_in_clicks(
    progress: TrainingProgress, source: Random, shape: str = SQUARE
) -> Iterator[DrillRequest]:
    """Each tactic once, as the skill is to tell them apart. Then more at the player's level."""
    tactics = list(Tactic)
    unseen = source.sample(tactics, len(tactics))
    while True:
        gaps = [abs(progress.chance(CLICKS, TACTIC_RATINGS[one]) - AIM) for one in tactics]
        weights = [exp(-4 * gap) for gap in gaps]
        tactic = unseen.pop() if unseen else source.choices(tactics, weights)[0]
        yield DrillRequest(seed=source.getrandbits(62), in_clicks=True, tactic=tactic, shape=shape)


def in_rush(solved: int, source: Random, shape: str = SQUARE) -> Form:
    aim = _RUSH_START + _RUSH_STEP * solved
    forms = [form for form in FORMS if form[0] in taught_on(shape)]
    nearest = sorted(forms, key=lambda form: abs(usual_rating(*form) - aim))
    return one_of(nearest[:3], source)
