"""Work is counted in steps, not seconds, so that an answer never depends on the machine."""

import math

DEFAULT_BUDGET = 750_000


class OverBudgetError(Exception):
    pass


class Budget:
    def __init__(self, steps: float | None) -> None:
        self._limit = math.inf if steps is None else steps
        self.spent = 0.0

    @property
    def left(self) -> float:
        return self._limit - self.spent

    def spend(self, steps: float) -> None:
        self.spent += steps
        if self.spent > self._limit:
            raise OverBudgetError
