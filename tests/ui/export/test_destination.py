import gc
import os
import threading
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.dialogs import name_file, notice
from tests.gestures import click
from tests.ui.export.test_dialog import ask
from vcexplorer.cli.main import main
from vcexplorer.core.errors import Refusal
from vcexplorer.core.jobs import Progress, finish
from vcexplorer.scene.examples import on_circle
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.export import destination
from vcexplorer.ui.export.delivery import export_file
from vcexplorer.ui.export.destination import save_pages
from vcexplorer.ui.export.exports import Export
from vcexplorer.ui.export.unseen import staged, unseen
from vcexplorer.ui.features.files import files_of

POINTS = "0,0\n1,0\n1,1\n0,1\n"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def link(path, target):
    with suppress(OSError):
        path.symlink_to(target)
    if os.name == "nt" and not path.is_symlink():
        pytest.skip("on Windows, symbolic links need a privilege")
    assert path.is_symlink()


def drawings(word, count):
    return [f"<svg>{word} {number}</svg>".encode() for number in range(count)]


@pytest.mark.parametrize("spelling", ["data.csv", "sub/../data.csv", "soft.csv", "hard.csv", "-"])
def test_the_command_never_replaces_its_input(tmp_path, capsys, spelling):
    (data := tmp_path / "data.csv").write_text(POINTS)
    (tmp_path / "sub").mkdir()
    if spelling == "soft.csv":
        link(tmp_path / spelling, data)
    (tmp_path / "hard.csv").hardlink_to(data)
    source, output = ("-", data) if spelling == "-" else (data, tmp_path / spelling)
    kept = os.dup(0)
    with data.open() as stream:
        os.dup2(stream.fileno(), 0)
        status = main(["export", str(source), "-o", str(output)])
        os.dup2(kept, 0)
    os.close(kept)
    assert status == 2 and "the points came from" in capsys.readouterr().err
    assert data.read_text() == POINTS


def test_the_window_never_replaces_its_input(window, tmp_path):
    (data := tmp_path / "data.csv").write_text(POINTS)
    files_of(window).open(data)
    window.model.jobs.wait()
    (tmp_path / "other.csv").hardlink_to(data)
    export = Export(window, window.workspace.cards()[0])
    export_file(export, "csv", tmp_path / "other.csv", files_of(window).sources())
    window.model.jobs.wait()
    assert "the points came from" in notice(window) and data.read_text() == POINTS
    click(ask(window, "Plane", "csv").save)
    name_file(window, tmp_path / "numbers.csv")
    assert notice(window) == "Exported numbers.csv."


@pytest.mark.parametrize("count", [1, 2, 5])
def test_no_page_of_an_earlier_export_is_left(tmp_path, count):
    save_pages(tmp_path / "a.svg", drawings("answers", 4))
    paths = save_pages(tmp_path / "a.svg", drawings("blank", count))
    assert set(tmp_path.iterdir()) == set(paths)
    assert [ElementTree.parse(path).getroot().text for path in paths] == [f"blank {n}" for n in range(count)]


@pytest.mark.parametrize("how", ["edited", "renamed", "named", "linked", "empty"])
def test_a_file_that_is_not_an_untouched_page_is_kept(tmp_path, how):
    first, second = save_pages(tmp_path / "a.svg", drawings("old", 2))
    other = save_pages(tmp_path / "b.svg", drawings("other", 2))[1]
    if how == "edited":
        second.write_bytes(second.read_bytes().replace(b"old", b"own"))
    elif how == "renamed":
        other.replace(second)
    elif how == "named":
        save_pages(second, drawings("mine", 1))
    elif how == "linked":
        second.unlink()
        link(second, other)
    else:
        second.write_bytes(b"")
    before = contents(tmp_path)
    with pytest.raises(Refusal, match=r"a-2\.svg"):
        save_pages(first, drawings("new", 2))
    assert contents(tmp_path) == before
    save_pages(first, [b"<svg/>"])
    assert contents(tmp_path) == before | {"a.svg": b"<svg/>"}


@pytest.mark.parametrize("failing", ["a.svg", "a-2.svg", "a-4.svg"])
def test_a_failed_export_changes_nothing(tmp_path, monkeypatch, failing):
    save_pages(tmp_path / "a.svg", drawings("old", 3))
    before, save = contents(tmp_path), destination.save_bytes

    def full(path, data):
        if path.name == failing:
            raise OSError("the disk is full")
        save(path, data)

    monkeypatch.setattr(destination, "save_bytes", full)
    with pytest.raises(OSError, match="full"):
        save_pages(tmp_path / "a.svg", drawings("new", 4))
    assert contents(tmp_path) == before


def test_pictures_are_written_only_at_the_end_and_known_again(qapp, tmp_path):
    with unseen(Scene(points=on_circle(7))) as window:
        job = staged(window, "gallery").write(tmp_path / "a.png")
        with pytest.raises(StopIteration):
            while True:  # it could be cancelled at any of these steps
                next(job)
                assert not contents(tmp_path)
        with Image.open(tmp_path / "a-2.png") as picture:
            picture.verify()
        finish(staged(window, "plane").write(tmp_path / "a.png"))
    assert list(contents(tmp_path)) == ["a.png"]


def test_without_a_window_no_garbage_is_collected_on_a_jobs_thread(qapp):
    threads = set()

    def note(phase, details):
        threads.add(threading.current_thread())

    def littering():
        yield Progress(0)
        return [[] for _ in range(50_000)]

    assert gc.isenabled()
    gc.callbacks.append(note)
    try:
        with unseen(Scene()) as window:
            window.model.jobs.start("litter", littering(), len)
            window.model.jobs.wait()
    finally:
        gc.callbacks.remove(note)
    assert threads <= {threading.main_thread()} and gc.isenabled()
