"""What waits to be saved. Saving is tried without waiting, and again until it works."""

import os
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import TYPE_CHECKING

from minesweeper.clock import Stopwatch
from minesweeper.config.paths import RESCUE_FILE
from minesweeper.errors import InputError
from minesweeper.phrases import counted
from minesweeper.records.scoring import Award
from minesweeper.storage.claims import Claims
from minesweeper.storage.database import Database
from minesweeper.storage.faults import BusyError, StorageError
from minesweeper.storage.rows import profile_number, set_profile
from minesweeper.storage.saver import Saver

if TYPE_CHECKING:
    from minesweeper.records.tries import Try
    from minesweeper.storage.rescue_file import RescueFile

_BRIEF_MS = 1000  # So long another process may hold the store before the player is told.
_PATIENCE_AT_EXIT = 1.0  # Seconds.


class Backlog:
    def __init__(self, database: Database, claims: Claims) -> None:
        self._database, self._claims = database, claims
        self.games: dict[Saver, RescueFile | None] = {}  # The one that was played last is last.
        self.choices: dict[str, str] = {}
        self.tries: list[Try] = []
        self.problem = ""  # Why saving fails.
        self._failing: Stopwatch | None = None

    def save(self, saver: Saver) -> None:
        self.games[saver] = self.games.pop(saver, None)
        self.catch_up()

    def leave(self, saver: Saver) -> None:
        """A game keeps its claim until it is stored, so that no other copy goes on from less."""
        saver.in_play = False
        if saver.game and saver not in self.games:
            self._claims.release(saver.game)

    def catch_up(self, hurry: bool = True) -> list[Saver]:
        """Returns the games that neither the store nor a rescue file holds."""
        try:
            for saver, file in list(self.games.items()):
                self._write(saver, file, hurry)
            if self.tries:
                from minesweeper.storage.training import add_tries

                self._database.write(partial(add_tries, self.tries), hurry)
                self.tries = []
            if self.choices:
                self._database.write(partial(set_profile, values=self.choices), hurry)
                self.choices = {}
        except StorageError as error:
            self._failing = self._failing or Stopwatch()
            unkept = [saver for saver in self.games if not self._rescue(saver)]
            brief = isinstance(error, BusyError) and self._failing.ms < _BRIEF_MS and hurry
            self.problem = "" if brief and not unkept else str(error)
            return unkept
        self.problem, self._failing = "", None
        return []

    def _write(self, saver: Saver, file: "RescueFile | None", hurry: bool) -> None:
        def work(db: Connection) -> tuple[int, Award | None]:
            if not file:
                return saver.write(db)
            # A kill may leave the file behind, and the next start must not store its game again.
            game, award = saver.write(db, profile_number(db, note := f"rescued {file.number}"))
            set_profile(db, {note: game})
            return game, award

        game, award = self._database.write(work, hurry)
        del self.games[saver]
        if saver.game and (saver.game != game or not saver.in_play):
            self._claims.release(saver.game)
        if saver.in_play:
            self._claims.take(game)
        saver.game, saver.award = game, award or saver.award
        if file:
            with suppress(OSError):
                os.remove(file.path)
            self._claims.release(file.number)
        if award:
            self._database.keep_safe()

    def _rescue(self, saver: Saver) -> bool:
        from minesweeper.storage.rescue_file import RescueFile

        file = self.games[saver] = self.games[saver] or RescueFile(self._database.folder)
        try:
            os.makedirs(self._database.folder, exist_ok=True)
            self._claims.take(file.number)
            file.keep(saver)
        except OSError:
            return False
        return True

    def take_in(self) -> None:
        """The rescue files of copies that have ended, the oldest first."""
        found = []
        with suppress(OSError):
            for entry in os.scandir(self._database.folder):
                digits = "".join(filter("0123456789".__contains__, entry.name))
                if digits and entry.name == RESCUE_FILE.format(digits):
                    found.append((entry.stat().st_mtime_ns, int(digits)))
        for _, number in sorted(found):
            from minesweeper.storage.rescue_file import RescueFile

            file = RescueFile(self._database.folder, number)
            try:
                if number < 2**31 and self._claims.take(number):
                    self._adopt(file)
            except InputError as error:
                aside = f"{file.path}.damaged"
                with suppress(OSError):
                    os.replace(file.path, aside)
                self._database.notices.append(f"{error}. It is set aside as {aside}.")
            except OSError:
                continue  # Another copy has just taken it in.
        if self.games:
            self.catch_up()

    def _adopt(self, file: "RescueFile") -> None:
        if not os.path.getsize(file.path):  # A full disk let it be made, and no more.
            os.remove(file.path)
            return
        saver = file.read()
        self.games[saver] = file
        if saver.game:
            self._claims.take(saver.game)

    def close(self) -> None:
        self._database.patience = _PATIENCE_AT_EXIT
        unkept = self.catch_up(hurry=False)
        if waiting := len(self.games) - len(unkept):
            self._database.notices.append(
                f"{counted(waiting, 'game')} could not be stored: {self.problem}. Nothing is lost: "
                f"the next start takes in the rescue files in {self._database.folder}."
            )
        if unkept:
            self._database.notices.append(
                f"{counted(len(unkept), 'game')} could not be saved: {self.problem}. No rescue "
                "file could be written either, so the moves since the last save are lost."
            )
        if self.tries:
            self._database.notices.append(
                f"{counted(len(self.tries), 'drill')} could not be saved: {self.problem}."
            )
        self.games, self.tries = {}, []
