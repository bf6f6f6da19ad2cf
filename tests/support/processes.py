"""Linux's view of the processes that a test has started."""

import os
import time
from contextlib import suppress
from pathlib import Path


def _status(pid):
    """The state and the parent, or None for a process that is gone."""
    with suppress(OSError):
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return state, int(parent)
    return None


def is_running(pid):
    return (status := _status(pid)) is not None and status[0] != "Z"


def children_of(parent):
    pids = sorted(int(name) for name in os.listdir("/proc") if name.isdigit())
    return [pid for pid in pids if (status := _status(pid)) and status[1] == parent]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
