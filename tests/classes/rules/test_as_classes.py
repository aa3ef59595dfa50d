"""Rules and tables through the commands, Python and files, as any other class."""

import doctest
import json
import math
import subprocess
import sys
from importlib import import_module

import pytest

import vcexplorer
from tests.rule_oracles import by_hand
from vcexplorer.classes.analysis import analyse
from vcexplorer.classes.fitting import best_fit
from vcexplorer.classes.registry import CLASS_FAMILIES, parse_class
from vcexplorer.classes.rules.library import named_rules
from vcexplorer.cli.main import main
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import finish
from vcexplorer.geometry.points import PointSet, mask_of
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.files import encode_scene
from vcexplorer.scene.opening import read_scene

SQUARES = "max(abs(x - a), abs(y - b)) <= r"
POINTS = [(0, 0), (4, 0), (2, 1), (2, 5), (2, 1)]


def command(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_float=str)


def test_an_id_reads_back_as_the_same_class():
    for text in ("|x−a|≤r", "net:2 OR disc", " Table:01 , 10", "(disc)"):
        assert parse_class(parse_class(text).id) == parse_class(text)
    assert parse_class("(disc)") == parse_class("disc")
    assert [parse_class(named.rule).title for named in named_rules()] == [n.title for n in named_rules()]


def test_the_command_gives_witnesses_and_minimal_obstructions(tmp_path, capsys):
    (path := tmp_path / "points.csv").write_text("".join(f"{x},{y}\n" for x, y in POINTS))
    result = command(capsys, "shatter", path, "--class", SQUARES, "--all")
    realised = [each["labels"] for each in result["labellings"] if each["status"] == "realised"]
    assert (result["class"], result["undecided"], result["realised"]) == (SQUARES, 0, len(realised))
    for each in result["labellings"]:
        labels = each["labels"]
        if "witness" in each:
            assert by_hand(each["witness"], POINTS) == int(labels[::-1], 2)
            continue
        blamed = each["reason"]["points"]
        for spared in (None, *blamed):
            met = any(all(other[i] == labels[i] for i in blamed if i != spared) for other in realised)
            assert met == (spared is not None)


def test_an_obstruction_is_put_into_words():
    result = vcexplorer.shatter([(1, 0), (2, 0), (3, 0), (3, 7)], "a <= x <= b")
    assert result.verdict("1011").reason.text.endswith("holds at A and C, it also holds at B.")
    assert "C and D are the same input" in result.verdict("0010").reason.text
    assert vcexplorer.shatter(POINTS[:4], "table:0110,1100").verdict("0100").reason.text == (
        "No row of the table has 0 for A and 0 for C."
    )


def test_a_rule_takes_as_many_inputs_as_it_reads():
    cube = PointSet.of([[i >> bit & 1 for bit in range(3)] for i in range(8)], inputs=3)
    assert finish(analyse(cube, parse_class("not perceptron"))).realised == 104
    assert finish(analyse(cube, parse_class("a*x + b*y + c*z >= t"))).realised == 104
    for text in ("x >= a and y >= b", "x >= a", "x4 >= a"):
        with pytest.raises(Refusal):
            finish(analyse(cube, parse_class(text)))


def test_growth_bounds_and_search_use_the_proved_dimension(capsys):
    rows = vcexplorer.growth("signed(intervals:1)", 6).rows
    assert [(row.lower, row.upper) for row in rows] == [(n * n - n + 2,) * 2 for n in range(1, 7)]
    assert vcexplorer.growth(SQUARES, 5).rows[4].upper <= 26
    assert vcexplorer.growth("net:1 and x >= a", 1, dim=4).vc.upper == 6
    assert (
        command(capsys, "bounds", "--class", SQUARES, "--epsilon", 0.1, "--delta", 0.05)["vc"]["upper"] == 3
    )
    assert vcexplorer.search(SQUARES, 3).shattered


def test_a_rule_and_a_table_are_fitted():
    line = PointSet.of([(x, 0) for x in range(400)])
    fit = finish(best_fit(line, mask_of([5, *range(100, 151)]), parse_class("a <= x <= a + 50.5")))
    assert (fit.mistakes, fit.optimal) == (1 << 5, True)
    fit = finish(best_fit(line.subset(range(4)), 0b0111, parse_class("table:0001,1100")))
    assert (fit.witness.to_json(), fit.errors, fit.optimal) == ({"row": 2, "labels": "1100"}, 1, True)
    with pytest.raises(Refusal, match="4 points"):
        finish(best_fit(line, 1, parse_class("table:0001,1100")))


@pytest.mark.parametrize("name", [*(family.default().id for family in CLASS_FAMILIES.values()), SQUARES])
def test_the_dimension_comes_with_a_set_that_is_shattered(name):
    found, vc = vcexplorer.dimension(name), parse_class(name).capacity().vc
    assert (found.lower, found.upper) == (vc.lower, vc.upper)
    if found.lower <= 20:
        assert len(found.points) == found.lower and vcexplorer.shatter(found.points, name).shattered


def test_the_dimension_command(capsys):
    found = command(capsys, "dimension", "--class", "x² + y² ≤ r²")
    assert set(found) == {"lower", "upper", "points", "lower_reason", "upper_reason"}
    assert (found["lower"], found["upper"], len(found["points"])) == (1, 1, 1)
    assert command(capsys, "dimension", "--class", "convex")["upper"] is None
    assert command(capsys, "dimension", "--class", "perceptron", "--dim", 7)["upper"] == 8
    assert command(capsys, "dimension", "--class", "net:100")["lower"] > 100
    assert "A and B" in command(capsys, "dimension", "--class", "table:000,010,100,110")["lower_reason"]
    assert main(["dimension", "--class", SQUARES]) == 0
    assert capsys.readouterr().out.startswith("VCdim 3.")
    assert main(["dimension", "--class", "x >= ab"]) == 2
    assert "character 6" in capsys.readouterr().err


def test_a_time_limit_leaves_a_true_bracket():
    found = vcexplorer.dimension("rectangle or rectangle", seconds=0.05)
    assert len(found.points) == found.lower < found.upper < math.inf and found.upper >= 9


def test_the_documented_example_runs():
    failed, tried = doctest.testmod(import_module("vcexplorer.api.dimension"))
    assert tried and not failed


def test_the_solver_is_loaded_late_and_never_from_the_current_folder(tmp_path):
    program = """
import sys, vcexplorer
vcexplorer.shatter([(0, 0)], "disc")
assert "vcexplorer.classes.rules.rule" not in sys.modules
vcexplorer.shatter([(0, 0)], "a <= x <= b")
assert "z3" not in sys.modules
opened = []
sys.addaudithook(lambda event, details: opened.append(details[0]) if event == "ctypes.dlopen" else None)
vcexplorer.shatter([(0, 0)], "x^2 + 2 == a^2")
assert "z3" in sys.modules and opened and not any("work-folder" in str(path) for path in opened), opened
"""
    (folder := tmp_path / "work-folder").mkdir()
    for name in ("libz3.so.5.5", "libz3.so", "libz3.dll", "libz3.dylib"):
        (folder / name).touch()
    subprocess.run([sys.executable, "-c", program], check=True, cwd=folder)


@pytest.mark.parametrize("text", ["|x − a| + |y − θ| ≤ r where r > 0", "table:0110,1100"])
def test_a_scene_keeps_its_rule_and_is_exported(text, tmp_path, qapp):
    scene = first_scene().with_class(text)
    (path := tmp_path / "own.vcx").write_bytes(encode_scene(scene))
    assert read_scene(path).chosen_class == parse_class(text)
    assert main(["export", str(path), "-o", str(tmp_path / "own.svg")]) == 0
    assert "<path" in (tmp_path / "own.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("rule", "dimension"), [("x = a", 1), ("a <= x^2 + y^2 <= b", 2), ("a <= x <= b or c <= x <= d", 4)]
)
def test_a_rule_with_no_formula_still_has_its_growth_counted(rule, dimension):
    """Each of these classes is known to meet Sauer's bound."""
    for row in vcexplorer.growth(rule, 7)["rows"]:
        assert row["lower"] == row["upper"] == sum(math.comb(row["n"], i) for i in range(dimension + 1))


@pytest.mark.parametrize(("typed", "advice"), [(r"a \le x \le b", "not LaTeX"), ("sin(ax) >= 0", "“sine”")])
def test_what_a_book_prints_and_rules_lack_gets_a_remedy(typed, advice):
    with pytest.raises(Refusal, match=advice):
        parse_class(typed)


def test_a_witness_predicts_on_points_with_as_many_inputs_as_its_rule():
    for rule, points in (("x >= a", [(0,), (1,)]), ("x + y + z >= a", [(0, 0, 1), (1, 2, 3)])):
        assert vcexplorer.shatter(points, rule).verdict("01").witness.predict(points) == [0, 1]


def test_x0_and_a_capital_are_parameters_beside_the_input_that_they_resemble():
    result = vcexplorer.shatter(POINTS[:4], "(x - x0)^2 + (y - Y)^2 <= r^2")
    assert result.realised == vcexplorer.shatter(POINTS[:4], "disc").realised
    assert list(result.verdict("1000").witness.to_json()["parameters"]) == ["x0", "Y", "r"]
