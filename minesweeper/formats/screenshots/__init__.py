"""Reading a position from a picture of any Minesweeper. It needs Pillow and NumPy."""

import os

# Its matrices are small, and NumPy's threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
