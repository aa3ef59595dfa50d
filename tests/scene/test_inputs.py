"""Points and scenes with any number of inputs, and scenes saved before there was a choice."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import msgspec
import pytest

from vcexplorer.cli.main import main
from vcexplorer.core.errors import Refusal
from vcexplorer.geometry.points import PointSet
from vcexplorer.lessons.identity import digest
from vcexplorer.lessons.scenes import changed, for_digest
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.files import any_scene_from, encode_scene, scene_fields, scene_from
from vcexplorer.scene.json_text import load_json
from vcexplorer.scene.opening import look_at_table, read_scene
from vcexplorer.scene.scene import Point, Scene
from vcexplorer.scene.section import Section
from vcexplorer.scene.shatter import Attempt
from vcexplorer.ui.features.files import files_of

SAMPLES = Path(__file__).parent / "samples"
SPACE = Scene().with_points([Point.at((0, 0, 1), 0), Point.at(("0.5", 2, 0), 1)])


@pytest.mark.parametrize("inputs", range(1, 11))
def test_a_point_set_keeps_each_coordinate_with_its_point(inputs):
    rows = [[Fraction(7 * i - j, 4) for j in range(inputs)] for i in range(4)]
    points = PointSet.of(rows, inputs=None)
    assert [[Fraction(value, points.scale) for value in point] for point in points.lattice] == rows
    assert points.floats.tolist() == rows
    assert points.subset([]).floats.shape == (0, inputs)
    assert (points.subset([]) == PointSet([])) == (inputs == 2)


@pytest.mark.parametrize(
    ("rows", "inputs", "cause"),
    [
        ([(1, 2), (1, 2, 3), (4,)], None, "point 2 has 3 coordinates, but each needs 2"),
        ([range(11)], None, "from 1 to 10 coordinates"),
        ([(1, 2, 3), (4, 5, 6)], 2, r"point 1 is not an \(x, y\) pair"),
        (SPACE.point_set, 2, "point 1 has 3 coordinates"),
    ],
)
def test_points_with_the_wrong_number_of_coordinates_are_refused(rows, inputs, cause):
    with pytest.raises(Refusal, match=cause):
        PointSet.of(rows, inputs)


def test_three_numbers_are_a_point_in_the_plane_unless_inputs_says_otherwise():
    assert scene_from({"points": [[0, 0, 1], [2, 3]]}).points == (Point.of(0, 0, 1), Point.of(2, 3, 0))
    assert any_scene_from({"inputs": 3, "points": [[0, 0, 1]]}).points == (Point.at((0, 0, 1), 0),)
    with pytest.raises(Refusal, match=r"points\[1\]: it needs 2 coordinates"):
        scene_from({"points": [[0, 0, 1], [0, 0, 1, 1]]})


def test_the_samples_of_both_formats_hold_the_same_scene():
    named = read_scene(SAMPLES / "version-1.vcx").replace(input_names=("a", "b"), label_words=("no", "yes"))
    assert read_scene(SAMPLES / "version-2.vcx") == named


@pytest.mark.parametrize(
    "attempt", [Attempt(units=(tuple(map(Decimal, "1234")),)), Attempt(parameters={"θ": Decimal("0.1")})]
)
def test_a_scene_in_space_comes_back_exactly(attempt):
    scene = SPACE.replace(input_names=("a", "", "c")).update("shatter", attempt=attempt)
    assert any_scene_from(load_json(encode_scene(scene))["scene"]) == scene


def test_a_scene_in_space_is_refused_only_for_a_class_of_the_plane(window, tmp_path, capsys):
    (path := tmp_path / "space.vcx").write_bytes(encode_scene(SPACE))
    assert main(["shatter", str(path), "--class", "disc"]) == 0
    assert "4 of 4 labellings, for a ball" in capsys.readouterr().out
    path.write_bytes(encode_scene(unfit := SPACE.with_class("polygon:3")))
    assert main(["shatter", str(path)]) == 2
    assert "have 3" in capsys.readouterr().err
    with pytest.raises(Refusal, match="have 3"):
        changed(Scene(), scene_fields(unfit))
    before = window.model.scene
    files_of(window).open(path)
    window.model.jobs.wait()
    assert not window.model.store.edit(unfit, "edit") and window.model.scene == before


@pytest.mark.parametrize(
    ("table", "inputs", "mask"),
    [
        ("x,y,z\n0,0,0\n1,0,1\n0,1,1", 3, 0),
        ("x1,x2,x3,y\n0,0,0,0\n1,0,1,1", 3, 2),
        ("x,label\n4,1\n5,0", 1, 1),
    ],
)
def test_a_table_gives_the_scene_and_its_bounds_the_number_of_inputs(table, inputs, mask):
    for scene in (opened := look_at_table(table).scene, first_scene().showing_sample(opened)):
        assert (scene.inputs, scene.point_set.inputs, scene.mask) == (inputs, inputs, mask)
        assert scene.bounds.capacity(scene.chosen_class).vc.upper == inputs + 1


def test_a_table_gives_the_scene_its_names_and_other_points_take_them_away():
    scene = first_scene().showing_sample(look_at_table("height,weight,kind\n1,2,cat\n3,5,dog").scene)
    saved = json.loads(encode_scene(scene.with_labels(1)))["scene"]
    assert (saved["input_names"], saved["label_words"]) == (["height", "weight"], ["cat", "dog"])
    assert scene.showing(first_scene().points) == first_scene()


def test_adding_or_reordering_fields_changes_no_digest():
    class Before(Section, frozen=True):
        seed: int = 0
        run: int = 1

    class After(Section, frozen=True):
        shares: tuple[float, ...] = (0.2, 0.8)
        run: int = 1
        noise: float = 0
        inner: Before = Before()
        seed: int = 0

    def digested(kind, **changes):
        record = msgspec.convert(scene_fields(kind()) | {"seed": 3, "run": 2} | changes, kind)
        return digest(for_digest(record, "experiments"))

    assert digested(Before) == digested(After) != digested(After, noise=0.1)


def test_a_scene_has_the_digest_that_the_first_release_gave_it():
    changes = {"class": "net:2", "points": "XOR square", "bounds": {"delta": 0.01, "epsilon": 0.25}}
    changes["shatter"] = {"attempt": {"units": [[1, 2, 3]]}}
    assert digest(for_digest(changed(Scene(), changes))) == "94a713c293fd90dd"
