"""Scenes as .vcx files, and opening any file, a scene or a table of points, as a scene."""

import os
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from vcexplorer import __version__
from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, quoted
from vcexplorer.geometry.points import coordinate
from vcexplorer.scene.implied import as_recorded, implied
from vcexplorer.scene.json_text import dump_json, load_json
from vcexplorer.scene.records import converted
from vcexplorer.scene.scene import MAX_POINTS, Point, Scene
from vcexplorer.scene.tables.choices import TableChoices, as_options
from vcexplorer.scene.tables.layout import named_inputs
from vcexplorer.scene.tables.proposal import MAX_BYTES, NOTHING_CHOSEN, Proposal, propose, remedy

FORMAT, VERSION = "vcexplorer scene", 2
SUFFIX, LESSON_SUFFIX = ".vcx", ".toml"


class Opened(NamedTuple):
    scene: Scene
    table: Proposal | None = None  # how the points were read, if they come from a table

    @classmethod
    def from_table(cls, table: Proposal) -> "Opened":
        """Take a proposal as it stands, whatever was in doubt."""
        if table.sample is None:
            raise Refusal(table.fault)
        sample = table.sample
        names = sample.input_names if any(sample.input_names) else ()
        scene = Scene().replace(inputs=len(sample.input_names), points=sample.points, input_names=names)
        scene = scene.update("view", stretch=_unlike_ranges(scene))
        if len(scene.points) > MAX_LISTED and 0 < scene.mask < scene.point_set.everything:
            scene = scene.update("fit", page="errors")
        return cls(scene.replace(label_words=sample.label_words), table)

    @property
    def is_table(self) -> bool:
        return self.table is not None

    @property
    def note(self) -> str:
        """What was read from a table, which the user should know."""
        return self.table.sample.note if self.table and self.table.sample else ""


def _unlike_ranges(scene: Scene) -> bool:
    """Whether the points would be drawn as a stripe if the axes had one scale.

    Plain coordinates keep their shape if they can. Measurements share a scale only if their ranges are alike.
    """
    places = scene.point_set.floats
    spans = [span for span in np.ptp(places, axis=0) if span] if scene.points else []
    if spans and scene.input_names and not named_inputs(list(scene.input_names)):
        return bool(np.ptp(places) > 1.5 * min(spans))
    return bool(spans and max(spans) > 3 * min(spans))


def read_scene(source: str | Path) -> Scene:
    """A saved scene or a table of points, from a file or from standard input if the name is "-"."""
    return read_file(source).scene


def read_file(source: str | Path, choices: TableChoices = NOTHING_CHOSEN) -> Opened:
    """A table that leaves a doubt is refused, with the options that would settle it."""
    found = look_at_file(source, choices)
    if isinstance(found, Proposal):
        raise Refusal(f"{_name(source)}: {remedy(found)}")
    return found


def look_at_file(source: str | Path, choices: TableChoices = NOTHING_CHOSEN) -> Opened | Proposal:
    """A table that leaves a doubt comes back as a proposal, for the user to look over."""
    with sys.stdin.buffer if source == "-" else Path(source).open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        if Path(source).suffix.lower() != SUFFIX and not re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', data):
            return look_at_table(data, choices)
        if choices != NOTHING_CHOSEN:
            raise Refusal(f"this is a scene and not a table, so leave out {as_options(choices)}")
        return Opened(decode_scene(data))
    except Refusal as error:
        raise Refusal(f"{_name(source)}: {error}") from None


def look_at_table(data: bytes | str, choices: TableChoices = NOTHING_CHOSEN) -> Opened | Proposal:
    proposal = propose(data, choices)
    return Opened.from_table(proposal) if proposal.certain else proposal


def _name(source: str | Path) -> str:
    """A file's name for a message, which can be printed even if the name is not UTF-8."""
    return "standard input" if source == "-" else os.fsencode(Path(source).name).decode(errors="replace")


def encode_scene(scene: Scene, **remarks: Any) -> bytes:
    """The contents of a .vcx file. Remarks stand beside the scene, and `decode_scene` ignores them."""
    header = {"format": FORMAT, "version": VERSION, "program": __version__}
    return dump_json(header | remarks | scene_fields({"scene": scene, "implied": implied(scene)}))


def decode_scene(data: bytes) -> Scene:
    """The scene in a .vcx file, or a Refusal that names the cause."""
    found = load_json(data)
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise Refusal("this is not a vcexplorer scene")
    version = found.get("version")
    if type(version) is not int or version < 1 or "scene" not in found:
        raise Refusal("the file is damaged: it needs a whole number as its version, and a scene")
    if version > VERSION:
        raise Refusal(
            f"it was saved by a newer vcexplorer, in format {quoted(version)[1:-1]}, "
            f"and this one reads up to format {VERSION}; update the program to open it"
        )
    try:
        scene = any_scene_from(found["scene"])
        if found.get("program") != __version__ and "implied" in found:
            scene = as_recorded(scene, found["implied"])
            any_scene_from(scene_fields(scene.replace(points=())))  # checks the recorded values' ranges
    except Refusal as error:
        # A release may add a field or a class and keep the format.
        if _release(found.get("program")) > _release(__version__):
            raise Refusal(f"it was saved by a newer vcexplorer, which opens it; here, {error}") from None
        raise Refusal(f"the scene is damaged: {error}") from None
    return scene.usable()


def scene_fields(value: Any) -> Any:
    """A scene or section as dicts, lists and Decimals. Defaults are spelled out, as they may change."""
    if isinstance(value, Point):
        return list(value)
    if isinstance(value, msgspec.Struct):
        fields = map(scene_fields, msgspec.structs.astuple(value))
        return dict(zip(value.__struct_encode_fields__, fields, strict=True))
    if isinstance(value, tuple | list):
        return [scene_fields(each) for each in value]
    if isinstance(value, dict):
        return {key: scene_fields(each) for key, each in value.items()}
    return value


def scene_from(fields: Any) -> Scene:
    """The reverse of `scene_fields`, with every range checked. A missing field takes its default."""
    return any_scene_from(fields).usable()


def any_scene_from(fields: Any) -> Scene:
    """The same, whether or not the class can take the points.

    Format 2 only added fields, whose defaults say what format 1 meant, so this reads both. Above all,
    `inputs` is 2 unless it is given, so that [x, y, label] is never taken for a point in space.
    """
    fields = converted(fields, dict[str, Any])
    scene, rows = converted(fields | {"points": ()}, Scene), fields.get("points", ())
    if not isinstance(rows, list | tuple) or len(rows) > MAX_POINTS:
        raise Refusal(f"points: a scene holds a list of up to {grouped(MAX_POINTS)} points")
    points, inputs = [], scene.inputs
    try:
        for row in rows:
            fits = isinstance(row, (list, tuple)) and inputs <= len(row) <= inputs + 1
            label = row[-1] if fits and len(row) > inputs else 0
            if not fits or type(label) is not int or label not in (0, 1):
                raise Refusal(f"it needs {plural(inputs, 'coordinate')}, and then a label of 0 or 1")
            points.append(Point((*map(coordinate, row[:inputs]), label)))
    except Refusal as error:
        raise Refusal(f"points[{len(points)}]: {error}") from None
    return scene.replace(points=tuple(points))


def _release(text: object) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text[:40])[:3]] if isinstance(text, str) else []
