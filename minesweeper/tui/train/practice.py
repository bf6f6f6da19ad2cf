"""For each thing that Skills names, the way to practise it and a case of it."""

from minesweeper.drills.course import LESSONS
from minesweeper.errors import InputError
from minesweeper.play import start
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Record
from minesweeper.records.tries import CLICKS
from minesweeper.school.skills_report import SkillsReport
from minesweeper.skills.account import Part, Style
from minesweeper.skills.findings import Cause
from minesweeper.tui.drawing.themes import ACCENT
from minesweeper.tui.screen import Host, Play, Replay, Train
from minesweeper.tui.train.lessons import LessonScreen

_GHOST_SPEED = 1.1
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


def _case(host: Host, report: SkillsReport, cause: Cause) -> tuple[Record, int]:
    if not (case := report.case_of(cause)):
        raise InputError("it has cost you nothing in your latest games")
    game, step = case
    return host.store.load(game), step


def show_case(host: Host, report: SkillsReport, cause: Cause) -> None:
    record, step = _case(host, report, cause)
    host.open(Replay(record, step=step))


def practise(host: Host, report: SkillsReport, cause: Cause) -> None:
    store = host.store
    match cause:
        case Technique():
            host.open(Train(cause))
        case Part.TEMPO:
            host.open(Play(start.race(store, store.load(report.usual_win().game), _GHOST_SPEED)))
        case Part.EXTRA_MOVES if report.style == Style.FLAGS:
            host.open(Train(CLICKS))
        case Part.EXTRA_MOVES:
            host.open(Play(start.extra_move_practice(store, store.load(report.usual_win().game))))
        case Part.IDLE:
            host.open(Play(start.idle_click_practice(store, store.load(report.usual_win().game))))
        case Part.READING:
            host.open(Train(Technique.ONE_NUMBER, rush=True))
        case Part.SEARCHING:
            host.open(Play(start.practice_game(store, *_case(host, report, cause))))
            host.notices.append(("You had to search here. Find a move, and play on.", ACCENT))
        case Part.PATTERNS:
            host.open(Train())
        case Part.GUESSING:
            titles = [lesson.title for lesson in LESSONS]
            host.push(LessonScreen(host, None, titles.index("Guessing well")))
        case _:
            show_case(host, report, cause)
