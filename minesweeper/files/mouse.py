"""Mouse events, as the replay formats hold them: what they mean, and those for a game of ours."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.show import COVERED, FLAG, QUESTION
from minesweeper.errors import InputError
from minesweeper.files.clicking import Click, Replayer
from minesweeper.history.record import Move, Record, Result
from minesweeper.history.timeline import Timeline
from minesweeper.notation.cell import Cell

CELL_PIXELS = 16
_LEFT, _RIGHT, _BOTH = ("lc", "lr"), ("rc", "rr"), ("lc", "rc", "lr", "rr")
_BUTTONS = dict.fromkeys((Move.START, Move.DIG, Move.MISS), _LEFT)
_BUTTONS |= dict.fromkeys((Move.FLAG, Move.QUESTION, Move.FLAG_CHORD, Move.MISS_RIGHT), _RIGHT)
_NO_PLACE_FOR = {Move.UNDO: "an undo", Move.AUTO_FLAG: "flags that were placed for you"}
_NO_PLACE_FOR |= dict.fromkeys((Move.UNCOVER, Move.SHIELD), "a power-up")


class MouseEvent(NamedTuple):
    ms: int
    kind: str  # Left, right or middle, and then click or release.
    cell: Cell


def played(board: Board, events: Iterable[MouseEvent], marks: bool, started: str = "") -> Record:
    """With `marks`, a right click turns a flag into a question mark."""
    replayer = Replayer(board, started)
    game, held, chorded = replayer.timeline.game, set[str](), False
    wasted: list[Click] = []  # A right press that flags nothing may yet turn out to begin a chord.
    for ms, (button, phase), cell in ((ms, tuple(kind), cell) for ms, kind, cell in events):
        on_board, both, was_held = game.grid.contains(*cell), held == {"l", "r"}, button in held
        if button != "m":
            (held.add if phase == "c" else held.discard)(button)
        if phase == "c" and button == "r" and held == {"r"}:
            shown = game.at(*cell) if on_board else 0
            click = Click(
                ms, Move.QUESTION if marks and shown in (FLAG, QUESTION) else Move.FLAG, cell
            )
            replayer.play([click] if shown in COVERED else [])
            wasted = [] if shown in COVERED else [click]
        elif phase == "r" and (button == "m" or both):
            replayer.play([Click(ms, Move.CHORD, cell)] * on_board)
            wasted, chorded = wasted if button == "m" else [], chorded or button != "m"
        elif phase == "r" and was_held:
            replayer.play(wasted if button == "r" else [Click(ms, Move.DIG, cell)] * (not chorded))
            wasted = []
        chorded &= bool(held)
        if replayer.timeline.ending:
            break
    replayer.play(wasted)
    return replayer.record()


def events_of(record: Record, form: str) -> list[MouseEvent]:
    """Raises InputError where those events would not play the same game."""
    instead = "use --format record"
    for entry in record.entries:
        if entry.move in _NO_PLACE_FOR:
            raise InputError(f"{form} has no place for {_NO_PLACE_FOR[entry.move]}; {instead}")
    timeline = Timeline(record, 0)
    events = list(_events(timeline))
    ours = timeline.summary()
    theirs = Timeline(played(timeline.game.board, events, False)).summary()
    won_alike = (ours.result == Result.WON) == (theirs.result == Result.WON)
    if not won_alike or (ours.solved, ours.clicks) != (theirs.solved, theirs.clicks):
        raise InputError(f"{form} has no place for the rules of this game's text style; {instead}")
    return events


def _events(timeline: Timeline) -> Iterator[MouseEvent]:
    game = timeline.game
    outside = game.grid.width + 1, game.grid.height + 1
    for ms, move, cells, _ in timeline.record.entries:
        places = cells if move not in (Move.HINT, Move.ODDS, Move.MINES_MOVE) else ()
        if move == Move.FLAG_CHORD:
            places = tuple(map(game.grid.cell, game.flag_targets(*cells[0])))
        # We write no question marks, so taking one off is a click on nothing, as any miss is.
        erased = move == Move.QUESTION and game.at(*cells[0]) != FLAG
        if (not timeline.advance() or erased) and move in _BUTTONS:
            places = (outside,)
        yield from (
            MouseEvent(ms, kind, cell) for cell in places for kind in _BUTTONS.get(move, _BOTH)
        )
        if timeline.ending:
            return


def pixels(cell: Cell) -> tuple[int, int]:
    """Its middle."""
    return CELL_PIXELS * cell[0] - CELL_PIXELS // 2, CELL_PIXELS * cell[1] - CELL_PIXELS // 2
