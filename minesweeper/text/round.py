"""One game, a line at a time."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minesweeper.coach.hint import NOTHING_LEFT
from minesweeper.coach.waste import click_report
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Rules
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.engine.show import COVERED, FLAG, OPEN, SHOWN
from minesweeper.errors import InputError, NoBoardError
from minesweeper.phrases import counted, sentence
from minesweeper.play import messages
from minesweeper.play.dealing import Dealer
from minesweeper.play.guess_rules import GuessOutcome, apply_guess_rule
from minesweeper.play.hints import Hints
from minesweeper.play.powers import POWERS, availability, use_power
from minesweeper.play.session import Session
from minesweeper.records.ranks import rank_of
from minesweeper.records.record import Guesses
from minesweeper.records.scoring import boards_name
from minesweeper.records.tables import aligned
from minesweeper.school.outlook import beside_the_usual
from minesweeper.school.skills_report import costliest_line
from minesweeper.skills.study import study
from minesweeper.storage.faults import StorageError
from minesweeper.text.console import LeaveError, StorageNews, prompt, ring, watching_ctrl_z
from minesweeper.text.drilling import SCHOOL_HELP, help_lines
from minesweeper.text.printing import name_of, players_board, solution
from minesweeper.text.reading import TypedCommand, Verb, chord_refusal, is_question, read_command
from minesweeper.text.school import School, is_for_school
from minesweeper.text.speaking import Speaker, question_help
from minesweeper.text.styles import TextStyle

_QUICKLY_STUDIED = 2500  # Cells.
_QUICKLY_COUNTED = 250  # 3BV. Past Expert's, the fewest clicks would hold up the next line.


def _goal(style: TextStyle, rules: Rules, shape: str) -> str:
    return style.goal.format(
        or_marks=f", or {style.flag} exactly the mines" if rules.flags_win else "",
        near="around it" if SHAPES[shape].touches_block else "that it touches",
    )


def _about(shape: str) -> list[str]:
    """Which cells touch, where that needs saying."""
    if shape == SQUARE:
        return []
    about = f"The shape is {shape}. {SHAPES[shape].about}"
    if SHAPES[shape].is_staggered:
        return [about, "Even rows lie half a cell to the right."]
    return [about]


def instructions(style: TextStyle, rules: Rules, shape: str) -> str:
    """A game keeps its own rules, in whichever style it is continued."""
    how = f"Type {style.cell_form} to dig, {style.mark_form} to {style.flag}, or help for more."
    school = "Type learn for lessons, or train for drills."
    return f"{_goal(style, rules, shape)}\n{how}\n{school}"


class Round:
    def __init__(self, session: Session, style: TextStyle) -> None:
        self.session, self.style = session, style
        self._last: Cell = session.game.board.start or (1, 1)
        self._hints = Hints(session, partial(name_of, style, session.game.grid))
        self._storage_news = StorageNews(session.store)
        self._said = session.game.grid.all_hidden  # The board as it was last told.

    @property
    def _speaker(self) -> Speaker:
        return Speaker(self.style, self.session.game)

    def introduce(self) -> None:
        record = self.session.record
        size = f"{record.level.width} wide and {record.level.height} high"
        kind = boards_name(record.kind, record.guesses)
        print(f"{counted(record.level.mines, 'mine')} on a board {size} ({kind}).")
        for line in _about(record.level.shape):
            print(line)
        if record.guesses != Guesses.LUCK:
            print(messages.GUESS_NOTES[record.guesses])

    def play(self) -> None:
        """Until the game ends. Raises LeaveError if the player leaves first."""
        self.session.attend(True)
        self._hints.forget()
        while self.session.game.status == "playing":
            self._tell_board()
            print(f"Mines left: {self.session.game.mines_left}")
            while not self._take_command():
                pass
        self._finish()

    def answer(self, words: list[str]) -> bool:
        """Once the game is over: deal with a line that is a question, or is meant as one."""
        if not words or not is_question(words[0]):
            return False
        try:
            typed = read_command(words, self.style, self.session.game.grid, self._last)
            if not self._reply(typed):
                print("The game is over.")
        except InputError as error:
            print(sentence(error))
        return True

    def _reply(self, typed: TypedCommand) -> bool:
        """False if it is no question."""
        own: dict[Verb, Callable[[Cell], str]]
        own = {"hint": self._hint, "help": self._help, "power": self._powers}
        if question := (own | self._speaker.questions()).get(typed.verb):
            print(question(typed.cell))
        return question is not None

    def _visit_school(self, words: list[str]) -> None:
        school = School(self.session.store, self.style, self.session.record.level.shape)
        activity = school.activity_for(words)
        self.session.attend(False)
        school.visit(activity)
        print("Back to your game.")
        self.introduce()
        print(self._speaker.board())
        print(f"Mines left: {self.session.game.mines_left}")
        self.session.attend(True)

    def _tell_board(self) -> None:
        game = self.session.game
        if not self.style.spoken:
            print(players_board(self.style, game))
        elif game.show != self._said or game.opened:
            print(self._speaker.changes(self._said, self._last))
        self._said = bytes(game.show)

    def _take_command(self) -> bool:
        """Whether a move was made."""
        self._storage_news.tell()
        with watching_ctrl_z(self.session.attend):  # Only here, where no save is under way.
            words = prompt(f"{self.style.cell_form}> ")
        if not words:
            return False
        try:
            if is_for_school(words):
                self._visit_school(words)
                return False
            typed = read_command(words, self.style, self.session.game.grid, self._last)
            if typed.verb == "quit":
                raise LeaveError
            if self._reply(typed):
                return False
            shielded = self.session.game.shielded
            self._move(typed)
        except InputError as error:
            print(sentence(error))
            return False
        if news := messages.shield_news(shielded, self.session):
            print(news)
        self._last = typed.cell
        self._hints.forget()
        return True

    def _move(self, typed: TypedCommand) -> None:
        session, cell = self.session, typed.cell
        match typed.verb:
            case "dig":
                self._dig(cell)
            case "mark":
                self._covered(cell)
                session.mark(cell)
            case "chord":
                if session.game.at(*cell) not in OPEN:
                    raise InputError("a chord is played on an open number")
                if not session.game.chord_targets(*cell):
                    raise chord_refusal(self.style)
                self._open(cell)
            case "undo":
                if not session.undo():
                    raise InputError("nothing to undo")
            case "use":
                if not POWERS[typed.power].aimed:  # There is no cursor, so the last move serves.
                    entries = reversed(session.record.entries)
                    cell = next((entry.cells[0] for entry in entries if entry.cells), cell)
                use_power(session, typed.power, cell)

    def _covered(self, cell: Cell) -> int:
        value = self.session.game.at(*cell)
        if value not in COVERED:
            raise InputError(f"that cell is {'a known mine' if value == SHOWN else 'already open'}")
        return value

    def _dig(self, cell: Cell) -> None:
        session = self.session
        if self._covered(cell) == FLAG and session.record.rules.flags_protect:
            style = self.style
            raise InputError(f"that cell is {style.flagged}; take the {style.flag} off first")
        if not session.needs_board(cell):
            self._open(cell)
            return
        dealer = Dealer(session, cell)
        while not session.record.board:
            try:
                dealer.work()
            except NoBoardError as error:
                print(sentence(error))
                if prompt(f"{dealer.offer} (y/n) ") not in (["y"], ["yes"]):
                    raise InputError("nothing was dug") from None
                dealer.fall_back()

    def _open(self, cell: Cell) -> None:
        outcome = apply_guess_rule(self.session, cell, wait=True).result or GuessOutcome()
        self.session.dig(cell, outcome.moved)
        if outcome.saved and self.session.game.status != "lost":
            print(outcome.news)

    def _hint(self, _: Cell) -> str:
        self._hints.request(self._last, wait=True)
        if self.session.game.status == "lost":
            return "\n".join(remark.text for remark in self._hints.remarks)
        remark, more = self._hints.current()
        text = (remark or NOTHING_LEFT).text
        return f"{text} Type hint again for more." if more else text

    def _help(self, _: Cell) -> str:
        shape = self.session.record.level.shape
        goal = _goal(self.style, self.session.record.rules, shape)
        lines = help_lines(
            self.style,
            f"put a {self.style.flag} on a cell, or take it off",
            ("hint", "a safe move; each time tells more"),
            ("undo", "take back the last move"),
            ("power", "list the power-ups"),
            *question_help(self.style),
            *SCHOOL_HELP,
            ("quit", "leave; the game is kept"),
        )
        return "\n".join([goal, *_about(shape), *lines])

    def _powers(self, _: Cell) -> str:
        rows = []
        for name, power in POWERS.items():
            cell = self.style.cell_form if power.aimed else ""
            rows.append((f"power {name} {cell}", power.summary, availability(self.session, name)))
        return "\n".join(map(str.rstrip, aligned(rows, "<<<")))

    def _finish(self) -> None:
        game, style = self.session.game, self.style
        self._storage_news.tell()
        if style.bell:
            ring()
        if style.final_board:
            print(f"Your board:\n{players_board(style, game)}")
        if style.spoken:
            self._tell_board()
        else:
            print("The mines:" if style.final_board else "The solution:")
            print(solution(style, game))
        if game.status == "won":
            is_quick = game.board.three_bv <= _QUICKLY_COUNTED
            report = click_report(self.session.record) if is_quick else None
            print(*(line for line, _ in messages.win_lines(self.session, report)), sep="\n")
            if award := self.session.saver.award:
                print(f"{rank_of(award.total_xp).name}: {messages.rank_line(award.total_xp)}.")
            self._tell_the_costliest_lapse()
        else:
            verdict = self._hint(self._last)
            print(f"You lost. {verdict}", *messages.loss_lines(self.session), sep="\n")
        print(f"Board code: {game.board.code}")

    def _tell_the_costliest_lapse(self) -> None:
        if self.session.practice or self.session.record.level.cells > _QUICKLY_STUDIED:
            return
        with suppress(StorageError):  # The line on saving has told of it.
            game = self.session.saver.game
            if game and (usual := beside_the_usual(self.session.store, game)):
                print(usual)
        found = study(self.session.record)
        if found.costliest and found.costliest in found.lapses:
            name = partial(name_of, self.style, self.session.game.grid)
            print(f"{costliest_line(found.costliest, name)} `minesweeper train` drills it.")
