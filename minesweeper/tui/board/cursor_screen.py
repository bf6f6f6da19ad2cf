"""What the play screen and the lessons share: a cursor, and a mouse that makes moves."""

from collections.abc import Sequence
from functools import partial

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index
from minesweeper.engine.show import OPEN, UNMARKED
from minesweeper.notation.cell import Cell
from minesweeper.records.record import Entry
from minesweeper.tui.board.motion import MOTION_FRAME
from minesweeper.tui.board.mouse_buttons import Action, MouseButtons
from minesweeper.tui.board.page import Toggle
from minesweeper.tui.board.travel import HEADINGS, next_number, travel
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.styles import DIM, SELECTED
from minesweeper.tui.screen import IDLE_WAIT, RULES, Host, Screen
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import WHEEL, Button, Mouse, Phase


class CursorScreen(Screen):
    about = RULES
    in_competition = False  # As in ranked play, there is no flag mode and no flagging around.

    def __init__(self, host: Host, view: BoardView) -> None:
        super().__init__(host)
        self.view = view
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
    def game(self) -> Game:
        raise NotImplementedError

    def moves(self) -> Sequence[Entry]:
        return ()

    def _travel(self, command: Command) -> None:
        wrap = self.host.preferences.is_on("wrap")
        self.view.cursor = travel(self.game, self.view.cursor, command, wrap)

    def _next_number(self, step: int) -> None:
        self.view.cursor = next_number(self.game, self.view.cursor, self.moves(), step)

    def _switch_mode(self) -> None:
        self.host.preferences.flag_mode ^= True

    def mode_toggle(self) -> Toggle | None:
        if self.in_competition:
            return None
        on = self.host.preferences.flag_mode
        return (" click flags ", SELECTED) if on else (" click digs  ", DIM), self._switch_mode

    def _zoom(self, step: int) -> None:
        self.host.preferences.zoom = self.view.zoomed(step)

    def refresh(self) -> None:
        self._buttons = MouseButtons()
        self._off_board = False
        self.view.pressed = []

    def change_board(self, view: BoardView) -> None:
        """No press outlives the board that it was made on."""
        self.view = view
        self.refresh()
        self.host.drop_presses()

    def press(self, key: str) -> None:
        self.view.motion = None
        super().press(key)

    def mouse(self, mouse: Mouse) -> None:
        view, game = self.view, self.game
        view.motion = None
        if mouse.button in WHEEL:
            if mouse.modified and (step := -WHEEL[mouse.button][1]):
                self._zoom(step)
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
        flags_around = bool(cell and not self.in_competition and game.flag_targets(*cell))
        action = self._buttons.take(mouse, flag_waits=number and not flags_around)
        if cell and (action or self._buttons.intent):
            view.point_at(cell)
        view.pressed = self._would_open(cell) if cell and game.status == "playing" else []
        if cell and action and (number or action != Action.CHORD):
            flag_mode = self.host.preferences.flag_mode and not self.in_competition
            by_mode = flag_mode and game.opened and not number
            self.obey(Command.FLAG if action == Action.FLAG or by_mode else Command.DIG)

    def _would_open(self, cell: Cell) -> list[Index]:
        game, intent = self.game, self._buttons.intent
        index = game.grid.index(*cell)
        if intent in (Action.DIG, Action.CHORD) and game.show[index] in OPEN:
            return game.around(index, UNMARKED)
        return [index] if intent == Action.DIG and game.show[index] in UNMARKED else []

    def tick(self) -> float:
        return MOTION_FRAME if self.view.motion else IDLE_WAIT
