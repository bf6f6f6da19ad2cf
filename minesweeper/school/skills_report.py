"""What Skills says of one level: the account of its time, what costs most, and what changed."""

from collections.abc import Collection, Sequence
from functools import cached_property

from minesweeper.clock import local_date, start_of
from minesweeper.engine.level import LEVELS, Level
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.tries import Try
from minesweeper.school.studies import Studied, levels_played
from minesweeper.skills.account import Part
from minesweeper.skills.comparison import Comparison, compare, field_of, pace_of, usual_style
from minesweeper.skills.diagnosis import RECENT_GAMES, diagnose
from minesweeper.skills.findings import Cause, Cost, costs_of
from minesweeper.skills.improvement import Months, by_month, payoffs


class SkillsReport:
    def __init__(self, studied: Sequence[Studied], level: Level | None = None) -> None:
        """By default it is about the level that has had most of the player's time lately."""
        self.level = level or next(iter(levels_played(studied)), LEVELS["beginner"])
        self.games = [one for one in studied if one.level == self.level and one.is_under_way]
        self.diagnosis = diagnose([one.study for one in self.games])
        self._wins = [(one, one.study.account) for one in self.games if one.study.account]
        self._latest_wins = [win for _, win in self._wins[-RECENT_GAMES:]]
        self.style = usual_style(self._latest_wins)

    @cached_property
    def comparison(self) -> Comparison | None:
        return compare(self.level, self._latest_wins)

    @cached_property
    def costs(self) -> list[Cost]:
        field = field_of(self.level, self._latest_wins)
        has_peers = field and min(map(pace_of, self._latest_wins)) <= field.paces[1]
        peers_risk = field.gamble_risk if field and has_peers else 0
        studies = [one.study for one in self.games]
        return costs_of(studies, self.diagnosis.weaknesses, self.comparison, peers_risk)

    @cached_property
    def months(self) -> Months:
        wins = [(local_date(one.started), win) for one, win in self._wins]
        return by_month([(day, win) for day, win in wins if win.style == self.style])

    def payoffs(self, tries: Sequence[Try], techniques: Collection[str] = TAUGHT) -> list[str]:
        """A sentence for each of these techniques that goes better since it was drilled."""
        found = payoffs([(start_of(one.started), one.study) for one in self.games], tries)
        return [sentence for technique, sentence in found.items() if technique in techniques]

    def usual_win(self) -> Studied:
        """Of the latest, the one in the middle for its 3BV. There must be a `comparison`."""
        wins = [pair for pair in self._wins[-RECENT_GAMES:] if pair[1].style == self.style]
        return sorted(wins, key=lambda pair: pace_of(pair[1]))[len(wins) // 2][0]

    def case_of(self, cause: Cause) -> tuple[int, int] | None:
        """The latest game in which it cost something, and the step where it cost the most."""
        for one in reversed(self.games):
            study, step = one.study, None
            if isinstance(cause, Technique):
                step = next((m.step for m in study.moments if m.technique == cause), None)
            elif isinstance(cause, Part):
                step = study.account.worst_steps.get(cause) if study.account else None
            elif study.gambles.times:
                step = study.gambles.worst_step
            if step is not None:
                return one.game, step
        return None
