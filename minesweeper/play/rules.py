"""The rules that a player chooses to play by. They are not stored with the game."""

from typing import NamedTuple

from minesweeper.errors import InputError
from minesweeper.records.record import Move
from minesweeper.records.scoring import ASSISTANCE

_AIDS = {*ASSISTANCE, Move.FLAG_CHORD}
_MARKING = {Move.FLAG, Move.QUESTION, Move.FLAG_CHORD, Move.MISS_RIGHT, Move.AUTO_FLAG}


class ForbiddenMoveError(InputError):
    """The move was not made, and is no click."""


class PlayRules(NamedTuple):
    competition: bool = False
    no_flags: bool = False
    auto_flag: bool = False

    def refusal(self, move: Move) -> str:
        """Empty for a move that is allowed."""
        if self.no_flags and move in _MARKING:
            return 'flags are off: "No flags" is on in Options'
        if self.competition and move in _AIDS:
            return "that is off in competition"
        return ""

    @property
    def places_flags(self) -> bool:
        return self.auto_flag and not self.refusal(Move.AUTO_FLAG)

    @property
    def has_flag_mode(self) -> bool:
        return not (self.competition or self.no_flags)
