"""One try at a drill. As with a game's entries, tries are only ever added."""

from typing import Final, NamedTuple

from minesweeper.engine.shapes import SQUARE

OWN, RUSH = "own", "rush"
CLICKS: Final = "clicks"  # In place of a technique, for a drill in clicking.


class Try(NamedTuple):
    token: int  # Tells it from every other, in any store.
    at: int  # Seconds since 1970.
    position: str  # As .mine text with spaces for line ends, before any turn.
    technique: str
    rating: int
    solved: bool
    ms: int
    source: str  # OWN with a game's board and a step, RUSH with a token, or nothing.
    xp: int

    @property
    def shape(self) -> str:
        named = self.position.removeprefix("shape: ")
        return SQUARE if named == self.position else named.partition(" ")[0]

    @property
    def is_own(self) -> bool:
        return self.source.startswith(OWN)

    @property
    def is_rush(self) -> bool:
        return self.source.startswith(RUSH)
