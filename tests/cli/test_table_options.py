"""Tables of awkward shapes: each is read rightly, or refused with options that read it rightly."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from vcexplorer.cli.main import main
from vcexplorer.scene import opening

SAMPLES = Path(__file__).parents[1] / "scene" / "samples" / "tables"
# For each file: whether it is plain, its first point, and its labels.
TABLES = {
    "cube.csv": (True, (0, 0, 0), "00000000"),
    "digit-first.txt": (False, (2.4, -1.1), "0100"),
    "four-classes.arff": (False, (2.4, 1.1), "0001"),
    "fractions-first.csv": (False, (1, 2), "000"),
    "gaps.csv": (False, (2.4, 1.1), "00111"),
    "hash-names.csv": (True, (0, 0), "0000"),
    "header-with-spare-cell.csv": (True, (2.4, 1.1), "00110"),
    "id-and-two-measures.csv": (False, (2, 18000), "00110"),
    "label-first.txt": (False, (2.4, 1.1), "0011"),
    "majority3.csv": (True, (0, 0, 0), "00010111"),
    "old-workbook.xls": (True, (2.4, 1.1), "0011"),
    "pandas-numbered-header-2.csv": (False, (2.4, 1.1), "0000"),
    "pandas-numbered-header.csv": (False, (2.4, 1.1), "0011"),
    "pandas-shuffled-index.csv": (True, (2.4, 1.1), "0011"),
    "prose-preamble.dat": (True, (12.5, 31), "0000"),
    "r-subset-xy.txt": (True, (2.4, 1.1), "11001"),
    "r-subset.csv": (True, (2.4, 1.1), "11001"),
    "r-subset.txt": (True, (2.4, 1.1), "11001"),
    "sparse.libsvm": (True, (2.4, 1.1), "0011"),
    "three-kinds-named.csv": (False, (1, 1), "000011"),
    "three-kinds.csv": (False, (1, 1), "000011"),
    "three-labels.csv": (False, (1, 1), "0010"),
    "two-classes.arff": (True, (2.4, 1.1), "0011"),
    "two-sheets.xlsx": (False, (0.3, 1.1), "101"),
    "unequal-scales.csv": (True, (2, 18000), "001101"),
    "workbook.xlsx": (True, (2.4, 1.1), "0011"),
}


def summary(scene):
    return tuple(scene.point_set.floats[0]), "".join(str(point.label) for point in scene.points)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_is_read_rightly_or_refused_with_options_that_work(name, capsys, monkeypatch):
    plain, first, labels = TABLES[name]
    read = []
    read_file = opening.read_file
    monkeypatch.setattr(opening, "read_file", lambda *given: read.append(read_file(*given)) or read[-1])
    command = ["shatter", str(SAMPLES / name)]
    if not plain:
        assert main(command) == 2
        command += shlex.split(capsys.readouterr().err.rpartition("with: ")[2])
    assert main(command) == 0
    assert capsys.readouterr().err.startswith(f"Read {len(labels)} points, with ")
    assert summary(read[0].scene) == (first, labels)


@pytest.mark.parametrize(
    ("name", "options", "realised"),
    [("cube.csv", [], 104), ("hash-names.csv", [], 14), ("three-labels.csv", ["--positive", "0"], 8)],
)
def test_the_counts_are_those_of_all_the_rows(name, options, realised, capsys):
    assert main(["shatter", str(SAMPLES / name), "--json", *options]) == 0
    assert json.loads(capsys.readouterr().out)["realised"] == realised


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--columns x1,x2,x3", "is shown on points in the plane"),
        ("--columns x1,size", "no column is called 'size'; give a number from 1 to 4"),
        ("--columns 1,2 --label x1", "'x1' is chosen twice"),
        ("--columns 1,2 --positive 5", "no label is '5'"),
        ("--start 99", "no row"),
    ],
)
def test_options_that_do_not_fit_the_table_are_refused(options, cause, capsys):
    assert main(["algorithm", "perceptron", str(SAMPLES / "majority3.csv"), *options.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
@pytest.mark.parametrize(("text", "status"), [("x,y\n1,2\n", 0), ("x,y\n1,\n", 2)])
def test_a_file_name_need_not_be_utf8(text, status, tmp_path, capsys):
    (path := tmp_path / os.fsdecode(b"caf\xe9.csv")).write_text(text)
    assert main(["shatter", str(path)]) == status
    assert capsys.readouterr().err.startswith("vcexplorer: caf" if status else "Read 1 point")
