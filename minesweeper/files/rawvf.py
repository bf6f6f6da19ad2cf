"""RAWVF, the replay format that is text."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from minesweeper import __version__
from minesweeper.clock import moment_of, stamp_of
from minesweeper.engine.board import Board
from minesweeper.errors import InputError, quoted
from minesweeper.files.mouse import CELL_PIXELS, MouseEvent, events_of, pixels, played
from minesweeper.history.record import Record
from minesweeper.history.timeline import Timeline
from minesweeper.notation.limits import check_size
from minesweeper.notation.lines import FILLER, Line, find_cells, lines_of, read_rows
from minesweeper.phrases import counted

_MAX_HEADER_LINES = 200
_SIZES = ("width", "height", "mines")
_MOST_CLICKS = 150_000
# A time, a kind, perhaps a column and a row, and the pointer's place in pixels.
_CLICK = re.compile(r"^[ \t]*+(-?[0-9.]++)[ \t]++([lrm][cr])\b(.*)", re.M)
_PLACE = re.compile(r"[-0-9 \t]*+\([ \t]*+(-?[0-9]{1,9})[ \t,]++(-?[0-9]{1,9})[ \t]*+\)")


def _field(line: Line) -> tuple[str, str]:
    name, _, value = line.text.partition(":")
    return name.strip(FILLER).lower(), value.strip(FILLER)


def looks_like_rawvf(text: str) -> bool:
    lines = islice(lines_of(text), _MAX_HEADER_LINES)
    return any(":" in line.text and _field(line)[0] in ("width", "rawvf_version") for line in lines)


def read_rawvf(text: str, moves: bool) -> Board | Record:
    """A board alone, where no click follows it or its `moves` are not wanted."""
    board, head = _read_head(text)
    if not moves:
        return board
    marks = head.get("marks", "").lower() in ("on", "1", "true")
    record = played(
        board,
        _events(text.replace("\r\n", "\n").replace("\r", "\n")),
        marks,
        _date(head.get("timestamp", "")),
    )
    return record if record.entries else board


def _date(text: str) -> str:
    """Programs write seconds or microseconds since 1970, ISO 8601, or day.month.year."""
    if re.fullmatch("[0-9]{9,16}", text):
        return stamp_of(int(text[:10]))
    text = re.sub(
        r"^(\d\d)[./](\d\d)[./](\d{4})[. ]*(\d\d:\d\d:\d\d)?.*",
        lambda m: f"{m[3]}-{m[2]}-{m[1]} {m[4] or '00:00'}",
        text[:40],
    )
    return stamp_of(moment_of(text))


def _events(text: str) -> Iterator[MouseEvent]:
    for count, match in enumerate(_CLICK.finditer(text)):
        place, time = _PLACE.match(match[3]), re.fullmatch(r"-?[0-9]{1,8}(\.[0-9]{0,9})?", match[1])
        if not (place and time) or count > _MOST_CLICKS:
            fault = (
                "too many clicks" if place and time else "a click looks like 1.25 lc 3 2 (40 24)"
            )
            raise InputError(f"line {text.count(chr(10), 0, match.start()) + 1}: {fault}")
        cell = int(place[1]) // CELL_PIXELS + 1, int(place[2]) // CELL_PIXELS + 1
        yield MouseEvent(round(1000 * float(match[1])), match[2], cell)


def write_rawvf(record: Record) -> str:
    events, timeline = events_of(record, "RAWVF"), Timeline(record)
    summary, board = timeline.summary(), timeline.game.board
    head = {"RawVF_Version": "Rev5", "Program": f"minesweeper {__version__}"}
    head |= {"Timestamp": record.started} if record.started else {}
    head |= {name.capitalize(): str(size) for name, size in board.level._asdict().items()}
    head |= {"Marks": "Off", "Time": f"{summary.seconds:.3f}", "BBBV": str(summary.three_bv)}
    lines = [*(f"{name}: {value}" for name, value in head.items()), "Board:"]
    lines += [str(board).replace(".", "0").replace("S", "0"), "Events:"]
    for ms, kind, (x, y) in events:
        lines.append("{:.3f} {} {} {} ({} {})".format(ms / 1000, kind, x, y, *pixels((x, y))))
    return "\n".join(lines)


def _read_head(text: str) -> tuple[Board, dict[str, str]]:
    lines, head = lines_of(text), {}
    stated: dict[str, int] = {}
    for line in islice(lines, _MAX_HEADER_LINES):
        name, value = _field(line)
        head[name] = value
        if name == "board":
            break
        if name in _SIZES:
            if not re.fullmatch("[0-9]{1,9}", value):
                raise line.error(f"{name} should be a whole number, not {quoted(value)}")
            stated[name] = int(value)
    else:
        raise InputError("this RAWVF has no Board: line")
    if missing := [name for name in _SIZES if name not in stated]:
        raise line.error(f"no {missing[0].capitalize()}: line comes before the board")
    width, height, count = (stated[name] for name in _SIZES)
    check_size(width, height)
    # The events that follow have lower-case words; `Events:` itself may be missing.
    grid = takewhile(lambda row: not re.search("[A-Za-z]{2}", row.text), lines)
    rows = read_rows(grid, "*012345678", "a RAWVF board has * for a mine and 0 for a safe cell")
    if len(rows) != height or len(rows[0].text) != width:
        found = f"{len(rows[0].text) if rows else 0}x{len(rows)}"
        raise line.error(f"the board is {found}, but the header says {width}x{height}")
    mines = find_cells(rows, "*")
    if len(mines) != count:
        raise line.error(
            f"the board has {counted(len(mines), 'mine')}, but the header says {count}"
        )
    return Board(width, height, mines), head
