"""Watching a game, with each dig judged."""

import re
from functools import partial

from minesweeper.coach.remarks import GUESS, SAFE, Remark
from minesweeper.coach.review import (
    MISTAKES,
    Cause,
    FlagJudgement,
    FlagVerdict,
    Judgement,
    Verdict,
    review,
    review_flags,
)
from minesweeper.coach.summary import delays, move_name, tally, time_by_kind, time_spent
from minesweeper.coach.verdict import describe_flag, describe_in_review
from minesweeper.coach.waste import ClickReport, better_way, click_report
from minesweeper.engine.cell import cell_name
from minesweeper.errors import InputError, quoted
from minesweeper.phrases import seconds
from minesweeper.play import messages
from minesweeper.play.background import SMALL_BOARD, Job
from minesweeper.play.start import practice_game
from minesweeper.records.pace import pace, step_at
from minesweeper.records.record import Move, Origin, Record, Result
from minesweeper.records.timeline import Timeline, without_practice
from minesweeper.tui.board.page import Keys, Words, draw_page, room_for_words, usual_box
from minesweeper.tui.board.proof_view import faces_of
from minesweeper.tui.drawing.frame import Action, Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, LINE, PLAIN, Style
from minesweeper.tui.drawing.widgets import Paragraph, chart, is_roomy, lay_out, text_width
from minesweeper.tui.places import Edit, Play
from minesweeper.tui.play import replay_panels
from minesweeper.tui.play.coach_panel import CoachPanel
from minesweeper.tui.play.playback import SPEED, STEP, PlaybackScreen, ShortestScreen
from minesweeper.tui.play.replay_panels import PANEL_ROWS
from minesweeper.tui.play.scene import counters
from minesweeper.tui.play.share import ShareScreen
from minesweeper.tui.questions import Question
from minesweeper.tui.screen import POLL, Host
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import WHEEL, Mouse
from minesweeper.worker import report

_STRIP_WIDTH = 18
_SKIP_MS = 5000
_LONG_DELAYS = 5
_KEYS = {Command.NEXT: "mistake", Command.WASTE: "waste", Command.GO_TO: "slowest"}
_KEYS |= {Command.HINT: "hint", Command.TAKE_OVER: "take over", Command.SEEK: "seek"}
_KEYS |= {Command.HELP: "help", Command.MENU: "back"}
_ENDINGS = {Result.WON: "You won in", Result.LOST: "You lost after"}

_Judged = tuple[list[Judgement], list[FlagJudgement]]


def _judge(record: Record) -> _Judged:
    return review(record, report), review_flags(record)


def _is_a_mistake(dig: Judgement) -> bool:
    return dig.verdict in MISTAKES and dig.cause != Cause.OPENING


class ReplayScreen(PlaybackScreen):
    def __init__(
        self, host: Host, record: Record, at_mistake: bool = False, step: int | None = None
    ) -> None:
        super().__init__(host, record)
        self._record = record
        self._last_ms = self.entries[-1].ms if self.entries else 0
        self._counted = without_practice(record)
        self._delays = delays(record)
        self._review = Job(_judge, record)
        self.when_done(self._review, self._take_in_the_review)
        self._clicks = self.own(Job(click_report, record))
        self._worst: dict[int, Judgement] = {}  # Of each entry's digs.
        self._flags: dict[int, FlagJudgement] = {}
        self._tally = self._spent = ""
        self._seek_mistake = at_mistake  # Once the digs are judged, unless a key comes first.
        self._move_times = [0] * min(_STRIP_WIDTH, max(1, len(self.entries)))  # Left to right.
        for delay in self._delays:
            self._move_times[delay.step * len(self._move_times) // len(self.entries)] += delay.ms
        inline = record.level.cells <= SMALL_BOARD and len(record.entries) <= SMALL_BOARD
        self._pace = self.own(Job(partial(pace, spans=_STRIP_WIDTH), record, inline))
        self._time_by_kind: list[tuple[str, int]] = []
        self._has_counters = host.preferences.is_on("counters")
        if record.origin == Origin.IMPORTED and "counters" not in host.preferences.file.values:
            self._has_counters = True
        self._shows_waste = self._has_counters  # Or once the player asks for it.
        self._panel = CoachPanel(self, self.view)
        self._coached_step = 0
        self.on(Command.NEXT, partial(self._jump, 1), "Next mistake")
        self.on(Command.PREVIOUS, partial(self._jump, -1), "Previous mistake")
        self.on(Command.GO_TO, self._next_delay, "The slowest moves, in turn")
        self.on(Command.TAKE_OVER, self._take_over, "Take over from here, as practice")
        self.on(Command.SHARE, partial(self._share, summary=False))
        self.on(Command.SUMMARY, partial(self._share, summary=True))
        self.on(Command.RUN_LEFT, partial(self._skip, -_SKIP_MS), "Five seconds back")
        self.on(Command.RUN_RIGHT, partial(self._skip, _SKIP_MS), "Five seconds on")
        self.on(Command.EDIT, self._edit)
        self.on(Command.SEEK, self._ask_for_time)
        self.on(Command.HINT, partial(self._ask, self._panel.hint))
        self.on(Command.STEP_BACK, self._panel.step_back)
        self.on(Command.ODDS, partial(self._ask, self._panel.toggle_odds))
        self.on(Command.WASTE, self._next_waste)
        self.on(Command.SHORTEST, self._show_the_shortest)
        if at_mistake:
            self.seek(len(record.entries))
        elif step is not None:
            self.seek(step)

    def note_help(self, move: Move) -> None:
        """Help with a game that is over changes nothing."""

    def _seek_time(self, ms: int) -> None:
        ms = max(0, min(ms, self._last_ms))
        self.timeline.seek(step_at(self.timeline.record, ms))
        self.stopwatch.stop_at(ms)

    def _skip(self, ms: int) -> None:
        self._seek_time(self.stopwatch.ms + ms)

    def _ask_for_time(self) -> None:
        def seek(text: str) -> None:
            match = re.fullmatch(r" *(?:([0-9]{1,6}):)?([0-9]{1,9}(?:[.,][0-9]{0,9})?) *s? *", text)
            if not match:
                advice = "type seconds, such as 42.5, or 1:05"
                raise InputError(f"{quoted(text)} is not a time; {advice}")
            minutes, rest = int(match[1] or 0), float(match[2].replace(",", "."))
            self._seek_time(round(1000 * (60 * minutes + rest)))

        self.stopwatch.set_running(False)
        self.host.push(Question(self.host, self.draw, "Go to the time, as 42 or 1:05:", seek))

    def _edit(self) -> None:
        self._require_finished()
        self.stopwatch.set_running(False)
        game = self.timeline.game
        position = game.position if game.status == "playing" else game.previous_position()
        self.host.open(Edit(position))

    def obey(self, command: Command | None) -> None:
        self._seek_mistake = False
        super().obey(command)

    def _ask(self, question: Action) -> None:
        self._require_finished()
        self.seek(self.timeline.step)
        self._follow()
        question()

    def _follow(self) -> None:
        """Keep the cursor and the coach at the move that is shown."""
        step = self.timeline.step
        if not self._panel.remark or step != self._coached_step:
            shown = step if self.stopwatch.running else step + 1  # Paused, the next move too.
            shown = min(shown, len(self.entries))
            moves = (self.entries[n] for n in reversed(range(shown)))
            cells = (e.cells[0] for e in moves if e.cells and e.move != Move.MINES_MOVE)
            self.view.cursor = next(cells, self.view.cursor)
        if step != self._coached_step:
            self._coached_step = step
            self._panel.game_changed()

    def _take_in_the_review(self, judged: _Judged | None) -> None:
        digs, flags = judged or ([], [])
        order = list(Verdict).index
        self._worst = {dig.step: dig for dig in sorted(digs, key=lambda dig: order(dig.verdict))}
        self._flags = {flag.step: flag for flag in flags}
        counted = [dig for dig in digs if dig.step < len(self._counted.entries)]
        self._tally = tally(counted) if judged else "The digs could not be judged."
        if counted:
            self._spent = time_spent(self._counted, counted, 4)
            self._time_by_kind = time_by_kind(self._counted, counted)
        if self._seek_mistake and (mistakes := self._mistakes()):
            self.seek(min(mistakes))

    def mouse(self, mouse: Mouse) -> None:
        if mouse.button in WHEEL:
            self.view.scroll(mouse.button)

    def tick(self) -> float:
        wait = super().tick()
        self._follow()
        return POLL if self._panel.collect() or not self._clicks.done else wait

    def close(self) -> None:
        super().close()
        self._panel.close()

    def _mistakes(self) -> list[int]:
        digs = (step for step, worst in self._worst.items() if _is_a_mistake(worst))
        flags = (step for step, flag in self._flags.items() if flag.verdict == FlagVerdict.WRONG)
        return [*digs, *flags]

    def _go_round(self, steps: list[int], direction: int = 1) -> None:
        """Stop just before the next of these moves, going round at the end."""
        steps, here = sorted(steps, reverse=direction < 0), self.timeline.step
        self.seek(next((s for s in steps if (s - here) * direction > 0), steps[0]))

    def _jump(self, direction: int) -> None:
        if not self._tally:
            self._seek_mistake = True
        elif steps := self._mistakes():
            self._go_round(steps, direction)
        else:
            raise InputError("no mistakes in this game")

    def _click_report(self) -> ClickReport:
        self._require_finished()
        if not self._clicks.result:
            raise InputError(
                "the clicks can't be counted" if self._clicks.done else "still counting"
            )
        return self._clicks.result

    def _next_waste(self) -> None:
        self._shows_waste = True
        steps = [wasted.step for wasted in self._click_report().wasted]
        if not steps:
            raise InputError("you wasted no click that you could have spared")
        self._go_round(steps)

    def _show_the_shortest(self) -> None:
        solution = self._click_report().fewest
        self.stopwatch.set_running(False)
        self.host.push(ShortestScreen(self.host, Timeline(self._counted).game.board, solution))

    def _next_delay(self) -> None:
        steps = [delay.step for delay in self._delays[:_LONG_DELAYS]] or [0]
        here = self.timeline.step
        following = steps.index(here) + 1 if here in steps else 0
        self.seek(steps[following % len(steps)])

    def _require_finished(self) -> None:
        if self.is_secret:
            raise InputError("this game is unfinished, so its board stays secret")

    def _take_over(self) -> None:
        self._require_finished()
        timeline = self.timeline
        while not timeline.game.opened and timeline.step < len(self.entries):
            timeline.advance()
        while timeline.game.status != "playing":
            timeline.seek(timeline.step - 1)
        if not timeline.game.opened:
            raise InputError("the first dig ended this game, so there is nothing to take over")
        session = practice_game(self.host.store, self._record, timeline.step)
        self.host.open(Play(session, self.view.cursor))

    def _share(self, summary: bool) -> None:
        self._require_finished()
        self.host.push(ShareScreen(self.host, Timeline(self._record), summary))

    def draw(self, frame: Frame, asked: Words = (), its_keys: Keys = ()) -> None:
        timeline, panel, ms = self.timeline, self._panel, self.stopwatch.ms
        has_panels = self._has_room_for_panels(frame)
        remark, style = self._comment(briefly=has_panels)
        overlay = panel.overlay._replace(marks=faces_of(panel.remark or remark), rulers=True)
        said: Words = self.host.notices or panel.odds_words(frame) or [(remark.text, style)]
        if not has_panels:
            said = self._with_figures(said, frame)
        words = asked or panel.words(frame, self.keymap) or said
        keys = (pair for pair in _KEYS.items() if self._has_counters or pair[0] != Command.WASTE)
        page = self.page(("Replay", messages.board_name(self._record)), words, *STEP, *SPEED, *keys)
        page = page._replace(ms=ms, keys=its_keys or page.keys)
        if self._has_counters:
            page = page._replace(counters=partial(counters, timeline, ms))
        if has_panels:
            page = page._replace(kept_rows=PANEL_ROWS)
            replay_panels.draw_panels(frame, self._panels(frame))
        draw_page(frame, self.view, panel.earlier or timeline.game, overlay, page)

    def _has_room_for_panels(self, frame: Frame) -> bool:
        """They never make a board scroll that could be seen whole."""
        if not is_roomy(frame):
            return False
        rows = self.view.grid.height
        fits = usual_box(frame, self.view, PANEL_ROWS).rows == rows
        return fits or usual_box(frame, self.view).rows < rows

    def _with_figures(self, said: Words, frame: Frame) -> list[Paragraph]:
        """The figures give way to a long comment, so that the board keeps all its rows."""
        # Words may also take the row of the board's lower edge.
        spare = room_for_words(frame, self.view) - len(lay_out(said, frame))
        words = list(said)
        if spare >= 0:
            words.insert(0, self._strip())
        if spare >= 1:
            words.append(self._last_line(frame))
        return words

    def _panels(self, frame: Frame) -> list[Panel]:
        has_clicks = self._has_counters and not self.is_secret
        width = replay_panels.inner_width(frame, 4 if has_clicks else 3)
        result: list[Paragraph] = [self._ending(), []]
        if has_clicks:
            result += replay_panels.measure_rows(self.summary, width)
        result.append((self._judged(), PLAIN))
        charts = [row for one in self._charts() for row in replay_panels.chart_rows(*one, width)]
        spent = replay_panels.time_rows(self._time_by_kind, width)
        panels = [
            Panel("Result", result),
            Panel(self._move_count().capitalize(), charts),
            Panel("Time spent", spent or [("None." if self._tally else "Judging...", DIM)]),
        ]
        if has_clicks:
            rows: list[Paragraph] = [("Not counted." if self._clicks.done else "Counting...", DIM)]
            if clicks := self._clicks.result:
                rows = replay_panels.click_rows(clicks, self.keymap.label(Command.SHORTEST), width)
            panels.append(Panel("Clicks", rows))
        return panels

    def _ending(self) -> Piece:
        text = f"{_ENDINGS.get(self.summary.result, 'Stopped at')} {seconds(self.summary.ms)}."
        return text, GOOD if self.summary.result == Result.WON else PLAIN

    def _judged(self) -> str:
        return self._tally or f"Judging the digs: {self._review.progress:.0%}."

    def _comment(self, briefly: bool) -> tuple[Remark, Style]:
        """While paused, about the move that comes next. `briefly` leaves the results to panels."""
        if self.at_end:
            text, style = ("The end of the game.", DIM) if briefly else self._ending()
            if self.is_secret:
                text += f" {messages.SECRET_FIGURES}"
            elif self._has_counters and not briefly:
                text += f" {messages.measures(self.summary)}."
            return Remark(text if briefly else f"{text} {self._spent}"), style
        step = self.timeline.step
        if self.stopwatch.running:
            return Remark(""), PLAIN
        entry = self.entries[step]
        thought = seconds(entry.ms - self.timeline.ms)
        text = f"Next, after {thought}: {move_name(entry)}"
        text += f" at {cell_name(entry.cells[0])}." if len(entry.cells) == 1 else "."
        if waste := self._waste_at(step):
            return waste, PLAIN
        if flag := self._flags.get(step):
            style = BAD if flag.verdict == FlagVerdict.WRONG else PLAIN
            return Remark(f"{text} {describe_flag(flag)}"), style
        if not (worst := self._worst.get(step)):
            return Remark(text), PLAIN
        if worst.verdict == Verdict.PROVEN:
            how = f": {worst.technique.label_for(worst.reduced)}" if worst.technique else ""
            return Remark(f"{text} Proven safe{how}."), PLAIN
        safe = None if self.is_secret else worst.safe_cell
        text += f" {describe_in_review(worst, self.is_secret)}"
        style = BAD if _is_a_mistake(worst) else PLAIN
        marks = {self.view.grid.index(*worst.cell): GUESS}
        if safe:
            marks[self.view.grid.index(*safe)] = SAFE
        return Remark(text, marks), style

    def _waste_at(self, step: int) -> Remark | None:
        """A mistake matters more."""
        if self._shows_waste and self._clicks.result and step not in self._mistakes():
            for wasted in self._clicks.result.wasted:
                if wasted.step == step:
                    return better_way(wasted, self.timeline.game, self.entries[step])
        return None

    def _last_line(self, frame: Frame) -> Paragraph:
        clicks = self._clicks.result
        if self._has_counters and clicks and clicks.is_a_win and self.at_end:
            how = f" {self.keymap.label(Command.SHORTEST)} plays the fewest."
            return clicks.line(text_width(frame) - len(how)) + how, DIM
        return self._judged(), DIM

    def _charts(self) -> list[tuple[str, list[int], float]]:
        """Each has a name, its values, and the share of them that has been played."""
        step, total = self.timeline.step, len(self.entries)
        by_time = self.stopwatch.ms / max(1, self._last_ms) if step < total else 1
        return [
            ("pace", self._pace.result or [0], by_time),
            ("time per move", self._move_times, step / max(1, total)),
        ]

    def _move_count(self) -> str:
        step, total = self.timeline.step, len(self.entries)
        return f"move {step:>{len(str(total))}} of {total}"

    def _strip(self) -> list[Piece]:
        pieces: list[Piece] = []
        for name, values, share in self._charts():
            [bars] = chart(values, 1)
            done = int(share * len(bars))
            pieces += [(f"{name} ", DIM), (bars[:done], ACCENT), (f"{bars[done:]} ", LINE)]
        return [*pieces, (self._move_count(), DIM)]
