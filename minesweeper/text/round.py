"""One game, a line at a time."""

from collections.abc import Callable

from minesweeper.app import messages
from minesweeper.app.dealing import RANDOM_OFFER, Dealer
from minesweeper.app.hints import Hints
from minesweeper.app.powers import POWERS, availability, use_power
from minesweeper.app.session import Session
from minesweeper.app.tables import aligned
from minesweeper.coach.verdict import loss_question
from minesweeper.engine.game import Rules
from minesweeper.engine.show import COVERED, FLAG, OPEN, SHOWN
from minesweeper.errors import InputError, NoBoardError, printable
from minesweeper.history.ranks import rank_of
from minesweeper.notation.cell import Cell
from minesweeper.phrases import counted, sentence
from minesweeper.solver.analysis import survey
from minesweeper.text.console import LeaveError, prompt, ring, watching_ctrl_z
from minesweeper.text.printing import label, players_board, row_in_words, solution
from minesweeper.text.reading import Order, Verb, read_order
from minesweeper.text.styles import TextStyle


def _goal(style: TextStyle, rules: Rules) -> str:
    return style.goal.format(or_marks=", or mark exactly the mines" * rules.flags_win)


def instructions(style: TextStyle, rules: Rules) -> str:
    """A game keeps its own rules, in whichever style it is continued."""
    how = f"Type {style.place} to dig, {style.marking} to mark, or help for more."
    return f"{_goal(style, rules)}\n{how}"


class Round:
    def __init__(self, session: Session, style: TextStyle) -> None:
        self.session, self.style = session, style
        self._last: Cell = session.game.board.start or (1, 1)
        self._hints = Hints(session)
        self._told_problem = ""
        self._moves: dict[Verb, Callable[[Order], None]] = {
            "dig": self._dig,
            "mark": self._mark,
            "chord": self._chord,
            "undo": self._undo,
            "use": lambda order: use_power(session, order.power, order.cell),
        }
        self._questions: dict[Verb, Callable[[Order], str]] = {
            "hint": self._hint,
            "help": self._help,
            "power": self._powers,
            "row": lambda order: row_in_words(style, session.game, order.cell[1]),
        }

    def introduce(self) -> None:
        record = self.session.record
        size = f"{record.level.width} wide and {record.level.height} high"
        kind = messages.KIND_NAMES[record.kind]
        print(f"{counted(record.level.mines, 'mine')} on a board {size} ({kind}).")

    def play(self) -> None:
        """Until the game ends. Raises LeaveError if the player leaves first."""
        self.session.attend(True)
        while self.session.game.status == "playing":
            print(players_board(self.style, self.session.game))
            print(f"Mines left: {self.session.game.mines_left}")
            while not self._take_order():
                pass
        self._finish()

    def _take_order(self) -> bool:
        """Whether a move was made."""
        self._report_storage()
        with watching_ctrl_z(self.session.attend):  # Only here, where no save is under way.
            words = prompt(f"{self.style.place}> ")
        if not words:
            return False
        try:
            order = read_order(words, self.style, self.session.game.grid)
            if order.verb == "quit":
                raise LeaveError
            if order.verb in self._questions:
                print(self._questions[order.verb](order))
                return False
            shielded = self.session.game.shielded
            self._moves[order.verb](order)
        except InputError as error:
            print(sentence(error))
            return False
        if news := messages.shield_news(shielded, self.session):
            print(news)
        self._last = order.cell
        self._hints.forget()
        return True

    def _report_storage(self) -> None:
        self.session.store.backlog.catch_up()
        for notice in self.session.store.take_notices():
            print(printable(notice))
        if self.session.problem and not self._told_problem:
            print(printable(messages.not_saved(self.session.problem)))
        self._told_problem = self.session.problem

    def _covered(self, cell: Cell) -> int:
        value = self.session.game.at(*cell)
        if value not in COVERED:
            raise InputError(f"that cell is {'a known mine' if value == SHOWN else 'already open'}")
        return value

    def _dig(self, order: Order) -> None:
        session = self.session
        if self._covered(order.cell) == FLAG and session.record.rules.flags_protect:
            raise InputError("that cell is marked; take the mark off first")
        if not session.needs_board(order.cell):
            session.dig(order.cell)
            return
        dealer = Dealer(session, order.cell)
        try:
            dealer.work()
        except NoBoardError as error:
            print(sentence(error))
            if prompt(f"{RANDOM_OFFER} (y/n) ") not in (["y"], ["yes"]):
                raise InputError("nothing was dug") from None
            dealer.fall_back()
            dealer.work()

    def _mark(self, order: Order) -> None:
        self._covered(order.cell)
        self.session.mark(order.cell)

    def _chord(self, order: Order) -> None:
        game = self.session.game
        if game.at(*order.cell) not in OPEN:
            raise InputError("a chord is played on an open number")
        if not game.chord_targets(*order.cell):
            raise InputError("a chord needs as many marks around the number, and a cell to open")
        self.session.dig(order.cell)

    def _undo(self, _: Order) -> None:
        if not self.session.undo():
            raise InputError("nothing to undo")

    def _hint(self, _: Order) -> str:
        self._hints.request(self._last, wait=True)
        remark, more = self._hints.current()
        assert remark
        words, cell = remark.text + " Type hint again for more." * more, remark.safe or remark.guess
        if self.style.row_first and (cell or remark.clues):
            words += " Hints name a cell as (column,row)."
            if cell:
                typed = " ".join(label(self.style, self.session.game.grid, n) for n in cell[::-1])
                words += f" To dig it, type {typed}."
        return words

    def _help(self, _: Order) -> str:
        place, goal = self.style.place, _goal(self.style, self.session.record.rules)
        rows = [
            (place, "dig a cell"),
            (self.style.marking, "put a mark on a cell, or take it off"),
            (f"chord {place}", "on a number with all its marks, dig its other neighbours"),
            ("hint", "a safe move; each time tells more"),
            ("undo", "take back the last move"),
            ("power", "list the power-ups"),
            ("row N", "say that row in words"),
            ("quit", "leave; the game is kept"),
        ]
        return "\n".join([goal, *map(str.rstrip, aligned(rows, "<<"))])

    def _powers(self, _: Order) -> str:
        rows = [
            (f"power {n} {self.style.place * p.aimed}", p.summary, availability(self.session, n))
            for n, p in POWERS.items()
        ]
        return "\n".join(map(str.rstrip, aligned(rows, "<<<")))

    def _finish(self) -> None:
        game, style = self.session.game, self.style
        self._report_storage()
        if style.bell:
            ring()
        if style.final_board:
            print(f"Your board:\n{players_board(style, game)}")
        print(f"{'The mines' if style.final_board else 'The solution'}:\n{solution(style, game)}")
        if game.status == "won":
            print(*(line for line, _ in messages.win_lines(self.session)), sep="\n")
            if award := self.session.saver.award:
                print(f"{rank_of(award.total_xp).name}: {messages.rank_line(award.total_xp)}.")
        else:
            position, judge = loss_question(self.session.timeline)
            note = " Cells are named as (column,row)." * style.row_first
            print(f"You lost. {judge(survey(position)).text}{note}")
        print(f"Board code: {game.board.code}")
