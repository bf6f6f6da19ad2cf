"""A round of drills, in either front end."""

from collections import deque
from collections.abc import Iterable

from minesweeper.clock import Stopwatch
from minesweeper.drills.answer import Answer
from minesweeper.drills.click_answer import answer_for
from minesweeper.drills.drill import RatedDrill
from minesweeper.drills.ratings import TrainingProgress
from minesweeper.drills.requests import DrillRequest, again
from minesweeper.records.tries import Try
from minesweeper.school.drill_words import round_changes
from minesweeper.school.trainer import ROUND, Trainer

_MOST_REPEATS, _MOST_PAYOFFS = 3, 2


class Round:
    """The drills of a plan, and then its first misses once more."""

    request: DrillRequest  # Of the drill at hand.
    drill: RatedDrill  # Before its turn.

    def __init__(self, trainer: Trainer, plan: Iterable[DrillRequest], length: int = ROUND) -> None:
        self.trainer = trainer
        self.length = length
        self.tries: list[Try] = []
        self._plan = iter(plan)
        self._repeats = deque[DrillRequest]()

    @property
    def progress(self) -> TrainingProgress:
        return self.trainer.progress_in(self.tries[0].technique if self.tries else None)

    def next_request(self) -> DrillRequest | None:
        if planned := next(self._plan, None):
            return planned
        return self._repeats.popleft() if self._repeats else None

    def begin(self, request: DrillRequest, drill: RatedDrill) -> Answer:
        self.request, self.drill = request, drill
        self._since = Stopwatch()
        return answer_for(drill.turned(request.turn))

    def end(self, answer: Answer) -> bool:
        """Stores the try. Returns whether the drill comes again, which it never does in a rush."""
        one = self.trainer.note(self.request, self.drill, answer.solved, self._since.ms)
        self.tries.append(one)
        if one.solved or one.is_rush or sum(not each.solved for each in self.tries) > _MOST_REPEATS:
            return False
        card = self.progress.cards[one.position]
        self._repeats.append(again(card, self.request.started))
        self.length += 1
        return True

    def changes(self) -> list[str]:
        """What the round has changed, and what earlier ones changed in the player's games."""
        earlier = self.trainer.earlier_tries
        payoffs = self.trainer.report.payoffs(earlier, {one.technique for one in self.tries})
        return round_changes(self.progress, earlier, self.tries) + payoffs[:_MOST_PAYOFFS]
