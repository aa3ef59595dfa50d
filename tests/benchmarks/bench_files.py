"""Reading tables and scenes, saving, and each form of export."""

import csv
import io
import json
import random
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path

from tests.benchmarks.measure import Figure, duration, seconds
from vcexplorer.core.jobs import finish
from vcexplorer.lessons.recording import with_step
from vcexplorer.model.saving import save_bytes
from vcexplorer.scene.examples import at_random
from vcexplorer.scene.files import decode_scene, encode_scene
from vcexplorer.scene.opening import look_at_table
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.export.unseen import staged, unseen, with_events
from vcexplorer.ui.table_preview import TablePreview


def compared(what, work, other, baseline, inputs):
    return Figure(what, duration(seconds(work, inputs)), f"{other} {duration(seconds(baseline, inputs))}")


def scenes(size, chosen="perceptron"):
    return [Scene(points=at_random(size, random.getrandbits(32)), hypothesis_class=chosen) for _ in range(3)]


def bare_table(data):
    return [list(map(Decimal, row)) for row in csv.reader(io.StringIO(data.decode()))]


def reading_and_saving(path):
    for size in (10, 1000, 10_000):
        some = scenes(size)
        tables = ["\n".join(f"{p.x},{p.y},{p.label}" for p in scene.points).encode() for scene in some]
        files = list(map(encode_scene, some))
        yield compared(f"read a table of {size:,} points", look_at_table, "csv module", bare_table, tables)
        yield compared(f"open a scene of {size:,} points", decode_scene, "json.loads", json.loads, files)
        took = seconds(lambda scene: save_bytes(path, encode_scene(scene)), some)
        plain = seconds(path.write_bytes, files)
        yield Figure(f"save a scene of {size:,} points", duration(took), f"a plain write {duration(plain)}")


def previewing():
    def table():
        rows = (
            ",".join([*(f"{random.gauss(5, 2):.4f}" for _ in range(4)), random.choice(["ash", "elm", "oak"])])
            for _ in range(10_000)
        )
        return "\n".join(["a,b,c,d,kind", *rows]).encode()

    def preview(data):
        dialog = TablePreview(window, look_at_table(data), print)
        dialog.grab()
        dialog.close()

    def split(data):
        return list(csv.reader(io.StringIO(data.decode())))

    with unseen(Scene()) as window:
        tables = [table() for _ in range(3)]
        yield compared("preview a table of 10,000 rows (target 0.3 s)", preview, "csv module", split, tables)


def exporting(folder, size, chosen, key, forms):
    with unseen(scenes(size, chosen)[0]) as window:
        export = staged(window, key, scale=2)
        grab = seconds(lambda _: window.grab().save(str(folder / "grab.png")), range(3))
        for form in forms:
            path = folder / f"{key} {size}.{form}"
            took = seconds(lambda path: finish(with_events(export.write(path))), [path])
            what = f"export the {key}, {size:,} points, {chosen}, {form.upper()}"
            yield Figure(what, duration(took), f"a screenshot {duration(grab)}")


def command(*arguments):
    subprocess.run([sys.executable, "-m", "vcexplorer", *arguments], check=True, capture_output=True)


def lecture(folder):
    source = b""
    for number in range(20):
        (scene, *_) = scenes(3 + number % 5, ["perceptron", "net:2", "rectangle", "disc"][number % 4])
        workspace = {7: "bounds", 13: "algorithms"}.get(number, "shatter")
        source, _ = with_step(source, scene.update("view", workspace=workspace, hidden=number % 2 == 0))
    text = b"text = 'Of the $2^n$ labellings, how many can the class give these {{points}} points?'"
    (path := folder / "lecture.toml").write_bytes(source.replace(b"text = ''", text))
    return compared(
        "the export command, 20 steps as 30 slides (target 5 s)",
        lambda _: command("export", path, "-o", folder / "a.pdf"),
        "one window",
        lambda _: command("export", folder / "scene.vcx", "-o", folder / "a.pdf"),
        range(2),
    )


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from reading_and_saving(folder / "scene.vcx")
        yield from previewing()
        yield from exporting(folder, 6, "net:2", "window", ["png", "svg", "pdf"])
        yield from exporting(folder, 10_000, "perceptron", "plane", ["png", "svg", "pdf", "csv"])
        yield from exporting(folder, 6, "net:2", "gallery", ["png", "svg", "pdf", "csv"])
        yield from exporting(folder, 10, "net:2", "gallery", ["pdf", "csv"])
        yield from exporting(folder, 4, "perceptron", "window", ["gif"])
        yield from exporting(folder, 6, "net:2", "window", ["gif"])
        save_bytes(scene := folder / "scene.vcx", encode_scene(scenes(6, "net:2")[0]))
        yield compared(
            "the export command, window as PDF",
            lambda _: command("export", scene, "-o", folder / "a.pdf"),
            "shatter",
            lambda _: command("shatter", scene),
            range(3),
        )
        yield lecture(folder)
