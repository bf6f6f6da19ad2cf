"""The worst inputs that we know of, at the size limit."""

import subprocess
import tempfile
import time
from pathlib import Path

from minesweeper import generate
from minesweeper.formats.replays.record_json import write_record
from minesweeper.records.record import Entry, Record
from tests.scripts.benchmarks.tools import report
from tests.support.commands import PROGRAM, environment

SIZE = 19_900_000


def filled(piece, head="", tail=""):
    return head + piece * ((SIZE - len(head) - 100) // len(piece.encode())) + tail


def inputs():
    board = generate("255x255/9000", seed=1, no_guess=False)
    cells = sorted(board.mines)
    entries = [Entry(n, "flag", (cells[n % 9000],)) for n in range(550_000)]
    record = write_record(Record(board.level, "random", "dealt", "", entries, board))
    head = record[: record.index('"entries"')] + '"entries": ['
    rawvf = "Width: 3\nHeight: 1\nMines: 1\nBoard:\n0*0\n0 lc (0 0)\n0 lr (0 0)\n"
    yield "a long record", record
    yield "a record of undos", filled('[0,"undo",[]],', head, '[0,"undo",[]]]}')
    yield "a record of empty lists", filled("[],", head, "[]]}")
    yield "a record of one entry", filled("[1,1],", head + '[0,"uncover",[', "[1,1]]]]}")
    yield (
        "a record of unlike entries",
        head + ",".join(f'[0,"dig",[[1,1]],"{n}"]' for n in range(700_000)) + "]}",
    )
    yield "RAWVF clicks", filled("1 rc (40 8)\n1 rr (40 8)\n", rawvf)
    yield "RAWVF moves", filled("1 mv (40 8)\r\n", rawvf, "💣")
    for piece in (
        "\r",
        "\r\n",
        "```\n",
        " ",
        ".",
        "*\n",
        "[",
        "[[1,",
        "||:one:||",
        "\ufdfa",
        "a:",
        "9x9:",
    ):
        yield f"only {piece!r}", filled(piece, tail="💣")
    for piece in (
        ". ",
        "a ",
        "[1 ",
        "1x",
        "\ufdfa",
        ":",
        "| ",
        "%41",
        "/",
        "* a ",
        "0 x ",
        "1 ",
        "x",
        "00 ",
        "b=1&m=",
        "http://",
        "analysis=a ",
        "-",
    ):
        yield f"long lines of {piece!r}", (piece * (39_000 // len(piece)) + "\n") * 7
        yield f"many lines of {piece!r}", (piece * (990 // len(piece)) + "x\n") * 290
    for piece in ("09 ", "b=1&m=0 ", "m=1&m=2&", "[", "%25", "analysis=edea", "www."):
        yield f"a paste of {piece!r}", piece * (490_000 // len(piece))
    rows = (
        " ".join(
            str(board.numbers[board.grid.index(x, y)]) if (x, y) not in board.mines else "*"
            for x in range(1, 256)
        )
        for y in range(1, 256)
    )
    ruler = " ".join(map(str, range(1, 256)))
    yield (
        "labels all round",
        "\n".join([ruler, *(f"{y} {row} {y}" for y, row in enumerate(rows, 1)), ruler]),
    )


def measure():
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for name, text in inputs():
            (path := Path(folder, "input")).write_text(text, "utf-8", newline="")
            for command in ("convert", "analyze", *["export"] * ("RAWVF" in name)):
                began = time.perf_counter()
                with subprocess.Popen(
                    ["/usr/bin/time", "-f", "%M", *PROGRAM, command, path],
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    env=environment(),
                    text=True,
                ) as process:
                    errors = process.communicate()[1]
                assert "Traceback" not in errors, errors
                found.append(
                    (
                        time.perf_counter() - began,
                        int(errors.split()[-1]) / 1024,
                        f"{command}, {name}",
                    )
                )
    for seconds, _, name in sorted(found)[-5:]:
        report(name, seconds, "s", 3)
    for _, megabytes, name in sorted(found, key=lambda one: one[1])[-3:]:
        report(name, megabytes, "MB", 300)
