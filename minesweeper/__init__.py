"""Fair Minesweeper: the engine, the no-guess generator and the solver.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module

__version__ = "1.0.0"
__all__ = ["Board", "Game", "InputError", "Position", "analyze", "best_move", "generate"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper.engine.board import Board
    from minesweeper.engine.game import Game
    from minesweeper.engine.position import Position
    from minesweeper.errors import InputError
    from minesweeper.generator.deal import generate
    from minesweeper.solver.analysis import analyze
    from minesweeper.solver.guess import best_move

# Loaded on first use, so that starting the game pays only for what it needs.
_HOMES = {"Board": "engine.board", "Game": "engine.game", "Position": "engine.position"}
_HOMES |= {"analyze": "solver.analysis", "best_move": "solver.guess"}
_HOMES |= {"generate": "generator.deal", "InputError": "errors"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
