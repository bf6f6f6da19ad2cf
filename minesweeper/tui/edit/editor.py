"""Typing or pasting a position, with its odds and its best move kept up to date."""

import os
from functools import partial

from minesweeper.app.background import Job, ask
from minesweeper.app.draft import Draft, practice_from
from minesweeper.coach.hint import best_move_remarks, clash_remark
from minesweeper.coach.remarks import Remark
from minesweeper.engine.game import Game, still
from minesweeper.engine.position import Position
from minesweeper.engine.show import COVERED, FLAG, HIDDEN, OPEN, SHOWN
from minesweeper.errors import InputError, printable
from minesweeper.files.load import read_paste
from minesweeper.phrases import counted, percent
from minesweeper.solver.analysis import Odds, Survey
from minesweeper.tui.board.cursor_screen import CursorScreen
from minesweeper.tui.board.page import Page, draw_page
from minesweeper.tui.board.proof_view import bring_into_sight, faces_of, remark_lines
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.field import Field, Prompt
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import BAD, DIM, GOOD
from minesweeper.tui.drawing.widgets import Paragraph
from minesweeper.tui.screen import MENU_KEYS, POLL, Host, Play
from minesweeper.tui.settings.keymap import DIAGONALS, Command
from minesweeper.tui.terminal.events import WHEEL, Mouse

_SIGNS = {str(n): n for n in OPEN} | {"f": FLAG, "*": SHOWN}
_SIGNS |= dict.fromkeys(("h", "x", ".", "space"), HIDDEN)
_REMINDERS = {Command.HINT: "proof", Command.UNDO: "undo", Command.RESIZE: "size"}
_REMINDERS |= {Command.SAVE: "save", Command.PLAY_ON: "play from here"}
_REMINDERS |= {Command.HELP: "help", Command.QUIT: "quit"}
_QUICK = 100  # Cells. Up to this many, a clash is found without a worker.
_HOW = "Type 0-8, H for hidden, F for a flag, * for a mine; or paste a position."


class EditorScreen(CursorScreen):
    about = f"{_HOW} Enter starts the next row. Flags are not trusted, and mines are."

    def __init__(self, host: Host, position: Position | None, path: str) -> None:
        self.draft = Draft(host.store, position, path)
        super().__init__(host, BoardView(self.draft.position.grid, (1, 1)))
        # Keys that type go to a command that this screen lacks, so that help offers none of them.
        self.fixed_keys = MENU_KEYS | dict.fromkeys(
            (*_SIGNS, *map(str.upper, _SIGNS)), Command.FLAG
        )
        if host.preferences.keymap().command("s") == Command.DOWN:  # The arrow still moves down.
            self.fixed_keys |= {"s": Command.SAVE, "S": Command.SAVE}
        self._other_drafts = len(self.draft.others())
        self._prompt: Prompt | None = None
        self._odds: Job[Odds] | None = None
        self._remarks: Job[list[Remark]] | None = None
        self._clash: Job[Remark] | None = None
        self._page = 0
        self._showing_odds = True
        self._typed_to_the_end = False
        for command in (Command.FLAG_MODE, *DIAGONALS):
            del self.actions[command]
        self.on(Command.DIG, self._next_row, "Next row")
        self.on(Command.UNDO, self._undo)
        self.on(Command.HINT, partial(self._turn_page, 1), "The proof, a step a press")
        self.on(Command.STEP_BACK, partial(self._turn_page, -1))
        self.on(Command.ODDS, self._toggle_odds)
        self.on(Command.NEW, self._next_draft, "Open your next draft")
        self.on(Command.RESIZE, self._ask_for_size)
        self.on(Command.SAVE, self._ask_for_name)
        self.on(Command.PLAY_ON, self._play_on)
        self._changed()

    def _toggle_odds(self) -> None:
        self._showing_odds = not self._showing_odds

    def _play_on(self) -> None:
        self.host.open(Play(practice_from(self.host.store, self.draft.position)))

    @property
    def game(self) -> Game:
        return self._game

    def press(self, key: str) -> None:
        if prompt := self._prompt:
            if prompt.takes(key):
                return
            self._prompt = None
            try:
                prompt.end(key)
            except InputError:
                self._prompt = None if prompt.at_one_key else prompt  # It stays, to be put right.
                raise
        elif key.lower() in _SIGNS:
            self._type(_SIGNS[key.lower()])
        else:
            super().press(key)
            self._typed_to_the_end = False

    def paste(self, text: str) -> None:
        if self._prompt:
            self._prompt.field.paste(text)
        elif isinstance(found := read_paste(text), Position):
            self.draft.paste(found)
            self._other_drafts = len(self.draft.others())
            self._changed()
        else:
            raise InputError(
                "that is a board with its mines; paste it into the start menu to play it"
            )

    def mouse(self, mouse: Mouse) -> None:
        if mouse.button in WHEEL:
            super().mouse(mouse)
        elif cell := self.view.cell_at(mouse.x, mouse.y):
            self.view.point_at(cell)

    def _type(self, value: int) -> None:
        x, y = self.view.cursor
        grid = self.view.grid
        self.draft.put((x, y), value)
        self._typed_to_the_end = x == grid.width
        if x < grid.width:
            self.view.cursor = x + 1, y
        elif y < grid.height:
            self.view.cursor = 1, y + 1
        self._changed()

    def _next_row(self) -> None:
        if not self._typed_to_the_end:
            self.view.cursor = 1, min(self.view.grid.height, self.view.cursor[1] + 1)

    def _undo(self) -> None:
        self.draft.undo()
        self._changed()

    def _next_draft(self) -> None:
        self.draft.open_next()
        self._other_drafts = len(self.draft.others())
        self._changed()

    def _ask_for_size(self) -> None:
        def resize(text: str) -> None:
            self.draft.resize(text)
            self._changed()

        width, height, mines, _ = self.draft.position
        size = f"{width}x{height}"
        if self.draft.position.has_total:
            size += f"/{mines}"
        self._prompt = Prompt("Width x height / mines:", Field(size), resize)

    def _ask_for_name(self) -> None:
        self._prompt = Prompt("Save as:", Field(self.draft.path or "position.mine"), self._save)

    def _save(self, name: str) -> None:
        def write(answer: str = "y") -> None:
            if answer.strip().lower() not in ("y", "yes"):
                raise InputError("not saved")
            self.draft.save(path)
            self.host.notices.append((f"Saved as {path}.", GOOD))

        path = os.path.expanduser(name.strip() or "position")
        if not os.path.splitext(path)[1]:
            path += ".mine"
        if os.path.lexists(path):
            question = f"{os.path.basename(path)[-30:]} exists. Overwrite it? (y/n)"
            self._prompt = Prompt(question, Field(), write, at_one_key=True)
        else:
            write()

    def _changed(self) -> None:
        self._cancel()
        position = self.draft.position
        x, y = self.view.cursor
        self._game = still(position)
        self._page = 0
        if (self.view.grid.width, self.view.grid.height) != position[:2]:
            self.view = BoardView(position.grid, (min(x, position.width), min(y, position.height)))
        try:
            self._odds = ask(position, Survey.odds)
            self._remarks = ask(position, partial(best_move_remarks, cursor=self.view.cursor))
        except InputError:
            is_small = position.width * position.height <= _QUICK
            self._clash = Job(clash_remark, position, inline=is_small)

    def _cancel(self) -> None:
        for job in (self._odds, self._remarks, self._clash):
            if job:
                job.cancel()
        self._odds = self._remarks = self._clash = None

    @property
    def _said(self) -> list[Remark]:
        if self._clash and self._clash.result:
            return [self._clash.result]
        if self._remarks and self._remarks.result:
            return self._remarks.result
        return [Remark("Thinking...")]

    def _turn_page(self, step: int) -> None:
        self._page = max(0, self._page + step) % len(self._said)
        bring_into_sight(self.view, self._said[self._page])

    def tick(self) -> float:
        if self._odds and self._odds.done and not self._odds.result:
            # A worker met a contradiction.
            self._cancel()
            self._clash = Job(clash_remark, self.draft.position, inline=False)
        busy = any(job and not job.done for job in (self._odds, self._remarks, self._clash))
        return POLL if busy else super().tick()

    def close(self) -> None:
        self._cancel()
        self.draft.close()
        if self.draft.unsaved and self.draft.problem:
            self.host.part_with(
                f"Your position could not be kept ({self.draft.problem}):\n{self.draft.position}"
            )
        elif self.draft.unsaved:
            where = printable(self.draft.kept_in)
            self.host.part_with(
                f"Your unsaved position is kept in {where}; `minesweeper edit` goes on with it."
            )

    def draw(self, frame: Frame) -> None:
        remark = self._said[self._page]
        odds = self._odds.result if self._odds else None
        chances = odds.chances if odds and self._showing_odds and not self._page else None
        overlay = Overlay(faces_of(remark), chances, rulers=True)
        more = ""
        if self._page + 1 < len(self._said):
            press = f"Press {self.keymap.label(Command.HINT)} for the"
            more = f" · {press} next step." if self._page else f" {press} proof."
        words = remark_lines(remark, frame, more, ("", BAD))
        if self._prompt:
            words = [self._prompt.pieces(frame.width), *self.host.notices]
        elif not self._page:
            words += self.host.notices or self._footnotes(odds)
        keys = self.reminders(*_REMINDERS.items())
        badge = ("unsaved", BAD) if self.draft.unsaved else ("", DIM)
        page = Page(["Edit"], None, badge, words, keys)
        draw_page(frame, self.view, self._game, overlay, page)

    def _footnotes(self, odds: Odds | None) -> list[Paragraph]:
        cell = self.view.cursor
        notes: list[Paragraph] = []
        if odds and self._game.at(*cell) in COVERED:
            chance = percent(odds.chances[self.view.grid.index(*cell)])
            label = "Odds" if odds.exact else "Estimated odds"
            notes.append((f"{label} at the cursor: {chance}.", DIM))
        elif odds and not odds.exact:
            notes.append(("The odds are estimates.", DIM))
        if self._other_drafts:
            others = counted(self._other_drafts, "other draft")
            notes.append((f"You have {others}: {self.keymap.label(Command.NEW)} opens one.", DIM))
        if not self.draft.position.has_total:
            key = self.keymap.label(Command.RESIZE)
            return [*notes, (f"No mine count is known: {key} sets it.", DIM)]
        return [*notes, (_HOW, DIM)]
