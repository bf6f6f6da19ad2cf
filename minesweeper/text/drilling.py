"""One drill, a line at a time: its board, the player's moves, and the proof in words."""

from collections.abc import Callable, Sequence
from functools import partial

from minesweeper.coach.remarks import Remark
from minesweeper.drills.answer import Answer, ClickAnswer, LogicAnswer
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import still
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import FLAG, OPEN
from minesweeper.errors import InputError
from minesweeper.phrases import counted, listed, sentence
from minesweeper.records.tables import aligned
from minesweeper.text.printing import FOUND_SAFE, name_of
from minesweeper.text.reading import TypedCommand, chord_refusal, read_command
from minesweeper.text.speaking import Speaker, question_help
from minesweeper.text.styles import TextStyle

SCHOOL_HELP = [
    ("learn", "list the lessons; learn next or learn N takes one"),
    ("train", "a round of drills; a technique may follow, as in train 1-2"),
    ("train clicks", "a round of drills in clicking efficiently"),
]


def help_lines(style: TextStyle, marking: str, *others: tuple[str, str]) -> list[str]:
    """Of a game or a drill. `marking` is what a mark does there."""
    cell, flag = style.cell_form, style.flag
    rows = [
        (cell, "dig a cell"),
        (style.mark_form, marking),
        (f"chord {cell}", f"on a number with all its {flag}s, dig its other neighbours"),
    ]
    return [line.rstrip() for line in aligned([*rows, *others], "<<")]


def say(remarks: Sequence[Remark]) -> None:
    for remark in remarks:
        print(remark.text)


class TextDrill:
    def __init__(self, answer: Answer, style: TextStyle, ask: Callable[[str], list[str]]) -> None:
        """`ask` prompts for a line, and deals with the ways out."""
        self._answer, self._style, self._ask = answer, style, ask
        self._last: Cell = (1, 1)
        self._task = ""
        self.name = partial(name_of, style, answer.game.grid)

    @property
    def _speaker(self) -> Speaker:
        game = still(self._answer.game.position)
        for index in self._answer.marks:
            game.show[index] = FOUND_SAFE
        return Speaker(self._style, game)

    def tell_board(self) -> None:
        game = self._answer.game
        size = f"The board is {game.grid.width} wide and {game.grid.height} high"
        left = f"{size}, with {counted(game.mines_left, 'mine')} left."
        if game.grid.shape_name != SQUARE:
            left += f" {game.grid.shape.about}"
        if FLAG in game.show:
            left += f" Each {self._style.flagged} cell is a mine."
        print(left)
        print(self._speaker.board())

    def solve(self, task: str) -> None:
        """Until it is solved or missed."""
        self._task = task
        print(task)
        self.tell_board()
        while not self._answer.over:
            if words := self._ask(f"{self._style.cell_form}> "):
                self._take(words, self._play)

    def tell_result(self) -> None:
        answer = self._answer
        if answer.solved:
            print("Right!")
            return
        fault, *proof = answer.explanation(self.name)
        print(f"A miss. {fault.text}")
        say(proof)
        if isinstance(answer, LogicAnswer):
            print(answer.in_words(self.name))

    def linger(self, question: str) -> None:
        """The player may ask about the board, for as long as they like."""
        while (words := self._ask(question)) not in ([], ["next"]):
            self._take(words, self._look_on)

    def _take(self, words: list[str], play: Callable[[TypedCommand], None]) -> None:
        """It answers a question, and hands on a move."""
        try:
            typed = read_command(words, self._style, self._answer.game.grid, self._last)
            questions = self._speaker.questions() | {"help": self._help}
            if typed.verb in questions:
                print(questions[typed.verb](typed.cell))
            else:
                play(typed)
        except InputError as error:
            print(sentence(error))

    def _look_on(self, typed: TypedCommand) -> None:
        if typed.verb != "hint":
            raise InputError("this board takes no more moves")
        say(self._answer.explanation(self.name))

    def _play(self, typed: TypedCommand) -> None:
        answer = self._answer
        if typed.verb == "hint":
            answer.give_up()
            return
        self._check(typed)
        show, found = bytes(answer.game.show), set(answer.found)
        answer.play(typed.cell, flag=typed.verb == "mark")
        self._last = typed.cell
        if answer.over:
            return
        if isinstance(answer, ClickAnswer):
            news = self._speaker.changes(show, typed.cell)
        elif new := sorted(answer.found - found):
            done = self._style.flagged.capitalize() if typed.verb == "mark" else "Dug"
            news = f"{done} {listed([self.name(answer.game.grid.cell(index)) for index in new])}."
        else:
            raise chord_refusal(self._style)
        print(f"{news} To go: {answer.to_go()}.")
        if not self._style.spoken:
            print(self._speaker.board())

    def _check(self, typed: TypedCommand) -> None:
        if typed.verb not in ("dig", "mark", "chord"):
            raise InputError("lessons and drills have no undo and no power-ups")
        game = self._answer.game
        value = game.at(*typed.cell)
        flag, flagged = self._style.flag, self._style.flagged
        if typed.verb == "chord":
            if value not in OPEN:
                raise InputError("a chord is played on an open number")
        elif value == FLAG and isinstance(self._answer, ClickAnswer):
            if typed.verb == "dig":
                raise InputError(f"that cell is {flagged}; {flag} it again to take the {flag} off")
        elif value == FLAG:
            raise InputError(f"that cell is {flagged}, and is a mine")
        elif value in OPEN or game.grid.index(*typed.cell) in self._answer.found:
            raise InputError("that cell is already open")

    def _help(self, _: Cell) -> str:
        lines = help_lines(
            self._style,
            f"{self._style.flag} a mine",
            ("hint", "give the answer; in a drill that counts as a miss"),
            *question_help(self._style),
            *SCHOOL_HELP,
            ("back", "leave the lessons and drills"),
            ("quit", "leave the program"),
        )
        return "\n".join([self._task, *lines]).lstrip()
