"""Typing or pasting a position, with its odds and its best move kept up to date."""

import os
import re
from functools import partial

from minesweeper.coach.hint import best_move_remarks, clash_remark
from minesweeper.coach.remarks import Remark
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.game import Game, still
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import FLAG, HIDDEN, OPEN, SHOWN
from minesweeper.engine.sides import Side, sides_line
from minesweeper.engine.usual_levels import is_usual_size, usual_mines
from minesweeper.errors import InputError, printable, quoted
from minesweeper.formats.pictures import (
    Look,
    in_reading_order,
    picture_format,
    with_total_of_its_game,
)
from minesweeper.formats.source import head_of
from minesweeper.phrases import counted
from minesweeper.play.background import Job, ask
from minesweeper.solver.analysis import Odds, Survey
from minesweeper.tui.board.border import line_of
from minesweeper.tui.board.cursor_screen import CursorScreen
from minesweeper.tui.board.odds_view import OddsPicture, picture_of
from minesweeper.tui.board.page import Keys, Page, Words, draw_page, room_for_words, usual_box
from minesweeper.tui.board.proof_view import bring_into_sight, faces_of, remark_lines
from minesweeper.tui.board.tiles import Face, Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, lay_out
from minesweeper.tui.edit.draft import Draft, practice_from
from minesweeper.tui.menus.pasting import open_paste
from minesweeper.tui.places import Edit, Play
from minesweeper.tui.questions import Question
from minesweeper.tui.screen import MENU_KEYS, Host
from minesweeper.tui.settings.keymap import DIAGONALS, Command
from minesweeper.tui.terminal.events import WHEEL, Mouse, Paste, Phase

_SIGNS = {str(n): n for n in OPEN} | {"f": FLAG, "*": SHOWN}
_SIGNS |= dict.fromkeys(("h", "x", ".", "space"), HIDDEN)
_REMINDERS = {Command.HINT: "proof", Command.UNDO: "undo", Command.RESIZE: "size"}
_REMINDERS |= {Command.SAVE: "save", Command.PLAY_ON: "play from here", Command.RESHAPE: "shape"}
_REMINDERS |= {Command.OPEN_SIDE: "side", Command.HELP: "help", Command.QUIT: "quit"}
_DOUBT_REMINDERS = {Command.DIG: "that is right", Command.NEXT: "next doubt", Command.UNDO: "undo"}
_DOUBT_REMINDERS |= {Command.HELP: "help", Command.QUIT: "quit"}
# For a cell in doubt: its sign on the board, and its name.
_READ_AS = {n: (str(n), str(n)) for n in OPEN} | {0: ("0", "open and blank")}
_READ_AS |= {HIDDEN: ("H", "hidden"), FLAG: ("F", "a flag"), SHOWN: ("*", "a mine")}
_QUICK = 100  # Cells. Up to this many, a clash is found without a worker.
_HOW = "Type 0-8, H for hidden, F for a flag, * for a mine; or paste a position."


def _clash(position: Position) -> list[Remark]:
    return [clash_remark(position)]


def _enlarged(look: Look) -> list[Paragraph]:
    """Two rows of dots to a line."""
    blocks = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}
    lines = zip(look.dots[::2], look.dots[1::2], strict=True)
    return [
        [("".join(blocks[upper + lower] for upper, lower in zip(*pair, strict=True)), PLAIN)]
        for pair in lines
    ]


class TotalQuestion(Question):
    advice = "Count flagged ones too. Enter sets it, and Esc goes without."

    def paste(self, text: str) -> None:
        """It comes unasked, so it must not swallow the next picture."""
        if len(text) == 1 or text.strip().isdigit():
            super().paste(text)
        else:
            self.host.back()
            self.host.handle(Paste(text))


class OverwriteQuestion(Question):
    def paste(self, text: str) -> None:
        """One key answers it."""
        self.text = text
        self.accept()

    def accept(self) -> None:
        self.host.back()
        if self.text.strip().lower() not in ("y", "yes"):
            raise InputError("not saved")
        self._take(self.text)


class EditorScreen(CursorScreen):
    about = (
        f"{_HOW} You can also drag a file or a screenshot here. "
        "Flags are not trusted, and mines are."
    )

    def __init__(self, host: Host, route: Edit) -> None:
        self.draft = Draft(host.store, route.position, route.path, route.doubts)
        super().__init__(host, BoardView(self.draft.position.grid, (1, 1)))
        # Keys that type go to a command that this screen lacks, so that help offers none of them.
        self.fixed_keys = MENU_KEYS | dict.fromkeys(
            (*_SIGNS, *map(str.upper, _SIGNS)), Command.FLAG
        )
        if host.preferences.keymap().command("s") == Command.DOWN:  # The arrow still moves down.
            self.fixed_keys |= {"s": Command.SAVE, "S": Command.SAVE}
        self._given: Edit | None = route  # Until this screen is open, and can ask about it.
        self._showing_odds = True
        self._typed_to_the_end = False
        for command in (Command.FLAG_MODE, *DIAGONALS):
            del self.actions[command]
        self.on(Command.DIG, self._enter, "Next row, or accept a ? cell")
        self.on(Command.UNDO, self._undo)
        self.on(Command.HINT, partial(self._turn_page, 1), "The proof, a step a press")
        self.on(Command.STEP_BACK, partial(self._turn_page, -1))
        self.on(Command.ODDS, self._toggle_odds)
        self.on(Command.NEW, self._next_draft, "Open your next draft")
        self.on(Command.RESIZE, self._ask_for_size)
        self.on(Command.RESHAPE, self._reshape)
        self.on(Command.OPEN_SIDE, self._turn_nearest_side)
        self.on(Command.SAVE, self._ask_for_name)
        self.on(Command.PLAY_ON, self._play_on)
        self.on(Command.CLIPBOARD, partial(self.paste, ""))

    def refresh(self) -> None:
        super().refresh()
        if given := self._given:
            self._given = None
            self._opened(given)

    def _opened(self, given: Edit) -> None:
        self._looks = given.looks
        self._is_from_picture = given.is_from_picture
        self._other_drafts = len(self.draft.others())
        self._changed()
        if self.draft.doubts:
            self.view.cursor = in_reading_order(self.draft.doubts)[0]
        elif given.is_from_picture:
            self._ask_for_missing_total()

    def _toggle_odds(self) -> None:
        self._showing_odds = not self._showing_odds

    def _play_on(self) -> None:
        if self.draft.doubts:
            raise InputError("check the cells in doubt first")
        self.host.open(Play(practice_from(self.host.store, self.draft.position)))

    @property
    def game(self) -> Game:
        return self._game

    def press(self, key: str) -> None:
        if key.lower() in _SIGNS:
            self._type(_SIGNS[key.lower()])
        else:
            super().press(key)
            self._typed_to_the_end = False

    def paste(self, text: str) -> None:
        open_paste(self.host, text, self._take, may_play=False)

    def _take(self, given: Edit) -> None:
        assert given.position
        if given.path:
            self.draft.open(given.position, given.doubts, given.path)
        else:
            self.draft.paste(given.position, given.doubts)
        self._opened(given)

    def mouse(self, mouse: Mouse) -> None:
        if mouse.button in WHEEL:
            super().mouse(mouse)
        elif cell := self.view.cell_at(mouse.x, mouse.y):
            self.view.point_at(cell)
        elif (box := self.view.box) and mouse.phase == Phase.RELEASE:
            for side in Side:
                if (mouse.x, mouse.y) in line_of(box, side):
                    self._turn_side(side)

    def _turn_nearest_side(self) -> None:
        (x, y), grid = self.view.cursor, self.view.grid
        # As shares, so that the ends of a flat board can be reached too.
        across, down = (x - 0.5) / grid.width, (y - 0.5) / grid.height
        apart = {Side.TOP: down, Side.BOTTOM: 1 - down, Side.LEFT: across, Side.RIGHT: 1 - across}
        self._turn_side(min(apart, key=apart.__getitem__))

    def _turn_side(self, side: Side) -> None:
        self.draft.turn_side(side)
        self._changed()

    def _type(self, value: int) -> None:
        x, y = self.view.cursor
        grid = self.view.grid
        if (x, y) in self.draft.doubts:
            self._settle(value)
            return
        self.draft.put([(x, y)], value)
        self._typed_to_the_end = x == grid.width
        if x < grid.width:
            self.view.cursor = x + 1, y
        elif y < grid.height:
            self.view.cursor = 1, y + 1
        self._changed()

    def _alike(self) -> list[Cell]:
        """The cells in doubt whose tiles look like the cursor's, with that one."""
        if look := self._looks.get(self.view.cursor):
            return [cell for cell in self.draft.doubts if self._looks.get(cell) == look]
        return [self.view.cursor]

    def _settle(self, value: int) -> None:
        self.draft.put(self._alike(), value)
        self._changed()
        if self.draft.doubts:
            self._next_number(1)
        else:
            self._ask_for_missing_total()

    def _next_number(self, step: int) -> None:
        """Tab goes through the doubts, while there are any."""
        if not self.draft.doubts:
            super()._next_number(step)
            return
        stops = in_reading_order(self.draft.doubts | {self.view.cursor})
        self.view.cursor = stops[(stops.index(self.view.cursor) + step) % len(stops)]

    def _enter(self) -> None:
        if self.view.cursor in self.draft.doubts:
            self._settle(self._game.at(*self.view.cursor))
        elif self.draft.doubts:
            self._next_number(1)
        elif not self._typed_to_the_end:
            self.view.cursor = 1, min(self.view.grid.height, self.view.cursor[1] + 1)

    def _undo(self) -> None:
        doubts = self.draft.doubts
        self.draft.undo()
        self._changed()
        if back_in_doubt := self.draft.doubts - doubts:
            self.view.cursor = in_reading_order(back_in_doubt)[0]

    def _reshape(self) -> None:
        self.draft.take_next_shape()
        self._changed()
        self.host.notices.append((self.view.grid.shape.about, DIM))

    def _next_draft(self) -> None:
        self.draft.open_next()
        self._opened(Edit())

    def _ask_for_missing_total(self) -> None:
        def set_total(text: str) -> None:
            if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
                raise InputError(f"{quoted(text)} is no number; Esc goes on without one")
            if self._is_from_picture:
                self.draft.change(with_total_of_its_game(position, int(text)), self.draft.doubts)
                self._changed()
            else:
                self._resize(text)

        position = self.draft.position
        # A total proves nothing in a part, but it may show a board of a usual size to be whole.
        may_be_whole = not position.open_sides or is_usual_size(position.width, position.height)
        if may_be_whole and not position.has_total:
            # Enter alone must not turn a part into a whole board.
            usual = "" if position.open_sides else str(usual_mines(position.width, position.height))
            asks = "How many mines has the whole board?"
            self.host.push(TotalQuestion(self.host, self.draw, asks, set_total, usual))

    def _resize(self, text: str) -> None:
        self.draft.resize(text)
        self._changed()

    def _ask_for_size(self) -> None:
        width, height, mines, _ = self.draft.position.level
        size = f"{width}x{height}"
        if self.draft.position.has_total:
            size += f"/{mines}"
        self.host.push(Question(self.host, self.draw, "Width x height/mines:", self._resize, size))

    def _ask_for_name(self) -> None:
        name = self.draft.path or "position.mine"
        self.host.push(Question(self.host, self.draw, "Save as:", self._save, name))

    def _save(self, name: str) -> None:
        def write(_answer: str = "") -> None:
            self.draft.save(path)
            self.host.notices.append((f"Saved as {path}.", GOOD))

        path = os.path.expanduser(name.strip() or "position")
        if not os.path.splitext(path)[1]:
            path += ".mine"
        if picture_format(head_of(path)):
            raise InputError("that file is a picture; give another name")
        if os.path.lexists(path):
            question = f"{os.path.basename(path)[-30:]} exists. Overwrite it? (y/n)"
            self.host.push(OverwriteQuestion(self.host, self.draw, question, write))
        else:
            write()

    def _changed(self) -> None:
        self.cancel_jobs()
        position = self.draft.position
        x, y = self.view.cursor
        self._game = still(position.cells_alone())
        self._picture: OddsPicture | None = None
        self._said, self._page = [Remark("Thinking...")], 0
        grid = self.view.grid
        if (grid.width, grid.height, grid.shape_name) != (*position[:2], position.shape):
            cursor = min(x, position.width), min(y, position.height)
            self.set_view(BoardView(position.grid, cursor))
        if self.draft.doubts:
            return  # Odds from a misread cell could lose the game.
        try:
            self.when_done(ask(position, Survey.odds), self._take_odds)
            best_move = partial(best_move_remarks, cursor=self.view.cursor)
            self.when_done(ask(position, best_move), self._take_remarks)
        except InputError:
            self._find_clash(inline=position.width * position.height <= _QUICK)
        self.tick()  # What was answered at once serves the very next key.

    def _take_odds(self, odds: Odds | None) -> None:
        if odds:
            self._picture = picture_of(self._game, odds)
        else:  # A worker met a contradiction.
            self._find_clash(inline=False)

    def _take_remarks(self, remarks: list[Remark] | None) -> None:
        self._said = remarks or self._said

    def _find_clash(self, inline: bool) -> None:
        self.when_done(Job(_clash, self.draft.position, inline), self._take_remarks)

    def _turn_page(self, step: int) -> None:
        self._page = max(0, self._page + step) % len(self._said)
        bring_into_sight(self.view, self._said[self._page])

    def close(self) -> None:
        super().close()
        self.draft.close()
        if self.draft.unsaved:
            where = printable(self.draft.kept_in)
            words = f"Your unsaved position is kept in {where}; `minesweeper edit` goes on with it."
            if problem := self.draft.problem:
                words = f"Your position could not be kept ({problem}):\n{self.draft.text.rstrip()}"
            self.host.part_with(words)

    def draw(self, frame: Frame, asked: Words = (), its_keys: Keys = ()) -> None:
        overlay, words = self._doubts_to_check() if self.draft.doubts else self._advice(frame)
        keys = self.reminders(*(_DOUBT_REMINDERS if self.draft.doubts else _REMINDERS).items())
        overlay = overlay._replace(open_sides=self.draft.position.open_sides)
        badge = ("unsaved", BAD) if self.draft.unsaved else ("", DIM)
        shape = self.draft.position.shape
        names = ["Edit"] if shape == SQUARE else ["Edit", shape]
        page = Page(names, None, badge, asked or words, its_keys or keys)
        draw_page(frame, self.view, self._game, overlay, page)

    def _doubts_to_check(self) -> tuple[Overlay, list[Paragraph]]:
        doubts, cursor = self.draft.doubts, self.view.cursor
        marks: dict[int, Face] = {}
        for cell in doubts:
            sign, _ = _READ_AS[self._game.at(*cell)]
            paper = "cursor" if cell == cursor else "clue"
            marks[self.view.grid.index(*cell)] = f"{sign}?", "on-bright", paper
        count = counted(len(doubts), "cell")
        words: list[Paragraph] = [(f"{count} in doubt. Check each ? to get the odds.", ACCENT)]
        if cursor in doubts:
            _, name = _READ_AS[self._game.at(*cursor)]
            question = f"{cell_name(cursor)} was read as {name}. Is that so in your game?"
            words.append((question, PLAIN))
            if others := len(self._alike()) - 1:
                words.append((f"Your answer also settles {others} more like it.", PLAIN))
            if cursor in self._looks:
                words += _enlarged(self._looks[cursor])
        words += self.host.notices or [("To put a cell right, type 0-8, H or F.", DIM)]
        return Overlay(marks, rulers=True), words

    def _advice(self, frame: Frame) -> tuple[Overlay, list[Paragraph]]:
        remark = self._said[self._page]
        picture = self._picture if self._showing_odds and not self._page else None
        overlay = Overlay(faces_of(remark), picture.codes if picture else b"", rulers=True)
        more = ""
        if self._page + 1 < len(self._said):
            press = f"Press {self.keymap.label(Command.HINT)} for the"
            more = f" · {press} next step." if self._page else f" {press} proof."
        words = remark_lines(remark, frame, more, ("", BAD))
        if self._page:
            return overlay, words
        if self.host.notices:
            return overlay, words + self.host.notices
        if picture:
            words.append((picture.words_at(self._game, self.view.cursor), DIM))
            if legend := picture.legend(self._game, frame, usual_box(frame, self.view).cell_width):
                words.append(legend)
        words += self._footnotes()
        has_room = len(lay_out([*words, (_HOW, DIM)], frame)) <= room_for_words(frame, self.view)
        if self.draft.position.can_count and has_room:
            words.append((_HOW, DIM))
        return overlay, words

    def _footnotes(self) -> list[Paragraph]:
        notes: list[Paragraph] = []
        if self._other_drafts:
            others = counted(self._other_drafts, "other draft")
            notes.append((f"You have {others}: {self.keymap.label(Command.NEW)} opens one.", DIM))
        if sides := self.draft.position.open_sides:
            key = self.keymap.label(Command.OPEN_SIDE)
            notes.append((f"{sides_line(sides)}. Click a side to change it, or press {key}.", DIM))
        elif not self.draft.position.has_total:
            key = self.keymap.label(Command.RESIZE)
            notes.append((f"No mine count is known: {key} sets it.", DIM))
        return notes
