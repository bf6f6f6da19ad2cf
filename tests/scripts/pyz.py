"""Build the game as one file, with the standard library alone: python3 tests/run.py pyz [FILE]"""

import compileall
import shutil
import sys
import tempfile
import zipapp
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "minesweeper"


def build(target="minesweeper.pyz"):
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(
            PACKAGE, Path(folder, "minesweeper"), ignore=shutil.ignore_patterns("__pycache__")
        )
        shutil.copyfile(PACKAGE / "__main__.py", Path(folder, "__main__.py"))
        # An archive has no cache. Another Python version passes these over and reads the source.
        mode = compileall.py_compile.PycInvalidationMode.UNCHECKED_HASH
        compileall.compile_dir(
            copy, ddir="minesweeper", quiet=1, legacy=True, invalidation_mode=mode
        )
        zipapp.create_archive(folder, target, "/usr/bin/env python3", compressed=True)
    print(f"Built {target}")


if __name__ == "__main__":
    build(*sys.argv[1:])
