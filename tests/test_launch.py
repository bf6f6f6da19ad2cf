"""An import inside a function has to earn its place, by keeping a module out of a launch."""

import ast
import sys

from tests.support.commands import ROOT

# Each loads only where it exists, or is for callers of the Python interface.
NOT_FOR_SPEED = {"ctypes", "msvcrt", "fcntl", "minesweeper.tui.terminal.display"}
REPORT = """
import sys
def report(*_):
    open({path!r}, "w").write(" ".join(sys.modules))
    sys.exit()
if {arguments!r} != ("generate",):
    from minesweeper.tui.terminal.display import Terminal
    Terminal.read = report
from minesweeper.cli import main
report(main({arguments!r}))
"""
LAUNCHES = [(), ("play", "expert"), ("generate",)]


def inner_imports():
    for path in (ROOT / "minesweeper").rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
            for node in ast.walk(function):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    source, name = getattr(node, "module", ""), node.names[0].name
                    is_module = (ROOT / source.replace(".", "/") / f"{name}.py").exists()
                    yield module, f"{source}.{name}" if is_module else source or name


def test_each_import_inside_a_function_keeps_a_module_out_of_a_launch(terminal, tmp_path):
    loaded, report = [], tmp_path / "modules"
    for arguments in LAUNCHES:
        script = REPORT.format(path=str(report), arguments=arguments)
        program = terminal("-c", script, program=[sys.executable])
        assert program.finish() == 0
        loaded.append(set(report.read_text().split()))
    assert not {"argparse", "random", "json", "minesweeper.solver"} & (loaded[0] | loaded[1])
    idle = [
        (module, inner)
        for module, inner in inner_imports()
        if not any(module in modules and inner not in modules for modules in loaded)
    ]
    assert [
        pair for pair in idle if pair[1] not in NOT_FOR_SPEED and pair[0] != "minesweeper.api"
    ] == []
