"""What the player has picked for their next game."""

from typing import NamedTuple

from minesweeper.engine.level import First, Kind, Level
from minesweeper.engine.shapes import SQUARE
from minesweeper.play import start
from minesweeper.play.session import Session
from minesweeper.records.record import Guesses
from minesweeper.storage.store import Store


class Choices(NamedTuple):
    level: Level
    kind: Kind
    first_dig: First
    guesses: Guesses

    @classmethod
    def of(cls, store: Store) -> "Choices":
        level, _ = start.last_choice(store)
        return cls(
            level, start.last_boards(store), start.last_first(store), start.last_guesses(store)
        )

    @property
    def boards(self) -> Kind:
        """The kind that was picked comes back with the opening."""
        return Kind.RANDOM if self.first_dig == First.SAFE else self.kind

    @property
    def differences(self) -> list[str]:
        """From the defaults, in a word or two each."""
        words = []
        if self.level.shape != SQUARE:
            words.append(self.level.shape)
        if self.boards != Kind.NORMAL:
            words.append(self.boards)
        if self.guesses != Guesses.LUCK:
            words.append(self.guesses)
        if self.first_dig != First.OPENING:
            words.append(f"{self.first_dig} dig")
        return words

    def new_game(self, store: Store, level: Level) -> Session:
        store.remember(level=level.name, shape=level.shape, kind=self.kind)
        kind = start.kind_to_deal(self.kind, self.first_dig)
        return start.new_game(store, level, kind, guesses=self.guesses)
