"""Put faults into the code, and count those that a test finds.

python3 tests/run.py mutants [NAME...], where a name is such as 'minesweeper.play.powers*'.
'minesweeper.formats.*_*7' is a sample: the faults whose number ends in 7.
"""

import ast
import re
import shutil
import subprocess
import sys
from collections import Counter
from functools import cache

from tests.support.commands import ROOT

FOLDER = ROOT / ".mutants"
PACKAGES = (
    "engine",
    "records",
    "proofs",
    "drills",
    "skills",
    "formats",
    "storage",
    "play",
    "together",
    "school",
)
LEAST_KILLED = 0.9
SETTINGS = """
[tool.mutmut]
source_paths = ["minesweeper"]
only_mutate = {sources}
pytest_add_cli_args_test_selection = {tests}
timeout_multiplier = 5.0
# pytest escapes a test's name again on each run in one process, and mutmut then can't find it.
pytest_add_cli_args = ["-m", "not sweep", "-o",
  "disable_test_id_escaping_and_forfeit_all_rights_to_community_support=1"]
"""


# A cached answer would hide a mutant, and with no caches at all the tests crawl.
CLEAR_CACHES = """
def pytest_runtest_setup():
    import sys
    for name, module in list(sys.modules.items()):
        if name.startswith("minesweeper."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
"""


class Undecorate(ast.NodeTransformer):
    """mutmut passes over decorated functions, so `@property` becomes `name = property(name)`."""

    def visit_FunctionDef(self, node):
        names = [ast.unparse(decorator) for decorator in node.decorator_list]
        if names in ([], ["classmethod"], ["staticmethod"]):
            return node
        node.decorator_list = []
        return [node, *(ast.parse(f"{node.name} = {name}({node.name})") for name in names[::-1])]


def copy_project(packages):
    shutil.rmtree(FOLDER, ignore_errors=True)
    for name in ("minesweeper", "tests"):
        shutil.copytree(ROOT / name, FOLDER / name, ignore=shutil.ignore_patterns("__pycache__"))
    settings = SETTINGS.format(
        sources=[f"minesweeper/{name}/*" for name in packages],
        tests=[f"tests/{name}" for name in packages],
    )
    (FOLDER / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text() + settings)
    with (FOLDER / "tests" / "conftest.py").open("a") as conftest:
        conftest.write(CLEAR_CACHES)
    for name in packages:
        for path in (FOLDER / "minesweeper" / name).rglob("*.py"):
            path.write_text(ast.unparse(Undecorate().visit(ast.parse(path.read_text()))))


def mutmut(*arguments):
    command = [sys.executable, "-m", "mutmut", *arguments]
    done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout[-3000:] + done.stderr[-3000:])
    return done.stdout


@cache
def functions_of(module):
    path = (FOLDER / "mutants").joinpath(*module.split(".")).with_suffix(".py")
    nodes = (node for node in ast.walk(ast.parse(path.read_text())) if hasattr(node, "returns"))
    return {node.name: ast.unparse(node).splitlines()[1:] for node in nodes}


def changed_lines(name):
    module, _, function = name.rpartition(".")
    mutant, original = (
        functions_of(module)[n] for n in (function, re.sub(r"\d+$", "orig", function))
    )
    return [line.strip() for line in mutant if line not in original]


def main(names):
    copy_project(sorted({name.split(".")[1] for name in names}) or PACKAGES)
    print("Running the mutants, which takes some minutes", flush=True)
    mutmut("run", *names)
    lines = mutmut("results", "--all", "true").splitlines()
    fates = dict(line.strip().split(": ") for line in lines if ": " in line)
    fates = {name: fate for name, fate in fates.items() if fate != "not checked"}
    # A mutant that loops for ever is found too.
    alive = [name for name, fate in fates.items() if fate not in ("killed", "timeout")]
    for name in alive:
        print(f"{name} ({fates[name]})", *changed_lines(name), sep="\n    ")
    share = 1 - len(alive) / len(fates)
    print(f"{share:.1%} of {len(fates):,} are killed: {dict(Counter(fates.values()))}")
    return share < LEAST_KILLED


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
