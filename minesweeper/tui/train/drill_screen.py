"""What the course and the trainer share: drills that are dealt, answered and explained."""

from abc import abstractmethod
from functools import partial

from minesweeper.coach.remarks import Remark, Role
from minesweeper.drills.answer import Answer
from minesweeper.drills.drill import Drill
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game, still
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE
from minesweeper.play.background import Job
from minesweeper.play.start import needing_game
from minesweeper.proofs.techniques import Technique
from minesweeper.school.pupil import level_needing
from minesweeper.school.round import WHAT_COUNTS
from minesweeper.tui.board.cursor_screen import CursorScreen
from minesweeper.tui.board.page import Keys, Page, draw_page
from minesweeper.tui.board.proof_view import faces_of, keep_whole, remark_lines
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, draw_reminders, draw_text, is_roomy
from minesweeper.tui.play.game import PlayScreen
from minesweeper.tui.screen import BACK, POLL, Host, Screen
from minesweeper.tui.settings.keymap import Command

_BLANK = Position.from_text("2x1x1\nHH")


def offer_board(screen: Screen, technique: Technique | None, shape: str) -> list[Paragraph]:
    """Give the screen a key for a board that needs the technique. Returns the words for it."""
    host = screen.host
    level = level_needing(host.store, technique, shape)
    if not (technique and level) or host.listener:  # In a lobby, no other game may begin.
        return []

    def play() -> None:
        host.push(PlayScreen(host, needing_game(host.store, level, technique)))

    screen.on(Command.PLAY_ON, play, "Play a board that needs it")
    key = screen.keymap.label(Command.PLAY_ON)
    return [(f"Press {key} for a board of {level.title} that needs it: {technique.label}.", ACCENT)]


class DrillScreen(CursorScreen):
    """Subclasses have a worker make the next drill, and say what comes of each."""

    about = "Dig every cell that is provably safe, and flag every provable mine. A guess is a miss."
    title = ""
    cursor_follows_remarks = False

    def __init__(self, host: Host) -> None:
        super().__init__(host, BoardView(_BLANK.grid))
        self.answer: Answer | None = None  # None while the next is awaited.
        self.next_drill: Job[Drill | None] | None = None
        self.waiting_words = "Finding a position..."
        self.remarks: list[Remark] = []
        self.news: list[Paragraph] = []  # Once the drill is over.
        self._page = 0
        self._solution = "proof"
        self.on(Command.DIG, self._dig, "Dig, or go on")
        self.on(Command.FLAG, partial(self._play, flag=True))
        self.on(Command.HINT, self._hint, "Show the proof, as a miss")
        self.on(Command.STEP_BACK, partial(self._turn_page, -1), "Step back")

    def teach_clicks(self) -> None:
        self.about = f"Dig every safe cell in the given number of clicks. {WHAT_COUNTS}"
        self._solution = "best way"
        self.cursor_follows_remarks = True
        self.meanings[Command.DIG] = "Dig, chord, or go on"
        self.meanings[Command.HINT] = "Show the best way, as a miss"

    @abstractmethod
    def begin(self, drill: Drill | None) -> Answer | None:
        """`drill` is None where the worker had none to give."""

    @abstractmethod
    def ended(self, answer: Answer) -> None: ...

    def go_on(self) -> None:
        self.answer = None
        self.remarks = []
        self.news = []
        self.change_board(BoardView(_BLANK.grid))

    @abstractmethod
    def task(self, answer: Answer) -> list[Paragraph]: ...

    @abstractmethod
    def badge(self) -> Piece: ...

    @abstractmethod
    def sides(self) -> list[Panel]:
        """For a large window: what to do, and how it is going."""

    def clock_ms(self) -> int | None:
        return None

    @property
    def game(self) -> Game:
        return self.answer.game if self.answer else still(_BLANK)

    def explain(self, remarks: list[Remark]) -> None:
        self.remarks = remarks
        self._page = 0
        self._turn_page(0)

    def _dig(self) -> None:
        if self._page + 1 < len(self.remarks):
            self._turn_page(1)
        elif self.answer and (self.answer.over or self.remarks):
            self.go_on()
        else:
            self._play(flag=False)

    def _play(self, flag: bool) -> None:
        if self.answer and not self.answer.over and not self.remarks:
            self.answer.play(self.view.cursor, flag)
            self._see_if_over(self.answer)

    def _hint(self) -> None:
        if self.remarks:
            self._turn_page(1)
        elif self.answer and self.answer.over:
            self.explain(self.answer.explanation())
        elif self.answer:
            self.answer.give_up()
            self._see_if_over(self.answer)

    def _see_if_over(self, answer: Answer) -> None:
        if answer.miss:
            self.explain(answer.explanation())
        if answer.over:
            self.ended(answer)

    def _turn_page(self, step: int) -> None:
        self._page = max(0, min(len(self.remarks) - 1, self._page + step))
        if self.remarks:
            keep_whole(self.view, self.remarks[self._page])

    def tick(self) -> float:
        if not self.answer and (job := self.next_drill) and job.done:
            self.next_drill = None
            self.answer = self.begin(job.result)
            self.change_board(BoardView(self.game.grid))
        return super().tick() if self.answer else POLL

    def draw(self, frame: Frame) -> None:
        if not (answer := self.answer):
            draw_text(frame, frame.height // 2 - 1, [(self.waiting_words, DIM), *self.host.notices])
            draw_reminders(frame, self.reminders(BACK))
            return
        remark = self.remarks[self._page] if self.remarks else Remark("", answer.marks)
        # On other shapes the cursor lights its neighbours, which must belong to the proof.
        follows = self.cursor_follows_remarks or self.game.grid.shape_name != SQUARE
        if follows and self.remarks and remark.marks:
            self.view.cursor = _subject_of(remark, self.game, self.view.cursor)
        words, keys = self._words(frame, answer, remark)
        page = Page([self.title], self.clock_ms(), self.badge(), words, keys, self.mode_toggle())
        if is_roomy(frame):
            page = page._replace(sides=self.sides())
        game = still(remark.position) if remark.position else answer.game
        draw_page(frame, self.view, game, Overlay(faces_of(remark)), page)

    def _words(self, frame: Frame, answer: Answer, remark: Remark) -> tuple[list[Paragraph], Keys]:
        if self.remarks:
            last = self._page + 1 == len(self.remarks)
            lead = "A miss. " if answer.miss and not self._page else ""
            lines = remark_lines(remark, frame, lead=(lead, BAD))
            if not remark.title:
                lines += self.news
            steps = [(Command.DIG, "go on" if last else "next step")]
            if self._page:
                steps.append((Command.STEP_BACK, "step back"))
            return lines, self.reminders(*steps, BACK)
        if answer.over:
            keys = self.reminders((Command.DIG, "go on"), (Command.HINT, self._solution), BACK)
            return [("Right!", GOOD), *self.news], keys
        moves = (Command.DIG, "dig"), (Command.FLAG, "flag"), (Command.HINT, "give up")
        to_go = [(f"To go: {answer.to_go()}.", PLAIN)] if answer.begun else []
        return [*self.task(answer), *(self.host.notices or to_go)], self.reminders(*moves, BACK)


def _subject_of(remark: Remark, game: Game, cursor: Cell) -> Cell:
    """What the sentence is about. A sign of two characters leaves no room for the cursor."""
    here = game.grid.index(*cursor)

    def rank(index: Index) -> tuple[bool, bool, float]:
        mark = remark.marks[index]
        return len(mark.sign) > 1, mark.role != Role.CLUE, game.grid.distance(index, here)

    return game.grid.cell(min(remark.marks, key=rank))
