"""Today: the daily board, the drills that are due, and one step that the coach picks."""

from functools import partial

from minesweeper.clock import today
from minesweeper.engine.level import LEVELS, Level
from minesweeper.phrases import counted
from minesweeper.play.background import Job, StoreJob
from minesweeper.play.start import daily_game
from minesweeper.records.record import Result
from minesweeper.school.planning import level_for, plan_for, plan_in_worker
from minesweeper.school.round import Round
from minesweeper.school.today import (
    SHORT_ROUND,
    Activity,
    DayMark,
    Plan,
    Step,
    Today,
    keep_plan,
    kept_plan,
    outcome,
)
from minesweeper.school.trainer import Trainer
from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.panels import PADDING
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, LINE, PLAIN, SELECTED, STRONG
from minesweeper.tui.drawing.widgets import Reminder, draw_box, draw_reminders, is_roomy, lay_out
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.places import Play
from minesweeper.tui.play.share import LinesScreen
from minesweeper.tui.screen import BACK, IDLE_WAIT, POLL, UP_OR, Host
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.picks import follow
from minesweeper.tui.train.rounds import RoundScreen

Line = list[Piece]
Row = tuple[Line, int | None]  # And the item that a click on it chooses.

_DAILY_NOTE = "The same board for everyone, with no guessing. Your first try counts."
_AGAIN_NOTE = "You can play it again for fun. New boards come at midnight."
_DRILLS_NOTE = "Hard moments from your games, and drills that you missed before."
_NOT_YET = "The coach is still looking at your games."
_MARK_STYLES = {DayMark.WON: GOOD, DayMark.PLAYED: ACCENT, DayMark.FREE: DIM}
_WIDTH = 76
_ROWS_A_GAP = 13  # A large window has one more empty row between steps for so many of its own.
_GAP: Row = [], None


class TodayScreen(ListScreen):
    """Its items are the three steps, and then the other levels' daily boards."""

    about = (
        "A short plan for each day, new at midnight. The streak counts the days in a row on "
        "which you won a daily board at the first try. In the week, ✓ is such a day, and ■ is one "
        "on which you played a daily board or a drill."
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.on(Command.SUMMARY, self._share, "Lines to share")
        self._planning: Job[Plan] | None = None
        self._begin_day()

    def _begin_day(self) -> None:
        self.close()
        store = self.host.store
        self._day = today()
        self._plan = kept_plan(store, self._day)
        self._to_do: list[Step] | None = None
        self._planning = self.own(StoreJob(partial(plan_in_worker, day=self._day), store))

    def tick(self) -> float:
        if self._day != today():
            self._begin_day()
            self.refresh()
        if self._planning and self._planning.done:
            self._take_plan(self._planning.result)
        return POLL if self._planning else IDLE_WAIT

    def _take_plan(self, found: Plan | None) -> None:
        """If the worker failed, the plan does without a study of the games."""
        store = self.host.store
        self._planning = None
        plan = found or self._plan or plan_for(store, self._day, [])
        plan = Today(store, self._day, self._plan).with_begun_steps(plan)
        if plan != self._plan and not self._today.problem:
            keep_plan(store, plan)
        self._plan = plan
        selected = self.selected
        has_moved = selected != self._first_to_do()
        self.refresh()
        if has_moved:
            self.selected = selected

    def refresh(self) -> None:
        state = self._today = Today(self.host.store, self._day, self._plan)
        if state.problem:
            self.host.warn(state.problem)
        planned = LEVELS[self._plan.level] if self._plan else level_for(self.host.store)
        level = state.daily.level if state.daily else planned
        others = [self._board(other) for other in LEVELS.values() if other != level]
        self.items = [self._board(level), self._drills(), self._pick(), *others]
        if state.to_do != self._to_do:
            self._to_do = state.to_do
            self.selected = self._first_to_do()

    def _first_to_do(self) -> int:
        return min(self._today.to_do, default=Step.DAILY)

    def _board(self, level: Level) -> Item:
        row = self._today.first_tries.get(level)
        note = _AGAIN_NOTE if row and row.result != Result.UNFINISHED else _DAILY_NOTE
        detail = outcome(row) if row else ""
        return Item(f"Daily {level.title}", partial(self._play, level), detail, note)

    def _play(self, level: Level) -> None:
        self.host.open(Play(daily_game(self.host.store, level)))

    def _drills(self) -> Item:
        left, results = self._today.due_left, self._today.due_results
        if not self._plan:
            return Item("Drills", partial(self._tell, _NOT_YET))
        if left:
            begin = partial(self._drill, self._plan.shape, left)
            return Item("Drills", begin, f"{len(left)} to go", _DRILLS_NOTE)
        more = partial(self._tell, "No drill is waiting. Train, under Progress, has more.")
        if results:
            return Item("Drills", more, f"{sum(results)} of {len(results)} solved", _DRILLS_NOTE)
        note = "What you miss in a game or a drill comes back here on a later day."
        return Item("Drills", more, "none due", note)

    def _drill(self, shape: str, due: dict[str, str]) -> None:
        trainer = Trainer(self.host.store, [], shape)
        self.host.push(RoundScreen(self.host, Round(trainer, trainer.these(due), len(due))))

    def _pick(self) -> Item:
        if not self._plan:
            return Item("The coach's pick", partial(self._tell, _NOT_YET))
        pick = self._plan.pick
        detail = ""
        if Step.PICK not in self._today.to_do:
            detail = "done"
        elif pick.activity == Activity.ROUND:
            detail = f"{self._today.round_left} to go"
        return Item(pick.title, partial(self._follow, self._plan), detail, pick.reason)

    def _follow(self, plan: Plan) -> None:
        try:
            follow(self.host, plan.pick, plan.shape, self._today.round_left or SHORT_ROUND)
        finally:
            self.refresh()  # A replay is done even if its game has been removed.

    def _tell(self, words: str) -> None:
        self.host.notices.append((words, DIM))

    def _share(self) -> None:
        self.host.push(LinesScreen(self.host, "Your day", self._today.lines_to_share()))

    def draw(self, frame: Frame) -> None:
        """A low window loses the gaps and the notes, and then scrolls."""
        width = min(_WIDTH, frame.width - 2)
        room = frame.height - 1
        roomy = is_roomy(frame)
        rows = self._rows(frame, width, gap=frame.height // _ROWS_A_GAP if roomy else 1)
        if len(rows) > room:
            rows = self._rows(frame, width, gap=0)
        top = (room - len(rows)) // 2
        if len(rows) > room:
            chosen = next(y for y, (_, item) in enumerate(rows) if item == self.selected)
            top = min(0, room - 2 - chosen)
        left = frame.left_of(width)
        if roomy and top >= 2:
            draw_box(frame, left - PADDING, top - 2, width + 2 * PADDING, len(rows) + 4, LINE)
        for y, (line, item) in enumerate(rows, top):
            if 0 <= y < room:
                frame.put_pieces(left, y, line)
                if item is not None:
                    frame.region(left, y, width, partial(self._choose, item))
        draw_reminders(frame, self.keys())

    def _rows(self, frame: Frame, width: int, gap: int) -> list[Row]:
        gaps, small_gap = [_GAP] * gap, [_GAP] * min(1, gap)
        rows: list[Row] = [(line, None) for line in self._head(width)]
        rows += gaps
        for number in Step:
            rows.append((self._item_line(number, width), number))
            if gap or number == self.selected:
                note = wrap(self.items[number].note, width - 5)
                rows += [([(f"     {text}", DIM)], number) for text in note]
            rows += gaps
        rows.append(([("  The other daily boards, if you want more", DIM)], None))
        rows += [(self._item_line(n, width), n) for n in range(len(Step), len(self.items))]
        rows += small_gap
        words = lay_out(self.host.notices or [self._standing()], frame)
        rows += [([(" " * ((width - len_of(line)) // 2), PLAIN), *line], None) for line in words]
        return rows

    def _head(self, width: int) -> list[Line]:
        """The title and the streak, with the week at their right."""
        week, streak = self._today.week, self._today.streak
        day = max(week)
        title = [("  Today", ACCENT), (f"  {day:%A} {day.day} {day:%B}", DIM)]
        run = [(f"  Streak: {counted(streak, 'day')}", STRONG)] if streak else []
        names = [(f" {one:%a}"[:3], STRONG if one == day else DIM) for one in week]
        marks = [(f" {mark.value} ", _MARK_STYLES[mark]) for mark in week.values()]
        if len_of(title) + len_of(names) >= width:
            return [title, run, marks]
        return [_spread(title, names, width - 1), _spread(run, marks, width - 1)]

    def _item_line(self, number: int, width: int) -> Line:
        item = self.items[number]
        steps, to_do = self._today.steps, self._today.to_do
        is_done = number in steps and number not in to_do
        sign = " "
        if number in steps:
            sign = "✓" if is_done else str(steps.index(Step(number)) + 1)
        # Once all is done, nothing urges the player on.
        if number == self.selected and (to_do or number != Step.DAILY):
            label = f"› {sign}  {item.label} "
            return [(label + f"{item.detail}  ".rjust(width - len(label)), SELECTED)]
        pointer = "›" if number == self.selected else " "
        style = STRONG if number in to_do else PLAIN
        line = [(f"{pointer} {sign}  ", GOOD if is_done else ACCENT), (item.label, style)]
        return _spread(line, [(item.detail, GOOD if is_done else DIM)], width - 2)

    def _standing(self) -> Piece:
        if not self._today.to_do:
            return "★ That is all for today. Well played! ★", GOOD
        if self._planning and not self._plan:
            return f"Looking at your games: {self._planning.progress:.0%}", DIM
        status = self._today.status()
        return (status, PLAIN) if status else ("Five to ten minutes.", DIM)

    def keys(self) -> list[Reminder]:
        moves = UP_OR, (Command.DOWN, "move"), (Command.DIG, "choose")
        return self.reminders(*moves, (Command.SUMMARY, "share"), (Command.HELP, "help"), BACK)


def _spread(left: Line, right: Line, width: int) -> Line:
    return [*left, (" " * max(1, width - len_of(left) - len_of(right)), PLAIN), *right]
