"""What comes before and after a game: the menu, and a second chance after a loss."""

from collections.abc import Callable

from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError, printable
from minesweeper.phrases import sentence
from minesweeper.play.session import Session
from minesweeper.text.console import LeaveError, prompt
from minesweeper.text.round import Round, instructions
from minesweeper.text.school import School, is_for_school

_UNDO_OFFER = "Type undo to go on as practice"
_MENU_REMINDER = "Type 1 to play or 0 to exit."


def run(
    school: School,
    new_session: Callable[[], Session],
    resumed: Session | None,
    learn: bool = False,
    shape: str = SQUARE,
) -> None:
    """With `learn`, the lessons come first. `shape` is that of a new game."""
    style = school.style
    current = Round(resumed, style) if resumed else None
    try:
        if learn:
            _visit(school, ["learn"])
        if current is None and style.menu:
            _menu(school, None, shape)
        while True:
            if current is None:
                current = Round(new_session(), style)
            current.introduce()
            if current.session.needs:
                print(current.session.need_news)
            if not style.menu:
                record = current.session.record
                print(instructions(style, record.rules, record.level.shape))
            current.play()
            while _wants_undo(school, current, shape):
                current.session.undo()
                current.play()
            current.session.close()
            current = None
    except (LeaveError, KeyboardInterrupt):
        if current:
            _say_goodbye(current.session)
    finally:
        if current:
            current.session.close()


def _visit(school: School, words: list[str]) -> None:
    try:
        school.visit(school.activity_for(words))
    except InputError as error:
        print(sentence(error))


def _wants_undo(school: School, over: Round, shape: str) -> bool:
    """False asks for a new game. Raises LeaveError if the player wants neither."""
    if school.style.menu:
        return _menu(school, over, shape) == "undo"
    while over.session.game.status == "lost":
        words = prompt(f"{_UNDO_OFFER}, or press Enter to finish: ")
        if words == ["undo"]:
            return True
        if words in ([], ["quit"], ["q"], ["exit"]):
            break
        if is_for_school(words):
            _visit(school, words)
        elif not over.answer(words):
            print("The game is over.")
    raise LeaveError


def _menu(school: School, over: Round | None, shape: str) -> str:
    can_undo = bool(over and over.session.game.status == "lost")
    advice = instructions(school.style, school.style.rules, shape)
    print(f"\nMINESWEEPER\n{advice}\n  1  play\n  0  exit")
    if can_undo:
        print(f"{_UNDO_OFFER}.")
    while True:
        choice = " ".join(prompt("Your choice> "))
        if choice in ("0", "exit", "quit", "q"):
            raise LeaveError
        if choice in ("1", "play") or (can_undo and choice == "undo"):
            return choice
        if choice == "help":
            print(advice)
        elif is_for_school(choice.split()):
            _visit(school, choice.split())
            print(_MENU_REMINDER)
        elif not (over and over.answer(choice.split())):
            print(_MENU_REMINDER)


def _say_goodbye(session: Session) -> None:
    if session.game.status == "playing" and session.record.entries:
        kept = "Your game is kept: `minesweeper text --resume` continues it."
        print(printable(session.store.problem) if session.store.problem else kept)
