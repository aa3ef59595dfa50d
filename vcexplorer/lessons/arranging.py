"""Retitling, reordering and removing the steps of a lesson file. All else stays as its author typed it."""

import re
from collections.abc import Sequence
from itertools import pairwise

from vcexplorer.core.errors import Refusal
from vcexplorer.lessons.lesson import Step
from vcexplorer.lessons.recording import scene_lines, written_steps
from vcexplorer.lessons.toml_text import from_utf8, load_toml
from vcexplorer.scene.scene import Scene

# The comments straight above a step belong to it.
_START = re.compile(r"^(?:[ \t]*#.*\n)*[ \t]*\[\[[ \t]*step[ \t]*\]\].*\n", re.MULTILINE)
_BY_HAND = "the steps of this file cannot be told apart here; rearrange them in a text editor"


def arranged(source: bytes, wanted: Sequence[tuple[int, str]]) -> bytes:
    """The file with just these steps, each given by its old index and its new title."""
    if not wanted:
        raise Refusal("a lesson needs at least one step")
    steps, text = written_steps(source), from_utf8(source)
    starts = [found.start() for found in _START.finditer(text)]
    if len(starts) != len(steps):
        raise Refusal(_BY_HAND)
    parts = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    pieces, earlier = [], list[Step]()
    for index, title in wanted:
        part, step = parts[index], steps[index]
        if title != step.title:
            part = _retitled(part, title)
        inherits = not step.recipe and "scene" not in load_toml(part)["step"][0]
        if inherits and _inherited(earlier) != _inherited(steps[:index]):
            part = _with_own_scene(part, step.scene)
        pieces.append(part.rstrip("\n") + "\n")
        earlier.append(step)
    result = text[: starts[0]] + "\n".join(pieces)
    data = result.replace("\n", "\r\n" if b"\r\n" in source else "\n").encode()
    if load_toml(result) | {"step": ()} != load_toml(text) | {"step": ()}:
        raise Refusal(_BY_HAND)
    for old, new in zip(earlier, written_steps(data), strict=True):
        if not old.recipe and (old.scene, old.text, old.task) != (new.scene, new.text, new.task):
            raise Refusal(_BY_HAND)
    return data


def _inherited(before: Sequence[Step]) -> Scene:
    return next((step.scene for step in reversed(before) if not step.recipe), Scene())


def _retitled(part: str, title: str) -> str:
    import tomlkit

    document = tomlkit.parse(part)
    document["step"][0]["title"] = title.replace("\x1b", " ")
    return document.as_string()


def _with_own_scene(part: str, scene: Scene) -> str:
    """A step that built on the one before it must now say all of its scene."""
    import tomlkit

    document = tomlkit.parse(part)
    document["step"][0].pop("change", None)
    lines = "".join(f"{line}\n" for line in scene_lines(scene))
    return _START.sub(lambda header: header[0] + lines, document.as_string(), count=1)
