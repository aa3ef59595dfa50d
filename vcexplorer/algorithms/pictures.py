"""What a step looks like, as plain data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from vcexplorer.algorithms.graphs import Edge
from vcexplorer.core.charts import BitRow, Bits, Panel, Table
from vcexplorer.core.figures import Endless, Figure, Layer, Lines, Points, Regions, Shades
from vcexplorer.core.parameters import Number
from vcexplorer.core.polygons import Box


def judged(rows: Sequence[BitRow], units: Sequence[Sequence[int]], threshold: float) -> list[BitRow]:
    """Examples, marked where some units get them wrong. They give 1 if every sum reaches the threshold."""
    sums = np.array([list(map(int, row.bits)) for row in rows]) @ np.transpose(units)
    outputs = (sums >= threshold).all(axis=1).tolist()
    return [row._replace(wrong=output != row.label) for row, output in zip(rows, outputs, strict=True)]


def on_points(
    hypothesis: Callable[[Box], Figure] | None = None,
    guide: Callable[[Box], Figure] | None = None,
    marks: Points | None = None,
    key: str = "",
) -> Figure:
    """The scene's points with their marks, over a hypothesis and the dashed boundaries of another."""

    def within(box: Box) -> list[Layer]:
        shown = hypothesis(box) if hypothesis else Figure()
        return [
            *(layer for layer in shown.layers if isinstance(layer, Regions | Shades)),
            Lines("", guide(box).paths("boundary") if guide else [], "green", "dashed", role="guide"),
            Lines("", shown.paths("boundary"), width=2.5, role="boundary"),
        ]

    return Figure([Endless(within), marks or Points()], key=key)


@dataclass(frozen=True)
class GraphMarks:
    """What is drawn on the scene's graph."""

    colours: Mapping[int, int] = field(default_factory=dict)  # of vertices, counted from 0
    tags: Mapping[int, str] = field(default_factory=dict)  # beside vertices, so that colour is never alone
    ringed: Collection[int] = ()
    faulty: Collection[Edge] = ()
    key: str = ""


SWAPS = Number(
    "swaps", "Swaps", default=0, low=0, high=4095, about="Pair i is swapped if bit i is 1", advanced=True
)


@dataclass(frozen=True)
class Pairs:
    """Patterns of mistakes on a sample and its ghost. A click on a pair changes the setting `SWAPS`."""

    labels: np.ndarray  # 2 × n, the sample's first
    patterns: np.ndarray  # patterns × 2 × n, true at a mistake
    split: np.ndarray  # whether each pattern's two halves are far apart
    swapped: np.ndarray  # whether each pair has changed places
    swappable: bool = False
    chances: np.ndarray | None = None  # that random swaps split each pattern
    key: str = ""

    def table(self) -> Table:
        names = [f"{half} {pair + 1}" for half in ("sample", "ghost") for pair in range(len(self.swapped))]
        cells = np.column_stack([self.patterns.reshape(len(self.split), -1), self.split])
        return Table([*names, "split"], cells.astype(int).tolist())


Illustration: TypeAlias = Figure | GraphMarks | Pairs | Bits | Panel
