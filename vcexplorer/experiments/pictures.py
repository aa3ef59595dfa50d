"""Parts of the picture of one run that several experiments draw."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from vcexplorer.core.figures import Area, Examples, Figure, Layer, Lines, Words
from vcexplorer.core.numbers import brief
from vcexplorer.core.polygons import Box, Path, cells, split
from vcexplorer.experiments.distributions import Region
from vcexplorer.geometry.areas import UNIT_SQUARE, sides


def chords(lines: Sequence[Sequence[float]] | np.ndarray, box: Box = UNIT_SQUARE) -> list[Path]:
    """Where each line crosses the box. A line that misses it gives an empty path."""
    return [split(box.corners, (a, b, c))[2] for a, b, c in np.asarray(lines).tolist()]


def polygons(lines: np.ndarray, region: Region, box: Box = UNIT_SQUARE) -> list[Path]:
    """The cells between the lines that make up a region of one run."""
    pieces = [piece for _, piece in cells(box, lines.tolist())]
    x, y = np.array([np.mean(piece, axis=0) for piece in pieces]).T
    return [piece for piece, inside in zip(pieces, region(x[None], y[None])[0], strict=True) if inside]


def outline(lines: np.ndarray, region: Region) -> list[Path]:
    """The stretches of the lines at which a region of one run ends."""
    paths: list[Path] = []
    for line, chord in zip(lines, chords(lines), strict=True):
        if len(chord) < 2:
            continue
        start, step = np.array(chord[0]), np.subtract(chord[1], chord[0])
        with np.errstate(divide="ignore", invalid="ignore"):
            crossings = -(lines[:, :2] @ start + lines[:, 2]) / (lines[:, :2] @ step)
        stops = start + np.unique([0, 1, *crossings[(crossings > 0) & (crossings < 1)]])[:, None] * step
        middles, nudge = (stops[1:] + stops[:-1]) / 2, 1e-9 * line[:2] / np.hypot(*line[:2])
        edge = region(*(middles + nudge).T[:, None]) != region(*(middles - nudge).T[:, None])
        paths += [stops[i : i + 2].tolist() for i in np.flatnonzero(edge)]
    return paths


def side_of_one(line: np.ndarray, box: Box = UNIT_SQUARE) -> Area:
    """The shading where a line, given as a batch of one, says 1."""
    return Area("", polygons(line, partial(sides, line), box), "blue", "faint")


def comparison(lines: np.ndarray, learned: Region, target: Region) -> list[Layer]:
    """A hypothesis and its target, both bounded by the lines, with the error region between them."""
    return [
        Area("", polygons(lines, learned), "blue", "faint"),
        Area("error region", polygons(lines, lambda x, y: learned(x, y) != target(x, y)), "purple", "hatch"),
        Lines("target", outline(lines, target), "green", "dashed", role="target"),
        Lines("learned", outline(lines, learned)),
    ]


def inside(ends: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Whether each x lies in the union of intervals with these ends, given in order."""
    return ends.searchsorted(x) % 2 == 1


def on_a_line(x: np.ndarray, labels: np.ndarray, target: np.ndarray | None, learned: np.ndarray) -> Figure:
    """A sample in [0, 1] above the learned intervals, and any target's with the places where they differ."""
    # Ends closer than a pixel or so cancel, which spares the painter thousands of slivers.
    places, counts = np.unique(learned.round(3), return_counts=True)
    learned = places[counts % 2 == 1]
    rows = [("learned", learned, Area("", [], "blue", "solid"))]
    if target is not None:
        rows.append(("target", target, Area("", [], "green", "solid")))
        rows.append(("where they differ", np.sort([*target, *learned]), Area("", [], "purple", "hatch")))
    layers: list[Layer] = []
    for row, (name, ends, look) in enumerate(rows):
        bottom = 0.15 * (len(rows) - row) - 0.12
        bars = [Box(a, bottom, b, bottom + 0.06).corners for a, b in ends.reshape(-1, 2).tolist() if a < b]
        track = Area("", [Box(0, bottom, 1, bottom + 0.06).corners], "muted", "faint")
        layers += [track, replace(look, polygons=bars), Words(name, 0.01, bottom + 0.07)]
    # Heights only keep the examples apart.
    floor = 0.15 * len(rows) + 0.04
    heights = floor + (1 - floor) * (np.where(labels, 0.55, 0.07) + 0.38 * (np.arange(len(x)) * 0.618034 % 1))
    columns = [Box(left, floor, right, 1).corners for left, right in learned.reshape(-1, 2)]
    return Figure([Area("", columns, "blue", "faint"), *layers, Examples(x, heights, labels)], planar=False)


def errors_caption(measures: dict[str, np.ndarray]) -> str:
    return f"True error {brief(measures['error'][0])}, training error {brief(measures['training_error'][0])}."
