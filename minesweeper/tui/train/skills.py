"""What costs the player most, their mastery of each technique, and the ways into the trainer."""

from collections.abc import Sequence
from functools import partial

from minesweeper.drills.course import LESSONS
from minesweeper.errors import InputError
from minesweeper.play.background import Job
from minesweeper.proofs.techniques import Technique
from minesweeper.school.skill_words import FIGURES_NOTE, headline, mastery_note, skill_table
from minesweeper.school.studies import study_in_worker
from minesweeper.school.trainer import Trainer
from minesweeper.skills.diagnosis import Diagnosis
from minesweeper.skills.study import Habit
from minesweeper.tui.drawing.frame import Frame, Piece, wrap
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, PLAIN, SELECTED, STRONG
from minesweeper.tui.drawing.widgets import (
    Paragraph,
    Reminder,
    bar,
    chart,
    draw_reminders,
    is_roomy,
)
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, IDLE_WAIT, POLL, UP_OR, Host, Replay, Train
from minesweeper.tui.settings.keymap import Command

_IDEAS = {lesson.technique: lesson.idea for lesson in reversed(LESSONS)}
_MOST_BARS = 60
_WIDTH, _ROOMY_WIDTH = 76, 96
_NAME_WIDTH, _NOTE_WIDTH = 13, 14
_RUSH_NOTE = "Three minutes of rising difficulty. A miss costs ten seconds."

Part = tuple[int, list[Piece], int | None]  # From a column, and perhaps the item that it shows.
Line = list[Part]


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
    """Its items are the costs, then the techniques, and then Rush."""

    about = (
        "A bar fills as you solve a technique in your games without a miss or a hint, and as "
        "quickly as the rest of your play."
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "Drill a technique; show a habit"
        self.on(Command.REVIEW, self._show_in_a_replay, "Show it in one of your games")
        self.on(Command.NEXT, self._show_figures, "The figures")
        self.on(Command.LEFT, partial(self._cross, -1), "The other column")
        self.on(Command.RIGHT, partial(self._cross, 1), "The other column")
        self._trainer: Trainer | None = None
        self._studying = Job(study_in_worker, host.store.folder, inline=False)
        self._subjects: list[Technique | Habit] = []
        self._payoffs: list[str] = []
        self._column_length = 0

    def refresh(self) -> None:
        if not self._studying.done:
            return
        store, found = self.host.store, self._studying.result
        trainer = self._trainer = Trainer(store, found.handed_to(store) if found else [])
        self._payoffs = trainer.payoffs()
        self._subjects = [cost.subject for cost in trainer.costs]
        self.items = [Item(cost.title, self._action(cost.subject)) for cost in trainer.costs]
        for skill in trainer.diagnosis.skills:
            name = skill.technique
            self._subjects.append(name)
            self.items.append(Item(name, self._action(name), mastery_note(skill), _IDEAS[name]))
        rush = partial(self.host.open, Train(rush=True))
        self.items.append(Item(f"Rush, best {trainer.progress.best_rush}", rush, note=_RUSH_NOTE))

    def _action(self, subject: Technique | Habit) -> partial[None]:
        if subject == Habit.WASTED_CLICKS:
            return partial(self.host.open, Train("clicks"))
        if isinstance(subject, Habit):
            return partial(self._show_in_a_replay)
        return partial(self.host.open, Train(subject))

    @property
    def _subject(self) -> Technique | Habit | None:
        return self._subjects[self.selected] if self.selected < len(self._subjects) else None

    def _show_in_a_replay(self) -> None:
        if self._trainer and self._subject:
            if not (example := self._trainer.example_of(self._subject)):
                raise InputError("it has cost you nothing in your latest games")
            self.host.open(Replay(example.record, step=example.step))

    def _show_figures(self) -> None:
        if self._trainer:
            self.host.push(FiguresScreen(self.host, self._trainer.diagnosis))

    def _cross(self, direction: int) -> None:
        first = len(self._trainer.costs) if self._trainer else 0
        wanted = self.selected + direction * self._column_length
        if self.selected >= first and first <= wanted < len(self.items):
            self.selected = wanted

    def tick(self) -> float:
        if not self._trainer:
            self.refresh()
        return IDLE_WAIT if self._trainer else POLL

    def close(self) -> None:
        self._studying.cancel()

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [("Skills", ACCENT), (f"Studying your games: {self._studying.progress:.0%}", DIM)]

    def draw(self, frame: Frame) -> None:
        if not self._trainer:
            super().draw(frame)
            return
        width = min(frame.width - 2, _ROOMY_WIDTH if is_roomy(frame) else _WIDTH)
        lines = self._lines(self._trainer, width, is_roomy(frame))
        if len(lines) >= frame.height:
            lines = [line for line in lines if line]
        room = frame.height - 1
        chosen = next(y for y, line in enumerate(lines) if any(p[2] == self.selected for p in line))
        top = (room - len(lines)) // 2 if len(lines) <= room else min(0, room - 3 - chosen)
        left = frame.left_of(width)
        for y, line in enumerate(lines, top):
            for x, pieces, item in line if 0 <= y < room else ():
                frame.put_pieces(left + x, y, pieces)
                if item is not None:
                    length = sum(len(text) for text, _ in pieces)
                    frame.region(left + x, y, length, partial(self._choose, item))
        draw_reminders(frame, self.keys())

    def _lines(self, trainer: Trainer, width: int, roomy: bool) -> list[Line]:
        ratings = trainer.progress.ratings
        title = [("Skills  ", ACCENT), (f"Drill rating {trainer.progress.rating} ", DIM)]
        if len(ratings) > 1:
            title.append((_bars(ratings, width // 3, 1)[0], ACCENT))
        gap: list[Line] = [[]] if roomy else []
        lines: list[Line] = [[(0, title, None)], []]
        lines += [*_text(headline(trainer.diagnosis, trainer.costs), STRONG, width), *gap]
        for number, cost in enumerate(trainer.costs):
            lines.append([(0, [self._label(number, 0)], number)])
            lines += [*_text(cost.evidence, PLAIN, width, left=4), *gap]
        for sentence in self._payoffs[: 4 if roomy else 1]:
            lines += _text(sentence, GOOD, width)
        lines += [[], *_text("Mastery", STRONG, width), *gap]
        for line in self._mastery(trainer, width):
            lines += [line, *gap]
        words, style = (self.host.notices or [(self.items[self.selected].note, DIM)])[0]
        note = _text(words, style, width)
        return [*lines, [], *note, *([] for _ in range(2 - len(note)))]

    def _label(self, number: int, width: int) -> Piece:
        if number == self.selected:
            return f"› {self.items[number].label} ".ljust(width), SELECTED
        return f"  {self.items[number].label} ".ljust(width), PLAIN

    def _mastery(self, trainer: Trainer, width: int) -> list[Line]:
        numbers = range(len(trainer.costs), len(self.items))
        columns = 2 if width >= _WIDTH else 1
        self._column_length = length = -(-len(numbers) // columns)
        bar_width = max(4, width // columns - _NAME_WIDTH - _NOTE_WIDTH - 1)
        lines: list[Line] = [[] for _ in range(length)]
        for place, number in enumerate(numbers):
            pieces = [self._label(number, _NAME_WIDTH)]
            if number < len(self._subjects):
                share = trainer.diagnosis.mastery.get(trainer.diagnosis.skills[place].technique, 0)
                detail = f" {self.items[number].detail}", DIM
                pieces += [(" ", PLAIN), *bar(share + 0.5 / bar_width, bar_width), detail]
            lines[place % length].append((place // length * (width // columns), pieces, number))
        return lines

    def keys(self) -> list[Reminder]:
        actions = [(Command.DIG, "drill it"), (Command.REVIEW, "show it")]
        if self._subject in (Habit.GAMBLES, Habit.TRAVEL):
            actions = [(Command.DIG, "show it in a replay")]
        elif not self._subject:
            actions = [(Command.DIG, "play")]
        others = (Command.NEXT, "figures"), (Command.HELP, "help")
        return self.reminders(UP_OR, (Command.DOWN, "move"), *actions, *others, BACK)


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
