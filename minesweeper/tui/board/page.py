"""The layout of each screen that shows a board: status bar, board, a few lines, key reminders."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.board.viewport import Placement
from minesweeper.tui.drawing.frame import Action, Frame, Piece, len_of
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import (
    TEXT_WIDTH,
    WIDE_WINDOW,
    Paragraph,
    Reminder,
    draw_reminders,
    draw_text,
    lay_out,
)

NO_OVERLAY = Overlay()
RULERS = Overlay(rulers=True)


Words = Sequence[Paragraph]
Keys = Sequence[Reminder]
Toggle = tuple[Piece, Action]
Counters = list[tuple[str, str]]  # A name and a figure.

_COUNTER_WIDTH = 6


class Page(NamedTuple):
    """All that stands around the board."""

    names: Sequence[str]  # A narrow window keeps only the last.
    ms: int | None
    badge: Piece
    words: Words
    keys: Keys
    toggle: Toggle | None = None  # At the status bar's end. A click anywhere on the bar works it.
    counters: Callable[[], Counters] = list  # Asked for only where there is room.


def draw_page(frame: Frame, view: BoardView, game: Game, overlay: Overlay, page: Page) -> int:
    """Returns the row of the first words."""
    usual = 2 if frame.height < 16 else 4 if frame.width < WIDE_WINDOW else 3
    lines = lay_out(page.words, frame)
    box = view.draw(frame, frame.height - 2 - usual, game, overlay)
    below = box.top + box.height
    if not _draw_counters(frame, box, page, game.grid) and not lines and frame.width >= 100:
        lines = [
            [p for name, n in page.counters() for p in ((f"{name} ", DIM), (f"{n:<7}", PLAIN))]
        ]
    # Words never cover cells. Long ones take the row of the board's lower edge, then the keys'.
    top = below + (frame.height - 1 - below > usual + 1)
    if top + len(lines) >= frame.height:
        top = max(below - 1, frame.height - 1 - len(lines))
        frame.rows[top] = []
    end = draw_text(frame, top, lines)
    if end - top < len(lines):
        frame.centre(end, *lines[end - top])
    else:
        draw_reminders(frame, page.keys)
    _draw_status(frame, max(0, box.top - 2), page, view.cursor, game, box.width)
    return top


def _draw_counters(frame: Frame, box: Placement, page: Page, grid: Grid) -> bool:
    """Beside the board, with each figure after its name or else below it. False with no room."""
    left = box.left + box.width + 1
    room = frame.width - left
    if room < _COUNTER_WIDTH or (box.columns, box.rows) != (grid.width, grid.height):
        return False
    beside = room > 2 * _COUNTER_WIDTH + 2
    if not beside and box.height < 20:
        return False
    for n, (name, figure) in enumerate(page.counters()):
        y = box.top + 1 + n * (1 if beside else 3)
        if y + (not beside) < box.top + box.height:
            frame.put(left + beside, y, name, DIM)
            frame.put(left + beside * (_COUNTER_WIDTH + 3), y + (not beside), figure, PLAIN)
    return True


def _draw_status(frame: Frame, y: int, page: Page, cursor: Cell, game: Game, board: int) -> None:
    """Each figure keeps its columns as it changes. A narrow window drops the outer words."""
    names, ms, badge, toggle = page.names, page.ms, page.badge, page.toggle
    level, mines = game.board.level, 0 if game.status == "won" else game.mines_left
    figures = [
        ("Mines ", DIM),
        (f"{mines if level.mines else '?':<{len(str(level.mines)) + 2}} ", STRONG),
    ]
    if ms is not None:
        figures += [("Time ", DIM), (f"{ms // 1000:<5} ", PLAIN)]
    figures.append((cell_name(cursor).ljust(len(cell_name(level[:2]))), PLAIN))
    width, span = len_of(figures), min(frame.width, max(TEXT_WIDTH, board))
    left = frame.left_of(span)
    name = next((n for n in (" · ".join(names), names[-1]) if len(n) + 2 + width <= span), "")
    frame.put(left, y, name, ACCENT)
    x = max(frame.left_of(width), left + len(name) + 2 * bool(name))
    frame.put_pieces(x, y, figures)
    ends = [[badge]]
    if toggle:
        ends = [[badge, (" ", DIM), toggle[0]], [badge] if toggle[0][1] == DIM else [toggle[0]]]
        frame.region(0, y, frame.width, toggle[1])
    for end in [end for end in ends if x + width < left + span - len_of(end)][:1]:
        frame.put_pieces(left + span - len_of(end), y, end)
