import gc
import sys

# Little of what we make forms cycles, and collecting costs a tenth of a launch or a big table.
gc.set_threshold(50000)

try:
    import minesweeper  # noqa: F401  It refuses an old Python.
except ImportError as error:
    sys.exit(str(error))

from minesweeper.cli import main  # noqa: E402

if __name__ == "__main__":
    sys.exit(main())
