"""What games, drills and the editor share: a cursor, and a mouse that makes moves."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import OFF_THE_BOARD, Index, indices_of
from minesweeper.engine.show import CLOSED, FLAG, OPEN, UNMARKED, selector
from minesweeper.play.rules import PlayRules
from minesweeper.records.record import Entry, Move
from minesweeper.tui.board.board_screen import BoardScreen
from minesweeper.tui.board.motion import MOTION_FRAME
from minesweeper.tui.board.mouse_buttons import Action, MouseButtons
from minesweeper.tui.board.page import Toggle
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.themes import DIM, SELECTED
from minesweeper.tui.screen import Host
from minesweeper.tui.settings.keymap import DIAGONALS, Command
from minesweeper.tui.terminal.events import WHEEL, Button, Mouse, Phase

_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0))
_STEPS = (Command.UP, Command.DOWN, Command.LEFT, Command.RIGHT)
_RUNS = (Command.RUN_UP, Command.RUN_DOWN, Command.RUN_LEFT, Command.RUN_RIGHT)
_EDGES = (Command.EDGE_UP, Command.EDGE_DOWN, Command.EDGE_LEFT, Command.EDGE_RIGHT)
_IS_UNMARKED, _IS_NUMBER = selector(UNMARKED), selector(OPEN[1:])

HEADINGS = dict(zip(_STEPS + _RUNS + _EDGES, _DIRECTIONS * 3, strict=True))
HEADINGS |= dict(zip(DIAGONALS, ((-1, -1), (1, -1), (-1, 1), (1, 1)), strict=True))


def travel(game: Game, cursor: Cell, command: Command, wrap: bool, top_left: Cell) -> Cell:
    """`top_left` says where the edges are drawn."""
    grid = game.grid
    x, y = cursor
    dx, dy = HEADINGS[command]
    if dx and dy and grid.shape.is_staggered:
        near = grid.step_from(grid.index(x, y), (dx / 2, dy))
        if near != OFF_THE_BOARD:
            return grid.cell(near)

    def ahead(steps: int) -> Cell:
        return (x + steps * dx - 1) % grid.width + 1, (y + steps * dy - 1) % grid.height + 1

    if command not in _RUNS + _EDGES:
        if wrap or grid.shape.wraps:
            return ahead(1)
        return max(1, min(grid.width, x + dx)), max(1, min(grid.height, y + dy))
    length, behind = (grid.width, x - top_left[0]) if dx else (grid.height, y - top_left[1])
    to_edge = behind % length if dx + dy < 0 else length - 1 - behind % length
    if command in _RUNS:
        started_open = game.at(x, y) in OPEN
        for steps in range(1, length if grid.shape.wraps else to_edge):
            if (game.at(*ahead(steps)) in OPEN) != started_open:
                return ahead(steps)
    return ahead(to_edge)


def next_number(game: Game, cursor: Cell, moves: Sequence[Entry], step: int) -> Cell:
    """Through the numbers with work left, outwards from the last move. It uses no logic.

    Without flags, a number is done once it has as many hidden neighbours as it counts. It is passed
    over only where the player has dug beside it, and so has looked at it.
    """
    grid = game.grid
    numbers, unmarked = (grid.bits(game.show.translate(t)) for t in (_IS_NUMBER, _IS_UNMARKED))
    wanted = numbers & grid.grow(unmarked)
    if FLAG not in game.show:
        dug = bytearray(grid.size)
        for entry in moves:
            if entry.move == Move.DIG:
                dug[grid.index(*entry.cells[0])] = 1
        done = grid.bits(game.numbers_counting(CLOSED)) & grid.grow(grid.bits(dug))
        if wanted & ~done:
            wanted &= ~done
    last = next((entry.cells[0] for entry in reversed(moves) if entry.cells), (1, 1))
    here = grid.index(*cursor)
    stops = list(indices_of(grid.mask(wanted)))
    stops.sort(key=partial(grid.distance, grid.index(*last)))
    if not stops:
        return cursor
    if here in stops:
        return grid.cell(stops[(stops.index(here) + step) % len(stops)])
    return grid.cell(stops[0] if step > 0 else stops[-1])


class CursorScreen(BoardScreen):
    play_rules = PlayRules()  # A game has its session's.

    def __init__(self, host: Host, view: BoardView) -> None:
        super().__init__(host)
        self.set_view(view)
        self._buttons = MouseButtons()
        self._off_board = False  # The left button went down off the board, and so makes no move.
        self.on(Command.NEXT, partial(self._next_number, 1))
        self.on(Command.PREVIOUS, partial(self._next_number, -1))
        for command in HEADINGS:
            self.on(command, partial(self._travel, command))
        self.on(Command.FLAG_MODE, self._switch_mode)
        self.on(Command.ZOOM_IN, partial(self._zoom, 1))
        self.on(Command.ZOOM_OUT, partial(self._zoom, -1))

    @property
    @abstractmethod
    def game(self) -> Game: ...

    def moves(self) -> Sequence[Entry]:
        return ()

    def _travel(self, command: Command) -> None:
        wrap = self.host.preferences.is_on("wrap")
        view = self.view
        view.cursor = travel(self.game, view.cursor, command, wrap, view.top_left)

    def _next_number(self, step: int) -> None:
        self.view.cursor = next_number(self.game, self.view.cursor, self.moves(), step)

    def waste_click(self, miss: Move, cell: Cell) -> None:
        """A click that can do nothing there, and still counts, as in an imported game."""

    def _switch_mode(self) -> None:
        self.host.preferences.flag_mode = not self.host.preferences.flag_mode

    def mode_toggle(self) -> Toggle | None:
        if not self.play_rules.has_flag_mode:
            return None
        on = self.host.preferences.flag_mode
        return (" click flags ", SELECTED) if on else (" click digs  ", DIM), self._switch_mode

    def _zoom(self, step: int) -> None:
        zoom = self.view.zoomed(step)
        if zoom != self.host.preferences.zoom:
            self.host.preferences.zoom = zoom
            self.host.store.remember(zoom=str(zoom))

    def refresh(self) -> None:
        self._buttons = MouseButtons()
        self._off_board = False
        self.view.pressed = []

    def change_board(self, view: BoardView) -> None:
        """No press outlives the board that it was made on."""
        self.set_view(view)
        self.refresh()
        self.host.drop_presses()

    def press(self, key: str) -> None:
        self.view.motion = None
        super().press(key)

    def mouse(self, mouse: Mouse) -> None:
        view, game = self.view, self.game
        view.motion = None
        if mouse.button in WHEEL:
            _, down = WHEEL[mouse.button]
            if mouse.modified and down:
                self._zoom(-down)
            else:
                view.scroll(mouse.button)
            return
        cell = view.cell_at(mouse.x, mouse.y)
        if mouse.button == Button.LEFT:
            if mouse.phase == Phase.PRESS or (mouse.phase == Phase.RELEASE and not self._off_board):
                self._off_board = not cell and not self._buttons.held
            if self._off_board:
                self._off_board = mouse.phase != Phase.RELEASE
                view.jump_on_the_map(mouse.x, mouse.y)
                return
        number = bool(cell and game.at(*cell) in OPEN)
        flags_around = bool(cell and not self.play_rules.competition and game.flag_targets(*cell))
        action = self._buttons.take(mouse, flag_waits=number and not flags_around)
        if cell and (action or self._buttons.intent):
            view.point_at(cell)
        view.pressed = self._would_open(cell) if cell and game.status == "playing" else []
        if cell and action:
            self._click(cell, action)

    def _click(self, cell: Cell, action: Action) -> None:
        if action == Action.FLAG:
            self.obey(Command.FLAG)
        elif self.game.at(*cell) in OPEN:
            if self._chords(action):
                self.obey(Command.DIG)
            else:
                self.waste_click(Move.MISS, cell)
        elif action == Action.CHORD:
            self.waste_click(Move.MISS_CHORD, cell)
        else:
            by_mode = self.host.preferences.flag_mode and self.play_rules.has_flag_mode
            self.obey(Command.FLAG if by_mode and self.game.opened else Command.DIG)

    def _chords(self, action: Action | None) -> bool:
        if action == Action.DIG:
            return self.host.preferences.is_on("left_click_chords")
        return action == Action.CHORD

    def _would_open(self, cell: Cell) -> list[Index]:
        game, intent = self.game, self._buttons.intent
        index = game.grid.index(*cell)
        if game.show[index] in OPEN and self._chords(intent):
            return game.around(index, UNMARKED)
        return [index] if intent == Action.DIG and game.show[index] in UNMARKED else []

    def tick(self) -> float:
        wait = super().tick()
        return MOTION_FRAME if self.view.motion else wait
