"""A remark on screen: its marks on the board, and its words below."""

from minesweeper.coach.remarks import LETTERS, Mark, Remark, Role
from minesweeper.engine.grid import Index
from minesweeper.tui.board.tiles import Face
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece, len_of
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, lay_out, text_width

_PAPERS = {Role.CLUE: "clue", Role.QUIET: "quiet", Role.MINE: "danger"}
_PAPERS |= {Role.SAFE: "safe", Role.TENTATIVE: "tentative", Role.WRONG: "wrong"}
_UNLIT = {Role.BACKGROUND: ("flag", "tile"), Role.PATTERN: ("accent", "ground")}
_UNLIT |= {Role.KNOWN_MINE: ("flag", "known-mine")}
_REGION_PAPERS = ("region1", "region2", "region3")


def face_of(mark: Mark) -> Face:
    if mark.role in _UNLIT:
        return mark.sign, *_UNLIT[mark.role]
    if mark.role == Role.REGION:
        paper = _REGION_PAPERS[LETTERS.index(mark.sign) % len(_REGION_PAPERS)]
        return mark.sign, "on-bright", paper
    return mark.sign, "on-bright", _PAPERS[mark.role]


def faces_of(remark: Remark | None) -> dict[Index, Face]:
    return {index: face_of(mark) for index, mark in remark.marks.items()} if remark else {}


def keep_whole(view: BoardView, remark: Remark) -> None:
    """Slide a wrapping board, so that the lit numbers are seen with all that they touch."""
    grid, marks = view.grid, remark.marks
    clues = [index for index in marks if marks[index].role == Role.CLUE]
    if clues and grid.shape.wraps:
        touched = (near for index in clues for near in grid.neighbours(index))
        view.keep_whole([grid.cell(index) for index in (*marks, *touched)])


def bring_into_sight(view: BoardView, remark: Remark) -> None:
    """Scroll to what the sentence is about, if any of that is out of sight."""
    keep_whole(view, remark)
    grid, marks, box = view.grid, remark.marks, view.box
    lit = [index for index in marks if marks[index].role == Role.CLUE]
    lit = lit or [index for index in marks if grid.inside[index]]
    here = grid.index(*view.cursor)
    if box and not all(box.shows(*grid.cell(index)) for index in lit):
        view.centre_on(grid.cell(min(lit, key=lambda index: grid.distance(index, here))))


def remark_lines(
    remark: Remark, frame: Frame, more: str = "", lead: Piece = ("", PLAIN)
) -> list[Paragraph]:
    """`more` says which key goes on. `lead` is a few first words that stand out."""
    if remark.title:
        title = [(remark.title, ACCENT)]
        if len(remark.title) + len(more) <= text_width(frame):
            title.append((more, DIM))
        lines = [title, *lay_out([(remark.text, PLAIN)], frame)]
    else:
        lines = lay_out([(lead[0] + remark.text + more, PLAIN)], frame)
        [(first_line, _)] = lines[0]
        lines[0] = [lead, (first_line[len(lead[0]) :], PLAIN)]
    legend: list[Piece] = []
    for mark in remark.legend:
        sign, ink, paper = face_of(mark)
        entry = [(f"{sign:^3}", (ink, paper)), (f" {mark.means}  ", DIM)]
        if len_of(legend + entry) <= frame.width:
            legend += entry
    if legend and len(lines) < 4:
        lines.append(legend)
    return [*lines]
