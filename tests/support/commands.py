"""Running the real program through pipes, and the boards that many tests share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = [sys.executable, "-m", "minesweeper"]
SAMPLES = Path(os.environ.get("MINESWEEPER_SAMPLES", ROOT.parent / "shared" / "data"))

# The start opens all but the right-hand column below the top two rows.
# (4,3) and (4,4) are provably mines, and (5,3) and (5,4) provably safe.
SMALL = "S....\n.....\n...*.\n...*.\n"
# After the start, (1,1) and (1,2) hold one mine, and nothing can tell which.
COIN_FLIP = "*..S\n....\n"


def environment(**changes):
    # Compiled once for all the short runs, and not into the source tree.
    cache = os.path.join(sys.prefix, "pycache")
    base = {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": None, "PYTHONPYCACHEPREFIX": cache}
    merged = os.environ | base | {"PYTHONUNBUFFERED": None} | changes
    return {name: value for name, value in merged.items() if value is not None}


def run(*arguments, stdin="", status=0, program=PROGRAM, **options):
    result = subprocess.run(
        [*program, *arguments],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=environment(),
        timeout=120,
        **options,
    )
    result.out, result.err = (
        data.decode("utf-8", "replace").replace("\r\n", "\n")
        for data in (result.stdout, result.stderr)
    )
    assert "Traceback" not in result.err
    assert result.returncode == status, result.err
    return result


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).out)


def text_game(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*PROGRAM, "text", *arguments], env=environment(), text=True, **pipes)


def read_until(process, words):
    assert any(words in line for line in iter(process.stdout.readline, ""))


def need_toollib():
    """Its Windows build needs a system library that Wine 8 lacks."""
    return pytest.importorskip("ms_toollib", exc_type=ImportError)


def reference_data(name):
    """Third-party samples. They are not part of the project, so most clones lack them."""
    path = SAMPLES / name
    if not path.exists():
        pytest.skip("the third-party samples are absent; MINESWEEPER_SAMPLES names their folder")
    return path


def reference_table(name):
    head, *rows = (line.split("\t") for line in reference_data(name).read_text().splitlines())
    return [dict(zip(head, row, strict=True)) for row in rows]
