"""Skills: what costs the player most, where their time goes, and their mastery."""

from functools import partial
from math import ceil

from minesweeper.drills.course import LESSONS
from minesweeper.engine.level import Level
from minesweeper.play.background import Job, StoreJob
from minesweeper.school.skills_report import (
    FIGURES_NOTE,
    MASTERY_HEADING,
    SkillsReport,
    mastery_note,
    months_line,
    report_on,
    skill_table,
)
from minesweeper.school.trainer import Trainer
from minesweeper.skills.account import Part
from minesweeper.skills.comparison import Comparison
from minesweeper.skills.diagnosis import RECENT_GAMES, Diagnosis
from minesweeper.skills.findings import GAMBLES, PART_TITLES, Cause, gap_words, short_seconds
from minesweeper.skills.improvement import change_over
from minesweeper.storage.studies import MOST_GAMES
from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, PLAIN, SELECTED, STRONG
from minesweeper.tui.drawing.widgets import Reminder, bar, draw_reminders, draw_text, is_roomy
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.places import Train
from minesweeper.tui.screen import BACK, IDLE_WAIT, POLL, UP_OR, Host
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.picks import how_to_practise, practise, show_case
from minesweeper.tui.train.results import rating_bars
from minesweeper.worker import report as report_progress

_IDEAS = {lesson.technique: lesson.idea for lesson in reversed(LESSONS)}
_WIDTH, _ROOMY_WIDTH = 76, 96
_NAME_WIDTH, _NOTE_WIDTH = 14, 14
_NOTE_ROWS = 3
_TITLE = "Skills  "
_LEAST_SHOWN_MS = 50

Span = tuple[int, list[Piece], int | None]  # From a column, and perhaps the item that it shows.
Line = list[Span]


def _text(text: str, style: tuple[str, str], width: int, left: int = 0) -> list[Line]:
    return [[(left, [(line, style)], None)] for line in wrap(text, width - left)]


class SkillsScreen(ListScreen):
    """Its items are the other costs, the parts of the time, and the techniques.

    It opens with the latest games, on which the advice rests. The older ones follow.
    """

    about = (
        "The parts of your time add up to your mean win. A bar of mastery fills as you solve a "
        "technique without a miss or a hint, and as quickly as the rest of your play."
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "Practise it"
        self.on(Command.REVIEW, self._show_case, "Show it in one of your games")
        self.on(Command.NEXT, self._show_figures, "The figures")
        self.on(Command.LEFT, partial(self._change_level, -1), "Another level")
        self.on(Command.RIGHT, partial(self._change_level, 1), "Another level")
        self._report: SkillsReport | None = None
        self._causes: list[Cause] = []  # Of each item.
        self._study(None, RECENT_GAMES)

    def _study(self, level: Level | None, most: int) -> None:
        self.close()
        work = partial(report_on, progress=report_progress, level=level, most=most)
        self._studying: Job[SkillsReport] | None = self.own(StoreJob(work, self.host.store))

    def _change_level(self, step: int) -> None:
        if (report := self._report) and report.levels[1:]:
            self._report, self.items = None, []
            self._study(after(report.levels, report.level, step), RECENT_GAMES)

    def tick(self) -> float:
        if self._studying and self._studying.done:
            found, self._studying = self._studying.result, None
            chosen = self._causes[self.selected] if self._report else None
            report = self._report = found or self._report or SkillsReport([])
            self.refresh()
            if found and found.has_older_games:
                self._study(report.level, MOST_GAMES)
            wanted = chosen, *(cost.subject for cost in report.costs)
            self.selected = next((self._causes.index(c) for c in wanted if c in self._causes), 0)
        return POLL if self._studying else IDLE_WAIT

    def refresh(self) -> None:
        if not (report := self._report):
            return
        trainer = Trainer(self.host.store, [], report.level.shape)
        self._ratings = trainer.progress.ratings
        self._news = report.payoffs(trainer.earlier_tries)
        if change := change_over(report.months):
            self._news.insert(0, change)
        self._causes, self.items = [], []

        def add(cause: Cause, label: str, note: str = "") -> None:
            self._causes.append(cause)
            self.items.append(Item(label, partial(practise, self.host, report, cause), note=note))

        for cost in report.costs:
            if not isinstance(cost.subject, Part):
                add(cost.subject, cost.title)
        for gap in report.comparison.gaps if report.comparison else ():
            add(gap.part, PART_TITLES[gap.part], how_to_practise(gap.part, report.style))
        for skill in report.diagnosis.skills:
            add(skill.technique, skill.technique, _IDEAS[skill.technique])

    def _show_case(self) -> None:
        if self._report:
            show_case(self.host, self._report, self._causes[self.selected])

    def _show_figures(self) -> None:
        if self._report:
            self.host.push(FiguresScreen(self.host, self._report.diagnosis))

    def draw(self, frame: Frame) -> None:
        studying = f"Studying your games: {self._studying.progress:.0%}" if self._studying else ""
        if not (report := self._report):
            draw_text(frame, frame.height // 2 - 1, [("Skills", ACCENT), (studying, DIM)])
            draw_reminders(frame, self.reminders(BACK))
            return
        width = min(frame.width - 2, _ROOMY_WIDTH if is_roomy(frame) else _WIDTH)
        title: Line = [(0, self._title(report, studying, width), None)]
        lines = [title, [], *self._lines(report, width)]
        note = self._note(report, width) if frame.height > 12 else []
        room = frame.height - 1 - len(note)
        if len(lines) > room >= len(packed := [line for line in lines if line]):
            lines = packed
        chosen = next(y for y, line in enumerate(lines) if any(s[2] == self.selected for s in line))
        top = (room - len(lines)) // 2 if len(lines) <= room else min(0, room - 2 - chosen)
        shown = [(y, line) for y, line in enumerate(lines, top) if 0 <= y < room]
        left = frame.left_of(width)
        for y, line in [*shown, *enumerate(note, min(room, top + len(lines) + 1))]:
            for x, pieces, item in line:
                frame.put_pieces(left + x, y, pieces)
                if item is not None:
                    frame.region(left + x, y, len_of(pieces), partial(self._choose, item))
        if top >= 0:
            arrow = left + len(_TITLE)
            frame.region(arrow, top, 2, partial(self._change_level, -1))
            frame.region(
                arrow + 2, top, len(report.level.title) + 2, partial(self._change_level, 1)
            )
        if top + len(lines) > room:
            frame.put(left + width, room - 1, "▾", ACCENT)
        draw_reminders(frame, self.keys())

    def _note(self, report: SkillsReport, width: int) -> list[Line]:
        words, style = (self.host.notices or [(self.items[self.selected].note, DIM)])[0]
        lines = _text(words, style, width)
        if isinstance(part := self._causes[self.selected], Part):
            lines += _text(months_line(report.months, part), DIM, width)
        return [*lines, *([] for _ in range(_NOTE_ROWS))][:_NOTE_ROWS]

    def _title(self, report: SkillsReport, studying: str, width: int) -> list[Piece]:
        level = f"‹ {report.level.title} ›" if report.levels[1:] else report.level.title
        title = [(_TITLE, ACCENT), (level, STRONG)]
        if studying:
            title.append((f"  {studying}", DIM))
        elif len(self._ratings) > 1:  # Before any drill it is a guess from this level's games.
            title.append((f"  Drill rating {self._ratings[-1]:.0f} ", DIM))
            title.append((rating_bars(self._ratings, width // 3, 1)[0], ACCENT))
        return title

    def _lines(self, report: SkillsReport, width: int) -> list[Line]:
        others = [cost for cost in report.costs if not isinstance(cost.subject, Part)]
        blocks = [_text(report.headline, STRONG, width)] if others or not report.costs else []
        for number, cost in enumerate(others):
            blocks[0].append([(0, [self._label(number, 0)], number)])
            blocks[0] += _text(cost.evidence, PLAIN, width, left=4)
        if report.comparison:
            is_first = report.costs and isinstance(report.costs[0].subject, Part)
            picture = self._time(report, report.comparison, width)
            blocks.insert(0 if is_first else len(blocks), picture)
        blocks += [_text(sentence, GOOD, width) for sentence in self._news[:3]]
        lines = [line for block in blocks for line in (*block, [])]
        return [*lines, *_text(MASTERY_HEADING, STRONG, width), *self._mastery(report, width)]

    def _time(self, report: SkillsReport, comparison: Comparison, width: int) -> list[Line]:
        """Its first sentence is about the chosen part, or else the one with the largest gap."""
        gaps = comparison.gaps
        told = max(gaps, key=lambda gap: (gap.part == self._causes[self.selected], gap.lost_ms))
        lines = _text(gap_words(told, comparison), STRONG, width)
        if not lines[1:]:  # Or the picture would jump from part to part.
            lines.append([(0, [], None)])
        yours, theirs = report.time_heading(comparison)
        legend = [[("█ ", ACCENT), (yours, DIM)], [("▀ ", DIM), (theirs, DIM)]]
        if sum(map(len_of, legend)) + 3 <= width:
            legend = [[*legend[0], ("   ", DIM), *legend[1]]]
        lines.append([])
        lines += [[(0, pieces, None)] for pieces in legend]
        scale = (width - _NAME_WIDTH - 18) / max(max(gap.ms, gap.target_ms) for gap in gaps)
        for gap in gaps:
            number = self._causes.index(gap.part)
            own = [self._label(number, _NAME_WIDTH), (" " + "█" * ceil(scale * gap.ms), ACCENT)]
            own.append((f" {short_seconds(gap.ms)}", PLAIN))
            if gap.lost_ms >= _LEAST_SHOWN_MS:
                own.append((f"  +{short_seconds(gap.lost_ms)}", STRONG))
            target = f" {'▀' * ceil(scale * gap.target_ms)} {short_seconds(gap.target_ms)}"
            lines += [[(0, own, number)], [(_NAME_WIDTH, [(target, DIM)], None)]]
        return lines

    def _label(self, number: int, width: int) -> Piece:
        if number == self.selected:
            return f"› {self.items[number].label} ".ljust(width), SELECTED
        return f"  {self.items[number].label} ".ljust(width), PLAIN

    def _mastery(self, report: SkillsReport, width: int) -> list[Line]:
        diagnosis, columns = report.diagnosis, 2 if width >= _WIDTH else 1
        length = ceil(len(diagnosis.skills) / columns)
        bar_width = max(4, width // columns - _NAME_WIDTH - _NOTE_WIDTH - 1)
        lines: list[Line] = [[] for _ in range(length)]
        for place, skill in enumerate(diagnosis.skills):
            number = len(self.items) - len(diagnosis.skills) + place
            share = diagnosis.mastery.get(skill.technique, 0) + 0.5 / bar_width
            pieces = [self._label(number, _NAME_WIDTH), (" ", PLAIN), *bar(share, bar_width)]
            pieces.append((f" {mastery_note(diagnosis, skill)}", DIM))
            lines[place % length].append((place // length * (width // columns), pieces, number))
        return lines

    def keys(self) -> list[Reminder]:
        actions = [(Command.DIG, "practise it"), (Command.REVIEW, "show it")]
        if self._causes[self.selected] == GAMBLES:
            actions = [(Command.DIG, "show it in a replay")]
        if self._report and self._report.levels[1:]:
            actions += [(Command.LEFT, ""), (Command.RIGHT, "level")]
        return self.reminders(*actions, (Command.NEXT, "figures"), (Command.HELP, "help"), BACK)


class FiguresScreen(ListScreen):
    title = "Skills in figures"

    def __init__(self, host: Host, diagnosis: Diagnosis) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "Drill it"
        self.on(Command.NEXT, host.back, "Back to the bars")
        self.head, *rows = skill_table(diagnosis.skills)
        self.items = [
            Item(row, partial(host.open, Train(skill.technique)), note=FIGURES_NOTE)
            for skill, row in zip(diagnosis.skills, rows, strict=True)
        ]

    def keys(self) -> list[Reminder]:
        return self.reminders(UP_OR, (Command.DOWN, "move"), (Command.DIG, "drill it"), BACK)
