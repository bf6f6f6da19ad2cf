"""Doing what the coach suggests, in Today, on the menu or in Skills."""

from minesweeper.clock import today
from minesweeper.drills.course import LESSONS
from minesweeper.engine.level import parse_level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.play import start
from minesweeper.play.choices import Choices
from minesweeper.play.session import Session
from minesweeper.proofs.techniques import BY_NAME, Technique
from minesweeper.records.tries import CLICKS
from minesweeper.school.round import Round
from minesweeper.school.skills_report import Case, SkillsReport, report_on
from minesweeper.school.today import SHORT_ROUND, Activity, Pick, note_pick_begun
from minesweeper.school.trainer import Trainer
from minesweeper.skills.account import Part, Style
from minesweeper.skills.diagnosis import RECENT_GAMES
from minesweeper.skills.findings import Cause
from minesweeper.tui.drawing.themes import ACCENT
from minesweeper.tui.places import Play, Replay, Train
from minesweeper.tui.play.game import PlayScreen
from minesweeper.tui.screen import Host
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.lessons import LessonScreen
from minesweeper.tui.train.rounds import RoundScreen

_GHOST_SPEED = 1.1
_TITLES = [lesson.title for lesson in LESSONS]
_WAYS = {
    Part.TEMPO: "race one of your own wins, played at 110%",
    Part.EXTRA_MOVES: "drills in clearing a position with the fewest clicks",
    Part.IDLE: "one of your boards again, with each click that does nothing counted",
    Part.READING: "three minutes of easy moves, against the clock",
    Part.SEARCHING: "play on from a place where you had to search",
    Part.PATTERNS: "a round of drills, first those from your own games",
    Part.GUESSING: "the lesson on picking a guess",
}


def how_to_practise(part: Part, style: Style) -> str:
    if (part, style) == (Part.EXTRA_MOVES, Style.NO_FLAGS):
        return "To practise: one of your boards again. Dig the openings before their numbers."
    return f"To practise: {_WAYS[part]}."


def follow(host: Host, pick: Pick, shape: str = SQUARE, drills: int = SHORT_ROUND) -> None:
    store = host.store
    note_pick_begun(store, today(), pick)
    match pick.activity:
        case Activity.REPLAY:
            host.open(Replay(store.load_by_uid(pick.subject), step=pick.step))
            hint, play = map(host.preferences.keymap().label, (Command.HINT, Command.DIG))
            ask = f"What can you prove here? {hint} gives a hint, and {play} plays on."
            host.notices.append((ask, ACCENT))
        case Activity.LESSON if pick.subject in _TITLES:
            host.push(LessonScreen(host, None, _TITLES.index(pick.subject)))
        case Activity.ROUND if pick.subject in BY_NAME:
            trainer = Trainer(store, [], shape)
            plan = trainer.new_drills([[BY_NAME[pick.subject]]] * drills)
            host.push(RoundScreen(host, Round(trainer, plan, drills)))
        case Activity.BOARD:
            level = parse_level(pick.level)
            host.open(Play(start.needing_game(store, level, BY_NAME[pick.subject])))
        case Activity.LEVEL:
            if pick.subject:
                store.remember(kind=pick.subject)
            host.open(Play(Choices.of(store).new_game(store, parse_level(pick.level))))
        case Activity.PART if pick.subject in _WAYS:
            practise(host, report_on(store, most=2 * RECENT_GAMES), Part(pick.subject))
        case _:
            raise InputError("another release planned this step, and this one does not have it")


def _case(host: Host, report: SkillsReport, cause: Cause) -> Case:
    if not (case := report.case_of(cause, host.store)):
        raise InputError("it has cost you nothing in your latest games")
    return case


def show_case(host: Host, report: SkillsReport, cause: Cause) -> None:
    case = _case(host, report, cause)
    host.open(Replay(host.store.load(case.game), step=case.step))
    host.notices.append((case.words, ACCENT))


def practise(host: Host, report: SkillsReport, cause: Cause) -> None:
    store = host.store

    def play(session: Session) -> None:
        host.push(PlayScreen(host, session))  # On top, so that leaving it leads back.

    match cause:
        case Technique():
            host.open(Train(cause))
        case Part.TEMPO:
            play(start.race(store, report.usual_win(store), _GHOST_SPEED))
        case Part.EXTRA_MOVES if report.style == Style.FLAGS:
            host.open(Train(CLICKS))
        case Part.EXTRA_MOVES:
            play(start.extra_move_practice(store, report.usual_win(store)))
        case Part.IDLE:
            play(start.idle_click_practice(store, report.usual_win(store)))
        case Part.READING:
            host.open(Train(Technique.ONE_NUMBER, rush=True))
        case Part.SEARCHING:
            case = _case(host, report, cause)
            play(start.practice_game(store, store.load(case.game), case.step))
            host.notices.append(("You had to search here. Find a move, and play on.", ACCENT))
        case Part.PATTERNS:
            host.open(Train())
        case Part.GUESSING:
            host.push(LessonScreen(host, None, _TITLES.index("Guessing well")))
        case _:
            show_case(host, report, cause)
