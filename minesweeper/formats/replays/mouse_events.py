"""What the replay formats share: mouse events played into a record, and a record as such events."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import STANDARD, Rules
from minesweeper.engine.level import GRADES, Kind
from minesweeper.engine.shapes import check_square
from minesweeper.engine.show import COVERED, FLAG, OPEN, QUESTION
from minesweeper.errors import InputError
from minesweeper.records.record import (
    FRIENDS_MOVES,
    Entry,
    Flaw,
    Guesses,
    Move,
    Origin,
    Record,
    Result,
)
from minesweeper.records.timeline import Timeline

CELL_PIXELS = 16
MARKS_TOGGLED = "mt"  # The kind of event that turns question marks on or off.
_MISSES = {Move.DIG: Move.MISS, Move.CHORD: Move.MISS_CHORD}
_MISSES |= dict.fromkeys((Move.FLAG, Move.QUESTION), Move.MISS_RIGHT)
_LEFT, _RIGHT, _BOTH = ("lc", "lr"), ("rc", "rr"), ("lc", "rc", "lr", "rr")
_BUTTONS = dict.fromkeys((Move.START, Move.DIG, Move.MISS), _LEFT)
_BUTTONS |= dict.fromkeys((Move.FLAG, Move.QUESTION, Move.FLAG_CHORD, Move.MISS_RIGHT), _RIGHT)
_NO_PLACE_FOR = {Move.UNDO: "an undo", Move.AUTO_FLAG: "flags that were placed for you"}
_NO_PLACE_FOR |= dict.fromkeys((Move.UNCOVER, Move.SHIELD), "a power-up")
_NO_PLACE_FOR |= dict.fromkeys(FRIENDS_MOVES, "a friend's moves")
_NO_PLACE_FOR[Move.LIFE] = "a mine that ended nothing"


class Mode(IntEnum):
    """By EVF's numbers. We never write its standard mode, on which rankings are played."""

    UPK = 1  # The player could know the board.
    CHEAT = 2
    # Also for a first dig that was only safe, as no other mode has random boards.
    OPENING_START = 4
    NO_GUESS = 5


class MouseEvent(NamedTuple):
    ms: int
    kind: str  # As RAWVF names it: a button (l, r, m, or s for Shift and left), then c or r.
    cell: Cell


class Click(NamedTuple):
    ms: int
    move: Move
    cell: Cell  # It may be off the board.


class Replayer:
    """Plays clicks on our own engine. One that changes nothing is stored as a miss."""

    def __init__(self, board: Board, rules: Rules = STANDARD) -> None:
        self.timeline = Timeline(
            Record(board.level, Kind.RANDOM, Origin.IMPORTED, "", [], board, rules)
        )

    def play(self, ms: int, move: Move, cell: Cell) -> None:
        timeline, grid = self.timeline, self.timeline.game.grid
        if timeline.ending:
            return
        entries, miss, ms = timeline.record.entries, _MISSES.get(move, move), max(timeline.ms, ms)
        if not grid.contains(*cell):
            move, cell = miss, (max(1, min(cell[0], grid.width)), max(1, min(cell[1], grid.height)))
        entries.append(Entry(ms, move, (cell,)))
        if not timeline.advance():
            entries[-1] = Entry(ms, miss, (cell,))

    def finish(self, started: str = "", ms: int = 0, flaw: Flaw = Flaw.NONE) -> Timeline:
        """The clock may have run on until `ms`. The board starts at the first dig, if safe."""
        timeline, board = self.timeline, self.timeline.game.board
        entries = timeline.record.entries
        if entries and ms > timeline.ms:
            entries[-1] = entries[-1]._replace(ms=ms)
            timeline.ending = timeline.ending and timeline.ending._replace(ms=ms)
        first = next((entry.cells[0] for entry in entries if entry.move == Move.DIG), None)
        board = Board.from_bits(board.grid, board.bits, None if first in board.mines else first)
        timeline.record = timeline.record._replace(board=board, started=started, flaw=flaw)
        return timeline


class _Mouse(Replayer):
    """Turns presses and releases into the moves that they made in a ranked program."""

    def __init__(self, board: Board, rules: Rules, marks: bool, left_chords: bool) -> None:
        super().__init__(board, rules)
        self._marks, self._left_chords = marks, left_chords
        self._held = set[str]()
        self._shifted = False
        self._chorded = False  # The button that is still down has done its work.
        self.wasted: Click | None = None  # A right press that flags nothing may yet begin a chord.

    def take(self, event: MouseEvent) -> None:
        button = event.kind[0].replace("s", "l")
        if event.kind == MARKS_TOGGLED:
            self._marks = not self._marks
        elif event.kind == "mr":
            self._chord(event)
        elif button != "m" and event.kind.endswith("c"):
            self._press(button, event)
        elif button in self._held:
            self._release(button, event)

    def _shown(self, cell: Cell) -> int | None:
        game = self.timeline.game
        return game.at(*cell) if game.grid.contains(*cell) else None

    def _press(self, button: str, event: MouseEvent) -> None:
        self._held.add(button)
        if button == "l":
            self._shifted = event.kind == "sc"
        if self._held == {"r"}:
            shown = self._shown(event.cell)
            move = Move.QUESTION if self._marks and shown in (FLAG, QUESTION) else Move.FLAG
            self.wasted = None if shown in COVERED else Click(event.ms, move, event.cell)
            if not self.wasted:
                self.play(event.ms, move, event.cell)

    def _release(self, button: str, event: MouseEvent) -> None:
        is_chord = self._held == {"l", "r"}
        if is_chord:
            self._chord(event)
        elif button == "r" and self.wasted:
            self.play(*self.wasted)
        elif button == "l" and not self._chorded:
            if self._shifted or (self._left_chords and self._shown(event.cell) in OPEN):
                self._chord(event)
            else:
                self.play(event.ms, Move.DIG, event.cell)
        self._held.remove(button)
        self._chorded, self.wasted = is_chord, None

    def _chord(self, event: MouseEvent) -> None:
        if self._shown(event.cell) is not None:
            self.play(event.ms, Move.CHORD, event.cell)


def played(
    board: Board,
    events: Iterable[MouseEvent],
    marks: bool = False,
    left_chords: bool = False,
    rules: Rules = STANDARD,
) -> Record:
    """With `marks`, a right click turns a flag into a question mark. With `left_chords`, a left
    click on an open cell is a chord."""
    mouse = _Mouse(board, rules, marks, left_chords)
    for event in events:
        mouse.take(event)
        if mouse.timeline.ending:
            break
    if mouse.wasted:
        mouse.play(*mouse.wasted)
    return mouse.finish().record


def mode_of(timeline: Timeline) -> Mode:
    record = timeline.record
    if timeline.assisted or record.guesses != Guesses.LUCK:
        return Mode.CHEAT
    if record.board_may_be_known or timeline.flaw:
        return Mode.UPK
    return Mode.NO_GUESS if record.kind in GRADES else Mode.OPENING_START


def events_of(record: Record, form: str) -> list[MouseEvent]:
    """Raises InputError where those events would not play the same game."""
    instead = "use --format record"
    check_square(record.level.shape, form, instead)
    for entry in record.entries:
        if entry.move in _NO_PLACE_FOR:
            raise InputError(f"{form} has no place for {_NO_PLACE_FOR[entry.move]}; {instead}")
    timeline = Timeline(record, 0)
    events = list(_events(timeline))
    ours = timeline.summary()
    theirs = Timeline(played(timeline.game.board, events)).summary()
    result = ours.result if timeline.ending else Result.UNFINISHED
    # Taking off a question mark is written as an idle click, so that count may differ.
    same_clicks = ours.clicks._replace(idle=0) == theirs.clicks._replace(idle=0)
    if theirs.result != result or ours.solved != theirs.solved or not same_clicks:
        raise InputError(f"{form} has no place for the rules of this game; {instead}")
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
        changed = timeline.advance()
        if move in _BUTTONS and (erased or not changed):
            places = (outside,)
        for cell in places:
            for kind in _BUTTONS.get(move, _BOTH):
                yield MouseEvent(ms, kind, cell)
        if timeline.ending:
            return


def pixels(cell: Cell) -> tuple[int, int]:
    """Its middle."""
    return CELL_PIXELS * cell[0] - CELL_PIXELS // 2, CELL_PIXELS * cell[1] - CELL_PIXELS // 2
