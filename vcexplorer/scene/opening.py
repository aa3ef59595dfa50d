"""Opening any file, a saved scene or a table of points, as a scene."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vcexplorer.classes.labellings import MAX_LISTED
from vcexplorer.core.errors import Refusal
from vcexplorer.scene.files import SUFFIX, decode_scene
from vcexplorer.scene.scene import Scene
from vcexplorer.scene.tables.choices import TableChoices, as_options
from vcexplorer.scene.tables.layout import named_inputs
from vcexplorer.scene.tables.proposal import MAX_BYTES, NOTHING_CHOSEN, Proposal, propose, remedy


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
