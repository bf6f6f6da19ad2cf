import sys

try:
    import minesweeper  # noqa: F401  It refuses an old Python.
except ImportError as error:
    sys.exit(str(error))

from minesweeper.cli import main

if __name__ == "__main__":
    sys.exit(main())
