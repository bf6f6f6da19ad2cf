"""Each file from the field gives the result that its table states."""

import csv
import re

from minesweeper.formats.load import load_position
from minesweeper.formats.pastes.signs import position_signs
from tests.support.commands import need_toollib, reference_data, reference_table, run, run_json


def check_review(path, right):
    review = run_json("review", path)
    assert right.startswith(review["result"])
    assert f" {review['seconds']} s" in right
    if review["result"] == "won":
        assert f"on {'/'.join(run('convert', path).out.split())};" in right
        assert right.endswith(
            "left {left}, right {right}, chord {chord}".format(**review["clicks"])
        )
    else:
        assert "at ({},{})".format(*review["moves"][-1]["cell"]) in right


def check_convert(path, right):
    assert run("convert", path).out.split() == right.split("/")


def check_analyze(path, right):
    signs = {}
    if right.startswith("refused"):
        refusal = run("analyze", path, status=2).err
        advice = re.search("--signs '(.*)'|4x4", right)
        assert advice[0] in refusal
        if not advice[1]:
            return
        signs = position_signs(advice[1])
    position = load_position(path, None, signs).position
    assert str(position).split()[1:] == re.search(r"(\w+/)+\w+", right)[0].split("/")
    if mines := re.search(r"(\d+) mines", right):
        assert run_json("analyze", path)["mines"] == int(mines[1])


def check_import(path, right):
    if right.startswith("refused"):
        assert "stated win" in run("import", path, status=2).err
        return
    assert run_json("import", path)["refused"] == []
    stored = list(csv.DictReader(run("stats", "--csv").out.splitlines()))
    results = sorted(row["result"] for row in stored)
    holds = {
        "stored, with no best time": run_json("stats")["levels"][0]["best_times"] == [],
        "an empty started field": stored[0]["started"] == "",
        "the won game and the lost game": results == ["lost", "won"],
    }
    assert holds[right]


def test_each_file_gives_its_result(tmp_path, monkeypatch):
    need_toollib()
    checks = {
        "review": check_review,
        "convert": check_convert,
        "analyze": check_analyze,
        "import": check_import,
    }
    for row in reference_table("field/expected.tsv"):
        monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / row["file"]))
        check = checks[row["command"].partition(",")[0]]
        check(str(reference_data("field") / row["file"]), row["right"])
