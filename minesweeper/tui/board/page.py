"""The layout of each screen that shows a board: status bar, board, a few lines, key reminders."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.board.viewport import Placement
from minesweeper.tui.drawing.frame import Action, Frame, Piece, len_of
from minesweeper.tui.drawing.panels import TIGHT, Area, Panel, draw_panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import (
    TEXT_WIDTH,
    WIDE_WINDOW,
    Paragraph,
    Reminder,
    draw_reminders,
    draw_text,
    lay_out,
)

Words = Sequence[Paragraph]
Keys = Sequence[Reminder]
Toggle = tuple[Piece, Action]
Counters = list[tuple[str, str]]  # A name and a figure.

_COUNTER_WIDTH = 6
_COLUMNS_A_COUNTER = 14  # In a line below the board, with its name.
_LEAST_SIDE, _MOST_SIDE, _LEAST_SIDE_ROWS = 24, 36, 14
_LEAST_BOARD_ROWS = 3  # A row of cells in its frame.


class Page(NamedTuple):
    """All that stands around the board."""

    names: Sequence[str]  # A narrow window keeps only the last.
    ms: int | None
    badge: Piece
    words: Words
    keys: Keys
    toggle: Toggle | None = None  # At the status bar's end. A click anywhere on the bar works it.
    counters: Callable[[], Counters] = list  # Asked for only where there is room.
    kept_rows: int = 0  # Above the keys, for the screen's own panels.
    sides: Sequence[Panel] = ()  # Left and right of the board, where there is room.


def draw_page(frame: Frame, view: BoardView, game: Game, overlay: Overlay, page: Page) -> int:
    """Returns the row of the first words."""
    word_rows = _rows_for_words(frame)
    lines = lay_out(page.words, frame)
    box = view.draw(frame, _rows_for_board(frame, view, len(lines), page.kept_rows), game, overlay)
    top = below = box.top + box.height
    _draw_sides(frame, box, page.sides)
    is_beside = _draw_counters(frame, box, page, game.grid)
    is_quiet = game.status == "playing" and not (overlay.marks or overlay.odds)
    has_a_row = not lines or (is_quiet and len(lines) < word_rows)
    if not is_beside and has_a_row and (counters := page.counters()):
        lines.insert(0, [])
        for name, figure in counters[: frame.width // _COLUMNS_A_COUNTER]:
            lines[0] += [(f"{name} ", DIM), (f"{figure:<7}", PLAIN)]
    if frame.height - 1 - page.kept_rows - below > max(word_rows, len(lines)) + 1:
        top += 1
    # Words never cover cells. Long ones take the row of the board's lower edge.
    if top + len(lines) >= frame.height:
        top = max(below - 1, frame.height - 1 - len(lines))
        frame.rows[top] = []
    draw_text(frame, top, lines)
    draw_reminders(frame, page.keys)
    _draw_status(frame, max(0, box.top - 2), page, view.cursor, game, box.width)
    return top


def _rows_for_words(frame: Frame) -> int:
    if frame.height < 16:
        return 2
    return 4 if frame.width < WIDE_WINDOW else 3


def usual_box(frame: Frame, view: BoardView, kept_rows: int = 0) -> Placement:
    """The board's size while no long text takes rows from it."""
    return view.measure(frame, frame.height - kept_rows - 2 - _rows_for_words(frame))


def room_for_words(frame: Frame, view: BoardView) -> int:
    """The rows that leave the board and its frame as they are."""
    box = usual_box(frame, view)
    return frame.height - 1 - box.top - box.height


def _rows_for_board(frame: Frame, view: BoardView, lines: int, kept_rows: int) -> int:
    """The board gives up to half of its rows to words that would not fit above the keys."""
    height = frame.height - kept_rows
    usual = height - 2 - _rows_for_words(frame)
    box = view.measure(frame, usual)
    room = height - 1 - box.top - box.height
    if box.rows == view.grid.height and not kept_rows:
        room += 1  # A whole board would rather lose its lower edge than begin to scroll.
    if lines <= room:
        return usual
    return max(height - 2 - lines, usual // 2, _LEAST_BOARD_ROWS)


def _draw_sides(frame: Frame, box: Placement, sides: Sequence[Panel]) -> None:
    width = min(_MOST_SIDE, box.left - 3)
    if sides and width >= _LEAST_SIDE and box.height >= _LEAST_SIDE_ROWS:
        lefts = box.left - width - 2, box.left + box.width + 2
        for left, panel in zip(lefts, sides, strict=True):
            draw_panel(frame, Area(left, box.top, width, box.height), panel, TIGHT)


def _draw_counters(frame: Frame, box: Placement, page: Page, grid: Grid) -> bool:
    """Beside the board, with each figure after its name or else below it. False with no room."""
    left = box.left + box.width + 1
    room = frame.width - left
    if room < _COUNTER_WIDTH or (box.columns, box.rows) != (grid.width, grid.height):
        return False
    beside = room > 2 * _COUNTER_WIDTH + 2
    if not beside and box.height < 20:
        return False
    bottom = box.top + box.height
    for n, (name, figure) in enumerate(page.counters()):
        if beside and (y := box.top + 1 + n) < bottom:
            frame.put(left + 1, y, name, DIM)
            frame.put(left + _COUNTER_WIDTH + 3, y, figure, PLAIN)
        elif not beside and (y := box.top + 1 + 3 * n) + 1 < bottom:
            frame.put(left, y, name, DIM)
            frame.put(left, y + 1, figure, PLAIN)
    return True


def _draw_status(frame: Frame, y: int, page: Page, cursor: Cell, game: Game, board: int) -> None:
    """Each figure keeps its columns as it changes. A narrow window drops the outer words."""
    level = game.board.level
    mines = 0 if game.status == "won" else game.mines_left
    figures = [
        ("Mines ", DIM),
        (f"{mines if level.mines else '?':<{len(str(level.mines)) + 2}} ", STRONG),
    ]
    if page.ms is not None:
        figures += [("Time ", DIM), (f"{page.ms // 1000:<5} ", PLAIN)]
    figures.append((cell_name(cursor).ljust(len(cell_name((level.width, level.height)))), PLAIN))
    width = len_of(figures)
    span = min(frame.width, max(TEXT_WIDTH, board))
    left = frame.left_of(span)
    titles = " · ".join(page.names), page.names[-1]
    x = frame.left_of(width)
    if title := next((title for title in titles if len(title) + 2 + width <= span), ""):
        x = max(x, frame.put(left, y, title, ACCENT) + 2)
    frame.put_pieces(x, y, figures)
    ends = [[page.badge]]
    if page.toggle:
        label, switch = page.toggle
        is_off = label[1] == DIM
        ends = [[page.badge, (" ", DIM), label], [page.badge if is_off else label]]
        frame.region(0, y, frame.width, switch)
    for end in ends:
        if x + width < left + span - len_of(end):
            frame.put_pieces(left + span - len_of(end), y, end)
            break
