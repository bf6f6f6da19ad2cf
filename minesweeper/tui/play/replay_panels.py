"""A replay's results in a large window: a row of panels below the board."""

from collections.abc import Sequence

from minesweeper.coach.waste import ClickReport, Waste, waste_parts
from minesweeper.records.timeline import Summary
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import TIGHT, Area, Panel, draw_panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, LINE, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, bar, chart

PANEL_ROWS = 10
_LINES = PANEL_ROWS - 2
_WIDEST = 44
_CHART_ROWS = 3
_LEAST_BAR = 4


def inner_width(frame: Frame, panels: int) -> int:
    return min(_WIDEST, frame.width // panels) - 2 * TIGHT


def draw_panels(frame: Frame, panels: Sequence[Panel]) -> None:
    """Just above the line of keys."""
    width = inner_width(frame, len(panels)) + 2 * TIGHT
    top = frame.height - 1 - PANEL_ROWS
    for number, panel in enumerate(panels):
        left = frame.left_of(width * len(panels)) + number * width
        draw_panel(frame, Area(left, top, width, PANEL_ROWS), panel, TIGHT)


def _row(name: str, figure: str, width: int) -> list[Piece]:
    room = width - len(figure)
    return [(name[: room - 1].ljust(room), DIM), (figure, PLAIN)]


def measure_rows(summary: Summary, width: int) -> list[Paragraph]:
    solved = "" if summary.solved == summary.three_bv else f"{summary.solved}/"
    return [
        _row("3BV", f"{solved}{summary.three_bv}", width),
        _row("3BV/s", f"{summary.speed:.2f}", width),
        _row("Efficiency", f"{summary.efficiency:.0%}", width),
    ]


def time_rows(spent: Sequence[tuple[str, int]], width: int) -> list[Paragraph]:
    """`spent` has milliseconds by kind of move, the most first."""
    rows: list[Paragraph] = []
    named = min(width, max((len(kind) for kind, _ in spent), default=0) + 8)
    for kind, ms in spent[:_LINES]:
        figure = f"{ms / 1000:.1f} s"
        if width - named > _LEAST_BAR:
            share = bar(ms / spent[0][1], width - named - 1)
            rows.append([*_row(kind, figure, named), (" ", DIM), *share])
        else:
            rows.append(_row(kind, figure, width))
    return rows


def chart_rows(name: str, values: Sequence[int], share: float, width: int) -> list[Paragraph]:
    """Stretched to the width, and bright as far as the replay has come."""
    stretched = [values[column * len(values) // width] for column in range(width)]
    done = int(share * width)
    rows = chart(stretched, _CHART_ROWS)
    return [*([(row[:done], ACCENT), (row[done:], LINE)] for row in rows), (name, DIM)]


def click_rows(report: ClickReport, key: str, width: int) -> list[Paragraph]:
    """`key` plays the fewest clicks."""
    fewest = "Fewest" if report.fewest.exact else "Fewest found"
    rows: list[Paragraph] = [_row("Yours", f"{report.clicks:,}", width)]
    if report.fewest_with_no_flags:
        rows.append(_row("Fewest, no flags", f"{report.fewest_with_no_flags:,}", width))
    else:
        rows.append(_row(f"{fewest} ({key})", f"{report.fewest.clicks:,}", width))
    if wasted := sum(one.clicks for one in report.wasted):
        rows.append(_row("Wasted", f"{wasted:,}", width))
        rows += [[(f"  {part}", DIM)] for part in waste_parts(report.counts)]
    if report.adds_up:
        rows.append(_row("Hard to avoid", f"{report.counts[Waste.HINDSIGHT]:,}", width))
    return rows
