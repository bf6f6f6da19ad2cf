"""Skills: what costs the player most, where their time goes, and their mastery."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from minesweeper.drills.course import LESSONS
from minesweeper.engine.level import Level
from minesweeper.play.background import StoreJob
from minesweeper.school.skill_words import (
    FIGURES_NOTE,
    MASTERY_HEADING,
    headline,
    mastery_note,
    months_line,
    skill_table,
    time_heading,
)
from minesweeper.school.skills_report import SkillsReport
from minesweeper.school.studies import studied_level
from minesweeper.school.trainer import Trainer
from minesweeper.skills.account import Part
from minesweeper.skills.comparison import Comparison
from minesweeper.skills.diagnosis import Diagnosis
from minesweeper.skills.findings import GAMBLES, PART_TITLES, Cause, gap_words, short_seconds
from minesweeper.skills.improvement import change_over
from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, PLAIN, SELECTED, STRONG
from minesweeper.tui.drawing.widgets import (
    Paragraph,
    Reminder,
    bar,
    chart,
    draw_reminders,
    is_roomy,
)
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.screen import BACK, IDLE_WAIT, POLL, UP_OR, Host, Train
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.practice import how_to_practise, practise, show_case
from minesweeper.worker import report as report_progress

_IDEAS = {lesson.technique: lesson.idea for lesson in reversed(LESSONS)}
_MOST_BARS = 60
_WIDTH, _ROOMY_WIDTH = 76, 96
_NAME_WIDTH, _NOTE_WIDTH = 14, 14
_NOTE_ROWS = 3
_LEAST_SHOWN_MS = 50
_RUSH_NOTE = "Three minutes of rising difficulty. A miss costs ten seconds."

Span = tuple[int, list[Piece], int | None]  # From a column, and perhaps the item that it shows.
Line = list[Span]


def _bars(ratings: Sequence[float], width: int, height: int) -> list[str]:
    count = max(1, min(width, len(ratings)))
    shown = [ratings[(n + 1) * len(ratings) // count - 1] for n in range(count)]
    floor = min(shown) - (max(shown) - min(shown)) / 8 - 1
    return chart([rating - floor for rating in shown], max(1, height))


def rating_chart(ratings: Sequence[float], width: int, height: int) -> list[Paragraph]:
    caption = f"Your rating over time: lowest {min(ratings):.0f}, highest {max(ratings):.0f}", DIM
    return [*([(row, ACCENT)] for row in _bars(ratings, min(width, _MOST_BARS), height)), caption]


def _text(text: str, style: tuple[str, str], width: int, left: int = 0) -> list[Line]:
    return [[(left, [(line, style)], None)] for line in wrap(text, width - left)]


class SkillsScreen(ListScreen):
    """Its items are the other costs, the parts of the time, the techniques, and Rush."""

    about = (
        "The parts of your time add up to your mean win. A bar of mastery fills as you solve a "
        "technique without a miss or a hint, and as quickly as the rest of your play."
    )

    def __init__(self, host: Host, practises: str = "") -> None:
        """It `practises` that part of the time as soon as the games are studied."""
        super().__init__(host)
        self._practises = practises
        self.meanings[Command.DIG] = "Practise it"
        self.on(Command.REVIEW, self._show_case, "Show it in one of your games")
        self.on(Command.NEXT, self._show_figures, "The figures")
        self.on(Command.LEFT, partial(self._change_level, -1), "Another level")
        self.on(Command.RIGHT, partial(self._change_level, 1), "Another level")
        self._levels: Sequence[Level] = ()
        self._study(None)

    def _study(self, level: Level | None) -> None:
        work = partial(studied_level, progress=report_progress, level=level)
        self._studying = self.own(StoreJob(work, self.host.store))
        self._trainer: Trainer | None = None
        self._causes: list[Cause] = []  # Of each item but Rush.
        self._news: list[str] = []
        self.items = []

    def _change_level(self, step: int) -> None:
        if self._trainer and self._levels[1:]:
            self._study(after(self._levels, self._trainer.report.level, step))

    def refresh(self) -> None:
        if not self._studying.done:
            return
        store, found = self.host.store, self._studying.result
        self._levels = found.levels if found else ()
        trainer = Trainer(store, found.games if found else [])
        report = trainer.report
        self._news = report.payoffs(trainer.earlier_tries)
        if change := change_over(report.months):
            self._news.insert(0, change)
        self._causes, self.items = [], []
        for cost in report.costs:
            if not isinstance(cost.subject, Part):
                self._add(report, cost.subject, cost.title)
        for gap in report.comparison.gaps if report.comparison else ():
            how = how_to_practise(gap.part, report.style)
            self._add(report, gap.part, PART_TITLES[gap.part], note=how)
        for skill in report.diagnosis.skills:
            name = skill.technique
            self._add(report, name, name, mastery_note(report.diagnosis, skill), _IDEAS[name])
        rush = partial(self.host.open, Train(rush=True))
        self.items.append(Item(f"Rush, best {trainer.progress.best_rush}", rush, note=_RUSH_NOTE))
        if not self._trainer:
            self.selected = self._causes.index(report.costs[0].subject) if report.costs else 0
        self._trainer = trainer

    def _add(
        self, report: SkillsReport, cause: Cause, label: str, detail: str = "", note: str = ""
    ) -> None:
        self._causes.append(cause)
        self.items.append(Item(label, partial(practise, self.host, report, cause), detail, note))

    @property
    def _cause(self) -> Cause | None:
        return self._causes[self.selected] if self.selected < len(self._causes) else None

    def _show_case(self) -> None:
        if self._trainer and self._cause:
            show_case(self.host, self._trainer.report, self._cause)

    def _show_figures(self) -> None:
        if self._trainer:
            self.host.push(FiguresScreen(self.host, self._trainer.diagnosis))

    def tick(self) -> float:
        if not self._trainer:
            self.refresh()
        if self._trainer and self._practises in self._causes:
            part, self._practises = Part(self._practises), ""
            self._choose(self._causes.index(part))
        return IDLE_WAIT if self._trainer else POLL

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [("Skills", ACCENT), (f"Studying your games: {self._studying.progress:.0%}", DIM)]

    def draw(self, frame: Frame) -> None:
        if not self._trainer:
            super().draw(frame)
            return
        width = min(frame.width - 2, _ROOMY_WIDTH if is_roomy(frame) else _WIDTH)
        lines = self._lines(self._trainer, width)
        note = self._note(self._trainer.report, width) if frame.height > 12 else []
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
        if top + len(lines) > room:
            frame.put(left + width, room - 1, "▾", ACCENT)
        draw_reminders(frame, self.keys())

    def _note(self, report: SkillsReport, width: int) -> list[Line]:
        words, style = (self.host.notices or [(self.items[self.selected].note, DIM)])[0]
        lines = _text(words, style, width)
        if isinstance(self._cause, Part):
            lines += _text(months_line(report.months, self._cause), DIM, width)
        return [*lines, *([] for _ in range(_NOTE_ROWS))][:_NOTE_ROWS]

    def _lines(self, trainer: Trainer, width: int) -> list[Line]:
        report, ratings = trainer.report, trainer.progress.ratings
        level = f"‹ {report.level.title} ›" if self._levels[1:] else report.level.title
        title = [("Skills  ", ACCENT), (level, STRONG)]
        if len(ratings) > 1:  # Before any drill it is a guess from this level's games.
            title.append((f"  Drill rating {trainer.progress.rating} ", DIM))
            title.append((_bars(ratings, width // 3, 1)[0], ACCENT))
        lines: list[Line] = [[(0, title, None)], []]
        others = [cost for cost in report.costs if not isinstance(cost.subject, Part)]
        blocks = [_text(headline(report), STRONG, width)] if others or not report.costs else []
        for number, cost in enumerate(others):
            blocks[0].append([(0, [self._label(number, 0)], number)])
            blocks[0] += _text(cost.evidence, PLAIN, width, left=4)
        if report.comparison:
            is_first = report.costs and isinstance(report.costs[0].subject, Part)
            picture = self._time(report, report.comparison, width)
            blocks.insert(0 if is_first else len(blocks), picture)
        blocks += [_text(sentence, GOOD, width) for sentence in self._news[:3]]
        for block in blocks:
            lines += [*block, []]
        return [*lines, *_text(MASTERY_HEADING, STRONG, width), *self._mastery(report, width)]

    def _time(self, report: SkillsReport, comparison: Comparison, width: int) -> list[Line]:
        """Its first sentence is about the chosen part, or else the one with the largest gap."""
        gaps = comparison.gaps
        told = max(gaps, key=lambda gap: (gap.part == self._cause, gap.lost_ms))
        lines = _text(gap_words(told, comparison), STRONG, width)
        if not lines[1:]:  # Or the picture would jump from part to part.
            lines.append([(0, [], None)])
        yours, theirs = time_heading(report, comparison)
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
        skills = report.diagnosis.skills
        numbers = range(len(self._causes) - len(skills), len(self.items))
        columns = 2 if width >= _WIDTH else 1
        length = ceil(len(numbers) / columns)
        bar_width = max(4, width // columns - _NAME_WIDTH - _NOTE_WIDTH - 1)
        lines: list[Line] = [[] for _ in range(length)]
        for place, number in enumerate(numbers):
            pieces = [self._label(number, _NAME_WIDTH)]
            if place < len(skills):
                share = report.diagnosis.mastery.get(skills[place].technique, 0)
                detail = f" {self.items[number].detail}", DIM
                pieces += [(" ", PLAIN), *bar(share + 0.5 / bar_width, bar_width), detail]
            lines[place % length].append((place // length * (width // columns), pieces, number))
        return lines

    def keys(self) -> list[Reminder]:
        actions = [(Command.DIG, "practise it"), (Command.REVIEW, "show it")]
        if self._cause == GAMBLES:
            actions = [(Command.DIG, "show it in a replay")]
        elif not self._cause:
            actions = [(Command.DIG, "play")]
        if self._levels[1:]:
            actions += [(Command.LEFT, ""), (Command.RIGHT, "level")]
        others = (Command.NEXT, "figures"), (Command.HELP, "help")
        return self.reminders(*actions, *others, BACK)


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
