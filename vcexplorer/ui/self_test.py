"""The checks of the `self-test` command. Each returns what it found, or raises what is wrong."""

import pkgutil
import tempfile
import zipfile
from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from pathlib import Path

from PySide6.QtGui import QFontInfo, QImage, QImageReader, QRawFont
from PySide6.QtSvg import QSvgRenderer

import vcexplorer
from vcexplorer.core.jobs import finish
from vcexplorer.core.words import plural
from vcexplorer.scene.examples import EXAMPLES
from vcexplorer.scene.files import decode_scene, encode_scene
from vcexplorer.scene.opening import read_scene
from vcexplorer.scene.scene import Scene
from vcexplorer.ui.about import licences
from vcexplorer.ui.export.exports import WINDOW, panels, settle
from vcexplorer.ui.export.unseen import staged, unseen, with_events
from vcexplorer.ui.theme import look
from vcexplorer.ui.window import WORKSPACES

_XOR = Scene(points=EXAMPLES["XOR square"])
_STARTS = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF", "csv": b"\xef\xbb\xbf", "gif": b"GIF89a"}


def _expect(holds: object, fault: str) -> None:
    if not holds:
        raise RuntimeError(fault)


def _modules() -> str:
    names = [found.name for found in pkgutil.walk_packages(vcexplorer.__path__, "vcexplorer.")]
    for name in names:
        if not name.endswith("__main__"):
            import_module(name)
    return plural(len(names), "module")


def _resources() -> str:
    from vcexplorer.classes.records import all_records
    from vcexplorer.geometry.order_types import PUBLISHED_COUNTS, order_types

    for size, count in PUBLISHED_COUNTS.items():
        _expect(len(order_types(size)) == count, f"order types of {size} points are missing")
    _expect(all_records(), "the best point sets are missing")
    texts = licences()
    for name in {"Overview", "Qt", *texts}:
        _expect(name in texts and texts[name].read_text(encoding="utf-8"), f"the licence {name} is missing")
    with unseen(_XOR):
        for name in ("icon.png", "style/arrow.svg"):
            picture = QImageReader(str(files("vcexplorer.resources") / name)).read()
            _expect(not picture.isNull(), f"the picture {name} cannot be read")
    return f"order types, best sets, pictures and {plural(len(texts), 'licence')}"


def _fonts() -> str:
    for weight in ("Regular", "SemiBold"):
        path = files("vcexplorer.resources") / "fonts" / f"Inter-{weight}.otf"
        _expect(path.is_file(), f"the font {path.name} is missing")
    with unseen(_XOR):
        for font in (look.font(), look.font(bold=True)):
            _expect(QFontInfo(font).family().startswith("Inter"), "the font Inter is not in use")
            _expect(
                all(map(QRawFont.fromFont(font).supportsCharacter, map(ord, "εδΠ≥−✓✗"))), "signs are missing"
            )
    return "Inter, in two weights"


def _formulas() -> str:
    from vcexplorer.core.typesetting import typeset

    drawing = typeset(
        r"\Pi_H(n) \le \sum_{i=0}^{h} \binom{n}{i} \le \sqrt{\frac{1}{\varepsilon}}", 18, "black"
    )
    with unseen(_XOR):
        _expect(b"<path" in drawing and QSvgRenderer(drawing).isValid(), "a formula came out blank")
    return "one typeset"


def _classes() -> str:
    from vcexplorer.classes.registry import CLASS_FAMILIES

    square = _XOR.point_set
    _expect(vcexplorer.shatter(square).realised == 14, "a line should give a square 14 labellings")
    for family in CLASS_FAMILIES.values():
        chosen = family.default()
        chosen.capacity()
        points = [(0, 0), (1, 0), (1, 1), (0, 1)] if chosen.on_bits else square
        result = vcexplorer.shatter(points, chosen.id)
        for verdict in result.verdicts():
            _expect(verdict.text, f"{chosen.id} explains nothing")
            if witness := verdict.witness:
                _expect(
                    not chosen.mistakes(witness, result.points, verdict.mask),
                    f"{chosen.id} has a wrong witness",
                )
                chosen.sketch(result.points, verdict.mask, _XOR.box)
    return f"{len(CLASS_FAMILIES)}, with every witness checked"


def _rules() -> str:
    found = vcexplorer.dimension("a <= x <= a + 1 or x >= a + 2")
    _expect((found.lower, found.upper) == (3, 3), "a typed rule got the wrong VC dimension")
    # Products of parameters go to another part of the solver.
    discs = vcexplorer.shatter(_XOR.point_set, "(x - a)^2 + (y - b)^2 <= r^2")
    _expect(discs.realised == 14, "typed discs should give a square 14 labellings")
    return "two typed, and settled by Z3"


def _experiments() -> str:
    from vcexplorer.experiments.registry import EXPERIMENTS

    for name, experiment in EXPERIMENTS.items():
        for learner in experiment.learners:
            _expect(vcexplorer.experiment(name, learner.id, [10], 2).rows, f"{name} gave no result")
    return f"{len(EXPERIMENTS)}, with each learner"


def _algorithms() -> str:
    from vcexplorer.algorithms.registry import ALGORITHMS

    for name in ALGORITHMS:
        _expect(vcexplorer.algorithm(name).outcome, f"{name} came to no end")
    return f"{len(ALGORITHMS)}, each on its example"


def _lessons() -> str:
    from vcexplorer.lessons.course import course
    from vcexplorer.lessons.glossary import glossary
    from vcexplorer.lessons.reader import read_lesson

    paths = course()
    numbers = {int(path.name[:2]) for path in paths}
    # Each part of the course counts on from a number that ends in 1.
    _expect(1 in numbers and all(n % 10 == 1 or n - 1 in numbers for n in numbers), "a lesson is missing")
    steps = sum(len(read_lesson(path).steps) for path in paths)
    with unseen(_XOR) as window:
        window.open_lesson(paths[0])
        settle(window)
        _expect(window.model.store.visiting, "the first lesson does not open")
    return f"{len(paths)}, with {plural(steps, 'step')} and {plural(len(glossary()), 'term')}"


def _write_workbook(path: Path, rows: list[list[float]]) -> None:
    """The least that counts as an OpenDocument spreadsheet."""
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    table = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="Points">{table}</table:table>')


def _files() -> str:
    import tomlkit

    points = [[0.5, 1], [2, -1.25]]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        path.write_bytes("Größe;Höhe;Art\r\n0,5;1;a\r\n2;-1,25;b\r\n".encode("cp1252"))
        scene = read_scene(path)
        _write_workbook(path := Path(folder, "workbook.ods"), points)
        _expect(read_scene(path).point_set.floats.tolist() == points, "a workbook was misread")
    _expect(scene.point_set.floats.tolist() == points, "a table was misread")
    _expect(tomlkit.item(points[0]).as_string() == "[0.5, 1]", "a lesson cannot be written")
    _expect(decode_scene(encode_scene(scene)) == scene, "a scene changed on being saved")
    return "a table, a workbook and a scene"


def _workspaces() -> str:
    count = 0
    with unseen(_XOR) as window:
        for name in WORKSPACES:
            window.model.store.set_view(workspace=name)
            for key in panels(window):
                # The picture needs a name, as its bits are freed with it.
                picture = staged(window, key).image().convertToFormat(QImage.Format.Format_Grayscale8)
                _expect(len(set(bytes(picture.constBits()))) > 20, f"the panel {key} is blank")
                count += 1
    return f"{', '.join(WORKSPACES)}: {plural(count, 'panel')}"


def _exports() -> str:
    with unseen(Scene(points=_XOR.points[:1])) as window, tempfile.TemporaryDirectory() as folder:
        for form, start in _STARTS.items():
            export = staged(window, "plane" if form in ("csv", "gif") else WINDOW)
            finish(with_events(export.write(path := Path(folder, f"figure.{form}"))))
            _expect(path.read_bytes().startswith(start), f"the {form.upper()} file is not one")
    return ", ".join(_STARTS).upper()


CHECKS: dict[str, Callable[[], str]] = {
    "modules": _modules,
    "resources": _resources,
    "fonts": _fonts,
    "formulas": _formulas,
    "classes": _classes,
    "rules": _rules,
    "experiments": _experiments,
    "algorithms": _algorithms,
    "lessons": _lessons,
    "files": _files,
    "workspaces": _workspaces,
    "exports": _exports,
}
