"""The layout of each screen that shows a board: status bar, board, a few lines, key reminders."""

from collections.abc import Sequence
from functools import lru_cache

from minesweeper.engine.game import Game
from minesweeper.engine.level import Level
from minesweeper.notation.cell import cell_name
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece, Span
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, STRONG, Look
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, draw_reminders, draw_text, lay_out

NO_OVERLAY = Overlay()
RULERS = Overlay(rulers=True)
_STATUS_WIDTH = 78


def draw_stage(
    frame: Frame,
    view: BoardView,
    game: Game,
    overlay: Overlay,
    words: Sequence[Paragraph],
    reminders: Sequence[Reminder],
) -> tuple[int, int]:
    """Returns the rows of the status bar and of the first words."""
    usual = 4 if frame.height >= 16 else 2
    lines = lay_out(words, frame)
    room = frame.height - 2 - usual
    box = view.draw(frame, room, game, overlay)
    below = box.top + box.height
    # Words never cover cells. Long ones take the row of the board's lower edge, then the keys'.
    top = below + (frame.height - 1 - below > usual + 1)
    if top + len(lines) >= frame.height:
        top = max(below - 1, frame.height - 1 - len(lines))
        frame.rows[top] = []
    end = draw_text(frame, top, lines) if lines else top
    if end - top < len(lines):
        frame.centre(end, *lines[end - top])
    else:
        draw_reminders(frame, reminders)
    return max(0, box.top - 2), top


def draw_status(
    frame: Frame, y: int, name: str, view: BoardView, game: Game, ms: int | None, badge: Piece
) -> None:
    mines = 0 if game.status == "won" else game.mines_left
    seconds = None if ms is None else ms // 1000
    spans, x = _status(frame.width, frame.look, name, game.board.level, mines, seconds, badge)
    frame.rows[y] += spans
    room = frame.width - x
    if room > 0:
        frame.pointers.append(lambda: (y, (x, cell_name(view.cursor)[:room], PLAIN)))


@lru_cache(maxsize=2)
def _status(
    room: int, look: Look, name: str, level: Level, mines: int, seconds: int | None, badge: Piece
) -> tuple[list[Span], int]:
    """All but the cursor's place, and the column for that.

    Each figure keeps its columns as it changes. A narrow window drops the outer words.
    """
    figures = [("Mines ", DIM), (f"{mines:<{len(str(level.mines)) + 2}} ", STRONG)]
    if seconds is not None:
        figures += [("Time ", DIM), (f"{seconds:<5} ", PLAIN)]
    before_place = sum(len(text) for text, _ in figures)
    width = before_place + len(cell_name((level.width, level.height)))
    span, line = min(room, _STATUS_WIDTH), Frame(room, 1, look)
    left = line.left_of(span)
    name = next((n for n in (name, name.rpartition(" · ")[2]) if len(n) + 2 + width <= span), "")
    line.put(left, 0, name, ACCENT)
    x = max(line.left_of(width), left + len(name) + 2 * bool(name))
    line.put_pieces(x, 0, figures)
    if x + width < left + span - len(badge[0]):
        line.put(left + span - len(badge[0]), 0, *badge)
    return line.rows[0], x + before_place
