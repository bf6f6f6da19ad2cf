"""Saving and reading the player's games, tries and profile."""

import os
from contextlib import suppress
from sqlite3 import Connection

from minesweeper.clock import Stopwatch, seconds_since_1970
from minesweeper.config.claims import Claims
from minesweeper.config.paths import data_folder
from minesweeper.engine.level import Level
from minesweeper.errors import InputError
from minesweeper.phrases import counted, sentence
from minesweeper.records.record import Record, Result
from minesweeper.records.scoring import GameRow
from minesweeper.records.stored import StoredGame, record_of
from minesweeper.records.timeline import Timeline
from minesweeper.records.tries import Try
from minesweeper.storage import rows
from minesweeper.storage.backups import DAILY, Seen, is_unseen, owe_a_backup, seen_files
from minesweeper.storage.daily_backup import DailyBackup
from minesweeper.storage.database import Database, T, Work
from minesweeper.storage.faults import BusyError, StorageError
from minesweeper.storage.log import Log
from minesweeper.storage.old_stores import move_rescue_files_to
from minesweeper.storage.recover import take_in_backups, take_in_logs
from minesweeper.storage.rows import Fact, Progress
from minesweeper.storage.saver import Saver

_WRITE_EVERY_MS = 1000  # So often a game in play goes from the log to games.db.


class Store:
    """Reading may raise StorageError. Saving never does, and never waits.

    Each change goes to the log at once. It then waits in memory until games.db has taken it.
    """

    def __init__(self, folder: str | None = None) -> None:
        self.folder = folder or data_folder()
        self.claims = Claims(self.folder)
        self.database = Database(self.folder, self.claims)
        self.notices = self.database.notices  # What the player is yet to be told.
        self.backups_folder = self.database.backups.folder
        self.log = Log(self.backups_folder, self.database.path, self.claims)
        self._waiting_games: list[Saver] = []  # The one that was played last is last.
        self._waiting: list[Try | Fact] = []
        self._since_writing = Stopwatch()
        self._failure: StorageError | None = None
        self._has_changed = False
        self._has_told_of_one_copy = False
        self.backup = DailyBackup(self.database, self.claims)
        self._xp = 0

    def open(self) -> None:
        """Take in what a kill, a full disk or an older games.db has left outside."""
        folder = self.backups_folder
        if os.path.isdir(folder) and not os.access(folder, os.R_OK | os.X_OK):
            self.notices.append(f"You have no permission to read the backups in {folder}.")
        with suppress(StorageError):  # It is told by the first use that fails.
            try:
                self.notices += move_rescue_files_to(self.log, self.folder, self.database.read)
                self.take_in()
            except StorageError as error:
                self.database.work_in_memory(error)

    def take_in(self) -> None:
        database, backups = self.database, self.database.backups
        seen = database.read(seen_files, Seen())
        unseen = [path for path in backups.paths(DAILY) if is_unseen(seen, path)]
        logs = {
            path: size
            for path, size in backups.logs().items()
            if is_unseen(seen, path, size) and self.claims.is_free(os.path.basename(path))
        }
        if not (unseen or logs):
            return

        def work(db: Connection) -> int:
            lacked = take_in_backups(db, unseen, database.show_mending, self.notices)
            return lacked + take_in_logs(db, logs, self.notices)

        if lacked := database.write(work):
            self.notices.append(
                f"The file of your games lacked {counted(lacked, 'game')}, now put back. "
                "To go back to a backup on purpose, use `minesweeper restore FILE --replace`."
            )

    def close(self) -> None:
        """Leave every game in games.db, and in the log or a backup too."""
        database = self.database
        database.in_play = False
        self.backup.finish()
        if database.problem and self.log.problem:
            self.notices.append(f"The latest changes could not be saved: {database.problem}.")
        elif self._has_changed or database.in_doubt or self._is_backup_owed():
            database.return_to_the_file()
            self._leave_two_copies()
        self.log.close()
        database.return_to_the_file()
        self._waiting_games, self._waiting, self._failure = [], [], None
        self._has_changed = False
        self.claims.close()

    def _is_backup_owed(self) -> bool:
        with suppress(StorageError):
            is_owed = self.database.read(self.database.backups.is_owed, False, hurry=True)
            return is_owed and not self.database.problem
        return False

    def _leave_two_copies(self) -> None:
        try:
            self._write(self._write_tries_and_facts)  # Unlike a game in play, it waits and mends.
            self._write_games()
            self.log.close()
            self.take_in()
        except StorageError as error:
            if self.log.problem:
                self.notices.append(f"The latest changes could not be saved: {error}.")
            elif self._has_changed:
                self.notices.append(
                    f"{sentence(error)} Nothing is lost: the next start takes your games in from "
                    f"the log in {self.backups_folder}."
                )
            return
        try:
            self.backup.make_if_due()
        except BusyError:
            return  # The other window makes it.
        except StorageError as error:
            self._tell_of_one_copy(error)

    def _tell_of_one_copy(self, cause: object) -> None:
        if not self._has_told_of_one_copy:
            self._has_told_of_one_copy = True
            self.notices.append(f"Your games are saved, but not backed up: {cause}.")

    def begin_play(self) -> None:
        """From now on keys are waiting, so another process gets little time."""
        self.database.in_play = True

    def show_mending_with(self, show: Progress) -> Progress:
        """Returns what showed it until now."""
        before, self.database.show_mending = self.database.show_mending, show
        return before

    def take_notices(self) -> list[str]:
        notices = self.notices[:]
        del self.notices[: len(notices)]  # A thread may have added one meanwhile.
        return notices

    @property
    def problem(self) -> str:
        """What to tell the player while games.db takes nothing."""
        cause = self._failure or self.database.problem
        is_brief = isinstance(cause, BusyError) and self._since_writing.ms < 2 * _WRITE_EVERY_MS
        if cause and self.log.problem:
            return f"Your play is not being saved: {cause}."
        if cause and not is_brief:
            return f"Your play is kept only in the log for now: {cause}."
        return ""

    # Saving

    def save(self, saver: Saver) -> None:
        self.log.add_moves(saver)
        self.claims.take(saver.uid)
        saver.touched = int(1000 * seconds_since_1970())
        if not (self._waiting_games or self._waiting):
            self._since_writing = Stopwatch()
        self._waiting_games = [*(s for s in self._waiting_games if s is not saver), saver]
        self._has_changed = True
        has_ended = saver.timeline.game.status != "playing"
        is_urgent = has_ended or not (saver.game and saver.in_play) or bool(self.log.problem)
        self.catch_up(is_urgent)
        if has_ended:
            self.log.sync()
            self.backup.begin_if_due()

    def unsaved_games(self) -> list[Saver]:
        """Those that can go on although games.db lacks their latest moves, the newest first."""
        self.catch_up(now=True)
        return [s for s in reversed(self._waiting_games) if s.timeline.game.status == "playing"]

    def leave(self, saver: Saver) -> None:
        """A game keeps its claim until it is stored, so that no other copy goes on from less."""
        saver.in_play = False
        if saver.timeline.game.status == "playing" and saver.touched:
            self.save(saver)
        if saver not in self._waiting_games:
            self.claims.release(saver.uid)

    def add(self, change: Try | Fact) -> None:
        self.log.add(change)
        if isinstance(change, Try) or change.name.startswith(rows.LESSON):
            self.log.sync()
        self._waiting.append(change)
        self._has_changed = True
        self.catch_up(now=True)

    def remember(self, **choices: str) -> None:
        for name, value in choices.items():
            self.add(Fact(name, value, int(1000 * seconds_since_1970())))

    def pass_lesson(self, title: str) -> None:
        self.add(Fact(rows.LESSON + title))

    def catch_up(self, now: bool = False) -> None:
        """Try to write what waits: `now`, or once it has waited a second."""
        if not (now or self._failure or self._since_writing.ms >= _WRITE_EVERY_MS):
            return
        if (self._waiting or self._waiting_games) and not self.database.in_play:
            self.backup.finish()  # It holds the file, and no key is waiting.
        try:
            if self._waiting:
                self._write(self._write_tries_and_facts, hurry=True)
                self._waiting = []
            self._write_games()
        except StorageError as error:
            self._failure = error
        else:
            self._failure = None

    def _write(self, work: Work[T], hurry: bool = False) -> T:
        """For what is in the log too, unless that can't be written."""

        def write(db: Connection) -> T:
            result = work(db)
            if self.log.problem:
                owe_a_backup(db)
            return result

        result = self.database.write(write, hurry)
        if self.log.problem and not self.database.problem:
            self._tell_of_one_copy(self.log.problem)
        return result

    def _write_tries_and_facts(self, db: Connection) -> None:
        for change in self._waiting:
            if isinstance(change, Try):
                rows.put_try(db, change)
            else:
                rows.put_fact(db, change)

    def _write_games(self) -> None:
        while self._waiting_games:
            saver = self._waiting_games[0]
            game, award = self._write(saver.write, hurry=True)
            saver.game, saver.award = game.id, award or saver.award
            if not (saver.in_play and game.resumable):
                self.log.add(game)
            if not saver.in_play:
                self.claims.release(saver.uid)
            del self._waiting_games[0]

    def write_and_log(self, work: Work[list[StoredGame | Fact]]) -> None:
        """For a change that can wait for games.db. `work` returns what it wrote."""

        def write(db: Connection) -> None:
            for change in work(db):  # Before the commit, so that no kill leaves just one copy.
                self.log.add(change)

        self.catch_up(now=True)
        self._write(write)
        self._has_changed = True
        if self.database.problem and self.log.problem:
            raise StorageError(self.database.problem)

    def abandon(self, game_id: int) -> None:
        def work(db: Connection) -> list[StoredGame | Fact]:
            if not (game := rows.find_game(db, "id", game_id)):
                return []
            result = game.result if game.has_ended else Result.ABANDONED
            return [rows.write_game(db, game._replace(result=result, resumable=0))]

        self.write_and_log(work)

    # Reading

    def read(self, work: Work[T], empty: T, hurry: bool = False) -> T:
        """`empty` is the answer for a new player."""
        self.catch_up(now=True)
        return self.database.read(work, empty, hurry or self._is_locked_out())

    def _is_locked_out(self) -> bool:
        """A screen may read many times, and must not wait at each."""
        return self.database.in_play and bool(self.problem) and isinstance(self._failure, BusyError)

    def select(self, clause: str, *values: object) -> list[GameRow]:
        return self.read(lambda db: list(rows.select_games(db, clause, *values)), [])

    def games(self) -> list[GameRow]:
        """All but practice, the oldest first. Ids alone don't say that, once stores are merged."""
        games = self.read(rows.select_all_games, list[GameRow]())
        listed = (row for row in games if row.origin != "practice")
        return sorted(listed, key=lambda row: (row.started, row.id))

    def recent(self, count: int, skip: int = 0) -> list[GameRow]:
        return self.select("ORDER BY touched DESC, id DESC LIMIT ? OFFSET ?", count, skip)

    def resumable(self, count: int) -> list[GameRow]:
        return self.select("WHERE resumable ORDER BY touched DESC, id DESC LIMIT ?", count)

    def daily_games(self) -> list[GameRow]:
        return self.select("WHERE day IS NOT NULL ORDER BY day, started, id")

    def daily_streak(self) -> int:
        return self.read(rows.daily_streak, 0)

    def latest_wins(self, count: int, level: Level | None = None) -> list[GameRow]:
        """Those that were won alone and unaided, on a new board."""
        wins = "result = 'won' AND origin NOT IN ('practice', 'race', 'coop')"
        wins += " AND NOT (assisted OR repeated)"
        if level:
            wins += " AND (width, height, mines, shape) = (?, ?, ?, ?)"
        ids = f"SELECT id FROM games WHERE {wins} ORDER BY started DESC, id DESC LIMIT ?"
        return self.select(f"WHERE id IN ({ids})", *(level or ()), count)

    def row(self, game: int) -> GameRow:
        for row in self.select("WHERE id = ?", game) if game < 2**63 else ():
            return row
        raise InputError(f"there is no game {game}; `minesweeper stats` lists the latest")

    def _stored(self, game_id: int) -> StoredGame:
        self.row(game_id)
        if game := self.read(lambda db: rows.find_game(db, "id", game_id), None):
            return game
        raise InputError(f"game {game_id} is damaged; `minesweeper restore FILE` can mend it")

    def load(self, game_id: int) -> Record:
        return record_of(self._stored(game_id))

    def load_by_uid(self, uid: str) -> Record:
        for row in self.select("WHERE uid = ?", uid):
            return self.load(row.id)
        raise InputError("that game is no longer stored")

    def saver_of(self, game_id: int) -> Saver:
        """To go on with a stored game."""
        game = self._stored(game_id)
        return Saver(Timeline(record_of(game)), game.clock, game.id, game.uid)

    def xp(self) -> int:
        self._xp = self.read(rows.total_xp, 0)
        return self._xp

    def xp_at_once(self) -> int:
        """Or as it last stood, if it can't be read now."""
        with suppress(StorageError):
            self._xp = self.database.read(rows.total_xp, 0, hurry=True)
        return self._xp

    def is_used_to_counters(self) -> bool:
        return bool(self.recall(rows.USED_TO_COUNTERS.name))

    def tries(self, since: int | None = None) -> list[Try]:
        """Drills can be played even if nothing can be read."""
        stored: list[Try] = []
        with suppress(StorageError):
            stored = self.read(lambda db: rows.select_tries(db, since), [])
        return [*stored, *(one for one in self._waiting if isinstance(one, Try))]

    def _facts(self, prefix: str) -> dict[str, str]:
        stored: list[Fact] = []
        with suppress(StorageError):
            stored = self.read(lambda db: rows.select_facts(db, prefix), [])
        facts = [*stored, *(fact for fact in self._waiting if isinstance(fact, Fact))]
        return {fact.name: fact.value for fact in facts}

    def recall(self, name: str) -> str:
        return self._facts(name).get(name, "")

    def lessons(self) -> list[str]:
        """The titles of those that are passed."""
        names = self._facts(rows.LESSON)
        return [name.removeprefix(rows.LESSON) for name in names if name.startswith(rows.LESSON)]
