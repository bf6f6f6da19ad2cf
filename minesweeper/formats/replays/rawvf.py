"""RAWVF, the replay format that is text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile

from minesweeper import __version__
from minesweeper.clock import moment_of, stamp_of
from minesweeper.engine.board import Board
from minesweeper.engine.game import STANDARD, Rules
from minesweeper.engine.limits import check_size
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.lines import FILLER, Line, cells_of, find_cells, lines_of, read_rows
from minesweeper.formats.replays.mouse_events import (
    CELL_PIXELS,
    MARKS_TOGGLED,
    Mode,
    MouseEvent,
    events_of,
    mode_of,
    pixels,
    played,
)
from minesweeper.phrases import counted
from minesweeper.records.record import Flaw, Record, Result
from minesweeper.records.timeline import Timeline

_MAX_HEADER_LINES = 200
_NUMBERS = ("width", "height", "mines", "squaresize")
_MOST_CLICKS = 150_000
# A line such as `1.25 lc 3 2 (40 24)`: the time, the kind, and the rest.
_CLICK = re.compile(r"^[ \t]*+(-?[0-9.]++)[ \t]++([lrms][cr]|mt)\b(.*)", re.M | re.I)
# That rest: perhaps a column and a row, and then the pointer's place in pixels.
_PLACE = re.compile(r"[-0-9 \t]*+\([ \t]*+(-?[0-9]{1,9})[ \t,]++(-?[0-9]{1,9})[ \t]*+\)")
_RESULTS = dict.fromkeys(("won", "win"), Result.WON)
_RESULTS |= dict.fromkeys(("lost", "loss", "boom", "blast"), Result.LOST)
# An event that states the result, such as `4.0 won`.
_END = re.compile(rf"^[ \t]*+[0-9.]++[ \t]++({'|'.join(_RESULTS)})[ \t]*+$", re.M | re.I)
_ONCE_A_GAME = re.compile(r"^[ \t]*+(board|width)[ \t]*+:", re.M | re.I)
_CELLS = "*012345678"
# Under these options a click does something that we can't play.
_OTHER_RULES = ("Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag")
_DAY_FIRST = r"(?P<day>\d\d?)[./](?P<month>\d\d?)[./](?P<year>\d{4})"
_YEAR_FIRST = r"(?P<year>\d{4})[./](?P<month>\d\d?)[./](?P<day>\d\d?)"
_TIME = r"(?:[., ]+(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?)?"

Head = dict[str, str]  # By each field's name in lower case.


def _field(line: Line) -> tuple[str, str]:
    name, _, value = line.text.partition(":")
    return name.strip(FILLER).lower(), value.strip(FILLER)


def looks_like_rawvf(text: str) -> bool:
    if ":" not in text:
        return False  # A board in hex may have a longer line than `lines_of` takes.
    lines = islice(lines_of(text), _MAX_HEADER_LINES)
    return any(":" in line.text and _field(line)[0] in ("width", "rawvf_version") for line in lines)


def read_rawvf(text: str, moves: bool) -> Board | Record:
    """A board alone, where no click follows it or its `moves` are not wanted."""
    board, head = _read_head(text)
    if not moves:
        return board
    for option in _OTHER_RULES:
        if _is_on(head, option.lower()):
            raise InputError(f"it was played with {option} on, a rule that this game lacks")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    names = [name.lower() for name in _ONCE_A_GAME.findall(text)]
    if len(names) > len(set(names)):
        raise InputError("it holds a second board; give each game a file of its own")
    record = _played(board, head, text, _rules(head))
    if not record.entries:
        return board
    _check_result(record, head, text)
    if head.get("mode", "").lower().startswith(("upk", "cheat")):
        record = record._replace(flaw=Flaw.KNOWN_BOARD)
    return record


def _rules(head: Head) -> Rules:
    """In Llamasweeper an opening takes off the flags that it reaches."""
    return Rules(flags_stop_floods=not head.get("program", "").lower().startswith("llamasweeper"))


def _played(board: Board, head: Head, text: str, rules: Rules) -> Record:
    events = _events(text, int(head.get("squaresize", CELL_PIXELS)))
    marks = _is_on(head, "marks") or _is_on(head, "questionmarks")
    record = played(board, events, marks, _is_on(head, "superclick"), rules)
    return record._replace(started=_date(head.get("timestamp", "")))


def misreadings_of(text: str) -> Iterator[Record]:
    """The game as earlier releases stored it, which importing the file again must replace."""
    with suppress(InputError):
        if looks_like_rawvf(text):
            (board, head), text = _read_head(text), "\n".join(text.splitlines())
            if _rules(head) != STANDARD:
                yield _played(board, head, text, STANDARD)  # Release cc62041 knew no other rules.
            yield _first_misreading(board, head, text)


def _first_misreading(board: Board, head: Head, text: str) -> Record:
    """Release 8654b87 knew no SquareSize, SuperClick, sc or mt, nor a date's one-digit parts."""
    events = _events(text, CELL_PIXELS)
    known = (event for event in events if event.kind[0] != "s" and event.kind != MARKS_TOGGLED)
    date = head.get("timestamp", "")
    if dotted := re.match(r"\d\d[./]\d\d[./]\d{4}([. ]*\d\d:\d\d:\d\d)?", date):
        date = dotted[0]
    elif re.match(_DAY_FIRST, date) or re.match(_YEAR_FIRST, date):
        date = ""
    return played(board, known, _is_on(head, "marks"))._replace(started=_date(date))


def _is_on(head: Head, option: str) -> bool:
    return head.get(option, "").lower() in ("on", "1", "true")


def _check_result(record: Record, head: Head, text: str) -> None:
    """The head may state it, and so may an event."""
    word = head.get("status", "").lower()
    if word not in _RESULTS and (end := _END.search(text)):
        word = end[1].lower()
    stated = _RESULTS.get(word)
    if stated and stated != Timeline(record).summary().result:
        outcome = "win" if stated == Result.WON else "loss"
        raise InputError(f"the clicks in this RAWVF replay do not reach its stated {outcome}")


def _date(text: str) -> str:
    """Programs write seconds or a finer count since 1970, ISO 8601, or a date with dots."""
    if re.fullmatch("[0-9]{9,16}", text):
        return stamp_of(int(text[:10]))
    if match := re.match(_DAY_FIRST + _TIME, text) or re.match(_YEAR_FIRST + _TIME, text):
        parts = {name: int(digits) for name, digits in match.groupdict("0").items()}
        text = "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}".format_map(parts)
    return stamp_of(moment_of(text[:40]))


def _events(text: str, square_size: int) -> Iterator[MouseEvent]:
    """The pixels say where, as some writers count columns from 0 and others from 1."""

    def refusal(match: re.Match[str], fault: str) -> InputError:
        return Line(text.count("\n", 0, match.start()) + 1, "").error(fault)

    for count, match in enumerate(_CLICK.finditer(text)):
        if count > _MOST_CLICKS:
            raise refusal(match, "too many clicks")
        kind, place = match[2].lower(), _PLACE.match(match[3])
        if kind == MARKS_TOGGLED:
            yield MouseEvent(0, kind, (0, 0))
        elif place and re.fullmatch(r"-?[0-9]{1,8}(\.[0-9]*)?", match[1]):
            cell = int(place[1]) // square_size + 1, int(place[2]) // square_size + 1
            yield MouseEvent(round(1000 * float(match[1])), kind, cell)
        else:
            raise refusal(match, "a click looks like 1.25 lc 3 2 (40 24)")


def write_rawvf(record: Record) -> str:
    events, timeline = events_of(record, "RAWVF"), Timeline(record)
    summary, board = timeline.summary(), timeline.game.board
    head = {"RawVF_Version": "Rev5", "Program": f"minesweeper {__version__}"}
    if record.started:
        head["Timestamp"] = record.started
    head |= {"Width": str(board.width), "Height": str(board.height), "Mines": str(len(board.mines))}
    head |= {"Marks": "Off", "Time": f"{summary.seconds:.3f}", "BBBV": str(summary.three_bv)}
    if timeline.ending:
        head["Status"] = summary.result
    if (mode := mode_of(timeline)) in (Mode.UPK, Mode.CHEAT):
        head["Mode"] = mode.name.capitalize()
    lines = [*(f"{name}: {value}" for name, value in head.items()), "Board:"]
    lines += [str(board).replace(".", "0").replace("S", "0"), "Events:"]
    for ms, kind, (x, y) in events:
        left, top = pixels((x, y))
        lines.append(f"{ms / 1000:.3f} {kind} {x} {y} ({left} {top})")
    return "\n".join(lines)


def _head_length(lines: list[Line]) -> int | None:
    """The head ends with its Board: line or, if it has none, before the first row."""
    names = [_field(line)[0] for line in lines]
    if "board" in names:
        return names.index("board") + 1
    rows = (count for count, line in enumerate(lines) if not cells_of(line.text).strip(_CELLS))
    return next(rows, None)


def _read_head(text: str) -> tuple[Board, Head]:
    lines, head = lines_of(text), Head()
    first_lines = list(islice(lines, _MAX_HEADER_LINES))
    length = _head_length(first_lines)
    for line in first_lines[:length]:
        name, value = _field(line)
        head[name] = value
        if name in _NUMBERS and not re.fullmatch("[0-9]{1,9}", value):
            raise line.error(f"{name} should be a whole number, not {quoted(value)}")
        if name == "shape" and value.lower() != SQUARE:
            raise line.error(f"RAWVF holds only {SQUARE} boards, and this says {quoted(value)}")
        if name == "squaresize" and not int(value):
            raise line.error("a square can't be 0 pixels wide")
    if not length:
        raise InputError("this RAWVF has no Board: line, and no rows of cells after its header")
    rest = chain(first_lines[length:], lines)
    for name in ("width", "height"):
        if name not in head:
            raise line.error(f"no {name.capitalize()}: line comes before the board")
    width, height = int(head["width"]), int(head["height"])
    check_size(width, height)
    # The events that follow have lower-case words; `Events:` itself may be missing.
    grid = takewhile(lambda row: not re.search("[A-Za-z]{2}", row.text), rest)
    rows = read_rows(grid, _CELLS, "a RAWVF board has * for a mine and 0 for a safe cell")
    if len(rows) != height or len(rows[0].text) != width:
        found = f"{len(rows[0].text) if rows else 0}x{len(rows)}"
        raise line.error(f"the board is {found}, but the header says {width}x{height}")
    mines = find_cells(rows, "*")
    if "mines" in head and len(mines) != int(head["mines"]):
        raise line.error(
            f"the board has {counted(len(mines), 'mine')}, but the header says {head['mines']}"
        )
    return Board(width, height, mines), head
