"""Stop the work on a store at its nth step, which is a statement or a change to a file.

python -m tests.support.interruptions SCENARIO FOLDER [FILE] kills the scenario at each step in
turn, each time in a copy of the folder.
"""

import errno
import os
import re
import shutil
import sqlite3
import sys
from contextlib import ExitStack, contextmanager
from unittest import mock

from minesweeper.formats.load import load_record
from minesweeper.storage import copies, schema
from minesweeper.storage.backups import owe_a_backup
from minesweeper.storage.store import Store
from tests.support.stores import SAMPLES, copy_folder, import_records

READ = re.compile(r"\s*SELECT|PRAGMA \w+$")


@contextmanager
def at_step(number, stop, reads_too=True):
    """Gives a list, which is left empty if the work has no such step."""
    steps, stopped = iter(range(10**9)), []

    def step(sql):
        if next(steps) == number:
            stopped.append(number)
            stop(sql)

    def watched(function, sql):
        def call(*arguments, **options):
            is_read = sql and len(arguments) > 1 and READ.match(arguments[1])
            if reads_too or not is_read:
                step(sql)
            return function(*arguments, **options)

        return call

    class Watched(sqlite3.Connection):
        execute = watched(sqlite3.Connection.execute, True)
        executemany = watched(sqlite3.Connection.executemany, True)
        commit = watched(sqlite3.Connection.commit, True)

        def __exit__(self, *error):
            try:
                if not error[0]:
                    self.commit()
            finally:
                self.rollback()

    def connect(path, real=sqlite3.connect, **options):
        is_a_file = path != ":memory:" and not options.get("uri")
        return real(path, factory=Watched if is_a_file else sqlite3.Connection, **options)

    with ExitStack() as stack:
        stack.enter_context(mock.patch("sqlite3.connect", connect))
        for module, name in [(os, "replace"), (os, "remove"), (os, "fsync"), (shutil, "copyfile")]:
            stack.enter_context(
                mock.patch.object(module, name, watched(getattr(module, name), False))
            )
        yield stopped


def fill_the_disk(sql):
    if not sql:
        raise OSError(errno.ENOSPC, "No space left on device")
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise error


@contextmanager
def later_schema(*statements):
    schema.MIGRATIONS.append(
        statements or ("CREATE TABLE notes (text)", "CREATE INDEX n ON games (ms)")
    )
    try:
        yield
    finally:
        schema.MIGRATIONS.pop()


def back_up(store):
    store.database.write(owe_a_backup)
    store.close()


SCENARIOS = {
    "open": lambda store: (store.open(), store.close()),
    "restore": lambda store, path: copies.restore(store, path, float, replace=False),
    "import": lambda store: import_records(store, load_record(str(SAMPLES / "record-v1.json"))),
    "back-up": back_up,
}


def kill_at_each_step(scenario, folder, *arguments):
    for number in range(10_000):
        copy = copy_folder(folder, f"{folder}-{number}")
        if not (child := os.fork()):
            # A kill before a read leaves the same files as one before the next write.
            with at_step(number, lambda _: os._exit(9), reads_too=False):
                SCENARIOS[scenario](Store(copy), *arguments)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        print(copy, flush=True)
        if status != 9:
            return status
    return 1


if __name__ == "__main__":
    sys.exit(kill_at_each_step(*sys.argv[1:]))
