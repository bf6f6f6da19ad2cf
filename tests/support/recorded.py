"""Answers that must not change by accident, kept as text beside their test."""

import os


def check_recorded(path, lines):
    """After a change that is meant, run the test with RECORD=1 and read the diff."""
    assert lines, f"there is nothing to record in {path.name}, so its test would prove nothing"
    if os.environ.get("RECORD"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    assert lines == path.read_text("utf-8").splitlines()
