"""Fair Minesweeper: the engine, the no-guess generator and the solver.

The names in `__all__` are the public interface. Every submodule is internal.
"""

import sys
from importlib import import_module

# This file and __main__.py keep to the syntax of Python 2.7, so that any Python gets this far.
if sys.version_info < (3, 11):  # noqa: UP036
    _TOO_OLD = "minesweeper needs Python 3.11 or newer, and this is Python "
    _TOO_OLD += ".".join(map(str, sys.version_info[:3]))
    # `python -m` imports this before __main__.py can catch anything. Python 2 then says "-c".
    if "runpy" in sys.modules and sys.argv[0] in ("-m", "-c"):
        sys.exit(_TOO_OLD)
    raise ImportError(_TOO_OLD)

__version__ = "1.1.0"
__all__ = ["Board", "Game", "InputError", "Position", "analyze", "best_move", "generate"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper.api import Board, Game, Position, generate
    from minesweeper.errors import InputError
    from minesweeper.solver.analysis import analyze
    from minesweeper.solver.guess import best_move

# Loaded on first use, so that starting the game pays only for what it needs.
_HOMES = {"Board": "api", "Game": "api", "Position": "api", "generate": "api"}
_HOMES |= {"analyze": "solver.analysis", "best_move": "solver.guess", "InputError": "errors"}


def __getattr__(name):  # type: (str) -> object
    if name not in _HOMES:
        raise AttributeError("module " + repr(__name__) + " has no attribute " + repr(name))
    globals()[name] = value = getattr(import_module("." + _HOMES[name], __name__), name)
    return value


def __dir__():  # type: () -> list[str]
    return __all__ + ["__version__"]  # noqa: RUF005
