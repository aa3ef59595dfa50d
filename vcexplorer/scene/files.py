"""Scenes as .vcx files."""

import re
from typing import Any

import msgspec

from vcexplorer import __version__
from vcexplorer.core.errors import Refusal
from vcexplorer.core.numbers import grouped
from vcexplorer.core.words import plural, quoted
from vcexplorer.geometry.points import coordinate
from vcexplorer.scene.implied import as_recorded, implied
from vcexplorer.scene.json_text import dump_json, load_json
from vcexplorer.scene.records import converted
from vcexplorer.scene.scene import MAX_POINTS, Point, Scene

FORMAT, VERSION = "vcexplorer scene", 2
SUFFIX, LESSON_SUFFIX = ".vcx", ".toml"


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
