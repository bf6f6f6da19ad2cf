"""The bot playing on the full screen."""

from collections.abc import Iterator

from minesweeper.bot import turn_after
from minesweeper.engine.board import Board
from minesweeper.engine.cell import cell_name
from minesweeper.engine.game import Game
from minesweeper.engine.show import HIDDEN
from minesweeper.phrases import percent
from minesweeper.play.background import ask
from minesweeper.play.hints import NO_ANSWER
from minesweeper.tui.board.page import draw_page
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import DIM, PLAIN
from minesweeper.tui.play.playback import SPEED, PacedScreen
from minesweeper.tui.screen import IDLE_WAIT, Host
from minesweeper.tui.settings.keymap import Command

_DIG_MS, _GUESS_MS, _RESULT_MS = 40, 700, 1500


class WatchScreen(PacedScreen):
    def __init__(self, host: Host, boards: Iterator[Board]) -> None:
        super().__init__(host)
        self._won = self._played = 0
        self._words = ""
        self._script = self._play(boards)
        self._due = next(self._script)

    def _play(self, boards: Iterator[Board]) -> Iterator[int]:
        """Make the moves, yielding how long to show each."""
        for board in boards:
            assert board.start
            game = self._game = Game(board)
            self.set_view(BoardView(board.grid, board.start))
            game.reveal(*board.start)
            while game.status == "playing":
                yield from self._turn(game)
            self._played += 1
            if game.status == "won":
                self._won += 1
            self._words = f"The bot {game.status}."
            yield _RESULT_MS

    def _turn(self, game: Game) -> Iterator[int]:
        job = self.own(ask(game.position, turn_after))
        while not job.done:
            yield _DIG_MS
        if not (turn := job.result):
            self._words = NO_ANSWER.text
            yield _RESULT_MS
            return
        for cell in turn.mines:
            if game.at(*cell) == HIDDEN:
                game.flag(*cell)
        for cell in turn.cells:
            if game.at(*cell) == HIDDEN:
                self.view.cursor = cell
                risk = percent(turn.risk)
                guess = f"Nothing is safe. Guessing {cell_name(cell)}, at {risk} risk."
                self._words = guess if turn.risk else "Digging what is proven safe."
                yield _GUESS_MS if turn.risk else _DIG_MS
                game.reveal(*cell)

    def tick(self) -> float:
        stopwatch = self.stopwatch
        if stopwatch.running and stopwatch.ms >= self._due:
            self._due = next(self._script, _RESULT_MS) + stopwatch.ms
        wait = (self._due - stopwatch.ms) / 1000 / stopwatch.speed
        return max(0.0, min(IDLE_WAIT, wait)) if stopwatch.running else IDLE_WAIT

    def draw(self, frame: Frame) -> None:
        words = [(self._words, PLAIN), (f"Won {self._won} of {self._played}", DIM)]
        names = "Bot", self._game.board.level.title
        page = self.page(names, words, *SPEED, (Command.QUIT, "quit"))
        draw_page(frame, self.view, self._game, Overlay(), page)
