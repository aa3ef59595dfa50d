import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.damage import places
from vcexplorer import __version__
from vcexplorer.core.errors import Refusal
from vcexplorer.experiments.registry import EXPERIMENTS
from vcexplorer.scene.examples import first_scene
from vcexplorer.scene.files import decode_scene, encode_scene
from vcexplorer.scene.json_text import dump_json, load_json
from vcexplorer.scene.opening import read_file, read_scene
from vcexplorer.scene.scene import Point, Scene

SAMPLE = Path(__file__).parent / "samples" / "version-1.vcx"
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def altered(scene, change):
    found = load_json(encode_scene(scene))
    change(found)
    return dump_json(found)


def test_a_file_of_format_1_still_opens():
    scene = read_scene(SAMPLE)
    assert scene.hypothesis_class == "net:2"
    assert scene.mask == 0b10101
    assert scene.points[4] == Point.of("0.1000000000000000000001", "-0.00000025", 1)
    assert len(scene.shatter.attempt.units) == 2
    assert (scene.bounds.delta, scene.view.filter, scene.view.box) == (0.1, "impossible", (-2, -2, 3, 3))
    assert (scene.experiments.seed, scene.experiments.setup()["epsilon"], scene.algorithms.step) == (
        7,
        0.1,
        3,
    )


decimals = st.builds(
    lambda units, shift: Decimal(f"{units}e{shift}"), st.integers(-(10**30), 10**30), st.integers(-50, 15)
)


@quick
@given(st.lists(st.builds(Point.of, decimals, decimals, st.booleans()), max_size=4), st.floats(1e-9, 0.99))
def test_a_scene_comes_back_exactly(points, epsilon):
    scene = Scene(points=tuple(points)).update("bounds", epsilon=epsilon, hypotheses=2**200)
    assert decode_scene(encode_scene(scene)) == scene


def test_every_field_is_written_so_that_no_default_can_change_its_meaning():
    written = json.loads(encode_scene(Scene()))["scene"]
    for field in msgspec.structs.fields(Scene):
        value = getattr(Scene(), field.name)
        inner = value.__struct_encode_fields__ if isinstance(value, msgspec.Struct) else ()
        assert all(name in written[field.encode_name] for name in inner)


def test_an_experiment_keeps_the_defaults_of_the_release_that_saved_it():
    def older(found):
        found["program"] = "0.0.1"
        found["implied"]["experiments"]["runs"] = 37
        found["implied"]["experiments"]["settings"]["epsilon"] = Decimal("0.125")

    setup = decode_scene(altered(Scene().update("experiments", seed=1), older)).experiments.setup()
    assert (setup.runs, setup["epsilon"], setup.seed) == (37, 0.125, 1)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_another_release_with_the_same_defaults_reads_the_same_scene(name):
    scene = Scene().update("experiments", experiment=name).update("view", workspace="algorithms")
    assert decode_scene(altered(scene, lambda found: found.update(program="0.0.1"))) == scene


def test_a_file_from_before_a_workspace_existed_opens():
    assert decode_scene(altered(first_scene(), lambda found: found["scene"].pop("bounds"))) == first_scene()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_survives_a_windows_text_editor(tmp_path, encoding):
    (path := tmp_path / "a.VCX").write_text(SAMPLE.read_text(), encoding=encoding, newline="\r\n")
    assert read_scene(path) == read_scene(SAMPLE)


def test_a_scene_is_known_by_its_contents_under_any_name(tmp_path):
    (path := tmp_path / "download.txt").write_bytes(SAMPLE.read_bytes())
    assert not read_file(path).is_table


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 2', '"version": 3', "newer vcexplorer, in format 3"),
        (
            f'"{__version__}",\n  "scene": {{',
            '"99.0.0",\n  "scene": {"novel": 1,',
            "newer vcexplorer.* novel",
        ),
        ('"delta"', '"detla"', "bounds: there is no key called detla"),
        ('"delta": 0.01', '"delta": 7', "bounds: delta must be"),
        ('"delta": 0.01', '"delta": 0.1, "delta": 0.2', "'delta' is given twice"),
        ('"perceptron"', '"oracle"', "unknown class 'oracle'"),
        ("[-2, 2, 1]", "[-2, NaN, 1]", "not a finite number"),
        ("[-2, 2, 1]", "[-2, 2, 5]", r"points\[0\]"),
        ("[-2, 2, 1]", "[-2 2, 1]", "damaged at line 11"),
        ("vcexplorer scene", "shopping list", "not a vcexplorer scene"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_the_cause(old, new, cause):
    text = encode_scene(first_scene()).decode()
    assert old in text
    with pytest.raises(ValueError, match=cause):
        decode_scene(text.replace(old, new, 1).encode())


def test_a_file_that_is_cut_short_anywhere_is_refused():
    data = SAMPLE.read_bytes().rstrip()
    for end in range(len(data)):
        with pytest.raises(ValueError, match=r"damaged|empty"):
            decode_scene(data[:end])


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(10**400),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@quick
@given(st.sampled_from(places(json.loads(SAMPLE.read_bytes()))[1:]), values)
def test_any_value_in_any_place_gives_a_sound_scene_or_a_clear_error(place, value):
    found = inner = json.loads(SAMPLE.read_bytes()) | {"program": "0.0.1"}
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = value
    try:
        scene = decode_scene(json.dumps(found).encode())
    except ValueError as error:
        assert type(error) is Refusal
        assert len(str(error)) < 400
    else:
        assert decode_scene(encode_scene(scene)) == scene


HOSTILE = """
import resource, sys
from pathlib import Path
from vcexplorer.scene.opening import read_scene
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
head = '{"format": "vcexplorer scene", "version": 1, "scene": {"points": [%s]}}'
for suffix, text in [
    (".vcx", "[" * 3_000_000),
    (".vcx", '{"a":' * 500_000),
    (".vcx", head % "[1e999999999, 0]"),
    (".vcx", head % '["1e999999999", 0]'),
    (".vcx", head % '["0e-999999999", 0]'),
    (".vcx", head % f"[{'9' * 3_000_000}, 0]"),
    (".vcx", head % ("[0,0]," * 20_000 + "[0,0]")),
    (".csv", "1e999999999,0"),
    (".csv", "1,2\\n" * 2_000_000),
    (".csv", "1," * 4_000_000),
    (".csv", None),
]:
    path = Path(sys.argv[1], "big").with_suffix(suffix)
    with path.open("w") as file:
        file.write(text) if text else file.truncate(3 * 10**9)
    try:
        read_scene(path)
    except ValueError as error:
        assert len(str(error)) < 200
    else:
        sys.exit(f"accepted {text[:99]}")
    path.unlink()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
def test_huge_or_deep_files_are_refused_within_a_gigabyte(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    subprocess.run([sys.executable, "-c", HOSTILE, tmp_path], check=True)
