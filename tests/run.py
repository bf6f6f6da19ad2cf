"""Make a virtual environment, install what is needed, and run the tests.

python3 tests/run.py [PYTEST ARGUMENTS]
python3 tests/run.py lint                  ruff, mypy and import-linter
python3 tests/run.py benchmarks [NAME...]  speed, memory and win rates
python3 tests/run.py stress [EVENTS]       random keys, clicks and resizes
python3 tests/run.py mutants [NAME...]     faults put in on purpose, which tests must find
python3 tests/run.py wine                  the Windows build, under Wine
python3 tests/run.py record                the README's pictures
python3 tests/run.py glyphs                the network that reads screenshots
python3 tests/run.py field FOLDER [CREDIT] the figures that Skills compares players with
python3 tests/run.py manuals               the man page and the completions
python3 tests/run.py pyz [FILE]            the game as one file, minesweeper.pyz
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("This needs Python 3.11 or newer.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / f".venv-{sys.version_info.major}.{sys.version_info.minor}"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"

# Each task's groups of dependencies, and its commands.
TASKS = {
    "test": ("test manuals pictures", ["python -m pytest -n auto --maxprocesses 4"]),
    "lint": (
        "lint pictures",
        ["ruff check", "ruff format --check", "mypy", "mypy --platform win32", "lint-imports"],
    ),
    "benchmarks": ("test benchmark pictures", ["python -m tests.scripts.benchmarks"]),
    "stress": ("test", ["python -m tests.scripts.stress"]),
    "mutants": ("test mutants", ["python -m tests.scripts.mutants"]),
    "wine": ("test", ["python -m tests.scripts.wine"]),
    "manuals": ("test manuals", ["python -m tests.scripts.manuals"]),
    "glyphs": ("test pictures glyphs", ["python -m tests.scripts.train_glyphs"]),
    "field": ("test", ["python -m tests.scripts.field"]),
    "record": ("test pictures", ["python -m tests.scripts.pictures"]),
}


def requirements(groups):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = [item for group in groups.split() for item in project["dependency-groups"][group]]
    return project["project"]["dependencies"] + wanted


def install(groups):
    stamp, wanted = ENVIRONMENT / f"installed {groups}.txt", requirements(groups)
    if stamp.exists() and stamp.read_text() == str(wanted):
        return
    if not any(SCRIPTS.glob("pip*")):
        print(f"Making {ENVIRONMENT.name}", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    print(f"Installing the {groups} tools", flush=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", *wanted], check=True)
    stamp.write_text(str(wanted))


def main(arguments):
    if arguments[:1] == ["pyz"]:  # It needs nothing installed.
        return subprocess.call([sys.executable, ROOT / "tests/scripts/pyz.py", *arguments[1:]])
    groups, commands = TASKS[arguments.pop(0) if arguments and arguments[0] in TASKS else "test"]
    try:
        install(groups)
        for program, *words in map(str.split, commands):
            subprocess.run([SCRIPTS / program, *words, *arguments], cwd=ROOT, check=True)
    except subprocess.CalledProcessError as error:
        return error.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
