"""Watching a game, with each dig judged."""

from collections.abc import Sequence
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
from minesweeper.errors import InputError
from minesweeper.phrases import seconds
from minesweeper.play import messages
from minesweeper.play.background import SMALL_BOARD, Job
from minesweeper.play.playback import Playback, parse_time
from minesweeper.play.start import practice_game
from minesweeper.records.pace import pace
from minesweeper.records.record import Move, Origin, Record, Result
from minesweeper.records.timeline import Timeline, without_practice
from minesweeper.tui.board.board_screen import BoardScreen
from minesweeper.tui.board.page import Page, draw_page, room_for_words, usual_box
from minesweeper.tui.board.proof_view import faces_of
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.field import Field, Prompt
from minesweeper.tui.drawing.frame import Action, Frame, Piece
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, LINE, PLAIN, Style
from minesweeper.tui.drawing.widgets import Paragraph, chart, is_roomy, lay_out, text_width
from minesweeper.tui.play import replay_panels
from minesweeper.tui.play.coach_panel import CoachPanel
from minesweeper.tui.play.playback_keys import SPEED, bind_playback
from minesweeper.tui.play.replay_panels import PANEL_ROWS
from minesweeper.tui.play.scene import counter_terms, counters, note_terms_told
from minesweeper.tui.play.share import ShareScreen
from minesweeper.tui.play.shortest import ShortestScreen
from minesweeper.tui.screen import BACK, IDLE_WAIT, Edit, Host, Play
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import WHEEL, Mouse
from minesweeper.worker import report

_FRAME_TIME = 0.03
_STRIP_WIDTH = 18
_SKIP_MS = 5000
_LONG_DELAYS = 5
_ENDINGS = {Result.WON: "You won in", Result.LOST: "You lost after"}


def _judge(record: Record) -> tuple[list[Judgement], list[FlagJudgement]]:
    return review(record, report), review_flags(record)


def _is_a_mistake(dig: Judgement) -> bool:
    return dig.verdict in MISTAKES and dig.cause != Cause.OPENING


class ReplayScreen(BoardScreen):
    def __init__(
        self, host: Host, record: Record, at_mistake: bool = False, step: int | None = None
    ) -> None:
        super().__init__(host)
        self._record = record
        self._counted = without_practice(record)
        self._playback = Playback(record)
        self.set_view(BoardView(self._playback.timeline.game.grid))
        self._delays = delays(record)
        self._review = self.own(Job(_judge, record))
        self._clicks = self.own(Job(click_report, record))
        self._worst: dict[int, Judgement] = {}  # Of each entry's digs.
        self._flags: dict[int, FlagJudgement] = {}
        self._tally = ""
        self._seek_mistake = at_mistake  # Once the digs are judged, unless a key comes first.
        self._move_times = self._time_by_stretch()
        inline = record.level.cells <= SMALL_BOARD and len(record.entries) <= SMALL_BOARD
        self._pace = self.own(Job(partial(pace, spans=_STRIP_WIDTH), record, inline))
        self._spent = ""
        self._time_by_kind: list[tuple[str, int]] = []
        self._has_counters = host.preferences.is_on("counters")
        if record.origin == Origin.IMPORTED and "counters" not in host.preferences.file.values:
            self._has_counters = True
        self._terms = counter_terms(host) if self._has_counters else []
        self._showed_terms = False
        self._shows_waste = self._has_counters  # Or once the player asks for it.
        self._prompt: Prompt | None = None
        self._panel = CoachPanel(self._playback, self.view)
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
        bind_playback(self, self._playback)
        if at_mistake:
            self._playback.seek(len(record.entries))
        elif step is not None:
            self._playback.seek(step)

    def _skip(self, ms: int) -> None:
        self._playback.seek_time(self._playback.stopwatch.ms + ms)

    def _pause(self) -> None:
        self._skip(0)  # Any seek pauses the replay.

    def _ask_for_time(self) -> None:
        def seek(text: str) -> None:
            self._playback.seek_time(parse_time(text))

        self._prompt = Prompt("Go to the time, as 42 or 1:05:", Field(), seek)
        self._pause()

    def press(self, key: str) -> None:
        if not (prompt := self._prompt):
            super().press(key)
        elif not prompt.takes(key):
            self._prompt = None
            prompt.end(key)

    def paste(self, text: str) -> None:
        if self._prompt:
            self._prompt.field.paste(text)

    def _edit(self) -> None:
        self._require_finished()
        self._pause()
        game = self._playback.timeline.game
        position = game.position if game.status == "playing" else game.previous_position()
        self.host.open(Edit(position))

    def obey(self, command: Command | None) -> None:
        self._seek_mistake = False
        super().obey(command)

    def _ask(self, question: Action) -> None:
        self._require_finished()
        self._playback.seek(self._playback.timeline.step)
        self._follow()
        question()

    def _follow(self) -> None:
        """Keep the cursor and the coach at the move that is shown."""
        playback, step = self._playback, self._playback.timeline.step
        if not self._panel.remark or step != self._coached_step:
            shown = step if playback.stopwatch.running else step + 1  # Paused, the next move too.
            shown = min(shown, len(playback.entries))
            moves = (playback.entries[n] for n in reversed(range(shown)))
            cells = (e.cells[0] for e in moves if e.cells and e.move != Move.MINES_MOVE)
            self.view.cursor = next(cells, self.view.cursor)
        if step != self._coached_step:
            self._coached_step = step
            self._panel.game_changed()

    def _take_in_the_review(self) -> None:
        judgements, flags = self._review.result or (None, [])
        order = list(Verdict).index
        self._flags = {flag.step: flag for flag in flags}
        counted = [j for j in judgements or [] if j.step < len(self._counted.entries)]
        self._tally = "The digs could not be judged." if judgements is None else tally(counted)
        self._spent = time_spent(self._counted, counted, 4) if counted else ""
        self._time_by_kind = time_by_kind(self._counted, counted) if counted else []
        self._worst = {j.step: j for j in sorted(judgements or [], key=lambda j: order(j.verdict))}
        if self._seek_mistake and (mistakes := self._mistakes()):
            self._playback.seek(mistakes[0])

    def mouse(self, mouse: Mouse) -> None:
        if mouse.button in WHEEL:
            self.view.scroll(mouse.button)

    def tick(self) -> float:
        self._playback.advance()
        if self._review.done and not self._tally:
            self._take_in_the_review()
        self._follow()
        moving = self._panel.collect() or self._playback.stopwatch.running or not self._tally
        return _FRAME_TIME if moving or not self._clicks.done else IDLE_WAIT

    def close(self) -> None:
        super().close()
        self._panel.close()
        if self._showed_terms:
            note_terms_told(self.host)

    def _mistakes(self) -> list[int]:
        digs = (step for step, worst in self._worst.items() if _is_a_mistake(worst))
        flags = (step for step, flag in self._flags.items() if flag.verdict == FlagVerdict.WRONG)
        return sorted([*digs, *flags])

    def _jump(self, direction: int) -> None:
        """Stop just before the next mistake, going round at the end."""
        steps = sorted(self._mistakes(), reverse=direction < 0)
        here = self._playback.timeline.step
        if not steps:
            raise InputError("no mistakes in this game" if self._tally else "still judging")
        self._playback.seek(next((s for s in steps if (s - here) * direction > 0), steps[0]))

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
            raise InputError("no click was wasted in a way that could be seen")
        here = self._playback.timeline.step
        self._playback.seek(next((step for step in steps if step > here), steps[0]))

    def _show_the_shortest(self) -> None:
        solution = self._click_report().fewest
        self._pause()
        self.host.push(ShortestScreen(self.host, Timeline(self._counted).game.board, solution))

    def _next_delay(self) -> None:
        steps = [delay.step for delay in self._delays[:_LONG_DELAYS]] or [0]
        here = self._playback.timeline.step
        following = steps.index(here) + 1 if here in steps else 0
        self._playback.seek(steps[following % len(steps)])

    def _require_finished(self) -> None:
        if self._playback.secret:
            raise InputError("this game is unfinished, so its board stays secret")

    def _take_over(self) -> None:
        self._require_finished()
        timeline = self._playback.timeline
        while not timeline.game.opened and timeline.step < len(self._record.entries):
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

    def draw(self, frame: Frame) -> None:
        playback, timeline = self._playback, self._playback.timeline
        has_panels = self._has_room_for_panels(frame)
        remark, style = self._comment(briefly=has_panels)
        panel, running = self._panel, playback.stopwatch.running
        overlay = panel.overlay._replace(marks=faces_of(panel.remark or remark), rulers=True)
        said: Sequence[Paragraph] = (
            self.host.notices or panel.odds_words(frame) or [(remark.text, style)]
        )
        if self._prompt:
            said = [self._prompt.pieces(frame.width)]
        if not has_panels:
            said = self._with_figures(said, frame)
        elif self._terms and playback.at_end:
            said = [*said, *self._terms]
            self._showed_terms = True
        words = panel.words(frame, self.keymap) or said
        toggle = Command.DIG, "pause" if running else "play"
        jumps = [(Command.NEXT, "mistake")]
        if self._has_counters:
            jumps.append((Command.WASTE, "waste"))
        sideways = (Command.LEFT, ""), (Command.RIGHT, "step")
        others = (
            (Command.GO_TO, "slowest"),
            (Command.HINT, "hint"),
            (Command.TAKE_OVER, "take over"),
            (Command.SEEK, "seek"),
        )
        ways_out = (Command.HELP, "help"), BACK
        keys = self.reminders(toggle, *sideways, *SPEED, *jumps, *others, *ways_out)
        speed = f"{playback.stopwatch.speed:g}x"
        badge = speed if running else f"{speed} paused", ACCENT
        names = "Replay", messages.board_name(self._record)
        ms = playback.stopwatch.ms
        page = Page(names, ms, badge, words, keys)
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

    def _with_figures(self, said: Sequence[Paragraph], frame: Frame) -> list[Paragraph]:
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
        playback = self._playback
        has_clicks = self._has_counters and not playback.secret
        width = replay_panels.inner_width(frame, 4 if has_clicks else 3)
        result: list[Paragraph] = [self._ending(), []]
        if has_clicks:
            result += replay_panels.measure_rows(playback.summary, width)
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
        summary = self._playback.summary
        text = f"{_ENDINGS.get(summary.result, 'Stopped at')} {seconds(summary.ms)}."
        return text, GOOD if summary.result == Result.WON else PLAIN

    def _judged(self) -> str:
        return self._tally or f"Judging the digs: {self._review.progress:.0%}."

    def _comment(self, briefly: bool) -> tuple[Remark, Style]:
        """While paused, about the move that comes next. `briefly` leaves the results to panels."""
        playback = self._playback
        if playback.at_end:
            text, style = ("The end of the game.", DIM) if briefly else self._ending()
            if playback.secret:
                text += f" {messages.SECRET_FIGURES}"
            elif self._has_counters and not briefly:
                text += f" {messages.measures(playback.summary)}."
            return Remark(text if briefly else f"{text} {self._spent}"), style
        step = playback.timeline.step
        if playback.stopwatch.running:
            return Remark(""), PLAIN
        entry = playback.entries[step]
        thought = seconds(entry.ms - playback.timeline.ms)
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
        safe = None if playback.secret else worst.safe_cell
        text += f" {describe_in_review(worst, playback.secret)}"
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
                    game = self._playback.timeline.game
                    return better_way(wasted, game, self._playback.entries[step])
        return None

    def _last_line(self, frame: Frame) -> Paragraph:
        clicks = self._clicks.result
        if self._has_counters and clicks and clicks.is_a_win and self._playback.at_end:
            how = f" {self.keymap.label(Command.SHORTEST)} plays the fewest."
            return clicks.line(text_width(frame) - len(how)) + how, DIM
        commands = Command.EDGE_LEFT, Command.EDGE_RIGHT, Command.SEEK
        first, last, seek = map(self.keymap.label, commands)
        judged = self._judged()
        with_keys = f"{judged} {first}/{last}, {seek} seek."
        return with_keys if len(with_keys) <= text_width(frame) else judged, DIM

    def _time_by_stretch(self) -> list[int]:
        """The game's moves from left to right; a tall bar is where the time went."""
        total = max(1, len(self._playback.entries))
        spent = [0] * min(_STRIP_WIDTH, total)
        for delay in self._delays:
            spent[delay.step * len(spent) // total] += delay.ms
        return spent

    def _charts(self) -> list[tuple[str, list[int], float]]:
        """Each has a name, its values, and the share of them that has been played."""
        playback = self._playback
        step, total = playback.timeline.step, len(playback.entries)
        by_time = playback.stopwatch.ms / max(1, playback.last_ms) if step < total else 1
        return [
            ("pace", self._pace.result or [0], by_time),
            ("time per move", self._move_times, step / max(1, total)),
        ]

    def _move_count(self) -> str:
        step, total = self._playback.timeline.step, len(self._playback.entries)
        return f"move {step:>{len(str(total))}} of {total}"

    def _strip(self) -> list[Piece]:
        pieces: list[Piece] = []
        for name, values, share in self._charts():
            [bars] = chart(values, 1)
            done = int(share * len(bars))
            pieces += [(f"{name} ", DIM), (bars[:done], ACCENT), (f"{bars[done:]} ", LINE)]
        return [*pieces, (self._move_count(), DIM)]
