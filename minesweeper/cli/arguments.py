"""Every command, option and example, as a table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from minesweeper.engine.cell import parse_cell
from minesweeper.engine.level import GRADES, First, Kind, parse_level
from minesweeper.engine.shapes import SHAPES, read_shape
from minesweeper.engine.sides import read_sides
from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.signs import board_signs, position_signs
from minesweeper.proofs.techniques import BY_NAME, TAUGHT
from minesweeper.records.player_name import read_name
from minesweeper.records.record import Guesses
from minesweeper.records.tries import CLICKS
from minesweeper.tui.drawing.themes import THEMES
from minesweeper.tui.settings.theme_files import theme_named


class Subcommand(NamedTuple):
    handler: str  # A module of this package and its function, loaded only when it runs.
    summary: str
    arguments: str  # Names in ARGUMENTS. What follows a colon only tells two of one name apart.
    examples: tuple[str, ...]


def _whole_number(text: str, lowest: int = -(10**40), highest: int = 10**40) -> int:
    try:
        number = int(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a whole number") from None
    if not lowest <= number <= highest:
        limit = f"at least {lowest:,}" if number < lowest else f"at most {highest:,}"
        raise InputError(f"it must be {limit}, not {quoted(text)}")
    return number


def _level(text: str) -> str:
    parse_level(text)
    return text


def _technique(name: str) -> str:
    if name.lower() == CLICKS:
        return CLICKS
    if name.lower() not in TAUGHT:
        raise InputError(f"{quoted(name)} is no technique; use {', '.join(TAUGHT)} or {CLICKS}")
    return BY_NAME[name.lower()]


def _need(name: str) -> str:
    if name.lower() not in TAUGHT:
        raise InputError(
            f"{quoted(name)} is no technique that a board can need; use {', '.join(TAUGHT)}"
        )
    return BY_NAME[name.lower()]


def _switch(does: str) -> dict[str, Any]:
    return {"action": "store_true", "help": does}


def _value(metavar: str, parse: Callable[[str], object], does: str, **more: Any) -> dict[str, Any]:
    return {"metavar": metavar, "type": parse, "help": does, **more}


def _choice(names: Sequence[str], does: str, **more: Any) -> dict[str, Any]:
    def parse(text: str) -> str:
        """The choice itself, which may be a member of an enum. argparse refuses any other word."""
        return next((name for name in names if name == text.lower()), text)

    return {"choices": list(map(str, names)), "type": parse, "help": does, **more}


_BOARD = "a file (text grid, MBF, RAWVF, replay), a board code, a link, or - for standard input"
_LEVEL = "beginner, intermediate, expert, or a size such as 30x16/99"
_FIRST = "keep the first cell clear (default), or its neighbours too"
_STYLES = ("rosetta", "classic", "spoken")
_COUNT = partial(_whole_number, lowest=1, highest=10**9)
_JOBS = partial(_COUNT, highest=256)
_PORT = partial(_whole_number, lowest=0, highest=65_535)
_DRILLS = partial(_COUNT, highest=1000)
ARGUMENTS = {
    "level": _value("LEVEL", _level, _LEVEL, nargs="?"),
    "board": _value("BOARD", str, _BOARD),
    "file": _value(
        "FILE",
        str,
        "a position (a .mine file, a paste, a link or a screenshot), or - for standard input",
    ),
    "file:optional": _value(
        "FILE",
        str,
        "a position or a screenshot (default: your unsaved one, or an empty board)",
        nargs="?",
    ),
    "shell": _choice(("bash", "zsh"), "the shell"),
    "--mines": _value("N", _COUNT, "the number of mines, where the file gives none"),
    "game": _value("GAME", str, "a stored game's id, `last`, or a replay file"),
    "destination": _value(
        "FILE", str, "a file or a folder (default: among the backups)", nargs="?"
    ),
    "source": _value("FILE", str, "a backup, a file that was set aside, or another games.db"),
    "paths": _value(
        "PATH", str, "replays, records, or folders, zip files and sets of them", nargs="+"
    ),
    "--ghost": _value(
        "GAME", str, "race a game on its board: a challenge, an id, `last`, or a file"
    ),
    "invite": _value("INVITE", str, "HOST:PORT/CODE, as the host's lobby shows it"),
    "--name": _value(
        "NAME", read_name, "what your friends see (default: the name you gave before)"
    ),
    "--mode": _choice(("race", "coop"), "each on their own board (default), or all on one"),
    "--bind": _value("ADDRESS", str, "listen only at this address of yours (default: at all)"),
    "--port": _value("N", _PORT, "listen on this port (default: 24680, or any that is free)"),
    "--format:game": _choice(
        ("record", "evf", "rawvf", "challenge"), "what to print (default: record)", default="record"
    ),
    "technique": _value(
        "TECHNIQUE", _technique, "such as 1-2, hole or count; `skills` lists them", nargs="?"
    ),
    "technique:train": _value(
        "TECHNIQUE",
        _technique,
        "such as 1-2 or hole, as `skills` lists them; or clicks, to click efficiently",
        nargs="?",
    ),
    "--level": _value("LEVEL", _level, f"{_LEVEL} (default: the one you play most)"),
    "--replace": _switch("go back to that backup; what it replaces is backed up first"),
    "--rush": _switch("three minutes of rising difficulty"),
    "--own": _switch("those from your own games that are due, and no others"),
    "--seed:drills": _value("N", _whole_number, "the same seed gives the same drills"),
    "--count:drills": _value("N", _DRILLS, "how many drills (default: 1, or up to 20 with --own)"),
    "--board": _value("BOARD", str, f"play this board: {_BOARD}"),
    "--shape": _value("SHAPE", read_shape, f"which cells touch: {', '.join(SHAPES)}"),
    "--random": _switch("a random board, which may need a guess"),
    "--no-guess": _switch("a board that never needs a guess"),
    "--logic": _choice(
        list(map(Kind, GRADES)), "the logic that a no-guess board needs (default: normal)"
    ),
    "--needs": _value(
        "TECHNIQUE", _need, "a no-guess board that needs this, such as 1-2-1, and nothing harder"
    ),
    "--seed": _value("N", _whole_number, "the same seed and start cell give the same board"),
    "--guesses": _choice(
        list(Guesses),
        "fair saves a forced guess; strict also punishes a needless one (default: luck). The "
        "board is then random, unless you give --logic or --board",
    ),
    "--daily": _switch("today's board, the same for everyone"),
    "--competition": _switch(
        "no hints, odds, undo, power-ups, pause, Tab, flagging from a number or flag mode"
    ),
    "--resume": _switch("continue the newest unfinished game"),
    "--learn": _switch("begin with the lessons"),
    "--style:drills": _choice(
        _STYLES, "drill line by line, in this style of `text`; spoken suits screen readers"
    ),
    "--style": _choice(
        _STYLES,
        "how cells are typed and shown (default: rosetta); spoken suits screen readers, and deals "
        "no-guess boards",
    ),
    "--start": _value("X,Y", parse_cell, "the safe first cell (default: the centre)"),
    "--count": _value("N", _COUNT, "how many boards (default: 1)"),
    "--format": _choice(("grid", "code", "mbf"), "what to print (default: grid)", default="grid"),
    "--output": _value("FILE", str, "write this file instead of printing; it must not exist yet"),
    "--signs": _value(
        "PAIRS",
        position_signs,
        "what the file's signs stand for, such as '?=H x=F': H hidden, F a flag, "
        "* a shown mine, or 0 to 8; 'empty=H' names a table's empty cells",
    ),
    "--signs:board": _value(
        "PAIRS",
        board_signs,
        "what the grid's signs stand for, such as 'x=* o=.': * a mine, . safe, "
        "S the start, or 0 to 8; 'empty=.' names a table's empty cells",
    ),
    "--open": _value(
        "SIDES",
        read_sides,
        "the sides past which the board may go on, such as top,left; or all, or none",
        action="extend",
    ),
    "--ignore-flags": _switch("count flags as hidden cells, not as mines"),
    "--json": _switch("print JSON"),
    "--csv": _switch("print CSV, a game a line"),
    "--games": _value("N", _COUNT, "how many games (default: 1000)"),
    "--jobs": _value("N", _JOBS, "processes (default: one for each core)"),
    "--first": _choice(
        list(First),
        "the first dig makes an opening (default), or is only safe, as in Arbiter; safe means a "
        "random board",
    ),
    "--first:bot": _choice((First.SAFE, First.OPENING), _FIRST),
    "--watch": _switch("play on the full screen"),
    "--ascii": _switch("draw with ASCII characters only"),
    "--theme": _value("NAME", theme_named, f"{', '.join(THEMES)}, or a theme of your own"),
}
LOOK = "--ascii --theme"
SUBCOMMANDS = {
    "play": Subcommand(
        "first_frame.play",
        "go straight into a game",
        "level --shape --random --logic --needs --first --guesses --seed --board --daily "
        f"--ghost --competition {LOOK}",
        (
            "expert",
            "expert --first safe --competition",
            "40x20/18% --logic hard",
            "intermediate --shape hex",
            "intermediate --needs 1-2-1",
            "--daily",
            "--board 9x9:4,2,m8f59d6b4bd4d78f428da8",
        ),
    ),
    "resume": Subcommand(
        "playing.resume", "continue the newest unfinished game", f"--competition {LOOK}", ("",)
    ),
    "host": Subcommand(
        "playing.host",
        "open a lobby for a race or co-op with friends",
        f"level --mode --shape --logic --board --bind --port --name {LOOK}",
        ("", "expert --mode coop", "intermediate --bind 127.0.0.1 --name Ann"),
    ),
    "join": Subcommand(
        "playing.join",
        "join a friend's lobby",
        f"invite --name {LOOK}",
        ("192.168.1.20:24680/K7M2QX9RTA", "localhost:24680/K7M2QX9RTA --name Bo"),
    ),
    "text": Subcommand(
        "playing.text",
        "play line by line, for pipes and screen readers",
        "level --shape --style --random --no-guess --logic --needs --first --guesses --seed "
        "--board --resume --learn",
        (
            "",
            "beginner --style classic --no-guess",
            "--style spoken",
            "--style spoken --learn",
            "--resume",
        ),
    ),
    "generate": Subcommand(
        "boards.generate",
        "print boards",
        "level --shape --random --logic --needs --seed --start --count --format --output",
        (
            "expert --seed 7 --start 4,4",
            "intermediate --count 10 --format code",
            "expert --format mbf --output board.mbf",
        ),
    ),
    "convert": Subcommand(
        "boards.convert",
        "print a board in another format",
        "board --format --signs:board --output",
        (
            "board.txt --format code",
            "game.avf --format mbf --output board.mbf",
            "paste.txt --signs 'x=* o=.'",
        ),
    ),
    "clicks": Subcommand(
        "clicks.clicks",
        "print the fewest clicks that clear a board",
        "board --signs:board --json",
        ("board.txt", "game.avf --json", "9x9:4,2,m8f59d6b4bd4d78f428da8"),
    ),
    "analyze": Subcommand(
        "analysis.analyze",
        "print the odds and the next move for a position",
        "file --shape --mines --open --signs --ignore-flags --json",
        (
            "position.mine",
            "shot.png --mines 99",
            "corner.txt --open right,bottom",
            "position.mine --ignore-flags --json",
            "paste.txt --signs '?=H x=F'",
        ),
    ),
    "edit": Subcommand(
        "playing.edit",
        "edit a position, with live odds and proofs",
        f"file:optional --shape --mines --open --signs {LOOK}",
        ("", "position.mine", "shot.png", "paste.txt --mines 99"),
    ),
    "stats": Subcommand(
        "stats.stats",
        "print results, best times, XP and rank",
        "--json --csv",
        ("", "--csv > games.csv"),
    ),
    "skills": Subcommand(
        "training.skills",
        "print where your time goes, and how you do at each technique",
        "--level --json",
        ("", "--level expert", "--json"),
    ),
    "train": Subcommand(
        "train.train",
        "drill your weaknesses",
        f"technique:train --shape --rush --style:drills {LOOK}",
        ("", "1-2", "clicks", "--rush", "--style spoken"),
    ),
    "puzzle": Subcommand(
        "training.puzzle",
        "print drills, with the answers apart",
        "technique --shape --own --seed:drills --count:drills --json",
        ("hole --count 5", "--own", "1-2-1 --seed 7 --json"),
    ),
    "replay": Subcommand(
        "playing.replay",
        "watch and step through a game",
        f"game {LOOK}",
        ("last", "12", "game.avf"),
    ),
    "review": Subcommand(
        "records.review", "judge each move of a game", "game --json", ("last", "game.avf --json")
    ),
    "export": Subcommand(
        "records.export",
        "print a finished game, as our record, a replay or a challenge",
        "game --format:game --name --output",
        ("last --output game.json", "12 --format evf --output game.evf", "last --format challenge"),
    ),
    "import": Subcommand(
        "importing.import_games",
        "store other programs' replays as your own history",
        "paths --json",
        ("~/replays", "a.avf b.evf --json"),
    ),
    "backup": Subcommand(
        "backups.backup", "write a copy of all your games", "destination", ("", "~/games-copy.db")
    ),
    "restore": Subcommand(
        "backups.restore",
        "merge in a backup, or another machine's games",
        "source --replace",
        ("~/games-copy.db", "laptop/games.db", "~/games-copy.db --replace"),
    ),
    "completion": Subcommand(
        "completion.completion",
        "print a shell's completion script",
        "shell",
        (
            "bash > ~/.local/share/bash-completion/completions/minesweeper",
            "zsh > ~/.zfunc/_minesweeper",
        ),
    ),
    "bot": Subcommand(
        "bot.bot",
        "let the solver play random boards",
        f"level --shape --games --seed --jobs --first:bot --json --watch {LOOK}",
        ("expert --games 2000 --seed 1", "expert --first opening --json", "intermediate --watch"),
    ),
}
