"""Doing what the coach suggests, in Today or on the menu."""

from minesweeper.drills.course import LESSONS
from minesweeper.engine.level import parse_level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.play import start
from minesweeper.play.choices import Choices
from minesweeper.proofs.techniques import BY_NAME
from minesweeper.school.round import Round
from minesweeper.school.today import SHORT_ROUND, Activity, Pick
from minesweeper.school.trainer import Trainer
from minesweeper.tui.drawing.themes import ACCENT
from minesweeper.tui.screen import Host, Play, Replay
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.train.lessons import LessonScreen
from minesweeper.tui.train.rounds import ShortRoundScreen
from minesweeper.tui.train.skills import SkillsScreen


def follow(host: Host, pick: Pick, shape: str = SQUARE, drills: int = SHORT_ROUND) -> None:
    store, titles = host.store, [lesson.title for lesson in LESSONS]
    match pick.activity:
        case Activity.REPLAY:
            host.open(Replay(store.load_by_uid(pick.subject), step=pick.step))
            hint, play = map(host.preferences.keymap().label, (Command.HINT, Command.DIG))
            ask = f"What can you prove here? {hint} gives a hint, and {play} plays on."
            host.notices.append((ask, ACCENT))
        case Activity.LESSON if pick.subject in titles:
            host.push(LessonScreen(host, None, titles.index(pick.subject)))
        case Activity.ROUND if pick.subject in BY_NAME:
            trainer = Trainer(store, [], shape)
            plan = trainer.new_drills([[BY_NAME[pick.subject]]] * drills)
            host.push(ShortRoundScreen(host, Round(trainer, plan, drills)))
        case Activity.BOARD:
            level = parse_level(pick.level)
            host.open(Play(start.needing_game(store, level, BY_NAME[pick.subject])))
        case Activity.LEVEL:
            if pick.subject:
                store.remember(kind=pick.subject)
            host.open(Play(Choices.of(store).new_game(store, parse_level(pick.level))))
        case Activity.PART:
            host.push(SkillsScreen(host, practises=pick.subject))
        case _:
            raise InputError("another release planned this step, and this one does not have it")
