"""A round of drills in either front end: where each came from, and what they came to."""

from collections import deque
from collections.abc import Iterable, Sequence
from datetime import date

from minesweeper.clock import Stopwatch, age, day_of, local_date, today
from minesweeper.drills.answer import Answer, answer_for
from minesweeper.drills.drill import RatedDrill
from minesweeper.drills.ratings import Card, TrainingProgress
from minesweeper.drills.requests import DrillRequest, again
from minesweeper.drills.round_results import Gain, TechniqueResult, gains
from minesweeper.phrases import counted, listed, sentence
from minesweeper.records.tries import OWN, Try
from minesweeper.school.trainer import ROUND, Trainer

_MOST_REPEATS, _MOST_PAYOFFS = 3, 2

_MINUTE, _HOUR = 60, 3600
_JUST_NOW = 10 * _MINUTE
WHAT_COUNTS = "Each dig, flag and chord is a click, even one that does nothing."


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
        if one.solved or one.is_rush or len(self.tries) - self.score > _MOST_REPEATS:
            return False
        card = self.progress.cards[one.position]
        self._repeats.append(again(card, self.request.started))
        self.length += 1
        return True

    @property
    def score(self) -> int:
        return sum(one.solved for one in self.tries)

    @property
    def headline(self) -> str:
        return f"Round over: {self.score} of {len(self.tries)} solved."

    def changes(self) -> list[str]:
        """What the round has changed, and what earlier ones changed in the player's games."""
        earlier = self.trainer.earlier_tries
        payoffs = self.trainer.report.payoffs(earlier, {one.technique for one in self.tries})
        return round_changes(self.progress, earlier, self.tries) + payoffs[:_MOST_PAYOFFS]


def origin_of(request: DrillRequest) -> str:
    parts = []
    if request.source.startswith(OWN):
        parts.append(f"From {_game_of(request.started)}.")
    if last := request.last:
        result = "solved" if last.solved else "missed"
        parts.append(f"You {result} this one {_ago(last.at)}.")
    return " ".join(parts) or "A new position."


def _game_of(started: str | None) -> str:
    if started is None:
        return "one of your games"
    if not (played := local_date(started)):
        return "an imported game"
    day = date.fromisoformat(played)
    words = f"your game of {day.day} {day:%B}"
    if day.year != date.fromisoformat(today()).year:
        words += f" {day.year}"
    return words


def _ago(moment: int) -> str:
    seconds = age(moment)
    if seconds < 0:  # The clock was set back.
        return "before"
    if seconds < _JUST_NOW:
        return "just now"
    days = (date.fromisoformat(today()) - date.fromisoformat(day_of(moment))).days
    if days and round(seconds / _HOUR) >= 24:
        return f"{counted(days, 'day')} ago"
    return f"{_span(seconds)} ago"


def _span(seconds: float) -> str:
    if (minutes := round(seconds / _MINUTE)) < 60:
        return counted(max(1, minutes), "minute")
    return counted(round(seconds / _HOUR), "hour")


def technique_line(result: TechniqueResult) -> str:
    line = f"{result.label}: {result.solved} of {len(result.tries)} solved"
    if result.median_ms is not None:
        line += f", median {result.median_ms / 1000:.1f} s"
    return sentence(line)


def rating_change(progress: TrainingProgress, before: int, xp: int) -> str:
    words = f"{progress.name} {progress.rating} ({progress.rating - before:+})"
    if xp:
        words += f", +{xp} XP"
    return sentence(words)


def round_changes(now: TrainingProgress, earlier: Sequence[Try], tries: Sequence[Try]) -> list[str]:
    """The rating and XP, the schedule, and any technique that clearly went better."""
    before = type(now)(earlier, round(now.ratings[0]))
    lines = [rating_change(now, before.rating, sum(one.xp for one in tries))]
    cards = {one.position: now.cards[one.position] for one in tries if one.position in now.cards}
    boxes = {position: card.box for position, card in before.cards.items()}
    if moved_on := [card for position, card in cards.items() if card.box > boxes.get(position, 0)]:
        lines.append(_due_again(moved_on))
    if missed := [card for card in cards.values() if card.box == 0]:
        lines.append(_misses_due(missed))
    return lines + [_gain_line(gain) for gain in gains(earlier, tries)]


def _due_again(cards: list[Card]) -> str:
    waits = sorted({card.days for card in cards})
    when = "tomorrow" if waits == [1] else f"in {listed([str(days) for days in waits])} days"
    return f"{counted(len(cards), 'drill')} {'comes' if len(cards) == 1 else 'come'} back {when}."


def _misses_due(cards: list[Card]) -> str:
    wait = -age(max(card.due_at for card in cards))
    when = f"in {_span(wait)}" if wait > 0 else "in your next round"
    return f"{counted(len(cards), 'missed drill')} will come back {when}."


def _gain_line(gain: Gain) -> str:
    now, before = gain.now, gain.before
    if gain.in_speed:
        assert now.median_ms is not None and before.median_ms is not None
        times = f"{now.median_ms / 1000:.1f} s against {before.median_ms / 1000:.1f} s"
        return sentence(f"{now.label}: quicker than in earlier drills, {times}")
    scores = f"{now.solved} of {len(now.tries)} against {before.solved} of {len(before.tries)}"
    return sentence(f"{now.label}: better than in earlier drills, {scores}")
