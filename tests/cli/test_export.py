import csv
import re
import shutil
import subprocess
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from vcexplorer.cli.main import main
from vcexplorer.scene.opening import read_scene
from vcexplorer.ui.theme import look

# ziamath loads its font through a function that Python 3.11 deprecates.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:ziamath")
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]


@pytest.fixture
def export(qapp, tmp_path):
    def run(name, *options, points=SQUARE, status=0):
        (table := tmp_path / "points.csv").write_text("".join(f"{x},{y}\n" for x, y in points))
        assert main(["export", str(table), "-o", str(tmp_path / name), *options]) == status
        return tmp_path / name

    yield run
    look.apply(dark=False, scale=1)


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def words(path):
    return " ".join("".join(ElementTree.parse(path).getroot().itertext()).split())


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB"), dtype=float)


@pytest.mark.parametrize("panel", ["window", "gallery", "dimension"])
def test_a_picture_has_the_size_asked_for(export, panel):
    assert pixels(export("a.png", "--panel", panel, "--size", "640x400", "--scale", "2")).shape == (
        800,
        1280,
        3,
    )


def test_a_drawing_is_all_vectors_and_has_no_buttons(export):
    drawing, document = export("a.svg"), export("a.pdf").read_bytes()
    assert "<image" not in drawing.read_text(encoding="utf-8")
    assert b"/Subtype /Image" not in document
    assert all(text in words(drawing) for text in ("14 of 16", "Perceptron", "Growth function"))
    assert not any(text in words(drawing) for text in ("Try it myself", "Snap", "Examples", "Click"))


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("a.svg", "rsvg-convert a.svg -o seen.png"),
        ("a.pdf", "pdftoppm -png -singlefile -scale-to 1280 a.pdf seen"),
    ],
)
def test_an_independent_viewer_shows_what_the_window_does(export, tmp_path, name, command):
    if not shutil.which(command.split()[0]):
        pytest.skip("the viewer is not installed")
    export(name)
    subprocess.run(command.split(), cwd=tmp_path, check=True)
    difference = pixels(tmp_path / "seen.png")[:720] - pixels(export("a.png"))
    # Blocks of 40 pixels forgive the shapes of letters, but no curve or region that is wrong.
    assert np.abs(difference.reshape(18, 40, 32, 40, 3).mean(axis=(1, 3))).max() < 25


def test_the_weights_in_the_table_of_verdicts_give_each_labelling(export):
    points = [(0, 4), (3.5, 2), (3.5, -2), (0, -4), (-3.5, -2), (-3.5, 2)]
    table = rows(export("a.csv", "--class", "net:2", points=points))
    assert [row["status"] for row in table].count("realised") == 62
    assert len({tuple(row[name] for name in "ABCDEF") for row in table}) == 64
    for row in (row for row in table if row["status"] == "realised"):
        weight = {name: int(cell or 0) for name, cell in row.items() if name.startswith(("hidden", "output"))}
        for name, (x, y) in zip("ABCDEF", points, strict=True):
            total = weight["output b"]
            for unit in (1, 2):
                w1, w2, b = (weight[f"hidden {unit} {part}"] for part in ("w1", "w2", "b"))
                total += weight[f"output v{unit}"] * (w1 * Fraction(x) + w2 * Fraction(y) + b >= 0)
            assert (total >= 0) == int(row[name])


def test_a_plots_numbers_and_the_points_are_tables(export):
    growth = rows(export("a.csv", "--panel", "growth"))
    assert [row["labellings"] for row in growth if row["series"] == "Π(n)"][:5] == ["2", "4", "8", "14", "22"]
    assert read_scene(export("b.csv", "--panel", "plane")).point_set.coordinates == tuple(SQUARE)


def test_the_gallery_takes_as_many_pages_as_it_needs(export, tmp_path):
    points = [(x, x * x) for x in range(7)]
    document = export("all.pdf", "--panel", "gallery", points=points).read_bytes()
    assert len(re.findall(rb"/Type /Page\b", document)) == 2
    first = export("a.svg", "--panel", "gallery", points=points)
    assert len({*re.findall(r"[01]{7}", words(first) + " " + words(tmp_path / "a-2.svg"))}) == 128
    (tmp_path / "b-2.svg").write_text("mine")
    export("b.svg", "--panel", "gallery", points=points, status=2)
    assert (tmp_path / "b-2.svg").read_text() == "mine"


def test_sixteen_thumbnails_stand_in_even_rows(export):
    drawing = ElementTree.parse(export("a.svg", "--panel", "gallery"))
    texts = [each for each in drawing.iter() if re.fullmatch("[01]{4}", (each.text or "").strip())]
    assert sorted(Counter(each.get("y") for each in texts).values()) == [4, 4, 4, 4]


@pytest.mark.parametrize(
    ("name", "count", "options"), [("a.csv", 130, []), ("a.png", 12, ["--panel", "gallery", "--scale", "3"])]
)
def test_an_export_too_large_to_use_is_refused(export, name, count, options):
    assert not export(name, *options, points=[(x, x * x) for x in range(count)], status=2).exists()


def test_a_worksheet_gives_no_answer_away(export):
    for panel in ("window", "gallery"):
        path = export("a.svg", "--hide-answers", "--panel", panel)
        assert not re.search(r"14 of|[Nn]ot shattered|mpossible|ealised|VCdim|[✓✗]", words(path))
        assert look.colour("zero").name() not in path.read_text(encoding="utf-8")
    assert {row["status"] for row in rows(export("a.csv", "--hide-answers"))} == {""}
    assert not export("b.csv", "--hide-answers", "--panel", "growth", status=2).exists()
    assert not export("a.gif", "--hide-answers", status=2).exists()


@pytest.mark.parametrize("options", [("--panel", "plane"), ("--panel", "algorithm-picture")])
def test_playback_is_an_animation_that_loops(export, options):
    with Image.open(export("a.gif", *options, "--size", "400x300", points=SQUARE[1:3])) as film:
        assert (film.size, film.info["loop"]) == ((400, 300), 0)
        first = np.asarray(film.convert("RGB"))
        film.seek(film.n_frames - 1)
        last = np.asarray(film.convert("RGB"))
    assert (first != last).any()
    assert tuple(last[3, 200]) == (255, 255, 255)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.jpg", [], "should end in one of"),
        ("a.png", ["--panel", "nonsense"], "choose from window, plane, gallery"),
        ("a.png", ["--size", "99999x5"], "a size such as"),
        ("a.png", ["--scale", "nan"], "the scale goes from"),
        ("a.gif", ["--size", "4096x4096"], "give a smaller size"),
        ("a.pdf", ["--as", "key"], "are for a lesson"),
        ("nowhere/a.png", [], "a.png: "),
    ],
)
def test_a_bad_request_is_one_line(export, capsys, name, options, cause):
    export(name, *options, status=2)
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
