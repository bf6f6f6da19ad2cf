"""The layout of each screen that shows a board: status bar, board, a few lines, key reminders."""

from collections.abc import Sequence

from minesweeper.engine.game import Game
from minesweeper.notation.cell import cell_name
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, STRONG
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
    """Each figure keeps its columns as it changes. A narrow window drops the outer words."""
    level, mines = game.board.level, 0 if game.status == "won" else game.mines_left
    figures = [("Mines ", DIM), (f"{mines:<{len(str(level.mines)) + 2}} ", STRONG)]
    if ms is not None:
        figures += [("Time ", DIM), (f"{ms // 1000:<5} ", PLAIN)]
    figures.append((cell_name(view.cursor).ljust(len(cell_name(level[:2]))), PLAIN))
    width, span = sum(len(text) for text, _ in figures), min(frame.width, _STATUS_WIDTH)
    left = frame.left_of(span)
    name = next((n for n in (name, name.rpartition(" · ")[2]) if len(n) + 2 + width <= span), "")
    frame.put(left, y, name, ACCENT)
    x = max(frame.left_of(width), left + len(name) + 2 * bool(name))
    frame.put_pieces(x, y, figures)
    if x + width < left + span - len(badge[0]):
        frame.put(left + span - len(badge[0]), y, *badge)
