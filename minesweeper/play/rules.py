"""The rules that a player chooses to play by. They are not stored with the game."""

from typing import NamedTuple

from minesweeper.errors import InputError
from minesweeper.records.record import Move, Origin
from minesweeper.records.scoring import ASSISTANCE

_AIDS = {*ASSISTANCE, Move.FLAG_CHORD}
_MARKING = {Move.FLAG, Move.QUESTION, Move.FLAG_CHORD, Move.MISS_RIGHT, Move.AUTO_FLAG}
_OFF_TOGETHER = {
    Origin.RACE: (ASSISTANCE, "that is off in a race"),
    Origin.COOP: (ASSISTANCE - {Move.HINT, Move.ODDS}, "that is off in co-op"),
}


class ForbiddenMoveError(InputError):
    """The move was not made, and is no click."""


class PlayRules(NamedTuple):
    competition: bool = False
    no_flags: bool = False
    auto_flag: bool = False
    origin: Origin = Origin.DEALT  # Of the game.

    def refusal(self, move: Move) -> str:
        """Empty for a move that is allowed."""
        if self.no_flags and move in _MARKING:
            return 'flags are off: "No flags" is on in Options'
        if self.competition and move in _AIDS:
            return "that is off in competition"
        moves, reason = _OFF_TOGETHER.get(self.origin, (set(), ""))
        return reason if move in moves else ""

    @property
    def places_flags(self) -> bool:
        return self.auto_flag and not self.refusal(Move.AUTO_FLAG)

    @property
    def has_flag_mode(self) -> bool:
        return not (self.competition or self.no_flags)
